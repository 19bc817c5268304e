// The public calls of a simulation, which check and copy what callers give.
#include "base/array.h"
#include "base/report.h"
#include "base/sized.h"
#include "base/status.h"
#include "collision/balls/balls.h"
#include "collision/shapes/shape.h"
#include "collision/simulation.h"

static tempera_status explain(tempera_status status, const simulation_error *error,
                              tempera_report *report)
{
    static const char *const parts[] = {[TEMPERA_IMPACT_BODY] = "body",
                                        [TEMPERA_IMPACT_OBSTACLE] = "obstacle",
                                        [TEMPERA_IMPACT_WALL] = "wall"};
    if (status != TEMPERA_BAD_INPUT)
        return status;
    if (error->kind == SIMULATION_OVERLAP)
        return report_error(report, NO_PLACE, "body %u starts %g deep in %s %u", error->ball,
                            error->depth, parts[error->other.kind], error->other.index);
    if (error->kind == SIMULATION_NOT_SOLID)
        return report_error(report, NO_PLACE,
                            "body %u has no area, a hole, or more than %d corners", error->ball,
                            BODIES_MAX_CORNERS);
    if (error->kind == SIMULATION_TOO_BUSY)
        return report_error(report, NO_PLACE, "the simulation passes the limit on work, at body %u",
                            error->ball);
    return report_error(report, NO_PLACE, "the obstacles pass the limit on their outlines");
}

static bool vector_fits(vec2 v)
{
    return fabs(v.x) <= SIMULATION_LARGEST && fabs(v.y) <= SIMULATION_LARGEST;
}

/// The caller's array is laid out for the caller's release, which its first struct_size tells.
static const void *element_of(const void *array, size_t index)
{
    return (const char *)array + index * *(const size_t *)array;
}

static const char *shape_error(const tempera_shape *given, tempera_shape *out)
{
    if (tempera_shape_fault(given))
        return tempera_shape_fault(given);
    definition_copy(out, sizeof *out, given);
    out->struct_size = sizeof *out;
    // If this fails for want of memory, so will the simulation.
    tempera_bounds bounds = {0};
    if (tempera_shape_bounds(given, &bounds) == TEMPERA_BAD_INPUT)
        return "its outline crosses itself too often";
    bool fits = vector_fits(bounds.low) && vector_fits(bounds.high) && vector_fits(out->velocity) &&
                fabs(out->spin) <= SIMULATION_LARGEST;
    return fits ? NULL : "a place or a speed is larger than 1e9";
}

static const char *body_error(const tempera_body_def *given, simulation_body *out)
{
    tempera_body_def own;
    definition_copy(&own, sizeof own, given);
    out->mass = own.mass;
    out->friction = own.friction ? *own.friction : SIMULATION_UNSET;
    out->elasticity = own.elasticity ? *own.elasticity : SIMULATION_UNSET;
    if (!own.shape)
        return "it has no shape, or its struct_size is not set";
    if (own.mass != 0 && !maths_is_within(own.mass, 1e-18, 1e18))
        return "the mass must be from 1e-18 to 1e18";
    if ((own.friction && !maths_is_within(out->friction, 0, 10)) ||
        (own.elasticity && !maths_is_within(out->elasticity, 0, 1)))
        return "the friction must be from 0 to 10, and the elasticity from 0 to 1";
    return shape_error(own.shape, &out->shape);
}

const char *simulation_joint_error(const simulation_joint *joint, uint32_t body_count)
{
    double distance = vec2_distance(joint->anchors[0], joint->anchors[1]);
    if ((unsigned)joint->kind > TEMPERA_JOINT_SPRING)
        return "the kind of joint is unknown";
    for (int end = 0; end < 2; end++)
        if (!maths_is_within(joint->bodies[end], TEMPERA_FIXED, body_count - 1.0) ||
            !vector_fits(joint->anchors[end]))
            return "an end is no body of the simulation, or lies beyond 1e9";
    if (joint->bodies[0] == joint->bodies[1])
        return "it must join a body to another, or to a fixed point";
    if (!maths_is_within(joint->stiffness, 0, 1e18) || !maths_is_within(joint->damping, 0, 1e18) ||
        !(joint->length <= SIMULATION_LARGEST))
        return "its length, stiffness or damping is negative or too large";
    bool is_tight = joint->kind == TEMPERA_JOINT_ROD ||
                    (joint->kind == TEMPERA_JOINT_ROPE && joint->length <= 0);
    if (is_tight && distance < SIMULATION_SMALLEST)
        return "both its ends are at one point, which takes a hinge";
    // A thousandth over is the user's rounding.
    if (joint->kind == TEMPERA_JOINT_ROPE && joint->length >= 0 && distance > joint->length * 1.001)
        return "its ends start further apart than its length";
    return NULL;
}

static const char *joint_error(const tempera_joint_def *given, uint32_t body_count,
                               simulation_joint *out)
{
    tempera_joint_def own;
    definition_copy(&own, sizeof own, given);
    if (own.struct_size == 0)
        return "struct_size is not set";
    *out = (simulation_joint){own.kind,
                              {own.bodies[0], own.bodies[1]},
                              {own.anchors[0], own.anchors[1]},
                              own.length == 0 ? SIMULATION_UNSET : own.length,
                              own.stiffness,
                              own.damping};
    return own.length < 0 ? "its length is negative" : simulation_joint_error(out, body_count);
}

/// This release's copies of the caller's arrays.
typedef struct {
    ARRAY(simulation_body) bodies;
    ARRAY(simulation_ball) balls;
    ARRAY(tempera_shape) obstacles;
    ARRAY(simulation_joint) joints;
} copies;

static const char *ball_error(const simulation_body *given, simulation_ball *out)
{
    *out =
        (simulation_ball){given->shape.at, given->shape.velocity, given->shape.radius, given->mass};
    if (given->shape.kind != TEMPERA_SHAPE_CIRCLE || out->radius < SIMULATION_SMALLEST)
        return "a ball must be a circle with a radius of at least 1e-6";
    return given->friction >= 0 || given->elasticity >= 0
               ? "a ball has no friction or elasticity of its own"
               : NULL;
}

static tempera_status refuse_element(const char *error, const char *what, size_t index,
                                     tempera_report *report)
{
    return error ? report_error(report, NO_PLACE, "%s %zu: %s", what, index, error) : TEMPERA_OK;
}

static tempera_status copy_arrays(const tempera_simulation_def *def, copies *out,
                                  tempera_report *report)
{
    TRY(status_of_memory(ARRAY_RESIZE(&out->bodies, def->body_count) &&
                         ARRAY_RESIZE(&out->balls, def->body_count) &&
                         ARRAY_RESIZE(&out->obstacles, def->obstacle_count) &&
                         ARRAY_RESIZE(&out->joints, def->joint_count)));
    for (size_t i = 0; i < def->body_count; i++) {
        TRY(refuse_element(body_error(element_of(def->bodies, i), &out->bodies.items[i]), "body", i,
                           report));
        if (def->balls)
            TRY(refuse_element(ball_error(&out->bodies.items[i], &out->balls.items[i]), "body", i,
                               report));
    }
    for (size_t i = 0; i < def->obstacle_count; i++) {
        const tempera_shape *given = element_of(def->obstacles, i);
        TRY(refuse_element(shape_error(given, &out->obstacles.items[i]), "obstacle", i, report));
        out->obstacles.items[i] = shape_copy(&out->obstacles.items[i]);
    }
    for (size_t i = 0; i < def->joint_count; i++)
        TRY(refuse_element(joint_error(element_of(def->joints, i), (uint32_t)def->body_count,
                                       &out->joints.items[i]),
                           "joint", i, report));
    return TEMPERA_OK;
}

static const char *def_error(const tempera_simulation_def *def)
{
    if ((def->body_count && !def->bodies) || (def->obstacle_count && !def->obstacles) ||
        (def->joint_count && !def->joints))
        return "an array is NULL, but its count is not zero";
    if (def->body_count > (def->balls ? SIMULATION_MAX_BALLS : SIMULATION_MAX_BODIES) ||
        def->joint_count > SIMULATION_MAX_BODIES || def->obstacle_count > SIMULATION_MAX_BALLS)
        return "there are too many bodies, joints or obstacles";
    if (def->balls && def->joint_count)
        return "balls take no joints";
    if (!vector_fits(def->gravity) || !maths_is_within(def->friction, 0, 10) ||
        !maths_is_within(def->elasticity, 0, 1))
        return "the gravity must be within 1e9, the friction from 0 to 10, and the elasticity from "
               "0 to 1";
    const tempera_bounds *walls = def->walls;
    if (walls && !(vector_fits(walls->low) && vector_fits(walls->high) &&
                   walls->low.x < walls->high.x && walls->low.y < walls->high.y))
        return "the walls must enclose some room, within 1e9";
    return NULL;
}

static tempera_status create_from(const tempera_simulation_def *def, const copies *own,
                                  tempera_simulation **out, tempera_report *report)
{
    uint32_t count = (uint32_t)def->body_count;
    simulation_def ours = {.bodies = own->bodies.items,
                           .body_count = def->balls ? 0 : count,
                           .balls = own->balls.items,
                           .ball_count = def->balls ? count : 0,
                           .joints = own->joints.items,
                           .joint_count = (uint32_t)def->joint_count,
                           .obstacles = own->obstacles.items,
                           .obstacle_count = (uint32_t)def->obstacle_count,
                           .has_walls = def->walls,
                           .walls =
                               def->walls ? (box2){def->walls->low, def->walls->high} : BOX2_EMPTY,
                           .gravity = def->gravity,
                           .elasticity = def->elasticity,
                           .friction = def->friction};
    simulation_error error;
    if (def->balls)
        TRY(explain(balls_arrange(&ours, &error), &error, report));
    return explain(simulation_create(&ours, out, &error), &error, report);
}

tempera_status tempera_simulation_create(const tempera_simulation_def *def,
                                         tempera_simulation **out, tempera_report *report)
{
    tempera_simulation_def own;
    *out = NULL;
    TRY(definition_read(&own, sizeof own, def, report));
    if (def_error(&own))
        return report_error(report, NO_PLACE, "%s", def_error(&own));
    copies arrays = {0};
    tempera_status status = copy_arrays(&own, &arrays, report);
    if (status == TEMPERA_OK)
        status = create_from(&own, &arrays, out, report);
    ARRAY_FREE(&arrays.bodies);
    ARRAY_FREE(&arrays.balls);
    ARRAY_FREE(&arrays.obstacles);
    ARRAY_FREE(&arrays.joints);
    return status;
}

typedef struct {
    tempera_impact_visitor *visit;
    void *user;
} caller;

static tempera_status pass_on_impact(void *user, const tempera_impact *impact)
{
    const caller *to = user;
    return to->visit(to->user, impact) ? TEMPERA_OK : TEMPERA_CANCELLED;
}

tempera_status tempera_simulation_advance(tempera_simulation *simulation, double time,
                                          tempera_impact_visitor *visit, void *user,
                                          tempera_report *report)
{
    if (simulation->has_failed)
        return report_error(report, NO_PLACE,
                            "the simulation has failed or was cancelled, and cannot go on");
    if (!maths_is_within(time, simulation->now, SIMULATION_LARGEST))
        return report_error(report, NO_PLACE, "the time must be from the last one, %g, to 1e9",
                            simulation->now);
    simulation_error error;
    tempera_status status = simulation_advance(simulation, time, visit ? pass_on_impact : NULL,
                                               &(caller){visit, user}, &error);
    return explain(status, &error, report);
}

tempera_status tempera_simulation_body(const tempera_simulation *simulation, size_t index,
                                       tempera_body_state *out)
{
    if (index >= simulation->count)
        return TEMPERA_BAD_INPUT;
    tempera_body_state state = simulation_state(simulation, (uint32_t)index);
    return result_deliver(out, &state, sizeof state) ? TEMPERA_OK : TEMPERA_BAD_INPUT;
}
