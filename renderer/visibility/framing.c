#include "renderer/visibility/framing.h"

/// The camera stands at least this many times as far from the centre as the nearest point does.
static const double CLEARANCE = 1.25;

/// Of a low light's shadow, only so many times its caster's height is kept in the picture.
static const double LONGEST_SHADOW = 2;

/// The pixels up to which billboards count as one class. A class pairs its farthest point with its
/// largest reach, so one class for all would leave room for the widest label beside every dot.
static const double CLASS_REACHES[FRAMING_CLASSES - 2] = {24, 56, 128};

enum {
    /// After so many directions the centre is fixed, so that memory does not grow with the frames.
    MAX_WAITING = 2048,
    CENTERING_STEPS = 40,
};

static bool same_vector(vec3 a, vec3 b)
{
    return vec3_distance(a, b) <= 1e-12 * vec3_length(a);
}

static bool same_direction(const framing_direction *a, const framing_direction *b)
{
    for (int side = 0; side < FRAMING_SIDES; side++)
        if (!same_vector(a->outward[side], b->outward[side]))
            return false;
    return a->size.x == b->size.x && a->size.y == b->size.y && a->aimed == b->aimed &&
           same_vector(a->look_at, b->look_at);
}

static framing_direction direction_of(const world_view *view, bool aimed)
{
    transform3 map = camera_space(&view->camera);
    vec3 across[] = {{map.x.x, map.y.x, map.z.x}, {map.x.y, map.y.y, map.z.y}};
    framing_direction direction = {
        .back = {-map.x.z, -map.y.z, -map.z.z},
        .size = view->size,
        .focal = view->camera.orthographic ? 0 : camera_focal_length(&view->camera, view->size.y),
        .aimed = aimed,
        .look_at = aimed ? view->camera.look_at : (vec3){0},
        .nearest = -HUGE_VAL};
    for (int side = 0; side < FRAMING_SIDES; side++) {
        double slope =
            direction.focal > 0
                ? FRAMING_POINT_FILL * framing_half_side(direction.size, side) / direction.focal
                : 0;
        direction.outward[side] =
            vec3_step(vec3_scale(across[side / 2], side % 2 ? -1 : 1), direction.back, slope);
        for (int size = 0; size < FRAMING_CLASSES; size++)
            direction.extents[side][size].support = -HUGE_VAL;
    }
    return direction;
}

/// The world units that a pixel must span at the centre, for one side to hold all it has seen.
static double side_need(const framing_direction *direction, int side, vec3 center)
{
    double half = framing_half_side(direction->size, side), need = 0;
    for (int size = 0; size < FRAMING_CLASSES; size++) {
        framing_extent extent = direction->extents[side][size];
        double room = maths_clamp(FRAMING_BILLBOARD_FILL * half - extent.reach, half / 4,
                                  FRAMING_POINT_FILL * half);
        need =
            maths_max(need, (extent.support - vec3_dot(direction->outward[side], center)) / room);
    }
    return need;
}

static void settle(framing *measured, const framing_direction *direction)
{
    vec3 center = direction->aimed ? direction->look_at : measured->center;
    double need = 0;
    for (int side = 0; side < FRAMING_SIDES; side++) {
        need = maths_max(need, side_need(direction, side, center));
        double support =
            direction->extents[side][0].support - vec3_dot(direction->outward[side], center);
        support *= direction->focal > 0 ? direction->focal : direction->size.y;
        measured->supports[side] = maths_max(measured->supports[side], support);
    }
    double clearance = CLEARANCE * (direction->nearest - vec3_dot(direction->back, center));
    double distance = need * (direction->focal > 0 ? direction->focal : 2 * direction->size.y);
    measured->distance = maths_max(measured->distance, maths_max(distance, clearance));
    measured->height = maths_max(measured->height, need * direction->size.y);
}

/// Slides the centre across the one line of sight until opposite margins are equal.
static vec3 balance(const framing_direction *direction, vec3 center)
{
    for (int step = 0; step < 2 * CENTERING_STEPS; step++) {
        int side = step % 2 * 2;
        vec3 across = vec3_unit(vec3_sub(direction->outward[side], direction->outward[side + 1]));
        double excess = side_need(direction, side, center) - side_need(direction, side + 1, center);
        center = vec3_step(center, across, excess * framing_half_side(direction->size, side) / 4);
    }
    return center;
}

static void fix_center(framing *measured, bool one_direction)
{
    box3 bounds = measured->bounds;
    if (bounds.low.x <= bounds.high.x)
        measured->center = box3_center(bounds);
    if (one_direction)
        measured->center = balance(&measured->current, measured->center);
    measured->centered = true;
    for (size_t i = 0; i < measured->waiting.count; i++)
        settle(measured, &measured->waiting.items[i]);
    ARRAY_FREE(&measured->waiting);
}

/// Running out of memory only fixes the centre early, which still frames everything.
static void retire_direction(framing *measured)
{
    if (!measured->current.aimed && !measured->centered) {
        if (measured->waiting.count < MAX_WAITING &&
            ARRAY_PUSH(&measured->waiting, measured->current))
            return;
        fix_center(measured, false);
    }
    settle(measured, &measured->current);
}

static void begin_frame(framing *measured, const world_view *view, bool aimed)
{
    framing_direction direction = direction_of(view, aimed);
    if (!measured->started)
        measured->bounds = BOX3_EMPTY;
    else if (same_direction(&measured->current, &direction))
        return;
    else
        retire_direction(measured);
    measured->started = true;
    measured->current = direction;
}

static bool is_measurable(vec3 point)
{
    return fabs(point.x) + fabs(point.y) + fabs(point.z) < 1e100;
}

static void hold_point(framing_direction *direction, vec3 point)
{
    for (int side = 0; side < FRAMING_SIDES; side++) {
        double *support = &direction->extents[side][0].support;
        *support = maths_max(*support, vec3_dot(direction->outward[side], point));
    }
}

static void add_point(framing *measured, vec3 point)
{
    if (!is_measurable(point))
        return;
    framing_direction *direction = &measured->current;
    measured->bounds = box3_include(measured->bounds, point);
    direction->nearest = maths_max(direction->nearest, vec3_dot(direction->back, point));
    hold_point(direction, point);
}

/// Shadows stay out of the bounds, so that a turntable still turns about its model.
static void add_shadows(framing *measured, const draw_list *world, vec3 point)
{
    const world_light *light = &world->view.light;
    vec3 up = world->floor.normal;
    double height = vec3_dot(up, point) - world->floor.level;
    for (uint32_t i = 0; height > 0 && i < light->count; i++) {
        const light_source *source = &light->sources[i];
        vec3 toward = source->is_point ? vec3_sub(source->place, point) : source->place;
        double rise = vec3_dot(up, toward);
        if (!source->casts_shadows || !(rise > 0))
            continue;
        vec3 aside = vec3_step(toward, up, -rise);
        double run = height / maths_max(rise, vec3_length(aside) / LONGEST_SHADOW);
        vec3 shadow = vec3_step(vec3_step(point, up, -height), aside, -run);
        if (is_measurable(shadow))
            hold_point(&measured->current, shadow);
    }
}

/// `around` is its box in pixels from its point, with y down.
static void add_billboard(framing *measured, vec3 point, box2 around)
{
    if (!is_measurable(point))
        return;
    double reaches[] = {around.high.x, -around.low.x, -around.low.y, around.high.y};
    for (int side = 0; side < FRAMING_SIDES; side++) {
        double reach = reaches[side];
        int size = 1;
        for (size_t i = 0; i < COUNT_OF(CLASS_REACHES); i++)
            size += reach > CLASS_REACHES[i];
        framing_extent *extent = &measured->current.extents[side][size];
        extent->support =
            maths_max(extent->support, vec3_dot(measured->current.outward[side], point));
        extent->reach = maths_max(extent->reach, reach);
    }
}

static void add_mesh(framing *measured, const draw_list *world, const instance *placed)
{
    const poly_mesh *mesh = placed->mesh;
    size_t count = mesh->cover.count ? mesh->cover.count * 8 : mesh->vertices.count;
    for (size_t i = 0; i < count; i++) {
        vec3 point = mesh->cover.count ? box3_corner(mesh->cover.items[i / 8], i % 8)
                                       : mesh->vertices.items[i];
        point = transform3_point(&placed->place, point);
        add_point(measured, point);
        if (!placed->material.casts_no_shadow)
            add_shadows(measured, world, point);
    }
}

void framing_add(framing *measured, const draw_list *world, bool aimed)
{
    begin_frame(measured, &world->view, aimed);
    for (size_t i = 0; i < world->instances.count; i++)
        add_mesh(measured, world, &world->instances.items[i]);
    for (size_t i = 0; i < world->lines.count; i++) {
        const world_line *line = &world->lines.items[i];
        const vec3 *points = world->line_points.items + line->first_point;
        for (size_t j = 0; j < line->point_count; j++)
            add_point(measured, transform3_point(&line->place, points[j]));
    }
    for (size_t i = 0; i < world->bounding_points.count; i++) {
        add_point(measured, world->bounding_points.items[i]);
        add_shadows(measured, world, world->bounding_points.items[i]);
    }
    for (size_t i = 0; i < world->billboards.count; i++) {
        box2 box = draw_list_billboard_box(world, i);
        add_point(measured, world->billboards.items[i].point);
        if (!box2_is_empty(box))
            add_billboard(measured, world->billboards.items[i].point, box);
    }
}

framing_result framing_finish(framing *measured)
{
    if (measured->started) {
        if (!measured->centered)
            fix_center(measured, !measured->waiting.count);
        settle(measured, &measured->current);
    }
    framing_result found = {.camera = CAMERA_DEFAULT_FRAMING};
    found.camera.look_at = measured->center;
    if (measured->height > 1e-12 * vec3_length(measured->center)) {
        found.camera.distance = measured->distance;
        found.camera.height = measured->height;
        double scale = measured->current.focal > 0 ? measured->distance : measured->height;
        for (int side = 0; side < FRAMING_SIDES; side++)
            found.supports[side] = measured->supports[side] / scale;
    }
    *measured = (framing){0};
    return found;
}
