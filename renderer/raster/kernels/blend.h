// Painting one colour over another. Alpha stays straight throughout, so a faint colour on a
// transparent background keeps its exact value.
#pragma once
#include "base/maths.h"
#include "base/simd/simd.h"
#include "renderer/image/band.h"

enum {
    FULL_WEIGHT = 32767 ///< A weight of one, in 15 bits.
};

static inline uint32_t weight_of_alpha(uint32_t alpha)
{
    return alpha << 7 | alpha >> 1;
}

SIMD_INLINE u32x8 scale_weights(u32x8 weights, u32x8 by)
{
    // Scaling by -(by + 1) lets a full weight stand for exactly one.
    return (u32x8)-simd_mul_q15((i16x16)weights, (i16x16)(0xFFFF ^ by));
}

SIMD_INLINE u32x8 weights_of_alphas(u32x8 pixels)
{
    u32x8 alphas = pixels >> 24;
    return alphas << 7 | alphas >> 1;
}

SIMD_INLINE bool all_opaque(u32x8 pixels)
{
    return simd_has_bits(pixels, simd_of(PIXEL_ALPHA));
}

/// Moves each byte of `from` toward that of `to`.
SIMD_INLINE wide_u32 mix_rows(wide_u32 from, wide_u32 to, wide_u32 weights)
{
    wide_i16 both = (wide_i16)(weights | weights << 16);
    wide_u16 a = (wide_u16)from, b = (wide_u16)to;
    wide_u16 even = (wide_u16)wide_mul_q15((wide_i16)((b & 0xFF) - (a & 0xFF)), both);
    wide_u16 odd = (wide_u16)wide_mul_q15((wide_i16)((b >> 8) - (a >> 8)), both);
    return (wide_u32)(a + even + (odd << 8));
}

SIMD_INLINE u32x8 mix_pixels(u32x8 from, u32x8 to, u32x8 weights)
{
    return wide_row(mix_rows(wide_repeat(from), wide_repeat(to), wide_repeat(weights)), 0);
}

/// The colour of a sum of two pixels, of which `to` gives `part` and both give `total`.
SIMD_INLINE u32x8 mix_colors(u32x8 from, u32x8 to, f32x8 part, f32x8 total)
{
    f32x8 fraction = part / simd_max(total, simd_of_float(1));
    return mix_pixels(from, to, simd_round(fraction * FULL_WEIGHT)) & ~PIXEL_ALPHA;
}

/// `over` must be opaque: the weights stand for its alpha.
SIMD_INLINE u32x8 blend_pixels(u32x8 under, u32x8 over, u32x8 weights)
{
    if (all_opaque(under))
        return mix_pixels(under, over, weights);
    // These products are exact, so opaque lanes come out as above.
    f32x8 part = simd_to_float(weights) * 255;
    f32x8 total = part + simd_to_float(FULL_WEIGHT - weights) * simd_to_float(under >> 24);
    u32x8 alphas = simd_round(total * (1.0f / FULL_WEIGHT));
    part = (f32x8)((u32x8)part & ~simd_are_zero(alphas));
    return mix_colors(under, over, part, total) | alphas << 24;
}

SIMD_INLINE void blend_row(pixel *row, u32x8 over, u32x8 weights)
{
    simd_store(row, blend_pixels(simd_load(row), over, weights));
}

/// Like blend_row, for WIDE_ROWS rows and one colour.
SIMD_INLINE void blend_rows(pixel *first, ptrdiff_t stride, pixel color, wide_u32 weights)
{
    wide_u32 under = wide_of_rows(simd_load(first), simd_load(first + (WIDE_ROWS - 1) * stride));
    if (__builtin_expect(wide_has_bits(under, wide_of(PIXEL_ALPHA)), 1)) {
        wide_u32 mixed = mix_rows(under, wide_of(color | PIXEL_ALPHA), weights);
#pragma GCC unroll 2
        for (int y = 0; y < WIDE_ROWS; y++)
            simd_store(first + y * stride, wide_row(mixed, y));
        return;
    }
#pragma GCC unroll 2
    for (int y = 0; y < WIDE_ROWS; y++)
        blend_row(first + y * stride, simd_of(color | PIXEL_ALPHA), wide_row(weights, y));
}

/// Likewise for a whole tile. One test of its opacity is much quicker than one in each row.
SIMD_INLINE void blend_tile(pixel *first, ptrdiff_t stride, pixel color,
                            const u32x8 weights[BAND_ROWS])
{
    u32x8 under[BAND_ROWS], common = simd_of(UINT32_MAX);
#pragma GCC unroll 8
    for (int y = 0; y < BAND_ROWS; y++)
        common &= under[y] = simd_load(first + y * stride);
    if (!all_opaque(common)) {
        for (int y = 0; y < BAND_ROWS; y++)
            blend_row(first + y * stride, simd_of(color | PIXEL_ALPHA), weights[y]);
        return;
    }
#pragma GCC unroll 8
    for (int y = 0; y < BAND_ROWS; y += WIDE_ROWS) {
        wide_u32 mixed =
            mix_rows(wide_of_rows(under[y], under[y + WIDE_ROWS - 1]), wide_of(color | PIXEL_ALPHA),
                     wide_of_rows(weights[y], weights[y + WIDE_ROWS - 1]));
#pragma GCC unroll 2
        for (int row = 0; row < WIDE_ROWS; row++)
            simd_store(first + (y + row) * stride, wide_row(mixed, row));
    }
}

/// The tile that holds a column, from none before the first to one past the last.
static inline int32_t tile_at(const band *rows, double x)
{
    return (int32_t)branchless_clamp(x / TILE_WIDTH, 0, rows->tile_count);
}

/// Paints a colour over the whole of the tiles from `first` up to `end`.
static inline void cover_tiles(const band *rows, int32_t first, int32_t end, pixel color,
                               uint32_t weight)
{
    if (weight == FULL_WEIGHT) {
        for (int32_t tile = first; tile < end; tile++)
            band_set_tile(rows, tile, color | PIXEL_ALPHA);
        return;
    }
    u32x8 over = simd_of(color | PIXEL_ALPHA), weights = simd_of(weight);
    pixel before = color | PIXEL_ALPHA, after = before;
    for (int32_t tile = first; tile < end; tile++) {
        for (; tile + LANES < end && !eight_bytes(rows->detailed + tile) &&
               all_opaque(simd_load(rows->colors + tile));
             tile += LANES)
            simd_store(rows->colors + tile,
                       mix_pixels(simd_load(rows->colors + tile), over, weights));
        if (rows->detailed[tile]) {
            for (int y = 0; y < BAND_ROWS; y += WIDE_ROWS)
                blend_rows(band_tile(rows, tile) + y * rows->stride, rows->stride, color,
                           wide_of(weight));
            continue;
        }
        if (rows->colors[tile] != before) {
            before = rows->colors[tile];
            after = blend_pixels(simd_of(before), over, weights)[0];
        }
        rows->colors[tile] = after;
    }
}
