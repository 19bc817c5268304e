// What a shape is filled or stroked with: a colour, a gradient or an image.
#pragma once
#include "base/color.h"
#include "base/transform.h"
#include "renderer/image/bitmap.h"

typedef enum {
    PAINT_SOLID,
    PAINT_LINEAR_GRADIENT, ///< A point's offset is its x in the paint's own space.
    PAINT_RADIAL_GRADIENT, ///< The offset is 0 at the focus, and 1 on the unit circle.
    PAINT_BITMAP,          ///< The paint's own space is its pixels. It must cover the shape.
} paint_kind;

/// What a gradient shows at offsets below 0 and above 1, as in SVG's `spreadMethod`.
typedef enum {
    SPREAD_PAD,
    SPREAD_REPEAT,
    SPREAD_REFLECT,
} gradient_spread;

/// As in SVG, colour and alpha are each interpolated by themselves from one stop to the next.
typedef struct {
    double offset;
    tempera_color color;
} gradient_stop;

/// A display list borrows the stops and the image.
typedef struct {
    paint_kind kind;
    tempera_color color;  ///< Of a gradient or image only the alpha counts, as its opacity.
    transform2 placement; ///< From the paint's own space to that of the outline which it paints.

    const gradient_stop *stops; ///< Their offsets are from 0 to 1, and never fall.
    uint32_t stop_count;
    gradient_spread spread;
    vec2 focus; ///< Of a radial gradient. One that is not inside the unit circle is moved inside.

    const bitmap *image;
} paint_source;

static inline paint_source paint_solid(tempera_color color)
{
    return (paint_source){.color = color};
}

/// Runs from offset 0 at `from` to 1 at `to`.
static inline paint_source paint_linear_gradient(const gradient_stop *stops, uint32_t count,
                                                 vec2 from, vec2 to)
{
    vec2 along = vec2_sub(to, from);
    return (paint_source){PAINT_LINEAR_GRADIENT,
                          0xFFFFFFFF,
                          {along, vec2_perpendicular(along), from},
                          .stops = stops,
                          .stop_count = count};
}

/// Runs from offset 0 at the centre to 1 on an ellipse with these radii.
static inline paint_source paint_radial_gradient(const gradient_stop *stops, uint32_t count,
                                                 vec2 center, vec2 radii)
{
    return (paint_source){PAINT_RADIAL_GRADIENT,
                          0xFFFFFFFF,
                          {{radii.x, 0}, {0, radii.y}, center},
                          .stops = stops,
                          .stop_count = count};
}

/// Stop `index` of `stop_count + 2`: the gradient's own, between copies of its ends at 0 and 1.
static inline gradient_stop gradient_padded_stop(const paint_source *gradient, uint32_t index)
{
    if (index > gradient->stop_count)
        return (gradient_stop){1, gradient->stops[gradient->stop_count - 1].color};
    return index ? gradient->stops[index - 1] : (gradient_stop){0, gradient->stops[0].color};
}

static inline bool gradient_is_opaque(const paint_source *gradient)
{
    for (uint32_t i = 0; i < gradient->stop_count; i++)
        if (color_alpha(gradient->stops[i].color) < 255)
            return false;
    return true;
}

/// The offset of a point of a gradient's own space, before it is spread.
static inline double gradient_offset_at(const paint_source *gradient, vec2 point)
{
    if (gradient->kind == PAINT_LINEAR_GRADIENT)
        return point.x;
    // The positive root t of |point - (1 - t) focus| = t.
    vec2 from_focus = vec2_sub(point, gradient->focus);
    double along = vec2_dot(from_focus, gradient->focus);
    double room = 1 - vec2_dot(gradient->focus, gradient->focus);
    return (along + sqrt(along * along + room * vec2_dot(from_focus, from_focus))) / room;
}
