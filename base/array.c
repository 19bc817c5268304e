#include "base/array.h"

#include <stdint.h>
#include <string.h>

enum {
    MIN_CAPACITY = 16
};

bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size)
{
    size_t grown = *capacity + *capacity / 2;
    if (grown < total)
        grown = total;
    if (grown < MIN_CAPACITY)
        grown = MIN_CAPACITY;
    if (grown > PTRDIFF_MAX / item_size)
        return false;

    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}
