#include "scenes/items/cube/drawing/drawing.h"

#include "renderer/display/paint_text.h"
#include "scenes/items/cube/figure/keys.h"

// In pieces.
#define LABEL_SIZE 0.5
#define WIDEST_LABEL 0.68

tempera_status cube_board_open(const cube_drawing *drawing, cube_board *out)
{
    *out = (cube_board){0};
    vec3 center = drawing->place.origin;
    vec2 beside;
    if (!draw_list_project(drawing->space, center, &out->origin) ||
        !draw_list_project(drawing->space, vec3_add(center, drawing->right), &beside))
        return TEMPERA_OK;
    out->edge = vec2_distance(beside, out->origin);
    // A cube too small to see, or at the very eye, has no board.
    if (!(out->edge > 1e-3 && out->edge < 1e7))
        return TEMPERA_OK;
    billboard_sheet sheet;
    TRY(draw_list_add_billboard(drawing->space, center, false, &sheet));
    out->list = sheet.list;
    out->placement = sheet.placement;
    return TEMPERA_OK;
}

int cube_prints_at(const cube_drawing *drawing, int place, cube_print out[CUBE_MAX_PRINTS])
{
    int count = cube_prints_of(drawing->figure, drawing->moment.done,
                               drawing->tools->arrangement[place], place, out);
    for (int i = 0; i < count; i++)
        out[i].tint = color_fade(out[i].tint, drawing->look.sticker_opacity);
    return count;
}

vec3 cube_vector(cube_point point)
{
    return (vec3){point.along[0], point.along[1], point.along[2]};
}

vec3 cube_face_point(cube_face face, vec2 on_face, double height)
{
    const cube_face_frame *frame = &cube_face_frames[face];
    vec3 point = vec3_scale(cube_vector(frame->out), height);
    point = vec3_step(point, cube_vector(frame->right), on_face.x);
    return vec3_step(point, cube_vector(frame->down), on_face.y);
}

tempera_status cube_paint_label(const cube_drawing *drawing, int place, display_list *list,
                                const transform2 *on_sticker)
{
    const char *label = drawing->figure->markings[drawing->tools->arrangement[place]].label;
    if (!label)
        return TEMPERA_OK;
    text_style style = {
        .size = LABEL_SIZE, .bold = true, .align = TEXT_CENTER, .valign = TEXT_MIDDLE};
    text_block block;
    TRY(text_layout(drawing->setter, label, &style, key_place(drawing->context, &cube_labels_key),
                    &block, item_report(drawing->context)));
    double fit = WIDEST_LABEL / maths_max(WIDEST_LABEL, block.box.high.x - block.box.low.x);
    transform2 shrink = transform2_place((vec2){fit, fit}, 0, (vec2){0, 0});
    transform2 placement = transform2_compose(on_sticker, &shrink);
    tempera_color ground = cube_color_at(drawing, place);
    tempera_color ink = drawing_ink_on(color_alpha(ground) ? ground : drawing->look.body);
    return paint_text(list, &block, &placement, color_fade(ink, drawing->look.opacity));
}
