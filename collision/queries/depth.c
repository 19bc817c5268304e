// Penetration depth by the reduced convolution (Behar and Lien, "Fast and robust 2D Minkowski sum
// using reduced convolution", 2011). Parted outlines touch, with a corner of one on a side of the
// other. The moves that keep a given corner on a given side form a segment, an edge of the
// convolution. Each is followed outward from its shortest move until the bodies are free, leaping
// over stretches in which two sides cross.
#include "collision/queries/depth.h"

#include "base/compare.h"
#include "collision/queries/overlap.h"
#include "collision/queries/touch.h"

enum {
    STEPS_AN_EDGE = 100, ///< More than its time, so that the limit on work bounds memory too.
    FEW_FEATURES = 256,  ///< So many pairs of edges are searched in one go.
    CROSSINGS_A_CELL = 6,
    MAX_CELLS_ACROSS = 64,
};

/// The moves foot + along * station, for stations from `first` to `last`.
typedef struct {
    vec2 foot, along;
    double first, last;
    double shortest;
} convolution_edge;

/// The crossings that lately blocked the moves in one small square, the latest first. What blocked
/// one edge usually blocks its neighbours.
typedef struct {
    crossing recent[CROSSINGS_A_CELL];
} cache_cell;

typedef struct {
    const body_pair *pair;
    ARRAY(convolution_edge) edges;
    double searched, reach; ///< Moves between these lengths are being tried.
    cache_cell *cache;      ///< They tile the square of moves within reach.
    size_t cells_across;
    vec2 best;
    double least;
} depth_search;

static convolution_edge convolution_edge_of(feature found)
{
    vec2 corner = found.corner->from;
    double height = edge_height(found.side, corner);
    double first = -edge_station(found.side, corner), last = first + found.side->length;
    return (convolution_edge){.foot = vec2_scale(edge_outward(found.side), -height * found.sense),
                              .along = vec2_scale(found.side->along, found.sense),
                              .first = first,
                              .last = last,
                              .shortest = vec2_length((vec2){height, maths_clamp(0, first, last)})};
}

static int compare_edges(const void *left, const void *right)
{
    const convolution_edge *a = left, *b = right;
    int order = COMPARE(a->shortest, b->shortest);
    order = order ? order : vec2_compare(a->foot, b->foot);
    order = order ? order : vec2_compare(a->along, b->along);
    return order ? order : vec2_compare((vec2){a->first, a->last}, (vec2){b->first, b->last});
}

static bool is_in_play(const depth_search *search, const convolution_edge *track)
{
    double longest =
        vec2_length(vec2_step(track->foot, track->along, maths_max(-track->first, track->last)));
    return track->shortest < search->reach && longest + search->pair->tolerance >= search->searched;
}

static void gather_edges(depth_search *search)
{
    const body_pair *pair = search->pair;
    search->edges.count = 0;
    pair_search near;
    pair_search_begin(&near, pair, moves_within(search->least));
    for (feature found; pair_search_feature(&near, &found);) {
        if (!edge_can_rest_on(found.corner, found.side, pair->tolerance))
            continue;
        convolution_edge track = convolution_edge_of(found);
        if (is_in_play(search, &track) && effort_spend(pair->work, STEPS_AN_EDGE))
            effort_allocated(pair->work, ARRAY_PUSH(&search->edges, track));
    }
    ARRAY_SORT(&search->edges, compare_edges);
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

static size_t cell_number(const depth_search *search, double coordinate)
{
    double across = (double)search->cells_across;
    return (size_t)maths_clamp((coordinate / search->reach + 1) / 2 * across, 0, across - 1);
}

static cache_cell *cell_at(const depth_search *search, vec2 move)
{
    return &search->cache[cell_number(search, move.y) * search->cells_across +
                          cell_number(search, move.x)];
}

/// Puts a crossing at the front, in place of the one at `index`.
static void remember(cache_cell *memory, crossing edges, size_t index)
{
    for (; index > 0; index--)
        memory->recent[index] = memory->recent[index - 1];
    memory->recent[0] = edges;
}

static double distance_blocked_before(cache_cell *memory, const body_pair *moved, vec2 heading)
{
    double longest = 0;
    size_t best = 0;
    for (size_t i = 0; i < CROSSINGS_A_CELL && memory->recent[i].a; i++) {
        double distance = distance_to_uncross(moved, memory->recent[i], heading);
        best = distance > longest ? i : best;
        longest = maths_max(longest, distance);
    }
    remember(memory, memory->recent[best], best);
    return longest;
}

/// How far the bodies are sure to go on overlapping; zero if they are free.
static double distance_blocked(depth_search *search, vec2 move, vec2 heading, double most)
{
    body_pair moved = pair_shifted(search->pair, move);
    cache_cell *memory = cell_at(search, move);
    double distance = distance_blocked_before(memory, &moved, heading);
    if (distance > 0)
        return distance;
    crossing found;
    if (pair_find_crossing(&moved, &found)) {
        remember(memory, found, CROSSINGS_A_CELL - 1);
        return distance_to_uncross(&moved, found, heading);
    }
    return pair_nests(&moved) ? pair_travel(&moved, heading, moved.tolerance, most) : 0;
}

/// `direction` is 1 or -1.
static void follow_edge(depth_search *search, const convolution_edge *track, double direction)
{
    double skipped = search->searched * search->searched - vec2_dot(track->foot, track->foot);
    double station =
        maths_clamp(direction * sqrt(maths_max(skipped, 0)), track->first, track->last);
    double end = (direction > 0 ? track->last : track->first) + direction * search->pair->tolerance;
    vec2 heading = vec2_scale(track->along, direction);
    while ((end - station) * direction >= 0 &&
           effort_spend(search->pair->work, 2 * CROSSINGS_A_CELL)) {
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

static void follow_edges(depth_search *search)
{
    const convolution_edge *edges = search->edges.items;
    for (size_t i = 0; i < search->edges.count && edges[i].shortest < search->least; i++) {
        // Shapes with a repeating pattern give the same edge many times.
        if (i > 0 && compare_edges(&edges[i - 1], &edges[i]) == 0)
            continue;
        if (edges[i].last >= 0)
            follow_edge(search, &edges[i], 1);
        if (edges[i].first <= 0)
            follow_edge(search, &edges[i], -1);
    }
}

/// Looks for a move that is shorter than `reach`, past those already tried.
static bool search_within(depth_search *search, double reach)
{
    search->searched = search->reach;
    search->least = search->reach = reach;
    gather_edges(search);
    search->cells_across =
        (size_t)maths_clamp(sqrt((double)search->edges.count) / 4, 1, MAX_CELLS_ACROSS);
    search->cache = calloc(search->cells_across * search->cells_across, sizeof(cache_cell));
    if (effort_allocated(search->pair->work, search->cache))
        follow_edges(search);
    free(search->cache);
    return search->least < reach;
}

static vec2 depth_of_outlines(const body_pair *pair, vec2 known)
{
    // Most overlaps are shallow, so with many corners it pays to look nearby first.
    double farthest = vec2_length(known), reach = farthest;
    for (uint64_t features = (uint64_t)pair->a->count * pair->b->count; features > FEW_FEATURES;
         features /= 4)
        reach /= 2;

    depth_search search = {.pair = pair, .best = known};
    while (!search_within(&search, reach) && reach < farthest && effort_spend(pair->work, 1))
        reach *= 2;
    ARRAY_FREE(&search.edges);
    return search.best;
}

static vec2 move_that_parts_bounds(const body_pair *pair)
{
    box2 a = body_bounds(pair->a), b = body_bounds(pair->b);
    const vec2 moves[] = {{a.high.x - b.low.x, 0},
                          {a.low.x - b.high.x, 0},
                          {0, a.high.y - b.low.y},
                          {0, a.low.y - b.high.y}};
    vec2 best = moves[0];
    for (size_t i = 1; i < COUNT_OF(moves); i++)
        if (vec2_length(moves[i]) < vec2_length(best))
            best = moves[i];
    return best;
}

/// The shortest move that leaves the cores a radius apart where they are nearest or deepest. No
/// shorter one can part the bodies, and this one does unless something else is in its way.
static vec2 move_past_cores(const body_pair *pair)
{
    body a = *pair->a, b = *pair->b;
    a.radius = b.radius = 0;
    body_pair cores = pair_of(&a, &b, pair->work);
    if (pair_overlaps(&cores)) {
        pair_parting_move(&cores, &cores.shift);
        if (vec2_length(cores.shift) > 0)
            return vec2_step(cores.shift, vec2_unit(cores.shift), pair->radius);
    }
    pair_gap gap = pair_nearest(&cores, HUGE_VAL);
    vec2 normal =
        gap.distance > PAIR_SLACK * cores.tolerance ? gap.normal : touch_normal(&cores, false);
    return vec2_scale(normal, pair->radius - gap.distance);
}

bool pair_parting_move(const body_pair *pair, vec2 *out)
{
    body_pair lenient = *pair;
    lenient.tolerance *= PAIR_SLACK;
    bool has_disc = pair->a->count == 1 || pair->b->count == 1;
    if (has_disc || pair->radius == 0) {
        *out =
            (has_disc ? depth_of_disc : depth_of_outlines)(&lenient, move_that_parts_bounds(pair));
        return true;
    }
    *out = lenient.shift = move_past_cores(pair);
    return !pair_overlaps(&lenient);
}
