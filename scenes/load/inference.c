// Type inference for vars: whether a scalar is an expression or text.
#include <string.h>

#include "base/file.h"
#include "base/utf8.h"
#include "scenes/document/hints.h"
#include "scenes/load/values.h"

typedef enum {
    READS_AS_TEXT,
    READS_AS_EXPRESSION,
    READS_AS_MISTAKE, ///< Meant as an expression, by its look, but none.
    READS_AS_NOTHING, ///< Memory ran out.
} reading;

static bool starts_with_call(const char *text)
{
    for (size_t i = 0; expression_function_at(i); i++) {
        const char *usage = expression_function_at(i)->usage;
        if (strncmp(text, usage, strcspn(usage, "(") + 1) == 0)
            return true;
    }
    return false;
}

static bool nests_too_deeply(const char *text)
{
    int32_t depth = 0;
    for (; *text && depth <= EXPRESSION_DEEPEST; text++)
        depth += (*text == '(') - (*text == ')');
    return depth > EXPRESSION_DEEPEST;
}

/// Unlike the signs in "cross-x2", "models/teapot.obj" or "R+".
static bool shows_arithmetic(const char *text)
{
    for (const char *at = text; *at; at++)
        if (at > text && at[1] &&
            (*at == '*' || (strchr("+-/%^<>", *at) && at[-1] == ' ' && at[1] == ' ')))
            return true;
    return false;
}

static bool is_only_words(const char *text)
{
    const char *at = text;
    while (ascii_is_letter(*at) || *at == ' ')
        at++;
    return !*at && strchr(text, ' ');
}

/// As in 2024-01-31, which nobody means as a subtraction.
static bool is_date(const char *text)
{
    for (const char *form = "0000-00-00"; *form; form++, text++)
        if (*form == '0' ? !ascii_is_digit(*text) : *text != *form)
            return false;
    return !*text;
}

/// As in `logo.png`, even where a var or an item is called `logo`.
static bool is_file_name(const char *text)
{
    static const char *const extensions[] = {
        "png", "jpg",  "jpeg",  "svg",    "obj", "stl", "ply",  "gltf", "glb", "3mf", "csv",
        "tsv", "json", "jsonl", "ndjson", "npy", "npz", "yaml", "yml",  "ttf", "otf"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (file_has_extension(text, extensions[i]))
            return !shows_arithmetic(text);
    return false;
}

static reading read_scalar(const site *here, const node *scalar)
{
    if (is_date(scalar->text) || is_file_name(scalar->text))
        return READS_AS_TEXT;
    trial found = {0};
    tempera_status status = values_try(here, scalar, false, &found);
    if (status == TEMPERA_NO_MEMORY)
        return READS_AS_NOTHING;
    if (status == TEMPERA_OK && (!found.unknown_name || found.scene_function))
        return READS_AS_EXPRESSION;
    if (starts_with_call(scalar->text) || nests_too_deeply(scalar->text))
        return READS_AS_MISTAKE;
    if (scalar->style != NODE_PLAIN)
        return READS_AS_TEXT;
    bool could_be_sum = status == TEMPERA_OK || !found.unknown_name;
    return has_decimal_comma(scalar) || (could_be_sum && shows_arithmetic(scalar->text))
               ? READS_AS_MISTAKE
               : READS_AS_TEXT;
}

bool guess_is_text(const site *here, const node *given)
{
    return given->type == NODE_SCALAR && read_scalar(here, given) == READS_AS_TEXT;
}

static tempera_status compile_scalar(const site *here, const node *scalar, const expression **out)
{
    tempera_report *report = here->work->report;
    reading kind = read_scalar(here, scalar);
    TRY(status_of_memory(kind != READS_AS_NOTHING));
    if (kind != READS_AS_TEXT) {
        size_t messages = tempera_report_count(report);
        tempera_status status = values_expression(here, scalar, out);
        if (tempera_report_count(report) == messages)
            return status;
        if (kind == READS_AS_MISTAKE && scalar->style == NODE_PLAIN)
            report_hint(report, "if this is text, put it in quotes");
        else if (is_only_words(scalar->text))
            report_hint(report, "if this is text, quote it twice, as in \"'black and white'\"");
        return status;
    }
    if (!scalar->folds_comment)
        return values_var_string(here, scalar, out);
    report_error(report, scalar->place, "YAML joins these lines, so // swallows those after it");
    return report_hint(report, "start the text with | to keep its lines");
}

static tempera_status compile_record(const site *here, const node *map, const expression **out)
{
    value_field *fields = ARENA_NEW(site_pool(here), value_field, map->count);
    TRY(status_of_memory(fields));
    for (uint32_t i = 0; i < map->count; i++) {
        node_entry entry = map->entries[i];
        if (node_is(entry.content, "") && entry.content->style == NODE_PLAIN) {
            report_wrong_node(entry.content, entry.key->text, "a value", here->work->report);
            return report_hint(here->work->report, "if this is text with braces, put it in quotes");
        }
        const expression *field = NULL;
        TRY(guess_compile(here, entry.content, entry.key->text, &field));
        if (!expression_constant(field))
            return report_error(here->work->report, entry.content->place,
                                "a value in a map must be constant: give this a var of its own");
        fields[i] = (value_field){entry.key->text, *expression_constant(field)};
    }
    return expression_of_value(site_pool(here), value_record(fields, map->count), map->place, out);
}

static tempera_status compile_list(const site *here, const node *list, const char *name,
                                   const expression **out)
{
    const expression **items = ARENA_NEW(&here->work->pool, const expression *, list->count);
    TRY(status_of_memory(items));
    for (uint32_t i = 0; i < list->count; i++)
        TRY(guess_compile(here, list->items[i], name, &items[i]));
    return expression_of_list(site_pool(here), items, list->count, list->place, out);
}

tempera_status guess_compile(const site *here, const node *given, const char *name,
                             const expression **out)
{
    if (given->type == NODE_SCALAR)
        return compile_scalar(here, given, out);
    if (given->type == NODE_LIST)
        return compile_list(here, given, name, out);
    return node_find(given, "keys") ? values_compile(here, given, name, values_expression, out)
                                    : compile_record(here, given, out);
}
