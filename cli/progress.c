#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/report.h"
#include "cli/interrupts.h"

enum {
    USUAL_COLUMNS = 80,
    WIDEST_BAR = 30,
};

static const double update_interval = 0.1; ///< Seconds.

void progress_start(progress *meter, const char *unit, bool shows_bar)
{
    const char *terminal = getenv("TERM");
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    *meter = (progress){.unit = unit, .is_wanted = shows_bar && !is_dumb && isatty(STDERR_FILENO)};
    meter->start = meter->last_update = clock_seconds();
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

static void show_bar(const progress *meter, int32_t done)
{
    double rate = done / (meter->last_update - meter->start);
    long left = (long)((meter->total - done) / rate + 0.5);
    char words[128], bar[WIDEST_BAR + 1] = "";
    int size = snprintf(words, sizeof words, "%d/%d  %.*f %ss/s  %ld:%02ld left", done,
                        meter->total, rate < 10, rate, meter->unit, left / 60, left % 60);
    // A line that wrapped could not be drawn over.
    int columns = terminal_columns() - 1, width = columns - size - 3;
    width = width < WIDEST_BAR ? width : WIDEST_BAR;
    for (int i = 0; i < width; i++)
        bar[i] = (int64_t)done * width > (int64_t)i * meter->total ? '#' : '-';
    if (width > 0)
        fprintf(stderr, "\r[%s] %s\033[K", bar, words);
    else
        fprintf(stderr, "\r%.*s\033[K", columns, words);
}

bool progress_update(void *user, int32_t done, int32_t total)
{
    progress *meter = user;
    meter->total = total;
    if (interrupts_are_pending() || clock_seconds() - meter->last_update < update_interval)
        return !interrupts_are_pending();
    meter->last_update = clock_seconds();
    if (meter->is_wanted && done > 0) {
        meter->is_showing = true;
        show_bar(meter, done);
    }
    return cancel_check(meter->cancel) == TEMPERA_OK;
}

double progress_end(progress *meter)
{
    if (meter->is_showing)
        fputs("\r\033[K", stderr);
    interrupts_obey();
    return clock_seconds() - meter->start;
}

static void append_destinations(buffer *line, const tempera_render_def *def)
{
    const char *others[] = {def->contact_sheet, def->sprite_sheet,
                            def->on_frame ? "standard output" : NULL};
    const char *separator = " to ";
    for (size_t i = 0; i < def->output_count + COUNT_OF(others); i++) {
        const char *name = i < def->output_count ? def->outputs[i] : others[i - def->output_count];
        if (!name)
            continue;
        buffer_format(line, "%s%s", separator, name);
        separator = ", ";
    }
}

void summary_print_line(const char *unit, int32_t count, const tempera_render_def *def,
                        const tempera_render_stats *stats, double seconds)
{
    // A contact sheet draws only some of the frames.
    int32_t made = stats->frames_drawn < count ? stats->frames_drawn : count;
    buffer line = {0};
    buffer_format(&line, "wrote %d %s%s", made, unit, PLURAL(made));
    append_destinations(&line, def);
    buffer_format(&line, " in %.*f s", seconds < 0.1 ? 3 : 2, seconds);
    if (made > 1)
        buffer_format(&line, " (%.*f a second)", made / seconds < 10, made / seconds);
    if (stats->frames_kept)
        buffer_format(&line, "; kept %d", stats->frames_kept);
    if (stats->frames_removed)
        buffer_format(&line, "; removed %d stale frame%s", stats->frames_removed,
                      PLURAL(stats->frames_removed));
    fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

void summary_print_stats(const tempera_render_stats *stats, double load_seconds, double seconds)
{
    const struct {
        const char *name, *meaning;
        double seconds;
    } stages[] = {
        {"scene", "simulations, expressions, geometry, sorting", stats->scene_time},
        {"paint", "pixels, and PNG compression", stats->paint_time},
        {"encode", "other formats", stats->encode_time},
        {"write", "files, and ffmpeg", stats->write_time},
        {"wait", "for earlier frames", stats->wait_time},
    };
    double frames = stats->frames_drawn ? stats->frames_drawn : 1, total = 1e-9;
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        total += stages[i].seconds;
    fprintf(stderr, "stage   ms a frame  share\n");
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        fprintf(stderr, "%-7s %10.3f %5.0f%%  %s\n", stages[i].name,
                1000 * stages[i].seconds / frames, 100 * stages[i].seconds / total,
                stages[i].meaning);
    fprintf(stderr, "a frame: %.0f faces, %.0f shapes, %.1f KiB\n", (double)stats->faces / frames,
            (double)stats->shapes / frames, (double)stats->bytes_written / 1024 / frames);
    fprintf(stderr, "in all: %.1f ms loading, then %.1f ms on %d thread%s\n", 1000 * load_seconds,
            1000 * seconds, stats->threads, PLURAL(stats->threads));
}
