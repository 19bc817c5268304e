// Cropping a scene to what it paints. Every frame must have one size, so this is done as it loads.
#include "renderer/display/effects.h"
#include "scenes/eval/drawing.h"
#include "scenes/eval/keys.h"
#include "scenes/load/load.h"
#include "scenes/model/scene_keys.h"

enum {
    MAX_MEASURED_FRAMES = 1000 ///< Of a longer scene, so many are taken, evenly spread.
};

/// In the picture's pixels. Ink that passes a whole pixel by less has only been rounded.
static const double ROUNDING = 1e-3;

/// An error is left for whoever draws that frame, so that the frames before it can be had.
static tempera_status measure_frame(frame_state *frame, int32_t number, box2 *painted)
{
    const tempera_scene *scene = frame->scene;
    display_list *list = frame->list;
    frame_begin(frame, number, NULL);
    display_list_begin(list, scene->width, scene->height, 0);
    item_context stage = frame_context(frame, scene->root->stage);
    tempera_status status = prepare_items(frame);
    if (status == TEMPERA_OK)
        status = draw_stage(&stage);
    if (status != TEMPERA_OK)
        return status == TEMPERA_NO_MEMORY ? status : TEMPERA_OK;
    box2 box;
    TRY(display_list_extent(list, &box));
    *painted = box2_union(*painted, box2_intersect(box, display_list_box(list)));
    return TEMPERA_OK;
}

static tempera_status measure_frames(const tempera_scene *scene, box2 *painted)
{
    display_list list = {0};
    frame_state frame = {.scene = scene, .list = &list};
    int64_t last = scene->frame_count - 1;
    int64_t steps = last < MAX_MEASURED_FRAMES ? last : MAX_MEASURED_FRAMES - 1;
    tempera_status status = TEMPERA_OK;
    for (int64_t i = 0; i <= steps && status == TEMPERA_OK; i++)
        status = measure_frame(&frame, i ? (int32_t)(i * last / steps) : 0, painted);
    frame_free(&frame);
    display_list_free(&list);
    return status;
}

tempera_status crop_scene(loader *work)
{
    tempera_scene *scene = work->scene;
    item_context stage = loader_context(work, scene->root->stage);
    int word = key_choice(&stage, &scene_crop_key);
    if (word == CROP_FALSE && !work->def->crop)
        return TEMPERA_OK;
    double margin = word == KEY_NO_CHOICE ? key_number(&stage, &scene_crop_key) : 0;
    box2 painted = BOX2_EMPTY;
    TRY(measure_frames(scene, &painted));
    if (box2_is_empty(painted))
        return TEMPERA_OK;
    // Whole pixels are cut off, so what was sharp stays sharp.
    painted = box2_widen(painted, margin * scene->scale - ROUNDING);
    vec2 corner = {floor(painted.low.x), floor(painted.low.y)};
    vec2 size = {maths_max(ceil(painted.high.x) - corner.x, 1),
                 maths_max(ceil(painted.high.y) - corner.y, 1)};
    if (maths_max(size.x, size.y) > PAINT_LARGEST_SIDE)
        return key_error(&stage, &scene_crop_key,
                         "with this margin the picture passes the limit of %d pixels a side",
                         PAINT_LARGEST_SIDE);
    scene->shown = (box2){corner, vec2_add(corner, size)};
    scene->width = (int32_t)size.x;
    scene->height = (int32_t)size.y;
    return TEMPERA_OK;
}
