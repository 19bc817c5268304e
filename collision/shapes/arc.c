#include "collision/shapes/arc.h"

enum {
    MAX_HALVINGS = 9, ///< In flattening: 2048 chords to a whole turn.
    BISECTIONS = 54,  ///< One for each bit of a double.
};

vec2 arc_apex(const arc *piece)
{
    vec2 sum = vec2_add(piece->from, piece->to);
    return arc_point(piece, vec2_scale(sum, 1 / (1 + vec2_dot(piece->from, piece->to))));
}

double arc_bulge(const arc *piece)
{
    // On a unit circle, with h the half angle, the bulge is sin^2 h / cos h.
    vec2 chord = vec2_sub(piece->to, piece->from), sum = vec2_add(piece->from, piece->to);
    double radius = maths_max(vec2_length(piece->u), vec2_length(piece->v));
    return radius * vec2_dot(chord, chord) / (2 * vec2_length(sum));
}

arc arc_half(const arc *piece, bool second)
{
    arc half = *piece;
    *(second ? &half.from : &half.to) = vec2_unit(vec2_add(piece->from, piece->to));
    return half;
}

vec2 arc_support(const arc *piece, vec2 direction)
{
    vec2 best = {vec2_dot(piece->u, direction), vec2_dot(piece->v, direction)};
    double turn = vec2_cross(piece->from, piece->to);
    if (vec2_cross(piece->from, best) * turn > 0 && vec2_cross(best, piece->to) * turn > 0)
        return arc_point(piece, vec2_unit(best));
    return arc_point(piece, vec2_dot(piece->to, best) > vec2_dot(piece->from, best) ? piece->to
                                                                                    : piece->from);
}

/// Toward `to`.
static vec2 tangent_at(const arc *piece, vec2 direction)
{
    vec2 tangent = vec2_step(vec2_scale(piece->u, -direction.y), piece->v, direction.x);
    return vec2_scale(tangent, vec2_cross(piece->from, piece->to) < 0 ? -1 : 1);
}

edge_foot arc_nearest(const arc *piece, vec2 point)
{
    vec2 start = arc_point(piece, piece->from);
    edge chord = edge_between(start, start, arc_point(piece, piece->to));
    double outside = edge_height(&chord, arc_apex(piece)) < 0 ? -1 : 1;
    if (edge_height(&chord, point) * outside <= 0)
        return edge_nearest(&chord, point);

    // Beyond the chord, the distance falls and then rises along the arc.
    vec2 low = piece->from, high = piece->to;
    for (int i = 0; i < BISECTIONS; i++) {
        vec2 middle = vec2_unit(vec2_add(low, high));
        vec2 offset = vec2_sub(point, arc_point(piece, middle));
        *(vec2_dot(offset, tangent_at(piece, middle)) > 0 ? &low : &high) = middle;
    }
    vec2 foot = arc_point(piece, low), offset = vec2_sub(point, foot);
    vec2 outward = vec2_scale(vec2_perpendicular(vec2_unit(tangent_at(piece, low))), -outside);
    double height = vec2_dot(offset, outward), distance = vec2_length(offset);
    bool at_end = fabs(height) < distance * (1 - 1e-9);
    return at_end ? (edge_foot){foot, vec2_unit(offset), distance, true}
                  : (edge_foot){foot, outward, height, false};
}

void arc_list_add(arc_list *arcs, arc whole, effort *work)
{
    if (vec2_dot(whole.from, whole.to) >= 0) {
        effort_allocated(work, ARRAY_PUSH(arcs, whole));
        return;
    }
    effort_allocated(work, ARRAY_PUSH(arcs, arc_half(&whole, false)) &&
                               ARRAY_PUSH(arcs, arc_half(&whole, true)));
}

void arc_list_add_ellipse(arc_list *arcs, vec2 center, vec2 u, vec2 v, effort *work)
{
    vec2 from = {1, 0};
    for (int quarter = 0; quarter < 4; quarter++, from = vec2_perpendicular(from))
        arc_list_add(arcs, (arc){center, u, v, from, vec2_perpendicular(from), false}, work);
}

static void add_chord_ends(arc piece, double flatness, int halvings, point_list *out, effort *work)
{
    // The arc itself strays only half as far as its triangle.
    if (halvings == 0 || arc_bulge(&piece) <= 2 * flatness) {
        effort_allocated(work, ARRAY_PUSH(out, arc_point(&piece, piece.to)));
        return;
    }
    add_chord_ends(arc_half(&piece, false), flatness, halvings - 1, out, work);
    add_chord_ends(arc_half(&piece, true), flatness, halvings - 1, out, work);
}

void arc_flatten(const arc *piece, double flatness, point_list *out, effort *work)
{
    effort_allocated(work, ARRAY_PUSH(out, arc_point(piece, piece->from)));
    add_chord_ends(*piece, flatness, MAX_HALVINGS, out, work);
}
