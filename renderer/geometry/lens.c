#include "renderer/geometry/lens.h"

static transform3 eye_space(const camera *eye, double scale)
{
    transform3 map = camera_space(eye), scaling = transform3_scaling((vec3){scale, scale, scale});
    // Parallel rays have no start, and depths are most precise when counted from the target.
    if (eye->orthographic)
        map.origin = vec3_scale(transform3_direction(&map, eye->look_at), -1);
    return transform3_compose(&scaling, &map);
}

lens lens_of(const camera *eye, vec2 size, double margin)
{
    double focal = camera_focal_length(eye, size.y);
    double scale = eye->orthographic ? focal : focal / vec3_length(vec3_sub(eye->at, eye->look_at));
    vec2 half = {size.x / 2 + margin, size.y / 2 + margin};
    lens glass = {.from_world = eye_space(eye, scale),
                  .perspective = !eye->orthographic,
                  .target_depth = eye->orthographic ? 0 : focal,
                  .per_depth = 1 / focal,
                  .half_window = half};
    glass.noise = 1e-13 * (vec3_length(glass.from_world.origin) + glass.target_depth + size.y);
    vec2 corners[] = {{half.x, half.y}, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}};
    for (int i = 0; i < LENS_SIDES; i++)
        glass.sides[i] = lens_wall(&glass, corners[i], corners[(i + 1) % LENS_SIDES]);
    return glass;
}

vec3 lens_between(const lens *glass, vec3 from, vec3 to, double share)
{
    if (share <= 0 || share >= 1)
        return share <= 0 ? from : to;
    vec3 spot = vec3_mix(from, to, share);
    if (glass->perspective)
        spot.z = 1 / ((1 - share) / from.z + share / to.z);
    return spot;
}

plane lens_wall(const lens *glass, vec2 from, vec2 to)
{
    vec2 left = vec2_perpendicular(vec2_sub(to, from));
    double level = vec2_dot(left, from);
    if (glass->perspective)
        return (plane){{left.x, left.y, -level * glass->per_depth}, 0};
    return (plane){{left.x, left.y, 0}, level};
}

/// False for the eye itself, which the window's sides leave in; what passes through it is edge on.
static bool project_clipped(const lens *glass, vec3 *point)
{
    if (lens_project(glass, *point, point) & (LENS_BEHIND | LENS_LOST))
        return false;
    point->x = maths_clamp(point->x, -glass->half_window.x, glass->half_window.x);
    point->y = maths_clamp(point->y, -glass->half_window.y, glass->half_window.y);
    return true;
}

void lens_clip_polygon(const lens *glass, convex *shape, uint8_t tag)
{
    convex_clip_all(shape, glass->sides, LENS_SIDES, tag);
    for (uint32_t i = 0; i < shape->count; i++)
        if (!project_clipped(glass, &shape->corners[i]))
            shape->count = 0;
}

bool lens_clip_segment(const lens *glass, vec3 *from, vec3 *to)
{
    for (int i = 0; i < LENS_SIDES; i++) {
        double start = plane_height(&glass->sides[i], *from),
               end = plane_height(&glass->sides[i], *to);
        if (!(start > 0 || end > 0))
            return false;
        if (start < 0 || end < 0)
            *(start < 0 ? from : to) = plane_crossing(*from, start, *to, end);
    }
    return project_clipped(glass, from) && project_clipped(glass, to);
}
