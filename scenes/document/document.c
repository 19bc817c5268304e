#include "scenes/document/document.h"

#include <string.h>

#include "base/array.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/document/name_map.h"
#include "scenes/document/traps.h"

enum {
    MAX_ERRORS = 50, ///< Reading stops after so many.
    FEW_KEYS = 16,   ///< Up to so many keys are compared without a hash table.
};

typedef ARRAY(node_entry) entry_array;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const source_text *source;
    arena *pool, scratch;
    tempera_report *report;
    name_map anchors;
    ARRAY(const node *) pending; ///< The children of all the lists and maps that are open.
    entry_array entries;         ///< Those of the map that is being closed.
    name_map keys;               ///< The same by name, once there are many.
    yaml_mark_t cursor;          ///< Follows the events, with `index` in bytes.
    uint64_t weight;
    uint32_t last_line, bracket_line; ///< Of the last scalar, and of the outermost open bracket.
    uint32_t error_count;
    bool is_garbled; ///< An error has left the tree unlike what was meant, so more would mislead.
} reader;

static source_place event_place(const reader *in)
{
    yaml_mark_t mark = in->event.start_mark;
    return (source_place){in->source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static tempera_status next_event(reader *in)
{
    yaml_event_delete(&in->event);
    if (yaml_parser_parse(&in->parser, &in->event))
        return TEMPERA_OK;
    if (in->is_garbled)
        return TEMPERA_BAD_INPUT;
    uint32_t first_line = in->bracket_line ? in->bracket_line : in->last_line;
    return traps_explain(&in->parser, in->source, first_line, in->report);
}

/// Reading goes on after an error, so that the next one is found too.
static tempera_status note_error(reader *in, tempera_status status, bool garbles)
{
    if (status == TEMPERA_OK)
        return status;
    in->is_garbled |= garbles;
    return ++in->error_count < MAX_ERRORS ? TEMPERA_OK : status;
}

/// The byte at a mark that is no earlier than the last one asked for.
static const char *seek(reader *in, yaml_mark_t mark)
{
    const char *at = in->source->text + in->cursor.index;
    const char *end = in->source->text + in->source->size;
    yaml_mark_t *cursor = &in->cursor;
    while (at < end && (cursor->line < mark.line ||
                        (cursor->line == mark.line && cursor->column < mark.column))) {
        bool ends_line = ascii_ends_line(at, end);
        uint32_t character = (unsigned char)*at < 0x80 ? (uint32_t)*at++ : utf8_next(&at, end);
        cursor->column++;
        // To YAML 1.1, Unicode's next line, line separator and paragraph separator end lines too.
        if (ends_line || character == 0x85 || character == 0x2028 || character == 0x2029)
            *cursor = (yaml_mark_t){.line = cursor->line + 1};
    }
    cursor->index = (size_t)(at - in->source->text);
    return at;
}

static tempera_status add_weight(reader *in, uint64_t weight)
{
    in->weight += weight;
    if (in->weight <= DOCUMENT_HEAVIEST)
        return TEMPERA_OK;
    report_error(in->report, event_place(in),
                 "with its aliases written out, this file passes the limit of %d values or %d MB",
                 DOCUMENT_HEAVIEST / DOCUMENT_NODE_WEIGHT, DOCUMENT_HEAVIEST / 1000000);
    return report_hint(in->report, "use 'repeat', 'data' or a 'mesh' for bulk");
}

static node_style scalar_style(yaml_scalar_style_t style)
{
    switch (style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
        return NODE_SINGLE_QUOTED;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
        return NODE_DOUBLE_QUOTED;
    case YAML_LITERAL_SCALAR_STYLE:
        return NODE_LITERAL;
    case YAML_FOLDED_SCALAR_STYLE:
        return NODE_FOLDED;
    default:
        return NODE_PLAIN;
    }
}

static tempera_status check_tag(reader *in)
{
    const yaml_char_t *tag = in->event.data.scalar.tag;
    if (!tag || tag[0] != '!')
        return TEMPERA_OK;
    report_error(in->report, event_place(in), "YAML reads a value that starts with ! as a tag");
    return report_hint(in->report, "put text in quotes; in an expression, write 'not'");
}

static tempera_status read_scalar(reader *in, node *out)
{
    size_t size = in->event.data.scalar.length;
    TRY(add_weight(in, size));
    out->style = scalar_style(in->event.data.scalar.style);
    out->count = (uint32_t)size;
    out->text = arena_copy(in->pool, in->event.data.scalar.value, size);
    TRY(status_of_memory(out->text));
    in->last_line = out->place.line;

    scalar_spelling spelling = {.in_brackets = in->bracket_line != 0};
    spelling.first = seek(in, in->event.start_mark);
    spelling.last = seek(in, in->event.end_mark);
    spelling.file_end = in->source->text + in->source->size;
    TRY(spelling_find_jumps(out, spelling, in->pool));
    TRY(note_error(in, check_tag(in), true));
    return note_error(in, traps_check_scalar(out, spelling, in->report), true);
}

static bool holds_key(const reader *in, const node *key)
{
    if (in->keys.count)
        return name_map_find(&in->keys, key->text, key->count);
    for (size_t i = 0; i < in->entries.count; i++)
        if (node_is(in->entries.items[i].key, key->text))
            return true;
    return false;
}

static tempera_status add_entry(reader *in, node_entry entry)
{
    TRY(status_of_memory(ARRAY_PUSH(&in->entries, entry)));
    for (size_t i = in->keys.count; in->entries.count > FEW_KEYS && i < in->entries.count; i++) {
        const node *key = in->entries.items[i].key;
        TRY(status_of_memory(name_map_put(&in->keys, &in->scratch, key->text, key->count, in)));
    }
    return TEMPERA_OK;
}

static bool is_merge(const node *key)
{
    return key->style == NODE_PLAIN && node_is(key, "<<");
}

static tempera_status add_written_entry(reader *in, node_entry entry)
{
    const node *key = entry.key;
    if (key->type != NODE_SCALAR) {
        report_error(in->report, key->place, "a key must be a word, not %s", node_description(key));
        report_hint(in->report, "if this is text with braces, put it in quotes");
        return note_error(in, TEMPERA_BAD_INPUT, true);
    }
    const node_entry *before = in->entries.count ? &in->entries.items[in->entries.count - 1] : NULL;
    TRY(note_error(in, traps_check_entry(&entry, before, in->report), true));
    if (!holds_key(in, key))
        return add_entry(in, entry);
    if (in->is_garbled)
        return TEMPERA_OK;
    report_error(in->report, key->place, "the key '%.*s' is repeated",
                 quoted_size(key->text, key->count), key->text);
    return note_error(in, report_hint(in->report, "keep one of the two"), false);
}

static tempera_status merge(reader *in, const node *from)
{
    if (from->type == NODE_SCALAR)
        return report_error(in->report, from->place, "'<<' merges a map, or a list of maps");
    for (uint32_t i = 0; i < from->count; i++) {
        if (from->type == NODE_LIST)
            TRY(merge(in, from->items[i]));
        else if (!holds_key(in, from->entries[i].key))
            TRY(add_entry(in, from->entries[i]));
    }
    return TEMPERA_OK;
}

static tempera_status close_map(reader *in, size_t first, node *out)
{
    const node **children = in->pending.items;
    in->entries.count = 0;
    in->keys = (name_map){0};
    for (size_t i = first; i < in->pending.count; i += 2)
        if (!is_merge(children[i]))
            TRY(add_written_entry(in, (node_entry){children[i], children[i + 1]}));
    for (size_t i = first; i < in->pending.count; i += 2)
        if (is_merge(children[i]))
            TRY(merge(in, children[i + 1]));
    out->count = (uint32_t)in->entries.count;
    if (!out->count)
        return TEMPERA_OK;
    out->entries = arena_copy(in->pool, in->entries.items, out->count * sizeof(node_entry));
    return status_of_memory(out->entries);
}

static tempera_status close_list(reader *in, size_t first, node *out)
{
    out->count = (uint32_t)(in->pending.count - first);
    if (!out->count)
        return TEMPERA_OK;
    out->items = arena_copy(in->pool, in->pending.items + first, out->count * sizeof(node *));
    return status_of_memory(out->items);
}

static tempera_status read_node(reader *in, uint32_t depth, const node **out);

static tempera_status read_children(reader *in, uint32_t depth, node *out)
{
    uint32_t outer_bracket_line = in->bracket_line;
    if (out->style == NODE_BRACKETED && !in->bracket_line)
        in->bracket_line = out->place.line;
    size_t first = in->pending.count;
    for (;;) {
        TRY(next_event(in));
        if (in->event.type == YAML_SEQUENCE_END_EVENT || in->event.type == YAML_MAPPING_END_EVENT)
            break;
        const node *child;
        TRY(read_node(in, depth + 1, &child));
        TRY(status_of_memory(ARRAY_PUSH(&in->pending, child)));
        if (child->height >= out->height)
            out->height = (uint16_t)(child->height + 1);
    }
    in->bracket_line = outer_bracket_line;
    TRY(out->type == NODE_MAP ? close_map(in, first, out) : close_list(in, first, out));
    in->pending.count = first;
    return TEMPERA_OK;
}

static tempera_status read_alias(reader *in, uint32_t depth, const node **out)
{
    const char *name = (const char *)in->event.data.alias.anchor;
    *out = name_map_find(&in->anchors, name, strlen(name));
    if (!*out) {
        report_error(in->report, event_place(in), "no anchor '&%.*s' is complete before this alias",
                     quoted_size(name, strlen(name)), name);
        report_hint(in->report, "if this is text that starts with *, put it in quotes");
        return TEMPERA_BAD_INPUT;
    }
    TRY(node_check_depth(event_place(in), depth + (*out)->height, in->report));
    return add_weight(in, (*out)->weight);
}

/// Sets the type and style of the node that the event starts, and returns its anchor.
static const char *begin_node(const yaml_event_t *event, node *out)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        out->type = NODE_LIST;
        if (event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE)
            out->style = NODE_BRACKETED;
        return (const char *)event->data.sequence_start.anchor;
    }
    out->type = NODE_MAP;
    if (event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE)
        out->style = NODE_BRACKETED;
    return (const char *)event->data.mapping_start.anchor;
}

static tempera_status read_node(reader *in, uint32_t depth, const node **out)
{
    if (in->event.type == YAML_ALIAS_EVENT)
        return read_alias(in, depth, out);
    TRY(node_check_depth(event_place(in), depth, in->report));
    uint64_t weight_before = in->weight;
    TRY(add_weight(in, DOCUMENT_NODE_WEIGHT));
    node *made = ARENA_NEW(in->pool, node, 1);
    TRY(status_of_memory(made));
    made->place = event_place(in);
    const char *anchor = begin_node(&in->event, made);
    if (anchor) {
        anchor = arena_copy_text(&in->scratch, anchor);
        TRY(status_of_memory(anchor));
    }
    TRY(made->type == NODE_SCALAR ? read_scalar(in, made) : read_children(in, depth, made));
    made->weight = (uint32_t)(in->weight - weight_before);
    *out = made;
    return status_of_memory(!anchor ||
                            name_map_put(&in->anchors, &in->scratch, anchor, strlen(anchor), made));
}

/// Further documents may be empty, as after a closing `---`.
static tempera_status read_to_end(reader *in)
{
    while (in->event.type != YAML_STREAM_END_EVENT) {
        TRY(next_event(in));
        yaml_event_type_t type = in->event.type;
        if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT ||
            (type == YAML_SCALAR_EVENT && in->event.data.scalar.length)) {
            report_error(in->report, event_place(in), "a second YAML document starts here");
            return report_hint(in->report, "a file holds one scene: remove the --- above");
        }
    }
    return TEMPERA_OK;
}

static tempera_status read_stream(reader *in, const node **root)
{
    TRY(next_event(in));
    TRY(next_event(in));
    if (in->event.type == YAML_STREAM_END_EVENT) {
        node empty = {.text = "", .place = {in->source, 1, 1}};
        *root = arena_copy(in->pool, &empty, sizeof empty);
        return status_of_memory(*root);
    }
    TRY(next_event(in));
    TRY(read_node(in, 0, root));
    return read_to_end(in);
}

static tempera_status parse_yaml(const source_text *source, arena *pool, const node **root,
                                 tempera_report *report)
{
    reader in = {.source = source, .pool = pool, .report = report};
    if (!yaml_parser_initialize(&in.parser))
        return TEMPERA_NO_MEMORY;
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)source->text, source->size);
    const node *read = NULL;
    tempera_status status = read_stream(&in, &read);
    if (status == TEMPERA_OK && !in.is_garbled)
        *root = read;
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    ARRAY_FREE(&in.pending);
    ARRAY_FREE(&in.entries);
    arena_free(&in.scratch);
    return status == TEMPERA_OK && in.error_count ? TEMPERA_BAD_INPUT : status;
}

tempera_status document_parse(source_text *source, arena *pool, const node **root,
                              tempera_report *report)
{
    *root = NULL;
    TRY(source_decode(source, NULL, pool, report));
    TRY(source_check_utf8(source, report));
    // Text is JSON if it can be, unless its name says YAML. JSON with comments or trailing commas
    // is YAML.
    bool is_yaml =
        file_has_extension(source->name, "yaml") || file_has_extension(source->name, "yml");
    tempera_status status = is_yaml ? TEMPERA_BAD_INPUT : document_parse_json(source, pool, root);
    return status == TEMPERA_BAD_INPUT ? parse_yaml(source, pool, root, report) : status;
}
