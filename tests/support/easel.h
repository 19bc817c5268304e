// Draws one frame of a small scene, and keeps all that came of it for a test to look at.
#pragma once
#include <tempera/base.h>

enum {
    EASEL_SIDE = 100
};

extern struct easel {
    uint8_t pixels[EASEL_SIDE][EASEL_SIDE][4];
    char trace[8192];
} easel;

/// The scene has the easel's size, the top-level `keys` on one line, and the overlay `items`.
void easel_draw(const char *keys, const char *items, int32_t frame);
void easel_draw_on(const char *background, const char *items);
void easel_expect_fault(const char *items, const char *words);

tempera_color easel_pixel(int x, int y);

/// How many pixels have exactly this colour.
int easel_count(tempera_color color);

/// Asserts that an expression is true in a frame of the scene.
void easel_expect_true(const char *keys, const char *items, int32_t frame, const char *expression);
