#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/preview.h"
#include "tests/support/program.h"

#define TENTHS "fps: 10, frames: 100"

/// It meets the right wall after 0.8 s.
#define CUE \
    "balls: [circle: {id: cue, at: [50, 50], radius: 10, velocity: [50, 0], mass: 2, fill: red}]"
#define SIMULATE(keys) "simulate: {id: run, " keys "}"

Test(simulate, a_ball_is_drawn_and_traced_with_its_impacts)
{
    preview_draw(TENTHS, SIMULATE(CUE), 9);
    cr_assert(preview_pixel(76, 50) == RED && preview_pixel(93, 50) == RED &&
              preview_pixel(96, 50) == WHITE);
    ASSERT_HOLDS(preview_trace(),
                 "\"velocity\": [-50, 0], \"radius\": 10, \"mass\": 2, \"id\": \"cue\"");
    ASSERT_HOLDS(preview_trace(), "{\"t\": 0.8, \"ball\": 0, \"wall\": \"right\", \"point\": [100, "
                                  "50], \"normal\": [1, 0], \"speed\": 50");
    preview_draw(TENTHS, SIMULATE(CUE), 10);
    cr_assert_null(strstr(preview_trace(), "wall"));
}

Test(simulate, its_state_serves_in_expressions_and_collide)
{
    preview_expect_true(TENTHS, SIMULATE(CUE), 10,
                        "impacts == 1 and energy == 2500 and run.momentum.x == -100");
    preview_expect_true(TENTHS, SIMULATE(CUE), 10,
                        "cue.at.x == 80 and cue.velocity.x == -50 and cue.impacts == 1");
    preview_expect_true(
        TENTHS, SIMULATE(CUE ", gravity: [0, 10], walls: none"), 20,
        "cue.at.x == 150 and cue.at.y == 70 and run.potential == 600 and energy == 3500");
    preview_expect_true(TENTHS, SIMULATE(CUE) ", point: {id: p, at: [0, 50]}", 10,
                        "distance(cue, p) == 70");
    preview_expect_true(
        TENTHS,
        SIMULATE(
            "balls: [scatter: {id: s, count: 7, radius: 3, speed: 20, within: [60, 0, 200, 99]}]"),
        0, "len(s.at) == 7 and s.at[6].x >= 63 and abs(s.speed[2] - 20) < 1e-9");
}

Test(simulate, obstacles_are_drawn_where_they_have_moved_to)
{
    const char *items = SIMULATE(
        CUE
        ", obstacles: [polygon: {id: bat, points: [[90, 20], [99, 20], [99, 80], [90, 80]], "
        "velocity: [-10, 0], fill: blue},"
        "rect: {id: bar, at: [20, 15], size: [20, 4], spin: 90, fill: lime}, point: {at: [9, 90]},"
        "circle: {at: [30, 90], radius: 4}, segment: {from: [50, 90], to: [70, 90]}]");
    preview_expect_true(
        TENTHS, items, 10,
        "bat.impacts == 1 and bat.at.x == 84.5 and bar.angle == 90 and cue.speed == 70");
    cr_assert(preview_pixel(81, 30) == BLUE && preview_pixel(20, 7) == LIME &&
              preview_pixel(60, 90) != WHITE);
}

Test(simulate, an_impact_may_flash_or_recolour)
{
    preview_draw(TENTHS, SIMULATE(CUE ", recolor: true, colors: [blue, red, lime]"), 7);
    cr_assert_eq(preview_pixel(85, 50), RED);
    preview_draw(TENTHS, SIMULATE(CUE ", recolor: true, colors: [blue, red, lime]"), 9);
    cr_assert_eq(preview_pixel(85, 50), LIME);
    preview_draw(TENTHS, SIMULATE(CUE ", flash: blue"), 9);
    cr_assert(color_blue(preview_pixel(85, 50)) > 50 && color_red(preview_pixel(85, 50)) > 50);
    preview_draw(TENTHS, SIMULATE(CUE ", flash: true"), 11);
    cr_assert_eq(preview_pixel(75, 50), RED);
    preview_draw(TENTHS, SIMULATE("balls: [scatter: {count: 2, color: 'if(index, red, blue)'}]"),
                 0);
    cr_assert(preview_count(RED) > 250 && preview_count(BLUE) > 250);
}

Test(simulate, trails_arrows_and_walls_are_drawn_on_request)
{
    preview_draw(TENTHS, SIMULATE(CUE ", trails: {time: 0.6s, opacity: 1}"), 7);
    cr_assert(preview_pixel(68, 50) == RED && preview_pixel(52, 50) == WHITE &&
              preview_pixel(62, 57) == WHITE);
    preview_draw(TENTHS, SIMULATE(CUE ", trails: true"), 11);
    cr_assert_neq(preview_pixel(88, 50), WHITE);
    preview_draw(TENTHS, SIMULATE(CUE ", trails: false, arrows: {time: 0.8s, color: blue}"), 0);
    cr_assert(preview_pixel(70, 50) == BLUE && preview_pixel(91, 50) == WHITE);
    preview_draw(TENTHS, SIMULATE(CUE ", walls: [10, 10, 90, 90], stroke: lime"), 0);
    cr_assert(preview_pixel(9, 50) == LIME && preview_pixel(10, 50) == WHITE &&
              preview_pixel(40, 50) != LIME);
}

Test(simulate, it_starts_with_its_span)
{
    preview_expect_true(TENTHS, SIMULATE(CUE ", start: 2s"), 24, "abs(cue.at.x - 70) < 1e-9");
}

#define CROWD                                                                                      \
    "gravity: [0, 200], elasticity: 0.7, trails: true, flash: true, balls: [scatter: {count: 20, " \
    "radius: [3, 6]}]"

Test(simulate, the_rate_of_frames_does_not_matter)
{
    preview_draw("fps: 2, frames: 9", SIMULATE(CROWD), 6);
    const char *balls = strstr(preview_trace(), "\"balls\"");
    preview_draw("fps: 50, frames: 200", SIMULATE(CROWD), 150);

    cr_assert_arr_eq(balls, strstr(preview_trace(), "\"balls\""),
                     (size_t)(strstr(balls, "}]") - balls));
}

Test(simulate, a_frame_or_shard_has_the_bytes_of_the_whole_run)
{
    enter_scratch_folder();
    write_text("s.yaml", "{size: [100, 100], frames: 40, overlay: [" SIMULATE(CROWD) "]}");
    run_result whole = SHELL("tempera render s.yaml -o - --jobs 3");
    run_result one = SHELL("tempera render s.yaml -o - --frames 31");
    cr_assert(one.out_size == 4 * 100 * 100 && whole.out_size == 40 * one.out_size);
    cr_assert_arr_eq(whole.out + 31 * one.out_size, one.out, one.out_size);
    SHELL("tempera render s.yaml -o whole; tempera render s.yaml -o part --shard 2/2; "
          "cmp whole/frame_0020.png part/frame_0020.png");
}

Test(simulate, errors_name_the_balls)
{
    preview_expect_error(
        SIMULATE("balls: [circle: {id: p, at: [40, 50]}, circle: {id: q, at: [55, 50]}]"),
        "ball 'q' starts 5 px deep in an overlap with ball 'p'");
    preview_expect_error(SIMULATE("balls: [circle: {at: [4, 50]}]"), "6 px beyond the left wall");
    preview_expect_error(SIMULATE(CUE ", obstacles: [point: {at: [50, 50]}]"), "obstacle 1");
    preview_expect_error(SIMULATE("balls: [scatter: {id: s, count: 40}]"),
                         "40 balls of scatter 's'");
    preview_expect_error(SIMULATE("balls: [circle: {at: [50, 50 + t]}]"), "must be constant");
    preview_expect_error(SIMULATE("balls: [circle: {at: [50, 50], start: 1s}]"), "give 'start' to");
    preview_expect_error(SIMULATE("balls: [scatter: {count: 1, start: 1s}]"), "give 'start' to");
    preview_expect_error(SIMULATE("obstacles: [point: {duration: 1s}]"), "give 'duration' to");
    preview_expect_error(SIMULATE("balls: [circle: {radius: 0}]"), "at least");
    preview_expect_error(SIMULATE("balls: [circle: {velocity: [1e12, 0]}]"), "limit");
    preview_expect_error(
        SIMULATE("balls: [circle: {at: [50, 50], radius: 49, velocity: [1e9, 0]}]"),
        "steps a frame");
    preview_expect_error(SIMULATE("walls: [0, 0, 0, 9]"), "enclose some room");
    preview_expect_error(SIMULATE(CUE ", colors: []"), "one or more colours");
    preview_expect_error("text: {text: '{impacts}'}", "needs a 'simulate'");
}

Test(simulate, an_obstacle_with_too_many_corners_is_told_so)
{
    ASSERT_HOLDS(
        ERRORS_OF("overlay: [simulate: {obstacles: [polygon: {points: 'zip(range(10001), 0)'}]}]"),
        "more than 10000 corners");
}

#define CRATE                                                                                      \
    "bodies: [rect: {id: crate, at: [30, 50], size: [40, 10], velocity: [20, 0], spin: 90, mass: " \
    "3, fill: red}]"

Test(simulate, a_body_is_drawn_traced_and_read_as_it_has_moved_and_turned)
{
    preview_draw(TENTHS, SIMULATE(CRATE), 10);
    cr_assert(preview_pixel(50, 33) == RED && preview_pixel(35, 50) == WHITE);
    ASSERT_HOLDS(preview_trace(), "\"bodies\": [{\"at\": [");
    preview_expect_true(
        TENTHS, SIMULATE(CRATE), 10,
        "abs(crate.angle - 90) < 1e-9 and abs(crate.at.x - 50) < 1e-9 and "
        "abs(crate.inertia - 425) < 1e-9 and abs(energy - 600 - 425 * pi * pi / 8) < 1e-9");
}

Test(simulate, joints_tie_bodies_by_id_and_springs_hold_energy)
{
    static const char spring[] =
        SIMULATE("bodies: [circle: {id: t, at: [70, 50], mass: 2}], joints: [spring: {id: coil, "
                 "between: [[10, 50], t], length: 50, stiffness: 8}]");
    preview_expect_true(TENTHS, spring, 0,
                        "coil.stretch == 10 and coil.energy == 400 and energy == 400");
    preview_expect_true(TENTHS, spring, 10,
                        "abs(coil.stretch - 10 * cos(2)) < 0.01 and abs(energy - 400) < 0.1");
    preview_draw(TENTHS,
                 SIMULATE("bodies: [circle: {id: bob, at: [70, 50]}], joints: [rod: {between: "
                          "[[10, 50], bob], stroke: lime}]"),
                 0);
    cr_assert(preview_pixel(40, 50) == LIME && preview_pixel(40, 55) == WHITE);
}

Test(simulate, the_forces_on_a_resting_box_are_shown_where_it_rests)
{
    preview_draw(TENTHS,
                 SIMULATE("gravity: [0, 500], show: forces, bodies: [rect: {at: [50, 95], size: "
                          "[60, 10], visible: false}]"),
                 20);
    cr_assert(preview_pixel(20, 95) == 0xFFE5484D && preview_pixel(79, 95) == 0xFFE5484D);
    cr_assert(preview_pixel(20, 84) == WHITE && preview_pixel(50, 95) == WHITE);
}

Test(simulate, impacts_are_counted_by_what_was_hit)
{
    static const char pair[] =
        SIMULATE("recolor: mutual, colors: [red, blue], balls: [circle: {id: a, at: [20, 50], "
                 "velocity: [-40, 0]}, circle: {at: [70, 50]}]");
    preview_draw(TENTHS, pair, 5);
    cr_assert_eq(preview_pixel(20, 50), RED);
    preview_draw(TENTHS, pair, 15);
    cr_assert_eq(preview_pixel(50, 50), BLUE);
    preview_expect_true(TENTHS, pair, 15,
                        "run.mutual_impacts == 1 and run.wall_impacts == 1 and a.impacts == 2 and "
                        "a.mutual_impacts == 1");
}

Test(simulate, a_world_item_follows_a_body_whatever_the_camera)
{
    LOAD_SCENE("{size: [100, 100], " TENTHS
               ", background: white, light: none, camera: {azimuth: 50, fov: 5},"
               " world: [box: {at: world_point(crate.at), size: world_length(8), fill: blue}],"
               " overlay: [simulate: {visible: false, " CRATE "}]}");
    cr_assert(scene_pixel(0, 30, 50) == BLUE && scene_pixel(20, 70, 50) == BLUE);
    cr_assert(scene_pixel(20, 30, 50) == WHITE && scene_pixel(20, 70, 58) == WHITE);
}

Test(simulate, mistakes_with_bodies_are_named)
{
    ASSERT_HOLDS(ERRORS_OF("overlay: [simulate: {" CRATE ", " CUE "}]"),
                 "balls or bodies, not both");
    ASSERT_HOLDS(
        ERRORS_OF("overlay: [simulate: {" CRATE ", joints: [rod: {between: [crates, [0, 0]]}]}]"),
        "no body of this simulation has the id 'crates'");
    ASSERT_HOLDS(ERRORS_OF("overlay: [simulate: {" CRATE ", joints: [rod: {between: crate}]}]"),
                 "needs two ends");
    ASSERT_HOLDS(ERRORS_OF("overlay: [simulate: {" CRATE ", obstacles: [point: {at: [30, 50]}]}]"),
                 "body 'crate' starts 5 px deep in an overlap with obstacle 1");
}

Test(simulate, a_ball_has_bounds_in_the_space_of_the_asker)
{
    preview_expect_true("frames: 31",
                        "group: {scale: 0.5, items: [simulate: {balls: [circle: {id: ball, at: "
                        "[20, 40], radius: 10, velocity: [30, 0]}]}]}, surround: {of: ball}",
                        30, "all(abs(ball.bounds - [20, 15, 30, 25]) < 1e-9)");
}

Test(simulate, balls_take_the_colours_of_the_theme)
{
    LOAD_SCENE("{size: [100, 100], theme: dark, overlay: [simulate: {balls: [circle: {at: [20, "
               "20]}]}, circle: {at: [70, 70], radius: 10, fill: theme.blue}]}");
    cr_assert_eq(scene_pixel(0, 20, 20), scene_pixel(0, 70, 70));
    cr_assert_neq(scene_pixel(0, 20, 20), scene_pixel(0, 99, 0));
}
