// One frame in one file.
#include "base/file_draft.h"
#include "jobs/outputs/output.h"

enum {
    /// A picture of more pixels takes long enough to write that a kill may have left a draft.
    LARGE_STILL = 1 << 22
};

static tempera_status check_still(output *self, tempera_report *report)
{
    frame_range range = self->job->range;
    if (range.count == 1)
        return TEMPERA_OK;
    const char *extension = file_extension(self->path);
    report_error(report, NO_PLACE, "'%s' can hold one frame, and there are %d", self->path,
                 range.count);
    return report_hint(report,
                       "choose one with --frames %d, write a sequence such as %.*s_%%04d.%s, or "
                       "write a .gif, .apng, .mp4, .webm or .html",
                       range.first, (int)(extension - self->path - 1), self->path, extension);
}

static tempera_status write_still(output *self, picture *image, const runner_task *task)
{
    (void)task;
    if ((int64_t)self->job->source->width * self->job->source->height > LARGE_STILL)
        file_remove_abandoned_drafts(self->path);
    return format_write_still(self->format, image, self->job->def->quality, self->path);
}

const output_kind still_output = {.check = check_still, .take = write_still};
