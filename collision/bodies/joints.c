// Joints by SHAKE (Ryckaert, Ciccotti and Berendsen, 1977): impulses act along the joint as it lies
// at the start of the step, and are sized so that it holds at the end. That is symplectic, so a
// pendulum keeps its swing, where solving for velocities alone would slowly drain it.
#include "collision/bodies/state.h"

/// The part of an old error that a step leaves. Undoing all of it at once would fling the bodies.
#define ERROR_KEPT 0.8

/// Radians that a joint or its bodies may turn in a step, or a spring's phase advance.
#define GREATEST_TURN 0.08

static double stiffest_rate(const rigid_world *world, const joint *link)
{
    const motion *a = &world->motions.items[link->a], *b = &world->motions.items[link->b];
    double inverse_mass =
        a->inverse_mass + a->inverse_inertia * vec2_dot(link->anchors[0], link->anchors[0]) +
        b->inverse_mass + b->inverse_inertia * vec2_dot(link->anchors[1], link->anchors[1]);
    return sqrt(link->stiffness * inverse_mass);
}

/// In radians a second.
static double turning_rate(const rigid_world *world, const joint *link)
{
    const motion *a = &world->motions.items[link->a], *b = &world->motions.items[link->b];
    double rate = maths_max(vec2_length(link->anchors[0]) > 0 ? fabs(a->spin) : 0,
                            vec2_length(link->anchors[1]) > 0 ? fabs(b->spin) : 0);
    if (link->kind == TEMPERA_JOINT_SPRING)
        return maths_max(rate, stiffest_rate(world, link));
    if (link->kind == TEMPERA_JOINT_HINGE)
        return rate;
    return maths_max(rate, vec2_distance(a->velocity, b->velocity) /
                               maths_max(link->length, world->slop));
}

double joints_safe_step(const rigid_world *world, double longest)
{
    for (size_t i = 0; i < world->joints.count; i++) {
        double rate = turning_rate(world, &world->joints.items[i]);
        if (rate * longest > GREATEST_TURN)
            longest = GREATEST_TURN / rate;
    }
    return longest;
}

static bool is_awake(const rigid_world *world, const joint *link)
{
    return body_moves(world, link->a) || body_moves(world, link->b);
}

/// The damper is taken implicitly, so that no strength of it can overshoot.
static void pull_spring(const rigid_world *world, joint *link, motion *a, motion *b)
{
    row_push(&link->row, a, b, link->direction, -link->stiffness * link->error.x * world->kick);
    double drag = link->damping * world->kick, rate = row_rate(&link->row, a, b, link->direction);
    row_push(&link->row, a, b, link->direction, -rate * drag / (1 + drag / link->row.mass));
}

void joints_begin(rigid_world *world)
{
    for (joint *link = world->joints.items; link < world->joints.items + world->joints.count;
         link++) {
        const rigid_body *first = &world->bodies.items[link->a],
                         *second = &world->bodies.items[link->b];
        motion *a = &world->motions.items[link->a], *b = &world->motions.items[link->b];
        link->arms[0] = vec2_turn(link->anchors[0], first->rotation);
        link->arms[1] = vec2_turn(link->anchors[1], second->rotation);
        vec2 span = vec2_sub(vec2_add(second->center, link->arms[1]),
                             vec2_add(first->center, link->arms[0]));
        double impulse = link->row.impulse;
        link->direction = vec2_unit(span);
        link->row = row_of(a, b, link->arms[0], link->arms[1], link->direction);
        link->row.impulse = impulse;
        link->error =
            link->kind == TEMPERA_JOINT_HINGE ? span : (vec2){vec2_length(span) - link->length, 0};
        if (link->kind == TEMPERA_JOINT_SPRING && is_awake(world, link))
            pull_spring(world, link, a, b);
    }
}

static void push_at(motion *own, vec2 arm, vec2 impulse)
{
    own->velocity = vec2_step(own->velocity, impulse, own->inverse_mass);
    own->spin += own->inverse_inertia * vec2_cross(arm, impulse);
}

static void push_hinge(rigid_world *world, const joint *link, vec2 impulse)
{
    push_at(&world->motions.items[link->a], link->arms[0], vec2_scale(impulse, -1));
    push_at(&world->motions.items[link->b], link->arms[1], impulse);
}

void joints_warm_start(rigid_world *world, double scale)
{
    for (joint *link = world->joints.items; link < world->joints.items + world->joints.count;
         link++) {
        if (!is_awake(world, link))
            continue;
        link->impulse = vec2_scale(link->impulse, scale);
        link->row.impulse *= scale;
        push_hinge(world, link, link->impulse);
        row_push(&link->row, &world->motions.items[link->a], &world->motions.items[link->b],
                 link->direction, link->row.impulse);
    }
}

/// Where an anchor will be at the end of the step.
static vec2 anchor_ahead(const rigid_world *world, uint32_t index, vec2 arm)
{
    const motion *own = &world->motions.items[index];
    vec2 center = vec2_step(vec2_add(world->bodies.items[index].center, own->shift), own->velocity,
                            world->step);
    double turn = own->spin * world->step + own->turn;
    return vec2_add(center, turn == 0 ? arm : vec2_turn(arm, maths_sin_cos(turn)));
}

static double solve_hinge(rigid_world *world, joint *link, vec2 span)
{
    const motion *a = &world->motions.items[link->a], *b = &world->motions.items[link->b];
    vec2 rate = vec2_scale(vec2_step(span, link->error, -ERROR_KEPT), 1 / world->step);
    // The 2 by 2 matrix that takes an impulse to the anchors' change of velocity.
    vec2 p = link->arms[0], q = link->arms[1];
    double linear = a->inverse_mass + b->inverse_mass;
    double xx = linear + a->inverse_inertia * p.y * p.y + b->inverse_inertia * q.y * q.y;
    double yy = linear + a->inverse_inertia * p.x * p.x + b->inverse_inertia * q.x * q.x;
    double xy = -a->inverse_inertia * p.x * p.y - b->inverse_inertia * q.x * q.y;
    vec2 change = vec2_scale((vec2){xy * rate.y - yy * rate.x, xy * rate.x - xx * rate.y},
                             1 / (xx * yy - xy * xy));
    link->impulse = vec2_add(link->impulse, change);
    push_hinge(world, link, change);
    return vec2_length(rate);
}

static double solve_distance(rigid_world *world, joint *link, vec2 span)
{
    bool is_rope = link->kind == TEMPERA_JOINT_ROPE;
    double allowed = ERROR_KEPT * (is_rope ? maths_max(link->error.x, 0) : link->error.x);
    double change = -(vec2_length(span) - link->length - allowed) / world->step * link->row.mass;
    if (is_rope)
        change = maths_min(change, -link->row.impulse); // It can only pull.
    link->row.impulse += change;
    row_push(&link->row, &world->motions.items[link->a], &world->motions.items[link->b],
             link->direction, change);
    return fabs(change) / link->row.mass;
}

double joints_solve(rigid_world *world)
{
    double worst = 0;
    for (joint *link = world->joints.items; link < world->joints.items + world->joints.count;
         link++) {
        if (link->kind == TEMPERA_JOINT_SPRING || !is_awake(world, link))
            continue;
        vec2 span = vec2_sub(anchor_ahead(world, link->b, link->arms[1]),
                             anchor_ahead(world, link->a, link->arms[0]));
        worst = maths_max(worst, (link->kind == TEMPERA_JOINT_HINGE ? solve_hinge : solve_distance)(
                                     world, link, span));
    }
    return worst;
}
