// The keys that kinds take without listing them.
#pragma once
#include "scenes/model/kind.h"

enum {
    KIND_MAX_KEYS = 127
};

/// What a KEY_COLOR lists as its `keys` to take a gradient too.
extern const key_spec *const gradient_keys[];
extern const key_spec gradient_colors_key, gradient_offsets_key, gradient_angle_key,
    gradient_radial_key, gradient_center_key, gradient_radius_key;

extern const key_spec item_id_key, item_fill_key, item_stroke_key, item_stroke_width_key,
    item_opacity_key, item_visible_key, item_start_key, item_duration_key, item_fade_key;
extern const key_spec world_scale_key, world_rotate_key, world_at_key;

extern const key_spec *const common_keys[];
extern const key_spec *const world_placement_keys[];

/// NULL if no key of the table, which may be NULL too, has that name.
const key_spec *key_named(const key_spec *const *keys, const char *name);

/// All the keys of a kind, its own first, and then NULL.
void kind_keys(const item_kind *kind, bool is_in_world, const key_spec *out[KIND_MAX_KEYS + 1]);

/// Appends "a, b or c".
void words_append(buffer *out, const char *const *words);

/// `words` may be NULL.
void words_offer(const char *const *words, suggestion *search);

/// An index into the key's `choices`, in any letter case, or KEY_NO_CHOICE.
int choice_spelled(const key_spec *key, const char *word);
tempera_status report_unknown_choice(const key_spec *key, const char *word, source_place place,
                                     tempera_report *report);
