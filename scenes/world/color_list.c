#include "scenes/world/color_list.h"

color_list color_list_read(item_context *context, const key_spec *key)
{
    value given = key_value(context, key);
    value list = given.type == VALUE_LIST ? given : value_list(&given, 1);
    tempera_color *colors = list.count ? item_take(context, list.count, sizeof *colors) : NULL;
    if (!colors)
        return (color_list){0};
    for (uint32_t i = 0; i < list.count; i++) {
        if (!value_to_color(list.items[i], &colors[i])) {
            key_fault(context, key, "'%s' must be a list of colours, but holds %s", key->name,
                      value_type_name(list.items[i].type));
            return (color_list){0};
        }
    }
    return (color_list){colors, list.count};
}
