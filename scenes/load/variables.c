#include "scenes/load/variables.h"

#include <string.h>

#include "base/utf8.h"
#include "scenes/document/document.h"
#include "scenes/document/hints.h"
#include "scenes/load/inputs.h"
#include "scenes/load/values.h"
#include "scenes/model/item_keys.h"
#include "scenes/model/scene_keys.h"

bool is_spelled_as_name(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!ascii_is_letter(*at) && *at != '_' && (unsigned char)*at < 0x80 &&
            (at == text || !ascii_is_digit(*at)))
            return false;
    return *text;
}

static tempera_status declare(const site *home, node_entry entry, bool is_data, name_scope *names)
{
    loader *work = home->work;
    const node *key = entry.key;
    int shown = quoted_size(key->text, key->count);
    if (!is_spelled_as_name(key->text)) {
        report_error(work->report, key->place, "no expression could name '%.*s'", shown, key->text);
        return report_hint(work->report, "use letters, digits and _, starting with a letter");
    }
    if (name_map_find(&names->variables, key->text, key->count))
        return report_error(work->report, key->place, "'%.*s' names both a var and data", shown,
                            key->text);
    variable *made = ARENA_NEW(site_pool(home), variable, 1);
    TRY(status_of_memory(made));
    *made = (variable){.known = {.name = key->text, .holder = home->parent},
                       .signature = signature_mix(0, ++work->variable_serial),
                       .written = entry.content,
                       .home = home,
                       .is_data = is_data};
    return status_of_memory(
        name_map_put(&names->variables, &work->pool, key->text, key->count, made));
}

static tempera_status declare_all(const site *home, const node *stage, const key_spec *key,
                                  name_scope *names)
{
    const node *map = node_find(stage, key->name);
    if (!map || node_is_empty(map))
        return TEMPERA_OK;
    if (map->type != NODE_MAP)
        return report_wrong_node(map, key->name, "a map of names", home->work->report);
    for (uint32_t i = 0; i < map->count; i++)
        TRY(loader_go_on(home->work,
                         declare(home, map->entries[i], key == &scene_data_key, names)));
    return TEMPERA_OK;
}

tempera_status variables_declare(const site *home, const node *stage, name_scope *names)
{
    TRY(declare_all(home, stage, &scene_vars_key, names));
    return declare_all(home, stage, &scene_data_key, names);
}

static tempera_status refuse_unknown(loader *work, const name_map *known, const char *option,
                                     size_t name_size)
{
    report_error(work->report, NO_PLACE, "--set: the scene has no var '%.*s'",
                 quoted_size(option, name_size), option);
    suggestion search = suggestion_for(option, name_size);
    name_map_offer(known, &search);
    if (!suggestion_report(&search, work->report))
        report_hint(work->report, "only a name under 'vars' or 'data' can be set");
    return TEMPERA_BAD_INPUT;
}

tempera_status variables_replace(loader *work, const name_scope *names)
{
    for (size_t i = 0; i < work->def->setting_count; i++) {
        const char *option = work->def->settings[i];
        size_t name_size = strcspn(option, "=");
        inputs_mix(work, option, strlen(option));
        if (!option[name_size])
            return report_error(work->report, NO_PLACE, "--set needs NAME=VALUE, but has '%.*s'",
                                quoted_size(option, name_size), option);
        variable *subject = name_map_find(&names->variables, option, name_size);
        if (!subject)
            return refuse_unknown(work, &names->variables, option, name_size);
        subject->replacement = option + name_size + 1;
    }
    return TEMPERA_OK;
}

/// A list may be typed with no brackets, as in 3,4, since shells make brackets awkward.
static source_text *keep_replacement(const variable *subject)
{
    const char *typed = subject->replacement;
    bool is_bare_list =
        subject->written->type == NODE_LIST && strchr(typed, ',') && !strpbrk(typed, "[({");
    buffer text = {0};
    buffer_format(&text, is_bare_list ? "[%s]" : "%s", typed);
    source_text *source =
        buffer_status(&text) == TEMPERA_OK
            ? inputs_keep_text(subject->home->work, "--set", buffer_text(&text), text.size)
            : NULL;
    buffer_free(&text);
    return source;
}

/// A list or map is YAML, and anything else is one scalar, whatever signs it holds.
static tempera_status replacement_node(const variable *subject, bool may_nest, const node **out)
{
    loader *work = subject->home->work;
    source_text *source = keep_replacement(subject);
    TRY(status_of_memory(source));
    if (may_nest && (source->text[0] == '[' || source->text[0] == '{'))
        return document_parse(source, &work->scene->pool, out, work->report);
    node scalar = {.count = (uint32_t)source->size, .place = {source, 1, 1}, .text = source->text};
    *out = arena_copy(&work->scene->pool, &scalar, sizeof scalar);
    return status_of_memory(*out);
}

static bool is_of_type(const value *given, value_type type)
{
    tempera_color color;
    return given->type == type || (type == VALUE_COLOR && value_to_color(*given, &color));
}

/// Reads the replacement as the type of the value that it replaces.
static tempera_status replace(variable *subject, const expression **compiled)
{
    const site *home = subject->home;
    const value *old = expression_constant(*compiled);
    bool is_text = old ? old->type == VALUE_STRING : guess_is_text(home, subject->written);
    const node *given;
    TRY(replacement_node(subject, !is_text, &given));
    subject->path_origin = "";
    if (is_text)
        return values_literal(home, given->text, given->place, compiled);
    bool truth;
    if (node_spells_truth(subject->written, &truth) && node_spells_truth(given, &truth))
        return expression_of_value(site_pool(home), value_number(truth), given->place, compiled);
    tempera_report *report = home->work->report;
    size_t messages = tempera_report_count(report);
    tempera_status status = given->type == NODE_SCALAR
                                ? values_expression(home, given, compiled)
                                : guess_compile(home, given, subject->known.name, compiled);
    if (old && tempera_report_count(report) > messages)
        report_hint(report, "in the scene, '%s' is %s", subject->known.name,
                    value_type_name(old->type));
    TRY(status);
    const value *replaced = expression_constant(*compiled);
    if (!old || !replaced || is_of_type(replaced, old->type))
        return TEMPERA_OK;
    return report_error(report, given->place, "'%s' is %s, but this is %s", subject->known.name,
                        value_type_name(old->type), value_type_name(replaced->type));
}

static tempera_status compile_variable(variable *subject)
{
    const site *home = subject->home;
    const expression **compiled = &subject->known.compiled;
    if (subject->is_data)
        return data_file_compile(home, subject->known.name, subject->written, subject->replacement,
                                 compiled);
    reach before = home->work->reached;
    TRY(guess_compile(home, subject->written, subject->known.name, compiled));
    subject->path_origin = values_path_origin(home, subject->written);
    if (subject->replacement) {
        home->work->reached = before;
        TRY(replace(subject, compiled));
    }
    if (!expression_constant(*compiled))
        subject->known.index = home->work->scene->variable_count++;
    return TEMPERA_OK;
}

tempera_status variable_prepare(variable *subject, source_place asked_at)
{
    if (subject->state == VARIABLE_READY || subject->state == VARIABLE_FAILED)
        return subject->state == VARIABLE_READY ? TEMPERA_OK : TEMPERA_BAD_INPUT;
    loader *work = subject->home->work;
    if (subject->state == VARIABLE_COMPILING) {
        report_error(work->report, asked_at, "these vars are circular: '%s' depends on itself",
                     subject->known.name);
        return report_hint(work->report, "work it out from something that does not use it");
    }
    if (work->variable_depth == VARIABLES_DEEPEST) {
        work->gave_up = true;
        report_error(work->report, asked_at, "vars wait for later ones past the limit of %d deep",
                     VARIABLES_DEEPEST);
        return report_hint(work->report, "write each var after those that it uses");
    }
    findings outer = work->found;
    work->found = (findings){0};
    work->variable_depth++;
    subject->state = VARIABLE_COMPILING;
    tempera_status status = compile_variable(subject);
    subject->state = status == TEMPERA_OK ? VARIABLE_READY : VARIABLE_FAILED;
    subject->has_markup = work->found.markup && !subject->replacement;
    work->variable_depth--;
    work->found = outer;
    work->found.new_variable = true;
    return status;
}

tempera_status variable_in_text(const site *here, variable *subject, source_place asked_at,
                                variable **out)
{
    if (!subject->in_text) {
        site home = *subject->home;
        home.markup = here->markup;
        variable reading = *subject;
        reading.state = VARIABLE_WAITING;
        reading.signature = signature_mix(0, ++home.work->variable_serial);
        reading.home = arena_copy(&home.work->pool, &home, sizeof home);
        subject->in_text =
            reading.home ? arena_copy(site_pool(here), &reading, sizeof reading) : NULL;
        TRY(status_of_memory(subject->in_text));
    }
    *out = subject->in_text;
    subject->state = VARIABLE_COMPILING; // So that its own name still means the var around it.
    tempera_status status = variable_prepare(*out, asked_at);
    subject->state = VARIABLE_READY;
    return status;
}

static tempera_status finish_all(const site *home, const node *map)
{
    for (uint32_t i = 0; map && map->type == NODE_MAP && i < map->count; i++) {
        const node *key = map->entries[i].key;
        variable *subject = name_map_find(&home->names->variables, key->text, key->count);
        if (subject)
            TRY(loader_go_on(home->work, variable_prepare(subject, key->place)));
    }
    return TEMPERA_OK;
}

tempera_status variables_finish(const site *home, const node *stage)
{
    TRY(finish_all(home, node_find(stage, scene_data_key.name)));
    return finish_all(home, node_find(stage, scene_vars_key.name));
}
