#include "collision/queries/all_pairs.h"

#include "base/compare.h"
#include "base/status.h"
#include "collision/shapes/shape.h"

tempera_status all_pairs_find_candidates(const body *bodies, size_t count, double interval,
                                         index_pair_list *out)
{
    ARRAY(box2) boxes = {0};
    if (!ARRAY_RESIZE(&boxes, count))
        return TEMPERA_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        boxes.items[i] = body_swept_bounds(&bodies[i], interval);
    tempera_status status = grid_find_pairs(boxes.items, count, out);
    ARRAY_FREE(&boxes);
    return status;
}

static int compare_collisions(const void *left, const void *right)
{
    const pair_collision *first = left, *second = right;
    int order = COMPARE(first->collision.time, second->collision.time);
    return order ? order : index_pair_order(&first->pair, &second->pair);
}

tempera_status all_pairs_find_collisions(const body *bodies, size_t count, double interval,
                                         pair_collision_list *out)
{
    index_pair_list pairs = {0};
    tempera_status status = all_pairs_find_candidates(bodies, count, interval, &pairs);
    for (size_t i = 0; i < pairs.count && status == TEMPERA_OK; i++) {
        pair_collision found = {.pair = pairs.items[i]};
        status =
            bodies_sweep(&bodies[found.pair.a], &bodies[found.pair.b], interval, &found.collision);
        if (status == TEMPERA_OK && found.collision.hit)
            status = status_of_memory(ARRAY_PUSH(out, found));
    }
    ARRAY_FREE(&pairs);
    ARRAY_SORT(out, compare_collisions);
    return status;
}

typedef ARRAY(body) body_list;

/// The caller's array is laid out for the caller's release.
static const tempera_shape *shape_number(const tempera_shape *shapes, size_t index)
{
    return (const void *)((const char *)shapes + index * shapes->struct_size);
}

static tempera_status make_bodies(const tempera_shape *shapes, size_t count, body_list *out)
{
    if (count > GRID_MAX_BOXES || (count > 0 && !shapes))
        return TEMPERA_BAD_INPUT;
    TRY(status_of_memory(ARRAY_RESERVE(out, count)));
    for (; out->count < count; out->count++)
        TRY(shape_body(shape_number(shapes, out->count), &out->items[out->count]));
    return TEMPERA_OK;
}

static void free_bodies(body_list *bodies)
{
    for (size_t i = 0; i < bodies->count; i++)
        body_free(&bodies->items[i]);
    ARRAY_FREE(bodies);
}

static tempera_status visit_if_overlapping(const body *bodies, index_pair pair,
                                           tempera_overlap_visitor *visit, void *user)
{
    bool overlap;
    TRY(bodies_overlap(&bodies[pair.a], &bodies[pair.b], &overlap));
    if (!overlap)
        return TEMPERA_OK;
    tempera_contact contact;
    TRY(bodies_contact(&bodies[pair.a], &bodies[pair.b], &contact));
    return visit(user, pair.a, pair.b, &contact) ? TEMPERA_OK : TEMPERA_CANCELLED;
}

tempera_status tempera_find_overlaps(const tempera_shape *shapes, size_t count,
                                     tempera_overlap_visitor *visit, void *user)
{
    body_list bodies = {0};
    index_pair_list pairs = {0};
    tempera_status status = make_bodies(shapes, count, &bodies);
    if (status == TEMPERA_OK)
        status = all_pairs_find_candidates(bodies.items, count, 0, &pairs);
    for (size_t i = 0; i < pairs.count && status == TEMPERA_OK; i++)
        status = visit_if_overlapping(bodies.items, pairs.items[i], visit, user);
    ARRAY_FREE(&pairs);
    free_bodies(&bodies);
    return status;
}

tempera_status tempera_find_collisions(const tempera_shape *shapes, size_t count, double interval,
                                       tempera_collision_visitor *visit, void *user)
{
    if (!shape_interval_fits(interval))
        return TEMPERA_BAD_INPUT;
    body_list bodies = {0};
    pair_collision_list found = {0};
    tempera_status status = make_bodies(shapes, count, &bodies);
    if (status == TEMPERA_OK)
        status = all_pairs_find_collisions(bodies.items, count, interval, &found);
    for (size_t i = 0; i < found.count && status == TEMPERA_OK; i++) {
        pair_collision *next = &found.items[i];
        next->collision.a = shape_number(shapes, next->pair.a);
        next->collision.b = shape_number(shapes, next->pair.b);
        if (!visit(user, next->pair.a, next->pair.b, &next->collision))
            status = TEMPERA_CANCELLED;
    }
    ARRAY_FREE(&found);
    free_bodies(&bodies);
    return status;
}
