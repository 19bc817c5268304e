// The progress bar, which shows only on a terminal, and stopping cleanly on Ctrl-C.
#pragma once
#include <tempera/jobs.h>

/// A further reason to cancel a job, asked ten times a second. Zeroed, there is none.
typedef struct {
    bool (*says_stop)(const void *context);
    const void *context;
} stop_test;

typedef struct {
    stop_test outdated;
    const char *unit; ///< What is counted, in the singular.
    int32_t total;
    double start, last_look; ///< Seconds, by clock_now.
    bool is_wanted, is_showing;
} progress;

double clock_now(void);

/// Until progress_end, a first Ctrl-C, SIGTERM or SIGHUP cancels the job; a second kills at once.
void progress_start(progress *meter, const char *unit, bool shows_bar);

/// Takes the meter as its `user`.
tempera_progress_callback progress_update;

/// Clears the bar away, and returns the seconds that passed. If a signal came, the job has by now
/// removed its drafts, and the program dies of that signal so that a shell's loop stops too.
double progress_end(progress *meter);
