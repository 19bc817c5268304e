#include "jobs/render.h"

#include "base/file_guard.h"
#include "base/sized.h"
#include "base/status.h"
#include "jobs/outputs/output.h"

enum {
    DEFAULT_QUALITY = 92,
    MAX_PLAYS = 65535,   ///< GIF counts them in 16 bits.
    LONGEST_PAUSE = 600, ///< Seconds.
};

static tempera_status check_limit(const char *name, double value, int32_t limit,
                                  tempera_report *report)
{
    if (value >= 0 && value <= limit)
        return TEMPERA_OK;
    return report_error(report, NO_PLACE, "%s must be from 0 to %d, not %.10g", name, limit, value);
}

tempera_status render_read_def(const tempera_render_def *given, tempera_render_def *out,
                               tempera_report *report)
{
    TRY(definition_read(out, sizeof *out, given, report));
    TRY(check_limit("the first frame", out->first_frame, INT32_MAX, report));
    TRY(check_limit("the number of frames", out->frame_count, INT32_MAX, report));
    TRY(check_limit("the step between frames", out->frame_step, INT32_MAX, report));
    TRY(check_limit("the number of columns", out->sheet_columns, PAINT_LARGEST_SIDE, report));
    TRY(check_limit("the quality", out->quality, 100, report));
    TRY(check_limit("the number of plays", out->plays, MAX_PLAYS, report));
    TRY(check_limit("the pause", out->end_pause, LONGEST_PAUSE, report));
    TRY(check_limit("the number of threads", out->threads, TEMPERA_MOST_THREADS, report));
    if ((out->shard || out->shard_count) && (out->shard < 1 || out->shard > out->shard_count)) {
        report_error(report, NO_PLACE, "there is no shard %d of %d", out->shard, out->shard_count);
        return report_hint(report, "shards count from 1");
    }
    out->quality = out->quality ? out->quality : DEFAULT_QUALITY;
    return TEMPERA_OK;
}

tempera_status render_check_fps(double fps, tempera_report *report)
{
    const double lowest = 0.01, highest = 1000;
    if (fps >= lowest && fps <= highest)
        return TEMPERA_OK;
    return report_error(report, NO_PLACE, "the frame rate must be from %g to %g, not %g", lowest,
                        highest, fps);
}

/// Also fills in def->frame_count.
static tempera_status choose_range(const frame_source *source, tempera_render_def *def,
                                   frame_range *out, tempera_report *report)
{
    int32_t length = source->frame_count;
    int64_t last = (int64_t)def->first_frame + (def->frame_count ? def->frame_count - 1 : 0);
    if (last >= length) {
        report_error(report, NO_PLACE, "the %s has no frame %lld",
                     source->scene     ? "scene"
                     : source->drawing ? "animation"
                                       : "sequence",
                     (long long)last);
        return report_hint(report, "its frames are numbered from 0 to %d", length - 1);
    }
    def->frame_count = def->frame_count ? def->frame_count : length - def->first_frame;
    int32_t step = def->frame_step ? def->frame_step : 1;
    *out = (frame_range){def->first_frame, (def->frame_count - 1) / step + 1, step};
    if (def->shard_count) {
        int32_t start = (int32_t)((int64_t)out->count * (def->shard - 1) / def->shard_count);
        int32_t end = (int32_t)((int64_t)out->count * def->shard / def->shard_count);
        *out = (frame_range){frame_range_at(*out, start), end - start, step};
    }
    return TEMPERA_OK;
}

static tempera_status give_to_outputs(void *context, picture *image, const runner_task *task)
{
    const output_list *outputs = context;
    for (output *each = outputs->items; each < outputs->items + outputs->count; each++)
        TRY(each->kind->take(each, image, task));
    if (outputs->count && outputs->items[0].job->def->resume && !image->list)
        image->tools->frames_kept++;
    return TEMPERA_OK;
}

static tempera_status run_outputs(render_job *job, output_list *outputs, tempera_report *report)
{
    frames_plan plan = {.source = job->source,
                        .range = job->range,
                        .consume = give_to_outputs,
                        .context = outputs,
                        .wants_pixels = outputs_need_pixels(outputs),
                        .on_progress = job->def->on_progress,
                        .user = job->def->user};
    job->threads = frames_thread_count(&plan, job->pool);
    output *end = outputs->items + outputs->count;
    for (output *each = outputs->items; each < end; each++)
        if (each->kind->check)
            TRY(each->kind->check(each, report));
    for (output *each = outputs->items; each < end; each++)
        if (each->kind->open)
            TRY(each->kind->open(each, report));
    return frames_run(&plan, job->pool, report);
}

tempera_status render_in_pool(const frame_source *source, const tempera_render_def *def,
                              worker_pool *pool, tempera_report *report)
{
    tempera_render_def own = *def;
    render_job job = {.source = source, .def = &own, .pool = pool};
    TRY(choose_range(source, &own, &job.range, report));
    output_list outputs = {0};
    tempera_status status = file_set_add(&job.inputs, source->inputs);
    if (status == TEMPERA_OK)
        status = outputs_choose(&job, &outputs, report);
    if (status == TEMPERA_OK)
        status = run_outputs(&job, &outputs, report);
    for (size_t i = 0; i < outputs.count; i++) {
        output *each = &outputs.items[i];
        worker_start_clock(pool->workers);
        if (each->kind->close)
            status =
                worker_lap(pool->workers, STAGE_WRITE, each->kind->close(each, status, report));
        free(each->state);
    }
    ARRAY_FREE(&outputs);
    ARRAY_FREE(&job.inputs);
    return status;
}

tempera_status render_source(const frame_source *source, const tempera_render_def *def,
                             tempera_render_stats *stats, tempera_report *report)
{
    tempera_render_def own;
    worker_pool pool = {0};
    tempera_status status = render_read_def(def, &own, report);
    if (status == TEMPERA_OK)
        status = pool_open(&pool, runner_thread_count(own.threads, TEMPERA_MOST_THREADS),
                           own.small_files);
    if (status == TEMPERA_OK)
        status = render_in_pool(source, &own, &pool, report);
    if (status == TEMPERA_OK)
        outputs_warn_of_idle_options(&own, own.quality != DEFAULT_QUALITY, report);
    pool_close(&pool, stats);
    return status;
}

tempera_status tempera_render(const tempera_scene *scene, const tempera_render_def *def,
                              tempera_render_stats *stats, tempera_report *report)
{
    frame_source source = frame_source_of_scene(scene);
    return render_source(&source, def, stats, report);
}

const char *render_batch_caption(const tempera_batch_def *batch, int32_t index)
{
    if (batch->captions && batch->captions[index])
        return batch->captions[index];
    return batch->outputs ? file_name(batch->outputs[index]) : NULL;
}

int32_t render_last_frame(const tempera_scene *scene, const tempera_render_def *def)
{
    int32_t length =
        def->frame_count ? def->frame_count : tempera_scene_frame_count(scene) - def->first_frame;
    int32_t step = def->frame_step ? def->frame_step : 1;
    return (int32_t)(def->first_frame + (int64_t)(length - 1) / step * step);
}

tempera_status render_refuse_input(const tempera_scene *scene, const char *path,
                                   tempera_report *report)
{
    if (!path)
        return TEMPERA_OK;
    file_set inputs = {0};
    tempera_status status = file_set_add(&inputs, scene_inputs(scene));
    if (status == TEMPERA_OK)
        status = file_refuse_input(&inputs, path, report);
    ARRAY_FREE(&inputs);
    return status;
}
