// The exact area of each pixel that an outline covers. Each edge adds the signed area to its right,
// for the band's eight rows at once, as differences from one column to the next; a running sum then
// gives the coverage. This is the signed-area accumulation of libart and FreeType.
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

_Static_assert((int)CHAIN_EDGES == LANES, "a chain's edges have a lane each");

/// The parts of a chain's edges in a band, from each one's first column and the band's top.
typedef struct {
    i32x8 first_column, last_column;
    f32x8 x, top, bottom, slope; ///< x is that at the top.
    f32x8 unit_height;           ///< The area of a pixel, negative for an edge that goes up.
    uint32_t present;            ///< A bit for each edge that has such a part.
} edge_pieces;

SIMD_INLINE f32x8 height_in_band(i32x8 y)
{
    return simd_clamp(__builtin_convertvector(y, f32x8), simd_of_float(0),
                      simd_of_float(BAND_ROWS * EDGE_ONE));
}

SIMD_INLINE f32x8 column_of(const f64x8 *x)
{
    return __builtin_convertvector(__builtin_convertvector(*x, i32x8) >> EDGE_FRACTION_BITS, f32x8);
}

SIMD_INLINE void find_pieces(edge_pieces *pieces, const edge_chain *chain, int32_t band_top)
{
    i32x8 from_x = (i32x8)simd_load(chain->x), run = (i32x8)simd_load(chain->x + 1) - from_x;
    i32x8 from_y = (i32x8)simd_load(chain->y) - band_top * EDGE_ONE;
    i32x8 to_y = (i32x8)simd_load(chain->y + 1) - band_top * EDGE_ONE, drop = to_y - from_y;
    f32x8 top = simd_min(height_in_band(from_y), height_in_band(to_y));
    f32x8 bottom = simd_max(height_in_band(from_y), height_in_band(to_y));
    u32x8 absent = simd_are_zero((u32x8)top ^ (u32x8)bottom);
    f64x8 slope = TO_DOUBLES(run & ~(i32x8)absent) / TO_DOUBLES(drop | (i32x8)absent);
    f64x8 top_x = TO_DOUBLES(from_x) + slope * (TO_DOUBLES(top) - TO_DOUBLES(from_y));
    f64x8 bottom_x = top_x + slope * TO_DOUBLES(bottom - top);
    f32x8 first = simd_min(column_of(&top_x), column_of(&bottom_x));
    *pieces = (edge_pieces){
        .first_column = (i32x8)simd_truncate(first),
        .last_column = (i32x8)simd_truncate(simd_max(column_of(&top_x), column_of(&bottom_x))),
        .x = __builtin_convertvector(top_x * (1.0 / EDGE_ONE) - TO_DOUBLES(first), f32x8),
        .top = top / EDGE_ONE,
        .bottom = bottom / EDGE_ONE,
        .slope = __builtin_convertvector(slope, f32x8),
        .unit_height = (f32x8)((u32x8)simd_of_float(EDGE_ONE) | ((u32x8)drop & 0x80000000)),
        .present = simd_signs(absent) ^ 0xFF};
}

/// An edge in each row, on its way across the columns.
typedef struct {
    f32x8 width, density;
    f32x8 passed, right; ///< From its left end: how much is done, and the next column's right side.
    u32x8 covered;       ///< In the last column.
} edge_sweep;

SIMD_INLINE void sweep_column(edge_sweep *sweep, int32_t cells[BAND_ROWS])
{
    f32x8 reached = simd_clamp(sweep->right, simd_of_float(0), sweep->width),
          passed = sweep->passed;
    f32x8 area = passed + (reached - passed) * (sweep->right - (reached + passed) * 0.5f);
    u32x8 covered = (u32x8) __builtin_convertvector(area * sweep->density, i32x8);
    simd_store(cells, simd_load(cells) + (covered - sweep->covered));
    sweep->covered = covered;
    sweep->passed = reached;
    sweep->right += 1;
}

SIMD_INLINE void add_edge_area(area_cells *cells, const edge_pieces *pieces, int edge)
{
    f32x8 top = simd_of_float(pieces->top[edge]), bottom = simd_of_float(pieces->bottom[edge]);
    f32x8 upper = simd_clamp(LANE_NUMBERS, top, bottom);
    f32x8 lower = simd_clamp(LANE_NUMBERS + 1, top, bottom);
    f32x8 upper_x = (upper - top) * pieces->slope[edge] + pieces->x[edge];
    f32x8 lower_x = (lower - top) * pieces->slope[edge] + pieces->x[edge];
    f32x8 width = simd_max(simd_abs(lower_x - upper_x), simd_of_float(1.0f / EDGE_ONE));
    // Heights are whole numbers here, so a closed outline leaves exactly nothing to its right.
    f32x8 height = (lower - upper) * pieces->unit_height[edge];
    edge_sweep sweep = {width, height / width, .right = 1 - simd_min(upper_x, lower_x)};

    // Most edges of a curve lie in one column or two. Always sweeping two avoids a branch.
    int32_t first = pieces->first_column[edge], x = first + 2;
    sweep_column(&sweep, cells->columns[first]);
    sweep_column(&sweep, cells->columns[first + 1]);
    for (; x <= pieces->last_column[edge]; x++)
        sweep_column(&sweep, cells->columns[x]);
    u32x8 whole = (u32x8) __builtin_convertvector(height, i32x8);
    simd_store(cells->columns + x, simd_load(cells->columns + x) + (whole - sweep.covered));
    touch_tiles(cells, (uint32_t)first / TILE_WIDTH, (uint32_t)x / TILE_WIDTH);
}

/// `steps` are all chains. Finding a chain's pieces is one long run of dependent instructions, so
/// several are taken together, for the processor to overlap.
static void add_chain_areas(area_cells *cells, const edge_chain *chains, const uint32_t *steps,
                            size_t count, int32_t band_top)
{
    enum {
        AT_ONCE = 8
    };
    edge_pieces pieces[AT_ONCE];
    for (size_t first = 0; first < count; first += AT_ONCE) {
        uint64_t present = 0;
        for (size_t i = 0; i < AT_ONCE && first + i < count; i++) {
            find_pieces(pieces + i, chains + step_index(steps[first + i]), band_top);
            present |= (uint64_t)pieces[i].present << i * LANES;
        }
        for (; present; present &= present - 1) {
            int edge = __builtin_ctzll(present);
            add_edge_area(cells, pieces + edge / LANES, edge % LANES);
        }
    }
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
    const abutting_tiles *abutting; ///< NULL unless the shape has a seam.
};

SIMD_INLINE u32x8 coverage_of(u32x8 winding, bool even_odd)
{
    if (even_odd)
        winding = ((winding + EDGE_ONE) & (2 * EDGE_ONE - 1)) - EDGE_ONE;
    return simd_abs_min((i32x8)winding, FULL_WEIGHT);
}

/// Paints tiles that no edge touches, where each row's winding stays as it is.
SIMD_INLINE void fill_between_edges(const area_paint *paint, int32_t first, int32_t end,
                                    u32x8 winding)
{
    u32x8 coverage = coverage_of(winding, paint->even_odd);
    if (first >= end || simd_all_zero(coverage))
        return;
    if (simd_has_bits(coverage, simd_of(FULL_WEIGHT))) {
        paint->paint_whole_tiles(paint, first, end);
        return;
    }
    u32x8 row_weights = scale_weights(coverage, simd_of(paint->weight)), weights[BAND_ROWS];
    for (int y = 0; y < BAND_ROWS; y++)
        weights[y] = simd_of(row_weights[y]);
    for (int32_t tile = first; tile < end; tile++)
        paint->paint_tile(paint, tile, weights);
}

/// Returns the winding at the tile's right.
SIMD_INLINE u32x8 fill_touched_tile(area_cells *cells, const area_paint *paint, int32_t tile,
                                    u32x8 winding)
{
    u32x8 weights[TILE_WIDTH], weight = simd_of(paint->weight);
    int32_t(*columns)[BAND_ROWS] = cells->columns + (ptrdiff_t)tile * TILE_WIDTH;
    bool even_odd = paint->even_odd;
#pragma GCC unroll 8
    for (int x = 0; x < TILE_WIDTH; x++) {
        winding += simd_load(columns + x);
        simd_store(columns + x, simd_of(0));
        weights[x] = scale_weights(coverage_of(winding, even_odd), weight);
    }
    simd_transpose(weights);
    if (tile < paint->rows->tile_count)
        paint->paint_tile(paint, tile, weights);
    return winding;
}

/// Paints what the edges so far enclose, and forgets them.
static void fill_area(area_cells *cells, const area_paint *paint)
{
    u32x8 winding = simd_of(0);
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
