#include "renderer/codec/deflate/block.h"

#include "base/array.h"
#include "renderer/codec/deflate/huffman.h"

enum {
    END_SYMBOL = 256,
    MAX_MATCH_SYMBOL = 285,
    DISTANCE_SYMBOLS = 30,
    RUN_DISTANCE_CODES =
        2, ///< One would do, but two make a complete code, which every reader takes.
    MAX_LENGTHS = HUFFMAN_MAX_SYMBOLS + DISTANCE_SYMBOLS,

    // The alphabet in which a block's code lengths are sent.
    REPEAT_LENGTH = 16,
    FEW_ZEROS = 17,
    MANY_ZEROS = 18,
    LENGTH_SYMBOLS = 19,
    MAX_LENGTH_CODE_BITS = 7,
};

/// Bits in a byte's code, on average. Above it, two pixels' codes too seldom fit in one write.
static const double SHORT_CODE = 5;

typedef struct {
    uint32_t symbol;
    bit_code extra;
} symbol_and_extra;

/// For a match shorter than MAX_MATCH (RFC 1951, 3.2.5).
static symbol_and_extra match_symbol(uint32_t length)
{
    uint32_t excess = length - MIN_MATCH;
    uint32_t extra_bits = 29 - (uint32_t)__builtin_clz(excess | 4);
    return (symbol_and_extra){END_SYMBOL + 1 + 4 * extra_bits + (excess >> extra_bits),
                              code_of_bits(excess & ((1u << extra_bits) - 1), extra_bits)};
}

static void count_symbols(const block_counts *counts, uint32_t symbols[HUFFMAN_MAX_SYMBOLS])
{
    for (size_t i = 0; i < HUFFMAN_MAX_SYMBOLS; i++)
        symbols[i] = (i < END_SYMBOL ? counts->bytes[i] : 0) + counts->is_estimate;
    symbols[END_SYMBOL] = 1;
    symbols[MAX_MATCH_SYMBOL] += counts->longest_matches;
    uint32_t zeros = 0;
    for (uint32_t run = 1; run <= MIN_MATCH; run++)
        zeros += run * counts->short_runs[run];
    for (uint32_t run = MIN_MATCH + 1; run <= MAX_MATCH; run++) {
        zeros += counts->short_runs[run];
        symbols[match_symbol(run - 1).symbol] += counts->short_runs[run];
    }
    symbols[0] += zeros;
}

static void make_codes(const bit_code symbols[HUFFMAN_MAX_SYMBOLS], block_codes *codes)
{
    const bit_code one_back = code_of_bits(0, 1);
    memcpy(codes->bytes, symbols, sizeof codes->bytes);
    codes->end = symbols[END_SYMBOL];
    codes->short_runs[0] = 0;
    for (uint32_t run = 1; run <= MIN_MATCH; run++)
        codes->short_runs[run] = code_then(codes->short_runs[run - 1], symbols[0]);
    for (uint32_t run = MIN_MATCH + 1; run <= MAX_MATCH; run++) {
        symbol_and_extra match = match_symbol(run - 1);
        codes->short_runs[run] = code_then(code_then(symbols[0], symbols[match.symbol]),
                                           code_then(match.extra, one_back));
    }
    codes->short_runs[MAX_MATCH + 1] = MAX_BITS + 1;

    bit_code longest = code_then(symbols[MAX_MATCH_SYMBOL], one_back);
    uint32_t at_once = MAX_CODE_BITS / code_length(longest);
    codes->matches_at_once = at_once < MAX_MATCHES_AT_ONCE ? at_once : MAX_MATCHES_AT_ONCE;
    codes->longest_matches[0] = 0;
    for (uint32_t i = 0; i < codes->matches_at_once; i++)
        codes->longest_matches[i + 1] = code_then(codes->longest_matches[i], longest);
}

/// The next symbol of the run-length coded lengths (RFC 1951, 3.2.7). Advances *at past it.
static symbol_and_extra next_length_symbol(const uint8_t *lengths, uint32_t count, uint32_t *at)
{
    uint32_t first = *at, length = lengths[first], same = 1, limit = length ? 6 : 138;
    while (same < limit && first + same < count && lengths[first + same] == length)
        same++;
    if (same < 3 || (length && (first == 0 || lengths[first - 1] != length))) {
        ++*at;
        return (symbol_and_extra){length, 0};
    }
    *at += same;
    if (length)
        return (symbol_and_extra){REPEAT_LENGTH, code_of_bits(same - 3, 2)};
    if (same < 11)
        return (symbol_and_extra){FEW_ZEROS, code_of_bits(same - 3, 3)};
    return (symbol_and_extra){MANY_ZEROS, code_of_bits(same - 11, 7)};
}

static void put_header(bit_writer *out, const bit_code symbols[HUFFMAN_MAX_SYMBOLS],
                       const bit_code *distances, uint32_t distance_count)
{
    enum {
        NOT_LAST_WITH_OWN_CODES = 2 << 1
    };
    static const uint8_t order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[MAX_LENGTHS];
    uint32_t count = HUFFMAN_MAX_SYMBOLS + distance_count;
    for (size_t i = 0; i < count; i++)
        lengths[i] = (uint8_t)code_length(
            i < HUFFMAN_MAX_SYMBOLS ? symbols[i] : distances[i - HUFFMAN_MAX_SYMBOLS]);
    symbol_and_extra sent[MAX_LENGTHS];
    uint32_t sent_count = 0, counts[LENGTH_SYMBOLS] = {0};
    for (uint32_t at = 0; at < count; sent_count++) {
        sent[sent_count] = next_length_symbol(lengths, count, &at);
        counts[sent[sent_count].symbol]++;
    }
    bit_code codes[LENGTH_SYMBOLS];
    huffman_fit(counts, LENGTH_SYMBOLS, MAX_LENGTH_CODE_BITS, codes);

    bits_put(out, code_of_bits(NOT_LAST_WITH_OWN_CODES, 3));
    bits_put(out, code_of_bits(HUFFMAN_MAX_SYMBOLS - 257, 5));
    bits_put(out, code_of_bits(distance_count - 1, 5));
    bits_put(out, code_of_bits(LENGTH_SYMBOLS - 4, 4));
    for (size_t i = 0; i < LENGTH_SYMBOLS; i++)
        bits_put(out, code_of_bits(code_length(codes[order[i]]), 3));
    for (size_t i = 0; i < sent_count; i++)
        bits_put(out, code_then(codes[sent[i].symbol], sent[i].extra));
}

static double mean_byte_length(const block_counts *counts, const block_codes *codes)
{
    uint64_t bits = 0, count = 0;
    for (size_t i = 0; i < COUNT_OF(counts->bytes); i++) {
        bits += (uint64_t)counts->bytes[i] * code_length(codes->bytes[i]);
        count += counts->bytes[i];
    }
    return (double)bits / (double)count;
}

void block_begin(bit_writer *out, const block_counts *counts, block_codes *codes)
{
    uint32_t symbol_counts[HUFFMAN_MAX_SYMBOLS];
    count_symbols(counts, symbol_counts);
    bit_code symbols[HUFFMAN_MAX_SYMBOLS];
    huffman_fit(symbol_counts, HUFFMAN_MAX_SYMBOLS, HUFFMAN_MAX_LENGTH, symbols);
    bit_writer writer = *out;
    const bit_code distances[RUN_DISTANCE_CODES] = {code_of_bits(0, 1), code_of_bits(1, 1)};
    put_header(&writer, symbols, distances, RUN_DISTANCE_CODES);
    *out = writer;
    make_codes(symbols, codes);
    codes->are_short = mean_byte_length(counts, codes) < SHORT_CODE;
}

static symbol_and_extra token_symbol(lz_token token)
{
    if (!token.distance)
        return (symbol_and_extra){token.value, 0};
    return token.value == MAX_MATCH ? (symbol_and_extra){MAX_MATCH_SYMBOL, 0}
                                    : match_symbol(token.value);
}

/// RFC 1951, 3.2.5.
static symbol_and_extra distance_symbol(uint32_t distance)
{
    uint32_t excess = distance - 1, extra_bits = 30 - (uint32_t)__builtin_clz(excess | 2);
    return (symbol_and_extra){2 * extra_bits + (excess >> extra_bits),
                              code_of_bits(excess & ((1u << extra_bits) - 1), extra_bits)};
}

void block_put_tokens(bit_writer *out, const lz_token *tokens, size_t count)
{
    // The first two distances are always counted, so that their code is complete.
    uint32_t symbol_counts[HUFFMAN_MAX_SYMBOLS] = {[END_SYMBOL] = 1},
             distance_counts[DISTANCE_SYMBOLS] = {1, 1};
    for (size_t i = 0; i < count; i++) {
        symbol_counts[token_symbol(tokens[i]).symbol]++;
        if (tokens[i].distance)
            distance_counts[distance_symbol(tokens[i].distance).symbol]++;
    }
    bit_code symbols[HUFFMAN_MAX_SYMBOLS], distances[DISTANCE_SYMBOLS];
    huffman_fit(symbol_counts, HUFFMAN_MAX_SYMBOLS, HUFFMAN_MAX_LENGTH, symbols);
    huffman_fit(distance_counts, DISTANCE_SYMBOLS, HUFFMAN_MAX_LENGTH, distances);
    bit_writer writer = *out;
    put_header(&writer, symbols, distances, DISTANCE_SYMBOLS);
    for (size_t i = 0; i < count; i++) {
        symbol_and_extra own = token_symbol(tokens[i]);
        bit_code code = symbols[own.symbol];
        if (tokens[i].distance) {
            symbol_and_extra back = distance_symbol(tokens[i].distance);
            code = code_then(code_then(code, own.extra),
                             code_then(distances[back.symbol], back.extra));
        }
        bits_put(&writer, code);
    }
    bits_put(&writer, symbols[END_SYMBOL]);
    *out = writer;
}

void block_align(bit_writer *out)
{
    enum {
        NOT_LAST_AND_STORED = 0
    };
    const uint32_t no_bytes_and_its_complement = 0xFFFF0000;
    bits_put(out, code_of_bits(NOT_LAST_AND_STORED, 3));
    bits_put(out, code_of_bits(0, -out->count % 8));
    bits_put(out, code_of_bits(no_bytes_and_its_complement, 32));
}
