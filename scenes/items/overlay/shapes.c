#include "scenes/items/overlay/shapes.h"

#include "scenes/items/common/drawing.h"

fill_look shape_fill(const item_style *style)
{
    bool has_stroke = style->stroke_source && color_alpha(style->stroke);
    return (fill_look){style_fill(style, has_stroke ? 0 : style->theme->palette[THEME_BLUE]),
                       style->fill_gradient, false};
}

/// A point is a dot even if it has only a stroke.
static fill_look fill_of(item_context *context, tempera_shape_kind kind, const item_style *style)
{
    if (kind == TEMPERA_SHAPE_SEGMENT)
        return (fill_look){0};
    if (kind == TEMPERA_SHAPE_POINT && !style->fill_source)
        return (fill_look){drawing_line_color(context, style), style->stroke_gradient, false};
    return shape_fill(style);
}

static tempera_color stroke_of(item_context *context, tempera_shape_kind kind,
                               const item_style *style)
{
    if (kind == TEMPERA_SHAPE_SEGMENT)
        return drawing_line_color(context, style);
    return kind == TEMPERA_SHAPE_POINT && !style->fill_source ? 0 : style_stroke(style, 0);
}

static double disc_radius(item_context *context, const tempera_shape *shape)
{
    return shape->kind == TEMPERA_SHAPE_POINT ? key_number(context, &shape_dot_radius_key)
                                              : shape->radius;
}

/// Outlines a box about the origin, and changes `placement` to put it where it belongs.
static void add_box(path_builder *out, vec2 size, double corner_radius, transform2 own,
                    transform2 *placement)
{
    *placement = transform2_compose(placement, &own);
    path_rect(out, (box2){vec2_scale(size, -0.5), vec2_scale(size, 0.5)}, corner_radius);
}

static void add_capsule(path_builder *out, const tempera_shape *capsule, transform2 *placement)
{
    vec2 axis = vec2_sub(capsule->to, capsule->from);
    double length = vec2_length(axis), width = 2 * capsule->radius;
    vec2 along = length > 0 ? vec2_unit(axis) : (vec2){1, 0};
    transform2 own = {along, vec2_perpendicular(along), vec2_step(capsule->from, axis, 0.5)};
    add_box(out, (vec2){length + width, width}, capsule->radius, own, placement);
}

/// The points are stretched, not the placement, so that the stroke keeps an even width.
static void add_ellipse(path_builder *out, const tempera_shape *ellipse)
{
    transform2 own = transform2_place(ellipse->size, ellipse->angle, ellipse->at);
    path_circle(out, (vec2){0, 0}, 0.5);
    path_transform_from(out, 0, &own);
}

/// `out` is empty. `placement` may be changed to suit.
static void add_outline(item_context *context, const tempera_shape *shape, path_builder *out,
                        transform2 *placement)
{
    if (shape->kind == TEMPERA_SHAPE_RECT) {
        add_box(out, shape->size, shape->corner_radius,
                transform2_place((vec2){1, 1}, shape->angle, shape->at), placement);
    } else if (shape->kind == TEMPERA_SHAPE_CAPSULE) {
        add_capsule(out, shape, placement);
    } else if (shape->kind == TEMPERA_SHAPE_ELLIPSE) {
        add_ellipse(out, shape);
    } else if (shape->kind == TEMPERA_SHAPE_POLYGON) {
        path_polyline(out, shape->points, shape->point_count, true, shape->corner_radius);
    } else if (shape->kind == TEMPERA_SHAPE_SEGMENT) {
        path_polyline(out, (vec2[]){shape->from, shape->to}, 2, false, 0);
    } else {
        path_circle(out, shape->at, disc_radius(context, shape));
    }
}

/// A polygon's corners come already turned. Turning them back lets a gradient turn with it.
static void undo_angle(item_context *context, path_builder *outline, transform2 *placement)
{
    double angle = key_number(context, &overlay_angle_key);
    transform2 back = transform2_place((vec2){1, 1}, -angle, (vec2){0, 0});
    path_transform_from(outline, 0, &back);
    transform2 turn = transform2_place((vec2){1, 1}, angle, (vec2){0, 0});
    *placement = transform2_compose(placement, &turn);
}

static tempera_status paint_parts(item_context *context, const tempera_shape *shape,
                                  const transform2 *placement, const item_style *style)
{
    fill_look fill = fill_of(context, shape->kind, style);
    tempera_color stroke = stroke_of(context, shape->kind, style);
    bool is_disc = shape->kind == TEMPERA_SHAPE_POINT || shape->kind == TEMPERA_SHAPE_CIRCLE;
    if (is_disc && !fill.gradient && transform2_keeps_shape(placement) &&
        !key_given(context, &pen_trim_key)) {
        double radius = disc_radius(context, shape) * vec2_length(placement->x);
        TRY(paint_add_circle(item_display_list(context), transform2_point(placement, shape->at),
                             radius, fill.color));
        fill.color = 0;
    }
    if (!color_alpha(fill.color) && !color_alpha(stroke))
        return item_status(context);

    // A whole fill has no use for the pen's keys, and there may be thousands of them.
    bool needs_pen =
        color_alpha(stroke) || key_given(context, &pen_trim_key) || item_written(context) < 1;
    line_look line =
        needs_pen ? line_look_read(context, stroke, drawing_line_width(style), STROKE_JOIN_MITER)
                  : line_look_plain(0, 0);
    line.gradient = shape->kind == TEMPERA_SHAPE_SEGMENT ? drawing_line_gradient(style)
                                                         : style->stroke_gradient;
    path_builder *outline = drawing_outline(context);
    if (!outline)
        return item_status(context);
    transform2 whole = *placement;
    add_outline(context, shape, outline, &whole);
    TRY(path_status(outline));
    if (shape->kind == TEMPERA_SHAPE_POLYGON && (fill.gradient || line.gradient))
        undo_angle(context, outline, &whole);
    TRY(fill_paint(context, path_of(outline), &whole, &fill, &line));
    return line_paint(context, path_of(outline), &whole, &line);
}

tempera_status shape_paint(item_context *context, const tempera_shape *shape,
                           const transform2 *placement, const item_style *style)
{
    if (style->opacity >= 1 || !style->stroke_source)
        return paint_parts(context, shape, placement, style);
    // Only a shape that another item paints, such as a ball, still has an opacity in its style.
    item_style opaque = *style;
    opaque.opacity = 1;
    TRY(item_begin_group(context, NULL, style->opacity));
    TRY(paint_parts(context, shape, placement, &opaque));
    return paint_end_group(item_display_list(context));
}

static tempera_status draw_shape(item_context *context)
{
    tempera_shape shape = shape_read(context);
    transform2 placement = item_parent_placement(context);
    item_style style = item_style_of(context);
    TRY(item_status(context));
    return shape_paint(context, &shape, &placement, &style);
}

static transform2 outline_shape(item_context *context, path_builder *out)
{
    tempera_shape shape = shape_read(context);
    transform2 placement = item_parent_placement(context);
    if (item_status(context) == TEMPERA_OK)
        add_outline(context, &shape, out, &placement);
    return placement;
}

static tempera_status placed_shape(item_context *context, tempera_shape *out)
{
    tempera_shape shape = shape_read(context);
    transform2 placement = item_parent_placement(context);
    TRY(item_status(context));
    return shape_place(context, &shape, &placement, out);
}

const item_kind overlay_point_kind = {.name = "point",
                                      .help = "A point, marked by a dot.",
                                      .example = "{at: [40, 30]}",
                                      .keys = KEYS(POINT_KEYS),
                                      .draw = draw_shape,
                                      .shape = placed_shape,
                                      .outline = outline_shape};

const item_kind overlay_circle_kind = {
    .name = "circle",
    .help = "A circle about `at`. With a stroke and no fill, it is hollow.",
    .example = "{at: [40, 30], radius: 20}",
    .keys = KEYS(CIRCLE_KEYS),
    .draw = draw_shape,
    .shape = placed_shape,
    .outline = outline_shape};

const item_kind overlay_rect_kind = {
    .name = "rect",
    .help = "A rectangle centred on `at`, and turned about it by `angle`.",
    .example = "{at: [40, 30], size: [50, 24], angle: 20, corner_radius: 4}",
    .keys = KEYS(RECT_KEYS),
    .draw = draw_shape,
    .shape = placed_shape,
    .outline = outline_shape};

const item_kind overlay_segment_kind = {
    .name = "segment",
    .help = "A straight line between two points. Collisions see no thickness.",
    .example = "{from: [10, 50], to: [70, 10]}",
    .keys = KEYS(SEGMENT_KEYS),
    .draw = draw_shape,
    .shape = placed_shape,
    .outline = outline_shape};

const item_kind overlay_polygon_kind = {
    .name = "polygon",
    .help = "A closed shape through three or more points, convex or not.",
    .example = "{points: [[10, 50], [40, 8], [70, 50], [40, 36]]}",
    .keys = KEYS(POLYGON_KEYS),
    .draw = draw_shape,
    .shape = placed_shape,
    .outline = outline_shape};

const item_kind overlay_capsule_kind = {
    .name = "capsule",
    .help = "A bar with round ends: all that lies within `radius` of the line between two points.",
    .example = "{from: [20, 40], to: [60, 20], radius: 12}",
    .keys = KEYS(CAPSULE_KEYS),
    .draw = draw_shape,
    .shape = placed_shape,
    .outline = outline_shape};

const item_kind overlay_ellipse_kind = {
    .name = "ellipse",
    .help = "An ellipse that fills a rect of the same `at`, `size` and `angle`.",
    .example = "{at: [40, 30], size: [60, 30], angle: 20}",
    .keys = KEYS(ELLIPSE_KEYS),
    .draw = draw_shape,
    .shape = placed_shape,
    .outline = outline_shape};
