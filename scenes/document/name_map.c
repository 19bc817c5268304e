#include "scenes/document/name_map.h"

#include <string.h>

#include "base/random.h"

static name_entry *entry_for(const name_map *map, const char *name, size_t size)
{
    for (size_t at = (size_t)hash_name(name, size);; at++) {
        name_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->name || (entry->size == size && memcmp(entry->name, name, size) == 0))
            return entry;
    }
}

void *name_map_find(const name_map *map, const char *name, size_t size)
{
    return map->count ? entry_for(map, name, size)->content : NULL;
}

static bool grow(name_map *map, arena *pool)
{
    name_map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 8};
    grown.entries = ARENA_NEW(pool, name_entry, grown.capacity);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name)
            *entry_for(&grown, map->entries[i].name, map->entries[i].size) = map->entries[i];
    *map = grown;
    return true;
}

bool name_map_put(name_map *map, arena *pool, const char *name, size_t size, void *content)
{
    if (2 * map->count >= map->capacity && !grow(map, pool))
        return false;
    name_entry *entry = entry_for(map, name, size);
    map->count += !entry->name;
    *entry = (name_entry){name, size, content};
    return true;
}

void **name_map_slot(name_map *map, arena *pool, const void *name, size_t size)
{
    void **slot = name_map_find(map, name, size);
    if (slot)
        return slot;
    slot = ARENA_NEW(pool, void *, 1);
    const char *kept = arena_copy(pool, name, size);
    return slot && kept && name_map_put(map, pool, kept, size, slot) ? slot : NULL;
}

void name_map_offer(const name_map *map, suggestion *search)
{
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].name)
            suggestion_offer(search, map->entries[i].name);
}
