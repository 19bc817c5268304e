// The keys that say how a line is drawn, in the overlay and in the world, and painting by them.
#pragma once
#include "renderer/path/arrow.h"
#include "scenes/eval/keys.h"
#include "scenes/items/common/sampling.h"

extern const key_spec pen_join_key, pen_cap_key, pen_dash_key, pen_dash_offset_key, pen_trim_key;
#define PEN_KEYS &pen_join_key, &pen_cap_key, &pen_dash_key, &pen_dash_offset_key, &pen_trim_key

extern const key_spec pen_head_key, pen_head_size_key;
#define HEAD_KEYS &pen_head_key, &pen_head_size_key

/// How to draw an outline.
typedef struct {
    tempera_color color;
    stroke_pen pen;
    double from, to; ///< The fractions of its length between which it is drawn.
    bool head_at_start, head_at_end;
    double head_length;            ///< Zero for one that suits the pen.
    const item_gradient *gradient; ///< If not NULL, only the alpha of `color` counts.
} line_look;

/// How to fill one.
typedef struct {
    tempera_color color;
    const item_gradient *gradient; ///< If not NULL, only the alpha of `color` counts.
    bool even_odd;
} fill_look;

/// Reads PEN_KEYS. `join` serves if none is given.
line_look line_look_read(item_context *context, tempera_color color, double width,
                         stroke_join join);

/// Likewise in the style's `stroke`, for the border of something that has an inside.
line_look line_look_of_border(item_context *context, const item_style *style, stroke_join join);

/// Likewise for a line with no inside, in drawing_line_color or its gradient.
line_look line_look_of_line(item_context *context, const item_style *style);

/// Reads HEAD_KEYS into `look`. If none is given, only an `arrow` has a head, at its end.
void line_look_read_heads(item_context *context, bool arrow, line_look *look);

/// A whole solid line with round joins and caps, for lines that have no keys.
line_look line_look_plain(tempera_color color, double width);

/// Adds the outline to item_display_list: trimmed, dashed and with its heads.
tempera_status line_paint(item_context *context, path_view outline, const transform2 *placement,
                          const line_look *look);

/// Adds the outline's inside. While its `line` is trimmed, the fill follows it in.
tempera_status fill_paint(item_context *context, path_view outline, const transform2 *placement,
                          const fill_look *fill, const line_look *line);

// The keys that say where a curve's expression is sampled, in the overlay and in the world.

/// The values of the parameter u, and how many steps are taken between them.
extern const key_spec curve_range_key, curve_steps_key;

/// Samples a KEY_VEC2 or KEY_VEC3 of u by those keys.
polyline curve_read(item_context *context, const key_spec *point_key);
