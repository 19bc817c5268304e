#include "jobs/picture.h"

#include "base/color.h"
#include "base/status.h"

enum {
    STRIPS_FOR_LONE_THREAD = 4,
    PIXELS_IN_BLOCK = 1 << 20, ///< What a thread takes of a shared frame at a time.
};

tempera_status picture_list(picture *image, const paint_list **out)
{
    easel *tools = image->tools;
    *out = &tools->list;
    if (image->has_list)
        return TEMPERA_OK;
    TRY(scene_compose(image->workspace, image->frame, image->snapshot, &tools->list,
                      image->report));
    image->has_list = true;
    image->has_alpha = color_alpha(tools->list.background) != UINT8_MAX;
    tools->frames_drawn++;
    tools->faces += tools->list.faces.count;
    tools->shapes += tools->list.shapes.count;
    return easel_lap(tools, STAGE_SCENE, TEMPERA_OK);
}

static bool keeps_going(void *context, int32_t done, int32_t total)
{
    (void)done, (void)total;
    const picture *image = context;
    return !image->on_progress || image->on_progress(image->user, 0, 1);
}

static tempera_status share(picture *image, int32_t count,
                            tempera_status (*work)(void *, const runner_task *), void *context)
{
    runner_plan plan = {.count = count,
                        .threads = runner_thread_count(image->threads, count),
                        .work = work,
                        .context = context,
                        .progress = keeps_going,
                        .progress_context = image};
    tempera_status status = runner_run(&plan, image->report);
    easel_start_clock(image->tools);
    return status;
}

static tempera_status paint_rows(const picture *image, easel *tools, int32_t first, int32_t count)
{
    const paint_list *list = &image->tools->list;
    ptrdiff_t stride = (ptrdiff_t)list->width * 4;
    raster_target target = {.pixels = image->tools->pixels.items + first * stride,
                            .stride = stride,
                            .first_row = first,
                            .row_count = count};
    TRY(easel_need_painter(tools));
    return easel_lap(tools, STAGE_PAINT, rasterizer_paint(tools->painter, list, &target));
}

static int32_t rows_in_block(const paint_list *list)
{
    return PIXELS_IN_BLOCK / list->width;
}

static tempera_status paint_block(void *context, const runner_task *task)
{
    const picture *image = context;
    int32_t rows = rows_in_block(&image->tools->list), first = task->index * rows;
    int32_t left = image->tools->list.height - first;
    easel_start_clock(&image->tools[task->thread]);
    return paint_rows(image, &image->tools[task->thread], first, left < rows ? left : rows);
}

tempera_status picture_pixels(picture *image, const bitmap **out)
{
    *out = &image->pixels;
    if (image->pixels.pixels)
        return TEMPERA_OK;
    const paint_list *list;
    TRY(picture_list(image, &list));
    easel *tools = image->tools;
    if (!ARRAY_RESERVE(&tools->pixels, (size_t)list->width * (size_t)list->height * 4))
        return TEMPERA_NO_MEMORY;
    int32_t blocks = (list->height - 1) / rows_in_block(list) + 1;
    TRY(image->threads > 1 && blocks > 1 ? share(image, blocks, paint_block, image)
                                         : paint_rows(image, tools, 0, list->height));
    image->pixels = (bitmap){tools->pixels.items, list->width, list->height};
    return TEMPERA_OK;
}

/// A PNG file that is put together from strips, in a draft or else in the picture's buffer.
typedef struct {
    picture *image;
    file_draft *draft;
    turnstile gate;
    png_checksum checksum;
    uint32_t strip_count, strips_at_once;
} strip_file;

static tempera_status write_counted(easel *tools, file_draft *draft, const buffer *bytes,
                                    tempera_report *report)
{
    TRY(buffer_status(bytes));
    tools->bytes_written += bytes->size;
    return easel_lap(tools, STAGE_WRITE,
                     file_draft_write(draft, bytes->bytes, bytes->size, report));
}

/// Moves the contents of `tools->file` to the end of the PNG.
static tempera_status add_part(strip_file *file, easel *tools, tempera_report *report)
{
    if (file->draft)
        return write_counted(tools, file->draft, &tools->file, report);
    buffer *png = &file->image->tools->png;
    buffer_append(png, tools->file.bytes, tools->file.size);
    return buffer_status(png);
}

static tempera_status encode_strips(void *context, const runner_task *task)
{
    strip_file *file = context;
    const paint_list *list = &file->image->tools->list;
    easel *tools = &file->image->tools[task->thread];
    png_checksum checksum = {0};
    uint32_t first = (uint32_t)task->index * file->strips_at_once, left = file->strip_count - first;
    uint32_t count = left < file->strips_at_once ? left : file->strips_at_once;
    easel_start_clock(tools);
    buffer_clear(&tools->file);
    TRY(easel_need_encoder(tools));
    if (task->index == 0)
        TRY(png_encode_start(list, &tools->file));
    TRY(easel_lap(tools, STAGE_PAINT,
                  png_encode_strips(tools->encoder, list, first, count, &checksum, &tools->file)));

    TRY(easel_lap(tools, STAGE_WAIT, turnstile_enter(&file->gate, task)));
    png_checksum_join(&file->checksum, checksum);
    if (count == left)
        TRY(png_encode_end(file->checksum, &tools->file));
    TRY(add_part(file, tools, task->report));
    turnstile_leave(&file->gate, task);
    return TEMPERA_OK;
}

static bool png_comes_from_pixels(const picture *image)
{
    return image->pixels_are_wanted || image->pixels.pixels;
}

static tempera_status encode_in_strips(picture *image, file_draft *draft)
{
    const paint_list *list;
    TRY(picture_list(image, &list));
    // Each task reads the whole list, so a lone thread takes several strips.
    strip_file file = {.image = image,
                       .draft = draft,
                       .strip_count = png_strip_count(list, image->tools->effort),
                       .strips_at_once = image->threads > 1 ? 1 : STRIPS_FOR_LONE_THREAD};
    return share(image, (int32_t)((file.strip_count - 1) / file.strips_at_once + 1), encode_strips,
                 &file);
}

static tempera_status encode_png(picture *image)
{
    easel *tools = image->tools;
    TRY(easel_need_encoder(tools));
    if (png_comes_from_pixels(image)) {
        const bitmap *drawn;
        TRY(picture_pixels(image, &drawn));
        png_pixels source = {drawn->pixels, (ptrdiff_t)drawn->width * 4, drawn->width,
                             drawn->height, image->has_alpha};
        return png_encode_pixels(tools->encoder, &source, &tools->png);
    }
    if (image->threads > 1)
        return encode_in_strips(image, NULL);
    const paint_list *list;
    TRY(picture_list(image, &list));
    return png_encode_list(tools->encoder, list, &tools->png);
}

tempera_status picture_png(picture *image, const buffer **out)
{
    *out = &image->tools->png;
    if (image->has_png)
        return TEMPERA_OK;
    buffer_clear(&image->tools->png);
    TRY(easel_lap(image->tools, STAGE_PAINT, encode_png(image)));
    image->has_png = true;
    return TEMPERA_OK;
}

tempera_status picture_write_png(picture *image, file_draft *draft)
{
    if (!image->has_png && !png_comes_from_pixels(image))
        return encode_in_strips(image, draft);
    const buffer *png;
    TRY(picture_png(image, &png));
    return picture_write(image, draft, png);
}

tempera_status picture_write(picture *image, file_draft *draft, const buffer *bytes)
{
    return write_counted(image->tools, draft, bytes, image->report);
}

tempera_status picture_wait(picture *image, turnstile *gate, const runner_task *task)
{
    easel_lap(image->tools, STAGE_ENCODE, TEMPERA_OK);
    return easel_lap(image->tools, STAGE_WAIT, turnstile_enter(gate, task));
}
