#include "renderer/codec/deflate/matches.h"

enum {
    WINDOW = 1 << 15, ///< The farthest that a match may reach back.
    HASHED_CHANGES = 3,
    MAX_CANDIDATES = 6,
    /// The search reads every byte, so it skips blocks that have more bytes than this per change.
    MAX_BYTES_PER_CHANGE = 256,
    MIN_CHANGES = 2048, ///< A smaller block takes little room anyway.

    // A stretch of changes from the middle of the block is sampled. It repeats if seven in ten of
    // them start a sequence of SAMPLE_LENGTH that came before. Below that, runs alone keep
    // a file within 1.5 times the size of libpng's, and are quicker.
    SAMPLE_CHANGES = 512,
    SAMPLE_LENGTH = 4,
};

/// Of the residuals from `first` on, and the gaps between them: Fibonacci hashing.
static uint32_t hash_changes(const change_list *changes, size_t first, size_t count)
{
    uint64_t hash = changes->residuals[first];
    for (size_t i = first + 1; i < first + count; i++)
        hash =
            hash * 0x9E3779B97F4A7C15u + (changes->residuals[i] | (uint64_t)changes->gaps[i] << 32);
    return (uint32_t)(hash * 0x9E3779B97F4A7C15u >> 32);
}

/// Whether nine in ten of the changes' bytes are within two levels of what was predicted.
static bool is_smooth(const block_counts *counts)
{
    uint64_t all = 0, small = 0;
    for (uint32_t byte = 0; byte < 256; byte++) {
        all += counts->bytes[byte];
        small += (uint8_t)(byte + 2) <= 4 ? counts->bytes[byte] : 0;
    }
    return 10 * small >= 9 * all;
}

bool changes_repeat(const change_list *changes, const block_counts *counts)
{
    size_t size = (size_t)changes->row_count * (size_t)changes->width * changes->channels;
    if (changes->count < MIN_CHANGES || size > (size_t)changes->count * MAX_BYTES_PER_CHANGE ||
        !is_smooth(counts))
        return false;
    // As many changes as a window holds on average come first, to fill the table.
    size_t first = changes->count / 2, history = (size_t)changes->count * WINDOW / size,
           repeats = 0;
    uint32_t seen[1 << MATCH_HASH_BITS] = {0};
    for (size_t i = history < first ? first - history : 0; i < first + SAMPLE_CHANGES; i++) {
        uint32_t hash = hash_changes(changes, i, SAMPLE_LENGTH),
                 *slot = &seen[hash >> (32 - MATCH_HASH_BITS)];
        repeats += i >= first && *slot == hash;
        *slot = hash;
    }
    return 10 * repeats >= 7 * SAMPLE_CHANGES;
}

static void index_changes(match_finder *finder, const change_list *changes)
{
    uint32_t *places = finder->places.items, *latest = finder->latest.items, place = 0;
    for (uint32_t y = 0, i = 0; y < changes->row_count; y++) {
        for (place++; i < changes->rows[y].end; i++, place += changes->channels)
            places[i] = place += changes->gaps[i] * changes->channels;
        place += changes->rows[y].last_gap * changes->channels;
    }
    memset(latest, 0, sizeof *latest << MATCH_HASH_BITS);
    for (uint32_t i = 0; i + HASHED_CHANGES <= changes->count; i++) {
        uint32_t *slot =
            &latest[hash_changes(changes, i, HASHED_CHANGES) >> (32 - MATCH_HASH_BITS)];
        finder->earlier.items[i] = *slot;
        *slot = i + 1;
    }
}

/// How many bytes from `at` equal those `distance` before them, up to `limit`.
static uint32_t equal_bytes(const uint8_t *at, uint32_t distance, uint32_t limit)
{
    uint32_t length = 0;
    for (uint64_t own, other; length + sizeof own <= limit; length += sizeof own) {
        memcpy(&own, at + length, sizeof own);
        memcpy(&other, at + length - distance, sizeof other);
        if (own != other)
            return length + (uint32_t)__builtin_ctzll(own ^ other) / 8;
    }
    while (length < limit && at[length] == (at - distance)[length])
        length++;
    return length;
}

/// Adds bytes as they are, or as runs of the byte before.
static void add_plain(match_finder *finder, const uint8_t *bytes, uint32_t at, uint32_t end)
{
    lz_token *next = finder->tokens.items + finder->tokens.count;
    while (at < end) {
        uint32_t run = at && end - at >= MIN_MATCH && bytes[at] == bytes[at - 1]
                           ? equal_bytes(bytes + at, 1, end - at < MAX_MATCH ? end - at : MAX_MATCH)
                           : 0;
        *next++ = run > MIN_MATCH ? (lz_token){(uint16_t)run, 1} : (lz_token){bytes[at], 0};
        at += run > MIN_MATCH ? run : 1;
    }
    finder->tokens.count = (size_t)(next - finder->tokens.items);
}

typedef struct {
    uint32_t start, end, distance;
} byte_match;

/// The match that goes furthest from a change. It is extended back as far as `written`.
static byte_match best_match(const match_finder *finder, const uint8_t *bytes, uint32_t size,
                             uint32_t change, uint32_t written)
{
    uint32_t place = finder->places.items[change],
             limit = size - place < MAX_MATCH ? size - place : MAX_MATCH;
    byte_match best = {place, place, 0};
    uint32_t other = finder->earlier.items[change];
    for (int tries = MAX_CANDIDATES; other && tries && best.end < place + limit;
         tries--, other = finder->earlier.items[other - 1]) {
        uint32_t distance = place - finder->places.items[other - 1];
        if (distance > WINDOW)
            break;
        uint32_t end = place + equal_bytes(bytes + place, distance, limit);
        if (end > best.end)
            best = (byte_match){place, end, distance};
    }
    while (best.distance && best.start > written && best.start > best.distance &&
           bytes[best.start - 1] == bytes[best.start - 1 - best.distance])
        best.start--;
    best.end = best.end - best.start > MAX_MATCH ? best.start + MAX_MATCH : best.end;
    return best;
}

bool find_matches(match_finder *finder, const change_list *changes, const uint8_t *bytes,
                  size_t size)
{
    // A change takes at most a match, its own bytes, and three literals at each end of a run.
    size_t max_tokens = ((size_t)changes->count + changes->row_count) * 12 + size / MAX_MATCH;
    if (!ARRAY_RESERVE(&finder->places, changes->count) ||
        !ARRAY_RESERVE(&finder->earlier, changes->count) ||
        !ARRAY_RESERVE(&finder->latest, 1 << MATCH_HASH_BITS) ||
        !ARRAY_RESERVE(&finder->tokens, max_tokens))
        return false;
    index_changes(finder, changes);
    finder->tokens.count = 0;
    const uint32_t *places = finder->places.items;
    uint32_t written = 0;
    for (uint32_t i = 0; i + HASHED_CHANGES <= changes->count; i++) {
        if (places[i] < written)
            continue;
        byte_match match = best_match(finder, bytes, (uint32_t)size, i, written);
        // A far match costs about as many bits as two changes.
        if (match.end < places[i + 1] + changes->channels)
            continue;
        add_plain(finder, bytes, written, match.start);
        finder->tokens.items[finder->tokens.count++] =
            (lz_token){(uint16_t)(match.end - match.start), (uint16_t)match.distance};
        written = match.end;
    }
    add_plain(finder, bytes, written, (uint32_t)size);
    return true;
}

void match_finder_free(match_finder *finder)
{
    ARRAY_FREE(&finder->places);
    ARRAY_FREE(&finder->earlier);
    ARRAY_FREE(&finder->latest);
    ARRAY_FREE(&finder->tokens);
}
