// Marks that follow what they name: a brace, a box around, and an underline.
#include "renderer/path/path_measure.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/gradient.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/overlay/kinds.h"
#include "scenes/items/overlay/shapes.h"
#include "scenes/model/layout_keys.h"

static const key_spec of_key = {
    "of", KEY_VALUE, KEY_TARGET | KEY_REQUIRED,
    .help = "What it marks: an item's id, a part such as `eq.lhs`, a point, or a list of these."};
static const key_spec gap_key = {"gap", KEY_NUMBER, .fallback = "8",
                                 .help = "The pixels between it and what it marks."};

// Boxes and underlines.

static const key_spec shape_key = {"shape", KEY_CHOICE, .fallback = "box",
                                   .choices = WORDS("box", "ellipse", "circle"),
                                   .help = "Its shape."};
static const key_spec corner_key = {"corner_radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "6",
                                    .help = "Rounds the corners of a box."};

enum {
    SHAPE_BOX,
    SHAPE_ELLIPSE,
    SHAPE_CIRCLE,
};

static transform2 outline_surround(item_context *context, path_builder *out)
{
    box2 box = key_target(context, &of_key).box;
    double gap = key_number(context, &gap_key);
    vec2 center = box2_anchor(box, (vec2){0, 0}), half = vec2_sub(box.high, center);
    int shape = key_choice(context, &shape_key);
    if (shape == SHAPE_BOX)
        path_rect(out, box2_widen(box, gap), key_number(context, &corner_key));
    else if (shape == SHAPE_CIRCLE)
        path_circle(out, center, vec2_length(half) + gap);
    else // The least ellipse through a box's corners.
        path_ellipse(out, center, vec2_step((vec2){gap, gap}, half, sqrt(2)));
    return item_placement(context);
}

static transform2 outline_underline(item_context *context, path_builder *out)
{
    box2 box = key_target(context, &of_key).box;
    double y = box.high.y + key_number(context, &gap_key);
    path_polyline(out, (vec2[]){{box.low.x, y}, {box.high.x, y}}, 2, false, 0);
    return item_placement(context);
}

/// With no colours of its own it is a line in the theme's orange. A box may be filled instead.
static tempera_status draw_mark(item_context *context)
{
    const item_kind *kind = item_kind_of(context->item);
    path_view outline = {0};
    transform2 placement;
    TRY(drawing_build(context, kind->outline, &outline, &placement));
    item_style style = item_style_of(context);
    bool has_fill = style.fill_source >= STYLE_GIVEN;
    bool is_filled = has_fill && kind == &overlay_surround_kind;
    line_look line = has_fill && !is_filled
                         ? line_look_of_line(context, &style)
                         : line_look_of_border(context, &style, STROKE_JOIN_ROUND);
    if (!has_fill)
        line.color = style_stroke(&style, style.theme->palette[THEME_ORANGE]);
    fill_look fill = {is_filled ? style_fill(&style, 0) : 0, style.fill_gradient, false};
    TRY(fill_paint(context, outline, &placement, &fill, &line));
    return line_paint(context, outline, &placement, &line);
}

const item_kind overlay_surround_kind = {
    .name = "surround",
    .help = "A box, ellipse or circle around something, which it follows.",
    .example = "{of: [[20, 20], [60, 40]], shape: ellipse}",
    .keys = KEYS(&of_key, &gap_key, &shape_key, &corner_key, PEN_KEYS),
    .draw = draw_mark,
    .outline = outline_surround};

const item_kind overlay_underline_kind = {.name = "underline",
                                          .help = "A line under something, which it follows.",
                                          .example = "{of: [[20, 20], [60, 40]]}",
                                          .keys = KEYS(&of_key, &gap_key, PEN_KEYS),
                                          .draw = draw_mark,
                                          .outline = outline_underline};

// Braces.

static const key_spec brace_of_key = {
    "of", KEY_VALUE, KEY_TARGET,
    .help = "What it spans: an item's id, a part such as `eq.lhs`, or a list of these."};
static const key_spec side_key = {"side", KEY_CHOICE, .fallback = "bottom",
                                  .choices = WORDS("left", "right", "top", "bottom"),
                                  .help = "The side of `of` that it stands on."};
static const key_spec from_key = {
    "from", KEY_VALUE, KEY_TARGET,
    .help =
        "Instead of `of`: the point or item where it starts. From left to right, it hangs below."};
static const key_spec to_key = {"to", KEY_VALUE, KEY_TARGET, .help = "Where it ends."};
static const key_spec depth_key = {"depth", KEY_NUMBER, KEY_POSITIVE, "18",
                                   .help = "The pixels from its ends to its tip."};
static const key_spec label_key = {"text", KEY_TEXT, .help = "A label at its tip."};

// As fractions of a brace's depth.
static const double BRACE_THICKNESS = 0.17;
static const double LABEL_GAP = 0.5;

/// Its x runs along the brace from its middle, and its y out to the tip.
typedef struct {
    transform2 placement;
    double half_length, depth;
} brace;

static brace read_brace(item_context *context)
{
    vec2 from, to;
    bool has_ends = key_given(context, &from_key) && key_given(context, &to_key);
    if (has_ends == key_given(context, &brace_of_key))
        key_error(context, &brace_of_key, "a brace needs either 'of', or 'from' and 'to'");
    vec2 outward = anchor_direction(ANCHOR_LEFT + key_choice(context, &side_key));
    vec2 along = {outward.y, -outward.x};
    if (has_ends) {
        from = box2_anchor(key_target(context, &from_key).box, (vec2){0, 0});
        to = box2_anchor(key_target(context, &to_key).box, (vec2){0, 0});
        along = vec2_distance(to, from) > 0 ? vec2_unit(vec2_sub(to, from)) : along;
        outward = vec2_perpendicular(along);
    } else {
        box2 box = key_target(context, &brace_of_key).box;
        from = box2_anchor(box, vec2_sub(outward, along));
        to = box2_anchor(box, vec2_add(outward, along));
    }
    vec2 middle = vec2_step(vec2_mix(from, to, 0.5), outward, key_number(context, &gap_key));
    double half_length = vec2_distance(to, from) / 2;
    // A short brace is shallower, so that its four curls keep their shape.
    double depth = maths_min(key_number(context, &depth_key), 0.8 * half_length);
    return (brace){{along, outward, middle}, half_length, depth};
}

/// Each half is thick along its arm, and curls to a point at the end and at the tip.
static void add_brace(path_builder *out, const brace *shape)
{
    double depth = shape->depth, curl = maths_min(0.8 * depth, shape->half_length / 2);
    double near = depth * (1 - BRACE_THICKNESS) / 2, far = depth - near;
    for (int half = 0; half < 2; half++) {
        double way = half ? 1 : -1, end = way * shape->half_length, in = way * curl;
        path_move(out, (vec2){end, 0});
        path_quad(out, (vec2){end - 0.1 * in, far}, (vec2){end - in, far});
        path_line(out, (vec2){in, far});
        path_quad(out, (vec2){0.25 * in, far}, (vec2){0, depth});
        path_quad(out, (vec2){0.1 * in, near}, (vec2){in, near});
        path_line(out, (vec2){end - in, near});
        path_quad(out, (vec2){end - 0.25 * in, near}, (vec2){end, 0});
        path_close(out);
    }
    path_transform_from(out, 0, &shape->placement);
}

static tempera_status paint_label(item_context *context, const brace *shape,
                                  const transform2 *outer)
{
    const char *words = key_string(context, &label_key);
    source_place place = key_place(context, &label_key);
    text_look look = text_look_read(context, item_data(context->item), TEXT_CENTER, TEXT_MIDDLE);
    drawing_tools *tools = drawing_tools_of(context);
    TRY(item_status(context));
    if (!*words || !(look.style.size > 0))
        return TEMPERA_OK;
    text_block block;
    TRY(text_layout(&tools->setter, words, &look.style, place, &block, item_report(context)));
    // Far enough out that the label's nearest corner clears the tip, at any slant.
    vec2 out = shape->placement.y, size = box2_size(block.box);
    double beyond = shape->depth + LABEL_GAP * key_number(context, &depth_key) +
                    (fabs(out.x) * size.x + fabs(out.y) * size.y) / 2;
    transform2 at_tip = transform2_translation(vec2_step(shape->placement.origin, out, beyond));
    transform2 placement = transform2_compose(outer, &at_tip);
    look.stroke = 0;
    return text_paint(context, item_display_list(context), words, place, &placement, &look);
}

static tempera_status draw_brace(item_context *context)
{
    brace shape = read_brace(context);
    item_style style = item_style_of(context);
    transform2 placement = item_placement(context);
    path_builder *outline = drawing_outline(context);
    if (!outline)
        return item_status(context);
    add_brace(outline, &shape);
    TRY(path_status(outline));
    paint_source source =
        gradient_paint(drawing_line_gradient(&style), drawing_line_color(context, &style),
                       path_tight_bounds(path_of(outline)));
    TRY(paint_fill_with(item_display_list(context), path_of(outline), &placement, false, &source));
    return paint_label(context, &shape, &placement);
}

const item_kind overlay_brace_kind = {
    .name = "brace",
    .help = "A curly brace along one side of something or between two points, with a label.",
    .example = "{from: [10, 10], to: [70, 10], text: a}",
    .keys = KEYS(&brace_of_key, &side_key, &from_key, &to_key, &gap_key, &depth_key, &label_key,
                 TEXT_LOOK_KEYS),
    .load = text_font_load,
    .draw = draw_brace};
