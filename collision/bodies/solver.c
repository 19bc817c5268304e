// The velocities of one step. Impacts are played first, a pair at a time, so that a blow passes
// along a row of bodies as it does in Newton's cradle. Lasting contacts and joints are then solved
// together by warm-started sequential impulses (Catto, "Iterative dynamics with temporal
// coherence", 2005). A contact that is still open may close, but no further.
#include "base/status.h"
#include "collision/bodies/state.h"

enum {
    /// Passes times constraints, in a step: a few bodies get many passes, and thousands stay quick.
    PASS_BUDGET = 12000,
    MIN_PASSES = 6,
    MAX_PASSES = 200,
    PARTING_PASSES = 2,
};

#define SOLVED 1e-4       ///< Of the quiet speed: a pass that changes no more is the last.
#define PARTING_RATE 0.25 ///< Of an overlap that each parting pass undoes.

typedef struct {
    contact *pair;
    motion *a, *b;
} constraint;

static inline constraint constraint_at(const rigid_world *world, size_t index)
{
    contact *pair = &world->contacts.items[world->active.items[index]];
    return (constraint){pair, &world->motions.items[pair->a], &world->motions.items[pair->b]};
}

static inline double parting_rate(constraint c, uint32_t point)
{
    return row_rate(&c.pair->points[point].normal, c.a, c.b, c.pair->normal);
}

/// The impulses at both points that raise their rates by `wanted`. False if the points are so
/// close together that they act as one.
static inline bool solve_both(const contact *pair, const double wanted[2], double out[2])
{
    double first = pair->points[0].normal.mass, second = pair->points[1].normal.mass;
    double independence = 1 - pair->coupling * pair->coupling * first * second;
    out[0] = first * (wanted[0] - pair->coupling * second * wanted[1]) / independence;
    out[1] = second * (wanted[1] - pair->coupling * first * wanted[0]) / independence;
    return independence > 1e-3;
}

/// What is left of a gap after the shifts so far.
static double gap_of(constraint c, uint32_t point)
{
    const contact_point *at = &c.pair->points[point];
    return maths_max(at->gap, 0) + row_shift(&at->normal, c.a, c.b, c.pair->normal);
}

/// The bodies keep their old velocities until `delay` into the step, which their shifts make up
/// for.
static void push_later(const solver_row *row, constraint c, vec2 direction, double impulse,
                       double delay)
{
    row_push(row, c.a, c.b, direction, impulse);
    row_displace(row, c.a, c.b, direction, -impulse * delay);
}

static void apply_impact_friction(constraint c, uint32_t point, double impulse, double delay)
{
    const solver_row *row = &c.pair->points[point].friction;
    vec2 tangent = vec2_perpendicular(c.pair->normal);
    double limit = c.pair->friction * impulse;
    push_later(row, c, tangent,
               maths_clamp(-row_rate(row, c.a, c.b, tangent) * row->mass, -limit, limit), delay);
}

static bool note_impact(rigid_world *world, contact *pair, tempera_impact impact)
{
    if (pair->was_struck)
        return true;
    pair->was_struck = true;
    if (!ARRAY_PUSH(&world->impacts, impact))
        return false;
    tempera_impact *all = world->impacts.items;
    size_t place = world->impacts.count - 1;
    for (; place > 0 && all[place - 1].time > impact.time; place--)
        all[place] = all[place - 1];
    all[place] = impact;
    return true;
}

/// When in the step a point will strike; infinite if it will not.
static double strike_delay(const rigid_world *world, constraint c, uint32_t point)
{
    double speed = point < c.pair->count ? -parting_rate(c, point) : 0;
    if (speed <= world->quiet_speed)
        return HUGE_VAL;
    double delay = maths_max(gap_of(c, point), 0) / speed;
    return delay < world->step ? delay : HUGE_VAL;
}

/// `delays` are those of the two points, of which one is finite.
static bool strike(rigid_world *world, constraint c, const double delays[2])
{
    contact *pair = c.pair;
    uint32_t first = delays[1] < delays[0];
    double delay = delays[first], speeds[2] = {0, 0}, wanted[2], impulses[2];
    // Velocities are those of mid-step. The true speed at the impact keeps a bounce's energy exact.
    double gain = pair->b < world->body_count
                      ? 0
                      : vec2_dot(world->gravity, pair->normal) * (delay - world->step / 2);
    for (uint32_t i = 0; i < 2; i++) {
        speeds[i] = i < pair->count ? gain - parting_rate(c, i) : 0;
        wanted[i] = (1 + pair->elasticity) * speeds[i];
    }
    bool lands_flat = fabs(delays[0] - delays[1]) * speeds[first] <= world->slop &&
                      solve_both(pair, wanted, impulses) && impulses[0] > 0 && impulses[1] > 0;
    if (!lands_flat) {
        impulses[first] = wanted[first] * pair->points[first].normal.mass;
        impulses[!first] = 0;
    }
    for (uint32_t i = 0; i < pair->count; i++)
        push_later(&pair->points[i].normal, c, pair->normal, impulses[i], delay);
    for (uint32_t i = 0; i < pair->count; i++)
        apply_impact_friction(c, i, impulses[i], delay);
    vec2 at =
        lands_flat ? vec2_mix(pair->points[0].at, pair->points[1].at, 0.5) : pair->points[first].at;
    simulation_part other = world->bodies.items[pair->b].part;
    tempera_impact impact = {.struct_size = sizeof impact,
                             .time = world->time + delay,
                             .body = pair->a,
                             .other_kind = other.kind,
                             .other = other.index,
                             .point = at,
                             .normal = pair->normal,
                             .speed = speeds[first],
                             .impulse = impulses[0] + impulses[1]};
    return note_impact(world, pair, impact);
}

static tempera_status play_impacts(rigid_world *world, int passes)
{
    bool struck = true;
    for (int pass = 0; pass < passes && struck; pass++) {
        struck = false;
        for (size_t i = 0; i < world->active.count; i++) {
            constraint c = constraint_at(world, i);
            const double delays[] = {strike_delay(world, c, 0), strike_delay(world, c, 1)};
            if (maths_min(delays[0], delays[1]) == HUGE_VAL)
                continue;
            TRY(status_of_memory(strike(world, c, delays)));
            struck = true;
        }
    }
    return TEMPERA_OK;
}

/// Adds `sign` times each velocity to the body's record of what impacts did to it.
static void tally_impacts(rigid_world *world, double sign)
{
    for (uint32_t i = 0; i < world->body_count; i++) {
        rigid_body *each = &world->bodies.items[i];
        each->impact_velocity =
            vec2_step(each->impact_velocity, world->motions.items[i].velocity, sign);
        each->impact_spin += sign * world->motions.items[i].spin;
    }
}

static void warm_start(const rigid_world *world, constraint c, double scale)
{
    for (uint32_t i = 0; i < c.pair->count; i++) {
        contact_point *point = &c.pair->points[i];
        point->least_rate = -gap_of(c, i) / world->step;
        point->normal.impulse *= scale;
        point->friction.impulse *= scale;
        row_push(&point->normal, c.a, c.b, c.pair->normal, point->normal.impulse);
        row_push(&point->friction, c.a, c.b, vec2_perpendicular(c.pair->normal),
                 point->friction.impulse);
    }
}

/// Returns the change in the rate.
static inline double set_impulse(solver_row *row, constraint c, vec2 direction, double impulse)
{
    double change = impulse - row->impulse;
    row->impulse = impulse;
    row_push(row, c.a, c.b, direction, change);
    return fabs(change) * (c.a->inverse_mass + c.b->inverse_mass);
}

/// Two points are solved at once where both press, so that a box does not rock between them.
static inline double solve_normals(constraint c)
{
    contact_point *points = c.pair->points;
    if (c.pair->count == 2) {
        double changes[2];
        const double wanted[] = {points[0].least_rate - parting_rate(c, 0),
                                 points[1].least_rate - parting_rate(c, 1)};
        if (solve_both(c.pair, wanted, changes) && points[0].normal.impulse + changes[0] >= 0 &&
            points[1].normal.impulse + changes[1] >= 0) {
            double change = set_impulse(&points[0].normal, c, c.pair->normal,
                                        points[0].normal.impulse + changes[0]);
            return change + set_impulse(&points[1].normal, c, c.pair->normal,
                                        points[1].normal.impulse + changes[1]);
        }
    }
    double change = 0;
    for (uint32_t i = 0; i < c.pair->count; i++) {
        solver_row *row = &points[i].normal;
        double impulse = row->impulse + (points[i].least_rate - parting_rate(c, i)) * row->mass;
        change += set_impulse(row, c, c.pair->normal, maths_max(impulse, 0));
    }
    return change;
}

static inline double solve_friction(constraint c)
{
    vec2 tangent = vec2_perpendicular(c.pair->normal);
    double change = 0;
    for (contact_point *point = c.pair->points; point < c.pair->points + c.pair->count; point++) {
        solver_row *row = &point->friction;
        double limit = c.pair->friction * point->normal.impulse;
        double impulse = row->impulse - row_rate(row, c.a, c.b, tangent) * row->mass;
        change += set_impulse(row, c, tangent, maths_clamp(impulse, -limit, limit));
    }
    return change;
}

/// Returns the greatest change to a speed.
static double solve_contacts(const rigid_world *world)
{
    double worst = 0;
    for (size_t i = 0; i < world->active.count; i++) {
        // On copies, which the compiler can keep in registers.
        constraint stored = constraint_at(world, i);
        motion a = *stored.a, b = *stored.b;
        constraint c = {stored.pair, &a, &b};
        double change = solve_friction(c);
        worst = maths_max(worst, change + solve_normals(c));
        stored.a->velocity = a.velocity;
        stored.a->spin = a.spin;
        stored.b->velocity = b.velocity;
        stored.b->spin = b.spin;
    }
    return worst;
}

/// Overlaps are undone by shifts and not by speed, so that a pile does not boil.
static void part_overlaps(const rigid_world *world, constraint c)
{
    for (uint32_t i = 0; i < c.pair->count; i++) {
        const contact_point *point = &c.pair->points[i];
        double gap = point->gap + parting_rate(c, i) * world->step +
                     row_shift(&point->normal, c.a, c.b, c.pair->normal);
        if (gap < -world->slop)
            row_displace(&point->normal, c.a, c.b, c.pair->normal,
                         PARTING_RATE * (-world->slop - gap) * point->normal.mass);
    }
}

tempera_status solver_run(rigid_world *world, double last_kick)
{
    double constraints = (double)(world->active.count + world->joints.count + 1);
    int passes = (int)maths_clamp(PASS_BUDGET / constraints, MIN_PASSES, MAX_PASSES);
    joints_begin(world);
    tally_impacts(world, -1);
    TRY(play_impacts(world, passes / 2));
    tally_impacts(world, 1);

    // A sudden short step takes sudden large impulses, which are no guess for a long one.
    double scale = maths_min(world->kick / last_kick, 1);
    joints_warm_start(world, scale);
    for (size_t i = 0; i < world->active.count; i++)
        warm_start(world, constraint_at(world, i), scale);
    for (int pass = 0; pass < passes; pass++) {
        double change = joints_solve(world);
        if (maths_max(change, solve_contacts(world)) <= SOLVED * world->quiet_speed)
            break;
    }
    for (int pass = 0; pass < PARTING_PASSES; pass++)
        for (size_t i = 0; i < world->active.count; i++)
            part_overlaps(world, constraint_at(world, i));
    return TEMPERA_OK;
}
