// Which pieces touch. The broad phase is a Verlet list: each piece gets a box to roam in, and the
// pairs are found afresh only when one leaves its box. A pair remembers how far apart it was, and
// needs no manifold until its bodies may have closed that distance.
#include "base/status.h"
#include "collision/bodies/state.h"

enum {
    ROAMING_STEPS = 12 ///< A box holds about so many usual steps of a piece's path.
};

static void place_piece(rigid_world *world, body_piece *part)
{
    const rigid_body *owner = &world->bodies.items[part->body];
    box2 bounds = BOX2_EMPTY;
    for (uint32_t i = part->first_corner; i < part->first_corner + part->placed.count; i++) {
        vec2 corner =
            vec2_add(owner->center, vec2_turn(world->own_corners.items[i], owner->rotation));
        world->corners.items[i] = corner;
        world->normals.items[i] = vec2_turn(world->own_normals.items[i], owner->rotation);
        bounds = box2_include(bounds, corner);
    }
    part->bounds = box2_widen(bounds, part->placed.radius);
}

/// A box that holds the piece for `time` seconds of free motion, with a margin of `room` safe
/// moves.
static box2 box_ahead(const rigid_world *world, const body_piece *part, double time, double room)
{
    const rigid_body *owner = &world->bodies.items[part->body];
    const motion *own = &world->motions.items[part->body];
    bool is_free = part->body < world->body_count;
    box2 box = box2_union(part->bounds, box2_moved(part->bounds, vec2_scale(own->velocity, time)));
    // However far it turns, no corner moves by more than twice its reach.
    return box2_widen(box, maths_min(fabs(own->spin) * time, 2) * owner->reach +
                               (is_free ? room * owner->safe_move : 0));
}

static bool box_holds(box2 outer, box2 inner)
{
    return (outer.low.x <= inner.low.x) & (outer.low.y <= inner.low.y) &
           (inner.high.x <= outer.high.x) & (inner.high.y <= outer.high.y);
}

/// A body's own value wins over the simulation's, and two of them are averaged.
static double combined(double a, double b, double usual)
{
    return a < 0 && b < 0 ? usual : a < 0 || b < 0 ? maths_max(a, b) : (a + b) / 2;
}

static bool can_collide(const rigid_world *world, index_pair bodies)
{
    return bodies.a != bodies.b && bodies.a < world->body_count &&
           (world->hinged.count == 0 || !bsearch(&bodies, world->hinged.items, world->hinged.count,
                                                 sizeof bodies, index_pair_order));
}

static contact new_contact(const rigid_world *world, index_pair pieces, index_pair bodies)
{
    const rigid_body *a = &world->bodies.items[bodies.a], *b = &world->bodies.items[bodies.b];
    return (contact){.pieces = pieces,
                     .a = bodies.a,
                     .b = bodies.b,
                     .friction = combined(a->friction, b->friction, world->friction),
                     .elasticity = combined(a->elasticity, b->elasticity, world->elasticity)};
}

/// Both lists are in order, so one pass carries the old contacts over.
static void merge_pairs(rigid_world *world)
{
    contact_list old = world->contacts, *fresh = &world->spare_contacts;
    size_t next = 0;
    fresh->count = 0;
    for (const index_pair *pair = world->pairs.items;
         pair < world->pairs.items + world->pairs.count; pair++) {
        while (next < old.count && index_pair_order(&old.items[next].pieces, pair) < 0)
            next++;
        index_pair bodies = {world->pieces.items[pair->a].body, world->pieces.items[pair->b].body};
        if (next < old.count && index_pair_order(&old.items[next].pieces, pair) == 0)
            fresh->items[fresh->count++] = old.items[next];
        else if (can_collide(world, bodies))
            fresh->items[fresh->count++] = new_contact(world, *pair, bodies);
    }
    world->contacts = *fresh;
    world->spare_contacts = old;
}

static tempera_status renew_pairs(rigid_world *world)
{
    TRY(status_of_memory(ARRAY_RESIZE(&world->roaming_boxes, world->pieces.count)));
    for (size_t i = 0; i < world->pieces.count; i++)
        world->roaming_boxes.items[i] =
            box_ahead(world, &world->pieces.items[i], ROAMING_STEPS * world->usual_step, 1);
    TRY(grid_find_pairs(world->roaming_boxes.items, world->pieces.count, &world->pairs));
    TRY(status_of_memory(ARRAY_RESERVE(&world->spare_contacts, world->pairs.count + 1) &&
                         ARRAY_RESERVE(&world->active, world->pairs.count + 1)));
    merge_pairs(world);
    return TEMPERA_OK;
}

tempera_status contacts_find_pairs(rigid_world *world)
{
    bool is_first = world->roaming_boxes.count == 0, is_stale = is_first;
    for (size_t i = 0; i < world->pieces.count; i++) {
        body_piece *part = &world->pieces.items[i];
        if (!is_first && !body_moves(world, part->body))
            continue;
        place_piece(world, part);
        is_stale = is_stale || !box_holds(world->roaming_boxes.items[i],
                                          box_ahead(world, part, world->usual_step, 0));
    }
    return is_stale ? renew_pairs(world) : TEMPERA_OK;
}

/// No two points of the pair close faster.
static double closing_bound(const rigid_world *world, const contact *pair)
{
    const motion *a = &world->motions.items[pair->a], *b = &world->motions.items[pair->b];
    return vec2_distance(a->velocity, b->velocity) +
           fabs(a->spin) * world->bodies.items[pair->a].reach +
           fabs(b->spin) * world->bodies.items[pair->b].reach;
}

static double safe_move_of(const rigid_world *world, const contact *pair)
{
    return maths_min(world->bodies.items[pair->a].safe_move,
                     world->bodies.items[pair->b].safe_move);
}

double contacts_safe_step(rigid_world *world, double longest)
{
    for (const contact *pair = world->contacts.items;
         pair < world->contacts.items + world->contacts.count; pair++) {
        double speed = closing_bound(world, pair),
               move = maths_max(pair->distance, safe_move_of(world, pair));
        if (speed * longest > move) {
            longest = move / speed;
            world->fastest = pair->a;
        }
    }
    return longest;
}

/// Each impulse of the step before becomes the first guess for the nearest new point.
static void take_manifold(const rigid_world *world, contact *pair, const manifold *found)
{
    const motion *a = &world->motions.items[pair->a], *b = &world->motions.items[pair->b];
    double normal[2] = {0, 0}, friction[2] = {0, 0};
    for (uint32_t i = 0; i < pair->count; i++) {
        const contact_point *old = &pair->points[i];
        vec2 tangent = vec2_perpendicular(found->normal),
             middle = vec2_mix(found->points[0], found->points[1], 0.5);
        bool is_second =
            found->count == 2 &&
            (pair->count == 2 ? i == 1 : vec2_dot(vec2_sub(old->at, middle), tangent) > 0);
        normal[is_second] += old->normal.impulse;
        friction[is_second] += old->friction.impulse;
    }
    pair->distance = found->distance;
    pair->count = found->count;
    pair->normal = found->normal;
    for (uint32_t i = 0; i < found->count && i < COUNT_OF(normal); i++) {
        vec2 from_a = vec2_sub(found->points[i], world->bodies.items[pair->a].center);
        vec2 from_b = vec2_sub(found->points[i], world->bodies.items[pair->b].center);
        contact_point *point = &pair->points[i];
        *point = (contact_point){row_of(a, b, from_a, from_b, found->normal),
                                 row_of(a, b, from_a, from_b, vec2_perpendicular(found->normal)),
                                 .gap = found->gaps[i], .at = found->points[i]};
        point->normal.impulse = normal[i];
        point->friction.impulse = friction[i];
    }
    const solver_row *first = &pair->points[0].normal, *second = &pair->points[1].normal;
    pair->coupling = a->inverse_mass + b->inverse_mass +
                     a->inverse_inertia * first->arm_a * second->arm_a +
                     b->inverse_inertia * first->arm_b * second->arm_b;
}

void contacts_update(rigid_world *world)
{
    for (contact *pair = world->contacts.items;
         pair < world->contacts.items + world->contacts.count; pair++) {
        if (!body_moves(world, pair->a) && !body_moves(world, pair->b))
            continue;
        // The gap that the pair can close in this step, and a little more in case a third body
        // knocks one of them.
        double margin = closing_bound(world, pair) * world->step + safe_move_of(world, pair) / 16;
        pair->was_struck = false;
        if (pair->distance > margin) {
            pair->count = 0;
            continue;
        }
        manifold found =
            manifold_of(&world->pieces.items[pair->pieces.a].placed,
                        &world->pieces.items[pair->pieces.b].placed, margin, world->slop);
        take_manifold(world, pair, &found);
    }
}

static double shift_bound(const rigid_world *world, uint32_t index)
{
    const motion *own = &world->motions.items[index];
    return fabs(own->shift.x) + fabs(own->shift.y) +
           fabs(own->turn) * world->bodies.items[index].reach;
}

void contacts_age(rigid_world *world)
{
    for (contact *pair = world->contacts.items;
         pair < world->contacts.items + world->contacts.count; pair++)
        if (pair->distance > 0)
            pair->distance -= closing_bound(world, pair) * world->step +
                              shift_bound(world, pair->a) + shift_bound(world, pair->b);
}
