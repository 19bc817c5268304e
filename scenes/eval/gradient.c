#include "scenes/eval/gradient.h"

#include "base/color_maps.h"
#include "scenes/model/item_keys.h"
#include "scenes/model/scene.h"

/// Reads the colours into new stops, with room for as many again.
static gradient_stop *read_colors(item_context *map, uint32_t *count)
{
    const key_spec *key = &gradient_colors_key;
    int named = key_choice(map, key);
    value list = key_value(map, key);
    if (list.type == VALUE_STRING)
        named = choice_spelled(key, list.text);
    *count = named != KEY_NO_CHOICE ? COLOR_MAP_STOPS : list.count;
    if (named == KEY_NO_CHOICE && list.type == VALUE_STRING && item_status(map) == TEMPERA_OK)
        item_fail(map,
                  report_unknown_choice(key, list.text, key_place(map, key), item_report(map)));
    else if (named == KEY_NO_CHOICE && (list.type != VALUE_LIST || list.count < 2))
        key_error(map, key, "'gradient' needs two colours or more, or the name of a colour map");
    gradient_stop *stops = item_take(map, 2 * (size_t)*count + 1, sizeof *stops);
    for (uint32_t i = 0; item_status(map) == TEMPERA_OK && i < *count; i++) {
        if (named != KEY_NO_CHOICE)
            stops[i].color = color_map_stops[named][i];
        else if (!value_to_color(list.items[i], &stops[i].color))
            key_error(map, key, "entry %u of 'gradient' is not a colour", i + 1);
    }
    return item_status(map) == TEMPERA_OK ? stops : NULL;
}

static void read_offsets(item_context *map, gradient_stop *stops, uint32_t count)
{
    uint32_t given;
    const double *offsets = key_numbers(map, &gradient_offsets_key, &given);
    if (key_given(map, &gradient_offsets_key) && given != count) {
        key_error(map, &gradient_offsets_key, "'offsets' has %u numbers for %u colours", given,
                  count);
        return;
    }
    // As in SVG and CSS, an offset below the one before it is raised to it.
    for (uint32_t i = 0; i < count; i++)
        stops[i].offset = given ? maths_clamp(offsets[i], i ? stops[i - 1].offset : 0, 1)
                                : (double)i / (count - 1);
}

/// Paints blend colour and alpha apart, so a fade to `none` would pass through grey. Each clear
/// stop therefore becomes two, with the colours of its neighbours. Returns the new count.
static uint32_t split_clear_stops(gradient_stop *stops, uint32_t count)
{
    uint32_t total = count;
    for (uint32_t i = 0; i < count; i++)
        total += !color_alpha(stops[i].color);
    tempera_color after = stops[count - 1].color;
    for (uint32_t i = count, to = total; i-- > 0;) {
        gradient_stop stop = stops[i];
        if (color_alpha(stop.color)) {
            stops[--to] = stop;
        } else {
            tempera_color before = stops[i ? i - 1 : 0].color;
            stops[--to] = (gradient_stop){stop.offset, after & 0xFFFFFF};
            stops[--to] = (gradient_stop){stop.offset, before & 0xFFFFFF};
        }
        after = stop.color;
    }
    return total;
}

const item_gradient *key_gradient(item_context *context, const key_spec *key)
{
    if (!key_holds_gradient(context, key))
        return NULL;
    item_context map = key_map(context, key);
    uint32_t count;
    gradient_stop *stops = read_colors(&map, &count);
    item_gradient *gradient = item_take(&map, 1, sizeof *gradient);
    if (!stops || !gradient)
        return NULL;
    read_offsets(&map, stops, count);
    gradient->stops = stops;
    gradient->stop_count = split_clear_stops(stops, count);
    gradient->is_radial =
        key_given(&map, &gradient_radial_key)
            ? key_bool(&map, &gradient_radial_key)
            : key_given(&map, &gradient_center_key) || key_given(&map, &gradient_radius_key);
    gradient->angle = key_number(&map, &gradient_angle_key);
    gradient->center = key_vec2(&map, &gradient_center_key);
    gradient->radius = key_number(&map, &gradient_radius_key);
    return item_status(&map) == TEMPERA_OK ? gradient : NULL;
}

tempera_color gradient_mean(const item_gradient *gradient)
{
    const paint_source source = {.stops = gradient->stops, .stop_count = gradient->stop_count};
    tempera_color mean = 0;
    for (uint32_t i = 0; i <= gradient->stop_count; i++) {
        gradient_stop from = gradient_padded_stop(&source, i);
        gradient_stop to = gradient_padded_stop(&source, i + 1);
        if (to.offset > from.offset)
            mean = color_mix(mean, color_mix(from.color, to.color, 0.5),
                             (to.offset - from.offset) / to.offset);
    }
    return mean;
}

paint_source gradient_paint(const item_gradient *gradient, tempera_color color, box2 box)
{
    if (!gradient)
        return paint_solid(color);
    vec2 size = box2_size(box);
    paint_source source;
    if (gradient->is_radial) {
        vec2 center = {box.low.x + size.x * gradient->center.x,
                       box.low.y + size.y * gradient->center.y};
        source = paint_radial_gradient(gradient->stops, gradient->stop_count, center,
                                       vec2_scale(size, gradient->radius / 2));
    } else {
        // As in CSS, it is just long enough for its ends to touch two corners of the box.
        sin_cos angle = maths_sin_cos_degrees(gradient->angle);
        vec2 middle = box2_center(box), along = {angle.cos, angle.sin};
        double half = (fabs(size.x * along.x) + fabs(size.y * along.y)) / 2;
        source =
            paint_linear_gradient(gradient->stops, gradient->stop_count,
                                  vec2_step(middle, along, -half), vec2_step(middle, along, half));
    }
    source.color = color;
    return source;
}
