// Gives each of a draw list's lights the tree of faces that cast its shadows.
#pragma once
#include "renderer/draw/draw_list.h"

/// For a list whose `light` and `lighting` are otherwise ready. It may add to the latter's lights.
tempera_status draw_list_build_shadows(draw_list *list);
