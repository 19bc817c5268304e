#include "collision/queries/overlap.h"

#include "collision/shapes/region.h"

static bool disc_overlaps(const body_pair *pair, vec2 center, const body *other)
{
    double tolerance = pair->tolerance;
    edge_search search;
    edge_search_begin(&search, other, box_around(center, pair->radius + tolerance), pair->work);
    for (const edge *side; (side = edge_search_next(&search));) {
        double distance = edge_nearest(side, center).distance;
        if (distance < pair->radius - tolerance)
            return true;
        if (distance + pair->radius <= tolerance)
            return false;
    }
    return body_encloses(other, center, pair->work);
}

bool pair_find_crossing(const body_pair *pair, crossing *out)
{
    pair_search search;
    pair_search_begin(&search, pair, moves_within(0));
    while (pair_search_next(&search))
        if (edges_cross(search.a, &search.b, pair->tolerance)) {
            *out = (crossing){search.a, search.unshifted};
            return true;
        }
    return false;
}

/// One body, moved by `shift`, that may reach into another.
typedef struct {
    const body_pair *pair;
    const body *guest, *host;
    vec2 shift;
} intrusion;

/// On the host's outline, what counts is whether both bodies lie on the same side of it.
static bool point_intrudes(const intrusion *visit, const edge *side, double station)
{
    const body_pair *pair = visit->pair;
    edge moved = edge_shifted(side, visit->shift);
    flanks host = region_flanks(visit->host, &moved, station, pair->tolerance, pair->work);
    if (host.inner == host.outer)
        return host.inner;
    flanks guest = region_flanks(visit->guest, side, station, pair->tolerance, pair->work);
    return host.inner ? guest.inner : guest.outer;
}

static bool edge_intrudes(const intrusion *visit, uint32_t index, station_list *cuts)
{
    const edge *side = &body_edges(visit->guest)[index];
    edge moved = edge_shifted(side, visit->shift);
    double tolerance = visit->pair->tolerance;
    // An edge that is nowhere near the host's outline is on the same side as the one before it.
    if (!region_cut_edge(&moved, visit->host, tolerance, cuts, visit->pair->work) &&
        !body_starts_loop(visit->guest, index))
        return false;
    for (size_t i = 1; i < cuts->count; i++)
        if (cuts->items[i] - cuts->items[i - 1] > 4 * tolerance &&
            point_intrudes(visit, side, (cuts->items[i - 1] + cuts->items[i]) / 2))
            return true;
    return false;
}

static bool intrudes(const intrusion *visit)
{
    station_list cuts = {0};
    bool found = false;
    for (uint32_t i = 0; i < visit->guest->count && !found; i++)
        found = edge_intrudes(visit, i, &cuts);
    ARRAY_FREE(&cuts);
    return found;
}

bool pair_nests(const body_pair *pair)
{
    return intrudes(&(intrusion){pair, pair->b, pair->a, pair->shift}) ||
           intrudes(&(intrusion){pair, pair->a, pair->b, vec2_scale(pair->shift, -1)});
}

bool pair_overlaps(const body_pair *pair)
{
    if (pair->b->count == 1)
        return disc_overlaps(pair, vec2_add(pair->b->few->from, pair->shift), pair->a);
    if (pair->a->count == 1)
        return disc_overlaps(pair, vec2_sub(pair->a->few->from, pair->shift), pair->b);
    if (pair->radius > 0 && pair_nearest(pair, 0).distance < -pair->tolerance)
        return true;
    crossing found;
    return box2_meets(pair->a->core, box2_moved(pair->b->core, pair->shift)) &&
           (pair_find_crossing(pair, &found) || pair_nests(pair));
}
