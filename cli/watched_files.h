// The files that a scene has read, and whether any has been saved since.
//
// They are polled by name. That sees editors that save by renaming, files that do not exist yet,
// and network and container mounts, which send no notifications.
#pragma once
#include <stdbool.h>
#include <sys/stat.h>

#include "base/array.h"

typedef struct {
    char *path;
    struct stat seen; ///< Zeroed if it was missing.
} watched_file;

/// It starts zeroed.
typedef struct {
    ARRAY(watched_file) files;
    bool failed; ///< Memory ran out.
} watched_files;

/// Notes a file as it is now. Fits tempera_scene_def.on_input, with the set as its `user`.
void watched_files_add(void *set, const char *path);

bool watched_files_changed(const watched_files *set);

/// Returns once a file has changed and its editor has finished writing.
void watched_files_await_save(watched_files *set);

void watched_files_clear(watched_files *set);
