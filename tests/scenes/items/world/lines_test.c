#include <math.h>

#include "tests/support/front_view.h"

#define WALL "face: {points: [[0, -5, 1], [5, -5, 1], [5, 5, 1], [0, 5, 1]], fill: white}, "
#define RED_LINE "stroke: red, stroke_width: 4, cap: butt"

Test(line_kinds, cover_their_length_times_their_width)
{
    ASSERT_AREA("line: {points: [[-3, 0, 0], [3, 0, 9]], " RED_LINE "}", 240);
    ASSERT_AREA("line: {points: [[-3, 0, 0], [3, 0, 0]], trim: [0.25, 0.75], " RED_LINE "}", 120);
    ASSERT_AREA("line: {points: [[-3, 0, 0], [3, 0, 0]], trim: 0, " RED_LINE "}", 0);
    ASSERT_AREA("line: {points: [[-3, 0, 0], [3, 0, 0]], dash: 5, " RED_LINE "}", 120);
    ASSERT_AREA("line: {points: [[0, 0, 0], [3, 0, 0], [3, 3, 0], [0, 3, 0]], closed: true, "
                "join: miter}",
                240);
    ASSERT_AREA("curve: {point: [4 * cos(u), 4 * sin(u), u], u: [0, pi], " RED_LINE "}",
                160 * M_PI);
    ASSERT_AREA("arc: {radius: 4, from: 30, to: -60, " RED_LINE "}", 80 * M_PI);
    ASSERT_AREA("arc: {radius: 4, to: 270, fill: red}", 1200 * M_PI);
    ASSERT_AREA("arc: {radius: 4, to: 720, fill: red}", 1600 * M_PI);
    ASSERT_AREA("arc: {radius: 4, between: [[2, 0, 0], [-1, 1, 0]], fill: red}", 600 * M_PI);
    ASSERT_AREA("dot: {radius: 10}", 100 * M_PI);
    ASSERT_AREA("dot: {radius: 10, fill: red, stroke: blue, stroke_width: 4}", 144 * M_PI);
}

Test(line_kinds, an_arc_turns_anticlockwise_about_its_axis)
{
    LOAD_SCENE(
        FRONT_VIEW("arc: {radius: 3, fill: red}, arc: {radius: 3, axis: [0, 0, -1], fill: blue}"));
    ASSERT_COLOR(1, 1, 0xFFFF0000);
    ASSERT_COLOR(1, -1, 0xFF0000FF);
    ASSERT_COLOR(-1, 1, 0);
}

Test(line_kinds, an_arrow_has_a_head_whose_tip_is_its_end)
{
    LOAD_SCENE(FRONT_VIEW("arrow: {from: [-4, 0, 0], to: [3, 0, 0], head_size: 20}"));
    cr_assert_float_eq(coverage_in(20, 0, 21, 100), 2, 0.01);
    cr_assert_gt(coverage_in(66, 0, 67, 100), 8);
    cr_assert_gt(coverage_in(78, 0, 80, 100), 0);
    cr_assert_eq(coverage_in(80, 0, 100, 100), 0);
}

static int red_pixels_behind_the_wall(void)
{
    int count = 0;
    for (int x = 50; x < 90; x++)
        count += (scene_pixel(0, x, 50) & 0xFF) < 200;
    return count;
}

Test(line_kinds, are_hidden_dashed_or_shown_behind_a_face)
{
    LOAD_SCENE(FRONT_VIEW(WALL "line: {points: [[-4, 0, 0], [4, 0, 0]], " RED_LINE "}"));
    ASSERT_COLOR(-0.05, 0, 0xFFFF0000);
    cr_assert_eq(red_pixels_behind_the_wall(), 0);
    LOAD_SCENE(
        FRONT_VIEW(WALL "line: {points: [[-4, 0, 0], [4, 0, 0]], behind: dash, " RED_LINE "}"));
    cr_assert(red_pixels_behind_the_wall() > 15 && red_pixels_behind_the_wall() < 30);
    LOAD_SCENE(
        FRONT_VIEW(WALL "line: {points: [[-4, 0, 0], [4, 0, 0]], behind: show, " RED_LINE "}"));
    cr_assert_eq(red_pixels_behind_the_wall(), 40);
}

Test(line_kinds, the_nearer_of_two_lines_is_on_top)
{
    LOAD_SCENE(
        FRONT_VIEW("line: {points: [[-4, 0, 3], [4, 0, 3]], " RED_LINE "}, "
                   "line: {points: [[0, -4, 0], [0, 4, 0]], stroke: blue, stroke_width: 4}"));
    ASSERT_COLOR(0, 0, 0xFFFF0000);
}

Test(line_kinds, a_line_is_cut_where_it_passes_behind_the_camera)
{
    LOAD_SCENE("size: [100, 100]\nbackground: transparent\ncamera: {at: [0, 0, 5], fov: 90}\n"
               "world: [line: {points: [[0, -1, 0], [0, -1, 50]], " RED_LINE "}]");
    cr_assert_float_eq(scene_coverage(0), 160, 0.5);
    cr_assert_eq(coverage_in(0, 0, 100, 60), 0);
}

Test(billboard_kinds, a_dot_hides_with_its_point_and_a_label_only_if_asked)
{
    LOAD_SCENE(FRONT_VIEW(WALL "dot: {at: [2, 2, 0], fill: red}, dot: {at: [2, 0, 1], fill: red}, "
                               "dot: {at: [2, -2, 0], fill: red, behind: show}"));
    ASSERT_COLOR(2, 2, 0xFFFFFFFF);
    ASSERT_COLOR(2, 0, 0xFFFF0000);
    ASSERT_COLOR(2, -2, 0xFFFF0000);
    LOAD_SCENE(FRONT_VIEW(WALL "label: {text: \"█\", at: [2, 2, 0], fill: red, rotate: {x: 90}}, "
                               "label: {text: \"█\", at: [2, -2, 0], fill: red, behind: hide}, "
                               "label: {text: \"█\", offset: [-30, 20], fill: blue}"));
    ASSERT_COLOR(2, 2, 0xFFFF0000);
    ASSERT_COLOR(2, -2, 0xFFFFFFFF);
    ASSERT_COLOR(-3, -2, 0xFF0000FF);
}

Test(billboard_kinds, the_overlay_can_follow_a_point_of_the_world)
{
    LOAD_SCENE(FRONT_VIEW(
        "group: {id: far, at: [-3, 1, 0], items: []}") "overlay: [circle: {at: \"screen([2, 3, "
                                                       "0])\", radius: 3, fill: red}, "
                                                       "circle: {at: screen('far'), radius: 3, "
                                                       "fill: blue}]");
    ASSERT_COLOR(2, 3, 0xFFFF0000);
    ASSERT_COLOR(-3, 1, 0xFF0000FF);
}

Test(grid, rules_lines_at_multiples_of_its_step)
{
    LOAD_SCENE(
        FRONT_VIEW("grid: {plane: xy, size: [8, 6], step: [2, 3], stroke: red, stroke_width: 2}"));
    cr_assert_float_eq(coverage_in(0, 35, 100, 36), 5 * 2, 0.01);
    cr_assert_float_eq(coverage_in(40, 0, 41, 100), 3 * 2, 0.01);
    ASSERT_COLOR(4, 1, 0xFFFF0000);
}

Test(axes, leave_out_numbers_that_would_crowd)
{
#define RULER(step)                                                                               \
    FRONT_VIEW("axes: {x: [-4, 4], y: [0, 0], z: [0, 0], labels: [], text_size: 14, ticks: " step \
               "}")
    LOAD_SCENE(RULER("2"));
    double spaced = coverage_in(0, 57, 100, 80);
    cr_assert_gt(spaced, 20);
    LOAD_SCENE(RULER("0.25"));
    cr_assert_float_eq(coverage_in(0, 57, 100, 80), spaced, 1);
}

Test(axes, have_ticks_numbers_names_and_colours)
{
    LOAD_SCENE(FRONT_VIEW("axes: {x: [-4, 3], y: [-4, 3], ticks: 2, numbers: false, labels: [], "
                          "colors: [red, lime, blue], stroke_width: 2}"));
    ASSERT_COLOR(-3, 0, 0xFFFF0000);
    ASSERT_COLOR(0, -3, 0xFF00FF00);
    ASSERT_COLOR(-2, -0.3, 0xFFFF0000);
    ASSERT_COLOR(-3, -0.3, 0);
    cr_assert_eq(coverage_in(20, 57, 40, 70) + coverage_in(88, 40, 100, 60), 0);
    LOAD_SCENE(FRONT_VIEW("axes: {x: [-4, 3], y: [0, 0], z: [0, 0], ticks: 2, text_size: 9}"));
    cr_assert_gt(coverage_in(20, 57, 40, 70), 5);
    cr_assert_gt(coverage_in(88, 40, 100, 60), 5);
    cr_assert_eq(coverage_in(0, 0, 100, 38), 0);
}

Test(line_kinds, refuse_what_makes_no_sense)
{
    ASSERT_ERROR("arc: {axis: [0, 0, 0]}", "needs a direction");
    ASSERT_ERROR("arc: {between: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}", "two directions");
    ASSERT_ERROR("grid: {step: 0.001}", "limit of 1000");
    ASSERT_ERROR("axes: {ticks: 0.001}", "limit of 1000");
    ASSERT_ERROR("axes: {labels: [a, b, c, d]}", "4 names");
    ASSERT_ERROR("line: {points: [[0, 0, 0]], behind: dsh}", "dash");
}

Test(line_kinds, past_a_limit_the_message_names_it)
{
    ASSERT_ERROR("repeat: {count: 1001, items: [grid: {step: 0.02, at: [99, 0, 0]}]}",
                 "1,000,000 lines");
}
