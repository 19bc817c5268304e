#include "scenes/load/values.h"

#include <string.h>

#include "base/compare.h"
#include "base/markup.h"
#include "scenes/document/hints.h"
#include "scenes/load/formulas.h"
#include "scenes/load/inputs.h"
#include "scenes/model/item_keys.h"

static const key_spec ease_key = {"ease", KEY_CHOICE, .choices = easing_names};

/// For the scalar's text. `here` must outlive it.
static expression_compiler compiler_for(site *here, const node *scalar)
{
    expression_compiler compiler = *here->names_hooks;
    compiler.pool = site_pool(here);
    compiler.report = here->work->report;
    compiler.memo = &here->work->folded;
    compiler.jumps = scalar->jumps;
    compiler.allows_gaps = here->allows_gaps;
    compiler.host = here;
    return compiler;
}

tempera_status values_expression(const site *here, const node *scalar, const expression **out)
{
    if (has_decimal_comma(scalar)) {
        report_error(here->work->report, node_text_place(scalar),
                     "this number has a decimal comma");
        return report_hint(here->work->report, "write a decimal point, as in 2.5");
    }
    if (lacks_space_after_colon(scalar))
        return report_missing_space(scalar->place, here->work->report);
    site host = *here;
    expression_compiler compiler = compiler_for(&host, scalar);
    size_t messages = tempera_report_count(compiler.report);
    tempera_status status =
        expression_compile(&compiler, scalar->text, scalar->count, node_text_place(scalar), out);
    if (tempera_report_count(compiler.report) > messages && hint_for_foreign_value(scalar))
        report_hint(compiler.report, "%s", hint_for_foreign_value(scalar));
    return status;
}

static tempera_status compile_string(const site *here, const node *scalar, string_syntax syntax,
                                     const expression **out)
{
    TRY(check_text_is_whole(scalar, here->work->report));
    site host = *here;
    host.markup = syntax == STRING_PLAIN ? here->markup : scalar;
    expression_compiler compiler = compiler_for(&host, scalar);
    compiler.check_formula = formulas_check;
    return expression_compile_string(&compiler, scalar->text, scalar->count,
                                     node_text_place(scalar), syntax, out);
}

tempera_status values_string(const site *here, const node *scalar, const expression **out)
{
    return compile_string(here, scalar, STRING_PLAIN, out);
}

tempera_status values_text(const site *here, const node *scalar, const expression **out)
{
    tempera_report *report = here->work->report;
    TRY(formulas_check_escapes(scalar, false, report));
    size_t messages = tempera_report_count(report);
    tempera_status status = compile_string(here, scalar, STRING_MARKUP, out);
    if (status == TEMPERA_OK || tempera_report_count(report) > messages)
        formulas_note_stray_tex(scalar, status != TEMPERA_OK, report);
    return status;
}

tempera_status values_tex(const site *here, const node *scalar, const expression **out)
{
    TRY(formulas_check_escapes(scalar, true, here->work->report));
    return compile_string(here, scalar, STRING_TEX, out);
}

tempera_status values_try(const site *here, const node *scalar, bool as_string, trial *found)
{
    site host = *here;
    host.trial = found;
    arena pool = {0};
    expression_compiler compiler = compiler_for(&host, scalar);
    compiler.pool = &pool;
    compiler.report = NULL;
    compiler.memo = NULL;
    const expression *unused;
    tempera_status status =
        as_string
            ? expression_compile_string(&compiler, scalar->text, scalar->count, scalar->place,
                                        STRING_PLAIN, &unused)
            : expression_compile(&compiler, scalar->text, scalar->count, scalar->place, &unused);
    arena_free(&pool);
    return status;
}

static bool is_plain_string(const site *here, const node *scalar)
{
    trial found = {0};
    return values_try(here, scalar, true, &found) != TEMPERA_BAD_INPUT && !found.unknown_name;
}

tempera_status values_var_string(const site *here, const node *scalar, const expression **out)
{
    bool has_markup = false;
    markup_scan scan = {0};
    for (const char *at = scalar->text; !has_markup && *at; at++)
        has_markup = markup_scan_next(&scan, at, scalar->text + scalar->count) ||
                     (at[0] == '$' && at[1] == '{');
    here->work->found.markup |= has_markup;
    bool is_text = has_markup && (here->markup || !is_plain_string(here, scalar));
    return is_text ? values_text(here, scalar, out) : values_string(here, scalar, out);
}

tempera_status values_literal(const site *here, const char *text, source_place place,
                              const expression **out)
{
    value string;
    TRY(value_make_string(site_pool(here), text, strlen(text), &string));
    return expression_of_value(site_pool(here), string, place, out);
}

tempera_status report_varying(const node *given, const char *name, tempera_report *report)
{
    report_error(report, node_text_place(given), "'%s' must be constant", name);
    return report_hint(report, "it cannot depend on the time, keyframes or other items");
}

tempera_status values_word(const site *here, const node *given, const char *name, const char **out)
{
    if (given->type != NODE_SCALAR)
        return report_wrong_node(given, name, "a word", here->work->report);
    const expression *compiled;
    TRY(values_string(here, given, &compiled));
    if (!expression_constant(compiled))
        return report_varying(given, name, here->work->report);
    *out = expression_constant(compiled)->text;
    return TEMPERA_OK;
}

tempera_status values_choice(const site *here, const node *given, const key_spec *key, int *out)
{
    const char *word = "";
    TRY(values_word(here, given, key->name, &word));
    int choice = choice_spelled(key, word);
    if (choice == KEY_NO_CHOICE)
        return report_unknown_choice(key, word, given->place, here->work->report);
    *out = choice;
    return TEMPERA_OK;
}

const char *values_path_origin(const site *here, const node *scalar)
{
    const char *inherited = here->work->found.path_origin;
    if (inherited && scalar->type == NODE_SCALAR && scalar->text[0] == '{')
        return inherited;
    return scalar->place.source ? scalar->place.source->name : "";
}

tempera_status values_path(const site *here, const node *given, const char *name, const char **out)
{
    tempera_report *report = here->work->report;
    if (given->type != NODE_SCALAR)
        return report_wrong_node(given, name, "the name of a file", report);
    here->work->found.path_origin = NULL;
    const expression *compiled;
    TRY(values_string(here, given, &compiled));
    const value *file = expression_constant(compiled);
    if (!file || !file->count)
        return report_error(report, given->place, "'%s' needs the name of a file, %s", name,
                            file ? "but is empty" : "and must be constant");
    *out = inputs_path(here->work, values_path_origin(here, given), file->text);
    return status_of_memory(*out);
}

tempera_status report_unknown_key(const node *key, const char *holder, const char *const *known,
                                  tempera_report *report)
{
    report_error(report, key->place, "'%s' has no key '%.*s'", holder,
                 quoted_size(key->text, key->count), key->text);
    suggestion search = suggestion_for(key->text, key->count);
    words_offer(known, &search);
    if (suggestion_report(&search, report))
        return TEMPERA_BAD_INPUT;
    buffer words = {0};
    words_append(&words, known);
    report_hint(report, "it takes %s", buffer_text(&words));
    buffer_free(&words);
    return TEMPERA_BAD_INPUT;
}

tempera_status check_keys_known(const node *map, const char *holder, const char *const *known,
                                tempera_report *report)
{
    for (uint32_t i = 0; i < map->count; i++) {
        const char *const *word = known;
        while (*word && !node_is(map->entries[i].key, *word))
            word++;
        if (!*word)
            return report_unknown_key(map->entries[i].key, holder, known, report);
    }
    return TEMPERA_OK;
}

/// Leaves *ease alone if the map names none.
static tempera_status read_ease(const site *here, const node *map, easing *ease)
{
    const node *given = node_find(map, ease_key.name);
    int choice = (int)*ease;
    if (given)
        TRY(values_choice(here, given, &ease_key, &choice));
    *ease = (easing)choice;
    return TEMPERA_OK;
}

static tempera_status read_keyframe(const site *here, node_entry entry, const char *name,
                                    scalar_compiler *compile_scalar, expression_key *out)
{
    tempera_report *report = here->work->report;
    const expression *time = NULL;
    site timed = *here;
    timed.names_times = true;
    TRY(values_expression(&timed, entry.key, &time));
    const value *seconds = expression_constant(time);
    if (!seconds || seconds->type != VALUE_NUMBER)
        return report_error(report, entry.key->place, "a key needs a constant time, such as 1.5s");
    out->time = seconds->number;
    const node *content = entry.content;
    if (content->type == NODE_MAP && !node_find(content, "keys")) {
        TRY(check_keys_known(content, "a keyframe", WORDS("value", "ease"), report));
        TRY(read_ease(here, content, &out->ease));
        content = node_find(content, "value");
        if (!content)
            return report_error(report, entry.content->place, "this keyframe needs a 'value'");
    }
    return values_compile(here, content, name, compile_scalar, &out->content);
}

static int compare_times(const void *first, const void *second)
{
    double a = ((const expression_key *)first)->time, b = ((const expression_key *)second)->time;
    return COMPARE(a, b);
}

static tempera_status compile_keyframes(const site *here, const node *given, const char *name,
                                        scalar_compiler *compile_scalar, const expression **out)
{
    loader *work = here->work;
    const node *written = node_find(given, "keys");
    TRY(check_keys_known(given, "keyframes", WORDS("keys", "ease"), work->report));
    if (written->type != NODE_MAP || !written->count)
        return report_wrong_node(written, "keys", "values by time, as in {0s: 0, 2s: 1}",
                                 work->report);
    easing ease = EASING_LINEAR;
    TRY(read_ease(here, given, &ease));
    expression_key *keys = ARENA_NEW(&work->pool, expression_key, written->count);
    TRY(status_of_memory(keys));
    for (uint32_t i = 0; i < written->count; i++) {
        keys[i].ease = ease;
        TRY(read_keyframe(here, written->entries[i], name, compile_scalar, &keys[i]));
    }
    qsort(keys, written->count, sizeof *keys, compare_times);
    for (uint32_t i = 1; i < written->count; i++)
        if (keys[i].time == keys[i - 1].time)
            return report_error(work->report, written->place, "two of these keys are at %gs",
                                keys[i].time);
    work->found.time = true;
    work->reached.pose =
        maths_max(work->reached.pose, here->span->start + keys[written->count - 1].time);
    return expression_of_keys(site_pool(here), keys, written->count, SLOT_TIME, given->place, out);
}

static tempera_status compile_list(const site *here, const node *given, const char *name,
                                   scalar_compiler *compile_scalar, const expression **out)
{
    const expression *few[4];
    const expression **items = given->count <= COUNT_OF(few)
                                   ? few
                                   : ARENA_NEW(&here->work->pool, const expression *, given->count);
    TRY(status_of_memory(items));
    for (uint32_t i = 0; i < given->count; i++)
        TRY(values_compile(here, given->items[i], name, compile_scalar, &items[i]));
    return expression_of_list(site_pool(here), items, given->count, given->place, out);
}

tempera_status values_compile(const site *here, const node *given, const char *name,
                              scalar_compiler *compile_scalar, const expression **out)
{
    tempera_report *report = here->work->report;
    if (given->type == NODE_LIST)
        return compile_list(here, given, name, compile_scalar, out);
    if (node_find(given, "keys"))
        return compile_keyframes(here, given, name, compile_scalar, out);
    if (given->type == NODE_MAP) {
        report_wrong_node(given, name, "a value", report);
        return report_hint(report, "write an expression with no braces, a list in [ ], or "
                                   "keyframes as {keys: {0s: A, 1s: B}}");
    }
    if (node_is_empty(given) && compile_scalar == values_expression)
        return report_wrong_node(given, name, "a value", report);
    return compile_scalar(here, given, out);
}
