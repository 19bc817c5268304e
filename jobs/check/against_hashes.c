// References that are lines of a file of pixel hashes.
#include <endian.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file_draft.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "jobs/check/reports.h"
#include "jobs/check/run.h"

bool tempera_reference_is_hashes(const char *against)
{
    return file_has_extension(against, "txt");
}

static tempera_status check_name(const char *name, tempera_report *report)
{
    if (hashes_can_hold(name))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "a file of hashes cannot hold the name '%s'", name);
    return report_hint(report, "use UTF-8, with no control character and no space at either end");
}

/// A file that does not exist yet is empty.
static tempera_status read_hashes(const char *path, hash_file *out, tempera_report *report)
{
    return access(path, F_OK) != 0 && errno == ENOENT ? TEMPERA_OK : hashes_read(path, out, report);
}

/// The line's name within the subject; NULL if it is another subject's. A scene has no subfolders.
static const char *own_name(const check_run *run, const hash_entry *entry)
{
    size_t size = strlen(run->results.name);
    if (strncmp(entry->path, run->results.name, size) != 0 || entry->path[size] != '/')
        return NULL;
    const char *name = entry->path + size + 1;
    return run->results.is_scene && strchr(name, '/') ? NULL : name;
}

static tempera_status open_hashes(check_run *run, tempera_report *report)
{
    if (run->checker->tolerance.channel || run->checker->tolerance.pixels) {
        report_error(report, NO_PLACE, "hashes can only be compared exactly");
        return report_hint(report, "drop the tolerance, or check against a folder of PNG files");
    }
    TRY(check_name(run->results.name, report));
    for (size_t i = 0; i < run->frames.names.count; i++)
        TRY(check_name(run->frames.names.items[i], report));
    TRY(read_hashes(run->results.against, &run->hashes, report));
    for (size_t i = 0; i < run->hashes.entries.count; i++) {
        const char *name = own_name(run, &run->hashes.entries.items[i]);
        if (name)
            TRY(status_of_memory(ARRAY_PUSH(&run->references, name)));
    }
    return TEMPERA_OK;
}

static uint64_t add_number(uint64_t bits, uint64_t number)
{
    uint64_t stored = htole64(number);
    return fingerprint_add(bits, &stored, sizeof stored);
}

/// Adds each sample that 8 bits do not hold exactly, with its place.
static uint64_t add_deep_samples(uint64_t bits, const stored_image *image)
{
    for (size_t i = 0; image->deep && i < bitmap_size(&image->pixels); i++)
        if (image->deep[i | 3] && image->deep[i] != image->pixels.pixels[i] * 0x101)
            bits = add_number(bits, (uint64_t)i << 16 | image->deep[i]);
    return bits;
}

static uint64_t add_meaning(uint64_t bits, const png_frames *file)
{
    const color_space *space = &file->shown.space;
    if (png_frames_mean_the_same(file, &(png_frames){0}))
        return bits;
    for (size_t i = 0; i < COUNT_OF(space->primaries); i++)
        bits = add_number(bits, (uint32_t)space->primaries[i]);
    bits = add_number(bits, (uint64_t)(uint32_t)space->gamma << 32 | file->code_points);
    bits = add_number(bits, (uint32_t)file->shown.orientation);
    return fingerprint_add(bits, space->profile, space->profile_size);
}

/// An 8-bit sRGB still has the hash of its pixels. Whatever else a file shows continues that hash.
static tempera_status hash_contents(png_frames *file, pixel_hash *out, tempera_report *report)
{
    *out = pixel_hash_of(&file->shown.pixels);
    out->bits = add_meaning(add_deep_samples(out->bits, &file->shown), file);
    for (uint32_t i = 0; i < file->frame_count; i++) {
        TRY(png_frames_next(file, report));
        out->bits = add_number(out->bits, pixel_hash_of(&file->shown.pixels).bits);
        out->bits = add_deep_samples(out->bits, &file->shown);
        out->bits = add_number(out->bits, (uint64_t)(file->delay * 1e9 + 0.5));
    }
    if (file->frame_count)
        out->bits = add_number(out->bits, file->plays);
    return TEMPERA_OK;
}

static tempera_status compare_by_hash(const check_run *run, picture *image, png_frames *actual,
                                      finding *out)
{
    TRY(hash_contents(actual, &out->hash, image->report));
    buffer *path = &image->tools->file;
    buffer_clear(path);
    buffer_format(path, "%s/%s", run->results.name, out->name);
    TRY(buffer_status(path));
    const hash_entry *expected = hashes_find(&run->hashes, path->bytes);
    if (!expected)
        TRY(finding_fail_missing(out));
    else if (expected->hash.width != out->hash.width || expected->hash.height != out->hash.height)
        TRY(finding_fail_size(out, expected->hash.width, expected->hash.height));
    else if (expected->hash.bits != out->hash.bits)
        TRY(finding_fail(out, FAILURE_HASH, "has other pixels than its hash stands for"));
    else
        return TEMPERA_OK;
    return evidence_keep(run->checker, out, NULL, actual, image->report);
}

static int compare_with_finding(const void *name, const void *frame)
{
    return strcmp(name, ((const finding *)frame)->name);
}

/// Other subjects' lines stay, and so do those of frames that the step passed over.
static bool stays(const check_run *run, const hash_entry *entry)
{
    const char *name = own_name(run, entry);
    return !name || (subject_has(&run->frames, name) &&
                     !bsearch(name, run_findings(run), (size_t)run->frames.range.count,
                              sizeof(finding), compare_with_finding));
}

static tempera_status merge_findings(const check_run *run, hash_file *file, tempera_report *report)
{
    TRY(read_hashes(run->results.against, file, report));
    size_t kept = 0;
    for (size_t i = 0; i < file->entries.count; i++)
        if (stays(run, &file->entries.items[i]))
            file->entries.items[kept++] = file->entries.items[i];
    file->entries.count = kept;
    for (int32_t i = 0; i < run->frames.range.count; i++)
        TRY(hashes_add(file, run->results.name, run_findings(run)[i].name,
                       run_findings(run)[i].hash));
    return hashes_write(file, run->results.against, report);
}

/// Other updates may have changed the file while the frames were drawn, so it is read again, and
/// they wait until it has been written.
static tempera_status update_hashes(check_run *run, tempera_report *report)
{
    int lock;
    hash_file latest = {0};
    TRY(file_lock_folder(run->results.against, &lock, report));
    tempera_status status = merge_findings(run, &latest, report);
    close(lock);
    hashes_free(&latest);
    return status;
}

const reference_kind hashes_reference = {
    .open = open_hashes,
    .compare = compare_by_hash,
    .update = update_hashes,
};
