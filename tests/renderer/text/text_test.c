// Expected lengths are from the hmtx, kern and glyf tables of DejaVu Sans, at 2048 units to the em.
#include "tests/renderer/text/typesetting.h"

TestSuite(typesetting, .init = begin_typesetting, .fini = end_typesetting);

static const text_style PLAIN = {0};

static text_block set(const char *text, text_style style)
{
    style.size = 2048;
    return lay_out(text, style);
}

static double width_of(const char *text, text_style style)
{
    return block_width(set(text, style));
}

Test(typesetting, outlines_and_advances_are_the_fonts_own)
{
    box2 ink = block_ink(set("H", PLAIN));
    cr_assert(ink.low.x == 201 && ink.high.x == 1339 && ink.low.y == -1493 && ink.high.y == 0);
    cr_assert_eq(width_of("H H ", PLAIN), 1540 + 651 + 1540);
    cr_assert_eq(width_of("H\tH", PLAIN), 1540 + 4 * 651 + 1540);
    cr_assert_eq(width_of("H", (text_style){.bold = true}), 1714);
    cr_assert_gt(block_ink(set("H", (text_style){.italic = true})).high.x, 1400);
    cr_assert_eq(set("", PLAIN).count, 0);
}

Test(typesetting, pairs_are_kerned_and_ligatures_formed)
{
    cr_assert_eq(width_of("AV", PLAIN), 2 * 1401 - 131);
    cr_assert_eq(width_of("AV", (text_style){.bold = true}), 2 * 1585 - 139);
    cr_assert_eq(width_of("A\\textcolor{red}{V}", PLAIN), 2 * 1401 - 131);
    text_block block = set("fi", PLAIN);
    cr_assert(block.count == 1 && block.glyphs->text_size == 2);
}

Test(typesetting, a_mark_clears_a_tall_letter)
{
    text_block block = set("b\u0304", PLAIN);
    cr_assert_eq(block.count, 2);
    cr_assert_lt(placed_glyph_bounds(&block.glyphs[1]).high.y,
                 placed_glyph_bounds(&block.glyphs[0]).low.y);
    const glyph *composed = set("é", PLAIN).glyphs->shape;
    cr_assert_eq(set("e\u0301", PLAIN).glyphs->shape, composed);
}

/// The first characters of the words, as they stand from left to right.
static void assert_left_to_right(const char *text, const char *const *starts)
{
    text_block block = set(text, PLAIN);
    for (; starts[1]; starts++)
        cr_assert_lt(glyph_of(block, starts[0])->at.x, glyph_of(block, starts[1])->at.x, "%s",
                     *starts);
}

Test(typesetting, both_directions_share_a_line)
{
    // After the examples of UAX #9.
    assert_left_to_right("אבג", (const char *[]){"ג", "ב", "א", NULL});
    assert_left_to_right("car אב גד.", (const char *[]){"c", "r", "ד", "ג", "ב", "א", ".", NULL});
    assert_left_to_right("אב 12 xy גד", (const char *[]){"ד", "x", "y", "1", "2", "א", NULL});
    assert_left_to_right("א $x+y$ ב", (const char *[]){"ב", "x", "+", "y", "א", NULL});
    const glyph *closer = set(")", PLAIN).glyphs->shape;
    cr_assert_eq(glyph_of(set("א(ב)", PLAIN), "(")->shape, closer);
}

Test(typesetting, arabic_letters_join)
{
    // Unicode has the initial, medial and final forms of beh as characters of their own.
    const char *const forms[] = {"\uFE91", "\uFE92", "\uFE90"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const glyph *form = set(forms[i], PLAIN).glyphs->shape;
        cr_assert_eq(set("ببب", PLAIN).glyphs[i].shape, form);
        cr_assert_eq(set("ب\\textcolor{red}{ب}ب", PLAIN).glyphs[i].shape, form);
    }
}

Test(typesetting, each_line_is_aligned)
{
    text_block block = set("HH\r\nH\n", (text_style){.align = TEXT_CENTER, .valign = TEXT_MIDDLE});
    const placed_glyph *last = &block.glyphs[block.count - 1];
    cr_assert(block.glyphs[0].at.x == -1540 && last->at.x == -770);
    cr_assert_eq(last->at.y - block.glyphs[0].at.y, 2560);
    cr_assert_eq(block_ink(block).low.y, -block_ink(block).high.y);

    block = set("H", (text_style){.align = TEXT_RIGHT, .valign = TEXT_TOP});
    cr_assert(block.box.high.x == 0 && block_ink(block).low.y == 0);
    cr_assert_float_eq(set("H\nH", (text_style){.valign = TEXT_BOTTOM}).box.high.y, 0, 1e-9);
}

static void assert_lines(const char *text, double wrap, const char *expected)
{
    text_block block = set(text, (text_style){.wrap = wrap});
    char lines[32] = "";
    for (size_t i = 0; i < block.count; i++)
        lines[i] = (char)('0' + (int)(block.glyphs[i].at.y / 2560 + 0.5));
    cr_assert_str_eq(lines, expected);
}

Test(typesetting, lines_wrap_at_spaces_and_hyphens_or_else_anywhere)
{
    assert_lines("HH HH HH", 4 * 1540 + 651, "00000011");
    assert_lines("HH HH HH", 4 * 1540 + 650, "00011122");
    assert_lines("HH-HH", 6000, "00011");
    assert_lines("HH -22", 6000, "000111");
    assert_lines("HH H\u00A0H", 6000, "000111");
    assert_lines("HHHHH", 3100, "00112");
    assert_lines("H\n\nH", 1, "0012");
    assert_lines("Hb\u0304H", 1, "0112");
}

Test(typesetting, a_soft_hyphen_shows_only_at_a_break)
{
    cr_assert_eq(width_of("HH\u00ADHH", PLAIN), 4 * 1540);
    cr_assert_eq(width_of("HH\u00ADHH", (text_style){.wrap = 5000}), 2 * 1540 + 739);
    assert_lines("HH\u00ADHH", 5000, "00011");
    assert_lines("H\u00ADH\u00ADHH", 3100, "001122"); // The second hyphen would not fit.
}

Test(typesetting, scripts_are_smaller_and_stack)
{
    text_block block = set("x_{a}^{22}H", PLAIN);
    const placed_glyph *glyphs = block.glyphs;
    cr_assert_eq(block.count, 5);
    cr_assert(glyphs[1].at.y > 0 && glyphs[2].at.y < 0 && glyphs[4].at.y == 0);
    cr_assert(glyphs[1].at.x == 1212 && glyphs[2].at.x == 1212 && glyphs[2].size.x < 2048);
    cr_assert_float_eq(glyphs[4].at.x, 1212 + 2 * 1303 * glyphs[2].size.x / 2048, 1e-9);
    cr_assert_float_eq(width_of("x^{22}_{a}H", PLAIN), block_width(block), 1e-9);
    cr_assert_str_eq(set("x^{{a}}}", PLAIN).text, "x{a}}");
    cr_assert_str_eq(set("x_a^2", PLAIN).text, "x_a^2");
    cr_assert_str_eq(set("x^{a}$b$", (text_style){.plain = true}).text, "x^{a}$b$");
    cr_assert_str_eq(set("^{^{^{^{^{^{^{^{^{^{^{^{^{^{^{^{^{", PLAIN).text, "^{");
}

Test(typesetting, spans_change_font_and_colour_and_name_parts)
{
    cr_assert_eq(width_of("H\\textbf{H}\\texttt{H}", PLAIN), 1540 + 1714 + 1233);
    const glyph *italic = set("H", (text_style){.italic = true}).glyphs->shape;
    cr_assert_eq(set("\\emph{H}", PLAIN).glyphs->shape, italic);
    text_block block = set("a\\part{p}{b\\textcolor{#102030}{\\part{q}{c}}}d", PLAIN);
    cr_assert_str_eq(block.text, "abcd");
    cr_assert(!block.inks[1].has_color && block.inks[2].color == 0xFF102030 &&
              !block.inks[3].has_color);
    cr_assert(!block.glyphs[0].part && !block.glyphs[3].part);
    cr_assert_str_eq(block.glyphs[2].part, "p.q");
    cr_assert(placed_glyph_is_in(&block.glyphs[2], "p") &&
              !placed_glyph_is_in(&block.glyphs[1], "q"));
    ASSERT_HOLDS(refusal_of("\\textcolor{rde}{a}", PLAIN), "did you mean 'red'");
    ASSERT_HOLDS(refusal_of("\\textcolor{red} a", PLAIN), "needs two arguments");
    ASSERT_HOLDS(refusal_of("\\part{a b}{c}", PLAIN), "cannot name a part");
}

Test(typesetting, prices_are_no_formulas)
{
    const char *const prices[] = {"from $5 to $10", "$5-$10", "$ a$", "$a $", "$$$", "5$", "${a}$"};
    for (size_t i = 0; i < COUNT_OF(prices); i++)
        cr_assert_str_eq(set(prices[i], PLAIN).text, prices[i]);
    cr_assert_str_eq(set("\\$a\\$", PLAIN).text, "$a$");
    cr_assert_str_eq(set("$5 for $\\alpha$, $\\text{if $b$}$", PLAIN).text, "$5 for α, if b");
}

Test(typesetting, a_formula_stands_on_the_baseline_and_parts_the_lines)
{
    text_block block = set("x$x$", PLAIN);
    cr_assert_eq(block.glyphs[1].at.y, 0);
    double ratio =
        placed_glyph_bounds(&block.glyphs[1]).low.y / placed_glyph_bounds(block.glyphs).low.y;
    cr_assert(ratio > 0.9 && ratio < 1.05);
    block = set("$$\\frac{1}{\\frac{2}{y}}$$\nH", PLAIN);
    cr_assert_lt(placed_glyph_bounds(glyph_of(block, "y")).high.y,
                 placed_glyph_bounds(glyph_of(block, "H")).low.y);
    cr_assert_leq(block.box.low.y, block_ink(block).low.y);
    cr_assert_eq(glyph_of(set("H $a+b$", (text_style){.wrap = 5000}), "a")->at.x, 0);
}

Test(typesetting, a_word_is_shaped_once)
{
    set("1 of many words", PLAIN);
    size_t words = setter.shaping.words.count;
    set("1 of many words", (text_style){.align = TEXT_RIGHT});
    cr_assert_eq(setter.shaping.words.count, words);
    set("2 of many words", PLAIN);
    cr_assert_eq(setter.shaping.words.count, words + 1);
}

Test(typesetting, too_long_a_text_is_refused)
{
    static char text[TEXT_LONGEST + 2];
    memset(text, 'a', TEXT_LONGEST + 1);
    ASSERT_HOLDS(refusal_of(text, PLAIN), "past the limit of 100000");
}

Test(typesetting, a_zero_width_space_is_a_place_to_break_and_takes_no_room)
{
    // Lao, which like Thai has no spaces, and which DejaVu Sans has.
    const char *words = "ພາສາ\u200Bລາວ";
    text_style style = {.size = 100};
    double whole = block_width(lay_out("ພາສາລາວ", style));
    cr_assert_float_eq(block_width(lay_out(words, style)), whole, 1e-9);
    style.wrap = whole - 1;
    text_block block = lay_out(words, style);
    cr_assert(glyph_of(block, "ສ")->at.y == 0 && glyph_of(block, "ລ")->at.y == 125);
    cr_assert_eq(glyph_of(lay_out("ພາສາລາວ", style), "ລ")->at.y, 0);
}
