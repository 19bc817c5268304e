#include "renderer/import/models/mtl.h"

#include <string.h>

#include "base/color.h"
#include "base/compare.h"
#include "base/status.h"
#include "renderer/import/models/readers.h"
#include "renderer/import/models/words.h"

static int compare_names(const mtl_material *a, const mtl_material *b)
{
    if (a->name_size != b->name_size)
        return COMPARE(a->name_size, b->name_size);
    return memcmp(a->name, b->name, a->name_size);
}

static int compare_materials(const void *left, const void *right)
{
    const mtl_material *a = left, *b = right;
    int by_name = compare_names(a, b);
    return by_name ? by_name : COMPARE(b->rank, a->rank);
}

static tempera_status add_material(word_reader *reader, mtl_set *set)
{
    words_take_rest(reader);
    mtl_material added = {.name = arena_copy(&set->names, reader->word, reader->word_size),
                          .name_size = reader->word_size,
                          .rank = (uint32_t)set->sorted.count,
                          .opacity = 1,
                          .library = reader->source->name,
                          .texture_scale = {1, 1}};
    return status_of_memory(added.name && ARRAY_PUSH(&set->sorted, added));
}

/// Takes the next word if it is this one.
static bool take_word(word_reader *reader, const char *keyword)
{
    word_reader ahead = *reader;
    bool is_there = words_next(&ahead) && words_is(&ahead, keyword);
    if (is_there)
        *reader = ahead;
    return is_there;
}

/// Takes as many numbers as follow, up to three, and leaves the rest of `out` alone.
static int take_numbers(word_reader *reader, double out[3])
{
    int count = 0;
    double number;
    for (word_reader ahead = *reader;
         count < 3 && words_next(&ahead) && words_as_number(&ahead, &number); *reader = ahead)
        out[count++] = number;
    return count;
}

/// One number stands for all three.
static tempera_status read_triple(word_reader *reader, vec3 *out)
{
    TRY(words_number(reader, &out->x));
    out->y = out->z = out->x;
    word_reader ahead = *reader;
    if (!words_next(&ahead))
        return TEMPERA_OK;
    TRY(words_number(reader, &out->y));
    return words_number(reader, &out->z);
}

static tempera_status read_diffuse(word_reader *reader, mtl_material *out)
{
    if (take_word(reader, "spectral")) {
        report_warning(reader->report, words_place(reader),
                       "a spectral curve is not read, so this material gets the usual colour");
        return TEMPERA_OK;
    }
    // The rows of the matrix from CIE XYZ to linear sRGB, of IEC 61966-2-1.
    static const vec3 to_rgb[] = {
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
    bool is_xyz = take_word(reader, "xyz");
    vec3 given;
    TRY(read_triple(reader, &given));
    vec3 light = {vec3_dot(to_rgb[0], given), vec3_dot(to_rgb[1], given),
                  vec3_dot(to_rgb[2], given)};
    out->has_diffuse = true;
    out->diffuse = is_xyz ? color_from_linear(light, 1)
                          : color_from_levels(255 * given.x, 255 * given.y, 255 * given.z, 255);
    return TEMPERA_OK;
}

/// False if the next word is no option. Options that do not bear on colour are passed over.
static bool read_texture_option(word_reader *reader, mtl_material *out)
{
    static const char *const with_a_word[] = {"-blendu", "-blendv", "-cc", "-imfchan", "-type"};
    static const char *const with_numbers[] = {"-bm", "-boost", "-mm", "-t", "-texres"};
    double numbers[3] = {0};
    if (take_word(reader, "-o")) {
        take_numbers(reader, numbers);
        out->texture_offset = (vec2){numbers[0], numbers[1]};
        return true;
    }
    if (take_word(reader, "-s")) {
        numbers[0] = numbers[1] = 1;
        take_numbers(reader, numbers);
        out->texture_scale = (vec2){numbers[0], numbers[1]};
        return true;
    }
    if (take_word(reader, "-clamp")) {
        out->clamps_texture = words_next(reader) && words_is(reader, "on");
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(with_a_word); i++)
        if (take_word(reader, with_a_word[i]))
            return words_next(reader);
    for (size_t i = 0; i < COUNT_OF(with_numbers); i++)
        if (take_word(reader, with_numbers[i]))
            return take_numbers(reader, numbers);
    return false;
}

static tempera_status read_texture(word_reader *reader, arena *names, mtl_material *out)
{
    while (read_texture_option(reader, out))
        continue;
    words_take_rest(reader);
    // Blender writes a dot for a picture that was never saved.
    if (!reader->word_size || words_is(reader, "."))
        return TEMPERA_OK;
    out->texture = arena_copy(names, reader->word, reader->word_size);
    return status_of_memory(out->texture);
}

/// A highlight matters little, so what cannot be read of it is passed over.
static void read_highlight(word_reader *reader, mtl_material *out)
{
    word_reader keyword = *reader;
    double numbers[3];
    int count = take_numbers(reader, numbers);
    if (count && words_is(&keyword, "Ks"))
        out->gloss = count < 3 ? numbers[0] : (numbers[0] + numbers[1] + numbers[2]) / 3;
    else if (count && words_is(&keyword, "Ns"))
        out->shininess = numbers[0];
    else if (count && words_is(&keyword, "illum"))
        out->is_matte = numbers[0] < 2;
}

static tempera_status read_property(word_reader *reader, arena *names, mtl_material *out)
{
    if (words_is(reader, "Kd"))
        return read_diffuse(reader, out);
    if (words_is(reader, "map_Kd"))
        return read_texture(reader, names, out);
    if (words_is(reader, "d")) {
        // A halo's opacity would grow toward its outline. This is its opacity where it faces us.
        take_word(reader, "-halo");
        out->has_dissolve = true;
        return words_number(reader, &out->opacity);
    }
    if (words_is(reader, "Tr") && !out->has_dissolve) {
        double transparency;
        TRY(words_number(reader, &transparency));
        // Some exporters write "Tr 1" for opaque, and nobody means an invisible material.
        out->opacity = transparency < 1 ? 1 - transparency : 1;
        return TEMPERA_OK;
    }
    read_highlight(reader, out);
    return TEMPERA_OK;
}

tempera_status mtl_parse(const source_text *source, mtl_set *set, tempera_report *report)
{
    TRY(words_refuse_utf16(source, report));
    word_reader reader = words_open(source, report);
    size_t earlier = set->sorted.count;
    for (; words_next_anywhere(&reader); words_take_rest(&reader)) {
        if (words_is(&reader, "newmtl"))
            TRY(add_material(&reader, set));
        else if (set->sorted.count > earlier)
            TRY(read_property(&reader, &set->names, &set->sorted.items[set->sorted.count - 1]));
    }
    ARRAY_SORT(&set->sorted, compare_materials);
    return TEMPERA_OK;
}

const mtl_material *mtl_find(const mtl_set *set, const char *name, size_t size)
{
    const mtl_material sought = {.name = name, .name_size = size};
    size_t low = 0, high = set->sorted.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_names(&set->sorted.items[middle], &sought) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set->sorted.count && compare_names(&set->sorted.items[low], &sought) == 0
               ? &set->sorted.items[low]
               : NULL;
}

void mtl_set_free(mtl_set *set)
{
    ARRAY_FREE(&set->sorted);
    arena_free(&set->names);
}
