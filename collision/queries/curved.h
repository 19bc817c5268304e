// Overlap, contact and sweep for bodies with arcs, by adaptive refinement. Each curved outline lies
// between two polygons: an inner one of chords and an outer one of tangents. Outer polygons
// understate a distance or a time, and inner ones a depth. The arcs on which such an answer rests
// are halved, until the polygons there are the outline to within rounding. The bound is then
// attained, so it is the true answer, however coarse the rest of the polygons is.
//
// Where arcs run side by side, every part of them is as good as any other, and the bound would need
// all of them refined. Such a tie is settled with the other polygons, which overstate the answer
// and so prefer the part that has been refined.
#pragma once
#include "collision/queries/exact.h"

bool curved_overlap(const body_pair *pair);
tempera_contact curved_contact(const body_pair *pair);
tempera_collision curved_collision(const body_pair *pair, double interval);
