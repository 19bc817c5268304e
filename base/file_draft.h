// Writing files so that they appear whole or not at all.
#pragma once
#include <sys/types.h>

#include "base/file.h"

/// A file being written under a hidden name beside its own. A symbolic link stays, and the file
/// that it names is replaced. A device or a pipe is written in place.
typedef struct {
    int descriptor;
    bool is_in_place;
    char path[PATH_MAX];
    char open_path[PATH_MAX]; ///< The file that `descriptor` writes to.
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

/// Makes missing folders and writes `contents`, unless it ran out of memory. Frees it in any case.
tempera_status file_write_buffer(const char *path, buffer *contents, tempera_report *report);

/// A file that is gone already is no failure.
tempera_status file_remove(const char *path, tempera_report *report);

/// Whether a folder's entry is a draft, and if so of which thread. Zero if it is not.
pid_t file_draft_writer(const char *entry);

/// Whether a folder's entry is a draft whose writer no longer runs on this machine. If so, gives
/// the name that it was to get.
bool file_is_abandoned_draft(const char *entry, char intended[NAME_MAX + 1]);

/// Removes what killed runs left of their drafts of `path`. It costs a pass over the folder.
void file_remove_abandoned_drafts(const char *path);

/// Waits until no other process or thread has locked the folder of `path`, which is made if need
/// be. The file itself cannot carry the lock, because writing replaces it. Close *out to unlock.
tempera_status file_lock_folder(const char *path, int *out, tempera_report *report);
