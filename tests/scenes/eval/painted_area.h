// Overlay items on a clear picture of 200 by 100 pixels, at 10 frames a second.
#pragma once
#include "tests/support/scenes.h"

static inline const tempera_scene *load_items(const char *items)
{
    return LOAD_SCENE(
        format_text("{size: [200, 100], fps: 10, background: transparent, overlay: [%s]}", items));
}

static inline double area_of(const char *items, int32_t frame)
{
    load_items(items);
    return scene_coverage(frame);
}

static inline bool is_painted(int32_t frame, int32_t x, int32_t y)
{
    return scene_pixel(frame, x, y) >> 24 > 16;
}
