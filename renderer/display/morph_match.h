// Which pieces of a morph become which, and by what route.
#pragma once
#include "renderer/display/effects.h"

/// Sets the partner, lift and drift of each piece on both sides.
tempera_status morph_match(display_morpher *work);
