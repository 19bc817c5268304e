// Reads a texture over each pixel's footprint: trilinear probes along the long axis of the
// footprint's ellipse, after McCormack and others, "Feline" (1999).
#pragma once
#include "renderer/image/mipmap.h"
#include "renderer/raster/kernels/vectors.h"

enum {
    MAX_PROBES = 12 ///< A longer ellipse is blurred across instead.
};

/// Texture coordinates, and how they change from a pixel to the one beside it and the one below.
typedef struct {
    vec2x8 at, across, down;
} texture_footprint;

/// Along one axis: the two texels round a point, and the second's weight out of 256.
typedef struct {
    u32x8 first, second, weight;
} texel_pair;

/// Brings a coordinate to between 0 and 1.
SIMD_INLINE f32x8 wrap_coordinate(f32x8 x, texture_wrap wrap)
{
    if (wrap == WRAP_CLAMP)
        return between(x, 0, 1);
    x = between(wrap == WRAP_MIRROR ? x * 0.5f : x - 0.5f, -0x1p21f, 0x1p21f);
    f32x8 offset = x - (x + 0x1.8p23f - 0x1.8p23f); // From the nearest whole number.
    return wrap == WRAP_MIRROR ? 2 * simd_abs(offset) : offset + 0.5f;
}

/// A `sharpness` above 1 narrows the blend to the border between the texels.
SIMD_INLINE texel_pair texels_around(f32x8 x, u32x8 side, texture_wrap wrap, f32x8 sharpness)
{
    f32x8 texels = x * simd_to_float(side) + 0.5f;
    u32x8 second = simd_truncate(texels), last = side - 1, none = simd_of(0);
    f32x8 weight = between((texels - simd_to_float(second) - 0.5f) * sharpness + 0.5f, 0, 1);
    return (texel_pair){
        simd_select(simd_are_zero(second), wrap == WRAP_REPEAT ? last : none, second - 1),
        simd_select(simd_are_zero(second ^ side), wrap == WRAP_REPEAT ? none : last, second),
        simd_round(weight * 256)};
}

/// Each lane holds two channels, 16 bits apart.
SIMD_INLINE u32x8 mix_channel_pairs(u32x8 from, u32x8 to, u32x8 weight)
{
    u16x16 both = (u16x16)(weight | weight << 16);
    return (u32x8)(((u16x16)from * (256 - both) + (u16x16)to * both + 128) >> 8);
}

SIMD_INLINE u32x8 mix_two_texels(u32x8 from, u32x8 to, u32x8 weight)
{
    const uint32_t even = 0x00FF00FF;
    return mix_channel_pairs(from & even, to & even, weight) |
           mix_channel_pairs(from >> 8 & even, to >> 8 & even, weight) << 8;
}

SIMD_INLINE u32x8 gather_words(const uint32_t *words, u32x8 at)
{
    return (u32x8){words[at[0]], words[at[1]], words[at[2]], words[at[3]],
                   words[at[4]], words[at[5]], words[at[6]], words[at[7]]};
}

/// A level of a mipmap for each lane.
typedef struct {
    u32x8 width, height, first;
} level_lanes;

SIMD_INLINE level_lanes levels_at(const mipmap *picture, u32x8 level)
{
    level_lanes lanes = {simd_of((uint32_t)picture->levels[0].width) >> level,
                         simd_of((uint32_t)picture->levels[0].height) >> level, simd_of(0)};
    lanes.width -= simd_are_zero(lanes.width);
    lanes.height -= simd_are_zero(lanes.height);
    for (int i = 0; i < LANES; i++)
        lanes.first[i] = picture->levels[level[i]].first;
    return lanes;
}

SIMD_INLINE u32x8 read_bilinear(const texture_sampler *sampler, const level_lanes *level, vec2x8 at,
                                vec2x8 sharpness)
{
    const uint32_t *texels = sampler->picture->texels;
    texel_pair x = texels_around(at.x, level->width, sampler->wrap_u, sharpness.x);
    texel_pair y = texels_around(at.y, level->height, sampler->wrap_v, sharpness.y);
    u32x8 upper = level->first + y.first * level->width;
    u32x8 lower = level->first + y.second * level->width;
    return mix_two_texels(mix_two_texels(gather_words(texels, upper + x.first),
                                         gather_words(texels, upper + x.second), x.weight),
                          mix_two_texels(gather_words(texels, lower + x.first),
                                         gather_words(texels, lower + x.second), x.weight),
                          y.weight);
}

/// How a pixel's ellipse is probed.
typedef struct {
    f32x8 count;
    vec2x8 step;      ///< Between probes, in texture coordinates.
    f32x8 width;      ///< Of a probe, in texels of the first level; at least 1.
    vec2x8 sharpness; ///< For texels_around.
    f32x8 length;     ///< Of the ellipse, in those texels.
} probe_plan;

SIMD_INLINE probe_plan plan_probes(const texture_sampler *sampler, const texture_footprint *shown)
{
    // The ellipse's axes are the eigenvectors of J times its transpose, with J in texels.
    float width = (float)sampler->picture->levels[0].width;
    float height = (float)sampler->picture->levels[0].height;
    const float most = 1e6f; // Keeps the fourth powers below finite.
    vec2x8 u = {between(shown->across.x * width, -most, most),
                between(shown->down.x * width, -most, most)};
    vec2x8 v = {between(shown->across.y * height, -most, most),
                between(shown->down.y * height, -most, most)};
    f32x8 uu = u.x * u.x + u.y * u.y, vv = v.x * v.x + v.y * v.y, uv = u.x * v.x + u.y * v.y;
    f32x8 half_gap = (uu - vv) * 0.5f, root = simd_sqrt(half_gap * half_gap + uv * uv);
    probe_plan plan = {.length = simd_sqrt(at_least((uu + vv) * 0.5f + root, 1e-12f))};
    f32x8 minor = simd_abs(vec2x8_cross(u, v)) / plan.length;
    plan.width = at_least(simd_max(minor, plan.length * (1.0f / MAX_PROBES)), 1);
    // Probes a quarter further apart than they are wide still overlap well enough.
    plan.count = at_least(simd_to_float(simd_truncate(plan.length / plan.width + 0.75f)), 1);

    u32x8 along_u = simd_less(vv, uu);
    vec2x8 axis = {choose_floats(along_u, root + half_gap, uv),
                   choose_floats(along_u, uv, root - half_gap)};
    f32x8 axis_length = simd_sqrt(at_least(axis.x * axis.x + axis.y * axis.y, 1e-12f));
    f32x8 gap =
        positive_part(plan.length - plan.width) / (at_least(plan.count - 1, 1) * axis_length);
    plan.step = (vec2x8){axis.x * gap * (1 / width), axis.y * gap * (1 / height)};
    plan.sharpness = (vec2x8){simd_of_float(1), simd_of_float(1)};
    if (sampler->nearest)
        plan.sharpness =
            (vec2x8){1 / simd_sqrt(between(uu, 1e-8f, 1)), 1 / simd_sqrt(between(vv, 1e-8f, 1))};
    return plan;
}

/// *span gets the length of each footprint, in texels.
static color8 read_texture(const texture_sampler *sampler, const texture_footprint *shown,
                           f32x8 *span)
{
    const mipmap *picture = sampler->picture;
    probe_plan plan = plan_probes(sampler, shown);
    *span = plan.length;

    // A float's exponent gives the level, and the top of its mantissa the next level's weight.
    float widest = (float)(1u << (picture->level_count - 1));
    u32x8 bits = (u32x8)between(plan.width, 1, widest), level = (bits >> 23) - 127;
    u32x8 coarse_weight = bits >> 15 & 0xFF;
    bool has_coarse = !simd_all_zero(coarse_weight);
    level_lanes fine = levels_at(picture, level);
    level_lanes coarse =
        has_coarse ? levels_at(picture, level + 1 + simd_are_zero(coarse_weight)) : fine;

    u32x8 red_blue = simd_of(0), green_alpha = simd_of(0);
    for (int probe = 0, most = (int)greatest_lane(plan.count); probe < most; probe++) {
        f32x8 steps = (float)probe - (plan.count - 1) * 0.5f;
        vec2x8 at = {wrap_coordinate(shown->at.x + plan.step.x * steps, sampler->wrap_u),
                     1 - wrap_coordinate(shown->at.y + plan.step.y * steps, sampler->wrap_v)};
        u32x8 texels = read_bilinear(sampler, &fine, at, plan.sharpness);
        if (has_coarse)
            texels = mix_two_texels(texels, read_bilinear(sampler, &coarse, at, plan.sharpness),
                                    coarse_weight);
        texels &= simd_less(simd_of_float((float)probe), plan.count);
        red_blue += texels & 0x00FF00FF;
        green_alpha += texels >> 8 & 0x00FF00FF;
    }
    color8 sum = {{simd_to_float(red_blue & 0xFFFF), simd_to_float(green_alpha & 0xFFFF),
                   simd_to_float(red_blue >> 16)},
                  simd_to_float(green_alpha >> 16) * (1.0f / 255)};
    return color8_scale(sum, 1 / plan.count);
}
