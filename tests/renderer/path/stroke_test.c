#include "renderer/path/stroke.h"

#include <string.h>

#include "base/random.h"
#include "tests/renderer/path/fixture.h"

static stroker work;

/// Overlaps count twice, so the right area also shows that there are none.
static double stroked_area(stroke_pen pen)
{
    cr_assert_eq(stroke_path(&work, path_of(&drawn), &pen, 1e-4, SCREEN, &flat), TEMPERA_OK);
    return signed_area();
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
