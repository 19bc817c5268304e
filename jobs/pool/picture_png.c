// A picture as a PNG file. Unless its pixels are needed too, it is encoded as it is painted, and a
// lone frame's threads each take a part of the file.
#include <pthread.h>

#include "base/status.h"
#include "jobs/pool/picture.h"

enum {
    MAX_STRIPS_IN_PART = 4,      ///< A part is held whole, so this bounds a thread's memory.
    MAX_PARKED_BYTES = 16 << 20, ///< Past this, a thread that is ahead waits for its turn.
};

typedef struct {
    buffer bytes;
    png_checksum checksum;
    bool is_ready;
} png_part;

/// A PNG file that is put together from parts, in a draft or else in the picture's buffer. A part
/// that is ready early is parked, so that its thread need not wait for a slower one.
typedef struct {
    picture *image;
    file_draft *draft;
    uint32_t part_count;
    uint32_t first_strips[PNG_MAX_STRIPS + 1]; ///< Of each part, and then the count of strips.

    pthread_mutex_t lock; ///< Guards the rest.
    pthread_cond_t moved_on;
    png_part parts[PNG_MAX_STRIPS];
    uint32_t next_part;
    size_t parked_bytes;
    png_checksum checksum;
    bool has_failed;
} strip_file;

static tempera_status append_part(strip_file *file, png_part *part, worker *tools,
                                  tempera_report *report)
{
    png_checksum_join(&file->checksum, part->checksum);
    if (++file->next_part == file->part_count)
        TRY(png_encode_end(file->checksum, &part->bytes));
    if (file->draft)
        return worker_write(tools, file->draft, &part->bytes, report);
    buffer *png = &file->image->tools->png;
    buffer_append(png, part->bytes.bytes, part->bytes.size);
    return buffer_status(png);
}

/// With the lock held: parks the part, or appends it and those that waited for it.
static tempera_status hand_in(strip_file *file, png_part *part, worker *tools,
                              const runner_task *task)
{
    uint32_t index = (uint32_t)task->index;
    while (index != file->next_part && file->parked_bytes > MAX_PARKED_BYTES && !file->has_failed)
        pthread_cond_wait(&file->moved_on, &file->lock);
    worker_lap(tools, STAGE_WAIT, TEMPERA_OK);
    if (index != file->next_part) {
        file->parked_bytes += part->bytes.size;
        file->parts[index] = *part;
        part->bytes = (buffer){0};
        return TEMPERA_OK;
    }
    TRY(append_part(file, part, tools, task->report));
    while (file->next_part < file->part_count && file->parts[file->next_part].is_ready) {
        png_part *parked = &file->parts[file->next_part];
        file->parked_bytes -= parked->bytes.size;
        TRY(append_part(file, parked, tools, task->report));
        buffer_free(&parked->bytes);
    }
    return TEMPERA_OK;
}

static tempera_status encode_part(const strip_file *file, uint32_t index, worker *tools,
                                  png_part *part)
{
    uint32_t first = file->first_strips[index], count = file->first_strips[index + 1] - first;
    buffer_clear(&part->bytes);
    TRY(worker_need_encoder(tools));
    TRY(worker_need_painter(tools));
    band_source source = rasterizer_bands(tools->painter, file->image->list);
    source.dpi = file->image->dpi;
    if (index == 0)
        TRY(png_encode_start(&source, &part->bytes));
    return png_encode_strips(tools->encoder, &source, first, count, &part->checksum, &part->bytes);
}

static tempera_status make_part(void *context, const runner_task *task)
{
    strip_file *file = context;
    worker *tools = &file->image->tools[task->thread];
    png_part part = {.bytes = tools->file, .is_ready = true};
    worker_start_clock(tools);
    tempera_status status =
        worker_lap(tools, STAGE_PAINT, encode_part(file, (uint32_t)task->index, tools, &part));
    pthread_mutex_lock(&file->lock);
    if (status == TEMPERA_OK)
        status = hand_in(file, &part, tools, task);
    file->has_failed |= status != TEMPERA_OK;
    pthread_cond_broadcast(&file->moved_on);
    pthread_mutex_unlock(&file->lock);
    tools->file = part.bytes;
    return status;
}

static bool png_comes_from_pixels(const picture *image)
{
    return image->pixels_are_wanted || image->pixels.pixels;
}

/// Each part reads the whole list, so it takes several strips. Shared parts shrink towards the end,
/// so that the threads finish together: each takes a third of a thread's fair part of what is left
/// (guided self-scheduling).
static void divide_into_parts(strip_file *file, uint32_t strip_count)
{
    uint32_t threads = (uint32_t)file->image->threads, divisor = threads > 1 ? 3 * threads : 1;
    for (uint32_t taken = 0; taken < strip_count;) {
        uint32_t strips = (strip_count - taken - 1) / divisor + 1;
        taken += strips < MAX_STRIPS_IN_PART ? strips : MAX_STRIPS_IN_PART;
        file->first_strips[++file->part_count] = taken;
    }
}

static tempera_status encode_in_strips(picture *image, file_draft *draft)
{
    const display_list *list;
    TRY(picture_list(image, &list));
    strip_file file = {.image = image,
                       .draft = draft,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .moved_on = PTHREAD_COND_INITIALIZER};
    band_source size = {.width = list->width, .height = list->height};
    divide_into_parts(&file, png_strip_count(&size, image->tools->effort));
    tempera_status status = picture_share(image, (int32_t)file.part_count, make_part, &file);
    worker_start_clock(image->tools); // Each thread has counted its own time.
    for (uint32_t i = 0; i < file.part_count; i++)
        buffer_free(&file.parts[i].bytes);
    pthread_cond_destroy(&file.moved_on);
    pthread_mutex_destroy(&file.lock);
    return status;
}

static tempera_status encode_png(picture *image)
{
    worker *tools = image->tools;
    TRY(worker_need_encoder(tools));
    if (png_comes_from_pixels(image)) {
        const bitmap *drawn;
        TRY(picture_pixels(image, &drawn));
        png_pixels source = {drawn->pixels,    (ptrdiff_t)drawn->width * 4,
                             drawn->width,     drawn->height,
                             image->has_alpha, image->dpi};
        return png_encode_pixels(tools->encoder, &source, &tools->png);
    }
    if (image->threads > 1)
        return encode_in_strips(image, NULL);
    const display_list *list;
    TRY(picture_list(image, &list));
    TRY(worker_need_painter(tools));
    band_source source = rasterizer_bands(tools->painter, list);
    source.dpi = image->dpi;
    return png_encode(tools->encoder, &source, &tools->png);
}

tempera_status picture_png(picture *image, const buffer **out)
{
    *out = &image->tools->png;
    if (image->has_png)
        return TEMPERA_OK;
    buffer_clear(&image->tools->png);
    TRY(worker_lap(image->tools, STAGE_PAINT, encode_png(image)));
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
