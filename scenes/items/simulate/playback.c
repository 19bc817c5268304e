#include "scenes/items/simulate/playback.h"

#include <string.h>

#include "base/array.h"
#include "scenes/items/simulate/plan.h"

/// A ball leaves no new waypoint until it has moved this fraction of its radius.
static const double LEAST_STRIDE = 1.0 / 16;

typedef struct {
    waypoint point;
    uint32_t ball;
} trail_point;

typedef struct {
    const plan *plan;
    tempera_simulation *run;
    ball_state *balls; ///< Between snapshots, `at` is that of the latest trail_point.
    uint64_t *obstacle_impacts;
    uint64_t totals[TEMPERA_IMPACT_WALL + 1];
    bool keeps_impacts;
    ARRAY(tempera_impact) impacts, recent;
    ARRAY(trail_point) trail_points; ///< In order of time.
} playback;

static void destroy(void *state)
{
    playback *self = state;
    if (!self)
        return;
    tempera_simulation_destroy(self->run);
    free(self->balls);
    free(self->obstacle_impacts);
    ARRAY_FREE(&self->impacts);
    ARRAY_FREE(&self->recent);
    ARRAY_FREE(&self->trail_points);
    free(self);
}

static tempera_status start(playback *self, const plan *subject, tempera_report *report)
{
    const simulation_def *def = &subject->def;
    self->plan = subject;
    self->balls = calloc((size_t)subject->count + 1, sizeof *self->balls);
    self->obstacle_impacts = calloc((size_t)def->obstacle_count + 1, sizeof(uint64_t));
    TRY(status_of_memory(self->balls && self->obstacle_impacts));
    for (uint32_t i = 0; i < subject->count; i++)
        self->balls[i].at.x = HUGE_VAL;
    simulation_error error;
    tempera_status status = simulation_create(def, &self->run, &error);
    return status == TEMPERA_BAD_INPUT ? plan_report(subject, &error, report) : status;
}

static tempera_status create(const void *data, void **state, tempera_report *report)
{
    playback *self = calloc(1, sizeof *self);
    tempera_status status = self ? start(self, data, report) : TEMPERA_NO_MEMORY;
    if (status != TEMPERA_OK)
        destroy(self);
    *state = status == TEMPERA_OK ? self : NULL;
    return status;
}

/// TEMPERA_CANCELLED means that there are too many.
static tempera_status extend_trail(playback *self, uint32_t index, double time)
{
    if (self->plan->trail_time == 0)
        return TEMPERA_OK;
    tempera_body_state ball = simulation_state(self->run, index);
    if (vec2_distance(ball.at, self->balls[index].at) <
        LEAST_STRIDE * self->plan->starts[index].radius)
        return TEMPERA_OK;
    if (self->trail_points.count >= PLAYBACK_MAX_WAYPOINTS)
        return TEMPERA_CANCELLED;
    self->balls[index].at = ball.at;
    return status_of_memory(ARRAY_PUSH(&self->trail_points, (trail_point){{ball.at, time}, index}));
}

static void forget_trail_points(playback *self, double before)
{
    size_t old = 0;
    while (old < self->trail_points.count && self->trail_points.items[old].point.time < before)
        old++;
    if (old == 0)
        return;
    self->trail_points.count -= old;
    memmove(self->trail_points.items, self->trail_points.items + old,
            self->trail_points.count * sizeof(trail_point));
}

static tempera_status count_hit(playback *self, uint32_t ball, const tempera_impact *impact)
{
    ball_state *state = &self->balls[ball];
    state->impacts++;
    state->last_impact = impact->time;
    state->ball_impacts += impact->other_kind == TEMPERA_IMPACT_BODY;
    // Only balls get a waypoint here: a rigid body's impact is reported after it has moved on.
    return self->plan->def.body_count ? TEMPERA_OK : extend_trail(self, ball, impact->time);
}

static tempera_status record_impact(void *user, const tempera_impact *impact)
{
    playback *self = user;
    self->totals[impact->other_kind]++;
    if (self->plan->shown & SHOWS_IMPULSES)
        TRY(status_of_memory(ARRAY_PUSH(&self->recent, *impact)));
    if (self->keeps_impacts)
        TRY(status_of_memory(ARRAY_PUSH(&self->impacts, *impact)));
    if (impact->other_kind == TEMPERA_IMPACT_OBSTACLE)
        self->obstacle_impacts[impact->other]++;
    if (impact->other_kind == TEMPERA_IMPACT_BODY)
        TRY(count_hit(self, (uint32_t)impact->other, impact));
    return count_hit(self, (uint32_t)impact->body, impact);
}

/// Sorts the trail_points by ball, keeping their order.
static bool copy_trails(const playback *self, arena *pool, snapshot *into)
{
    uint32_t ball_count = self->plan->count;
    uint32_t *starts = ARENA_NEW(pool, uint32_t, ball_count + 2);
    waypoint *waypoints = ARENA_NEW(pool, waypoint, self->trail_points.count + 1);
    if (!starts || !waypoints)
        return false;
    const trail_point *points = self->trail_points.items;
    for (size_t i = 0; i < self->trail_points.count; i++)
        starts[points[i].ball + 2]++;
    for (uint32_t i = 0; i < ball_count; i++)
        starts[i + 2] += starts[i + 1];
    for (size_t i = 0; i < self->trail_points.count; i++)
        waypoints[starts[points[i].ball + 1]++] = points[i].point;
    into->trail_starts = starts;
    into->waypoints = waypoints;
    return true;
}

static const ball_state *copy_balls(const playback *self, arena *pool)
{
    uint32_t count = self->plan->count;
    ball_state *balls = arena_copy(pool, self->balls, count * sizeof *balls);
    for (uint32_t i = 0; balls && i < count; i++) {
        tempera_body_state ball = simulation_state(self->run, i);
        balls[i].at = ball.at;
        balls[i].velocity = ball.velocity;
        balls[i].angle = ball.angle;
        balls[i].spin = ball.spin;
    }
    return balls;
}

static bool copy_shown(const playback *self, arena *pool, snapshot *into)
{
    if (self->plan->shown & (SHOWS_CONTACTS | SHOWS_FORCES))
        into->contact_count = simulation_contacts(self->run, NULL, 0);
    into->recent_count = self->recent.count;
    body_contact *contacts = ARENA_NEW(pool, body_contact, into->contact_count + 1);
    if (contacts && into->contact_count > 0)
        simulation_contacts(self->run, contacts, into->contact_count);
    into->contacts = contacts;
    if (into->recent_count > 0)
        into->recent =
            arena_copy(pool, self->recent.items, into->recent_count * sizeof *into->recent);
    return contacts && (into->recent || into->recent_count == 0);
}

static void forget_impacts(playback *self, double before)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->recent.count; i++)
        if (self->recent.items[i].time > before)
            self->recent.items[kept++] = self->recent.items[i];
    self->recent.count = kept;
}

static const snapshot *take_snapshot(const playback *self, double time, arena *pool)
{
    snapshot *made = ARENA_NEW(pool, snapshot, 1);
    if (!made)
        return NULL;
    *made = (snapshot){.time = time, .impact_count = self->impacts.count};
    for (size_t i = 0; i < COUNT_OF(self->totals); i++)
        made->impact_total += made->totals[i] = self->totals[i];
    made->balls = copy_balls(self, pool);
    made->obstacle_impacts =
        arena_copy(pool, self->obstacle_impacts, self->plan->def.obstacle_count * sizeof(uint64_t));
    if (made->impact_count > 0)
        made->impacts =
            arena_copy(pool, self->impacts.items, made->impact_count * sizeof *made->impacts);
    bool is_whole =
        made->balls && made->obstacle_impacts && (made->impacts || made->impact_count == 0);
    return is_whole && copy_trails(self, pool, made) && copy_shown(self, pool, made) ? made : NULL;
}

static tempera_status play_to(playback *self, double time, tempera_report *report)
{
    simulation_error error;
    // The margin keeps a waypoint that is exactly as old as the trail is long.
    forget_trail_points(self, time - self->plan->trail_time * (1 + 1e-6));
    tempera_status status = simulation_advance(self->run, time, record_impact, self, &error);
    if (status == TEMPERA_BAD_INPUT)
        return plan_report(self->plan, &error, report);
    forget_impacts(self, time - PLAYBACK_RECENT);
    for (uint32_t i = 0; i < self->plan->count && status == TEMPERA_OK; i++)
        status = extend_trail(self, i, time);
    if (status != TEMPERA_CANCELLED)
        return status;
    report_error(report, self->plan->place, "the trails pass the limit of %d points",
                 PLAYBACK_MAX_WAYPOINTS);
    return report_hint(report, "shorten 'trails', or use fewer balls");
}

static tempera_status advance(void *state, double time, arena *pool, const void **out,
                              tempera_report *report)
{
    playback *self = state;
    self->keeps_impacts = pool != NULL;
    self->impacts.count = 0;
    TRY(play_to(self, time, report));
    if (!pool)
        return TEMPERA_OK;
    *out = take_snapshot(self, time, pool);
    return status_of_memory(*out != NULL);
}

const item_stepper playback_stepper = {create, advance, destroy};
