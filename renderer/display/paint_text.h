// Adding text that has been laid out to a display list.
#pragma once
#include "renderer/display/display_list.h"
#include "renderer/text/text.h"

/// The list borrows the glyphs' shapes from the typesetter.
tempera_status paint_text_with(display_list *list, const text_block *block,
                               const transform2 *placement, const paint_source *source);

static inline tempera_status paint_text(display_list *list, const text_block *block,
                                        const transform2 *placement, tempera_color color)
{
    return paint_text_with(list, block, placement, &(paint_source){.color = color});
}

/// Strokes the letters' outlines, which it builds in `scratch`.
tempera_status paint_text_stroke(display_list *list, const text_block *block,
                                 const transform2 *placement, double width,
                                 const paint_source *source, path_builder *scratch);

/// Likewise, a border to go under letters of that size and keep them legible.
tempera_status paint_text_halo(display_list *list, const text_block *block,
                               const transform2 *placement, double size, tempera_color color,
                               path_builder *scratch);
