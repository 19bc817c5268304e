// The event loop, and what an impact does.
#include "base/status.h"
#include "collision/balls/state.h"

enum {
    CACHE_LINE = 64
};

/// An elastic ball that is pressed against something would make endless impacts in no time. It
/// shrinks by this much instead, and bounces within that room with its energy exact.
static const double SKIN = 4e-7;
static const double PRESSED_SPEED = 1e-4; ///< An impact so slow means that the ball is pressed.

typedef struct {
    simulation_listener *listen;
    void *user;
} impact_sink;

static bool allocate_balls(ball_world *run)
{
    size_t count = (size_t)run->ball_count + 1;
    run->motions = aligned_alloc(CACHE_LINE, count * sizeof *run->motions);
    run->events = calloc(count, sizeof *run->events);
    run->records = calloc(count, sizeof *run->records);
    return run->motions && run->events && run->records;
}

static tempera_status start(ball_world *run, const simulation_def *def)
{
    *run = (ball_world){
        .ball_count = def->ball_count, .gravity = def->gravity, .elasticity = def->elasticity};
    TRY(status_of_memory(settle_init(&run->settling, def) && allocate_balls(run) &&
                         event_queue_init(&run->event_queue, def->ball_count)));
    double pull = vec2_length(def->gravity);
    bool is_elastic = def->elasticity == 1;
    // Well above the speed of a hop within the skin; or else what gravity adds in two ticks.
    run->quiet_speed = is_elastic ? 32 * sqrt(pull * SKIN) : 2 * pull * run->settling.tick;
    TRY(cells_init(&run->grid, def, run->settling.margin, pull > 0 || !is_elastic));
    for (uint32_t i = 0; i < def->ball_count; i++) {
        const simulation_ball *ball = &def->balls[i];
        run->motions[i] = (ball_motion){.at = ball->at,
                                        .velocity = ball->velocity,
                                        .radius = ball->radius,
                                        .inverse_mass = 1 / ball->mass};
        run->records[i] = (ball_record){ball->radius, ball->mass, .last_impact = -HUGE_VAL};
        cells_add(&run->grid, i, ball->radius, cells_place_of(&run->grid, ball->at));
    }
    for (uint32_t i = 0; i < def->ball_count; i++)
        ball_predict(run, i);
    return TEMPERA_OK;
}

tempera_status balls_create(const simulation_def *def, ball_world **out)
{
    *out = malloc(sizeof **out);
    tempera_status status = *out ? start(*out, def) : TEMPERA_NO_MEMORY;
    if (status != TEMPERA_OK) {
        balls_destroy(*out);
        *out = NULL;
    }
    return status;
}

void balls_destroy(ball_world *run)
{
    if (!run)
        return;
    free(run->motions);
    free(run->events);
    free(run->records);
    cells_free(&run->grid);
    event_queue_free(&run->event_queue);
    settle_free(&run->settling);
    free(run);
}

/// A ball gives up only a small part of its radius, and stays in its class of size in the grid.
static void shrink(ball_world *run, uint32_t ball)
{
    ball_motion *motion = &run->motions[ball];
    double least = motion->radius > run->grid.largest_ordinary ? run->grid.largest_ordinary : 0;
    motion->radius -= maths_min(SKIN, (motion->radius - least) / 1024);
}

static bool was_just_hit(const ball_world *run, uint32_t ball)
{
    return run->motions[ball].mode != BALL_FLYING ||
           run->now - run->records[ball].last_impact < run->settling.tick;
}

/// Readies one or two balls for a contact, and tells whether it will last.
static bool meet(ball_world *run, uint32_t ball, uint32_t other, double speed)
{
    if (run->elasticity == 1)
        return false;
    bool lasts =
        speed < run->settling.slow_speed && (was_just_hit(run, ball) || was_just_hit(run, other));
    const uint32_t both[] = {ball, other};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        run->records[both[i]].last_impact = run->now;
        if (lasts || run->motions[both[i]].mode == BALL_ASLEEP)
            settle_hold(run, both[i]);
    }
    return lasts;
}

/// The energy that rounding takes from a flying ball when it is caught up.
static double energy_rounded_off(const ball_world *run, uint32_t ball)
{
    if (run->elasticity < 1 || run->quiet_speed == 0)
        return 0;
    const ball_motion *before = &run->motions[ball];
    flight after = ball_flight(run, ball);
    vec2 gain = vec2_sub(after.velocity, before->velocity);
    return (vec2_dot(run->gravity, vec2_sub(after.at, before->at)) -
            vec2_dot(gain, vec2_mix(before->velocity, after.velocity, 0.5))) /
           before->inverse_mass;
}

/// An elastic ball that rests on something makes thousands of tiny hops a second, which all round
/// the same way. Each gives back the energy `owed`, so that the errors do not add up.
static double parting_speed(const ball_world *run, double speed, double owed, double inverse_mass)
{
    double correction = 2 * owed * inverse_mass;
    if (speed > run->quiet_speed || correction == 0 || fabs(correction) >= speed * speed)
        return speed * run->elasticity;
    return sqrt(speed * speed + correction);
}

static tempera_status report_impact(const ball_world *run, const impact_sink *sink, uint32_t ball,
                                    simulation_part other, vec2 normal, double speed,
                                    double impulse)
{
    if (!sink->listen || speed <= run->quiet_speed)
        return TEMPERA_OK;
    const ball_motion *motion = &run->motions[ball];
    tempera_impact impact = {.struct_size = sizeof impact,
                             .time = run->now,
                             .body = ball,
                             .other_kind = other.kind,
                             .other = other.index,
                             .point = vec2_step(motion->at, normal, -motion->radius),
                             .normal = vec2_scale(normal, -1),
                             .speed = speed,
                             .impulse = impulse};
    return sink->listen(sink->user, &impact);
}

static tempera_status hit_ball(ball_world *run, uint32_t ball, uint32_t other,
                               const impact_sink *sink)
{
    double owed = energy_rounded_off(run, ball) + energy_rounded_off(run, other);
    ball_motion *a = ball_catch_up(run, ball), *b = ball_catch_up(run, other);
    clearance between = ball_clearance(a->at, b->at, b->velocity, a->radius + b->radius);
    double speed = maths_max(closing_speed(&between, a->velocity), 0);
    bool lasts = meet(run, ball, other, speed);
    double inverse_masses = a->inverse_mass + b->inverse_mass;
    double change = speed + (lasts ? 0 : parting_speed(run, speed, owed, inverse_masses));
    a->velocity =
        vec2_step(a->velocity, between.normal, change * (a->inverse_mass / inverse_masses));
    b->velocity =
        vec2_step(b->velocity, between.normal, -change * (b->inverse_mass / inverse_masses));
    if (run->elasticity == 1 && speed < APPROACH_NOISE * vec2_length(a->velocity))
        shrink(run, ball); // So slight a nudge is lost in rounding, and would be tried for ever.
    ball_predict(run, ball);
    ball_predict(run, other);
    simulation_part part = {TEMPERA_IMPACT_BODY, other};
    return lasts ? TEMPERA_OK
                 : report_impact(run, sink, ball, part, between.normal, speed,
                                 change / inverse_masses);
}

static tempera_status hit_barrier(ball_world *run, uint32_t ball, const barrier *block,
                                  const impact_sink *sink)
{
    double owed = energy_rounded_off(run, ball);
    ball_motion *motion = ball_catch_up(run, ball);
    clearance between = barrier_clearance(block, run->now, motion->at, motion->radius);
    double speed = maths_max(closing_speed(&between, motion->velocity), 0);
    bool lasts = meet(run, ball, ball, speed);
    double change = speed + (lasts ? 0 : parting_speed(run, speed, owed, motion->inverse_mass));
    motion->velocity = vec2_step(motion->velocity, between.normal, change);
    if (run->elasticity == 1 && speed < PRESSED_SPEED)
        shrink(run, ball);
    ball_predict(run, ball);
    return lasts ? TEMPERA_OK
                 : report_impact(run, sink, ball, block->part, between.normal, speed,
                                 change / motion->inverse_mass);
}

static tempera_status play_event(ball_world *run, uint32_t ball, const impact_sink *sink)
{
    ball_event event = run->events[ball];
    if (event.kind == EVENT_BARRIER)
        return hit_barrier(run, ball, &run->grid.barriers.items[event.other], sink);
    if (event.kind == EVENT_BALL && run->motions[event.other].stamp == event.other_stamp)
        return ball < event.other ? hit_ball(run, ball, event.other, sink)
                                  : hit_ball(run, event.other, ball, sink);
    if (event.kind == EVENT_CELL)
        cells_move(&run->grid, ball, run->motions[ball].radius, event.cell);
    ball_predict(run, ball);
    return TEMPERA_OK;
}

static void prefetch_ball(const ball_world *run, uint32_t ball)
{
    __builtin_prefetch(&run->motions[ball]);
    __builtin_prefetch(&run->grid.members[ball]);
}

static cell_place next_place(const ball_world *run, uint32_t ball)
{
    const ball_event *event = &run->events[ball];
    return event->kind == EVENT_CELL ? event->cell : run->grid.members[ball].place;
}

/// Events strike all over memory, and each needs a chain of loads. As a ball nears the head of the
/// queue, one link of that chain is started at a time, so that many balls cost little more each
/// than a few.
static void prefetch_upcoming(ball_world *run, uint32_t played)
{
    // Depths 9, 6 and 3 pick balls that are due within about 512, 64 and 8 events.
    uint32_t far = event_queue_upcoming(&run->event_queue, played, 9);
    prefetch_ball(run, far);
    __builtin_prefetch(&run->events[far]);

    uint32_t nearer = event_queue_upcoming(&run->event_queue, played, 6);
    cells_prefetch(&run->grid, next_place(run, nearer));
    event_queue_prefetch(&run->event_queue, nearer);
    if (run->events[nearer].kind == EVENT_BALL) {
        prefetch_ball(run, run->events[nearer].other);
        event_queue_prefetch(&run->event_queue, run->events[nearer].other);
    }

    cells_glance(&run->grid, next_place(run, event_queue_upcoming(&run->event_queue, played, 3)));
    for (uint32_t i = 0; i < run->grid.near_balls.count; i++)
        __builtin_prefetch(&run->motions[run->grid.near_balls.items[i]]);
}

tempera_status balls_advance(ball_world *run, double time, simulation_listener *listen, void *user,
                             simulation_error *error)
{
    const impact_sink sink = {listen, user};
    uint64_t most =
        SIMULATION_MAX_STEPS + (uint64_t)SIMULATION_MORE_STEPS_PER_BALL * run->ball_count;
    for (run->steps = 0;; run->steps++) {
        event_queue_entry first = event_queue_first(&run->event_queue);
        bool ticks = run->settling.next_tick <= first.when.time;
        run->now = maths_min(ticks ? run->settling.next_tick : first.when.time, time);
        if (run->now == time)
            return TEMPERA_OK;
        if (run->steps > most) {
            *error = (simulation_error){.kind = SIMULATION_TOO_BUSY, .ball = first.ball};
            return TEMPERA_BAD_INPUT;
        }
        ball_event event = run->events[first.ball];
        TRY(ticks ? settle_tick(run) : play_event(run, first.ball, &sink));
        prefetch_upcoming(run, first.ball);
        if (event.kind == EVENT_BALL)
            prefetch_upcoming(run, event.other);
    }
}

simulation_ball balls_now(const ball_world *run, uint32_t index)
{
    flight path = ball_flight(run, index);
    const ball_record *record = &run->records[index];
    return (simulation_ball){path.at, path.velocity, record->radius, record->mass};
}
