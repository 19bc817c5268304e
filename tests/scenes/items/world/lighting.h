// Light, textures and shadows, beside their formulas worked out in doubles.
#pragma once
#include <tempera/renderer.h>

#include "base/vector.h"
#include "tests/support/front_view.h"

#define LIT_VIEW(light, items) FRONT_CAMERA "light: " light "\nworld: [" items "]\n"
#define SQUARE "points: [[-4, -4, 0], [4, -4, 0], [4, 4, 0], [-4, 4, 0]]"
#define WALL \
    "face: {fill: '#c8c8c8', points: [[-90, -90, 0], [90, -90, 0], [90, 90, 0], [-90, 90, 0]]}"

/// The red level that a point should have, or NAN where it is not tested.
typedef double red_at(double x, double y);

static inline void assert_reds(red_at *expected, double tolerance)
{
    int tested = 0;
    for (int row = 0; row < 100; row++) {
        for (int column = 0; column < 100; column++) {
            double red = expected((column - 49.5) / 10, (49.5 - row) / 10);
            int found = color_red(scene_pixel(0, column, row));
            tested += !isnan(red);
            if (fabs(found - fmin(red, 255)) > tolerance && !isnan(red))
                cr_assert_fail("(%d, %d) has %d, not %g", column, row, found, red);
        }
    }
    cr_assert_gt(tested, 500);
}

/// Of a sphere of radius 4; NAN near its outline and beyond.
static inline vec3 ball_normal(double x, double y)
{
    return x * x + y * y < 13 ? (vec3){x / 4, y / 4, sqrt(1 - (x * x + y * y) / 16)}
                              : (vec3){NAN, NAN, NAN};
}

static inline double diffuse(vec3 normal, vec3 toward)
{
    double cosine = vec3_dot(normal, vec3_unit(toward));
    return cosine < 0 ? 0 : cosine;
}

static inline double matte_ball(double x, double y)
{
    return 200 * (0.25 + 0.75 * diffuse(ball_normal(x, y), (vec3){-1, 1, 1}));
}

/// `texel` gives 0xAARRGGBB, with y from the top.
static inline void write_picture(const char *path, int side, tempera_color (*texel)(int x, int y))
{
    uint8_t *bytes = malloc(4 * (size_t)side * side);
    for (int i = 0; i < side * side; i++) {
        tempera_color color = texel(i % side, i / side);
        memcpy(bytes + 4 * i, (uint8_t[]){color >> 16, color >> 8, color, color >> 24}, 4);
    }
    cr_assert_eq(tempera_image_write_png(&(tempera_image){bytes, side, side}, path, NULL),
                 TEMPERA_OK);
    free(bytes);
}

static inline tempera_color quarters(int x, int y)
{
    static const tempera_color colors[2][2] = {{0xFFFF0000, 0xFF00FF00}, {0xFF0000FF, 0x00FFFFFF}};
    return colors[y][x];
}
