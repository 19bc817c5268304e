// A glTF 2.0 file's JSON, and the bytes and images that it points to. Errors name an entry as the
// JSON does, as in "accessors[3]".
#pragma once
#include "base/json.h"
#include "renderer/import/models/gltf_rig.h"
#include "renderer/import/models/readers.h"

enum {
    GLTF_MAX_JSON_VALUES = 10000000,
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} gltf_bytes;

typedef struct {
    model_reader *reader;
    gltf_rig *rig;
    json_t *root;
    gltf_bytes binary_chunk;
    // One for each entry of the JSON, filled in when it is first used.
    gltf_bytes *buffers;
    gltf_accessor *accessors;
    const mipmap *(*images)[2]; ///< Without alpha, and with.
    size_t buffer_bytes, number_count;
} gltf_document;

/// Parses a .gltf or .glb file, and refuses what needs more than we can do. The caller releases
/// `root`, on failure too.
tempera_status gltf_open(gltf_document *gltf);

/// Notes the outside buffers and images as inputs, without reading them.
tempera_status gltf_note_inputs(gltf_document *gltf);

/// Of a list at the top of the file, such as "nodes".
uint32_t gltf_count(const gltf_document *gltf, const char *list);
json_t *gltf_entry(const gltf_document *gltf, const char *list, uint32_t index);

/// Checks that `given` is an index into the list. If it is NULL, *out is GLTF_NONE.
tempera_status gltf_optional_index(const gltf_document *gltf, const json_t *given, const char *list,
                                   uint32_t *out);
tempera_status gltf_index(const gltf_document *gltf, const json_t *given, const char *list,
                          uint32_t *out);

// Each takes an object that may be NULL, and passes over a member of the wrong type.
json_t *gltf_extension(const json_t *object, const char *name);
const char *gltf_string(const json_t *object, const char *key);
double gltf_number(const json_t *object, const char *key, double fallback);

/// A count or offset, zero by default. One that makes no sense is too large for any check to pass.
uint64_t gltf_size(const json_t *object, const char *key);

/// Leaves `out` alone, and returns false, unless the member is a list of so many.
bool gltf_numbers(const json_t *object, const char *key, size_t count, double *out);

/// The bytes of `owner`'s bufferView. *stride is zero if its elements are packed.
tempera_status gltf_read_view(gltf_document *gltf, const json_t *owner, gltf_bytes *out,
                              size_t *stride);

/// *out is NULL if the reader wants no textures.
tempera_status gltf_read_image(gltf_document *gltf, uint32_t index, bool keeps_alpha,
                               const mipmap **out);
