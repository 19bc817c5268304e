// Eight rows of a picture, as a row of square tiles. A tile of one colour has no pixels, so
// backgrounds and the insides of large shapes cost a word a tile to paint and to encode.
#pragma once
#include <tempera/base.h>

#include "base/simd/types.h"
#include "renderer/image/band_source.h"

enum {
    BAND_ROWS = 8,
    TILE_WIDTH = 8,
};

/// Red, green, blue and straight alpha, from the lowest byte up.
typedef uint32_t pixel;

#define PIXEL_ALPHA 0xFF000000u

/// Every array may be read one tile before its start, and eight past its end. Zeroed, it is empty.
struct band {
    int32_t tile_count;
    uint8_t *detailed; ///< For each tile: 1 if it is in `pixels`, and 0 if in `colors`.
    pixel *colors;
    pixel *pixels;    ///< Has a spare row above the first, which painting leaves alone.
    ptrdiff_t stride; ///< In pixels.
    void *memory;
};

static inline pixel pixel_of_color(tempera_color color)
{
    return (color & 0xFF00FF00) | (color >> 16 & 0xFF) | (color & 0xFF) << 16;
}

static inline pixel *band_tile(const band *rows, int32_t tile)
{
    return rows->pixels + (ptrdiff_t)tile * TILE_WIDTH;
}

/// Makes the tile detailed, and returns its first pixel.
SIMD_INLINE pixel *band_open_tile(const band *rows, int32_t tile)
{
    pixel *first = band_tile(rows, tile);
    if (!rows->detailed[tile]) {
        u32x8 color = simd_of(rows->colors[tile]);
        ptrdiff_t stride = rows->stride;
        rows->detailed[tile] = 1;
#pragma GCC unroll 8
        for (int y = 0; y < BAND_ROWS; y++)
            simd_store(first + y * stride, color);
    }
    return first;
}

/// To test the flags of eight tiles at once.
static inline uint64_t eight_bytes(const uint8_t *from)
{
    uint64_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline void band_set_tile(const band *rows, int32_t tile, pixel color)
{
    rows->colors[tile] = color;
    rows->detailed[tile] = 0;
}

static inline int32_t band_count_for(int32_t rows)
{
    return (rows + BAND_ROWS - 1) / BAND_ROWS;
}

/// False if memory ran out, which leaves it empty. The contents are lost.
bool band_resize(band *rows, int32_t width);
void band_free(band *rows);
void band_clear(band *rows, pixel color);

/// Some rows of a band, as bytes in a caller's memory.
typedef struct {
    int32_t first_row, row_count, width;
    ptrdiff_t stride; ///< In bytes.
} band_window;

/// Makes every tile detailed. `forced` is set in each pixel read.
void band_read(band *rows, const band_window *window, const uint8_t *from, pixel forced);
void band_write(const band *rows, const band_window *window, uint8_t *to);
