// What a check writes for people and for CI: pictures of the failures, a page, and JUnit XML.
#pragma once
#include "jobs/check/findings.h"
#include "jobs/check/png_frames.h"

/// Within the report's folder.
#define EVIDENCE_FOLDER "pictures/"

/// Appends the path of a file in the report's folder; or nothing, if there is no report.
tempera_status path_in_report(const tempera_checker *checker, const char *name, buffer *path);

extern const char *const evidence_names[EVIDENCE_COUNT];

static inline bool evidence_exists(const finding *frame, evidence which)
{
    return frame->pictures[which].width > 0;
}

/// The picture that tells most of a failure; EVIDENCE_COUNT if it has none.
evidence evidence_best(const finding *frame);

/// Appends the picture's path within the report's folder. It holds a hash of the pixels, so a
/// browser's cache cannot show another run's picture in its place.
void evidence_append_path(buffer *out, const finding *frame, evidence which);

/// Writes those of the two pictures that are not NULL, and their difference. It converts them to
/// sRGB. Does nothing unless the checker makes a report. Threads may call it for different
/// findings.
tempera_status evidence_keep(const tempera_checker *checker, finding *frame, png_frames *expected,
                             png_frames *actual, tempera_report *report);

/// Removes the pictures that earlier checks left in the report's folder.
tempera_status evidence_remove_stale(const tempera_checker *checker, tempera_report *report);

/// What shows a file to be such a report, and so ours to replace.
#define REPORT_PAGE_SIGNATURE "<title>Tempera check"
#define JUNIT_SIGNATURE "<testsuite"

void report_page_append(buffer *out, const tempera_checker *checker);
void junit_append(buffer *out, const tempera_checker *checker);

/// Appends `before`, the user's text with its markup escaped, then `after`.
static inline void append_between(buffer *out, const char *before, const char *text,
                                  const char *after)
{
    buffer_append_text(out, before);
    buffer_append_escaped(out, text);
    buffer_append_text(out, after);
}
