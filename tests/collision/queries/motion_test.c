#include "tests/collision/brute.h"

Test(collision_motion, nothing_tunnels_at_any_speed)
{
    const tempera_shape wall = SHAPE(SEGMENT, .from = {10, -1}, .to = {10, 1});
    for (int power = 2; power <= 17; power += 3) {
        double speed = pow(10, power);
        tempera_collision collision = sweep_of(&SHAPE(POINT, .velocity = {speed, 0}), &wall, 1);
        cr_assert(collision.hit && collision.axis == TEMPERA_AXIS_X);
        cr_expect_float_eq(collision.time * speed, 10, 1e-12);
        EXPECT_VECTOR(collision.point, 10, 0);
    }
}

Test(collision_motion, a_graze_and_a_touch_at_the_last_moment_count)
{
    const tempera_shape post = SHAPE(CIRCLE, .at = {10, 3}, .radius = 2);
    tempera_shape ball = SHAPE(CIRCLE, .radius = 1, .velocity = {5, 0});
    tempera_collision collision = sweep_of(&ball, &post, 2);
    cr_assert(collision.hit && fabs(collision.time - 2) < 1e-15 &&
              collision.axis == TEMPERA_AXIS_Y);
    cr_assert_not(sweep_of(&ball, &post, 1.999).hit);
    ball.radius = 1 - 1e-9;
    cr_assert_not(sweep_of(&ball, &post, 9).hit);
}

Test(collision_motion, shapes_that_start_overlapped_meet_at_once)
{
    tempera_shape leaving = SHAPE(CIRCLE, .radius = 2, .velocity = {-5, 0});
    tempera_shape post = SHAPE(RECT, .at = {2, 0}, .size = {2, 8});
    tempera_collision collision = sweep_of(&leaving, &post, 1);
    cr_assert(collision.hit && collision.time == 0);
    EXPECT_VECTOR(tempera_collision_bounce(&collision, TEMPERA_ELASTIC), -5, 0);
}

// A tip of the bar comes within reach of the wall only after some thousands of turns.
Test(collision_motion, a_spinning_rect_is_followed_through_many_turns)
{
    tempera_shape bar = SHAPE(RECT, .size = {20, 0}, .spin = 360, .velocity = {1e-3, 0});
    tempera_shape wall = SHAPE(SEGMENT, .from = {15.0002, -50}, .to = {15.0002, 50});
    double before = 5000.25, after = 5000.5;
    for (int i = 0; i < 50; i++) {
        double time = (before + after) / 2;
        *(1e-3 * time - 10 * cos(2 * M_PI * time) < 15.0002 ? &before : &after) = time;
    }
    tempera_collision collision = sweep_of(&bar, &wall, 1e6);
    cr_assert_float_eq(collision.time, before, 1e-7);
    bar.velocity.x = 0;
    cr_assert_not(sweep_of(&bar, &wall, 1e12).hit);
}

Test(collision_motion, meshing_bars_turn_for_ever_without_meeting)
{
    tempera_shape a = SHAPE(RECT, .size = {20, 1}, .spin = 360);
    tempera_shape b = SHAPE(RECT, .at = {15, 0}, .size = {20, 1}, .angle = 90, .spin = -360);
    cr_assert_not(sweep_of(&a, &b, 1000).hit);
}

Test(collision_motion, a_collision_gives_its_inverse_and_its_bounces)
{
    tempera_shape ball = SHAPE(CIRCLE, .radius = 1, .velocity = {4, 3});
    tempera_shape bat = SHAPE(RECT, .at = {12, 0}, .size = {2, 100}, .velocity = {-1, 0});
    tempera_collision collision = sweep_of(&ball, &bat, 5);
    cr_assert(fabs(collision.time - 2) < 1e-15 && collision.a == &ball && collision.b == &bat);
    EXPECT_VECTOR(collision.point, 9, 6);
    EXPECT_VECTOR(tempera_collision_bounce(&collision, TEMPERA_ELASTIC), -6, 3);
    EXPECT_VECTOR(tempera_collision_bounce(&collision, 0.8), -5, 3);
    EXPECT_VECTOR(tempera_collision_bounce_relative(&collision, 0.8), -4, 3);
    vec2 of_ball, of_bat;
    cr_assert_eq(tempera_collision_exchange(&collision, 1, 1, 4, &of_ball, &of_bat), TEMPERA_OK);
    EXPECT_VECTOR(of_ball, -4, 3);
    EXPECT_VECTOR(of_bat, 1, 0);
    cr_assert_eq(tempera_collision_exchange(&collision, 1, 0, 4, &of_ball, &of_bat),
                 TEMPERA_BAD_INPUT);
    tempera_collision_invert(&collision);
    cr_assert(fabs(collision.time - 2) < 1e-15 && collision.a == &bat && collision.b == &ball);
    EXPECT_VECTOR(collision.normal, -1, 0);
}

Test(collision_motion, a_spinning_bat_strikes_a_ball_at_rest)
{
    tempera_shape ball = SHAPE(POINT, .at = {0, 4}),
                  bat = SHAPE(RECT, .size = {10, 0}, .spin = 180);
    tempera_collision collision = sweep_of(&ball, &bat, 1);
    cr_assert_float_eq(collision.time, 0.5, 1e-9);
    EXPECT_VECTOR(tempera_collision_bounce(&collision, 1), -8 * M_PI, 0);
}

Test(collision_motion, an_interval_must_be_a_length_of_time)
{
    tempera_collision collision = {sizeof collision};
    cr_assert_eq(tempera_shapes_sweep(&SHAPE(POINT), &SHAPE(POINT), -1, &collision),
                 TEMPERA_BAD_INPUT);
    cr_assert_eq(tempera_shapes_sweep(&SHAPE(POINT), &SHAPE(POINT), NAN, &collision),
                 TEMPERA_BAD_INPUT);
}
