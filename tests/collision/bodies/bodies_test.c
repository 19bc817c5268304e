// Rigid bodies through the public calls, against the textbook's answers.
#include "tests/collision/brute.h"
#include "tests/support/support.h"

#define G 500.0
#define BODY(shape_made, ...) \
    ((tempera_body_def){sizeof(tempera_body_def), &shape_made, __VA_ARGS__})
#define JOINT(which, ...) \
    ((tempera_joint_def){sizeof(tempera_joint_def), TEMPERA_JOINT_##which, __VA_ARGS__})
#define LIST(field, count, type, ...)     \
    .field = (const type[]){__VA_ARGS__}, \
    .count = sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define BODIES(...) LIST(bodies, body_count, tempera_body_def, __VA_ARGS__)
#define JOINTS(...) LIST(joints, joint_count, tempera_joint_def, __VA_ARGS__)
#define OBSTACLES(...) LIST(obstacles, obstacle_count, tempera_shape, __VA_ARGS__)
#define DEF(...) (&(tempera_simulation_def){sizeof(tempera_simulation_def), __VA_ARGS__})

static const tempera_bounds ROOM = {{0, 0}, {800, 600}};
static tempera_simulation *run;
static tempera_impact first_impact;
static int impacts;

static void stop(void)
{
    tempera_simulation_destroy(run);
    run = NULL;
}

TestSuite(bodies, .fini = stop);

static void start(const tempera_simulation_def *def)
{
    stop();
    impacts = 0;
    cr_assert_eq(tempera_simulation_create(def, &run, NULL), TEMPERA_OK);
}

static bool count_impact(void *user, const tempera_impact *impact)
{
    (void)user;
    first_impact = impacts++ ? first_impact : *impact;
    return true;
}

static tempera_body_state at_time(double time, size_t index)
{
    tempera_body_state state = {sizeof state};
    if (tempera_simulation_advance(run, time, count_impact, NULL, NULL) != TEMPERA_OK ||
        tempera_simulation_body(run, index, &state) != TEMPERA_OK)
        cr_assert_fail("the simulation failed at %g s", time);
    return state;
}

static double energy_at(double time, size_t count)
{
    double energy = 0;
    for (size_t i = 0; i < count; i++) {
        tempera_body_state each = at_time(time, i);
        energy += each.mass * (vec2_dot(each.velocity, each.velocity) / 2 - G * each.at.y) +
                  each.inertia * pow(each.spin * M_PI / 180, 2) / 2;
    }
    return energy;
}

static void expect_mass(tempera_shape shape, double area, double gyration)
{
    start(DEF(BODIES(BODY(shape))));
    cr_expect_float_eq(at_time(0, 0).mass, area, 1e-9);
    cr_expect_float_eq(at_time(0, 0).inertia / area, gyration, 1e-9);
}

Test(bodies, mass_and_inertia_are_those_of_even_solids)
{
    expect_mass(SHAPE(CIRCLE, .at = {70, 5}, .radius = 10), 100 * M_PI, 50);
    expect_mass(SHAPE(RECT, .size = {30, 40}, .angle = 17), 1200, 2500.0 / 12);
    expect_mass(SHAPE(ELLIPSE, .size = {60, 20}, .angle = 50), 300 * M_PI, 250);
    double bar = 800 * 2000.0 / 12, ends = 100 * M_PI * (50 + 400 + 2 * 20 * 40 / (3 * M_PI));
    expect_mass(SHAPE(CAPSULE, .to = {24, 32}, .radius = 10), 800 + 100 * M_PI,
                (bar + ends) / (800 + 100 * M_PI));
    expect_mass(POLYGON({0, 0}, {0, 20}, {10, 20}, {10, 10}, {20, 10}, {20, 0}), 300, 550.0 / 9);
    EXPECT_VECTOR(at_time(0, 0).at, 25.0 / 3, 25.0 / 3);
}

Test(bodies, free_fall_follows_the_parabola)
{
    start(DEF(
        BODIES(BODY(SHAPE(RECT, .size = {20, 10}, .angle = 5, .velocity = {30, -200}, .spin = 90))),
        .gravity = {0, G}));
    EXPECT_VECTOR(at_time(0, 0).velocity, 30, -200);
    tempera_body_state later = at_time(1.2345, 0);
    EXPECT_VECTOR(later.velocity, 30, -200 + G * 1.2345);
    cr_expect_float_eq(later.at.y, -200 * 1.2345 + G * 1.2345 * 1.2345 / 2, 0.002);
    cr_expect_float_eq(later.angle, 5 + 90 * 1.2345, 1e-9);
}

Test(bodies, an_elastic_ball_keeps_its_height_and_reports_its_impacts)
{
    start(DEF(BODIES(BODY(SHAPE(CIRCLE, .at = {400, 340}, .radius = 10), .mass = 2)),
              .gravity = {0, G}, .walls = &ROOM, .elasticity = 1));
    cr_expect_float_eq(at_time(40, 0).at.y, 340, 0.1);
    cr_expect_eq(impacts, 20);
    cr_expect(first_impact.other_kind == TEMPERA_IMPACT_WALL && first_impact.other == 3);
    cr_expect_float_eq(first_impact.time, 1, 1e-4);
    cr_expect_float_eq(first_impact.impulse, 2 * 2 * G, 0.1);
}

Test(bodies, a_box_that_lands_flat_bounces_flat_by_its_own_elasticity)
{
    start(DEF(
        BODIES(BODY(SHAPE(RECT, .at = {400, 340}, .size = {60, 20}), .elasticity = &(double){0.5})),
        .gravity = {0, G}, .walls = &ROOM, .friction = 0.5));
    tempera_body_state top = at_time(1.5, 0);
    cr_expect_float_eq(top.at.y, 590 - 250 / 4.0, 0.05);
    cr_expect_float_eq(top.angle, 0, 1e-6);
}

static double acceleration_on_slope(tempera_shape shape, double friction)
{
    vec2 down = turned((vec2){1, 0}, 25);
    shape.at = turned((vec2){0, -10}, 25);
    start(DEF(BODIES(BODY(shape)),
              OBSTACLES(SHAPE(SEGMENT, .from = vec2_scale(down, -99), .to = vec2_scale(down, 999))),
              .gravity = {0, G}, .friction = friction));
    double early = vec2_dot(at_time(0.5, 0).velocity, down);
    return vec2_dot(at_time(1.5, 0).velocity, down) - early;
}

Test(bodies, on_a_slope_things_slide_stick_or_roll)
{
    double along = G * sin(25 * M_PI / 180), across = G * cos(25 * M_PI / 180);
    tempera_shape block = SHAPE(RECT, .size = {60, 20}, .angle = 25);
    cr_expect_float_eq(acceleration_on_slope(block, 0.2), along - 0.2 * across, 0.2);
    cr_expect_float_eq(acceleration_on_slope(block, 0.5), 0, 1e-3);
    cr_expect_float_eq(acceleration_on_slope(SHAPE(CIRCLE, .radius = 10), 0.8), along * 2 / 3, 0.2);
}

Test(bodies, a_box_slides_over_the_joins_of_a_tiled_floor)
{
    start(DEF(BODIES(BODY(SHAPE(RECT, .at = {0, -10}, .size = {30, 20}, .velocity = {100, 0}))),
              OBSTACLES(SHAPE(RECT, .at = {0, 10}, .size = {60, 20}),
                        SHAPE(RECT, .at = {60, 10}, .size = {60, 20}),
                        SHAPE(RECT, .at = {120, 10}, .size = {60, 20})),
              .gravity = {0, G}));
    cr_expect_float_eq(at_time(1.2, 0).at.x, 120, 1e-3);
}

Test(bodies, a_moving_obstacle_carries_what_rests_on_it)
{
    start(DEF(BODIES(BODY(SHAPE(CAPSULE, .from = {-10, -15}, .to = {10, -15}, .radius = 5))),
              OBSTACLES(SHAPE(RECT, .size = {200, 20}, .velocity = {20, 0})), .gravity = {0, G},
              .friction = 1));
    cr_expect_float_eq(at_time(5, 0).velocity.x, 20, 1e-3);
}

Test(bodies, a_tall_stack_comes_to_rest_and_wakes_when_hit)
{
    tempera_shape shapes[21];
    tempera_body_def bodies[21];
    for (int i = 0; i < 21; i++) {
        shapes[i] = SHAPE(RECT, .at = {400 + i % 3, 590 - 20 * i}, .size = {40, 20},
                          .corner_radius = i % 2 * 2);
        bodies[i] = BODY(shapes[i]);
    }
    shapes[20] = SHAPE(CIRCLE, .at = {400, -G * 18 + 190}, .radius = 10);
    start(DEF(bodies, 21, OBSTACLES(SHAPE(SEGMENT, .from = {0, 600}, .to = {800, 600})),
              .gravity = {0, G}, .friction = 0.6, .elasticity = 0.5));
    tempera_body_state top = at_time(5, 19);
    cr_expect(fabs(top.at.x - 401) < 0.5 && fabs(top.at.y - 210) < 0.5 && top.velocity.y == 0 &&
              top.spin == 0);
    cr_expect_eq(impacts, 0);
    cr_expect_gt(vec2_length(at_time(6.05, 19).velocity), 1);
}

Test(bodies, a_ball_settles_into_the_hollow_of_a_concave_body)
{
    tempera_shape cup = POLYGON({300, 500}, {400, 580}, {500, 500}, {500, 600}, {300, 600});
    start(DEF(BODIES(BODY(cup), BODY(SHAPE(CIRCLE, .at = {380, 450}, .radius = 20))),
              .gravity = {0, G}, .walls = &ROOM, .friction = 0.9));
    vec2 at = at_time(6, 1).at;
    cr_expect_float_eq(at.x, at_time(6, 0).at.x, 0.1);
    cr_expect_float_eq(at.y, 580 - 20 * hypot(100, 80) / 100, 0.2);
}

Test(bodies, a_blow_passes_along_a_row)
{
    start(DEF(BODIES(BODY(SHAPE(CIRCLE, .at = {40, 0}, .radius = 10)),
                     BODY(SHAPE(CIRCLE, .at = {20, 0}, .radius = 10)),
                     BODY(SHAPE(CIRCLE, .radius = 10)),
                     BODY(SHAPE(CIRCLE, .at = {-71, 0}, .radius = 10, .velocity = {100, 0}))),
              .elasticity = 1));
    EXPECT_VECTOR(at_time(1, 0).at, 89, 0);
    EXPECT_VECTOR(at_time(1, 3).at, -20, 0);
    EXPECT_VECTOR(at_time(1, 1).velocity, 0, 0);
}

Test(bodies, nothing_tunnels_and_energy_never_grows)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        random_stream random = {seed};
        tempera_shape shapes[4];
        tempera_body_def bodies[4];
        for (int i = 0; i < 4; i++) {
            vec2 at = {50 + 90 * i, 300};
            const tempera_shape kinds[] = {
                SHAPE(RECT, .at = at, .size = {8, 4}), SHAPE(CIRCLE, .at = at, .radius = 30),
                SHAPE(CAPSULE, .from = at, .to = {at.x, 380}, .radius = 2),
                SHAPE(ELLIPSE, .at = at, .size = {40, 9})};
            shapes[i] = kinds[i];
            shapes[i].velocity = turned((vec2){random_between(&random, 0, 20000), 0},
                                        random_between(&random, -60, 60));
            bodies[i] = BODY(shapes[i]);
        }
        start(DEF(bodies, 4, OBSTACLES(SHAPE(SEGMENT, .from = {400, -10}, .to = {400, 610})),
                  .gravity = {0, G}, .walls = &ROOM, .friction = 0.3, .elasticity = 0.6));
        double energy = energy_at(0, 4);
        for (int frame = 1; frame <= 10; frame++) {
            cr_assert_leq(energy_at(frame / 50.0, 4), energy + 1e-3 * fabs(energy), "seed %d",
                          (int)seed);
            for (size_t i = 0; i < 4; i++)
                cr_assert(
                    box2_meets((box2){{0, 0}, {400, 600}},
                               (box2){at_time(frame / 50.0, i).at, at_time(frame / 50.0, i).at}),
                    "seed %d", (int)seed);
        }
    }
}

Test(bodies, a_double_pendulum_keeps_its_energy_and_its_lengths)
{
    start(DEF(BODIES(BODY(SHAPE(CIRCLE, .at = {150, 0}, .radius = 9), .mass = 1),
                     BODY(SHAPE(CIRCLE, .at = {150, -150}, .radius = 9), .mass = 1)),
              JOINTS(JOINT(ROD, {TEMPERA_FIXED, 0}, {{0, 0}, {150, 0}}),
                     JOINT(ROD, {0, 1}, {{150, 0}, {150, -150}})),
              .gravity = {0, G}));
    for (int second = 1; second <= 30; second++) {
        cr_assert_float_eq(energy_at(second, 2), G * 150, 0.005 * G * 450);
        cr_assert_float_eq(vec2_length(at_time(second, 0).at), 150, 0.02);
    }
}

Test(bodies, a_hinged_bar_swings_as_a_physical_pendulum)
{
    start(DEF(
        BODIES(BODY(SHAPE(RECT, .at = turned((vec2){0, 100}, 3), .size = {10, 200}, .angle = 3))),
        JOINTS(JOINT(HINGE, {0, TEMPERA_FIXED})), .gravity = {0, G}));
    double period = 2 * M_PI * sqrt((40100.0 / 12 + 10000) / (G * 100));
    cr_expect_float_eq(at_time(5.25 * period, 0).angle, 0, 0.03);
    cr_expect_float_eq(at_time(10 * period, 0).angle, 3, 0.01);
}

Test(bodies, a_rope_lets_a_body_fall_until_it_is_taut)
{
    start(DEF(BODIES(BODY(SHAPE(CIRCLE, .at = {0, 10}, .radius = 5))),
              JOINTS(JOINT(ROPE, {TEMPERA_FIXED, 0}, {{0, 0}, {0, 10}}, .length = 260)),
              .gravity = {0, G}));
    cr_expect_float_eq(at_time(0.5, 0).at.y, 10 + G / 8, 0.01);
    cr_expect_float_eq(at_time(3, 0).at.y, 260, 0.01);
}

Test(bodies, a_damped_spring_decays_as_it_should)
{
    start(DEF(BODIES(BODY(SHAPE(CIRCLE, .at = {260, 0}, .radius = 5), .mass = 2)),
              JOINTS(JOINT(SPRING, {TEMPERA_FIXED, 0}, {{0, 0}, {260, 0}}, 200, 50, 2))));
    double period = 2 * M_PI / sqrt(25 - 0.25);
    cr_expect_float_eq(at_time(2 * period, 0).at.x, 200 + 60 * exp(-period), 0.1);
}

Test(bodies, the_course_does_not_depend_on_how_often_it_is_sampled)
{
    const tempera_simulation_def *def =
        DEF(BODIES(BODY(SHAPE(RECT, .at = {400, 500}, .size = {60, 25}, .angle = 37)),
                   BODY(SHAPE(RECT, .at = {410, 400}, .size = {60, 25}))),
            .gravity = {0, G}, .walls = &ROOM, .friction = 0.4, .elasticity = 0.3);
    start(def);
    tempera_body_state once = at_time(1.3, 1);
    start(def);
    for (int i = 0; i < 1300; i += 7)
        at_time(i / 1000.0, 1);
    cr_expect(at_time(1.3, 1).at.x == once.at.x && at_time(1.3, 1).angle == once.angle &&
              once.angle != 0);
}

Test(bodies, balls_bounce_in_exact_time_off_round_obstacles)
{
    tempera_shape diamond = POLYGON({-50, 0}, {0, 50}, {50, 0}, {0, -50});
    diamond.corner_radius = 10;
    const tempera_shape obstacles[] = {
        SHAPE(ELLIPSE, .size = {20, 80}, .angle = 90), SHAPE(CAPSULE, .to = {30, 0}, .radius = 10),
        diamond, SHAPE(RECT, .size = {20, 20}, .angle = 45, .corner_radius = 4)};
    const double reaches[] = {40, 40, 60 - 10 * M_SQRT2, 6 * M_SQRT2 + 4};
    for (size_t i = 0; i < 4; i++) {
        start(DEF(BODIES(BODY(SHAPE(CIRCLE, .at = {105, 0}, .radius = 5, .velocity = {-100, 0}))),
                  .obstacles = &obstacles[i], .obstacle_count = 1, .elasticity = 1, .balls = true));
        EXPECT_VECTOR(at_time(1, 0).at, 5 + 2 * reaches[i], 0);
    }
}

static void expect_refusal(const tempera_simulation_def *def, const char *words)
{
    tempera_report *report = empty_report();
    stop();
    tempera_status status = tempera_simulation_create(def, &run, report);
    if (status == TEMPERA_OK)
        status = tempera_simulation_advance(run, 1, NULL, NULL, report);
    cr_assert_eq(status, TEMPERA_BAD_INPUT, "%s", words);
    ASSERT_HOLDS(message_of(report, 0), words);
}

Test(bodies, bad_input_is_named)
{
    tempera_shape ball = SHAPE(CIRCLE, .at = {50, 50}, .radius = 10);
    expect_refusal(DEF(BODIES(BODY(ball), BODY(ball))), "body 0 starts 20 deep in body 1");
    expect_refusal(
        DEF(BODIES(BODY(ball)), OBSTACLES(POLYGON({0, 0}, {99, 0}, {90, 50}, {99, 99}, {0, 99}))),
        "deep in obstacle 0");
    expect_refusal(DEF(BODIES(BODY(SHAPE(SEGMENT, .to = {9, 9})))), "has no area");
    expect_refusal(DEF(BODIES(BODY(ball, .mass = -1))), "body 0: the mass");
    expect_refusal(DEF(BODIES(BODY(ball)), JOINTS({.bodies = {0, TEMPERA_FIXED}})),
                   "joint 0: struct_size is not set");
    expect_refusal(DEF(BODIES(BODY(ball)), JOINTS(JOINT(ROD, {0, 1}))),
                   "joint 0: an end is no body");
    expect_refusal(
        DEF(BODIES(BODY(ball)), JOINTS(JOINT(ROPE, {0, TEMPERA_FIXED}, {{50, 50}, {0, 0}}, 9))),
        "further apart");
    expect_refusal(DEF(BODIES(BODY(SHAPE(RECT, .size = {9, 9}))), .balls = true),
                   "must be a circle");
    expect_refusal(
        DEF(BODIES(BODY(ball, .mass = 1e-9)),
            JOINTS(JOINT(SPRING, {0, TEMPERA_FIXED}, {{50, 50}, {0, 0}}, .stiffness = 1e18))),
        "limit on work");
}
