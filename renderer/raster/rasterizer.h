// Turns a display list into pixels.
#pragma once
#include "renderer/display/display_list.h"
#include "renderer/image/band_source.h"

/// Working memory, kept from frame to frame. It serves one thread at a time.
typedef struct rasterizer rasterizer;

/// Where some rows of a picture go, as straight RGBA bytes.
typedef struct {
    uint8_t *pixels;  ///< The start of row `first_row`, at any alignment.
    ptrdiff_t stride; ///< Bytes from a row to the next; may be negative.
    int32_t first_row, row_count;
    bool keeps_contents; ///< Paint over what is there, in place of the list's background.
} raster_target;

/// Reads TEMPERA_SIMD to choose its kernels. *out is NULL on failure.
tempera_status rasterizer_create(rasterizer **out);

/// Accepts NULL.
void rasterizer_destroy(rasterizer *painter);

/// A pixel's value does not depend on which rows are asked for.
tempera_status rasterizer_paint(rasterizer *painter, const display_list *list,
                                const raster_target *target);

/// The list's picture, painted as it is read. It is opaque if the background is. The source borrows
/// both arguments, and is valid until the rasterizer is given another list.
band_source rasterizer_bands(rasterizer *painter, const display_list *list);
