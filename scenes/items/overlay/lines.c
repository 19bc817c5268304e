#include "scenes/items/overlay/kinds.h"

#include "scenes/eval/bounds.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/pen_keys.h"
#include "scenes/items/overlay/shapes.h"

/// In degrees: the centre of an arc that bends less is too far away to be precise.
static const double STRAIGHT = 0.01;

static const key_spec arrow_from_key = {
    "from", KEY_VALUE, KEY_TARGET | KEY_REQUIRED,
    .help = "Where it starts: a point, or an item's id or a part, at whose edge it starts."};
static const key_spec arrow_to_key = {"to", KEY_VALUE, KEY_TARGET | KEY_REQUIRED,
                                      .help = "Where it ends, likewise."};
static const key_spec arrow_gap_key = {"gap", KEY_NUMBER, .fallback = "8",
                                       .help =
                                           "The pixels between an end and the item that it names."};
static const key_spec bend_key = {
    "bend",
    KEY_NUMBER,
    0,
    "0",
    .min = -359,
    .max = 359,
    .help = "Degrees through which it turns on its way, clockwise if positive."};
static const key_spec line_points_key = {"points", KEY_POINTS2, KEY_REQUIRED,
                                         .help = "The points that it joins, as a list of [x, y]."};
static const key_spec closed_key = {
    "closed", KEY_BOOL, 0, "false",
    .help = "Whether it returns to its start. Only then does `fill` colour its inside."};
static const key_spec smooth_key = {"smooth", KEY_BOOL, 0, "false",
                                    .help = "Whether it curves smoothly through its points."};
static const key_spec curve_point_key = {"point", KEY_VEC2, KEY_REQUIRED | KEY_GAPS,
                                         .locals = WORDS("u"),
                                         .help = "The curve's [x, y], as expressions of u."};
static const key_spec arc_radius_key = {"radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "40",
                                        .help = "The radius in pixels."};
static const key_spec arc_from_key = {"from", KEY_NUMBER, 0, "0",
                                      .help = "Where it starts, in degrees clockwise from +x."};
static const key_spec arc_to_key = {"to", KEY_NUMBER, 0, "90",
                                    .help = "Where it ends; below `from`, it runs anticlockwise."};

static bool has_own_fill(const item_style *style)
{
    return style->fill_source >= STYLE_GIVEN && color_alpha(style->fill);
}

/// The inside of an arc is its sector.
static tempera_status fill_inside(item_context *context, path_view outline,
                                  const transform2 *placement, const item_style *style,
                                  const line_look *line)
{
    drawing_tools *tools = drawing_tools_of(context);
    TRY(item_status(context));
    if (item_kind_of(context->item) == &overlay_arc_kind) {
        path_clear(&tools->inside);
        path_append(&tools->inside, outline, &TRANSFORM2_IDENTITY);
        path_line(&tools->inside, (vec2){0, 0});
        path_close(&tools->inside);
        TRY(path_status(&tools->inside));
        outline = path_of(&tools->inside);
    }
    fill_look fill = {style_fill(style, 0), style->fill_gradient, false};
    return fill_paint(context, outline, placement, &fill, line);
}

static tempera_status draw_line(item_context *context)
{
    const item_kind *kind = item_kind_of(context->item);
    path_view outline = {0};
    transform2 placement;
    TRY(drawing_build(context, kind->outline, &outline, &placement));
    item_style style = item_style_of(context);
    // Unless it has an inside, a fill is one more way to give the line's colour.
    bool is_filled =
        has_own_fill(&style) && (kind == &overlay_arc_kind || key_bool(context, &closed_key));
    line_look line = is_filled ? line_look_of_border(context, &style, STROKE_JOIN_ROUND)
                               : line_look_of_line(context, &style);
    line_look_read_heads(context, kind == &overlay_arrow_kind, &line);
    if (is_filled)
        TRY(fill_inside(context, outline, &placement, &style, &line));
    return line_paint(context, outline, &placement, &line);
}

static void add_bent_line(path_builder *out, vec2 from, vec2 to, double bend)
{
    if (fabs(bend) < STRAIGHT) {
        path_polyline(out, (vec2[]){from, to}, 2, false, 0);
        return;
    }
    sin_cos half = maths_sin_cos_degrees(bend / 2);
    vec2 center = vec2_step(vec2_mix(from, to, 0.5), vec2_perpendicular(vec2_sub(to, from)),
                            half.cos / half.sin / 2);
    vec2 spoke = vec2_sub(from, center);
    path_arc(out, center, vec2_length(spoke), maths_degrees(maths_atan2(spoke.y, spoke.x)), bend);
}

/// Just outside its target, on the way to the other end turned by so many degrees.
static vec2 arrow_end(item_context *context, const item_target *own, const item_target *other,
                      double degrees)
{
    if (own->is_point)
        return own->box.low;
    vec2 center = box2_center(own->box);
    vec2 way = vec2_unit(vec2_sub(box2_center(other->box), center));
    way = vec2_turn(way, maths_sin_cos_degrees(degrees));
    return vec2_step(center, way,
                     target_reach(context, own, way, key_number(context, &arrow_gap_key)));
}

static transform2 outline_arrow(item_context *context, path_builder *out)
{
    item_target from = key_target(context, &arrow_from_key),
                to = key_target(context, &arrow_to_key);
    double bend = key_number(context, &bend_key);
    vec2 start = arrow_end(context, &from, &to, -bend / 2);
    add_bent_line(out, start, arrow_end(context, &to, &from, bend / 2), bend);
    return item_placement(context);
}

static transform2 outline_line(item_context *context, path_builder *out)
{
    uint32_t count;
    const vec2 *points = key_points2(context, &line_points_key, &count);
    bool closed = key_bool(context, &closed_key);
    if (key_bool(context, &smooth_key))
        path_smooth(out, points, count, closed);
    else
        path_polyline(out, points, count, closed, key_number(context, &shape_corner_radius_key));
    return item_placement(context);
}

static transform2 outline_curve(item_context *context, path_builder *out)
{
    polyline_trace(curve_read(context, &curve_point_key), out);
    if (key_bool(context, &closed_key) && path_contour_count(path_of(out)) == 1)
        path_close(out);
    return item_placement(context);
}

static transform2 outline_arc(item_context *context, path_builder *out)
{
    double radius = key_number(context, &arc_radius_key);
    double from = key_number(context, &arc_from_key);
    path_arc(out, (vec2){0, 0}, radius, from, key_number(context, &arc_to_key) - from);
    return item_placement(context);
}

const item_kind overlay_arrow_kind = {.name = "arrow",
                                      .help = "An arrow, straight or bent, whose tip lies on `to`.",
                                      .example = "{from: [10, 50], to: [70, 20], bend: 40}",
                                      .keys = KEYS(&arrow_from_key, &arrow_to_key, &arrow_gap_key,
                                                   &bend_key, HEAD_KEYS, OVERLAY_PLACEMENT_KEYS,
                                                   PEN_KEYS),
                                      .draw = draw_line,
                                      .outline = outline_arrow};

const item_kind overlay_line_kind = {
    .name = "line",
    .help = "A line through points, straight between them or smooth.",
    .example = "{points: [[10, 50], [30, 10], [50, 40], [70, 20]], smooth: true}",
    .keys = KEYS(&line_points_key, &closed_key, &smooth_key, &shape_corner_radius_key, HEAD_KEYS,
                 OVERLAY_PLACEMENT_KEYS, PEN_KEYS),
    .draw = draw_line,
    .outline = outline_line};

const item_kind overlay_curve_kind = {
    .name = "curve",
    .help = "A curve whose points are an expression of u.",
    .example = "{point: [10 + 10 * u, 30 - 20 * sin(u)], u: [0, 2 * pi]}",
    .keys = KEYS(&curve_point_key, &curve_range_key, &curve_steps_key, &closed_key, HEAD_KEYS,
                 OVERLAY_PLACEMENT_KEYS, PEN_KEYS),
    .draw = draw_line,
    .outline = outline_curve};

const item_kind overlay_arc_kind = {
    .name = "arc",
    .help = "Part of a circle about `at`, as for marking an angle. A fill colours its sector.",
    .example = "{at: [20, 50], radius: 35, from: 0, to: -60, head: end}",
    .keys = KEYS(&arc_radius_key, &arc_from_key, &arc_to_key, HEAD_KEYS, OVERLAY_PLACEMENT_KEYS,
                 PEN_KEYS),
    .draw = draw_line,
    .outline = outline_arc};
