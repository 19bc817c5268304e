// Things made from a display list that holds one item's shapes and no faces: its bounds, a moment
// of its being written on, and a moment of its turning into another.
#pragma once
#include "renderer/display/display_list.h"
#include "renderer/path/morph.h"

/// The tight box of all that it paints, within its clips. With `part`, of only the glyphs in the
/// part of that name. A pen counts as round.
box2 display_list_ink(const display_list *list, const char *part);

/// The same for a whole picture with no depth layers, out to the tips of its pens' mitres.
tempera_status display_list_extent(const display_list *list, box2 *out);

/// The progress of one of `count` things that run one after another, overlapping, while the whole
/// runs from 0 to 1.
double staggered_fraction(double whole, size_t index, size_t count);

/// Adds `drawn` to `out` as written so far: strokes grow along their length, glyphs are outlined
/// and then filled one after another, and fills follow their outlines in. It may change `drawn`.
tempera_status display_list_write_on(display_list *out, display_list *drawn, double fraction,
                                     path_builder scratch[2]);

/// A glyph, or a shape with its fill and its stroke.
typedef struct {
    const paint_shape *fill, *stroke; ///< One may be NULL.
    const placed_glyph *glyph;        ///< NULL for a shape.
    const paint_color_glyph *emoji; ///< The glyph in colour that the shape is a layer of, or NULL.
    transform2 placement;           ///< Of the glyph, from its ems.
    uint64_t identity;              ///< Of the glyph: equal for the same symbol at any size.
    box2 box;
    double opacity;   ///< Of the groups around it.
    double lift;      ///< The height of the arc on which it passes others.
    uint32_t partner; ///< The piece that it becomes or comes from, counted from 1; or zero.
    vec2 drift;       ///< With no partner it fades, on its way to a place this far off.
    bool is_replaced; ///< It fades into other glyphs of its named part, and takes no partner.
} morph_piece;

static inline box2 morph_box_between(const morph_piece *from, const morph_piece *to,
                                     double fraction)
{
    return (box2){vec2_mix(from->box.low, to->box.low, fraction),
                  vec2_mix(from->box.high, to->box.high, fraction)};
}

typedef struct {
    const display_list *list;
    ARRAY(morph_piece) pieces;
    ARRAY(uint32_t) chosen; ///< The pieces that one pass of the matching considers.
    path_builder outline;
} morph_source;

/// Memory that is reused from one morph to the next. A zeroed morpher is ready.
typedef struct {
    morph_source from, to;
    ARRAY(uint16_t) lengths; ///< Of common subsequences.
    path_morpher paths;
    path_builder blended;
} display_morpher;

/// Adds the picture a fraction of the way from one list to the other. Named parts and glyphs that
/// both have travel to their new places; the rest turn into each other, or fade. Clips are left
/// out.
tempera_status display_list_morph(display_morpher *work, display_list *out,
                                  const display_list *from, const display_list *to,
                                  double fraction);

void display_morpher_free(display_morpher *work);

// What the files behind those share.

/// The tight box of one shape's path, without its pen.
box2 paint_shape_ink(const display_list *list, const paint_shape *shape);

/// From a glyph's ems to the picture's pixels.
transform2 paint_glyph_placement(const display_list *list, const paint_shape *shape,
                                 const placed_glyph *placed);

/// Its gradient or image or else its colour, faded.
paint_source paint_shape_faded(const display_list *list, const paint_shape *shape, double opacity);
