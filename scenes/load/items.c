#include "scenes/load/items.h"

#include <string.h>

#include "scenes/document/hints.h"
#include "scenes/eval/keys.h"
#include "scenes/eval/structure.h"
#include "scenes/load/loading.h"
#include "scenes/load/variables.h"
#include "scenes/model/layout_keys.h"
#include "scenes/model/scene_keys.h"

/// A list of items as it grows.
typedef struct {
    view_loader *load_view;
    const item_kind *const *allowed; ///< If not NULL, a `repeat` leaves only its items in the list.
    item_array items;
    double last_end; ///< Where the item before ends, in seconds into the scene.
    double stagger;  ///< Added to `delay` after each item of a group, or each copy of a repeat.
    double delay;    ///< Of the next item's start.
    bool is_of_copies;
    const item_transition *enter; ///< For its items that have none.
} sequence;

static tempera_status refuse_bulk(loader *work, source_place place)
{
    work->gave_up = true;
    report_error(work->report, place, "the scene passes the limit of %d items or %d MiB",
                 SCENE_MAX_ITEMS, LOADER_MAX_MEMORY >> 20);
    report_hint(work->report, "'repeat' and aliases count each copy");
    return TEMPERA_BAD_INPUT;
}

tempera_status items_create(const site *here, const item_kind *kind, source_place place, item **out)
{
    tempera_scene *scene = here->work->scene;
    // The scene itself is an item too.
    if (scene->items.count > SCENE_MAX_ITEMS ||
        scene->pool.total + here->work->pool.total > LOADER_MAX_MEMORY)
        return refuse_bulk(here->work, place);
    scene->pool.settled = scene->pool.total;
    *out = ARENA_NEW(&scene->pool, item, 1);
    TRY(status_of_memory(*out));
    **out = (item){.kind = kind,
                   .span = here->span,
                   .parent = here->parent,
                   .view = here->view,
                   .owner = here->owner,
                   .place = place,
                   .index = (uint32_t)scene->items.count,
                   .is_in_world = here->is_in_world};
    return status_of_memory(ARRAY_PUSH(&scene->items, *out));
}

static tempera_status load_item(const site *here, sequence *row, const node *given);

static tempera_status load_into(const site *here, sequence *row, const char *name, const node *list)
{
    if (!list || node_is_empty(list))
        return TEMPERA_OK;
    if (list->type != NODE_LIST) {
        here->work->lost_items = true;
        report_wrong_node(list, name, "a list of items", here->work->report);
        return report_hint(here->work->report, "start each item with '- '");
    }
    for (uint32_t i = 0; i < list->count; i++) {
        TRY(loader_go_on(here->work, load_item(here, row, list->items[i])));
        row->delay += row->is_of_copies ? 0 : row->stagger;
    }
    row->delay += row->is_of_copies ? row->stagger : 0;
    return TEMPERA_OK;
}

/// Loads the items of a group, or one copy of a repeat's, in the scope of its vars.
static tempera_status load_with_vars(const site *outer, sequence *row)
{
    const node *keys = outer->parent->keys.written;
    name_scope names = {.outer = outer->names};
    site here = *outer;
    if (node_find(keys, scene_vars_key.name)) {
        here.names = &names;
        TRY(variables_declare(&here, keys, &names));
        TRY(variables_finish(&here, keys));
    }
    return load_into(&here, row, structure_items_key.name,
                     node_find(keys, structure_items_key.name));
}

/// Frees the sequence.
static tempera_status keep_list(const site *here, sequence *row, tempera_status status,
                                item_list *out)
{
    if (status == TEMPERA_OK && row->items.count) {
        out->items =
            arena_copy(site_pool(here), row->items.items, row->items.count * sizeof(item *));
        out->count = out->items ? (uint32_t)row->items.count : 0;
        status = status_of_memory(out->items);
    }
    ARRAY_FREE(&row->items);
    return status;
}

tempera_status items_load(const site *here, const char *name, const node *list,
                          view_loader *load_view, item_list *out)
{
    sequence row = {.load_view = load_view, .last_end = here->span->start};
    return keep_list(here, &row, load_into(here, &row, name, list), out);
}

/// Stops at the first round with an error, since the others would say the same.
static tempera_status unroll(const site *inside, const item *subject, sequence *row)
{
    loader *work = inside->work;
    item_context context = loader_context(work, subject);
    int32_t count = key_integer(&context, &repeat_count_key);
    const char *name = key_string(&context, &repeat_name_key);
    const node *list = key_node(&context, &structure_items_key);
    if (!is_spelled_as_name(name))
        return key_error(&context, &repeat_name_key, "'as' needs a name, such as i");
    if (!list || node_is_empty(list) || (list->type == NODE_LIST && !list->count))
        return TEMPERA_OK;
    if ((size_t)count + work->scene->items.count > SCENE_MAX_ITEMS + 1)
        return refuse_bulk(work, key_place(&context, &repeat_count_key));

    variable counter = {.state = VARIABLE_READY};
    name_scope names = {.outer = inside->names};
    TRY(status_of_memory(
        name_map_put(&names.variables, &work->pool, name, strlen(name), &counter)));
    site here = *inside;
    here.names = &names;
    uint32_t errors = work->error_count;
    for (int32_t i = 0; i < count && work->error_count == errors; i++) {
        TRY(expression_of_value(&work->pool, value_number(i), NO_PLACE, &counter.known.compiled));
        TRY(load_with_vars(&here, row));
    }
    work->lost_items |= work->error_count > errors;
    return TEMPERA_OK;
}

/// The sequence of a group's or repeat's items. With a stagger, they take over its `enter`.
static sequence sequence_within(const site *inside, item *holder, const sequence *outer)
{
    item_context context = loader_context(inside->work, holder);
    sequence row = {.load_view = outer->load_view, .last_end = inside->span->start};
    row.is_of_copies = holder->kind == &repeat_kind;
    row.stagger = key_number_or(&context, &stagger_key,
                                row.is_of_copies && !outer->is_of_copies ? outer->stagger : 0);
    if (row.stagger > 0) {
        row.enter = holder->enter;
        holder->enter = NULL;
    }
    return row;
}

static tempera_status load_repeat(const site *inside, item *subject, sequence *outer)
{
    if (outer->allowed && node_find(subject->keys.written, stagger_key.name))
        return report_error(inside->work->report, subject->place,
                            "'stagger' is not for the items of a '%s'", subject->owner->kind->name);
    if (outer->allowed)
        return unroll(inside, subject, outer);
    sequence row = sequence_within(inside, subject, outer);
    // Unless it has a start of its own, its first item can follow the one before the repeat.
    if (subject->span == subject->parent->span)
        row.last_end = outer->last_end;
    TRY(keep_list(inside, &row, unroll(inside, subject, &row), &subject->children));
    // In a staggered group, each of its copies has taken a turn.
    if (outer->stagger > 0 && !outer->is_of_copies)
        outer->delay += row.delay - row.stagger;
    return TEMPERA_OK;
}

/// The lists that a kind draws itself, such as a simulation's balls.
static tempera_status load_owned(site owned, const item *subject, const settings_draft *draft,
                                 view_loader *load_view)
{
    owned.owner = subject;
    const site *inside = &owned;
    for (uint32_t i = 0; i < subject->keys.count; i++) {
        setting *list = &draft->settings[i];
        if (list->key->type != KEY_ITEMS || list->key->flags & KEY_DEFERRED)
            continue;
        sequence row = {
            .allowed = list->key->kinds, .load_view = load_view, .last_end = inside->span->start};
        item_list made = {0};
        bool is_one = list->key->flags & KEY_SHORTHAND && list->written->type == NODE_MAP;
        TRY(keep_list(inside, &row,
                      is_one ? load_item(inside, &row, list->written)
                             : load_into(inside, &row, list->key->name, list->written),
                      &made));
        list->items = made.items;
        list->count = made.count;
    }
    return TEMPERA_OK;
}

static tempera_status load_contents(const site *here, item *subject, const item_map *keys,
                                    sequence *row)
{
    site inside = *here;
    inside.parent = subject;
    inside.span = subject->span;
    const item_kind *kind = subject->kind;
    for (const item *holder = subject; kind == &view_kind && holder; holder = holder->parent)
        if (holder->kind == &morph_kind)
            return report_error(here->work->report, subject->place, "a 'morph' cannot hold a view");
    if (kind == &view_kind)
        return row->load_view(&inside, subject, keys->stage_keys);
    if (kind == &repeat_kind)
        return load_repeat(&inside, subject, row);
    TRY(load_owned(inside, subject, &keys->draft, row->load_view));
    if (kind != &overlay_group_kind && kind != &world_group_kind && kind != &morph_kind)
        return TEMPERA_OK;
    TRY(kinds_add_defaults(&inside, subject->keys.written));
    sequence items = sequence_within(&inside, subject, row);
    return keep_list(&inside, &items, load_with_vars(&inside, &items), &subject->children);
}

static tempera_status run_load_hook(loader *work, item *subject)
{
    const item_kind *kind = subject->kind;
    tempera_scene *scene = work->scene;
    item_context context = loader_context(work, subject);
    if (kind == &morph_kind)
        load_set_length(&context, morph_length(&context));
    if (kind->load)
        item_fail(&context, kind->load(&context, &subject->data));
    TRY(item_status(&context));
    subject->step_index = (uint32_t)scene->stepped.count;
    return status_of_memory((!kind->prepare || ARRAY_PUSH(&scene->prepared, subject)) &&
                            (!kind->trace || ARRAY_PUSH(&scene->traced, subject)) &&
                            (!kind->stepper || ARRAY_PUSH(&scene->stepped, subject)));
}

static tempera_status build_item(const site *here, sequence *row, item *subject, const node *map)
{
    loader *work = here->work;
    uint32_t errors = work->error_count;
    item_map keys;
    TRY(item_map_compile(here, subject, map, row->last_end, &keys));
    bool needs_keys = subject->kind == &repeat_kind || subject->kind == &view_kind;
    if (needs_keys && work->error_count > errors) {
        work->lost_items = true;
        return TEMPERA_BAD_INPUT;
    }
    subject->enter = subject->enter ? subject->enter : row->enter;
    TRY(load_contents(here, subject, &keys, row));
    TRY(loader_status_since(work, errors));
    TRY(item_map_set_flags(here, subject));
    return run_load_hook(work, subject);
}

/// Nothing in an item outlasts its own duration.
static reach reach_of(const site *here, const item *subject)
{
    const span *time = subject->span;
    reach reached = here->work->reached;
    if (time != here->span && time->duration > 0)
        return (reach){.end = time->start + time->duration};
    double arrival = maths_max(subject->fade, subject->enter ? subject->enter->time : 0);
    if (time != here->span || arrival > 0)
        reached.pose = maths_max(reached.pose, time->start + arrival);
    return reached;
}

static tempera_status load_item(const site *here, sequence *row, const node *given)
{
    loader *work = here->work;
    const item_kind *kind = NULL;
    tempera_status status = kinds_find(here, row->allowed, given, &kind);
    work->lost_items |= status != TEMPERA_OK;
    TRY(status);
    uint32_t changes = work->change_count;
    site delayed = *here;
    if (row->delay > 0) {
        delayed.span = timeline_add_span(work, here->span, here->span->start + row->delay, 0);
        TRY(status_of_memory(delayed.span));
        work->change_count++;
    }
    item *subject;
    TRY(items_create(&delayed, kind, given->entries[0].key->place, &subject));
    if (!row->allowed || kind != &repeat_kind)
        TRY(status_of_memory(ARRAY_PUSH(&row->items, subject)));

    reach outer = work->reached;
    work->reached = (reach){0};
    status = build_item(&delayed, row, subject, given->entries[0].content);
    reach own = reach_of(here, subject);
    row->last_end = maths_max(subject->span->start, maths_max(own.pose, own.end));
    subject->end_time = row->last_end;
    subject->is_loaded = true;
    subject->varies = work->change_count != changes;
    work->reached = (reach){maths_max(outer.pose, own.pose), maths_max(outer.end, own.end)};
    return status;
}
