// A file for each frame: resuming, and clearing away what earlier runs left.
#include <stdio.h>

#include "base/file_draft.h"
#include "base/file_guard.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "jobs/outputs/journal.h"
#include "jobs/outputs/output.h"

enum {
    MAX_NAMED_FILES = 8 ///< In the warning about files that were left.
};

typedef struct {
    sequence names;
    journal log;
} sequence_state;

typedef struct {
    int32_t frame;
    char name[NAME_MAX + 1];
} named_frame;

/// A pass over the files that are in the sequence's folder already.
typedef struct {
    const output *owner;
    tempera_report *report;
    buffer scratch;
    named_frame first_left[MAX_NAMED_FILES]; ///< The lowest of the foreign frames, in order.
    size_t left_count;                       ///< All of them.
} folder_scan;

static tempera_status refuse_if_input(void *context, const sequence_file *file)
{
    const folder_scan *scan = context;
    const render_job *job = scan->owner->job;
    if (file->has_other_width || !frame_range_has(job->range, file->frame))
        return TEMPERA_OK;
    return file_refuse_input(&job->inputs, file->path, scan->report);
}

static tempera_status check_sequence(output *self, tempera_report *report)
{
    sequence *names = &((sequence_state *)self->state)->names;
    TRY(sequence_is_pattern(self->path)
            ? sequence_from_pattern(names, self->path, report)
            : sequence_in_folder(names, self->path, self->job->source->frame_count));
    TRY(file_resolve_climbing(buffer_text(&names->before), report));
    return sequence_visit(names, refuse_if_input, &(folder_scan){.owner = self, .report = report},
                          report);
}

static tempera_status open_sequence(output *self, tempera_report *report)
{
    sequence_state *state = self->state;
    const tempera_render_def *def = self->job->def;
    const int32_t options[] = {def->small_files, def->quality};
    const tempera_scene *scene = self->job->source->scene;
    uint64_t inputs =
        fingerprint_add(scene ? scene_fingerprint(scene) : 0, options, sizeof options);
    TRY(file_make_folders(buffer_text(&state->names.before), report));
    return journal_open(&state->log, &state->names, inputs, def->first_frame + def->frame_count,
                        report);
}

static tempera_status write_frame(output *self, picture *image, const runner_task *task)
{
    const sequence_state *state = self->state;
    worker *tools = image->tools;
    TRY(sequence_path(&state->names, image->frame, &tools->path));
    const char *path = buffer_text(&tools->path);
    if (self->job->def->resume &&
        journal_look_up(&state->log, image->frame, path, &tools->file) == JOURNAL_CURRENT)
        return worker_lap(tools, STAGE_WRITE, TEMPERA_OK);

    const buffer *bytes;
    TRY(self->format->encode(image, self->job->def->quality, &bytes));
    TRY(file_write(path, bytes->bytes, bytes->size, task->report));
    tools->bytes_written += bytes->size;
    return worker_lap(tools, STAGE_WRITE,
                      journal_record(&state->log, image->frame, bytes, task->report));
}

/// Whether the journal shows that Tempera wrote the file, and that it is unchanged since.
static tempera_status is_ours(folder_scan *scan, const sequence_file *file, bool *out)
{
    const sequence_state *state = scan->owner->state;
    journal other = {0};
    tempera_status status = file->has_other_width
                                ? journal_open_to_read(&other, &state->names, file->digits)
                                : TEMPERA_OK;
    const journal *log = file->has_other_width ? &other : &state->log;
    *out = journal_look_up(log, file->frame, file->path, &scan->scratch) != JOURNAL_UNKNOWN;
    journal_close(&other);
    return status == TEMPERA_OK ? buffer_status(&scan->scratch) : status;
}

/// A step of an insertion sort that keeps only the lowest frames.
static void note_left(folder_scan *scan, const sequence_file *file)
{
    size_t at = scan->left_count < MAX_NAMED_FILES ? scan->left_count : MAX_NAMED_FILES;
    scan->left_count++;
    for (; at > 0 && scan->first_left[at - 1].frame > file->frame; at--)
        if (at < MAX_NAMED_FILES)
            scan->first_left[at] = scan->first_left[at - 1];
    if (at == MAX_NAMED_FILES)
        return;
    scan->first_left[at].frame = file->frame;
    snprintf(scan->first_left[at].name, NAME_MAX + 1, "%s", file_name(file->path));
}

static tempera_status remove_if_stale(void *context, const sequence_file *file)
{
    folder_scan *scan = context;
    const render_job *job = scan->owner->job;
    bool is_whole_run = job->range.count == job->source->frame_count, was_written;
    // A draft of a frame that is not this job's may be in the hands of another machine.
    if (file->is_abandoned_draft)
        return is_whole_run || frame_range_has(job->range, file->frame)
                   ? file_remove(file->path, scan->report)
                   : TEMPERA_OK;
    if (!is_whole_run || (file->frame < job->range.count && !file->has_other_width) ||
        file_set_has(&job->inputs, file->path))
        return TEMPERA_OK;
    TRY(is_ours(scan, file, &was_written));
    if (!was_written) {
        note_left(scan, file);
        return TEMPERA_OK;
    }
    job->pool->frames_removed++;
    return file_remove(file->path, scan->report);
}

static tempera_status warn_of_files_left(folder_scan *scan)
{
    buffer *names = &scan->scratch;
    buffer_clear(names);
    for (size_t i = 0; i < scan->left_count && i < MAX_NAMED_FILES; i++)
        buffer_format(names, "%s%s", i ? ", " : "", scan->first_left[i].name);
    if (scan->left_count > MAX_NAMED_FILES)
        buffer_format(names, " and %zu more after them", scan->left_count - MAX_NAMED_FILES);
    TRY(buffer_status(names));
    report_warning(scan->report, NO_PLACE,
                   "left %zu file%s in '%s' that Tempera did not write, or that changed since: %s",
                   scan->left_count, PLURAL(scan->left_count), scan->owner->path,
                   buffer_text(names));
    return TEMPERA_OK;
}

static tempera_status close_sequence(output *self, tempera_status status, tempera_report *report)
{
    sequence_state *state = self->state;
    folder_scan scan = {.owner = self, .report = report};
    if (status == TEMPERA_OK)
        status = sequence_visit(&state->names, remove_if_stale, &scan, report);
    if (status == TEMPERA_OK && scan.left_count)
        status = warn_of_files_left(&scan);
    buffer_free(&scan.scratch);
    journal_close(&state->log);
    sequence_free(&state->names);
    return status;
}

const output_kind sequence_output = {
    .state_size = sizeof(sequence_state),
    .check = check_sequence,
    .open = open_sequence,
    .take = write_frame,
    .close = close_sequence,
};
