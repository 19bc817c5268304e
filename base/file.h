// Paths, and reading files whole.
#pragma once
#include <limits.h>
#include <tempera/base.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/report.h"

typedef struct path_list {
    const char *path;
    const struct path_list *next;
} path_list;

/// Appends a file that the user named at `named_at`. One that is missing, unreadable or larger
/// than `limit` bytes is bad input.
tempera_status file_read(const char *path, size_t limit, source_place named_at, buffer *out,
                         tempera_report *report);

/// The same for all that is left in an open file or pipe, which messages call `name`.
tempera_status file_read_stream(int descriptor, const char *name, size_t limit, buffer *out,
                                tempera_report *report);

/// Appends `name` as seen from the folder that holds `neighbour`. An absolute name stays as it is.
void file_path_beside(buffer *out, const char *neighbour, const char *name);

/// Appends FOLDER/NAME, with one slash between them; or only `name`, if the folder's is empty.
void file_path_within(buffer *out, const char *folder, const char *name);

/// What follows the path's last slash.
const char *file_name(const char *path);

/// The bytes up to and including that slash.
size_t file_folder_size(const char *path);

/// What follows the last dot of the path's last part, or "".
const char *file_extension(const char *path);

/// In any letter case. `extension` has no dot.
bool file_has_extension(const char *path, const char *extension);

/// Links are followed.
bool file_is_folder(const char *path);

/// Makes the missing folders that lead to `path`: all of it up to its last slash.
tempera_status file_make_folders(const char *path, tempera_report *report);
