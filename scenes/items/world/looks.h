// The keys that say how things in the world look, and drawing by them.
#pragma once
#include "scenes/eval/keys.h"

extern const key_spec look_behind_key, look_edges_key, look_lit_key, look_gloss_key,
    look_shininess_key, look_show_key, look_shadow_key, look_texture_key, look_filter_key,
    look_tiles_key, look_wrap_key, look_shading_key, look_crease_key;

/// For a face, and with `edges` for any solid.
#define FACE_MATERIAL_KEYS                                                                 \
    &look_behind_key, &look_lit_key, &look_gloss_key, &look_shininess_key, &look_show_key, \
        &look_shadow_key
#define MATERIAL_KEYS &look_edges_key, FACE_MATERIAL_KEYS
#define TEXTURE_KEYS &look_texture_key, &look_filter_key, &look_tiles_key, &look_wrap_key

/// Reads MATERIAL_KEYS and the item's style. `edges` serves if none is given. A mesh's own
/// colours show unless the item has a fill.
material material_read(item_context *context, outline_edges edges);

/// Reads look_shading_key, for a kind that can be curved.
shading_mode shading_read(item_context *context, shading_mode fallback);

/// The angle for a mesh's `crease_degrees`.
double crease_read(item_context *context, double fallback_degrees);

/// For `load`: the picture that a KEY_FILE names, made once for the scene. NULL if the key was not
/// written, or if the context has failed.
const mipmap *load_texture(item_context *context, const key_spec *key);

/// The `load` hook of a kind whose only data is the picture of its look_texture_key.
tempera_status load_texture_alone(item_context *context, const void **data);

/// What a solid or a face with TEXTURE_KEYS keeps from loading.
typedef struct {
    const poly_mesh *mesh; ///< NULL if it is made in each frame.
    const mipmap *texture; ///< NULL if it has none.
} solid_data;

/// For `load`: reads the texture, and sets *data.
tempera_status solid_data_keep(item_context *context, const poly_mesh *mesh, const void **data);

static inline const solid_data *solid_data_of(const item_context *context)
{
    return item_data(context->item);
}

/// Reads the rest of TEXTURE_KEYS, and puts `picture` in place of the colours unless it is NULL.
void texture_read(item_context *context, const mipmap *picture, material *look);

/// mesh_free, for load_on_release and for a cached_kind.
void release_mesh(void *mesh);

/// Adds a finished mesh to item_draw_list. `own` takes it to the item's coordinates.
tempera_status item_add_mesh(item_context *context, const poly_mesh *mesh, const transform3 *own,
                             const material *style);

/// Reads look_behind_key, PEN_KEYS and HEAD_KEYS. An `arrow` has a head unless it says otherwise.
line_style line_style_read(item_context *context, tempera_color color, double width, bool arrow);

/// Chooses the sides of a circle of that radius, somewhere within `reach` of the origin of `place`.
/// Both are measured before placing.
typedef uint32_t sides_chooser(item_context *context, const transform3 *place, double radius,
                               double reach);

/// For `draw`, enough to look round with flat shading or with smooth; and for `bounds` a few,
/// whatever the camera.
sides_chooser sides_for_drawing, sides_for_smooth_drawing, sides_for_bounds;
