#include "bench/support/frames.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file_draft.h"
#include "bench/support/cairo_peer.h"
#include "bench/support/measure.h"
#include "bench/support/scratch.h"
#include "renderer/codec/png_encoder.h"
#include "renderer/image/band.h"
#include "renderer/raster/rasterizer.h"
#include "scenes/eval/compose.h"

enum {
    RUNS = 7,
    CAIRO_RUNS = 2,
};

typedef struct {
    tempera_workspace *workspace;
    display_list list;
    rasterizer *painter;
    png_encoder *encoder;
    buffer png;
} toolkit;

/// Keeps the stage's least time, and returns the start of the next.
static double lap(frame_cost *cost, timed_stage stage, double start)
{
    double now = cpu_seconds(), *best = &cost->seconds[stage];
    *best = *best > 0 ? maths_min(*best, now - start) : now - start;
    return now;
}

static void paint_bands(toolkit *tools)
{
    int32_t bands = band_count_for(tools->list.height);
    band_source source = rasterizer_bands(tools->painter, &tools->list);
    require_ok(source.begin(source.context, 0, bands));
    for (int32_t i = 0; i < bands; i++)
        source.read(source.context, i);
}

static void time_frame(toolkit *tools, int32_t frame, frame_cost *cost)
{
    const char *path = scratch_path("frame.png");
    unlink(path);
    buffer_clear(&tools->png);
    double time = cpu_seconds();
    require_ok(scene_compose(tools->workspace, frame, NULL, &tools->list, NULL));
    time = lap(cost, STAGE_SCENE, time);
    band_source source = rasterizer_bands(tools->painter, &tools->list);
    require_ok(png_encode(tools->encoder, &source, &tools->png));
    time = lap(cost, STAGE_PAINT_AND_PNG, time);
    require_ok(file_write(path, tools->png.bytes, tools->png.size, NULL));
    time = lap(cost, STAGE_WRITE, time);
    paint_bands(tools);
    lap(cost, STAGE_PAINT, time);
    cost->bytes = (double)tools->png.size;
}

static void time_cairo(toolkit *tools, int32_t frame, frame_cost *cost)
{
    require_ok(scene_compose(tools->workspace, frame, NULL, &tools->list, NULL));
    const char *path = scratch_path("cairo.png");
    cost->seconds[STAGE_CAIRO] = HUGE_VAL;
    for (int i = 0; i < CAIRO_RUNS; i++)
        cost->seconds[STAGE_CAIRO] =
            maths_min(cost->seconds[STAGE_CAIRO], cairo_peer_seconds(&tools->list, path));
    struct stat facts;
    require(stat(path, &facts) == 0, "Cairo wrote no file");
    cost->cairo_bytes = (double)facts.st_size;
}

static frame_cost mean_of(const frame_cost costs[TIMED_FRAMES])
{
    frame_cost mean = {0};
    for (const frame_cost *cost = costs; cost < costs + TIMED_FRAMES; cost++) {
        for (int stage = 0; stage < STAGE_COUNT; stage++)
            mean.seconds[stage] += cost->seconds[stage] / TIMED_FRAMES;
        mean.bytes += cost->bytes / TIMED_FRAMES;
        mean.cairo_bytes += cost->cairo_bytes / TIMED_FRAMES;
    }
    mean.total =
        mean.seconds[STAGE_SCENE] + mean.seconds[STAGE_PAINT_AND_PNG] + mean.seconds[STAGE_WRITE];
    return mean;
}

// Each frame follows the one before it, so that a simulation steps as it does in a sequence.
frame_cost time_frames(const tempera_scene *scene)
{
    toolkit tools = {0};
    require_ok(tempera_workspace_create(scene, &tools.workspace));
    require_ok(rasterizer_create(&tools.painter));
    require_ok(png_encoder_create(PNG_EFFORT_FAST, &tools.encoder));
    frame_cost costs[TIMED_FRAMES] = {0};
    for (int run = 0; run <= RUNS; run++)
        for (int32_t i = 0; i < TIMED_FRAMES; i++) {
            int32_t frame = timed_frame(tempera_scene_frame_count(scene), i);
            tools.list.allows_depth_test = run < RUNS;
            require_ok(
                scene_compose(tools.workspace, frame - (frame > 0), NULL, &tools.list, NULL));
            (run < RUNS ? time_frame : time_cairo)(&tools, frame, costs + i);
        }
    tempera_workspace_destroy(tools.workspace);
    display_list_free(&tools.list);
    rasterizer_destroy(tools.painter);
    png_encoder_destroy(tools.encoder);
    buffer_free(&tools.png);
    return mean_of(costs);
}

tempera_scene *load_timed_scene(const tempera_scene_def *def)
{
    tempera_scene *scene;
    tempera_report *report;
    require_ok(tempera_report_create(&report));
    if (tempera_scene_load(def, &scene, report) != TEMPERA_OK)
        require(false, tempera_report_message(report, 0));
    tempera_report_destroy(report);
    return scene;
}
