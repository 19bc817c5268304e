#include "renderer/import/models/three_mf_triangle.h"

#include <string.h>

#include "base/color.h"
#include "base/status.h"

/// One layer of a triangle's colouring.
typedef struct {
    tempera_color colors[3]; ///< With a texture, they multiply it.
    three_mf_resource *texture;
    mesh_uv uvs[3];
} coat;

/// The first is what the triangle itself shows. The others let some of it through.
typedef struct {
    coat coats[THREE_MF_MAX_LAYERS + 1];
    uint32_t count;
} coat_stack;

static tempera_status unpack_texture(three_mf_reader *reader, three_mf_resource *texture)
{
    model_reader *owner = reader->reader;
    buffer bytes = {0};
    tempera_status status = model_hint_at_texture(
        owner, archive_read(&reader->package, texture->path + (texture->path[0] == '/'), &bytes));
    image_source source = {
        (const uint8_t *)bytes.bytes, bytes.size, texture->path, {.source = &owner->file->source}};
    if (status == TEMPERA_OK)
        status = model_decode_texture(owner, &source, (texture_options){IMAGE_AS_STORED, true},
                                      &texture->sampler.picture);
    buffer_free(&bytes);
    return status;
}

static tempera_color blend(tempera_color under, tempera_color over, bool multiplies)
{
    if (!multiplies)
        return color_mix(under, over | 0xFF000000, color_alpha(over) / 255.0);
    return color_from_levels(color_red(under) * color_red(over) / 255.0,
                             color_green(under) * color_green(over) / 255.0,
                             color_blue(under) * color_blue(over) / 255.0, color_alpha(under));
}

/// Joins the coat to the one below wherever one face can show both.
static void lay_coat(coat_stack *stack, coat added, bool multiplies)
{
    coat *top = stack->count ? &stack->coats[stack->count - 1] : NULL;
    if (added.texture && added.texture->sampler.picture->is_opaque && !multiplies) {
        stack->coats[0] = added;
        stack->count = 1;
    } else if (top && !added.texture && (multiplies || (stack->count == 1 && !top->texture))) {
        for (int i = 0; i < 3; i++)
            top->colors[i] = blend(top->colors[i], added.colors[i], multiplies);
    } else if (top && multiplies && !top->texture) {
        memcpy(added.colors, top->colors, sizeof added.colors);
        *top = added;
    } else {
        // What is printed is solid, so white shows through a texture that has nothing under it.
        if (!top && added.texture)
            stack->coats[stack->count++] = (coat){.colors = {0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF}};
        // Some programs write an alpha of zero where they mean none.
        for (int i = 0; i < 3; i++)
            added.colors[i] |= top || color_alpha(added.colors[i]) ? 0 : 0xFF000000;
        stack->coats[stack->count++] = added;
    }
}

static tempera_status lay_entries(three_mf_reader *reader, const xml_element *element,
                                  const three_mf_resource *group, const uint32_t entries[3],
                                  bool multiplies, coat_stack *stack)
{
    for (int i = 0; i < 3; i++)
        if (entries[i] >= group->count || group->kind == RESOURCE_OBJECT)
            return three_mf_error(reader, element, "the resource %u has no entry %u", group->id,
                                  entries[i]);
    for (uint32_t layer = 0; group->kind == RESOURCE_LAYERS && layer < group->source_count;
         layer++) {
        uint32_t own[3];
        for (int i = 0; i < 3; i++)
            own[i] = reader->layer_indices
                         .items[group->first + (size_t)entries[i] * group->source_count + layer];
        TRY(lay_entries(reader, element, group->sources[layer], own,
                        group->multiplying_layers >> layer & 1, stack));
    }
    coat added = {.texture = group->kind == RESOURCE_TEXTURE_POINTS ? group->sources[0] : NULL};
    if (group->kind == RESOURCE_LAYERS || (added.texture && reader->reader->file->skips_textures))
        return TEMPERA_OK;
    if (added.texture && !added.texture->sampler.picture)
        TRY(unpack_texture(reader, added.texture));
    for (int i = 0; i < 3; i++) {
        added.colors[i] = added.texture
                              ? 0xFFFFFFFF
                              : mesh_own_color(reader->colors.items[group->first + entries[i]]);
        added.uvs[i] =
            added.texture ? reader->texture_points.items[group->first + entries[i]] : (mesh_uv){0};
    }
    lay_coat(stack, added, multiplies);
    return TEMPERA_OK;
}

static tempera_status add_coated_face(poly_mesh *mesh, const uint32_t corners[3], const coat *look)
{
    bool is_even = look->colors[0] == look->colors[1] && look->colors[0] == look->colors[2];
    mesh_face_def face = {corners, 3, is_even ? look->colors[0] : 0,
                          .colors = is_even ? NULL : look->colors};
    three_mf_resource *texture = look->texture;
    if (texture && texture->material_owner != mesh)
        TRY(mesh_add_material(mesh, &(mesh_material){.texture = texture->sampler},
                              &texture->material));
    if (texture) {
        texture->material_owner = mesh;
        face.material = texture->material;
        face.uvs = look->uvs;
    }
    return mesh_add_face_def(mesh, &face);
}

static tempera_status add_overlay(three_mf_reader *reader, const uint32_t corners[3],
                                  const coat *look)
{
    three_mf_resource *object = reader->open;
    if (!object->overlay)
        object->overlay = pose_add_shape(&reader->reader->out->rest);
    TRY(status_of_memory(object->overlay));
    poly_mesh *mesh = &object->overlay->mesh;
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (int i = 0; i < 3; i++)
        TRY(mesh_add_vertex(mesh, object->shape->mesh.vertices.items[corners[i]]));
    return add_coated_face(mesh, (uint32_t[]){first, first + 1, first + 2}, look);
}

tempera_status three_mf_add_triangle(three_mf_reader *reader, const xml_element *element,
                                     const uint32_t corners[3], uint32_t id,
                                     const uint32_t entries[3])
{
    // The id may be that of a resource from an extension that is not read.
    const three_mf_resource *group = three_mf_find(reader->parts, id);
    coat_stack stack;
    stack.coats[stack.count = 0] = (coat){0};
    if (group)
        TRY(lay_entries(reader, element, group, entries, false, &stack));
    reader->face_count += stack.count ? stack.count : 1;
    if (reader->face_count > MODEL_MAX_FACES)
        return three_mf_error(reader, element, POSE_TOO_LARGE);
    for (uint32_t i = 1; i < stack.count; i++)
        TRY(add_overlay(reader, corners, &stack.coats[i]));
    return add_coated_face(&reader->open->shape->mesh, corners, &stack.coats[0]);
}
