// Affine maps of the plane and of space, stored as the images of the axes and of the origin.
#pragma once
#include "base/vector.h"

typedef struct {
    vec2 x, y, origin;
} transform2;

typedef struct {
    vec3 x, y, z, origin;
} transform3;

#define TRANSFORM2_IDENTITY ((transform2){{1, 0}, {0, 1}, {0, 0}})
#define TRANSFORM3_IDENTITY ((transform3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline vec2 transform2_direction(const transform2 *map, vec2 v)
{
    return vec2_step(vec2_scale(map->x, v.x), map->y, v.y);
}

static inline vec2 transform2_point(const transform2 *map, vec2 point)
{
    return vec2_add(transform2_direction(map, point), map->origin);
}

static inline vec3 transform3_direction(const transform3 *map, vec3 v)
{
    return vec3_step(vec3_step(vec3_scale(map->x, v.x), map->y, v.y), map->z, v.z);
}

/// Whether its axes are of one length and at right angles, but for rounding.
static inline bool transform3_keeps_angles(const transform3 *map)
{
    double x = vec3_dot(map->x, map->x);
    double error = fabs(vec3_dot(map->y, map->y) - x) + fabs(vec3_dot(map->z, map->z) - x) +
                   fabs(vec3_dot(map->x, map->y)) + fabs(vec3_dot(map->y, map->z)) +
                   fabs(vec3_dot(map->z, map->x));
    return error < 1e-12 * x;
}

static inline vec3 transform3_point(const transform3 *map, vec3 point)
{
    return vec3_add(transform3_direction(map, point), map->origin);
}

/// Negative if the map mirrors.
static inline double transform3_determinant(const transform3 *map)
{
    return vec3_dot(map->x, vec3_cross(map->y, map->z));
}

/// The cofactor matrix, times `factor`. It keeps a normal at right angles to a surface that the map
/// stretches, and on the side from which the surface's corners run anticlockwise.
static inline transform3 transform3_cofactors(const transform3 *map, double factor)
{
    return (transform3){.x = vec3_scale(vec3_cross(map->y, map->z), factor),
                        .y = vec3_scale(vec3_cross(map->z, map->x), factor),
                        .z = vec3_scale(vec3_cross(map->x, map->y), factor)};
}

static inline transform2 transform2_translation(vec2 by)
{
    return (transform2){{1, 0}, {0, 1}, by};
}

/// Scales, then turns +x toward +y, then moves.
transform2 transform2_place(vec2 scale, double degrees, vec2 at);

/// The map that applies `inner` first.
transform2 transform2_compose(const transform2 *outer, const transform2 *inner);

/// The factor by which lengths grow, on geometric average.
double transform2_magnification(const transform2 *map);

/// Whether circles stay circles under it.
static inline bool transform2_keeps_shape(const transform2 *map)
{
    double across = vec2_dot(map->x, map->x), down = vec2_dot(map->y, map->y);
    return fabs(across - down) + fabs(vec2_dot(map->x, map->y)) <= 1e-12 * across;
}

/// False if the map has no finite inverse.
bool transform2_invert(const transform2 *map, transform2 *out);

/// The bounds of a box's image. An empty box stays empty.
box2 transform2_box(const transform2 *map, box2 box);

/// The point that `map` takes to `image`. It is not finite if the map flattens space.
vec3 transform3_preimage(const transform3 *map, vec3 image);

transform3 transform3_scaling(vec3 scale);

/// Anticlockwise as seen from the end of `axis`, which must have a length.
transform3 transform3_rotation(vec3 axis, double degrees);

/// The map that applies `inner` first.
transform3 transform3_compose(const transform3 *outer, const transform3 *inner);
