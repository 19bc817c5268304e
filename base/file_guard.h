// Keeping an output from replacing one of a run's inputs, or a file that is not ours.
#pragma once
#include <sys/types.h>

#include "base/file.h"

/// Makes the folders of an output's path now if it climbs out of one, as new/../logo.png does.
/// Until they exist, the path does not show which file it would replace.
tempera_status file_resolve_climbing(const char *path, tempera_report *report);

/// Whether both exist and are one file or folder, however their paths are spelled.
bool file_is_same(const char *a, const char *b);

/// Whether two paths lead to one name in one folder, even if neither exists yet.
bool file_paths_agree(const char *a, const char *b);

typedef struct {
    dev_t device;
    ino_t inode;
} file_identity;

/// Files that are known again by any path. It starts zeroed; free it with ARRAY_FREE.
typedef ARRAY(file_identity) file_set;

/// Adds those of the paths that name regular files now.
tempera_status file_set_add(file_set *set, const path_list *paths);
bool file_set_has(const file_set *set, const char *path);

/// Bad input if the output at `path` is one of a run's `inputs`.
tempera_status file_refuse_input(const file_set *inputs, const char *path, tempera_report *report);

/// Bad input if `path` names a regular file with contents whose start does not hold `signature`.
/// `what` is what it should be, as in "a JUnit report". Makes the folders that lead to it.
tempera_status file_refuse_foreign(const char *path, const char *signature, const char *what,
                                   tempera_report *report);
