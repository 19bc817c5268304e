#include "collision/balls/barrier.h"

#include "collision/shapes/round.h"
#include "collision/shapes/shape.h"

/// A barrier is convex, so a hollow arc is made of chords, within this fraction of its radius.
#define HOLLOW_FLATNESS 1e-5

static bool add_edge(barrier_list *list, barrier side, vec2 from, vec2 to)
{
    vec2 along = vec2_sub(to, from);
    side.center = vec2_mix(from, to, 0.5);
    side.half_size.x = vec2_length(along) / 2;
    if (side.half_size.x > 0) {
        vec2 direction = vec2_unit(along);
        side.turn = (sin_cos){.sin = direction.y, .cos = direction.x};
    }
    return ARRAY_PUSH(list, side);
}

static bool add_polygon(barrier_list *list, barrier side, const vec2 *corners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!add_edge(list, side, corners[i], corners[(i + 1) % count]))
            return false;
    return true;
}

static bool add_hollow_arc(barrier_list *list, barrier like, const arc *piece)
{
    point_list ends = {0};
    effort work = {0};
    arc_flatten(piece, HOLLOW_FLATNESS * vec2_length(piece->u), &ends, &work);
    bool added = !work.out_of_memory;
    for (size_t i = 1; i < ends.count && added; i++)
        added = add_edge(list, like, ends.items[i - 1], ends.items[i]);
    ARRAY_FREE(&ends);
    return added;
}

static bool add_arc(barrier_list *list, barrier like, const arc *piece)
{
    if (piece->is_concave)
        return add_hollow_arc(list, like, piece);
    double radius = maths_max(vec2_length(piece->u), vec2_length(piece->v));
    like.center = piece->center;
    like.half_size.x = radius;
    like.is_arc = true;
    like.curve = *piece;
    like.curve.center = (vec2){0, 0};
    return radius == 0 || ARRAY_PUSH(list, like);
}

/// An ellipse or a rounded polygon: its arcs, and the sides between them.
static bool add_arcs(barrier_list *list, barrier like, const body *form)
{
    for (uint32_t i = 0; i < form->arc_count; i++) {
        const arc *piece = &form->arcs[i], *next = &form->arcs[(i + 1) % form->arc_count];
        vec2 from = arc_point(piece, piece->to), to = arc_point(next, next->from);
        if (!add_arc(list, like, piece) ||
            !(vec2_equal(from, to) || add_edge(list, like, from, to)))
            return false;
    }
    return true;
}

static bool add_box(barrier_list *list, barrier box, const tempera_shape *shape, double rounding)
{
    box.rounding = maths_min(rounding, maths_min(shape->size.x, shape->size.y) / 2);
    box.half_size = (vec2){shape->size.x / 2 - box.rounding, shape->size.y / 2 - box.rounding};
    box.turn = maths_sin_cos_degrees(shape->angle);
    return ARRAY_PUSH(list, box);
}

static bool add_curved(barrier_list *list, barrier like, const tempera_shape *shape)
{
    body form;
    // An ellipse with no arcs is a circle or a segment.
    bool added =
        shape_body(shape, &form) == TEMPERA_OK &&
        (form.arc_count ? add_arcs(list, like, &form) : add_box(list, like, shape, HUGE_VAL));
    body_free(&form);
    return added;
}

static bool add_obstacle(barrier_list *list, const tempera_shape *shape, uint32_t index)
{
    barrier block = {.center = shape->at,
                     .turn = {.cos = 1},
                     .velocity = shape->velocity,
                     .spin = maths_radians(shape->spin),
                     .part = {TEMPERA_IMPACT_OBSTACLE, index}};
    switch (shape->kind) {
    case TEMPERA_SHAPE_SEGMENT:
        return add_edge(list, block, shape->from, shape->to);
    case TEMPERA_SHAPE_CAPSULE:
        block.rounding = shape->radius;
        return add_edge(list, block, shape->from, shape->to);
    case TEMPERA_SHAPE_POLYGON:
        return shape->corner_radius > 0
                   ? add_curved(list, block, shape)
                   : add_polygon(list, block, shape->points, shape->point_count);
    case TEMPERA_SHAPE_ELLIPSE:
        return add_curved(list, block, shape);
    case TEMPERA_SHAPE_RECT:
        return add_box(list, block, shape, shape->corner_radius);
    case TEMPERA_SHAPE_CIRCLE:
        block.rounding = shape->radius;
        break;
    case TEMPERA_SHAPE_POINT:
        break;
    }
    return ARRAY_PUSH(list, block);
}

static bool add_walls(barrier_list *list, box2 walls)
{
    for (uint32_t i = 0; i < 4; i++) {
        barrier wall = {.turn = {.cos = 1}, .part = {TEMPERA_IMPACT_WALL, i}};
        if (!add_edge(list, wall, simulation_wall_start(walls, i),
                      simulation_wall_start(walls, i + 1)))
            return false;
    }
    return true;
}

bool barriers_collect(barrier_list *list, const simulation_def *def)
{
    for (uint32_t i = 0; i < def->obstacle_count; i++)
        if (!add_obstacle(list, &def->obstacles[i], i))
            return false;
    return !def->has_walls || add_walls(list, def->walls);
}

/// From a box about the origin to a point; inside the box, by its nearest side.
static clearance clearance_of_box(vec2 half_size, vec2 point)
{
    vec2 beyond = {fabs(point.x) - half_size.x, fabs(point.y) - half_size.y};
    vec2 side = {point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1};
    if (beyond.x > 0 && beyond.y > 0)
        return ball_clearance(point, (vec2){side.x * half_size.x, side.y * half_size.y},
                              (vec2){0, 0}, 0);
    if (beyond.x > beyond.y)
        return (clearance){.gap = beyond.x, .normal = {side.x, 0}};
    return (clearance){.gap = beyond.y, .normal = {0, side.y}};
}

static clearance clearance_of_arc(const arc *curve, vec2 point)
{
    edge_foot foot = arc_nearest(curve, point);
    return (clearance){.gap = foot.distance, .normal = foot.away};
}

static sin_cos turn_at(const barrier *block, double time)
{
    if (block->spin == 0)
        return block->turn;
    vec2 axis = {block->turn.cos, block->turn.sin};
    axis = vec2_turn(axis, maths_sin_cos(block->spin * time));
    return (sin_cos){.sin = axis.y, .cos = axis.x};
}

clearance barrier_clearance(const barrier *block, double time, vec2 at, double radius)
{
    sin_cos turn = turn_at(block, time);
    vec2 offset = vec2_sub(at, vec2_step(block->center, block->velocity, time));
    vec2 local = vec2_turn(offset, (sin_cos){.sin = -turn.sin, .cos = turn.cos});
    clearance between = block->is_arc ? clearance_of_arc(&block->curve, local)
                                      : clearance_of_box(block->half_size, local);
    between.normal = vec2_turn(between.normal, turn);
    vec2 nearest = vec2_step(offset, between.normal, -between.gap);
    between.surface_velocity = vec2_step(block->velocity, vec2_perpendicular(nearest), block->spin);
    between.gap -= block->rounding + radius;
    return between;
}
