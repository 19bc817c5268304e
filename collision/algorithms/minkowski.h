// Convex hulls, and the Minkowski difference: all the points a - b, for a in one shape and b in the
// other. It holds the origin exactly when the shapes overlap.
#pragma once
#include "collision/shapes/body.h"

/// Replaces the points with the corners of their convex_hull.
void reduce_to_hull(point_list *points, effort *work);

/// With chords within `flatness` of any curve. It has no edges if a concave shape has a hole or a
/// part with no width. The caller frees it.
body minkowski_difference(const body *a, const body *b, double flatness, effort *work);
