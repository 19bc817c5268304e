// Deflate blocks. Most hold only bytes and runs of zeros: a zero, then matches one byte back.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "renderer/codec/deflate/bits.h"

enum {
    MIN_MATCH = 3,
    MAX_MATCH = 258,
    MAX_TOKEN_BYTES = 6,
    MAX_MATCHES_AT_ONCE = MAX_CODE_BITS / 2,
    BLOCK_MAX_OVERHEAD = 640, ///< Bytes for a block's start and end, and to align the stream.
};

/// A block's histogram. A run of zeros is coded as a short run and then some matches of MAX_MATCH.
typedef struct {
    uint32_t bytes[256];
    uint32_t short_runs[MAX_MATCH + 1];
    uint32_t longest_matches;
    bool is_estimate; ///< Then every symbol needs a code, even if its count is zero.
} block_counts;

typedef struct {
    bit_code bytes[256];
    bit_code short_runs[MAX_MATCH + 2]; ///< The last is too long to write: it forces the slow path.
    bit_code longest_matches[MAX_MATCHES_AT_ONCE + 1];
    uint32_t matches_at_once;
    bit_code end;
    bool are_short; ///< Two pixels' codes seldom overflow a word, as in smooth shading.
} block_codes;

static inline uint32_t longest_matches_in(uint32_t run)
{
    return (run - (run > 0)) / MAX_MATCH;
}

static inline void block_count_run(block_counts *counts, uint32_t run, uint32_t times)
{
    uint32_t matches = longest_matches_in(run);
    counts->short_runs[run - matches * MAX_MATCH] += times;
    counts->longest_matches += matches * times;
}

/// Starts a block that is not the last, with codes that suit the counts. Some byte must be counted.
void block_begin(bit_writer *out, const block_counts *counts, block_codes *codes);

static inline void block_put_run(bit_writer *out, const block_codes *codes, uint32_t run)
{
    uint32_t matches = longest_matches_in(run);
    bits_put(out, codes->short_runs[run - matches * MAX_MATCH]);
    for (; matches > codes->matches_at_once; matches -= codes->matches_at_once)
        bits_put(out, codes->longest_matches[codes->matches_at_once]);
    bits_put(out, codes->longest_matches[matches]);
}

/// A literal byte; or, if `distance` is not zero, the length of a match.
typedef struct {
    uint16_t value, distance;
} lz_token;

/// A whole block that is not the last, of any tokens.
void block_put_tokens(bit_writer *out, const lz_token *tokens, size_t count);

/// After a block's end, adds an empty one that stops on a byte, so that streams can be joined.
void block_align(bit_writer *out);
