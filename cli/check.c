#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/status.h"
#include "cli/console.h"
#include "cli/loading.h"
#include "cli/rendering.h"

typedef struct {
    invocation *call;
    tempera_checker *checker;
    tempera_tolerance tolerance;
    tempera_render_def frames;
    progress meter;
    buffer name, other_name, against;
} check_session;

static bool is_folder(const char *path)
{
    return strcmp(path, "-") != 0 && file_is_folder(path);
}

/// What an operand goes by: a scene's name without its extension, or a folder's last part.
static tempera_status name_operand(buffer *out, const char *path)
{
    buffer_clear(out);
    if (!is_folder(path)) {
        append_scene_name(out, path);
        return buffer_status(out);
    }
    size_t end = strlen(path), start;
    while (end && path[end - 1] == '/')
        end--;
    for (start = end; start && path[start - 1] != '/';)
        start--;
    if (strspn(path + start, ".") >= end - start)
        buffer_append_text(out, "folder");
    else
        buffer_append(out, path + start, end - start);
    return buffer_status(out);
}

/// Two operands of one name would overwrite each other's references.
static tempera_status refuse_shared_names(check_session *self)
{
    const argument_list *paths = &self->call->operands;
    for (size_t i = 0; i < paths->count; i++) {
        TRY(name_operand(&self->name, paths->items[i]));
        for (size_t j = 0; j < i; j++) {
            TRY(name_operand(&self->other_name, paths->items[j]));
            if (strcmp(buffer_text(&self->name), buffer_text(&self->other_name)) != 0)
                continue;
            report_error(self->call->report, NO_PLACE, "'%s' and '%s' both go by the name '%s'",
                         paths->items[j], paths->items[i], buffer_text(&self->name));
            return report_hint(self->call->report, "rename one, or check them in separate calls");
        }
    }
    return TEMPERA_OK;
}

static tempera_status compare(check_session *self, tempera_check_def def)
{
    invocation *call = self->call;
    const char *against = argument_text(call, "against"), *summary;
    buffer_clear(&self->against);
    if (call->operands.count > 1 && *against && !tempera_reference_is_hashes(against)) {
        file_path_within(&self->against, against, def.name);
        buffer_append_text(&self->against, "/");
    } else {
        buffer_append_text(&self->against, against);
    }
    TRY(buffer_status(&self->against));
    def.against = buffer_text(&self->against);

    bool matches, is_quiet = argument_text(call, "quiet");
    progress_start(&self->meter, "frame", !is_quiet);
    tempera_status status =
        tempera_checker_run(self->checker, &def, &matches, &summary, call->report);
    progress_end(&self->meter);
    TRY(status);
    console_print_report(call->report, status);
    // Even a quiet update says what it removed.
    if (!matches || !is_quiet || strstr(summary, "; removed "))
        fputs(summary, stdout);
    call->found_difference |= !matches;
    return console_flush(call->report);
}

static tempera_status check_operand(check_session *self, const char *path)
{
    TRY(name_operand(&self->name, path));
    tempera_check_def def = {.struct_size = sizeof def, .name = buffer_text(&self->name)};
    if (is_folder(path)) {
        def.folder = path;
        return compare(self, def);
    }
    if (file_has_extension(path, "png")) {
        report_error(self->call->report, NO_PLACE, "'%s' is a picture, not a scene", path);
        return report_hint(self->call->report,
                           "to compare pictures, name the folders that hold them");
    }
    tempera_scene *scene;
    TRY(load_scene(self->call, (tempera_scene_def){.path = path}, &scene, self->call->report));
    def.scene = scene;
    tempera_status status = compare(self, def);
    tempera_scene_destroy(scene);
    return status;
}

static tempera_status check_all(check_session *self)
{
    const invocation *call = self->call;
    // If the run is killed, no report of an earlier one is left to vouch for it.
    TRY(tempera_checker_write_reports(self->checker, call->report));
    TRY(refuse_shared_names(self));
    for (size_t i = 0; i < call->operands.count; i++)
        TRY(check_operand(self, call->operands.items[i]));
    return TEMPERA_OK;
}

/// The reports describe this run however it ended. Returns the first failure.
static tempera_status write_reports(const check_session *self, tempera_status status)
{
    const invocation *call = self->call;
    if (status != TEMPERA_OK)
        tempera_checker_note_error(self->checker, status, call->report);
    tempera_status written = tempera_checker_write_reports(self->checker, call->report);
    const char *folder = argument_text(call, "report");
    if (written == TEMPERA_OK && folder && call->found_difference)
        fprintf(stderr, "see %s%sindex.html\n", folder, *file_name(folder) ? "/" : "");
    return status == TEMPERA_OK ? written : status;
}

static tempera_status read_tolerance(const invocation *call, tempera_tolerance *out)
{
    int32_t channel = 0, pixels = 0;
    TRY(argument_integer(call, "max-channel", 0, UINT8_MAX, &channel));
    TRY(argument_integer(call, "max-pixels", 0, INT32_MAX, &pixels));
    *out = (tempera_tolerance){sizeof *out, (uint8_t)channel, (uint64_t)pixels};
    return TEMPERA_OK;
}

static tempera_checker_def reports_of(const invocation *call)
{
    return (tempera_checker_def){.struct_size = sizeof(tempera_checker_def),
                                 .report_folder = argument_text(call, "report"),
                                 .junit = argument_text(call, "junit")};
}

static tempera_status create_checker(check_session *self)
{
    const invocation *call = self->call;
    if (!argument_text(call, "against")) {
        report_error(call->report, NO_PLACE, "check needs --against");
        return report_hint(call->report, "name a folder of PNG files, or a .txt file of hashes");
    }
    TRY(read_tolerance(call, &self->tolerance));
    TRY(read_render_options(call, &self->frames));
    self->frames.on_progress = progress_update;
    self->frames.user = &self->meter;
    tempera_checker_def def = reports_of(call);
    def.tolerance = &self->tolerance;
    def.update = argument_text(call, "update");
    def.prune = argument_text(call, "prune");
    def.options = &self->frames;
    return tempera_checker_create(&def, &self->checker, call->report);
}

static tempera_status run_check(invocation *call)
{
    check_session self = {.call = call};
    tempera_status status = create_checker(&self);
    if (status == TEMPERA_OK) {
        status = check_all(&self);
    } else {
        // A wrong option is an error for the reports too.
        tempera_checker_def only_reports = reports_of(call);
        tempera_checker_create(&only_reports, &self.checker, NULL);
    }
    if (self.checker)
        status = write_reports(&self, status);
    tempera_checker_destroy(self.checker);
    buffer_free(&self.name);
    buffer_free(&self.other_name);
    buffer_free(&self.against);
    return status;
}

static const option options[] = {
    {"against", "DIR|FILE.txt", .help = "the references: PNG files, or a file of pixel hashes"},
    {"update", .help = "make the references match, and exit with 0"},
    {"prune", .help = "with --update, also remove the references that a checked folder lacks"},
    {"report", "DIR", .help = "write index.html there, which shows each frame that differs"},
    {"junit", "FILE", .help = "write JUnit XML, with a test case for each frame"},
    {"max-channel", "N", "a pixel differs only if a channel is off by more than N of 255",
     .choices = ""},
    {"max-pixels", "N", "so many pixels of a frame may differ", .choices = ""},
    {"every", "N", "compare every Nth frame", .choices = ""},
    {"jobs", "N", "threads; default: one a core", .choices = "", .letter = 'j'},
    {"quiet", .help = "print only what differs", .letter = 'q'},
    {0},
};

static const example examples[] = {
    {"intro.yaml --against golden --update", "make the references, to commit"},
    {"intro.yaml --against golden --report report", "in CI: fail if a pixel changed, and show it"},
    {"figures/*.yaml --against hashes.txt --junit check.xml", "many scenes, one small text file"},
    {"shots/ --against golden --max-channel 2", "the PNG files of another program"},
    {0},
};

const command check_command = {
    .name = "check",
    .operands = "SCENE...",
    .summary = "compare a scene's frames with reference images",
    .description =
        "Compares the frames of SCENE with the PNG files that render would have written in DIR, by "
        "their pixels, exactly unless a tolerance is given. A missing or extra frame is a "
        "difference, and any difference makes the exit status 1.\n"
        "SCENE may also be a folder of PNG files, with its subfolders. Of several, each has the "
        "folder DIR/NAME/; one file of hashes serves them all.",
    .options = {options, scene_options},
    .examples = examples,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_check,
};
