// Text, formulas and labels, and the fonts that they name.
#include <string.h>

#include "renderer/canvas/canvas.h"
#include "renderer/display/paint_text.h"
#include "renderer/text/font/names.h"

_Static_assert((int)TEMPERA_ALIGN_RIGHT == TEXT_RIGHT && (int)TEMPERA_VALIGN_BOTTOM == TEXT_BOTTOM,
               "public enums are cast to internal ones");

static tempera_status find_family(tempera_canvas *canvas, const char *name, uint32_t face,
                                  font_family *out)
{
    arena *pool = &canvas->font_memory;
    if (font_name_is_file(name, name)) {
        font_source *source = ARENA_NEW(pool, font_source, 1);
        TRY(status_of_memory(source));
        *out = (font_family){source, .count = 1};
        return font_source_read(name, face, NO_PLACE, pool, source, canvas->messages);
    }
    const font_family *built_in = font_built_in_named(name);
    if (built_in) {
        *out = *built_in;
        return TEMPERA_OK;
    }
    if (!canvas->installed)
        TRY(installed_fonts_create(&canvas->installed));
    TRY(installed_family(canvas->installed, name, pool, out));
    return out->count
               ? TEMPERA_OK
               : font_report_missing(canvas->installed, name, true, NO_PLACE, canvas->messages);
}

static tempera_status add_font(tempera_canvas *canvas, const char *name, uint32_t face)
{
    font_family *family = ARENA_NEW(&canvas->font_memory, font_family, 1);
    font_list *list = ARENA_NEW(&canvas->font_memory, font_list, 1);
    named_font added = {arena_copy_text(&canvas->font_memory, name), face, list};
    TRY(status_of_memory(family && list && added.name));
    *list = (font_list){family, 1};
    TRY(find_family(canvas, name, face, family));
    return status_of_memory(ARRAY_PUSH(&canvas->fonts, added));
}

static tempera_status find_font(tempera_canvas *canvas, const char *name, uint32_t face,
                                const font_list **out)
{
    size_t i = 0;
    while (i < canvas->fonts.count &&
           (canvas->fonts.items[i].face != face || strcmp(canvas->fonts.items[i].name, name) != 0))
        i++;
    arena before = canvas->font_memory;
    tempera_status status = i < canvas->fonts.count ? TEMPERA_OK : add_font(canvas, name, face);
    if (status == TEMPERA_OK)
        *out = canvas->fonts.items[i].list;
    else
        arena_rewind(&canvas->font_memory, &before);
    return canvas_note(canvas, status);
}

static tempera_status check_text(tempera_canvas *canvas, const char *text,
                                 const tempera_text_style *style)
{
    canvas_require(canvas,
                   (unsigned)style->align <= TEMPERA_ALIGN_RIGHT &&
                       (unsigned)style->valign <= TEMPERA_VALIGN_BOTTOM &&
                       (unsigned)style->syntax <= TEMPERA_SYNTAX_TEX,
                   "a text's alignment or syntax is unknown");
    canvas_require(canvas, style->weight <= WEIGHT_HEAVIEST && style->font_face <= UINT16_MAX,
                   "a text's weight is up to 1000, and its font_face up to 65535");
    return canvas_require(canvas,
                          text && isfinite(style->angle + style->offset.x + style->offset.y) &&
                              is_length(style->size) && is_length(style->wrap) &&
                              is_length(style->line_height),
                          "a text needs words, a finite angle and offset, and a size, wrap and "
                          "line_height that are not negative");
}

/// `ours` gets a copy of the style, with its size filled in.
static tempera_status set_text(tempera_canvas *canvas, const char *text,
                               const tempera_text_style *given, tempera_text_style *ours,
                               text_block *out)
{
    TRY(canvas_read(canvas, ours, sizeof *ours, given));
    TRY(check_text(canvas, text, ours));
    ours->size = ours->size > 0 ? ours->size : 20;
    text_style style = {.size = ours->size,
                        .bold = ours->bold,
                        .italic = ours->italic,
                        .weight = ours->weight,
                        .language = ours->language,
                        .align = (text_align)ours->align,
                        .valign = (text_valign)ours->valign,
                        .line_height = ours->line_height,
                        .wrap = ours->wrap,
                        .plain = ours->syntax == TEMPERA_SYNTAX_PLAIN,
                        .is_tex = ours->syntax == TEMPERA_SYNTAX_TEX};
    if (ours->font)
        TRY(find_font(canvas, ours->font, ours->font_face, &style.font));
    return canvas_note(canvas,
                       text_layout(&canvas->setter, text, &style, NO_PLACE, out, canvas->messages));
}

/// `at` and the gradient are in the coordinates that `place` starts from.
static tempera_status paint_block(tempera_canvas *canvas, display_list *list,
                                  const transform2 *place, vec2 at, const text_block *block,
                                  const tempera_text_style *style)
{
    paint_source source;
    TRY(canvas_read_paint(canvas, style->gradient, style->color ? style->color : 0xFF000000,
                          &source));
    transform2 own = transform2_place((vec2){1, 1}, style->angle, vec2_add(at, style->offset));
    transform2 whole = transform2_compose(place, &own), to_own;
    if (style->gradient && transform2_invert(&own, &to_own))
        source.placement = transform2_compose(&to_own, &source.placement);
    TRY(canvas_note(
        canvas, paint_text_halo(list, block, &whole, style->size, style->halo, &canvas->outline)));
    return canvas_note(canvas, paint_text_with(list, block, &whole, &source));
}

tempera_status tempera_canvas_add_text(tempera_canvas *canvas, const char *text, tempera_vec2 at,
                                       const tempera_text_style *style)
{
    tempera_text_style ours;
    text_block block;
    TRY(canvas_require(canvas, ARE_FINITE(&at, 1), "a text's place must be finite"));
    TRY(set_text(canvas, text, style, &ours, &block));
    TRY(canvas_end_world(canvas));
    transform2 place = canvas_flat_place(canvas);
    return paint_block(canvas, &canvas->list, &place, at, &block, &ours);
}

tempera_status tempera_canvas_add_label(tempera_canvas *canvas, const char *text, tempera_vec3 at,
                                        const tempera_text_style *style)
{
    tempera_text_style ours;
    text_block block;
    billboard_sheet sheet;
    TRY(set_text(canvas, text, style, &ours, &block));
    TRY(canvas_begin_billboard(canvas, at, ours.hides, &sheet));
    return paint_block(canvas, sheet.list, &sheet.placement, (vec2){0, 0}, &block, &ours);
}

tempera_status tempera_canvas_measure_text(tempera_canvas *canvas, const char *text,
                                           const tempera_text_style *style, tempera_vec2 *low,
                                           tempera_vec2 *high)
{
    tempera_text_style ours;
    text_block block;
    *low = *high = (vec2){0, 0};
    TRY(set_text(canvas, text, style, &ours, &block));
    *low = block.box.low;
    *high = block.box.high;
    return TEMPERA_OK;
}
