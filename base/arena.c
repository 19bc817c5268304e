#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 8,
    MIN_BLOCK = 16 << 10,
    MAX_BLOCK = 8 << 20, ///< Blocks double up to this, which bounds the unused end of the last.
};

struct arena_block {
    arena_block *older;
    size_t size;
    unsigned char bytes[];
};

static arena_block *add_block(arena *pool, size_t needed)
{
    size_t size = pool->total < MAX_BLOCK ? pool->total + MIN_BLOCK : MAX_BLOCK;
    if (size < needed)
        size = needed;
    arena_block *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    *block = (arena_block){.older = pool->newest, .size = size};
    *pool = (arena){.newest = block, .total = pool->total + size, .settled = pool->settled};
    return block;
}

void *arena_take(arena *pool, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        return NULL;
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    arena_block *block = pool->newest;
    if (!block || block->size - pool->used < bytes)
        block = add_block(pool, bytes);
    if (!block)
        return NULL;
    void *taken = block->bytes + pool->used;
    pool->used += bytes;
    return memset(taken, 0, bytes);
}

void *arena_copy(arena *pool, const void *bytes, size_t size)
{
    void *copy = arena_take(pool, size + 1, 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

char *arena_copy_text(arena *pool, const char *text)
{
    return arena_copy(pool, text, strlen(text));
}

static void free_blocks(arena_block *block, const arena_block *kept)
{
    while (block != kept) {
        arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_rewind(arena *pool, const arena *earlier)
{
    free_blocks(pool->newest, earlier->newest);
    *pool = *earlier;
}

void arena_reset(arena *pool)
{
    if (!pool->newest)
        return;
    free_blocks(pool->newest->older, NULL);
    pool->newest->older = NULL;
    pool->used = 0;
    pool->total = pool->newest->size;
}

void arena_free(arena *pool)
{
    free_blocks(pool->newest, NULL);
    *pool = (arena){0};
}
