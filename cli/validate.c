#include <stdio.h>

#include "cli/console.h"
#include "cli/loading.h"

static tempera_status validate_one(const invocation *call, const char *path)
{
    tempera_scene *scene;
    tempera_status status =
        load_scene(call, (tempera_scene_def){.path = path}, &scene, call->report);
    if (status == TEMPERA_OK)
        status = tempera_scene_validate(scene, call->report);
    if (status == TEMPERA_OK) {
        int32_t frames = tempera_scene_frame_count(scene);
        console_print_report(call->report, status);
        fprintf(stderr, "%s: valid; %d by %d, %d frame%s at %g fps\n", path,
                tempera_scene_width(scene), tempera_scene_height(scene), frames, PLURAL(frames),
                tempera_scene_fps(scene));
    }
    tempera_scene_destroy(scene);
    return status;
}

static tempera_status run_validate(invocation *call)
{
    size_t invalid = 0;
    for (size_t i = 0; i < call->operands.count; i++) {
        tempera_status status = validate_one(call, call->operands.items[i]);
        if (status == TEMPERA_OK)
            continue;
        if (status != TEMPERA_BAD_INPUT || call->operands.count == 1)
            return status;
        console_print_report(call->report, status);
        invalid++;
    }
    if (!invalid)
        return TEMPERA_OK;
    return report_error(call->report, NO_PLACE, "errors in %zu of %zu scenes", invalid,
                        call->operands.count);
}

static const example examples[] = {
    {"figures/*.yaml", "check a whole guide before a commit"},
    {0},
};

const command validate_command = {
    .name = "validate",
    .operands = "SCENE...",
    .summary = "report all the errors of scenes, and draw nothing",
    .description = "Reports every error that it can find in each SCENE, not only the first. A "
                   "scene that loads is then worked through frame by frame, to find such errors as "
                   "a division by zero in frame 500.",
    .options = {scene_options},
    .examples = examples,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run_validate,
};
