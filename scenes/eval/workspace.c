// A thread's way to the frames of a scene.
#include "renderer/image.h"
#include "renderer/raster/rasterizer.h"
#include "scenes/eval/drawing.h"
#include "scenes/eval/gradient.h"
#include "scenes/eval/trace.h"

struct tempera_workspace {
    frame_state frame;
    display_list list;
    rasterizer *painter;
    buffer trace;
};

uint64_t scene_fingerprint(const tempera_scene *scene)
{
    return scene->fingerprint;
}

const path_list *scene_inputs(const tempera_scene *scene)
{
    return scene->inputs;
}

uint64_t scene_working_bytes(const tempera_scene *scene)
{
    enum {
        BYTES_A_FACE = 220
    };
    return scene->loaded_faces * BYTES_A_FACE;
}

tempera_status tempera_workspace_create(const tempera_scene *scene, tempera_workspace **out)
{
    *out = calloc(1, sizeof **out);
    TRY(status_of_memory(*out));
    (*out)->frame.scene = scene;
    return TEMPERA_OK;
}

void tempera_workspace_destroy(tempera_workspace *workspace)
{
    if (!workspace)
        return;
    frame_free(&workspace->frame);
    display_list_free(&workspace->list);
    rasterizer_destroy(workspace->painter);
    buffer_free(&workspace->trace);
    free(workspace);
}

static tempera_status begin(tempera_workspace *workspace, int32_t frame, tempera_report *report)
{
    int32_t count = workspace->frame.scene->frame_count;
    if (frame < 0 || frame >= count)
        return report_error(report, NO_PLACE, "there is no frame %d: the scene has frames 0 to %d",
                            frame, count - 1);
    frame_begin(&workspace->frame, frame, report);
    return TEMPERA_OK;
}

static tempera_status compose(frame_state *frame)
{
    const tempera_scene *scene = frame->scene;
    item_context stage = frame_context(frame, scene->root->stage);
    const item_gradient *gradient;
    tempera_color background = stage_background(&stage, &gradient);
    // Under an opaque gradient the background stays opaque, so that no file gets an alpha channel.
    if (gradient && !gradient_is_opaque(&(paint_source){.stops = gradient->stops,
                                                        .stop_count = gradient->stop_count}))
        background = 0;
    display_list_begin(frame->list, scene->width, scene->height, background);
    frame->list->title = scene->title;
    frame->list->exact_size = box2_size(scene->shown);
    frame->list->dpi = scene->dpi;
    TRY(frame->status);
    if (gradient)
        TRY(paint_background(frame->list, display_list_box(frame->list), &TRANSFORM2_IDENTITY,
                             background, gradient));
    TRY(prepare_items(frame));
    return draw_stage(&stage);
}

tempera_status scene_compose(tempera_workspace *workspace, int32_t frame,
                             const scene_snapshot *snapshot, display_list *list,
                             tempera_report *report)
{
    TRY(begin(workspace, frame, report));
    workspace->frame.snapshot = snapshot;
    workspace->frame.list = list;
    frame_fail(&workspace->frame, compose(&workspace->frame));
    return frame_finish(&workspace->frame);
}

tempera_status tempera_workspace_draw(tempera_workspace *workspace, int32_t frame,
                                      const tempera_image *image, tempera_report *report)
{
    const tempera_scene *scene = workspace->frame.scene;
    TRY(image_check_target(image, scene->width, scene->height, report));
    if (!workspace->painter)
        TRY(rasterizer_create(&workspace->painter));
    workspace->list.allows_depth_test = true;
    TRY(scene_compose(workspace, frame, NULL, &workspace->list, report));
    raster_target target = {image->pixels, image_stride(image), .row_count = image->height};
    return rasterizer_paint(workspace->painter, &workspace->list, &target);
}

tempera_status tempera_workspace_trace(tempera_workspace *workspace, int32_t frame,
                                       const char **out, tempera_report *report)
{
    *out = NULL;
    TRY(begin(workspace, frame, report));
    buffer_clear(&workspace->trace);
    if (trace_frame(&workspace->frame, &workspace->trace) == TEMPERA_OK)
        *out = buffer_text(&workspace->trace);
    return frame_finish(&workspace->frame);
}

tempera_status tempera_scene_validate(const tempera_scene *scene, tempera_report *report)
{
    tempera_workspace *workspace;
    tempera_status status = tempera_workspace_create(scene, &workspace);
    if (status == TEMPERA_OK)
        workspace->list.allows_depth_test = true;
    for (int32_t frame = 0; status == TEMPERA_OK && frame < scene->frame_count; frame++)
        status = scene_compose(workspace, frame, NULL, &workspace->list, report);
    tempera_workspace_destroy(workspace);
    return status;
}
