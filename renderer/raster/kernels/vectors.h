// Vectors and colours for eight pixels at once, a lane each.
#pragma once
#include "base/simd/simd.h"
#include "renderer/shading/shadow_tree.h"

typedef struct {
    f32x8 x, y;
} vec2x8;

typedef struct {
    f32x8 x, y, z;
} vec3x8;

/// Red, green and blue are from 0 to 255, and premultiplied by an alpha from 0 to 1.
typedef struct {
    vec3x8 rgb;
    f32x8 alpha;
} color8;

SIMD_INLINE f32x8 choose_floats(u32x8 mask, f32x8 set, f32x8 clear)
{
    return (f32x8)simd_select(mask, (u32x8)set, (u32x8)clear);
}

/// NaN gives zero, as it gives the lower limit below.
SIMD_INLINE f32x8 positive_part(f32x8 x)
{
    return simd_max(x, simd_of_float(0));
}

SIMD_INLINE f32x8 at_least(f32x8 x, float low)
{
    return simd_max(x, simd_of_float(low));
}

SIMD_INLINE f32x8 between(f32x8 x, float low, float high)
{
    return simd_clamp(x, simd_of_float(low), simd_of_float(high));
}

/// Only the sign bit, set where x is below zero.
SIMD_INLINE u32x8 negative_signs(f32x8 x)
{
    return simd_less(x, simd_of_float(0)) & 0x80000000;
}

SIMD_INLINE f32x8 flip_signs(f32x8 x, u32x8 signs)
{
    return (f32x8)((u32x8)x ^ signs);
}

SIMD_INLINE float least_lane(f32x8 x)
{
    x = simd_min(x, __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3));
    x = simd_min(x, __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5));
    return simd_min(x, __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

SIMD_INLINE float greatest_lane(f32x8 x)
{
    return -least_lane(-x);
}

SIMD_INLINE vec3x8 vec3x8_of(vec3f v)
{
    return (vec3x8){simd_of_float(v.x), simd_of_float(v.y), simd_of_float(v.z)};
}

SIMD_INLINE vec3x8 vec3x8_add(vec3x8 a, vec3x8 b)
{
    return (vec3x8){a.x + b.x, a.y + b.y, a.z + b.z};
}

SIMD_INLINE vec3x8 vec3x8_sub(vec3x8 a, vec3x8 b)
{
    return (vec3x8){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE vec3x8 vec3x8_mul(vec3x8 a, vec3x8 b)
{
    return (vec3x8){a.x * b.x, a.y * b.y, a.z * b.z};
}

SIMD_INLINE vec3x8 vec3x8_scale(vec3x8 v, f32x8 factor)
{
    return (vec3x8){v.x * factor, v.y * factor, v.z * factor};
}

SIMD_INLINE vec3x8 vec3x8_step(vec3x8 from, vec3x8 along, f32x8 amount)
{
    return vec3x8_add(from, vec3x8_scale(along, amount));
}

SIMD_INLINE vec3x8 vec3x8_flip(vec3x8 v, u32x8 signs)
{
    return (vec3x8){flip_signs(v.x, signs), flip_signs(v.y, signs), flip_signs(v.z, signs)};
}

/// With the value of one lane in all those of a mask.
SIMD_INLINE vec3x8 vec3x8_fill(vec3x8 v, u32x8 mask, int lane)
{
    return (vec3x8){choose_floats(mask, simd_of_float(v.x[lane]), v.x),
                    choose_floats(mask, simd_of_float(v.y[lane]), v.y),
                    choose_floats(mask, simd_of_float(v.z[lane]), v.z)};
}

SIMD_INLINE f32x8 vec3x8_dot(vec3x8 a, vec3x8 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE vec3x8 vec3x8_cross(vec3x8 a, vec3x8 b)
{
    return (vec3x8){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Zero stays zero. Square roots and quotients are exact everywhere; estimates of them are not.
SIMD_INLINE vec3x8 vec3x8_unit(vec3x8 v)
{
    return vec3x8_scale(v, 1 / simd_sqrt(at_least(vec3x8_dot(v, v), 1e-36f)));
}

SIMD_INLINE vec3x8 map_directions(const transform3f *map, vec3x8 v)
{
    vec3x8 sum = vec3x8_step(vec3x8_scale(vec3x8_of(map->x), v.x), vec3x8_of(map->y), v.y);
    return vec3x8_step(sum, vec3x8_of(map->z), v.z);
}

SIMD_INLINE vec3x8 map_points(const transform3f *map, vec3x8 v)
{
    return vec3x8_add(map_directions(map, v), vec3x8_of(map->origin));
}

SIMD_INLINE f32x8 vec2x8_cross(vec2x8 a, vec2x8 b)
{
    return a.x * b.y - a.y * b.x;
}

SIMD_INLINE color8 color8_step(color8 from, color8 along, f32x8 amount)
{
    return (color8){vec3x8_step(from.rgb, along.rgb, amount), from.alpha + along.alpha * amount};
}

SIMD_INLINE color8 color8_scale(color8 color, f32x8 factor)
{
    return (color8){vec3x8_scale(color.rgb, factor), color.alpha * factor};
}

SIMD_INLINE color8 color8_mul(color8 a, color8 b)
{
    return (color8){vec3x8_scale(vec3x8_mul(a.rgb, b.rgb), simd_of_float(1.0f / 255)),
                    a.alpha * b.alpha};
}

/// The red, green and blue of a tempera_color in each lane.
SIMD_INLINE vec3x8 rgb_of(u32x8 colors)
{
    return (vec3x8){simd_to_float(colors >> 16 & 0xFF), simd_to_float(colors >> 8 & 0xFF),
                    simd_to_float(colors & 0xFF)};
}

SIMD_INLINE color8 color8_of(u32x8 colors)
{
    f32x8 alpha = simd_to_float(colors >> 24) * (1.0f / 255);
    return (color8){vec3x8_scale(rgb_of(colors), alpha), alpha};
}

/// For x from 0 to 1 and an exponent above 0, to about five digits.
SIMD_INLINE f32x8 power_of_fraction(f32x8 x, float exponent)
{
    // x = m * 2^e with m from sqrt(1/2) to sqrt(2), and log(m) = 2 atanh((m - 1) / (m + 1)).
    const uint32_t root_half = 0x3F3504F3;
    u32x8 bits = (u32x8)between(x, 1e-30f, 1) - root_half;
    f32x8 m = (f32x8)((bits & 0x7FFFFF) + root_half), t = (m - 1) / (m + 1), square = t * t;
    f32x8 log2 = __builtin_convertvector((i32x8)bits >> 23, f32x8) +
                 t * (2.8853901f + square * (0.9617967f + square * 0.5770780f));
    // 2^y = 2^n * e^(r log 2), by Taylor's series, with n whole and r within a half.
    f32x8 y = between(log2 * exponent, -60, 0);
    u32x8 n = simd_round(-y);
    f32x8 r = (y + simd_to_float(n)) * 0.69314718f;
    return (f32x8)((127 - n) << 23) * (1 + r * (1 + r * (0.5f + r * (1.0f / 6 + r * (1.0f / 24)))));
}
