// One thread's tools and memory. They are kept from frame to frame and from scene to scene, so a
// job that is under way allocates nothing.
#pragma once
#include <tempera/jobs.h>

#include "renderer/output/png_encoder.h"
#include "renderer/output/sheet.h"
#include "renderer/raster/rasterizer.h"

typedef enum {
    STAGE_SCENE,
    STAGE_PAINT,
    STAGE_ENCODE,
    STAGE_WRITE,
    STAGE_WAIT,
    STAGE_COUNT,
} easel_stage;

typedef struct {
    png_effort effort;
    rasterizer *painter; ///< Made when first needed, like the encoder.
    png_encoder *encoder;
    paint_list list;
    sheet_captioner captions;
    ARRAY(uint8_t) pixels;
    buffer png;        ///< The picture in hand, once it has been asked for as a PNG.
    buffer path, file; ///< Scratch for whichever output has the picture.

    int32_t frames_drawn, frames_kept;
    uint64_t bytes_written, faces, shapes;
    double lap_start, seconds[STAGE_COUNT];
} easel;

/// An easel for each thread.
typedef struct {
    easel *easels;
    int32_t count;
    int32_t frames_removed;
} studio;

/// Close the studio even on failure.
tempera_status studio_open(studio *out, int32_t threads, bool small_files);

/// `stats` may be NULL.
void studio_close(studio *room, tempera_render_stats *stats);

void easel_start_clock(easel *tools);

/// Charges the time since the last lap to `stage`, and returns `status`.
tempera_status easel_lap(easel *tools, easel_stage stage, tempera_status status);

tempera_status easel_need_painter(easel *tools);
tempera_status easel_need_encoder(easel *tools);
