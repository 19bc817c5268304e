// By Green's theorem: the moments of a region are sums over the triangles and sectors that its
// outline makes with any one point.
#include "collision/shapes/mass.h"

#include "collision/shapes/round.h"

typedef struct {
    vec2 origin; ///< Near the shape, so that little cancels.
    double area;
    vec2 first;
    double second;
} moments;

static void add_triangle(moments *sum, vec2 from, vec2 to)
{
    vec2 a = vec2_sub(from, sum->origin), b = vec2_sub(to, sum->origin);
    double area = vec2_cross(a, b) / 2;
    sum->area += area;
    sum->first = vec2_step(sum->first, vec2_add(a, b), area / 3);
    sum->second += area * (vec2_dot(a, a) + vec2_dot(a, b) + vec2_dot(b, b)) / 6;
}

/// The sector of a unit circle, stretched by u and v.
static void add_sector(moments *sum, const arc *piece)
{
    vec2 from = piece->from, to = piece->to, u = piece->u, v = piece->v;
    double angle = maths_atan2(vec2_cross(from, to), vec2_dot(from, to));
    double stretch = vec2_cross(u, v), area = stretch * angle / 2;
    vec2 first = vec2_scale(vec2_step(vec2_scale(u, to.y - from.y), v, from.x - to.x), stretch / 3);
    double skew = to.x * to.y - from.x * from.y;
    double second = stretch / 8 *
                    (vec2_dot(u, u) * (angle + skew) + vec2_dot(v, v) * (angle - skew) +
                     2 * vec2_dot(u, v) * (to.y * to.y - from.y * from.y));
    vec2 center = vec2_sub(piece->center, sum->origin);
    sum->area += area;
    sum->first = vec2_add(sum->first, vec2_step(first, center, area));
    sum->second += second + 2 * vec2_dot(center, first) + area * vec2_dot(center, center);
}

mass_properties mass_of_body(const body *shape, effort *work)
{
    moments sum = {.origin = box2_center(shape->core)};
    arc_list arcs = {0};
    round_outline(shape, &arcs, work);
    for (size_t i = 0; i < arcs.count; i++) {
        const arc *piece = &arcs.items[i], *next = &arcs.items[(i + 1) % arcs.count];
        add_triangle(&sum, arc_point(piece, piece->from), piece->center);
        add_sector(&sum, piece);
        add_triangle(&sum, piece->center, arc_point(piece, piece->to));
        add_triangle(&sum, arc_point(piece, piece->to), arc_point(next, next->from));
    }
    for (uint32_t i = 0; i < shape->count && arcs.count == 0; i++)
        add_triangle(&sum, body_edges(shape)[i].from, body_edges(shape)[i].to);
    ARRAY_FREE(&arcs);
    if (sum.area == 0)
        return (mass_properties){.centroid = sum.origin};
    // A symmetric shape has its centre exactly, not to within rounding.
    vec2 offset = vec2_scale(sum.first, 1 / sum.area);
    if (vec2_length(offset) <= tolerance_within(body_bounds(shape)))
        offset = (vec2){0, 0};
    return (mass_properties){fabs(sum.area), vec2_add(sum.origin, offset),
                             sum.second / sum.area - vec2_dot(offset, offset)};
}
