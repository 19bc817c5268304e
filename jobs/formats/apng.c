// Frames are compared one at a time and in order, then compressed side by side.
#include "renderer/codec/apng.h"
#include "renderer/codec/png_chunks.h"

#include <math.h>

#include "base/status.h"
#include "jobs/formats/timeline.h"

enum {
    FINE_TICKS = 1000,
    COARSE_TICKS = 100, ///< For a delay of more fine ticks than 16 bits hold.
};

/// A whole number of frames a second is kept exactly.
static int32_t ticks_a_second(const animation *file)
{
    double fps = file->job->source->fps;
    if (fps != floor(fps))
        return FINE_TICKS;
    return (int32_t)(fps * ceil(FINE_TICKS / fps));
}

static apng_frame frame_at(const animation *file, const timeline *times, int32_t position)
{
    int64_t delay = timeline_delay(times, position), ticks = times->ticks_a_second;
    if (delay > UINT16_MAX) {
        delay = (delay * COARSE_TICKS + ticks / 2) / ticks;
        ticks = COARSE_TICKS;
    }
    return (apng_frame){(uint32_t)position, (uint16_t)delay, (uint16_t)ticks,
                        file->job->def->small_files};
}

static tempera_status add_apng_frame(animation *file, picture *image, const runner_task *task)
{
    bitmap *shown = file->state;
    apng_encoder *encoder = animation_scratch(file, task);
    timeline times = timeline_of(file, ticks_a_second(file));
    int32_t position = timeline_position(&times, task->index);
    if (position == TIMELINE_LEFT_OUT)
        return animation_skip(file, image, task);
    const bitmap *pixels;
    TRY(picture_pixels(image, &pixels));
    TRY(picture_wait(image, &file->order_gate, task));
    TRY(apng_compare(encoder, shown, pixels));
    turnstile_leave(&file->order_gate, task);

    buffer *out = &image->tools->file;
    buffer_clear(out);
    if (position == 0) {
        TRY(apng_append_header(out, pixels, (uint32_t)times.count,
                               (uint32_t)file->job->def->plays));
        TRY(png_append_resolution(out, image->dpi));
    }
    TRY(apng_append_frame(out, encoder, pixels, frame_at(file, &times, position)));
    if (animation_is_last(file, task))
        TRY(apng_append_end(out));
    return animation_append(file, image, task);
}

static void free_shown(void *shown)
{
    free(((bitmap *)shown)->pixels);
}

static void free_encoder(void *scratch)
{
    apng_encoder_free(scratch);
}

const animation_format apng_format = {
    .state_size = sizeof(bitmap),
    .scratch_size = sizeof(apng_encoder),
    .check = timeline_check,
    .add = add_apng_frame,
    .free_state = free_shown,
    .free_scratch = free_encoder,
};
