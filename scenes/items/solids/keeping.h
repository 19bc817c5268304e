// Where meshes live: with the scene if they never change, and otherwise with the frame.
#pragma once
#include "scenes/eval/keys.h"

/// For `load`, before a surface or prism is made: counts its faces against the scene's limit.
tempera_status mesh_claim_faces(item_context *context, const key_spec *key, size_t count);

/// For `load`: an empty mesh that lasts as long as the scene; NULL on failure.
poly_mesh *mesh_for_scene(item_context *context);

/// An empty mesh that lasts for the frame; NULL if the context has failed.
poly_mesh *mesh_for_frame(item_context *context);

/// Gives a reason to the bare TEMPERA_BAD_INPUT of mesh_finish, and passes on any other status.
tempera_status mesh_explain(item_context *context, const key_spec *key, tempera_status status);
