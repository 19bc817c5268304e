// Measuring and painting the short texts of axes and legends, in the overlay or on billboards, and
// keeping them clear of one another.
#pragma once
#include "renderer/text/text.h"
#include "scenes/eval/keys.h"

/// The height of a digit, in ems.
#define LABEL_DIGIT_HEIGHT 0.75

/// Where and how labels are painted. Places are in its own pixels.
typedef struct {
    item_context *context;
    display_list *list;
    transform2 placement;
    source_place place; ///< For errors in a text.
    text_style style;
    tempera_color color;
} label_pen;

/// Begins a billboard on a point of the world, and has the pen paint there.
tempera_status label_pen_attach(label_pen *pen, vec3 point, bool hides);

/// Moves a text into the frame's memory, and frees the buffer. Never NULL.
const char *label_keep(item_context *context, buffer *text);

/// The width and the height, which for one line is a digit's. Zero for no words.
vec2 label_size(const label_pen *pen, const char *words);

/// The box of words that lie so far along `toward` that they clear the origin by `gap`.
box2 label_box_toward(const label_pen *pen, const char *words, vec2 toward, double gap);

/// Aligned to `at`, and turned about it by so many degrees.
tempera_status label_paint(const label_pen *pen, const char *words, vec2 at, text_align align,
                           text_valign valign, double degrees);

/// Centred.
tempera_status label_paint_in(const label_pen *pen, const char *words, box2 box);

/// A straight line in the pen's colour, such as a tick.
tempera_status label_rule(const label_pen *pen, vec2 from, vec2 to, const stroke_pen *stroke);

/// Whether labels of that size, in these boxes, are too close to be read as two.
bool labels_touch(box2 a, box2 b, double text_size);

/// The boxes of the labels so far, in the frame's memory. Zeroed, it is empty.
typedef struct label_space {
    const struct label_space *earlier;
    box2 box;
} label_space;

/// Adds a box, unless it touches one that is there.
bool label_space_take(const label_pen *pen, label_space *space, box2 box);
