// Vectors and boxes in two and three dimensions.
#pragma once
#include <tempera/base.h>

#include "base/maths.h"

typedef tempera_vec2 vec2;
typedef tempera_vec3 vec3;

typedef struct {
    vec2 low, high;
} box2;

typedef struct {
    vec3 low, high;
} box3;

/// Boxes that hold nothing yet.
#define BOX2_EMPTY ((box2){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})
#define BOX3_EMPTY ((box3){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

static inline bool vec2_equal(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 v, double factor)
{
    return (vec2){v.x * factor, v.y * factor};
}

/// from + along * amount
static inline vec2 vec2_step(vec2 from, vec2 along, double amount)
{
    return vec2_add(from, vec2_scale(along, amount));
}

static inline vec2 vec2_mix(vec2 from, vec2 to, double fraction)
{
    return vec2_step(from, vec2_sub(to, from), fraction);
}

static inline double vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(vec2 v)
{
    return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance(vec2 a, vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

/// Zero for a vector with no length.
static inline vec2 vec2_unit(vec2 v)
{
    double length = vec2_length(v);
    return length > 0 ? (vec2){v.x / length, v.y / length} : (vec2){0, 0};
}

/// A quarter turn, +x toward +y.
static inline vec2 vec2_perpendicular(vec2 v)
{
    return (vec2){-v.y, v.x};
}

static inline vec2 vec2_turn(vec2 v, sin_cos angle)
{
    return (vec2){v.x * angle.cos - v.y * angle.sin, v.x * angle.sin + v.y * angle.cos};
}

static inline bool vec3_equal(vec3 a, vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 v, double factor)
{
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

/// from + along * amount
static inline vec3 vec3_step(vec3 from, vec3 along, double amount)
{
    return vec3_add(from, vec3_scale(along, amount));
}

static inline vec3 vec3_mix(vec3 from, vec3 to, double fraction)
{
    return vec3_step(from, vec3_sub(to, from), fraction);
}

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 v)
{
    return sqrt(vec3_dot(v, v));
}

static inline double vec3_distance(vec3 a, vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

/// Zero for a vector with no length.
static inline vec3 vec3_unit(vec3 v)
{
    double length = vec3_length(v);
    return length > 0 ? (vec3){v.x / length, v.y / length, v.z / length} : (vec3){0, 0, 0};
}

/// A unit vector at right angles to the unit vector `axis`: x for z, y for x, and z for y.
static inline vec3 vec3_across(vec3 axis)
{
    vec3 next = {fabs(axis.z), fabs(axis.x), fabs(axis.y)};
    // Near a diagonal, that is almost the axis itself.
    if (fabs(vec3_dot(next, axis)) > 0.999)
        next = (vec3){1, 0, 0};
    return vec3_unit(vec3_step(next, axis, -vec3_dot(next, axis)));
}

static inline vec2 box2_size(box2 box)
{
    return vec2_sub(box.high, box.low);
}

static inline vec2 box2_center(box2 box)
{
    return vec2_mix(box.low, box.high, 0.5);
}

static inline box2 box2_include(box2 box, vec2 point)
{
    return (box2){{maths_min(box.low.x, point.x), maths_min(box.low.y, point.y)},
                  {maths_max(box.high.x, point.x), maths_max(box.high.y, point.y)}};
}

static inline box2 box2_union(box2 a, box2 b)
{
    return (box2){{maths_min(a.low.x, b.low.x), maths_min(a.low.y, b.low.y)},
                  {maths_max(a.high.x, b.high.x), maths_max(a.high.y, b.high.y)}};
}

/// A point or a line is not empty.
static inline bool box2_is_empty(box2 box)
{
    return !(box.low.x <= box.high.x && box.low.y <= box.high.y);
}

/// BOX2_EMPTY if they do not meet.
static inline box2 box2_intersect(box2 a, box2 b)
{
    box2 common = {{maths_max(a.low.x, b.low.x), maths_max(a.low.y, b.low.y)},
                   {maths_min(a.high.x, b.high.x), maths_min(a.high.y, b.high.y)}};
    return box2_is_empty(common) ? BOX2_EMPTY : common;
}

static inline box2 box2_moved(box2 box, vec2 by)
{
    return (box2){vec2_add(box.low, by), vec2_add(box.high, by)};
}

static inline box2 box2_widen(box2 box, double margin)
{
    return (box2){{box.low.x - margin, box.low.y - margin},
                  {box.high.x + margin, box.high.y + margin}};
}

/// Boxes that only touch meet too.
static inline bool box2_meets(box2 a, box2 b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline vec3 box3_size(box3 box)
{
    return vec3_sub(box.high, box.low);
}

static inline vec3 box3_center(box3 box)
{
    return vec3_mix(box.low, box.high, 0.5);
}

static inline box3 box3_include(box3 box, vec3 point)
{
    return (box3){{maths_min(box.low.x, point.x), maths_min(box.low.y, point.y),
                   maths_min(box.low.z, point.z)},
                  {maths_max(box.high.x, point.x), maths_max(box.high.y, point.y),
                   maths_max(box.high.z, point.z)}};
}

/// Bits 0, 1 and 2 of `which` choose the high side along x, y and z.
static inline vec3 box3_corner(box3 box, size_t which)
{
    return (vec3){which & 1 ? box.high.x : box.low.x, which & 2 ? box.high.y : box.low.y,
                  which & 4 ? box.high.z : box.low.z};
}

static inline bool box3_holds(box3 box, vec3 point)
{
    return box.low.x <= point.x && point.x <= box.high.x && box.low.y <= point.y &&
           point.y <= box.high.y && box.low.z <= point.z && point.z <= box.high.z;
}
