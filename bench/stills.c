// Times the program on small cube figures: a sheet of 500 beside Cairo only writing the same
// pictures, and one still beside rsvg-convert drawing our SVG of it. Prints a Markdown table, and
// fails if a target is missed.
#include <cairo.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/maths.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"

enum {
    FIGURES = 500,
    SHEET_RUNS = 3,
    STILL_RUNS = 30,
};

static const double most_sheet_share = 1, most_still_share = 0.1;

/// Seconds of CPU, start-up included.
static double time_command(const char *const *words)
{
    return cost_of_command(1, words).cpu;
}

static void write_sheet(void)
{
    FILE *sheet = fopen("sheet.csv", "w");
    require(sheet, "cannot write the sheet");
    fputs("name,scramble,moves\n", sheet);
    for (int i = 0; i < FIGURES; i++)
        fprintf(sheet, "%d,%d,R U R' U'\n", i, i);
    require(fclose(sheet) == 0, "cannot write the sheet");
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
        require(cairo_surface_write_to_png(picture, path) == CAIRO_STATUS_SUCCESS, "Cairo failed");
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
    char program[PATH_MAX];
    require(count == 1 && chdir(dirname(words[0])) == 0 && realpath("../tempera", program),
            "cannot find the program");
    require(chdir(scratch_path("")) == 0, "cannot enter the folder");
    write_sheet();
    double sheet = HUGE_VAL, cairo = HUGE_VAL, still = HUGE_VAL, rsvg = HUGE_VAL;
    for (int i = 0; i < SHEET_RUNS; i++) {
        sheet =
            maths_min(sheet, time_command(WORDS(program, "cube", "--quiet", "--batch", "sheet.csv",
                                                "--size", "256", "--jobs", "1", "-o", "figures")));
        cairo = maths_min(cairo, time_cairo());
    }
    time_command(
        WORDS(program, "cube", "--quiet", "R U R' U'", "--size", "256", "-o", "still.svg"));
    for (int i = 0; i < STILL_RUNS; i++) {
        still = maths_min(still, time_command(WORDS(program, "cube", "--quiet", "R U R' U'",
                                                    "--size", "256", "-o", "still.png")));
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
