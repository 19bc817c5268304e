// Compiling the keys of a map, each as its key_spec says.
#pragma once
#include "scenes/load/loader.h"

/// A map of keys that is being compiled.
typedef struct {
    setting_map *map;
    setting *settings; ///< The map's own, with room for all that may be added.
    const key_spec *const *keys;
    const item *subject; ///< The item that the map is, or is part of.
    const char *name;
} settings_draft;

/// Begins *draft->map, with the keys' defaults and room for `room` settings. `table` stands for
/// the list of keys in a cache.
tempera_status settings_begin(const site *here, settings_draft *draft, const void *table,
                              const node *written, uint32_t room);

/// Compiles a key, checks it if it is constant, and adds it. Items are left to the caller.
tempera_status settings_add(const site *here, settings_draft *draft, const key_spec *key,
                            const node *given);

/// Adds the entries of `map` that are not there yet, and goes on after errors. `map` may be empty.
tempera_status settings_add_all(const site *here, settings_draft *draft, const node *map);

/// Reports a key that is none of `keys`.
tempera_status settings_refuse_key(const node *key, const char *holder, const key_spec *const *keys,
                                   tempera_report *report);

/// Reports the first key that is required and was not added.
tempera_status settings_check_required(const site *here, const settings_draft *draft,
                                       source_place place);

// Compiling the value of one key, for each type of key that holds no map or items.

/// Sets `choice` if the scalar is one of the words that the key allows instead of a value.
tempera_status key_values_find_word(const site *here, setting *out);

/// Fills in a setting that has its key and its YAML. A constant is checked at once.
tempera_status key_values_compile(const site *here, const item *subject, setting *out);
