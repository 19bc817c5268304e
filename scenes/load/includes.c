// Laying one map of keys over another, as `include`, `defaults` and a view's `file` do.
#include <string.h>
#include <sys/stat.h>

#include "scenes/document/hints.h"
#include "scenes/load/inputs.h"
#include "scenes/model/scene_keys.h"

enum {
    MAX_INCLUDES = 256
};

static tempera_status join_lists(loader *work, const node *under, const node *over,
                                 const node **out)
{
    node joined = *over;
    joined.count += under->count;
    const node **items = ARENA_NEW(&work->scene->pool, const node *, joined.count);
    TRY(status_of_memory(items));
    for (uint32_t i = 0; i < joined.count; i++)
        items[i] = i < under->count ? under->items[i] : over->items[i - under->count];
    joined.items = items;
    *out = arena_copy(&work->scene->pool, &joined, sizeof joined);
    return status_of_memory(*out);
}

/// Keyframes and rotations are single values, though they are written as maps.
static bool is_plain_map(const node *key, const node *content)
{
    return content->type == NODE_MAP && !node_find(content, "keys") && !node_is(key, "rotate");
}

/// Settles a key that both maps have.
typedef tempera_status entry_merger(loader *work, const node *under, node_entry *over);

static tempera_status merge_entry(loader *work, const node *under, node_entry *over)
{
    if (under->type != NODE_SCALAR && node_is_empty(over->content))
        over->content = under;
    else if (is_plain_map(over->key, under) && is_plain_map(over->key, over->content))
        return includes_merge(work, under, over->content, &over->content);
    return TEMPERA_OK;
}

/// For the top of a scene. Further down, `world` and `keys` may be names that the user chose.
static tempera_status merge_scene_entry(loader *work, const node *under, node_entry *over)
{
    const node *key = over->key;
    bool holds_items = node_is(key, scene_world_key.name) || node_is(key, scene_overlay_key.name);
    bool holds_names = node_is(key, scene_vars_key.name) || node_is(key, scene_data_key.name);
    if (holds_items && under->type == NODE_LIST && over->content->type == NODE_LIST)
        return join_lists(work, under, over->content, &over->content);
    if (holds_names && under->type == NODE_MAP)
        return includes_merge(work, under, over->content, &over->content);
    return merge_entry(work, under, over);
}

static tempera_status merge_maps(loader *work, const node *under, const node *over,
                                 entry_merger *merge, const node **out)
{
    if (!under || under->type != NODE_MAP || over->type != NODE_MAP) {
        *out = under && node_is_empty(over) ? under : over;
        return TEMPERA_OK;
    }
    node merged = *over;
    node_entry *entries = ARENA_NEW(&work->scene->pool, node_entry, over->count + under->count);
    TRY(status_of_memory(entries));
    name_map by_name = {0};
    merged.count = 0;
    for (uint32_t i = 0; i < under->count + over->count; i++) {
        node_entry entry = i < under->count ? under->entries[i] : over->entries[i - under->count];
        node_entry *slot = name_map_find(&by_name, entry.key->text, entry.key->count);
        if (slot)
            TRY(merge(work, slot->content, &entry));
        else
            slot = &entries[merged.count++];
        *slot = entry;
        TRY(status_of_memory(
            name_map_put(&by_name, &work->pool, entry.key->text, entry.key->count, slot)));
    }
    merged.entries = entries;
    *out = arena_copy(&work->scene->pool, &merged, sizeof merged);
    return status_of_memory(*out);
}

tempera_status includes_merge(loader *work, const node *under, const node *over, const node **out)
{
    return merge_maps(work, under, over, merge_entry, out);
}

/// A scene's length replaces that of its files, whichever of the two keys each uses.
static tempera_status drop_length(loader *work, const node **map)
{
    node kept = **map;
    node_entry *entries = ARENA_NEW(&work->scene->pool, node_entry, kept.count);
    TRY(status_of_memory(entries));
    kept.count = 0;
    for (uint32_t i = 0; i < (*map)->count; i++) {
        node_entry entry = (*map)->entries[i];
        if (!node_is(entry.key, scene_frames_key.name) &&
            !node_is(entry.key, scene_duration_key.name))
            entries[kept.count++] = entry;
    }
    kept.entries = entries;
    *map = arena_copy(&work->scene->pool, &kept, sizeof kept);
    return status_of_memory(*map);
}

typedef struct {
    loader *work;
    const node *merged;
    uint32_t depth, count;
    struct {
        dev_t device;
        ino_t inode;
        bool is_open;
    } files[MAX_INCLUDES];
} gathering;

static tempera_status gather(gathering *all, const node *scene);

/// A file that two others include is taken once.
static tempera_status include_file(gathering *all, const char *path, source_place place)
{
    tempera_report *report = all->work->report;
    const node *scene;
    TRY(inputs_read_scene(all->work, path, place, &scene));
    struct stat about = {0};
    stat(path, &about);
    for (uint32_t i = 0; i < all->count; i++)
        if (all->files[i].device == about.st_dev && all->files[i].inode == about.st_ino)
            return all->files[i].is_open ? report_error(report, place, "'%s' includes itself", path)
                                         : TEMPERA_OK;
    if (all->count == MAX_INCLUDES || all->depth == LOADER_DEEPEST_FILES)
        return report_error(report, place, "includes pass the limit of %d files, %d deep",
                            MAX_INCLUDES, LOADER_DEEPEST_FILES);
    uint32_t index = all->count++;
    all->files[index].device = about.st_dev;
    all->files[index].inode = about.st_ino;
    all->files[index].is_open = true;
    all->depth++;
    TRY(gather(all, scene));
    all->depth--;
    all->files[index].is_open = false;
    return TEMPERA_OK;
}

static tempera_status include_named(gathering *all, const node *name)
{
    if (name->type != NODE_SCALAR || !name->count)
        return report_wrong_node(name, "include", "the name of a file", all->work->report);
    const char *path = inputs_path(all->work, name->place.source->name, name->text);
    TRY(status_of_memory(path));
    return include_file(all, path, name->place);
}

static tempera_status gather(gathering *all, const node *scene)
{
    const node *names = node_find(scene, scene_include_key.name);
    if (names && names->type == NODE_LIST)
        for (uint32_t i = 0; i < names->count; i++)
            TRY(include_named(all, names->items[i]));
    else if (names && !node_is_empty(names))
        TRY(include_named(all, names));
    bool has_length =
        node_find(scene, scene_frames_key.name) || node_find(scene, scene_duration_key.name);
    if (has_length && all->merged && all->merged->type == NODE_MAP)
        TRY(drop_length(all->work, &all->merged));
    return merge_maps(all->work, all->merged, scene, merge_scene_entry, &all->merged);
}

tempera_status includes_gather(loader *work, const node *scene, const node **merged)
{
    gathering all = {.work = work, .merged = *merged};
    TRY(gather(&all, scene));
    *merged = all.merged;
    return TEMPERA_OK;
}

tempera_status includes_gather_root(loader *work, const node *scene, const node **out)
{
    gathering all = {.work = work};
    for (size_t i = 0; i < work->def->include_count; i++)
        TRY(include_file(&all, work->def->includes[i], NO_PLACE));
    TRY(gather(&all, scene));
    *out = all.merged;
    return TEMPERA_OK;
}
