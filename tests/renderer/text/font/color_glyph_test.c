// Glyphs from COLR tables of version 1, which are written here byte by byte. The expected colours
// are worked out from the OpenType specification.
#include <criterion/criterion.h>
#include <hb.h>
#include <string.h>

#include "tests/support/scenes.h"

TestSuite(color_glyph, .init = enter_scratch_folder);

#define U16(n) (uint8_t)((n) >> 8 & 255), (uint8_t)((n)&255)
#define U24(n) 0, U16(n)
#define U32(n) 0, 0, U16(n)
#define FRACTION(x) U16((int)((x)*16384))

enum {
    LETTER_A = 36, ///< Glyphs of DejaVu Sans Mono, in which an em is 2048 units.
    LETTER_I = 44,
    RED_ENTRY = 0, ///< Of the palette.
    BLUE_ENTRY = 1,
    TEXT_ENTRY = 0xFFFF,
};

#define SOLID(entry, alpha) 2, U16(entry), FRACTION(alpha)
/// Its stem runs from 514 to 717 units across.
#define WITHIN_I 10, U24(6), U16(LETTER_I)
#define RED_TO_BLUE(extend, from, to)                                                           \
    extend, U16(2), FRACTION(to), U16(BLUE_ENTRY), FRACTION(1), FRACTION(from), U16(RED_ENTRY), \
        FRACTION(1)

static void add_table(hb_face_t *builder, const char *tag, const uint8_t *bytes, size_t size)
{
    hb_blob_t *blob =
        hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
    hb_face_builder_add_table(builder, hb_tag_from_string(tag, 4), blob);
    hb_blob_destroy(blob);
}

/// A font in which A is this paint, clipped to 2000 units square. Its two layers are red and blue
/// within I, the second half clear.
static void write_font(const uint8_t *paint, size_t size)
{
    // clang-format off
    uint8_t colors[512] = {
        U16(1), U16(0), U32(0), U32(0), U16(0), U32(89), U32(55), U32(34), U32(0), U32(0),
        1, U32(1), U16(LETTER_A), U16(LETTER_A), U24(12), 1, U16(0), U16(0), U16(2000), U16(2000),
        U32(2), U32(12), U32(23), WITHIN_I, SOLID(RED_ENTRY, 1), WITHIN_I, SOLID(BLUE_ENTRY, 0.5),
        U32(1), U16(LETTER_A), U32(10)};
    static const uint8_t palette[] = {
        U16(0), U16(2), U16(1), U16(2), U32(14), U16(0), 0, 0, 255, 255, 255, 0, 0, 255};
    // clang-format on
    const size_t header_size = 99;
    memcpy(colors + header_size, paint, size);
    hb_blob_t *file = hb_blob_create_from_file(FONT_FOLDER "/DejaVuSansMono.ttf");
    hb_face_t *plain = hb_face_create(file, 0), *builder = hb_face_builder_create();
    for (const char *tag = "cmapglyfheadhheahmtxlocamaxp"; *tag; tag += 4) {
        hb_blob_t *table = hb_face_reference_table(plain, hb_tag_from_string(tag, 4));
        add_table(builder, tag, (const uint8_t *)hb_blob_get_data(table, NULL),
                  hb_blob_get_length(table));
        hb_blob_destroy(table);
    }
    add_table(builder, "COLR", colors, header_size + size);
    add_table(builder, "CPAL", palette, sizeof palette);
    hb_blob_t *built = hb_face_reference_blob(builder);
    write_bytes("color.ttf", hb_blob_get_data(built, NULL), hb_blob_get_length(built));
    hb_blob_destroy(built);
    hb_face_destroy(builder);
    hb_face_destroy(plain);
    hb_blob_destroy(file);
}

// A pixel is 20 units.
#define SCENE(fill)                                                                           \
    "{size: [120, 100], background: transparent, overlay: [text: {text: A, font: color.ttf, " \
    "size: 102.4, at: [0, 100], fill: '" fill "'}]}"
#define WRITE(...) \
    write_font((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define DRAW(...) (WRITE(__VA_ARGS__), LOAD_SCENE(SCENE("#00ff00")))

/// At the middle of a pixel, so each coordinate is 10 more than a multiple of 20.
static void expect_color(int x, int y, tempera_color expected)
{
    tempera_color found = scene_pixel(0, x / 20, 99 - y / 20);
    cr_expect_leq(expected ? color_distance(found, expected) : color_alpha(found), 3,
                  "%08X, not %08X, at %d, %d", found, expected, x, y);
}

Test(color_glyph, layers_fill_their_outlines_and_fade_as_one)
{
    DRAW(1, 2, U32(0));
    expect_color(610, 710, 0xFF7F0080);
    expect_color(310, 710, 0);
    LOAD_SCENE(SCENE("#00000080"));
    expect_color(610, 710, 0x807F0080);
}

Test(color_glyph, a_paint_with_no_outline_fills_the_box_and_may_take_the_colour_of_the_text)
{
    DRAW(SOLID(TEXT_ENTRY, 0.5));
    expect_color(1990, 10, 0x8000FF00);
    expect_color(2010, 10, 0);
}

Test(color_glyph, a_linear_gradient_is_level_toward_its_third_point_and_repeats_its_stops)
{
    DRAW(4, U24(16), U16(0), U16(0), U16(2000), U16(0), U16(1000), U16(1000), RED_TO_BLUE(0, 0, 1));
    expect_color(1010, 510, 0xFFBF0040);
    expect_color(110, 510, 0xFFFF0000);
    DRAW(4, U24(16), U16(10), U16(0), U16(1610), U16(0), U16(10), U16(1),
         RED_TO_BLUE(1, 0.25, 0.5));
    expect_color(510, 510, 0xFFBF0040);
    expect_color(1510, 510, 0xFF4000BF);
}

Test(color_glyph, a_radial_gradient_runs_between_two_circles_either_way)
{
    DRAW(6, U24(16), U16(810), U16(1010), U16(200), U16(1010), U16(1010), U16(800),
         RED_TO_BLUE(0, 0, 1));
    expect_color(810, 1010, 0xFFFF0000);
    expect_color(1210, 1010, 0xFFBF0040);
    expect_color(310, 1010, 0xFF4000BF);
    DRAW(6, U24(16), U16(1010), U16(1010), U16(800), U16(810), U16(1010), U16(200),
         RED_TO_BLUE(0, 0, 1));
    expect_color(1210, 1010, 0xFF4000BF);
}

Test(color_glyph, transforms_move_outlines)
{
    DRAW(14, U24(8), U16(1400), U16(0), WITHIN_I, SOLID(RED_ENTRY, 1));
    expect_color(1950, 710, 0xFFFF0000);
    expect_color(2050, 710, 0); // Outside the box.
    DRAW(26, U24(10), FRACTION(0.5), U16(1000), U16(1000), WITHIN_I, SOLID(RED_ENTRY, 1));
    expect_color(1290, 610, 0xFFFF0000);
    expect_color(610, 1210, 0);
    DRAW(16, U24(8), FRACTION(1.5), FRACTION(0.5), WITHIN_I, SOLID(RED_ENTRY, 1));
    expect_color(910, 350, 0xFFFF0000);
    expect_color(910, 910, 0);
    DRAW(28, U24(8), U16(0xF000), U16(0), WITHIN_I, SOLID(RED_ENTRY, 1)); // By -45 degrees.
    expect_color(1310, 710, 0xFFFF0000);
    DRAW(12, U24(31), U24(7), U32(0), 0, 1, 0, 0, 0, 1, 0, 0, U32(0), U32(0), U32(0), WITHIN_I,
         SOLID(RED_ENTRY, 1));
    expect_color(710, 610, 0xFFFF0000); // x and y change places.
    expect_color(610, 910, 0);
}

Test(color_glyph, an_outline_clips_the_outlines_within_it)
{
    DRAW(WITHIN_I, 14, U24(8), U16(100), U16(0), WITHIN_I, SOLID(BLUE_ENTRY, 1));
    expect_color(670, 710, 0xFF0000FF);
    expect_color(550, 710, 0);
    expect_color(770, 710, 0);
}

Test(color_glyph, composites_mask_and_fade)
{
    enum {
        SRC_IN = 5,
        DEST_IN,
        SRC_OUT,
        SOFT_LIGHT = 20
    };
    // Half clear blue, on a red I.
    static const struct {
        uint8_t mode;
        tempera_color inside, outside;
    } cases[] = {{SRC_IN, 0x800000FF, 0},
                 {DEST_IN, 0x80FF0000, 0},
                 {SRC_OUT, 0, 0x800000FF},
                 {SOFT_LIGHT, 0xFFFF0000, 0x800000FF}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DRAW(32, U24(8), cases[i].mode, U24(13), SOLID(BLUE_ENTRY, 0.5), WITHIN_I,
             SOLID(RED_ENTRY, 1));
        expect_color(610, 710, cases[i].inside);
        expect_color(1510, 710, cases[i].outside);
    }
}

Test(color_glyph, circles_of_paints_and_broken_tables_are_refused)
{
    WRITE(11, U16(LETTER_A));
    ASSERT_HOLDS(ERRORS_OF(SCENE("black")), "font is damaged");
    WRITE(1, 3, U32(0));
    ASSERT_HOLDS(ERRORS_OF(SCENE("black")), "font is damaged");
    WRITE(WITHIN_I, 2, 0);
    ASSERT_HOLDS(ERRORS_OF(SCENE("black")), "font is damaged");
    // Each composite holds the next twice, which makes 2^30 paints.
    uint8_t doubling[30 * 8 + 5] = {[30 * 8] = SOLID(RED_ENTRY, 1)};
    for (size_t i = 0; i < 30; i++)
        memcpy(doubling + 8 * i, (const uint8_t[]){32, U24(8), 3, U24(8)}, 8);
    write_font(doubling, sizeof doubling);
    ASSERT_HOLDS(ERRORS_OF(SCENE("black")), "font is damaged");
}
