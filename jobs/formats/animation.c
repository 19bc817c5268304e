#include "jobs/formats/animation.h"

#include "base/status.h"

void *animation_scratch(const animation *file, const runner_task *task)
{
    return file->scratch + (size_t)task->thread * file->scratch_size;
}

bool animation_is_last(const animation *file, const runner_task *task)
{
    return task->index == file->job->range.count - 1;
}

double animation_fps(const animation *file)
{
    return file->job->source->fps / file->job->range.step;
}

tempera_status animation_skip(animation *file, picture *image, const runner_task *task)
{
    TRY(picture_wait(image, &file->order_gate, task));
    turnstile_leave(&file->order_gate, task);
    TRY(picture_wait(image, &file->write_gate, task));
    turnstile_leave(&file->write_gate, task);
    return TEMPERA_OK;
}

tempera_status animation_append(animation *file, picture *image, const runner_task *task)
{
    TRY(picture_wait(image, &file->write_gate, task));
    TRY(picture_write(image, &file->draft, &image->tools->file));
    turnstile_leave(&file->write_gate, task);
    return TEMPERA_OK;
}
