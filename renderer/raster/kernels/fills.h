// Filling an outline with a colour, or with a group's layer.
#pragma once
#include "base/color.h"
#include "renderer/raster/kernels/abutting.h"
#include "renderer/raster/kernels/area.h"

static void paint_color_tile(const area_paint *paint, int32_t tile, const u32x8 weights[BAND_ROWS])
{
    blend_tile(band_open_tile(paint->rows, tile), paint->rows->stride, paint->color, weights);
}

static void paint_color_tiles(const area_paint *paint, int32_t first, int32_t end)
{
    cover_tiles(paint->rows, first, end, paint->color, paint->weight);
}

static void paint_abutting_tile(const area_paint *paint, int32_t tile,
                                const u32x8 weights[BAND_ROWS])
{
    u32x8 colors[BAND_ROWS];
    for (int y = 0; y < BAND_ROWS; y++)
        colors[y] = simd_of(paint->color);
    blend_abutting_tile(paint->abutting, paint->rows, tile, colors, weights);
}

static void paint_abutting_tiles(const area_paint *paint, int32_t first, int32_t end)
{
    forget_abutting_tiles(paint->abutting, first, end);
    paint_color_tiles(paint, first, end);
}

/// All but the two functions and the source.
static inline area_paint area_paint_of(const raster_workspace *work, const band *rows,
                                       uint32_t index)
{
    const paint_shape *shape = &work->plan.list->shapes.items[index];
    bool abuts = work->plan.abuts.count && work->plan.abuts.items[index];
    return (area_paint){.rows = rows,
                        .even_odd = shape->kind == PAINT_FILL_EVEN_ODD,
                        .weight = weight_of_alpha(color_alpha(shape->color)),
                        .color = pixel_of_color(shape->color),
                        .abutting = abuts ? &work->abutting : NULL};
}

static void fill_with_color(raster_workspace *work, const band *rows, uint32_t index)
{
    area_paint paint = area_paint_of(work, rows, index);
    paint.paint_tile = paint.abutting ? paint_abutting_tile : paint_color_tile;
    paint.paint_whole_tiles = paint.abutting ? paint_abutting_tiles : paint_color_tiles;
    fill_area(&work->cells, &paint);
}

/// Like blend_row, for pixels with an alpha of their own.
SIMD_INLINE void blend_picture_row(pixel *row, u32x8 over, u32x8 weights)
{
    blend_row(row, over | PIXEL_ALPHA, scale_weights(weights_of_alphas(over), weights));
}

static void paint_as_whole(const area_paint *paint, int32_t first, int32_t end)
{
    u32x8 weights[BAND_ROWS];
    for (int y = 0; y < BAND_ROWS; y++)
        weights[y] = simd_of(paint->weight);
    for (int32_t tile = first; tile < end; tile++)
        paint->paint_tile(paint, tile, weights);
}

static void paint_layer_tile(const area_paint *paint, int32_t tile, const u32x8 weights[BAND_ROWS])
{
    const band *layer = paint->source;
    const pixel *over = band_open_tile(layer, tile);
    pixel *under = band_open_tile(paint->rows, tile);
    for (int y = 0; y < BAND_ROWS; y++)
        blend_picture_row(under + y * layer->stride, simd_load(over + y * layer->stride),
                          weights[y]);
}

static void paint_layer_tiles(const area_paint *paint, int32_t first, int32_t end)
{
    const band *layer = paint->source;
    for (int32_t tile = first, stop = first; tile < end; tile = stop) {
        pixel color = layer->colors[tile];
        while (stop < end && !layer->detailed[stop] && layer->colors[stop] == color)
            stop++;
        if (stop == tile)
            paint_as_whole(paint, tile, ++stop);
        else if (color & PIXEL_ALPHA)
            cover_tiles(
                paint->rows, tile, stop, color,
                scale_weights(weights_of_alphas(simd_of(color)), simd_of(paint->weight))[0]);
    }
}

/// The edges of the group's clip, if it has one, are in the cells.
static void fill_with_layer(area_cells *cells, const band *rows, const band *layer,
                            const paint_group *group)
{
    area_paint paint = {.rows = rows,
                        .even_odd = group->even_odd,
                        .weight = (uint32_t)(group->opacity * FULL_WEIGHT + 0.5),
                        .paint_tile = paint_layer_tile,
                        .paint_whole_tiles = paint_layer_tiles,
                        .source = layer};
    if (group->has_clip)
        fill_area(cells, &paint);
    else
        paint_layer_tiles(&paint, tile_at(rows, group->bounds.low.x),
                          tile_at(rows, group->bounds.high.x + TILE_WIDTH));
}
