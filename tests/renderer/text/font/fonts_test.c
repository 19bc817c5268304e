// These need the fonts that tools/install-packages.sh installs for the tests.
#include "tests/renderer/text/typesetting.h"

TestSuite(fonts, .init = begin_typesetting, .fini = end_typesetting);

static const text_style PLAIN = {.size = 1000};

static text_style style_of(font_family family)
{
    font_list list = {arena_copy(&pool, &family, sizeof family), 1};
    return (text_style){.size = 1000, .font = arena_copy(&pool, &list, sizeof list)};
}

static text_style installed(const char *name)
{
    installed_fonts *fonts;
    font_family family;
    cr_assert_eq(installed_fonts_create(&fonts), TEMPERA_OK);
    cr_assert_eq(installed_family(fonts, name, &pool, &family), TEMPERA_OK);
    installed_fonts_destroy(fonts);
    cr_assert_gt(family.count, 0, "%s is not installed", name);
    return style_of(family);
}

Test(fonts, a_file_is_styled_and_backed_by_the_built_in_fonts)
{
    font_source *mono = ARENA_NEW(&pool, font_source, 1);
    cr_assert_eq(
        font_source_read(FONT_FOLDER "/DejaVuSansMono.ttf", 0, NO_PLACE, &pool, mono, NULL),
        TEMPERA_OK);
    text_style style = style_of((font_family){mono, 1}), bold = style, italic = style;
    bold.bold = italic.italic = true;
    cr_assert_float_eq(block_width(lay_out("iW", style)), 2 * 1233 / 2.048, 1e-9);
    double right = block_ink(lay_out("H", style)).high.x;
    cr_assert_gt(block_ink(lay_out("H", bold)).high.x, right);
    cr_assert_gt(block_ink(lay_out("H", italic)).high.x, right);
    lay_out("é°→α אב ببب 𝔸 😀 $x$", italic);
    cr_assert(tempera_report_count(report) == 0 && !setter.shaping.fonts.installed);
}

Test(fonts, a_type_1_file_has_its_own_glyphs_and_widths)
{
    font_source *times = ARENA_NEW(&pool, font_source, 1);
    cr_assert_eq(font_source_read("/usr/share/fonts/type1/urw-base35/NimbusRoman-Regular.t1", 0,
                                  NO_PLACE, &pool, times, NULL),
                 TEMPERA_OK);
    text_style style = style_of((font_family){times, 1});
    // From the AFM file beside it.
    cr_assert_float_eq(block_width(lay_out("Hi é", style)), 722 + 278 + 250 + 444, 1e-9);
    cr_assert_float_eq(block_ink(lay_out("H", style)).low.y, -662, 1e-9);
}

Test(fonts, what_is_no_font_or_no_face_is_refused)
{
    enter_scratch_folder();
    write_text("notes.ttf", "not a font at all");
    font_source source;
    cr_assert_eq(font_source_read("notes.ttf", 0, NO_PLACE, &pool, &source, report),
                 TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 0), "'notes.ttf' is not a font");
    const char *collection = installed("WenQuanYi Micro Hei").font->families->faces->path;
    cr_assert_eq(font_source_read(collection, 1, NO_PLACE, &pool, &source, report), TEMPERA_OK);
    cr_assert_eq(font_source_read(collection, 2, NO_PLACE, &pool, &source, report),
                 TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 1), "has no face 2: its last is 1");
}

Test(fonts, an_installed_font_gets_one_note_and_none_an_error)
{
    lay_out("漢字。", PLAIN);
    lay_out("a 文", PLAIN);
    cr_assert(tempera_report_count(report) == 1 && tempera_report_is_warning(report, 0));
    ASSERT_HOLDS(tempera_report_message(report, 0), "the installed font '/");
    ASSERT_HOLDS(refusal_of("a\U0010FFF0\U0010FFF1", PLAIN), "(U+10FFF0)");
}

Test(fonts, a_variable_font_has_any_weight)
{
    text_style style = installed("Inter");
    double thinner = 0;
    for (style.weight = 410; style.weight < 500; style.weight += 40) {
        box2 stem = block_ink(lay_out("l", style));
        cr_assert_gt(stem.high.x - stem.low.x, thinner);
        thinner = stem.high.x - stem.low.x;
    }
}

Test(fonts, emoji_are_in_colour_and_sequences_are_one_glyph)
{
    text_style style = installed("Noto Color Emoji");
    text_block block = lay_out("1😀👩\u200D🚀", style);
    cr_assert_eq(block.count, 3);
    cr_assert(!block.glyphs[0].shape->picture && block.glyphs[2].shape->picture);
    const bitmap *face = block.glyphs[1].shape->picture;
    const uint8_t *forehead = face->pixels + 4 * (face->height / 5 * face->width + face->width / 2);
    cr_assert(forehead[0] > 220 && forehead[2] < 120 && forehead[3] == 255);
}

Test(fonts, chinese_breaks_anywhere_but_at_its_punctuation)
{
    text_style style = installed("WenQuanYi Micro Hei");
    style.wrap = 3001;
    text_block block = lay_out("一二三。四「五六", style);
    const int lines[] = {0, 0, 1, 1, 1, 2, 2, 2};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_assert_eq(block.glyphs[i].at.y, 1250 * lines[i], "%zu", i);
}
