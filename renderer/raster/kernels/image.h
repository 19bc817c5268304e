// Filling an outline with a picture, by bilinear interpolation.
#pragma once
#include "renderer/raster/kernels/fills.h"

typedef struct {
    const texture *shown;
    const uint8_t *texels; ///< Those that are kept.
    int32_t band_top;
} texture_view;

/// Where eight pixels fall along one axis of the kept texels.
typedef struct {
    u32x8 before, after, weights;
} texel_pairs;

SIMD_INLINE texel_pairs pairs_along(double start, double step, int32_t first_kept,
                                    int32_t kept_count)
{
    // Floats keep their precision by counting from a whole texel nearby.
    const double far = 1 << 22;
    start = maths_clamp(start, -far, far);
    int32_t base = (int32_t)start;
    f32x8 at = (float)(start - base) + LANE_NUMBERS * (float)maths_clamp(step, -far, far);
    f32x8 first = simd_of_float((float)(first_kept - base));
    at = simd_clamp(at, first, first + (float)(kept_count - 1));
    i32x8 whole = __builtin_convertvector(at, i32x8);
    whole += (i32x8)(at - __builtin_convertvector(whole, f32x8) + 0.0f) >> 31;
    u32x8 weights = simd_round((at - __builtin_convertvector(whole, f32x8)) * FULL_WEIGHT);
    u32x8 before = (u32x8)(whole + (base - first_kept));
    return (texel_pairs){before, before + 1 + simd_are_zero(weights), weights};
}

SIMD_INLINE u32x8 gather_texels(const uint8_t *texels, u32x8 indexes)
{
    pixel found[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        memcpy(&found[i], texels + (size_t)indexes[i] * sizeof(pixel), sizeof(pixel));
    return (u32x8){found[0], found[1], found[2], found[3], found[4], found[5], found[6], found[7]};
}

/// A colour counts as much as its alpha, so what transparent texels hold leaves no fringe.
SIMD_INLINE u32x8 mix_texels(u32x8 from, u32x8 to, u32x8 weights)
{
    u32x8 mixed = mix_pixels(from, to, weights);
    if (all_opaque(from & to))
        return mixed;
    f32x8 part = simd_to_float(weights) * simd_to_float(to >> 24);
    f32x8 total = part + simd_to_float(FULL_WEIGHT - weights) * simd_to_float(from >> 24);
    return mix_colors(from, to, part, total) | (mixed & PIXEL_ALPHA);
}

SIMD_INLINE u32x8 interpolate_row(const texture_view *view, vec2 start)
{
    texel_box kept = view->shown->kept;
    vec2 step = view->shown->lookup.x;
    texel_pairs x = pairs_along(start.x, step.x, kept.left, kept.width);
    texel_pairs y = pairs_along(start.y, step.y, kept.top, kept.height);
    u32x8 upper = y.before * (uint32_t)kept.width, lower = y.after * (uint32_t)kept.width;
    return mix_texels(mix_texels(gather_texels(view->texels, upper + x.before),
                                 gather_texels(view->texels, upper + x.after), x.weights),
                      mix_texels(gather_texels(view->texels, lower + x.before),
                                 gather_texels(view->texels, lower + x.after), x.weights),
                      y.weights);
}

/// The first of a tile's texels, if they can be copied as they are.
static inline const uint8_t *aligned_texels(const texture_view *view, vec2 start)
{
    texel_box kept = view->shown->kept;
    double x = start.x + 0.5 - kept.left, y = start.y + 0.5 - kept.top;
    if (!view->shown->is_aligned || x < 0 || y < 0 || x + TILE_WIDTH - 1 > kept.width ||
        y + BAND_ROWS - 1 > kept.height)
        return NULL;
    return view->texels + ((size_t)y * (size_t)kept.width + (size_t)x) * sizeof(pixel);
}

static void paint_image_tile(const area_paint *paint, int32_t tile, const u32x8 weights[BAND_ROWS])
{
    const texture_view *view = paint->source;
    const transform2 *lookup = &view->shown->lookup;
    vec2 start = transform2_point(lookup, (vec2){tile * TILE_WIDTH, view->band_top});
    const uint8_t *aligned = aligned_texels(view, start);
    size_t row_size = (size_t)view->shown->kept.width * sizeof(pixel);
    pixel *under = band_open_tile(paint->rows, tile);
    for (int y = 0; y < BAND_ROWS; y++) {
        u32x8 over = aligned ? simd_load(aligned + (size_t)y * row_size)
                             : interpolate_row(view, vec2_step(start, lookup->y, y));
        blend_picture_row(under + y * paint->rows->stride, over, weights[y]);
    }
}

static void fill_with_image(raster_workspace *work, const band *rows, int32_t top, uint32_t index)
{
    const texture_set *set = &work->plan.textures;
    const texture *shown = &set->textures.items[index];
    texture_view view = {shown, shown->source->pixels, top};
    if (shown->is_reduced)
        view.texels = (const uint8_t *)(set->texels.items + shown->first_texel);
    area_paint paint =
        area_paint_of(work, rows, (uint32_t)(shown->shape - work->plan.list->shapes.items));
    paint.paint_tile = paint_image_tile;
    paint.paint_whole_tiles = paint_as_whole;
    paint.source = &view;
    fill_area(&work->cells, &paint);
}
