// What a key with KEY_TARGET names: an item, a part of one, a point, or a list of these.
#include <string.h>

#include "renderer/path/flatten.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/frame.h"

static const double OUTLINE_TOLERANCE = 0.05; ///< In pixels.

static item_target target_of(item_context *context, const key_spec *key, value given, int depth)
{
    const value *parts = given.items;
    if (holds_numbers(given, 2)) {
        vec2 point = {parts[0].number, parts[1].number};
        return (item_target){{point, point}, .is_point = true};
    }
    if (holds_numbers(given, 4)) {
        box2 box = {{parts[0].number, parts[1].number}, {parts[2].number, parts[3].number}};
        return (item_target){box, .is_point = vec2_equal(box.low, box.high)};
    }
    if (given.type == VALUE_RECORD && given.count && strcmp(given.fields[0].name, "bounds") == 0)
        return target_of(context, key, given.fields[0].content, depth);
    if (given.type == VALUE_STRING) {
        const item *source = item_find_or_picture(context, given.text, key_place(context, key));
        if (source)
            return (item_target){item_bounds(context, source, NULL, key_place(context, key)),
                                 source, false};
    }
    bool is_list = given.type == VALUE_LIST && given.count && depth == 0;
    if (!is_list)
        key_error(context, key, "'%s' needs an item's id, a point [x, y], or a list of these",
                  key->name);
    box2 whole = is_list ? BOX2_EMPTY : (box2){{0, 0}, {0, 0}};
    for (uint32_t i = 0; is_list && i < given.count; i++)
        whole = box2_union(whole, target_of(context, key, parts[i], depth + 1).box);
    return (item_target){.box = whole};
}

item_target key_target(item_context *context, const key_spec *key)
{
    return target_of(context, key, key_value(context, key), 0);
}

tempera_status target_as_bounds(const expression_context *context, const expression_call *call,
                                value *out)
{
    box2 box = target_of(context->host, call->data, call->arguments[0], 0).box;
    TRY(item_status(context->host));
    return value_make_vector(context->scratch,
                             (double[]){box.low.x, box.low.y, box.high.x, box.high.y}, 4, out);
}

/// The furthest crossing of a ray with the edges, or -1.
static double furthest_crossing(const contour_set *set, vec2 origin, vec2 direction)
{
    double furthest = -1;
    for (size_t i = 0; i < set->contours.count; i++) {
        contour each = set->contours.items[i];
        const vec2 *points = set->points.items + each.first;
        for (uint32_t j = 0; each.closed && j < each.count; j++) {
            vec2 a = vec2_sub(points[j], origin),
                 b = vec2_sub(points[(j + 1) % each.count], origin);
            double side_a = vec2_cross(direction, a), side_b = vec2_cross(direction, b);
            if ((side_a < 0) != (side_b < 0))
                furthest = maths_max(
                    furthest, vec2_dot(vec2_mix(a, b, side_a / (side_a - side_b)), direction));
        }
    }
    return furthest;
}

double target_reach(item_context *context, const item_target *target, vec2 direction, double gap)
{
    vec2 center = box2_center(target->box),
         half = vec2_sub(box2_widen(target->box, gap).high, center);
    double reach = -1;
    if (target->source && target->source->kind->outline) {
        path_builder outline = {0};
        contour_set edges = {0};
        transform2 placement;
        path_view own = item_outline(context, target->source, &placement);
        path_append(&outline, own, &placement);
        if (item_fail(context, path_status(&outline)) == TEMPERA_OK)
            item_fail(context,
                      flatten_path(path_of(&outline), OUTLINE_TOLERANCE, target->box, &edges));
        reach = furthest_crossing(&edges, center, direction);
        path_free(&outline);
        contour_set_free(&edges);
    }
    if (reach >= 0 || (direction.x == 0 && direction.y == 0))
        return maths_max(reach, 0) + gap;
    return maths_min(direction.x != 0 ? half.x / fabs(direction.x) : HUGE_VAL,
                     direction.y != 0 ? half.y / fabs(direction.y) : HUGE_VAL);
}
