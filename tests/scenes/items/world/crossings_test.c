// Lines and dots in depth, and outlines.
#include <math.h>

#include "base/color.h"
#include "base/random.h"
#include "tests/support/front_view.h"

#define RING "u: [0, tau], stroke_width: 6, point: "
#define LEFT_RING(more) \
    "curve: {" RING "[2.5 * cos(u) - 1.5, 2.5 * sin(u), 0], stroke: red" more "}"
#define RIGHT_RING(more) \
    "curve: {" RING "[2.5 * cos(u) + 1.5, 2.5 * sin(u), 0.01 * sin(u)], stroke: blue" more "}"

Test(crossings, rings_that_almost_touch_look_linked_in_either_order)
{
    LOAD_SCENE(FRONT_VIEW(LEFT_RING("") ", " RIGHT_RING("")));
    ASSERT_COLOR(0, 2, BLUE);
    ASSERT_COLOR(0, -2, RED);
    LOAD_SCENE(FRONT_VIEW(RIGHT_RING("") ", " LEFT_RING("")));
    ASSERT_COLOR(0, 2, BLUE);
    ASSERT_COLOR(0, -2, RED);
}

Test(crossings, translucent_rings_blend_in_depth_and_show_no_joint)
{
    LOAD_SCENE(FRONT_VIEW(LEFT_RING(", opacity: 0.5") ", " RIGHT_RING(", opacity: 0.5")));
    // A half over a half is three quarters, two thirds of it from the one on top.
    cr_assert_float_eq(color_blue(color_at(0, 2)), 170, 2);
    cr_assert_float_eq(color_red(color_at(0, -2)), 170, 2);
    for (int degrees = 0; degrees < 360; degrees++) {
        double x = 2.5 * cos(degrees * M_PI / 180) - 1.5, y = 2.5 * sin(degrees * M_PI / 180);
        if (fabs(x) > 0.7) {
            cr_assert_float_eq(color_alpha(color_at(x, y)), 128, 12, "at %d degrees", degrees);
            cr_assert_float_eq(color_alpha(color_at(-x, y)), 128, 12, "at %d degrees", degrees);
        }
    }
}

Test(crossings, lines_in_one_plane_keep_the_order_of_the_file)
{
    LOAD_SCENE(FRONT_VIEW("group: {rotate: {x: -60}, stroke_width: 6, items: ["
                          "{curve: {point: [u, sin(u), 0], u: [-4, 4], stroke: red}},"
                          "{line: {points: [[-4, 0, 0], [4, 0, 0]], stroke: blue}}]}"));
    for (int x = -35; x <= 35; x++)
        ASSERT_COLOR(x / 10.0, 0, BLUE);
}

Test(crossings, a_line_passes_between_dots_and_under_one_that_lies_on_it)
{
    LOAD_SCENE(FRONT_VIEW("repeat: {count: 3, items: [{dot: {at: [3 * i - 3, 0, (i - 1) / 2], "
                          "radius: 8, fill: blue}}]},"
                          "line: {points: [[-4, 0, 0], [4, 0, 0]], stroke: red, stroke_width: 4}"));
    ASSERT_COLOR(-3, 0, RED);
    ASSERT_COLOR(0, 0, BLUE);
    ASSERT_COLOR(3, 0, BLUE);
    LOAD_SCENE(FRONT_VIEW("dot: {radius: 8, fill: blue},"
                          "line: {points: [[-4, 0, -20], [4, 0, 20]], stroke: red}"));
    ASSERT_COLOR(0.5, 0, BLUE);
}

Test(crossings, a_translucent_arrow_has_one_shade)
{
    LOAD_SCENE(FRONT_VIEW("arrow: {from: [-4, 0, 0], to: [4, 0, 0], head: both, opacity: 0.5, "
                          "stroke_width: 6}"));
    for (int x = -30; x <= 30; x++)
        cr_assert_float_eq(color_alpha(color_at(x / 10.0, 0)), 128, 1);
}

Test(crossings, a_translucent_line_shows_no_beads_where_glass_starts)
{
    LOAD_SCENE(FRONT_VIEW("face: {points: [[0, -1, 1], [5, -1, 1], [5, 1, 1], [0, 1, 1]], "
                          "fill: '#ff000080'}, line: {points: [[-4, 0, 0], [4, 0, 0]], "
                          "stroke: '#00000080', stroke_width: 8}"));
    cr_assert_float_eq(color_alpha(color_at(-0.2, 0)), 128, 1);
    cr_assert_float_eq(color_alpha(color_at(0.2, 0)), 192, 1);
}

Test(crossings, an_arrowhead_passes_behind_a_nearer_line)
{
    LOAD_SCENE(FRONT_VIEW("line: {points: [[2, -4, 1], [2, 4, 1]], stroke: red, stroke_width: 4},"
                          "arrow: {to: [4, 0, 0], stroke: blue, head_size: 28}"));
    ASSERT_COLOR(2, 0.4, RED);
    ASSERT_COLOR(2.4, 0.2, BLUE);
}

/// Straight lines across and down, each with a random depth at either end: no order of whole lines
/// will do.
Test(crossings, a_random_weave_has_the_nearer_line_on_top_at_every_crossing)
{
    enum {
        LINES = 8
    };
    for (uint64_t seed = 0; seed < 5; seed++) {
        random_stream random = {seed};
        double depths[2][LINES][2];
        const char *text = FRONT_CAMERA "world:\n";
        for (int i = 0; i < 2 * LINES; i++) {
            double *z = depths[i % 2][i / 2], at = floor(i / 2.0) - 3.5;
            z[0] = random_below(&random, 1000) / 100.0;
            z[1] = random_below(&random, 1000) / 100.0;
            text = format_text(
                "%s- line: {points: [[%g, %g, %g], [%g, %g, %g]], stroke: %s, stroke_width: 4}\n",
                text, i % 2 ? at : -4.5, i % 2 ? -4.5 : at, z[0], i % 2 ? at : 4.5,
                i % 2 ? 4.5 : at, z[1], i % 2 ? "blue" : "red");
        }
        LOAD_SCENE(text);
        for (int row = 0; row < LINES; row++) {
            for (int column = 0; column < LINES; column++) {
                double red = maths_mix(depths[0][row][0], depths[0][row][1], (column + 1) / 9.0);
                double blue =
                    maths_mix(depths[1][column][0], depths[1][column][1], (row + 1) / 9.0);
                if (fabs(red - blue) > 0.01)
                    ASSERT_COLOR(column - 3.5, row - 3.5, red > blue ? RED : BLUE);
            }
        }
    }
}

Test(outlines, silhouette_leaves_out_the_creases)
{
    // Seen along a diagonal of its base, a cube of side 4 is 4 high and 4 sqrt(2) wide.
    LOAD_SCENE(FRONT_VIEW("box: {size: 4, rotate: {y: 45}, fill: none, stroke: red, "
                          "stroke_width: 4, edges: silhouette}"));
    ASSERT_COLOR(0, 0, 0);
    ASSERT_COLOR(1, 2, RED);
    ASSERT_COLOR(2 * sqrt(2), 0, RED);
}

Test(outlines, follow_a_fold_within_a_warped_face)
{
    // Whichever diagonal splits it, the face turns over there, and closes a side of the picture.
    LOAD_SCENE(FRONT_VIEW("face: {points: [[-3, -3, 0], [0, 1, 4], [3, -3, 0], [0, 3, -4]], "
                          "fill: blue, stroke: red, stroke_width: 4}"));
    for (int x = -25; x <= 25; x++) {
        int y = 99;
        while (color_alpha(scene_pixel(0, 50 + x, y)) < 255)
            y--;
        cr_assert_eq(scene_pixel(0, 50 + x, y), RED, "at %d", x);
    }
}

/// Such a mesh is painted by the depth test, and only its parts near the lines are projected.
Test(occlusion, a_dense_mesh_hides_lines_and_dots)
{
    LOAD_SCENE(FRONT_VIEW("sphere: {radius: 3, sides: 256, fill: blue},"
                          "line: {points: [[-4, -4, 0], [4, 4, 0]], stroke: red, stroke_width: 4},"
                          "dot: {at: [-2, 1, 0], fill: red}, dot: {at: [2, -1, 3], fill: red}"));
    for (int i = -38; i <= 38; i++)
        if (fabs(abs(i) * sqrt(2) - 30) > 2)
            ASSERT_COLOR(i / 10.0, i / 10.0, abs(i) * sqrt(2) < 30 ? BLUE : RED);
    ASSERT_COLOR(-2, 1, BLUE);
    ASSERT_COLOR(2, -1, RED);
}

#define RED_CURVE(y, more) \
    FRONT_VIEW("curve: {point: [u, '" y "', 0], u: [-4, 4], stroke: red, stroke_width: 4" more "}")

Test(outlines, a_curve_breaks_at_a_jump_but_not_where_it_is_steep)
{
    LOAD_SCENE(RED_CURVE("2 * floor(u / 2)", ""));
    ASSERT_COLOR(0, -1, 0);
    ASSERT_COLOR(2, 1, 0);
    ASSERT_COLOR(1.9, 0, RED);
    ASSERT_COLOR(2.1, 2, RED);
    LOAD_SCENE(RED_CURVE("2 * floor(u / 2)", ", steps: 256"));
    ASSERT_COLOR(2, 1, RED);
    LOAD_SCENE(RED_CURVE("clamp(1e5 * (u - 0.01), -2, 2)", ""));
    ASSERT_COLOR(0, 1, RED);
}

#define GROOVED(depth)                                               \
    FRONT_VIEW("surface: {rotate: {x: 90}, y: '" depth               \
               "', x: [-4, 4], z: [-4, 4], steps: 160, crease: 28, " \
               "fill: none, stroke: red, stroke_width: 2, edges: creases}")

Test(outlines, leave_out_ragged_creases_but_keep_one_that_fades_away)
{
    LOAD_SCENE(GROOVED("abs(z) * max(0, 1 - (x / 4) ^ 2)"));
    ASSERT_COLOR(0, 0, RED);
    ASSERT_COLOR(3.7, 0, 0);
    LOAD_SCENE(GROOVED("0.05 * random(floor(20 * x + 100.5) + 300 * floor(20 * z + 100.5)) * "
                       "(abs(z) < 0.12) * (abs(x) < 3)"));
    cr_assert_eq(coverage_in(15, 15, 85, 85), 0);
}
