// Listings: what is told apart in each language, which lines are shown, and where the band lies.
#include <criterion/criterion.h>

#include "scenes/items/overlay/syntax.h"
#include "tests/support/scenes.h"

#define PANEL 0xFFF1F2F4

Test(code, each_language_has_its_words_strings_and_comments)
{
    // A letter for each syntax_role, in order.
    static const char letters[] = ".csnktf";
    static const struct {
        syntax_language language;
        const char *text, *roles;
    } cases[] = {
        {LANGUAGE_C, "#if f(1e-3)/*\n*/int", "kkk.f.nnnn.cccccttt"},
        {LANGUAGE_C, "\"\\\"//\" x1 // a\nif", "ssssss....cccc.kk"},
        {LANGUAGE_C, "'open\niffy /* open", "sssss......ccccccc"},
        {LANGUAGE_C, "\"\\", "ss"},
        {LANGUAGE_PYTHON, "'''a\n'b''' in# c", "ssssssssss.kkccc"},
        {LANGUAGE_JAVASCRIPT, "let `a\nb`", "kkk.sssss"},
        {LANGUAGE_GLSL, "out vec2(.5)", "kkk.tttt.nn."},
        {LANGUAGE_YAML, "a: it's b#c ['x'] # d", "f............sss..ccc"},
        {LANGUAGE_NONE, "if 1", "...."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t roles[32] = {0};
        syntax_classify(cases[i].language, cases[i].text, roles);
        for (size_t at = 0; cases[i].text[at]; at++)
            roles[at] = (uint8_t)letters[roles[at]];
        cr_expect_str_eq((char *)roles, cases[i].roles, "%s gives %s", cases[i].text, roles);
    }
    cr_expect_eq(syntax_language_of("frag"), LANGUAGE_GLSL);
    cr_expect_eq(syntax_language_of(""), LANGUAGE_NONE);
}

/// Lines are 20 px apart and letters 6.02 px wide. The listing is centred on (50, 50).
static const char *load_listing(const char *keys, const char *said)
{
    const char *text = format_text(
        "{size: [100, 100], overlay: [code: {id: a, at: [50, 50], size: 10, line_height: 2, "
        "padding: 0, %s}, text: {id: said, text: '{%s:.0f}'}]}",
        keys, said);
    LOAD_SCENE(text);
    return scene_text("said", 0);
}

Test(code, the_box_holds_the_chosen_lines_as_they_are_written)
{
    static const char *const cases[][2] = {
        {"text: '{a}$\\b$'", "[42, 20]"},
        {"text: \"a\\r\\nb\tc\\n\\n\"", "[30, 60]"},
        {"text: \"a\\nbb\\ncccc\", lines: [1, 2]", "[12, 40]"},
        {"text: \"a\\nbb\", lines: 2, numbers: true", "[30, 20]"},
        {"text: ''", "[0, 20]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *found = load_listing(cases[i][0], "[a.width, a.height]");
        cr_expect_str_eq(found, cases[i][1], "%s is %s", cases[i][0], found);
    }
}

Test(code, lines_keep_their_numbers_for_the_band_and_as_parts)
{
    const char *step = load_listing(
        "text: \"x\\n        x\\nx\\nx\", lines: [2, 4], highlight: 2.5, highlight_fill: '#FF0000'",
        "a.line4.center - a.line2.center");
    cr_expect_str_eq(step, "[-48, 40]");
    cr_expect(scene_pixel(0, 50, 29) == PANEL && scene_pixel(0, 50, 30) == RED);
    cr_expect(scene_pixel(0, 50, 49) == RED && scene_pixel(0, 50, 50) == PANEL);
}

Test(code, mistakes_are_explained)
{
    ASSERT_HOLDS(ERRORS_OF("overlay: [code: {}]"), "either 'text' or 'file'");
    ASSERT_HOLDS(ERRORS_OF("overlay: [code: {text: {a: 1}}]"), "text: |");
    ASSERT_HOLDS(ERRORS_OF("overlay: [code: {text: a, lines: [1, 2]}]"), "between 1 and 1");
    ASSERT_HOLDS(ERRORS_OF("overlay: [code: {id: a, text: b}, brace: {of: a.line2}]"), "line2");
    ASSERT_HOLDS(ERRORS_OF("overlay: [code: {file: absent.c}]"), "absent.c");
}
