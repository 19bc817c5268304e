// Colouring a 3MF triangle. Its layers of colours and textures become as few faces as show them.
#pragma once
#include "renderer/import/models/three_mf_resources.h"

/// Adds to the open object a triangle whose corners take those entries of the resource `id`, which
/// may be THREE_MF_NONE.
tempera_status three_mf_add_triangle(three_mf_reader *reader, const xml_element *element,
                                     const uint32_t corners[3], uint32_t id,
                                     const uint32_t entries[3]);
