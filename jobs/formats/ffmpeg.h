// ffmpeg as a child process that reads frames from us. No shell is involved.
#pragma once
#include <sys/types.h>

#include "base/report.h"

/// Zeroed, it is not running.
typedef struct {
    pid_t process;
    int input;
    int messages; ///< A file in memory that holds what it has printed.
} ffmpeg;

/// `arguments` follow the program's name and end with NULL. `path` is for messages.
tempera_status ffmpeg_start(ffmpeg *out, const char *const *arguments, const char *path,
                            tempera_report *report);

/// If ffmpeg has stopped reading, reports why.
tempera_status ffmpeg_send(ffmpeg *child, const void *bytes, size_t size, const char *path,
                           tempera_report *report);

/// Ends its input, waits for it, and reports a failure in its own words.
tempera_status ffmpeg_finish(ffmpeg *child, const char *path, tempera_report *report);

/// Stops it at once, if it is running.
void ffmpeg_abandon(ffmpeg *child);
