// A hash table from names to pointers, kept in an arena. A zeroed map is empty.
#pragma once
#include <stdbool.h>

#include "base/arena.h"
#include "base/suggest.h"

typedef struct {
    const char *name; ///< NULL in a free entry.
    size_t size;
    void *content;
} name_entry;

typedef struct {
    name_entry *entries;
    size_t count, capacity;
} name_map;

/// NULL if the name is not there.
void *name_map_find(const name_map *map, const char *name, size_t size);

/// Adds or replaces. The name is borrowed. False if memory ran out.
bool name_map_put(name_map *map, arena *pool, const char *name, size_t size, void *content);

/// For a map that serves as a cache: a pointer, NULL at first, that stays where it is. The name is
/// copied. NULL if memory ran out.
void **name_map_slot(name_map *map, arena *pool, const void *name, size_t size);

/// Offers every name, which must then be a string.
void name_map_offer(const name_map *map, suggestion *search);
