// Where a `mesh` item's shape comes from: a file, one of its animations, a file for each frame, or
// the scene's own lists.
#pragma once
#include "renderer/import/models/model.h"
#include "scenes/eval/keys.h"

extern const key_spec mesh_file_key, mesh_textures_key, mesh_animation_key, mesh_time_key,
    mesh_loop_key, mesh_vertices_key, mesh_faces_key, mesh_colors_key, mesh_face_colors_key,
    mesh_uv_key;

#define MESH_SOURCE_KEYS                                                                     \
    &mesh_file_key, &mesh_textures_key, &mesh_animation_key, &mesh_time_key, &mesh_loop_key, \
        &mesh_vertices_key, &mesh_faces_key, &mesh_colors_key, &mesh_face_colors_key, &mesh_uv_key

typedef struct {
    const model *loaded; ///< NULL if its file or its lists vary.
    bool is_animated;
    uint32_t animation;
    /// Of the model at rest, or of the first of its files, so that `fit` holds steady.
    box3 bounds;
} mesh_source;

/// For `load`. *out must last as long as the scene.
tempera_status mesh_source_load(item_context *context, mesh_source *out);

/// Its shape in this frame, and the bounds to fit it by; NULL on failure.
const model_pose *mesh_source_pose(item_context *context, const mesh_source *source, box3 *bounds);

/// Builds an empty model from the item's lists. The caller frees it, on failure too.
tempera_status mesh_read_lists(item_context *context, model *out);
