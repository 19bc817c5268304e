#include "jobs/pool/frames.h"

#include "base/status.h"
#include "renderer/canvas/canvas.h"

enum {
    /// Whole frames of pixels that threads hold at once stay within this many bytes.
    PIXEL_BUDGET = 1 << 29,
    /// Likewise for the faces of large meshes, unless one frame alone needs more.
    FACE_BUDGET = 1 << 28,
};

/// What a thread draws with. It makes the one that it needs.
typedef struct {
    tempera_workspace *workspace;
    tempera_canvas *canvas;
} thread_state;

typedef struct {
    const frames_plan *plan;
    worker_pool *pool;
    thread_state *threads;
    scene_cursor *cursor; ///< NULL unless the scene has simulations.
    turnstile order_gate; ///< For that, or for a program that draws its frames in order.
} frames_job;

frame_source frame_source_of_scene(const tempera_scene *scene)
{
    return (frame_source){.scene = scene,
                          .width = tempera_scene_width(scene),
                          .height = tempera_scene_height(scene),
                          .frame_count = tempera_scene_frame_count(scene),
                          .fps = tempera_scene_fps(scene),
                          .title = tempera_scene_title(scene),
                          .inputs = scene_inputs(scene)};
}

/// No more threads than `budget` bytes have room for, but at least one.
static int32_t threads_within(int32_t threads, uint64_t budget, uint64_t bytes_each)
{
    return runner_thread_count(threads, (int32_t)(budget / (bytes_each + 1)));
}

int32_t frames_thread_count(const frames_plan *plan, const worker_pool *pool)
{
    const frame_source *source = plan->source;
    int32_t threads = runner_thread_count(pool->count, plan->range.count);
    if (source->scene)
        threads = threads_within(threads, FACE_BUDGET, scene_working_bytes(source->scene));
    uint64_t frame_bytes = (uint64_t)source->width * (uint64_t)source->height * 4;
    return plan->wants_pixels ? threads_within(threads, PIXEL_BUDGET, frame_bytes) : threads;
}

static tempera_status take_snapshot(frames_job *job, picture *image, const runner_task *task,
                                    scene_snapshot **out)
{
    TRY(picture_wait(image, &job->order_gate, task));
    TRY(scene_cursor_advance(job->cursor, image->frame, image->cancel, out, task->report));
    turnstile_leave(&job->order_gate, task);
    image->snapshot = *out;
    return worker_lap(image->tools, STAGE_SCENE, TEMPERA_OK);
}

static tempera_status draw_frame(frames_job *job, picture *image, const runner_task *task)
{
    const frames_plan *plan = job->plan;
    thread_state *own = &job->threads[task->thread];
    if (!own->workspace)
        TRY(tempera_workspace_create(plan->source->scene, &own->workspace));
    image->workspace = own->workspace;
    scene_snapshot *snapshot = NULL;
    tempera_status status = job->cursor ? take_snapshot(job, image, task, &snapshot) : TEMPERA_OK;
    if (status == TEMPERA_OK)
        status = plan->consume(plan->context, image, task);
    scene_snapshot_destroy(snapshot);
    return status;
}

static tempera_status draw_on_canvas(frames_job *job, picture *image, const runner_task *task)
{
    const tempera_animation_def *drawing = job->plan->source->drawing;
    thread_state *own = &job->threads[task->thread];
    if (!own->canvas)
        TRY(tempera_canvas_create(drawing->canvas, &own->canvas, task->report));
    image->canvas = own->canvas;
    own->canvas->list.cancel = image->cancel;
    // Reset the view too: a frame must not depend on which one its thread drew before.
    tempera_canvas_clear(own->canvas);
    TRY(tempera_canvas_set_view(own->canvas, NULL));
    if (!drawing->draws_in_parallel)
        TRY(picture_wait(image, &job->order_gate, task));
    tempera_status status = drawing->draw(drawing->user, image->frame, own->canvas, task->report);
    if (status == TEMPERA_OK && !drawing->draws_in_parallel)
        turnstile_leave(&job->order_gate, task);
    // Finish the canvas even if the drawing failed, since that passes on the canvas's messages.
    const display_list *list;
    tempera_status finished = picture_list(image, &list);
    TRY(status);
    TRY(finished);
    return job->plan->consume(job->plan->context, image, task);
}

static tempera_status read_frame(const frames_plan *plan, picture *image, const runner_task *task)
{
    tempera_status status =
        worker_lap(image->tools, STAGE_SCENE, plan->source->load(plan->source->context, image));
    image->tools->frames_drawn++;
    if (status == TEMPERA_OK)
        status = plan->consume(plan->context, image, task);
    free(image->pixels.pixels);
    return status;
}

static tempera_status run_frame(void *context, const runner_task *task)
{
    frames_job *job = context;
    const frames_plan *plan = job->plan;
    bool is_alone = plan->range.count == 1;
    picture image = {.tools = &job->pool->workers[task->thread],
                     .report = task->report,
                     .frame = frame_range_at(plan->range, task->index),
                     .pixels_are_wanted = plan->wants_pixels,
                     .threads = is_alone ? job->pool->count : 1,
                     .cancel = runner_poll(task)};
    worker_start_clock(image.tools);
    if (plan->source->drawing)
        return draw_on_canvas(job, &image, task);
    return plan->source->scene ? draw_frame(job, &image, task) : read_frame(plan, &image, task);
}

tempera_status frames_run(const frames_plan *plan, worker_pool *pool, tempera_report *report)
{
    int32_t threads = frames_thread_count(plan, pool);
    frames_job job = {
        .plan = plan, .pool = pool, .threads = calloc((size_t)threads, sizeof *job.threads)};
    if (!job.threads)
        return TEMPERA_NO_MEMORY;
    runner_plan work = {.count = plan->range.count,
                        .threads = threads,
                        .work = run_frame,
                        .context = &job,
                        .progress = plan->on_progress,
                        .progress_context = plan->user};
    tempera_status status = TEMPERA_OK;
    const tempera_scene *scene = plan->source->scene;
    if (scene && scene_is_stateful(scene))
        status = scene_cursor_create(scene, &job.cursor);
    if (status == TEMPERA_OK)
        status = runner_run(&work, report);
    for (int32_t i = 0; i < threads; i++) {
        tempera_workspace_destroy(job.threads[i].workspace);
        tempera_canvas_destroy(job.threads[i].canvas);
    }
    free(job.threads);
    if (job.cursor)
        scene_cursor_destroy(job.cursor);
    return status;
}
