// The arrays of numbers in a glTF file, decoded to floats when they are first used.
#pragma once
#include "renderer/import/models/gltf_document.h"

enum {
    GLTF_MAX_NUMBERS = 150000000, ///< Taken from accessors, each time that they are used.
};

/// Counts numbers against GLTF_MAX_NUMBERS.
tempera_status gltf_spend(gltf_document *gltf, uint64_t count);

/// The accessor that `given` is the index of, which must be from `least_width` to `greatest_width`
/// numbers wide; or an empty one if `given` is NULL. `use` is for messages.
tempera_status gltf_read_accessor(gltf_document *gltf, const json_t *given, const char *use,
                                  uint32_t least_width, uint32_t greatest_width,
                                  gltf_accessor *out);
