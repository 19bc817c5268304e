// Steps a simulation from frame to frame, and keeps what the pictures need of its past.
#pragma once
#include "collision/simulation.h"
#include "scenes/eval/context.h"

enum {
    PLAYBACK_MAX_WAYPOINTS = 2000000 ///< In all the trails of one frame.
};

#define PLAYBACK_RECENT 0.4 ///< Seconds for which the impulse of an impact is shown.

typedef struct {
    vec2 at, velocity;
    double angle, spin; ///< Of a body.
    uint64_t impacts;
    uint64_t ball_impacts; ///< Those of them that were with other balls or bodies.
    double last_impact;    ///< Meaningless while there has been none.
} ball_state;

typedef struct {
    vec2 at;
    double time;
} waypoint;

/// One frame of a simulation. It never changes.
typedef struct {
    double time;
    const ball_state *balls;
    const uint64_t *obstacle_impacts;
    uint64_t impact_total;
    uint64_t totals[TEMPERA_IMPACT_WALL + 1]; ///< By what was hit.
    const tempera_impact *impacts;            ///< Since the frame before.
    size_t impact_count;
    /// Those of the last PLAYBACK_RECENT seconds, if they are shown.
    const tempera_impact *recent;
    size_t recent_count;
    const body_contact *contacts; ///< Likewise.
    size_t contact_count;
    /// Ball i's trail, oldest first, is from trail_starts[i] up to trail_starts[i + 1].
    const uint32_t *trail_starts;
    const waypoint *waypoints;
} snapshot;

/// For an item whose data is a plan.
extern const item_stepper playback_stepper;

/// NULL on failure.
static inline const snapshot *snapshot_of(const item_context *any, const item *simulate)
{
    item_context context = item_context_of(any, simulate);
    return item_snapshot(&context);
}
