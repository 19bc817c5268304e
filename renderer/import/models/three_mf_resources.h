// The resources of a 3MF file by their ids, and reading those that colour.
#pragma once
#include "renderer/import/archive.h"
#include "renderer/import/models/readers.h"
#include "renderer/import/xml.h"

#define THREE_MF_CORE "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
#define THREE_MF_MATERIALS "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
#define THREE_MF_NONE UINT32_MAX

typedef enum {
    RESOURCE_OBJECT,
    RESOURCE_COLORS, ///< Base materials, colours, or mixtures of base materials.
    RESOURCE_TEXTURE,
    RESOURCE_TEXTURE_POINTS,
    RESOURCE_LAYERS, ///< Multiproperties: each entry has an index into each of several resources.
} resource_kind;

enum {
    THREE_MF_MAX_LAYERS = 16 ///< And likewise the materials in a mixture.
};

/// A place where an object stands: in another object, or in the build.
typedef struct {
    const char *path; ///< Of the model part that holds the object; NULL for this one.
    uint32_t id;
    transform3 place;
} three_mf_component;

typedef struct three_mf_resource three_mf_resource;

struct three_mf_resource {
    uint32_t id;
    resource_kind kind;
    uint32_t first, count; ///< Its entries in the reader's list for its kind.
    model_shape *shape;
    /// The layers that let its own colours through, as faces in the same places, which are drawn
    /// later.
    model_shape *overlay;
    const char *path; ///< Of a texture's picture.
    texture_sampler sampler;
    /// The texture of texture points, the base materials of mixtures, or the layers.
    three_mf_resource *sources[THREE_MF_MAX_LAYERS];
    uint32_t source_count;
    uint32_t multiplying_layers;         ///< A bit for each layer that multiplies those below it.
    uint32_t mixed[THREE_MF_MAX_LAYERS]; ///< A mixture's indices into its base materials.
    const poly_mesh *material_owner; ///< The last mesh to use a texture, and the material there.
    uint32_t material;
};

/// A model part: an XML file of the package.
typedef struct three_mf_part {
    struct three_mf_part *next;
    const char *path;
    /// A hash table by id, with linear probing. It has a power of two of slots, under half in use.
    three_mf_resource **slots;
    size_t slot_count, resource_count;
} three_mf_part;

typedef struct {
    model_reader *reader;
    archive package;
    three_mf_part *parts;    ///< The newest is the one being read.
    three_mf_resource *open; ///< The resource being read, or NULL.
    ARRAY(tempera_color) colors;
    ARRAY(mesh_uv) texture_points;
    ARRAY(uint32_t) layer_indices;
    size_t face_count;
} three_mf_reader;

tempera_status three_mf_error(const three_mf_reader *reader, const xml_element *element,
                              const char *format, ...) PRINTF_LIKE(3);

/// Reads up to `room` numbers from an attribute, and returns how many; zero if anything else is
/// there.
size_t three_mf_numbers(const xml_element *element, const char *name, double *out, size_t room);

/// An id or index; THREE_MF_NONE if it is absent or no such number.
uint32_t three_mf_index(const xml_element *element, const char *name);

/// Begins a resource in the part being read, and makes it the open one.
tempera_status three_mf_add_resource(three_mf_reader *reader, const xml_element *element,
                                     resource_kind kind);

/// NULL if the part has none of that id.
three_mf_resource *three_mf_find(const three_mf_part *part, uint32_t id);

/// Reads an element if it is one of the resources that colour, or an entry of one.
tempera_status three_mf_read_colors(three_mf_reader *reader, const xml_element *element);
