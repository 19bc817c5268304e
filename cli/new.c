#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <tempera/scenes.h>

#include "base/file_draft.h"
#include "base/status.h"
#include "base/suggest.h"
#include "base/wrap.h"
#include "cli/arguments.h"
#include "cli/console.h"

enum {
    DESCRIPTION_COLUMN = 22
};

/// The length of a scene's name without its extension, or zero for a file that is not a scene.
static int stem_size(const tempera_gallery_file *file)
{
    size_t size;
    const char *name = tempera_gallery_name(file);
    return tempera_gallery_description(file, &size) ? (int)(file_extension(name) - name - 1) : 0;
}

static void list_scene_names(buffer *out)
{
    const tempera_gallery_file *each;
    for (size_t i = 0; (each = tempera_gallery_at(i)); i++)
        if (stem_size(each))
            buffer_format(out, "%.*s ", stem_size(each), tempera_gallery_name(each));
}

static tempera_status print_gallery(void)
{
    buffer list = {0}, description = {0};
    const tempera_gallery_file *each;
    for (size_t i = 0; (each = tempera_gallery_at(i)); i++) {
        size_t size;
        const char *start = tempera_gallery_description(each, &size);
        if (!start)
            continue;
        buffer_clear(&description);
        buffer_append(&description, start, size);
        buffer_format(&list, "%.*s", stem_size(each), tempera_gallery_name(each));
        wrap_append(&list, buffer_text(&description), DESCRIPTION_COLUMN);
        list.failed |= description.failed;
    }
    buffer_free(&description);
    return console_print_result(&list);
}

/// The name may have its extension or not.
static tempera_status find_starter(const char *typed, const tempera_gallery_file **out,
                                   tempera_report *report)
{
    buffer whole = {0};
    buffer_format(&whole, "%s%s", typed, *file_extension(typed) ? "" : ".yaml");
    tempera_status status = buffer_status(&whole);
    suggestion search = suggestion_for(buffer_text(&whole), whole.size);
    for (size_t i = 0; (*out = tempera_gallery_at(i)); i++) {
        if (strcmp(tempera_gallery_name(*out), buffer_text(&whole)) == 0)
            break;
        suggestion_offer(&search, tempera_gallery_name(*out));
    }
    buffer_free(&whole);
    if (status != TEMPERA_OK || *out)
        return status;
    report_error(report, NO_PLACE, "the gallery has no scene '%.*s'",
                 quoted_size(typed, strlen(typed)), typed);
    suggestion_report(&search, report);
    return report_hint(report, "'tempera new' lists them; -o gives the copy a name of your own");
}

static bool holds_contents(const char *path, const tempera_gallery_file *file)
{
    size_t size;
    const char *contents = tempera_gallery_contents(file, &size);
    buffer found = {0};
    bool is_same = file_read(path, size, NO_PLACE, &found, NULL) == TEMPERA_OK &&
                   found.size == size && memcmp(buffer_text(&found), contents, size) == 0;
    buffer_free(&found);
    return is_same;
}

typedef tempera_status file_action(const tempera_gallery_file *file, const char *path,
                                   tempera_report *report);

static tempera_status refuse_to_replace(const tempera_gallery_file *file, const char *path,
                                        tempera_report *report)
{
    struct stat facts;
    if (lstat(path, &facts) != 0 || holds_contents(path, file))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "'%s' exists already", path);
    return report_hint(report, "choose another name or folder with -o, or replace it with --force");
}

static tempera_status write_copy(const tempera_gallery_file *file, const char *path,
                                 tempera_report *report)
{
    size_t size;
    const char *contents = tempera_gallery_contents(file, &size);
    TRY(file_make_folders(path, report));
    TRY(file_write(path, contents, size, report));
    fprintf(stderr, "wrote %s\n", path);
    return TEMPERA_OK;
}

/// Acts on the scene at `path`, and on each file that it reads, which lies beside it.
static tempera_status for_each_file(const tempera_gallery_file *scene, const char *path,
                                    file_action *act, tempera_report *report)
{
    tempera_status status = act(scene, path, report);
    const tempera_gallery_file *each;
    for (size_t i = 0; status == TEMPERA_OK && (each = tempera_gallery_at(i)); i++) {
        if (each == scene || !tempera_gallery_needs(scene, each))
            continue;
        buffer beside = {0};
        file_path_beside(&beside, path, tempera_gallery_name(each));
        status = beside.failed ? TEMPERA_NO_MEMORY : act(each, buffer_text(&beside), report);
        buffer_free(&beside);
    }
    return status;
}

static tempera_status copy_starter(const invocation *call, const tempera_gallery_file *scene,
                                   const char *path)
{
    if (!argument_text(call, "force"))
        TRY(for_each_file(scene, path, refuse_to_replace, call->report));
    return for_each_file(scene, path, write_copy, call->report);
}

static tempera_status run_new(invocation *call)
{
    if (!call->operands.count)
        return print_gallery();
    const tempera_gallery_file *scene;
    TRY(find_starter(call->operands.items[0], &scene, call->report));
    const char *given = argument_text(call, "output");
    if (given && strcmp(given, "-") == 0) {
        size_t size;
        const char *contents = tempera_gallery_contents(scene, &size);
        fwrite(contents, 1, size, stdout);
        return TEMPERA_OK;
    }
    buffer path = {0};
    if (given && *file_name(given) && !file_is_folder(given))
        buffer_append_text(&path, given);
    else
        file_path_within(&path, given ? given : "", tempera_gallery_name(scene));
    tempera_status status =
        path.failed ? TEMPERA_NO_MEMORY : copy_starter(call, scene, buffer_text(&path));
    buffer_free(&path);
    return status;
}

static const option options[] = {
    {"output", "FILE", "where it goes: a file, a folder, or - for standard output", .letter = 'o'},
    {"force", .help = "replace files that exist"},
    {0},
};

static const example examples[] = {
    {"", "list the gallery"},
    {"showcase -o intro.yaml", "start a scene of your own from the showcase"},
    {0},
};

const command new_command = {
    .name = "new",
    .operands = "[NAME]",
    .summary = "write a commented scene from the gallery, or list them",
    .description = "Copies the gallery's scene NAME into the working folder as NAME.yaml, with any "
                   "files that it reads. With no NAME, lists the gallery.",
    .options = {options},
    .examples = examples,
    .max_operands = 1,
    .list_operands = list_scene_names,
    .run = run_new,
};
