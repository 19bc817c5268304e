#include "scenes/items/common/drawing.h"
#include "scenes/items/common/pen_keys.h"
#include "scenes/items/world/kinds.h"
#include "scenes/items/world/looks.h"

#define LINE_KEYS &look_behind_key, HEAD_KEYS, PEN_KEYS

static const key_spec points_key = {"points", KEY_POINTS3, KEY_REQUIRED,
                                    .help = "The points that it joins, as a list of [x, y, z]."};
static const key_spec closed_key = {"closed", KEY_BOOL, .fallback = "false",
                                    .help = "Whether it returns to its start."};
static const key_spec point_key = {"point", KEY_VEC3, KEY_REQUIRED | KEY_GAPS, .locals = WORDS("u"),
                                   .help = "The curve's [x, y, z], as expressions of u."};
static const key_spec from_key = {"from", KEY_VEC3, .fallback = "[0, 0, 0]", .help = "Its tail."};
static const key_spec to_key = {"to", KEY_VEC3, KEY_REQUIRED, .help = "Its tip."};

static const key_spec radius_key = {"radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "1",
                                    .help = "The radius, in the world's units."};
static const key_spec axis_key = {"axis", KEY_VEC3, KEY_AXIS, .fallback = "[0, 0, 1]",
                                  .help =
                                      "What it turns about, which may be an axis such as `x`. "
                                      "Angles count from +x about z, +y about x, and +z about y."};
static const key_spec first_angle_key = {
    "from", KEY_NUMBER, .fallback = "0",
    .help = "Where it starts, in degrees anticlockwise as seen from the end of the axis."};
static const key_spec last_angle_key = {"to", KEY_NUMBER, .fallback = "90",
                                        .help = "Where it ends; below `from`, it runs clockwise."};
static const key_spec between_key = {
    "between", KEY_POINTS3, .min = 2,
    .help = "Instead of `axis`, `from` and `to`: two directions, whose angle it marks."};

static tempera_status add_line(item_context *context, polyline course, tempera_color color,
                               const item_style *style)
{
    line_style line = line_style_read(context, color, drawing_line_width(style),
                                      item_kind_of(context->item) == &world_arrow_kind);
    line.closed = key_bool(context, &closed_key);
    transform3 place = item_world_placement(context);
    TRY(item_status(context));
    return polyline_add_to_world(course, item_draw_list(context), &place, &line);
}

static tempera_status draw_through(item_context *context, polyline course)
{
    item_style style = item_style_of(context);
    return add_line(context, course, drawing_line_color(context, &style), &style);
}

static tempera_status draw_line(item_context *context)
{
    uint32_t count;
    const vec3 *points = key_points3(context, &points_key, &count);
    return draw_through(context, (polyline){points, count});
}

static tempera_status draw_arrow(item_context *context)
{
    vec3 ends[2];
    ends[0] = key_vec3(context, &from_key);
    ends[1] = key_vec3(context, &to_key);
    return draw_through(context, (polyline){ends, COUNT_OF(ends)});
}

static tempera_status draw_curve(item_context *context)
{
    return draw_through(context, curve_read(context, &point_key));
}

typedef ARRAY(vec3) point_array;

static void release_points(void *tool)
{
    ARRAY_FREE((point_array *)tool);
}

/// This thread's room for so many points; NULL on failure.
static vec3 *room_for_points(item_context *context, size_t count)
{
    static const workspace_tool tool = {sizeof(point_array), release_points};
    point_array *points = item_tool(context, &tool);
    if (!points || item_fail(context, status_of_memory(ARRAY_RESERVE(points, count))))
        return NULL;
    return points->items;
}

/// Degrees count from `zero` toward `quarter`, which are unit vectors at right angles.
typedef struct {
    vec3 zero, quarter;
    double from, sweep;
} arc_plane;

static arc_plane arc_about_axis(item_context *context)
{
    vec3 axis = vec3_unit(key_vec3(context, &axis_key));
    if (vec3_length(axis) == 0)
        key_error(context, &axis_key, "an axis needs a direction, which [0, 0, 0] lacks");
    arc_plane arc = {vec3_across(axis), vec3_cross(axis, vec3_across(axis)), 0, 0};
    arc.from = key_number(context, &first_angle_key);
    arc.sweep = maths_clamp(key_number(context, &last_angle_key) - arc.from, -360, 360);
    return arc;
}

static arc_plane arc_between(item_context *context)
{
    uint32_t count;
    const vec3 *directions = key_points3(context, &between_key, &count);
    if (count != 2) {
        key_error(context, &between_key, "'between' takes two directions, but has %u", count);
        return (arc_plane){0};
    }
    vec3 zero = vec3_unit(directions[0]), last = vec3_unit(directions[1]);
    vec3 aside = vec3_step(last, zero, -vec3_dot(last, zero));
    double sine = vec3_length(aside);
    return (arc_plane){zero, sine > 1e-9 ? vec3_unit(aside) : vec3_across(zero), 0,
                       maths_degrees(maths_atan2(sine, vec3_dot(last, zero)))};
}

static tempera_status add_arc(item_context *context, sides_chooser *choose)
{
    arc_plane arc =
        key_given(context, &between_key) ? arc_between(context) : arc_about_axis(context);
    double radius = key_number(context, &radius_key);
    item_style style = item_style_of(context);
    transform3 place = item_world_placement(context);
    uint32_t sides = choose(context, &place, radius, radius);
    size_t steps = 1 + (size_t)(sides * fabs(arc.sweep) / 360);
    vec3 *points = room_for_points(context, steps + 2);
    if (!points)
        return item_status(context);
    for (size_t i = 0; i <= steps; i++) {
        sin_cos angle = maths_sin_cos_degrees(arc.from + arc.sweep * (double)i / (double)steps);
        points[i] =
            vec3_step(vec3_scale(arc.zero, radius * angle.cos), arc.quarter, radius * angle.sin);
    }
    if (style.fill_source < STYLE_GIVEN || !color_alpha(style.fill))
        return draw_through(context, (polyline){points, steps + 1});
    points[steps + 1] = (vec3){0, 0, 0};
    TRY(draw_list_add_polygon(item_draw_list(context), points,
                              fabs(arc.sweep) < 360 ? steps + 2 : steps, &place,
                              &(material){.fill = style_fill(&style, 0), .unlit = true}));
    return add_line(context, (polyline){points, steps + 1}, style_stroke(&style, 0), &style);
}

static tempera_status draw_arc(item_context *context)
{
    return add_arc(context, sides_for_drawing);
}

static tempera_status bound_arc(item_context *context)
{
    return add_arc(context, sides_for_bounds);
}

const item_kind world_line_kind = {.name = "line",
                                   .help = "A line through points, with a width in pixels.",
                                   .example = "{points: [[0, 0, 0], [1, 1, 0], [2, 0, 1]]}",
                                   .keys = KEYS(&points_key, &closed_key, LINE_KEYS),
                                   .draw = draw_line};

const item_kind world_curve_kind = {
    .name = "curve",
    .help = "A curve whose points are an expression of u.",
    .example = "{point: [cos(u), u / 8, sin(u)], u: [0, 6 * pi]}",
    .keys = KEYS(&point_key, &curve_range_key, &curve_steps_key, &closed_key, LINE_KEYS),
    .draw = draw_curve};

const item_kind world_arrow_kind = {.name = "arrow",
                                    .help = "An arrow whose head keeps its size in pixels.",
                                    .example = "{to: [1, 2, 0]}",
                                    .keys = KEYS(&from_key, &to_key, LINE_KEYS),
                                    .draw = draw_arrow};

const item_kind world_arc_kind = {
    .name = "arc",
    .help = "Part of a circle about `at`, as for marking an angle. A fill colours its sector.",
    .example = "{axis: [0, 1, 0], to: 120, head: end}",
    .keys =
        KEYS(&radius_key, &axis_key, &first_angle_key, &last_angle_key, &between_key, LINE_KEYS),
    .draw = draw_arc,
    .bounds = bound_arc};
