// Times the program on small cube figures: a sheet of 500 beside Cairo only writing the same
// pictures, and one still beside rsvg-convert drawing our SVG of it. Prints a Markdown table, and
// fails if a target is missed.
#include <cairo.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>

#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/maths.h"

#define FOLDER "stills-output" ///< Beside this program.
#define PROGRAM "../../tempera"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    FIGURES = 500,
    SHEET_RUNS = 3,
    STILL_RUNS = 30,
};

static const double most_sheet_share = 1, most_still_share = 0.1;

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "%s failed\n", what);
        exit(2);
    }
}

/// Seconds of CPU, start-up included.
static double time_command(const char *const *words)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "log", O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    union {
        const char *const *given;
        char *const *wanted;
    } list = {words};
    pid_t child;
    int status;
    struct rusage usage;
    require(posix_spawnp(&child, words[0], &actions, NULL, list.wanted, environ) == 0, words[0]);
    require(wait4(child, &status, 0, &usage) == child && status == 0, words[0]);
    posix_spawn_file_actions_destroy(&actions);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void write_sheet(void)
{
    FILE *sheet = fopen("sheet.csv", "w");
    require(sheet, "writing the sheet");
    fputs("name,scramble,moves\n", sheet);
    for (int i = 0; i < FIGURES; i++)
        fprintf(sheet, "%d,%d,R U R' U'\n", i, i);
    require(fclose(sheet) == 0, "writing the sheet");
}

/// Cairo is handed each finished picture, outside the timing.
static double time_cairo(void)
{
    clock_t spent = 0;
    for (int i = 0; i < FIGURES; i++) {
        char path[64];
        snprintf(path, sizeof path, "figures/%d.png", i);
        cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
        snprintf(path, sizeof path, "figures/cairo-%d.png", i);
        clock_t began = clock();
        require(cairo_surface_write_to_png(picture, path) == CAIRO_STATUS_SUCCESS, "Cairo");
        spent += clock() - began;
        cairo_surface_destroy(picture);
    }
    return (double)spent / CLOCKS_PER_SEC;
}

static bool print_row(const char *job, double ours, const char *peer, double theirs, double most)
{
    printf("| %s | %.1f | %s | %.1f | %.3f | under %g |\n", job, ours * 1000, peer, theirs * 1000,
           ours / theirs, most);
    return ours / theirs < most;
}

int main(int count, char **words)
{
    require(count == 1 && chdir(dirname(words[0])) == 0 &&
                (mkdir(FOLDER, 0777) == 0 || errno == EEXIST) && chdir(FOLDER) == 0,
            "making " FOLDER);
    write_sheet();
    double sheet = HUGE_VAL, cairo = HUGE_VAL, still = HUGE_VAL, rsvg = HUGE_VAL;
    for (int i = 0; i < SHEET_RUNS; i++) {
        sheet =
            maths_min(sheet, time_command(WORDS(PROGRAM, "cube", "--batch", "sheet.csv", "--size",
                                                "256", "--jobs", "1", "-o", "figures")));
        cairo = maths_min(cairo, time_cairo());
    }
    time_command(WORDS(PROGRAM, "cube", "R U R' U'", "--size", "256", "-o", "still.svg"));
    for (int i = 0; i < STILL_RUNS; i++) {
        still = maths_min(still, time_command(WORDS(PROGRAM, "cube", "R U R' U'", "--size", "256",
                                                    "-o", "still.png")));
        rsvg = maths_min(rsvg, time_command(WORDS("rsvg-convert", "still.svg", "-o", "rsvg.png")));
    }
    puts("| Cube figures of 256 px | Tempera, CPU ms | Peer | Its CPU ms | Share | Target "
         "|\n|---|--:|---|--:|--:|---|");
    bool is_met = print_row("500, and their contact sheet", sheet, "Cairo, only writing the PNGs",
                            cairo, most_sheet_share);
    is_met &= print_row("One, with start-up", still, "rsvg-convert, from our SVG", rsvg,
                        most_still_share);
    return is_met ? 0 : 1;
}
