#include "renderer/display/paint_text.h"

#include "base/status.h"

static const double HALO_REACH = 0.14; ///< In ems.

static bool are_equal(glyph_ink a, glyph_ink b)
{
    return a.has_color == b.has_color && a.color == b.color && a.transparency == b.transparency;
}

/// A span's own colour fades with the text's.
static paint_source source_for(glyph_ink ink, const paint_source *text)
{
    paint_source source = ink.has_color
                              ? paint_solid(color_fade(ink.color, color_alpha(text->color) / 255.0))
                              : *text;
    source.color = color_fade(source.color, 1 - ink.transparency / 255.0);
    return source;
}

static tempera_status paint_layer(display_list *list, const glyph_layer *layer,
                                  const transform2 *from_ems, tempera_color text_color)
{
    if (layer->kind == GLYPH_LAYER_END)
        return paint_end_group(list);
    transform2 placement = transform2_compose(from_ems, &layer->placement);
    double opacity = color_alpha(layer->paint.color) / 255.0;
    if (layer->kind == GLYPH_LAYER_BEGIN)
        return paint_begin_group(list, &(paint_clip){layer->outline, placement, layer->even_odd},
                                 opacity);
    paint_source source =
        layer->takes_text_color ? paint_solid(color_fade(text_color, opacity)) : layer->paint;
    return paint_fill_with(list, layer->outline, &placement, layer->even_odd, &source);
}

static tempera_status paint_colors(display_list *list, const placed_glyph *placed,
                                   const transform2 *placement, tempera_color text_color)
{
    const glyph *shape = placed->shape;
    transform2 from_ems = placed_glyph_transform(placed);
    from_ems = transform2_compose(placement, &from_ems);
    double opacity = color_alpha(text_color) / 255.0;
    if (shape->picture) {
        vec2 size = box2_size(shape->bounds);
        transform2 from_pixels = {{size.x / shape->picture->width, 0},
                                  {0, size.y / shape->picture->height},
                                  shape->bounds.low};
        from_pixels = transform2_compose(&from_ems, &from_pixels);
        return paint_add_image(list, shape->picture, &from_pixels, opacity);
    }
    bool fades = opacity < 1 && shape->layer_count;
    TRY(fades ? paint_begin_group(list, NULL, opacity) : TEMPERA_OK);
    for (uint32_t i = 0; i < shape->layer_count; i++)
        TRY(paint_layer(list, &shape->layers[i], &from_ems, text_color | 0xFF000000));
    return fades ? paint_end_group(list) : TEMPERA_OK;
}

static tempera_status add_color_glyph(display_list *list, const placed_glyph *placed,
                                      size_t glyphs_before, const transform2 *placement,
                                      tempera_color text_color)
{
    uint32_t first = (uint32_t)list->shapes.count;
    TRY(paint_colors(list, placed, placement, text_color));
    paint_color_glyph added = {placed->shape, first, (uint32_t)list->shapes.count,
                               (uint32_t)glyphs_before};
    return status_of_memory(added.end_shape == first || ARRAY_PUSH(&list->color_glyphs, added));
}

tempera_status paint_text_with(display_list *list, const text_block *block,
                               const transform2 *placement, const paint_source *source)
{
    for (size_t first = 0, end = 0; first < block->count; first = end) {
        bool has_color = false;
        for (; end < block->count && are_equal(block->inks[first], block->inks[end]); end++)
            has_color |= glyph_has_color(block->glyphs[end].shape);
        size_t before = list->glyphs.count;
        paint_source own = source_for(block->inks[first], source);
        TRY(paint_add_glyphs(list, &(glyph_run){block->glyphs + first, end - first, block->text},
                             placement, &own));
        for (size_t i = first; has_color && i < end; i++) {
            TRY(add_color_glyph(list, &block->glyphs[i], before, placement, own.color));
            before += before < list->glyphs.count; // A run with no outlines has been dropped.
        }
    }
    return TEMPERA_OK;
}

tempera_status paint_text_stroke(display_list *list, const text_block *block,
                                 const transform2 *placement, double width,
                                 const paint_source *source, path_builder *scratch)
{
    if (!color_alpha(source->color))
        return TEMPERA_OK;
    path_clear(scratch);
    text_block_outline(block, scratch);
    TRY(path_status(scratch));
    stroke_pen pen = {.width = width, .join = STROKE_JOIN_ROUND};
    return paint_stroke_with(list, path_of(scratch), placement, &pen, source);
}

tempera_status paint_text_halo(display_list *list, const text_block *block,
                               const transform2 *placement, double size, tempera_color color,
                               path_builder *scratch)
{
    return paint_text_stroke(list, block, placement, 2 * HALO_REACH * size,
                             &(paint_source){.color = color}, scratch);
}
