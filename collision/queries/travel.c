// How far one body can go in a straight line before it touches another, in closed form: a ray is
// cast from each corner of either body at each side of the other.
#include "collision/queries/pair.h"

/// A corner on its way, and the first thing that it has been found to meet.
typedef struct {
    edge path; ///< Only its start and direction count.
    double tolerance;
    double least, best;
} ray;

static void note_meeting(ray *flight, double distance)
{
    if (distance >= flight->least)
        flight->best = maths_min(flight->best, distance);
}

/// Neighbouring sides judge their shared end alike, so no ray slips between them.
static void meet_side(ray *flight, vec2 from, vec2 to)
{
    double start = edge_height(&flight->path, from), end = edge_height(&flight->path, to);
    double first = edge_station(&flight->path, from), last = edge_station(&flight->path, to);
    if (fabs(start) <= flight->tolerance)
        note_meeting(flight, first);
    if (fabs(end) <= flight->tolerance)
        note_meeting(flight, last);
    if (maths_min(fabs(start), fabs(end)) > flight->tolerance && (start < 0) != (end < 0))
        note_meeting(flight, maths_mix(first, last, start / (start - end)));
}

static void meet_circle(ray *flight, vec2 center, double radius)
{
    double miss = fabs(edge_height(&flight->path, center));
    double abreast = edge_station(&flight->path, center);
    if (miss > radius + flight->tolerance || abreast < 0)
        return;
    // The square root would magnify the rounding of a graze into a visible error of time.
    bool grazes = miss >= radius - flight->tolerance;
    double half_chord = grazes ? 0 : sqrt((radius - miss) * (radius + miss));
    note_meeting(flight, maths_max(abreast - half_chord, 0));
}

static void meet_swollen_side(ray *flight, const edge *side, double radius)
{
    vec2 lift = vec2_scale(edge_outward(side), radius);
    meet_side(flight, vec2_add(side->from, lift), vec2_add(side->to, lift));
    if (radius > 0)
        meet_circle(flight, side->from, radius);
}

static box2 moves_along(const body_pair *pair, vec2 heading, double distance)
{
    return box2_widen(box2_include(moves_within(0), vec2_scale(heading, distance)),
                      pair->radius + PAIR_SLACK * pair->tolerance);
}

double pair_travel(const body_pair *pair, vec2 heading, double least, double most)
{
    ray flight = {.tolerance = pair->tolerance, .least = least, .best = HUGE_VAL};
    pair_search search;
    pair_search_begin(&search, pair, moves_along(pair, heading, most));
    for (feature found; pair_search_feature(&search, &found);) {
        flight.path.from = found.corner->from;
        flight.path.along = vec2_scale(heading, found.sense);
        meet_swollen_side(&flight, found.side, pair->radius);
        if (flight.best < most) {
            most = flight.best;
            pair_search_narrow(&search, moves_along(pair, heading, most));
        }
    }
    return flight.best <= most ? flight.best : HUGE_VAL;
}
