#include "scenes/items/simulate/members.h"

#include "collision/shapes/shape.h"
#include "scenes/items/overlay/shapes.h"
#include "scenes/items/simulate/plan.h"
#include "scenes/items/simulate/playback.h"
#include "scenes/items/simulate/readings.h"
#include "scenes/load/loading.h"
#include "scenes/model/item_keys.h"

static const key_spec mass_key = {"mass",       KEY_NUMBER,
                                  KEY_CONSTANT, .min = 1e-18,
                                  .max = 1e18,  .help = "Its mass; by default, its area."};
static const key_spec friction_key = {"friction", KEY_NUMBER, KEY_CONSTANT, .max = 10,
                                      .help = "Its own coefficient of friction, which wins over "
                                              "the simulation's. Two own ones are averaged."};
static const key_spec elasticity_key = {
    "elasticity", KEY_NUMBER, KEY_CONSTANT, .max = 1,
    .help = "Its own elasticity, which wins over the simulation's. Two own ones are averaged."};
const key_spec body_spoke_key = {"spoke", KEY_BOOL, 0, "true",
                                 .help = "Whether a line from its centre shows how it turns."};
static const key_spec count_key = {"count",
                                   KEY_INTEGER,
                                   KEY_CONSTANT | KEY_NOT_NEGATIVE,
                                   "10",
                                   .help = "How many balls.",
                                   .max = SIMULATION_MAX_BALLS};
static const key_spec radii_key = {"radius",
                                   KEY_VEC2,
                                   KEY_CONSTANT | KEY_SPREADS,
                                   "10",
                                   .help = "The least and greatest radius, or one for all.",
                                   .min = SIMULATION_SMALLEST,
                                   .max = SIMULATION_LARGEST};
static const key_spec speeds_key = {"speed",
                                    KEY_VEC2,
                                    KEY_CONSTANT | KEY_SPREADS,
                                    "100",
                                    .help = "The least and greatest speed, or one for all.",
                                    .max = SIMULATION_LARGEST};
static const key_spec headings_key = {
    "heading",
    KEY_VEC2,
    KEY_CONSTANT | KEY_SPREADS,
    "[0, 360]",
    .help = "The range of directions in degrees, from +x toward +y, or one for all.",
    .min = -SIMULATION_LARGEST,
    .max = SIMULATION_LARGEST};
static const key_spec seed_key = {"seed", KEY_INTEGER, KEY_CONSTANT, "0",
                                  .help = "Another seed gives another arrangement."};
static const key_spec within_key = {
    "within",
    KEY_NUMBERS,
    KEY_CONSTANT,
    .help = "Where they start: left, top, right, bottom. By default, the walls or the picture.",
    .min = -SIMULATION_LARGEST,
    .max = SIMULATION_LARGEST};
const key_spec scatter_color_key = {
    "color", KEY_COLOR,
    .help = "A fill worked out for each ball, from its `index`, its `speed` and its `hits`.",
    .locals = WORDS("index", "speed", "hits")};

box2 member_read_box(item_context *context, const key_spec *key)
{
    uint32_t count;
    const double *sides = key_numbers(context, key, &count);
    if (count == 4 && sides[0] < sides[2] && sides[1] < sides[3])
        return (box2){{sides[0], sides[1]}, {sides[2], sides[3]}};
    if (item_status(context) == TEMPERA_OK) {
        key_error(context, key, "'%s' needs four numbers that enclose some room", key->name);
        report_hint(item_report(context),
                    "write [left, top, right, bottom], as in [0, 0, 400, 300]");
    }
    return (box2){0};
}

static member *new_member(item_context *context, const void **data)
{
    member *made = ARENA_NEW(load_arena(context), member, 1);
    if (made)
        made->index = ARENA_NEW(load_arena(context), member_index, 1);
    *data = made;
    return made && made->index ? made : NULL;
}

tempera_status member_refuse_span(item_context *context)
{
    const key_spec *key =
        key_given(context, &item_start_key) ? &item_start_key : &item_duration_key;
    if (!key_given(context, key))
        return TEMPERA_OK;
    key_error(context, key, "a part of a simulation lasts as long as the whole");
    return report_hint(item_report(context), "give '%s' to the 'simulate' item", key->name);
}

static tempera_status refuse_varying_physics(item_context *context)
{
    static const key_spec *const physics[] = {
        &overlay_at_key,     &overlay_angle_key, &overlay_scale_key,      &shape_radius_key,
        &shape_size_key,     &shape_from_key,    &shape_to_key,           &shape_points_key,
        &shape_velocity_key, &shape_spin_key,    &shape_corner_radius_key};
    for (const key_spec *const *key = item_kind_of(context->item)->keys; *key; key++)
        for (size_t i = 0; i < COUNT_OF(physics); i++)
            if (*key == physics[i] && key_varies(context, *key)) {
                key_error(context, *key, "'%s' must be constant in a simulation", (*key)->name);
                return report_hint(item_report(context),
                                   "give the starting state; 'velocity' and 'spin' move it");
            }
    return TEMPERA_OK;
}

static double magnitude(vec2 v)
{
    return maths_max(fabs(v.x), fabs(v.y));
}

static tempera_status refuse_vast(item_context *context, const tempera_shape *shape)
{
    tempera_bounds bounds;
    tempera_status status = tempera_shape_bounds(shape, &bounds);
    if (status == TEMPERA_NO_MEMORY)
        return status;
    if (status != TEMPERA_OK &&
        (shape->point_count > SHAPE_MAX_CORNERS || !tempera_shape_fault(shape)))
        return key_error(context, &shape_points_key,
                         "this polygon has more than %d corners, or crosses itself too often",
                         SHAPE_MAX_CORNERS);
    if (status == TEMPERA_OK &&
        maths_max(magnitude(bounds.low), magnitude(bounds.high)) <= SIMULATION_LARGEST &&
        maths_max(magnitude(shape->velocity), fabs(shape->spin)) <= SIMULATION_LARGEST)
        return TEMPERA_OK;
    return report_error(item_report(context), item_place(context->item),
                        "this shape passes the limit of %g on a simulation's places and speeds",
                        SIMULATION_LARGEST);
}

static tempera_status read_shape(item_context *context, member *into)
{
    TRY(status_of_memory(into != NULL));
    TRY(member_refuse_span(context));
    TRY(refuse_varying_physics(context));
    into->shape = shape_read(context);
    TRY(item_status(context));
    if (into->shape.kind == TEMPERA_SHAPE_POLYGON) {
        into->shape.points = arena_copy(load_arena(context), into->shape.points,
                                        into->shape.point_count * sizeof(vec2));
        TRY(status_of_memory(into->shape.points != NULL));
    }
    return refuse_vast(context, &into->shape);
}

static tempera_status load_ball(item_context *context, const void **data)
{
    member *ball = new_member(context, data);
    TRY(read_shape(context, ball));
    if (ball->shape.radius < SIMULATION_SMALLEST)
        return key_error(context, &shape_radius_key, "a ball's radius must be at least %g",
                         SIMULATION_SMALLEST);
    ball->count = 1;
    ball->mass = key_number(context, &mass_key);
    return item_status(context);
}

static tempera_status load_body(item_context *context, const void **data)
{
    member *made = new_member(context, data);
    TRY(read_shape(context, made));
    made->count = 1;
    made->is_body = true;
    made->shape.spin = key_number(context, &shape_spin_key);
    made->mass = key_number(context, &mass_key);
    made->friction = key_number_or(context, &friction_key, SIMULATION_UNSET);
    made->elasticity = key_number_or(context, &elasticity_key, SIMULATION_UNSET);
    TRY(item_status(context));
    return refuse_vast(context, &made->shape);
}

static simulation_range read_range(item_context *context, const key_spec *key)
{
    vec2 ends = key_vec2(context, key);
    return (simulation_range){maths_min(ends.x, ends.y), maths_max(ends.x, ends.y)};
}

static tempera_status load_scatter(item_context *context, const void **data)
{
    member *balls = new_member(context, data);
    TRY(status_of_memory(balls != NULL));
    TRY(member_refuse_span(context));
    balls->count = balls->scatter.count = (uint32_t)key_integer(context, &count_key);
    balls->mass = key_number(context, &mass_key);
    balls->scatter.radius = read_range(context, &radii_key);
    balls->scatter.speed = read_range(context, &speeds_key);
    balls->scatter.heading = read_range(context, &headings_key);
    balls->scatter.seed = (uint32_t)key_integer(context, &seed_key);
    balls->has_region = key_given(context, &within_key);
    if (balls->has_region)
        balls->scatter.region = member_read_box(context, &within_key);
    return item_status(context);
}

static tempera_status load_obstacle(item_context *context, const void **data)
{
    return read_shape(context, new_member(context, data));
}

static tempera_shape obstacle_after(item_context *context, tempera_shape shape, double time)
{
    vec2 move = vec2_scale(shape.velocity, time);
    if (shape.kind == TEMPERA_SHAPE_CAPSULE) {
        vec2 pivot = shape_pivot(&shape);
        vec2 arm = vec2_turn(vec2_sub(shape.to, pivot), maths_sin_cos_degrees(shape.spin * time));
        shape.from = vec2_sub(pivot, arm);
        shape.to = vec2_add(pivot, arm);
    }
    shape.at = vec2_add(shape.at, move);
    shape.from = vec2_add(shape.from, move);
    shape.to = vec2_add(shape.to, move);
    shape.angle += shape.spin * time;
    if (shape.kind != TEMPERA_SHAPE_POLYGON)
        return shape;
    vec2 *points = item_take(context, shape.point_count, sizeof *points);
    for (size_t i = 0; points && i < shape.point_count; i++)
        points[i] = vec2_add(shape.points[i], move);
    shape.points = points;
    return shape;
}

transform2 member_motion(item_context *context, uint32_t index)
{
    const item *simulate = item_owner(context->item);
    const plan *subject = item_data(simulate);
    const snapshot *now = snapshot_of(context, simulate);
    if (!now)
        return TRANSFORM2_IDENTITY;
    const tempera_body_state *start = &subject->body_starts[index];
    transform2 move =
        transform2_place((vec2){1, 1}, now->balls[index].angle - start->angle, (vec2){0, 0});
    move.origin = vec2_sub(now->balls[index].at, transform2_direction(&move, start->at));
    return move;
}

static tempera_shape body_now(item_context *context, const member *self, const ball_state *state)
{
    transform2 move = member_motion(context, self->index->first);
    tempera_shape shape = self->shape;
    shape_place(context, &self->shape, &move, &shape);
    shape.velocity = state->velocity;
    shape.spin = state->spin;
    return shape;
}

tempera_shape member_shape_now(item_context *context)
{
    const member *self = item_data(context->item);
    const snapshot *now = snapshot_of(context, item_owner(context->item));
    tempera_shape shape = self->shape;
    if (!now)
        return shape;
    if (self->is_body)
        return body_now(context, self, &now->balls[self->index->first]);
    if (item_kind_of(context->item) != &ball_kind)
        return obstacle_after(context, shape, now->time);
    shape.at = now->balls[self->index->first].at;
    shape.velocity = now->balls[self->index->first].velocity;
    return shape;
}

static tempera_status placed_shape(item_context *context, tempera_shape *out)
{
    tempera_shape shape = member_shape_now(context);
    item_context owner = item_context_of(context, item_owner(context->item));
    transform2 placement = item_placement(&owner);
    TRY(item_status(context));
    return shape_place(context, &shape, &placement, out);
}

tempera_status member_part_shape(item_context *context, uint32_t part, tempera_shape *out)
{
    bool is_ball = item_kind_of(context->item) == &scatter_kind;
    item_context owner =
        item_context_of(context, is_ball ? item_owner(context->item) : context->item);
    const plan *subject = item_data(owner.item);
    const snapshot *now = item_snapshot(&owner);
    transform2 placement = item_placement(&owner);
    TRY(item_status(context));
    tempera_shape shape = {sizeof shape,
                           .kind = is_ball ? TEMPERA_SHAPE_CIRCLE : TEMPERA_SHAPE_SEGMENT};
    if (is_ball) {
        uint32_t index = ((const member *)item_data(context->item))->index->first + part;
        shape.at = now->balls[index].at;
        shape.velocity = now->balls[index].velocity;
        shape.radius = subject->starts[index].radius;
    } else {
        shape.from = simulation_wall_start(subject->def.walls, part);
        shape.to = simulation_wall_start(subject->def.walls, part + 1);
    }
    return shape_place(context, &shape, &placement, out);
}

const item_kind ball_kind = {
    .name = "circle",
    .help = "One ball, as it starts. Its id gives `at`, `velocity`, `speed`, `radius`, `mass`, "
            "`energy`, `impacts` and `mutual_impacts`.",
    .example = "{at: [100, 100], radius: 20, velocity: [300, 40]}",
    .keys = KEYS(CIRCLE_KEYS, &mass_key),
    .load = load_ball,
    .shape = placed_shape,
    .properties = readings_of_ball,
};

const item_kind scatter_kind = {
    .name = "scatter",
    .help = "Balls at random places, clear of each other and of the obstacles. Its id gives "
            "lists: `at`, `velocity` and `speed`.",
    .example = "{count: 20, radius: [8, 14], speed: [50, 300], seed: 1}",
    .keys = KEYS(&count_key, &radii_key, &speeds_key, &headings_key, &mass_key, &within_key,
                 &seed_key, &scatter_color_key, PEN_KEYS),
    .load = load_scatter,
    .properties = readings_of_scatter,
};

#define BODY_KIND(shape_name, shape_example, ...)                                                \
    &(const item_kind)                                                                           \
    {                                                                                            \
        .name = shape_name,                                                                      \
        .help = "A rigid body, as it starts. Its id gives `at` (its centre of mass), `angle`, "  \
                "`velocity`, "                                                                   \
                "`speed`, `spin`, `mass`, `inertia`, `energy`, `impacts` and `mutual_impacts`.", \
        .example = shape_example,                                                                \
        .keys = KEYS(__VA_ARGS__, &mass_key, &friction_key, &elasticity_key), .load = load_body, \
        .shape = placed_shape, .properties = readings_of_ball                                    \
    }

const item_kind *const body_kinds[] = {
    BODY_KIND("circle", "{at: [40, 30], radius: 12, spin: 360}", CIRCLE_KEYS, &shape_spin_key,
              &body_spoke_key),
    BODY_KIND("rect", "{at: [40, 30], size: [40, 20], angle: 20}", RECT_KEYS),
    BODY_KIND("polygon", "{points: [[10, 50], [40, 10], [70, 50], [40, 36]]}", POLYGON_KEYS,
              &shape_spin_key),
    BODY_KIND("capsule", "{from: [20, 20], to: [60, 40], radius: 8}", CAPSULE_KEYS),
    BODY_KIND("ellipse", "{at: [40, 30], size: [50, 24]}", ELLIPSE_KEYS),
    NULL};

#define OBSTACLE_KIND(shape_name, shape_example, ...)                                \
    &(const item_kind)                                                               \
    {                                                                                \
        .name = shape_name,                                                          \
        .help = "A shape that things bounce off. Nothing turns it from its course.", \
        .example = shape_example, .keys = KEYS(__VA_ARGS__), .load = load_obstacle,  \
        .shape = placed_shape, .properties = readings_of_obstacle                    \
    }

const item_kind *const obstacle_kinds[] = {
    OBSTACLE_KIND("point", "{at: [40, 30]}", POINT_KEYS),
    OBSTACLE_KIND("circle", "{at: [40, 30], radius: 6}", CIRCLE_KEYS),
    OBSTACLE_KIND("rect", "{at: [90, 90], size: [80, 10], spin: 90}", RECT_KEYS),
    OBSTACLE_KIND("segment", "{from: [0, 50], to: [90, 80]}", SEGMENT_KEYS),
    OBSTACLE_KIND("polygon", "{points: [[0, 90], [40, 50], [80, 90]]}", POLYGON_KEYS),
    OBSTACLE_KIND("capsule", "{from: [20, 60], to: [70, 80], radius: 5}", CAPSULE_KEYS),
    OBSTACLE_KIND("ellipse", "{at: [60, 80], size: [70, 20]}", ELLIPSE_KEYS),
    NULL};
