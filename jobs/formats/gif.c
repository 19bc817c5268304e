// Frames are compared one at a time and in order, then compressed side by side.
#include "base/status.h"
#include "jobs/formats/timeline.h"
#include "renderer/codec/gif_file.h"

enum {
    TICKS_A_SECOND = 100
};

/// A frame's thread writes the frame before it, and the last one its own too.
typedef struct {
    gif_patch previous, last;
} gif_scratch;

static tempera_status make_patches(animation *file, picture *image, bool is_first,
                                   const runner_task *task)
{
    gif_screen *screen = file->state;
    gif_scratch *patches = animation_scratch(file, task);
    const bitmap *pixels;
    TRY(picture_pixels(image, &pixels));
    TRY(picture_wait(image, &file->order_gate, task));
    TRY(is_first ? gif_screen_start(screen, pixels)
                 : gif_screen_advance(screen, pixels, &patches->previous));
    if (animation_is_last(file, task))
        TRY(gif_screen_advance(screen, NULL, &patches->last));
    turnstile_leave(&file->order_gate, task);
    return TEMPERA_OK;
}

static tempera_status append_frame(buffer *out, const timeline *times, const gif_patch *patch,
                                   int32_t position)
{
    return gif_append_patch(out, patch, (uint16_t)timeline_delay(times, position));
}

static tempera_status add_gif_frame(animation *file, picture *image, const runner_task *task)
{
    timeline times = timeline_of(file, TICKS_A_SECOND);
    int32_t position = timeline_position(&times, task->index);
    if (position == TIMELINE_LEFT_OUT)
        return animation_skip(file, image, task);
    const gif_scratch *patches = animation_scratch(file, task);
    buffer *out = &image->tools->file;
    TRY(make_patches(file, image, position == 0, task));
    buffer_clear(out);
    TRY(position ? append_frame(out, &times, &patches->previous, position - 1)
                 : gif_append_header(out, image->pixels.width, image->pixels.height,
                                     file->job->def->plays));
    if (animation_is_last(file, task)) {
        TRY(append_frame(out, &times, &patches->last, position));
        TRY(gif_append_end(out));
    }
    return animation_append(file, image, task);
}

static void free_screen(void *screen)
{
    gif_screen_free(screen);
}

static void free_patches(void *scratch)
{
    gif_scratch *patches = scratch;
    ARRAY_FREE(&patches->previous.entries);
    ARRAY_FREE(&patches->last.entries);
}

const animation_format gif_format = {
    .state_size = sizeof(gif_screen),
    .scratch_size = sizeof(gif_scratch),
    .check = timeline_check,
    .add = add_gif_frame,
    .free_state = free_screen,
    .free_scratch = free_patches,
};
