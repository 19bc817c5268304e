// The report's pictures of the frames that differ.
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/file_draft.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "jobs/check/difference.h"
#include "jobs/check/reports.h"
#include "renderer/image.h"

enum {
    HASH_DIGITS = 16
};

const char *const evidence_names[EVIDENCE_COUNT] = {"expected", "actual", "difference"};

evidence evidence_best(const finding *frame)
{
    for (int which = EVIDENCE_DIFFERENCE; which >= 0; which--)
        if (evidence_exists(frame, (evidence)which))
            return (evidence)which;
    return EVIDENCE_COUNT;
}

void evidence_append_path(buffer *out, const finding *frame, evidence which)
{
    buffer_format(out, EVIDENCE_FOLDER "%s-%016" PRIx64 ".png", evidence_names[which],
                  frame->pictures[which].bits);
}

static tempera_status write_picture(const tempera_checker *checker, finding *frame, evidence which,
                                    const bitmap *pixels, tempera_report *report)
{
    uint64_t bits = fingerprint_of(&pixels->width, sizeof pixels->width);
    frame->pictures[which] = (pixel_hash){
        fingerprint_add(bits, pixels->pixels, bitmap_size(pixels)), pixels->width, pixels->height};
    buffer path = {0};
    file_path_within(&path, checker->def.report_folder, "");
    evidence_append_path(&path, frame, which);
    tempera_image image = image_of_bitmap(pixels);
    tempera_status status = path.failed ? TEMPERA_NO_MEMORY : file_make_folders(path.bytes, report);
    if (status == TEMPERA_OK)
        status = tempera_image_write_png(&image, path.bytes, report);
    buffer_free(&path);
    return status;
}

static tempera_status write_as_shown(const tempera_checker *checker, finding *frame, evidence which,
                                     png_frames *side, tempera_report *report)
{
    if (!side)
        return TEMPERA_OK;
    TRY(stored_image_to_srgb(&side->shown, &side->file, NULL));
    // The box of the changes is in stored pixels.
    if (frame->failure != FAILURE_PIXELS)
        TRY(stored_image_set_upright(&side->shown));
    return write_picture(checker, frame, which, &side->shown.pixels, report);
}

static tempera_status write_difference(const tempera_checker *checker, finding *frame,
                                       const stored_image *expected, const stored_image *actual,
                                       tempera_report *report)
{
    bitmap marked = actual->pixels;
    marked.pixels = malloc(bitmap_size(&marked));
    TRY(status_of_memory(marked.pixels));
    difference_paint(expected, actual, checker->tolerance.channel, &marked);
    tempera_status status = write_picture(checker, frame, EVIDENCE_DIFFERENCE, &marked, report);
    free(marked.pixels);
    return status;
}

tempera_status evidence_keep(const tempera_checker *checker, finding *frame, png_frames *expected,
                             png_frames *actual, tempera_report *report)
{
    if (!checker->def.report_folder)
        return TEMPERA_OK;
    if (expected && actual && frame->failure == FAILURE_PIXELS)
        TRY(write_difference(checker, frame, &expected->shown, &actual->shown, report));
    TRY(write_as_shown(checker, frame, EVIDENCE_EXPECTED, expected, report));
    return write_as_shown(checker, frame, EVIDENCE_ACTUAL, actual, report);
}

typedef struct {
    uint64_t bits, which;
} picture_key;

typedef ARRAY(picture_key) picture_keys;

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(picture_key));
}

static tempera_status list_current(const tempera_checker *checker, picture_keys *out)
{
    for (size_t i = 0; i < checker->findings.count; i++) {
        const finding *frame = &checker->findings.items[i];
        for (evidence which = 0; which < EVIDENCE_COUNT; which++)
            if (evidence_exists(frame, which))
                TRY(status_of_memory(
                    ARRAY_PUSH(out, (picture_key){frame->pictures[which].bits, which})));
    }
    ARRAY_SORT(out, compare_keys);
    return TEMPERA_OK;
}

/// Whether this is a name that evidence_append_path gives.
static bool read_name(const char *name, picture_key *out)
{
    for (evidence which = 0; which < EVIDENCE_COUNT; which++) {
        size_t size = strlen(evidence_names[which]);
        if (strncmp(name, evidence_names[which], size) != 0 || name[size] != '-')
            continue;
        const char *digits = name + size + 1;
        *out = (picture_key){strtoull(digits, NULL, 16), which};
        return strspn(digits, "0123456789abcdef") == HASH_DIGITS &&
               strcmp(digits + HASH_DIGITS, ".png") == 0;
    }
    return false;
}

static bool is_stale(const char *name, const picture_keys *current)
{
    char intended[NAME_MAX + 1];
    picture_key key;
    if (file_is_abandoned_draft(name, intended))
        return read_name(intended, &key);
    return read_name(name, &key) &&
           !(current->count &&
             bsearch(&key, current->items, current->count, sizeof key, compare_keys));
}

tempera_status evidence_remove_stale(const tempera_checker *checker, tempera_report *report)
{
    picture_keys current = {0};
    buffer path = {0};
    file_path_within(&path, checker->def.report_folder, EVIDENCE_FOLDER);
    tempera_status status = path.failed ? TEMPERA_NO_MEMORY : list_current(checker, &current);
    DIR *folder = status == TEMPERA_OK ? opendir(path.bytes) : NULL;
    for (const struct dirent *entry; folder && status == TEMPERA_OK && (entry = readdir(folder));)
        if (is_stale(entry->d_name, &current) && unlinkat(dirfd(folder), entry->d_name, 0) != 0)
            status =
                report_system(report, errno, "cannot remove '%s%s'", path.bytes, entry->d_name);
    if (folder)
        closedir(folder);
    ARRAY_FREE(&current);
    buffer_free(&path);
    return status;
}
