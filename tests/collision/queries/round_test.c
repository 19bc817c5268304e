// Capsules, ellipses and rounded corners: against closed forms, support functions, and fine
// polygons whose corners the tests work out themselves.
#include "tests/collision/brute.h"

enum {
    ARC_STEPS = 40,
    OUTLINE_ROOM = SAMPLE_MAX_CORNERS * (ARC_STEPS + 1),
};

static const tempera_shape FLOOR = {sizeof(tempera_shape), TEMPERA_SHAPE_RECT, .at = {0, 60},
                                    .size = {400, 20}};

Test(round_shapes, a_rounded_corner_lets_a_circle_pass)
{
    tempera_shape rect = SHAPE(RECT, .size = {100, 100}, .corner_radius = 30);
    tempera_contact contact = contact_of(rect, SHAPE(CIRCLE, .at = {50, 60}, .radius = 15));
    cr_expect_not(contact.overlap);
    cr_expect_float_eq(contact.distance, 50 - 30 - 15, 1e-12);
    EXPECT_VECTOR(contact.normal, 0.6, 0.8);
    EXPECT_VECTOR(contact.on_a, 38, 44);
}

Test(round_shapes, a_capsule_rests_on_its_side_and_an_ellipse_on_one_point)
{
    tempera_contact contact =
        contact_of(SHAPE(CAPSULE, .from = {-20, 40}, .to = {30, 40}, .radius = 10), FLOOR);
    cr_expect(!contact.overlap && contact.distance == 0 && contact.point_count == 2);
    EXPECT_VECTOR(contact.on_a, 5, 50);
    double height = hypot(40 * sin(M_PI / 6), 10 * cos(M_PI / 6));
    contact =
        contact_of(SHAPE(ELLIPSE, .at = {0, 50 - height}, .size = {80, 20}, .angle = 30), FLOOR);
    cr_expect(!contact.overlap && contact.distance == 0 && contact.point_count == 1);
}

Test(round_shapes, bounds_are_tight)
{
    tempera_bounds box;
    cr_assert_eq(tempera_shape_bounds(&SHAPE(ELLIPSE, .size = {80, 20}, .angle = 45), &box),
                 TEMPERA_OK);
    EXPECT_VECTOR(box.high, sqrt(850), sqrt(850));
    tempera_shape diamond = POLYGON({50, 0}, {0, 50}, {-50, 0}, {0, -50});
    diamond.corner_radius = 10;
    cr_assert_eq(tempera_shape_bounds(&diamond, &box), TEMPERA_OK);
    EXPECT_VECTOR(box.high, 60 - 10 * M_SQRT2, 60 - 10 * M_SQRT2);
}

Test(round_shapes, nearly_round_ellipses_about_one_centre_part_along_the_short_axes)
{
    tempera_shape ellipse = SHAPE(ELLIPSE, .size = {100.1, 100}, .angle = 17);
    cr_expect_float_eq(contact_of(ellipse, ellipse).depth, 100, 1e-7);
}

Test(round_shapes, a_capsule_wedges_into_a_notch)
{
    tempera_shape notch = POLYGON({-100, -100}, {0, 0}, {100, -100}, {100, 300}, {-100, 300});
    tempera_contact contact =
        contact_of(notch, SHAPE(CAPSULE, .from = {-5, -8}, .to = {5, -8}, .radius = 10));
    cr_expect_float_eq(contact.depth, 5 + 10 * M_SQRT2 - 8, 1e-7);
}

Test(round_shapes, a_hollow_corner_is_filled_in)
{
    tempera_shape ell = POLYGON({0, 0}, {0, -100}, {-100, -100}, {-100, 100}, {100, 100}, {100, 0});
    ell.corner_radius = 20;
    cr_expect_float_eq(contact_of(ell, SHAPE(POINT, .at = {2, -2})).depth, 18 * M_SQRT2 - 20, 1e-7);
    tempera_shape point = SHAPE(POINT, .at = {20, -20}, .velocity = {-3, 4});
    cr_expect_float_eq(sweep_of(&ell, &point, 9).time, 4, 1e-7);
    cr_expect_float_eq(contact_of(ell, point).distance, 20, 1e-7);
    tempera_shape ball = SHAPE(CIRCLE, .at = {50, -60}, .radius = 20, .velocity = {-3, 4});
    cr_expect_float_eq(sweep_of(&ell, &ball, 99).time, 10, 1e-7);
}

Test(round_shapes, spinning_ones_meet_the_floor_when_they_are_tall_enough)
{
    tempera_shape capsule =
        SHAPE(CAPSULE, .from = {-80, 0}, .to = {80, 0}, .radius = 10, .spin = 60);
    cr_expect_float_eq(sweep_of(&capsule, &FLOOR, 9).time, 0.5, 1e-7);
    tempera_shape rect = SHAPE(RECT, .size = {180, 20}, .corner_radius = 99, .spin = -60);
    cr_expect_float_eq(sweep_of(&FLOOR, &rect, 9).time, 0.5, 1e-7);
    tempera_shape ellipse = SHAPE(ELLIPSE, .size = {160, 40}, .spin = 180 / M_PI);
    double turn = asin(sqrt((50.0 * 50 - 20 * 20) / (80 * 80 - 20 * 20)));
    cr_expect_float_eq(sweep_of(&ellipse, &FLOOR, 9).time, turn, 1e-7);
    ellipse.size.x = 99;
    cr_expect_not(sweep_of(&ellipse, &FLOOR, 1e6).hit);
}

static sample round_sample(random_stream *random)
{
    sample made = sample_at_random(random);
    static const tempera_shape_kind kinds[] = {TEMPERA_SHAPE_CAPSULE, TEMPERA_SHAPE_ELLIPSE,
                                               TEMPERA_SHAPE_RECT, TEMPERA_SHAPE_POLYGON};
    made.plain.kind = kinds[random_below(random, 4)];
    made.plain.corner_radius = random_between(random, 0.05, 1.5);
    return made;
}

/// How far a convex shape reaches in the direction of an angle.
static double reach(const tempera_shape *shape, double degrees)
{
    vec2 way = turned((vec2){1, 0}, degrees), own = turned(way, -shape->angle);
    if (shape->kind == TEMPERA_SHAPE_CAPSULE)
        return fmax(vec2_dot(way, shape->from), vec2_dot(way, shape->to)) + shape->radius;
    vec2 half = vec2_scale(shape->size, 0.5);
    if (shape->kind == TEMPERA_SHAPE_ELLIPSE)
        return vec2_dot(way, shape->at) + hypot(own.x * half.x, own.y * half.y);
    double radius = fmin(shape->corner_radius, fmin(half.x, half.y));
    return vec2_dot(way, shape->at) + fabs(own.x) * (half.x - radius) +
           fabs(own.y) * (half.y - radius) + radius;
}

static double gap_along(const sample *a, const sample *b, double degrees)
{
    return -reach(&b->plain, degrees + 180) - reach(&a->plain, degrees);
}

/// The distance, or minus the depth: each peak of the gap is climbed by ternary search.
static double separation(sample a, sample b)
{
    double best = -HUGE_VAL;
    for (int i = 0; i < 360; i++) {
        double low = i - 1, high = i + 1;
        if (gap_along(&a, &b, i) < fmax(gap_along(&a, &b, low), gap_along(&a, &b, high)))
            continue;
        for (int step = 0; step < 70; step++) {
            double third = (high - low) / 3;
            if (gap_along(&a, &b, low + third) < gap_along(&a, &b, high - third))
                low += third;
            else
                high -= third;
        }
        best = fmax(best, gap_along(&a, &b, low));
    }
    return best;
}

Test(round_shapes, convex_ones_agree_with_their_support_functions)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        random_stream random = {seed};
        sample a = round_sample(&random), b = round_sample(&random);
        if (a.plain.kind == TEMPERA_SHAPE_POLYGON || b.plain.kind == TEMPERA_SHAPE_POLYGON)
            continue;
        tempera_contact contact = contact_of(a.plain, b.plain);
        cr_assert_float_eq(contact.distance - contact.depth, separation(a, b), 1e-8, "seed %d",
                           (int)seed);
        tempera_collision hit = sweep_of(&a.plain, &b.plain, 2);
        if (hit.time > 0)
            cr_assert_float_eq(separation(sample_after(a, hit.time), sample_after(b, hit.time)), 0,
                               1e-8);
        if (!hit.hit)
            cr_assert_gt(separation(sample_after(a, 0.3), sample_after(b, 0.3)), 0);
    }
}

/// The same shape as a plain polygon, which strays from it by under 0.005.
static tempera_shape fine_polygon(sample *held, vec2 out[OUTLINE_ROOM])
{
    const tempera_shape *shape = shape_of(held);
    tempera_shape polygon = SHAPE(POLYGON, .points = out, .velocity = shape->velocity);
    size_t count = shape->point_count;
    for (int i = 0; i < 180 && shape->kind != TEMPERA_SHAPE_POLYGON; i++) {
        // The envelope of the support lines.
        double at =
            shape->kind == TEMPERA_SHAPE_CAPSULE
                ? 2 * i +
                      180 / M_PI * atan2(shape->to.y - shape->from.y, shape->to.x - shape->from.x)
                : 2 * i + shape->angle;
        double here = reach(shape, at), next = reach(shape, at + 2);
        out[polygon.point_count++] =
            turned((vec2){here, (next - here * cos(M_PI / 90)) / sin(M_PI / 90)}, at);
    }
    for (size_t i = 0; i < count && shape->kind == TEMPERA_SHAPE_POLYGON; i++) {
        vec2 corner = shape->points[i];
        vec2 back = vec2_sub(shape->points[(i + count - 1) % count], corner);
        vec2 on = vec2_sub(shape->points[(i + 1) % count], corner);
        double half = acos(vec2_dot(vec2_unit(back), vec2_unit(on))) / 2;
        double radius =
            fmin(shape->corner_radius, fmin(vec2_length(back), vec2_length(on)) / 2 * tan(half));
        vec2 centre = vec2_step(corner, vec2_unit(vec2_add(vec2_unit(back), vec2_unit(on))),
                                radius / sin(half));
        vec2 spoke = vec2_sub(vec2_step(corner, vec2_unit(back), radius / tan(half)), centre);
        double sweep = (180 - 360 / M_PI * half) * (vec2_cross(back, on) < 0 ? 1 : -1);
        for (int step = 0; step <= ARC_STEPS; step++)
            out[polygon.point_count++] = vec2_add(centre, turned(spoke, sweep * step / ARC_STEPS));
    }
    return polygon;
}

Test(round_shapes, with_concave_ones_they_agree_with_fine_polygons)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        random_stream random = {seed};
        sample a = round_sample(&random),
               b = seed % 2 ? round_sample(&random) : sample_at_random(&random);
        vec2 corners[2][OUTLINE_ROOM];
        tempera_shape fine_a = fine_polygon(&a, corners[0]);
        tempera_shape fine_b = seed % 2 ? fine_polygon(&b, corners[1]) : *shape_of(&b);
        tempera_contact found = contact_of(a.plain, b.plain), expected = contact_of(fine_a, fine_b);
        cr_assert_float_eq(found.distance - found.depth, expected.distance - expected.depth, 0.03,
                           "seed %d", (int)seed);
        for (size_t i = 0; i < found.point_count; i++) {
            tempera_shape point = SHAPE(POINT, .at = found.points[i]);
            tempera_contact in_a = contact_of(a.plain, point), in_b = contact_of(b.plain, point);
            cr_assert_lt(in_a.distance + in_b.distance + fmin(in_a.depth, in_b.depth), 1e-8,
                         "seed %d", (int)seed);
        }
        tempera_collision hit = sweep_of(&a.plain, &b.plain, 2),
                          roughly = sweep_of(&fine_a, &fine_b, 2);
        cr_assert(hit.hit == roughly.hit && fabs(hit.time - roughly.time) < 0.01, "seed %d",
                  (int)seed);
    }
}
