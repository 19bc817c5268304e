// Graphs, curves and surfaces where their formulas have poles, jumps and gaps.
#include "base/maths.h"
#include "tests/support/front_view.h"

/// The ranges span the picture, and only the graph shows.
#define GRAPH(ranges, keys)                                                                 \
    "size: [100, 100]\nbackground: transparent\noverlay: [axes: {at: [50, 50], size: 100, " \
    "stroke: '#0000', ticks: 0, " ranges ", plot: {stroke: red, stroke_width: 2, " keys "}}]\n"

Test(graphs, a_pole_on_a_sample_is_reached_from_both_sides)
{
    LOAD_SCENE(GRAPH("x: [-4, 4], y: [-4, 4]", "y: 1 / x"));
    cr_assert(coverage_in(51, 0, 56, 1) > 1.5 && coverage_in(44, 99, 49, 100) > 1.5);
    cr_assert_eq(coverage_in(48, 30, 52, 70), 0);
}

Test(graphs, a_pole_too_narrow_for_any_sample_runs_to_both_edges)
{
    LOAD_SCENE(GRAPH("x: [0, 100], y: [-1, 1]", "y: 1e-6 / (x - 30.123)"));
    cr_assert(coverage_in(28, 0, 33, 1) > 1.5 && coverage_in(28, 99, 33, 100) > 1.5);
    LOAD_SCENE(GRAPH("x: [0, 100], y: [-1, 1]", "y: 1e-6 / (x - 30.123) ^ 2"));
    cr_assert(coverage_in(28, 0, 33, 1) > 1.5 && coverage_in(0, 55, 100, 100) == 0);
}

Test(graphs, a_jump_is_open_but_a_steep_slope_is_not)
{
    LOAD_SCENE(GRAPH("x: [0, 2], y: [-0.5, 1.5]", "y: floor(x + 0.013)"));
    cr_assert(coverage_in(0, 30, 100, 70) == 0 && coverage_in(47, 74, 48, 76) > 1.9 &&
              coverage_in(51, 24, 52, 26) > 1.9);
    LOAD_SCENE(GRAPH("x: [0, 2], y: [-0.5, 1.5]", "y: 'clamp(1e7 * (x - 0.987), 0, 1)'"));
    cr_assert_float_eq(coverage_in(0, 30, 100, 70), 2 * 40, 2);
}

Test(graphs, a_wave_in_step_with_the_samples_fills_its_band)
{
    LOAD_SCENE(GRAPH("x: [0, 1], y: [-2, 2]", "y: sin(tau * 256 * x)"));
    cr_assert_gt(coverage_in(0, 27, 100, 73), 0.98 * 100 * 46);
    cr_assert_eq(coverage_in(0, 0, 100, 23), 0);
}

Test(graphs, a_graph_is_drawn_up_to_where_it_has_no_value)
{
    // A half circle of radius 40 and a pen of 2, with round caps.
    LOAD_SCENE(GRAPH("x: [-5, 5], y: [-5, 5]", "y: sqrt(16 - x ^ 2)"));
    cr_assert_float_eq(scene_coverage(0), 2 * 40 * MATHS_PI + MATHS_PI, 3);
    LOAD_SCENE(GRAPH("x: [-5, 5], y: [-5, 5]", "y: 'max(sqrt(x), 1) + if(log(x) > 0, 0, 0)'"));
    cr_assert(coverage_in(0, 0, 48, 100) == 0 && coverage_in(55, 39, 56, 41) > 1.9);
}

Test(graphs, given_steps_stay_straight)
{
    LOAD_SCENE(GRAPH("x: [-1, 1], y: [-1, 1]", "y: x ^ 2 - 0.5, steps: 1"));
    cr_assert_float_eq(coverage_in(0, 24, 100, 26), 200, 1);
}

Test(graphs, gaps_in_lists_break_the_line_and_a_lone_value_shows)
{
    LOAD_SCENE(GRAPH("x: [0, 5], y: [0, 2]", "y: 'sqrt([1, 1, -1, 1, -1, 1])'"));
    cr_assert(coverage_in(0, 49, 20, 51) > 39 && coverage_in(23, 0, 56, 100) == 0 &&
              coverage_in(57, 47, 63, 53) > 10);
}

Test(graphs, only_plotted_keys_allow_gaps)
{
    ASSERT_ERROR("dot: {at: [1 / frame, 0, 0]}", "division by zero");
    ASSERT_HOLDS(ERRORS_OF(GRAPH("x: [0, 1]", "y: '[1, 2][x + 5]'")), "where x is");
}

Test(graphs, curves_break_at_gaps_and_poles)
{
    LOAD_SCENE(
        FRONT_VIEW("curve: {point: [u, sqrt(u ^ 2 - 4) * 0, 0], u: [-4, 4], steps: 7, cap: butt}"));
    cr_assert_float_eq(scene_coverage(0), 2 * 40, 1);
    LOAD_SCENE(FRONT_VIEW("curve: {point: [u, 1 / (u - 0.05), 0], u: [-4, 4], steps: 16}"));
    cr_assert(coverage_in(48, 35, 53, 65) == 0 && coverage_in(50, 0, 56, 1) > 1 &&
              coverage_in(45, 99, 51, 100) > 1);
    LOAD_SCENE("size: [100, 100]\nbackground: transparent\noverlay: [curve: {point: [u, 50 + 0 * "
               "sqrt(abs(u - 50) - 20)], u: [10, 90], steps: 7, cap: butt}]");
    cr_assert_float_eq(scene_coverage(0), 2 * 40, 1);
}

#define FROM_ABOVE(keys) "surface: {rotate: {x: 90}, x: [-4, 4], z: [-4, 4], " keys "}"

Test(graphs, a_surface_has_a_clean_edge_at_a_gap)
{
    // Whole cells alone would cover only 80% of the disc.
    ASSERT_AREA(FROM_ABOVE("y: sqrt(9 - x ^ 2 - z ^ 2), steps: 16"), 900 * MATHS_PI);
    ASSERT_AREA(FROM_ABOVE("y: sqrt(9 - x ^ 2 - z ^ 2), steps: 16, shading: flat"), 900 * MATHS_PI);
    ASSERT_AREA(FROM_ABOVE("y: sqrt(-1 - x ^ 2)"), 0);
}

Test(graphs, a_surface_has_no_hole_at_a_removable_point)
{
    LOAD_SCENE(FRONT_VIEW(FROM_ABOVE("y: 'sin(hypot(x, z)) / hypot(x, z)', steps: 8")));
    cr_assert_float_eq(scene_coverage(0), 6400, 0.01);
}
