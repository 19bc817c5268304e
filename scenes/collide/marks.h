// What each value of `show` draws.
#pragma once
#include "scenes/collide/marker.h"
#include "scenes/collide/roster.h"

typedef struct {
    marker pen;
    const roster *cast;
    double interval, elasticity;
    bool shows_sweep, shows_bounce, shows_normal;
} lesson;

// Shapes at rest.
tempera_status mark_bounds(lesson *shown);
tempera_status mark_overlap(lesson *shown);
tempera_status mark_contact(lesson *shown);
tempera_status mark_normal(lesson *shown);
tempera_status mark_corners(lesson *shown);
tempera_status mark_distance(lesson *shown);
tempera_status mark_depth(lesson *shown);
tempera_status mark_axes(lesson *shown);

// Shapes with a velocity.
tempera_status mark_sweep(lesson *shown);
tempera_status mark_bounce(lesson *shown);
tempera_status mark_impact_normals(lesson *shown);
