// Overlap, contact and sweep of two bodies: in closed form where that works, else by refinement.
#pragma once
#include <tempera/collision.h>

#include "collision/shapes/body.h"

tempera_status bodies_overlap(const body *a, const body *b, bool *out);
tempera_status bodies_contact(const body *a, const body *b, tempera_contact *out);

/// Leaves the collision's shapes NULL.
tempera_status bodies_sweep(const body *a, const body *b, double interval, tempera_collision *out);

/// Holds all that the body covers during the interval, with room for rounding.
box2 body_swept_bounds(const body *shape, double interval);
