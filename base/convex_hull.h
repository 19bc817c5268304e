// The convex hull of points in the plane, by Andrew's monotone chain.
#pragma once
#include "base/vector.h"

/// Writes the hull's corners, from the least x and turning +x toward +y, and returns how many there
/// are. There must be a point. The points are left sorted, and `hull` needs room for twice as many.
size_t convex_hull(vec2 *points, size_t count, vec2 *hull);
