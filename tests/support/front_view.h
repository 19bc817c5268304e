// Scenes seen from +z, unlit, on a clear picture of 100 by 100 pixels in which a unit spans ten.
#pragma once
#include <criterion/criterion.h>

#include "tests/support/scenes.h"
#include "tests/support/support.h"

#define FRONT_CAMERA                              \
    "size: [100, 100]\nbackground: transparent\n" \
    "camera: {at: [0, 0, 50], projection: orthographic, height: 10}\n"
#define FRONT_VIEW(items) FRONT_CAMERA "light: none\nworld: [" items "]\n"

/// The first frame's pixel at a point of the world.
static inline tempera_color color_at(double x, double y)
{
    return scene_pixel(0, (int32_t)(50 + 10 * x), (int32_t)(50 - 10 * y));
}

/// The sum of the first frame's alpha, within a box of pixels.
static inline double coverage_in(int left, int top, int right, int bottom)
{
    return scene_coverage_in(0, left, top, right, bottom);
}

#define ASSERT_COLOR(x, y, expected) \
    cr_assert_eq(color_at(x, y), expected, "the colour is %08X", color_at(x, y))

/// In square pixels, to within 1.5%.
#define ASSERT_AREA(items, expected)                                                               \
    do {                                                                                           \
        LOAD_SCENE(FRONT_VIEW(items));                                                             \
        cr_assert_float_eq(scene_coverage(0), expected, 0.015 * (expected) + 1e-9, "%s covers %g", \
                           items, scene_coverage(0));                                              \
    } while (0)

#define ASSERT_ERROR(items, part) ASSERT_HOLDS(ERRORS_OF(FRONT_VIEW(items)), part)
