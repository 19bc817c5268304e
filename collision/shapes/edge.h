// A directed piece of an outline, together with the corner at its start.
#pragma once
#include "base/vector.h"

/// The inside lies toward vec2_perpendicular(along). An edge of no length stands for a point.
typedef struct {
    vec2 from, to;
    vec2 before; ///< The corner that precedes `from`.
    vec2 along;  ///< Unit; +x if there is no length.
    double length;
} edge;

/// The point of an edge that is nearest to another.
typedef struct {
    vec2 point;
    vec2 away; ///< Unit, toward the other point; outward if the two are the same.
    double distance;
    bool at_end;
} edge_foot;

edge edge_between(vec2 before, vec2 from, vec2 to);
edge_foot edge_nearest(const edge *side, vec2 point);

/// Whether each passes right through the other, with more than `tolerance` to spare at every end.
bool edges_cross(const edge *a, const edge *b, double tolerance);

/// Whether the corner at the start of `corner` can lie on `side` with its body staying outside.
bool edge_can_rest_on(const edge *corner, const edge *side, double tolerance);

static inline vec2 edge_outward(const edge *side)
{
    return (vec2){side->along.y, -side->along.x};
}

/// The distance from the edge's line; negative on the inner side.
static inline double edge_height(const edge *side, vec2 point)
{
    return vec2_cross(vec2_sub(point, side->from), side->along);
}

/// How far along the edge's line the point lies from its start: its "station", as surveyors say.
static inline double edge_station(const edge *side, vec2 point)
{
    return vec2_dot(vec2_sub(point, side->from), side->along);
}

static inline edge edge_shifted(const edge *side, vec2 shift)
{
    return (edge){vec2_add(side->from, shift), vec2_add(side->to, shift),
                  vec2_add(side->before, shift), side->along, side->length};
}

static inline box2 box_around(vec2 point, double reach)
{
    return box2_widen((box2){point, point}, reach);
}

static inline box2 edge_box(const edge *side)
{
    return box2_include((box2){side->from, side->from}, side->to);
}
