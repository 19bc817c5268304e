#include "tests/renderer/raster/fixture.h"

TestSuite(raster_shapes, .fini = clean_up);

Test(raster_shapes, polygons_of_any_size_cover_their_exact_areas)
{
    random_stream random = {2};
    for (int i = 0; i < 300; i++) {
        display_list_begin(&list, 45, 27, backgrounds[i % 3]);
        vec2 corners[MAX_RANDOM_CORNERS], at = random_place(&random, &list);
        double reach = exp(random_between(&random, -1, i % 4 ? 4 : 20));
        uint32_t count = random_convex(&random, at, reach, corners);
        if (i % 8 == 0)
            count = 3, corners[0] = at;
        tempera_color color = random_color(&random, true);
        add_polygon(&list, corners, count, i % 2, color);
        paint();
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++)
                assert_pixel(x, y,
                             exact_over(exact_of_color(color), area_in_pixel(corners, count, x, y),
                                        exact_of_color(list.background)),
                             1.1);
    }
}

static double circle_in_pixel(vec2 center, double radius, int32_t x, int32_t y)
{
    double depth = radius - hypot(x + 0.5 - center.x, y + 0.5 - center.y), area = 0;
    if (fabs(depth) > 1)
        return depth > 0;
    for (int i = 0; i < 256; i++) {
        double height = y + (i + 0.5) / 256 - center.y;
        double half = sqrt(fmax((radius - height) * (radius + height), 0));
        area += fmax(fmin(center.x + half, x + 1) - fmax(center.x - half, x), 0) / 256;
    }
    return area;
}

Test(raster_shapes, circles_of_any_size_are_near_their_exact_areas)
{
    random_stream random = {3};
    for (int i = 0; i < 400; i++) {
        display_list_begin(&list, 70, 41, backgrounds[i % 3]);
        double radius = exp(random_between(&random, -2, i % 4 ? 4 : 22));
        vec2 center = random_place(&random, &list);
        if (radius > 50)
            center = vec2_step(center, (vec2){cos(i), sin(i)}, radius);
        if (i % 10 == 1)
            center = (vec2){round(center.x) + 0.5, round(center.y)};
        tempera_color color = random_color(&random, true);
        cr_assert_eq(paint_add_circle(&list, center, radius, color), TEMPERA_OK);
        paint();
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++)
                assert_pixel(x, y,
                             exact_over(exact_of_color(color),
                                        circle_in_pixel(center, radius, x, y),
                                        exact_of_color(list.background)),
                             radius < 10 ? 7 : 3.5);
    }
}

Test(raster_shapes, a_huge_circle_may_lie_wholly_in_a_wide_picture)
{
    vec2 center = {9000.3, 4500};
    display_list_begin(&list, 18000, 16, 0);
    cr_assert_eq(paint_add_circle(&list, center, 4497.4, 0xFF000000), TEMPERA_OK);
    paint();
    for (int32_t y = 0; y < list.height; y++)
        for (int32_t x = 8500; x < 9500; x++)
            assert_pixel(x, y, (exact_color){.alpha = 255 * circle_in_pixel(center, 4497.4, x, y)},
                         3.5);
}

Test(raster_shapes, a_star_is_hollow_only_by_the_even_odd_rule)
{
    const vec2 star[] = {{50, 0}, {79, 90}, {2, 35}, {98, 35}, {21, 90}};
    for (int even_odd = 0; even_odd < 2; even_odd++) {
        display_list_begin(&list, 100, 100, 0);
        add_polygon(&list, star, 5, even_odd, 0x80FF0000);
        paint();
        cr_assert_eq(exact_of_pixel(&image, 50, 50).alpha, even_odd ? 0 : 128);
        cr_assert_eq(exact_of_pixel(&image, 50, 20).alpha, 128);
    }
}

Test(raster_shapes, a_faint_colour_keeps_its_value_on_a_transparent_background)
{
    display_list_begin(&list, 40, 40, 0x00FFFFFF);
    cr_assert_eq(paint_add_circle(&list, (vec2){20, 20}, 17.3, 0x05C86432), TEMPERA_OK);
    paint();
    for (const uint8_t *at = image.pixels; at < image.pixels + 40 * 40 * 4; at += 4)
        cr_assert_arr_eq(at, at[3] ? "\xC8\x64\x32" : "\0\0\0", 3);
    cr_assert_eq(exact_of_pixel(&image, 20, 20).alpha, 5);
}

Test(raster_shapes, coordinates_may_be_as_large_as_numbers_get)
{
    const double sizes[] = {1e6, 1e15, 1e100, 1e300};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        double far = sizes[i];
        display_list_begin(&list, 24, 24, 0);
        cr_assert_eq(paint_add_circle(&list, (vec2){5, 5}, far, 0xFF0000FF), TEMPERA_OK);
        add_polygon(&list, (vec2[]){{-far, 10}, {far, 10}, {0, far}}, 3, false, 0xFFFF0000);
        add_polygon(&list, (vec2[]){{far, 0}, {far, far}, {far / 2, 0}}, 3, false, 0xFF00FF00);
        paint();
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++)
                assert_pixel(x, y, exact_of_color(y < 10 ? 0xFF0000FF : 0xFFFF0000), 0);
    }
}

Test(raster_shapes, a_vast_pen_on_a_vast_curve_is_little_work)
{
    const uint8_t verbs[] = {PATH_MOVE, PATH_CUBIC};
    const vec2 points[] = {{-1e300, 0}, {0, 1e299}, {0, -1e299}, {1e300, 0}};
    display_list_begin(&list, 8, 8, 0);
    cr_assert_eq(paint_add_stroke(&list, (path_view){verbs, points, 2, 4}, &TRANSFORM2_IDENTITY,
                                  &(stroke_pen){.width = 1e300}, 0xFF0000FF),
                 TEMPERA_OK);
    paint();
    assert_pixel(4, 4, exact_of_color(0xFF0000FF), 0);
}

Test(raster_shapes, a_group_is_clipped_and_faded_as_one_picture)
{
    random_stream random = {4};
    bitmap sprite = random_bitmap(&random, 9, 7, true);
    for (uint64_t seed = 0; seed < 40; seed++) {
        display_list_begin(&list, 90, 50, 0);
        add_random_things(&list, &(random_stream){seed}, 12, &sprite);
        bitmap alone = painting_of(&list);

        transform2 place = transform2_place((vec2){35, 22}, seed % 2 ? 0 : 9.0 * (double)seed,
                                            random_place(&random, &list));
        vec2 corners[4];
        paint_clip clip = {path_of_box((box2){{-1, -1}, {1, 1}}, corners), TRANSFORM2_IDENTITY};
        double opacity = seed % 4 < 2 ? 1 : 0.4;
        for (int i = 0; i < 4; i++)
            corners[i] = transform2_point(&place, corners[i]);
        display_list_begin(&list, 90, 50, backgrounds[seed % 3]);
        cr_assert_eq(paint_begin_group(&list, &clip, opacity), TEMPERA_OK);
        add_random_things(&list, &(random_stream){seed}, 12, &sprite);
        cr_assert_eq(paint_end_group(&list), TEMPERA_OK);
        paint();
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++)
                assert_pixel(x, y,
                             exact_over(exact_of_pixel(&alone, x, y),
                                        opacity * area_in_pixel(corners, 4, x, y),
                                        exact_of_color(list.background)),
                             1.1);
        free(alone.pixels);
    }
    free(sprite.pixels);
}

static void paint_image_at(const bitmap *source, vec2 scale, double angle, vec2 at)
{
    transform2 place = transform2_place(scale, angle, at);
    display_list_begin(&list, 60, 44, 0);
    cr_assert_eq(paint_add_image(&list, source, &place, 1), TEMPERA_OK);
    paint();
}

Test(raster_shapes, an_image_at_its_own_size_keeps_its_pixels)
{
    bitmap source = random_bitmap(&(random_stream){5}, 41, 30, true);
    paint_image_at(&source, (vec2){1, 1}, 0, (vec2){3, -2});
    for (int32_t y = 0; y < list.height; y++)
        for (int32_t x = 0; x < list.width; x++)
            assert_pixel(x, y,
                         x >= 3 && x < 44 && y < 28 ? exact_of_pixel(&source, x - 3, y + 2)
                                                    : (exact_color){0},
                         0);
    paint_image_at(&source, (vec2){1, 1}, 90, (vec2){30, 0});
    for (int32_t y = 0; y < list.height; y++)
        for (int32_t x = 0; x < list.width; x++)
            assert_pixel(
                x, y, x < 30 && y < 41 ? exact_of_pixel(&source, y, 29 - x) : (exact_color){0}, 0);
    free(source.pixels);
}

Test(raster_shapes, a_shrunken_image_is_the_mean_of_its_pixels)
{
    for (int has_alpha = 0; has_alpha < 2; has_alpha++) {
        bitmap source = random_bitmap(&(random_stream){6}, 175, 150, has_alpha);
        paint_image_at(&source, (vec2){0.4, 1.0 / 3}, 0, (vec2){-4, -2});
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++) {
                exact_color mean = {0};
                for (int i = 0; i < 15; i++)
                    mean = exact_add(
                        mean,
                        exact_of_pixel(&source, (5 * (x + 4) + i % 5) / 2, 3 * (y + 2) + i / 5),
                        1.0 / 15);
                assert_pixel(x, y, mean, 1.1);
            }
        free(source.pixels);
    }
}

Test(raster_shapes, an_enlarged_image_is_interpolated_without_a_fringe)
{
    for (int i = 0; i < 4; i++) {
        bitmap source = random_bitmap(&(random_stream){7}, 70, 70, i % 2);
        double angle = i < 2 ? 0 : 20;
        vec2 at = {-20.3, -40.6};
        paint_image_at(&source, (vec2){2.5, 2.5}, angle, at);
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++) {
                vec2 offset = vec2_sub((vec2){x + 0.5, y + 0.5}, at);
                vec2 texel = vec2_scale(vec2_turn(offset, maths_sin_cos(-angle * M_PI / 180)), 0.4);
                int32_t left = (int32_t)(texel.x - 0.5), top = (int32_t)(texel.y - 0.5);
                exact_color mixed = {0};
                for (int32_t v = top; v < top + 2; v++)
                    for (int32_t u = left; u < left + 2; u++)
                        mixed = exact_add(mixed, exact_of_pixel(&source, u, v),
                                          (1 - fabs(u + 0.5 - texel.x)) *
                                              (1 - fabs(v + 0.5 - texel.y)));
                assert_pixel(x, y, mixed, 2);
            }
        free(source.pixels);
    }
}
