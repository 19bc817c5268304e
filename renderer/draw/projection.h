// A camera made ready for one picture. It works in two spaces, whatever the scene's own scale:
//
// - Eye space has x right, y up and z away, in units that span a pixel at the camera's target.
// - A screen vertex has x and y in pixels from the picture's centre, y up, and z as in eye space.
#pragma once
#include "renderer/draw/camera.h"
#include "renderer/mesh/convex.h"

/// Pixels from the picture's centre beyond which nothing is followed, even for collisions.
#define PROJECTION_FARTHEST 1e6

/// Coordinates of eye space stay below this, so that they fit a float.
#define PROJECTION_LARGEST 1e30

/// An outcode (Cohen and Sutherland) has a bit for each side of the window that a point is beyond.
enum {
    OUTCODE_SIDES = 4,
    OUTCODE_BEHIND = 1 << OUTCODE_SIDES, ///< Its screen vertex is left in eye space.
    OUTCODE_LOST = 2 << OUTCODE_SIDES,   ///< Not finite, or too far off to work with.
};

typedef struct {
    transform3 from_world;
    bool perspective;
    double target_depth; ///< For perspective, also the focal length.
    double per_depth;    ///< Its reciprocal.
    double noise;        ///< How far rounding may have moved a point near the target.
    vec2 half_size;      ///< Of the view.
    vec2 half_window;    ///< What lies further from the centre is cut away.
    plane sides[OUTCODE_SIDES];
} projection;

/// The window reaches `margin` beyond the picture on each side.
projection projection_of(const camera *eye, vec2 size, double margin);

/// The units of eye space that a pixel spans at a depth.
static inline double projection_pixel_at(const projection *proj, double depth)
{
    return proj->perspective ? depth * proj->per_depth : 1;
}

static inline vec3 projection_to_screen(const projection *proj, vec3 point)
{
    double factor = proj->perspective ? proj->target_depth / point.z : 1;
    return (vec3){point.x * factor, point.y * factor, point.z};
}

static inline vec3 projection_to_eye(const projection *proj, vec3 vertex)
{
    double factor = projection_pixel_at(proj, vertex.z);
    return (vec3){vertex.x * factor, vertex.y * factor, vertex.z};
}

/// From the target, and coarse enough that depths which differ only by rounding tie: to 2^-16 of a
/// pixel, with an odd offset that keeps round depths away from the steps.
static inline float projection_rounded_depth(const projection *proj, double depth)
{
    return (float)(floor((depth - proj->target_depth) * 0x1p16 + 0.37) * 0x1p-16);
}

static inline vec2 screen_xy(vec3 vertex)
{
    return (vec2){vertex.x, vertex.y};
}

/// Projects a point of eye space, and gives its outcode: zero for within the window.
static inline uint8_t projection_project(const projection *proj, vec3 point, vec3 *vertex)
{
    *vertex = point;
    if (!(fabs(point.x) + fabs(point.y) + fabs(point.z) < PROJECTION_LARGEST))
        return OUTCODE_LOST;
    if (proj->perspective && point.z < 1 / PROJECTION_LARGEST)
        return OUTCODE_BEHIND;
    *vertex = projection_to_screen(proj, point);
    vec2 half = proj->half_window;
    return (uint8_t)((vertex->x > half.x) | (vertex->x < -half.x) << 1 | (vertex->y > half.y) << 2 |
                     (vertex->y < -half.y) << 3);
}

/// Undoes projection_project.
static inline vec3 projection_unproject(const projection *proj, vec3 vertex, uint8_t outcode)
{
    return outcode & (OUTCODE_BEHIND | OUTCODE_LOST) ? vertex : projection_to_eye(proj, vertex);
}

/// From the world to the view's own pixels, which count right and down from its corner. False, with
/// *out far outside the picture, behind the camera.
bool projection_to_view(const projection *proj, vec3 point, vec2 *out);

/// The screen vertex a fraction of the way across the picture from one to another. Its depth is
/// correct in perspective, where 1 / z is linear on screen.
static inline vec3 projection_between(const projection *proj, vec3 from, vec3 to, double fraction)
{
    if (fraction <= 0 || fraction >= 1)
        return fraction <= 0 ? from : to;
    vec3 vertex = vec3_mix(from, to, fraction);
    if (proj->perspective)
        vertex.z = 1 / ((1 - fraction) / from.z + fraction / to.z);
    return vertex;
}

/// The plane of the rays through a line of the picture; its front is to the line's left.
plane projection_wall(const projection *proj, vec2 from, vec2 to);

/// Turns a polygon of eye space into the screen vertices of its part within the window, if any.
void projection_clip_polygon(const projection *proj, convex *shape, uint8_t tag);

/// Likewise for a segment. False if nothing is left.
bool projection_clip_segment(const projection *proj, vec3 *from, vec3 *to);
