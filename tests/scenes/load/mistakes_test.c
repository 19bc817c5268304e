// Scenes as people type and save them, and what is said of those that are wrong.
#include <criterion/criterion.h>

#include "base/buffer.h"
#include "tests/support/scenes.h"

#define CIRCLE(keys) "overlay:\n  - circle: {" keys "}\n"

static const struct {
    const char *scene, *place, *words;
} mistakes[] = {
    {CIRCLE("raduis: 5"), ":2:14:", "did you mean 'radius'"},
    {CIRCLE("zzzzzz: 5"), ":2:14:", "it takes at, radius"},
    {CIRCLE("color: red"), ":2:14:", "did you mean 'fill'"},
    {"world: [box: {rotation: {x: 1}}]", ":1:15:", "did you mean 'rotate'"},
    {"overlay: [rect: {rotation: 1}]", ":1:18:", "did you mean 'angle'"},
    {"overlay: [rectangle: {}]", ":1:11:", "did you mean 'rect'"},
    {"overlay: [label: {}]", ":1:11:", "write 'text', or list it under 'world'"},
    {CIRCLE("radius: time"), ":2:22:", "did you mean 't'"},
    {CIRCLE("radius: 'lerp(1, 2, t)'"), ":2:23:", "did you mean 'mix'"},
    {CIRCLE("id: ball, radius: ball"), ":2:32:", "as in ball.at"},
    {CIRCLE("at: center"), ":2:18:", "[width / 2, height / 2]"},
    {CIRCLE("opacity: 50%"), ":2:26:", "from 0 to 1"},
    {CIRCLE("radius: 2t"), ":2:23:", "to multiply"},
    {CIRCLE("fill: ff8800"), ":2:20:", "starts with #"},
    {"vars: {a: Black and white}", ":1:11:", "quote it twice"},
    {"duration: 4 s", ":1:13:", "with no space"},
    {"duration: 1:30", ":1:12:", "in seconds"},
    {"size: 640x480", ":1:10:", "as a list"},
    {"world: [cube: {scramble: R U}]", ":1:26:", "go in `setup`"},
    {"overlay: [text: {text: Hello, world}]", ":1:31:", "holds a comma in quotes"},
    {"world:\n  - cueb: {}", ":2:5:", "did you mean 'cube'"},
    {"world: [zzzzzz: {}]", ":1:9:", "tempera help"},
    {"world: [circle: {}]", ":1:9:", "under 'overlay'"},
    {"world: [cube]", ":1:9:", "one key"},
    {"world: {cube: {}}", ":1:8:", "'- '"},
    {"world:\n  - cube:\n    layers: 2", ":3:5:", "indent"},
    {"world: [cube: 3]", ":1:15:", "as in cube: {"},
    {"world: [face: {}]", ":1:9:", "needs the key 'points'"},
    {"world: [face: {points: [[0, 0, 0], [1, 1], [0, 1, 0]]}]", ":1:24:", "point 2"},
    {"- cube: {}", ":1:1:", "'world:'"},
    {"fps: 30\nfps: 60", ":2:1:", "repeated"},
    {"fps:30", ":1:1:", "space after the colon"},
    {"version: 2\nfuture: {}", ":1:10:", "version 2"},
    {"fps: 1\n---\nfps: 2", ":3:1:", "second YAML document"},
    {"background: #ff0000", ":1:13:", "\"#ff0000\""},
    {CIRCLE("fill: #abc, radius: 3"), ":2:20:", "\"#abc\""},
    {CIRCLE("radius:5"), ":2:14:", "space after the colon"},
    {CIRCLE("at: [max(1, t), 1]"), ":2:19:", "quotes"},
    {"overlay:\n\t- circle: {}", ":2:1:", "spaces"},
    {"title: \xE2\x80\x9Chi\xE2\x80\x9D", ":1:8:", "curly"},
    {CIRCLE("radius: 2,5"), ":2:22:", "decimal"},
    {CIRCLE("at: [2,5, 3]"), ":2:19:", "decimal"},
    {"fps: 29,97", ":1:6:", "decimal"},
    {"world: [cube: {moves: [R, U]}]", ":1:23:", "\"[R, U]\""},
    {"world:\n  - cube:\n      moves: R U // first\n        R' U'", ":3:", "|"},
    {"overlay:\n  - text:\n      text: Case #3", ":3:13:", "cuts it short"},
    {"overlay: [text: {text: \"\\theta\"}]", ":1:25:", "a tab"},
    {"overlay: [text: {text: {t}}]", ":1:24:", "quotes"},
    {"title: \"open", ":1:8:", "close the quotes"},
    {"title: \"\\q\"", ":1:", "backslash"},
    {"title: a: b", ":1:9:", "quotes"},
    {"size: [1, 2", ":1:7:", "close the bracket"},
    {"fps: 1\ntitle: caf\xE9 noir", ":2:", "UTF-8"},
    {"```yaml\nfps: 1\n```", ":1:1:", "Markdown"},
    {"title: !x y", ":1:8:", "tag"},
    {"title: *x", ":1:8:", "anchor"},
    {"<<: 3", ":1:5:", "merges a map"},
    {CIRCLE("radius: fram"), ":2:22:", "did you mean 'frame'"},
    {CIRCLE("radius: -5"), ":2:22:", "not be negative"},
    {CIRCLE("radius: "), ":2:", "has nothing"},
    {CIRCLE("radius: {a: 1}"), ":2:22:", "keyframes"},
    {CIRCLE("radius: red"), ":2:22:", "number"},
    {CIRCLE("fill: 3"), ":2:20:", "colour"},
    {CIRCLE("cap: rond"), ":2:19:", "did you mean 'round'"},
    {CIRCLE("start: t"), ":2:21:", "constant"},
    {"overlay: [circle: {id: a}, rect: {id: a}]", ":1:39:", "already has the id"},
    {"overlay: [collide: {between: [ghost]}]", ":1:31:", "ghost"},
    {"overlay: [collide: {between: [], show: bonds}]", ":1:40:", "did you mean 'bounds'"},
    {"overlay: [repeat: {count: 2.5}]", ":1:27:", "whole number"},
    {"overlay: [repeat: {count: frame}]", ":1:27:", "constant"},
    {"overlay: [repeat: {count: 2, as: 2x}]", ":1:34:", "needs a name"},
    {"world: [box: {rotate: 30}]", ":1:23:", "by axis"},
    {"world: [box: {rotate: {w: 30}}]", ":1:24:", "'w'"},
    {"world: [box: {rotate: {axis: [0, 0, 0], angle: 1}}]", ":1:30:", "direction"},
    {"world: [box: {rotate: {angle: 1}}]", ":1:23:", "go together"},
    {"overlay: [circle: {radius: {keys: {0s: 1}, ease: '{t}'}}]", ":1:51:", "must be constant"},
    {"size: [width, 5]", ":1:8:", "cannot be worked out"},
    {"overlay: [curve: {point: [u, '[1][2 * u]'], steps: 2}]", ":1:", "where u is 0.5"},
    {"size: [0, 5]", ":1:7:", "from 1 to 32768"},
    {"camera: {at: [0, 0, 0]}", ":1:14:", "looks at"},
    {"camera: 3", ":1:9:", "a map"},
    {"light: nnoe", ":1:8:", "did you mean 'none'"},
    {"sort: fast", ":1:7:", "exact or centroid"},
};

Test(mistakes, each_gets_its_place_and_its_hint)
{
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *said = ERRORS_OF(mistakes[i].scene);
        cr_expect(strstr(said, mistakes[i].place) && strstr(said, mistakes[i].words),
                  "wanted %s and %s in: %s", mistakes[i].place, mistakes[i].words, said);
    }
}

Test(mistakes, the_line_is_shown_with_a_caret)
{
    cr_assert_str_eq(
        ERRORS_OF("fps: 1\nfsp: 2\n", .path = "a.yaml"),
        "a.yaml:2:1: 'scene' has no key 'fsp'\n    fsp: 2\n    ^\n  did you mean 'fps'?\n");
}

/// In each, the error is at the one Q.
Test(mistakes, a_place_is_that_in_the_file_however_the_text_is_spelled)
{
    static const char *const scenes[] = {
        "title: |\n  one\n    two {Q}\n",
        "title: >- # note\r\n  one\r\n\r\n  two {1 +\r\n  Q}\r\n",
        "title: \"one\\ntwo\\t\\\"\\u00E9\\xE9\\U000000E9\\\\ \xC3\xA9{Q}\"",
        "title: \"one \\\n  \\ two {Q}\"",
        "title: 'it''s {Q}'",
        "title: !!str &name \"{Q}\"",
        "fps: &rate 1 +\n  2 * Q",
        "fps: >\n  Q",
        "overlay: [circle: {radius: 1 +\nQ}]",
        "world: [cube: {moves: \"R // \\u00E9\\nU Q\"}]",
        "world: [cube: {moves: 'R'' U'' Q'}]",
        "world: [cube: {arrows: [UF>UB, UF>UQ]}]",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        int line = 1, column = 1;
        for (const char *at = scenes[i]; *at != 'Q'; at++) {
            line += *at == '\n';
            column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
        }
        const char *place = format_text("<scene>:%d:%d:", line, column);
        const char *said = ERRORS_OF(scenes[i]);
        cr_expect(strstr(said, place), "wanted %s in: %s", place, said);
    }
}

Test(mistakes, a_bad_move_from_a_var_is_pointed_at)
{
    const char *said =
        ERRORS_OF("vars: {alg: R}\nworld: [cube: {moves: \"{alg}\"}]",
                  .settings = (const char *const[]){"alg=R U Q"}, .setting_count = 1);
    ASSERT_HOLDS(said, "<scene>:2:24: moves:1:5: expected a move, not 'Q'\n    R U Q\n        ^");
}

Test(mistakes, all_are_reported_and_each_once)
{
    const char *said = ERRORS_OF("fps: -1\nvars: {a: 1 + nope}\noverlay:\n  - circle: {radius: a}\n"
                                 "  - repeat: {count: 9, items: [rect: {sise: 1}]}\n"
                                 "  - text: {size: -1, fill: bleu, text: x}\n");
    int count = 0;
    for (const char *at = said; (at = strstr(at, "<scene>:")); at++)
        count++;
    cr_assert_eq(count, 5, "%s", said);
}

Test(mistakes, files_are_read_as_editors_save_them)
{
    static const char windows[] = "\xEF\xBB\xBFsize: [3, 2]\r\nbackground: Navy\r\n...\r\n";
    static const char wide[] = "\xFF\xFE"
                               "f\0p\0s\0:\0 \0\x37\0";
    LOAD_SCENE(windows);
    cr_assert_eq(scene_pixel(0, 2, 1), 0xFF000080);
    cr_assert_eq(tempera_scene_fps(LOAD_SCENE(wide, .text_size = sizeof wide - 1)), 7);
    LOAD_SCENE("overlay:\n  - text: &a {id: a, text: same}\n  - text: {<<: *a, id: b}");
    cr_assert_str_eq(scene_text("b", 0), "same");
}

Test(mistakes, an_accent_is_the_same_joined_or_apart)
{
#define WRITES(text) \
    "size: [40, 40]\nbackground: none\noverlay: [text: {at: [5, 30], text: " text "}]"
    LOAD_SCENE(WRITES("\xC3\x8D\xC3\xAB"));
    double joined = scene_coverage(0);
    LOAD_SCENE(WRITES("I\xCC\x81"
                      "e\xCC\x88"));
    cr_assert_eq(scene_coverage(0), joined);
}

Test(mistakes, bulk_is_refused_by_its_limit)
{
    ASSERT_HOLDS(ERRORS_OF("overlay: [repeat: {count: 2e6, items: [point: {}]}]"), "1000000 items");
    buffer text = {0};
    buffer_append_text(&text, "vars:\n");
    for (int i = 0; i < 40; i++)
        buffer_format(&text, "  v%d: v%d + 1\n", i, i + 1);
    ASSERT_HOLDS(ERRORS_OF(text.bytes), "limit of 32");

    buffer_clear(&text);
    buffer_append_text(&text, "vars:\n  a0: &a0 [1, 1]\n");
    for (int i = 0; i < 30; i++)
        buffer_format(&text, "  a%d: &a%d [*a%d, *a%d]\n", i + 1, i + 1, i, i);
    ASSERT_HOLDS(ERRORS_OF(text.bytes), "aliases written out");

    buffer_clear(&text);
    for (int i = 0; i < 300; i++)
        buffer_append_text(&text, "[");
    ASSERT_HOLDS(ERRORS_OF(text.bytes), "limit of 200");
    buffer_free(&text);
}

Test(mistakes, an_error_gives_its_place_as_fields)
{
    tempera_report *report = empty_report();
    tempera_scene *scene;
    tempera_scene_def def = {sizeof def, "bad.yaml", "fps: 30\nsise: 4"};
    cr_assert_eq(tempera_scene_load(&def, &scene, report), TEMPERA_BAD_INPUT);
    cr_expect_str_eq(tempera_report_file(report, 0), "bad.yaml");
    cr_expect(tempera_report_line(report, 0) == 2 && tempera_report_column(report, 0) == 1);
    cr_expect(!tempera_report_file(report, 1) && !tempera_report_line(report, 1));
}
