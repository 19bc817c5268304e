// By the 3MF Core Specification and its Materials and Properties Extension.
#include "renderer/import/models/three_mf_resources.h"

#include <string.h>

#include "base/color.h"
#include "base/number.h"
#include "base/random.h"
#include "base/status.h"
#include "base/utf8.h"

enum {
    MIN_SLOTS = 16
};

tempera_status three_mf_error(const three_mf_reader *reader, const xml_element *element,
                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_verror(reader->reader->file->report, element->place, format, arguments);
    va_end(arguments);
    return TEMPERA_BAD_INPUT;
}

size_t three_mf_numbers(const xml_element *element, const char *name, double *out, size_t room)
{
    const char *text = xml_attribute(element, name);
    size_t count = 0;
    for (size_t used = 0; text && *(text += used + strspn(text + used, " ")); count++) {
        used = count < room ? number_parse(text, strcspn(text, " "), &out[count]) : 0;
        if (!used || (text[used] && text[used] != ' '))
            return 0;
    }
    return count;
}

static uint32_t index_of(double number)
{
    return number >= 0 && number < THREE_MF_NONE ? (uint32_t)number : THREE_MF_NONE;
}

uint32_t three_mf_index(const xml_element *element, const char *name)
{
    double number;
    return three_mf_numbers(element, name, &number, 1) ? index_of(number) : THREE_MF_NONE;
}

static three_mf_resource **slot_of(const three_mf_part *part, uint32_t id)
{
    size_t mask = part->slot_count - 1, at = random_bits(&(random_stream){id}) & mask;
    while (part->slots[at] && part->slots[at]->id != id)
        at = (at + 1) & mask;
    return &part->slots[at];
}

three_mf_resource *three_mf_find(const three_mf_part *part, uint32_t id)
{
    return part->slot_count ? *slot_of(part, id) : NULL;
}

static tempera_status make_room(three_mf_part *part, arena *pool)
{
    if (2 * (part->resource_count + 1) <= part->slot_count)
        return TEMPERA_OK;
    three_mf_part old = *part;
    size_t count = old.slot_count ? 2 * old.slot_count : MIN_SLOTS;
    three_mf_resource **slots = ARENA_NEW(pool, three_mf_resource *, count);
    TRY(status_of_memory(slots));
    part->slots = slots;
    part->slot_count = count;
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i])
            *slot_of(part, old.slots[i]->id) = old.slots[i];
    return TEMPERA_OK;
}

tempera_status three_mf_add_resource(three_mf_reader *reader, const xml_element *element,
                                     resource_kind kind)
{
    three_mf_part *part = reader->parts;
    uint32_t id = three_mf_index(element, "id");
    if (id == THREE_MF_NONE || three_mf_find(part, id))
        return three_mf_error(reader, element, "this <%s> needs an id of its own", element->name);
    if (part->resource_count == MODEL_MAX_PARTS)
        return three_mf_error(reader, element, POSE_TOO_LARGE);
    arena *pool = &reader->reader->scratch;
    TRY(make_room(part, pool));
    three_mf_resource *added = ARENA_NEW(pool, three_mf_resource, 1);
    TRY(status_of_memory(added));
    size_t first = kind == RESOURCE_COLORS   ? reader->colors.count
                   : kind == RESOURCE_LAYERS ? reader->layer_indices.count
                                             : reader->texture_points.count;
    *added = (three_mf_resource){.id = id, .kind = kind, .first = (uint32_t)first};
    reader->open = *slot_of(part, id) = added;
    part->resource_count++;
    return TEMPERA_OK;
}

/// Begins a resource that draws on those that an attribute lists. `kinds` has a bit for each kind
/// that they may be.
static tempera_status add_derived(three_mf_reader *reader, const xml_element *element,
                                  resource_kind kind, const char *attribute, uint32_t kinds)
{
    three_mf_resource *sources[THREE_MF_MAX_LAYERS];
    double ids[THREE_MF_MAX_LAYERS];
    size_t count = three_mf_numbers(element, attribute, ids, COUNT_OF(ids)), found = 0;
    while (found < count && (sources[found] = three_mf_find(reader->parts, index_of(ids[found]))) &&
           kinds >> sources[found]->kind & 1)
        found++;
    if (!count || found < count)
        return three_mf_error(reader, element,
                              "'%s' must name from 1 to %d earlier resources of the right kind",
                              attribute, THREE_MF_MAX_LAYERS);
    TRY(three_mf_add_resource(reader, element, kind));
    memcpy(reader->open->sources, sources, count * sizeof(three_mf_resource *));
    reader->open->source_count = (uint32_t)count;
    return TEMPERA_OK;
}

static bool has_value(const xml_element *element, const char *name, const char *word)
{
    const char *given = xml_attribute(element, name);
    return given && strcmp(given, word) == 0;
}

static texture_wrap wrap_of(const xml_element *element, const char *name)
{
    return has_value(element, name, "mirror")                                      ? WRAP_MIRROR
           : has_value(element, name, "clamp") || has_value(element, name, "none") ? WRAP_CLAMP
                                                                                   : WRAP_REPEAT;
}

static tempera_status add_texture(three_mf_reader *reader, const xml_element *element)
{
    const char *path = xml_attribute(element, "path");
    if (!path)
        return three_mf_error(reader, element, "this texture has no 'path'");
    TRY(three_mf_add_resource(reader, element, RESOURCE_TEXTURE));
    reader->open->sampler =
        (texture_sampler){NULL, wrap_of(element, "tilestyleu"), wrap_of(element, "tilestylev"),
                          has_value(element, "filter", "nearest")};
    reader->open->path = arena_copy_text(&reader->reader->scratch, path);
    return status_of_memory(reader->open->path);
}

static tempera_status add_mixtures(three_mf_reader *reader, const xml_element *element)
{
    TRY(add_derived(reader, element, RESOURCE_COLORS, "matid", 1 << RESOURCE_COLORS));
    double indices[THREE_MF_MAX_LAYERS];
    size_t count = three_mf_numbers(element, "matindices", indices, COUNT_OF(indices));
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        reader->open->mixed[i] = i < count ? index_of(indices[i]) : THREE_MF_NONE;
    return TEMPERA_OK;
}

static tempera_status add_layers(three_mf_reader *reader, const xml_element *element)
{
    TRY(add_derived(reader, element, RESOURCE_LAYERS, "pids",
                    1 << RESOURCE_COLORS | 1 << RESOURCE_TEXTURE_POINTS));
    const char *methods = xml_attribute(element, "blendmethods");
    for (uint32_t layer = 1; methods && *methods && layer < THREE_MF_MAX_LAYERS; layer++) {
        methods += strspn(methods, " ");
        size_t size = strcspn(methods, " ");
        reader->open->multiplying_layers |= (uint32_t)ascii_spells(methods, size, "multiply")
                                            << layer;
        methods += size;
    }
    return TEMPERA_OK;
}

/// "#RRGGBB" or "#RRGGBBAA".
static tempera_status add_color(three_mf_reader *reader, const xml_element *element,
                                const char *name)
{
    const char *text = xml_attribute(element, name);
    uint32_t digits = 0, number = 0;
    for (; text && *text == '#' && digits < 8 && ascii_hex_digit(text[1 + digits]) >= 0; digits++)
        number = number << 4 | (uint32_t)ascii_hex_digit(text[1 + digits]);
    if (digits != 6 && digits != 8)
        return three_mf_error(reader, element, "'%s' must be a colour such as #FF8800", name);
    tempera_color color = digits == 6 ? 0xFF000000 | number : number << 24 | number >> 8;
    return status_of_memory(ARRAY_PUSH(&reader->colors, color));
}

static tempera_status add_mixture(three_mf_reader *reader, const xml_element *element)
{
    const three_mf_resource *bases = reader->open->sources[0];
    double amounts[THREE_MF_MAX_LAYERS], total = 0;
    size_t count = bases ? three_mf_numbers(element, "values", amounts, COUNT_OF(amounts)) : 0;
    tempera_color mixture = 0xFF808080;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = reader->open->mixed[i];
        double amount = maths_clamp(amounts[i], 0, 1);
        if (index >= bases->count || amount == 0)
            continue;
        total += amount;
        mixture = color_mix(mixture, reader->colors.items[bases->first + index], amount / total);
    }
    return status_of_memory(ARRAY_PUSH(&reader->colors, mixture));
}

static tempera_status add_entry(three_mf_reader *reader, const xml_element *element)
{
    three_mf_resource *open = reader->open;
    double numbers[THREE_MF_MAX_LAYERS] = {0};
    if (open->kind == RESOURCE_COLORS) {
        const char *name = strcmp(element->name, "base") == 0 ? "displaycolor" : "color";
        TRY(open->source_count ? add_mixture(reader, element) : add_color(reader, element, name));
    } else if (open->kind == RESOURCE_TEXTURE_POINTS) {
        three_mf_numbers(element, "u", &numbers[0], 1);
        three_mf_numbers(element, "v", &numbers[1], 1);
        TRY(status_of_memory(
            ARRAY_PUSH(&reader->texture_points,
                       (mesh_uv){narrow_float(numbers[0]), narrow_float(numbers[1])})));
    } else if (open->kind == RESOURCE_LAYERS) {
        three_mf_numbers(element, "pindices", numbers, COUNT_OF(numbers));
        for (uint32_t i = 0; i < open->source_count; i++)
            TRY(status_of_memory(ARRAY_PUSH(&reader->layer_indices, index_of(numbers[i]))));
    } else {
        return TEMPERA_OK;
    }
    open->count++;
    return TEMPERA_OK;
}

tempera_status three_mf_read_colors(three_mf_reader *reader, const xml_element *element)
{
    static const char *const entries[] = {"base", "color", "composite", "tex2coord", "multi"};
    const char *name = element->name;
    if (strcmp(name, "basematerials") == 0 || strcmp(name, "colorgroup") == 0)
        return three_mf_add_resource(reader, element, RESOURCE_COLORS);
    if (strcmp(name, "compositematerials") == 0)
        return add_mixtures(reader, element);
    if (strcmp(name, "texture2d") == 0)
        return add_texture(reader, element);
    if (strcmp(name, "texture2dgroup") == 0)
        return add_derived(reader, element, RESOURCE_TEXTURE_POINTS, "texid",
                           1 << RESOURCE_TEXTURE);
    if (strcmp(name, "multiproperties") == 0)
        return add_layers(reader, element);
    for (size_t i = 0; reader->open && i < COUNT_OF(entries); i++)
        if (strcmp(name, entries[i]) == 0)
            return add_entry(reader, element);
    return TEMPERA_OK;
}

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
