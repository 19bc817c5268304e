// Turns pixels' shaded fragments into their colours.
#pragma once
#include "renderer/raster/kernels/depth_fragments.h"

/// Red, green, blue and 1.
SIMD_INLINE f32x4 channels_of(pixel color)
{
    i32x4 levels = {color & 0xFF, color >> 8 & 0xFF, color >> 16 & 0xFF, 1};
    return __builtin_convertvector(levels, f32x4);
}

/// From colour times samples, and samples.
SIMD_INLINE pixel pixel_of_sums(f32x4 sums)
{
    const float min_samples = SAMPLES / 510.0f; // Fewer round to an alpha of zero.
    if (sums[3] < min_samples)
        return 0;
    i32x4 levels = __builtin_convertvector(
        sums / (f32x4){sums[3], sums[3], sums[3], SAMPLES / 255.0f} + 0.5f, i32x4);
    return (pixel)(levels[0] | levels[1] << 8 | levels[2] << 16) |
           (pixel)(levels[3] < 255 ? levels[3] : 255) << 24;
}

/// Adds each fragment before `end`, all of which are opaque, to its pixel's sums.
static void sum_opaque_fragments(depth_buffers *buffers, uint32_t end)
{
    const fragment_set *all = buffers->fragments;
    for (uint32_t i = 1; i < end; i++) {
        uint64_t color = all->colors[i],
                 channels = (color & 0xFF00FF) | (color & 0xFF00) << 24 | (uint64_t)1 << 48;
        buffers->lists[all->pixels[i]].opaque_sums +=
            channels * (uint64_t)__builtin_popcount(all->masks[i]);
    }
}

static inline pixel resolve_opaque(const fragment_list *list)
{
    uint64_t sums = list->opaque_sums;
    if (sums >> 48 != SAMPLES)
        return pixel_of_sums((f32x4){(uint16_t)sums, (uint16_t)(sums >> 32), (uint16_t)(sums >> 16),
                                     (uint16_t)(sums >> 48)});
    uint64_t means = (sums + (uint64_t)SAMPLES / 2 * 0x100010001) / SAMPLES;
    return (pixel)((means & 0xFF00FF) | (means >> 24 & 0xFF00)) | PIXEL_ALPHA;
}

/// How much light reaches the eye from each sample.
typedef struct {
    f32x8 parts[SAMPLES / LANES];
} sample_weights;

SIMD_INLINE void attenuate(sample_weights *weights, uint32_t mask, float transmittance)
{
#pragma GCC unroll 4
    for (uint32_t i = 0; i < SAMPLES / LANES; i++)
        weights->parts[i] = simd_blend_floats(lanes_of_mask(mask, i * LANES),
                                              weights->parts[i] * transmittance, weights->parts[i]);
}

SIMD_INLINE float sum_of_weights(const sample_weights *weights, uint32_t mask)
{
    f32x8 sum = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < SAMPLES / LANES; i++)
        sum += simd_blend_floats(lanes_of_mask(mask, i * LANES), weights->parts[i], (f32x8){0});
    f32x4 half = __builtin_shufflevector(sum, sum, 0, 1, 2, 3) +
                 __builtin_shufflevector(sum, sum, 4, 5, 6, 7);
    return (half[0] + half[2]) + (half[1] + half[3]);
}

static inline float alpha_of(const fragment_set *all, uint32_t fragment)
{
    return (float)(int32_t)(all->colors[fragment] >> 24) * (1.0f / 255);
}

/// Lists the pixel's glass in `sorted`, by its nearest points. A Shell sort with Knuth's gaps: for
/// the usual few fragments, that is an insertion sort.
static size_t sort_glass(fragment_set *all, const fragment_list *list)
{
    uint32_t *sorted = all->sorted;
    size_t count = 0, gap = 1;
    for (uint32_t i = list->glass; i; i = all->earlier[i])
        count++;
    // They arrived roughly nearest first.
    size_t end = count;
    for (uint32_t i = list->glass; i; i = all->earlier[i])
        sorted[--end] = i;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap; gap /= 3)
        for (size_t i = gap; i < count; i++) {
            uint32_t moving = sorted[i];
            size_t at = i;
            for (; at >= gap && all->ranges[sorted[at - gap]].nearest < all->ranges[moving].nearest;
                 at -= gap)
                sorted[at] = sorted[at - gap];
            sorted[at] = moving;
        }
    return count;
}

/// The end of the run of sorted fragments from `first` whose ranges of nearness chain together.
static inline size_t end_of_tangle(const fragment_set *all, size_t first, size_t count)
{
    float farthest = all->ranges[all->sorted[first]].farthest;
    size_t end = first + 1;
    for (; end < count && all->ranges[all->sorted[end]].nearest >= farthest; end++)
        farthest = lesser(farthest, all->ranges[all->sorted[end]].farthest);
    return end;
}

/// How many samples' worth of one of a tangle's fragments reaches the eye.
SIMD_INLINE float visible_samples(const depth_buffers *buffers, sample_weights weights,
                                  const uint32_t *tangle, size_t count, size_t index)
{
    const fragment_set *all = buffers->fragments;
    uint32_t own = tangle[index];
    for (size_t i = 0; i < count && all->ranges[tangle[i]].nearest >= all->ranges[own].farthest;
         i++) {
        uint32_t other = tangle[i];
        if (i == index || !(all->masks[other] & all->masks[own]))
            continue;
        // A pair is always compared the same way round, so that just one of the two is in front.
        uint32_t in_front = all->ranges[other].farthest > all->ranges[own].nearest ? ALL_SAMPLES
                            : i < index ? samples_in_front(buffers, other, own)
                                        : ~samples_in_front(buffers, own, other);
        attenuate(&weights, all->masks[other] & in_front, 1 - alpha_of(all, other));
    }
    return sum_of_weights(&weights, all->masks[own]);
}

static pixel resolve_glass(depth_buffers *buffers, const fragment_list *list)
{
    fragment_set *all = buffers->fragments;
    size_t count = sort_glass(all, list);
    const uint32_t *sorted = all->sorted;
    f32x8 one = simd_of_float(1);
    sample_weights weights = {{one, one, one, one}};
    f32x4 sums = {0};
    for (size_t first = 0, end;
         first < count && sums[3] < SAMPLES * (1 - MIN_VISIBLE_TRANSMITTANCE); first = end) {
        end = end_of_tangle(all, first, count);
        for (size_t i = first; i < end; i++)
            sums += channels_of(all->colors[sorted[i]]) *
                    (alpha_of(all, sorted[i]) *
                     visible_samples(buffers, weights, sorted + first, end - first, i - first));
        for (size_t i = first; i < end; i++)
            attenuate(&weights, all->masks[sorted[i]], 1 - alpha_of(all, sorted[i]));
    }
    for (uint32_t i = list->opaque; i; i = all->earlier[i])
        sums += channels_of(all->colors[i]) * sum_of_weights(&weights, all->masks[i]);
    return pixel_of_sums(sums);
}
