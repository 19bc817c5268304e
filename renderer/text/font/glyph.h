// Glyphs as plain data: what a layout yields, and what the display list keeps of text.
#pragma once
#include <string.h>
#include <tempera/base.h>

#include "base/transform.h"
#include "renderer/image/paint.h"
#include "renderer/path/outline.h"

/// One face of a font file. It never changes, so any number of threads may draw with it.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint32_t face_index; ///< Which font of a collection.
} font_file;

typedef enum {
    GLYPH_LAYER_FILL,
    GLYPH_LAYER_BEGIN, ///< Of a group, which is clipped to the outline and has the paint's alpha.
    GLYPH_LAYER_END,
} glyph_layer_kind;

/// One step in painting a colour glyph.
typedef struct {
    glyph_layer_kind kind;
    path_view outline;
    transform2 placement; ///< From the outline's space to the glyph's ems.
    paint_source paint;
    bool even_odd;
    bool takes_text_color; ///< In place of the paint's, whose alpha still counts.
} glyph_layer;

/// Lengths are in ems, with y down from the baseline. A glyph never changes, and lives as long as
/// the font_cache that loaded it.
typedef struct {
    /// To fill by the nonzero rule. All glyphs wind the same way, so they may overlap in one fill.
    /// It is empty for a space, and for a glyph in colour.
    path_view outline;
    box2 bounds; ///< Of what it draws; all zero if that is nothing.
    double advance;
    uint64_t key;          ///< A fingerprint of the outline: equal keys mean equal shapes.
    const font_file *font; ///< NULL for a rule, such as a fraction's bar.
    uint32_t index;        ///< In the font.
    bool altered;          ///< Thickened, slanted or varied, so that it is not the font's own.

    // A glyph in colour is a picture that fills its bounds, or layers from the bottom up.
    const bitmap *picture;
    const glyph_layer *layers;
    uint32_t layer_count;
} glyph;

typedef struct {
    const glyph *shape;
    vec2 at;   ///< Of the glyph's origin.
    vec2 size; ///< Of an em, across and down. The two differ only for a rule.
    /// The bytes of the run's text that it shows. Only the first glyph of a cluster has any.
    uint32_t text_start, text_size;
    /// The names of the parts that hold it, from the outermost, with a dot between; or NULL. It
    /// lives as long as the glyph's shape.
    const char *part;
} placed_glyph;

/// Glyphs of one colour, in the order in which they are read.
typedef struct {
    const placed_glyph *glyphs;
    size_t count;
    const char *text; ///< UTF-8, without markup.
} glyph_run;

static inline bool glyph_has_color(const glyph *shape)
{
    return shape->picture || shape->layer_count;
}

static inline bool glyph_is_blank(const glyph *shape)
{
    return !shape->outline.verb_count && !glyph_has_color(shape);
}

/// From the glyph's ems to the space in which it is placed.
static inline transform2 placed_glyph_transform(const placed_glyph *placed)
{
    return (transform2){{placed->size.x, 0}, {0, placed->size.y}, placed->at};
}

static inline box2 placed_glyph_bounds(const placed_glyph *placed)
{
    transform2 map = placed_glyph_transform(placed);
    return (box2){transform2_point(&map, placed->shape->bounds.low),
                  transform2_point(&map, placed->shape->bounds.high)};
}

/// The name of the innermost part that it lies in, or NULL.
static inline const char *placed_glyph_part(const placed_glyph *placed)
{
    const char *dot = placed->part ? strrchr(placed->part, '.') : NULL;
    return dot ? dot + 1 : placed->part;
}

/// Whether it lies in a part of this name, at any depth.
static inline bool placed_glyph_is_in(const placed_glyph *placed, const char *name)
{
    for (const char *at = placed->part; at && *at;) {
        size_t size = strcspn(at, ".");
        if (strncmp(at, name, size) == 0 && !name[size])
            return true;
        at += size + (at[size] == '.');
    }
    return false;
}
