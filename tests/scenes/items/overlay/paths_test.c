// Paths, gradients, clips and fades, as scenes write them.
#include <criterion/criterion.h>
#include <math.h>

#include "base/color.h"
#include "tests/support/scenes.h"

#define OVERLAY(items) "size: [100, 100]\nbackground: transparent\noverlay: [" items "]"

static void expect_area(const char *scene, double expected)
{
    LOAD_SCENE(scene);
    double area = scene_coverage(0);
    cr_expect(fabs(area - expected) <= 0.005 * expected, "%s covers %g, not %g", scene, area,
              expected);
}

static void expect_color(int32_t x, int32_t y, tempera_color expected)
{
    tempera_color found = scene_pixel(0, x, y);
    cr_expect_leq(color_distance(found, expected), 1, "%08x is not %08x at %d, %d", found, expected,
                  x, y);
}

Test(paths, a_path_is_filled_by_its_rule_or_is_a_line)
{
    expect_area(OVERLAY("path: {d: 'M10 10h80v80H10z M30 30h20v20H30z'}"), 6400);
    expect_area(OVERLAY("path: {d: 'M10 10h80v80H10z M30 30h20v20H30z', fill_rule: evenodd}"),
                6000);
    expect_area(OVERLAY("path: {d: 'M10 10h80v80H10z M30 30v20h20V30z'}"), 6000);
    expect_area(OVERLAY("path: {d: 'M-20 0a20 10 0 0 0 40 0', fill: red, at: [50, 50], scale: 2}"),
                400 * M_PI);
    expect_area(OVERLAY("path: {d: 'M10 10h{30 + frame}v40', cap: butt, join: miter}"), 140);
    expect_area(OVERLAY("path: {d: 'M10 10h80', cap: butt, stroke_width: 4, trim: 0.25}"), 80);
}

Test(paths, bad_path_data_is_an_error_that_quotes_its_place)
{
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("path: {d: 'M0 0 L10 z'}")),
                 "at character 10 of 'd', after 'M0 0 L10 ', a number is missing");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("path: {d: '10 10'}")), "must start with M");
}

Test(paths, expressions_find_places_along_an_outline)
{
    LOAD_SCENE(
        OVERLAY("group: {at: [5, 5], items: [path: {id: p, d: 'M0 0h30v10', scale: 2}]},"
                "circle: {id: c, at: [50, 50], radius: 10},"
                "text: {id: out, text: '{along(p, 0.5).x:.1f} {along(p, 7).y:.1f} "
                "{angle_along(p, 0.9):.0f} {along(c, 0.25).y:.2f} {angle_along(c, 0.5):.0f}'}"));
    cr_assert_str_eq(scene_text("out", 0), "45.0 25.0 90 60.00 -90");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("text: {id: a, text: x}, point: {at: 'along(a, 0)'}")),
                 "no outline");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("path: {id: a, d: 'M0 0h9', at: 'along(a, 0)'}")), "itself");
}

Test(paths, a_fill_follows_its_outline_in)
{
#define SQUARE(keys) OVERLAY("rect: {at: [50, 50], size: 60, fill: red, " keys "}")
    expect_area(SQUARE("trim: 0, stroke: blue"), 0);
    expect_area(OVERLAY("circle: {at: [50, 50], trim: 0}"), 0);
    expect_area(SQUARE("trim: 0.25"), 120 + M_PI);
    LOAD_SCENE(SQUARE("trim: 0.75, stroke: blue"));
    expect_color(50, 50, 0x80FF0000);
    expect_area(SQUARE("trim: 1"), 3600);
}

Test(gradients, they_run_across_the_box_of_a_fill_a_stroke_or_a_background)
{
#define BAR(keys) OVERLAY("rect: {at: [50.5, 50.5], size: [80, 40], " keys "}")
    LOAD_SCENE(BAR("fill: {gradient: [black, red, white]}"));
    expect_color(30, 50, 0xFF800000);
    expect_color(70, 35, 0xFFFF8080);
    LOAD_SCENE(BAR("angle: 90, fill: {gradient: [black, red], offsets: [0.5, 1]}"));
    expect_color(50, 40, 0xFF000000);
    expect_color(50, 70, 0xFF800000);
    LOAD_SCENE(BAR("fill: {gradient: [red, none], radial: true}"));
    expect_color(70, 50, 0x80FF0000);
    expect_color(50, 60, 0x80FF0000);
    LOAD_SCENE(BAR("stroke: {gradient: [black, blue], angle: 90}, stroke_width: 10, opacity: 0.5"));
    expect_color(10, 35, 0x80000033);
    LOAD_SCENE("size: [9, 9]\nbackground: {gradient: viridis, angle: 90}");
    expect_color(0, 4, 0xFF21918C);
    LOAD_SCENE(
        OVERLAY("group: {fill: {gradient: [black, red]}, items: [polygon: {at: [50.5, 50.5], "
                "angle: 90, points: [[-20, -9], [20, -9], [20, 9], [-20, 9]]}]}"));
    expect_color(50, 60, 0xFFBF0000);
}

Test(gradients, they_run_across_an_underline_a_brace_and_a_listing)
{
#define RAMP "fill: {gradient: [black, red]}"
    LOAD_SCENE(OVERLAY("underline: {of: [[15.5, 20], [85.5, 42]], stroke_width: 10, " RAMP "}"));
    expect_color(30, 50, 0xFF400000);
    // Its arms are 15 below or above its ends, and the gradient runs to the right either way.
    LOAD_SCENE(OVERLAY("brace: {from: [0.5, 10], to: [100.5, 10], gap: 0, depth: 30, " RAMP "}, "
                       "brace: {from: [100.5, 90], to: [0.5, 90], gap: 0, depth: 30, " RAMP "}"));
    expect_color(25, 25, 0xFF400000);
    expect_color(25, 75, 0xFF400000);
    // Two full blocks, each 0.602 em wide.
    LOAD_SCENE(OVERLAY("code: {text: \u2588\u2588, at: [50.5, 50], size: 66.4, " RAMP "}"));
    expect_color(30, 50, 0xFF400000);
}

Test(gradients, mistakes_are_named)
{
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("rect: {fill: {gradient: virdis}}")), "viridis");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("rect: {fill: {gradient: [red]}}")), "two colours");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("rect: {fill: {gradient: [red, 3]}}")), "entry 2");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("rect: {fill: {gradiant: [red, blue]}}")), "gradient");
    ASSERT_HOLDS(ERRORS_OF(OVERLAY("rect: {fill: {gradient: [red, blue], offsets: [0]}}")),
                 "1 numbers for 2");
    ASSERT_HOLDS(ERRORS_OF("world: [box: {fill: {gradient: [red, blue]}}]"),
                 "cannot have a gradient");
}

Test(clips, a_group_shows_where_its_clip_would_paint)
{
#define CLIPPED(clip)                                       \
    OVERLAY("group: {at: [50, 50], fill: none, clip: " clip \
            ", items: [rect: {size: 99, fill: red}]}")
    expect_area(CLIPPED("{circle: {radius: 20}}"), 400 * M_PI);
    expect_area(CLIPPED("{circle: {radius: 20, stroke: red, stroke_width: 4}}"), 160 * M_PI);
    expect_area(CLIPPED("[rect: {size: 20}, path: {d: 'M0 0v20h20V0z'}]"), 700);
    expect_area(CLIPPED("{path: {d: 'M0 0h30v30H0z M5 5h10v10H5z', fill_rule: evenodd}}"), 800);
    expect_area(CLIPPED("{circle: {radius: 0}}"), 0);
    ASSERT_HOLDS(ERRORS_OF(CLIPPED("{view: {background: red}}")), "a clip cannot hold");
}

Test(fades, an_outlined_shape_or_a_group_fades_as_one_picture)
{
    LOAD_SCENE(OVERLAY("rect: {at: [50, 50], size: 60, fill: red, stroke: blue, stroke_width: 20, "
                       "opacity: 0.5}"));
    expect_color(25, 50, 0x800000FF);
    LOAD_SCENE(OVERLAY("group: {opacity: 0.5, items: [group: {opacity: 0.5, items: ["
                       "circle: {at: [40, 50], radius: 30, fill: red}, "
                       "circle: {at: [60, 50], radius: 30, fill: blue}]}]}"));
    expect_color(20, 50, 0x40FF0000);
    expect_color(50, 50, 0x400000FF);
}

Test(fades, a_translucent_shaft_in_pieces_does_not_show_through_its_head)
{
    LOAD_SCENE(
        OVERLAY("path: {d: 'M0 9h9M0 50.5h90', stroke: '#0000ff80', stroke_width: 8, head: end}"));
    for (int32_t x = 0; x < 86; x++)
        expect_color(x, 50, 0x800000FF);
}

Test(paths, a_polygon_that_crosses_itself_fills_alike_in_the_world)
{
    LOAD_SCENE("size: [100, 100]\nbackground: transparent\ncamera: {at: [0, 0, 5]}\n"
               "world: [face: {points: [[0, 1, 0], [0.59, -0.81, 0], [-0.95, 0.31, 0], "
               "[0.95, 0.31, 0], [-0.59, -0.81, 0]]}]");
    cr_assert_eq(color_alpha(scene_pixel(0, 50, 50)), 255);
    LOAD_SCENE(
        OVERLAY("polygon: {at: [50, 50], points: [[0, -40], [24, 32], [-38, -12], [38, -12], "
                "[-24, 32]]}"));
    cr_assert_eq(color_alpha(scene_pixel(0, 50, 50)), 255);
}

/// With this camera a unit of the world is 100 pixels, and the origin is in the middle.
#define FLAT(items)                                                                \
    "size: [100, 100]\nbackground: transparent\nlight: none\n"                     \
    "camera: {at: [0, 0, 5], look_at: [0, 0, 0], fov: 2 * atan(0.1) * 180 / pi}\n" \
    "world: [" items "]"

Test(paths, a_path_or_text_lies_flat_in_the_world_as_the_overlay_paints_it)
{
    expect_area(FLAT("path: {d: 'M-40 -40h80v80h-80z M0 0h20v20H0z', fill_rule: evenodd}"), 6000);
    cr_assert(!scene_pixel(0, 60, 60) && scene_pixel(0, 60, 40));
    expect_area(FLAT("path: {d: 'M-30 0h60', stroke_width: 10, cap: butt, pixels: 200, trim: 0.5}"),
                75);
    LOAD_SCENE(OVERLAY("math: {tex: '\\frac{a}{b}', size: 40, at: [10, 60]}"));
    expect_area(FLAT("math: {tex: '\\frac{a}{b}', size: 40, at: [-0.4, -0.1, 0]}"),
                scene_coverage(0));
    LOAD_SCENE(OVERLAY("text: {text: Bg, size: 60, at: [10, 60]}"));
    expect_area(FLAT("text: {text: Bg, size: 60, at: [-0.4, -0.1, 0]}"), scene_coverage(0));
    LOAD_SCENE(
        FLAT("face: {points: [[-1, -1, 0], [1, -1, 0], [0, 2, 0]], fill: blue}, "
             "path: {d: 'M-39.5 0h80v20h-80z', fill: {gradient: [black, red]}, opacity: 0.5}"));
    expect_color(50, 60, 0xFF400080);
}
