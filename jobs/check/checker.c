#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file_draft.h"
#include "base/file_guard.h"
#include "base/sized.h"
#include "base/status.h"
#include "jobs/check/reports.h"
#include "jobs/check/run.h"
#include "jobs/outputs/output.h"
#include "jobs/render.h"

enum {
    MAX_SUMMARY_LINES = 10
};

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

static void list_first_failures(const check_run *run, buffer *out)
{
    const suite *results = &run->results;
    size_t listed = 0;
    for (size_t i = 0; i < results->count && listed < MAX_SUMMARY_LINES; i++) {
        const finding *frame = &run->checker->findings.items[results->first + i];
        if (frame->problem)
            buffer_format(out, "%s: %s %s\n", results->name, frame->name, frame->problem);
        listed += frame->problem != NULL;
    }
}

static void summarize_update(const check_run *run, buffer *out)
{
    const suite *results = &run->results;
    size_t compared = (size_t)run->frames.range.count, extras = results->count - compared;
    bool removes = run_removes_extras(run);
    for (size_t i = compared; i < results->count; i++)
        buffer_format(out, "%s: %s %s\n", results->name, removes ? "removed" : "left",
                      run_findings(run)[i].name);
    buffer_format(out, "%s: updated %zu of %zu frame%s in %s", results->name,
                  results->failures - extras, compared, PLURAL(compared), results->against);
    if (extras)
        buffer_format(out, "; %s %zu reference%s with no frame%s", removes ? "removed" : "left",
                      extras, PLURAL(extras), removes ? "" : ", which --prune would remove");
    buffer_append_text(out, "\n");
}

static tempera_status summarize(const check_run *run, buffer *out)
{
    const suite *results = &run->results;
    const char *plural = PLURAL(results->count);
    if (!results->failures) {
        buffer_format(out, "%s: %zu frame%s match%s %s\n", results->name, results->count, plural,
                      *plural ? "" : "es", results->against);
    } else if (run->checker->def.update) {
        summarize_update(run, out);
    } else if (!run->references.count) {
        buffer_format(out, "%s: no references in %s; --update makes them\n", results->name,
                      results->against);
    } else {
        list_first_failures(run, out);
        buffer_format(out, "%s: %zu of %zu frame%s differ%s from %s\n", results->name,
                      results->failures, results->count, plural, results->failures == 1 ? "s" : "",
                      results->against);
    }
    return buffer_status(out);
}

/// Leaves `path` empty if there is no report.
static tempera_status path_in_report(const tempera_checker *checker, const char *name, buffer *path)
{
    const char *folder = checker->def.report_folder;
    return folder ? path_in_folder(path, folder, name) : TEMPERA_OK;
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
    TRY(summarize(run, &checker->summary));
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

typedef struct {
    void (*append)(buffer *out, const tempera_checker *checker);
    const char *signature, *description;
} report_kind;

static const report_kind junit_report = {junit_append, JUNIT_SIGNATURE, "a JUnit report"};
static const report_kind page_report = {report_page_append, REPORT_PAGE_SIGNATURE,
                                        "the report of a check"};

static tempera_status write_report(const tempera_checker *checker, const report_kind *kind,
                                   const char *path, tempera_report *report)
{
    TRY(file_refuse_foreign(path, kind->signature, kind->description, report));
    // An unfinished check only takes back an earlier report. A pipe must not get two.
    struct stat facts;
    if (checker_is_unfinished(checker) &&
        (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || !facts.st_size))
        return TEMPERA_OK;
    buffer text = {0};
    kind->append(&text, checker);
    return file_write_buffer(path, &text, report);
}

tempera_status tempera_checker_write_reports(const tempera_checker *checker, tempera_report *report)
{
    const tempera_checker_def *def = &checker->def;
    buffer page = {0};
    tempera_status status = path_in_report(checker, "index.html", &page);
    if (status == TEMPERA_OK && def->report_folder)
        status = write_report(checker, &page_report, page.bytes, report);
    if (status == TEMPERA_OK && def->report_folder && checker->suites.count)
        status = evidence_remove_stale(checker, report);
    buffer_free(&page);
    // Each is written even if the other cannot be, so that neither tells of an earlier run.
    tempera_status junit_status =
        def->junit ? write_report(checker, &junit_report, def->junit, report) : TEMPERA_OK;
    return status == TEMPERA_OK ? junit_status : status;
}
