// The exact area of each pixel that an outline covers. Each edge adds the signed area to its right,
// for the band's eight rows at once, as differences from one column to the next.
#pragma once
#include "renderer/raster/kernels/blend.h"
#include "renderer/raster/workspace.h"

static inline void touch_tiles(area_cells *cells, uint32_t first, uint32_t last)
{
    uint64_t bits = ~(uint64_t)0 << first % 64;
    for (uint32_t word = first / 64; word < last / 64; word++, bits = ~(uint64_t)0)
        cells->touched[word] |= bits;
    cells->touched[last / 64] |= bits & ~(uint64_t)0 >> (63 - last % 64);
}

static inline int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/// The part of an edge in a band, from its first column's left and the band's top.
typedef struct {
    int32_t first_column, last_column;
    float x, top, bottom, slope; ///< x is that at the top.
} edge_piece;

static inline edge_piece piece_in_band(const plan_edge *edge, int32_t band_top)
{
    int32_t origin = band_top * EDGE_ONE;
    int32_t top = larger(smaller(edge->from.y, edge->to.y) - origin, 0);
    int32_t bottom = smaller(larger(edge->from.y, edge->to.y) - origin, BAND_ROWS * EDGE_ONE);
    double slope = (double)(edge->to.x - edge->from.x) / (edge->to.y - edge->from.y);
    double top_x = edge->from.x + slope * (origin + top - edge->from.y);
    double bottom_x = top_x + slope * (bottom - top);
    int32_t first = (int32_t)maths_min(top_x, bottom_x) >> EDGE_FRACTION_BITS;
    return (edge_piece){.first_column = first,
                        .last_column = (int32_t)maths_max(top_x, bottom_x) >> EDGE_FRACTION_BITS,
                        .x = (float)(top_x / EDGE_ONE - first),
                        .top = (float)top / EDGE_ONE,
                        .bottom = (float)bottom / EDGE_ONE,
                        .slope = (float)slope};
}

LANES_INLINE void add_edge_area(area_cells *cells, const plan_edge *edge, int32_t band_top)
{
    edge_piece piece = piece_in_band(edge, band_top);
    f32x8 top = lanes_of_float(piece.top), bottom = lanes_of_float(piece.bottom);
    f32x8 upper = lanes_clamp(LANE_NUMBERS, top, bottom);
    f32x8 lower = lanes_clamp(LANE_NUMBERS + 1, top, bottom);
    f32x8 upper_x = (upper - top) * piece.slope + piece.x;
    f32x8 lower_x = (lower - top) * piece.slope + piece.x;
    f32x8 width = lanes_max(lanes_abs(lower_x - upper_x), lanes_of_float(1.0f / EDGE_ONE));

    // Heights are whole numbers here, so a closed outline leaves exactly nothing to its right.
    f32x8 height = (lower - upper) * (float)((edge->to.y > edge->from.y) * 2 * EDGE_ONE - EDGE_ONE);
    f32x8 density = height / width, passed = lanes_of_float(0);
    f32x8 right = 1 - lanes_min(upper_x, lower_x);
    u32x8 before = lanes_of(0);
    int32_t(*column)[BAND_ROWS] = cells->columns + piece.first_column;
    for (int32_t x = piece.first_column; x <= piece.last_column; x++, column++) {
        f32x8 reached = lanes_clamp(right, lanes_of_float(0), width);
        f32x8 area = passed + (reached - passed) * (right - (reached + passed) * 0.5f);
        u32x8 covered = (u32x8) __builtin_convertvector(area * density, i32x8);
        lanes_store(column, lanes_load(column) + covered - before);
        before = covered;
        passed = reached;
        right += 1;
    }
    u32x8 whole = (u32x8) __builtin_convertvector(height, i32x8);
    lanes_store(column, lanes_load(column) + whole - before);
    touch_tiles(cells, (uint32_t)piece.first_column / TILE_WIDTH,
                (uint32_t)(piece.last_column + 1) / TILE_WIDTH);
}

typedef struct area_paint area_paint;

/// What an outline is filled with.
struct area_paint {
    const band *rows;
    bool even_odd;
    uint32_t weight;
    /// The weights are for each row, and have `weight` in them.
    void (*paint_tile)(const area_paint *paint, int32_t tile, const u32x8 weights[BAND_ROWS]);
    void (*paint_whole_tiles)(const area_paint *paint, int32_t first, int32_t end);
    pixel color;
    const void *source;
};

LANES_INLINE u32x8 coverage_of(u32x8 winding, bool even_odd)
{
    if (even_odd)
        winding = ((winding + EDGE_ONE) & (2 * EDGE_ONE - 1)) - EDGE_ONE;
    return lanes_magnitude((i32x8)winding, FULL_WEIGHT);
}

/// Paints tiles that no edge touches, where each row's winding stays as it is.
LANES_INLINE void fill_between_edges(const area_paint *paint, int32_t first, int32_t end,
                                     u32x8 winding)
{
    u32x8 coverage = coverage_of(winding, paint->even_odd);
    if (first >= end || lanes_all_zero(coverage))
        return;
    if (lanes_have_all(coverage, lanes_of(FULL_WEIGHT))) {
        paint->paint_whole_tiles(paint, first, end);
        return;
    }
    u32x8 row_weights = scale_weights(coverage, lanes_of(paint->weight)), weights[BAND_ROWS];
    for (int y = 0; y < BAND_ROWS; y++)
        weights[y] = lanes_of(row_weights[y]);
    for (int32_t tile = first; tile < end; tile++)
        paint->paint_tile(paint, tile, weights);
}

/// Returns the winding at the tile's right.
LANES_INLINE u32x8 fill_touched_tile(area_cells *cells, const area_paint *paint, int32_t tile,
                                     u32x8 winding)
{
    u32x8 weights[TILE_WIDTH], weight = lanes_of(paint->weight);
    int32_t(*columns)[BAND_ROWS] = cells->columns + (ptrdiff_t)tile * TILE_WIDTH;
    bool even_odd = paint->even_odd;
#pragma GCC unroll 8
    for (int x = 0; x < TILE_WIDTH; x++) {
        winding += lanes_load(columns + x);
        lanes_store(columns + x, lanes_of(0));
        weights[x] = scale_weights(coverage_of(winding, even_odd), weight);
    }
    lanes_transpose(weights);
    if (tile < paint->rows->tile_count)
        paint->paint_tile(paint, tile, weights);
    return winding;
}

/// Paints what the edges so far enclose, and forgets them.
static void fill_area(area_cells *cells, const area_paint *paint)
{
    u32x8 winding = lanes_of(0);
    int32_t next = 0;
    for (int32_t word = 0; word <= paint->rows->tile_count / 64; word++) {
        for (uint64_t bits = cells->touched[word]; bits; bits &= bits - 1) {
            int32_t tile = word * 64 + __builtin_ctzll(bits);
            fill_between_edges(paint, next, tile, winding);
            winding = fill_touched_tile(cells, paint, tile, winding);
            next = tile + 1;
        }
        cells->touched[word] = 0;
    }
}
