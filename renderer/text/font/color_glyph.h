// Glyphs in colour, from either version of a font's COLR table.
#pragma once
#include "renderer/text/font/face.h"

/// Gives the glyph of `out->index` its layers and bounds, if the table has it. One that is broken,
/// or past the limits on its size, is bad input.
tempera_status color_glyph_load(font_face *face, glyph *out);
