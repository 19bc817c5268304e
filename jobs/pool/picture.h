// A frame in the hands of its outputs. Each form of it is made when first asked for, and only once,
// so a frame that no output wants costs nothing.
#pragma once
#include "base/file_draft.h"
#include "jobs/pool/runner.h"
#include "jobs/pool/worker.h"
#include "scenes/eval/compose.h"

typedef struct {
    worker *tools;
    tempera_report *report;
    int32_t frame;
    // What it is drawn from: a scene's workspace, or a canvas; or neither, if it has only its
    // pixels.
    tempera_workspace *workspace;
    const scene_snapshot *snapshot;
    tempera_canvas *canvas;
    bool pixels_are_wanted; ///< So a PNG is made from them, instead of painting twice.

    /// A lone frame is shared among this many threads, whose workers start at `tools`.
    int32_t threads;
    cancel_poll cancel;

    const display_list *list; ///< NULL until it is asked for.
    bool has_png;
    bool has_alpha; ///< Known once there is a list or pixels.
    double dpi;     ///< Likewise; zero if the files are to record none.
    bitmap pixels;
} picture;

// What these give is valid until the worker's next picture.
tempera_status picture_list(picture *image, const display_list **out); ///< For the rasterizer.
tempera_status picture_vector_list(picture *image, const display_list **out);
tempera_status picture_pixels(picture *image, const bitmap **out);
tempera_status picture_png(picture *image, const buffer **out);

/// The same bytes as picture_png, written as they come, so that a huge picture takes little memory.
tempera_status picture_write_png(picture *image, file_draft *draft);

/// worker_write, by the picture's own worker.
tempera_status picture_write(picture *image, file_draft *draft, const buffer *bytes);

/// Shares `count` pieces of work among the picture's threads.
tempera_status picture_share(const picture *image, int32_t count, runner_work *work, void *context);

/// turnstile_enter, with the time counted as waiting.
tempera_status picture_wait(picture *image, turnstile *gate, const runner_task *task);
