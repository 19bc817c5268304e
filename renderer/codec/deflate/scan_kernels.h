// Filters a band's rows, and lists the pixels that the filter did not predict. Tiles of one colour
// that continue their neighbours are never read. Compiled for each instruction set.
#pragma once
#include "base/simd/simd.h"
#include "renderer/codec/deflate/changes.h"

/// Whether a tile of one colour carries on from its left and from above.
SIMD_INLINE bool continues_neighbours(const band *rows, int32_t tile)
{
    const pixel *first = band_tile(rows, tile);
    pixel color = rows->colors[tile], left_differs = rows->colors[tile - 1] ^ color;
    if (rows->detailed[tile - 1]) {
        left_differs = 0;
#pragma GCC unroll 8
        for (int y = 0; y < BAND_ROWS; y++)
            left_differs |= first[y * rows->stride - 1] ^ color;
    }
    return simd_all_zero((simd_load(first - rows->stride) ^ color) | left_differs);
}

/// Packs eight bytes, each 0 or 1, into eight bits: the product gathers them in its top byte.
static inline uint32_t bits_of_flags(const uint8_t *flags)
{
    return (uint32_t)(eight_bytes(flags) * 0x0102040810204080 >> 56);
}

static inline uint32_t tiles_present(const band *rows, int32_t first)
{
    return rows->tile_count - first < LANES ? (1u << (rows->tile_count - first)) - 1 : 0xFF;
}

/// Of eight tiles from `first`, those that may hold a change.
SIMD_INLINE uint32_t busy_tiles(change_list *changes, const band *rows, int32_t first)
{
    u32x8 colors = simd_load(rows->colors + first);
    u32x8 differences = (colors ^ simd_load(rows->colors + first - 1)) |
                        (colors ^ simd_load(changes->colors_above + first));
    uint32_t detailed = bits_of_flags(rows->detailed + first);
    uint32_t doubtful = ~simd_signs(simd_are_zero(differences)) |
                        bits_of_flags(rows->detailed + first - 1) |
                        changes->detailed_above[first / LANES];
    simd_store(changes->colors_above + first, colors);
    changes->detailed_above[first / LANES] = (uint8_t)detailed;

    uint32_t present = tiles_present(rows, first);
    uint32_t busy = detailed & present;
    for (doubtful &= present & ~detailed; doubtful; doubtful &= doubtful - 1) {
        int bit = __builtin_ctz(doubtful);
        busy |= (uint32_t)!continues_neighbours(rows, first + bit) << bit;
    }
    return busy;
}

/// Lists the tiles to scan, and gives them and their left neighbours pixels. Returns their count.
SIMD_INLINE uint32_t list_busy_tiles(change_list *changes, const band *rows, bool all)
{
    uint32_t count = 0;
    for (int32_t first = 0; first < rows->tile_count; first += LANES) {
        uint32_t busy = busy_tiles(changes, rows, first);
        if (all)
            busy = tiles_present(rows, first);
        simd_store_offsets(changes->busy + count, (uint16_t)first, changes->left_pack.lanes[busy]);
        count += (uint32_t)__builtin_popcount(busy);
    }
    for (uint32_t i = 0; i < count; i++) {
        int32_t tile = changes->busy[i];
        pixel *first = band_open_tile(rows, tile);
        changes->busy[i] = (uint16_t)(tile * TILE_WIDTH);
        if (!rows->detailed[tile - 1]) {
            pixel left = rows->colors[tile - 1];
#pragma GCC unroll 8
            for (int y = 0; y < BAND_ROWS; y++)
                first[y * rows->stride - 1] = left;
        }
    }
    return count;
}

/// How many pixels of a row each simple filter leaves changed.
typedef struct {
    uint32_t found, by_sub, by_up;
} row_counts;

/// Writes a row's changes after the block's, without counting them in.
SIMD_INLINE row_counts scan_row_with(row_filter filter, change_list *changes, const pixel *row,
                                     ptrdiff_t stride, uint32_t tile_count)
{
    pixel *residuals = changes->residuals + changes->count;
    uint16_t *columns = changes->columns;
    const uint16_t *busy = changes->busy;
    u32x8 like_left = simd_of(0), like_above = simd_of(0);
    size_t found = 0;
    for (uint32_t i = 0; i < tile_count; i++) {
        const pixel *at = row + busy[i];
        u32x8 pixels = simd_load(at), left = simd_load(at - 1), above = simd_load(at - stride);
        u32x8 guess = filter == FILTER_SUB  ? left
                      : filter == FILTER_UP ? above
                                            : simd_paeth(left, above, simd_load(at - stride - 1));
        if (filter != FILTER_SUB)
            like_left -= simd_are_zero(pixels ^ left);
        if (filter != FILTER_UP)
            like_above -= simd_are_zero(pixels ^ above);
        u32x8 residual = (u32x8)((u8x32)pixels - (u8x32)guess);
        uint32_t changed = simd_signs(simd_are_zero(residual)) ^ 0xFF;
        const uint8_t *order = changes->left_pack.lanes[changed];
        simd_store_offsets(columns + found, busy[i], order);
        simd_store(residuals + found, simd_permute(residual, order));
        found += (size_t)__builtin_popcount(changed);
    }
    uint32_t scanned = tile_count * TILE_WIDTH, count = (uint32_t)found;
    return (row_counts){count, filter == FILTER_SUB ? count : scanned - simd_sum(like_left),
                        filter == FILTER_UP ? count : scanned - simd_sum(like_above)};
}

static row_counts scan_row(row_filter filter, change_list *changes, const pixel *row,
                           ptrdiff_t stride, uint32_t tile_count)
{
    if (filter == FILTER_SUB)
        return scan_row_with(FILTER_SUB, changes, row, stride, tile_count);
    if (filter == FILTER_UP)
        return scan_row_with(FILTER_UP, changes, row, stride, tile_count);
    return scan_row_with(FILTER_PAETH, changes, row, stride, tile_count);
}

/// Paeth's filter pays for itself only where most pixels change, as in smooth shading. That is
/// judged from the first change to the last, since which tiles were scanned must not affect the
/// bytes.
static inline row_filter best_filter(row_counts counts, const uint16_t *columns)
{
    enum {
        MIN_SPAN = 128
    };
    uint32_t span = counts.found ? columns[counts.found - 1] - columns[0] + 1u : 0;
    if (span >= MIN_SPAN && counts.by_sub > span / 2 && counts.by_up > span / 2)
        return FILTER_PAETH;
    return counts.by_sub < counts.by_up ? FILTER_SUB : FILTER_UP;
}

/// The row's Adler-32. Zeros add nothing to it but their length, so it needs only the changes.
SIMD_INLINE png_checksum checksum_of_row(const change_list *changes, row_filter filter,
                                         uint32_t count)
{
    enum {
        BATCH = 16 * LANES
    }; // So that no sum overflows its lane, nor a sum of lanes 32 bits.
    const pixel *residuals = changes->residuals + changes->count;
    uint64_t sum = 0, by_column = 0, by_channel = 0;
    for (uint32_t first = 0; first < count; first += BATCH) {
        u32x8 even = simd_of(0), odd = simd_of(0), moments = simd_of(0);
        for (uint32_t i = first, end = count - first < BATCH ? count : first + BATCH; i < end;
             i += LANES) {
            u16x16 pairs = (u16x16)simd_load(residuals + i);
            u32x8 low = (u32x8)(pairs & 0xFF), high = (u32x8)(pairs >> 8);
            u32x8 columns = simd_widen(changes->columns + i);
            even += low;
            odd += high;
            moments += simd_dot_halves(low + high, columns | columns << 16);
        }
        sum += simd_sum(simd_dot_halves(even + odd, simd_of(1 | 1 << 16)));
        by_channel += simd_sum(simd_dot_halves(even, simd_of(0 | 2 << 16)) +
                               simd_dot_halves(odd, simd_of(1 | 3 << 16)));
        by_column += simd_sum(moments);
    }
    uint64_t size = (uint64_t)changes->width * changes->channels;
    uint64_t weighted =
        filter * (size + 1) + sum * size - by_column * changes->channels - by_channel;
    return (png_checksum){(uint32_t)(filter + sum), (uint32_t)(weighted % ADLER_MODULUS), size + 1};
}

/// Counts a scanned row into the block.
SIMD_INLINE void accept_row(change_list *changes, row_filter filter, uint32_t count)
{
    const uint16_t *columns = changes->columns;
    while (count && columns[count - 1] >= changes->width)
        count--;
    simd_store(changes->residuals + changes->count + count, simd_of(0));
    png_checksum_join(&changes->checksum, checksum_of_row(changes, filter, count));
    uint16_t *gaps = changes->gaps + changes->count;
    for (uint32_t i = 0; i < count; i += 2 * LANES)
        simd_store(gaps + i, (u32x8)((u16x16)simd_load(columns + i) -
                                     (u16x16)simd_load(columns + i - 1) - 1));
    changes->count += count;
    uint16_t last_gap = (uint16_t)(changes->width - 1 - columns[(ptrdiff_t)count - 1]);
    changes->rows[changes->row_count++] = (changed_row){changes->count, last_gap, (uint8_t)filter};
}

/// A row is tried with the filter that suited the one before, and again only if that is far worse.
SIMD_INLINE void add_row(change_list *changes, const pixel *row, ptrdiff_t stride,
                         uint32_t tile_count, bool starts_strip)
{
    row_filter filter = starts_strip ? FILTER_SUB : changes->next_filter;
    row_counts counts = scan_row(filter, changes, row, stride, tile_count);
    changes->next_filter = starts_strip ? FILTER_UP : best_filter(counts, changes->columns);
    uint32_t fewest = counts.by_sub < counts.by_up ? counts.by_sub : counts.by_up;
    if (!starts_strip && counts.found > fewest + fewest / 2 + LANES) {
        filter = changes->next_filter;
        counts = scan_row(filter, changes, row, stride, tile_count);
    }
    accept_row(changes, filter, counts.found);
}

/// Sets what lies beyond both ends of the rows to what the filters take for nothing.
SIMD_INLINE void pad_band(const change_list *changes, const band *rows)
{
    pixel nothing = changes->channels == 3 ? PIXEL_ALPHA : 0;
    rows->colors[-1] = rows->pixels[-rows->stride - 1] = nothing;
    if (changes->width % TILE_WIDTH == 0)
        return;
    band_open_tile(rows, rows->tile_count - 1);
    for (int y = 0; y < BAND_ROWS; y++)
        simd_store(rows->pixels + y * rows->stride + changes->width, simd_of(nothing));
}

static void add_band(change_list *changes, const band *rows, int32_t row_count, bool starts_strip)
{
    pad_band(changes, rows);
    uint32_t tile_count = list_busy_tiles(changes, rows, starts_strip);
    ptrdiff_t stride = rows->stride;
    for (int32_t y = 0; y < row_count; y++)
        add_row(changes, rows->pixels + y * stride, stride, tile_count, starts_strip && y == 0);

    // Other tiles are the same as the row above already.
    for (uint32_t i = 0; i < tile_count; i++) {
        pixel *first = rows->pixels + changes->busy[i];
        simd_store(first - stride, simd_load(first + (BAND_ROWS - 1) * stride));
    }
}
