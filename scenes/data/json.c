// JSON as records and lists, and the tables that JSON Lines and pandas write in it as columns.
#include <float.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/data/cells.h"
#include "scenes/data/readers.h"

enum {
    MAX_VALUES = 3000000,
    DEEPEST_NESTING = 32,
};

typedef struct {
    const source_text *source;
    arena *pool;
    tempera_report *report;
} json_reader;

static tempera_status convert(const json_reader *reader, json_t *given, int depth, value *out);

static tempera_status refuse(const json_reader *reader, int limit, const char *unit)
{
    return report_error(reader->report, (source_place){.source = reader->source},
                        "the JSON is past the limit of %d %s", limit, unit);
}

static bool spells_number(value item, value *out)
{
    return item.type == VALUE_STRING && cell_number(item.text, '.', out) && !strchr(item.text, ',');
}

/// Some programs write every number in quotes.
static void unquote_numbers(value *items, size_t count)
{
    value number;
    for (size_t i = 0; i < count; i++)
        if (items[i].type != VALUE_NUMBER && !items[i].is_gap && !spells_number(items[i], &number))
            return;
    for (size_t i = 0; i < count; i++)
        if (spells_number(items[i], &number))
            items[i] = number;
}

/// The items of `list`, or what each holds under `key`.
static tempera_status convert_list(const json_reader *reader, json_t *list, const char *key,
                                   int depth, value *out)
{
    size_t count = json_array_size(list);
    value *items = ARENA_NEW(reader->pool, value, count);
    TRY(status_of_memory(items));
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_array_get(list, i);
        TRY(convert(reader, key ? json_object_get(item, key) : item, depth + 1, &items[i]));
    }
    unquote_numbers(items, count);
    *out = value_list(items, (uint32_t)count);
    return TEMPERA_OK;
}

/// The contents of `object`, or for each of its keys a column of `rows`.
static tempera_status convert_record(const json_reader *reader, json_t *object, json_t *rows,
                                     int depth, value *out)
{
    value_field *field = ARENA_NEW(reader->pool, value_field, json_object_size(object));
    TRY(status_of_memory(field));
    *out = value_record(field, (uint32_t)json_object_size(object));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at), field++) {
        const char *key = json_object_iter_key(at);
        field->name = arena_copy_text(reader->pool, key);
        TRY(status_of_memory(field->name));
        TRY(rows ? convert_list(reader, rows, key, depth, &field->content)
                 : convert(reader, json_object_iter_value(at), depth + 1, &field->content));
    }
    return TEMPERA_OK;
}

static tempera_status convert(const json_reader *reader, json_t *given, int depth, value *out)
{
    if (depth > DEEPEST_NESTING)
        return refuse(reader, DEEPEST_NESTING, "levels of nesting");
    if (json_is_object(given))
        return convert_record(reader, given, NULL, depth, out);
    if (json_is_array(given))
        return convert_list(reader, given, NULL, depth, out);
    if (json_string_length(given))
        return value_make_string(reader->pool, json_string_value(given), json_string_length(given),
                                 out);
    if (json_is_number(given) || json_is_boolean(given))
        *out = value_number(json_is_true(given) ? 1 : json_number_value(given));
    else
        *out = value_gap("");
    return TEMPERA_OK;
}

static bool holds_rows(json_t *root)
{
    size_t objects = 0;
    while (json_is_object(json_array_get(root, objects)))
        objects++;
    return objects && objects == json_array_size(root);
}

static tempera_status convert_rows(const json_reader *reader, json_t *rows, value *out)
{
    json_t *keys = json_object();
    tempera_status status = status_of_memory(keys);
    for (size_t i = 0; i < json_array_size(rows) && status == TEMPERA_OK; i++)
        status = status_of_memory(json_object_update(keys, json_array_get(rows, i)) == 0);
    if (status == TEMPERA_OK && json_object_size(keys) * json_array_size(rows) > TABLE_MAX_CELLS)
        status = refuse(reader, TABLE_MAX_CELLS, "cells");
    if (status == TEMPERA_OK)
        status = convert_record(reader, keys, rows, 0, out);
    json_decref(keys);
    return status;
}

/// pandas writes a table as {"x": {"0": 1, "1": 3}, ...}: each column under the same row labels,
/// which may be numbers, dates or names. Settings of that shape lose nothing by being read so,
/// since the lists keep their labels.
static bool holds_labeled_columns(value root)
{
    for (uint32_t i = 0; root.type == VALUE_RECORD && i < root.count; i++) {
        value first = root.fields[0].content, column = root.fields[i].content;
        if (column.type != VALUE_RECORD || column.count != first.count)
            return false;
        for (uint32_t row = 0; row < column.count; row++)
            if (strcmp(column.fields[row].name, first.fields[row].name) != 0)
                return false;
    }
    return root.type == VALUE_RECORD && root.count && root.fields[0].content.count;
}

/// pandas writes a lone column, a Series, as {"0": 1, "1": 3}.
static bool holds_numbered_cells(value root)
{
    value unused;
    for (uint32_t i = 0; root.type == VALUE_RECORD && i < root.count; i++)
        if (!cell_number(root.fields[i].name, '.', &unused))
            return false;
    return root.type == VALUE_RECORD && root.count;
}

/// A list of the record's contents, which can still be had by their labels.
static tempera_status list_contents(arena *pool, value record, value *out)
{
    value *items = ARENA_NEW(pool, value, record.count + 1);
    TRY(status_of_memory(items));
    for (uint32_t i = 0; i < record.count; i++)
        items[i] = record.fields[i].content;
    items[record.count] = record;
    *out = value_list(items, record.count);
    out->has_labels = true;
    return TEMPERA_OK;
}

static tempera_status list_labels(arena *pool, value record, value *out)
{
    value *items = ARENA_NEW(pool, value, record.count);
    TRY(status_of_memory(items));
    for (uint32_t i = 0; i < record.count; i++) {
        const char *label = record.fields[i].name;
        TRY(value_make_string(pool, label, strlen(label), &items[i]));
    }
    unquote_numbers(items, record.count);
    *out = value_list(items, record.count);
    return TEMPERA_OK;
}

/// Makes each column a list, and adds the labels as the column `index`.
static tempera_status list_labeled_columns(arena *pool, value *root)
{
    value_field *fields = ARENA_NEW(pool, value_field, root->count + 1);
    TRY(status_of_memory(fields));
    for (uint32_t i = 0; i < root->count; i++) {
        fields[i].name = root->fields[i].name;
        TRY(list_contents(pool, root->fields[i].content, &fields[i].content));
    }
    fields[root->count].name = "index";
    TRY(list_labels(pool, root->fields[0].content, &fields[root->count].content));
    *root = value_record(fields, root->count + 1);
    return TEMPERA_OK;
}

/// The length of the number at `text`, or 0. Python writes NaN and Infinity, which JSON lacks, and
/// SQLite writes an infinity as 9e999, which Jansson refuses.
static size_t measure_number(const char *text, bool *is_finite)
{
    const char *digits = text + (*text == '-');
    size_t size = strncmp(digits, "NaN", 3) == 0 ? 3 : strncmp(digits, "Infinity", 8) == 0 ? 8 : 0;
    *is_finite = !size;
    if (!ascii_is_digit(*digits))
        return size ? (size_t)(digits - text) + size : 0;
    size = strspn(text, "+-.0123456789eE");
    double number;
    bool may_overflow = size > DBL_MAX_10_EXP || memchr(text, 'e', size) || memchr(text, 'E', size);
    *is_finite = !may_overflow || number_parse(text, size, &number) != size || isfinite(number);
    return size;
}

/// Each number that is not finite becomes a gap of the same length, so that the places of errors
/// stay right.
static void blank_non_numbers(char *text)
{
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        text += is_quoted && text[0] == '\\' && text[1];
        bool is_finite = true;
        size_t size = is_quoted ? 0 : measure_number(text, &is_finite);
        if (!is_finite) {
            memset(text, ' ', size);
            text[0] = text[1] = '"';
        }
        text += size ? size - 1 : 0;
    }
}

/// Whether `at` is an escape from \uD800 to \uDFFF whose second digit is among `digits`.
static bool is_surrogate(const char *at, const char *digits)
{
    return at[0] == '\\' && at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4 &&
           ascii_lower(at[2]) == 'd' && strchr(digits, ascii_lower(at[3]));
}

/// Jansson refuses a whole file for an escaped zero, or for the half of a surrogate pair that is
/// left where text was cut short. Each becomes U+FFFD, since the scene may not even use that
/// column.
static void replace_broken_escapes(char *text)
{
    const size_t size = strlen("\\u0000");
    while ((text = strchr(text, '\\')) && text[1]) {
        if (is_surrogate(text, "89ab") && is_surrogate(text + size, "cdef"))
            text += size;
        else if (is_surrogate(text, "89abcdef") || strncmp(text, "\\u0000", size) == 0)
            for (size_t i = 2; i < size; i++)
                text[i] = "\\uFFFD"[i];
        text += 2;
    }
}

/// Reads the values that follow one another into the array `all`.
static tempera_status read_all(const json_reader *reader, bool has_lines, json_t *all, value *out)
{
    size_t offset = 0;
    do {
        json_t *next;
        TRY(json_parse_next(reader->source, &offset, &next, reader->report));
        TRY(status_of_memory(json_array_append_new(all, next) == 0));
        if (json_array_size(all) > MAX_VALUES)
            return refuse(reader, MAX_VALUES, "values");
    } while (offset < reader->source->size);
    json_t *root = has_lines || json_array_size(all) > 1 ? all : json_array_get(all, 0);
    if (holds_rows(root))
        return convert_rows(reader, root, out);
    TRY(convert(reader, root, 0, out));
    if (holds_labeled_columns(*out))
        return list_labeled_columns(reader->pool, out);
    return holds_numbered_cells(*out) ? list_contents(reader->pool, *out, out) : TEMPERA_OK;
}

tempera_status data_from_json(source_text source, bool has_lines, arena *pool, value *out,
                              tempera_report *report)
{
    json_reader reader = {&source, pool, report};
    if (json_count_values(&source) > MAX_VALUES)
        return refuse(&reader, MAX_VALUES, "values");
    buffer text = {0};
    buffer_append(&text, source.text, source.size);
    json_t *all = text.failed ? NULL : json_array();
    if (all) {
        blank_non_numbers(text.bytes);
        replace_broken_escapes(text.bytes);
    }
    source.text = buffer_text(&text);
    tempera_status status = all ? read_all(&reader, has_lines, all, out) : TEMPERA_NO_MEMORY;
    json_decref(all);
    buffer_free(&text);
    return status;
}
