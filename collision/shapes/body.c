#include "collision/shapes/body.h"

#include <float.h>
#include <string.h>

/// Roundings that a coordinate may have been through, with some to spare.
#define ROUNDINGS 16

/// Keeps the squares of lengths that matter from underflowing.
#define MIN_TOLERANCE 1e-100

double tolerance_within(box2 bounds)
{
    double largest =
        maths_max(maths_max(-bounds.low.x, bounds.high.x), maths_max(-bounds.low.y, bounds.high.y));
    return maths_max(ROUNDINGS * DBL_EPSILON * largest, MIN_TOLERANCE);
}

/// `out` has room for `count` edges. Returns how many there are.
static size_t write_loop(edge *out, const vec2 *corners, size_t count)
{
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < count; i++)
        bounds = box2_include(bounds, corners[i]);
    double tolerance = tolerance_within(bounds);

    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || vec2_distance(corners[i], out[kept - 1].from) > tolerance)
            out[kept++].from = corners[i];
    while (kept > 1 && vec2_distance(out[kept - 1].from, out[0].from) <= tolerance)
        kept--;
    for (size_t i = 0; i < kept; i++)
        out[i] =
            edge_between(out[(i + kept - 1) % kept].from, out[i].from, out[(i + 1) % kept].from);
    return kept;
}

void edge_list_add_loop(edge_list *edges, const vec2 *corners, size_t count, effort *work)
{
    if (count > 0 && effort_allocated(work, ARRAY_RESERVE(edges, edges->count + count)))
        edges->count += write_loop(edges->items + edges->count, corners, count);
}

static box2 bound_edges(const edge *edges, size_t count)
{
    box2 box = BOX2_EMPTY;
    for (size_t i = 0; i < count; i++)
        box = box2_union(box, edge_box(&edges[i]));
    return box;
}

static edge_run first_half(edge_run run)
{
    return (edge_run){2 * run.node + 1, run.first, run.count / 2};
}

static edge_run second_half(edge_run run)
{
    return (edge_run){2 * run.node + 2, run.first + run.count / 2, run.count - run.count / 2};
}

static box2 build_tree(body *shape, edge_run run)
{
    if (run.count <= BODY_FEW_EDGES)
        return shape->tree[run.node] = bound_edges(shape->many + run.first, run.count);
    box2 first = build_tree(shape, first_half(run));
    box2 second = build_tree(shape, second_half(run));
    return shape->tree[run.node] = box2_union(first, second);
}

body body_of_edges(const edge *edges, size_t count, effort *work)
{
    body shape = {.count = (uint32_t)count, .core = bound_edges(edges, count)};
    if (count <= BODY_FEW_EDGES) {
        for (size_t i = 0; i < count; i++)
            shape.few[i] = edges[i];
        return shape;
    }
    shape.many = malloc(count * sizeof *shape.many);
    shape.tree = malloc(count * sizeof *shape.tree);
    if (!shape.many || !shape.tree) {
        effort_allocated(work, false);
        body_free(&shape);
        return shape;
    }
    memcpy(shape.many, edges, count * sizeof *edges);
    build_tree(&shape, (edge_run){.count = shape.count});
    return shape;
}

body body_of_corners(const vec2 *corners, size_t count)
{
    body shape = {0};
    shape.count = (uint32_t)write_loop(shape.few, corners, count);
    shape.core = bound_edges(shape.few, shape.count);
    return shape;
}

void body_free(body *shape)
{
    free(shape->many);
    free(shape->tree);
    free(shape->arcs);
    *shape = (body){0};
}

bool body_starts_loop(const body *shape, uint32_t index)
{
    const edge *edges = body_edges(shape);
    return index == 0 || !vec2_equal(edges[index - 1].to, edges[index].from);
}

static vec2 turn_about(vec2 point, vec2 center, sin_cos angle)
{
    return vec2_add(center, vec2_turn(vec2_sub(point, center), angle));
}

body body_turned(const body *shape, double time, effort *work)
{
    body turned = *shape;
    if (shape->spin == 0 || time == 0)
        return turned;
    if (shape->many) {
        body copy = body_of_edges(shape->many, shape->count, work);
        turned.many = copy.many;
        turned.tree = copy.tree;
        turned.count = copy.count;
    }
    edge *edges = turned.many ? turned.many : turned.few;
    sin_cos angle = maths_sin_cos_degrees(shape->spin * time);
    for (edge *side = edges; side < edges + turned.count; side++) {
        side->before = turn_about(side->before, shape->center, angle);
        side->from = turn_about(side->from, shape->center, angle);
        side->to = turn_about(side->to, shape->center, angle);
        side->along = vec2_turn(side->along, angle);
    }
    turned.core = turned.many ? build_tree(&turned, (edge_run){.count = turned.count})
                              : bound_edges(turned.few, turned.count);
    return turned;
}

void body_free_turned(body *turned, const body *shape)
{
    if (turned->many != shape->many)
        body_free(turned);
}

body body_spin_disc(const body *shape)
{
    if (shape->spin == 0)
        return *shape;
    body disc = body_of_corners(&shape->center, 1);
    disc.velocity = shape->velocity;
    for (uint32_t i = 0; i < shape->count; i++)
        disc.radius =
            maths_max(disc.radius, vec2_distance(body_edges(shape)[i].from, shape->center));
    disc.radius += shape->radius;
    return disc;
}

void edge_search_begin(edge_search *search, const body *shape, box2 window, effort *work)
{
    search->shape = shape;
    search->window = window;
    search->work = work;
    search->next = search->end = 0;
    search->waiting = 1;
    search->runs[0] = (edge_run){.count = shape->count};
}

static bool find_leaf(edge_search *search)
{
    const body *shape = search->shape;
    while (search->waiting > 0 && effort_spend(search->work, 1)) {
        edge_run run = search->runs[--search->waiting];
        if (!box2_meets(run.node ? shape->tree[run.node] : shape->core, search->window))
            continue;
        if (run.count <= BODY_FEW_EDGES) {
            search->next = run.first;
            search->end = run.first + run.count;
            return effort_spend(search->work, run.count);
        }
        search->runs[search->waiting++] = second_half(run);
        search->runs[search->waiting++] = first_half(run);
    }
    return false;
}

const edge *edge_search_next(edge_search *search)
{
    do {
        while (search->next < search->end) {
            const edge *side = &body_edges(search->shape)[search->next++];
            if (box2_meets(edge_box(side), search->window))
                return side;
        }
    } while (find_leaf(search));
    return NULL;
}

bool body_encloses(const body *shape, vec2 point, effort *work)
{
    if (!box2_meets(shape->core, (box2){point, point}))
        return false;
    int winding = 0;
    edge_search search;
    edge_search_begin(&search, shape, (box2){point, {HUGE_VAL, point.y}}, work);
    for (const edge *side; (side = edge_search_next(&search));) {
        bool rises = side->to.y > point.y;
        if (rises != (side->from.y > point.y) && rises == (edge_height(side, point) < 0))
            winding += rises ? 1 : -1;
    }
    return winding != 0;
}

edge_foot body_nearest(const body *shape, vec2 point, effort *work)
{
    edge_foot best = edge_nearest(body_edges(shape), point);
    edge_search search;
    edge_search_begin(&search, shape, box_around(point, best.distance), work);
    for (const edge *side; (side = edge_search_next(&search)) && effort_spend(work, 1);) {
        edge_foot foot = edge_nearest(side, point);
        if (foot.distance < best.distance) {
            best = foot;
            search.window = box_around(point, best.distance);
        }
    }
    return best;
}
