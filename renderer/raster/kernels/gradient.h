// Filling an outline with a linear or radial gradient. Colours come straight from the stops, with
// no table in between, so a sharp step stays where it is at any size.
#pragma once
#include "renderer/raster/kernels/fills.h"
#include "renderer/raster/kernels/vectors.h"

typedef struct {
    const paint_source *gradient;
    transform2 lookup; ///< From the picture's pixels to the gradient's own space.
    int32_t band_top;
} gradient_view;

/// Past this a float has no fraction left, so every spread would give the same colour anyway.
static const double FARTHEST_OFFSET = 1 << 23;

SIMD_INLINE f32x8 lanes_from(double start, double step)
{
    return (float)maths_clamp(start, -FARTHEST_OFFSET, FARTHEST_OFFSET) +
           LANE_NUMBERS * (float)maths_clamp(step, -FARTHEST_OFFSET, FARTHEST_OFFSET);
}

/// gradient_offset_at for a row of a tile, whose first pixel's centre is at `start`.
SIMD_INLINE f32x8 row_offsets(const gradient_view *view, vec2 start)
{
    const paint_source *gradient = view->gradient;
    if (gradient->kind == PAINT_LINEAR_GRADIENT)
        return lanes_from(start.x, view->lookup.x.x);
    vec2 focus = gradient->focus;
    f32x8 x = lanes_from(start.x - focus.x, view->lookup.x.x);
    f32x8 y = lanes_from(start.y - focus.y, view->lookup.x.y);
    float room = (float)(1 - vec2_dot(focus, focus));
    f32x8 along = x * (float)focus.x + y * (float)focus.y;
    return (along + simd_sqrt(along * along + (x * x + y * y) * room)) * (1 / room);
}

/// Brings offsets into [0, 1], or leaves them beyond it where the end colours extend.
SIMD_INLINE f32x8 spread_offsets(f32x8 offsets, gradient_spread spread)
{
    if (spread == SPREAD_PAD)
        return offsets;
    f32x8 limit = simd_of_float((float)FARTHEST_OFFSET);
    f32x8 periods = simd_clamp(spread == SPREAD_REFLECT ? offsets * 0.5f : offsets, -limit, limit);
    f32x8 fraction =
        periods - __builtin_convertvector(__builtin_convertvector(periods, i32x8), f32x8);
    // Adding zero clears the sign of -0.
    fraction -= __builtin_convertvector((i32x8)(fraction + 0.0f) >> 31, f32x8);
    return spread == SPREAD_REFLECT ? 1 - simd_abs(fraction * 2 - 1) : fraction;
}

/// The last stop whose offset is no more than `offset`, or else the first.
static inline uint32_t stop_before(const paint_source *gradient, float offset)
{
    uint32_t low = 0;
    for (uint32_t high = gradient->stop_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        if ((float)gradient->stops[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/// Starts from the stop before the least offset, and moves each pixel toward each later stop by as
/// much of the way as it has come. A pixel that has passed a stop gets exactly its colour.
SIMD_INLINE void colors_at(const paint_source *gradient, const f32x8 offsets[BAND_ROWS],
                           u32x8 colors[BAND_ROWS])
{
    f32x8 lows = offsets[0], highs = offsets[0];
    for (int y = 1; y < BAND_ROWS; y++) {
        lows = simd_min(lows, offsets[y]);
        highs = simd_max(highs, offsets[y]);
    }
    float low = least_lane(lows), high = greatest_lane(highs);
    const gradient_stop *stop = gradient->stops + stop_before(gradient, low);
    const gradient_stop *last = gradient->stops + gradient->stop_count - 1;
    for (int y = 0; y < BAND_ROWS; y++)
        colors[y] = simd_of(pixel_of_color(stop->color));
    for (; stop < last && (float)stop->offset < high; stop++) {
        // Two stops at one offset make a step, narrower than a pixel of any picture.
        float slope = (float)(FULL_WEIGHT / maths_max(stop[1].offset - stop->offset, 1e-9));
        u32x8 next = simd_of(pixel_of_color(stop[1].color));
        for (int y = 0; y < BAND_ROWS; y++) {
            f32x8 weights = simd_clamp((offsets[y] - (float)stop->offset) * slope, simd_of_float(0),
                                       simd_of_float(FULL_WEIGHT));
            colors[y] = mix_pixels(colors[y], next, simd_round(weights));
        }
    }
}

static void paint_gradient_tile(const area_paint *paint, int32_t tile,
                                const u32x8 weights[BAND_ROWS])
{
    const gradient_view *view = paint->source;
    vec2 start =
        transform2_point(&view->lookup, (vec2){tile * TILE_WIDTH + 0.5, view->band_top + 0.5});
    f32x8 offsets[BAND_ROWS];
    for (int y = 0; y < BAND_ROWS; y++)
        offsets[y] = spread_offsets(row_offsets(view, vec2_step(start, view->lookup.y, y)),
                                    view->gradient->spread);
    u32x8 colors[BAND_ROWS];
    colors_at(view->gradient, offsets, colors);
    if (paint->abutting) {
        blend_abutting_tile(paint->abutting, paint->rows, tile, colors, weights);
        return;
    }
    pixel *under = band_open_tile(paint->rows, tile);
    for (int y = 0; y < BAND_ROWS; y++)
        blend_picture_row(under + y * paint->rows->stride, colors[y], weights[y]);
}

static void fill_with_gradient(raster_workspace *work, const band *rows, int32_t top,
                               uint32_t index)
{
    const display_list *list = work->plan.list;
    gradient_view view = {paint_shape_source(list, &list->shapes.items[index]), .band_top = top};
    transform2_invert(&view.gradient->placement, &view.lookup);
    area_paint paint = area_paint_of(work, rows, index);
    paint.paint_tile = paint_gradient_tile;
    paint.paint_whole_tiles = paint_as_whole;
    paint.source = &view;
    fill_area(&work->cells, &paint);
}
