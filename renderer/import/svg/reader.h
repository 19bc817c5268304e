// What the parts of the SVG reader share as they walk the tree and add steps to the picture.
#pragma once
#include "base/status.h"
#include "renderer/import/svg/document.h"
#include "renderer/import/svg/svg_file.h"
#include "renderer/import/svg/values.h"

enum {
    // Each counts an element every time that `use`, a marker or a pattern draws it.
    SVG_MAX_STEPS = 2000000,
    SVG_MAX_POINTS = 32000000,
    SVG_DEEPEST_GROUP = 64, ///< Of those that clip or fade; it leaves the scene some of the list's.
};

/// For svg_is_among.
#define SVG_ANIMATIONS " animate animateColor animateMotion animateTransform set "

typedef struct {
    const svg_file *file;
    svg_document document;
    svg_picture *picture;
    path_builder outline;             ///< To build in, until svg_keep_outline.
    ARRAY(const svg_element *) fonts; ///< The `font-face` of each `font`.
    size_t work, point_count, pixel_count;
    uint32_t depth, group_depth;
} svg_reader;

/// The bounding box of an element that is clipped by fractions of it, while its shapes are drawn.
typedef struct svg_extent {
    struct svg_extent *outer;
    transform2 from_picture; ///< To that element's user space.
    box2 bounds;
} svg_extent;

/// An element, where it is being drawn.
typedef struct svg_state {
    svg_reader *reader;
    svg_element *element;
    const char *values[CSS_PROPERTY_COUNT]; ///< NULL for the initial value.
    double font_size;
    vec2 viewport;                  ///< The size that percentages are of.
    transform2 place;               ///< From its user space to the picture's pixels.
    bool is_clip;                   ///< Only the shapes' outlines are wanted, whatever their paint.
    const struct svg_state *marked; ///< The shape whose marker it is in, for `context-stroke`.
    svg_extent *extent;             ///< NULL if no bounding box is wanted.
} svg_state;

// reader.c

/// An error at the state's element.
tempera_status svg_error(const svg_state *state, const char *format, ...) PRINTF_LIKE(2);

/// Reports that the state's element has or is something that cannot be drawn.
tempera_status svg_refuse(const svg_state *state, const char *what);

/// The state of a child, or of an element that `outer` draws. It has the same place.
svg_state svg_enter(const svg_state *outer, svg_element *element);

/// The state of an element that something refers to, which inherits from its own ancestors.
svg_state svg_enter_referred(const svg_state *referrer, svg_element *element);

static inline bool svg_is_visible(const svg_state *state)
{
    const char *visibility = state->values[CSS_VISIBILITY];
    return !svg_says(visibility, "hidden") && !svg_says(visibility, "collapse");
}

/// For an element that has a viewport of its own.
static inline bool svg_clips_overflow(const svg_state *state)
{
    const char *overflow = state->values[CSS_OVERFLOW];
    return !svg_says(overflow, "visible") && !svg_says(overflow, "auto");
}

typedef enum {
    SVG_ACROSS,
    SVG_DOWN,
    SVG_DIAGONAL,
} svg_direction;

length_basis svg_basis(const svg_state *state, svg_direction direction);

/// One of the element's attributes as a length.
double svg_measure(const svg_state *state, const char *name, svg_direction direction,
                   double fallback);

/// Two of them, across and down; zero where one is not given.
vec2 svg_point(const svg_state *state, const char *x, const char *y);

/// Counts work, such as visiting an element, against SVG_MAX_STEPS.
tempera_status svg_spend(const svg_state *state, size_t work);

/// Moves the reader's outline into the picture.
tempera_status svg_keep_outline(svg_reader *reader, path_view *out);

tempera_status svg_add_step(const svg_state *state, svg_step step);

/// `clip` may be NULL, and is in the state's user space.
tempera_status svg_begin_group(const svg_state *state, const path_view *clip, bool even_odd,
                               double opacity);
tempera_status svg_begin_box_clip(const svg_state *state, box2 box);
tempera_status svg_end_group(const svg_state *state);

/// Adds a shape, painted or not, to the state's bounding boxes. `place` takes it to the picture.
void svg_extend(const svg_state *state, path_view outline, const transform2 *place);

// elements.c

tempera_status svg_draw_children(const svg_state *state);

// shapes.c

/// A basic shape or a path, with its markers.
tempera_status svg_draw_shape(const svg_state *state);

/// Reads an element's `d`, once.
tempera_status svg_read_path(const svg_state *state, path_view *out);

// paints.c

/// Fills and strokes an outline of the state's user space. `glyphs` is NULL unless it is theirs.
tempera_status svg_paint_outline(const svg_state *state, path_view outline,
                                 const text_block *glyphs);

// text.c

tempera_status svg_draw_text(const svg_state *state);

// images.c

tempera_status svg_draw_image(const svg_state *state);
