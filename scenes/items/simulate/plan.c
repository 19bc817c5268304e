#include "scenes/items/simulate/plan.h"

#include "scenes/items/simulate/joints.h"
#include "scenes/items/simulate/members.h"
#include "scenes/load/loading.h"

const key_spec plan_walls_key = {
    "walls",
    KEY_NUMBERS,
    KEY_CONSTANT,
    .help = "Left, top, right and bottom, or `none`; by default, the picture's edges. The item's "
            "`stroke` draws them.",
    .min = -SIMULATION_LARGEST,
    .max = SIMULATION_LARGEST,
    .choices = WORDS("none")};
const key_spec plan_gravity_key = {
    "gravity",
    KEY_VEC2,
    KEY_CONSTANT,
    "[0, 0]",
    .help = "The acceleration of every ball or body, in pixels a second each second; +y is down.",
    .min = -SIMULATION_LARGEST,
    .max = SIMULATION_LARGEST};
const key_spec plan_elasticity_key = {
    "elasticity", KEY_NUMBER, KEY_CONSTANT,
    .help = "The speed of parting as a fraction of the speed of closing, at every impact. By "
            "default 1 for balls, and 0.2 for bodies.",
    .max = 1};
const key_spec plan_friction_key = {
    "friction", KEY_NUMBER, KEY_CONSTANT,
    .help = "For bodies, Coulomb's coefficient: 0.4 by default. For inelastic balls, the fraction "
            "of gravity that slows one rolling level or uphill: 0.05 by default.",
    .max = 10};
const key_spec plan_balls_key = {"balls", KEY_ITEMS, .help = "The balls, as they start.",
                                 .kinds = KINDS(&ball_kind, &scatter_kind)};
const key_spec plan_bodies_key = {
    "bodies", KEY_ITEMS, .help = "Rigid bodies that tumble, as they start; in place of `balls`.",
    .kinds = body_kinds};
const key_spec plan_joints_key = {"joints", KEY_ITEMS,
                                  .help = "What ties the bodies to each other, or to fixed points.",
                                  .kinds = joint_kinds};
const key_spec plan_obstacles_key = {
    "obstacles", KEY_ITEMS,
    .help =
        "Shapes that the balls or bodies bounce off, which keep their own `velocity` and `spin`.",
    .kinds = obstacle_kinds};

const char *plan_wall_name(size_t wall)
{
    static const char *const names[] = {"left", "top", "right", "bottom"};
    return names[wall];
}

static void append_name(buffer *out, const plan *subject, simulation_part part)
{
    if (part.kind == TEMPERA_IMPACT_WALL) {
        buffer_format(out, "the %s wall", plan_wall_name(part.index));
        return;
    }
    bool is_ball = part.kind == TEMPERA_IMPACT_BODY;
    const item *source =
        is_ball ? subject->source_of_ball[part.index] : subject->obstacles.items[part.index];
    const char *id = item_id(source), *noun = !is_ball                  ? "obstacle"
                                              : subject->def.body_count ? "body"
                                                                        : "ball";
    if (id && item_kind_of(source) != &scatter_kind)
        buffer_format(out, "%s '%s'", noun, id);
    else
        buffer_format(out, "%s %u (line %u)", noun, part.index + 1, item_place(source).line);
}

static void report_overlap(const plan *subject, const simulation_error *error, const char *name,
                           tempera_report *report)
{
    buffer other = {0};
    append_name(&other, subject, error->other);
    report_error(report, item_place(subject->source_of_ball[error->ball]),
                 error->other.kind == TEMPERA_IMPACT_WALL
                     ? "%s starts %g px beyond %s"
                     : "%s starts %g px deep in an overlap with %s",
                 name, error->depth, buffer_text(&other));
    report_hint(report,
                "move it or make it smaller; things may touch at the start, but not overlap");
    buffer_free(&other);
}

static void report_no_room(const plan *subject, uint32_t ball, tempera_report *report)
{
    const item *source = subject->source_of_ball[ball];
    const member *scatter = item_data(source);
    const char *id = item_id(source);
    report_error(report, item_place(source),
                 "no room for the %u ball%s of %s%s%s: they cannot fit without overlap",
                 scatter->count, PLURAL(scatter->count), id ? "scatter '" : "this scatter",
                 id ? id : "", id ? "'" : "");
    report_hint(report, "lower 'count' or 'radius', or give them more room");
}

static void report_too_busy(const plan *subject, const char *name, tempera_report *report)
{
    if (subject->def.body_count) {
        report_error(report, subject->place,
                     "the simulation needs more steps than the limit allows, at %s", name);
        report_hint(report,
                    "lower the speeds, spins or stiffnesses, or thicken the thinnest bodies");
        return;
    }
    report_error(report, subject->place,
                 "the simulation passes the limit of %u impacts and other steps a frame, at %s",
                 SIMULATION_MAX_STEPS + SIMULATION_MORE_STEPS_PER_BALL * subject->count, name);
    report_hint(report,
                "see that no ball is wedged or crushed; else lower the speeds, or raise 'fps'");
}

tempera_status plan_report(const plan *subject, const simulation_error *error,
                           tempera_report *report)
{
    if (error->kind == SIMULATION_TOO_INTRICATE) {
        report_error(report, subject->place,
                     "the obstacles pass the limit on the length of their outlines");
        return report_hint(report, "use fewer or shorter ones");
    }
    buffer name = {0};
    append_name(&name, subject, (simulation_part){TEMPERA_IMPACT_BODY, error->ball});
    if (error->kind == SIMULATION_OVERLAP)
        report_overlap(subject, error, buffer_text(&name), report);
    else if (error->kind == SIMULATION_NO_ROOM)
        report_no_room(subject, error->ball, report);
    else if (error->kind == SIMULATION_NOT_SOLID)
        report_error(report, item_place(subject->source_of_ball[error->ball]),
                     "%s needs an area, no holes and at most %d corners", buffer_text(&name),
                     BODIES_MAX_CORNERS);
    else
        report_too_busy(subject, buffer_text(&name), report);
    buffer_free(&name);
    return TEMPERA_BAD_INPUT;
}

static tempera_status read_physics(item_context *context, plan *out)
{
    simulation_def *def = &out->def;
    def->has_walls = key_choice(context, &plan_walls_key) == KEY_NO_CHOICE;
    out->ground = def->has_walls && key_given(context, &plan_walls_key)
                      ? member_read_box(context, &plan_walls_key)
                      : (box2){{0, 0}, item_view_size(context)};
    def->walls = out->ground;
    def->gravity = key_vec2(context, &plan_gravity_key);
    def->elasticity = key_number_or(context, &plan_elasticity_key, def->body_count ? 0.2 : 1);
    def->friction = key_number_or(context, &plan_friction_key, def->body_count ? 0.4 : 0.05);
    return item_status(context);
}

static tempera_status gather_obstacles(plan *out, arena *pool)
{
    tempera_shape *shapes = ARENA_NEW(pool, tempera_shape, out->obstacles.count + 1);
    TRY(status_of_memory(shapes != NULL));
    for (uint32_t i = 0; i < out->obstacles.count; i++) {
        const member *obstacle = item_data(out->obstacles.items[i]);
        obstacle->index->first = i;
        shapes[i] = obstacle->shape;
    }
    out->def.obstacles = shapes;
    out->def.obstacle_count = out->obstacles.count;
    return TEMPERA_OK;
}

static tempera_status number_balls(plan *out, tempera_report *report)
{
    for (uint32_t i = 0; i < out->balls.count; i++) {
        const member *balls = item_data(out->balls.items[i]);
        balls->index->first = out->count;
        out->count += balls->count;
        if (out->count > SIMULATION_MAX_BALLS)
            return report_error(report, item_place(out->balls.items[i]),
                                "this passes the limit of %d balls in a simulation",
                                SIMULATION_MAX_BALLS);
    }
    return TEMPERA_OK;
}

/// Only the part of its region that lies within the walls counts.
static simulation_scatter numbered_scatter(const plan *subject, const member *balls)
{
    simulation_scatter scatter = balls->scatter;
    scatter.first = balls->index->first;
    if (!balls->has_region)
        scatter.region = subject->ground;
    else if (subject->def.has_walls)
        scatter.region = box2_intersect(scatter.region, subject->ground);
    return scatter;
}

static tempera_status gather_balls(plan *out, arena *pool)
{
    simulation_def *def = &out->def;
    simulation_scatter *scatters = ARENA_NEW(pool, simulation_scatter, out->balls.count + 1);
    def->scatters = scatters;
    def->balls = out->starts = ARENA_NEW(pool, simulation_ball, out->count + 1);
    out->source_of_ball = ARENA_NEW(pool, const item *, out->count + 1);
    TRY(status_of_memory(scatters && def->balls && out->source_of_ball));
    for (uint32_t i = 0; i < out->balls.count; i++) {
        const item *source = out->balls.items[i];
        const member *balls = item_data(source);
        if (item_kind_of(source) == &scatter_kind)
            scatters[def->scatter_count++] = numbered_scatter(out, balls);
        for (uint32_t j = balls->index->first; j < balls->index->first + balls->count; j++) {
            out->source_of_ball[j] = source;
            def->balls[j] = (simulation_ball){balls->shape.at, balls->shape.velocity,
                                              balls->shape.radius, balls->mass};
        }
    }
    return TEMPERA_OK;
}

/// Starts the bodies once, to find what is wrong with them and where their centres of mass are.
static tempera_status try_bodies(plan *out, arena *pool, simulation_error *error)
{
    tempera_body_state *starts = ARENA_NEW(pool, tempera_body_state, out->count);
    out->body_starts = starts;
    TRY(status_of_memory(starts != NULL));
    rigid_world *world;
    TRY(bodies_create(&out->def, &world, error));
    for (uint32_t i = 0; i < out->count; i++) {
        starts[i] = bodies_now(world, i);
        out->starts[i] = (simulation_ball){starts[i].at, starts[i].velocity,
                                           bodies_half_thickness(world, i), starts[i].mass};
    }
    bodies_destroy(world);
    return TEMPERA_OK;
}

static tempera_status gather_bodies(item_context *context, plan *out)
{
    simulation_body *bodies = ARENA_NEW(load_arena(context), simulation_body, out->count);
    TRY(status_of_memory(bodies != NULL));
    for (uint32_t i = 0; i < out->count; i++) {
        const member *given = item_data(out->balls.items[i]);
        bodies[i] =
            (simulation_body){given->shape, given->mass, given->friction, given->elasticity};
    }
    out->def.bodies = bodies;
    return joints_gather(context, out);
}

static tempera_status read_members(item_context *context, plan *out)
{
    item_list bodies = key_items(context, &plan_bodies_key);
    out->balls = key_items(context, &plan_balls_key);
    out->joints = key_items(context, &plan_joints_key);
    out->obstacles = key_items(context, &plan_obstacles_key);
    if (bodies.count && out->balls.count) {
        key_error(context, &plan_balls_key, "a simulation has balls or bodies, not both");
        return report_hint(item_report(context),
                           "move the circles to 'bodies', where they roll and spin");
    }
    if (out->joints.count && !bodies.count) {
        key_error(context, &plan_joints_key, "joints need 'bodies' to join");
        return report_hint(item_report(context),
                           "balls take no joints; list circles under 'bodies' instead");
    }
    if (bodies.count > SIMULATION_MAX_BODIES || out->joints.count > SIMULATION_MAX_BODIES)
        return key_error(context, &plan_bodies_key,
                         "a simulation may have at most %d bodies, and as many joints",
                         SIMULATION_MAX_BODIES);
    out->def.body_count = bodies.count;
    out->balls = bodies.count ? bodies : out->balls;
    return TEMPERA_OK;
}

tempera_status plan_load(item_context *context, plan *out)
{
    out->place = item_place(context->item);
    TRY(read_members(context, out));
    TRY(read_physics(context, out));
    TRY(gather_obstacles(out, load_arena(context)));
    TRY(number_balls(out, item_report(context)));
    TRY(gather_balls(out, load_arena(context)));
    if (out->def.body_count)
        TRY(gather_bodies(context, out));
    else
        out->def.ball_count = out->count;
    simulation_error error;
    tempera_status status = out->def.body_count ? try_bodies(out, load_arena(context), &error)
                                                : balls_arrange(&out->def, &error);
    return status == TEMPERA_BAD_INPUT ? plan_report(out, &error, item_report(context)) : status;
}
