// What the names in a scene's expressions mean: locals, vars, the time, the picture, other items
// and the families' functions.
#include <string.h>

#include "base/utf8.h"
#include "scenes/eval/bindings.h"
#include "scenes/load/items.h"
#include "scenes/load/load.h"
#include "scenes/load/variables.h"
#include "scenes/model/item_keys.h"

static const char *const time_names[] = {
    [SLOT_TIME] = "t", [SLOT_FRAME] = "frame", [SLOT_PROGRESS] = "progress", NULL};
static const char *const picture_names[] = {"width", "height", "fps", NULL};

static bool name_is(const expression_name *name, const char *word)
{
    return strncmp(word, name->text, name->size) == 0 && !word[name->size];
}

/// -1 if it is not there. `words` may be NULL.
static int32_t index_among(const expression_name *name, const char *const *words)
{
    for (int32_t i = 0; words && words[i]; i++)
        if (name_is(name, words[i]))
            return i;
    return -1;
}

/// A var that names itself means the one of that name around it, if there is one.
static variable *find_variable(const name_scope *names, const expression_name *name)
{
    variable *found = NULL;
    for (; names && (!found || found->state == VARIABLE_COMPILING); names = names->outer) {
        variable *here = name_map_find(&names->variables, name->text, name->size);
        found = here ? here : found;
    }
    return found;
}

static const family_function *find_function(const site *here, const expression_name *name)
{
    for (const item_family *const *family = here->work->scene->families; *family; family++)
        for (const family_function *const *each = (*family)->functions; each && *each; each++)
            if ((*each)->is_name != name->is_function && name_is(name, (*each)->name))
                return *each;
    return NULL;
}

static tempera_status bind_variable(const site *here, variable *subject, source_place place,
                                    expression_binding *out)
{
    TRY(variable_prepare(subject, place));
    findings *found = &here->work->found;
    found->markup |= subject->has_markup;
    if (subject->has_markup && here->markup)
        TRY(variable_in_text(here, subject, place, &subject));
    const value *constant = expression_constant(subject->known.compiled);
    if (!constant) {
        found->time = true;
        *out = (expression_binding){BINDING_CALLBACK, .callback = read_variable,
                                    .data = &subject->known, .signature = subject->signature};
        return TEMPERA_OK;
    }
    if (!found->path_origin && constant->type != VALUE_NUMBER)
        found->path_origin = subject->path_origin;
    *out =
        (expression_binding){BINDING_CONSTANT, .constant = *constant,
                             .signature = constant->type == VALUE_NUMBER ? 0 : subject->signature};
    return TEMPERA_OK;
}

static tempera_status bind_picture(const site *here, const expression_name *name, int32_t index,
                                   expression_binding *out)
{
    const double numbers[] = {here->view->size.x, here->view->size.y, here->work->scene->fps};
    if (numbers[index] == 0)
        return report_error(here->work->report, name->place,
                            "'size' and 'fps' cannot be worked out from '%s'",
                            picture_names[index]);
    *out = (expression_binding){BINDING_CONSTANT, .constant = value_number(numbers[index])};
    return TEMPERA_OK;
}

/// The length of `key` where the name is followed by `.key`; otherwise 0.
static size_t key_size_after(const expression_name *name)
{
    const char *key = name->text + name->size + 1;
    size_t size = 0;
    while (key[-1] == '.' &&
           (ascii_is_letter(key[size]) || key[size] == '_' || (size && ascii_is_digit(key[size]))))
        size++;
    return size;
}

static tempera_status bind_reference(const site *here, const expression_name *name,
                                     expression_binding *out)
{
    loader *work = here->work;
    forward_reference forward = {
        .id = arena_copy(&work->pool, name->text, name->size),
        .key = arena_copy(site_pool(here), name->text + name->size + 1, key_size_after(name)),
        .view = here->view,
        .place = name->place,
        .reference = ARENA_NEW(site_pool(here), item_reference, 1)};
    TRY(status_of_memory(forward.id && forward.key && forward.reference &&
                         ARRAY_PUSH(&work->forward_references, forward)));
    work->found.time = true;
    *out = (expression_binding){BINDING_CALLBACK, .callback = read_reference,
                                .data = forward.reference};
    return TEMPERA_OK;
}

static bool may_be_id(const loader *work, const expression_name *name)
{
    for (size_t size = name->size; size > 0; size--)
        if (name_map_find(&work->written_ids, name->text, size))
            return true;
    return false;
}

/// Whether it is this word with a field after it, and no item's id.
static bool is_built_in_record(const site *here, const expression_name *name, const char *word)
{
    return name_is(name, word) && key_size_after(name) &&
           !name_map_find(&here->work->written_ids, name->text, name->size);
}

static bool key_after_is(const expression_name *name, const char *word)
{
    return key_size_after(name) == strlen(word) &&
           strncmp(name->text + name->size + 1, word, strlen(word)) == 0;
}

/// `id.start` or `id.end`, where a time is being worked out.
static tempera_status bind_time(const site *here, const expression_name *name,
                                expression_binding *out)
{
    bool wants_end = key_after_is(name, "end");
    double seconds;
    TRY(timing_find(here, name->text, name->size, wants_end, name->place, &seconds));
    value_field field = {wants_end ? "end" : "start", value_number(seconds)};
    out->kind = BINDING_CONSTANT;
    out->constant = value_record(arena_copy(site_pool(here), &field, sizeof field), 1);
    return status_of_memory(out->constant.fields);
}

/// A name with a field after it, that is no var.
static tempera_status bind_with_field(const site *here, const expression_name *name,
                                      expression_binding *out)
{
    if (here->names_times && (key_after_is(name, "start") || key_after_is(name, "end")))
        return bind_time(here, name, out);
    if (!is_built_in_record(here, name, "theme"))
        return bind_reference(here, name, out);
    out->kind = BINDING_CONSTANT;
    return theme_record(here->view->theme, site_pool(here), &out->constant);
}

bool names_has_value(const site *here, const char *text, bool with_constants)
{
    const expression_name name = {.text = text, .size = strlen(text)};
    value unused;
    return find_variable(here->names, &name) || index_among(&name, time_names) >= 0 ||
           index_among(&name, picture_names) >= 0 || find_function(here, &name) ||
           (with_constants && expression_builtin_constant(text, name.size, &unused));
}

/// Any name passes, as something that varies.
static void bind_on_trial(const site *here, const expression_name *name, expression_binding *out)
{
    value unused;
    const variable *subject = find_variable(here->names, name);
    // `shape: shape` is a word, and no circle.
    bool is_own_name = subject && subject->state == VARIABLE_COMPILING && !subject->is_data &&
                       subject->written->type == NODE_SCALAR &&
                       name_is(name, subject->written->text);
    here->trial->unknown_name |=
        !(subject && !is_own_name) && index_among(name, time_names) < 0 &&
        index_among(name, here->locals) < 0 && index_among(name, picture_names) < 0 &&
        !find_function(here, name) && !(key_size_after(name) && may_be_id(here->work, name)) &&
        !is_built_in_record(here, name, "theme") && !is_built_in_record(here, name, "picture") &&
        !expression_builtin_constant(name->text, name->size, &unused);
    *out = (expression_binding){BINDING_SLOT, .slot = SLOT_TIME};
}

static void bind_function(const site *here, const family_function *function,
                          expression_binding *out)
{
    *(here->trial ? &here->trial->scene_function : &here->work->found.time) = true;
    *out = (expression_binding){BINDING_CALLBACK,
                                .callback = call_of_family,
                                .data = function,
                                .min_arguments = function->min_arguments,
                                .max_arguments = function->max_arguments,
                                .id_arguments = function->id_arguments,
                                .takes_field = function->takes_field};
}

static tempera_status resolve_value(const site *here, const expression_name *name,
                                    expression_binding *out)
{
    int32_t index = index_among(name, here->locals);
    if (index >= 0) {
        *out = (expression_binding){BINDING_SLOT, .slot = SLOT_LOCAL + (uint32_t)index};
        return TEMPERA_OK;
    }
    variable *subject = find_variable(here->names, name);
    if (subject)
        return bind_variable(here, subject, name->place, out);
    if (key_size_after(name))
        return bind_with_field(here, name, out);
    if (here->last_end && name_is(name, "after")) {
        *out = (expression_binding){BINDING_CONSTANT,
                                    .constant = value_number(*here->last_end - here->span->start)};
        return TEMPERA_OK;
    }
    index = index_among(name, time_names);
    if (index >= 0) {
        here->work->found.time = true;
        *out = (expression_binding){BINDING_SLOT, .slot = (uint32_t)index};
        return TEMPERA_OK;
    }
    index = index_among(name, picture_names);
    if (index >= 0)
        return bind_picture(here, name, index, out);
    const family_function *function = find_function(here, name);
    if (function)
        bind_function(here, function, out);
    else
        out->is_id = name_map_find(&here->work->written_ids, name->text, name->size);
    return TEMPERA_OK;
}

static tempera_status resolve(void *host, const expression_name *name, expression_binding *out)
{
    const site *here = host;
    if (name->is_function) {
        const family_function *function = find_function(here, name);
        if (function)
            bind_function(here, function, out);
        return TEMPERA_OK;
    }
    if (!here->trial)
        return resolve_value(here, name, out);
    bind_on_trial(here, name, out);
    return TEMPERA_OK;
}

/// A name such as x may belong to another key's formula, as when a surface's `z` is taken for its
/// height.
static void hint_at_sibling(const site *here, const suggestion *search)
{
    expression_name name = {.text = search->typed, .size = search->typed_size};
    for (const key_spec *const *key = here->siblings; key && *key; key++) {
        if (index_among(&name, (*key)->locals) >= 0) {
            report_hint(here->work->report, "'%.*s' belongs in the key '%s': %s", (int)name.size,
                        name.text, (*key)->name, (*key)->help);
            return;
        }
    }
}

static void offer_names(void *host, bool functions, suggestion *search)
{
    const site *here = host;
    if (here->trial)
        return;
    if (!functions) {
        for (const name_scope *names = here->names; names; names = names->outer)
            name_map_offer(&names->variables, search);
        hint_at_sibling(here, search);
        words_offer(here->locals, search);
        words_offer(time_names, search);
        words_offer(picture_names, search);
    }
    for (const item_family *const *family = here->work->scene->families; *family; family++)
        for (const family_function *const *each = (*family)->functions; each && *each; each++)
            if ((*each)->is_name != functions)
                suggestion_offer(search, (*each)->name);
}

const expression_compiler names_hooks = {.resolve = resolve, .offer_names = offer_names};

static tempera_status resolve_id(loader *work, const forward_reference *forward)
{
    const item *target = forward->reference
                             ? view_target_named(forward->view, forward->id)
                             : view_item_named(forward->view, forward->id, strlen(forward->id));
    if (!target)
        return work->lost_items
                   ? TEMPERA_BAD_INPUT
                   : report_unknown_id(forward->view, forward->id, forward->place, work->report);
    if (forward->reference)
        return reference_resolve(target, forward->key, forward->place, forward->reference,
                                 work->report);
    *forward->listed = target;
    return TEMPERA_OK;
}

tempera_status names_resolve_ids(loader *work)
{
    enum {
        MAX_UNKNOWN = 50 // Each costs a search of all the ids for the nearest.
    };
    uint32_t before = work->error_count;
    for (size_t i = 0;
         i < work->forward_references.count && work->error_count - before < MAX_UNKNOWN; i++)
        TRY(loader_go_on(work, resolve_id(work, &work->forward_references.items[i])));
    return TEMPERA_OK;
}
