// Rays, the items that show algorithms, and questions about many shapes.
#include <criterion/criterion.h>

#include "tests/support/preview.h"

#define SQUARES                                                                                 \
    "rect: {id: a, at: [20, 20], size: 20, visible: false}, rect: {id: b, at: [50, 25], size: " \
    "10, visible: false}"
#define OVERLAPPED                                                                              \
    "rect: {id: a, at: [20, 20], size: 20, visible: false}, rect: {id: b, at: [32, 22], size: " \
    "10, visible: false}"
#define EXPECT(items, expression) preview_expect_true("frames: 1", items, 0, expression)

Test(steps, a_ray_is_drawn_to_its_hit_and_reflected)
{
    static const char items[] =
        "segment: {id: mirror, from: [40, 70], to: [80, 30], visible: false}, ray: {id: r, from: "
        "[10, 50], against: mirror, bounces: 1, stroke: red}";
    preview_draw("frames: 1", items, 0);
    cr_assert(preview_pixel(40, 50) == RED && preview_pixel(60, 10) == RED &&
              preview_pixel(80, 50) == WHITE);
    EXPECT(items, "r.hit and r.distance == 50 and r.target == 'mirror' and abs(r.reflection.y + 1) "
                  "< 1e-9 and len(r.path) == 3");
}

Test(steps, a_fan_meets_the_balls_and_walls_of_a_simulation)
{
    EXPECT("simulate: {id: run, balls: [circle: {at: [80, 50]}]}, ray: {id: r, from: [50, 50], "
           "count: 4, against: run}",
           "r.hits == 4 and all(abs(r.distances - [20, 50, 50, 50]) < 1e-9)");
}

Test(steps, visibility_leaves_a_shadow)
{
    preview_draw("frames: 1", SQUARES ", visibility: {from: [50, 50], against: b, fill: red}", 0);
    cr_assert(preview_pixel(50, 35) == RED && preview_pixel(50, 10) == WHITE &&
              preview_pixel(99, 99) == RED);
}

Test(steps, the_difference_of_two_squares_is_a_square)
{
    EXPECT(SQUARES ", minkowski: {id: m, between: [a, b]}",
           "len(m.points) == 4 and min(m.points.x) == -45 and max(m.points.y) == 10 and m.distance "
           "== 15 and not m.overlap");
    preview_draw("frames: 1", SQUARES ", minkowski: {between: [a, b], labels: false}", 0);
    cr_assert(preview_pixel(10, 40) != WHITE && preview_pixel(10, 65) == WHITE);
}

Test(steps, gjk_and_epa_tell_each_step)
{
    EXPECT(SQUARES ", gjk: {id: g, between: [a, b]}",
           "g.done and g.distance == 15 and not g.overlap");
    EXPECT(SQUARES ", gjk: {id: g, between: [a, b], step: 1.7}",
           "g.step == 1 and len(g.simplex) == 1 and not g.done");
    EXPECT(OVERLAPPED ", gjk: {id: g, between: [a, b]}, epa: {id: grown, between: [a, b]}",
           "g.overlap and abs(grown.depth - 3) < 1e-9");
    EXPECT(SQUARES ", epa: {id: grown, between: [a, b]}", "grown.steps == 0 and grown.depth == 0");
    ASSERT_HOLDS(ERRORS_OF("overlay: [" SQUARES ", gjk: {between: [a]}]"), "exactly two");
}

Test(steps, axes_are_tried_until_one_shows_a_gap)
{
    EXPECT(SQUARES ", separating_axes: {id: s, between: [a, b]}",
           "s.steps == 2 and s.gap == 15 and not s.overlap");
    EXPECT(SQUARES ", separating_axes: {id: s, between: [a, b], step: 1}",
           "s.gap == -10 and not s.done");
    EXPECT(OVERLAPPED ", separating_axes: {id: s, between: [a, b]}", "s.overlap and s.gap == -3");
}

#define TESTS                                                                                 \
    ", gjk: {id: g, between: [a, b]}, epa: {id: grown, between: [a, b]}, minkowski: {id: m, " \
    "between: [a, b]}, separating_axes: {id: s, between: [a, b]}"

Test(steps, captions_are_empty_while_a_shape_is_away)
{
    preview_expect_true(
        "frames: 9", "rect: {id: a, size: 20}, circle: {id: b, start: 1s}" TESTS, 0,
        "g.caption == '' and grown.caption == '' and m.caption == '' and s.caption == ''");
}

Test(steps, captions_tell_a_touch_from_an_overlap)
{
    EXPECT("rect: {id: a, size: 20}, rect: {id: b, at: [20, 5], size: 20}" TESTS,
           "not g.overlap and not s.overlap and g.caption == m.caption and grown.caption == "
           "m.caption and slice(s.caption, 0, 22) == 'The shadows only touch'");
    EXPECT(
        "circle: {id: a, radius: 9}, capsule: {id: b, from: [9, 0], to: [30, 5], radius: 4}" TESTS,
        "g.caption == 'The simplex holds the origin: the shapes overlap'");
}

Test(steps, captions_claim_no_overlap_for_a_disc_in_a_notch)
{
    EXPECT("polygon: {id: a, points: [[0, 0], [60, 0], [60, 9], [9, 9], [9, 60], [0, 60]]}, "
           "circle: {id: b, at: [22, 22], radius: 5}" TESTS,
           "g.caption == 'The simplex holds the origin: the convex hulls overlap' and s.caption == "
           "'No axis shows a gap, but concave shapes may still be apart'");
}

Test(steps, epa_says_when_it_stops_short)
{
    EXPECT("circle: {id: a, radius: 40}, circle: {id: b, radius: 30}" TESTS,
           "grown.depth < 70 and slice(grown.caption, 0, 14) == 'After 48 steps'");
}

Test(steps, a_ray_in_a_group_has_the_coordinates_of_its_neighbours)
{
    static const char items[] =
        "group: {at: [50, 50], scale: 2, items: [rect: {id: a, at: [15, 0], size: 10}, ray: {id: "
        "r, from: [-20, 0], toward: a.center, against: a, stroke: red}]}";
    preview_draw("frames: 1", items, 0);
    cr_assert(preview_pixel(40, 50) == RED && preview_pixel(40, 40) == WHITE);
    EXPECT(items, "r.distance == 30 and r.point.x == 10");
}

Test(steps, a_group_whose_place_needs_its_size_can_use_its_own_ray)
{
#define RAY_AND_DOT                                                                            \
    "items: [rect: {id: a, at: [15, 0], size: 10}, ray: {id: r, from: [-20, 0], against: a}, " \
    "point: {at: r.point}]}"
    EXPECT("group: {inside: picture, " RAY_AND_DOT, "r.distance == 30 and r.point.x == 10");
    LOAD_SCENE(
        "{size: [100, 100], fps: 10, overlay: [group: {at: [50, 50], enter: grow, " RAY_AND_DOT
        ", text: {id: said, text: '{r.point.x}'}]}");
    for (int32_t frame = 0; frame <= 6; frame++)
        cr_expect_str_eq(scene_text("said", frame), "10");
}

Test(steps, the_deciding_axis_stays_in_a_zoomed_picture)
{
    LOAD_SCENE("{size: [440, 300], zoom: 2, overlay: [rect: {id: a, at: [175, 150], size: [75, "
               "50], fill: red, opacity: 0},"
               " rect: {id: b, at: [275, 150], size: 60, visible: false}, collide: {between: [a, "
               "b], show: axes}]}");
    cr_assert_geq(scene_count_in(0, RED, 130, 0, 131, 300), 4);
}

Test(steps, the_deciding_axis_stays_in_a_small_picture)
{
    LOAD_SCENE("{size: [440, 300], overlay: [rect: {id: a, at: [130, 150], size: [150, 100], fill: "
               "red, opacity: 0},"
               " rect: {id: b, at: [330, 150], size: 120, visible: false}, collide: {between: [a, "
               "b], show: axes}]}");
    cr_assert_geq(scene_count_in(0, RED, 130, 0, 131, 300), 4);
}

Test(steps, a_broad_phase_counts_what_it_saves)
{
    static const char row[] =
        "group: {id: all, items: [repeat: {count: 4, items: [circle: {at: [10 + 14 * i * i, 50], "
        "radius: 8}]}]}, broad_phase: {id: s, between: all, method: sweep}";
    EXPECT(row, "s.all_pairs == 6 and s.candidates == 1 and s.saved == 5 and s.overlaps == 1 and "
                "s.pairs[0][1] == 1");
}

Test(steps, expressions_give_corners_bounds_supports_and_hulls)
{
    EXPECT(SQUARES, "all(corners(b)[2] == [55, 30]) and all(bounds(a) == [10, 10, 30, 30]) and "
                    "all(support(b, [1, -1]) == [55, 20])");
    EXPECT(SQUARES, "len(hull([[0, 0], [1, 1], [4, 0], [2, 0], [0, 4]])) == 3");
    EXPECT("group: {id: both, items: [" SQUARES "]}", "len(hull('both')) == 5");
}

Test(steps, questions_about_a_group_or_scatter_take_its_nearest_or_first)
{
    static const char items[] = "group: {id: both, items: [" SQUARES
                                "]}, point: {id: shot, at: [90, 25], velocity: [-70, 0]}";
    EXPECT(items, "distance(shot, both) == 35 and impact(shot, both).time == 0.5 and impact(shot, "
                  "both).pair[1] == 1 and distance(both, both) == 15");
    static const char balls[] =
        "simulate: {balls: [scatter: {id: gas, count: 5, radius: 4, fill: blue}]}, rect: {id: net, "
        "at: [50, 50], fill: none}, collide: {between: [gas, net], show: [], hit_fill: red}";
    EXPECT(balls, "overlap(gas, net) and not overlap(gas, gas)");
    ASSERT_HOLDS(preview_trace(), "\"a_index\": 4");
    cr_assert(preview_count(RED) > 0 && preview_count(0xFF0000FF) == 0);
}
