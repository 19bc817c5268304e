#include "scenes/items/simulate/trail.h"

/// The cosine of the sharpest turn that a trail takes without a joint.
static const double SMOOTH_TURN = 0.95;

static waypoint point_of(const trail *wake, uint32_t index)
{
    return index < wake->count ? wake->points[index] : wake->head;
}

static double half_width_at(const trail *wake, uint32_t index)
{
    double age = wake->head.time - point_of(wake, index).time;
    return wake->half_width * maths_max(1 - age / wake->duration, 0);
}

static vec2 heading_from(const trail *wake, uint32_t index)
{
    return vec2_unit(vec2_sub(point_of(wake, index + 1).at, point_of(wake, index).at));
}

/// A point on one edge of the stretch from `first` to `last`; `side` is 1 or -1.
static vec2 edge_point(const trail *wake, uint32_t first, uint32_t last, uint32_t index,
                       double side)
{
    vec2 before = heading_from(wake, index > first ? index - 1 : index);
    vec2 after = heading_from(wake, index < last ? index : index - 1);
    vec2 across = vec2_perpendicular(vec2_unit(vec2_add(before, after)));
    return vec2_step(point_of(wake, index).at, across, side * half_width_at(wake, index));
}

static void add_stretch(path_builder *out, const trail *wake, uint32_t first, uint32_t last)
{
    path_move(out, edge_point(wake, first, last, first, -1));
    for (uint32_t i = first + 1; i <= last; i++)
        path_line(out, edge_point(wake, first, last, i, -1));
    for (uint32_t i = last + 1; i-- > first;)
        path_line(out, edge_point(wake, first, last, i, 1));
    path_close(out);
}

void trail_outline(path_builder *out, const trail *wake)
{
    bool ends_at_head = wake->count > 0 && wake->points[wake->count - 1].time == wake->head.time;
    uint32_t end = ends_at_head ? wake->count - 1 : wake->count, first = 0;
    for (uint32_t i = 1; i <= end; i++) {
        if (i < end && vec2_dot(heading_from(wake, i - 1), heading_from(wake, i)) >= SMOOTH_TURN)
            continue;
        add_stretch(out, wake, first, i);
        if (i < end)
            path_circle(out, point_of(wake, i).at, half_width_at(wake, i));
        first = i;
    }
}
