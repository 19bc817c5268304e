// What a simulation starts from, and what it reports: the terms that its two engines share.
#pragma once
#include <tempera/collision.h>

#include "base/vector.h"

enum {
    SIMULATION_MAX_BALLS = 100000,
    SIMULATION_MAX_BODIES = 20000, ///< And likewise joints.
};

/// The range of a radius; no coordinate or speed may pass the greater either.
#define SIMULATION_SMALLEST 1e-6
#define SIMULATION_LARGEST 1e9

typedef struct {
    vec2 at, velocity;
    double radius;
    double mass; ///< Zero, before balls_arrange, stands for the ball's area.
} simulation_ball;

typedef struct {
    double min, max;
} simulation_range;

/// A run of balls whose radii, places and velocities are drawn at random.
typedef struct {
    uint32_t first, count;
    box2 region; ///< Holds each ball whole.
    simulation_range radius, speed;
    simulation_range heading; ///< Degrees.
    uint64_t seed;
} simulation_scatter;

/// For a number whose zero means something, where it was not given.
#define SIMULATION_UNSET (-1.0)

typedef struct {
    tempera_shape shape;         ///< Sound. Its `spin` counts whatever its kind.
    double mass;                 ///< Zero stands for its area.
    double friction, elasticity; ///< Or SIMULATION_UNSET, for the simulation's.
} simulation_body;

/// As tempera_joint_def, but that a `length` may be SIMULATION_UNSET.
typedef struct {
    tempera_joint_kind kind;
    int32_t bodies[2];
    vec2 anchors[2];
    double length, stiffness, damping;
} simulation_joint;

/// It has balls or bodies, and not both.
typedef struct {
    const simulation_body *bodies;
    uint32_t body_count;
    const simulation_joint *joints;
    uint32_t joint_count;
    simulation_ball *balls;
    uint32_t ball_count;
    const simulation_scatter *scatters; ///< In the order of their balls.
    uint32_t scatter_count;
    const tempera_shape *obstacles; ///< Sound shapes. Nothing turns them from their course.
    uint32_t obstacle_count;
    bool has_walls;
    box2 walls;
    vec2 gravity;
    double elasticity; ///< From 0 to 1.
    double friction; ///< For bodies, Coulomb's coefficient. For balls, the fraction of gravity that
                     ///< slows an inelastic ball, unless downhill.
} simulation_def;

/// A ball or body, an obstacle or a wall.
typedef struct {
    tempera_impact_kind kind;
    uint32_t index;
} simulation_part;

/// Walls are numbered left, top, right, bottom, and each ends where the next starts.
static inline vec2 simulation_wall_start(box2 walls, uint32_t wall)
{
    const vec2 corners[] = {
        {walls.low.x, walls.high.y}, walls.low, {walls.high.x, walls.low.y}, walls.high};
    return corners[wall % 4];
}

typedef enum {
    SIMULATION_OVERLAP,       ///< `ball` starts `depth` inside `other`, or beyond a wall.
    SIMULATION_NO_ROOM,       ///< For the scatter that `ball` belongs to.
    SIMULATION_TOO_INTRICATE, ///< The obstacles have too much outline.
    SIMULATION_TOO_BUSY,      ///< The limit on steps was reached; `ball` took the last.
    SIMULATION_NOT_SOLID,     ///< Body `ball` has no area, or a hole, or too many corners.
} simulation_error_kind;

/// Why a call returned TEMPERA_BAD_INPUT.
typedef struct {
    simulation_error_kind kind;
    uint32_t ball; ///< Or a body.
    simulation_part other;
    double depth;
} simulation_error;

/// Hears each impact in order of time. Of two balls or bodies, `other` is the later one. A failure
/// ends the advance with that status.
typedef tempera_status simulation_listener(void *user, const tempera_impact *impact);
