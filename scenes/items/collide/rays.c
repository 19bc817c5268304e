// The `ray` and `visibility` items.
#include "collision/queries/ray.h"
#include "scenes/items/collide/steps.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/pen_keys.h"
#include "scenes/model/scene.h"

#define FLATNESS 0.02 ///< Pixels.

enum {
    SHOWS_HIT = 1 << 0,
    SHOWS_NORMAL = 1 << 1,
    MAX_LEGS = 1000000, ///< Straight stretches, in all the rays of an item.
};

static const tempera_color USUAL_RAY = 0xFFF08A24, USUAL_LIGHT = 0x66F5C542;

static const key_spec from_key = {"from",      KEY_VEC2,  KEY_REQUIRED, .help = "Where it starts.",
                                  .min = -1e9, .max = 1e9};
static const key_spec against_key = {"against", KEY_IDS, KEY_REQUIRED,
                                     .help = "The ids of what stops it: shapes, groups, world "
                                             "items, scatters, or simulations with their walls."};
static const key_spec angle_key = {"angle", KEY_NUMBER, 0, "0",
                                   .help = "Its direction in degrees, from +x toward +y."};
static const key_spec toward_key = {"toward", KEY_VEC2,
                                    .help = "A point at which it is aimed, in place of `angle`."};
static const key_spec length_key = {
    "length", KEY_NUMBER, .help = "How far it reaches in all; by default, out of the picture.",
    .max = 1e9};
static const key_spec spread_key = {
    "spread",
    KEY_NUMBER,
    0,
    "360",
    .help = "The degrees that it fans out over, about its direction.",
    .max = 360};
static const key_spec count_key = {
    "count", KEY_INTEGER, 0, "1", .help = "More than one makes a fan.", .min = 1, .max = 10000};
static const key_spec bounces_key = {
    "bounces", KEY_INTEGER, 0, "0", .help = "How many times it is reflected.", .max = 1000};
static const key_spec show_key = {"show",
                                  KEY_CHOICES,
                                  0,
                                  "[hit]",
                                  .help = "What to draw at each hit.",
                                  .choices = WORDS("hit", "normal")};

#define AIM_KEYS &from_key, &against_key, &angle_key, &toward_key, &length_key, &spread_key

typedef struct {
    shape_list shapes;
    vec2 from;
    double angle, spread;
    double length; ///< Infinite if none was given.
} aim;

static tempera_status read_aim(item_context *context, aim *out)
{
    out->from = key_vec2(context, &from_key);
    vec2 toward = vec2_sub(key_vec2(context, &toward_key), out->from);
    out->angle = key_given(context, &toward_key) ? maths_degrees(maths_atan2(toward.y, toward.x))
                                                 : fmod(key_number(context, &angle_key), 360);
    out->spread = key_number(context, &spread_key);
    out->length = key_number_or(context, &length_key, HUGE_VAL);
    TRY(item_status(context));
    return shape_list_of_key(context, &against_key, true, &out->shapes);
}

/// Whether a group around it cannot be placed until it has been measured.
static bool is_placed_by_size(const item *subject)
{
    for (const item *group = subject->parent; group; group = group->parent)
        if (group->follows_target || group->is_arranged ||
            (group->enter && group->enter->effect == EFFECT_GROW) ||
            (group->exit && group->exit->effect == EFFECT_GROW))
            return true;
    return false;
}

/// Far enough from its start to leave the picture and every target.
static double reach_of(const aim *aimed, box2 picture)
{
    box2 all = box2_include(picture, aimed->from);
    for (uint32_t i = 0; i < aimed->shapes.count; i++)
        all = box2_union(all, body_bounds(&aimed->shapes.bodies[i]));
    return vec2_distance(all.low, all.high);
}

typedef struct {
    ray_hit end;
    vec2 direction;
    bool is_first; ///< Of its ray.
} leg;

/// An item's rays, as straight legs between bounces. They are in the frame's memory.
typedef struct {
    aim aimed;
    leg *legs;
    size_t count;
    uint32_t rays;
} fan;

static void cast_one(fan *out, double angle, uint32_t bounces, double reach, effort *work)
{
    const ray_targets targets = {out->aimed.shapes.bodies, out->aimed.shapes.count, work};
    vec2 from = out->aimed.from, direction = vec2_turn((vec2){1, 0}, maths_sin_cos_degrees(angle));
    double left = out->aimed.length;
    for (uint32_t i = 0; i <= bounces; i++) {
        ray_hit end = ray_cast(&targets, from, direction, left < HUGE_VAL ? left : reach);
        out->legs[out->count++] = (leg){end, direction, i == 0};
        if (!end.hit)
            return;
        from = end.point;
        direction = ray_reflected(direction, end.normal);
        left -= end.distance;
    }
}

static tempera_status cast_fan(item_context *context, box2 picture, fan *out)
{
    *out = (fan){.rays = (uint32_t)key_integer(context, &count_key)};
    uint32_t bounces = (uint32_t)key_integer(context, &bounces_key);
    TRY(read_aim(context, &out->aimed));
    if (out->rays * (bounces + 1) > MAX_LEGS)
        return key_error(context, &bounces_key,
                         "the rays and their reflections pass the limit of %d", MAX_LEGS);
    out->legs = item_take(context, out->rays * (bounces + 1), sizeof *out->legs);
    TRY(item_status(context));
    // A whole circle has no two ends, so its first ray keeps the direction.
    bool is_whole = out->aimed.spread == 360 || out->rays == 1;
    double first = out->aimed.angle - (is_whole ? 0 : out->aimed.spread / 2),
           reach = reach_of(&out->aimed, picture);
    effort work = {0};
    for (uint32_t i = 0; i < out->rays; i++)
        cast_one(out, first + out->aimed.spread * i / (out->rays - !is_whole), bounces, reach,
                 &work);
    return figure_explain(context, out->aimed.shapes.place, effort_status(&work));
}

static tempera_status draw_ray(item_context *context)
{
    fan rays;
    marker pen;
    item_style style = item_style_of(context);
    uint32_t shown = key_choices(context, &show_key);
    TRY(cast_fan(context, figure_visible_box(context), &rays));
    TRY(marker_begin(context, &pen));
    tempera_color color = style.stroke_source == STYLE_GIVEN ? style.stroke : USUAL_RAY;
    bool is_fan = rays.rays > 1;
    for (const leg *each = rays.legs; each < rays.legs + rays.count; each++) {
        if (each->is_first)
            path_move(pen.path, rays.aimed.from);
        path_line(pen.path, each->end.point);
    }
    marker_paint(&pen, 0, color, is_fan ? 1 : 2, LINE_SOLID);
    if (pen.ink == color)
        pen.ink = drawing_ink(context);
    for (const leg *each = rays.legs; each < rays.legs + rays.count; each++) {
        if (each->end.hit && shown & SHOWS_NORMAL)
            marker_line(&pen, each->end.point,
                        vec2_step(each->end.point, each->end.normal, (is_fan ? 20 : 36) * pen.unit),
                        pen.ink, 1.75, LINE_ARROW);
        if (each->end.hit && shown & SHOWS_HIT)
            marker_dot(&pen, each->end.point, is_fan ? 1.5 : 4, color, is_fan ? color : pen.ground);
    }
    marker_dot(&pen, rays.aimed.from, 5, pen.ground, color | 0xFF000000);
    return item_status(context);
}

static tempera_status read_ray(item_context *context, value *out)
{
    fan rays;
    // Where the picture lies may depend on an item that is waiting for this answer.
    box2 picture = is_placed_by_size(context->item) ? (box2){{0, 0}, item_view_size(context)}
                                                    : figure_visible_box(context);
    TRY(cast_fan(context, picture, &rays));
    vec2 *path = item_take(context, rays.count + 1, sizeof *path);
    vec2 *ends = item_take(context, rays.rays, sizeof *ends);
    value *distances = item_take(context, rays.rays, sizeof *distances);
    TRY(item_status(context));
    size_t corners = 0, number = 0, hits = 0;
    path[corners++] = rays.aimed.from;
    for (const leg *each = rays.legs; each < rays.legs + rays.count; each++) {
        if (each->is_first) {
            ends[number] = each->end.point;
            distances[number++] = value_number(each->end.distance);
        }
        if (number == 1)
            path[corners++] = each->end.point;
        hits += each->end.hit;
    }
    const ray_hit *first = &rays.legs->end;
    const char *target =
        first->hit ? item_id(rays.aimed.shapes.figures[first->target].source) : NULL;
    const value_field fields[] = {
        {"hit", value_number(first->hit)},
        {"point", record_vector(context, first->point)},
        {"normal", record_vector(context, first->normal)},
        {"distance", value_number(first->distance)},
        {"reflection", record_vector(context, ray_reflected(rays.legs->direction, first->normal))},
        {"target", record_text(context, "%s", target ? target : "")},
        {"path", record_points(context, path, corners)},
        {"hits", value_number((double)hits)},
        {"points", record_points(context, ends, rays.rays)},
        {"distances", value_list(distances, rays.rays)}};
    return record_make(context, fields, COUNT_OF(fields), out);
}

/// The caller frees `out`.
static tempera_status find_visible(item_context *context, point_list *out)
{
    aim aimed;
    TRY(read_aim(context, &aimed));
    effort work = {0};
    if (aimed.spread < 360)
        effort_allocated(&work, ARRAY_PUSH(out, aimed.from));
    ray_visibility(
        &(ray_targets){aimed.shapes.bodies, aimed.shapes.count, &work}, aimed.from,
        aimed.length < HUGE_VAL ? aimed.length : reach_of(&aimed, figure_visible_box(context)),
        (vec2){aimed.angle - aimed.spread / 2, aimed.angle + aimed.spread / 2}, FLATNESS, out);
    return figure_explain(context, aimed.shapes.place, effort_status(&work));
}

static tempera_status paint_visible(item_context *context, const point_list *corners)
{
    item_style style = item_style_of(context);
    transform2 placement = figure_space(context);
    path_builder *outline = drawing_outline(context);
    TRY(item_status(context));
    path_polyline(outline, corners->items, corners->count, true, 0);
    TRY(path_status(outline));
    line_look line = line_look_plain(style_stroke(&style, 0), drawing_line_width(&style));
    fill_look fill = {style_fill(&style, USUAL_LIGHT), style.fill_gradient, false};
    TRY(fill_paint(context, path_of(outline), &placement, &fill, &line));
    return line_paint(context, path_of(outline), &placement, &line);
}

static tempera_status draw_visibility(item_context *context)
{
    point_list corners = {0};
    tempera_status status = find_visible(context, &corners);
    if (status == TEMPERA_OK)
        status = paint_visible(context, &corners);
    ARRAY_FREE(&corners);
    return status;
}

static tempera_status read_visibility(item_context *context, value *out)
{
    point_list corners = {0};
    item_fail(context, find_visible(context, &corners));
    double area = 0;
    for (size_t i = 0; i < corners.count; i++)
        area += vec2_cross(corners.items[i], corners.items[(i + 1) % corners.count]) / 2;
    const value_field fields[] = {{"points", record_points(context, corners.items, corners.count)},
                                  {"area", value_number(area)}};
    ARRAY_FREE(&corners);
    return record_make(context, fields, COUNT_OF(fields), out);
}

const item_kind ray_kind = {
    .name = "ray",
    .help = "A ray or a fan of rays, which any outline stops or reflects. Its id gives the first "
            "ray's `hit`, `point`, `normal`, "
            "`distance`, `reflection`, `target` (an id) and `path`; every ray's first `points` and "
            "`distances`; and the count of `hits`.",
    .example = "{from: [10, 10], angle: 30, against: [a, b], bounces: 2, show: [hit, normal]}",
    .keys = KEYS(AIM_KEYS, &count_key, &bounces_key, &show_key, &marker_colors_key),
    .draw = draw_ray,
    .properties = read_ray};

const item_kind visibility_kind = {.name = "visibility",
                                   .help = "All that can be seen from a point, filled as if lit. "
                                           "Its id gives its `points` and `area`.",
                                   .example = "{from: [10, 10], against: [a, b]}",
                                   .keys = KEYS(AIM_KEYS),
                                   .draw = draw_visibility,
                                   .properties = read_visibility};
