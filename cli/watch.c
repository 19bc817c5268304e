#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/status.h"
#include "cli/console.h"
#include "cli/loading.h"
#include "cli/preview.h"
#include "cli/rendering.h"
#include "cli/watched_files.h"

typedef struct {
    invocation *call;
    const char *path;
    buffer default_output, default_preview;
    argument_list outputs;
    tempera_render_def def;
    preview view;
    watched_files inputs;
} watcher;

static bool are_unchanged(const void *inputs)
{
    return !watched_files_changed(inputs);
}

static tempera_status draw(watcher *self)
{
    const invocation *call = self->call;
    tempera_scene *scene;
    tempera_scene_def source = {
        .path = self->path, .on_input = watched_files_add, .user = &self->inputs};
    watched_files_clear(&self->inputs);
    watched_files_add(&self->inputs, self->path);
    TRY(load_scene(call, source, &scene, call->report));
    // An error in a late frame must not leave a sequence half old and half new.
    tempera_status status = tempera_scene_validate(scene, call->report);
    if (status == TEMPERA_OK)
        status =
            render_as_defined(call, scene, self->def, (cancel_poll){are_unchanged, &self->inputs});
    tempera_scene_destroy(scene);
    return status;
}

/// Ends only if the preview cannot be written or memory runs out, or by a signal.
static tempera_status draw_on_every_save(watcher *self)
{
    tempera_report *report = self->call->report;
    for (;; watched_files_await_save(&self->inputs)) {
        self->call->start_time = clock_seconds();
        tempera_status status = draw(self);
        if (self->inputs.failed)
            return TEMPERA_NO_MEMORY;
        if (status == TEMPERA_CANCELLED) {
            tempera_report_clear(report);
            continue;
        }
        TRY(preview_update(&self->view, status == TEMPERA_OK, report));
        console_print_report(report, status);
        if (status != TEMPERA_OK)
            fputs("the last good output stays; waiting for a save\n", stderr);
    }
}

static tempera_status start(watcher *self)
{
    const invocation *call = self->call;
    if (strcmp(self->path, "-") == 0)
        return report_error(call->report, NO_PLACE, "watch needs a file, not standard input");
    append_default_folder(&self->default_output, self->path, "/");
    append_default_folder(&self->default_preview, self->path, "-preview/");
    TRY(status_of_memory(!self->default_output.failed && !self->default_preview.failed));
    TRY(read_render_options(call, &self->def));
    TRY(choose_outputs(call, self->default_output.bytes, &self->outputs, &self->def));

    const char *folder = argument_text(call, "preview");
    TRY(preview_start(&self->view, folder ? folder : self->default_preview.bytes, call->report));
    TRY(status_of_memory(ARRAY_PUSH(&self->outputs, self->view.player.bytes)));
    self->def.outputs = self->outputs.items;
    self->def.output_count = self->outputs.count;
    fprintf(stderr, "watching %s; open %s in a browser; Ctrl-C stops\n", self->path,
            self->view.page.bytes);
    return TEMPERA_OK;
}

static tempera_status run_watch(invocation *call)
{
    watcher self = {.call = call, .path = call->operands.items[0]};
    tempera_status status = start(&self);
    if (status == TEMPERA_OK)
        status = draw_on_every_save(&self);
    buffer_free(&self.default_output);
    buffer_free(&self.default_preview);
    ARRAY_FREE(&self.outputs);
    preview_stop(&self.view);
    watched_files_clear(&self.inputs);
    return status;
}

static const option options[] = {
    {"preview", "DIR", .help = "the folder of the live page; default out/NAME-preview/"},
    {0},
};

static const example examples[] = {
    {"intro.yaml", "then open out/intro-preview/index.html beside your editor"},
    {"intro.yaml --frames 60-119 --scale 0.5", "work on one part, at half the resolution"},
    {0},
};

const command watch_command = {
    .name = "watch",
    .operands = "SCENE",
    .summary = "render on every save, with a page that reloads itself",
    .description =
        "Renders SCENE as render does, and again whenever it or a file that it reads is saved. A "
        "preview page plays the result and reloads itself, staying at its frame; it opens from "
        "disk, with no server, and shows when watch has stopped.\n"
        "An error shows in the terminal and on the page, and the last good output stays.",
    .options = {options, output_options, scene_options},
    .examples = examples,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_watch,
};
