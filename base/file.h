// Reading files whole, and writing them so that they appear whole or not at all.
#pragma once
#include <tempera/base.h>

#include "base/buffer.h"
#include "base/report.h"

/// Appends a file that the user named at `named_at`. One that is missing, unreadable or larger
/// than `limit` bytes is bad input.
tempera_status file_read(const char *path, size_t limit, source_place named_at, buffer *out,
                         tempera_report *report);

/// Appends `name` as seen from the folder that holds `neighbour`. An absolute name stays as it is.
void file_path_beside(buffer *out, const char *neighbour, const char *name);

/// What follows the last dot of the path's last part, or "".
const char *file_extension(const char *path);

/// A file being written under a hidden name beside its own.
typedef struct {
    int descriptor;
    buffer path, hidden_path;
} file_draft;

/// On success, end the draft with file_draft_finish.
tempera_status file_draft_open(file_draft *draft, const char *path, tempera_report *report);
tempera_status file_draft_write(file_draft *draft, const void *bytes, size_t size,
                                tempera_report *report);

/// Gives the file its name if `status` is TEMPERA_OK, and otherwise removes it. Returns the first
/// failure.
tempera_status file_draft_finish(file_draft *draft, tempera_status status, tempera_report *report);

/// A whole draft in one call.
tempera_status file_write(const char *path, const void *bytes, size_t size, tempera_report *report);
