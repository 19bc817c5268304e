// By the 3MF Core Specification and its Materials and Properties Extension.
#include "renderer/import/models/three_mf_resources.h"

#include <string.h>

#include "base/color.h"
#include "base/color_names.h"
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

static tempera_status add_color(three_mf_reader *reader, const xml_element *element,
                                const char *name)
{
    const char *text = xml_attribute(element, name);
    tempera_color color;
    if (!text || *text != '#' || !color_parse(text, strcspn(text, " "), &color))
        return three_mf_error(reader, element, "'%s' must be a colour such as #FF8800", name);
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
