// A finished sequence of PNG files as the source of a job's frames.
#include <stdlib.h>

#include "base/arena.h"
#include "base/compare.h"
#include "base/sized.h"
#include "base/status.h"
#include "jobs/outputs/journal.h"
#include "jobs/render.h"
#include "renderer/import/png_reader.h"

typedef struct {
    int32_t frame;
    int digits;
    const char *path;
} numbered_file;

typedef struct {
    const char *name; ///< As the user gave it.
    sequence naming;
    arena paths;
    ARRAY(numbered_file) files; ///< In order of their numbers, once listed.
    frame_source source;
} stored_sequence;

static tempera_status add_file(void *context, const sequence_file *file)
{
    stored_sequence *self = context;
    if (file->is_abandoned_draft || file->frame == INT32_MAX)
        return TEMPERA_OK;
    const char *path = arena_copy_text(&self->paths, file->path);
    path_list *input = ARENA_NEW(&self->paths, path_list, 1);
    TRY(status_of_memory(path && input));
    *input = (path_list){path, self->source.inputs};
    self->source.inputs = input;
    return status_of_memory(
        ARRAY_PUSH(&self->files, (numbered_file){file->frame, file->digits, path}));
}

static int compare_numbers(const void *left, const void *right)
{
    const numbered_file *a = left, *b = right;
    return COMPARE(a->frame, b->frame);
}

static tempera_status list_files(stored_sequence *self, tempera_report *report)
{
    TRY(sequence_is_pattern(self->name) ? sequence_from_pattern(&self->naming, self->name, report)
                                        : sequence_in_folder(&self->naming, self->name, 1));
    TRY(sequence_visit(&self->naming, add_file, self, report));
    if (!self->files.count) {
        report_error(report, NO_PLACE, "there are no frames in '%s'", self->name);
        return report_hint(report, "name a folder of frame_0000.png and so on, or files such as "
                                   "'shots/page-%%03d.png'");
    }
    numbered_file *files = self->files.items;
    qsort(files, self->files.count, sizeof *files, compare_numbers);
    for (size_t i = 1; i < self->files.count; i++)
        if (files[i - 1].frame == files[i].frame) {
            report_error(report, NO_PLACE, "'%s' has two files for frame %d", self->name,
                         files[i].frame);
            return report_hint(report, "choose one sequence with a name such as frame_%%04d.png");
        }
    return TEMPERA_OK;
}

/// The files cannot show that a last shard is missing, but the journal of their job can.
static tempera_status count_frames(stored_sequence *self)
{
    numbered_file last = self->files.items[self->files.count - 1];
    journal log;
    tempera_status status = journal_open_to_read(
        &log, &self->naming, self->naming.is_folder ? last.digits : self->naming.digits);
    int32_t end = journal_end(&log);
    journal_close(&log);
    self->source.frame_count = end > last.frame ? end : last.frame + 1;
    return status;
}

/// NULL if it is missing.
static const char *file_of_frame(const stored_sequence *self, int32_t frame)
{
    const numbered_file *found = bsearch(&(numbered_file){.frame = frame}, self->files.items,
                                         self->files.count, sizeof *found, compare_numbers);
    return found ? found->path : NULL;
}

/// A lost shard must not become a jump in the film.
static tempera_status refuse_gaps(const stored_sequence *self, const tempera_render_def *def,
                                  tempera_report *report)
{
    int64_t end =
        def->frame_count ? (int64_t)def->first_frame + def->frame_count : self->source.frame_count;
    int64_t frame = def->first_frame, step = def->frame_step ? def->frame_step : 1;
    for (; frame < end || frame == def->first_frame; frame += step)
        if (frame > INT32_MAX || !file_of_frame(self, (int32_t)frame)) {
            report_error(report, NO_PLACE, "frame %lld is missing from '%s'", (long long)frame,
                         self->name);
            return report_hint(report, "render it, or choose frames with --frames or --every");
        }
    return TEMPERA_OK;
}

/// The caller frees out->pixels, even after a failure.
static tempera_status read_picture(const char *path, buffer *file, bitmap *out, bool *has_alpha,
                                   tempera_report *report)
{
    stored_image stored;
    buffer_clear(file);
    TRY(file_read(path, BITMAP_LARGEST_FILE, NO_PLACE, file, report));
    image_source source = {(const uint8_t *)file->bytes, file->size, path, NO_PLACE};
    TRY(png_decode(&source, false, &stored, report));
    tempera_status status = stored_image_to_srgb(&stored, &source, report);
    *has_alpha = stored.has_alpha;
    *out = stored_image_take_pixels(&stored);
    return status;
}

static tempera_status load_frame(const void *context, picture *image)
{
    const stored_sequence *self = context;
    const char *path = file_of_frame(self, image->frame);
    const bitmap *pixels = &image->pixels;
    TRY(read_picture(path, &image->tools->file, &image->pixels, &image->has_alpha, image->report));
    if (pixels->width == self->source.width && pixels->height == self->source.height)
        return TEMPERA_OK;
    return report_error(image->report, NO_PLACE,
                        "'%s' is %d by %d, but the first frame is %d by %d", path, pixels->width,
                        pixels->height, self->source.width, self->source.height);
}

static tempera_status open_source(stored_sequence *self, const tempera_sequence_def *given,
                                  tempera_render_def *def, tempera_report *report)
{
    tempera_sequence_def own;
    TRY(definition_read(&own, sizeof own, given, report));
    if (!own.path || !*own.path)
        return report_error(report, NO_PLACE, "the sequence's name is empty");
    TRY(render_check_fps(own.fps, report));
    self->name = own.path;
    self->source = (frame_source){.load = load_frame, .context = self, .fps = own.fps};
    TRY(list_files(self, report));
    TRY(count_frames(self));
    // ffmpeg and Blender number their frames from 1.
    if (!def->first_frame && !def->frame_count && self->files.items[0].frame == 1)
        def->first_frame = 1;
    TRY(refuse_gaps(self, def, report));

    bitmap first;
    TRY(bitmap_read_png(file_of_frame(self, def->first_frame), NO_PLACE, &first, report));
    self->source.width = first.width;
    self->source.height = first.height;
    free(first.pixels);
    return TEMPERA_OK;
}

tempera_status tempera_encode_sequence(const tempera_sequence_def *frames,
                                       const tempera_render_def *def, tempera_render_stats *stats,
                                       tempera_report *report)
{
    stored_sequence self = {0};
    tempera_render_def options;
    tempera_status status = render_read_def(def, &options, report);
    if (status == TEMPERA_OK)
        status = open_source(&self, frames, &options, report);
    options.struct_size = sizeof options;
    if (status == TEMPERA_OK)
        status = render_source(&self.source, &options, stats, report);
    sequence_free(&self.naming);
    arena_free(&self.paths);
    ARRAY_FREE(&self.files);
    return status;
}
