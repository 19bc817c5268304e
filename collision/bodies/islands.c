// Sleep. Bodies that touch or are joined form an island, found by union-find. One that rests on
// something fixed, and whose bodies have all been calm for a while, stands still and costs nothing.
#include "base/union_find.h"
#include "collision/bodies/state.h"

#define CALM_SECONDS 0.5
#define CALM_SPEED 0.05 ///< In safe moves a second.

static void link_bodies(rigid_world *world, uint32_t a, uint32_t b)
{
    if (a < world->body_count && b < world->body_count)
        union_find_join(world->islands.items, a, b);
}

static bool is_loaded(const contact *pair)
{
    return pair->points[0].normal.impulse > 0 ||
           (pair->count == 2 && pair->points[1].normal.impulse > 0);
}

static void link_all(rigid_world *world)
{
    rigid_body *bodies = world->bodies.items;
    union_find_reset(world->islands.items, world->body_count);
    for (uint32_t i = 0; i < world->body_count; i++) {
        bodies[i].is_restless = bodies[i].calm_time < CALM_SECONDS;
        bodies[i].is_supported = bodies[i].is_touched = false;
    }
    for (const contact *pair = world->contacts.items;
         pair < world->contacts.items + world->contacts.count; pair++) {
        if (pair->count == 0)
            continue;
        link_bodies(world, pair->a, pair->b);
        bodies[pair->a].is_touched = bodies[pair->b].is_touched = true;
        if (pair->b >= world->body_count) {
            bodies[pair->a].is_supported |= is_loaded(pair);
            bodies[pair->a].is_restless |= body_moves(world, pair->b);
        }
    }
    for (size_t i = 0; i < world->joints.count; i++)
        link_bodies(world, world->joints.items[i].a, world->joints.items[i].b);
}

/// Contacts with walls and obstacles go last, so that they have the last word in each pass.
static void list_active(rigid_world *world)
{
    world->active.count = 0;
    for (int fixed = 0; fixed < 2; fixed++)
        for (uint32_t i = 0; i < world->contacts.count; i++) {
            const contact *pair = &world->contacts.items[i];
            if (pair->count > 0 && (pair->b >= world->body_count) == fixed &&
                !world->bodies.items[pair->a].is_asleep)
                world->active.items[world->active.count++] = i;
        }
}

void islands_update(rigid_world *world)
{
    rigid_body *bodies = world->bodies.items;
    link_all(world);
    for (uint32_t i = 0; i < world->body_count; i++) {
        rigid_body *root = &bodies[union_find_root(world->islands.items, i)];
        root->is_restless |= bodies[i].is_restless;
        root->is_supported |= bodies[i].is_supported;
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        const rigid_body *root = &bodies[union_find_root(world->islands.items, i)];
        bodies[i].is_asleep = root->is_supported && !root->is_restless;
        if (bodies[i].is_asleep) {
            bodies[i].last_velocity = world->motions.items[i].velocity = (vec2){0, 0};
            bodies[i].last_spin = world->motions.items[i].spin = 0;
        }
    }
    list_active(world);
}

void islands_note_calm(rigid_world *world)
{
    for (uint32_t i = 0; i < world->body_count; i++) {
        rigid_body *each = &world->bodies.items[i];
        const motion *own = &world->motions.items[i];
        double speed =
            vec2_length(own->velocity) + fabs(own->spin) * (each->reach + each->safe_move);
        each->calm_time = speed < CALM_SPEED * each->safe_move ? each->calm_time + world->step : 0;
    }
}
