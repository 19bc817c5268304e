// Memory for many small things that die together. A zeroed arena is empty.
#pragma once
#include <stddef.h>

typedef struct arena_block arena_block;

typedef struct {
    arena_block *newest;
    size_t used;    ///< Bytes taken from the newest block.
    size_t total;   ///< Bytes held in all, for those who enforce a limit.
    size_t settled; ///< The owner's mark in `total`: a limit counts only the bytes past it.
} arena;

/// Zeroed memory for `count` things, aligned for a double or a pointer; NULL if memory ran out.
void *arena_take(arena *pool, size_t count, size_t size);
#define ARENA_NEW(pool, type, count) ((type *)arena_take((pool), (count), sizeof(type)))

/// A copy followed by a zero byte, so that it serves for strings too; NULL if memory ran out.
void *arena_copy(arena *pool, const void *bytes, size_t size);
char *arena_copy_text(arena *pool, const char *text);

/// Forgets what was taken since `earlier` was copied from it.
void arena_rewind(arena *pool, const arena *earlier);

/// Forgets everything but keeps a block, so that a loop soon stops allocating.
void arena_reset(arena *pool);
void arena_free(arena *pool);
