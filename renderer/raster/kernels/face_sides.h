// Where the two sides of a convex face cross each line of samples in a band. An edge's crossings
// depend on its ends alone, so faces that share it share out its samples exactly.
#pragma once
#include "renderer/raster/lanes/lanes.h"
#include "renderer/raster/workspace.h"

enum {
    /// Columns are counted from here, so that any corner's fits 16 signed bits.
    SIDE_ORIGIN = PAINT_LARGEST_SIDE / 2,
    FARTHEST_CORNER = PAINT_LARGEST_SIDE + 2 * PAINT_FACE_MARGIN,
};

// Samples lie a hair off the simple fractions that users' edges run through. On such an edge,
// rounding would decide, and might decide differently for the pieces of a cut face.
#define SAMPLE_NUDGE_X 0.00137f
#define SAMPLE_NUDGE_Y 0.000419

/// A half less how far across its pixel the sample of a line lies. Steps of nine spread the samples
/// evenly as seen from any direction.
#define SHIFT(line) (0.5f - ((float)(9 * (line) % SAMPLES) + 0.5f) / SAMPLES - SAMPLE_NUDGE_X)
#define SHIFTS_4(line) SHIFT(line), SHIFT((line) + 2), SHIFT((line) + 4), SHIFT((line) + 6)
#define SHIFTS_16(line) \
    SHIFTS_4(line), SHIFTS_4((line) + 8), SHIFTS_4((line) + 16), SHIFTS_4((line) + 24)

/// For the even lines and for the odd, twice over.
static const float sample_shifts[2][SAMPLES] = {{SHIFTS_16(0), SHIFTS_16(0)},
                                                {SHIFTS_16(1), SHIFTS_16(1)}};

typedef struct {
    /// For each line, the first column whose sample is right of the side; padded at both ends.
    _Alignas(32) int16_t limits[SAMPLES + BAND_LINES + SAMPLES];
    double left, right; ///< Its extent in the band.
} face_side;

typedef struct {
    face_side sides[2];           ///< Either may be the left one.
    int32_t first_line, end_line; ///< Within the band.
} face_slice;

/// The first line of samples below a height, counted from the picture's top.
static inline int32_t line_below(double y)
{
    const int32_t bias = FARTHEST_CORNER * SAMPLES;
    double line = y * SAMPLES + (bias + 0.5 - SAMPLE_NUDGE_Y * SAMPLES);
    return (int32_t)maths_clamp(line, 0, 2 * bias) - bias;
}

static inline double height_of_line(int32_t line)
{
    return line * (1.0 / SAMPLES) + (0.5 / SAMPLES + SAMPLE_NUDGE_Y);
}

LANES_INLINE f32x8 shifts_from(int32_t line)
{
    return (f32x8)lanes_load(&sample_shifts[line & 1][line % SAMPLES / 2]);
}

/// Writes the band's lines from `first` up to `end`, and perhaps 31 more.
LANES_INLINE void trace_edge(face_side *side, vec2 upper, vec2 lower, int32_t band_line,
                             int32_t first, int32_t end)
{
    double step = (lower.x - upper.x) / ((lower.y - upper.y) * SAMPLES);
    double x = upper.x + (height_of_line(band_line + first) - upper.y) * SAMPLES * step;
    x = maths_clamp(x, -FARTHEST_CORNER, FARTHEST_CORNER);
    step = maths_clamp(step, -FARTHEST_CORNER, FARTHEST_CORNER);
    double last_x = x + step * (end - 1 - first);
    side->left = maths_min(side->left, maths_min(x, last_x));
    side->right = maths_max(side->right, maths_max(x, last_x));

    float slope = (float)step;
    f32x8 even = LANE_NUMBERS * 2 * slope, odd = (LANE_NUMBERS * 2 + 1) * slope;
    f32x8 offsets[] = {even + shifts_from(first), odd + shifts_from(first + 1),
                       even + 16 * slope + shifts_from(first + 16),
                       odd + 16 * slope + shifts_from(first + 17)};
    for (int32_t line = first; line < end; line += SAMPLES, x += step * SAMPLES) {
        // Adding 1.5 * 2^23 rounds a float to a whole number, which its lowest bits then hold.
        int32_t whole = (int32_t)x;
        float fraction = (float)(x - whole), rounder = (float)(whole + (3 << 22) - SIDE_ORIGIN);
        int16_t *limits = side->limits + SAMPLES + line;
        lanes_store_halves(limits, (u32x8)(offsets[0] + fraction + rounder),
                           (u32x8)(offsets[1] + fraction + rounder));
        lanes_store_halves(limits + 16, (u32x8)(offsets[2] + fraction + rounder),
                           (u32x8)(offsets[3] + fraction + rounder));
    }
}

LANES_INLINE void blank_lines(face_side *side, int32_t first)
{
    lanes_store(side->limits + SAMPLES + first, lanes_of(0));
    lanes_store(side->limits + SAMPLES + first + 16, lanes_of(0));
}

/// Follows the corners from the highest, `stride` at a time, down to the slice's end.
LANES_INLINE void trace_side(face_slice *slice, face_side *side, const vec2 *corners,
                             uint32_t count, uint32_t corner, uint32_t stride, int32_t band_line)
{
    side->left = HUGE_VAL;
    side->right = -HUGE_VAL;
    blank_lines(side, slice->first_line - SAMPLES);
    for (int32_t line = slice->first_line; line < slice->end_line;) {
        vec2 upper = corners[corner];
        corner += stride;
        corner -= corner >= count ? count : 0;
        int32_t end = line_below(corners[corner].y) - band_line;
        if (end <= line)
            continue;
        end = end < slice->end_line ? end : slice->end_line;
        trace_edge(side, upper, corners[corner], band_line, line, end);
        line = end;
    }
    blank_lines(side, slice->end_line);
}

/// False if the face has no line of samples in the band.
LANES_INLINE bool slice_face(face_slice *slice, const vec2 *corners, uint32_t count,
                             int32_t band_top)
{
    uint32_t highest = 0;
    double top = HUGE_VAL, bottom = -HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        highest = corners[i].y < top ? i : highest;
        top = maths_min(corners[i].y, top);
        bottom = maths_max(corners[i].y, bottom);
    }
    int32_t band_line = band_top * SAMPLES;
    int32_t first = line_below(top) - band_line, end = line_below(bottom) - band_line;
    slice->first_line = first > 0 ? first : 0;
    slice->end_line = end < BAND_LINES ? end : BAND_LINES;
    if (slice->first_line >= slice->end_line)
        return false;
    trace_side(slice, &slice->sides[0], corners, count, highest, 1, band_line);
    trace_side(slice, &slice->sides[1], corners, count, highest, count - 1, band_line);
    return true;
}

/// The samples that the face covers in one row of a tile.
LANES_INLINE u32x8 slice_pattern(const face_slice *slice, int32_t tile, int32_t row)
{
    int16_t x = (int16_t)(tile * TILE_WIDTH - SIDE_ORIGIN);
    int32_t line = SAMPLES + row * SAMPLES;
    return lanes_pattern_before(slice->sides[0].limits + line, x) ^
           lanes_pattern_before(slice->sides[1].limits + line, x);
}
