// Many small scenes, a thread to each.
#include "base/sized.h"
#include "base/status.h"
#include "jobs/outputs/output.h"
#include "jobs/outputs/sheet.h"
#include "jobs/printed_sheet.h"
#include "jobs/render.h"

enum {
    FIGURE_SIDE = 160 ///< Of a cell of the contact sheet, in pixels.
};

typedef struct {
    tempera_batch_def def;
    tempera_render_def options;
    worker_pool pool;
    sheet contacts;
} batch;

typedef struct {
    const batch *owner;
    int32_t index, last_frame;
    worker *tools;
    cancel_poll cancel;
} figure;

static tempera_status add_to_sheet(void *user, int32_t frame, const tempera_image *image,
                                   tempera_report *report)
{
    (void)report;
    const figure *drawn = user;
    const tempera_batch_def *def = &drawn->owner->def;
    if (frame != drawn->last_frame)
        return TEMPERA_OK;
    bitmap pixels = {image->pixels, image->width, image->height};
    return sheet_add_figure(&drawn->owner->contacts, drawn->index, &pixels,
                            render_batch_caption(def, drawn->index), drawn->tools);
}

static bool is_figure_wanted(void *user, int32_t done, int32_t total)
{
    (void)done, (void)total;
    return cancel_check(((const figure *)user)->cancel) == TEMPERA_OK;
}

static tempera_status render_figure(void *context, const runner_task *task)
{
    const batch *self = context;
    worker_pool alone = {.workers = &self->pool.workers[task->thread], .count = 1};
    tempera_scene *scene = NULL;
    worker_start_clock(alone.workers);
    TRY(worker_lap(alone.workers, STAGE_SCENE,
                   self->def.load(self->def.user, task->index, &scene, task->report)));

    figure drawn = {self, task->index, render_last_frame(scene, &self->options), alone.workers,
                    runner_poll(task)};
    tempera_render_def def = self->options;
    def.outputs = &self->def.outputs[task->index];
    def.output_count = 1;
    def.on_frame = def.contact_sheet ? add_to_sheet : NULL;
    def.user = &drawn;
    def.contact_sheet = def.sprite_sheet = NULL;
    def.on_progress = is_figure_wanted;
    frame_source source = frame_source_of_scene(scene);
    tempera_status status = render_refuse_input(scene, self->options.contact_sheet, task->report);
    if (status == TEMPERA_OK)
        status = render_in_pool(&source, &def, &alone, task->report);
    tempera_scene_destroy(scene);
    return status;
}

static tempera_status render_figures(batch *self, tempera_report *report)
{
    const tempera_render_def *options = &self->options;
    int32_t count = self->def.count;
    if (options->contact_sheet) {
        sheet_layout layout = {count, options->sheet_columns, FIGURE_SIDE, FIGURE_SIDE};
        TRY(sheet_check_path(options->contact_sheet, report));
        TRY(sheet_start_contact(&self->contacts, layout, FIGURE_SIDE, report));
    }
    tempera_status status = TEMPERA_OK;
    for (int32_t i = 0; options->contact_sheet && i < count && status == TEMPERA_OK; i++) {
        status = sheet_fit_caption(&self->contacts, render_batch_caption(&self->def, i),
                                   &self->pool.workers->captions);
    }
    runner_plan plan = {.count = count,
                        .threads = self->pool.count,
                        .work = render_figure,
                        .context = self,
                        .progress = options->on_progress,
                        .progress_context = options->user};
    if (status == TEMPERA_OK)
        status = runner_run(&plan, report);
    if (!options->contact_sheet)
        return status;
    worker_start_clock(self->pool.workers);
    return sheet_finish(&self->contacts, options->contact_sheet, options->quality,
                        self->pool.workers, status, report);
}

static tempera_status run_batch(batch *self, tempera_report *report)
{
    const tempera_render_def options = self->options;
    const file_format *format =
        options.contact_sheet ? format_of_path(options.contact_sheet) : NULL;
    bool is_printed = format && format->animation == &pdf_format;
    int32_t count = self->def.count;
    if (count < 1 || !self->def.load || (!self->def.outputs && !is_printed))
        return report_error(report, NO_PLACE, "a batch needs scenes, and an output for each");
    for (size_t i = 0; self->def.outputs && i < options.output_count; i++)
        TRY(outputs_check_folder_name(options.outputs[i], report));
    TRY(pool_open(&self->pool, runner_thread_count(options.threads, count), options.small_files));
    if (is_printed) {
        TRY(printed_sheet_write(&self->def, &options, &self->pool, report));
        self->options.contact_sheet = NULL;
    }
    return self->def.outputs ? render_figures(self, report) : TEMPERA_OK;
}

tempera_status tempera_render_batch(const tempera_batch_def *def, tempera_render_stats *stats,
                                    tempera_report *report)
{
    batch self = {0};
    tempera_status status = definition_read(&self.def, sizeof self.def, def, report);
    if (status == TEMPERA_OK)
        status = render_read_def(self.def.options, &self.options, report);
    if (status == TEMPERA_OK)
        status = run_batch(&self, report);
    pool_close(&self.pool, stats);
    return status;
}
