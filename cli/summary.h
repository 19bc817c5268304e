// What a finished job says on standard error.
#pragma once
#include <tempera/jobs.h>

/// One line: how many of `unit` went where, and how fast.
void summary_print_line(const char *unit, int32_t count, const tempera_render_def *def,
                        const tempera_render_stats *stats, double seconds);

void summary_print_stats(const tempera_render_stats *stats, double load_seconds, double seconds);
