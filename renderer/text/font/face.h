// Open fonts. FreeType gives their glyphs' outlines and pictures, and HarfBuzz reads their tables.
#pragma once
#include <hb.h>

#include "base/arena.h"
#include "base/report.h"
#include "renderer/path/path.h"
#include "renderer/text/font/colr_table.h"
#include "renderer/text/font/family.h"

enum {
    FONT_LARGEST_FILE = 128 << 20
};

/// A font_source in one style, for one thread. Lengths are in ems.
typedef struct font_face font_face;
struct font_face {
    const font_source *source;
    font_style style;
    font_file file;
    hb_font_t *tables; ///< Its lengths are in font units, with y up.
    double unit;       ///< One font unit.
    double capital_height, x_height;
    double thickening; ///< How much wider each glyph is, where the font has no bold of its own.
    double slant;      ///< Where it has no italic of its own.
    bool is_varied, has_color;

    void *mapping; ///< Of an installed font.
    struct FT_FaceRec_ *outlines;
    colr_table colors;    ///< In `memory`; empty if it has none.
    const glyph **glyphs; ///< By index; NULL until first used.
    uint32_t glyph_count;
    arena memory;
    path_builder scratch;
    font_face *next;
};

/// One thread's open fonts. A zeroed cache is empty, and starts FreeType when first asked for a
/// face. It must be freed before any font_source that it has seen.
typedef struct {
    struct FT_LibraryRec_ *library;
    font_face *faces;
} font_cache;

void font_cache_free(font_cache *cache);

/// A font that cannot be read is bad input, for the caller to report.
tempera_status font_cache_face(font_cache *cache, const font_source *source, font_style style,
                               font_face **out);

/// Reads a font that the user named at `named_at` into `pool`, and checks that it can be drawn.
tempera_status font_source_read(const char *path, uint32_t face_index, source_place named_at,
                                arena *pool, font_source *out, tempera_report *report);

/// Zero if the font lacks the character.
static inline uint32_t font_glyph_index(const font_face *face, uint32_t character)
{
    hb_codepoint_t index;
    return hb_font_get_nominal_glyph(face->tables, character, &index) ? index : 0;
}
