// Where the two sides of a convex face cross each line of samples in a band. An edge's crossings
// depend on its ends alone, so faces that share it share out its samples exactly.
#pragma once
#include "renderer/raster/kernels/coverage.h"
#include "renderer/raster/kernels/sample_places.h"

/// How far left of its pixel's centre the sample of each even line lies, and of each odd one.
#define EVEN_SHIFT(pair) (-SAMPLE_X(2 * (pair)))
#define ODD_SHIFT(pair) (-SAMPLE_X(2 * (pair) + 1))
static const float sample_shifts[2][SAMPLES / 2] = {{EACH_OF_16(EVEN_SHIFT, 0)},
                                                    {EACH_OF_16(ODD_SHIFT, 0)}};
static const float even_lines[SAMPLES / 2] = {0,  2,  4,  6,  8,  10, 12, 14,
                                              16, 18, 20, 22, 24, 26, 28, 30};

enum {
    GROUP_EDGES = 4,
    LINES_AT_ONCE = 2 * LANES * WIDE_ROWS,
    ROW_PARTS = SAMPLES / LINES_AT_ONCE,
};

/// Edges are prepared four at a time, a lane each. Lines count from the band's top.
typedef struct {
    f64x4 from_line, to_line;   ///< The first below each end, kept within the band.
    i32x4 from_twice, to_twice; ///< The same, in both halves of each lane.
    f64x4 left, right;          ///< How far it reaches on those lines; an empty range if on none.
    f32x4 first_line, slope;
    f32x4 fraction, rounder; ///< Of its crossing of the first line.
} edge_group;

typedef struct {
    /// For the two edges that cross each line, in either order: the first column whose sample is
    /// right of the edge. A blank row stands before and after the face's own.
    _Alignas(64) int16_t limits[2][1 + BAND_ROWS + 1][SAMPLES];
    f64x4 left[2], right[2]; ///< Lanes that span the downward side, and the upward.
    edge_group edges;
    int32_t first_line, end_line;
    uint32_t edges_to_trace;
} face_slice;

SIMD_INLINE double f64x4_reduce_min(f64x4 x)
{
    x = f64x4_min(x, __builtin_shufflevector(x, x, 2, 3, 0, 1));
    return maths_min(x[0], x[1]);
}

SIMD_INLINE double f64x4_reduce_max(f64x4 x)
{
    x = f64x4_max(x, __builtin_shufflevector(x, x, 2, 3, 0, 1));
    return maths_max(x[0], x[1]);
}

/// Adding 1.5 * 2^52 rounds a double to a whole number.
SIMD_INLINE f64x4 f64x4_round(f64x4 x)
{
    return x + 0x1.8p52 - 0x1.8p52;
}

/// A height in lines, where each line of samples has a whole number.
SIMD_INLINE f64x4 lines_down(f64x4 y, int32_t band_top)
{
    return y * SAMPLES - (band_top * SAMPLES + 0.5 + SAMPLE_NUDGE_Y * SAMPLES);
}

SIMD_INLINE f64x4 line_below(f64x4 lines)
{
    return f64x4_round(f64x4_clamp(lines + 0.5, 0, BAND_LINES));
}

/// Nothing here depends on which way an edge runs.
SIMD_INLINE edge_group group_of(f64x4 from_x, f64x4 from_y, f64x4 to_x, f64x4 to_y)
{
    f64x4 from_line = line_below(from_y), to_line = line_below(to_y);
    f64x4 first = f64x4_min(from_line, to_line), count = f64x4_max(from_line, to_line) - first;
    f64x4 slope = (to_x - from_x) / (to_y - from_y);
    f64x4 x = (from_x + to_x) * 0.5 + (first - (from_y + to_y) * 0.5) * slope;
    x = f64x4_min(f64x4_max(x, f64x4_min(from_x, to_x)), f64x4_max(from_x, to_x));
    // An edge that crosses one line at most may be level, and needs no slope.
    slope = (f64x4)((i64x4)slope & (count > 1));
    f64x4 last_x = x + slope * (count - 1), whole = f64x4_round(x);
    f64x4 absent = (f64x4)((i64x4)f64x4_of(HUGE_VAL) & (count < 1));
    return (edge_group){
        .from_line = from_line,
        .to_line = to_line,
        .from_twice = __builtin_convertvector(from_line * 0x10001, i32x4),
        .to_twice = __builtin_convertvector(to_line * 0x10001, i32x4),
        .left = f64x4_min(x, last_x) + absent,
        .right = f64x4_max(x, last_x) - absent,
        .first_line = __builtin_convertvector(first, f32x4),
        .slope = __builtin_convertvector(slope, f32x4),
        .fraction = __builtin_convertvector(x - whole, f32x4),
        // Adding 1.5 * 2^23 rounds a float to a whole number, which its lowest bits then hold.
        .rounder = __builtin_convertvector(whole + (0x1.8p23 + COLUMN_BIAS), f32x4)};
}

/// The edges from corners[first] on. Past the last corner they have no length.
SIMD_INLINE edge_group group_at(const vec2 *corners, uint32_t count, uint32_t first,
                                int32_t band_top)
{
    vec2 at[GROUP_EDGES + 1];
#pragma GCC unroll 5
    for (uint32_t i = 0; i <= GROUP_EDGES; i++)
        at[i] = corners[first + i < count ? first + i : 0];
    f64x4 from_x = {at[0].x, at[1].x, at[2].x, at[3].x},
          to_x = {at[1].x, at[2].x, at[3].x, at[4].x};
    f64x4 from_y = {at[0].y, at[1].y, at[2].y, at[3].y},
          to_y = {at[1].y, at[2].y, at[3].y, at[4].y};
    return group_of(from_x, lines_down(from_y, band_top), to_x, lines_down(to_y, band_top));
}

SIMD_INLINE int16_t *side_row(face_slice *slice, int side, int32_t row)
{
    return slice->limits[side][1 + row];
}

SIMD_INLINE void blank_row(face_slice *slice, int32_t row)
{
    memset(side_row(slice, 0, row), 0, sizeof slice->limits[0][0]);
    memset(side_row(slice, 1, row), 0, sizeof slice->limits[0][0]);
}

/// An edge, ready for some of the lines of every row.
typedef struct {
    wide_f32 even, odd; ///< Crossings of those lines, from that of the row's first.
    wide_i16 from_line, to_line;
} edge_part;

SIMD_INLINE edge_part part_of_edge(const edge_group *group, int edge, int part)
{
    int first = part * LINES_AT_ONCE / 2;
    wide_f32 lines = (wide_f32)wide_load(even_lines + first);
    return (edge_part){lines * group->slope[edge] + (wide_f32)wide_load(sample_shifts[0] + first),
                       (lines + 1) * group->slope[edge] +
                           (wide_f32)wide_load(sample_shifts[1] + first),
                       (wide_i16)wide_of((uint32_t)group->from_twice[edge]),
                       (wide_i16)wide_of((uint32_t)group->to_twice[edge])};
}

SIMD_INLINE wide_i16 limits_of_edge(const edge_part *edge, float row_start, float rounder)
{
    return wide_low_halves((wide_u32)(edge->even + row_start + rounder),
                           (wide_u32)(edge->odd + row_start + rounder));
}

/// Where an edge crosses the first line of each row, less its `rounder`.
SIMD_INLINE void find_row_starts(float starts[BAND_ROWS], const edge_group *group, int edge)
{
    simd_store(starts,
               (u32x8)((LANE_NUMBERS * SAMPLES - group->first_line[edge]) * group->slope[edge] +
                       group->fraction[edge]));
}

/// For an edge that crosses every line of the band.
SIMD_INLINE void trace_side(face_slice *slice, int side, int edge)
{
    const edge_group *group = &slice->edges;
    float row_starts[BAND_ROWS], rounder = group->rounder[edge];
    find_row_starts(row_starts, group, edge);
#pragma GCC unroll 2
    for (int part = 0; part < ROW_PARTS; part++) {
        edge_part lines = part_of_edge(group, edge, part);
#pragma GCC unroll 8
        for (int32_t row = 0; row < BAND_ROWS; row++)
            wide_store(side_row(slice, side, row) + part * LINES_AT_ONCE,
                       (wide_u32)limits_of_edge(&lines, row_starts[row], rounder));
    }
}

/// A bit for each edge that crosses every line of the band, or zero if a corner lies within it.
SIMD_INLINE uint32_t edges_right_across(const edge_group *group)
{
    u32x8 from = (u32x8)__builtin_shufflevector(group->from_twice, group->from_twice, 0, 1, 2, 3, 0,
                                                1, 2, 3);
    u32x8 to =
        (u32x8)__builtin_shufflevector(group->to_twice, group->to_twice, 0, 1, 2, 3, 0, 1, 2, 3);
    if (!simd_all_zero(from % BAND_LINES))
        return 0;
    return ~simd_signs(simd_are_zero(from ^ to)) & 0xF;
}

/// Each of the group's first edges pushes its limits onto the lines that it crosses, which keep the
/// last two. If the group is `alone`, lines start with the first edge's limits twice over: that is
/// blank where nothing crosses, and saves the first pushes.
SIMD_INLINE void trace_group(face_slice *slice, const edge_group *group, int edge_count, bool alone,
                             int32_t first_row, int32_t end_row)
{
    float row_starts[GROUP_EDGES][BAND_ROWS];
#pragma GCC unroll 4
    for (int i = 0; i < edge_count; i++)
        find_row_starts(row_starts[i], group, i);
#pragma GCC unroll 2
    for (int part = 0; part < ROW_PARTS; part++) {
        edge_part edges[GROUP_EDGES];
#pragma GCC unroll 4
        for (int i = 0; i < edge_count; i++)
            edges[i] = part_of_edge(group, i, part);
        wide_u32 even =
            (wide_u32) __builtin_convertvector((wide_f32)wide_load(even_lines), wide_i32);
        wide_i16 lines =
            wide_low_halves(even, even + 1) + (int16_t)(first_row * SAMPLES + part * LINES_AT_ONCE);
        for (int32_t row = first_row; row < end_row; row++, lines += SAMPLES) {
            int16_t *earlier_at = side_row(slice, 0, row) + part * LINES_AT_ONCE;
            int16_t *latest_at = side_row(slice, 1, row) + part * LINES_AT_ONCE;
            wide_i16 first = limits_of_edge(&edges[0], row_starts[0][row], group->rounder[0]);
            wide_i16 earlier = alone ? first : (wide_i16)wide_load(earlier_at);
            wide_i16 latest = alone ? first : (wide_i16)wide_load(latest_at);
#pragma GCC unroll 4
            for (int i = alone ? 1 : 0; i < edge_count; i++) {
                wide_i16 from = edges[i].from_line;
                wide_i16 to = alone ? edges[(i + 1) % edge_count].from_line : edges[i].to_line;
                wide_i16 limits = limits_of_edge(&edges[i], row_starts[i][row], group->rounder[i]);
                if (!alone || i > 1)
                    earlier = wide_choose_between(lines, from, to, latest, earlier);
                latest = wide_choose_between(lines, from, to, limits, latest);
            }
            wide_store(earlier_at, (wide_u32)earlier);
            wide_store(latest_at, (wide_u32)latest);
        }
    }
}

static inline int32_t row_of_line(int32_t line)
{
    return (int32_t)((uint32_t)line / SAMPLES);
}

static inline int32_t rows_before_line(int32_t line)
{
    return row_of_line(line + SAMPLES - 1);
}

SIMD_INLINE void widen_sides(face_slice *slice, const edge_group *group)
{
    i64x4 goes_up = group->from_line > group->to_line;
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
        f64x4 other = (f64x4)((i64x4)f64x4_of(HUGE_VAL) & (side ? ~goes_up : goes_up));
        slice->left[side] = f64x4_min(slice->left[side], group->left + other);
        slice->right[side] = f64x4_max(slice->right[side], group->right - other);
    }
}

static void slice_many_corners(face_slice *slice, const vec2 *corners, uint32_t count,
                               int32_t band_top)
{
    slice->first_line = BAND_LINES;
    slice->end_line = 0;
#pragma GCC unroll 8
    for (int32_t row = 0; row < BAND_ROWS; row++)
        blank_row(slice, row);
    for (uint32_t corner = 0; corner < count; corner += GROUP_EDGES) {
        edge_group group = group_at(corners, count, corner, band_top);
        int32_t first = (int32_t)f64x4_reduce_min(f64x4_min(group.from_line, group.to_line));
        int32_t end = (int32_t)f64x4_reduce_max(f64x4_max(group.from_line, group.to_line));
        if (first == end)
            continue;
        slice->first_line = first < slice->first_line ? first : slice->first_line;
        slice->end_line = end > slice->end_line ? end : slice->end_line;
        widen_sides(slice, &group);
        trace_group(slice, &group, GROUP_EDGES, false, row_of_line(first), rows_before_line(end));
    }
}

/// Finds the face's lines and extent in the band. Then call slice_finish.
SIMD_INLINE void slice_begin(face_slice *slice, const vec2 *corners, uint32_t count,
                             int32_t band_top)
{
    slice->left[0] = slice->left[1] = f64x4_of(HUGE_VAL);
    slice->right[0] = slice->right[1] = f64x4_of(-HUGE_VAL);
    slice->edges_to_trace = count <= GROUP_EDGES ? count : 0;
    if (!slice->edges_to_trace) {
        slice_many_corners(slice, corners, count, band_top);
        return;
    }
    edge_group group =
        count == 3 ? group_at(corners, 3, 0, band_top) : group_at(corners, 4, 0, band_top);
    slice->first_line = (int32_t)f64x4_reduce_min(group.from_line);
    slice->end_line = (int32_t)f64x4_reduce_max(group.from_line);
    widen_sides(slice, &group);
    slice->edges = group;
}

SIMD_INLINE void slice_finish(face_slice *slice)
{
    int32_t first_row = row_of_line(slice->first_line), end_row = rows_before_line(slice->end_line);
    // Most of a large face's bands hold no corner, and so just two edges.
    uint32_t across = slice->edges_to_trace ? edges_right_across(&slice->edges) : 0;
    if (__builtin_popcount(across) == 2) {
        trace_side(slice, 0, __builtin_ctz(across));
        trace_side(slice, 1, __builtin_ctz(across & (across - 1)));
    } else if (slice->edges_to_trace == 3) {
        trace_group(slice, &slice->edges, 3, true, first_row, end_row);
    } else if (slice->edges_to_trace == 4) {
        trace_group(slice, &slice->edges, 4, true, first_row, end_row);
    }
    if (WIDE_ROWS > 1) {
        blank_row(slice, first_row - 1);
        blank_row(slice, end_row);
    }
}

/// The samples that the face covers in a tile, from a row that is a multiple of WIDE_ROWS.
SIMD_INLINE wide_u32 slice_mask(const face_slice *slice, int32_t tile, int32_t row)
{
    const int16_t *limits = (const int16_t *)slice->limits + (1 + row) * SAMPLES;
    return mask_between(limits, limits + (1 + BAND_ROWS + 1) * SAMPLES,
                        (int16_t)(tile * TILE_WIDTH + COLUMN_BIAS));
}
