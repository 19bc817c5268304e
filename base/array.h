// Growable arrays. A zeroed array is empty; one that fails to grow keeps its contents.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof *(fixed))

#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/// Room for `total` items in all. False if memory ran out.
#define ARRAY_RESERVE(array, total)          \
    ((size_t)(total) <= (array)->capacity || \
     array_grow(&(array)->items, &(array)->capacity, (total), sizeof *(array)->items))

/// New items are not initialised. False if memory ran out.
#define ARRAY_RESIZE(array, total) (ARRAY_RESERVE(array, total) && ((array)->count = (total), true))

/// False if memory ran out.
#define ARRAY_PUSH(array, ...)                   \
    (ARRAY_RESERVE(array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/// qsort, which may not be given the NULL of an empty array.
#define ARRAY_SORT(array, compare)                                                           \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) \
                    : (void)0)

#define ARRAY_FREE(array) \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/// For the macros above: `items` is the address of the array's pointer.
bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size);

/// Asks the processor to fetch `size` bytes into its cache, ahead of their use.
static inline __attribute__((always_inline)) void prefetch_bytes(const void *first, size_t size)
{
    enum {
        CACHE_LINE = 64
    };
#pragma GCC unroll 5
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)first + offset);
}
