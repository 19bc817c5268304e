// A display list and its pixels, for the tests of this folder.
#pragma once
#include <criterion/criterion.h>

#include "tests/support/paintings.h"

static display_list list;
static bitmap image;

/// Opaque, clear and translucent.
static const tempera_color backgrounds[] = {0xFFF0E0D0, 0, 0x80204060};

static inline void clean_up(void)
{
    display_list_free(&list);
    free(image.pixels);
}

static inline void paint(void)
{
    free(image.pixels);
    image = painting_of(&list);
}

static inline void assert_pixel(int32_t x, int32_t y, exact_color expected, double tolerance)
{
    double error = exact_distance(exact_of_pixel(&image, x, y), expected);
    if (!(error <= tolerance))
        cr_assert_fail("%g levels off at %d, %d", error, x, y);
}
