#include "cli/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"

enum {
    USUAL_COLUMNS = 80,
    WIDEST_BAR = 30,
};

static const double look_interval = 0.1;
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

/// A signal handler has no other way to speak.
static atomic_int caught_signal;

static void note_signal(int number)
{
    caught_signal = number;
}

/// A signal that the parent has us ignore, as nohup does, stays ignored.
static void handle_stop_signals(void (*handler)(int))
{
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction old, wanted = {.sa_handler = handler};
        // A broken pipe signals on every write, and none of those is a plea to hurry.
        wanted.sa_flags = stop_signals[i] == SIGPIPE ? 0 : (int)SA_RESETHAND;
        if (sigaction(stop_signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &wanted, NULL);
    }
}

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void progress_start(progress *meter, const char *unit, bool shows_bar)
{
    const char *terminal = getenv("TERM");
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    *meter = (progress){.unit = unit, .is_wanted = shows_bar && !is_dumb && isatty(STDERR_FILENO)};
    meter->start = meter->last_look = clock_now();
    handle_stop_signals(note_signal);
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

static void show_bar(const progress *meter, int32_t done)
{
    double rate = done / (meter->last_look - meter->start);
    long left = (long)((meter->total - done) / rate + 0.5);
    char words[128], bar[WIDEST_BAR + 1] = "";
    int size = snprintf(words, sizeof words, "%d/%d  %.*f %ss/s  %ld:%02ld left", done,
                        meter->total, rate < 10, rate, meter->unit, left / 60, left % 60);
    // A line that wrapped could not be drawn over.
    int room = terminal_columns() - 1, width = room - size - 3;
    width = width < WIDEST_BAR ? width : WIDEST_BAR;
    for (int i = 0; i < width; i++)
        bar[i] = (int64_t)done * width > (int64_t)i * meter->total ? '#' : '-';
    if (width > 0)
        fprintf(stderr, "\r[%s] %s\033[K", bar, words);
    else
        fprintf(stderr, "\r%.*s\033[K", room, words);
}

bool progress_update(void *user, int32_t done, int32_t total)
{
    progress *meter = user;
    meter->total = total;
    if (caught_signal || clock_now() - meter->last_look < look_interval)
        return !caught_signal;
    meter->last_look = clock_now();
    if (meter->is_wanted && done > 0) {
        meter->is_showing = true;
        show_bar(meter, done);
    }
    return !meter->outdated.says_stop || !meter->outdated.says_stop(meter->outdated.context);
}

double progress_end(progress *meter)
{
    if (meter->is_showing)
        fputs("\r\033[K", stderr);
    handle_stop_signals(SIG_DFL);
    if (caught_signal) {
        if (caught_signal != SIGPIPE)
            fputs("interrupted; the files that were finished are whole\n", stderr);
        raise(caught_signal);
    }
    return clock_now() - meter->start;
}
