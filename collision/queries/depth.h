// The shortest move that parts two overlapping bodies, concave or not. It may lead into a notch or
// a hole, if the body fits there.
#pragma once
#include "collision/queries/pair.h"

/// The move of b. The pair is not shifted. False for a capsule or rounded rect that must wedge
/// itself into a notch: only its arcs can tell where.
bool pair_parting_move(const body_pair *pair, vec2 *out);

/// The same for a pair in which one is a point or circle. `known` is a move that parts them.
vec2 depth_of_disc(const body_pair *pair, vec2 known);
