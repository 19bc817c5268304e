// Paints a face of one colour into the tiles of a band.
#pragma once
#include "base/color.h"
#include "renderer/raster/kernels/face_tiles.h"

/// Behind this much glass, nothing can change a pixel.
static const float MIN_TRANSMITTANCE = 1.0f / (1 << 16);

/// Floats place a crossing this near to where doubles would, for each pixel that its edge is wide.
static const double CROSSING_ERROR = 1.0 / (1 << 16);

typedef struct {
    face_slice slice;
    face_tiles *faces;
    const band *rows;
    pixel color;
    int32_t first_row, end_row, first_tile, end_tile;
    int32_t first_inside, end_inside; ///< The tiles that it covers wholly.
    double margin;
} face_painter;

SIMD_INLINE void mask_tile(const face_painter *painter, int32_t index)
{
    masked_tile *tile = painter->faces->tiles[index].masked;
    uint32_t red_blue = painter->color & 0xFF00FF,
             green_one = (painter->color >> 8 & 0xFF) | 1 << 16;
    for (int32_t y = painter->first_row, end = painter->end_row; y < end; y += WIDE_ROWS) {
        wide_u32 mask = slice_mask(&painter->slice, index, y), taken = wide_load(tile->taken + y);
        wide_u32 counts = mask_counts(mask & ~taken);
        wide_store(tile->taken + y, taken | mask);
        wide_store(tile->red_blue + y, wide_load(tile->red_blue + y) + counts * red_blue);
        wide_store(tile->green_count + y, wide_load(tile->green_count + y) + counts * green_one);
    }
}

/// Returns the fraction of each pixel's light that the face stops. Scaling a negative sample by a
/// negative `opacity` lets -2^15 stand for exactly one.
SIMD_INLINE f32x8 attenuate_samples(sampled_row *row, const uint8_t mask[SAMPLES], wide_i16 opacity)
{
    wide_u32 pairs = wide_of(0), odd = wide_of(0);
#pragma GCC unroll 8
    for (int first = 0; first < SAMPLES; first += 2 * SAMPLES_AT_ONCE) {
        wide_u16 both = {0}; // Two samples' light fits 16 bits.
#pragma GCC unroll 2
        for (int sample = first; sample < first + 2 * SAMPLES_AT_ONCE; sample += SAMPLES_AT_ONCE) {
            wide_i16 before = (wide_i16)wide_load(row->samples + sample);
            wide_i16 stopped = mask_keep(mask, sample, wide_mul_q15(before, opacity));
            wide_store(row->samples + sample, (wide_u32)(before + stopped));
            both += (wide_u16)stopped;
        }
        pairs += (wide_u32)both;
        odd += (wide_u32)both >> 16;
    }
    u32x8 evens = wide_sum_of_rows(pairs - (odd << 16)), odds = wide_sum_of_rows(odd);
    u32x8 sums = __builtin_shufflevector(evens, odds, 0, 8, 1, 9, 2, 10, 3, 11) +
                 __builtin_shufflevector(evens, odds, 4, 12, 5, 13, 6, 14, 7, 15);
    return simd_to_float(sums) * (1.0f / (SAMPLES * CLEAR_SAMPLE));
}

/// Gets a sampled tile ready for the face, and finds the face's mask in each of its rows.
SIMD_INLINE void begin_sampling(const face_painter *painter, int32_t index,
                                uint8_t masks[BAND_ROWS][SAMPLES])
{
    face_tile *tile = &painter->faces->tiles[index];
    if (tile->uniform_color[0] + tile->uniform_color[1] + tile->uniform_color[2] > 0) {
        for (int y = 0; y < BAND_ROWS; y++)
            merge_uniform_layer(tile, tile->sampled + y,
                                premultiplied_of_sampled(tile->sampled + y));
        memset(tile->uniform_color, 0, sizeof tile->uniform_color);
    }
    for (int32_t y = painter->first_row; y < painter->end_row; y += WIDE_ROWS)
        wide_store(masks + y, slice_mask(&painter->slice, index, y));
}

SIMD_INLINE void add_sampled_row(sampled_row *row, const uint8_t mask[SAMPLES], wide_i16 opacity,
                                 premultiplied lit)
{
    f32x8 stopped = attenuate_samples(row, mask, opacity);
    premultiplied seen = premultiplied_of_sampled(row);
    store_premultiplied(
        row, (premultiplied){seen.red + stopped * lit.red, seen.green + stopped * lit.green,
                             seen.blue + stopped * lit.blue, seen.transmittance - stopped});
}

static void sample_tile(const face_painter *painter, int32_t index)
{
    face_tile *tile = &painter->faces->tiles[index];
    uint8_t masks[BAND_ROWS][SAMPLES];
    begin_sampling(painter, index, masks);
    wide_i16 opacity =
        (wide_i16){0} + (int16_t) - (int32_t)((((painter->color >> 24) << 15) + 127) / 255);
    premultiplied lit =
        premultiply(simd_of(painter->color), simd_of_float(tile->uniform_transmittance));
    for (int32_t y = painter->first_row; y < painter->end_row; y++)
        if (!simd_all_zero(simd_load(masks[y])))
            add_sampled_row(tile->sampled + y, masks[y], opacity, lit);
}

/// For tiles that the face may cover in part.
SIMD_INLINE void cover_tiles_partly(const face_painter *painter, int32_t first, int32_t end)
{
    face_tiles *faces = painter->faces;
    bool opaque = painter->color >= PIXEL_ALPHA;
    for (int32_t index = first; index < end; index++) {
        tile_state state = faces->states[index];
        if (opaque && state < TILE_SAMPLED) {
            if (state != TILE_MASKED)
                make_masked(faces, index);
            mask_tile(painter, index);
        } else if (state != TILE_CLOSED) {
            if (state != TILE_SAMPLED)
                make_sampled(faces, index);
            sample_tile(painter, index);
        }
    }
}

/// Eight tiles at a time, with a byte of a word for each.
static void cover_tiles_opaquely(const face_painter *painter, int32_t first, int32_t end)
{
    _Static_assert(TILE_CLEAR == 0 && TILE_CLOSED == 4, "the other states have a low bit");
    const uint64_t ones = 0x0101010101010101;
    face_tiles *faces = painter->faces;
    const band *rows = painter->rows;
    for (int32_t index = first; index < end; index += LANES) {
        uint64_t states = eight_bytes(faces->states + index);
        uint64_t within = end - index < LANES ? ones >> 8 * (LANES - (end - index)) : ones;
        uint64_t open = within & ~(states >> 2), started = open & (states | states >> 1);
        if (!open)
            continue;
        simd_store(rows->colors + index,
                   simd_blend(simd_widen_bytes((const uint8_t *)&open) << 31,
                              simd_of(painter->color), simd_load(rows->colors + index)));
        uint64_t detailed = eight_bytes(rows->detailed + index) & ~open;
        states |= (open ^ started) * TILE_CLOSED;
        memcpy(rows->detailed + index, &detailed, sizeof detailed);
        memcpy(faces->states + index, &states, sizeof states);
        for (; started; started &= started - 1)
            resolve_tile(faces, rows, index + __builtin_ctzll(started) / 8);
    }
}

static void add_uniform_layer(const face_painter *painter, int32_t first, int32_t end)
{
    face_tiles *faces = painter->faces;
    float alpha = (float)(painter->color >> 24) / 255, light[3];
    for (int channel = 0; channel < 3; channel++)
        light[channel] = (float)(painter->color >> 8 * channel & 0xFF) * alpha;
    for (int32_t index = first; index < end; index++) {
        tile_state state = faces->states[index];
        if (state == TILE_CLOSED)
            continue;
        if (state == TILE_CLEAR) {
            start_tile(faces, index);
            faces->states[index] = TILE_UNIFORM;
        } else if (state == TILE_MASKED) {
            make_sampled(faces, index);
        }
        face_tile *tile = &faces->tiles[index];
        for (int channel = 0; channel < 3; channel++)
            tile->uniform_color[channel] += tile->uniform_transmittance * light[channel];
        tile->uniform_transmittance *= 1 - alpha;
        if (tile->uniform_transmittance < MIN_TRANSMITTANCE)
            resolve_tile(faces, painter->rows, index);
    }
}

SIMD_INLINE void find_extent(face_painter *painter)
{
    const face_slice *slice = &painter->slice;
    painter->first_row = row_of_line(slice->first_line) & -WIDE_ROWS;
    painter->end_row = rows_before_line(slice->end_line);
    double left = f64x4_reduce_min(f64x4_min(slice->left[0], slice->left[1]));
    double right = f64x4_reduce_max(f64x4_max(slice->right[0], slice->right[1]));
    painter->margin = (right - left + 1) * CROSSING_ERROR;
    painter->first_tile = tile_at(painter->rows, left - painter->margin);
    painter->end_tile = tile_at(painter->rows, right + painter->margin + TILE_WIDTH);
}

/// Finds the tiles that the face covers wholly, if there may be any.
SIMD_INLINE void find_inside(face_painter *painter)
{
    const face_slice *slice = &painter->slice;
    painter->first_inside = painter->end_inside = 0;
    if ((painter->end_tile - painter->first_tile <= 2) |
        (slice->end_line - slice->first_line != BAND_LINES))
        return;
    double left = maths_min(f64x4_reduce_max(slice->right[0]), f64x4_reduce_max(slice->right[1]));
    double right = maths_max(f64x4_reduce_min(slice->left[0]), f64x4_reduce_min(slice->left[1]));
    painter->first_inside = tile_at(painter->rows, left + painter->margin + TILE_WIDTH);
    painter->end_inside = tile_at(painter->rows, right - painter->margin);
}

SIMD_INLINE void paint_flat_tiles(const face_painter *painter, int32_t first, int32_t end)
{
    int32_t first_inside = painter->first_inside > first ? painter->first_inside : first;
    int32_t end_inside = painter->end_inside < end ? painter->end_inside : end;
    if (first_inside < end_inside) {
        cover_tiles_partly(painter, first, first_inside);
        (painter->color >= PIXEL_ALPHA ? cover_tiles_opaquely
                                       : add_uniform_layer)(painter, first_inside, end_inside);
        first = end_inside;
    }
    cover_tiles_partly(painter, first, end);
}
