// References that are the PNG files of a folder.
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file_draft.h"
#include "base/file_guard.h"
#include "base/status.h"
#include "jobs/check/difference.h"
#include "jobs/check/reports.h"
#include "jobs/check/run.h"
#include "jobs/outputs/output.h"

static tempera_status refuse_inputs(const check_run *run, tempera_report *report)
{
    file_set inputs = {0};
    buffer path = {0};
    tempera_status status = file_set_add(&inputs, run->frames.source.inputs);
    for (size_t i = 0; status == TEMPERA_OK && i < run->references.count; i++) {
        status = path_in_folder(&path, run->results.against, run->references.items[i]);
        if (status == TEMPERA_OK)
            status = file_refuse_input(&inputs, path.bytes, report);
    }
    buffer_free(&path);
    ARRAY_FREE(&inputs);
    return status;
}

static tempera_status open_folder(check_run *run, tempera_report *report)
{
    const char *folder = run->results.against;
    if (access(folder, F_OK) != 0)
        TRY(outputs_check_folder_name(folder, report));
    TRY(subject_list_alike(&run->frames, folder, &run->checker->names, &run->references, report));
    return run->checker->def.update ? refuse_inputs(run, report) : TEMPERA_OK;
}

static tempera_status compare_pixels(const tempera_tolerance *allowed, const png_frames *expected,
                                     const png_frames *actual, finding *out)
{
    difference found = difference_measure(&expected->shown, &actual->shown, allowed->channel);
    if (found.pixels <= allowed->pixels)
        return TEMPERA_OK;
    out->changes = found.box;
    out->severity = found.mean;
    char where[64] = "";
    if (actual->frames_read)
        snprintf(where, sizeof where, ", in frame %u of its animation", actual->frames_read - 1);
    uint32_t full = expected->shown.deep || actual->shown.deep ? UINT16_MAX : UINT8_MAX;
    return finding_fail(out, FAILURE_PIXELS, "differs in %" PRIu64 " pixel%s, by up to %u of %u%s",
                        found.pixels, PLURAL(found.pixels), found.worst / (UINT16_MAX / full), full,
                        where);
}

/// Stops at the first frame that differs, and leaves both files at it.
static tempera_status compare_animations(const tempera_tolerance *allowed, png_frames *expected,
                                         png_frames *actual, finding *out, tempera_report *report)
{
    if (expected->frame_count != actual->frame_count)
        return finding_fail(out, FAILURE_TIMING, "has %u animated frames, but its reference has %u",
                            actual->frame_count, expected->frame_count);
    if (expected->plays != actual->plays)
        return finding_fail(out, FAILURE_TIMING, "does not loop as often as its reference");
    for (uint32_t i = 0; i < actual->frame_count && !out->problem; i++) {
        TRY(png_frames_next(expected, report));
        TRY(png_frames_next(actual, report));
        TRY(compare_pixels(allowed, expected, actual, out));
        if (!out->problem && expected->delay != actual->delay)
            return finding_fail(out, FAILURE_TIMING,
                                "shows frame %u for %g s, but its reference does for %g s", i,
                                actual->delay, expected->delay);
    }
    return TEMPERA_OK;
}

static tempera_status compare_contents(const tempera_tolerance *allowed, png_frames *expected,
                                       png_frames *actual, finding *out, tempera_report *report)
{
    const bitmap *wanted = &expected->shown.pixels;
    if (wanted->width != out->hash.width || wanted->height != out->hash.height)
        return finding_fail_size(out, wanted->width, wanted->height);
    if (!png_frames_mean_the_same(expected, actual))
        return finding_fail(out, FAILURE_COLOR_SPACE,
                            "has another gamma, colour profile or orientation than its reference");
    TRY(compare_pixels(allowed, expected, actual, out));
    return out->problem ? TEMPERA_OK : compare_animations(allowed, expected, actual, out, report);
}

/// Reads into `file`, which *out borrows. Leaves *out empty if the bytes are those of `same_as`.
static tempera_status open_reference(const char *path, buffer *file, const buffer *same_as,
                                     png_frames *out, tempera_report *report)
{
    buffer_clear(file);
    TRY(file_read(path, BITMAP_LARGEST_FILE, NO_PLACE, file, report));
    if (same_as && file->size == same_as->size &&
        memcmp(file->bytes, same_as->bytes, file->size) == 0)
        return TEMPERA_OK;
    return png_frames_open(
        out, (image_source){(const uint8_t *)file->bytes, file->size, path, NO_PLACE}, report);
}

/// A broken reference is a difference like any other, which an update puts right.
static tempera_status compare_with_file(const check_run *run, const char *path, picture *image,
                                        png_frames *expected, png_frames *actual, finding *out)
{
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return finding_fail_missing(out);
    const buffer *png;
    tempera_report *errors;
    TRY(picture_png(image, &png));
    TRY(tempera_report_create(&errors));
    tempera_status status = open_reference(path, &image->tools->file, png, expected, errors);
    if (status == TEMPERA_OK && expected->shown.pixels.pixels)
        status = compare_contents(&run->checker->tolerance, expected, actual, out, errors);
    if (actual->is_broken) {
        report_merge(image->report, errors);
    } else if (status == TEMPERA_BAD_INPUT) {
        const char *error = tempera_report_count(errors) ? tempera_report_message(errors, 0) : "";
        status = finding_fail(out, FAILURE_BROKEN, "has a broken reference: %.*s",
                              (int)strcspn(error, "\n"), error);
    }
    tempera_report_destroy(errors);
    return status;
}

static tempera_status replace_reference(const char *path, picture *image)
{
    const buffer *png;
    TRY(picture_png(image, &png));
    TRY(file_make_folders(path, image->report));
    return file_write(path, png->bytes, png->size, image->report);
}

static tempera_status compare_by_file(const check_run *run, picture *image, png_frames *actual,
                                      finding *out)
{
    buffer path = {0};
    png_frames expected = {0};
    tempera_status status = path_in_folder(&path, run->results.against, out->name);
    if (status == TEMPERA_OK)
        status = compare_with_file(run, path.bytes, image, &expected, actual, out);
    if (status == TEMPERA_OK && out->problem)
        status = evidence_keep(run->checker, out, expected.shown.pixels.pixels ? &expected : NULL,
                               actual, image->report);
    if (status == TEMPERA_OK && out->problem && run->checker->def.update)
        status = replace_reference(path.bytes, image);
    png_frames_close(&expected);
    buffer_free(&path);
    return status;
}

/// One that cannot be read is reported without a picture.
static tempera_status show_extra_file(const check_run *run, finding *out, tempera_report *report)
{
    if (!run->checker->def.report_folder)
        return TEMPERA_OK;
    buffer path = {0}, file = {0};
    png_frames expected = {0};
    tempera_status status = path_in_folder(&path, run->results.against, out->name);
    if (status == TEMPERA_OK)
        status = open_reference(path.bytes, &file, NULL, &expected, NULL);
    if (status == TEMPERA_OK)
        status = evidence_keep(run->checker, out, &expected, NULL, report);
    png_frames_close(&expected);
    buffer_free(&file);
    buffer_free(&path);
    return status == TEMPERA_BAD_INPUT ? TEMPERA_OK : status;
}

static tempera_status remove_extra_files(check_run *run, tempera_report *report)
{
    if (!run_removes_extras(run))
        return TEMPERA_OK;
    buffer path = {0};
    tempera_status status = TEMPERA_OK;
    for (size_t i = (size_t)run->frames.range.count; status == TEMPERA_OK && i < run->results.count;
         i++) {
        status = path_in_folder(&path, run->results.against, run_findings(run)[i].name);
        if (status == TEMPERA_OK)
            status = file_remove(path.bytes, report);
    }
    buffer_free(&path);
    return status;
}

const reference_kind folder_reference = {
    .open = open_folder,
    .compare = compare_by_file,
    .show_extra = show_extra_file,
    .update = remove_extra_files,
};
