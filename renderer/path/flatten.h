// Turning curves into straight edges.
#pragma once
#include "renderer/path/path.h"

/// A range of `points`. A closed contour does not repeat its first point.
typedef struct {
    uint32_t first, count;
    bool closed;
} contour;

/// A zeroed set is empty.
typedef struct {
    ARRAY(vec2) points;
    ARRAY(contour) contours;
} contour_set;

/// A clip that spares nothing.
#define FLATTEN_EVERYWHERE ((box2){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}})

/// Replaces the contents of `out`. Inside `clip`, no edge strays further than `tolerance` from its
/// curve. Outside it curves become a few long chords, which leave every winding number in `clip`
/// as it was. Edges are not cut, so points may lie anywhere.
tempera_status flatten_path(path_view outline, double tolerance, box2 clip, contour_set *out);

/// Makes a contour of the points added since the last one, if any. False if memory ran out.
bool contour_set_end(contour_set *set, bool closed);

/// Replaces the contents of `out` with the contours, each closed.
tempera_status contour_set_to_path(const contour_set *set, path_builder *out);
void contour_set_free(contour_set *set);
