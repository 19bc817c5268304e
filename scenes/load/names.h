// What the names in a scene's expressions mean.
#pragma once
#include "scenes/load/loader.h"

/// For site.names_hooks.
extern const expression_compiler names_hooks;

/// Looks up the ids that expressions and lists have named.
tempera_status names_resolve_ids(loader *work);
