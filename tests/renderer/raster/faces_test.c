#include "tests/renderer/raster/fixture.h"

TestSuite(raster_faces, .fini = clean_up);

static void add_face(const vec2 *corners, uint32_t count, tempera_color color)
{
    cr_assert_eq(paint_add_face(&list, corners, NULL, count, color), TEMPERA_OK);
}

/// How far inside the face the point is; negative outside.
static double depth_in_face(const paint_face *face, vec2 point)
{
    const vec2 *corners = list.corners.items + face->first_corner;
    double least = HUGE_VAL, most = -HUGE_VAL;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec2 along = vec2_unit(vec2_sub(corners[(i + 1) % face->corner_count], corners[i]));
        double side = vec2_cross(along, vec2_sub(point, corners[i]));
        least = maths_min(least, side);
        most = maths_max(most, side);
    }
    return maths_max(least, -most);
}

/// Paints each of the pixel's samples by itself. Counts those too near an edge to be sure of.
static exact_color sampled_pixel(int32_t x, int32_t y, int *doubtful)
{
    exact_color samples[32], mean = {0};
    for (int i = 0; i < 32; i++)
        samples[i] = exact_of_color(list.background);
    for (size_t f = 0; f < list.faces.count; f++) {
        const paint_face *face = &list.faces.items[f];
        double middle = depth_in_face(face, (vec2){x + 0.5, y + 0.5});
        for (int i = 0; i < 32 && middle > -1; i++) {
            vec2 sample = {x + (9 * i % 32 + 0.5) / 32, y + (i + 0.5) / 32};
            double depth = middle > 1 ? middle : depth_in_face(face, sample);
            *doubtful += fabs(depth) < 0.002;
            samples[i] = exact_over(exact_of_color(face->color), depth > 0, samples[i]);
        }
    }
    for (int i = 0; i < 32; i++)
        mean = exact_add(mean, samples[i], 1.0 / 32);
    return mean;
}

Test(raster_faces, heaps_of_faces_match_painting_every_sample)
{
    for (uint64_t seed = 0; seed < 48; seed++) {
        random_stream random = {seed};
        display_list_begin(&list, 67, 35, backgrounds[seed % 3]);
        for (uint64_t i = 0; i < 1 + seed / 2; i++) {
            vec2 corners[MAX_RANDOM_CORNERS], at = random_place(&random, &list);
            double reach = exp(random_between(&random, 0, i % 8 == 7 ? 8 : 4.5));
            uint32_t count = random_convex(&random, at, reach, corners);
            add_face(corners, count, random_color(&random, seed % 4));
        }
        paint();
        for (int32_t y = 0; y < list.height; y++)
            for (int32_t x = 0; x < list.width; x++) {
                int doubtful = 0;
                exact_color expected = sampled_pixel(x, y, &doubtful);
                double error = exact_distance(exact_of_pixel(&image, x, y), expected);
                if (error > 1.01 + 8 * doubtful)
                    cr_assert_fail("seed %d: %g off at %d, %d", (int)seed, error, x, y);
            }
    }
}

Test(raster_faces, edges_are_near_their_exact_areas)
{
    random_stream random = {1};
    double total = 0, count = 0;
    for (int i = 0; i < 100; i++) {
        vec2 corners[MAX_RANDOM_CORNERS];
        uint32_t corner_count = random_convex(&random, (vec2){20, 20}, 19, corners);
        display_list_begin(&list, 40, 40, 0);
        add_face(corners, corner_count, 0xFF000000);
        paint();
        for (int32_t at = 0; at < 40 * 40; at++) {
            double area = area_in_pixel(corners, corner_count, at % 40, at / 40);
            total += fabs(image.pixels[4 * at + 3] - 255 * area);
            count += area > 0.002 && area < 0.998;
        }
    }
    cr_assert_lt(total / count, 6);
}

/// Triangles that cover the picture. Without jitter, their edges run through simple fractions.
static void add_tiling(double side, double jitter, tempera_color color)
{
    for (int row = -1; row < list.height / side + 1; row++)
        for (int column = -1; column < list.width / side + 1; column++) {
            vec2 quad[4];
            for (int i = 0; i < 4; i++) {
                int x = column + (i == 1 || i == 2), y = row + i / 2;
                random_stream random = {(uint64_t)(x * 100003 + y)};
                quad[i].x = side * (x + random_between(&random, -jitter, jitter));
                quad[i].y = side * (y + random_between(&random, -jitter, jitter));
            }
            add_face(quad, 3, color);
            add_face((vec2[]){quad[0], quad[3], quad[2]}, 3, color);
        }
}

static void assert_all_pixels(tempera_color color)
{
    for (int32_t y = 0; y < image.height; y++)
        for (int32_t x = 0; x < image.width; x++)
            assert_pixel(x, y, exact_of_color(color), 0);
}

Test(raster_faces, neighbours_leave_no_seam)
{
    const double sides[] = {0.7, 2.5, 4, 11, 90};
    for (size_t i = 0; i < 2 * COUNT_OF(sides); i++) {
        double side = sides[i / 2], jitter = i % 2 ? 0.24 : 0;
        display_list_begin(&list, 101, 43, 0xFFFFFFFF);
        add_tiling(side, jitter, 0xFF102030);
        paint();
        assert_all_pixels(0xFF102030);

        display_list_begin(&list, 101, 43, 0xFFFFFFFF);
        add_tiling(side, jitter, 0x66000000);
        paint();
        assert_all_pixels(0xFF999999);

        display_list_begin(&list, 101, 43, 0);
        add_tiling(side, jitter, 0x40C08020);
        paint();
        assert_all_pixels(0x40C08020);
    }
}

Test(raster_faces, the_widest_picture_has_no_seam)
{
    display_list_begin(&list, PAINT_LARGEST_SIDE, 9, 0xFFFFFFFF);
    add_tiling(700, 0.24, 0xFF102030);
    paint();
    assert_all_pixels(0xFF102030);
}

Test(raster_faces, a_deep_stack_of_glass_adds_up)
{
    display_list_begin(&list, 64, 16, 0xFFFFFFFF);
    const vec2 pane[] = {{-9, -9}, {40.5, -9}, {40.5, 30}, {-9, 30}};
    for (int layers = 1; layers <= 1000; layers++) {
        add_face(pane, 4, 0x04000000);
        if (layers % 100)
            continue;
        paint();
        double left = 255 * pow(251.0 / 255, layers);
        cr_assert_float_eq(exact_of_pixel(&image, 10, 3).red, left, 0.6);
        cr_assert_float_eq(exact_of_pixel(&image, 40, 3).red, (left + 255) / 2, 0.6);
    }
}

Test(raster_faces, those_with_no_area_paint_nothing)
{
    display_list_begin(&list, 20, 20, 0xFF336699);
    add_face((vec2[]){{1, 1}, {1, 1}, {1, 1}}, 3, 0xFF000000);
    add_face((vec2[]){{1, 5}, {9, 5}, {19, 5}}, 3, 0xFF000000);
    add_face((vec2[]){{1, 1}, {5, 9}, {9, 17}}, 3, 0xFF000000);
    add_face((vec2[]){{-90, 1}, {-5, 9}, {-9, 17}}, 3, 0xFF000000);
    paint();
    assert_all_pixels(0xFF336699);
}
