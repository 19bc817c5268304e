// Filled circles. Within a pixel the rim is taken for a straight edge, whose area is exact.
#pragma once
#include "renderer/order/paint_list.h"
#include "renderer/raster/kernels/blend.h"

/// What a pixel's coverage needs of its column, or of its row.
typedef struct {
    f32x8 square, half, inverse; ///< Of the distance from the centre; the square is halved.
} circle_axis;

LANES_INLINE circle_axis circle_axis_from(double first_offset)
{
    f32x8 distance = lanes_abs(LANE_NUMBERS + (float)first_offset);
    distance = lanes_max(distance, lanes_of_float(1.0f / 256));
    return (circle_axis){distance * distance * 0.5f, distance * 0.5f, 1 / distance};
}

/// Across a pixel, (r^2 - x^2 - y^2) / 2 is `depth` plus two even spreads, as wide as x and y. The
/// share above zero grows in a straight line, then in a parabola as the rim cuts off a corner.
/// Returns that share less a half.
LANES_INLINE f32x8 circle_coverage(f32x8 depth, const circle_axis *x, float y_half, float y_inverse)
{
    f32x8 reach = lanes_min(lanes_abs(depth), x->half + y_half);
    f32x8 corner = lanes_max(reach - lanes_abs(x->half - y_half), lanes_of_float(0));
    f32x8 share = reach * lanes_min(x->inverse, lanes_of_float(y_inverse)) -
                  (corner * (x->inverse * 0.5f)) * (corner * y_inverse);
    return (f32x8)((u32x8)share ^ ((u32x8)depth & 0x80000000));
}

typedef struct {
    circle_axis rows; ///< With each square taken from the depth at the centre.
    double center_x;
    int32_t first_row, end_row;
    pixel color;
    float weight;
} circle_slice;

LANES_INLINE void paint_rim(const band *rows, const circle_slice *slice, int32_t first, int32_t end)
{
    u32x8 color = lanes_of(slice->color | PIXEL_ALPHA);
    float weight = slice->weight, middle = weight / 2 + 0.5f;
    ptrdiff_t stride = rows->stride;
    for (int32_t tile = first; tile < end; tile++) {
        circle_axis x = circle_axis_from(tile * TILE_WIDTH + 0.5 - slice->center_x);
        pixel *pixels = open_tile(rows, tile);
        for (int32_t y = slice->first_row; y < slice->end_row; y++) {
            f32x8 share = circle_coverage(slice->rows.square[y] - x.square, &x, slice->rows.half[y],
                                          slice->rows.inverse[y]);
            blend_row(pixels + y * stride, color, lanes_truncate(share * weight + middle));
        }
    }
}

static inline double half_chord(double radius, double height)
{
    return sqrt(maths_max(radius * radius - height * height, 0));
}

static void paint_circle(const band *rows, int32_t top, const paint_shape *shape)
{
    double x = shape->circle.center.x, y = shape->circle.center.y - top;
    double radius = shape->circle.radius;
    uint32_t weight = weight_of_alpha(shape->color >> 24);
    circle_slice slice = {.rows = circle_axis_from(0.5 - y),
                          .center_x = x,
                          .first_row = (int32_t)maths_clamp(y - radius, 0, BAND_ROWS),
                          .end_row = (int32_t)maths_clamp(y + radius + 1, 0, BAND_ROWS),
                          .color = pixel_of_color(shape->color),
                          .weight = (float)weight};
    // A sixth is the mean square of the distance from a pixel's centre to its points.
    slice.rows.square = (float)((radius * radius - 1.0 / 6) / 2) - slice.rows.square;

    double from_middle = fabs(y - BAND_ROWS / 2.0);
    double outer = half_chord(radius, maths_max(from_middle - BAND_ROWS / 2.0, 0));
    int32_t first = tile_at(rows, x - outer), end = tile_at(rows, x + outer + TILE_WIDTH);
    if (radius > 2 * TILE_WIDTH) {
        double inner = half_chord(radius, from_middle + BAND_ROWS / 2.0);
        int32_t first_inside = tile_at(rows, x - inner + TILE_WIDTH);
        int32_t end_inside = tile_at(rows, x + inner);
        if (first_inside < end_inside) {
            paint_rim(rows, &slice, first, first_inside);
            cover_tiles(rows, first_inside, end_inside, slice.color, weight);
            first = end_inside;
        }
    }
    paint_rim(rows, &slice, first, end);
}
