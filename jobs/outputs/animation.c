// All the frames in one file, whose contents are its format's business.
#include "jobs/formats/animation.h"
#include "base/file_draft.h"

#include "base/status.h"
#include "jobs/outputs/output.h"

typedef struct {
    animation file;
    bool is_open;
} animation_state;

static tempera_status check_animation(output *self, tempera_report *report)
{
    const animation_format *format = self->format->animation;
    animation *file = &((animation_state *)self->state)->file;
    file->job = self->job;
    file->path = self->path;
    return format->check ? format->check(file, report) : TEMPERA_OK;
}

static tempera_status open_animation(output *self, tempera_report *report)
{
    const animation_format *format = self->format->animation;
    animation_state *state = self->state;
    animation *file = &state->file;
    file->scratch_size = format->scratch_size;
    if (format->state_size && !(file->state = calloc(1, format->state_size)))
        return TEMPERA_NO_MEMORY;
    if (format->scratch_size &&
        !(file->scratch = calloc((size_t)self->job->threads, format->scratch_size)))
        return TEMPERA_NO_MEMORY;
    TRY(file_make_folders(self->path, report));
    file_remove_abandoned_drafts(self->path);
    TRY(file_draft_open(&file->draft, self->path, report));
    state->is_open = true;
    return TEMPERA_OK;
}

static tempera_status add_frame(output *self, picture *image, const runner_task *task)
{
    return self->format->animation->add(&((animation_state *)self->state)->file, image, task);
}

static tempera_status close_animation(output *self, tempera_status status, tempera_report *report)
{
    const animation_format *format = self->format->animation;
    animation_state *state = self->state;
    animation *file = &state->file;
    if (state->is_open) {
        if (format->end)
            status = format->end(file, status, report);
        status = file_draft_finish(&file->draft, status, report);
    }
    for (int32_t i = 0; file->scratch && format->free_scratch && i < self->job->threads; i++)
        format->free_scratch(file->scratch + (size_t)i * file->scratch_size);
    if (file->state && format->free_state)
        format->free_state(file->state);
    free(file->scratch);
    free(file->state);
    return status;
}

const output_kind animation_output = {
    .state_size = sizeof(animation_state),
    .check = check_animation,
    .open = open_animation,
    .take = add_frame,
    .close = close_animation,
};
