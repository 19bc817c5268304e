#include "collision/queries/curved.h"

#include "collision/queries/overlap.h"
#include "collision/queries/touch.h"
#include "collision/shapes/round.h"

enum {
    /// An arc is fine enough once it bulges by so many tolerances. With fewer, its chords would
    /// count as one straight side.
    FINEST_BULGE = 1024,
    HALVINGS_A_ROUND = 2,
    MAX_ROUNDS = 40,    ///< About twice what an answer takes, unless it is a tie.
    MAX_HALVINGS = 256, ///< Likewise.
    MAX_TOUCHES = 8,    ///< More places than these touch only in a tie.
    DIRECTIONS = 64,    ///< In which two bodies' support points are compared.
    BISECTIONS = 48,
};

/// One body of the pair, and the polygon that last stood in for it.
typedef struct {
    const body *shape;
    arc_list arcs; ///< Empty if the body can be used as it is.
    body polygon;
} stand_in;

typedef struct {
    stand_in sides[2];
    body_pair pair; ///< Of the stand-ins.
    double precision;
    bool was_refined; ///< Since the polygons were made.
    uint32_t halvings;
    point_list points;
    arc_list spare;
    effort *work;
} refinement;

static void refinement_begin(refinement *self, const body_pair *pair)
{
    *self = (refinement){.sides = {{.shape = pair->a}, {.shape = pair->b}},
                         .precision = FINEST_BULGE * pair->tolerance,
                         .work = pair->work};
    for (stand_in *side = self->sides; side < self->sides + 2; side++)
        if (side->shape->arc_count > 0)
            round_outline(side->shape, &side->arcs, self->work);
}

static void refinement_free(refinement *self)
{
    for (stand_in *side = self->sides; side < self->sides + 2; side++) {
        ARRAY_FREE(&side->arcs);
        body_free(&side->polygon);
    }
    ARRAY_FREE(&self->points);
    ARRAY_FREE(&self->spare);
}

/// Treats the round parts of a capsule or rounded rect as arcs to refine, for when the closed-form
/// answer has failed.
static void use_arcs_for_radii(refinement *self)
{
    for (stand_in *side = self->sides; side < self->sides + 2; side++)
        if (side->arcs.count == 0 && side->shape->count > 1)
            round_outline(side->shape, &side->arcs, self->work);
    self->was_refined = true;
}

static const body *polygon_for(refinement *self, stand_in *side, bool outer)
{
    if (side->arcs.count == 0)
        return side->shape;
    point_list *corners = &self->points;
    corners->count = 0;
    for (const arc *piece = side->arcs.items; piece < side->arcs.items + side->arcs.count; piece++)
        effort_allocated(self->work,
                         ARRAY_PUSH(corners, arc_point(piece, piece->from)) &&
                             (outer == piece->is_concave || ARRAY_PUSH(corners, arc_apex(piece))) &&
                             ARRAY_PUSH(corners, arc_point(piece, piece->to)));
    body_free(&side->polygon);
    side->polygon = round_body_of_points(corners, side->shape, self->work);
    return &side->polygon;
}

/// False if the effort has run out.
static bool make_polygons(refinement *self, bool outer)
{
    const body *a = polygon_for(self, &self->sides[0], outer);
    self->pair = pair_of(a, polygon_for(self, &self->sides[1], outer), self->work);
    self->was_refined = false;
    return effort_spend(self->work, 1);
}

static bool is_coarse_at(const refinement *self, const arc *piece, vec2 point)
{
    vec2 from = arc_point(piece, piece->from), to = arc_point(piece, piece->to);
    double bulge = arc_bulge(piece);
    return bulge > self->precision &&
           vec2_distance(point, vec2_mix(from, to, 0.5)) <= vec2_distance(from, to) / 2 + bulge;
}

/// Halves each arc that is too coarse at any of the points.
static void halve_arcs_at(refinement *self, stand_in *side, const point_list *points, vec2 shift)
{
    arc_list halved = self->spare;
    halved.count = 0;
    for (const arc *piece = side->arcs.items; piece < side->arcs.items + side->arcs.count;
         piece++) {
        bool halves = false;
        for (size_t i = 0; i < points->count && !halves; i++)
            halves = is_coarse_at(self, piece, vec2_sub(points->items[i], shift));
        effort_allocated(self->work, halves ? ARRAY_PUSH(&halved, arc_half(piece, false)) &&
                                                  ARRAY_PUSH(&halved, arc_half(piece, true))
                                            : ARRAY_PUSH(&halved, *piece));
        self->was_refined |= halves;
        self->halvings += halves;
    }
    self->spare = side->arcs;
    side->arcs = halved;
}

/// The points are those of the side's body, once it has moved by `shift`.
static void refine_at(refinement *self, size_t side, const point_list *points, vec2 shift)
{
    for (int i = 0; i < HALVINGS_A_ROUND && self->sides[side].arcs.count > 0; i++)
        halve_arcs_at(self, &self->sides[side], points, shift);
}

static void refine_at_point(refinement *self, size_t side, vec2 point)
{
    refine_at(self, side, &(point_list){&point, 1, 1}, (vec2){0, 0});
}

/// Refines at every place that the contact depends on.
static void refine_contact(refinement *self, const tempera_contact *contact)
{
    vec2 shift = vec2_scale(contact->normal, contact->depth - contact->distance);
    body_pair touching = pair_shifted(&self->pair, shift);
    self->points.count = 0;
    touch_list(&touching, &self->points);
    if (self->points.count > MAX_TOUCHES)
        self->points.count = MAX_TOUCHES;
    effort_allocated(self->work, ARRAY_PUSH(&self->points, contact->on_a));
    refine_at(self, 0, &self->points, (vec2){0, 0});
    refine_at(self, 1, &self->points, shift);
    for (size_t i = 0; i < 2 * contact->point_count && !self->was_refined; i++)
        refine_at_point(self, i % 2, contact->points[i / 2]);
}

/// Rounds a gap or an overlap within the polygons' precision to a touch, and merges two contact
/// points that are very close.
static tempera_contact rounded_off(tempera_contact contact, const refinement *self)
{
    if (contact.distance + contact.depth <= 4 * self->precision) {
        contact.overlap = false;
        contact.distance = contact.depth = 0;
        if (contact.point_count == 0)
            contact.points[contact.point_count++] = contact.on_a;
    }
    box2 bounds = body_bounds(self->pair.a);
    double finest_chord = 8 * sqrt(self->precision * vec2_distance(bounds.low, bounds.high));
    if (contact.point_count == 2 &&
        vec2_distance(contact.points[0], contact.points[1]) <= finest_chord)
        contact.point_count = 1;
    return contact;
}

/// From a's support point to b's, along and across a direction. The first is the gap between the
/// bodies in that direction, and the second how fast it grows as the direction turns.
static vec2 gap_and_slope(const refinement *self, vec2 direction)
{
    vec2 apart = vec2_sub(body_support(self->sides[1].shape, vec2_scale(direction, -1)),
                          body_support(self->sides[0].shape, direction));
    return (vec2){vec2_dot(direction, apart), vec2_cross(direction, apart)};
}

/// The direction of the widest gap, or least overlap, between the convex hulls.
static vec2 best_direction(const refinement *self)
{
    vec2 best = {1, 0};
    for (int i = 0; i < DIRECTIONS; i++) {
        vec2 low = vec2_turn((vec2){1, 0}, maths_sin_cos_degrees(360.0 * i / DIRECTIONS));
        vec2 high = vec2_turn((vec2){1, 0}, maths_sin_cos_degrees(360.0 * (i + 1) / DIRECTIONS));
        if (gap_and_slope(self, low).y < 0 || gap_and_slope(self, high).y > 0)
            continue;
        for (int step = 0; step < BISECTIONS; step++) {
            vec2 middle = vec2_unit(vec2_add(low, high));
            *(gap_and_slope(self, middle).y > 0 ? &low : &high) = middle;
        }
        if (gap_and_slope(self, low).x > gap_and_slope(self, best).x)
            best = low;
    }
    return best;
}

/// Refines where convex bodies would part or come nearest.
static void refine_at_supports(refinement *self)
{
    vec2 direction = best_direction(self);
    do {
        self->was_refined = false;
        refine_at_point(self, 0, body_support(self->sides[0].shape, direction));
        refine_at_point(self, 1, body_support(self->sides[1].shape, vec2_scale(direction, -1)));
    } while (self->was_refined);
}

/// Whether the contact of the polygons that were last made is the true one. If not, refines them.
static bool try_contact(refinement *self, tempera_contact *out)
{
    if (exact_contact(&self->pair, out))
        refine_contact(self, out);
    else
        use_arcs_for_radii(self);
    return !self->was_refined;
}

/// Whether refining has gone on so long that many points must be equally near, as on two concentric
/// arcs.
static bool is_tied(const refinement *self)
{
    return self->halvings > MAX_HALVINGS;
}

static tempera_contact refined_contact(refinement *self)
{
    tempera_contact contact = {0};
    bool overlap = false;
    for (int round = 0; round < MAX_ROUNDS && !is_tied(self) && make_polygons(self, false);
         round++) {
        overlap = pair_overlaps(&self->pair);
        if ((overlap || make_polygons(self, true)) && try_contact(self, &contact))
            return rounded_off(contact, self);
    }
    refine_at_supports(self);
    for (int round = 0; round < MAX_ROUNDS && make_polygons(self, overlap); round++)
        if (try_contact(self, &contact))
            break;
    return rounded_off(contact, self);
}

tempera_contact curved_contact(const body_pair *pair)
{
    refinement self;
    refinement_begin(&self, pair);
    tempera_contact contact = refined_contact(&self);
    refinement_free(&self);
    return contact;
}

bool curved_overlap(const body_pair *pair)
{
    refinement self;
    refinement_begin(&self, pair);
    bool overlap =
        make_polygons(&self, true) && pair_overlaps(&self.pair) && refined_contact(&self).overlap;
    refinement_free(&self);
    return overlap;
}

/// Where the point of a body that is at the collision was at time zero.
static vec2 point_at_start(const body *shape, const tempera_collision *collision)
{
    vec2 arm =
        vec2_sub(vec2_step(collision->point, shape->velocity, -collision->time), shape->center);
    return vec2_add(shape->center,
                    vec2_turn(arm, maths_sin_cos_degrees(-shape->spin * collision->time)));
}

/// Whether the collision of the inner or outer polygons is the true one. If not, refines them.
static bool try_collision(refinement *self, bool outer, double interval, tempera_collision *out)
{
    if (!make_polygons(self, outer))
        return true;
    if (!exact_collision(&self->pair, interval, out))
        use_arcs_for_radii(self);
    for (size_t side = 0; side < 2 && out->hit; side++)
        refine_at_point(self, side, point_at_start(self->sides[side].shape, out));
    return !self->was_refined;
}

/// For bodies that start apart.
static tempera_collision refined_collision(refinement *self, double interval)
{
    tempera_collision early = {0}, late = {0};
    for (int round = 0; round < 2 * MAX_ROUNDS; round++)
        if (try_collision(self, true, interval, &early))
            return early;
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (try_collision(self, false, interval, &late))
            break;
    return late.hit ? late : early;
}

tempera_collision curved_collision(const body_pair *pair, double interval)
{
    refinement self;
    refinement_begin(&self, pair);
    tempera_contact start = refined_contact(&self);
    tempera_collision collision = start.distance > 0
                                      ? refined_collision(&self, interval)
                                      : collision_at(0, start.points[0], start.normal);
    refinement_free(&self);
    return collision;
}
