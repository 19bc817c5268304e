// Parted outlines touch, with a corner of one on a side of the other. The moves that keep a given
// corner on a given side form a segment, here called a rail. Each rail is followed outward from
// its shortest move until the bodies are free, leaping over stretches in which two edges cross.
#include "collision/depth.h"
#include "collision/overlap.h"
#include "collision/travel.h"

enum {
    REMEMBERED_CROSSINGS = 16,
    STEPS_A_RAIL = 100, ///< Far more than its time, so that the limit on work bounds memory too.
    FEW_FEATURES = 256,
    WIDENING = 2,
};

/// The moves foot + along * station, for stations from `first` to `last`.
typedef struct {
    vec2 foot, along;
    double first, last;
    double shortest;
    size_t order;
} rail;

typedef struct {
    const body_pair *pair;
    ARRAY(rail) rails;
    crossing recent[REMEMBERED_CROSSINGS]; ///< What blocked one rail usually blocks the next.
    size_t recent_count;
    vec2 best;
    double least;
} rail_search;

static rail rail_of(feature found, size_t order)
{
    vec2 corner = found.corner->from;
    double height = edge_height(found.side, corner);
    double first = -edge_station(found.side, corner), last = first + found.side->length;
    return (rail){.foot = vec2_scale(edge_outward(found.side), -height * found.sense),
                  .along = vec2_scale(found.side->along, found.sense),
                  .first = first,
                  .last = last,
                  .shortest = vec2_length((vec2){height, maths_clamp(0, first, last)}),
                  .order = order};
}

static int compare_rails(const void *left, const void *right)
{
    const rail *a = left, *b = right;
    int order = numbers_order(a->shortest, b->shortest);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void gather_rails(rail_search *search)
{
    const body_pair *pair = search->pair;
    search->rails.count = 0;
    pair_search near;
    pair_search_begin(&near, pair, moves_within(search->least));
    for (feature found; pair_search_feature(&near, &found);) {
        if (!edge_can_rest_on(found.corner, found.side, pair->tolerance))
            continue;
        rail track = rail_of(found, search->rails.count);
        if (track.shortest < search->least && effort_spend(pair->work, STEPS_A_RAIL))
            effort_allocated(pair->work, ARRAY_PUSH(&search->rails, track));
    }
    if (search->rails.count > 1)
        qsort(search->rails.items, search->rails.count, sizeof(rail), compare_rails);
}

/// How far `side` can go along `heading` before one of its ends reaches the line of `line`.
static double distance_to_unhook(const edge *side, const edge *line, vec2 heading)
{
    double start = edge_height(line, side->from), end = edge_height(line, side->to);
    double climb = vec2_cross(heading, line->along);
    if (climb == 0)
        return HUGE_VAL;
    return -(climb > 0 ? maths_min(start, end) : maths_max(start, end)) / climb;
}

/// How far b must go for the edges to stop crossing; zero if they do not cross now.
static double distance_to_uncross(const body_pair *pair, crossing edges, vec2 heading)
{
    edge moved = edge_shifted(edges.b, pair->shift);
    if (!edges_cross(edges.a, &moved, pair->tolerance))
        return 0;
    return maths_min(distance_to_unhook(&moved, edges.a, heading),
                     distance_to_unhook(edges.a, &moved, vec2_scale(heading, -1)));
}

/// Puts a crossing at the front, in place of the one at `index`.
static void remember(rail_search *search, crossing edges, size_t index)
{
    for (; index > 0; index--)
        search->recent[index] = search->recent[index - 1];
    search->recent[0] = edges;
}

/// How far the bodies are sure to go on overlapping; zero if they are free.
static double distance_blocked(rail_search *search, vec2 move, vec2 heading, double most)
{
    body_pair moved = pair_shifted(search->pair, move);
    for (size_t i = 0; i < search->recent_count && effort_spend(moved.work, 2); i++) {
        double distance = distance_to_uncross(&moved, search->recent[i], heading);
        if (distance > 0) {
            remember(search, search->recent[i], i);
            return distance;
        }
    }
    crossing found;
    if (pair_find_crossing(&moved, &found)) {
        search->recent_count += search->recent_count < REMEMBERED_CROSSINGS;
        remember(search, found, search->recent_count - 1);
        return distance_to_uncross(&moved, found, heading);
    }
    return pair_nests(&moved) ? pair_travel(&moved, heading, moved.tolerance, most) : 0;
}

/// `direction` is 1 or -1.
static void follow_rail(rail_search *search, const rail *track, double direction)
{
    double station = maths_clamp(0, track->first, track->last);
    double end = (direction > 0 ? track->last : track->first) + direction * search->pair->tolerance;
    vec2 heading = vec2_scale(track->along, direction);
    while ((end - station) * direction >= 0 && effort_spend(search->pair->work, 1)) {
        vec2 move = vec2_step(track->foot, track->along, station);
        double length = vec2_length(move);
        if (length >= search->least)
            return;
        double blocked = distance_blocked(search, move, heading, fabs(end - station));
        if (blocked == 0) {
            if (length > 0) {
                search->best = move;
                search->least = length;
            }
            return;
        }
        station += direction * blocked;
    }
}

/// Looks for a move shorter than `reach`.
static bool search_within(rail_search *search, double reach)
{
    search->least = reach;
    gather_rails(search);
    for (size_t i = 0; i < search->rails.count; i++) {
        const rail *track = &search->rails.items[i];
        if (track->shortest >= search->least)
            break;
        if (track->last >= 0)
            follow_rail(search, track, 1);
        if (track->first <= 0)
            follow_rail(search, track, -1);
    }
    return search->least < reach;
}

vec2 depth_of_outlines(const body_pair *pair, vec2 known)
{
    // Most overlaps are shallow, so with many corners it pays to look nearby first.
    double farthest = vec2_length(known), reach = farthest;
    for (uint64_t features = (uint64_t)pair->a->count * pair->b->count; features > FEW_FEATURES;
         features /= WIDENING * WIDENING)
        reach /= WIDENING;

    rail_search search = {.pair = pair, .best = known};
    while (!search_within(&search, reach) && reach < farthest && effort_spend(pair->work, 1))
        reach *= WIDENING;
    ARRAY_FREE(&search.rails);
    return search.best;
}
