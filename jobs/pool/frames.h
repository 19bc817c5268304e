// Hands a range of frames to a consumer, on several threads.
#pragma once
#include "base/file_guard.h"
#include "jobs/pool/picture.h"

/// Where frames come from: a scene or canvases that are drawn, or files that are read.
typedef struct {
    const tempera_scene *scene;
    const tempera_animation_def *drawing;

    /// If there is neither: gives the picture its pixels, which are freed once they have been
    /// consumed, or its PNG. Called on any thread.
    tempera_status (*load)(const void *context, picture *image);
    const void *context;

    int32_t width, height; ///< Zero if they vary from file to file.
    int32_t frame_count;
    double fps;
    const char *title;       ///< May be NULL.
    const path_list *inputs; ///< The files that no output may replace.
} frame_source;

frame_source frame_source_of_scene(const tempera_scene *scene);

typedef struct {
    int32_t first, count, step;
} frame_range;

static inline int32_t frame_range_at(frame_range range, int32_t index)
{
    return range.first + index * range.step;
}

static inline bool frame_range_has(frame_range range, int32_t frame)
{
    int32_t offset = frame - range.first;
    return offset >= 0 && offset % range.step == 0 && offset / range.step < range.count;
}

typedef struct {
    const frame_source *source;
    frame_range range;

    /// Called on any thread, in no set order; where order matters, pass a turnstile.
    /// task->index counts through the range.
    tempera_status (*consume)(void *context, picture *image, const runner_task *task);
    void *context;
    bool wants_pixels; ///< Whether `consume` will ask for them.

    tempera_progress_callback *on_progress;
    void *user;
} frames_plan;

/// How many threads will take frames: task->thread stays below it.
int32_t frames_thread_count(const frames_plan *plan, const worker_pool *pool);

/// Failures are reported as by runner_run.
tempera_status frames_run(const frames_plan *plan, worker_pool *pool, tempera_report *report);

/// What the outputs and the file formats of a job may read.
typedef struct {
    const frame_source *source;
    const tempera_render_def *def; ///< Checked, with its quality and frame_count filled in.
    frame_range range;
    file_set inputs; ///< The source's.
    int32_t threads; ///< That take frames.
    worker_pool *pool;
} render_job;
