#include "scenes/document/node.h"

#include <string.h>

#include "base/array.h"
#include "base/utf8.h"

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

bool node_spells_truth(const node *given, bool *truth)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; given->type == NODE_SCALAR && i < COUNT_OF(words); i++) {
        *truth = i % 2;
        if (ascii_spells(given->text, given->count, words[i]))
            return true;
    }
    return false;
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

static const char *byte_at(source_place place)
{
    const char *at = place.source->text, *end = at + place.source->size;
    for (uint32_t line = 1; line < place.line && at < end; at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    for (uint32_t column = 1; column < place.column && at < end; column++)
        utf8_next(&at, end);
    return at;
}

source_place node_place_within(const node *scalar, size_t offset)
{
    source_place start = node_text_place(scalar);
    if (!start.source || !start.source->text)
        return start;
    bool is_block = scalar->style == NODE_LITERAL || scalar->style == NODE_FOLDED;
    const char *at = byte_at(is_block ? (source_place){start.source, start.line + 1, 1} : start);
    const char *end = start.source->text + start.source->size;
    // Apart from white space and escapes, the text's bytes stand in the file in the same order.
    for (size_t i = 0; i < offset && i < scalar->count; i++) {
        char letter = scalar->text[i];
        if (ascii_is_space(letter))
            continue;
        at = memchr(at, letter, (size_t)(end - at));
        if (!at)
            return start;
        at++;
    }
    if (offset < scalar->count && !ascii_is_space(scalar->text[offset]))
        at = memchr(at, scalar->text[offset], (size_t)(end - at));
    return at ? source_place_at(start.source, (size_t)(at - start.source->text)) : start;
}
