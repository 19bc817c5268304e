#include "collision/shapes/loops.h"

#include "base/compare.h"

static double distance_squared(vec2 a, vec2 b)
{
    vec2 offset = vec2_sub(a, b);
    return vec2_dot(offset, offset);
}

/// How sharply `next` turns toward the inside after `last`: from -2 to 2, rising with the angle.
/// Turning right back, at the tip of a part with no width, counts as the sharpest.
static double turn_between(piece last, piece next, double tolerance)
{
    edge path = edge_between(last.from, last.from, last.to);
    double cosine = vec2_dot(path.along, vec2_unit(vec2_sub(next.to, next.from)));
    return edge_height(&path, next.to) > tolerance ? cosine - 1 : 1 - cosine;
}

/// Whether `rival` carries on from `last` better than `best` does. Where several start at one
/// point, the outline touches itself. The sharpest turn keeps the lobes apart, so that each has a
/// convex corner there, whatever the rounding.
static bool follows_better(piece last, piece rival, piece best, double tolerance)
{
    double distance = distance_squared(last.to, rival.from),
           least = distance_squared(last.to, best.from);
    if (maths_max(distance, least) > tolerance * tolerance)
        return distance < least;
    return turn_between(last, rival, tolerance) > turn_between(last, best, tolerance);
}

/// A piece, filed by the x of its start.
typedef struct {
    double x;
    size_t index;
} piece_start;

typedef struct {
    const piece *pieces;
    size_t count;
    piece_start *starts; ///< In rising order.
    bool *is_taken;
    double tolerance;
    effort *work;
} joiner;

static int compare_starts(const void *left, const void *right)
{
    const piece_start *a = left, *b = right;
    return a->x != b->x ? COMPARE(a->x, b->x) : COMPARE(a->index, b->index);
}

static size_t first_start_from(const joiner *self, double x)
{
    size_t first = 0;
    for (size_t end = self->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (self->starts[middle].x < x)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/// Improves on `best` with the free pieces that start within `reach`, along x, of the end of
/// `last`.
static size_t best_within(const joiner *self, piece last, size_t best, double reach)
{
    for (size_t i = first_start_from(self, last.to.x - reach);
         i < self->count && self->starts[i].x <= last.to.x + reach && effort_spend(self->work, 1);
         i++) {
        size_t rival = self->starts[i].index;
        if (!self->is_taken[rival] &&
            follows_better(last, self->pieces[rival], self->pieces[best], self->tolerance))
            best = rival;
    }
    return best;
}

/// The piece that carries on from `last`; `first` if nothing does so better than closing the loop.
static size_t successor_of(const joiner *self, piece last, size_t first)
{
    size_t best = best_within(self, last, first, self->tolerance);
    double distance = vec2_distance(last.to, self->pieces[best].from);
    return distance > self->tolerance ? best_within(self, last, best, distance) : best;
}

static bool runs_straight_on(vec2 before, vec2 corner, vec2 after, double tolerance)
{
    edge shortcut = edge_between(before, before, after);
    edge_foot foot = edge_nearest(&shortcut, corner);
    return !foot.at_end && foot.distance <= tolerance;
}

static void add_loop(edge_list *edges, const piece *pieces, size_t count, double tolerance,
                     effort *work)
{
    point_list corners = {0};
    for (size_t i = 0; i < count; i++) {
        vec2 before = corners.count ? corners.items[corners.count - 1] : pieces[count - 1].from;
        if (!runs_straight_on(before, pieces[i].from, pieces[(i + 1) % count].from, tolerance))
            effort_allocated(work, ARRAY_PUSH(&corners, pieces[i].from));
    }
    if (corners.count > 1)
        edge_list_add_loop(edges, corners.items, corners.count, work);
    ARRAY_FREE(&corners);
}

static void join_all(joiner *self, piece *loop, edge_list *edges)
{
    for (size_t i = 0; i < self->count; i++)
        self->starts[i] = (piece_start){self->pieces[i].from.x, i};
    qsort(self->starts, self->count, sizeof *self->starts, compare_starts);
    for (size_t first = 0; first < self->count; first++) {
        size_t size = 0;
        for (size_t next = first; !self->is_taken[next];
             next = successor_of(self, loop[size - 1], first)) {
            self->is_taken[next] = true;
            loop[size++] = self->pieces[next];
        }
        add_loop(edges, loop, size, self->tolerance, self->work);
    }
}

body loops_join(const piece_list *pieces, double tolerance, effort *work)
{
    size_t room = pieces->count + 1;
    joiner self = {
        pieces->items, pieces->count, calloc(room, sizeof(piece_start)), calloc(room, sizeof(bool)),
        tolerance,     work};
    piece *loop = calloc(room, sizeof *loop);
    edge_list edges = {0};
    if (self.starts && self.is_taken && loop)
        join_all(&self, loop, &edges);
    else
        effort_allocated(work, false);
    body joined = body_of_edges(edges.items, edges.count, work);
    free(self.starts);
    free(self.is_taken);
    free(loop);
    ARRAY_FREE(&edges);
    return joined;
}
