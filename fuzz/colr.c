// Any bytes as a font's COLR table. A glyph that is taken must paint, with its groups balanced.
#include "fuzz/fuzz.h"
#include "renderer/display/paint_text.h"
#include "renderer/text/font/glyph_loader.h"

static void paint_glyph(const glyph *shape)
{
    display_list list = {0};
    display_list_begin(&list, 64, 64, 0);
    const text_block block = {.glyphs = &(placed_glyph){shape, {8, 48}, .size = {40, 40}},
                              .inks = &(glyph_ink){0},
                              .count = 1,
                              .text = ""};
    paint_source ink = paint_solid(0x80000000);
    fuzz_require(paint_text_with(&list, &block, &TRANSFORM2_IDENTITY, &ink) == TEMPERA_OK &&
                 !list.open_group);
    display_list_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const uint32_t letter_a = 36;
    font_cache cache = {0};
    font_face *face;
    const glyph *shape;
    fuzz_require(font_cache_face(&cache, font_built_in(FONT_MONO)->faces,
                                 (font_style){.weight = WEIGHT_REGULAR}, &face) == TEMPERA_OK);
    face->colors = (colr_table){bytes, .size = size};
    if (font_glyph(face, letter_a, &shape) == TEMPERA_OK)
        paint_glyph(shape);
    font_cache_free(&cache);
    return 0;
}
