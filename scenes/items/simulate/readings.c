#include "scenes/items/simulate/readings.h"

#include "base/number.h"
#include "collision/shapes/shape.h"
#include "scenes/eval/trace.h"
#include "scenes/items/common/records.h"
#include "scenes/items/simulate/joints.h"
#include "scenes/items/simulate/members.h"
#include "scenes/items/simulate/plan.h"
#include "scenes/items/simulate/playback.h"

typedef struct {
    double kinetic, potential;
    vec2 momentum;
} ball_sums;

/// Potential energy counts from the lowest corner of the ground.
static ball_sums sum_balls(const plan *subject, const snapshot *now, uint32_t first, uint32_t count)
{
    vec2 gravity = subject->def.gravity;
    vec2 lowest = {gravity.x < 0 ? subject->ground.low.x : subject->ground.high.x,
                   gravity.y < 0 ? subject->ground.low.y : subject->ground.high.y};
    ball_sums sums = {0};
    for (uint32_t i = first; i < first + count; i++) {
        const ball_state *ball = &now->balls[i];
        double mass = subject->starts[i].mass;
        sums.kinetic += mass * vec2_dot(ball->velocity, ball->velocity) / 2;
        if (subject->body_starts)
            sums.kinetic += subject->body_starts[i].inertia * maths_radians(ball->spin) *
                            maths_radians(ball->spin) / 2;
        sums.potential += mass * vec2_dot(gravity, vec2_sub(lowest, ball->at));
        sums.momentum = vec2_step(sums.momentum, ball->velocity, mass);
    }
    return sums;
}

double readings_impacts(const item_context *any, const item *simulate)
{
    const snapshot *now = snapshot_of(any, simulate);
    return now ? (double)now->impact_total : 0;
}

double readings_energy(const item_context *any, const item *simulate)
{
    const plan *subject = item_data(simulate);
    const snapshot *now = snapshot_of(any, simulate);
    if (!now)
        return 0;
    ball_sums sums = sum_balls(subject, now, 0, subject->count);
    return sums.kinetic + sums.potential + joints_energy(any, subject);
}

tempera_status readings_of_simulation(item_context *context, value *out)
{
    const plan *subject = item_data(context->item);
    const snapshot *now = item_snapshot(context);
    TRY(item_status(context));
    ball_sums sums = sum_balls(subject, now, 0, subject->count);
    sums.potential += joints_energy(context, subject);
    const value_field fields[] = {
        {"impacts", value_number((double)now->impact_total)},
        {"mutual_impacts", value_number((double)now->totals[TEMPERA_IMPACT_BODY])},
        {"wall_impacts", value_number((double)now->totals[TEMPERA_IMPACT_WALL])},
        {"obstacle_impacts", value_number((double)now->totals[TEMPERA_IMPACT_OBSTACLE])},
        {"energy", value_number(sums.kinetic + sums.potential)},
        {"kinetic", value_number(sums.kinetic)},
        {"potential", value_number(sums.potential)},
        {"momentum", record_vector(context, sums.momentum)},
        {"count", value_number(subject->count)},
    };
    return record_make(context, fields, COUNT_OF(fields), out);
}

tempera_status readings_of_ball(item_context *context, value *out)
{
    const plan *subject = item_data(item_owner(context->item));
    const snapshot *now = snapshot_of(context, item_owner(context->item));
    TRY(item_status(context));
    const member *self = item_data(context->item);
    uint32_t index = self->index->first;
    const ball_state *ball = &now->balls[index];
    ball_sums sums = sum_balls(subject, now, index, 1);
    value at = record_vector(context, ball->at);
    const value_field fields[] = {
        {"at", at},
        {"velocity", record_vector(context, ball->velocity)},
        {"speed", value_number(vec2_length(ball->velocity))},
        {"mass", value_number(subject->starts[index].mass)},
        {"energy", value_number(sums.kinetic + sums.potential)},
        {"impacts", value_number((double)ball->impacts)},
        {"mutual_impacts", value_number((double)ball->ball_impacts)},
        self->is_body ? (value_field){"inertia", value_number(subject->body_starts[index].inertia)}
                      : (value_field){"radius", value_number(subject->starts[index].radius)},
        {"angle", value_number(ball->angle)},
        {"spin", value_number(ball->spin)},
    };
    return record_make(context, fields, COUNT_OF(fields), out);
}

tempera_status readings_of_scatter(item_context *context, value *out)
{
    const member *self = item_data(context->item);
    const snapshot *now = snapshot_of(context, item_owner(context->item));
    value *places = item_take(context, 3 * (size_t)self->count + 1, sizeof *places);
    TRY(item_status(context));
    value *velocities = places + self->count, *speeds = velocities + self->count;
    for (uint32_t i = 0; i < self->count; i++) {
        const ball_state *ball = &now->balls[self->index->first + i];
        places[i] = record_vector(context, ball->at);
        velocities[i] = record_vector(context, ball->velocity);
        speeds[i] = value_number(vec2_length(ball->velocity));
    }
    const value_field fields[] = {
        {"at", value_list(places, self->count)},
        {"velocity", value_list(velocities, self->count)},
        {"speed", value_list(speeds, self->count)},
    };
    return record_make(context, fields, COUNT_OF(fields), out);
}

/// The middle of the box that holds a segment or polygon.
static vec2 middle_of(const tempera_shape *shape)
{
    if (shape->kind != TEMPERA_SHAPE_SEGMENT && shape->kind != TEMPERA_SHAPE_POLYGON)
        return shape_pivot(shape);
    box2 bounds = BOX2_EMPTY;
    if (shape->kind == TEMPERA_SHAPE_SEGMENT)
        bounds = box2_include(box2_include(bounds, shape->from), shape->to);
    for (size_t i = 0; i < shape->point_count; i++)
        bounds = box2_include(bounds, shape->points[i]);
    return box2_center(bounds);
}

tempera_status readings_of_obstacle(item_context *context, value *out)
{
    const member *self = item_data(context->item);
    const snapshot *now = snapshot_of(context, item_owner(context->item));
    tempera_shape shape = member_shape_now(context);
    TRY(item_status(context));
    const value_field fields[] = {
        {"at", record_vector(context, middle_of(&shape))},
        {"angle", value_number(shape.angle)},
        {"impacts", value_number((double)now->obstacle_impacts[self->index->first])},
    };
    return record_make(context, fields, COUNT_OF(fields), out);
}

static void append_number(buffer *out, const char *before, double number)
{
    buffer_append_text(out, before);
    number_append(out, number);
}

static void append_vector(buffer *out, const char *before, vec2 vector)
{
    buffer_append_text(out, before);
    trace_append_vec2(out, vector);
}

static void append_id(buffer *out, const char *before, const item *source)
{
    if (!item_id(source))
        return;
    buffer_append_text(out, before);
    trace_append_string(out, item_id(source));
}

static void trace_ball(buffer *out, const plan *subject, const snapshot *now, uint32_t index)
{
    append_vector(out, "{\"at\": ", now->balls[index].at);
    append_vector(out, ", \"velocity\": ", now->balls[index].velocity);
    if (subject->def.body_count) {
        append_number(out, ", \"angle\": ", now->balls[index].angle);
        append_number(out, ", \"spin\": ", now->balls[index].spin);
    } else {
        append_number(out, ", \"radius\": ", subject->starts[index].radius);
    }
    append_number(out, ", \"mass\": ", subject->starts[index].mass);
    append_id(out, ", \"id\": ", subject->source_of_ball[index]);
    buffer_append_text(out, "}");
}

static void trace_impact(buffer *out, const item *simulate, const tempera_impact *impact)
{
    bool has_bodies = ((const plan *)item_data(simulate))->def.body_count > 0;
    const char *const kinds[] = {[TEMPERA_IMPACT_BODY] = has_bodies ? "other_body" : "other_ball",
                                 [TEMPERA_IMPACT_OBSTACLE] = "obstacle"};
    append_number(out, "{\"t\": ", impact->time);
    buffer_format(out, ", \"%s\": %zu", has_bodies ? "body" : "ball", impact->body);
    if (impact->other_kind == TEMPERA_IMPACT_WALL)
        buffer_format(out, ", \"wall\": \"%s\"", plan_wall_name(impact->other));
    else
        buffer_format(out, ", \"%s\": %zu", kinds[impact->other_kind], impact->other);
    append_vector(out, ", \"point\": ", impact->point);
    append_vector(out, ", \"normal\": ", impact->normal);
    append_number(out, ", \"speed\": ", impact->speed);
    append_number(out, ", \"impulse\": ", impact->impulse);
    append_id(out, ", \"simulate\": ", simulate);
    buffer_append_text(out, "}");
}

tempera_status readings_trace(item_context *context, trace_line *line)
{
    const plan *subject = item_data(context->item);
    const snapshot *now = item_snapshot(context);
    TRY(item_status(context));
    for (uint32_t i = 0; i < subject->count; i++)
        trace_ball(trace_element(line, subject->def.body_count ? TRACE_BODIES : TRACE_BALLS),
                   subject, now, i);
    for (size_t i = 0; i < now->impact_count; i++)
        trace_impact(trace_element(line, TRACE_IMPACTS), context->item, &now->impacts[i]);
    return TEMPERA_OK;
}
