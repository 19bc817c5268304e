// Display lists made by hand or at random, and their pixels.
#pragma once
#include "base/random.h"
#include "renderer/display/display_list.h"

/// Levels from 0 to 255, with each colour already multiplied by alpha.
typedef struct {
    double red, green, blue, alpha;
} exact_color;

exact_color exact_of_color(tempera_color color);
exact_color exact_of_pixel(const bitmap *image, int32_t x, int32_t y);
exact_color exact_over(exact_color over, double coverage, exact_color under);
exact_color exact_add(exact_color sum, exact_color more, double weight);
double exact_distance(exact_color a, exact_color b);

/// The caller frees the pixels of these two.
bitmap painting_of(const display_list *list);
bitmap random_bitmap(random_stream *random, int32_t width, int32_t height, bool has_alpha);

void add_polygon(display_list *list, const vec2 *corners, size_t count, bool even_odd,
                 tempera_color color);

/// Of a convex polygon, the area in the pixel whose top left corner is (x, y).
double area_in_pixel(const vec2 *corners, size_t count, int32_t x, int32_t y);

enum {
    MAX_RANDOM_CORNERS = 7
};

/// Of either winding, and often a sliver. Returns how many corners it has.
uint32_t random_convex(random_stream *random, vec2 center, double reach,
                       vec2 corners[MAX_RANDOM_CORNERS]);
vec2 random_place(random_stream *random, const display_list *list);
tempera_color random_color(random_stream *random, bool may_be_translucent);

/// Adds things of every kind, in and out of groups. The list borrows `sprite`.
void add_random_things(display_list *list, random_stream *random, int count, const bitmap *sprite);

/// Covers 120 by 120 pixels with each kind of paint, fill, stroke and group.
void add_paint_sampler(display_list *list);

/// The values of TEMPERA_SIMD that choose each build of the kernels.
extern const char *const kernel_settings[3];
