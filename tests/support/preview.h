// One frame of a small scene, of which a test writes only the keys and the overlay's items.
#pragma once
#include "tests/support/scenes.h"

enum {
    PREVIEW_SIDE = 100
};

/// The scene has the preview's size, the top-level `keys` on one line, and the overlay `items`.
void preview_draw(const char *keys, const char *items, int32_t frame);
void preview_draw_on(const char *background, const char *items);
void preview_expect_error(const char *items, const char *words);

/// Asserts that an expression is true in a frame of the scene.
void preview_expect_true(const char *keys, const char *items, int32_t frame,
                         const char *expression);

// Of the frame last drawn.

tempera_color preview_pixel(int x, int y);
int preview_count(tempera_color color);
const char *preview_trace(void);
