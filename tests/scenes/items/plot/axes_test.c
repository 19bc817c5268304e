#include "tests/support/preview.h"

Test(overlay_axes, map_values_to_pixels)
{
    preview_draw_on(
        "white",
        "axes: {id: a, at: [50, 50], size: 60, x: [-1, 2], y: [0, 6], text_size: 6, grid: true, "
        "labels: [x, y], plot: [{y: 4, stroke: red}, {points: [[1, 1], [1, 99]], stroke: lime}]},"
        "point: {at: 'a.origin + [2, 2] * a.unit', fill: blue}");
    cr_assert(preview_pixel(30, 40) == 0xFFFF0000 && preview_pixel(60, 25) == 0xFF00FF00 &&
              preview_pixel(80, 60) == 0xFF0000FF);
    cr_assert_eq(preview_pixel(60, 15), 0xFFFFFFFF);
    cr_assert(color_red(preview_pixel(40, 33)) < 128 && color_red(preview_pixel(50, 80)) < 128);
}

Test(overlay_axes, a_graph_breaks_at_a_pole_but_not_where_it_is_steep)
{
#define GRAPH(y) \
    "axes: {at: [50, 50], size: 60, x: [0, 3], y: [-9, 9], plot: {y: " y ", stroke: red}}"
    preview_draw_on("white", GRAPH("1 / (x - 2.001)"));
    cr_assert_eq(preview_pixel(60, 45), 0xFFFFFFFF);
    preview_draw_on("white", GRAPH("1e5 * (x - 2.001)"));
    cr_assert_eq(preview_pixel(60, 45), 0xFFFF0000);
}

Test(overlay_axes, errors_name_their_cause)
{
    preview_expect_error("axes: {x: [3, 3]}", "same value");
    preview_expect_error("axes: {ticks: 0.0001}", "limit of 1000");
    preview_expect_error("axes: {plot: {stroke: red}}", "either 'y' or 'points'");
    preview_expect_error("axes: {labels: [a, b, c]}", "two axes");
}
