// A stable radix sort of indices by whole-number keys, in time proportional to their count.
#pragma once
#include <stdint.h>
#include <string.h>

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

/// Puts two zeros between each of ten bits, so that three such numbers interleave as a Morton code.
static inline uint32_t morton_spread(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

/// A key that falls as the number rises.
static inline uint32_t falling_key(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? bits : bits ^ 0x7FFFFFFFu;
}

static inline float number_of_falling_key(uint32_t key)
{
    uint32_t bits = key >> 31 ? key : key ^ 0x7FFFFFFFu;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}
