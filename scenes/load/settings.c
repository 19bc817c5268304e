#include "scenes/load/settings.h"

#include <string.h>

#include "scenes/document/document.h"
#include "scenes/document/hints.h"
#include "scenes/load/values.h"
#include "scenes/model/item_keys.h"

static const node nothing = {.text = ""};

/// The setting that was added for a key, or NULL.
static setting *settings_find(const settings_draft *draft, const key_spec *key)
{
    for (uint32_t i = 0; i < draft->map->count; i++)
        if (draft->settings[i].key == key)
            return &draft->settings[i];
    return NULL;
}

tempera_status settings_refuse_key(const node *key, const char *holder, const key_spec *const *keys,
                                   tempera_report *report)
{
    const char *names[KIND_MAX_KEYS + 1] = {0};
    for (size_t i = 0; keys[i]; i++)
        names[i] = keys[i]->name;
    return report_unknown_key(key, holder, names, report);
}

tempera_status settings_add_all(const site *here, settings_draft *draft, const node *map)
{
    for (uint32_t i = 0; map->type == NODE_MAP && i < map->count; i++) {
        node_entry entry = map->entries[i];
        const key_spec *key = key_named(draft->keys, entry.key->text);
        if (!key && is_rest_of_text(map, i))
            TRY(loader_go_on(here->work, report_cut_by_comma(map, i, here->work->report)));
        else if (!key)
            TRY(loader_go_on(here->work, settings_refuse_key(entry.key, draft->name, draft->keys,
                                                             here->work->report)));
        else if (!settings_find(draft, key))
            TRY(loader_go_on(here->work, settings_add(here, draft, key, entry.content)));
    }
    return TEMPERA_OK;
}

tempera_status settings_check_required(const site *here, const settings_draft *draft,
                                       source_place place)
{
    for (const key_spec *const *key = draft->keys; *key; key++) {
        if (!((*key)->flags & KEY_REQUIRED) || settings_find(draft, *key))
            continue;
        report_error(here->work->report, place, "'%s' needs the key '%s'", draft->name,
                     (*key)->name);
        return report_hint(here->work->report, "%s: %s", (*key)->name, (*key)->help);
    }
    return TEMPERA_OK;
}

static tempera_status compile_map(const site *here, const item *subject, const key_spec *key,
                                  const node *given, setting_map *out)
{
    uint32_t errors = here->work->error_count;
    settings_draft draft = {.map = out, .keys = key->keys, .subject = subject, .name = key->name};
    bool is_shorthand =
        key->type == KEY_TABLE ||
        (key->flags & KEY_SHORTHAND && given->type != NODE_MAP && !node_is_empty(given));
    if (!is_shorthand && given->type != NODE_MAP && !node_is_empty(given))
        return report_wrong_node(given, key->name, "a map of keys", here->work->report);
    TRY(settings_begin(here, &draft, key->keys, given, is_shorthand ? 1 : given->count));
    if (is_shorthand)
        return settings_add(here, &draft, key->keys[0], given);
    TRY(settings_add_all(here, &draft, given));
    TRY(loader_status_since(here->work, errors));
    return given == &nothing ? TEMPERA_OK : settings_check_required(here, &draft, given->place);
}

/// A KEY_MAP always has its map, so that getters can read the defaults in it.
static tempera_status compile_maps(const site *here, const item *subject, setting *out)
{
    const key_spec *key = out->key;
    const node *given = out->choice == KEY_NO_CHOICE ? out->written : &nothing;
    bool is_table = key->type == KEY_TABLE,
         is_list = key->type == KEY_MAPS && given->type == NODE_LIST;
    if (is_table && given->type != NODE_MAP && !node_is_empty(given))
        return report_wrong_node(given, key->name, "a map", here->work->report);
    out->count = is_table || is_list ? given->count : 1;
    if (key->type != KEY_MAP && node_is_empty(given))
        out->count = 0;
    setting_map *maps = ARENA_NEW(site_pool(here), setting_map, out->count);
    TRY(status_of_memory(maps));
    out->maps = maps;
    for (uint32_t i = 0; i < out->count; i++) {
        const node *part = is_table ? given->entries[i].content : is_list ? given->items[i] : given;
        TRY(compile_map(here, subject, key, part, &maps[i]));
        for (uint32_t j = 0; j < maps[i].count; j++)
            out->varies |= maps[i].settings[j].varies;
    }
    return TEMPERA_OK;
}

/// Any other map under a colour's key is taken for keyframes.
static bool is_gradient(const key_spec *key, const node *given)
{
    return key->type == KEY_COLOR && key->keys && given->type == NODE_MAP && given->count &&
           !node_find(given, "keys") && !node_find(given, "ease");
}

static tempera_status compile_setting(const site *outer, const settings_draft *draft, setting *out)
{
    const item *subject = draft->subject;
    const key_spec *key = out->key;
    const node *given = out->written;
    if (key->flags & KEY_DEFERRED || key->type == KEY_ITEMS || key->type == KEY_NODE)
        return TEMPERA_OK;
    site here = *outer;
    here.siblings = draft->keys;
    here.locals = key->locals ? key->locals : outer->locals;
    here.allows_gaps = key->flags & KEY_GAPS;
    here.is_constant |= (key->flags & KEY_CONSTANT) != 0;
    bool is_choice = key->type == KEY_CHOICE || key->type == KEY_CHOICES;
    if (key->choices && !is_choice && given->type == NODE_SCALAR)
        TRY(key_values_find_word(&here, out));
    if (key->type == KEY_MAP || key->type == KEY_MAPS || key->type == KEY_TABLE ||
        is_gradient(key, given))
        return compile_maps(&here, subject, out);
    return out->choice == KEY_NO_CHOICE ? key_values_compile(&here, subject, out) : TEMPERA_OK;
}

tempera_status settings_add(const site *here, settings_draft *draft, const key_spec *key,
                            const node *given)
{
    setting made = {.key = key, .written = given, .choice = KEY_NO_CHOICE};
    tempera_status status = compile_setting(here, draft, &made);
    // A key that failed is kept with no value, so that it is neither missed nor tried again.
    draft->settings[draft->map->count++] =
        status == TEMPERA_OK ? made : (setting){key, given, .choice = KEY_NO_CHOICE};
    here->work->change_count += made.varies;
    return status;
}

static tempera_status parse_fallback(const site *here, const char *text, const node **out)
{
    if (!text) {
        *out = &nothing;
        return TEMPERA_OK;
    }
    source_text source = {.name = "default", .text = text, .size = strlen(text)};
    source_text *kept = arena_copy(site_pool(here), &source, sizeof source);
    TRY(status_of_memory(kept));
    if (strchr("[{\"'", text[0]))
        return document_parse(kept, site_pool(here), out, here->work->report);
    node scalar = {.count = (uint32_t)source.size, .place = {kept, 1, 1}, .text = text};
    *out = arena_copy(site_pool(here), &scalar, sizeof scalar);
    return status_of_memory(*out);
}

static tempera_status compile_fallbacks(const site *here, const settings_draft *user,
                                        setting_map *out)
{
    // No var may change what a default means.
    site bare = *here;
    bare.names = NULL;
    uint32_t room = 0;
    while (user->keys[room])
        room++;
    settings_draft draft = *user;
    draft.map = out;
    out->settings = draft.settings = ARENA_NEW(site_pool(here), setting, room);
    TRY(status_of_memory(draft.settings));
    for (uint32_t i = 0; i < room; i++) {
        const key_spec *key = user->keys[i];
        if (!key->fallback && key->type != KEY_MAP)
            continue;
        const node *given;
        TRY(parse_fallback(here, key->fallback, &given));
        TRY(settings_add(&bare, &draft, key, given));
    }
    return TEMPERA_OK;
}

tempera_status settings_begin(const site *here, settings_draft *draft, const void *table,
                              const node *written, uint32_t room)
{
    loader *work = here->work;
    // A kind such as `repeat` has other keys in the world.
    const void *label[] = {table, here->is_in_world ? table : NULL};
    void **fallbacks = name_map_slot(&work->fallbacks, &work->pool, label, sizeof label);
    TRY(status_of_memory(fallbacks));
    if (!*fallbacks) {
        setting_map *made = ARENA_NEW(site_pool(here), setting_map, 1);
        TRY(status_of_memory(made));
        TRY(compile_fallbacks(here, draft, made));
        *fallbacks = made;
    }
    draft->settings = ARENA_NEW(site_pool(here), setting, room);
    *draft->map = (setting_map){draft->settings, 0, *fallbacks, written};
    return status_of_memory(draft->settings);
}
