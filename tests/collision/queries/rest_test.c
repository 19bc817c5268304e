#include "base/array.h"
#include "tests/collision/brute.h"

Test(collision_rest, crossed_bars_overlap_though_neither_holds_a_corner)
{
    tempera_contact contact =
        contact_of(SHAPE(RECT, .size = {100, 10}), SHAPE(RECT, .at = {20, 0}, .size = {10, 100}));
    cr_assert(contact.overlap && contact.depth == 35);
    EXPECT_VECTOR(contact.normal, 1, 0);
    cr_assert_eq(contact.point_count, 2);
    EXPECT_VECTOR(vec2_add(contact.points[0], contact.points[1]), 30, 0);
}

Test(collision_rest, circles_give_points_on_their_rims)
{
    tempera_shape a = SHAPE(CIRCLE, .radius = 4), b = SHAPE(CIRCLE, .at = {6, 8}, .radius = 1);
    tempera_contact contact = contact_of(a, b);
    cr_assert(!contact.overlap && contact.distance == 5 && contact.point_count == 0);
    EXPECT_VECTOR(contact.on_a, 2.4, 3.2);
    EXPECT_VECTOR(contact.on_b, 5.4, 7.2);
    b.radius = 7;
    contact = contact_of(a, b);
    cr_assert_float_eq(contact.depth, 1, 1e-12);
    EXPECT_VECTOR(contact.on_b, 1.8, 2.4);
}

Test(collision_rest, a_shared_edge_is_a_touch_with_two_points)
{
    tempera_contact contact =
        contact_of(SHAPE(RECT, .size = {4, 4}), SHAPE(RECT, .at = {4, 1}, .size = {4, 4}));
    cr_assert(!contact.overlap && contact.distance == 0 && contact.point_count == 2);
    EXPECT_VECTOR(contact.normal, 1, 0);
    EXPECT_VECTOR(vec2_add(contact.points[0], contact.points[1]), 4, 1);
    cr_assert_eq(fabs(contact.points[0].y - contact.points[1].y), 3);
}

Test(collision_rest, degenerate_pairs_get_sensible_depths)
{
    const tempera_shape square = SHAPE(RECT, .size = {4, 4}), disc = SHAPE(CIRCLE, .radius = 3);
    const tempera_shape bar = SHAPE(SEGMENT, .from = {-5, 0}, .to = {5, 0});
    const struct {
        tempera_shape a, b;
        double depth;
    } rows[] = {
        {disc, disc, 6},
        {square, square, 4},
        {disc, SHAPE(POINT), 3},
        {disc, SHAPE(RECT), 3},
        {SHAPE(POINT), SHAPE(POINT), 0},
        {square, SHAPE(CIRCLE, .at = {2, 2}, .radius = 1), 1},
        {square, SHAPE(POINT, .at = {2, 2}), 0},
        {square, SHAPE(SEGMENT, .from = {-2, -2}, .to = {2, 2}), sqrt(8)},
        {bar, SHAPE(SEGMENT, .from = {1, 0}, .to = {9, 0}), 0},
        {bar, SHAPE(SEGMENT, .from = {0, -1}, .to = {0, 7}), 1},
        {bar, SHAPE(SEGMENT, .from = {0, 0}, .to = {0, 7}), 0},
        {square, POLYGON({-9, 1}, {0, 1}, {9, 1}), 1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        tempera_contact contact = contact_of(rows[i].a, rows[i].b);
        cr_expect(fabs(contact.depth - rows[i].depth) < 1e-12 && contact.distance == 0 &&
                      contact.overlap == (rows[i].depth > 0),
                  "row %zu has depth %g", i, contact.depth);
    }
}

Test(collision_rest, a_slot_holds_only_what_fits_in_it)
{
    const tempera_shape slot =
        POLYGON({-9, 0}, {-1, 0}, {-1, 6}, {1, 6}, {1, 0}, {9, 0}, {9, 20}, {-9, 20});
    cr_assert_not(contact_of(slot, SHAPE(RECT, .at = {0, 5}, .size = {2, 2})).overlap);
    cr_assert_float_eq(contact_of(slot, SHAPE(RECT, .at = {0.5, 4}, .size = {2, 2})).depth, 0.5,
                       1e-12);
    cr_assert_float_eq(contact_of(slot, SHAPE(RECT, .at = {0, 4}, .size = {3, 2})).depth, 5, 1e-12);
    cr_assert_float_eq(contact_of(slot, SHAPE(CIRCLE, .at = {0.5, 3}, .radius = 1)).depth, 0.5,
                       1e-12);
    cr_assert_float_eq(contact_of(slot, SHAPE(CIRCLE, .at = {0, 3}, .radius = 1.25)).depth, 3.75,
                       1e-12);
}

Test(collision_rest, the_middle_of_a_pentagram_is_inside_it)
{
    vec2 tips[5];
    for (int i = 0; i < 5; i++)
        tips[i] = turned((vec2){10, 0}, 144 * i);
    tempera_contact contact =
        contact_of(SHAPE(POLYGON, .points = tips, .point_count = 5), SHAPE(POINT));
    cr_assert_float_eq(contact.depth, 10 * (3 - sqrt(5)) / 2, 1e-12);
}

Test(collision_rest, polygons_of_many_corners_behave_like_circles)
{
    enum {
        CORNERS = 2000
    };
    static vec2 rims[2][CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        rims[0][i] = turned((vec2){10, 0}, 360.0 * i / CORNERS);
        rims[1][i] = vec2_add(rims[0][i], (vec2){9, 12});
    }
    tempera_contact contact = contact_of(SHAPE(POLYGON, .points = rims[0], .point_count = CORNERS),
                                         SHAPE(POLYGON, .points = rims[1], .point_count = CORNERS));
    cr_assert_float_eq(contact.depth, 5, 1e-4);
}

Test(collision_rest, the_scale_does_not_matter)
{
    for (int power = -9; power <= 15; power += 3) {
        double unit = pow(10, power);
        tempera_shape a = SHAPE(RECT, .size = {2 * unit, 2 * unit}, .angle = 45);
        tempera_shape b = SHAPE(CIRCLE, .at = {2 * unit, 0}, .radius = unit);
        cr_expect_float_eq(contact_of(a, b).depth / unit, sqrt(2) - 1, 1e-12);
    }
}

Test(collision_rest, bounds_and_sides)
{
    tempera_shape rect = SHAPE(RECT, .at = {1, 2}, .size = {4, 2}, .angle = 90);
    tempera_bounds bounds;
    cr_assert_eq(tempera_shape_bounds(&rect, &bounds), TEMPERA_OK);
    EXPECT_VECTOR(bounds.low, 0, 0);
    EXPECT_VECTOR(bounds.high, 2, 4);
    cr_assert_eq(tempera_shape_bounds(&SHAPE(CIRCLE, .radius = 3), &bounds), TEMPERA_OK);
    EXPECT_VECTOR(bounds.low, -3, -3);
    const tempera_side expected[] = {TEMPERA_INSIDE, TEMPERA_ON_OUTLINE, TEMPERA_OUTSIDE};
    for (int i = 0; i < 3; i++) {
        tempera_side side;
        cr_assert_eq(tempera_shape_side(&rect, (vec2){1 + i, 3}, &side), TEMPERA_OK);
        cr_expect_eq(side, expected[i]);
    }
}

Test(collision_rest, unsound_shapes_are_refused)
{
    const tempera_shape unsound[] = {
        {0},
        {sizeof(tempera_shape), (tempera_shape_kind)9},
        SHAPE(POINT, .at = {NAN, 0}),
        SHAPE(POINT, .velocity = {INFINITY, 0}),
        SHAPE(CIRCLE, .radius = -1),
        SHAPE(CIRCLE, .radius = 1e19),
        SHAPE(RECT, .size = {1, -1}),
        SHAPE(RECT, .angle = NAN),
        SHAPE(SEGMENT, .to = {0, -INFINITY}),
        SHAPE(POLYGON),
        POLYGON({0, 0}, {1, NAN}, {2, 2}),
    };
    tempera_contact contact = {sizeof contact};
    for (size_t i = 0; i < COUNT_OF(unsound); i++) {
        cr_expect_not_null(tempera_shape_fault(&unsound[i]), "row %zu", i);
        cr_expect_eq(tempera_shapes_contact(&SHAPE(POINT), &unsound[i], &contact),
                     TEMPERA_BAD_INPUT);
    }
    contact.struct_size = 0;
    cr_expect_eq(tempera_shapes_contact(&SHAPE(POINT), &SHAPE(POINT), &contact), TEMPERA_BAD_INPUT);
}

Test(collision_rest, a_line_through_the_waist_of_a_bow_tie_only_touches_it_at_any_angle)
{
    for (int degrees = 0; degrees < 360; degrees++) {
        sample bow = {SHAPE(POLYGON, .point_count = 4), {{-2, -1}, {2, 1}, {2, -1}, {-2, 1}}};
        sample line = {SHAPE(SEGMENT, .from = {0.25, -9}, .to = {0.25, 9})};
        sample through = sample_placed(line, 0, (vec2){-0.25, 0});
        vec2 move = {31.7, -5.3};
        bow = sample_placed(bow, degrees, move);
        cr_assert_not(
            contact_of(*shape_of(&bow), sample_placed(through, degrees, move).plain).overlap);
        cr_assert_float_eq(
            contact_of(*shape_of(&bow), sample_placed(line, degrees, move).plain).depth, 0.25,
            1e-9);
    }
}
