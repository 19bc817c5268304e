// Building, measuring and flattening paths.
#include "renderer/path/path_measure.h"
#include "tests/renderer/path/fixture.h"

static path_builder other, third;

Test(path, circles_and_arcs_have_the_textbook_measures)
{
    path_circle(&drawn, (vec2){5, 7}, 50);
    ASSERT_NEAR(filled_area(&drawn), M_PI * 2500, 0.05);
    ASSERT_NEAR(path_length(path_of(&drawn)), M_PI * 100, 1e-3);
    path_arc(&other, (vec2){0, 0}, 10, 90, -135);
    ASSERT_NEAR(path_length(path_of(&other)), 7.5 * M_PI, 1e-4);
    ASSERT_NEAR(path_point_at(path_of(&other), 5 * M_PI).x, 10, 1e-4);
    ASSERT_NEAR(path_point_at(path_of(&other), 99).y, -sqrt(50), 1e-9);
}

Test(path, reversing_keeps_each_contour_open_or_closed)
{
    path_polyline(&drawn, (vec2[]){{0, 0}, {1, 0}, {2, 0}}, 3, true, 0);
    path_polyline(&drawn, (vec2[]){{3, 0}, {4, 0}}, 2, false, 0);
    path_quad(&drawn, (vec2){5, 0}, (vec2){6, 0});
    path_reverse(&drawn);
    const uint8_t verbs[] = {PATH_MOVE, PATH_QUAD, PATH_LINE, PATH_MOVE,
                             PATH_LINE, PATH_LINE, PATH_CLOSE};
    cr_assert_arr_eq(drawn.verbs.items, verbs, sizeof verbs);
    for (size_t i = 0; i < drawn.points.count; i++)
        cr_assert_eq(drawn.points.items[i].x, 6 - i);
}

Test(path, rounded_corners_take_what_room_there_is)
{
    path_rect(&drawn, (box2){{0, 0}, {60, 20}}, 5);
    ASSERT_NEAR(filled_area(&drawn), 1200 - (4 - M_PI) * 25, 0.01);
    path_rect(&other, (box2){{0, 0}, {60, 20}}, 500);
    ASSERT_NEAR(filled_area(&other), 800 + M_PI * 100, 0.01);
    // An equilateral triangle, rounded all the way, is its incircle.
    path_polyline(&third, (vec2[]){{0, 0}, {30, 30 * sqrt(3)}, {60, 0}, {0, 0}}, 4, true, 500);
    ASSERT_NEAR(filled_area(&third), M_PI * 300, 0.02);
}

Test(path, a_spline_passes_through_its_points_and_keeps_a_line_straight)
{
    path_smooth(&drawn, (vec2[]){{0, 0}, {3, 4}, {3, 4}, {30, 40}}, 4, false);
    ASSERT_NEAR(path_length(path_of(&drawn)), 50, 1e-9);
    path_smooth(&other, (vec2[]){{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, 4, true);
    ASSERT_NEAR(path_point_at(path_of(&other), path_length(path_of(&other)) / 4).y, 1, 1e-6);
}

Test(path, trimming_keeps_the_part_between_two_distances)
{
    path_rect(&drawn, (box2){{0, 0}, {30, 10}}, 0);
    path_circle(&drawn, (vec2){100, 0}, 10);
    path_trim(&other, path_of(&drawn), 35, 80 + 5 * M_PI);
    ASSERT_NEAR(path_length(path_of(&other)), 45 + 5 * M_PI, 1e-4);
    ASSERT_NEAR(other.points.items[0].y, 5, 1e-12);
    ASSERT_NEAR(path_point_at(path_of(&other), 999).y, 10, 1e-4);
    path_trim(&third, path_of(&drawn), 0, 80);
    cr_assert_eq(third.verbs.count, 5);
    cr_assert_eq(third.verbs.items[4], PATH_CLOSE);
}

Test(flatten, a_parabola_has_the_area_that_archimedes_found)
{
    path_move(&drawn, (vec2){0, 0});
    path_quad(&drawn, (vec2){30, 90}, (vec2){60, 0});
    ASSERT_NEAR(filled_area(&drawn), 2.0 / 3 * 60 * 45, 0.01);
}

Test(flatten, a_huge_circle_costs_only_what_is_seen)
{
    path_circle(&drawn, (vec2){100 + 6e8, 100 + 8e8}, 1e9);
    cr_assert_eq(flatten_path(path_of(&drawn), 0.02, SCREEN, &flat), TEMPERA_OK);
    cr_assert_lt(flat.points.count, 200);
    cr_assert(winding((vec2){100.05, 100.05}) && !winding((vec2){99.95, 99.95}));
}
