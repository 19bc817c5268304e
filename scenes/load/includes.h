// Laying one map of keys over another, as `include`, `defaults` and a view's `file` do.
#pragma once
#include "scenes/load/loader.h"

/// Maps merge, and otherwise `over` wins. `under` may be NULL.
tempera_status includes_merge(loader *work, const node *under, const node *over, const node **out);

/// Lays a scene's files, and then its own keys, over *merged, which may start as NULL. Their
/// lists of items join.
tempera_status includes_gather(loader *work, const node *scene, const node **merged);

/// The files that the definition includes, then the scene's files, then its own keys.
tempera_status includes_gather_root(loader *work, const node *scene, const node **out);
