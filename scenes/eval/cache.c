#include "scenes/eval/cache.h"

#include <string.h>

#include "base/random.h"

enum {
    // Past either, unused things are forgotten. A face takes about 100 bytes.
    AMPLE_ENTRIES = 256,
    AMPLE_FACES = 600000,
    MIN_BUCKETS = 64,
};

struct cache_entry {
    cache_entry *next; ///< In its bucket.
    const cached_kind *kind;
    void *thing;
    uint64_t hash, last_used;
    size_t face_count, number_count;
    double numbers[];
};

static uint64_t hash_of(cache_key key)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < key.count; i++) {
        uint64_t bits;
        memcpy(&bits, &key.numbers[i], sizeof bits);
        hash = random_bits(&(random_stream){hash ^ bits});
    }
    return hash;
}

static bool matches(const cache_entry *entry, cache_key key)
{
    return entry->kind == key.kind && entry->number_count == key.count &&
           memcmp((const char *)entry->numbers, key.numbers, key.count * sizeof(double)) == 0;
}

static cache_entry **bucket_of(const geometry_cache *cache, uint64_t hash)
{
    return &cache->buckets.items[hash & (cache->buckets.count - 1)];
}

static void link_entry(geometry_cache *cache, cache_entry *entry)
{
    cache_entry **bucket = bucket_of(cache, entry->hash);
    entry->next = *bucket;
    *bucket = entry;
}

static bool double_buckets(geometry_cache *cache)
{
    size_t old = cache->buckets.count, count = old ? 2 * old : MIN_BUCKETS;
    if (!ARRAY_RESIZE(&cache->buckets, count))
        return false;
    for (size_t i = old; i < count; i++)
        cache->buckets.items[i] = NULL;
    for (size_t i = 0; i < old; i++) {
        cache_entry *chain = cache->buckets.items[i];
        cache->buckets.items[i] = NULL;
        for (cache_entry *next; chain; chain = next) {
            next = chain->next;
            link_entry(cache, chain);
        }
    }
    return true;
}

static void destroy_entry(cache_entry *entry)
{
    if (entry->thing)
        entry->kind->release(entry->thing);
    free(entry->thing);
    free(entry);
}

static tempera_status add_entry(geometry_cache *cache, cache_key key, const void *recipe,
                                const void **out)
{
    cache_entry *entry = malloc(sizeof *entry + key.count * sizeof(double));
    TRY(status_of_memory(entry));
    *entry = (cache_entry){.kind = key.kind,
                           .thing = calloc(1, key.kind->size),
                           .hash = hash_of(key),
                           .last_used = cache->generation,
                           .number_count = key.count};
    memcpy(entry->numbers, key.numbers, key.count * sizeof(double));
    tempera_status status = entry->thing ? key.kind->build(recipe, entry->thing, &entry->face_count)
                                         : TEMPERA_NO_MEMORY;
    if (status != TEMPERA_OK) {
        destroy_entry(entry);
        return status;
    }
    link_entry(cache, entry);
    cache->entry_count++;
    cache->face_count += entry->face_count;
    *out = entry->thing;
    return TEMPERA_OK;
}

tempera_status cache_find(geometry_cache *cache, cache_key key, const void *recipe,
                          const void **out)
{
    if (cache->entry_count >= cache->buckets.count)
        TRY(status_of_memory(double_buckets(cache)));
    for (cache_entry *entry = *bucket_of(cache, hash_of(key)); entry; entry = entry->next) {
        if (matches(entry, key)) {
            entry->last_used = cache->generation;
            *out = entry->thing;
            return TEMPERA_OK;
        }
    }
    return add_entry(cache, key, recipe, out);
}

static void forget_before(geometry_cache *cache, uint64_t generation)
{
    for (size_t i = 0; i < cache->buckets.count; i++) {
        for (cache_entry **link = &cache->buckets.items[i]; *link;) {
            cache_entry *entry = *link;
            if (entry->last_used >= generation) {
                link = &entry->next;
                continue;
            }
            *link = entry->next;
            cache->entry_count--;
            cache->face_count -= entry->face_count;
            destroy_entry(entry);
        }
    }
}

void cache_next_frame(geometry_cache *cache)
{
    if (cache->entry_count > AMPLE_ENTRIES || cache->face_count > AMPLE_FACES)
        forget_before(cache, cache->generation);
    cache->generation++;
}

void cache_free(geometry_cache *cache)
{
    forget_before(cache, UINT64_MAX);
    ARRAY_FREE(&cache->buckets);
}
