#include <criterion/criterion.h>
#include <string.h>
#include <tempera/renderer.h>

#include "base/vector.h"
#include "tests/support/preview.h"

static void assert_area(const char *items, double expected)
{
    preview_draw_on("transparent", items);
    double area = scene_coverage(0);
    cr_expect(fabs(area - expected) <= 0.005 * expected, "%s covers %g, not %g", items, area,
              expected);
}

static box2 ink_of(const char *items)
{
    preview_draw_on("transparent", items);
    box2 ink = BOX2_EMPTY;
    for (int y = 0; y < PREVIEW_SIDE; y++)
        for (int x = 0; x < PREVIEW_SIDE; x++)
            if (color_alpha(preview_pixel(x, y)) > 127)
                ink = box2_include(box2_include(ink, (vec2){x, y}), (vec2){x + 1, y + 1});
    return ink;
}

static void assert_ink(const char *items, box2 expected)
{
    box2 ink = ink_of(items);
    cr_expect_arr_eq(&ink, &expected, sizeof ink, "%s spans %g, %g to %g, %g", items, ink.low.x,
                     ink.low.y, ink.high.x, ink.high.y);
}

Test(overlay, the_five_shapes_cover_their_areas)
{
    assert_area("point: {at: [50, 50], radius: 9}", 81 * M_PI);
    assert_area("circle: {at: [50, 50], radius: 30}", 900 * M_PI);
    assert_area("circle: {at: [50, 50], radius: 30, stroke: red, stroke_width: 4}", 240 * M_PI);
    assert_area("group: {at: [50, 50], scale: [2, 1], items: [circle: {radius: 20}]}", 800 * M_PI);
    assert_area("rect: {at: [50, 50], size: [60, 40], angle: 20, corner_radius: 10}",
                2000 + 100 * M_PI);
    assert_area("rect: {at: [50, 50], size: 40, fill: red, stroke: red, stroke_width: 10}", 2500);
    assert_area("rect: {at: [50, 50], size: 40, stroke: red, stroke_width: 10, join: bevel}", 1550);
    assert_area("segment: {from: [20, 10], to: [80, 90], stroke_width: 6}", 600 + 9 * M_PI);
    assert_area("segment: {from: [0, 10], to: [100, 10], dash: [7, 3]}", 140);
    assert_area("polygon: {points: [[0, 0], [40, 0], [20, 10], [0, 40]], at: [9, 9], scale: 2}",
                2400);
}

Test(overlay, lines_curves_and_arcs_cover_their_areas)
{
    assert_area("line: {points: [[10, 10], [90, 10], [90, 90]], cap: butt, join: miter}", 320);
    assert_area("line: {points: [[10, 10], [90, 10], [90, 90]], closed: true, fill: red}", 3200);
    assert_area("line: {points: [[10, 10], [40, 10], [90, 10]], smooth: true, cap: square}", 164);
    assert_area("curve: {point: [30 * cos(u), 30 * sin(u)], u: [0, pi], at: [50, 50], cap: butt}",
                60 * M_PI);
    assert_area(
        "curve: {point: [30 * cos(u), 30 * sin(u)], u: [0, 2 * pi], steps: 4, at: [50, 50], "
        "closed: true, fill: red}",
        1800);
    assert_area("arc: {at: [50, 50], radius: 30, from: 30, to: -90, fill: red}", 300 * M_PI);
    assert_area("arrow: {from: [20, 50], to: [80, 50], bend: 180, head: none, cap: butt}",
                60 * M_PI);
    cr_assert(preview_pixel(50, 20) && !preview_pixel(50, 80));
}

Test(overlay, trimming_draws_a_part_and_leaves_dashes_in_place)
{
    assert_ink("segment: {from: [0, 10], to: [100, 10], trim: 0.3, cap: butt}",
               (box2){{0, 9}, {30, 11}});
    assert_ink("segment: {from: [0, 10], to: [100, 10], trim: [0.15, 1.2], dash: 10}",
               (box2){{20, 9}, {90, 11}});
    assert_area("circle: {at: [50, 50], radius: 30, stroke: red, trim: 0}", 0);
}

Test(overlay, an_arrow_ends_on_its_point_and_is_evenly_translucent)
{
    box2 ink = ink_of("arrow: {from: [10, 50], to: [90, 50], stroke_width: 6, head_size: 30}");
    cr_assert(ink.high.x >= 89 && ink.high.x <= 90 && ink.low.y >= 38 && ink.low.y <= 40);
    preview_draw_on(
        "transparent",
        "arrow: {from: [10, 50], to: [90, 50], stroke_width: 6, opacity: 0.6, head: both}");
    for (int x = 14; x < 86; x++)
        cr_assert_eq(color_alpha(preview_pixel(x, 50)), 153);
}

Test(overlay, a_line_takes_the_colour_written_nearest_or_one_that_reads)
{
    const char *items = "segment: {from: [0, 10], to: [99, 10]}, group: {stroke: red, items: ["
                        "segment: {from: [0, 20], to: [99, 20]}, segment: {from: [0, 30], to: [99, "
                        "30], fill: lime},"
                        "point: {at: [50, 50], radius: 9, fill: blue}]}";
    preview_draw_on("white", items);
    cr_assert(preview_pixel(50, 20) == 0xFFFF0000 && preview_pixel(50, 30) == 0xFF00FF00);
    cr_assert(preview_pixel(50, 50) == 0xFF0000FF && preview_pixel(58, 50) == 0xFFFF0000);
    cr_assert_lt(color_green(preview_pixel(50, 10)), 64);
    preview_draw_on("navy", items);
    cr_assert_gt(color_green(preview_pixel(50, 10)), 192);
}

// DejaVu's H spans 201 to 1339 of an advance of 1540, and is 1493 high, at 2048 to the em.
Test(overlay, text_is_placed_and_backed)
{
    assert_ink("text: {text: H, at: [10, 60], size: 40.96}", (box2){{14, 30}, {37, 60}});
    assert_ink(
        "text: {text: H, at: [50, 50], size: 40.96, align: center, valign: middle, angle: 90}",
        (box2){{35, 39}, {65, 61}});
    box2 ink = ink_of("text: {text: H, at: [20, 60], size: 40.96, box: black, padding: 10}");
    cr_assert(ink.low.x == 10 && ink.high.x == 61);
    cr_assert(preview_pixel(12, 45) == 0xFF000000 && color_green(preview_pixel(26, 50)) > 192);
    preview_draw_on(
        "yellow",
        "rect: {size: 300, fill: blue}, text: {text: H, at: [10, 60], size: 40.96, halo: auto}");
    cr_assert(preview_pixel(11, 45) == 0xFFFFFF00 && preview_pixel(5, 45) == 0xFF0000FF);
}

Test(overlay, text_takes_a_font_file_and_refuses_what_no_font_has)
{
    box2 ink = ink_of("text: {text: iii, at: [0, 50], font: " FONT_FOLDER "/DejaVuSansMono.ttf}");
    cr_assert_gt(ink.high.x, 30);
    preview_expect_error("text: {text: \U0010FFF0}", "no font has the character");
    preview_expect_error("text: {text: a, font: missing.ttf}", "missing.ttf");
}

Test(overlay, an_image_is_centred_and_keeps_its_proportions)
{
    enter_scratch_folder();
    uint8_t red[4 * 8];
    for (size_t i = 0; i < sizeof red; i++)
        red[i] = i % 4 % 3 ? 0 : 255;
    tempera_image_write_png(&(tempera_image){red, 4, 2}, "red.png", NULL);
    assert_ink("image: {file: red.png, at: [50, 50]}", (box2){{48, 49}, {52, 51}});
    assert_ink("image: {file: red.png, at: [50, 50], height: 20}", (box2){{30, 40}, {70, 60}});
    assert_ink("image: {file: red.png, at: [50, 50], width: 20, angle: 90}",
               (box2){{45, 40}, {55, 60}});
    cr_assert_eq(preview_pixel(50, 50), 0xFFFF0000);
    write_text("photo.png", "JFIF, really");
    preview_expect_error("image: {file: photo.png}", "not a PNG");
}

static void assert_distance(const char *group, const char *shape, double expected)
{
    const char *items = format_text(
        "group: {%s, items: [%s]}, point: {id: p, at: [100, 0]}, collide: {between: [s, p]}", group,
        shape);
    preview_draw_on("white", items);
    ASSERT_HOLDS(preview_trace(), "\"distance\":");
    cr_expect_float_eq(atof(strstr(preview_trace(), "\"distance\":") + 11), expected, 1e-9, "%s",
                       preview_trace());
}

Test(overlay, collisions_see_shapes_as_placed)
{
    assert_distance("scale: 2", "circle: {id: s, at: [10, 0], radius: 5}", 70);
    assert_distance("scale: [3, 1]", "circle: {id: s, radius: 5}", 85);
    assert_distance("angle: 60", "rect: {id: s, size: [8, 40], angle: 30}", 80);
    assert_distance("scale: [3, 1]", "rect: {id: s, size: [8, 40], angle: 90}", 40);
    assert_distance("angle: -90", "segment: {id: s, from: [0, 0], to: [0, 30]}", 70);
    assert_distance("at: [5, 0]", "polygon: {id: s, points: [[0, 9], [0, -9], [9, 0]], scale: 2}",
                    77);
}

Test(overlay, hit_fill_recolours_a_segment)
{
    preview_draw_on(
        "white",
        "segment: {id: s, from: [0, 10], to: [99, 10], stroke: blue}, circle: {id: c, at: [9, 9]},"
        "collide: {between: [s, c], show: [], hit_fill: red}");
    cr_assert_eq(preview_pixel(70, 10), 0xFFFF0000);
}

Test(overlay, errors_name_their_cause)
{
    preview_expect_error("circle: {stroke: red, dash: [1, 2, 3, 4, 5, 6, 7, 8, 9]}", "limit of 8");
    preview_expect_error("arc: {trim: [0, 0.5, 1]}", "[from, to]");
}
