// The steps, by the leapfrog method: forces change the velocities at each step's start, for half of
// the step before and half of this one, and the bodies then move straight. It is exact in free
// fall.
#include "base/status.h"
#include "collision/bodies/state.h"

#define LONGEST_STEP (1.0 / 240)
#define SHORTEST_USUAL_STEP (1.0 / 4000)

/// The limit on work, in pieces and contacts visited: so many for each second simulated, beyond
/// those of the shortest usual steps, and so many in a burst.
#define WORK_A_SECOND 5e7
#define WORK_IN_A_BURST 3e7
#define WORK_OF_A_STEP 16 ///< Whatever the world holds.

static double thinnest_safe_move(const rigid_world *world)
{
    double thinnest = SIMULATION_LARGEST;
    for (uint32_t i = 0; i < world->body_count; i++)
        thinnest = maths_min(thinnest, world->bodies.items[i].safe_move);
    return thinnest;
}

/// The scales follow gravity and the thinnest body: from rest it falls by under a hundredth of its
/// thickness in a step, and a bounce too slow to count would be too low to see.
static void choose_scales(rigid_world *world)
{
    double thinnest = thinnest_safe_move(world), pull = vec2_length(world->gravity);
    world->usual_step =
        pull > 0 ? maths_clamp(sqrt(thinnest / 50 / pull), SHORTEST_USUAL_STEP, LONGEST_STEP)
                 : LONGEST_STEP;
    world->slop = thinnest / 200;
    world->quiet_speed = maths_max(4 * pull * world->usual_step, thinnest / 100);
}

static void apply_gravity(rigid_world *world)
{
    for (uint32_t i = 0; i < world->body_count; i++)
        if (!world->bodies.items[i].is_asleep)
            world->motions.items[i].velocity =
                vec2_step(world->motions.items[i].velocity, world->gravity, world->kick);
}

/// A body that has just been knocked may be heading for something that is not yet a contact.
static double step_after_knocks(rigid_world *world)
{
    double step = world->step;
    for (uint32_t i = 0; i < world->body_count; i++) {
        const rigid_body *each = &world->bodies.items[i];
        double gain = vec2_distance(world->motions.items[i].velocity, each->last_velocity);
        if (each->is_touched && gain * step > 2 * each->safe_move)
            step = 2 * each->safe_move / gain;
    }
    return step;
}

/// Adds this step's work to the debt, and tells whether that has passed the limit.
static bool overspends(rigid_world *world)
{
    double work = (double)(world->pieces.count + world->contacts.count + world->joints.count) +
                  WORK_OF_A_STEP;
    double allowed = world->step * (WORK_A_SECOND + work / SHORTEST_USUAL_STEP);
    world->debt = maths_max(work - allowed + world->debt, 0);
    return !(world->debt <= WORK_IN_A_BURST && world->time + world->step > world->time);
}

/// Finds the length and the velocities of the step that starts at `time`.
static tempera_status begin_step(rigid_world *world, simulation_error *error)
{
    *error = (simulation_error){.kind = SIMULATION_TOO_BUSY, .ball = world->fastest};
    TRY(contacts_find_pairs(world));
    world->step = joints_safe_step(world, contacts_safe_step(world, world->usual_step));
    contacts_update(world);
    islands_update(world);
    double last_kick = world->kick;
    world->kick = (world->last_step + world->step) / 2;
    world->impacts.count = world->impacts_told = 0;
    apply_gravity(world);
    TRY(solver_run(world, last_kick));
    world->step = step_after_knocks(world);
    return overspends(world) ? TEMPERA_BAD_INPUT : TEMPERA_OK;
}

static void end_step(rigid_world *world)
{
    contacts_age(world);
    islands_note_calm(world);
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        rigid_body *each = &world->bodies.items[i];
        motion *own = &world->motions.items[i];
        if (!body_moves(world, i))
            continue;
        each->center = vec2_step(vec2_add(each->center, own->shift), own->velocity, world->step);
        each->angle += own->spin * world->step + own->turn;
        each->rotation = maths_sin_cos(each->angle);
        each->last_velocity = own->velocity;
        each->last_spin = own->spin;
        own->shift = each->impact_velocity = (vec2){0, 0};
        own->turn = each->impact_spin = 0;
    }
    world->time += world->step;
    world->last_step = world->step;
}

static tempera_status refuse_overlaps(const rigid_world *world, simulation_error *error)
{
    for (const contact *pair = world->contacts.items;
         pair < world->contacts.items + world->contacts.count; pair++)
        for (uint32_t i = 0; i < pair->count; i++) {
            // Less than this is the user's rounding, or the chords of a curve.
            if (pair->points[i].gap >= -16 * world->slop)
                continue;
            *error = (simulation_error){SIMULATION_OVERLAP, pair->a,
                                        world->bodies.items[pair->b].part, -pair->distance};
            return TEMPERA_BAD_INPUT;
        }
    return TEMPERA_OK;
}

static tempera_status start(rigid_world *world, const simulation_def *def, simulation_error *error)
{
    *world = (rigid_world){
        .gravity = def->gravity, .friction = def->friction, .elasticity = def->elasticity};
    TRY(world_build(world, def, error));
    choose_scales(world);
    world->kick = world->usual_step;
    TRY(begin_step(world, error));
    return refuse_overlaps(world, error);
}

tempera_status bodies_create(const simulation_def *def, rigid_world **out, simulation_error *error)
{
    *out = malloc(sizeof **out);
    tempera_status status = *out ? start(*out, def, error) : TEMPERA_NO_MEMORY;
    if (status != TEMPERA_OK) {
        bodies_destroy(*out);
        *out = NULL;
    }
    return status;
}

void bodies_destroy(rigid_world *world)
{
    if (!world)
        return;
    void *const arrays[] = {
        world->bodies.items,         world->motions.items,     world->pieces.items,
        world->own_corners.items,    world->own_normals.items, world->corners.items,
        world->normals.items,        world->joints.items,      world->hinged.items,
        world->roaming_boxes.items,  world->pairs.items,       world->contacts.items,
        world->spare_contacts.items, world->active.items,      world->impacts.items,
        world->islands.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(world);
}

static tempera_status tell_impacts(rigid_world *world, double before, simulation_listener *listen,
                                   void *user)
{
    for (; listen && world->impacts_told < world->impacts.count &&
           world->impacts.items[world->impacts_told].time < before;
         world->impacts_told++)
        TRY(listen(user, &world->impacts.items[world->impacts_told]));
    return TEMPERA_OK;
}

tempera_status bodies_advance(rigid_world *world, double time, simulation_listener *listen,
                              void *user, simulation_error *error)
{
    while (world->time + world->step <= time) {
        TRY(tell_impacts(world, HUGE_VAL, listen, user));
        end_step(world);
        TRY(begin_step(world, error));
    }
    world->now = time;
    return tell_impacts(world, time, listen, user);
}

tempera_body_state bodies_now(const rigid_world *world, uint32_t index)
{
    const rigid_body *each = &world->bodies.items[index];
    const motion *own = &world->motions.items[index];
    double elapsed = world->now - world->time, fraction = elapsed / world->step;
    // The step's velocity is that of its middle. Before then, part of the kick is still to come;
    // afterwards, a body that touches nothing goes on gaining at the same rate.
    double pending = (world->step / 2 - elapsed) / world->kick;
    pending = maths_clamp(pending, each->is_touched ? 0 : -1, 1);
    double struck = elapsed > 0 ? 0 : 1;
    vec2 gained = vec2_sub(vec2_sub(own->velocity, each->last_velocity), each->impact_velocity);
    double spin = own->spin - pending * (own->spin - each->last_spin - each->impact_spin) -
                  struck * each->impact_spin;
    return (tempera_body_state){
        .struct_size = sizeof(tempera_body_state),
        .at = vec2_step(vec2_step(each->center, own->velocity, elapsed), own->shift, fraction),
        .angle = each->first_angle +
                 maths_degrees(each->angle + own->spin * elapsed + own->turn * fraction),
        .velocity =
            vec2_step(vec2_step(own->velocity, gained, -pending), each->impact_velocity, -struck),
        .spin = maths_degrees(spin),
        .mass = 1 / own->inverse_mass,
        .inertia = 1 / own->inverse_inertia};
}

size_t bodies_contacts(const rigid_world *world, body_contact *out, size_t room)
{
    size_t count = 0;
    for (const contact *pair = world->contacts.items;
         pair < world->contacts.items + world->contacts.count; pair++)
        for (const contact_point *point = pair->points; point < pair->points + pair->count;
             point++) {
            if (point->normal.impulse <= 0 || count++ >= room)
                continue;
            vec2 impulse = vec2_step(vec2_scale(pair->normal, point->normal.impulse),
                                     vec2_perpendicular(pair->normal), point->friction.impulse);
            out[count - 1] = (body_contact){point->at, vec2_scale(impulse, -1 / world->kick),
                                            maths_max(-point->gap, 0)};
        }
    return count;
}
