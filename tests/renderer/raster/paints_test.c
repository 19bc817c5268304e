// Gradients, path clips, faded groups, and shapes that abut.
#include "tests/renderer/raster/fixture.h"

TestSuite(raster_paints, .fini = clean_up);

static void fill_box(box2 box, const paint_source *source)
{
    vec2 corners[4];
    cr_assert_eq(
        paint_fill_with(&list, path_of_box(box, corners), &TRANSFORM2_IDENTITY, false, source),
        TEMPERA_OK);
}

static const gradient_stop stops[] = {{0.1, 0xFFFF0000}, {0.5, 0xFF00FF00}, {0.9, 0x400000FF}};

static exact_color color_at(double offset, gradient_spread spread)
{
    if (spread == SPREAD_REPEAT)
        offset -= floor(offset);
    if (spread == SPREAD_REFLECT)
        offset = acos(cos(offset * M_PI)) / M_PI;
    double first = fmin(fmax((offset - 0.1) / 0.4, 0), 1);
    double second = fmin(fmax((offset - 0.5) / 0.4, 0), 1), alpha = 255 - second * 191;
    return (exact_color){(1 - first) * alpha, (first - second) * alpha, second * alpha, alpha};
}

/// By bisection: the circle that passes through the point, of those that grow from the focus.
static double radial_offset(vec2 point, vec2 focus)
{
    double low = 0, high = 100;
    for (int i = 0; i < 40; i++) {
        double t = (low + high) / 2;
        *(hypot(point.x - (1 - t) * focus.x, point.y - (1 - t) * focus.y) > t ? &low : &high) = t;
    }
    return low;
}

Test(raster_paints, gradients_have_their_colours_at_each_pixel)
{
    for (int i = 0; i < 6; i++) {
        bool is_radial = i % 2;
        paint_source source =
            is_radial ? paint_radial_gradient(stops, 3, (vec2){20, 14}, (vec2){15, 9})
                      : paint_linear_gradient(stops, 3, (vec2){10.2, 5}, (vec2){30.2, 15});
        source.spread = (gradient_spread)(i / 2);
        source.focus = (vec2){0.3, -0.2};
        display_list_begin(&list, 45, 27, 0);
        fill_box(display_list_box(&list), &source);
        paint();
        for (int32_t y = 0; y < list.height; y++) {
            for (int32_t x = 0; x < list.width; x++) {
                double offset =
                    is_radial ? radial_offset((vec2){(x - 19.5) / 15, (y - 13.5) / 9}, source.focus)
                              : ((x - 9.7) * 20 + (y - 4.5) * 10) / 500;
                assert_pixel(x, y, color_at(offset, source.spread), 1.6);
            }
        }
    }
}

Test(raster_paints, a_step_is_sharp_and_a_gradient_with_no_length_is_its_last_colour)
{
    const gradient_stop step[] = {{0.5, 0xFF000000}, {0.5, 0xFFFFFFFF}};
    display_list_begin(&list, 20000, 2, 0);
    paint_source source = paint_linear_gradient(step, 2, (vec2){0, 0}, (vec2){20006, 0});
    fill_box((box2){{0, 0}, {20000, 1}}, &source);
    source = paint_linear_gradient(step, 2, (vec2){5, 5}, (vec2){5, 5});
    fill_box((box2){{0, 1}, {9, 2}}, &source);
    paint();
    assert_pixel(10002, 0, exact_of_color(0xFF000000), 0);
    assert_pixel(10003, 0, exact_of_color(0xFFFFFFFF), 0);
    assert_pixel(0, 1, exact_of_color(0xFFFFFFFF), 0);
}

Test(raster_paints, a_clip_shows_what_a_fill_of_its_path_would)
{
    path_builder outline = {0};
    path_circle(&outline, (vec2){20, 14}, 12.3);
    path_circle(&outline, (vec2){26, 14}, 9);
    for (int even_odd = 0; even_odd < 2; even_odd++) {
        display_list_begin(&list, 45, 27, 0xFFFFFFFF);
        paint_add_fill(&list, path_of(&outline), &TRANSFORM2_IDENTITY, even_odd, 0xFF204080);
        bitmap filled = painting_of(&list);
        display_list_begin(&list, 45, 27, 0xFFFFFFFF);
        paint_begin_group(&list, &(paint_clip){path_of(&outline), TRANSFORM2_IDENTITY, even_odd},
                          1);
        fill_box(display_list_box(&list), &(paint_source){.color = 0xFF204080});
        paint_end_group(&list);
        paint();
        cr_assert_arr_eq(image.pixels, filled.pixels, 45 * 27 * 4);
        free(filled.pixels);
    }
    path_free(&outline);
}

Test(raster_paints, a_group_of_one_shape_needs_no_layer)
{
    display_list_begin(&list, 9, 9, 0);
    for (int i = 0; i < 3; i++)
        paint_begin_group(&list, NULL, 0.5);
    paint_end_group(&list);
    paint_add_circle(&list, (vec2){4, 4}, 3, 0xC8102030);
    paint_end_group(&list);
    paint_end_group(&list);
    cr_assert(list.runs.count == 1 && list.groups.count == 0);
    cr_assert_eq(list.shapes.items[0].color, 0x32102030);
}

enum {
    BARS = 14
};

static void expect_exact_areas(vec2 bars[BARS][4], const tempera_color colors[BARS])
{
    for (int32_t y = 0; y < list.height; y++) {
        for (int32_t x = 0; x < list.width; x++) {
            exact_color sum = {0};
            double bare = 1;
            for (int i = 0; i < BARS; i++) {
                double area = area_in_pixel(bars[i], 4, x, y);
                sum = exact_add(sum, exact_of_color(colors[i]), area);
                bare -= area;
            }
            sum = exact_add(sum, exact_of_color(list.background), bare);
            assert_pixel(x, y, sum, 2);
        }
    }
}

Test(raster_paints, abutting_shapes_each_count_by_their_exact_area)
{
    random_stream random = {7};
    for (int trial = 0; trial < 24; trial++) {
        display_list_begin(&list, 45, 27, trial % 3 ? 0xFFFFFFFF : 0);
        transform2 place =
            transform2_place((vec2){1, 1}, trial % 4 ? 15 * trial : 0, (vec2){22, 13});
        vec2 bars[BARS][4];
        tempera_color colors[BARS];
        gradient_stop plain[BARS][2];
        double left = -15;
        for (int i = 0; i < BARS; i++) {
            // No two share a corner, some are thinner than a pixel, and they wind either way.
            double right = left + random_between(&random, 0.3, 4), sense = i % 3 ? 1 : -1;
            box2 box = {{left, sense * random_between(&random, 2, 9)},
                        {right, -sense * random_between(&random, 2, 9)}};
            path_view bar = path_of_box(box, bars[i]);
            for (int corner = 0; corner < 4; corner++)
                bars[i][corner] = transform2_point(&place, bars[i][corner]);
            colors[i] = random_color(&random, false);
            plain[i][0] = (gradient_stop){0, colors[i]};
            plain[i][1] = (gradient_stop){1, colors[i]};
            paint_source source = i % 4 ? paint_solid(colors[i])
                                        : paint_linear_gradient(plain[i], 2, box.low, box.high);
            paint_fill_with(&list, bar, &TRANSFORM2_IDENTITY, false, &source);
            left = right;
        }
        paint();
        expect_exact_areas(bars, colors);
    }
}

Test(raster_paints, what_is_painted_between_abutting_shapes_stays)
{
    display_list_begin(&list, 9, 3, 0xFFFFFFFF);
    fill_box((box2){{0, 0}, {4.5, 3}}, &(paint_source){.color = 0xFF000000});
    fill_box((box2){{3, 1}, {6, 2}}, &(paint_source){.color = 0xFFFF0000});
    fill_box((box2){{4.5, 0}, {9, 3}}, &(paint_source){.color = 0xFF000000});
    paint();
    assert_pixel(4, 0, exact_of_color(0xFF000000), 0);
    assert_pixel(4, 1, exact_of_color(0xFF800000), 1);
}
