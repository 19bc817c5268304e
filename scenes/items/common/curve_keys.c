#include "scenes/items/common/pen_keys.h"

#include "scenes/model/item_keys.h"

const key_spec curve_range_key = {"u", KEY_VEC2, 0, "[0, 1]",
                                  .help = "The first and last values of u."};
const key_spec curve_steps_key = {
    "steps",
    KEY_INTEGER,
    0,
    "256",
    .min = 1,
    .max = 100000,
    .help = "How many straight pieces make the curve. If this or a `fill` is given, "
            "they join it across jumps."};

static vec3 point_of_key(item_context *context, const void *data, double u)
{
    const key_spec *key = data;
    item_set_local(context, 0, u);
    if (key->type == KEY_VEC3)
        return key_vec3(context, key);
    vec2 point = key_vec2(context, key);
    return (vec3){point.x, point.y, 0};
}

polyline curve_read(item_context *context, const key_spec *point_key)
{
    curve_formula curve = {context, point_of_key, point_key, key_vec2(context, &curve_range_key),
                           key_integer(context, &curve_steps_key)};
    bool breaks_at_jumps =
        !key_given(context, &curve_steps_key) && !key_given(context, &item_fill_key);
    return item_status(context) == TEMPERA_OK ? sample_in_steps(&curve, breaks_at_jumps)
                                              : (polyline){0};
}
