// How the glyphs of a morph get to their partners without passing through each other.
#pragma once
#include "renderer/display/effects.h"

enum {
    /// Past this many pairs of pieces, matching them would take over a few milliseconds a frame,
    /// and they just turn into each other in order.
    MORPH_MAX_COMPARISONS = 1 << 22,
};

/// Once partners are known, sets the lift of each glyph that must hop, and the drift of each that
/// fades.
void morph_find_routes(display_morpher *work);
