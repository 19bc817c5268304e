#include "scenes/document/node.h"

#include <string.h>

const node *node_find(const node *map, const char *key)
{
    for (uint32_t i = 0; map && map->type == NODE_MAP && i < map->count; i++)
        if (node_is(map->entries[i].key, key))
            return map->entries[i].content;
    return NULL;
}

bool node_is(const node *given, const char *word)
{
    return given->type == NODE_SCALAR && strcmp(given->text, word) == 0;
}

bool node_is_empty(const node *given)
{
    return given->style == NODE_PLAIN &&
           (node_is(given, "") || node_is(given, "null") || node_is(given, "~"));
}

const char *node_description(const node *given)
{
    if (given->type != NODE_SCALAR)
        return given->type == NODE_LIST ? "a list" : "a map";
    return node_is_empty(given) ? "nothing" : "a single value";
}

source_place node_text_place(const node *scalar)
{
    source_place place = scalar->place;
    place.column += scalar->style == NODE_SINGLE_QUOTED || scalar->style == NODE_DOUBLE_QUOTED;
    return place;
}
