#include "scenes/load/items.h"

#include <string.h>

#include "scenes/document/hints.h"
#include "scenes/eval/keys.h"
#include "scenes/eval/structure.h"
#include "scenes/load/inputs.h"
#include "scenes/model/layout_keys.h"
#include "scenes/model/scene_keys.h"

typedef enum {
    KEEP_ITS_KEYS,
    KEEP_STAGE_KEYS,
    KEEP_OTHER_KEYS,
} key_filter;

static tempera_status filter_map(const site *here, const node *map, const key_spec *const *keys,
                                 key_filter filter, const node **out)
{
    node kept = {.type = NODE_MAP, .place = map->place};
    node_entry *entries = ARENA_NEW(site_pool(here), node_entry, map->count);
    TRY(status_of_memory(entries));
    for (uint32_t i = 0; map->type == NODE_MAP && i < map->count; i++) {
        const char *name = map->entries[i].key->text;
        const key_spec *key = key_named(keys, name);
        bool is_of_stage = key && key == key_named(scene_keys, name);
        if (filter == KEEP_ITS_KEYS ? key != NULL : is_of_stage == (filter == KEEP_STAGE_KEYS))
            entries[kept.count++] = map->entries[i];
    }
    kept.entries = entries;
    *out = arena_copy(site_pool(here), &kept, sizeof kept);
    return status_of_memory(*out);
}

/// Defaults go by a kind's name, so some may be meant for another kind of that name.
static tempera_status lay_over_defaults(const site *here, const item *subject, const item_map *own,
                                        const node **map)
{
    for (const defaults_layer *layer = here->defaults; layer; layer = layer->outer) {
        const node *defaults = node_find(layer->by_kind, subject->kind->name);
        if (!defaults)
            continue;
        TRY(filter_map(here, defaults, own->keys, KEEP_ITS_KEYS, &defaults));
        TRY(includes_merge(here->work, defaults, *map, map));
    }
    return TEMPERA_OK;
}

static tempera_status list_keys(loader *work, const item *subject, const key_spec *const **out)
{
    // A kind such as `repeat` has other keys in the world.
    const void *label[] = {subject->kind, subject->is_in_world ? subject->kind : NULL};
    void **keys = name_map_slot(&work->key_lists, &work->pool, label, sizeof label);
    TRY(status_of_memory(keys));
    if (!*keys) {
        *keys = ARENA_NEW(&work->pool, const key_spec *, KIND_MAX_KEYS + 1);
        TRY(status_of_memory(*keys));
        kind_keys(subject->kind, subject->is_in_world, *keys);
    }
    *out = *keys;
    return TEMPERA_OK;
}

static tempera_status register_id(const site *here, item *subject)
{
    item_context context = loader_context(here->work, subject);
    const char *id = key_string(&context, &item_id_key);
    if (!*id)
        return TEMPERA_OK;
    subject->id = id;
    const item *holder = name_map_find(&here->view->ids, id, strlen(id));
    if (!holder)
        return status_of_memory(
            name_map_put(&here->view->ids, site_pool(here), id, strlen(id), subject));
    key_error(&context, &item_id_key, "the item on line %u already has the id '%.*s'",
              holder->place.line, quoted_size(id, strlen(id)), id);
    return report_hint(here->work->report, "give each its own; in a 'repeat', write \"name{i}\"");
}

tempera_status item_map_compile(const site *here, item *subject, const node *map, double last_end,
                                item_map *out)
{
    loader *work = here->work;
    const item_kind *kind = subject->kind;
    if (map->type != NODE_MAP && !node_is_empty(map)) {
        report_wrong_node(map, kind->name, "a map of keys", work->report);
        return kind->example ? report_hint(work->report, "as in %s: %s", kind->name, kind->example)
                             : TEMPERA_BAD_INPUT;
    }
    TRY(list_keys(work, subject, &out->keys));
    TRY(lay_over_defaults(here, subject, out, &map));
    if (kind == &view_kind) {
        TRY(filter_map(here, map, out->keys, KEEP_STAGE_KEYS, &out->stage_keys));
        TRY(filter_map(here, map, out->keys, KEEP_OTHER_KEYS, &map));
    }
    settings_draft *draft = &out->draft;
    *draft = (settings_draft){&subject->keys, NULL, out->keys, subject, kind->name};
    TRY(settings_begin(here, draft, kind, map, map->count));
    uint32_t errors = work->error_count;
    TRY(timing_compile_span(here, subject, map, last_end, draft));
    site timed = *here;
    timed.span = subject->span;
    TRY(settings_add_all(&timed, draft, map));
    if (work->error_count == errors)
        TRY(loader_go_on(work, timing_read_transitions(here, subject)));
    if (work->error_count == errors)
        TRY(loader_go_on(work, settings_check_required(here, draft, subject->place)));
    return loader_go_on(work, register_id(here, subject));
}

static bool has_effect(const item *subject, transition_effect effect)
{
    return (subject->enter && subject->enter->effect == effect) ||
           (subject->exit && subject->exit->effect == effect);
}

static bool is_in_layout(const item *subject)
{
    const item *holder = item_holder(subject);
    return holder->kind == &overlay_group_kind && !subject->owner &&
           subject->kind != &repeat_kind && node_find(holder->keys.written, layout_key.name);
}

tempera_status item_map_set_flags(const site *here, item *subject)
{
    const item_kind *kind = subject->kind;
    bool names_target = false, has_matrix = false;
    for (uint32_t i = 0; i < subject->keys.count; i++) {
        const setting *given = &subject->keys.settings[i];
        const key_spec *key = given->key;
        bool is_common = key_named(overlay_common_keys, key->name) == key;
        if (!kind->draw && (is_common || key == &item_enter_key || key == &item_exit_key))
            return report_error(here->work->report, given->written->place,
                                "'%s' is not for the items of a '%s'", key->name,
                                subject->owner ? subject->owner->kind->name : kind->name);
        subject->may_hide |= key == &item_opacity_key || key == &item_visible_key;
        subject->may_be_written |= key == &overlay_trim_key;
        subject->follows_target |= is_common && key->flags & KEY_TARGET;
        // An arrow between two points can be laid out, but not one between two items.
        names_target |= key->flags & KEY_TARGET && key != &pan_focus_key &&
                        (given->written->type == NODE_SCALAR || strcmp(key->name, "of") == 0);
        has_matrix |= key == &overlay_matrix_key;
    }
    subject->may_hide |= subject->fade > 0 || subject->enter || subject->exit;
    subject->may_be_written |= has_effect(subject, EFFECT_WRITE);
    subject->is_arranged = !names_target && !subject->follows_target && is_in_layout(subject);
    subject->is_adjusted = subject->is_arranged || subject->follows_target || has_matrix ||
                           has_effect(subject, EFFECT_GROW) || has_effect(subject, EFFECT_SLIDE);
    bool is_group =
        kind == &overlay_group_kind || kind == &world_group_kind || kind == &repeat_kind;
    subject->writes_itself =
        is_group ||
        (subject->is_in_world ? key_named(kind->keys, "trim") != NULL : kind->outline != NULL);
    return TEMPERA_OK;
}
