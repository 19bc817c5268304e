// Times the program on a sheet of 500 small cube figures, beside Cairo only writing the same
// pictures.
#include <cairo.h>
#include <stdio.h>
#include <unistd.h>

#include "base/maths.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"

enum {
    FIGURES = 500,
    SHEET_RUNS = 3,
};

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
    double spent = 0;
    for (int i = 0; i < FIGURES; i++) {
        char path[64];
        snprintf(path, sizeof path, "figures/%d.png", i);
        cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
        snprintf(path, sizeof path, "figures/cairo-%d.png", i);
        double began = cpu_seconds();
        require(cairo_surface_write_to_png(picture, path) == CAIRO_STATUS_SUCCESS, "Cairo failed");
        spent += cpu_seconds() - began;
        cairo_surface_destroy(picture);
    }
    return spent;
}

int main(int count, char **words)
{
    (void)count;
    const char *program = program_beside(words[0]);
    require(chdir(scratch_path("")) == 0, "cannot enter the folder");
    write_sheet();
    const char *const *batch = WORDS(program, "cube", "--quiet", "--batch", "sheet.csv", "--size",
                                     "256", "--jobs", "1", "-o", "figures");
    double sheet = HUGE_VAL, cairo = HUGE_VAL;
    for (int i = 0; i < SHEET_RUNS; i++) {
        sheet = maths_min(sheet, cost_of_command(1, batch).cpu);
        cairo = maths_min(cairo, time_cairo());
    }
    printf("500 cube figures of 256 px and their contact sheet take %.0f ms of CPU. Cairo takes "
           "%.0f ms only to write the same pictures: a ratio of %.2f (target: under 1).\n",
           sheet * 1000, cairo * 1000, sheet / cairo);
    return 0;
}
