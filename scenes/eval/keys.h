// Reading an item's keys at the context's time. A failure sticks in the context, and getters then
// give zeros and empty strings: read many keys, then check item_status once. Strings and arrays
// last for the frame; in `load`, only until it returns, but constant strings and values for good.
#pragma once
#include "base/transform.h"
#include "scenes/document/node.h"
#include "scenes/eval/context.h"

/// Whether it is a list of just so many numbers.
bool holds_numbers(value given, uint32_t count);

/// Whether it was written, on the item or in `defaults`.
bool key_given(const item_context *context, const key_spec *key);

/// Whether it can change from frame to frame. Its own local names do not count.
bool key_varies(const item_context *context, const key_spec *key);

/// Whether a KEY_COLOR has a gradient, for key_gradient to read. key_color then gives zero.
bool key_holds_gradient(const item_context *context, const key_spec *key);

/// Where its value starts, inside any quotes; or where the item does, if it was not written.
source_place key_place(const item_context *context, const key_spec *key);

/// Reports at the key's place, and sticks. Check item_status first; report_hint may follow.
tempera_status key_error(item_context *context, const key_spec *key, const char *format, ...)
    PRINTF_LIKE(3);

double key_number(item_context *context, const key_spec *key);
int32_t key_integer(item_context *context, const key_spec *key);
bool key_bool(item_context *context, const key_spec *key);
vec2 key_vec2(item_context *context, const key_spec *key);
vec3 key_vec3(item_context *context, const key_spec *key);
tempera_color key_color(item_context *context, const key_spec *key);
const double *key_numbers(item_context *context, const key_spec *key, uint32_t *count);
const vec2 *key_points2(item_context *context, const key_spec *key, uint32_t *count);
const vec3 *key_points3(item_context *context, const key_spec *key, uint32_t *count);
transform3 key_rotation(item_context *context, const key_spec *key);

/// An empty list if it has no value.
value key_value(item_context *context, const key_spec *key);

/// Never NULL.
const char *key_string(item_context *context, const key_spec *key);

/// The path that a KEY_FILE names in this frame, as seen from the working folder. Never NULL.
const char *key_path(item_context *context, const key_spec *key);

/// An index into its `choices`, or KEY_NO_CHOICE.
int key_choice(item_context *context, const key_spec *key);

/// Bit i is set if choices[i] is listed.
uint32_t key_choices(const item_context *context, const key_spec *key);

item_list key_items(const item_context *context, const key_spec *key);

/// The YAML that was written for a key of any type, or NULL.
const node *key_node(const item_context *context, const key_spec *key);

/// A context whose getters read the nested map; if that was not written, its defaults.
item_context key_map(const item_context *context, const key_spec *key);

uint32_t key_count(const item_context *context, const key_spec *key);
item_context key_map_at(const item_context *context, const key_spec *key, uint32_t index);

/// For a default that the key's table cannot state.
double key_number_or(item_context *context, const key_spec *key, double fallback);
tempera_color key_color_or(item_context *context, const key_spec *key, tempera_color fallback);
