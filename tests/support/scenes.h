// Scenes from text, and what they give in a frame. Each scene lasts until the next is loaded.
#pragma once
#include <tempera/scenes.h>

#include "tests/support/colors.h"
#include "tests/support/support.h"

/// Fails the test unless it loads.
const tempera_scene *load_scene_def(tempera_scene_def def);
#define LOAD_SCENE(...) load_scene_def((tempera_scene_def){.text = __VA_ARGS__})

/// Fails the test unless loading it, or else working through its frames, is bad input. Returns the
/// messages.
const char *errors_of_def(tempera_scene_def def);
#define ERRORS_OF(...) errors_of_def((tempera_scene_def){.text = __VA_ARGS__})

/// Takes over a scene that was loaded in some other way.
void adopt_scene(tempera_scene *loaded);

// Of the scene last loaded.

const tempera_scene *loaded_scene(void);
const char *scene_messages(void);
const char *scene_trace(int32_t frame);

/// They last until another frame is drawn.
const uint8_t *scene_pixels(int32_t frame);
tempera_color scene_pixel(int32_t frame, int32_t x, int32_t y);

/// Of the pixels, to tell whether two pictures are the same.
uint64_t scene_hash(int32_t frame);

/// How many pixels have exactly this colour.
int scene_count(int32_t frame, tempera_color color);
int scene_count_in(int32_t frame, tempera_color color, int left, int top, int right, int bottom);

/// The sum of the alpha, in pixels.
double scene_coverage(int32_t frame);
double scene_coverage_in(int32_t frame, int left, int top, int right, int bottom);

/// The `text` of the item with this id; "absent" outside its span.
const char *scene_text(const char *id, int32_t frame);
