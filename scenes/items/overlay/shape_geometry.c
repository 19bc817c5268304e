// Reading a shape from its keys, and placing it for collision tests.
#include <string.h>

#include "collision/shapes/round.h"
#include "collision/shapes/shape.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/overlay/shapes.h"

/// Pixels. Rounded corners that a group stretches unevenly collide as chords this close to them.
#define DISTORTED_FLATNESS 1e-3

const key_spec shape_radius_key = {"radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "10",
                                   .help = "The radius in pixels."};
const key_spec shape_dot_radius_key = {
    "radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "4",
    .help = "The radius of the dot that marks it. The point itself has no size."};
const key_spec shape_size_key = {"size", KEY_VEC2, KEY_NOT_NEGATIVE | KEY_SPREADS, "[100, 100]",
                                 .help = "The width and height in pixels."};
const key_spec shape_from_key = {"from", KEY_VEC2, KEY_REQUIRED, .help = "Where it starts."};
const key_spec shape_to_key = {"to", KEY_VEC2, KEY_REQUIRED, .help = "Where it ends."};
const key_spec shape_points_key = {"points", KEY_POINTS2, KEY_REQUIRED, .min = 3,
                                   .help = "The corners, as a list of [x, y]."};
const key_spec shape_corner_radius_key = {"corner_radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "0",
                                          .help = "Rounds the corners, for collisions too."};
const key_spec shape_velocity_key = {
    "velocity", KEY_VEC2, 0, "[0, 0]",
    .help = "Pixels a second, for collide to sweep or simulate to move it by."};
const key_spec shape_spin_key = {
    "spin", KEY_NUMBER, 0, "0",
    .help = "Degrees a second, for collide to sweep or simulate to turn it by."};

static void set_placed_points(item_context *context, const vec2 *points, size_t count,
                              const transform2 *placement, tempera_shape *out)
{
    vec2 *placed = item_take(context, count, sizeof *placed);
    out->kind = TEMPERA_SHAPE_POLYGON;
    out->points = placed;
    out->point_count = placed ? count : 0;
    for (size_t i = 0; i < out->point_count; i++)
        placed[i] = transform2_point(placement, points[i]);
}

static void read_polygon(item_context *context, tempera_shape *shape)
{
    uint32_t count;
    const vec2 *points = key_points2(context, &shape_points_key, &count);
    vec2 at = key_vec2(context, &overlay_at_key);
    vec2 scale = key_vec2(context, &overlay_scale_key);
    transform2 own = transform2_place(scale, key_number(context, &overlay_angle_key), at);
    set_placed_points(context, points, count, &own, shape);
}

static tempera_shape_kind kind_named(const char *name)
{
    static const char *const names[] = {
        [TEMPERA_SHAPE_POINT] = "point",     [TEMPERA_SHAPE_CIRCLE] = "circle",
        [TEMPERA_SHAPE_RECT] = "rect",       [TEMPERA_SHAPE_SEGMENT] = "segment",
        [TEMPERA_SHAPE_POLYGON] = "polygon", [TEMPERA_SHAPE_CAPSULE] = "capsule",
        [TEMPERA_SHAPE_ELLIPSE] = "ellipse"};
    size_t kind = 0;
    while (name[0] != names[kind][0] || strcmp(name, names[kind]) != 0)
        kind++;
    return (tempera_shape_kind)kind;
}

tempera_shape shape_read(item_context *context)
{
    tempera_shape_kind kind = kind_named(item_kind_of(context->item)->name);
    tempera_shape shape = {.struct_size = sizeof shape, .kind = kind};
    bool has_size = kind == TEMPERA_SHAPE_RECT || kind == TEMPERA_SHAPE_ELLIPSE;
    if (kind == TEMPERA_SHAPE_POLYGON) {
        read_polygon(context, &shape);
    } else if (kind == TEMPERA_SHAPE_SEGMENT || kind == TEMPERA_SHAPE_CAPSULE) {
        shape.from = key_vec2(context, &shape_from_key);
        shape.to = key_vec2(context, &shape_to_key);
    } else {
        shape.at = key_vec2(context, &overlay_at_key);
    }
    if (kind == TEMPERA_SHAPE_CIRCLE || kind == TEMPERA_SHAPE_CAPSULE)
        shape.radius = key_number(context, &shape_radius_key);
    if (has_size) {
        shape.size = key_vec2(context, &shape_size_key);
        shape.angle = key_number(context, &overlay_angle_key);
    }
    if (has_size || kind == TEMPERA_SHAPE_CAPSULE)
        shape.spin = key_number(context, &shape_spin_key);
    if (kind == TEMPERA_SHAPE_RECT || kind == TEMPERA_SHAPE_POLYGON)
        shape.corner_radius = key_number(context, &shape_corner_radius_key);
    shape.velocity = key_vec2(context, &shape_velocity_key);
    return shape;
}

static double heading_of(vec2 direction)
{
    return maths_degrees(maths_atan2(direction.y, direction.x));
}

/// For a placement that only moves, turns, mirrors and scales evenly.
static void place_similar(const transform2 *placement, tempera_shape *shape)
{
    double scale = vec2_length(placement->x);
    double sense = vec2_cross(placement->x, placement->y) < 0 ? -1 : 1;
    shape->radius *= scale;
    shape->corner_radius *= scale;
    shape->size = vec2_scale(shape->size, scale);
    shape->angle = heading_of(placement->x) + sense * shape->angle;
    shape->spin *= sense;
}

/// The images of two axes are conjugate diameters; the new axes lie where the radius is extreme.
static void distort_ellipse(const transform2 *placement, tempera_shape *shape)
{
    vec2 size = shape->kind == TEMPERA_SHAPE_CIRCLE ? (vec2){2 * shape->radius, 2 * shape->radius}
                                                    : shape->size;
    transform2 own = transform2_place(size, shape->angle, (vec2){0, 0});
    vec2 u = transform2_direction(placement, own.x), v = transform2_direction(placement, own.y);
    sin_cos turn =
        maths_sin_cos(maths_atan2(2 * vec2_dot(u, v), vec2_dot(u, u) - vec2_dot(v, v)) / 2);
    vec2 major = vec2_step(vec2_scale(u, turn.cos), v, turn.sin);
    vec2 minor = vec2_step(vec2_scale(v, turn.cos), u, -turn.sin);
    shape->kind = TEMPERA_SHAPE_ELLIPSE;
    shape->size = (vec2){vec2_length(major), vec2_length(minor)};
    shape->angle = heading_of(major);
}

/// A shape that is past the limits of collision tests is left for those to refuse.
static void distort_outline(item_context *context, const tempera_shape *shape,
                            const transform2 *placement, tempera_shape *out)
{
    body form;
    tempera_status status = shape_body(shape, &form);
    effort work = {.out_of_memory = status == TEMPERA_NO_MEMORY};
    point_list corners = {0};
    round_corners(&form, DISTORTED_FLATNESS / transform2_magnification(placement), &corners, &work);
    if (status == TEMPERA_OK)
        set_placed_points(context, corners.items, corners.count, placement, out);
    out->corner_radius = 0;
    item_fail(context, status_of_memory(!work.out_of_memory));
    ARRAY_FREE(&corners);
    body_free(&form);
}

tempera_status shape_place(item_context *context, const tempera_shape *shape,
                           const transform2 *placement, tempera_shape *out)
{
    tempera_shape_kind kind = shape->kind;
    tempera_shape placed = *shape;
    placed.at = transform2_point(placement, shape->at);
    placed.from = transform2_point(placement, shape->from);
    placed.to = transform2_point(placement, shape->to);
    placed.velocity = transform2_direction(placement, shape->velocity);
    if (kind == TEMPERA_SHAPE_POLYGON)
        set_placed_points(context, shape->points, shape->point_count, placement, &placed);
    if (transform2_keeps_shape(placement))
        place_similar(placement, &placed);
    else if (kind == TEMPERA_SHAPE_CIRCLE || kind == TEMPERA_SHAPE_ELLIPSE)
        distort_ellipse(placement, &placed);
    else if (kind == TEMPERA_SHAPE_RECT || kind == TEMPERA_SHAPE_CAPSULE ||
             shape->corner_radius > 0)
        distort_outline(context, shape, placement, &placed);
    *out = placed;
    return item_status(context);
}
