#include "collision/algorithms/gjk.h"

#include "base/compare.h"
#include "collision/shapes/round.h"

/// A run on a curve never ends exactly. It stops when a step gains less than this fraction of the
/// shapes' size, which no picture shows.
#define ENOUGH 1e-5

static const vec2 origin = {0, 0};

static double least_gain(const body *a, const body *b)
{
    box2 first = body_bounds(a), second = body_bounds(b);
    return ENOUGH * (vec2_distance(first.low, first.high) + vec2_distance(second.low, second.high));
}

/// Looks in the direction that the last state chose. Returns the difference's support point.
static vec2 search(const body *a, const body *b, const gjk_state *last, gjk_state *next)
{
    *next = *last;
    next->newest = next->count;
    next->searched = last->direction;
    next->on_a = body_support(a, last->direction);
    next->on_b = body_support(b, vec2_scale(last->direction, -1));
    return vec2_sub(next->on_a, next->on_b);
}

static edge side_from(const gjk_state *state, uint32_t index)
{
    return edge_between(origin, state->corners[index], state->corners[(index + 1) % state->count]);
}

static void find_closest_on_sides(gjk_state *state)
{
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < state->count; i++) {
        edge side = side_from(state, i);
        edge_foot foot = edge_nearest(&side, origin);
        if (foot.distance >= least)
            continue;
        least = foot.distance;
        state->closest = foot.point;
        state->direction = foot.away;
        bool at_from = foot.at_end && vec2_equal(foot.point, side.from);
        state->side[1] = at_from ? i : (i + 1) % state->count;
        state->side[0] = foot.at_end ? state->side[1] : i;
    }
}

static bool triangle_holds_origin(const gjk_state *state)
{
    int turns = 0;
    for (uint32_t i = 0; i < 3; i++)
        turns += COMPARE(vec2_cross(state->corners[i], state->corners[(i + 1) % 3]), 0);
    return abs(turns) == 3;
}

/// Keeps only the corners between which the closest point lay, and adds the new one.
static void grow_simplex(const gjk_state *last, vec2 point, gjk_state *next)
{
    next->count = 0;
    for (uint32_t i = 0; i < last->count; i++)
        if (i == last->side[0] || i == last->side[1])
            next->corners[next->count++] = last->corners[i];
    next->newest = next->count;
    next->corners[next->count++] = point;
    find_closest_on_sides(next);
}

void gjk_record(const body *a, const body *b, gjk_run *out)
{
    double enough = least_gain(a, b);
    // Any first direction serves. One across the line of centres starts far off, and so shows more.
    vec2 apart = vec2_sub(vec2_add(a->core.low, a->core.high), vec2_add(b->core.low, b->core.high));
    out->states[0] =
        (gjk_state){.direction = vec2_perpendicular(edge_between(origin, origin, apart).along)};
    out->overlap = false;
    for (out->steps = 0; out->steps < GJK_MAX_STEPS && !out->overlap;) {
        const gjk_state *last = &out->states[out->steps];
        gjk_state *next = &out->states[++out->steps];
        vec2 point = search(a, b, last, next);
        if (last->count > 0 && vec2_dot(vec2_sub(point, last->closest), last->direction) <= enough)
            return;
        grow_simplex(last, point, next);
        out->overlap = (next->count == 3 && triangle_holds_origin(next)) ||
                       vec2_length(next->closest) <= enough * ENOUGH;
        if (out->overlap)
            next->closest = origin;
    }
}

/// The polygon turns +x toward +y, and holds the origin.
static void find_nearest_side(gjk_state *state)
{
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < state->count; i++) {
        edge side = side_from(state, i);
        double distance = -edge_height(&side, origin);
        if (distance >= least)
            continue;
        least = distance;
        state->direction = edge_outward(&side);
        state->closest = vec2_scale(state->direction, maths_max(distance, 0));
        state->side[0] = i;
        state->side[1] = (i + 1) % state->count;
    }
}

static gjk_state first_polygon(const gjk_run *gjk)
{
    gjk_state state = gjk->states[gjk->steps];
    vec2 *corners = state.corners;
    if (state.count == 3 &&
        vec2_cross(vec2_sub(corners[1], corners[0]), vec2_sub(corners[2], corners[0])) < 0) {
        corners[1] = corners[2];
        corners[2] = gjk->states[gjk->steps].corners[1];
    }
    state.newest = state.count;
    // A lone corner at the origin is a support point, so the shapes only touch.
    if (state.count == 1)
        state.direction = state.searched;
    else if (gjk->overlap)
        find_nearest_side(&state);
    return state;
}

void epa_record(const body *a, const body *b, const gjk_run *gjk, gjk_run *out)
{
    double enough = least_gain(a, b);
    out->states[0] = first_polygon(gjk);
    out->overlap = gjk->overlap;
    for (out->steps = 0; out->steps < GJK_MAX_STEPS && out->overlap;) {
        const gjk_state *last = &out->states[out->steps];
        gjk_state *next = &out->states[++out->steps];
        vec2 point = search(a, b, last, next);
        if (vec2_dot(vec2_sub(point, last->closest), last->direction) <= enough)
            return;
        next->newest = last->side[0] + 1;
        for (uint32_t i = next->count++; i > next->newest; i--)
            next->corners[i] = next->corners[i - 1];
        next->corners[next->newest] = point;
        find_nearest_side(next);
    }
}
