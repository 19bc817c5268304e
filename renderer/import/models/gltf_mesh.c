#include "renderer/import/models/gltf_mesh.h"

#include <string.h>

#include "base/status.h"
#include "renderer/import/models/gltf_accessor.h"

enum {
    // As OpenGL numbers them.
    FILTER_NEAREST = 9728,
    WRAP_CLAMP_TO_EDGE = 33071,
    WRAP_MIRRORED_REPEAT = 33648,
    LONGEST_ATTRIBUTE = 32,
};

/// Glass that let all light through could not be seen without refraction and reflections.
#define CLEAREST_GLASS 0.75

typedef struct {
    mesh_material made;
    double factor[4]; ///< Linear red, green and blue, and alpha.
    bool is_given, keeps_alpha;
    double clarity; ///< How much of what is behind shows through, whatever the alpha mode.
    uint32_t uv_set;
    transform2 uv_map;
} material_reading;

static texture_wrap wrap_of(const json_t *sampler, const char *key)
{
    double wrap = gltf_number(sampler, key, 0);
    return wrap == WRAP_CLAMP_TO_EDGE     ? WRAP_CLAMP
           : wrap == WRAP_MIRRORED_REPEAT ? WRAP_MIRROR
                                          : WRAP_REPEAT;
}

static void read_texture_transform(const json_t *use, material_reading *out)
{
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(transform, "offset", 2, offset);
    gltf_numbers(transform, "scale", 2, scale);
    double degrees = maths_degrees(maths_clamp(gltf_number(transform, "rotation", 0), -1e6, 1e6));
    out->uv_map =
        transform2_place((vec2){scale[0], scale[1]}, -degrees, (vec2){offset[0], offset[1]});
    double set = gltf_number(transform, "texCoord", gltf_number(use, "texCoord", 0));
    out->uv_set = (uint32_t)maths_clamp(set, 0, INT32_MAX);
}

static tempera_status read_texture(gltf_document *gltf, const json_t *use, material_reading *out)
{
    if (!use || gltf->reader->file->skips_textures)
        return TEMPERA_OK;
    uint32_t index, image, sampler_index;
    TRY(gltf_index(gltf, json_object_get(use, "index"), "textures", &index));
    const json_t *texture = gltf_entry(gltf, "textures", index);
    if (!json_object_get(texture, "source"))
        return model_hint_at_texture(
            gltf->reader,
            model_error(gltf->reader, "textures[%u] has no PNG or JPEG image", index));
    TRY(gltf_index(gltf, json_object_get(texture, "source"), "images", &image));
    TRY(gltf_optional_index(gltf, json_object_get(texture, "sampler"), "samplers", &sampler_index));
    const json_t *sampler = gltf_entry(gltf, "samplers", sampler_index);
    out->made.texture =
        (texture_sampler){NULL, wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT"),
                          gltf_number(sampler, "magFilter", 0) == FILTER_NEAREST};
    read_texture_transform(use, out);
    return gltf_read_image(gltf, image, out->keeps_alpha, &out->made.texture.picture);
}

/// The Blinn-Phong exponent that matches a roughness is from Walter et al., "Microfacet Models for
/// Refraction", 2007. It is kept low enough that a mirror's highlight is still some pixels wide.
static void set_highlight(double roughness, mesh_material *out)
{
    roughness = maths_clamp(roughness, 0.01, 1);
    double squared = roughness * roughness;
    out->gloss = (float)(0.6 * (1 - roughness) * (1 - roughness));
    out->shininess = (float)maths_clamp(2 / (squared * squared) - 2, 8, 250);
}

static void read_alpha_mode(const json_t *given, material_reading *out)
{
    const char *mode = gltf_string(given, "alphaMode");
    if (strcmp(mode, "MASK") == 0)
        out->made.alpha_cutoff = (float)maths_clamp(gltf_number(given, "alphaCutoff", 0.5), 0, 2);
    out->keeps_alpha = out->made.alpha_cutoff > 0 || strcmp(mode, "BLEND") == 0;
    const json_t *glass = gltf_extension(given, "KHR_materials_transmission");
    if (!json_object_get(glass, "transmissionTexture") && !(out->made.alpha_cutoff > 0))
        out->clarity =
            CLEAREST_GLASS * maths_clamp(gltf_number(glass, "transmissionFactor", 0), 0, 1);
}

static tempera_status read_material(gltf_document *gltf, const json_t *primitive,
                                    material_reading *out)
{
    uint32_t index;
    TRY(gltf_optional_index(gltf, json_object_get(primitive, "material"), "materials", &index));
    *out = (material_reading){.factor = {1, 1, 1, 1}, .is_given = index != GLTF_NONE};
    if (!out->is_given)
        return TEMPERA_OK;
    const json_t *given = gltf_entry(gltf, "materials", index);
    const json_t *metal = json_object_get(given, "pbrMetallicRoughness");
    const json_t *older = gltf_extension(given, "KHR_materials_pbrSpecularGlossiness");
    out->made.one_sided = !json_is_true(json_object_get(given, "doubleSided"));
    out->made.unlit = gltf_extension(given, "KHR_materials_unlit");
    read_alpha_mode(given, out);
    set_highlight(older ? 1 - gltf_number(older, "glossinessFactor", 1)
                        : gltf_number(metal, "roughnessFactor", 1),
                  &out->made);
    const json_t *base = older ? older : metal;
    gltf_numbers(base, older ? "diffuseFactor" : "baseColorFactor", 4, out->factor);
    const json_t *texture = json_object_get(base, older ? "diffuseTexture" : "baseColorTexture");
    // Scans, lamps and screens are often black but for the light that they give off.
    if (out->factor[0] + out->factor[1] + out->factor[2] == 0 &&
        gltf_numbers(given, "emissiveFactor", 3, out->factor) &&
        out->factor[0] + out->factor[1] + out->factor[2] > 0) {
        texture = json_object_get(given, "emissiveTexture");
        out->made.unlit = true;
    }
    return read_texture(gltf, texture, out);
}

/// `tint` is NULL, or `width` numbers.
static tempera_color color_of(const material_reading *look, const float *tint, uint32_t width)
{
    double parts[4];
    for (uint32_t i = 0; i < 4; i++)
        parts[i] = look->factor[i] * (i < width ? tint[i] : 1);
    return color_from_linear((vec3){parts[0], parts[1], parts[2]},
                             (look->keeps_alpha ? parts[3] : 1) * (1 - look->clarity));
}

typedef struct {
    gltf_document *gltf;
    uint32_t mesh; ///< For messages.
    const json_t *given, *attributes;
    gltf_primitive *out;
} primitive_reader;

/// Reads an attribute, which must have an element for each of the positions.
static tempera_status read_attribute(const primitive_reader *reader, const json_t *attributes,
                                     const char *name, uint32_t least_width,
                                     uint32_t greatest_width, gltf_accessor *out)
{
    TRY(gltf_read_accessor(reader->gltf, json_object_get(attributes, name), name, least_width,
                           greatest_width, out));
    if (out->values && out->count < reader->out->surface.positions.count)
        return model_error(reader->gltf->reader, "meshes[%u] has fewer of %s than of POSITION",
                           reader->mesh, name);
    return gltf_spend(reader->gltf, out->values ? reader->out->vertex_count : 0);
}

static tempera_status read_numbered(const primitive_reader *reader, const char *stem, uint32_t set,
                                    uint32_t width, gltf_accessor *out)
{
    char name[LONGEST_ATTRIBUTE];
    snprintf(name, sizeof name, "%s_%u", stem, set);
    return read_attribute(reader, reader->attributes, name, width, width, out);
}

/// `vertex_of` is zeroed, and has an item for each position.
static tempera_status list_vertices(const primitive_reader *reader, const gltf_accessor *given,
                                    uint32_t *vertex_of)
{
    gltf_primitive *out = reader->out;
    uint32_t available = out->surface.positions.count;
    arena *pool = &reader->gltf->rig->pool;
    uint32_t *indices = ARENA_NEW(pool, uint32_t, out->index_count);
    uint32_t *elements =
        ARENA_NEW(pool, uint32_t, out->index_count < available ? out->index_count : available);
    TRY(status_of_memory(indices && elements));
    for (uint32_t i = 0; i < out->index_count; i++) {
        double element = given->values ? (double)given->values[i] : (double)i;
        if (!(element >= 0 && element < available))
            return model_error(reader->gltf->reader,
                               "meshes[%u] has the index %.15g, but only %u vertices", reader->mesh,
                               element, available);
        uint32_t *number = &vertex_of[(uint32_t)element]; // From 1.
        if (!*number) {
            elements[out->vertex_count] = (uint32_t)element;
            *number = ++out->vertex_count;
        }
        indices[i] = *number - 1;
    }
    out->indices = indices;
    out->elements = elements;
    return TEMPERA_OK;
}

static tempera_status read_indices(const primitive_reader *reader)
{
    gltf_accessor given;
    TRY(gltf_read_accessor(reader->gltf, json_object_get(reader->given, "indices"), "indices", 1, 1,
                           &given));
    uint32_t available = reader->out->surface.positions.count;
    reader->out->index_count = given.values ? given.count : available;
    if (available > MODEL_MAX_VERTICES)
        return model_error(reader->gltf->reader, POSE_TOO_LARGE);
    TRY(gltf_spend(reader->gltf, reader->out->index_count));
    uint32_t *vertex_of = calloc(available + 1, sizeof *vertex_of);
    tempera_status status =
        vertex_of ? list_vertices(reader, &given, vertex_of) : TEMPERA_NO_MEMORY;
    free(vertex_of);
    return status;
}

static tempera_status read_uvs(const primitive_reader *reader, const material_reading *look)
{
    gltf_primitive *out = reader->out;
    gltf_accessor given;
    TRY(read_numbered(reader, "TEXCOORD", look->uv_set, 2, &given));
    if (!given.values) {
        out->material.texture.picture = NULL;
        return TEMPERA_OK;
    }
    mesh_uv *uvs = ARENA_NEW(&reader->gltf->rig->pool, mesh_uv, out->vertex_count);
    TRY(status_of_memory(uvs));
    for (uint32_t i = 0; i < out->vertex_count; i++) {
        const float *parts = given.values + 2 * (size_t)out->elements[i];
        vec2 mapped = transform2_point(&look->uv_map, (vec2){parts[0], parts[1]});
        uvs[i] =
            (mesh_uv){narrow_float(mapped.x), narrow_float(1 - mapped.y)}; // glTF's v runs down.
    }
    out->uvs = uvs;
    return TEMPERA_OK;
}

static tempera_status read_looks(const primitive_reader *reader)
{
    gltf_primitive *out = reader->out;
    material_reading look;
    TRY(read_material(reader->gltf, reader->given, &look));
    out->material = look.made;
    if (look.made.texture.picture)
        TRY(read_uvs(reader, &look));
    gltf_accessor tints;
    TRY(read_attribute(reader, reader->attributes, "COLOR_0", 3, 4, &tints));
    out->color = look.is_given && !tints.values ? color_of(&look, NULL, 0) : 0;
    if (!tints.values)
        return TEMPERA_OK;
    tempera_color *colors = ARENA_NEW(&reader->gltf->rig->pool, tempera_color, out->vertex_count);
    TRY(status_of_memory(colors));
    for (uint32_t i = 0; i < out->vertex_count; i++)
        colors[i] =
            color_of(&look, tints.values + (size_t)out->elements[i] * tints.width, tints.width);
    out->colors = colors;
    return TEMPERA_OK;
}

static tempera_status read_targets(const primitive_reader *reader)
{
    const json_t *given = json_object_get(reader->given, "targets");
    if (json_array_size(given) > GLTF_MAX_TARGETS)
        return model_error(reader->gltf->reader,
                           "meshes[%u] has more morph targets than the limit of %d", reader->mesh,
                           GLTF_MAX_TARGETS);
    gltf_primitive *out = reader->out;
    gltf_surface *targets =
        ARENA_NEW(&reader->gltf->rig->pool, gltf_surface, json_array_size(given));
    TRY(status_of_memory(targets));
    for (out->targets = targets; out->target_count < json_array_size(given); targets++) {
        const json_t *target = json_array_get(given, out->target_count++);
        TRY(read_attribute(reader, target, "POSITION", 3, 3, &targets->positions));
        TRY(read_attribute(reader, target, "NORMAL", 3, 3, &targets->normals));
    }
    return TEMPERA_OK;
}

static tempera_status read_influences(const primitive_reader *reader)
{
    gltf_primitive *out = reader->out;
    gltf_influences *set = ARENA_NEW(&reader->gltf->rig->pool, gltf_influences,
                                     json_object_size(reader->attributes) / 2 + 1);
    TRY(status_of_memory(set));
    for (out->influences = set;; set++, out->influence_count++) {
        TRY(read_numbered(reader, "JOINTS", out->influence_count, 4, &set->joints));
        TRY(read_numbered(reader, "WEIGHTS", out->influence_count, 4, &set->weights));
        if (!set->joints.values || !set->weights.values)
            return TEMPERA_OK;
    }
}

/// One with no positions is left empty, as the specification asks.
static tempera_status read_primitive(const primitive_reader *reader)
{
    gltf_primitive *out = reader->out;
    double mode = gltf_number(reader->given, "mode", GLTF_TRIANGLES);
    if (!(mode >= GLTF_POINTS && mode <= GLTF_TRIANGLE_FAN))
        return model_error(reader->gltf->reader, "meshes[%u] has the unknown mode %g", reader->mesh,
                           mode);
    out->mode = (gltf_mode)mode;
    TRY(read_attribute(reader, reader->attributes, "POSITION", 3, 3, &out->surface.positions));
    if (!out->surface.positions.count)
        return TEMPERA_OK;
    TRY(read_indices(reader));
    TRY(read_attribute(reader, reader->attributes, "NORMAL", 3, 3, &out->surface.normals));
    TRY(read_looks(reader));
    TRY(read_targets(reader));
    return read_influences(reader);
}

tempera_status gltf_read_mesh(gltf_document *gltf, uint32_t index)
{
    gltf_mesh *mesh = &gltf->rig->meshes[index];
    const json_t *list = json_object_get(gltf_entry(gltf, "meshes", index), "primitives");
    gltf_primitive *next = ARENA_NEW(&gltf->rig->pool, gltf_primitive, json_array_size(list));
    TRY(status_of_memory(next));
    for (mesh->primitives = next; mesh->primitive_count < json_array_size(list); next++) {
        const json_t *given = json_array_get(list, mesh->primitive_count++);
        TRY(read_primitive(
            &(primitive_reader){gltf, index, given, json_object_get(given, "attributes"), next}));
        if (next->target_count > mesh->target_count)
            mesh->target_count = next->target_count;
    }
    return TEMPERA_OK;
}
