// Disjoint sets of indices (union-find), as a forest: each index has a parent, and the root of a
// tree, which is its own parent, stands for the set.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// Makes each index a set by itself.
static inline void union_find_reset(uint32_t *parents, size_t count)
{
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
}

/// It halves the path on the way, which keeps the trees shallow.
static inline uint32_t union_find_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

/// The root of b's set becomes that of both.
static inline void union_find_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = union_find_root(parents, a);
    parents[a] = union_find_root(parents, b);
}
