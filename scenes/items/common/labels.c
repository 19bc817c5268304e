#include "scenes/items/common/labels.h"

#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"

/// The least room between labels side by side, and one above another, in ems.
static const vec2 CLEARANCE = {0.45, 0.2};

/// In ems. The box of one line of plain text is no taller than this.
static const double LINE_HEIGHT = 1.3;

tempera_status label_pen_attach(label_pen *pen, vec3 point, bool hides)
{
    billboard_sheet sheet;
    TRY(item_status(pen->context));
    TRY(draw_list_add_billboard(item_draw_list(pen->context), point, hides, &sheet));
    pen->list = sheet.list;
    pen->placement = sheet.placement;
    return TEMPERA_OK;
}

const char *label_keep(item_context *context, buffer *text)
{
    const char *kept = buffer_keep(text, item_scratch(context));
    item_fail(context, status_of_memory(kept));
    return kept ? kept : "";
}

vec2 label_size(const label_pen *pen, const char *words)
{
    drawing_tools *tools = drawing_tools_of(pen->context);
    text_block block;
    if (!*words || item_status(pen->context) != TEMPERA_OK ||
        item_fail(pen->context, text_layout(&tools->setter, words, &pen->style, pen->place, &block,
                                            item_report(pen->context))) != TEMPERA_OK)
        return (vec2){0, 0};
    vec2 size = box2_size(block.box);
    double beyond_a_line = maths_max(size.y - LINE_HEIGHT * pen->style.size, 0);
    return (vec2){size.x, LABEL_DIGIT_HEIGHT * pen->style.size + beyond_a_line};
}

box2 label_box_toward(const label_pen *pen, const char *words, vec2 toward, double gap)
{
    vec2 half = vec2_scale(label_size(pen, words), 0.5);
    vec2 center = {toward.x * (half.x + gap), toward.y * (half.y + gap)};
    return (box2){vec2_sub(center, half), vec2_add(center, half)};
}

tempera_status label_paint(const label_pen *pen, const char *words, vec2 at, text_align align,
                           text_valign valign, double degrees)
{
    text_look look = {.style = pen->style, .color = pen->color};
    look.style.align = align;
    look.style.valign = valign;
    transform2 own = transform2_place((vec2){1, 1}, degrees, at);
    transform2 placement = transform2_compose(&pen->placement, &own);
    return text_paint(pen->context, pen->list, words, pen->place, &placement, &look);
}

tempera_status label_paint_in(const label_pen *pen, const char *words, box2 box)
{
    return label_paint(pen, words, box2_center(box), TEXT_CENTER, TEXT_MIDDLE, 0);
}

tempera_status label_rule(const label_pen *pen, vec2 from, vec2 to, const stroke_pen *stroke)
{
    return paint_add_stroke(pen->list, path_of_segment((const vec2[]){from, to}), &pen->placement,
                            stroke, pen->color);
}

bool labels_touch(box2 a, box2 b, double text_size)
{
    vec2 room = vec2_scale(CLEARANCE, text_size);
    return box2_meets((box2){vec2_sub(a.low, room), vec2_add(a.high, room)}, b);
}

bool label_space_take(const label_pen *pen, label_space *space, box2 box)
{
    for (const label_space *taken = space->earlier; taken; taken = taken->earlier)
        if (labels_touch(taken->box, box, pen->style.size))
            return false;
    label_space *added = item_take(pen->context, 1, sizeof *added);
    if (!added)
        return false;
    *added = (label_space){space->earlier, box};
    space->earlier = added;
    return true;
}
