#include <criterion/criterion.h>

#include "base/random.h"
#include "renderer/path/arrow.h"
#include "renderer/path/path_measure.h"
#include "renderer/path/stroke.h"
#include "tests/support/geometry.h"

static path_builder drawn, other, third;
static contour_set flat;
static stroker work;

static const box2 SCREEN = {{0, 0}, {200, 200}};

static double signed_area(void)
{
    double sum = 0;
    for (size_t i = 0; i < flat.contours.count; i++)
        sum += shoelace_area(flat.points.items + flat.contours.items[i].first,
                             flat.contours.items[i].count);
    return sum;
}

static int winding(vec2 point)
{
    int sum = 0;
    for (size_t i = 0; i < flat.contours.count; i++)
        sum += winding_round(flat.points.items + flat.contours.items[i].first,
                             flat.contours.items[i].count, point);
    return sum;
}

static double filled_area(const path_builder *shape)
{
    cr_assert_eq(flatten_path(path_of(shape), 1e-5, FLATTEN_EVERYWHERE, &flat), TEMPERA_OK);
    return fabs(signed_area());
}

/// Overlaps count twice, so the right area also shows that there are none.
static double stroked_area(stroke_pen pen)
{
    cr_assert_eq(stroke_path(&work, path_of(&drawn), &pen, 1e-4, SCREEN, &flat), TEMPERA_OK);
    return signed_area();
}

#define LINE(...)        \
    (path_clear(&drawn), \
     path_polyline(&drawn, (vec2[]){__VA_ARGS__}, COUNT_OF(((vec2[]){__VA_ARGS__})), false, 0))
#define ASSERT_NEAR(actual, expected, limit)                                                       \
    do {                                                                                           \
        double got = (actual);                                                                     \
        cr_assert(fabs(got - (expected)) <= (limit), "%.9g is not %.9g", got, (double)(expected)); \
    } while (0)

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

Test(stroke, caps_add_their_shapes)
{
    LINE({20, 20}, {80, 100});
    ASSERT_NEAR(stroked_area((stroke_pen){10}), 1000, 1e-9);
    ASSERT_NEAR(stroked_area((stroke_pen){10, .cap = STROKE_CAP_SQUARE}), 1100, 1e-9);
    ASSERT_NEAR(stroked_area((stroke_pen){10, .cap = STROKE_CAP_ROUND}), 1000 + 25 * M_PI, 0.01);
    LINE({20, 20}, {20, 20});
    ASSERT_NEAR(stroked_area((stroke_pen){10}), 0, 0);
    ASSERT_NEAR(stroked_area((stroke_pen){10, .cap = STROKE_CAP_ROUND}), 25 * M_PI, 0.01);
}

Test(stroke, joins_add_their_shapes_without_overlap)
{
    path_rect(&drawn, (box2){{50, 50}, {150, 110}}, 0);
    ASSERT_NEAR(stroked_area((stroke_pen){10}), 3200, 1e-9);
    ASSERT_NEAR(stroked_area((stroke_pen){10, STROKE_JOIN_BEVEL}), 3150, 1e-9);
    ASSERT_NEAR(stroked_area((stroke_pen){10, STROKE_JOIN_ROUND}), 3100 + 25 * M_PI, 0.01);
    path_clear(&drawn);
    path_circle(&drawn, (vec2){100, 100}, 40);
    ASSERT_NEAR(stroked_area((stroke_pen){30}), 80 * M_PI * 30, 0.1);
}

Test(stroke, a_mitre_is_bevelled_below_29_degrees)
{
    for (int degrees = 28; degrees <= 30; degrees += 2) {
        double rise = 100 * tan(degrees * M_PI / 360);
        LINE({0, 100 - rise}, {100, 100}, {0, 100 + rise});
        stroked_area((stroke_pen){10});
        cr_assert_eq(winding((vec2){115, 100.01}), degrees == 30);
    }
}

static double distance_to_line(const vec2 *points, size_t edges, size_t count, vec2 point)
{
    double least = HUGE_VAL;
    for (size_t i = 0; i < edges; i++)
        least = fmin(least, distance_to_segment(point, points[i], points[(i + 1) % count]));
    return least;
}

static vec2 random_point(random_stream *random, double spread)
{
    double x = random_between(random, -spread, spread);
    return (vec2){100 + x, 100 + random_between(random, -spread, spread)};
}

Test(stroke, a_round_pen_covers_just_what_is_within_its_radius)
{
    random_stream random = {1};
    for (int trial = 0; trial < 400; trial++) {
        vec2 points[7];
        size_t count = 2 + random_below(&random, 6);
        bool closed = trial % 2;
        for (size_t i = 0; i < count; i++)
            points[i] = random_point(&random, 40);
        path_clear(&drawn);
        path_polyline(&drawn, points, count, closed, 0);
        stroke_pen pen = {random_between(&random, 1, 80), STROKE_JOIN_ROUND, STROKE_CAP_ROUND};
        cr_assert_eq(stroke_path(&work, path_of(&drawn), &pen, 0.01, SCREEN, &flat), TEMPERA_OK);
        for (int sample = 0; sample < 200; sample++) {
            vec2 point = random_point(&random, 70);
            double excess = distance_to_line(points, count - !closed, count, point) - pen.width / 2;
            int turns = winding(point);
            if (fabs(excess) > 0.02 && (excess < 0 ? turns <= 0 : turns != 0))
                cr_assert_fail("trial %d: winding %d at %g from the edge", trial, turns, excess);
        }
    }
}

static void assert_dashes(stroke_pen pen, const char *expected)
{
    char seen[32] = "";
    stroked_area(pen);
    for (size_t i = 0; i < strlen(expected); i++)
        seen[i] = winding((vec2){i + 0.5, 10.1}) ? '#' : '.';
    cr_assert_str_eq(seen, expected);
}

Test(stroke, dashes_follow_the_rules_of_svg)
{
    LINE({0, 10}, {7, 10}, {20, 10});
    assert_dashes((stroke_pen){2, .dash_count = 2, {3, 2}}, "###..###..###..###....");
    assert_dashes((stroke_pen){2, .dash_count = 3, {3, 1, 2}}, "###.##...#..###.##....");
    assert_dashes((stroke_pen){2, .dash_count = 2, {3, 2}, 1}, "##..###..###..###..#..");
    assert_dashes((stroke_pen){2, .dash_count = 2, {3, 2}, -1}, ".###..###..###..###...");
    assert_dashes((stroke_pen){2, .cap = STROKE_CAP_ROUND, 2, {3, 4}, 3}, "...#####..#####..####.");
    assert_dashes((stroke_pen){2, .cap = STROKE_CAP_ROUND, 2, {0, 6}}, "#....##....##....##...");
    assert_dashes((stroke_pen){2, .dash_count = 2, {1e-9, 1e-9}}, "####################..");
}

Test(stroke, a_dash_runs_on_through_the_start_of_a_loop)
{
    path_rect(&drawn, (box2){{50, 50}, {150, 150}}, 0);
    ASSERT_NEAR(stroked_area((stroke_pen){10, .dash_count = 2, {40, 60}, 20}), 4 * 400, 1e-9);
    cr_assert_eq(flat.contours.count, 4);
    ASSERT_NEAR(stroked_area((stroke_pen){10, .dash_count = 2, {500, 60}}), 4000, 1e-9);
}

Test(stroke, dashes_off_screen_keep_their_phase_at_no_cost)
{
    LINE({-1e9 - 1, 10}, {1e9, 10});
    assert_dashes((stroke_pen){2, .dash_count = 2, {3, 2}}, "##..###..###..###..###");
    cr_assert_lt(flat.contours.count, 50);

    // Half a circle of 1000 pixels leads to the same line.
    path_clear(&drawn);
    path_arc(&drawn, (vec2){-101, 10 + 1000 / M_PI}, 1000 / M_PI, 90, 180);
    path_line(&drawn, (vec2){100, 10});
    assert_dashes((stroke_pen){2, .dash_count = 2, {3, 2}}, "##..###..###..###..###");
}

Test(stroke, vast_numbers_give_bounded_work)
{
    LINE({-1e300, 10}, {1e300, 10});
    assert_dashes((stroke_pen){2}, "####");
    LINE({-1e12, 10}, {1e12, 10});
    assert_dashes((stroke_pen){1e12, .cap = STROKE_CAP_ROUND, 2, {1, 1}}, "####");
    path_clear(&drawn);
    path_circle(&drawn, (vec2){0, 0}, 1e15);
    stroked_area((stroke_pen){1e16});
    cr_assert_lt(flat.points.count, 100000);
}

Test(arrow, has_its_tips_on_the_ends_of_its_spine)
{
    LINE({10, 50}, {110, 50});
    arrow_style style = {4, 20, 16, true, true};
    arrow_split(path_of(&drawn), &style, &other, &third);
    box2 heads = path_bounds(path_of(&third)), shaft = path_bounds(path_of(&other));
    cr_assert(heads.low.x == 10 && heads.high.x == 110 && heads.low.y == 42 && heads.high.y == 58);
    cr_assert(shaft.low.x > 10 && shaft.low.x < 26 && shaft.high.x > 94 && shaft.high.x < 110);

    // In one piece, it is the two heads and the shaft between their necks.
    double between_necks = third.points.items[5].x - third.points.items[0].x;
    double expected = filled_area(&third) + 4 * between_necks;
    path_clear(&other);
    arrow_outline(&other, path_of(&drawn), &style, 0.01);
    ASSERT_NEAR(filled_area(&other), expected, 1e-9);
}

Test(arrow, a_short_one_stays_within_its_spine)
{
    arrow_style style = {2, .head_at_end = true};
    LINE({10, 50}, {14, 50});
    arrow_outline(&other, path_of(&drawn), &style, 0.01);
    cr_assert_eq(path_bounds(path_of(&other)).low.x, 10);
    LINE({10, 50}, {10, 50});
    arrow_split(path_of(&drawn), &style, &third, &third);
    cr_assert_eq(third.verbs.count, 0);
}
