// The files are judged by how librsvg draws them.
#include <criterion/criterion.h>

#include "base/random.h"
#include "renderer/image/pixels.h"
#include "renderer/import/png_reader.h"
#include "renderer/path/path.h"
#include "renderer/vector/svg.h"
#include "tests/support/paintings.h"
#include "tests/support/program.h"

enum {
    SIDE = 120
};

static display_list list;
static path_builder outline;
static buffer file;
static bitmap seen;

static void begin(void)
{
    enter_scratch_folder();
    display_list_begin(&list, SIDE, SIDE, 0xFFFFFFFF);
}

TestSuite(svg, .init = begin);

static const char *encode(void)
{
    buffer_clear(&file);
    cr_assert_eq(svg_encode(&list, &file), TEMPERA_OK);
    return file.bytes;
}

static void view_file(const char *path)
{
    SHELL("rsvg-convert -o out.png %s", path);
    free(seen.pixels);
    cr_assert_eq(bitmap_read_png("out.png", NO_PLACE, &seen, NULL), TEMPERA_OK);
    cr_assert(seen.width == SIDE && seen.height == SIDE);
}

static void view(void)
{
    write_text("out.svg", encode());
    view_file("out.svg");
}

static int red_at(int x, int y)
{
    return seen.pixels[4 * (y * SIDE + x)];
}

/// The furthest that the red of a square of pixels strays from a level.
static int worst_red(int low, int high, int level)
{
    int worst = 0;
    for (int y = low; y < high; y++)
        for (int x = low; x < high; x++)
            worst = (int)fmax(worst, abs(red_at(x, y) - level));
    return worst;
}

static void add_triangle(vec2 a, vec2 b, vec2 c, tempera_color color, bool cut)
{
    paint_add_face(&list, (vec2[]){a, b, c}, (bool[]){false, false, cut}, 3, color);
}

static void add_square(double low, double high, tempera_color color)
{
    paint_add_face(&list, (vec2[]){{low, low}, {high, low}, {high, high}, {low, high}}, NULL, 4,
                   color);
}

static vec2 mesh_corner(int column, int row, double cell)
{
    random_stream random = {column * 1000 + row};
    double x = column + random_between(&random, -0.25, 0.25);
    return (vec2){cell * x, cell * (row + random_between(&random, -0.25, 0.25))};
}

/// Covers the picture with triangles that have no red, and with `shades` different blues.
static void add_mesh(double cell, tempera_color color, uint32_t shades)
{
    random_stream random = {5};
    for (int row = -1; row <= SIDE / cell; row++) {
        for (int column = -1; column <= SIDE / cell; column++) {
            vec2 a = mesh_corner(column, row, cell), c = mesh_corner(column + 1, row + 1, cell);
            add_triangle(a, mesh_corner(column + 1, row, cell), c,
                         color + random_below(&random, shades), false);
            add_triangle(a, mesh_corner(column, row + 1, cell), c,
                         color + random_below(&random, shades), false);
        }
    }
}

Test(svg, faces_that_others_hide_together_are_left_out)
{
    add_square(20, 100, 0xFF111111);
    add_square(500, 600, 0xFF222222);
    add_mesh(13, 0xFF000000, 256);
    cr_assert(!strstr(encode(), "#111111") && !strstr(file.bytes, "#222222"));
}

Test(svg, a_face_seen_through_a_chink_or_through_glass_is_kept)
{
    add_square(20, 100, 0xFF111111);
    add_triangle((vec2){0, 0}, (vec2){120, 0}, (vec2){0, 70}, 0xFF000000, false);
    add_triangle((vec2){120, 0.1}, (vec2){120, 400}, (vec2){-120, 140.1}, 0xFF000000, false);
    add_square(0, 120, 0xFE000000);
    ASSERT_HOLDS(encode(), "#111111");
}

Test(svg, no_background_shows_between_opaque_neighbours)
{
    const double cells[] = {17, 6, 1.3};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        display_list_begin(&list, SIDE, SIDE, 0xFFFFFFFF);
        add_mesh(cells[i], 0xFF000000, 256);
        view();
        int worst = worst_red(2, SIDE - 2, 0);
        cr_expect_leq(worst, cells[i] > 10 ? 4 : 24, "%d with cells of %g", worst, cells[i]);
    }
}

Test(svg, edges_that_faces_of_one_colour_share_are_not_written)
{
    add_mesh(6, 0xFF000000, 1);
    cr_assert_lt(strlen(encode()), 2000, "800 triangles took %zu bytes", strlen(file.bytes));
    view();
    cr_assert_eq(worst_red(2, SIDE - 2, 0), 0);
}

Test(svg, no_background_shows_among_the_thin_faces_at_a_pole)
{
    write_text(
        "ball.yaml",
        "size: [120, 120]\nbackground: black\nworld: [sphere: {fill: white, shading: flat}]");
    SHELL("tempera render ball.yaml -o ball.svg");
    view_file("ball.svg");
    for (int y = 12; y < 30; y++)
        for (int x = 50; x < 70; x++)
            cr_assert_geq(red_at(x, y), 245, "%d at %d, %d", red_at(x, y), x, y);
}

Test(svg, hiding_seams_leaves_the_outline_alone)
{
    add_triangle((vec2){20, 20}, (vec2){100, 20}, (vec2){100, 100}, 0xFF000000, false);
    add_triangle((vec2){20, 20}, (vec2){20, 100}, (vec2){100, 100}, 0xFF0000FF, false);
    view();
    cr_assert_leq(worst_red(20, 100, 0), 1);
    for (int i = 0; i < SIDE; i++)
        cr_assert_eq(red_at(i, 19) & red_at(19, i) & red_at(i, 100) & red_at(100, i), 255);
}

Test(svg, a_cut_in_glass_does_not_show_and_its_order_is_kept)
{
    vec2 low = {10, 10}, high = {110, 110};
    add_triangle(low, (vec2){110, 10}, high, 0xCC000000, true);
    add_square(70, 100, 0xFFFFFFFF);
    add_triangle(low, (vec2){10, 110}, high, 0xCC000000, true);
    view();
    cr_assert_leq(worst_red(10, 70, 51), 1);
    cr_assert(red_at(95, 75) == 255 && abs(red_at(75, 95) - 51) <= 1);
}

Test(svg, glass_of_one_colour_joins_up_but_still_darkens_where_it_overlaps)
{
    add_mesh(15, 0x80000000, 1);
    add_square(80, 110, 0x80000000);
    view();
    cr_assert_leq(worst_red(0, 80, 127), 2);
    cr_assert_leq(worst_red(80, 110, 63), 2);
}

static void assert_like_our_pixels(int allowed)
{
    view();
    bitmap ours = painting_of(&list);
    for (size_t i = 0; i < bitmap_size(&ours); i++)
        if (abs(ours.pixels[i] - seen.pixels[i]) > allowed)
            cr_assert_fail("%d is not %d at %zu, %zu", seen.pixels[i], ours.pixels[i], i / 4 % SIDE,
                           i / 4 / SIDE);
    free(ours.pixels);
}

Test(svg, shapes_pens_and_panels_look_as_in_our_own_pixels)
{
    const transform2 *in_place = &TRANSFORM2_IDENTITY;
    paint_add_circle(&list, (vec2){25.3, 25}, 18, 0x80FF0000);
    path_rect(&outline, (box2){{60, 10}, {110, 50}}, 8);
    path_circle(&outline, (vec2){85, 30}, 10);
    paint_add_fill(&list, path_of(&outline), in_place, true, 0xFF00A000);
    path_clear(&outline);
    path_move(&outline, (vec2){10, 70});
    path_quad(&outline, (vec2){40, 50}, (vec2){70, 90});
    path_line(&outline, (vec2){110, 60});
    paint_add_stroke(&list, path_of(&outline), in_place,
                     &(stroke_pen){5, STROKE_JOIN_ROUND, STROKE_CAP_ROUND, 2, {14, 9}, 3},
                     0xC00000FF);
    vec2 corners[4];
    paint_begin_group(
        &list, &(paint_clip){path_of_box((box2){{10, 95}, {60, 115}}, corners), *in_place}, 0.5);
    paint_add_circle(&list, (vec2){30, 105}, 25, 0xFF000000);
    paint_add_circle(&list, (vec2){50, 105}, 25, 0xFF0000FF);
    paint_end_group(&list);
    assert_like_our_pixels(48);
}

Test(svg, gradients_and_path_clips_look_as_in_our_own_pixels)
{
    add_paint_sampler(&list);
    assert_like_our_pixels(48);
}

Test(svg, little_shows_between_abutting_shapes)
{
    for (int i = 0; i < 7; i++) {
        for (int ring = 0; ring < 2; ring++) {
            path_clear(&outline);
            path_arc(&outline, (vec2){60, 60}, 30 + 60 * ring, 360.0 / 7 * i, 360.0 / 7);
            path_arc(&outline, (vec2){60, 60}, 30 * ring, 360.0 / 7 * (i + 1), -360.0 / 7);
            paint_add_fill(&list, path_of(&outline), &TRANSFORM2_IDENTITY, false, 0xFF000000 + i);
        }
    }
    view();
    cr_assert_leq(worst_red(0, SIDE, 0), 16, "%d", worst_red(0, SIDE, 0));
}

Test(svg, shapes_that_reach_far_away_are_cut_down)
{
    paint_add_circle(&list, (vec2){60, 1e9 + 60}, 1e9, 0xFF000000);
    path_polyline(&outline, (vec2[]){{-1e9, 20}, {1e9, 20}}, 2, false, 0);
    paint_add_stroke(&list, path_of(&outline), &TRANSFORM2_IDENTITY,
                     &(stroke_pen){4, .dash_count = 1, {10}}, 0xFF000000);
    view();
    cr_assert(red_at(5, 59) == 255 && red_at(5, 60) == 0 && red_at(5, 20) == 0 &&
              red_at(15, 20) == 255);
    cr_assert_lt(file.size, 1000);
}

Test(svg, an_image_is_embedded_once)
{
    bitmap picture = {(uint8_t[]){40, 0, 0, 255}, 1, 1};
    paint_add_image(&list, &picture, &(transform2){{20, 0}, {0, 20}, {10, 10}}, 1);
    paint_add_image(&list, &picture, &(transform2){{20, 0}, {0, 20}, {50, 10}}, 0.4);
    view();
    cr_assert(red_at(20, 20) == 40 && abs(red_at(60, 20) - 169) <= 1 && red_at(40, 20) == 255);
    cr_assert_null(strstr(strstr(file.bytes, "base64") + 1, "base64"));
}

Test(svg, users_words_stay_words)
{
    list.title = "</title><b> & \x01";
    path_circle(&outline, (vec2){50, 50}, 10);
    glyph disc = {path_of(&outline), path_bounds(path_of(&outline))};
    glyph_run run = {&(placed_glyph){&disc, .size = {1, 1}, .text_size = 6}, 1, "\"/><i>"};
    paint_add_glyphs(&list, &run, &TRANSFORM2_IDENTITY, &(paint_source){.color = 0xFF000000});
    view();
    ASSERT_HOLDS(file.bytes, "<title>&#60;/title&#62;&#60;b&#62; &#38; \uFFFD</title>");
    ASSERT_HOLDS(file.bytes, ">&#34;/&#62;&#60;i&#62;</tspan></text>");
}
