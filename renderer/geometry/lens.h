// A camera made ready for one picture. It works in two spaces, whatever the scene's own scale:
//
// - Eye space has x right, y up and z away, in units that span a pixel at the camera's target.
// - A spot is a point as projected: x and y in pixels from the picture's centre, z as in eye space.
#pragma once
#include "renderer/geometry/camera.h"
#include "renderer/geometry/convex.h"

/// Bits for the sides of the window that a point lies beyond.
enum {
    LENS_SIDES = 4,
    LENS_BEHIND = 1 << LENS_SIDES, ///< Its spot holds the point in eye space instead.
    LENS_LOST = 2 << LENS_SIDES,   ///< Not finite, or too far off to work with.
};

typedef struct {
    transform3 from_world;
    bool perspective;
    double target_depth; ///< For perspective, also the focal length.
    double per_depth;    ///< Its reciprocal.
    double noise;        ///< How far rounding may have moved a point near the target.
    vec2 half_window;    ///< What lies further from the centre is cut away.
    plane sides[LENS_SIDES];
} lens;

/// The window reaches `margin` beyond the picture on each side.
lens lens_of(const camera *eye, vec2 size, double margin);

/// The units of eye space that a pixel spans at a depth.
static inline double lens_pixel_at(const lens *glass, double depth)
{
    return glass->perspective ? depth * glass->per_depth : 1;
}

static inline vec3 lens_spot(const lens *glass, vec3 point)
{
    double factor = glass->perspective ? glass->target_depth / point.z : 1;
    return (vec3){point.x * factor, point.y * factor, point.z};
}

static inline vec3 lens_point(const lens *glass, vec3 spot)
{
    double factor = lens_pixel_at(glass, spot.z);
    return (vec3){spot.x * factor, spot.y * factor, spot.z};
}

/// From the target, and coarse enough that depths which differ only by rounding tie.
static inline float lens_rounded_depth(const lens *glass, double depth)
{
    return (float)(floor((depth - glass->target_depth) * 0x1p16 + 0.37) * 0x1p-16);
}

static inline vec2 spot_place(vec3 spot)
{
    return (vec2){spot.x, spot.y};
}

/// Projects a point of eye space, and tells where it lies: zero for within the window.
static inline uint8_t lens_project(const lens *glass, vec3 point, vec3 *spot)
{
    *spot = point;
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) < 1e30))
        return LENS_LOST;
    if (glass->perspective && point.z < 1e-30)
        return LENS_BEHIND;
    *spot = lens_spot(glass, point);
    vec2 half = glass->half_window;
    return (uint8_t)((spot->x > half.x) | (spot->x < -half.x) << 1 | (spot->y > half.y) << 2 |
                     (spot->y < -half.y) << 3);
}

/// The spot a share of the way across the picture from one spot to another.
vec3 lens_between(const lens *glass, vec3 from, vec3 to, double share);

/// The plane of the rays through a line of the picture; its front is to the line's left.
plane lens_wall(const lens *glass, vec2 from, vec2 to);

/// Turns a polygon of eye space into the spots of its part within the window, if it has one.
void lens_clip_polygon(const lens *glass, convex *shape, uint8_t tag);

/// Likewise for a segment. False if nothing is left.
bool lens_clip_segment(const lens *glass, vec3 *from, vec3 *to);
