// Writing a block's changes as codes. Compiled for each instruction set.
#pragma once
#include "renderer/codec/deflate/changes.h"

/// A run of zeros and the pixel after it, if they are not too long to join.
typedef struct {
    uint64_t bits, length; ///< Only the lowest byte of the length counts.
} joined_code;

SIMD_INLINE joined_code code_of_change(const block_codes *codes, uint32_t gap,
                                       const pixel *residual, uint32_t channels)
{
    const uint8_t *bytes = (const uint8_t *)residual;
    uint32_t run = gap * channels;
    bit_code zeros = codes->short_runs[run <= MAX_MATCH ? run : MAX_MATCH + 1];
    joined_code code = {zeros, zeros};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < channels; i++) {
        code.bits = bits_then(code.bits, codes->bytes[bytes[i]]);
        code.length += codes->bytes[bytes[i]];
    }
    return code;
}

/// False, having written nothing, if it does not fit.
SIMD_INLINE bool put_joined(bit_writer *out, joined_code code)
{
    uint32_t total = code_length(out->count + code.length);
    if (__builtin_expect(total > MAX_BITS, 0))
        return false;
    out->pending = out->pending >> (code.length & 63) | code.bits;
    bits_flush(out, total);
    return true;
}

SIMD_INLINE void put_change(bit_writer *out, const block_codes *codes, uint32_t gap,
                            const pixel *residual, uint32_t channels)
{
    if (put_joined(out, code_of_change(codes, gap, residual, channels)))
        return;
    block_put_run(out, codes, gap * channels);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < channels; i++)
        bits_put(out, codes->bytes[((const uint8_t *)residual)[i]]);
}

SIMD_INLINE void put_two_changes(bit_writer *out, const block_codes *codes, const uint16_t gaps[2],
                                 const pixel residuals[2], uint32_t channels)
{
    joined_code first = code_of_change(codes, gaps[0], residuals, channels);
    joined_code second = code_of_change(codes, gaps[1], residuals + 1, channels);
    if (put_joined(out, (joined_code){first.bits >> (second.length & 63) | second.bits,
                                      first.length + second.length}))
        return;
    for (int i = 0; i < 2; i++)
        put_change(out, codes, gaps[i], residuals + i, channels);
}

SIMD_INLINE void put_rows_of(uint32_t channels, bit_writer *out, const change_list *changes,
                             const block_codes *codes)
{
    bit_writer writer = *out;
    const uint16_t *gap = changes->gaps;
    const pixel *residual = changes->residuals;
    for (uint32_t y = 0; y < changes->row_count; y++) {
        changed_row row = changes->rows[y];
        const uint16_t *end = changes->gaps + row.end;
        bits_put(&writer, codes->bytes[row.filter]);
        const uint16_t *pairs_end = codes->are_short ? end - (end - gap) % 2 : gap;
        for (; gap < pairs_end; gap += 2, residual += 2)
            put_two_changes(&writer, codes, gap, residual, channels);
        for (; gap < end; gap++, residual++)
            put_change(&writer, codes, *gap, residual, channels);
        block_put_run(&writer, codes, row.last_gap * channels);
    }
    *out = writer;
}

static void put_rows(bit_writer *out, const change_list *changes, const block_codes *codes)
{
    if (changes->channels == 3)
        put_rows_of(3, out, changes, codes);
    else
        put_rows_of(4, out, changes, codes);
}
