// Times whole runs of the program: how cost grows with the work and shrinks with threads, and
// memory. Prints a Markdown table. Run it from the source's root.
#include <stdio.h>
#include <string.h>

#include "base/file_draft.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"

enum {
    RUNS = 11
};

static const char *program;

#define COST(runs, ...) cost_of_command(runs, WORDS(__VA_ARGS__))
#define RENDER(scene, output, ...) \
    COST(RUNS, program, "render", "-q", scene, "-o", scratch_path(output), __VA_ARGS__)

static void print_ratio(const char *what, double first, double second, const char *unit,
                        const char *target)
{
    printf("| %s | %.1f %s | %.1f %s | %.2f | %s |\n", what, first, unit, second, unit,
           first / second, target);
    fflush(stdout);
}

static void print_growth(const char *what, process_cost more, process_cost less)
{
    print_ratio(what, 1e3 * more.cpu, 1e3 * less.cpu, "ms", "at most 13");
}

static void print_growth_with(const char *what, const char *scene, const char *more,
                              const char *less)
{
    print_growth(what, RENDER(scene, "%d.png", "-j1", "--frames=0-5", "--set", more),
                 RENDER(scene, "%d.png", "-j1", "--frames=0-5", "--set", less));
}

static process_cost cost_of_written_out_circles(int count)
{
    buffer text = {0};
    buffer_append_text(&text, "overlay:\n");
    for (int i = 0; i < count; i++)
        buffer_format(&text, "  - circle: {at: [%d + frame, %d], radius: 3, fill: teal}\n",
                      i * 7 % 1277, i % 719);
    require(file_write_buffer(scratch_path("long.yaml"), &text, NULL) == TEMPERA_OK,
            "cannot write a scene");
    return RENDER(scratch_path("long.yaml"), "long.png", "-j1");
}

static void print_scaling(void)
{
    const char *cube = "bench/scenes/cube.yaml";
    process_cost all = RENDER(cube, "%d.png", "-j1"),
                 some = RENDER(cube, "%d.png", "-j1", "--every=10");
    print_growth("Ten times the frames", all, some);
    print_ratio("Memory, for ten times the frames", all.peak_mib, some.peak_mib, "MiB", "1");
    print_growth("Ten times the pixels",
                 RENDER(cube, "%d.png", "-j1", "--every=4", "--scale=3.1623"),
                 RENDER(cube, "%d.png", "-j1", "--every=4"));
    print_growth_with("Ten times the faces", "bench/scenes/mesh.yaml", "count=500000",
                      "count=50000");
    print_growth_with("Ten times the shapes", "bench/scenes/balls.yaml", "count=100000",
                      "count=10000");
    print_growth_with("Ten times the text shown", "bench/scenes/text.yaml", "count=500",
                      "count=50");
    print_growth("Ten times the scene's text", cost_of_written_out_circles(100000),
                 cost_of_written_out_circles(10000));
}

static void print_thread_gain(const char *what, const char *scene, const char *output,
                              const char *frames, const char *scale)
{
    print_ratio(what, 1e3 * RENDER(scene, output, frames, scale, "-j1").wall,
                1e3 * RENDER(scene, output, frames, scale, "-j2").wall, "ms", "at least 1.7");
}

static void print_huge_still(void)
{
    const char scene[] = "size: [256, 256]\nworld:\n  - cube: {setup: R U}\n";
    const char *path = scratch_path("still.yaml"), *png = scratch_path("still.png");
    require(file_write(path, scene, strlen(scene), NULL) == TEMPERA_OK, "cannot write a scene");
    print_ratio("Memory for a 16,384 px square, and its allowance",
                COST(1, program, "render", "-q", path, "-o", png, "--scale=64").peak_mib, 256,
                "MiB", "under 1");
}

int main(int count, char **words)
{
    (void)count;
    program = program_beside(words[0]);
    puts("| Comparison | First | Second | Ratio | Target |\n|---|--:|--:|--:|---|");
    print_scaling();
    print_thread_gain("A sequence on one thread and on two", "scenes/gallery/showcase.yaml",
                      "two/%d.png", "--frames=0-239", "--scale=1");
    print_thread_gain("A large still of text, likewise", "bench/scenes/text.yaml", "large.png",
                      "--frames=0", "--scale=8");
    print_thread_gain("A large still of translucent faces, likewise", "bench/scenes/glass.yaml",
                      "large.png", "--frames=0", "--scale=8");
    print_thread_gain("A large still of a mesh, likewise", "bench/scenes/mesh.yaml", "large.png",
                      "--frames=0", "--scale=8");
    print_huge_still();
    return 0;
}
