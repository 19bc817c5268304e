#include "renderer/draw/projection.h"

static transform3 eye_space(const camera *eye, double scale)
{
    transform3 map = camera_space(eye), scaling = transform3_scaling((vec3){scale, scale, scale});
    // Parallel rays have no start, and depths are most precise when counted from the target.
    if (eye->orthographic)
        map.origin = vec3_scale(transform3_direction(&map, eye->look_at), -1);
    return transform3_compose(&scaling, &map);
}

projection projection_of(const camera *eye, vec2 size, double margin)
{
    double focal = camera_focal_length(eye, size.y);
    double scale = eye->orthographic ? focal : focal / vec3_distance(eye->at, eye->look_at);
    vec2 half = {size.x / 2 + margin, size.y / 2 + margin};
    projection proj = {.from_world = eye_space(eye, scale),
                       .perspective = !eye->orthographic,
                       .target_depth = eye->orthographic ? 0 : focal,
                       .per_depth = 1 / focal,
                       .half_size = vec2_scale(size, 0.5),
                       .half_window = half};
    // Some hundreds of times the rounding of a double, for the steps that a point goes through.
    proj.noise = 1e-13 * (vec3_length(proj.from_world.origin) + proj.target_depth + size.y);
    vec2 corners[] = {{half.x, half.y}, {-half.x, half.y}, {-half.x, -half.y}, {half.x, -half.y}};
    for (int i = 0; i < OUTCODE_SIDES; i++)
        proj.sides[i] = projection_wall(&proj, corners[i], corners[(i + 1) % OUTCODE_SIDES]);
    return proj;
}

bool projection_to_view(const projection *proj, vec3 point, vec2 *out)
{
    vec3 vertex;
    uint8_t outcode = projection_project(proj, transform3_point(&proj->from_world, point), &vertex);
    bool is_ahead = !(outcode & (OUTCODE_BEHIND | OUTCODE_LOST));
    *out = is_ahead ? (vec2){proj->half_size.x + vertex.x, proj->half_size.y - vertex.y}
                    : (vec2){-1e9, -1e9};
    return is_ahead;
}

plane projection_wall(const projection *proj, vec2 from, vec2 to)
{
    vec2 left = vec2_perpendicular(vec2_sub(to, from));
    double level = vec2_dot(left, from);
    if (proj->perspective)
        return (plane){{left.x, left.y, -level * proj->per_depth}, 0};
    return (plane){{left.x, left.y, 0}, level};
}

/// False for the eye itself, which the window's sides leave in; what passes through it is edge on.
static bool project_clipped(const projection *proj, vec3 *point)
{
    if (projection_project(proj, *point, point) & (OUTCODE_BEHIND | OUTCODE_LOST))
        return false;
    point->x = maths_clamp(point->x, -proj->half_window.x, proj->half_window.x);
    point->y = maths_clamp(point->y, -proj->half_window.y, proj->half_window.y);
    return true;
}

void projection_clip_polygon(const projection *proj, convex *shape, uint8_t tag)
{
    convex_clip_all(shape, proj->sides, OUTCODE_SIDES, tag);
    for (uint32_t i = 0; i < shape->count; i++)
        if (!project_clipped(proj, &shape->corners[i]))
            shape->count = 0;
}

bool projection_clip_segment(const projection *proj, vec3 *from, vec3 *to)
{
    for (int i = 0; i < OUTCODE_SIDES; i++) {
        double start = plane_height(&proj->sides[i], *from),
               end = plane_height(&proj->sides[i], *to);
        if (!(start > 0 || end > 0))
            return false;
        if (start < 0 || end < 0)
            *(start < 0 ? from : to) = plane_crossing(*from, start, *to, end);
    }
    return project_clipped(proj, from) && project_clipped(proj, to);
}
