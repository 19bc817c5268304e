#include "base/status.h"
#include "base/union_find.h"
#include "collision/balls/state.h"

static const double LONGEST_TICK = 1.0 / 240, SHORTEST_TICK = 1.0 / 4000;
static const double CALM_TIME = 0.5;       ///< Before a pile falls asleep.
static const double GENTLEST_SLOPE = 1e-3; ///< That counts as downhill.

/// In lasting contact, no ball counts as heavier than so many of the lightest. The solver could not
/// hold up more, and a heavy ball would sink through a light one.
static const double WIDEST_MASS_RATIO = 100;

/// The count of balls above which faster contacts count as lasting; see choose_scales.
static const double SHALLOW_PILE = 1000;

static double lightest_mass(const simulation_def *def)
{
    double lightest = HUGE_VAL;
    for (uint32_t i = 0; i < def->ball_count; i++)
        lightest = maths_min(lightest, def->balls[i].mass);
    return lightest;
}

static double held_inverse_mass(const ball_world *run, uint32_t ball)
{
    return maths_max(run->motions[ball].inverse_mass, run->settling.least_inverse_mass);
}

static double smallest_radius(const simulation_def *def)
{
    double smallest = SIMULATION_LARGEST;
    for (uint32_t i = 0; i < def->ball_count; i++)
        smallest = maths_min(smallest, def->balls[i].radius);
    return smallest;
}

/// The scales follow gravity and the smallest ball, so that in one tick a slow ball moves about a
/// hundredth of its radius, and a hop too slow to count is too low to see.
static void choose_scales(settling *state, const simulation_def *def)
{
    double radius = smallest_radius(def), pull = vec2_length(def->gravity);
    state->tick = pull > 0 ? maths_clamp(sqrt(radius / 200 / pull), SHORTEST_TICK, LONGEST_TICK)
                           : LONGEST_TICK;
    state->slow_speed = maths_clamp(2 * pull * state->tick, radius / 4, radius / 20 / state->tick);
    // A blow rattles through a pile as exact impacts until they are slow, and a deep pile makes
    // many more of them. There, faster contacts count as lasting, up to an eighth of a radius a
    // tick.
    double depth = sqrt(def->ball_count / SHALLOW_PILE);
    state->slow_speed = maths_max(state->slow_speed,
                                  maths_min(state->slow_speed * depth, radius / 8 / state->tick));
    state->calm_distance = maths_min(pull * state->tick, state->slow_speed) * CALM_TIME / 20;
    state->margin = 2 * state->slow_speed * state->tick;
    state->braking = def->friction * pull;
    state->least_inverse_mass = 1 / (WIDEST_MASS_RATIO * lightest_mass(def));
}

bool settle_init(settling *state, const simulation_def *def)
{
    *state = (settling){.next_tick = HUGE_VAL};
    if (def->elasticity == 1)
        return true;
    choose_scales(state, def);
    state->balls = calloc((size_t)def->ball_count + 1, sizeof *state->balls);
    state->held.items = calloc((size_t)def->ball_count + 1, sizeof *state->held.items);
    return state->balls && state->held.items &&
           ARRAY_RESERVE(&state->pile.bodies, (size_t)def->ball_count + 1) &&
           ARRAY_RESERVE(&state->pile.islands, (size_t)def->ball_count + 1);
}

void settle_free(settling *state)
{
    free(state->balls);
    free(state->held.items);
    pile_free(&state->pile);
}

static void schedule_tick(settling *state, double number)
{
    state->tick_number = number;
    state->next_tick = number * state->tick;
}

static void reset_sleep_timer(ball_world *run, uint32_t ball)
{
    run->settling.balls[ball].calm_since = run->now;
    run->settling.balls[ball].calm_at = run->motions[ball].at;
}

static void add_to_list(ball_world *run, uint32_t ball, double pulled_until)
{
    settling *state = &run->settling;
    run->motions[ball].mode = BALL_HELD;
    state->held.items[state->held.count++] = ball;
    state->balls[ball].body = state->held.count;
    state->balls[ball].pulled_until = pulled_until;
    reset_sleep_timer(run, ball);
}

void settle_hold(ball_world *run, uint32_t ball)
{
    settling *state = &run->settling;
    if (state->next_tick == HUGE_VAL)
        schedule_tick(state, floor(run->now / state->tick) + 1);
    if (run->motions[ball].mode == BALL_FLYING) {
        state->balls[ball].contact_count = 0;
        state->balls[ball].is_loaded = false;
        add_to_list(run, ball, run->now);
    }
    // Sleepers stand still, so waking spoils no prediction.
    for (; run->motions[ball].mode == BALL_ASLEEP; ball = state->balls[ball].next_sleeper)
        add_to_list(run, ball, state->next_tick - state->tick / 2);
}

static double remembered_impulse(const held_ball *held, uint32_t other)
{
    for (uint32_t i = 0; i < held->contact_count; i++)
        if (held->contacts[i].other == other)
            return held->contacts[i].impulse;
    return 0;
}

/// A fast approach is no lasting contact: it will be an impact.
static bool is_lasting(const ball_world *run, uint32_t ball, const clearance *between)
{
    return between->gap < run->settling.margin &&
           closing_speed(between, run->motions[ball].velocity) < run->settling.slow_speed;
}

static bool add_contact(ball_world *run, uint32_t ball, uint32_t other, const clearance *between)
{
    settling *state = &run->settling;
    bool is_ball = other < run->ball_count;
    double other_inverse_mass = is_ball ? held_inverse_mass(run, other) : 0;
    double surface_rate = is_ball ? 0 : vec2_dot(between->surface_velocity, between->normal);
    double impulse = remembered_impulse(&state->balls[ball], other);
    // Parting opens slight gaps in a pile. Falling through them would keep it astir for ever.
    double ignored_gap = is_ball && impulse > 0 ? state->margin / 2 : 0;
    pile_contact contact = {
        .body = state->balls[ball].body,
        .other_body = is_ball ? state->balls[other].body : PILE_GROUND,
        .normal = between->normal,
        .least_rate = surface_rate - maths_max(between->gap - ignored_gap, 0) / state->tick,
        .mass = 1 / (held_inverse_mass(run, ball) + other_inverse_mass),
        .impulse = impulse,
        .depth = -between->gap - (is_ball ? state->margin / 16 : 0),
        .other = other,
    };
    return ARRAY_PUSH(&state->pile.contacts, contact);
}

static bool touch_ball(ball_world *run, uint32_t ball, uint32_t other)
{
    const ball_motion *motion = &run->motions[ball], *other_motion = &run->motions[other];
    // The smaller of two keeps their contact, since it has few.
    bool keeps = motion->radius < other_motion->radius ||
                 (motion->radius == other_motion->radius && ball < other);
    if (other_motion->mode == BALL_FLYING || (other_motion->mode == BALL_HELD && !keeps))
        return true;
    double radii = motion->radius + other_motion->radius, near = radii + run->settling.margin;
    vec2 apart = vec2_sub(motion->at, other_motion->at);
    if (vec2_dot(apart, apart) >= near * near)
        return true;
    clearance between = ball_clearance(motion->at, other_motion->at, other_motion->velocity, radii);
    if (!is_lasting(run, ball, &between))
        return true;
    settle_hold(run, other);
    return !keeps || add_contact(run, ball, other, &between);
}

static bool touch_barrier(ball_world *run, uint32_t ball, uint32_t index)
{
    const ball_motion *motion = &run->motions[ball];
    const barrier *block = &run->grid.barriers.items[index];
    clearance between = barrier_clearance(block, run->now, motion->at, motion->radius);
    if (!is_lasting(run, ball, &between))
        return true;
    if (barrier_moves(block))
        reset_sleep_timer(run, ball);
    return add_contact(run, ball, run->ball_count + index, &between);
}

/// Sleepers that are touched join the list of held balls as it is walked.
static bool find_contacts(ball_world *run)
{
    settling *state = &run->settling;
    const cell_grid *grid = &run->grid;
    state->pile.contacts.count = 0;
    for (uint32_t i = 0; i < state->held.count; i++) {
        uint32_t ball = state->held.items[i];
        ball_gather(run, ball);
        for (uint32_t j = 0; j < grid->near_balls.count; j++)
            if (!touch_ball(run, ball, grid->near_balls.items[j]))
                return false;
        for (uint32_t j = 0; j < grid->near_barriers.count; j++)
            if (!touch_barrier(run, ball, grid->near_barriers.items[j]))
                return false;
    }
    return true;
}

/// Friction spares a ball that runs downhill, so that none sticks on a slope.
static vec2 braked(const ball_world *run, vec2 velocity)
{
    double speed = vec2_length(velocity), loss = run->settling.braking * run->settling.tick;
    if (vec2_dot(velocity, run->gravity) > GENTLEST_SLOPE * speed * vec2_length(run->gravity))
        return velocity;
    return vec2_scale(velocity, speed > loss ? 1 - loss / speed : 0);
}

/// A held ball's velocity is its mean over the coming tick, so it takes gravity up to the middle of
/// that. One that touches nothing takes it up to now, and will fly on from there.
static void make_bodies(ball_world *run)
{
    settling *state = &run->settling;
    pile_body *bodies = state->pile.bodies.items;
    state->pile.bodies.count = (size_t)state->held.count + 1;
    for (size_t i = 0; i < state->pile.bodies.count; i++)
        bodies[i] = (pile_body){0};
    for (size_t i = 0; i < state->pile.contacts.count; i++) {
        bodies[state->pile.contacts.items[i].body].is_touched = true;
        bodies[state->pile.contacts.items[i].other_body].is_touched = true;
    }
    for (uint32_t i = 0; i < state->held.count; i++) {
        const ball_motion *motion = &run->motions[state->held.items[i]];
        held_ball *held = &state->balls[state->held.items[i]];
        pile_body *body = &bodies[held->body];
        vec2 velocity = held->is_loaded ? braked(run, motion->velocity) : motion->velocity;
        double until = run->now + (body->is_touched ? state->tick / 2 : 0);
        body->velocity = vec2_step(velocity, run->gravity, until - held->pulled_until);
        body->inverse_mass = held_inverse_mass(run, state->held.items[i]);
        held->pulled_until = until;
        held->is_loaded = false;
        held->contact_count = 0;
    }
}

static held_ball *held_by_body(const settling *state, uint32_t body)
{
    return &state->balls[state->held.items[body - 1]];
}

static void remember_contacts(settling *state)
{
    for (size_t i = 0; i < state->pile.contacts.count; i++) {
        const pile_contact *contact = &state->pile.contacts.items[i];
        if (contact->impulse <= 0)
            continue;
        held_ball *held = held_by_body(state, contact->body);
        held->is_loaded = true;
        if (contact->other_body != PILE_GROUND)
            held_by_body(state, contact->other_body)->is_loaded = true;
        if (held->contact_count < SETTLE_REMEMBERED)
            held->contacts[held->contact_count++] =
                (remembered_contact){contact->other, contact->impulse};
    }
}

static void move_ball(ball_world *run, uint32_t ball)
{
    settling *state = &run->settling;
    held_ball *held = &state->balls[ball];
    const pile_body *body = &state->pile.bodies.items[held->body];
    ball_motion *motion = &run->motions[ball];
    double shift = vec2_length(body->shift), longest = state->margin / 2;
    motion->at = vec2_step(motion->at, body->shift, shift > longest ? longest / shift : 1);
    motion->velocity = body->velocity;
    cells_move(&run->grid, ball, motion->radius, cells_place_of(&run->grid, motion->at));
    if (!body->is_touched)
        motion->mode = BALL_FLYING;
    if (!body->is_touched || vec2_length(body->velocity) >= state->slow_speed / 4 ||
        vec2_distance(motion->at, held->calm_at) >= state->calm_distance)
        reset_sleep_timer(run, ball);
}

static void put_calm_islands_to_sleep(ball_world *run)
{
    settling *state = &run->settling;
    pile *heap = &state->pile;
    pile_join_islands(heap);
    for (uint32_t body = 1; body <= state->held.count; body++) {
        held_ball *held = held_by_body(state, body);
        held->next_sleeper = state->held.items[body - 1];
        if (run->now - held->calm_since < CALM_TIME)
            heap->bodies.items[union_find_root(heap->islands.items, body)].is_restless = true;
    }
    for (uint32_t body = 1; body <= state->held.count; body++) {
        uint32_t island = union_find_root(heap->islands.items, body);
        uint32_t ball = state->held.items[body - 1];
        if (heap->bodies.items[island].is_restless)
            continue;
        run->motions[ball].mode = BALL_ASLEEP;
        run->motions[ball].velocity = (vec2){0, 0};
        if (island != body) {
            state->balls[ball].next_sleeper = held_by_body(state, island)->next_sleeper;
            held_by_body(state, island)->next_sleeper = ball;
        }
    }
}

static void predict_and_release(ball_world *run)
{
    settling *state = &run->settling;
    uint32_t kept = 0;
    schedule_tick(state, state->tick_number + 1);
    for (uint32_t i = 0; i < state->held.count; i++) {
        uint32_t ball = state->held.items[i];
        ball_predict(run, ball);
        if (run->motions[ball].mode == BALL_HELD) {
            state->held.items[kept++] = ball;
            state->balls[ball].body = kept;
        }
    }
    state->held.count = kept;
    if (kept == 0)
        state->next_tick = HUGE_VAL;
}

tempera_status settle_tick(ball_world *run)
{
    settling *state = &run->settling;
    for (uint32_t i = 0; i < state->held.count; i++)
        ball_catch_up(run, state->held.items[i]);
    uint32_t awake = state->held.count;
    TRY(status_of_memory(find_contacts(run)));
    for (uint32_t i = awake; i < state->held.count; i++)
        ball_catch_up(run, state->held.items[i]);
    make_bodies(run);
    pile_solve(&state->pile, state->slow_speed / 1000);
    pile_part(&state->pile);
    remember_contacts(state);
    for (uint32_t i = 0; i < state->held.count; i++)
        move_ball(run, state->held.items[i]);
    put_calm_islands_to_sleep(run);
    run->steps += 2 * (uint64_t)state->held.count;
    predict_and_release(run);
    return TEMPERA_OK;
}
