// A `simulate` item as loaded: its physics, and its balls or bodies where they start.
#pragma once
#include "collision/simulation.h"
#include "scenes/model/kind.h"

extern const key_spec plan_walls_key, plan_gravity_key, plan_elasticity_key, plan_friction_key,
    plan_balls_key, plan_bodies_key, plan_joints_key, plan_obstacles_key;
#define PLAN_KEYS                                                                                  \
    &plan_walls_key, &plan_gravity_key, &plan_elasticity_key, &plan_friction_key, &plan_balls_key, \
        &plan_bodies_key, &plan_joints_key, &plan_obstacles_key

/// In the order of the words of `show`.
typedef enum {
    SHOWS_CONTACTS = 1 << 0,
    SHOWS_FORCES = 1 << 1,
    SHOWS_IMPULSES = 1 << 2,
    SHOWS_CENTERS = 1 << 3,
} shown_marks;

typedef struct {
    simulation_def def;
    box2 ground;     ///< The walls, or else the picture.
    item_list balls; ///< Or the bodies: wherever they are alike, bodies count as the balls.
    item_list joints, obstacles;
    uint32_t count;
    simulation_ball *starts;               ///< A body's radius is half its thickness, roughly.
    const tempera_body_state *body_starts; ///< NULL for balls.
    const item **source_of_ball;           ///< The circle or scatter that gave each.
    source_place place;
    double trail_time;
    uint32_t shown; ///< shown_marks.
} plan;

/// Reads PLAN_KEYS and places the balls.
tempera_status plan_load(item_context *context, plan *out);

/// Words an error of the simulation, naming what it concerns. Returns TEMPERA_BAD_INPUT.
tempera_status plan_report(const plan *subject, const simulation_error *error,
                           tempera_report *report);

/// "left", "top", "right" or "bottom".
const char *plan_wall_name(size_t wall);
