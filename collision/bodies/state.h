// The inside of a world of rigid bodies, shared by the stages of a step.
#pragma once
#include "collision/bodies/bodies.h"
#include "collision/bodies/manifold.h"
#include "collision/broadphase/grid.h"

/// What the solver changes, in one cache line. A wall or an obstacle has no inverse mass.
typedef struct {
    vec2 velocity;
    double spin; ///< Radians a second.
    double inverse_mass, inverse_inertia;
    /// A move in this step besides that of the velocity. It adds no energy.
    vec2 shift;
    double turn;
} motion;

typedef struct {
    vec2 center;  ///< Of mass, at the start of the step.
    double angle; ///< Radians that it has turned since time zero.
    sin_cos rotation;
    vec2 last_velocity; ///< In the step before.
    double last_spin;
    vec2 impact_velocity; ///< What impacts have added in this step.
    double impact_spin;
    double reach; ///< From the centre to the furthest corner.
    /// It may move so far into something, unseen, and still be pushed out on the right side.
    double safe_move;
    double friction, elasticity; ///< Or SIMULATION_UNSET.
    double first_angle;          ///< Degrees.
    double calm_time;
    bool is_asleep, is_restless, is_supported, is_touched;
    simulation_part part;
} rigid_body;

/// A convex part of a body.
typedef struct {
    uint32_t body, first_corner;
    convex_piece placed;
    box2 bounds;
} body_piece;

/// An impulse along `direction`, at a point of two bodies: one row of the Jacobian.
typedef struct {
    double arm_a, arm_b; ///< Cross products of the point's offsets with the direction.
    double mass;         ///< The impulse that changes their speed of parting by one.
    double impulse;      ///< So far in this step; it is the first guess for the next.
} solver_row;

typedef struct {
    solver_row normal, friction;
    double gap;
    double least_rate; ///< Of parting; negative while a gap remains to close.
    vec2 at;
} contact_point;

/// Two pieces that the broad phase has found near each other.
typedef struct {
    index_pair pieces;
    uint32_t a, b;   ///< Their bodies. The first is never a wall or an obstacle.
    double distance; ///< They are at least so far apart.
    uint32_t count;
    bool was_struck; ///< In this step.
    vec2 normal;
    double friction, elasticity;
    double coupling; ///< How an impulse at one point changes the other's speed of parting.
    contact_point points[2];
} contact;

typedef struct {
    tempera_joint_kind kind;
    uint32_t a, b;
    vec2 anchors[2]; ///< From each centre, at time zero.
    double length, stiffness, damping;
    vec2 arms[2];   ///< The anchors, as turned now.
    vec2 direction; ///< Unit, from a toward b.
    solver_row row;
    vec2 error;   ///< At the start of the step: a hinge's offset, or in x the stretch.
    vec2 impulse; ///< Of a hinge.
} joint;

typedef ARRAY(contact) contact_list;

struct rigid_world {
    /// Of those that are free. Obstacles and walls follow, and then the ground.
    uint32_t body_count;
    ARRAY(rigid_body) bodies;
    ARRAY(motion) motions;
    ARRAY(body_piece) pieces;
    ARRAY(vec2) own_corners, own_normals; ///< About each centre, at time zero.
    ARRAY(vec2) corners, normals;
    ARRAY(joint) joints;
    index_pair_list hinged;  ///< In order: bodies that pass through each other.
    ARRAY(uint32_t) islands; ///< By free body: its parent in a union-find.

    ARRAY(box2) roaming_boxes; ///< By piece. While all stay in theirs, `contacts` is complete.
    index_pair_list pairs;
    contact_list contacts, spare_contacts;
    ARRAY(uint32_t) active; ///< The contacts to solve; those with walls and obstacles last.

    vec2 gravity;
    double friction, elasticity;
    double slop;        ///< Overlaps this slight are left alone.
    double quiet_speed; ///< Slower contacts do not bounce, and are no impacts.
    double usual_step;
    double time, step; ///< The start and the length of the step that holds `now`.
    double kick;       ///< The time for which forces have acted in this step.
    double last_step;
    double now;
    double debt;                   ///< Work beyond what the time so far allows.
    uint32_t fastest;              ///< The body that last shortened a step.
    ARRAY(tempera_impact) impacts; ///< Of this step, in order of time.
    size_t impacts_told;
};

// build.c

/// Fills a zeroed world with its bodies, pieces and joints.
tempera_status world_build(rigid_world *world, const simulation_def *def, simulation_error *error);

// contacts.c

/// Moves the pieces to where their bodies are, and lists the pairs that may meet in a usual step.
tempera_status contacts_find_pairs(rigid_world *world);

/// The longest step, up to `longest`, in which nothing can pass through anything.
double contacts_safe_step(rigid_world *world, double longest);

/// Finds the manifolds of the pairs that may meet in this step.
void contacts_update(rigid_world *world);

/// Counts the step's moves against each pair's distance.
void contacts_age(rigid_world *world);

// islands.c

/// Puts calm groups of bodies to sleep, wakes disturbed ones, and lists the active contacts.
void islands_update(rigid_world *world);
void islands_note_calm(rigid_world *world);

// solver.c

/// Sets the velocities and shifts for the step, and lists its impacts.
tempera_status solver_run(rigid_world *world, double last_kick);

// joints.c

double joints_safe_step(const rigid_world *world, double longest);

/// Applies the springs, and readies the other joints.
void joints_begin(rigid_world *world);
void joints_warm_start(rigid_world *world, double scale);

/// One pass. Returns the greatest change that it made to a speed.
double joints_solve(rigid_world *world);

static inline bool body_moves(const rigid_world *world, uint32_t index)
{
    const motion *own = &world->motions.items[index];
    if (index < world->body_count)
        return !world->bodies.items[index].is_asleep;
    return own->velocity.x != 0 || own->velocity.y != 0 || own->spin != 0;
}

static inline solver_row row_of(const motion *a, const motion *b, vec2 offset_a, vec2 offset_b,
                                vec2 direction)
{
    solver_row row = {.arm_a = vec2_cross(offset_a, direction),
                      .arm_b = vec2_cross(offset_b, direction)};
    row.mass = 1 / (a->inverse_mass + b->inverse_mass + a->inverse_inertia * row.arm_a * row.arm_a +
                    b->inverse_inertia * row.arm_b * row.arm_b);
    return row;
}

/// How fast b's point moves from a's, along the direction.
static inline double row_rate(const solver_row *row, const motion *a, const motion *b,
                              vec2 direction)
{
    return vec2_dot(vec2_sub(b->velocity, a->velocity), direction) + b->spin * row->arm_b -
           a->spin * row->arm_a;
}

/// Likewise, how far the shifts move it.
static inline double row_shift(const solver_row *row, const motion *a, const motion *b,
                               vec2 direction)
{
    return vec2_dot(vec2_sub(b->shift, a->shift), direction) + b->turn * row->arm_b -
           a->turn * row->arm_a;
}

/// Pushes b along the direction, and a against it.
static inline void row_push(const solver_row *row, motion *a, motion *b, vec2 direction,
                            double impulse)
{
    a->velocity = vec2_step(a->velocity, direction, -impulse * a->inverse_mass);
    a->spin -= impulse * a->inverse_inertia * row->arm_a;
    b->velocity = vec2_step(b->velocity, direction, impulse * b->inverse_mass);
    b->spin += impulse * b->inverse_inertia * row->arm_b;
}

/// The same, for their shifts.
static inline void row_displace(const solver_row *row, motion *a, motion *b, vec2 direction,
                                double amount)
{
    a->shift = vec2_step(a->shift, direction, -amount * a->inverse_mass);
    a->turn -= amount * a->inverse_inertia * row->arm_a;
    b->shift = vec2_step(b->shift, direction, amount * b->inverse_mass);
    b->turn += amount * b->inverse_inertia * row->arm_b;
}
