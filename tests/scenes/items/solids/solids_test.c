#include <math.h>

#include "tests/support/front_view.h"

Test(solid_kinds, cover_the_areas_of_their_outlines)
{
    ASSERT_AREA("face: {points: [[0, 0, 0], [2, 0, 0], [2, 2, 0], [1, 1, 0], [0, 2, 0]]}", 300);
    ASSERT_AREA("box: {size: [4, 2, 1]}", 800);
    ASSERT_AREA("box: {size: [4, 2, 0]}", 800);
    ASSERT_AREA("box: {size: [4, 2, 1], rotate: {y: 90}, scale: [1, -1, 3]}", 600);
    ASSERT_AREA("sphere: {radius: 3}", 900 * M_PI);
    ASSERT_AREA("cylinder: {radius: 2, height: 3}", 1200);
    ASSERT_AREA("cylinder: {radius: 2, sides: 4, rotate: {x: 90}}", 800);
    ASSERT_AREA("cylinder: {radius: 1, from: [-1, -2, 0], to: [2, 2, 0]}", 1000);
    ASSERT_AREA("cone: {radius: 2, height: 3}", 600);
    ASSERT_AREA("cone: {radius: 2, top_radius: 1, height: 4}", 1200);
    ASSERT_AREA("torus: {radius: 3, tube_radius: 1, rotate: {x: 90}}", 1200 * M_PI);
    ASSERT_AREA("hexahedron: {radius: sqrt(12)}", 1600);
    ASSERT_AREA("octahedron: {radius: 3}", 1800);
    ASSERT_AREA("prism: {points: [[0, 0], [2, 0], [0, 3]], depth: 4, rotate: {y: 90}}", 1200);
    ASSERT_AREA("prism: {points: [[0, 0], [2 + t, 0], [0, 3]]}", 300);
    ASSERT_AREA("surface: {y: z, x: [0, 3], z: [0, 2], steps: 3}", 600);
    ASSERT_AREA("surface: {point: [u * cos(v), u * sin(v), t], u: [1, 3], v: [0, 2 * pi]}",
                800 * M_PI);
    ASSERT_AREA("sphere: {radius: 0}, cone: {radius: 0}, box: {size: 0}, torus: {tube_radius: 0}",
                0);
}

Test(solid_kinds, a_cone_points_to_its_second_point)
{
    LOAD_SCENE(FRONT_VIEW("cone: {from: [-3, 0, 0], to: [3, 0, 0], radius: 2, fill: red}"));
    ASSERT_COLOR(-2.5, 1.5, 0xFFFF0000);
    ASSERT_COLOR(2.5, 1.5, 0);
}

Test(solid_kinds, more_shapes_than_a_thread_keeps_are_all_drawn)
{
    ASSERT_AREA("repeat: {count: 80, items: [cone: {radius: 0.5, top_radius: i / 160, height: 1, "
                "at: [i % 10 - 4.5, floor(i / 10) - 4, 0]}]}",
                80 * (50 + 39.5 * 10 / 16));
}

Test(solid_kinds, a_box_takes_a_colour_for_each_face)
{
    LOAD_SCENE(FRONT_CAMERA
               "light: none\n"
               "defaults: {box: {colors: [red, lime, blue, yellow, none, cyan]}}\n"
               "world: [box: {at: [-3, 0, 0], rotate: {y: -90}}, box: {rotate: {x: 90}}, "
               "box: {at: [3, 0, 0]}]");
    ASSERT_COLOR(-3, 0, 0xFFFF0000);
    ASSERT_COLOR(0, 0, 0xFF0000FF);
    ASSERT_COLOR(3, 0, 0xFF00FFFF);
}

Test(solid_kinds, a_curved_solid_outlines_only_its_silhouette)
{
    ASSERT_AREA("sphere: {radius: 4, fill: none, stroke: black, stroke_width: 2}", 160 * M_PI);
    LOAD_SCENE(FRONT_VIEW("sphere: {radius: 4, fill: none, stroke: black, edges: all, sides: 8}"));
    cr_assert_gt(coverage_in(30, 30, 70, 70), 50);
}

/// The silhouette of a torus seen askew is the two curves parallel to an ellipse. One is as much
/// longer than the ellipse as the other is shorter, and Ramanujan gives the ellipse's length.
Test(solid_kinds, a_silhouette_on_a_saddle_is_stroked_once)
{
    for (int degrees = 40; degrees < 90; degrees += 7) {
        const char *scene = format_text(
            FRONT_VIEW("torus: {radius: 3.5, tube_radius: 1.2, rotate: {x: %d}, sides: 128, "
                       "fill: none, stroke: black, stroke_width: 0.5}"),
            degrees);
        LOAD_SCENE(scene);
        double a = 35, b = 35 * sin(degrees * M_PI / 180);
        double ellipse = M_PI * (3 * (a + b) - sqrt((3 * a + b) * (a + 3 * b)));
        cr_assert_float_eq(scene_coverage(0), 2 * ellipse * 0.5, 0.015 * ellipse,
                           "at %d degrees it covers %g, not %g", degrees, scene_coverage(0),
                           ellipse);
    }
}

Test(solid_kinds, of_two_alike_the_later_shows_even_where_a_third_grazes_them)
{
    LOAD_SCENE("size: [400, 400]\nlight: none\nbackground: black\n"
               "defaults: {sphere: {sides: 128}}\n"
               "world: [sphere: {fill: blue}, sphere: {fill: red}, "
               "sphere: {fill: green, rotate: {x: 10}}]");
    int blue = 0;
    for (int i = 0; i < 400 * 400; i++)
        blue += (scene_pixel(0, i % 400, i / 400) & 0xFF) > 16;
    cr_assert_eq(blue, 0);
}

Test(surface, takes_its_colours_from_a_map)
{
    LOAD_SCENE(FRONT_VIEW("surface: {y: z, x: [-4, 4], z: [-3, 3], steps: 3, shading: flat}"));
    ASSERT_COLOR(0, -2, 0xFF440154);
    ASSERT_COLOR(0, 0, 0xFF21918C);
    ASSERT_COLOR(0, 2, 0xFFFDE725);
    LOAD_SCENE(
        FRONT_VIEW("surface: {y: z + t, x: [-4, 4], z: [-3, 3], steps: [4, 1], "
                   "colors: [black, white], color_by: x, color_range: [0, 5], shading: flat}"));
    ASSERT_COLOR(-3, 0, 0xFF000000);
    ASSERT_COLOR(1, 0, 0xFF333333);
    ASSERT_COLOR(3, 0, 0xFF999999);
    LOAD_SCENE(FRONT_VIEW("surface: {point: [u, v, 0], color_by: 7, colors: coolwarm}"));
    ASSERT_COLOR(0.5, 0.5, 0xFFDDDDDD);
    LOAD_SCENE(FRONT_VIEW("surface: {y: z, fill: red}"));
    ASSERT_COLOR(0, 0, 0xFFFF0000);
}

Test(solid_kinds, refuse_what_makes_no_sense)
{
    ASSERT_ERROR("face: {points: [[0, 0, 0], [1, 0, 0]]}", "points");
    ASSERT_ERROR("sphere: {radius: -1}", "must not be negative");
    ASSERT_ERROR("sphere: {sides: 1025}", "from 3 to 1024");
    ASSERT_ERROR("cylinder: {from: [1, 1, 1]}", "'from' needs 'to'");
    ASSERT_ERROR("torus: {radius: 1e-300, tube_radius: 1e300}", "a million times");
    ASSERT_ERROR("box: {colors: [red, 3]}", "list of colours");
    ASSERT_ERROR("box: {colors: [red, \"#12\"]}", "#12");
    ASSERT_ERROR("repeat: {count: 3, items: [surface: {y: t, steps: 1000}]}", "2,000,000 faces");
    ASSERT_ERROR("surface: {}", "either 'y' or 'point'");
    ASSERT_ERROR("surface: {y: 0, steps: 1001}", "from 1 to 1000");
    ASSERT_ERROR("surface: {y: 0, steps: 2.5}", "whole numbers");
    ASSERT_ERROR("surface: {y: 0, colors: []}", "at least one colour");
    ASSERT_ERROR("surface: {y: 0, colors: virdis}", "viridis");
    ASSERT_ERROR("surface: {y: '[1, 2][x + 9]'}", "where x is -1");
}
