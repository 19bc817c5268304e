// What a job says on standard error: a progress bar, which shows only on a terminal, and a summary.
#pragma once
#include <tempera/jobs.h>

#include "base/cancel.h"

typedef struct {
    cancel_poll cancel; ///< Asked ten times a second.
    const char *unit;   ///< What is counted, in the singular.
    int32_t total;
    double start, last_update; ///< Seconds, by clock_seconds.
    bool is_wanted, is_showing;
} progress;

void progress_start(progress *meter, const char *unit, bool shows_bar);

/// Takes the meter as its `user`. Cancels the job after a signal, or if `cancel` says so.
tempera_progress_callback progress_update;

/// Clears the bar away, and returns the seconds that passed. Does not return if a signal came.
double progress_end(progress *meter);

/// One line: how many of `unit` went where, and how fast.
void summary_print_line(const char *unit, int32_t count, const tempera_render_def *def,
                        const tempera_render_stats *stats, double seconds);

void summary_print_stats(const tempera_render_stats *stats, double load_seconds, double seconds);
