// The algorithms that figures show, against the library's own answers and against brute force.
#include "collision/algorithms/broad_phases.h"
#include "collision/algorithms/gjk.h"
#include "collision/algorithms/minkowski.h"
#include "collision/queries/ray.h"
#include "collision/shapes/mass.h"
#include "collision/shapes/shape.h"
#include "tests/collision/brute.h"
#include "tests/support/geometry.h"

static body body_of(const tempera_shape *shape)
{
    body made;
    if (shape_body(shape, &made) != TEMPERA_OK)
        cr_assert_fail("the shape has no body");
    return made;
}

static sample convex_sample(random_stream *random)
{
    sample made = sample_at_random(random);
    if (made.plain.kind == TEMPERA_SHAPE_POLYGON)
        made.plain.kind = random_below(random, 2) ? TEMPERA_SHAPE_CAPSULE : TEMPERA_SHAPE_ELLIPSE;
    return made;
}

Test(algorithms, gjk_and_epa_end_with_the_distance_or_the_depth)
{
    static gjk_run gjk, epa;
    for (uint64_t seed = 0; seed < 600; seed++) {
        random_stream random = {seed};
        sample first = convex_sample(&random), second = convex_sample(&random);
        body a = body_of(&first.plain), b = body_of(&second.plain);
        tempera_contact contact = contact_of(first.plain, second.plain);
        gjk_record(&a, &b, &gjk);
        epa_record(&a, &b, &gjk, &epa);
        double found = vec2_length(gjk.overlap ? epa.states[epa.steps].closest
                                               : gjk.states[gjk.steps].closest);
        cr_assert(gjk.overlap == contact.overlap &&
                      fabs(found - contact.distance - contact.depth) < 0.005,
                  "seed %d", (int)seed);
        body_free(&a);
        body_free(&b);
    }
}

Test(algorithms, a_difference_holds_just_the_moves_that_make_shapes_overlap)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        random_stream random = {seed};
        sample first = sample_at_random(&random), second = sample_at_random(&random);
        body a = body_of(shape_of(&first)), b = body_of(shape_of(&second));
        effort work = {0};
        body difference = minkowski_difference(&a, &b, 0.001, &work);
        cr_assert_gt(difference.count, 0, "seed %d", (int)seed);
        for (int i = 0; i < 40; i++) {
            vec2 move = turned((vec2){random_between(&random, 0, 12), 0}, 77 * i);
            bool meet = brute_distance(first, sample_placed(second, 0, move)) == 0;
            if (body_nearest(&difference, move, &work).distance > 0.003 &&
                body_encloses(&difference, move, &work) != meet)
                cr_assert_fail("seed %d", (int)seed);
        }
        body_free(&a);
        body_free(&b);
        body_free(&difference);
    }
}

Test(algorithms, a_ray_stops_where_a_moving_point_would)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        random_stream random = {seed};
        sample target = seed % 2 ? convex_sample(&random) : sample_at_random(&random);
        target.plain.velocity = (vec2){0, 0};
        target.plain.corner_radius = seed % 3 * 0.4;
        tempera_shape point = SHAPE(
            POINT, .at = turned((vec2){20, 0}, (double)seed),
            .velocity = turned((vec2){-1, 0}, (double)seed + random_between(&random, -15, 15)));
        tempera_collision expected = sweep_of(shape_of(&target), &point, 99);
        body form = body_of(&target.plain);
        ray_hit found =
            ray_cast(&(ray_targets){&form, 1, &(effort){0}}, point.at, point.velocity, 99);
        cr_assert_eq(found.hit, expected.hit, "seed %d", (int)seed);
        if (found.hit)
            cr_assert(fabs(found.distance - expected.time) < 1e-7 &&
                          vec2_dot(found.normal, expected.normal) > 1 - 1e-8,
                      "seed %d", (int)seed);
        body_free(&form);
    }
}

Test(algorithms, a_ray_from_one_focus_of_an_ellipse_is_reflected_through_the_other)
{
    body form = body_of(&SHAPE(ELLIPSE, .size = {10, 8}));
    const ray_targets targets = {&form, 1, &(effort){0}};
    for (int degrees = 0; degrees < 360; degrees += 15) {
        vec2 direction = turned((vec2){1, 0}, degrees);
        ray_hit first = ray_cast(&targets, (vec2){-3, 0}, direction, 99);
        ray_hit second = ray_cast(&targets, first.point, ray_reflected(direction, first.normal),
                                  10 - first.distance);
        cr_assert(first.hit && !second.hit);
        EXPECT_VECTOR(second.point, 3, 0);
    }
    body_free(&form);
}

Test(algorithms, what_is_visible_is_the_room_less_the_shadows)
{
    const body forms[] = {body_of(&SHAPE(RECT, .size = {200, 200})),
                          body_of(&SHAPE(SEGMENT, .from = {-50, -10}, .to = {-50, 10})),
                          body_of(&SHAPE(CIRCLE, .at = {50, 0}, .radius = 25))};
    point_list seen = {0};
    ray_visibility(&(ray_targets){forms, 3, &(effort){0}}, (vec2){0, 0}, 999, (vec2){-90, 270},
                   0.001, &seen);
    double area = shoelace_area(seen.items, seen.count), behind_segment = 2000 - 500,
           behind_circle = 10000 / sqrt(3) - (625 * sqrt(3) - 625 * M_PI / 3);

    cr_expect_float_eq(area, 40000 - behind_segment - behind_circle, 0.5);
    ARRAY_FREE(&seen);
}

Test(algorithms, no_broad_phase_misses_a_pair_and_each_saves_tests)
{
    enum {
        COUNT = 120
    };
    random_stream random = {7};
    box2 boxes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        vec2 at = {random_between(&random, -30, 430), 0};
        at.y = random_between(&random, -30, 330);
        boxes[i] = box2_widen((box2){at, at}, random_between(&random, 0, 14));
    }
    for (broad_method method = BROAD_GRID; method <= BROAD_TREE; method++) {
        broad_run run = {0};
        broad_record(&(broad_def){method, boxes, COUNT, COUNT, {{0, 0}, {400, 300}}, 45, 3}, &run,
                     &(effort){0});
        size_t meeting = 0, along_x = 0;
        for (uint32_t a = 0; a < COUNT; a++)
            for (uint32_t b = a + 1; b < COUNT; b++) {
                meeting += box2_meets(boxes[a], boxes[b]);
                along_x += boxes[a].low.x <= boxes[b].high.x && boxes[b].low.x <= boxes[a].high.x;
                if (box2_meets(boxes[a], boxes[b]))
                    cr_assert(bsearch(&(index_pair){a, b}, run.candidates.items,
                                      run.candidates.count, sizeof(index_pair), index_pair_order));
            }
        cr_expect(meeting > 10 && run.candidates.count < COUNT * COUNT / 20);
        if (method == BROAD_SWEEP || method == BROAD_TREE)
            cr_expect_eq(run.candidates.count, method == BROAD_SWEEP ? along_x : meeting);
        broad_run_free(&run);
    }
}
