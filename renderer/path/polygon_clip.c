#include "renderer/path/polygon_clip.h"

// In pixels.
static const double THINNEST = 1e-3;      ///< A tenth of the precision of a file's coordinates.
static const double SHORTEST_EDGE = 1e-5; ///< The direction of a shorter one is mostly rounding.
static const double ROUNDING = 1e-7;      ///< In an area made of coordinates within a picture.

static bool reserve(polygon_pool *pool, size_t extra)
{
    size_t total = pool->points.count + extra;
    pool->failed = pool->failed || total > UINT32_MAX || !ARRAY_RESERVE(&pool->points, total);
    return !pool->failed;
}

polygon_range polygon_add(polygon_pool *pool, const vec2 *points, uint32_t count)
{
    polygon_range added = {(uint32_t)pool->points.count, reserve(pool, count) ? count : 0};
    for (uint32_t i = 0; i < added.count; i++)
        pool->points.items[pool->points.count++] = points[i];
    return added;
}

static double twice_area(const polygon_pool *pool, polygon_range shape)
{
    double sum = 0;
    for (uint32_t i = 2; i < shape.count; i++) {
        const vec2 *corners = pool->points.items + shape.first;
        sum += vec2_cross(vec2_sub(corners[i - 1], corners[0]), vec2_sub(corners[i], corners[0]));
    }
    return sum;
}

polygon_range polygon_add_wound(polygon_pool *pool, const vec2 *points, uint32_t count)
{
    polygon_range added = polygon_add(pool, points, count);
    if (twice_area(pool, added) < 0) {
        for (uint32_t i = 0; i < count; i++)
            pool->points.items[added.first + i] = points[count - 1 - i];
    }
    return added;
}

box2 polygon_bounds(const polygon_pool *pool, polygon_range shape)
{
    box2 bounds = BOX2_EMPTY;
    for (uint32_t i = 0; i < shape.count; i++)
        bounds = box2_include(bounds, polygon_corner(pool, shape, i));
    return bounds;
}

vec2 polygon_middle(const polygon_pool *pool, polygon_range shape)
{
    vec2 middle = {0, 0};
    for (uint32_t i = 0; i < shape.count; i++)
        middle = vec2_step(middle, polygon_corner(pool, shape, i), 1.0 / shape.count);
    return middle;
}

bool polygon_is_thinner(const polygon_pool *pool, polygon_range shape, double width)
{
    box2 bounds = polygon_bounds(pool, shape);
    return shape.count < 3 || twice_area(pool, shape) <= width * vec2_length(box2_size(bounds));
}

bool polygon_is_sliver(const polygon_pool *pool, polygon_range shape)
{
    return polygon_is_thinner(pool, shape, THINNEST);
}

bool polygon_contains(const polygon_pool *pool, polygon_range convex, vec2 point)
{
    for (uint32_t i = 0; i < convex.count; i++) {
        vec2 from = polygon_corner(pool, convex, i), to = polygon_corner(pool, convex, i + 1);
        if (vec2_cross(vec2_sub(to, from), vec2_sub(point, from)) < -ROUNDING)
            return false;
    }
    return true;
}

bool polygon_side(const polygon_pool *pool, polygon_range convex, uint32_t corner, half_plane *out)
{
    vec2 from = polygon_corner(pool, convex, corner);
    vec2 edge = vec2_sub(polygon_corner(pool, convex, corner + 1), from);
    out->normal = vec2_unit((vec2){edge.y, -edge.x});
    out->offset = vec2_dot(out->normal, from);
    return vec2_dot(edge, edge) > SHORTEST_EDGE * SHORTEST_EDGE;
}

static bool lies_within(const polygon_pool *pool, polygon_range shape, half_plane side)
{
    for (uint32_t i = 0; i < shape.count; i++) {
        if (half_plane_excess(side, polygon_corner(pool, shape, i)) > 0)
            return false;
    }
    return true;
}

/// Measured from the nearer end, since the other may be too far away to have any precision here.
static vec2 crossing(vec2 from, double from_excess, vec2 to, double to_excess)
{
    return fabs(from_excess) <= fabs(to_excess)
               ? vec2_mix(from, to, from_excess / (from_excess - to_excess))
               : vec2_mix(to, from, to_excess / (to_excess - from_excess));
}

polygon_range polygon_clip(polygon_pool *pool, polygon_range shape, half_plane kept)
{
    if (lies_within(pool, shape, kept))
        return shape;
    polygon_range part = {(uint32_t)pool->points.count, 0};
    if (!reserve(pool, 2 * (size_t)shape.count))
        return part;
    vec2 *corners = pool->points.items + part.first;
    for (uint32_t i = 0; i < shape.count; i++) {
        vec2 from = polygon_corner(pool, shape, i), to = polygon_corner(pool, shape, i + 1);
        double from_excess = half_plane_excess(kept, from), to_excess = half_plane_excess(kept, to);
        if (from_excess <= 0)
            corners[part.count++] = from;
        if ((from_excess < 0 && to_excess > 0) || (from_excess > 0 && to_excess < 0)) {
            vec2 point = crossing(from, from_excess, to, to_excess);
            // Rounding may have left it far off the line, if both ends are very distant.
            point = vec2_step(point, kept.normal, -vec2_dot(point, kept.normal));
            corners[part.count++] = vec2_step(point, kept.normal, kept.offset);
        }
    }
    pool->points.count += part.count;
    return part;
}

polygon_range polygon_clip_to_box(polygon_pool *pool, polygon_range shape, box2 box)
{
    shape = polygon_clip(pool, shape, (half_plane){{-1, 0}, -box.low.x});
    shape = polygon_clip(pool, shape, (half_plane){{1, 0}, box.high.x});
    shape = polygon_clip(pool, shape, (half_plane){{0, -1}, -box.low.y});
    return polygon_clip(pool, shape, (half_plane){{0, 1}, box.high.y});
}

polygon_range polygon_subtract(polygon_pool *pool, polygon_range subject, polygon_range cutter,
                               polygon_list *outside)
{
    for (uint32_t i = 0; i < cutter.count && subject.count; i++) {
        half_plane side;
        if (!polygon_side(pool, cutter, i, &side) || lies_within(pool, subject, side))
            continue;
        polygon_range beyond =
            polygon_clip(pool, subject, (half_plane){vec2_scale(side.normal, -1), -side.offset});
        if (!polygon_is_sliver(pool, beyond) && !ARRAY_PUSH(outside, beyond))
            pool->failed = true;
        subject = polygon_clip(pool, subject, side);
    }
    return subject;
}

polygon_range polygon_take_overlap(polygon_pool *pool, polygon_range subject, polygon_range cutter,
                                   polygon_list *outside)
{
    size_t points_before = pool->points.count, parts_before = outside->count;
    polygon_range overlap = polygon_subtract(pool, subject, cutter, outside);
    if (!polygon_is_sliver(pool, overlap))
        return overlap;
    pool->points.count = points_before;
    outside->count = parts_before;
    pool->failed |= !ARRAY_PUSH(outside, subject);
    return (polygon_range){0};
}
