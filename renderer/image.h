// Checking a caller's image.
#pragma once
#include <tempera/renderer.h>

#include "renderer/image/bitmap.h"

static inline tempera_image image_of_bitmap(const bitmap *pixels)
{
    return (tempera_image){pixels->pixels, pixels->width, pixels->height,
                           (ptrdiff_t)pixels->width * 4};
}

static inline ptrdiff_t image_stride(const tempera_image *image)
{
    return image->stride ? image->stride : (ptrdiff_t)image->width * 4;
}

tempera_status image_check_size(int32_t width, int32_t height, tempera_report *report);

/// Bad input unless it has pixels, this size and rows that do not overlap.
tempera_status image_check_target(const tempera_image *image, int32_t width, int32_t height,
                                  tempera_report *report);
