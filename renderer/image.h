// Checking a caller's image.
#pragma once
#include <tempera/renderer.h>

static inline ptrdiff_t image_stride(const tempera_image *image)
{
    return image->stride ? image->stride : (ptrdiff_t)image->width * 4;
}

tempera_status image_check_size(int32_t width, int32_t height, tempera_report *report);

/// Bad input unless it has pixels, a size within the limit and rows that do not overlap.
tempera_status image_check(const tempera_image *image, tempera_report *report);
