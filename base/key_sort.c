#include "base/key_sort.h"

#include <string.h>

enum {
    DIGIT_BITS = 11, ///< Three passes cover a key, and the counts fit the first-level cache.
    DIGITS = 1 << DIGIT_BITS,
    FEW_ENTRIES = 96, ///< Up to here, insertion costs less than the passes over the counts.
};

static void sort_by_insertion(keyed_index *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        keyed_index moving = entries[i];
        size_t at = i;
        for (; at && entries[at - 1].key > moving.key; at--)
            entries[at] = entries[at - 1];
        entries[at] = moving;
    }
}

static void sort_by_digit(const keyed_index *from, keyed_index *to, size_t count, unsigned shift)
{
    uint32_t starts[DIGITS] = {0};
    for (size_t i = 0; i < count; i++)
        starts[from[i].key >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & (DIGITS - 1)]++] = from[i];
}

bool key_sort(key_sorter *sorter, unsigned bits)
{
    size_t count = sorter->entries.count;
    if (count <= FEW_ENTRIES) {
        sort_by_insertion(sorter->entries.items, count);
        return true;
    }
    if (!ARRAY_RESERVE(&sorter->spare, count))
        return false;
    keyed_index *from = sorter->entries.items, *to = sorter->spare.items;
    for (unsigned shift = 0; shift < bits; shift += DIGIT_BITS) {
        sort_by_digit(from, to, count, shift);
        keyed_index *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != sorter->entries.items)
        memcpy(to, from, count * sizeof *from);
    return true;
}

void key_sorter_free(key_sorter *sorter)
{
    ARRAY_FREE(&sorter->entries);
    ARRAY_FREE(&sorter->spare);
}
