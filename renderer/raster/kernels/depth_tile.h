// Draws one tile of a depth layer, with adaptive sampling. This and all that it includes are
// compiled for each instruction set.
//
// 1. A depth test finds the opaque triangle at each pixel's centre, and that is shaded.
// 2. Pixels at silhouettes, and where colours change abruptly, are marked.
// 3. Marked pixels, and any under glass, are drawn again from fragments with 32 samples.
#pragma once
#include "renderer/raster/kernels/depth_centers.h"
#include "renderer/raster/kernels/depth_marks.h"
#include "renderer/raster/kernels/depth_resolve.h"
#include "renderer/raster/kernels/depth_shading.h"

/// The pixels of the buffers from `first` up to `end`.
typedef struct {
    uint32_t first, end;
} pixel_run;

/// A bit for each of the 64 pixels from `at` that is in the run.
static inline uint64_t bits_in_run(pixel_run run, uint32_t at)
{
    if (run.end <= at || run.first >= at + 64)
        return 0;
    uint64_t bits = run.first > at ? UINT64_MAX << (run.first - at) : UINT64_MAX;
    return run.end < at + 64 ? bits & ~(UINT64_MAX << (run.end - at)) : bits;
}

/// Each byte of the result counts the bits that are set in that byte and those below it.
static inline uint64_t running_bit_counts(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101;
}

/// Lists the run's marked pixels in a row, and fills in the next row of `marks_before`.
SIMD_INLINE void list_marked_row(depth_buffers *buffers, pixel_run run, uint32_t y)
{
    uint32_t before = 0;
    buffers->marks_before[y + 1][0] = 0;
#pragma GCC unroll 2
    for (uint32_t x = 0; x < DEPTH_STRIDE; x += 64) {
        uint32_t at = y * DEPTH_STRIDE + x, column = x / LANES + 1;
        uint64_t bits;
        memcpy(&bits, buffers->marks + at / LANES, sizeof bits);
        bits &= run.end - run.first < DEPTH_PIXELS ? bits_in_run(run, at) : UINT64_MAX;
        memcpy(buffers->has_list + at / LANES, &bits, sizeof bits);
        uint64_t counts = running_bit_counts(bits);
        simd_store(buffers->marks_before[y + 1] + column,
                   simd_load(buffers->marks_before[y] + column) +
                       simd_widen_bytes((const uint8_t *)&counts) + before);
        before += (uint32_t)(counts >> 56);
        for (; bits; bits &= bits - 1)
            buffers->listed[buffers->listed_count++] =
                (uint16_t)(at + (uint32_t)__builtin_ctzll(bits));
    }
}

/// Lets the run's marked pixels take any fragment, and the rest none.
static void open_marked_pixels(depth_buffers *buffers, pixel_run run)
{
    pixel_range used = buffers->tile->used;
    fill_buffer(buffers->cutoff, used, (u32x8)simd_of_float(BEFORE_ALL));
    memset(buffers->marks_before[used.top], 0, sizeof buffers->marks_before[0]);
    buffers->listed_count = 0;
    for (int32_t y = used.top; y <= used.bottom; y++)
        list_marked_row(buffers, run, (uint32_t)y);
    for (uint32_t i = 0; i < buffers->listed_count; i++) {
        buffers->lists[buffers->listed[i]] = EMPTY_LIST;
        buffers->cutoff[buffers->listed[i]] = BEHIND_ALL;
    }
}

/// Lets the run's other pixels take glass. The opaque surface in one is no farther than at the
/// centres of it and its neighbours.
static void open_unmarked_pixels(depth_buffers *buffers, pixel_run run)
{
    pixel_range inner = inner_pixels(buffers);
    for (int32_t y = inner.top; y <= inner.bottom; y++)
        for (int32_t x = inner.left; x <= inner.right; x += LANES) {
            uint32_t at = (uint32_t)(y * DEPTH_STRIDE + x);
            const float *center = buffers->nearness + at;
            f32x8 farthest =
                simd_min(simd_min(simd_load_floats(center - 1), simd_load_floats(center + 1)),
                         simd_min(simd_load_floats(center - DEPTH_STRIDE),
                                  simd_load_floats(center + DEPTH_STRIDE)));
            f32x8 cutoff = simd_load_floats(buffers->cutoff + at);
            u32x8 opens = lanes_of_mask((uint32_t)bits_in_run(run, at), 0) &
                          ~simd_less(cutoff, simd_of_float(BEFORE_ALL));
            simd_store(buffers->cutoff + at,
                       (u32x8)simd_blend_floats(opens, simd_min(farthest, simd_load_floats(center)),
                                                cutoff));
        }
}

/// *first_glass is the end of the marked pixels' opaque fragments. False if memory ran out.
static bool add_fragments(depth_buffers *buffers, pixel_run run, uint32_t *first_glass)
{
    fragment_set *all = buffers->fragments;
    all->count = 1;
    open_marked_pixels(buffers, run);
    for (size_t i = 0;
         buffers->listed_count && i < buffers->opaque.count && all->count < MAX_FRAGMENTS; i++)
        if (!add_cluster_fragments(buffers, buffers->opaque.items[i], buffers->recorded.items[i],
                                   false))
            return false;
    *first_glass = all->count;
    if (buffers->glass.count)
        open_unmarked_pixels(buffers, run);
    for (size_t i = 0; i < buffers->glass.count && all->count < MAX_FRAGMENTS; i++)
        if (!add_cluster_fragments(buffers, buffers->glass.items[i], (recorded_packs){0}, true))
            return false;
    return true;
}

/// One pixel alone keeps the fragments that fit, which are the nearest. False if memory ran out.
static bool draw_from_fragments(depth_buffers *buffers, pixel_run run)
{
    size_t record_count = buffers->records.count;
    uint32_t first_glass, middle = (run.first + run.end) / 2;
    if (!add_fragments(buffers, run, &first_glass))
        return false;
    if (buffers->fragments->count >= MAX_FRAGMENTS && middle > run.first) {
        buffers->records.count = record_count;
        return draw_from_fragments(buffers, (pixel_run){run.first, middle}) &&
               draw_from_fragments(buffers, (pixel_run){middle, run.end});
    }
    shade_listed_fragments(buffers);
    sum_opaque_fragments(buffers, first_glass);
    for (uint32_t i = 0; i < buffers->listed_count; i++) {
        uint32_t at = buffers->listed[i];
        const fragment_list *list = &buffers->lists[at];
        if (list->glass)
            buffers->tile->colors[at] = resolve_glass(buffers, list);
        else if (buffers->marks[at / LANES] >> at % LANES & 1)
            buffers->tile->colors[at] = resolve_opaque(list);
    }
    buffers->records.count = record_count;
    return true;
}

static bool draw_tile(depth_buffers *buffers)
{
    if (!sample_centers(buffers))
        return false;
    // A cluster's ball reaches much further than its triangles.
    pixel_range *used = &buffers->tile->used;
    *used = pixel_range_intersection(*used, depth_used_part(buffers, buffers->reached));
    if (used->left > used->right || used->top > used->bottom) {
        *used = PIXEL_RANGE_EMPTY;
        return true;
    }
    shade_centers(buffers);
    mark_pixels(buffers);
    return draw_from_fragments(buffers, (pixel_run){0, DEPTH_PIXELS});
}
