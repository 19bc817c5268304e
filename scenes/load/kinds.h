// Finding the kind that an item names, and the defaults for it.
#pragma once
#include "scenes/load/loader.h"

/// The kind of a map with one key. `allowed` lists the kinds that a key takes besides `repeat`, or
/// is NULL for all those of the world or the overlay.
tempera_status kinds_find(const site *here, const item_kind *const *allowed, const node *given,
                          const item_kind **out);

/// Checks the `defaults` of a map of keys, and has them apply at `here`.
tempera_status kinds_add_defaults(site *here, const node *map);
