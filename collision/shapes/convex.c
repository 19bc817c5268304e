// A reflex corner is joined to another corner that it can see, and both halves are cut in turn.
// A short diagonal that leaves the corner convex on both sides is preferred, for few, stout parts.
#include "collision/shapes/convex.h"

typedef struct {
    convex_receiver *receive;
    void *user;
    double tolerance;
    effort *work;
} cutter;

/// How far `point` lies on the inner side of the line from `from` to `to`.
static double inward(vec2 from, vec2 to, vec2 point)
{
    return vec2_cross(vec2_unit(vec2_sub(to, from)), vec2_sub(point, from));
}

bool body_is_convex(const body *shape)
{
    const edge *edges = body_edges(shape);
    double tolerance = tolerance_within(shape->core);
    for (uint32_t i = 0; i < shape->count; i++)
        if ((i > 0 && body_starts_loop(shape, i)) ||
            edge_height(&edges[i], edges[i].before) > tolerance ||
            (i > 0 && vec2_equal(edges[i].from, edges[0].from)) ||
            (shape->count > 2 && vec2_equal(edges[i].before, edges[i].to)))
            return false;
    return true;
}

/// Whether the diagonal from corner 0 to corner `to` meets no side but at its ends.
static bool is_clear(const cutter *self, const vec2 *corners, size_t count, size_t to)
{
    edge diagonal = edge_between(corners[0], corners[0], corners[to]);
    for (size_t i = 1; i < count; i++) {
        edge side = edge_between(corners[i], corners[i], corners[(i + 1) % count]);
        if (edges_cross(&diagonal, &side, self->tolerance) ||
            (i != to && edge_nearest(&diagonal, corners[i]).distance <= self->tolerance))
            return false;
    }
    return effort_spend(self->work, 4 * (int64_t)count);
}

/// The corner to join to corner 0, which is reflex; 0 if there is none.
static size_t best_diagonal(const cutter *self, const vec2 *corners, size_t count)
{
    size_t best = 0;
    double least = HUGE_VAL;
    for (size_t i = 2; i + 1 < count; i++) {
        double before = inward(corners[count - 1], corners[0], corners[i]);
        double after = inward(corners[0], corners[1], corners[i]);
        bool resolves = maths_min(before, after) >= -self->tolerance;
        double cost = vec2_distance(corners[0], corners[i]) * (resolves ? 1 : 4);
        if (maths_max(before, after) > self->tolerance && cost < least &&
            is_clear(self, corners, count, i)) {
            best = i;
            least = cost;
        }
    }
    return best;
}

/// `count` if there is none. The search starts halfway round, so that the halves come out even.
static size_t find_reflex(const cutter *self, const vec2 *corners, size_t count)
{
    for (size_t step = 0; step < count; step++) {
        size_t i = (count / 2 + step) % count;
        if (inward(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]) <
            -self->tolerance)
            return i;
    }
    return count;
}

static bool cut(const cutter *self, const vec2 *corners, size_t count)
{
    size_t reflex = find_reflex(self, corners, count);
    if (reflex == count) {
        self->receive(self->user, corners, count);
        return true;
    }
    // With the reflex corner both first and last, each half is a run of the list.
    vec2 *turned = malloc((count + 1) * sizeof *turned);
    if (!turned)
        return effort_allocated(self->work, false);
    for (size_t i = 0; i <= count; i++)
        turned[i] = corners[(reflex + i) % count];
    size_t to = best_diagonal(self, turned, count);
    bool is_cut = to > 0 && cut(self, turned, to + 1) && cut(self, turned + to, count - to + 1);
    free(turned);
    return is_cut;
}

static bool encloses_area(const point_list *loop)
{
    double area = 0;
    for (size_t i = 2; i < loop->count; i++)
        area += vec2_cross(vec2_sub(loop->items[i - 1], loop->items[0]),
                           vec2_sub(loop->items[i], loop->items[0]));
    return area > 0;
}

bool convex_decompose(const body *shape, convex_receiver *receive, void *user, effort *work)
{
    cutter self = {receive, user, tolerance_within(shape->core), work};
    point_list loop = {0};
    bool is_cut = true;
    for (const edge *side = body_edges(shape); side < body_edges(shape) + shape->count && is_cut;
         side++) {
        is_cut = effort_allocated(work, ARRAY_PUSH(&loop, side->from));
        if (is_cut && vec2_equal(side->to, loop.items[0])) {
            is_cut = encloses_area(&loop) && cut(&self, loop.items, loop.count);
            loop.count = 0;
        }
    }
    ARRAY_FREE(&loop);
    return is_cut;
}
