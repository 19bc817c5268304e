#include "base/status.h"
#include "cli/loading.h"
#include "cli/rendering.h"

static tempera_status run_render(invocation *call)
{
    const char *path = call->operands.items[0];
    tempera_scene *scene;
    TRY(load_scene(call, (tempera_scene_def){.path = path}, &scene, call->report));
    buffer folder = {0};
    append_default_folder(&folder, path, "/");
    tempera_status status = buffer_status(&folder);
    if (status == TEMPERA_OK)
        status = render_scene(call, scene, buffer_text(&folder));
    buffer_free(&folder);
    tempera_scene_destroy(scene);
    return status;
}

static const example examples[] = {
    {"intro.yaml", "every frame, as out/intro/frame_0000.png and so on"},
    {"intro.yaml --frames 45 --scale 2 -o poster.png", "one frame at twice the resolution"},
    {"intro.yaml -o intro.mp4 -o intro.gif", "two animations, with each frame drawn once"},
    {"intro.yaml --set speed=2 -o 'fast/%03d.svg'", "a sequence, with a var replaced"},
    {"intro.yaml --shard 2/8 --resume", "one machine's share, keeping what is already done"},
    {0},
};

const command render_command = {
    .name = "render",
    .operands = "SCENE",
    .summary = "draw a scene's frames as pictures or an animation",
    .description =
        "Draws the frames of SCENE, a YAML or JSON file or - for standard input, on all cores. "
        "They go to the folder out/NAME/ unless -o says otherwise; missing folders are made.\n"
        "A file is only ever replaced by a whole one, and never if the scene reads it. A run of "
        "all the frames removes those that Tempera wrote for a longer scene, unless they have been "
        "changed, and touches no other file.",
    .options = {output_options, scene_options, long_job_options},
    .examples = examples,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_render,
};
