// The pipeline's first stage: gets a draw list's lights and materials ready for shading.
#pragma once
#include "renderer/draw/draw_list.h"

/// Sets the list's `light` and `lighting`, builds its shadow trees, and gives a surface to each
/// instance whose colour varies across a face. The others keep one colour a face, which is quicker.
tempera_status draw_list_prepare_shading(draw_list *list);

/// Whether that gave any instance a surface.
bool draw_list_has_surfaces(const draw_list *list);

/// For any instance of a list that is prepared.
surface draw_list_surface(const draw_list *list, const instance *placed);

static inline bool instance_is_opaque(const instance *placed)
{
    const material *look = &placed->material;
    const mipmap *picture = look->texture.picture;
    return color_alpha(look->fill) == 255 && look->display != SHOW_SHADOWS &&
           (!picture || picture->is_opaque) &&
           (!look->own_colors || (look->opacity >= 1 && !placed->mesh->has_glass));
}
