// A stable sort of indices by whole-number keys, in time proportional to their count.
#pragma once
#include <stdint.h>

#include "base/array.h"

typedef struct {
    uint32_t key, index;
} keyed_index;

/// Fill `entries`, then sort. A zeroed sorter is empty.
typedef struct {
    ARRAY(keyed_index) entries, spare;
} key_sorter;

/// Puts the entries in rising order of keys, which have only `bits` bits. False if memory ran out.
bool key_sort(key_sorter *sorter, unsigned bits);

void key_sorter_free(key_sorter *sorter);
