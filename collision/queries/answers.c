#include "collision/queries/answers.h"

#include "collision/queries/curved.h"
#include "collision/queries/overlap.h"

static bool has_arcs(const body_pair *pair)
{
    return pair->a->arc_count > 0 || pair->b->arc_count > 0;
}

tempera_status bodies_overlap(const body *a, const body *b, bool *out)
{
    effort work = {0};
    body_pair pair = pair_of(a, b, &work);
    *out = has_arcs(&pair) ? curved_overlap(&pair) : pair_overlaps(&pair);
    return effort_status(&work);
}

tempera_status bodies_contact(const body *a, const body *b, tempera_contact *out)
{
    effort work = {0};
    body_pair pair = pair_of(a, b, &work);
    if (has_arcs(&pair) || !exact_contact(&pair, out))
        *out = curved_contact(&pair);
    out->struct_size = sizeof *out;
    return effort_status(&work);
}

tempera_status bodies_sweep(const body *a, const body *b, double interval, tempera_collision *out)
{
    effort work = {0};
    body_pair pair = pair_of(a, b, &work);
    if (has_arcs(&pair) || !exact_collision(&pair, interval, out))
        *out = curved_collision(&pair, interval);
    out->struct_size = sizeof *out;
    return effort_status(&work);
}

box2 body_swept_bounds(const body *shape, double interval)
{
    body reach = interval > 0 ? body_spin_disc(shape) : *shape;
    box2 start = body_bounds(&reach);
    box2 swept = box2_union(start, box2_moved(start, vec2_scale(shape->velocity, interval)));
    return box2_widen(swept, 2 * tolerance_within(swept));
}
