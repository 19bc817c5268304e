#include "jobs/pool/picture.h"

#include "base/color.h"
#include "base/status.h"
#include "renderer/canvas/canvas.h"

enum {
    PIXELS_IN_BLOCK = 1 << 20 ///< What a thread takes of a shared frame at a time.
};

tempera_status picture_share(const picture *image, int32_t count, runner_work *work, void *context)
{
    runner_plan plan = {.count = count,
                        .threads = runner_thread_count(image->threads, count),
                        .work = work,
                        .context = context};
    return runner_run(&plan, image->report);
}

typedef struct {
    team_task *task;
    void *context;
} team_job;

static tempera_status do_team_task(void *context, const runner_task *task)
{
    const team_job *job = context;
    return job->task(job->context, (uint32_t)task->index);
}

/// The threads that will share a lone frame's pixels first share its scene.
static tempera_status run_as_team(void *owner, uint32_t count, team_task *task, void *context)
{
    return picture_share(owner, (int32_t)count, do_team_task, &(team_job){task, context});
}

static tempera_status make_list(picture *image, bool is_for_pixels, const display_list **out)
{
    if (image->canvas)
        return canvas_finish(image->canvas, is_for_pixels, out, image->report);
    display_list *list = &image->tools->list;
    *out = list;
    list->allows_depth_test = is_for_pixels;
    list->cancel = image->cancel;
    list->team = (thread_team){image->threads > 1 ? run_as_team : NULL, image};
    return scene_compose(image->workspace, image->frame, image->snapshot, list, image->report);
}

/// A list for pixels may hold what a vector file cannot, so a frame in both forms is composed
/// twice.
static tempera_status compose(picture *image, bool is_for_pixels, const display_list **out)
{
    worker *tools = image->tools;
    const display_list *list = *out = image->list;
    if (list && (is_for_pixels ? list->allows_depth_test : !list->depth.layers.count))
        return TEMPERA_OK;
    tools->frames_drawn += !list;
    image->list = NULL;
    TRY(make_list(image, is_for_pixels, out));
    image->list = list = *out;
    image->dpi = list->dpi;
    image->has_alpha = color_alpha(list->background) != UINT8_MAX;
    tools->faces += list->faces.count;
    tools->shapes += list->shapes.count;
    return worker_lap(tools, STAGE_SCENE, TEMPERA_OK);
}

tempera_status picture_list(picture *image, const display_list **out)
{
    return compose(image, true, out);
}

tempera_status picture_vector_list(picture *image, const display_list **out)
{
    return compose(image, false, out);
}

static tempera_status paint_rows(const picture *image, worker *tools, int32_t first, int32_t count)
{
    const display_list *list = image->list;
    ptrdiff_t stride = (ptrdiff_t)list->width * 4;
    raster_target target = {.pixels = image->tools->pixels.items + first * stride,
                            .stride = stride,
                            .first_row = first,
                            .row_count = count};
    TRY(worker_need_painter(tools));
    return worker_lap(tools, STAGE_PAINT, rasterizer_paint(tools->painter, list, &target));
}

static int32_t rows_in_block(const display_list *list)
{
    return PIXELS_IN_BLOCK / list->width;
}

static tempera_status paint_block(void *context, const runner_task *task)
{
    const picture *image = context;
    int32_t rows = rows_in_block(image->list), first = task->index * rows;
    int32_t left = image->list->height - first;
    worker_start_clock(&image->tools[task->thread]);
    return paint_rows(image, &image->tools[task->thread], first, left < rows ? left : rows);
}

tempera_status picture_pixels(picture *image, const bitmap **out)
{
    *out = &image->pixels;
    if (image->pixels.pixels)
        return TEMPERA_OK;
    const display_list *list;
    TRY(picture_list(image, &list));
    worker *tools = image->tools;
    if (!ARRAY_RESERVE(&tools->pixels, (size_t)list->width * (size_t)list->height * 4))
        return TEMPERA_NO_MEMORY;
    int32_t blocks = (list->height - 1) / rows_in_block(list) + 1;
    TRY(image->threads > 1 && blocks > 1 ? picture_share(image, blocks, paint_block, image)
                                         : paint_rows(image, tools, 0, list->height));
    worker_start_clock(tools); // Each thread has counted its own time.
    image->pixels = (bitmap){tools->pixels.items, list->width, list->height};
    return TEMPERA_OK;
}

tempera_status picture_write(picture *image, file_draft *draft, const buffer *bytes)
{
    return worker_write(image->tools, draft, bytes, image->report);
}

tempera_status picture_wait(picture *image, turnstile *gate, const runner_task *task)
{
    worker_lap(image->tools, STAGE_ENCODE, TEMPERA_OK);
    return worker_lap(image->tools, STAGE_WAIT, turnstile_enter(gate, task));
}
