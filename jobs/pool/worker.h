// One thread's rasterizer, encoder and memory. They are kept from frame to frame and from scene to
// scene, so a job that is under way allocates nothing.
#pragma once
#include <tempera/jobs.h>

#include "base/file_draft.h"
#include "jobs/pool/sheet.h"
#include "renderer/codec/png_encoder.h"
#include "renderer/raster/rasterizer.h"

typedef enum {
    STAGE_SCENE,
    STAGE_PAINT,
    STAGE_ENCODE,
    STAGE_WRITE,
    STAGE_WAIT,
    STAGE_COUNT,
} worker_stage;

typedef struct {
    png_effort effort;
    rasterizer *painter; ///< Made when first needed, like the encoder.
    png_encoder *encoder;
    display_list list;
    sheet_captioner captions;
    ARRAY(uint8_t) pixels;
    buffer png;        ///< The picture in hand, once it has been asked for as a PNG.
    buffer path, file; ///< Scratch for whichever output has the picture.

    int32_t frames_drawn, frames_kept;
    uint64_t bytes_written, faces, shapes;
    double lap_start, seconds[STAGE_COUNT];
} worker;

/// A worker for each thread.
typedef struct {
    worker *workers;
    int32_t count;
    int32_t frames_removed;
} worker_pool;

/// Close the pool even on failure.
tempera_status pool_open(worker_pool *out, int32_t threads, bool small_files);

/// `stats` may be NULL.
void pool_close(worker_pool *pool, tempera_render_stats *stats);

void worker_start_clock(worker *tools);

/// Charges the time since the last lap to `stage`, and returns `status`.
tempera_status worker_lap(worker *tools, worker_stage stage, tempera_status status);

/// Appends to a file, and counts the time and the bytes.
tempera_status worker_write(worker *tools, file_draft *draft, const buffer *bytes,
                            tempera_report *report);

tempera_status worker_need_painter(worker *tools);
tempera_status worker_need_encoder(worker *tools);
