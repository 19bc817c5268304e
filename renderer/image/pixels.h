// A bitmap's pixels, and boxes of them.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "renderer/image/bitmap.h"

/// Holds the pixels from (left, top) up to but not including (right, bottom). Zeroed, it is empty.
typedef struct {
    int32_t left, top, right, bottom;
} pixel_box;

static inline bool pixel_box_is_empty(pixel_box box)
{
    return box.right <= box.left;
}

/// GIF and APNG have no empty frames, so one pixel stands in for an empty box.
static inline pixel_box pixel_box_or_corner(pixel_box box)
{
    return pixel_box_is_empty(box) ? (pixel_box){0, 0, 1, 1} : box;
}

pixel_box pixel_box_union(pixel_box a, pixel_box b);

static inline size_t bitmap_size(const bitmap *image)
{
    return (size_t)image->width * (size_t)image->height * 4;
}

static inline uint8_t *bitmap_at(const bitmap *image, int32_t x, int32_t y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

/// With red in the lowest byte and alpha in the highest, on any machine.
static inline uint32_t pixel_load(const uint8_t *rgba)
{
    return rgba[0] | (uint32_t)rgba[1] << 8 | (uint32_t)rgba[2] << 16 | (uint32_t)rgba[3] << 24;
}

static inline void pixel_over_white(const uint8_t *rgba, uint8_t *rgb)
{
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(255 - ((255 - rgba[i]) * rgba[3] + 127) / 255);
}

/// The smallest box outside which two bitmaps of one size are equal.
pixel_box bitmap_changes(const bitmap *before, const bitmap *after);

/// Copies `box` to the same place in a bitmap of the same size.
void bitmap_copy_box(const bitmap *to, const bitmap *from, pixel_box box);
