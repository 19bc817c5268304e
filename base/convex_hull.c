#include "base/convex_hull.h"

#include <stdlib.h>

#include "base/compare.h"

/// Drops the corners after the first `fixed` at which the chain would not turn inward, and adds
/// the point. Returns the new size.
static size_t extend_chain(vec2 *chain, size_t size, size_t fixed, vec2 point)
{
    while (size > fixed && vec2_cross(vec2_sub(chain[size - 1], chain[size - 2]),
                                      vec2_sub(point, chain[size - 1])) <= 0)
        size--;
    chain[size] = point;
    return size + 1;
}

size_t convex_hull(vec2 *points, size_t count, vec2 *hull)
{
    qsort(points, count, sizeof *points, compare_points);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size = extend_chain(hull, size, 1, points[i]);
    if (vec2_equal(points[0], points[count - 1]))
        return 1;
    for (size_t i = count - 1, lower = size; i-- > 0;)
        size = extend_chain(hull, size, lower, points[i]);
    return size - 1; // The upper chain ends where the lower one starts.
}
