// The kinds that hold other items: `group`, `repeat`, `view` and `morph`.
#pragma once
#include "scenes/eval/keys.h"
#include "scenes/model/kind.h"

extern const key_spec structure_items_key, repeat_count_key, repeat_name_key, view_size_key,
    view_file_key;
extern const item_kind overlay_group_kind, world_group_kind, repeat_kind, view_kind, morph_kind;
extern const item_family structure_family;

/// Its parent, or the item around the repeats that it stands in.
const item *item_holder(const item *subject);

/// Its items, with each repeat's in its place, in item_scratch. Empty on failure.
item_list item_members(item_context *context);

/// The seconds that a morph takes to go through its items by itself; zero if it has a `step`.
double morph_length(item_context *context);

// The area that a group's `clip` covers.

/// Begins a group in item_display_list that is clipped to all that the items under `key` paint.
tempera_status clip_begin(item_context *context, const key_spec *key);
