// One subject being checked against one kind of reference.
#pragma once
#include "jobs/check/findings.h"
#include "jobs/check/subject.h"

typedef struct {
    tempera_checker *checker;
    suite tally;
    subject frames;
    name_list references; ///< Of this subject, in order.
    hash_file hashes;
} check_run;

typedef struct {
    /// Fills in `references`.
    tempera_status (*open)(check_run *run, tempera_report *report);

    /// Compares a frame with its reference, on any thread.
    tempera_status (*judge)(const check_run *run, picture *image, finding *out);

    /// Optional. For a reference that has no frame.
    tempera_status (*judge_extra)(const check_run *run, finding *out, tempera_report *report);

    /// Makes the references match, as far as `judge` has not. Called only if any differ.
    tempera_status (*update)(check_run *run, tempera_report *report);
} reference_kind;

extern const reference_kind folder_reference, hashes_reference;

/// Gives a finding its problem. Can only run out of memory.
tempera_status finding_fail(finding *frame, const char *format, ...) PRINTF_LIKE(2);
tempera_status finding_fail_missing(finding *frame);
tempera_status finding_fail_size(finding *frame, int32_t expected_width, int32_t expected_height);
