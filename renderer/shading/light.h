// The lights of one picture, and the colour that they give a flat face.
#pragma once
#include "base/color.h"
#include "base/vector.h"

enum {
    MAX_LIGHTS = 8
};

typedef enum {
    WORLD_LIGHT_SOFT, ///< Moves with the camera.
    WORLD_LIGHT_NONE,
    WORLD_LIGHT_FIXED,
} world_light_kind;

typedef struct {
    vec3 place; ///< A point, or the direction toward a distant light.
    bool is_point;
    bool casts_shadows;
    vec3 color;      ///< Red, green and blue; all 1 for the ordinary white light.
    double reach;    ///< If above 0, the distance at which a point light has half its strength.
    double softness; ///< Its width in degrees; for a point light, as seen from the camera's target.
    double radius;   ///< If above 0, a point light's size instead.
} light_source;

typedef struct {
    world_light_kind kind;
    // For fixed lights.
    double ambient; ///< From 0 to 1.
    uint32_t count;
    light_source sources[MAX_LIGHTS];
} world_light;

/// The soft light wraps right round, so no two sides are equally dark, and a face that looks at the
/// viewer has nearly its own colour. A faint sheen tells apart the faces of even a black solid.
/// With f the cosine of the angle to the light, all chosen by eye:
///
///     s = contrast * max(full - f, 0);  shade = s * (1 - easing * s)
///     sheen = glow * max(f, 0)^2 + peak * max(f - peak_from, 0)^2
///     colour = mix(own colour * (1 - tint * shade), white, sheen)
typedef struct {
    double contrast, full, easing, glow, peak, peak_from;
    vec3 tint; ///< Shade leans toward violet, which keeps yellows from going green.
} soft_light;

/// Edges show the form of a flat-sided thing. A curved one has only its shading, so it needs more.
static const soft_light SOFT_ON_FLAT = {0.31, 0.84, 0.22, 0.03, 1.9, 0.76, {1.00, 1.04, 0.88}};
static const soft_light SOFT_ON_CURVED = {0.52, 0.92, 0.36, 0.04, 2.2, 0.76, {1.00, 1.04, 0.86}};

/// For a light_source. The colour's alpha dims it.
static inline vec3 light_color(tempera_color color, double strength)
{
    return vec3_scale(
        (vec3){color_red(color) / 255.0, color_green(color) / 255.0, color_blue(color) / 255.0},
        strength * (color_alpha(color) / 255.0));
}

static inline world_light light_fixed(vec3 from, double ambient)
{
    return (world_light){WORLD_LIGHT_FIXED, ambient, 1, {{from, .color = {1, 1, 1}}}};
}

/// Leaves out shadows, and takes any point light to be distant. The lights and `normal`, a unit
/// vector on the viewer's side of the face, are in eye space.
tempera_color light_shade(const world_light *light, tempera_color color, vec3 normal);
