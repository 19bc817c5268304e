// A simulation of balls or of rigid bodies, behind one interface.
#pragma once
#include "collision/balls/balls.h"
#include "collision/bodies/bodies.h"

/// One of the two engines is NULL.
struct tempera_simulation {
    ball_world *balls;
    rigid_world *bodies;
    uint32_t count;
    double now;
    bool has_failed;
};

/// What is wrong with a joint, in a few words, or NULL if nothing is.
const char *simulation_joint_error(const simulation_joint *joint, uint32_t body_count);

/// Balls must have been arranged. `def` is not kept. The caller owns *out.
tempera_status simulation_create(const simulation_def *def, tempera_simulation **out,
                                 simulation_error *error);

/// Plays all that happens before `time`, which never goes back. `listen` may be NULL. After a
/// failure the simulation can only be destroyed.
tempera_status simulation_advance(tempera_simulation *run, double time, simulation_listener *listen,
                                  void *user, simulation_error *error);

/// A ball or a body at the time last advanced to.
tempera_body_state simulation_state(const tempera_simulation *run, uint32_t index);

/// As bodies_contacts. Balls have none.
size_t simulation_contacts(const tempera_simulation *run, body_contact *out, size_t room);
