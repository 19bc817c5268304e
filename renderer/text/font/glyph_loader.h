// Loading a face's glyphs: outlines, layers of colour (COLR) and pictures (CBDT, sbix).
#pragma once
#include "renderer/text/font/face.h"

/// Each glyph is loaded once. A broken one is bad input, for the caller to report.
tempera_status font_glyph(font_face *face, uint32_t index, const glyph **out);

/// In ems, unhinted, and wound as TrueType's outlines are.
tempera_status font_outline(font_face *face, uint32_t index, path_view *out);

/// A square of one em that stands on the baseline, to stretch into a rule.
extern const glyph glyph_rule;

/// A thin stroke up across that square.
extern const glyph glyph_strike;

/// Draws nothing.
extern const glyph glyph_blank;

/// For the result of a call to FreeType.
tempera_status status_of_freetype(int error);
