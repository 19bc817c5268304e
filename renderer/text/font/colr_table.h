// The paints of a COLR table of version 1, as in the OpenType specification's chapter of that name.
// Debian 12 builds FreeType without its reader of them, and HarfBuzz has one only from version 7.
// Lengths are in font units, with y up. A variable font's paints have their default values.
#pragma once
#include <tempera/base.h>

#include "renderer/image/paint.h"

/// Places in it are offsets from its start. Reading past its end gives zeros, and marks it broken.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool is_broken;
} colr_table;

enum {
    COLR_TEXT_COLOR = 0xFFFF ///< In place of an entry of the palette.
};

typedef struct {
    uint32_t entry;
    double alpha;
} colr_color;

typedef struct {
    gradient_spread spread;
    uint32_t count;
    size_t first, stride; ///< Of its stops.
} colr_line;

typedef enum {
    COLR_LAYERS,    ///< `count` of them, from `index`.
    COLR_SOLID,     ///< `color`.
    COLR_LINEAR,    ///< `line` from the first point to the second, level toward the third.
    COLR_RADIAL,    ///< `line` from a circle about the first point to one about the second.
    COLR_SWEEP,     ///< `line` round a point.
    COLR_OUTLINE,   ///< `inner`, within the outline of glyph `index`.
    COLR_GLYPH,     ///< The colour glyph `index`.
    COLR_TRANSFORM, ///< `inner`, through `map`.
    COLR_COMPOSITE, ///< `inner` on `backdrop`, by the operator `index`.
} colr_paint_kind;

typedef struct {
    colr_paint_kind kind;
    size_t inner, backdrop;
    uint32_t index, count;
    colr_color color;
    colr_line line;
    vec2 points[3];
    double radii[2];
    transform2 map;
} colr_paint;

/// Where the glyph's paint is, or zero if it has none.
size_t colr_glyph_paint(colr_table *table, uint32_t glyph_index);

/// False, with *out as it was, if the glyph has none.
bool colr_clip_box(colr_table *table, uint32_t glyph_index, box2 *out);

/// Bad input if it is of no known format, or the table is broken.
tempera_status colr_read_paint(colr_table *table, size_t at, colr_paint *out);

/// Where that layer's paint is.
size_t colr_layer_paint(colr_table *table, uint32_t layer);

/// Returns its offset.
double colr_read_stop(colr_table *table, const colr_line *line, uint32_t index, colr_color *out);
