#include "renderer/import/models/readers.h"

#include <string.h>

#include "base/color.h"
#include "base/file.h"
#include "base/status.h"
#include "renderer/image/pixels.h"
#include "renderer/import/companion.h"

enum {
    MAX_TEXTURES = 4096
};

tempera_status model_error(const model_reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_verror(reader->file->report, (source_place){.source = &reader->file->source}, format,
                  arguments);
    va_end(arguments);
    return TEMPERA_BAD_INPUT;
}

tempera_status model_add_part(model_reader *reader, const model_shape *shape,
                              const transform3 *place)
{
    tempera_status status = pose_add_part(&reader->out->rest, shape, place);
    return status == TEMPERA_BAD_INPUT ? model_error(reader, POSE_TOO_LARGE) : status;
}

tempera_status model_find_file(model_reader *reader, const char *holder, const char *name,
                               size_t size, const char **path, bool *is_found)
{
    buffer found = {0};
    *is_found = companion_find(&found, holder, name, size);
    *path = buffer_keep(&found, &reader->scratch);
    TRY(status_of_memory(*path));
    const model_file *file = reader->file;
    return file->note_input ? file->note_input(file->context, *path) : TEMPERA_OK;
}

tempera_status model_hint_at_texture(const model_reader *reader, tempera_status status)
{
    if (status == TEMPERA_BAD_INPUT)
        report_hint(reader->file->report,
                    "to draw the mesh without its textures, write `textures: false`");
    return status;
}

static tempera_status keep_texture(model_reader *reader, const bitmap *image,
                                   texture_options options, const mipmap **out)
{
    model *read = reader->out;
    reader->texel_count += bitmap_size(image) / 4;
    if (reader->texel_count > MODEL_MAX_TEXELS || read->textures.count == MAX_TEXTURES)
        return model_error(reader, "the textures are past the limit of %d, or of %d pixels in all",
                           MAX_TEXTURES, MODEL_MAX_TEXELS);
    TRY(status_of_memory(ARRAY_RESERVE(&read->textures, read->textures.count + 1)));
    TRY(mipmap_create(image, options.keeps_alpha, &read->textures.items[read->textures.count]));
    *out = read->textures.items[read->textures.count++];
    return TEMPERA_OK;
}

tempera_status model_decode_texture(model_reader *reader, const image_source *source,
                                    texture_options options, const mipmap **out)
{
    bitmap image;
    tempera_status status =
        image_file_decode(source, options.reading, &image, reader->file->report);
    if (status == TEMPERA_OK)
        status = keep_texture(reader, &image, options, out);
    free(image.pixels);
    return model_hint_at_texture(reader, status);
}

static tempera_status read_texture_file(model_reader *reader, const char *path,
                                        texture_options options, const mipmap **out)
{
    source_place model_place = {.source = &reader->file->source};
    buffer bytes = {0};
    tempera_status status = model_hint_at_texture(
        reader, file_read(path, BITMAP_LARGEST_FILE, model_place, &bytes, reader->file->report));
    if (status == TEMPERA_OK)
        status = model_decode_texture(
            reader, &(image_source){(const uint8_t *)bytes.bytes, bytes.size, path, model_place},
            options, out);
    buffer_free(&bytes);
    return status;
}

tempera_status model_read_texture(model_reader *reader, const char *holder, const char *name,
                                  texture_options options, const mipmap **out)
{
    *out = NULL;
    if (reader->file->skips_textures)
        return TEMPERA_OK;
    const char *path;
    bool is_found;
    TRY(model_find_file(reader, holder, name, strlen(name), &path, &is_found));
    if (reader->file->only_notes_inputs)
        return TEMPERA_OK;
    if (!is_found)
        return model_hint_at_texture(reader,
                                     model_error(reader, "cannot find the texture '%s'", path));
    for (size_t i = 0; i < reader->texture_files.count && !*out; i++) {
        const texture_file *known = &reader->texture_files.items[i];
        // Only glTF reads a picture both with its alpha and without, and it keeps its own table.
        if (options.reading == IMAGE_AS_SHOWN && strcmp(known->path, path) == 0)
            *out = known->texture;
    }
    if (*out)
        return TEMPERA_OK;
    TRY(read_texture_file(reader, path, options, out));
    return status_of_memory(ARRAY_PUSH(&reader->texture_files, (texture_file){path, *out}));
}

/// From 0 to 255, by the curve of IEC 61966-2-1.
static double srgb_level(double light)
{
    light = maths_clamp(light, 0, 1);
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * maths_pow(light, 1 / 2.4) - 0.055);
}

tempera_color color_from_linear(vec3 light, double alpha)
{
    return mesh_own_color(color_from_levels(srgb_level(light.x), srgb_level(light.y),
                                            srgb_level(light.z), 255 * alpha));
}
