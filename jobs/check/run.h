// One subject being checked against one kind of reference.
#pragma once
#include "jobs/check/findings.h"
#include "jobs/check/png_frames.h"
#include "jobs/check/subject.h"

typedef struct {
    tempera_checker *checker;
    suite results;
    subject frames;
    name_list references; ///< Of this subject.
    hash_file hashes;
    buffer report_pictures; ///< Their folder.
} check_run;

typedef struct {
    /// Fills in `references`.
    tempera_status (*open)(check_run *run, tempera_report *report);

    /// Compares a frame with its reference, on any thread. `actual` is what `image` shows.
    tempera_status (*compare)(const check_run *run, picture *image, png_frames *actual,
                              finding *out);

    /// Optional. Adds to the report a reference that has no frame.
    tempera_status (*show_extra)(const check_run *run, finding *out, tempera_report *report);

    /// Makes the references match, as far as `compare` has not. Called only if any differ.
    tempera_status (*update)(check_run *run, tempera_report *report);
} reference_kind;

extern const reference_kind folder_reference, hashes_reference;

/// Appends the summary that tempera_checker_run gives.
tempera_status run_summarize(const check_run *run, buffer *out);

/// The run's findings: results.count of them, with the extra references from frames.range.count on.
static inline finding *run_findings(const check_run *run)
{
    return run->checker->findings.items + run->results.first;
}

/// A scene's references have names that only Tempera gives. A folder's may be any pictures at all.
static inline bool run_removes_extras(const check_run *run)
{
    return run->results.is_scene || run->checker->def.prune ||
           tempera_reference_is_hashes(run->results.against);
}
