// A world under test, beside a ray caster that is given the same things.
#pragma once
#include "base/random.h"
#include "renderer/pipeline.h"

typedef struct {
    size_t first_corner, corner_count;
    tempera_color color;
} stage_polygon;

typedef struct {
    draw_list world;
    pipeline stages;
    world_view view;
    display_list list;
    ARRAY(stage_polygon) polygons; ///< Flat, in the order added.
    ARRAY(vec3) corners;
} stage;

/// Unlit and in exact order, 200 by 150 pixels.
world_view stage_view(camera eye);

/// A zeroed stage may be begun, and begun again.
void stage_begin(stage *test, world_view view);
void stage_free(stage *test);

/// Gives a flat polygon to the ray caster alone.
void stage_remember(stage *test, const vec3 *corners, size_t count, const transform3 *place,
                    tempera_color color);

/// The corners lie in one plane.
void stage_add_face(stage *test, const vec3 *corners, size_t count, const transform3 *place,
                    const material *style);
void stage_add_mesh(stage *test, const poly_mesh *mesh, const transform3 *place,
                    const material *style);
void stage_paint(stage *test);

enum {
    STAGE_MAX_CORNERS = 128,
    STAGE_MAX_LAYERS = 256,
};

/// The colours over a point of the picture, nearest first, through the first opaque one.
typedef struct {
    size_t count;
    tempera_color colors[STAGE_MAX_LAYERS];
} layers;

layers stage_painted_at(const stage *test, vec2 place);

/// Only what is nearer than `limit`, a depth along the line of sight.
layers stage_cast_at(const stage *test, vec2 place, double limit);

/// How many of so many random points differ between the two.
int stage_count_wrong(const stage *test, random_stream *random, int points);

/// The ray caster's own projection: x and y in the picture, and the depth.
vec3 stage_project(const stage *test, vec3 point);

vec3 random_point(random_stream *random, double reach);
transform3 random_turn(random_stream *random);
