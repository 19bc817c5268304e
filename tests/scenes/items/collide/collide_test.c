#include <criterion/criterion.h>

#include "tests/support/preview.h"

#define SQUARE "rect: {id: a, at: [30, 50], size: 40, fill: none},"
#define OVERLAPPING SQUARE "circle: {id: b, at: [60, 50], radius: 18, fill: none}"
#define APART SQUARE "circle: {id: b, at: [85, 50], radius: 5, fill: none}"
#define CLOSING SQUARE "circle: {id: b, at: [90, 35], radius: 6, velocity: [-68, 30], fill: none}"
#define FLAT_WORLD "camera: {at: [0, 0, 9], projection: orthographic, height: 100}"

/// Draws the marks of a and b: lines in red, contacts in blue, and hits and overlaps in lime.
static void show(const char *shapes, const char *marks)
{
    const char *items = format_text("%s, collide: {between: [a, b], labels: false, show: %s, "
                                    "colors: {line: red, contact: blue, hit: lime, overlap: lime}}",
                                    shapes, marks);
    preview_draw_on("white", items);
}

Test(collide, hit_fill_follows_the_overlap_frame_by_frame)
{
    const char *items = "rect: {id: a, at: [50, 50], size: [80, 6], fill: blue},"
                        "rect: {id: b, at: [50, 7 + frame], size: [6, 80], fill: blue},"
                        "circle: {id: c, at: [85, 85], fill: blue},"
                        "collide: {between: [a, b, c], show: [], hit_fill: red}";
    preview_draw("frames: 2", items, 0);
    cr_assert_eq(preview_count(RED), 0);
    preview_draw("frames: 2", items, 1);
    cr_assert(preview_pixel(15, 50) == RED && preview_pixel(50, 5) == RED &&
              preview_pixel(85, 85) == BLUE);
    ASSERT_HOLDS(preview_trace(),
                 "{\"a\": \"a\", \"b\": \"b\", \"overlap\": true, \"distance\": 0, \"depth\": 1,");
    ASSERT_HOLDS(preview_trace(), "{\"a\": \"b\", \"b\": \"c\", \"overlap\": false,");
}

Test(collide, overlap_contact_and_normal_mark_where_shapes_meet)
{
    show(OVERLAPPING, "overlap");
    cr_assert(preview_pixel(46, 50) == LIME && preview_pixel(39, 50) == WHITE &&
              preview_pixel(53, 50) == WHITE);
    show(SQUARE "segment: {id: b, from: [0, 50], to: [99, 50], stroke: none}", "overlap");
    cr_assert(preview_pixel(30, 50) == LIME && preview_pixel(60, 50) == WHITE);
    show(OVERLAPPING, "[contact, normal]");
    cr_assert(preview_pixel(50, 50) == BLUE || preview_pixel(42, 50) == BLUE);
    cr_assert_eq(preview_pixel(70, 50), RED);
    show(APART, "[overlap, contact, normal, depth]");
    cr_assert_eq(preview_count(WHITE), PREVIEW_SIDE * PREVIEW_SIDE);
}

Test(collide, bounds_change_when_the_boxes_meet_though_the_shapes_do_not)
{
    show(SQUARE "circle: {id: b, at: [59, 79], radius: 10, fill: none}", "[bounds, contact]");
    cr_assert(preview_pixel(10, 50) == LIME && preview_pixel(60, 89) == LIME &&
              !preview_count(BLUE));
    show(APART, "bounds");
    cr_assert(!preview_count(LIME) && preview_count(WHITE) < PREVIEW_SIDE * PREVIEW_SIDE);
}

Test(collide, corners_inside_the_other_shape_stand_out)
{
    show(SQUARE "rect: {id: b, at: [60, 80], size: 36, fill: none}", "corners");
    cr_assert(preview_pixel(50, 70) == LIME && preview_pixel(42, 62) == LIME);
    cr_assert(preview_pixel(10, 30) == WHITE && preview_pixel(13, 30) != WHITE);
}

Test(collide, a_sphere_has_no_corners)
{
    preview_draw(FLAT_WORLD ", world: [sphere: {id: a, radius: 30}]",
                 "collide: {between: a, show: corners, colors: {line: red}}", 0);
    cr_assert(preview_pixel(18, 50) == WHITE && preview_pixel(22, 50) != WHITE);
}

Test(collide, distance_spans_the_gap_and_depth_shows_the_push)
{
    show(APART, "distance");
    cr_assert(color_green(preview_pixel(65, 50)) < 64 && preview_pixel(45, 50) == WHITE &&
              preview_pixel(85, 50) == WHITE);
    show(SQUARE "circle: {id: b, at: [45, 50], radius: 18, fill: none}", "depth");
    cr_assert(preview_pixel(30, 50) == RED && preview_pixel(86, 50) != WHITE &&
              preview_pixel(23, 50) == WHITE);
}

Test(collide, labels_can_be_left_out)
{
    preview_draw_on("white", APART ", collide: {between: [a, b], show: distance}");
    int blank = preview_count(WHITE);
    preview_draw_on("white", APART ", collide: {between: [a, b], show: distance, labels: false}");
    cr_assert_gt(preview_count(WHITE), blank + 50);
}

Test(collide, axes_carry_both_shadows_and_the_gap)
{
    show("rect: {id: a, at: [40, 50], size: 10, fill: blue}, circle: {id: b, at: [60, 50], radius: "
         "5, fill: lime}",
         "axes");
    int across = 0;
    for (int y = 0; y < PREVIEW_SIDE; y++)
        across +=
            (y < 30 || y > 70) * ((preview_pixel(40, y) == BLUE) + (preview_pixel(60, y) == LIME));
    cr_assert(across >= 8 && preview_pixel(50, 50) != WHITE);
}

Test(collide, a_sweep_ends_in_a_ghost_and_a_bounce_leaves_it)
{
    show(CLOSING, "sweep");
    cr_assert(preview_pixel(50, 50) == BLUE && preview_pixel(59, 52) != WHITE &&
              preview_pixel(40, 57) == WHITE);
    show(CLOSING, "bounce");
    cr_assert(preview_pixel(90, 65) == RED && preview_pixel(75, 41) == WHITE);
    show(CLOSING, "[sweep, bounce], interval: 0.4");
    cr_assert(!preview_count(BLUE) && preview_pixel(75, 39) != WHITE);
    show("rect: {id: a, at: [50, 50], size: [80, 0], spin: 180}, point: {id: b, at: [50, 80]}",
         "sweep");
    cr_assert_eq(preview_pixel(50, 80), BLUE);
}

Test(collide, a_normal_stands_on_the_impact_of_a_sweep)
{
    show(CLOSING, "normal");
    cr_assert_eq(preview_count(RED), 0);
    show(CLOSING, "sweep");
    cr_assert_neq(preview_pixel(70, 50), RED);
    show(CLOSING, "[sweep, normal]");
    cr_assert_eq(preview_pixel(70, 50), RED);
}

Test(collide, marks_read_on_a_dark_ground)
{
    preview_draw_on("black", APART ", collide: {between: [a, b], show: distance}");
    cr_assert_gt(color_green(preview_pixel(65, 50)), 192);
}

Test(collide, answers_serve_in_expressions)
{
    const char *keys = "frames: 1";
    preview_expect_true(keys, APART, 0,
                        "not overlap(a, b) and not bounds_meet(a, b) and distance(a, b) == 30");
    preview_expect_true(keys, APART, 0,
                        "closest(a, b).x == 50 and closest(b, a).x == 80 and normal(b, a).x == -1");
    preview_expect_true(keys, OVERLAPPING, 0,
                        "overlap(a, b) and depth(a, b) == 8 and contact(a, b).y == 50");
    preview_expect_true(keys, CLOSING, 0,
                        "abs(impact(b, a, 1).time - 0.5) < 1e-9 and impact(b, a).axis == 'x'");
    preview_expect_true(keys, CLOSING, 0,
                        "impact(b, a, 1, 0.5).bounce.x == 34 and not impact(b, a, 0.4).hit");
    preview_draw("vars: {hit: 'overlap(a, b)'}, background: 'if(hit, red, blue)'", OVERLAPPING, 0);
    cr_assert_eq(preview_pixel(0, 0), RED);
}

Test(collide, a_world_item_stands_for_its_outline)
{
    preview_expect_true(FLAT_WORLD ", world: [box: {id: a, size: [20, 20, 20], rotate: {y: 45}}]",
                        "point: {id: b, at: [90, 50]}", 0,
                        "abs(distance(a, b) - 40 + sqrt(200)) < 1e-6");
    preview_expect_true(FLAT_WORLD ", world: [group: {id: a, items: [box: {size: [9, 9, 9], at: "
                                   "[-20, 0, 0]}, box: {size: [9, 9, 9], at: [20, 0, 0]}]}]",
                        "point: {id: b, at: [50, 50]}", 0, "abs(distance(a, b) - 15.5) < 1e-6");
    preview_expect_true(FLAT_WORLD ", world: [cube: {id: a, size: 40}]",
                        "circle: {id: b, at: [50, 50], radius: 1}", 0,
                        "abs(depth(a, b) - 21) < 0.5");
}

Test(collide, colours_may_follow_the_outline_of_a_world_that_is_framed)
{
    const char *dot = "point: {id: b, at: [50, 50], radius: 0}";
    preview_draw("background: 'if(overlap(a, b), red, blue)', world: [cube: {id: a}]", dot, 0);
    cr_assert_eq(preview_pixel(0, 0), RED);
    preview_draw("light: none, world: [group: {fill: 'if(overlap(a, b), red, blue)', items: [box: "
                 "{id: a}]}]",
                 dot, 0);
    cr_assert_eq(preview_pixel(45, 55), RED);
    preview_draw("light: none, world: [group: {id: a, items: [box: {}]}]",
                 "point: {id: b, at: [50, 50]}, collide: {between: [a, b], hit_fill: lime}", 0);
    cr_assert_eq(preview_pixel(42, 58), LIME);
}

/// Draws a red item twice: with a plain zero in it, and with a zero that needs the outline of an
/// unpainted group of `others`.
static void assert_asking_spoils_nothing(const char *before_zero, const char *after_zero,
                                         const char *others)
{
    uint64_t drawn[2];
    const char *zeros[] = {"0 * t", "0 * distance(a, b)"};
    for (size_t i = 0; i < 2; i++) {
        const char *keys = format_text(
            FLAT_WORLD ", light: none, world: [%s%s%s, group: {id: a, fill: none, items: [%s]}]",
            before_zero, zeros[i], after_zero, others);
        preview_draw(keys, "point: {id: b, radius: 0}", 0);
        cr_assert_gt(preview_count(RED), 0);
        drawn[i] = scene_hash(0);
    }
    cr_assert_eq(drawn[0], drawn[1], "%s", before_zero);
}

Test(collide, an_outline_does_not_spoil_the_world_item_that_asks_for_it)
{
    const char *prism = "prism: {points: [[-40, -40], [-30 + t, -40], [-40, -30]]}";
    assert_asking_spoils_nothing("prism: {fill: red, points: [[0, 0], [30 + t, 0], [0, 30]], "
                                 "depth: '1 + ",
                                 "'}", prism);
    assert_asking_spoils_nothing("surface: {fill: red, steps: 2, point: [30 * u, 30 * v, '", "']}",
                                 prism);
    assert_asking_spoils_nothing("curve: {stroke: red, stroke_width: 4, steps: 4, "
                                 "point: [30 * u, 0, '",
                                 "']}", "box: {}, curve: {steps: 4, point: [0, -40 * u, 0]}");
    assert_asking_spoils_nothing("sphere: {fill: red, radius: 20, sides: 100, at: [0, 0, '", "']}",
                                 "repeat: {count: 70, items: [cone: {sides: 3 + i}]}");
}

Test(collide, a_group_stands_for_its_shapes_while_they_exist)
{
    const char *items =
        "group: {id: row, fill: blue, items: [text: {text: ''}, repeat: {count: 3, items: ["
        "circle: {at: [20 + 15 * i * i, 50], start: i}]}]},"
        "collide: {between: row, show: [], hit_fill: red}";
    preview_draw("fps: 1, frames: 3", items, 0);
    cr_assert_eq(preview_pixel(15, 50), BLUE);
    preview_draw("fps: 1, frames: 3", items, 2);
    cr_assert(preview_pixel(15, 50) == RED && preview_pixel(80, 50) == BLUE);
}

Test(collide, errors_name_their_cause)
{
    preview_expect_error(APART ", collide: {between: [a, c]}", "'c'");
    preview_expect_error(APART ", collide: {between: [a, b], show: [contacts]}", "'contact'");
    preview_expect_error(SQUARE "text: {id: b, text: x}, collide: {between: [a, b]}", "text");
    preview_expect_error(SQUARE "circle: {id: b, radius: 'distance(a, b)'}", "itself");
    preview_expect_error(SQUARE "circle: {id: b, radius: 1e19}, collide: {between: [a, b]}",
                         "1e18");
    preview_expect_error(SQUARE "circle: {radius: 'depth(a, 3)'}", "the id of a shape");
    preview_expect_error(APART ", circle: {radius: 'impact(a, b, 1, 2).time'}", "from 0 to 1");
}
