#include "jobs/check/subject.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file_guard.h"
#include "base/status.h"
#include "jobs/formats/format.h"
#include "jobs/outputs/sequence_names.h"
#include "renderer/import/stored_image.h"

tempera_status path_in_folder(buffer *out, const char *folder, const char *name)
{
    buffer_clear(out);
    file_path_within(out, folder, name);
    return buffer_status(out);
}

static tempera_status add_name(name_list *names, arena *pool, const char *name)
{
    const char *copy = arena_copy_text(pool, name);
    return status_of_memory(copy && ARRAY_PUSH(names, copy));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/// A walk through a folder and its subfolders.
typedef struct {
    const subject *frames;
    arena *pool;
    name_list *names;
    size_t other_pictures;
    buffer path;      ///< Of the entry in hand.
    size_t root_size; ///< Of the part of `path` that is not in its name.
    tempera_report *report;
} folder_walk;

static bool is_png(const char *name)
{
    return file_has_extension(name, "png") || file_has_extension(name, "apng");
}

static bool is_separate(const folder_walk *walk)
{
    for (size_t i = 0; i < COUNT_OF(walk->frames->separate_folders); i++) {
        const char *folder = walk->frames->separate_folders[i];
        if (folder && file_is_same(folder, walk->path.bytes))
            return true;
    }
    return false;
}

/// Links to folders are followed, so one may lead back to a folder that the walk is in.
typedef struct open_folder {
    file_identity identity;
    const struct open_folder *outer;
} open_folder;

static bool is_open(const open_folder *folder, const struct stat *facts)
{
    for (; folder; folder = folder->outer)
        if (folder->identity.device == facts->st_dev && folder->identity.inode == facts->st_ino)
            return true;
    return false;
}

static tempera_status walk_folder(folder_walk *walk, const open_folder *outer);

static tempera_status visit_entry(folder_walk *walk, const open_folder *folder, const char *name)
{
    struct stat facts;
    buffer_append_text(&walk->path, name);
    TRY(buffer_status(&walk->path));
    bool is_folder = stat(walk->path.bytes, &facts) == 0 && S_ISDIR(facts.st_mode);
    bool is_scene = walk->frames->source.scene;
    if (is_folder)
        return is_scene || is_separate(walk) || is_open(folder, &facts) ? TEMPERA_OK
                                                                        : walk_folder(walk, folder);
    if (is_scene ? sequence_is_folder_frame(name) : is_png(name))
        return add_name(walk->names, walk->pool, walk->path.bytes + walk->root_size);
    walk->other_pictures += format_of_path(name) && format_of_path(name) != format_of_path(".html");
    return TEMPERA_OK;
}

static tempera_status refuse_listing(const folder_walk *walk, int error_number)
{
    if (error_number != ENOTDIR)
        return report_system(walk->report, error_number, "cannot list '%s'", walk->path.bytes);
    report_error(walk->report, NO_PLACE, "'%s' is not a folder", walk->path.bytes);
    return report_hint(walk->report, "references are a folder of PNG files, or a .txt of hashes");
}

/// Hidden files and folders, such as .git, do not count.
static tempera_status walk_folder(folder_walk *walk, const open_folder *outer)
{
    DIR *listing = opendir(walk->path.bytes);
    if (!listing)
        return errno == ENOENT ? TEMPERA_OK : refuse_listing(walk, errno);
    struct stat facts = {0};
    fstat(dirfd(listing), &facts);
    open_folder folder = {{facts.st_dev, facts.st_ino}, outer};
    if (*file_name(walk->path.bytes))
        buffer_append_text(&walk->path, "/");
    size_t size = walk->path.size;
    walk->root_size = outer ? walk->root_size : size;
    tempera_status status = TEMPERA_OK;
    for (const struct dirent *entry; status == TEMPERA_OK && (entry = readdir(listing));) {
        walk->path.size = size;
        if (entry->d_name[0] != '.')
            status = visit_entry(walk, &folder, entry->d_name);
    }
    closedir(listing);
    return status;
}

static tempera_status list_folder(folder_walk *walk, const char *folder)
{
    buffer_format(&walk->path, "%s", folder);
    tempera_status status = walk->path.failed ? TEMPERA_NO_MEMORY : walk_folder(walk, NULL);
    buffer_free(&walk->path);
    ARRAY_SORT(walk->names, compare_names);
    return status;
}

tempera_status subject_list_alike(const subject *frames, const char *folder, arena *names,
                                  name_list *out, tempera_report *report)
{
    folder_walk walk = {.frames = frames, .pool = names, .names = out, .report = report};
    return list_folder(&walk, folder);
}

static tempera_status name_frames(subject *out, arena *pool, tempera_report *report)
{
    if ((int64_t)out->source.width * out->source.height > BITMAP_MAX_PIXELS)
        return report_error(report, NO_PLACE, "check has a limit of %d pixels a frame",
                            BITMAP_MAX_PIXELS);
    int32_t count = out->source.frame_count;
    sequence naming;
    buffer name = {0};
    tempera_status status = sequence_in_folder(&naming, "", count);
    for (int32_t frame = 0; status == TEMPERA_OK && frame < count; frame++) {
        status = sequence_path(&naming, frame, &name);
        if (status == TEMPERA_OK)
            status = add_name(&out->names, pool, name.bytes);
    }
    buffer_free(&name);
    sequence_free(&naming);
    return status;
}

static tempera_status read_file(const void *context, picture *image)
{
    const subject *frames = context;
    worker *tools = image->tools;
    TRY(path_in_folder(&tools->path, frames->folder, frames->names.items[image->frame]));
    buffer_clear(&tools->png);
    image->has_png = true;
    return file_read(tools->path.bytes, BITMAP_LARGEST_FILE, NO_PLACE, &tools->png, image->report);
}

static tempera_status name_files(subject *out, arena *pool, tempera_report *report)
{
    folder_walk walk = {.frames = out, .pool = pool, .names = &out->names, .report = report};
    TRY(list_folder(&walk, out->folder));
    out->other_pictures = walk.other_pictures;
    if (!out->names.count)
        return report_error(report, NO_PLACE, "there are no PNG files in '%s'", out->folder);
    return TEMPERA_OK;
}

static tempera_status refuse_shared_folders(const subject *frames, tempera_report *report)
{
    const char *const *folders = frames->separate_folders;
    for (size_t i = 0; i < COUNT_OF(frames->separate_folders); i++)
        for (size_t j = 0; j < i; j++)
            if (folders[i] && folders[j] && file_is_same(folders[i], folders[j])) {
                report_error(report, NO_PLACE, "'%s' and '%s' are the same folder", folders[j],
                             folders[i]);
                return report_hint(report, "the pictures, their references and the report each "
                                           "need a folder of their own");
            }
    return TEMPERA_OK;
}

tempera_status subject_open(subject *out, const tempera_check_def *def, const char *report_pictures,
                            int32_t step, arena *names, tempera_report *report)
{
    *out = (subject){.source = {.load = read_file, .context = out},
                     .folder = def->folder,
                     .separate_folders = {def->folder, def->against, report_pictures}};
    if (def->scene)
        out->source = frame_source_of_scene(def->scene);
    TRY(refuse_shared_folders(out, report));
    TRY(def->scene ? name_frames(out, names, report) : name_files(out, names, report));
    out->range = (frame_range){0, (int32_t)(out->names.count - 1) / step + 1, step};
    return TEMPERA_OK;
}

bool subject_has(const subject *frames, const char *name)
{
    return bsearch(&name, frames->names.items, frames->names.count, sizeof name, compare_names);
}
