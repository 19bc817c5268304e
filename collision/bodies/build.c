// From a simulation's definition to bodies made of convex pieces.
#include "base/status.h"
#include "collision/bodies/state.h"
#include "collision/shapes/convex.h"
#include "collision/shapes/mass.h"
#include "collision/shapes/round.h"
#include "collision/shapes/shape.h"

/// Ellipses and rounded polygons are simulated as chords, within this fraction of their size.
#define FLATNESS 2e-4

#define SAFE_FRACTION 0.9 ///< Of a body's area over its perimeter, which is its safe move.

typedef struct {
    rigid_world *world;
    effort work;
    double radius; ///< Of the pieces being added.
} builder;

static rigid_body *newest_body(const builder *self)
{
    return &self->world->bodies.items[self->world->bodies.count - 1];
}

static bool add_body(builder *self, rigid_body made, motion start)
{
    rigid_world *world = self->world;
    made.rotation = (sin_cos){.cos = 1};
    made.last_velocity = start.velocity;
    made.last_spin = start.spin;
    return effort_allocated(&self->work,
                            ARRAY_PUSH(&world->bodies, made) && ARRAY_PUSH(&world->motions, start));
}

/// To the newest body.
static void add_piece(void *user, const vec2 *corners, size_t count)
{
    builder *self = user;
    rigid_world *world = self->world;
    rigid_body *owner = newest_body(self);
    body_piece made = {.body = (uint32_t)world->bodies.count - 1,
                       .first_corner = (uint32_t)world->own_corners.count,
                       .placed = {.count = (uint32_t)count, .radius = self->radius}};
    effort_allocated(&self->work, ARRAY_PUSH(&world->pieces, made));
    for (size_t i = 0; i < count; i++) {
        edge side = edge_between(corners[i], corners[i], corners[(i + 1) % count]);
        vec2 corner = vec2_sub(corners[i], owner->center);
        owner->reach = maths_max(owner->reach, vec2_length(corner));
        effort_allocated(&self->work, ARRAY_PUSH(&world->own_corners, corner) &&
                                          ARRAY_PUSH(&world->own_normals, edge_outward(&side)));
    }
}

static void add_convex(builder *self, const body *core)
{
    point_list corners = {0};
    round_corners(core, 0, &corners, &self->work);
    add_piece(self, corners.items, corners.count);
    ARRAY_FREE(&corners);
}

/// A body with no arcs, which the caller frees. Its radius goes to the builder.
static body core_of(builder *self, const body *form)
{
    self->radius = form->radius;
    if (form->arc_count == 0)
        return body_of_edges(body_edges(form), form->count, &self->work);
    return round_flattened(form, FLATNESS * vec2_distance(form->core.low, form->core.high),
                           &self->work);
}

static double perimeter_of(const body *core, double radius)
{
    double perimeter = 2 * MATHS_PI * radius;
    for (uint32_t i = 0; i < core->count; i++)
        perimeter += body_edges(core)[i].length;
    return perimeter;
}

/// A convex body has the mass of its true outline, and any other that of its pieces.
static mass_properties mass_of(builder *self, const body *form, const body *core)
{
    return mass_of_body(body_is_convex(core) ? form : core, &self->work);
}

tempera_status bodies_weigh(const simulation_body *given, tempera_body_state *out)
{
    builder self = {0};
    body form;
    TRY(shape_body(&given->shape, &form));
    body core = core_of(&self, &form);
    mass_properties spread = mass_of(&self, &form, &core);
    *out = (tempera_body_state){.at = spread.centroid,
                                .mass = given->mass > 0 ? given->mass : spread.area};
    body_free(&form);
    body_free(&core);
    return effort_status(&self.work);
}

double bodies_half_thickness(const rigid_world *world, uint32_t index)
{
    return 2 * world->bodies.items[index].safe_move / SAFE_FRACTION;
}

static bool add_solid(builder *self, const simulation_body *given, const body *form,
                      const body *core)
{
    bool is_convex = body_is_convex(core);
    mass_properties spread = mass_of(self, form, core);
    // Area over perimeter is half the thickness of a plank, and a quarter of a square's side.
    double thinness = spread.area / perimeter_of(core, self->radius);
    if (!(thinness >= SIMULATION_SMALLEST / 4) || core->count > BODIES_MAX_CORNERS)
        return false;
    double mass = given->mass > 0 ? given->mass : spread.area;
    bool has_angle =
        given->shape.kind == TEMPERA_SHAPE_RECT || given->shape.kind == TEMPERA_SHAPE_ELLIPSE;
    rigid_body made = {.center = spread.centroid,
                       .safe_move = SAFE_FRACTION * thinness,
                       .friction = given->friction,
                       .elasticity = given->elasticity,
                       .first_angle = has_angle ? given->shape.angle : 0,
                       .part = {TEMPERA_IMPACT_BODY, (uint32_t)self->world->bodies.count}};
    motion start = {.velocity = given->shape.velocity,
                    .spin = maths_radians(given->shape.spin),
                    .inverse_mass = 1 / mass,
                    .inverse_inertia = 1 / (mass * spread.gyration)};
    if (!add_body(self, made, start))
        return false;
    if (is_convex)
        add_convex(self, core);
    return is_convex || convex_decompose(core, add_piece, self, &self->work);
}

static tempera_status add_free_body(builder *self, const simulation_body *given)
{
    body form;
    TRY(shape_body(&given->shape, &form));
    body core = core_of(self, &form);
    bool is_solid = core.count > 0 && add_solid(self, given, &form, &core);
    body_free(&form);
    body_free(&core);
    TRY(effort_status(&self->work));
    return is_solid ? TEMPERA_OK : TEMPERA_BAD_INPUT;
}

static bool add_fixed(builder *self, simulation_part part, vec2 center, motion course)
{
    rigid_body made = {.center = center,
                       .safe_move = HUGE_VAL,
                       .friction = SIMULATION_UNSET,
                       .elasticity = SIMULATION_UNSET,
                       .part = part};
    return add_body(self, made, course);
}

/// A concave obstacle is only its sides, so nothing else would notice a body that starts inside it.
static tempera_status refuse_swallowed(builder *self, const body *core, simulation_error *error)
{
    const rigid_world *world = self->world;
    for (const body_piece *each = world->pieces.items; each->body < world->body_count; each++) {
        vec2 sum = {0, 0};
        for (uint32_t i = 0; i < each->placed.count; i++)
            sum = vec2_add(sum, world->own_corners.items[each->first_corner + i]);
        vec2 inside =
            vec2_step(world->bodies.items[each->body].center, sum, 1.0 / each->placed.count);
        if (body_encloses(core, inside, &self->work)) {
            *error = (simulation_error){SIMULATION_OVERLAP, each->body, newest_body(self)->part,
                                        body_nearest(core, inside, &self->work).distance};
            return TEMPERA_BAD_INPUT;
        }
    }
    return TEMPERA_OK;
}

static tempera_status add_obstacle_pieces(builder *self, const body *core, simulation_error *error)
{
    if (body_is_convex(core)) {
        add_convex(self, core);
        return effort_status(&self->work);
    }
    for (const edge *side = body_edges(core); side < body_edges(core) + core->count; side++)
        add_piece(self, (const vec2[]){side->from, side->to}, 2);
    TRY(effort_status(&self->work));
    return refuse_swallowed(self, core, error);
}

static tempera_status add_obstacle(builder *self, const tempera_shape *shape, uint32_t index,
                                   simulation_error *error)
{
    body form;
    *error = (simulation_error){.kind = SIMULATION_TOO_INTRICATE};
    TRY(shape_body(shape, &form));
    body core = core_of(self, &form);
    // A round obstacle's spin counts here, since it drags what rubs on it.
    motion course = {.velocity = shape->velocity, .spin = maths_radians(shape_copy(shape).spin)};
    bool is_added = add_fixed(self, (simulation_part){TEMPERA_IMPACT_OBSTACLE, index},
                              shape_pivot(shape), course);
    tempera_status status = is_added && core.count > 0 ? add_obstacle_pieces(self, &core, error)
                                                       : effort_status(&self->work);
    body_free(&form);
    body_free(&core);
    return status;
}

/// Each is a slab as thick as the room is large, so that nothing can be squeezed through it.
static void add_walls(builder *self, box2 room)
{
    box2 outer = box2_widen(room, vec2_distance(room.low, room.high));
    const box2 slabs[] = {{outer.low, {room.low.x, outer.high.y}},
                          {outer.low, {outer.high.x, room.low.y}},
                          {{room.high.x, outer.low.y}, outer.high},
                          {{outer.low.x, room.high.y}, outer.high}};
    self->radius = 0;
    for (uint32_t i = 0; i < COUNT_OF(slabs); i++) {
        vec2 low = slabs[i].low, high = slabs[i].high;
        if (add_fixed(self, (simulation_part){TEMPERA_IMPACT_WALL, i}, (vec2){0, 0}, (motion){0}))
            add_piece(self, (const vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4);
    }
}

static tempera_status refuse_outsiders(const rigid_world *world, box2 room, simulation_error *error)
{
    for (uint32_t i = 0; i < world->body_count; i++) {
        vec2 at = world->bodies.items[i].center;
        const double beyond[] = {room.low.x - at.x, room.low.y - at.y, at.x - room.high.x,
                                 at.y - room.high.y};
        for (uint32_t wall = 0; wall < COUNT_OF(beyond); wall++)
            if (beyond[wall] > 0) {
                *error = (simulation_error){
                    SIMULATION_OVERLAP, i, {TEMPERA_IMPACT_WALL, wall}, beyond[wall]};
                return TEMPERA_BAD_INPUT;
            }
    }
    return TEMPERA_OK;
}

/// A fixed end is tied to the ground, which is the last body and has no pieces.
static void add_joint(builder *self, const simulation_joint *given)
{
    rigid_world *world = self->world;
    uint32_t ends[2];
    joint made = {.kind = given->kind, .stiffness = given->stiffness, .damping = given->damping};
    for (int i = 0; i < 2; i++) {
        ends[i] = given->bodies[i] == TEMPERA_FIXED ? (uint32_t)world->bodies.count - 1
                                                    : (uint32_t)given->bodies[i];
        vec2 anchor = given->anchors[given->kind == TEMPERA_JOINT_HINGE ? 0 : i];
        made.anchors[i] = vec2_sub(anchor, world->bodies.items[ends[i]].center);
    }
    made.a = ends[0];
    made.b = ends[1];
    bool has_length = given->length >= 0 && given->kind != TEMPERA_JOINT_ROD;
    made.length = has_length ? given->length : vec2_distance(given->anchors[0], given->anchors[1]);
    effort_allocated(&self->work, ARRAY_PUSH(&world->joints, made));
    if (made.kind == TEMPERA_JOINT_HINGE)
        effort_allocated(&self->work, ARRAY_PUSH(&world->hinged, index_pair_of(made.a, made.b)));
}

static bool make_room(rigid_world *world)
{
    size_t count = world->own_corners.count;
    if (!ARRAY_RESIZE(&world->corners, count) || !ARRAY_RESIZE(&world->normals, count) ||
        !ARRAY_RESIZE(&world->islands, world->body_count))
        return false;
    for (body_piece *each = world->pieces.items; each < world->pieces.items + world->pieces.count;
         each++) {
        each->placed.corners = world->corners.items + each->first_corner;
        each->placed.normals = world->normals.items + each->first_corner;
    }
    return true;
}

tempera_status world_build(rigid_world *world, const simulation_def *def, simulation_error *error)
{
    builder self = {.world = world};
    world->body_count = def->body_count;
    for (uint32_t i = 0; i < def->body_count; i++) {
        *error = (simulation_error){.kind = SIMULATION_NOT_SOLID, .ball = i};
        TRY(add_free_body(&self, &def->bodies[i]));
    }
    for (uint32_t i = 0; i < def->obstacle_count; i++)
        TRY(add_obstacle(&self, &def->obstacles[i], i, error));
    if (def->has_walls) {
        TRY(refuse_outsiders(world, def->walls, error));
        add_walls(&self, def->walls);
    }
    add_fixed(&self, (simulation_part){TEMPERA_IMPACT_WALL, 0}, (vec2){0, 0}, (motion){0});
    TRY(effort_status(&self.work));
    for (uint32_t i = 0; i < def->joint_count; i++)
        add_joint(&self, &def->joints[i]);
    ARRAY_SORT(&world->hinged, index_pair_order);
    TRY(effort_status(&self.work));
    return status_of_memory(make_room(world));
}
