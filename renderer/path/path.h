// Building an outline. A zeroed builder is empty. Running out of memory sticks, so a caller adds
// freely and asks for the status once at the end. Angles are degrees, +x toward +y.
#pragma once
#include "base/arena.h"
#include "base/array.h"
#include "base/transform.h"
#include "renderer/path/outline.h"

typedef struct {
    ARRAY(uint8_t) verbs;
    ARRAY(vec2) points;
    bool failed;
} path_builder;

/// Empties the builder and forgets a failure, but keeps its memory.
void path_clear(path_builder *out);
void path_free(path_builder *out);
tempera_status path_status(const path_builder *built);

/// Valid until the builder changes.
path_view path_of(const path_builder *built);

/// A copy in `pool`, or the builder's failure.
tempera_status path_keep(const path_builder *built, arena *pool, path_view *out);

void path_move(path_builder *out, vec2 to);

/// Starts a contour instead, if none is open.
void path_line(path_builder *out, vec2 to);

// These three need an open contour.
void path_quad(path_builder *out, vec2 control, vec2 to);
void path_cubic(path_builder *out, vec2 first_control, vec2 second_control, vec2 to);
void path_close(path_builder *out);

/// A path_line to the arc's start, then the arc. No more than a whole turn is swept, either way.
void path_arc(path_builder *out, vec2 center, double radius, double from, double sweep);

/// SVG's elliptical arc, from the open contour's last point to `to`. The ellipse is turned by
/// `degrees`, and grows if it is too small to reach. Of the four arcs, `large` picks one of over
/// half a turn and `positive` one that runs from +x toward +y.
void path_elliptical_arc(path_builder *out, vec2 radii, double degrees, bool large, bool positive,
                         vec2 to);

/// Moves the points from the index `first` on.
void path_transform_from(path_builder *out, size_t first, const transform2 *map);

/// Makes it run from its last point to its first.
void path_reverse(path_builder *out);

// Each of the following adds whole contours.

/// From the +x side, toward +y.
void path_circle(path_builder *out, vec2 center, double radius);
void path_ellipse(path_builder *out, vec2 center, vec2 radii);

/// From the low corner, toward +x. A radius too large for the box is reduced.
void path_rect(path_builder *out, box2 box, double corner_radius);

/// A corner whose edges are too short for `corner_radius` gets a smaller one.
void path_polyline(path_builder *out, const vec2 *points, size_t count, bool closed,
                   double corner_radius);

/// A cubic spline through the points.
void path_smooth(path_builder *out, const vec2 *points, size_t count, bool closed);

/// `source` must not be a view of `out`.
void path_append(path_builder *out, path_view source, const transform2 *placement);

/// The same, reversed if need be to wind clockwise on the whole, with y down. The nonzero rule then
/// gives the union of such shapes; wound against each other, they would cancel where they overlap.
void path_append_clockwise(path_builder *out, path_view source, const transform2 *placement);

size_t path_contour_count(path_view outline);

/// The box of the points, control points included.
box2 path_bounds(path_view outline);
