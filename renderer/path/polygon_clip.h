// Cutting polygons by lines and by each other, as Sutherland and Hodgman do (1974).
#pragma once
#include "base/array.h"
#include "base/vector.h"

/// A range of a pool's points. Convex ones turn from +x toward +y.
typedef struct {
    uint32_t first, count;
} polygon_range;

typedef ARRAY(polygon_range) polygon_list;

/// A zeroed pool is empty. Running out of memory sticks, and gives polygons with no points.
typedef struct {
    ARRAY(vec2) points;
    bool failed;
} polygon_pool;

/// The points for which dot(normal, point) <= offset.
typedef struct {
    vec2 normal;
    double offset;
} half_plane;

static inline vec2 polygon_corner(const polygon_pool *pool, polygon_range shape, uint32_t index)
{
    return pool->points.items[shape.first + (index < shape.count ? index : 0)];
}

static inline double half_plane_excess(half_plane side, vec2 point)
{
    return vec2_dot(side.normal, point) - side.offset;
}

/// `points` must lie outside the pool.
polygon_range polygon_add(polygon_pool *pool, const vec2 *points, uint32_t count);

/// The same, but reversed if need be, so that it turns from +x toward +y.
polygon_range polygon_add_wound(polygon_pool *pool, const vec2 *points, uint32_t count);

box2 polygon_bounds(const polygon_pool *pool, polygon_range shape);
vec2 polygon_middle(const polygon_pool *pool, polygon_range shape);

/// Compares `width` with the height of a triangle of the same area and length.
bool polygon_is_thinner(const polygon_pool *pool, polygon_range shape, double width);

/// Whether a convex polygon is too thin to show at any sensible zoom.
bool polygon_is_sliver(const polygon_pool *pool, polygon_range shape);
bool polygon_contains(const polygon_pool *pool, polygon_range convex, vec2 point);

/// The inner side of the edge that leaves a corner. False if the edge is too short to have one.
bool polygon_side(const polygon_pool *pool, polygon_range convex, uint32_t corner, half_plane *out);

// These work for any polygon, and keep its winding numbers in what remains.
polygon_range polygon_clip(polygon_pool *pool, polygon_range shape, half_plane kept);
polygon_range polygon_clip_to_box(polygon_pool *pool, polygon_range shape, box2 box);

/// Returns what `subject` shares with a convex `cutter`, and adds the rest of it to `outside`, in
/// parts with no slivers. Those are convex if it is.
polygon_range polygon_subtract(polygon_pool *pool, polygon_range subject, polygon_range cutter,
                               polygon_list *outside);

/// Likewise, but if they share no more than a sliver, `subject` goes to `outside` uncut, and the
/// result has no points.
polygon_range polygon_take_overlap(polygon_pool *pool, polygon_range subject, polygon_range cutter,
                                   polygon_list *outside);
