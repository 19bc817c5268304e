// Seeded random numbers and hashes, the same on every machine.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// The SplitMix64 generator (Steele, Lea and Flood, 2014). Any state is a good seed.
typedef struct {
    uint64_t state;
} random_stream;

static inline uint64_t random_bits(random_stream *stream)
{
    uint64_t bits = stream->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/// In [low, high).
static inline double random_between(random_stream *stream, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(stream) >> 11) * 0x1p-53);
}

/// In [0, count).
static inline uint32_t random_below(random_stream *stream, uint32_t count)
{
    return (uint32_t)((random_bits(stream) >> 32) * count >> 32);
}

/// For tables of names: 64-bit FNV-1a.
static inline uint64_t hash_name(const char *name, size_t size)
{
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (uint8_t)name[i]) * 0x100000001B3u;
    return hash;
}
