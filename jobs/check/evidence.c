#include "jobs/check/evidence.h"

#include <string.h>

#include "base/sized.h"
#include "base/status.h"
#include "jobs/outputs/sequence_names.h"
#include "renderer/image.h"

#define FILE_PREFIX "pictures/%s_"

const char *const evidence_names[EVIDENCE_COUNT] = {"expected", "actual", "difference"};

static const uint8_t past_tolerance[4] = {0xE5, 0x48, 0x4D, 0xFF};
static const uint8_t within_tolerance[4] = {0xF5, 0xC5, 0x42, 0xFF};

void evidence_append_path(buffer *out, const tempera_checker *checker, const finding *frame,
                          evidence which)
{
    buffer_format(out, FILE_PREFIX "%td.png", evidence_names[which],
                  frame - checker->findings.items);
}

static tempera_status write_picture(const tempera_checker *checker, finding *frame, evidence which,
                                    const bitmap *pixels, tempera_report *report)
{
    buffer path = {0};
    file_path_within(&path, checker->def.report_folder, "");
    evidence_append_path(&path, checker, frame, which);
    tempera_image image = image_of_bitmap(pixels);
    tempera_status status = path.failed ? TEMPERA_NO_MEMORY : file_make_folders(path.bytes, report);
    if (status == TEMPERA_OK)
        status = tempera_image_write_png(&image, path.bytes, report);
    frame->has_evidence[which] = status == TEMPERA_OK;
    buffer_free(&path);
    return status;
}

static void fade_to_grey(const uint8_t *pixel, uint8_t *out)
{
    pixel_over_white(pixel, out);
    memset(out, 192 + (out[0] + 2 * out[1] + out[2]) / 16, 3);
    out[3] = UINT8_MAX;
}

/// Returns the box of the pixels that are past the tolerance.
static pixel_box paint_difference(const bitmap *expected, const bitmap *actual, uint8_t allowed,
                                  const bitmap *out)
{
    pixel_box changes = {0};
    for (int32_t y = 0; y < out->height; y++)
        for (int32_t x = 0; x < out->width; x++) {
            uint8_t gap =
                image_pixel_difference(bitmap_at(expected, x, y), bitmap_at(actual, x, y));
            if (gap)
                memcpy(bitmap_at(out, x, y), gap > allowed ? past_tolerance : within_tolerance, 4);
            else
                fade_to_grey(bitmap_at(expected, x, y), bitmap_at(out, x, y));
            if (gap > allowed)
                changes = pixel_box_union(changes, (pixel_box){x, y, x + 1, y + 1});
        }
    return changes;
}

tempera_status evidence_keep(const tempera_checker *checker, finding *frame, const bitmap *expected,
                             const bitmap *actual, tempera_report *report)
{
    if (!checker->def.report_folder)
        return TEMPERA_OK;
    if (expected)
        TRY(write_picture(checker, frame, EVIDENCE_EXPECTED, expected, report));
    if (actual)
        TRY(write_picture(checker, frame, EVIDENCE_ACTUAL, actual, report));
    if (!expected || !actual || expected->width != actual->width ||
        expected->height != actual->height)
        return TEMPERA_OK;

    tempera_tolerance allowed;
    definition_copy(&allowed, sizeof allowed, checker->def.tolerance);
    bitmap marked = {malloc(bitmap_size(actual)), actual->width, actual->height};
    TRY(status_of_memory(marked.pixels));
    frame->changes = paint_difference(expected, actual, allowed.channel, &marked);
    tempera_status status = write_picture(checker, frame, EVIDENCE_DIFFERENCE, &marked, report);
    free(marked.pixels);
    return status;
}

typedef struct {
    const tempera_checker *checker;
    evidence which;
    tempera_report *report;
} tidying;

static tempera_status remove_if_stale(void *context, const sequence_file *file)
{
    const tidying *tidy = context;
    bool is_current = !file->is_abandoned_draft &&
                      (size_t)file->frame < tidy->checker->findings.count &&
                      tidy->checker->findings.items[file->frame].has_evidence[tidy->which];
    return is_current ? TEMPERA_OK : file_remove(file->path, tidy->report);
}

tempera_status evidence_remove_stale(const tempera_checker *checker, tempera_report *report)
{
    tempera_status status = TEMPERA_OK;
    for (evidence which = 0; status == TEMPERA_OK && which < EVIDENCE_COUNT; which++) {
        sequence files = {0};
        file_path_within(&files.before, checker->def.report_folder, "");
        buffer_format(&files.before, FILE_PREFIX, evidence_names[which]);
        buffer_append_text(&files.after, ".png");
        status = status_of_memory(!files.before.failed && !files.after.failed);
        if (status == TEMPERA_OK)
            status =
                sequence_visit(&files, remove_if_stale, &(tidying){checker, which, report}, report);
        sequence_free(&files);
    }
    return status;
}
