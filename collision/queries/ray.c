#include "collision/queries/ray.h"

#include "base/compare.h"
#include "collision/shapes/round.h"

/// A hit that was computed is off its outline by up to so many tolerances, along a grazing ray.
#define START_SLACK 4096

typedef struct {
    edge path;      ///< Only its start and direction count.
    double nearest; ///< Hits closer than this are the start itself.
    ray_hit best;
    size_t target;
} ray;

static void note_hit(ray *beam, double distance, vec2 normal)
{
    if (!(distance > beam->nearest && distance < beam->best.distance))
        return;
    normal = vec2_scale(vec2_unit(normal), vec2_dot(normal, beam->path.along) > 0 ? -1 : 1);
    beam->best = (ray_hit){true, beam->target, distance, .normal = vec2_add(normal, (vec2){0, 0})};
}

/// Neighbouring sides judge their shared end alike, so no ray slips between them.
static void meet_side(ray *beam, vec2 from, vec2 to)
{
    double start = edge_height(&beam->path, from), end = edge_height(&beam->path, to);
    if (start != end && maths_min(start, end) <= 0 && maths_max(start, end) >= 0)
        note_hit(beam,
                 maths_mix(edge_station(&beam->path, from), edge_station(&beam->path, to),
                           start / (start - end)),
                 vec2_perpendicular(vec2_sub(to, from)));
}

/// In the arc's own axes it is part of a unit circle.
static void meet_arc(ray *beam, const arc *piece)
{
    double stretch = vec2_cross(piece->u, piece->v);
    if (stretch == 0)
        return;
    vec2 offset = vec2_sub(beam->path.from, piece->center), along = beam->path.along;
    vec2 from = {vec2_cross(offset, piece->v) / stretch, vec2_cross(piece->u, offset) / stretch};
    vec2 step = {vec2_cross(along, piece->v) / stretch, vec2_cross(piece->u, along) / stretch};
    double speed = vec2_length(step), miss = vec2_cross(from, step) / speed;
    if (fabs(miss) > 1)
        return;
    double abreast = -vec2_dot(from, step) / (speed * speed),
           half = sqrt((1 - miss) * (1 + miss)) / speed;
    double turn = vec2_cross(piece->from, piece->to) < 0 ? -1 : 1;
    for (int side = -1; side <= 1; side += 2) {
        vec2 at = vec2_step(from, step, abreast + side * half);
        // Neighbouring arcs overlap by a hair, so that no ray slips between them.
        if (maths_min(vec2_cross(piece->from, at) * turn, vec2_cross(at, piece->to) * turn) >=
                -1e-12 &&
            vec2_dot(at, piece->from) + vec2_dot(at, piece->to) > 0)
            note_hit(beam, abreast + side * half,
                     vec2_perpendicular(vec2_step(vec2_scale(piece->u, -at.y), piece->v, at.x)));
    }
}

static void meet_round(ray *beam, const body *shape, arc_list *arcs, effort *work)
{
    arcs->count = 0;
    round_outline(shape, arcs, work);
    for (size_t i = 0; i < arcs->count && effort_spend(work, 8); i++) {
        const arc *piece = &arcs->items[i], *next = &arcs->items[(i + 1) % arcs->count];
        vec2 from = arc_point(piece, piece->to), to = arc_point(next, next->from);
        meet_arc(beam, piece);
        if (vec2_distance(from, to) > beam->nearest)
            meet_side(beam, from, to);
    }
}

static bool passes_near(const ray *beam, box2 box)
{
    vec2 middle = box2_center(box), half = vec2_sub(box.high, middle), along = beam->path.along;
    double ahead = fabs(along.x) * half.x + fabs(along.y) * half.y,
           aside = fabs(along.y) * half.x + fabs(along.x) * half.y;
    double station = edge_station(&beam->path, middle);
    return fabs(edge_height(&beam->path, middle)) <= aside + beam->nearest &&
           station + ahead >= 0 && station - ahead <= beam->best.distance;
}

ray_hit ray_cast(const ray_targets *targets, vec2 from, vec2 direction, double length)
{
    ray beam = {.path = {.from = from, .along = direction}, .best.distance = length};
    arc_list arcs = {0};
    for (; beam.target < targets->count && effort_spend(targets->work, 1); beam.target++) {
        const body *shape = &targets->bodies[beam.target];
        beam.nearest = START_SLACK * tolerance_within(box2_include(body_bounds(shape), from));
        if (!passes_near(&beam, body_bounds(shape)))
            continue;
        if (body_is_round(shape))
            meet_round(&beam, shape, &arcs, targets->work);
        else if (effort_spend(targets->work, shape->count))
            for (const edge *side = body_edges(shape); side < body_edges(shape) + shape->count;
                 side++)
                meet_side(&beam, side->from, side->to);
    }
    ARRAY_FREE(&arcs);
    beam.best.point = vec2_step(from, direction, beam.best.distance);
    return beam.best;
}

// Visibility. A ray goes toward each corner and each round shape, so that none is missed. The angle
// between two rays is then halved until both end on one straight stretch, or lie side by side.

enum {
    EVEN_RAYS = 16,
};

typedef struct {
    const ray_targets *targets;
    vec2 eye;
    double reach, flatness;
    point_list *out;
} viewer;

typedef struct {
    double angle;
    ray_hit end;
} probe;

static probe look(const viewer *self, double angle)
{
    vec2 direction = vec2_turn((vec2){1, 0}, maths_sin_cos_degrees(angle));
    return (probe){angle, ray_cast(self->targets, self->eye, direction, self->reach)};
}

/// Whether `other` ends on the tangent at the end of `one`.
static bool runs_on(const viewer *self, const ray_hit *one, const ray_hit *other)
{
    vec2 normal = one->hit ? one->normal : vec2_unit(vec2_sub(one->point, self->eye));
    return one->hit == other->hit && one->target == other->target &&
           fabs(vec2_dot(normal, vec2_sub(other->point, one->point))) <= 4 * self->flatness;
}

/// Appends the points after `from`, up to `to`.
static void trace_between(const viewer *self, probe from, probe to)
{
    double width =
        maths_radians(to.angle - from.angle) * maths_max(from.end.distance, to.end.distance);
    double angle = (from.angle + to.angle) / 2;
    if (width > self->flatness && angle > from.angle && angle < to.angle &&
        effort_spend(self->targets->work, 1) &&
        !(runs_on(self, &from.end, &to.end) && runs_on(self, &to.end, &from.end))) {
        probe middle = look(self, angle);
        trace_between(self, from, middle);
        trace_between(self, middle, to);
        return;
    }
    effort_allocated(self->targets->work, ARRAY_PUSH(self->out, to.end.point));
}

void ray_visibility(const ray_targets *targets, vec2 eye, double reach, vec2 angles,
                    double flatness, point_list *out)
{
    const viewer self = {targets, eye, reach, flatness, out};
    ARRAY(double) seeds = {0};
    for (int i = 1; i <= EVEN_RAYS; i++)
        effort_allocated(targets->work,
                         ARRAY_PUSH(&seeds, maths_mix(angles.x, angles.y, (double)i / EVEN_RAYS)));
    for (const body *shape = targets->bodies; shape < targets->bodies + targets->count; shape++)
        for (const edge *side = body_edges(shape); side < body_edges(shape) + shape->count; side++)
            // A ray at the middle of a side is sure to meet it, where one at a corner may graze.
            for (int half = 0; half < 2; half++) {
                vec2 toward = vec2_sub(vec2_mix(side->from, side->to, half / 2.0), eye);
                double angle =
                    angles.x +
                    maths_mod(maths_degrees(maths_atan2(toward.y, toward.x)) - angles.x, 360);
                if (angle < angles.y)
                    effort_allocated(targets->work, ARRAY_PUSH(&seeds, angle));
            }
    ARRAY_SORT(&seeds, compare_doubles);
    probe last = look(&self, angles.x);
    effort_allocated(targets->work, ARRAY_PUSH(out, last.end.point));
    for (size_t i = 0; i < seeds.count; i++) {
        probe next = look(&self, seeds.items[i]);
        trace_between(&self, last, next);
        last = next;
    }
    ARRAY_FREE(&seeds);
}
