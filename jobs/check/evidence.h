// The report's pictures of the frames that differ.
#pragma once
#include "jobs/check/findings.h"

extern const char *const evidence_names[EVIDENCE_COUNT];

/// Appends the picture's path within the report's folder.
void evidence_append_path(buffer *out, const tempera_checker *checker, const finding *frame,
                          evidence which);

/// Writes those of the two pictures that are not NULL, and their difference. Does nothing unless
/// the checker makes a report. Threads may call it for different findings.
tempera_status evidence_keep(const tempera_checker *checker, finding *frame, const bitmap *expected,
                             const bitmap *actual, tempera_report *report);

/// Removes the pictures that earlier checks left in the report's folder.
tempera_status evidence_remove_stale(const tempera_checker *checker, tempera_report *report);
