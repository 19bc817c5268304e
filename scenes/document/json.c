// Jansson judges the text and decodes its strings, but keeps no places. So its tree, whose objects
// keep their order, is walked in step with the text.
#include <string.h>

#include "base/json.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/document/document.h"
#include "scenes/document/spelling.h"

typedef struct {
    const char *at, *end;
    source_place place; ///< Of `at`.
    arena *pool;
} json_walker;

static void advance(json_walker *walker)
{
    if (ascii_ends_line(walker->at, walker->end))
        walker->place = (source_place){walker->place.source, walker->place.line + 1, 0};
    walker->place.column += !utf8_continues(*walker->at++);
}

static bool is_between_values(char letter)
{
    return ascii_is_space(letter) || strchr(",:]}", letter);
}

/// A node at the next value or key; NULL if memory ran out.
static node *begin_node(json_walker *walker)
{
    while (is_between_values(*walker->at))
        advance(walker);
    node begun = {.place = walker->place, .weight = DOCUMENT_NODE_WEIGHT};
    return arena_copy(walker->pool, &begun, sizeof begun);
}

/// `text` is a string's or key's; any other scalar reads as it is spelled.
static tempera_status read_scalar(json_walker *walker, const char *text, node *out)
{
    const char *first = walker->at;
    advance(walker);
    for (bool is_open = text; is_open; advance(walker)) {
        is_open = *walker->at != '"';
        if (*walker->at == '\\')
            advance(walker);
    }
    while (walker->at < walker->end && !is_between_values(*walker->at))
        advance(walker);
    out->style = text ? NODE_DOUBLE_QUOTED : NODE_PLAIN;
    out->count = (uint32_t)(text ? strlen(text) : (size_t)(walker->at - first));
    out->weight += out->count;
    out->text = arena_copy(walker->pool, text ? text : first, out->count);
    TRY(status_of_memory(out->text));
    return spelling_find_jumps(out, (scalar_spelling){first, walker->at, walker->end, true},
                               walker->pool);
}

static tempera_status read_value(json_walker *walker, json_t *given, uint32_t depth,
                                 const node **out);

static tempera_status read_child(json_walker *walker, json_t *given, uint32_t depth, node *parent,
                                 const node **out)
{
    TRY(read_value(walker, given, depth + 1, out));
    parent->weight += (*out)->weight;
    if ((*out)->height >= parent->height)
        parent->height = (uint16_t)((*out)->height + 1);
    return TEMPERA_OK;
}

static tempera_status read_list(json_walker *walker, json_t *array, uint32_t depth, node *out)
{
    const node **items = ARENA_NEW(walker->pool, const node *, json_array_size(array));
    TRY(status_of_memory(items));
    out->type = NODE_LIST;
    for (out->items = items; out->count < json_array_size(array); out->count++)
        TRY(read_child(walker, json_array_get(array, out->count), depth, out, items++));
    return TEMPERA_OK;
}

static tempera_status read_map(json_walker *walker, json_t *object, uint32_t depth, node *out)
{
    node_entry *entry = ARENA_NEW(walker->pool, node_entry, json_object_size(object));
    TRY(status_of_memory(entry));
    out->type = NODE_MAP;
    out->entries = entry;
    out->count = (uint32_t)json_object_size(object);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at), entry++) {
        node *key = begin_node(walker);
        TRY(status_of_memory(key));
        TRY(read_scalar(walker, json_object_iter_key(at), key));
        entry->key = key;
        out->weight += key->weight;
        TRY(read_child(walker, json_object_iter_value(at), depth, out, &entry->content));
    }
    return TEMPERA_OK;
}

static tempera_status read_value(json_walker *walker, json_t *given, uint32_t depth,
                                 const node **out)
{
    node *made = begin_node(walker);
    TRY(status_of_memory(made));
    *out = made;
    TRY(node_check_depth(made->place, depth, NULL));
    if (!json_is_array(given) && !json_is_object(given))
        return read_scalar(walker, json_string_value(given), made);
    made->style = NODE_BRACKETED;
    advance(walker);
    return (json_is_array(given) ? read_list : read_map)(walker, given, depth, made);
}

tempera_status document_parse_json(const source_text *source, arena *pool, const node **root)
{
    if (json_count_values(source) > DOCUMENT_HEAVIEST / DOCUMENT_NODE_WEIGHT)
        return TEMPERA_BAD_INPUT;
    json_t *parsed;
    TRY(json_parse(source, &parsed, NULL));
    json_walker walker = {source->text, source->text + source->size, {source, 1, 1}, pool};
    const node *read = NULL;
    tempera_status status = read_value(&walker, parsed, 0, &read);
    json_decref(parsed);
    *root = status == TEMPERA_OK ? read : NULL;
    return status;
}
