// Plane geometry by its definitions, which shares no code with the library's.
#pragma once
#include "base/vector.h"

/// By counting the edges that a ray to the right crosses.
static inline int winding_round(const vec2 *corners, size_t count, vec2 point)
{
    int sum = 0;
    for (size_t i = 0; i < count; i++) {
        vec2 a = corners[i], b = corners[(i + 1) % count];
        if ((a.y > point.y) != (b.y > point.y) &&
            a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x)
            sum += b.y > a.y ? 1 : -1;
    }
    return sum;
}

/// The shoelace formula: positive if the corners turn from +x toward +y.
static inline double shoelace_area(const vec2 *corners, size_t count)
{
    double twice = 0;
    for (size_t i = 0; i < count; i++)
        twice += vec2_cross(corners[i], corners[(i + 1) % count]);
    return twice / 2;
}

static inline double distance_to_segment(vec2 point, vec2 from, vec2 to)
{
    vec2 along = vec2_sub(to, from), offset = vec2_sub(point, from);
    double square = vec2_dot(along, along);
    double fraction = square > 0 ? maths_clamp(vec2_dot(offset, along) / square, 0, 1) : 0;
    return vec2_length(vec2_step(offset, along, -fraction));
}
