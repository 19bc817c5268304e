#include "collision/shapes/round.h"

#include "base/fillet.h"
#include "collision/shapes/region.h"

/// Takes over the list.
static body body_of_arcs(arc_list *arcs, effort *work)
{
    point_list ends = {0};
    for (size_t i = 0; i < arcs->count; i++)
        arc_flatten(&arcs->items[i], HUGE_VAL, &ends, work);
    body shape = region_of_polygon(ends.items, ends.count, work);
    ARRAY_FREE(&ends);
    shape.arcs = arcs->items;
    shape.arc_count = (uint32_t)arcs->count;
    vec2 axis = {1, 0};
    for (int i = 0; i < 4 && shape.arc_count > 0; i++, axis = vec2_perpendicular(axis))
        shape.core = box2_include(shape.core, body_support(&shape, axis));
    return shape;
}

body round_ellipse(vec2 center, vec2 u, vec2 v, effort *work)
{
    arc_list arcs = {0};
    arc_list_add_ellipse(&arcs, center, u, v, work);
    return body_of_arcs(&arcs, work);
}

static arc arc_of_circle(vec2 center, double radius, vec2 from, vec2 to)
{
    return (arc){center, {radius, 0}, {0, radius}, from, to, false};
}

static vec2 direction_at(double degrees)
{
    return vec2_turn((vec2){1, 0}, maths_sin_cos_degrees(degrees));
}

/// A convex corner loses its tip, and a concave one is filled in. The sharp outline tells which.
static void add_fillet(arc_list *arcs, fillet corner, const body *sharp, effort *work)
{
    vec2 from = direction_at(corner.from), to = direction_at(corner.from + corner.sweep);
    arc whole =
        arc_of_circle(corner.radius > 0 ? corner.center : corner.start, corner.radius, from, to);
    vec2 middle = arc_point(&whole, direction_at(corner.from + corner.sweep / 2));
    whole.is_concave = corner.radius > 0 && !body_encloses(sharp, middle, work);
    arc_list_add(arcs, whole, work);
}

body round_polygon(const vec2 *corners, size_t count, double corner_radius, effort *work)
{
    if (count > 2 && vec2_equal(corners[0], corners[count - 1]))
        count--;
    body sharp = region_of_polygon(corners, count, work);
    arc_list arcs = {0};
    for (size_t i = 0; i < count; i++) {
        vec2 before = corners[(i + count - 1) % count], after = corners[(i + 1) % count];
        add_fillet(&arcs, fillet_of(before, corners[i], after, corner_radius), &sharp, work);
    }
    body_free(&sharp);
    return body_of_arcs(&arcs, work);
}

/// The arc about a corner of a convex core, from the side before it to the side after it.
static void add_corner_arcs(arc_list *out, const edge *previous, const edge *side, double radius,
                            effort *work)
{
    vec2 from = edge_outward(previous), to = edge_outward(side);
    // At the end of a segment the two are opposite, and do not tell which way round to go.
    vec2 middle = vec2_unit(vec2_sub(previous->along, side->along));
    arc_list_add(out, arc_of_circle(side->from, radius, from, middle), work);
    arc_list_add(out, arc_of_circle(side->from, radius, middle, to), work);
}

void round_outline(const body *shape, arc_list *out, effort *work)
{
    const edge *edges = body_edges(shape);
    double radius = shape->radius;
    for (uint32_t i = 0; i < shape->arc_count; i++)
        effort_allocated(work, ARRAY_PUSH(out, shape->arcs[i]));
    if (radius > 0 && shape->count == 1)
        arc_list_add_ellipse(out, edges->from, (vec2){radius, 0}, (vec2){0, radius}, work);
    else if (radius > 0)
        for (uint32_t i = 0; i < shape->count; i++)
            add_corner_arcs(out, &edges[(i ? i : shape->count) - 1], &edges[i], radius, work);
}

void round_corners(const body *shape, double flatness, point_list *out, effort *work)
{
    arc_list arcs = {0};
    round_outline(shape, &arcs, work);
    for (size_t i = 0; i < arcs.count; i++)
        arc_flatten(&arcs.items[i], flatness, out, work);
    for (uint32_t i = 0; i < shape->count && !body_is_round(shape); i++)
        effort_allocated(work, ARRAY_PUSH(out, body_edges(shape)[i].from));
    ARRAY_FREE(&arcs);
}

static body moving_like(body shape, const body *like)
{
    shape.velocity = like->velocity;
    shape.center = like->center;
    shape.spin = like->spin;
    return shape;
}

body round_body_of_points(const point_list *corners, const body *like, effort *work)
{
    return moving_like(region_of_polygon(corners->items, corners->count, work), like);
}

body round_flattened(const body *shape, double flatness, effort *work)
{
    if (!body_is_round(shape))
        return moving_like(body_of_edges(body_edges(shape), shape->count, work), shape);
    point_list corners = {0};
    round_corners(shape, flatness, &corners, work);
    body polygon = round_body_of_points(&corners, shape, work);
    ARRAY_FREE(&corners);
    return polygon;
}

vec2 body_support(const body *shape, vec2 direction)
{
    vec2 best = body_edges(shape)->from;
    for (uint32_t i = 0; i < shape->count + shape->arc_count; i++) {
        vec2 point = i < shape->count ? body_edges(shape)[i].from
                                      : arc_support(&shape->arcs[i - shape->count], direction);
        if (vec2_dot(point, direction) > vec2_dot(best, direction))
            best = point;
    }
    return vec2_step(best, direction, shape->radius);
}
