// Where solids live: with the scene if they never change, and otherwise with the thread.
#pragma once
#include "scenes/frame/keys.h"

/// For `load`, before a surface or prism is made: counts its faces against the scene's limit.
tempera_status solid_claim_faces(item_context *context, const key_spec *key, size_t count);

/// For `load`: an empty solid that lasts as long as the scene; NULL on failure.
solid *solid_for_scene(item_context *context);

/// Runs `use` with an empty solid, in this thread's memory. It is the item's alone, though a key
/// read meanwhile may draw other items for their outlines.
tempera_status solid_lend(item_context *context, tempera_status (*use)(item_context *, solid *));

/// Gives a reason to the bare TEMPERA_BAD_INPUT of solid_finish, and passes on any other status.
tempera_status solid_explain(item_context *context, const key_spec *key, tempera_status status);
