// Which of many boxes meet, by a hierarchical grid (Ericson, "Real-Time Collision Detection", 7.2).
// Each goes into a grid whose cells are just larger than itself, so that boxes of very unequal
// size, or very far apart, cost no more than others.
#pragma once
#include "base/array.h"
#include "base/vector.h"

enum {
    GRID_MAX_BOXES = 1 << 20,
    GRID_MAX_PAIRS = 1 << 23,
};

typedef struct {
    uint32_t a, b; ///< a < b
} index_pair;

typedef ARRAY(index_pair) index_pair_list;

static inline index_pair index_pair_of(uint32_t one, uint32_t other)
{
    return one < other ? (index_pair){one, other} : (index_pair){other, one};
}

/// For qsort: by a, then b.
int index_pair_order(const void *left, const void *right);

/// Replaces the list with the pairs of finite boxes that meet or touch, in order of a, then b. To
/// pass either limit is bad input.
tempera_status grid_find_pairs(const box2 *boxes, size_t count, index_pair_list *out);
