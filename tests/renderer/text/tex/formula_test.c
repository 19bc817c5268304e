// At 1000 pixels to the em, lengths are in the units of Latin Modern Math. Spaces are those of The
// TeXbook's chapter 18, and shifts those of Computer Modern's parameters in its appendix G.
#include "renderer/text/tex/shorthands.h"
#include "renderer/text/tex/symbols.h"
#include "tests/renderer/text/typesetting.h"

TestSuite(formula, .init = begin_typesetting, .fini = end_typesetting);

static const text_style TEX = {.size = 1000, .is_tex = true};
static const double MU = 1000.0 / 18, AXIS = 250;

static text_block set(const char *tex)
{
    return lay_out(tex, TEX);
}

static double width_of(const char *tex)
{
    return block_width(set(tex));
}

static void assert_alike(const char *tex, const char *expected)
{
    text_block block = set(expected);
    size_t count = block.count;
    placed_glyph *glyphs = arena_copy(&pool, block.glyphs, count * sizeof *glyphs);
    block = set(tex);
    cr_assert_eq(block.count, count, "%s", tex);
    for (size_t i = 0; i < count; i++)
        cr_assert(block.glyphs[i].shape == glyphs[i].shape &&
                      vec2_distance(block.glyphs[i].at, glyphs[i].at) < 1e-6,
                  "%s", tex);
}

Test(formula, spacing_is_that_of_tex)
{
    const struct {
        const char *spaced, *tight;
        double mu;
    } cases[] = {{"1+2", "1{+}2", 8},          {"1=2", "1{=}2", 10},
                 {"1,2", "1{,}2", 3},          {"-2", "{-}2", 0},
                 {"1=-2", "1{=}{-}2", 10},     {"(+2)", "({+}2)", 0},
                 {"2\\sin 1", "2{\\sin}1", 6}, {"1^{2+3}", "1^{2{+}3}", 0},
                 {"1\\quad\\!2", "12", 15},    {"1\\part{p}{+}2", "1{+}2", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_float_eq(width_of(cases[i].spaced) - width_of(cases[i].tight), cases[i].mu * MU,
                           1e-6, "%s", cases[i].spaced);
}

Test(formula, scripts_and_fractions_stand_where_tex_puts_them)
{
    cr_assert_float_eq(glyph_of(set("x^2"), "2")->at.y, -363, 1e-6);
    cr_assert_float_eq(glyph_of(set("x^{y^2}"), "2")->size.x, 500, 1e-6);
    text_block block = set("\\frac{1}{2}");
    cr_assert_float_eq(glyph_of(block, "1")->at.y, -677, 1e-6);
    cr_assert_float_eq(glyph_of(block, "2")->at.y, 686, 1e-6);
    box2 bar = placed_glyph_bounds(&block.glyphs[1]);
    cr_assert_null(block.glyphs[1].shape->font);
    cr_assert(fabs(bar.low.y + AXIS + 20) < 1e-6 && fabs(bar.high.y + AXIS - 20) < 1e-6);
    cr_assert_float_eq(block_width(block), 500 + 2 * 120, 1e-6);
}

Test(formula, limits_go_under_a_sum_only_in_display_style)
{
    cr_assert_float_eq(width_of("\\sum_1"), width_of("\\sum"), 1e-6);
    cr_assert_gt(width_of("\\textstyle\\sum_1"), width_of("\\textstyle\\sum") + 300);
    cr_assert_gt(width_of("\\int^1"), width_of("\\int") + 300);
}

Test(formula, delimiters_roots_and_braces_grow)
{
    const char *tall = "\\begin{matrix}1\\\\2\\\\3\\\\4\\\\5\\\\6\\end{matrix}";
    const char *tex = format_text("\\left(\\vphantom{%s}\\right.", tall);
    box2 ink = block_ink(set(tex));
    cr_assert_float_eq(ink.high.y - ink.low.y, 6 * 1200 - 500, 2);
    cr_assert_float_eq((ink.high.y + ink.low.y) / 2, -AXIS, 1e-6);
    tex = format_text("\\sqrt{\\phantom{%s}}", tall);
    ink = block_ink(set(tex));
    cr_assert_gt(ink.high.y - ink.low.y, 6 * 1200);
    ink = block_ink(set("\\overbrace{\\hspace{9em}}"));
    cr_assert_float_eq(ink.high.x - ink.low.x, 9000, 10);
}

Test(formula, columns_line_up)
{
    text_block block = set("\\begin{array}{rl} 100 & 3 \\\\ 2 & 456 \\end{array}");
    cr_assert_float_eq(glyph_of(block, "2")->at.x - glyph_of(block, "1")->at.x, 1000, 1e-6);
    cr_assert_float_eq(glyph_of(block, "3")->at.x, glyph_of(block, "4")->at.x, 1e-6);
    cr_assert_float_eq(glyph_of(block, "2")->at.y - glyph_of(block, "1")->at.y, 1200, 1e-6);
    cr_assert_float_eq(width_of("1&=2"), width_of("1=2"), 1e-6);
}

Test(formula, spellings_that_mean_the_same_look_the_same)
{
    const char *const pairs[][2] = {
        {"f'^2", "f^{\\prime2}"},
        {"{a\\over b}", "\\frac ab"},
        {"α ≤ 2", "\\alpha\\le2"},
        {"\\not=", "\\ne"},
        {"\\R\\mathbb{A}", "ℝ𝔸"},
        {"a+\\dots+b,\\dots", "a+\\cdots+b,\\ldots"},
        {"a % b\nc 5%", "ac5\\%"},
        {"$x$", "x"},
        {"a\\\\b", "\\begin{gather*}a\\\\b\\\\\\end{gather*}"},
        {"\\newcommand{\\p}[2][x]{#1^{#2}}\\p2\\p[y]{ab}", "x^2y^{ab}"},
        {"\\providecommand\\p{x}\\providecommand\\p{y}\\p", "x"},
        {"\\def\\a{1+2}\\frac\\a3", "\\frac{1+2}3"},
        {"\\def\\c#1{\\color{#12a594}#1}\\c x", "x"},
        {"\\DeclareMathOperator*{\\m}{lim}\\m_x", "\\lim_x"},
        {"x\\value{+1,200}^\\value{12}", "x+1{,}200^{12}"},
        {"\\value{2.5e-07}\\value{$\\pi$}", "2.5\\times10^{-7}\\pi"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_alike(pairs[i][0], pairs[i][1]);
}

Test(formula, glyphs_come_in_reading_order_with_their_parts)
{
    cr_assert_str_eq(set("\\left(\\sqrt[3]{x_i}\\right)\\binom nk\\sin y").text, "(3√xi)(nk)siny");
    text_block block = set("a\\part{p}{\\frac{\\color{red}b}{c}}");
    cr_assert_null(block.glyphs[0].part);
    for (size_t i = 1; i < 4; i++)
        cr_assert(placed_glyph_is_in(&block.glyphs[i], "p") && block.inks[i].has_color == (i == 1));
}

Test(formula, every_symbol_and_shorthand_is_in_the_built_in_fonts)
{
    for (size_t i = 0; tex_symbol_name_at(i); i++)
        cr_assert(!glyph_is_blank(set(tex_symbol_name_at(i)).glyphs->shape), "%s",
                  tex_symbol_name_at(i));
    for (const tex_shorthand *macro = tex_shorthands; macro->name; macro++) {
        const char *tex = format_text("%s{a}{b}", macro->name);
        set(tex);
    }
    cr_assert_null(setter.shaping.fonts.installed);
}

Test(formula, mistakes_are_named)
{
    const char *const cases[][2] = {
        {"\\fraq12", "did you mean '\\frac'"},
        {"\\begin{pmatirx}", "did you mean 'pmatrix'"},
        {"\\begin{cases}a\\end{matrix}", "should be '\\end{cases}'"},
        {"\\begin{cases}a", "'\\begin' is never closed"},
        {"{a", "'{' is never closed"},
        {"a}", "has no '{'"},
        {"\\left(a", "has no '\\right'"},
        {"\\left a\\right)", "needs a delimiter"},
        {"\\frac{a}", "'\\frac' lacks an argument"},
        {"x^1^2", "second superscript"},
        {"{a&b}", "within braces"},
        {"\\hspace{3}", "with a unit"},
        {"\\begin{matrix}a\\\\[2mu]b\\end{matrix}", "in em or pt"},
        {"\frac12", "single quotes"},
        {"\\def\\a{\\a\\a}\\a", "limit of 100000 tokens"},
        {"\\def\\a{\\a}\\a", "limit of 100000 tokens"},
        {"\\def\\a{{\\a}}\\a", "limit of 100 deep"},
        {"\\def\\a{\\sqrt\\a}\\a", "limit of 100 deep"},
        {"\\def\\a{\\text{\\a}}\\a", "limit of 100 deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_HOLDS(refusal_of(cases[i][0], TEX), cases[i][1]);
}
