// Compiling the value of one key, for each type of key that holds no map or items.
#pragma once
#include "scenes/load/loader.h"

/// Sets `choice` if the scalar is one of the words that the key allows instead of a value.
tempera_status key_values_find_word(const site *here, setting *out);

/// Fills in a setting that has its key and its YAML. A constant is checked at once.
tempera_status key_values_compile(const site *here, const item *subject, setting *out);
