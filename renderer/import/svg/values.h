// The small languages of SVG's values: numbers, lengths, colours, transforms and view boxes.
#pragma once
#include "base/color.h"
#include "base/transform.h"
#include "base/utf8.h"

/// What relative lengths are relative to.
typedef struct {
    double whole; ///< Of a percentage.
    double em;
} length_basis;

// These read from *text, after any white space and one comma, and move it on. If it is NULL or has
// nothing of the kind, they return false and change nothing.
bool svg_take_number(const char **text, double *out);
bool svg_take_length(const char **text, length_basis basis, double *out);

/// A length, in pixels; `fallback` if the text is NULL or no length.
double svg_length(const char *text, length_basis basis, double fallback);

/// A number or a percentage, brought within 0 and 1.
double svg_fraction(const char *text, double fallback);

/// A name, a hex colour, rgb() or hsl(). What follows it, such as an icc-color(), is passed over.
bool svg_color(const char *text, tempera_color *out);

/// False if it is no list of transforms.
bool svg_transform(const char *text, vec2 viewport, transform2 *out);

/// False unless it is four numbers with a size above zero.
bool svg_view_box(const char *text, box2 *out);

/// Takes `view` to `port`, as a `preserveAspectRatio` says, which may be NULL.
transform2 svg_fit(box2 view, box2 port, const char *aspect);

static inline bool svg_says(const char *value, const char *word)
{
    return value && ascii_equal(value, word);
}

/// Takes the unit square to the box.
static inline transform2 svg_onto_box(box2 box)
{
    return (transform2){{box.high.x - box.low.x, 0}, {0, box.high.y - box.low.y}, box.low};
}

/// Applies `inner` first.
static inline transform2 svg_within(transform2 outer, transform2 inner)
{
    return transform2_compose(&outer, &inner);
}
