#include "renderer/draw/camera.h"

static bool is_zero(vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/// Turns a vector by the least rotation that takes +y to `up`, a unit vector (Rodrigues' formula).
/// Straight down is reached by way of +x.
static vec3 tip_over(vec3 v, vec3 up)
{
    vec3 axis = {up.z, 0, -up.x};
    double sine = vec3_length(axis);
    if (sine == 0)
        return up.y < 0 ? (vec3){-v.x, -v.y, v.z} : v;
    vec3 unit = vec3_unit(axis);
    return vec3_step(vec3_add(vec3_scale(v, up.y), vec3_cross(axis, v)), unit,
                     vec3_dot(unit, v) * (1 - up.y));
}

transform3 camera_upright(vec3 up)
{
    vec3 pole = is_zero(up) ? (vec3){0, 1, 0} : vec3_unit(up);
    return (transform3){
        .x = tip_over((vec3){1, 0, 0}, pole), .y = pole, .z = tip_over((vec3){0, 0, 1}, pole)};
}

void camera_orbit(camera *eye, double azimuth, double elevation, double distance)
{
    sin_cos round = maths_sin_cos_degrees(azimuth), rise = maths_sin_cos_degrees(elevation);
    transform3 upright = camera_upright(eye->up);
    vec3 back = {round.sin * rise.cos, rise.sin, round.cos * rise.cos};
    eye->at = vec3_step(eye->look_at, transform3_direction(&upright, back), distance);
    eye->up = transform3_direction(&upright,
                                   (vec3){-round.sin * rise.sin, rise.cos, -round.cos * rise.sin});
}

void camera_pan(camera *eye, vec2 pan)
{
    if (pan.x == 0 && pan.y == 0)
        return;
    transform3 map = camera_space(eye);
    double depth = eye->orthographic ? 1 : vec3_distance(eye->at, eye->look_at);
    vec2 units = vec2_scale(pan, depth / camera_focal_length(eye, 1));
    vec3 step = vec3_step(vec3_scale((vec3){map.x.x, map.y.x, map.z.x}, units.x),
                          (vec3){map.x.y, map.y.y, map.z.y}, units.y);
    eye->at = vec3_add(eye->at, step);
    eye->look_at = vec3_add(eye->look_at, step);
}

static vec3 rightward(vec3 up, vec3 back)
{
    vec3 right = vec3_cross(is_zero(up) ? (vec3){0, 1, 0} : vec3_unit(up), back);
    if (vec3_length(right) > 1e-9)
        return vec3_unit(right);
    // Straight down or up, x stays to the right, as it is on the way there from the front.
    vec3 other = fabs(back.y) > 0.5 ? (vec3){0, 0, -back.y} : (vec3){0, 1, 0};
    return vec3_unit(vec3_cross(other, back));
}

transform3 camera_space(const camera *eye)
{
    vec3 back = vec3_unit(vec3_sub(eye->at, eye->look_at));
    vec3 right = rightward(eye->up, back), up = vec3_cross(back, right);
    transform3 map = {.x = {right.x, up.x, -back.x},
                      .y = {right.y, up.y, -back.y},
                      .z = {right.z, up.z, -back.z}};
    map.origin = vec3_scale(transform3_direction(&map, eye->at), -1);
    return map;
}

double camera_focal_length(const camera *eye, double picture_height)
{
    if (eye->orthographic)
        return picture_height / eye->height;
    sin_cos half = maths_sin_cos_degrees(eye->fov / 2);
    return picture_height / 2 * half.cos / half.sin;
}
