// An SVG file as a tree of elements, each with the properties that its attributes, its `style` and
// the style sheets give it.
#pragma once
#include "base/arena.h"
#include "base/array.h"
#include "base/report.h"

enum {
    SVG_MAX_ELEMENTS = 2000000,
    SVG_DEEPEST = 256, ///< Of elements; and while drawing, with what `use` brings in.
};

typedef enum {
    // Those that are inherited.
    CSS_FILL,
    CSS_FILL_OPACITY,
    CSS_FILL_RULE,
    CSS_STROKE,
    CSS_STROKE_OPACITY,
    CSS_STROKE_WIDTH,
    CSS_STROKE_LINECAP,
    CSS_STROKE_LINEJOIN,
    CSS_STROKE_MITERLIMIT,
    CSS_STROKE_DASHARRAY,
    CSS_STROKE_DASHOFFSET,
    CSS_PAINT_ORDER,
    CSS_COLOR,
    CSS_CLIP_RULE,
    CSS_VISIBILITY,
    CSS_MARKER_START,
    CSS_MARKER_MID,
    CSS_MARKER_END,
    CSS_FONT_FAMILY,
    CSS_FONT_WEIGHT,
    CSS_FONT_STYLE,
    CSS_LETTER_SPACING,
    CSS_TEXT_ANCHOR,
    CSS_TEXT_DECORATION,
    CSS_DOMINANT_BASELINE,
    CSS_WHITE_SPACE,
    CSS_WRITING_MODE,
    CSS_INHERITED_COUNT,
    CSS_FONT_SIZE = CSS_INHERITED_COUNT, ///< It is inherited as a number, not as written.
    CSS_BASELINE_SHIFT,
    CSS_DISPLAY,
    CSS_OPACITY,
    CSS_OVERFLOW,
    CSS_TRANSFORM,
    CSS_TRANSFORM_BOX,
    CSS_TRANSFORM_ORIGIN,
    CSS_CLIP_PATH,
    CSS_MASK,
    CSS_FILTER,
    CSS_MIX_BLEND_MODE,
    CSS_VECTOR_EFFECT,
    CSS_STOP_COLOR,
    CSS_STOP_OPACITY,
    CSS_PROPERTY_COUNT,
} css_property;

typedef struct css_declaration {
    struct css_declaration *next;
    css_property property;
    uint64_t priority; ///< In the cascade.
    const char *value; ///< With no white space at its ends.
} css_declaration;

typedef struct svg_element {
    const char *name;              ///< "" for a run of text.
    const char *text;              ///< Of such a run.
    const char **attributes;       ///< Names with no prefix and values by turns, then NULL.
    css_declaration *declarations; ///< The winning one of each property.
    struct svg_element *parent, *first_child, *next_sibling;
    struct svg_element *next; ///< In the order of the file.
    source_place place;
    void *cached; ///< For the reader: what it has made of this element, if that never differs.
} svg_element;

typedef struct {
    const char *id;
    svg_element *element;
} svg_id;

/// Zeroed, it is empty.
typedef struct {
    svg_element *root;
    ARRAY(svg_id) ids; ///< Sorted; of several alike, the first in the file comes first.
    arena pool;
} svg_document;

/// Leaves out the elements of other namespaces, such as an editor's own. `source` must outlive the
/// document, which the caller frees, on failure too.
tempera_status svg_document_parse(const source_text *source, svg_document *out,
                                  tempera_report *report);
void svg_document_free(svg_document *document);

bool svg_is(const svg_element *element, const char *name);

/// Whether its name is one of those that `names` lists, with a space before and after each.
bool svg_is_among(const svg_element *element, const char *names);

/// NULL if it is not given.
const char *svg_attribute(const svg_element *element, const char *name);

/// The element that "#id" or "url(#id)" names; NULL if there is none, or `reference` is NULL.
svg_element *svg_find(const svg_document *document, const char *reference);
