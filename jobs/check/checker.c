// The public checker: comparing a subject's frames with their references, on all threads.
#include "base/clock.h"
#include "base/sized.h"
#include "base/status.h"
#include "jobs/check/reports.h"
#include "jobs/check/run.h"
#include "jobs/outputs/output.h"
#include "jobs/render.h"

static tempera_status read_def(tempera_checker *checker, const tempera_checker_def *def,
                               tempera_report *report)
{
    TRY(definition_read(&checker->def, sizeof checker->def, def, report));
    def = &checker->def;
    TRY(definition_read(&checker->tolerance, sizeof checker->tolerance, def->tolerance, report));
    if (def->prune && !def->update)
        return report_error(report, NO_PLACE, "--prune is a part of --update, which is not given");
    if ((def->report_folder && !*def->report_folder) || (def->junit && !*def->junit))
        return report_error(report, NO_PLACE, "a report's name is empty");
    if (def->report_folder)
        TRY(outputs_check_folder_name(def->report_folder, report));
    return render_read_def(def->options, &checker->options, report);
}

tempera_status tempera_checker_create(const tempera_checker_def *def, tempera_checker **out,
                                      tempera_report *report)
{
    *out = calloc(1, sizeof **out);
    tempera_status status = *out ? read_def(*out, def, report) : TEMPERA_NO_MEMORY;
    if (status != TEMPERA_OK) {
        free(*out);
        *out = NULL;
    }
    return status;
}

static void forget_findings_from(tempera_checker *checker, size_t first)
{
    while (checker->findings.count > first)
        free(checker->findings.items[--checker->findings.count].problem);
}

void tempera_checker_destroy(tempera_checker *checker)
{
    if (!checker)
        return;
    forget_findings_from(checker, 0);
    ARRAY_FREE(&checker->findings);
    ARRAY_FREE(&checker->suites);
    arena_free(&checker->names);
    buffer_free(&checker->summary);
    buffer_free(&checker->error);
    free(checker);
}

static const reference_kind *kind_of(const check_run *run)
{
    return tempera_reference_is_hashes(run->results.against) ? &hashes_reference
                                                             : &folder_reference;
}

static tempera_status compare_contents(const check_run *run, picture *image, png_frames *actual,
                                       finding *frame)
{
    frame->hash =
        (pixel_hash){.width = actual->shown.pixels.width, .height = actual->shown.pixels.height};
    return kind_of(run)->compare(run, image, actual, frame);
}

static tempera_status compare_drawn(const check_run *run, picture *image, finding *frame)
{
    const bitmap *pixels;
    TRY(picture_pixels(image, &pixels));
    return compare_contents(run, image, &(png_frames){.shown.pixels = *pixels}, frame);
}

static tempera_status compare_stored(const check_run *run, picture *image, finding *frame)
{
    const worker *tools = image->tools;
    image_source file = {(const uint8_t *)tools->png.bytes, tools->png.size, tools->path.bytes,
                         NO_PLACE};
    png_frames actual;
    tempera_status status = png_frames_open(&actual, file, image->report);
    if (status == TEMPERA_OK)
        status = compare_contents(run, image, &actual, frame);
    png_frames_close(&actual);
    return status;
}

static tempera_status compare_frame(void *context, picture *image, const runner_task *task)
{
    const check_run *run = context;
    finding *frame = &run_findings(run)[task->index];
    double start = clock_seconds();
    TRY(run->results.is_scene ? compare_drawn(run, image, frame)
                              : compare_stored(run, image, frame));
    frame->seconds = clock_seconds() - start;
    return TEMPERA_OK;
}

static tempera_status compare_frames(check_run *run, tempera_report *report)
{
    tempera_checker *checker = run->checker;
    for (int32_t i = 0; i < run->frames.range.count; i++) {
        finding frame = {.name = run->frames.names.items[frame_range_at(run->frames.range, i)]};
        TRY(status_of_memory(ARRAY_PUSH(&checker->findings, frame)));
    }
    const tempera_render_def *options = &checker->options;
    frames_plan plan = {.source = &run->frames.source,
                        .range = run->frames.range,
                        .consume = compare_frame,
                        .context = run,
                        .wants_pixels = true,
                        .on_progress = options->on_progress,
                        .user = options->user};
    worker_pool pool;
    tempera_status status = pool_open(
        &pool, runner_thread_count(options->threads, TEMPERA_MOST_THREADS), options->small_files);
    if (status == TEMPERA_OK)
        status = frames_run(&plan, &pool, report);
    pool_close(&pool, NULL);
    return status;
}

static tempera_status note_extras(check_run *run, tempera_report *report)
{
    tempera_checker *checker = run->checker;
    for (size_t i = 0; i < run->references.count; i++) {
        if (subject_has(&run->frames, run->references.items[i]))
            continue;
        finding added = {.name = arena_copy_text(&checker->names, run->references.items[i])};
        TRY(status_of_memory(added.name && ARRAY_PUSH(&checker->findings, added)));
        finding *extra = &checker->findings.items[checker->findings.count - 1];
        TRY(finding_fail(extra, FAILURE_EXTRA, "is a reference with no frame"));
        if (kind_of(run)->show_extra)
            TRY(kind_of(run)->show_extra(run, extra, report));
    }
    return TEMPERA_OK;
}

static tempera_status open_run(check_run *run, const tempera_check_def *def, tempera_report *report)
{
    tempera_checker *checker = run->checker;
    if (!def->scene == !def->folder)
        return report_error(report, NO_PLACE, "a check needs either a scene or a folder");
    if (!def->against || !*def->against)
        return report_error(report, NO_PLACE, "a check needs the name of its references");
    run->results.name = arena_copy_text(&checker->names, def->name ? def->name : "scene");
    run->results.against = arena_copy_text(&checker->names, def->against);
    run->results.is_scene = def->scene;
    TRY(status_of_memory(run->results.name && run->results.against));
    int32_t step = checker->options.frame_step ? checker->options.frame_step : 1;
    TRY(path_in_report(checker, EVIDENCE_FOLDER, &run->report_pictures));
    TRY(subject_open(&run->frames, def, run->report_pictures.bytes, step, &checker->names, report));
    size_t others = run->frames.other_pictures;
    if (others)
        report_warning(report, NO_PLACE,
                       "only PNG files are compared, and '%s' has %zu other picture%s", def->folder,
                       others, PLURAL(others));
    return kind_of(run)->open(run, report);
}

static tempera_status run_check(check_run *run, const tempera_check_def *def,
                                tempera_report *report)
{
    tempera_checker *checker = run->checker;
    double start = clock_seconds();
    TRY(open_run(run, def, report));
    TRY(compare_frames(run, report));
    TRY(note_extras(run, report));
    run->results.count = checker->findings.count - run->results.first;
    for (size_t i = run->results.first; i < checker->findings.count; i++)
        run->results.failures += checker->findings.items[i].problem != NULL;
    if (checker->def.update && run->results.failures)
        TRY(kind_of(run)->update(run, report));
    TRY(run_summarize(run, &checker->summary));
    run->results.seconds = clock_seconds() - start;
    return status_of_memory(ARRAY_PUSH(&checker->suites, run->results));
}

tempera_status tempera_checker_run(tempera_checker *checker, const tempera_check_def *def,
                                   bool *matches, const char **summary, tempera_report *report)
{
    tempera_check_def own;
    check_run run = {.checker = checker, .results.first = checker->findings.count};
    buffer_clear(&checker->summary);
    tempera_status status = definition_read(&own, sizeof own, def, report);
    if (status == TEMPERA_OK)
        status = run_check(&run, &own, report);
    if (status != TEMPERA_OK) {
        forget_findings_from(checker, run.results.first);
        tempera_checker_note_error(checker, status, report);
    }
    *matches = status == TEMPERA_OK && (checker->def.update || !run.results.failures);
    *summary = buffer_text(&checker->summary);
    ARRAY_FREE(&run.frames.names);
    ARRAY_FREE(&run.references);
    hashes_free(&run.hashes);
    buffer_free(&run.report_pictures);
    return status;
}

void tempera_checker_note_error(tempera_checker *checker, tempera_status status,
                                const tempera_report *report)
{
    checker->error_status = status;
    buffer_clear(&checker->error);
    for (size_t i = 0; i < tempera_report_count(report); i++)
        if (!tempera_report_is_warning(report, i))
            buffer_format(&checker->error, "%s\n", tempera_report_message(report, i));
}
