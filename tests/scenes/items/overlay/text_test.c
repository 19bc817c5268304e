// Markup, formulas and fonts as scenes write them.
#include <criterion/criterion.h>

#include "tests/support/preview.h"

static const char NO_KEYS[] = "fps: 30";

static void assert_same_picture(const char *keys, const char *item, const char *expected)
{

    preview_draw("defaults: {text: {at: [5, 50]}, math: {at: [5, 50]}}", expected, 0);
    uint64_t first = scene_hash(0);
    cr_assert_lt(preview_count(0xFFFFFFFF), PREVIEW_SIDE * PREVIEW_SIDE);
    preview_draw(keys, item, 0);
    cr_assert_eq(scene_hash(0), first, "%s", item);
}

Test(scene_text, values_stand_in_formulas_and_spans)
{
    assert_same_picture(NO_KEYS, "math: {tex: 'x^\\value{6 * 2}', at: [5, 50]}",
                        "math: {tex: 'x^{12}'}");
    assert_same_picture("vars: {c: red}", "text: {text: '\\textcolor{{c}}{{1 + 1}}', at: [5, 50]}",
                        "text: {text: '2', fill: red}");
    assert_same_picture(NO_KEYS, "text: {text: '$x${2}', at: [5, 50]}",
                        "text: {text: '$x$\\part{a}{2}'}");
    assert_same_picture("vars: {a: \"'p'\"}", "text: {text: '${a}-${a}', at: [5, 50]}",
                        "text: {text: '\\$p-\\$p'}");
    assert_same_picture("macros: '\\def\\h{\\frac12}'", "text: {text: '$\\h$', at: [5, 50]}",
                        "text: {text: '$\\frac{1}{2}$'}");
}

Test(scene_text, a_var_has_scripts_in_a_text_and_fields_elsewhere)
{
    const char *vars = "vars: {n: 3, a: 'x_{n}', b: '{a}^{max}', c: 'y_{1}'}";
    assert_same_picture(vars, "text: {text: '{b}{c}', at: [5, 50]}",
                        "text: {text: 'x_{n}^{max}y_{1}'}");
    preview_expect_true(vars, "point: {}", 0, "a == 'x_3'");
}

Test(scene_text, axis_labels_have_scripts)
{

    preview_draw(NO_KEYS, "axes: {at: [40, 50], size: [40, 40], labels: ['x_{1}']}", 0);
    uint64_t scripted = scene_hash(0);
    preview_draw(NO_KEYS, "axes: {at: [40, 50], size: [40, 40], labels: ['x_1']}", 0);
    cr_assert_neq(scene_hash(0), scripted);
}

Test(scene_text, parts_are_coloured_hidden_and_moved)
{
    assert_same_picture(NO_KEYS,
                        "math: {tex: '\\part{a}{x}\\part{b}{y}', at: [5, 20], parts: "
                        "[{name: a, fill: red, offset: [0, 30]}, {name: b, opacity: 0}]}",
                        "math: {tex: x, fill: red}");
    preview_expect_error("math: {tex: '\\part{left}{x}', parts: {name: lfet}}",
                         "did you mean 'left'");
}

Test(scene_text, errors_point_into_the_formula)
{
    // The item starts at column 11 of line 3.
    preview_expect_error("math: {tex: '\\value{t:.1f} + \\fraq12'}",
                         ":3:40: unknown command '\\fraq'");
    preview_expect_error("text: {text: '{t} $a^1^2$'}", ":3:33: this is a second superscript");
    preview_expect_error("math: {tex: \"\\theta\"}", "single quotes");
    preview_expect_error("text: {text: \"$\\rho$\"}", "single quotes");
    preview_expect_error("text: {text: '\\frac{a}{b}'}", "between dollar signs");
    preview_draw(NO_KEYS, "text: {text: 'an \\alpha'}", 0);
    ASSERT_HOLDS(scene_messages(), "'\\alpha' is drawn as it is typed");
}

Test(scene_text, a_font_is_a_file_a_name_or_a_list)
{
    const char *expected = "text: {text: ab, font: " FONT_FOLDER "/DejaVuSerif-Bold.ttf}";
    assert_same_picture(NO_KEYS, "text: {text: ab, at: [5, 50], font: serif, weight: 800}",
                        expected);
    assert_same_picture(
        NO_KEYS,
        "text: {text: ab, at: [5, 50], font: [No Such Font, {name: DejaVu Serif, weight: 700}]}",
        expected);
    ASSERT_HOLDS(scene_messages(), "'No Such Font' is not installed");
    preview_expect_error("text: {text: a, font: sreif}", "did you mean 'serif'");
}
