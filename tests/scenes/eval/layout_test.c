// Bounds, targets, rows and grids, marks, matrices, and pan and zoom. The picture is 100 px square.
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/preview.h"

#define SLANTED "from: [0, 20], to: [99, 50], stroke: red"
#define BLOCK "rect: {id: a, at: [50, 40], size: [20, 10]}"

/// The expression, to one decimal, in a scene with these keys and items.
static const char *value_in(const char *keys, const char *items, const char *expression,
                            int32_t frame)
{
    const char *text = format_text(
        "{size: [100, 100], fps: 10, %s, overlay: [%s, text: {id: said, text: \"{%s:.1f}\"}]}",
        keys, items, expression);
    LOAD_SCENE(text);
    return scene_text("said", frame);
}

static void expect_values(const char *const (*cases)[3], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *found = value_in("frames: 9", cases[i][0], cases[i][1], 0);
        cr_expect_str_eq(found, cases[i][2], "%s of %s is %s", cases[i][1], cases[i][0], found);
    }
}

Test(layout, bounds_are_tight_and_hold_the_stroke)
{
    static const char *const cases[][3] = {
        {BLOCK, "a.bounds", "[40.0, 35.0, 60.0, 45.0]"},
        {BLOCK, "[a.left, a.top, a.bottom_right]", "[[40.0, 40.0], [50.0, 35.0], [60.0, 45.0]]"},
        {BLOCK, "[a.width, a.height, picture.right.x]", "[20.0, 10.0, 100.0]"},
        {"circle: {id: a, radius: 10, stroke: red, stroke_width: 4}", "a.bounds",
         "[-12.0, -12.0, 12.0, 12.0]"},
        {"path: {id: a, d: M0 0 Q10 20 20 0 z}", "a.bounds", "[0.0, 0.0, 20.0, 10.0]"},
        {"rect: {id: a, size: 10, angle: 45}", "a.width", "14.1"},
        {"group: {at: [50, 50], angle: 45, scale: 2, items: [circle: {id: a, radius: 5}]}",
         "a.bounds", "[40.0, 40.0, 60.0, 60.0]"},
        {"view: {id: a, size: [40, 20], world: [box: {}]}", "a.bounds", "[30.0, 40.0, 70.0, 60.0]"},
        {"view: {size: [40, 20], overlay: []}, " BLOCK, "item('a').right", "[60.0, 40.0]"},
        {"repeat: {count: 3, items: [point: {id: 'p{i}', at: [i, 7]}]}", "item('p', 1 + 1).at",
         "[2.0, 7.0]"},
        {"rect: {id: a, size: [20, 10], matrix: [[1, 1], [0, 1]]}", "a.bounds",
         "[-15.0, -5.0, 15.0, 5.0]"},
    };
    expect_values(cases, COUNT_OF(cases));
}

Test(layout, bounds_are_those_of_the_whole_item_at_rest)
{
    static const char *const cases[][3] = {
        {"circle: {id: a, radius: 5, opacity: 0, start: 5s}", "a.width", "10.0"},
        {"circle: {id: a, radius: 5, enter: grow, trim: 0}", "a.width", "10.0"},
        {"group: {id: a, trim: 0, items: [circle: {radius: 5, start: 1s, enter: slide}]}",
         "a.bounds", "[-5.0, -5.0, 5.0, 5.0]"},
        {"text: {id: a, text: ace}, text: {id: b, text: Typ}", "a.height - b.height", "0.0"},
    };
    expect_values(cases, COUNT_OF(cases));
}

Test(layout, an_item_goes_beside_its_target)
{
#define DOT(keys) BLOCK ", rect: {id: b, size: 4, " keys "}"
    static const char *const cases[][3] = {
        {DOT("below: a"), "b.top", "[50.0, 61.0]"},
        {DOT("above: a, gap: 1, edge: left"), "b.bottom_left", "[40.0, 34.0]"},
        {DOT("right_of: a, gap: 0, at: [0, 3]"), "b.left", "[60.0, 43.0]"},
        {DOT("left_of: [20, 90], below: a, gap: 2"), "b.top_right", "[18.0, 47.0]"},
        {DOT("inside: picture, edge: bottom_right, gap: 5"), "b.bottom_right", "[95.0, 95.0]"},
        {DOT("inside: [a, [0, 0]]"), "b.center", "[30.0, 22.5]"},
        {DOT("around: a, gap: 5"), "b.bounds", "[35.0, 25.0, 65.0, 55.0]"},
        {"rect: {id: b, size: 4, below: gold, gap: 0}, circle: {id: gold, radius: 9}", "b.top",
         "[0.0, 9.0]"},
        {BLOCK ", group: {at: [9, 9], scale: 2, items: [rect: {id: b, size: 4, below: a, gap: 1}]}",
         "b.top", "[50.0, 47.0]"},
    };
    expect_values(cases, COUNT_OF(cases));
    preview_draw("frames: 1", DOT("below: a, fill: black"), 0);
    cr_expect(preview_pixel(50, 63) == BLACK && preview_count(BLACK) == 16);
}

Test(layout, groups_lay_their_items_out)
{
#define THREE(layout)                                                                          \
    "group: {id: g, at: [50, 50], layout: " layout ", items: [rect: {id: a, size: [10, 20]}, " \
    "repeat: {count: 2, items: [rect: {id: 'b{i}', size: 4}]}, underline: {of: a, gap: -9}]}"
    static const char *const cases[][3] = {
        {THREE("row"), "[a.center, b0.center, b1.center]",
         "[[30.0, 50.0], [53.0, 50.0], [73.0, 50.0]]"},
        {THREE("{gap: 0, align: top}"), "b1.top_right", "[59.0, 40.0]"},
        {THREE("{direction: column, gap: 1, align: left}"), "b1.bottom_left", "[45.0, 65.0]"},
        {THREE("{columns: 2, gap: [2, 6]}"), "[b0.center, b1.center]",
         "[[56.0, 45.0], [47.0, 63.0]]"},
        {"group: {layout: {align: baseline}, items: [rect: {id: a, size: 8}, "
         "polygon: {id: b, points: [[0, 0], [9, 0], [0, -30]]}]}",
         "b.bottom.y - a.center.y", "0.0"},
    };
    expect_values(cases, COUNT_OF(cases));
}

Test(layout, marks_follow_what_they_name)
{
    static const char *const cases[][3] = {
        {BLOCK ", surround: {id: m, of: a, gap: 3}", "m.bounds", "[36.0, 31.0, 64.0, 49.0]"},
        {BLOCK ", underline: {id: m, of: a, gap: 3}", "m.bounds", "[39.0, 47.0, 61.0, 49.0]"},
        {BLOCK ", brace: {id: m, of: a, gap: 2, depth: 6}", "m.bounds", "[40.0, 47.0, 60.0, 53.0]"},
        {BLOCK ", brace: {id: m, of: a, side: left, gap: 2, depth: 3}", "m.bounds",
         "[35.0, 35.0, 38.0, 45.0]"},
        {"brace: {id: m, from: [80, 9], to: [0, 9], gap: 0, depth: 5}", "m.top", "[40.0, 4.0]"},
        {"point: {id: 't{0}'}, arrow: {id: m, from: [t, 1], to: [width, 1]}", "m.to",
         "[100.0, 1.0]"},
        // A 3-4-5 triangle, from the edge of one circle to that of the other.
        {"circle: {id: a, radius: 5}, circle: {id: b, at: [60, 80], radius: 15}, "
         "arrow: {id: m, from: a, to: b, gap: 5}",
         "round([along(m, 0), along(m, 1)])", "[[6.0, 8.0], [48.0, 64.0]]"},
    };
    expect_values(cases, COUNT_OF(cases));
}

Test(layout, a_named_part_has_the_bounds_of_its_glyphs)
{
    // The rule under a numerator is not part of it.
    const char *formula =
        "math: {id: a, at: [9, 50], tex: '\\frac{\\part{up}{x}}{y} + \\part{z}{x}'}";
    cr_expect_str_eq(value_in("frames: 1", formula, "a.up.width - a.z.width + 1", 0), "1.0");
    cr_expect_str_eq(value_in("frames: 1", formula, "sign(a.z.center - a.up.center)", 0),
                     "[1.0, 1.0]");
    ASSERT_HOLDS(ERRORS_OF("overlay: [math: {id: a, tex: x}, brace: {of: a.lhs}]"), "lhs");
}

Test(layout, a_wide_label_keeps_clear_of_a_slanted_brace)
{
    uint8_t bare[100 * 100 * 4];
    LOAD_SCENE("{size: [100, 100], background: white, overlay: [brace: {" SLANTED "}]}");
    memcpy(bare, scene_pixels(0), sizeof bare);
    LOAD_SCENE("{size: [100, 100], background: white, overlay: [brace: {" SLANTED
               ", text: MMMMMMMM}]}");
    const uint8_t *both = scene_pixels(0);
    cr_expect_arr_neq(both, bare, sizeof bare);
    for (size_t i = 0; i < sizeof bare; i += 4)
        if (color_of_bytes(bare + i) != WHITE)
            cr_assert_eq(color_of_bytes(both + i), color_of_bytes(bare + i));
}

Test(layout, a_long_chain_costs_no_more_than_its_items)
{
    LOAD_SCENE("size: [9, 9]\noverlay:\n- circle: {id: a0}\n- repeat: {count: 500, items: [group: "
               "{angle: 90, items: ["
               "surround: {id: 'b{i}', of: ['a{i}', 'a{i}'], gap: 0, stroke_width: 0, fill: red}, "
               "arrow: {id: 'a{i + 1}', from: 'b{i}', to: 'b{i}'}]}]}");
    cr_expect_eq(scene_pixel(0, 0, 0), RED);
}

Test(layout, keyframes_glide_between_targets)
{
    const char *items =
        BLOCK ", circle: {id: b, radius: 10}, "
              "surround: {id: m, gap: 0, stroke_width: 0, fill: red, of: {keys: {0s: a, 1s: b}}}, "
              "arrow: {id: v, from: [0, 0], to: {keys: {0s: [0, 0], 1s: [8, 6]}}}";
    cr_expect_str_eq(value_in("frames: 9", items, "[m.bounds, v.to]", 5),
                     "[[15.0, 12.5, 35.0, 27.5], [4.0, 3.0]]");
}

Test(layout, a_scene_view_or_group_pans_and_zooms)
{
#define FAR_DOT "rect: {id: a, at: [300, 10], size: 10, fill: black}"
    static const char *const cases[][2] = {
        {"focus: a, zoom: 2", FAR_DOT},
        {"frames: 1", "group: {focus: a, zoom: 2, items: [" FAR_DOT "]}"},
        {"frames: 1", "view: {focus: [300, 10], zoom: 2, overlay: [" FAR_DOT "]}"},
        {"focus: a, zoom: 2", "segment: {id: s, from: [0, 0], to: [600, 20], stroke: none}, "
                              "rect: {id: a, at: 'along(s, 0.5)', size: 10, fill: black}"},
        {"focus: a, zoom: 2, world: [dot: {opacity: 0}]",
         "rect: {id: a, at: 'screen([0, 0, 0]) + [7, 0]', size: 10, fill: black}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        preview_draw(cases[i][0], cases[i][1], 0);
        cr_expect(preview_count(BLACK) == 400 && preview_pixel(40, 40) == BLACK, "%s", cases[i][1]);
    }
}

Test(layout, a_matrix_maps_the_world)
{
    preview_draw(
        "light: none, camera: {at: [0, 0, 9], projection: orthographic, height: 10}, "
        "world: [face: {points: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], fill: black, "
        "matrix: [[2, 2], [0, 3]]}]",
        "", 0);
    cr_expect(preview_pixel(85, 22) == BLACK && preview_pixel(55, 25) == WHITE);
    cr_expect_float_eq(preview_count(BLACK), 570, 30);
}

Test(layout, errors_name_the_cause)
{
    static const char *const cases[][2] = {
        {"overlay: [rect: {id: a, below: b}, rect: {id: b, below: a}]", "depends on itself"},
        {"overlay: [rect: {id: a, size: a.width}]", "depends on itself"},
        {"overlay: [rect: {id: title}, rect: {below: titel}]", "did you mean 'title'"},
        {"overlay: [rect: {id: a}, point: {at: a.centre}]", "did you mean 'center'"},
        {"overlay: [rect: {below: 3}]", "needs an item's id"},
        {"world: [box: {id: a}]\noverlay: [rect: {below: a}]", "screen('a')"},
        {"overlay: [brace: {}]", "either 'of'"},
        {"overlay: [rect: {matrix: [1, 2]}]", "two rows"},
        {"overlay: [point: {at: \"item('a', 1).at\"}]", "no item has the id 'a1'"},
        {"overlay: [repeat: {count: 99, items: [rect: {id: 'r{i}', below: 'r{min(i + 1, 98)}'}]}]",
         "limit of 50"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *messages = ERRORS_OF(cases[i][0]);
        ASSERT_HOLDS(messages, cases[i][1]);
    }
}
