// What all kinds that draw in the plane need: memory to build in, and legible default colours.
#pragma once
#include "renderer/display/paint_arrow.h"
#include "renderer/text/text.h"
#include "scenes/eval/keys.h"

typedef struct {
    typesetter setter;
    path_builder outline; ///< For a kind to build in; see drawing_outline.
    path_builder inside;  ///< Likewise, for an area that is filled in place of the outline.
    path_builder trimmed; ///< For the painting functions of this folder, as is the next.
    arrow_parts arrow;
} drawing_tools;

/// This thread's; NULL on failure.
drawing_tools *drawing_tools_of(item_context *context);

/// This thread's outline, emptied; NULL if the context has failed.
path_builder *drawing_outline(item_context *context);

/// Builds that outline with a kind's `outline` hook, and gives its placement.
tempera_status drawing_build(item_context *context,
                             transform2 (*hook)(item_context *context, path_builder *out),
                             path_view *outline, transform2 *placement);

/// A dark or a light colour, whichever reads better on `ground`.
tempera_color drawing_ink_on(tempera_color ground);

/// The same, for the item's background.
tempera_color drawing_ink(item_context *context);

/// The colour of a line or dot, which either `stroke` or `fill` may give: the one written nearer
/// the item, or else the ink. Opacity is applied.
tempera_color drawing_line_color(item_context *context, const item_style *style);

/// The gradient that goes with that colour, or NULL.
const item_gradient *drawing_line_gradient(const item_style *style);

#define DRAWING_LINE_WIDTH 2.0

/// `stroke_width`, which is DRAWING_LINE_WIDTH by default in the overlay.
double drawing_line_width(const item_style *style);
