#include "collision/balls/balls.h"

#include "tests/collision/brute.h"

enum {
    MAX_BALLS = 200
};

static simulation_ball balls[MAX_BALLS];
static simulation_scatter scatter;
static simulation_def def = {.balls = balls,
                             .scatters = &scatter,
                             .has_walls = true,
                             .walls = {{0, 0}, {400, 400}},
                             .elasticity = 1,
                             .friction = 0.05};
static ball_world *run;
static simulation_error error;
static tempera_impact last_impact;
static int impacts;

static void finish(void)
{
    balls_destroy(run);
}

TestSuite(balls, .fini = finish);

static void add_ball(vec2 at, vec2 velocity, double radius, double mass)
{
    balls[def.ball_count++] = (simulation_ball){at, velocity, radius, mass};
}

static void add_scatter(uint32_t count, simulation_range radius, double speed)
{
    scatter =
        (simulation_scatter){def.ball_count, count, def.walls, radius, {0, speed}, {0, 360}, 1};
    def.scatter_count = 1;
    def.ball_count += count;
}

static void start(void)
{
    balls_destroy(run);
    impacts = 0;
    last_impact.time = 0;
    cr_assert_eq(balls_arrange(&def, &error), TEMPERA_OK);
    cr_assert_eq(balls_create(&def, &run), TEMPERA_OK);
}

static tempera_status note_impact(void *user, const tempera_impact *impact)
{
    (void)user;
    bool in_order = impact->time >= last_impact.time;
    last_impact = *impact;
    impacts++;
    return in_order ? TEMPERA_OK : TEMPERA_CANCELLED;
}

static void advance(double time)
{
    cr_assert_eq(balls_advance(run, time, note_impact, NULL, &error), TEMPERA_OK, "by %g", time);
}

static simulation_ball ball(uint32_t index)
{
    return balls_now(run, index);
}

static double energy(void)
{
    double sum = 0;
    for (uint32_t i = 0; i < def.ball_count; i++) {
        simulation_ball now = ball(i);
        sum += now.mass * (vec2_dot(now.velocity, now.velocity) / 2 -
                           vec2_dot(def.gravity, vec2_sub(now.at, def.walls.high)));
    }
    return sum;
}

static double top_speed(void)
{
    double most = 0;
    for (uint32_t i = 0; i < def.ball_count; i++)
        most = fmax(most, vec2_length(ball(i).velocity));
    return most;
}

/// The deepest that any ball is in a wall, an obstacle or another ball.
static double intrusion(double time)
{
    double most = 0;
    for (uint32_t i = 0; i < def.ball_count; i++) {
        simulation_ball one = ball(i);
        most = fmax(most, one.radius + fmax(fabs(one.at.x - 200), fabs(one.at.y - 200)) - 200);
        for (uint32_t j = 0; j < i; j++)
            most = fmax(most, one.radius + ball(j).radius - vec2_distance(one.at, ball(j).at));
        for (uint32_t j = 0; j < def.obstacle_count; j++) {
            sample block = {def.obstacles[j]}, centre = {SHAPE(POINT, .at = one.at)};
            for (size_t k = 0; k < block.plain.point_count; k++)
                block.corners[k] = block.plain.points[k];
            most = fmax(most, one.radius - brute_distance(sample_after(block, time), centre));
        }
    }
    return most;
}

static void play_within(int frames, double deepest)
{
    for (int frame = 0; frame <= frames; frame++) {
        advance(frame / 10.0);
        cr_assert_leq(intrusion(frame / 10.0), deepest, "%g at frame %d", intrusion(frame / 10.0),
                      frame);
    }
}

static void add_every_obstacle(void)
{
    static const vec2 cup[] = {{40, 250}, {100, 300}, {160, 250}, {100, 330}};
    static tempera_shape obstacles[5];
    obstacles[0] = SHAPE(POINT, .at = {200, 100});
    obstacles[1] = SHAPE(CIRCLE, .at = {300, 120}, .radius = 30);
    obstacles[2] = SHAPE(RECT, .at = {100, 120}, .size = {80, 20}, .angle = 25);
    obstacles[3] = SHAPE(SEGMENT, .from = {240, 300}, .to = {400, 240});
    obstacles[4] = SHAPE(POLYGON, .points = cup, .point_count = 4);
    def.obstacles = obstacles;
    def.obstacle_count = 5;
}

Test(balls, unequal_masses_share_their_momentum)
{
    add_ball((vec2){100, 300}, (vec2){200, 0}, 10, 1);
    add_ball((vec2){220, 300}, (vec2){0, 0}, 10, 3);
    def.elasticity = 0.5;
    start();
    advance(1);
    EXPECT_VECTOR(ball(0).at, 187.5, 300);
    EXPECT_VECTOR(ball(1).velocity, 75, 0);
    cr_assert(impacts == 1 && last_impact.time == 0.5 && last_impact.speed == 200);
    EXPECT_VECTOR(last_impact.point, 210, 300);
    EXPECT_VECTOR(last_impact.normal, 1, 0);
}

Test(balls, a_touching_row_passes_the_blow_along)
{
    add_ball((vec2){100, 300}, (vec2){200, 0}, 10, 0);
    for (int i = 0; i < 4; i++)
        add_ball((vec2){200 + 20 * i, 300}, (vec2){0, 0}, 10, 0);
    start();
    advance(1);
    for (uint32_t i = 0; i < 5; i++)
        EXPECT_VECTOR(ball(i).velocity, i == 4 ? 200 : 0, 0);
    cr_assert_float_eq(ball(0).mass, 100 * M_PI, 1e-12);
}

// Galperin, "Playing pool with pi" (2003).
Test(balls, a_heavy_ball_counts_out_the_digits_of_pi)
{
    def.walls.high.x = 1e6;
    add_ball((vec2){100, 200}, (vec2){0, 0}, 10, 1);
    add_ball((vec2){200, 200}, (vec2){-50, 0}, 10, 1e6);
    start();
    advance(1000);
    cr_assert_eq(impacts, 3141);
}

Test(balls, a_dropped_ball_returns_to_its_height)
{
    def.gravity.y = 600;
    add_ball((vec2){200, 90}, (vec2){0, 0}, 10, 0);
    start();
    advance(0.5);
    EXPECT_VECTOR(ball(0).at, 200, 165);
    advance(20);
    EXPECT_VECTOR(ball(0).at, 200, 90);
    cr_assert(impacts == 10 && last_impact.other_kind == TEMPERA_IMPACT_WALL &&
              last_impact.other == 3);
}

Test(balls, elastic_balls_keep_their_energy_among_all_obstacles)
{
    add_every_obstacle();
    add_ball((vec2){200, 200}, (vec2){10, 0}, 45, 0);
    add_scatter(120, (simulation_range){2, 9}, 600);
    for (int pull = 0; pull <= 500; pull += 500) {
        def.gravity = (vec2){pull / 5.0, pull};
        start();
        double before = energy();
        play_within(40, 1e-6);
        cr_assert(impacts > 2000 && fabs(energy() / before - 1) < 1e-9);
    }
}

Test(balls, elastic_balls_may_start_at_rest_on_the_floor_and_each_other)
{
    def.gravity.y = 1000;
    add_ball((vec2){50, 390}, (vec2){70, 0}, 10, 0);
    add_ball((vec2){300, 390}, (vec2){0, 0}, 10, 0);
    add_ball((vec2){300, 370}, (vec2){0, 0}, 10, 0);
    start();
    double before = energy();
    play_within(20, 1e-5);
    cr_assert(fabs(energy() / before - 1) < 1e-12 && impacts == 0);
    cr_assert_float_eq(ball(0).at.x, 190, 1e-6);
}

Test(balls, inelastic_balls_pile_up_and_come_to_rest)
{
    add_every_obstacle();
    add_scatter(60, (simulation_range){8, 14}, 200);
    def.gravity.y = 1000;
    for (int tenths = 0; tenths <= 8; tenths += 4) {
        def.elasticity = tenths / 10.0;
        start();
        play_within(300, 0.5);
        cr_assert_eq(top_speed(), 0, "at elasticity %g", def.elasticity);
    }
}

Test(balls, a_light_ball_holds_up_a_heavy_one)
{
    def.gravity.y = 1000;
    def.elasticity = 0.3;
    add_ball((vec2){200, 70}, (vec2){0, 0}, 60, 1e4);
    add_ball((vec2){200, 390}, (vec2){0, 0}, 10, 1);
    start();
    play_within(40, 0.1);
    cr_assert_eq(top_speed(), 0);
}

Test(balls, a_ball_slides_off_a_slope)
{
    def.obstacles = &SHAPE(SEGMENT, .from = {0, 200}, .to = {300, 206});
    def.obstacle_count = 1;
    def.gravity.y = 1000;
    def.elasticity = 0.2;
    add_ball((vec2){100, 180}, (vec2){0, 0}, 10, 0);
    start();
    play_within(150, 0.1);
    cr_assert(fabs(ball(0).at.y - 390) < 0.1 && top_speed() == 0);
}

Test(balls, an_inelastic_gas_cools_without_collapsing)
{
    add_scatter(200, (simulation_range){8, 9}, 400);
    def.elasticity = 0.1;
    start();
    double before = energy();
    play_within(50, 0.5);
    cr_assert_lt(energy(), before / 100);
}

Test(balls, moving_obstacles_strike_balls)
{
    const tempera_shape movers[] = {
        SHAPE(SEGMENT, .from = {20, 0}, .to = {20, 60}, .velocity = {10, 0}),
        SHAPE(RECT, .at = {200, 250}, .size = {160, 10}, .spin = 120)};
    def.obstacles = movers;
    def.obstacle_count = 2;
    add_ball((vec2){35, 30}, (vec2){0, 0}, 5, 0);
    start();
    advance(2);
    EXPECT_VECTOR(ball(0).at, 55, 30);
    add_scatter(40, (simulation_range){5, 8}, 100);
    start();
    play_within(60, 1e-5);
    def.gravity.y = 500;
    def.elasticity = 0.5;
    start();
    play_within(60, 0.5);
}

Test(balls, the_course_does_not_depend_on_how_often_it_is_sampled)
{
    add_every_obstacle();
    add_scatter(60, (simulation_range){5, 12}, 300);
    def.gravity.y = 700;
    for (int halves = 1; halves <= 2; halves++) {
        def.elasticity = halves / 2.0;
        simulation_ball seen[2][60];
        for (int pass = 0; pass < 2; pass++) {
            start();
            for (int frame = 0, fps = pass ? 97 : 1; frame <= 3 * fps; frame++)
                advance((double)frame / fps);
            for (uint32_t i = 0; i < 60; i++)
                seen[pass][i] = ball(i);
        }
        cr_assert_arr_eq(seen[0], seen[1], sizeof seen[0]);
    }
}

static void assert_refused(simulation_error_kind kind)
{
    cr_assert_eq(balls_arrange(&def, &error), TEMPERA_BAD_INPUT);
    cr_assert_eq(error.kind, kind);
}

Test(balls, a_bad_start_names_its_parts)
{
    add_every_obstacle();
    add_ball((vec2){200, 200}, (vec2){0, 0}, 10, 0);
    add_ball((vec2){217, 200}, (vec2){0, 0}, 10, 0);
    assert_refused(SIMULATION_OVERLAP);
    cr_assert(error.ball + error.other.index == 1 && error.depth == 3);
    balls[1].at = (vec2){395, 20};
    assert_refused(SIMULATION_OVERLAP);
    cr_assert(error.other.kind == TEMPERA_IMPACT_WALL && error.other.index == 2);
    balls[1] = (simulation_ball){{100, 315}, .radius = 2};
    assert_refused(SIMULATION_OVERLAP);
    cr_assert(error.other.kind == TEMPERA_IMPACT_OBSTACLE && error.other.index == 4);
    def.ball_count = 1;
    add_scatter(100, (simulation_range){22, 22}, 0);
    assert_refused(SIMULATION_NO_ROOM);
}

Test(balls, a_dense_scatter_still_finds_room)
{
    add_scatter(200, (simulation_range){13, 13}, 100);
    start();
    play_within(2, 1e-6);
}

Test(balls, endless_impacts_are_refused)
{
    add_ball((vec2){200, 200}, (vec2){1e9, 0}, 199, 0);
    start();
    cr_assert_eq(balls_advance(run, 1, NULL, NULL, &error), TEMPERA_BAD_INPUT);
    cr_assert_eq(error.kind, SIMULATION_TOO_BUSY);
}
