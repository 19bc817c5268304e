// A parted disc has its centre on the other outline swollen by the radius, which is made of lines
// and arcs. The nearest free place is straight out from one of those, or where two of them cross.
#include "collision/queries/depth.h"
#include "collision/queries/overlap.h"

typedef struct {
    const body_pair *pair;
    const body *other;
    vec2 center;
    double sense; ///< 1 if the disc is b, else -1.
    vec2 best;    ///< The disc's own move.
    double least;
    vec2 obstacle; ///< A point of the outline that was in the way, and may well be again.
} disc_search;

static bool try_move(disc_search *search, vec2 move)
{
    double length = vec2_length(move);
    body_pair moved = pair_shifted(search->pair, vec2_scale(move, search->sense));
    if (length == 0 || length >= search->least || pair_overlaps(&moved))
        return false;
    search->best = move;
    search->least = length;
    return true;
}

/// A quick look at the side that a place came from, and at the one before, spares most full tests.
static bool clears_corner(const disc_search *search, const edge *side, vec2 place)
{
    edge previous = edge_between(side->before, side->before, side->from);
    double clearance = search->pair->radius - search->pair->tolerance;
    return edge_nearest(side, place).distance >= clearance &&
           edge_nearest(&previous, place).distance >= clearance;
}

static bool rests_on(const disc_search *search, const edge *side, vec2 place)
{
    return edge_nearest(side, place).distance <= search->pair->radius + search->pair->tolerance &&
           clears_corner(search, side, place);
}

static bool clears_obstacle(const disc_search *search, vec2 place)
{
    return vec2_distance(place, search->obstacle) >= search->pair->radius - search->pair->tolerance;
}

static void try_place(disc_search *search, const edge *first, const edge *second, vec2 place)
{
    if (vec2_distance(place, search->center) >= search->least || !clears_obstacle(search, place) ||
        !rests_on(search, first, place) || !rests_on(search, second, place))
        return;
    search->obstacle = body_nearest(search->other, place, search->pair->work).point;
    if (clears_obstacle(search, place))
        try_move(search, vec2_sub(place, search->center));
}

static void try_straight_out(disc_search *search, const edge *side)
{
    double radius = search->pair->radius;
    vec2 lift = vec2_scale(edge_outward(side), radius - edge_height(side, search->center));
    if (rests_on(search, side, vec2_add(search->center, lift)))
        try_move(search, lift);
    vec2 away = vec2_unit(vec2_sub(search->center, side->from));
    try_place(search, side, side, vec2_step(side->from, away, radius));
}

static void try_between_sides(disc_search *search, const edge *first, const edge *second)
{
    double radius = search->pair->radius;
    vec2 start = vec2_step(first->from, edge_outward(first), radius);
    double slope = vec2_cross(first->along, second->along);
    if (slope != 0)
        try_place(search, first, second,
                  vec2_step(start, first->along, (radius - edge_height(second, start)) / slope));
}

/// Tries both places that are the radius from the corner and lie on a line: through `middle`, the
/// line's nearest point to the corner, in the unit `direction`.
static void try_chord(disc_search *search, const edge *corner, const edge *other, vec2 middle,
                      vec2 direction)
{
    double radius = search->pair->radius, offset = vec2_distance(middle, corner->from);
    double half = sqrt(maths_max((radius - offset) * (radius + offset), 0));
    try_place(search, corner, other, vec2_step(middle, direction, half));
    try_place(search, corner, other, vec2_step(middle, direction, -half));
}

static void try_corner_and_side(disc_search *search, const edge *corner, const edge *side)
{
    double rise = search->pair->radius - edge_height(side, corner->from);
    try_chord(search, corner, side, vec2_step(corner->from, edge_outward(side), rise), side->along);
}

static void try_wedged(disc_search *search, const edge *first)
{
    enum {
        STEPS_A_PAIR = 24
    };
    const body_pair *pair = search->pair;
    edge_search near;
    edge_search_begin(&near, search->other,
                      box2_widen(edge_box(first), 2 * pair->radius + pair->tolerance), pair->work);
    for (const edge *second; (second = edge_search_next(&near)) && second < first;) {
        effort_spend(pair->work, STEPS_A_PAIR);
        try_between_sides(search, first, second);
        try_corner_and_side(search, first, second);
        try_corner_and_side(search, second, first);
        try_chord(search, first, second, vec2_mix(first->from, second->from, 0.5),
                  vec2_perpendicular(vec2_unit(vec2_sub(second->from, first->from))));
    }
}

static void try_each_side(disc_search *search, void (*attempt)(disc_search *, const edge *))
{
    const body_pair *pair = search->pair;
    double reach = pair->radius + pair->tolerance;
    edge_search near;
    edge_search_begin(&near, search->other, box_around(search->center, search->least + reach),
                      pair->work);
    for (const edge *side; (side = edge_search_next(&near));)
        if (edge_nearest(side, search->center).distance <= search->least + reach)
            attempt(search, side);
}

/// No move can be shorter than the one past the nearest point of the outline.
static vec2 move_past_nearest(const disc_search *search)
{
    effort *work = search->pair->work;
    edge_foot foot = body_nearest(search->other, search->center, work);
    double radius = search->pair->radius;
    bool is_inside = body_encloses(search->other, search->center, work);
    return vec2_scale(foot.away, is_inside ? -radius - foot.distance : radius - foot.distance);
}

vec2 depth_of_disc(const body_pair *pair, vec2 known)
{
    bool b_is_disc = pair->b->count == 1;
    disc_search search = {.pair = pair,
                          .other = b_is_disc ? pair->a : pair->b,
                          .center = (b_is_disc ? pair->b : pair->a)->few->from,
                          .sense = b_is_disc ? 1 : -1,
                          .least = vec2_length(known)};
    search.best = vec2_scale(known, search.sense);
    search.obstacle = body_edges(search.other)->from;
    vec2 direct = move_past_nearest(&search);
    if (vec2_length(direct) < search.least && !try_move(&search, direct)) {
        try_each_side(&search, try_straight_out);
        try_each_side(&search, try_wedged);
    }
    return vec2_scale(search.best, search.sense);
}
