#include "renderer/import/models/gltf_document.h"

#include <stdio.h>
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/status.h"
#include "renderer/import/binary.h"
#include "renderer/import/uri.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const char *const KNOWN_EXTENSIONS[] = {
    "EXT_mesh_gpu_instancing",    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_mesh_quantization",      "KHR_node_visibility",
    "KHR_texture_transform"};

uint32_t gltf_count(const gltf_document *gltf, const char *list)
{
    return (uint32_t)json_array_size(json_object_get(gltf->root, list));
}

json_t *gltf_entry(const gltf_document *gltf, const char *list, uint32_t index)
{
    return json_array_get(json_object_get(gltf->root, list), index);
}

tempera_status gltf_index(const gltf_document *gltf, const json_t *given, const char *list,
                          uint32_t *out)
{
    double index = json_number_value(given);
    bool is_there = json_is_number(given) && index >= 0 && index < gltf_count(gltf, list) &&
                    index == floor(index);
    *out = is_there ? (uint32_t)index : 0;
    if (is_there)
        return TEMPERA_OK;
    if (json_is_number(given))
        model_error(gltf->reader, "there is no %s[%.15g]: the file has %u", list, index,
                    gltf_count(gltf, list));
    else
        model_error(gltf->reader, "the number of one of its %s is missing", list);
    return TEMPERA_BAD_INPUT;
}

tempera_status gltf_optional_index(const gltf_document *gltf, const json_t *given, const char *list,
                                   uint32_t *out)
{
    *out = GLTF_NONE;
    return given ? gltf_index(gltf, given, list, out) : TEMPERA_OK;
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

const char *gltf_string(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double gltf_number(const json_t *object, const char *key, double fallback)
{
    const json_t *given = json_object_get(object, key);
    return json_is_number(given) ? json_number_value(given) : fallback;
}

bool gltf_numbers(const json_t *object, const char *key, size_t count, double *out)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; json_array_size(list) == count && i < count; i++)
        out[i] = json_number_value(json_array_get(list, i));
    return json_array_size(list) == count;
}

uint64_t gltf_size(const json_t *object, const char *key)
{
    double size = gltf_number(object, key, 0);
    return size >= 0 && size < INT32_MAX ? (uint64_t)size : INT32_MAX;
}

static uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    return (uint32_t)binary_bits(bytes, size, false);
}

/// Leaves the JSON chunk in `text`.
static tempera_status split_glb(gltf_document *gltf, source_text *text)
{
    const uint8_t *bytes = (const uint8_t *)text->text;
    size_t end = text->size;
    if (end < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE)
        return model_error(gltf->reader, "the file is cut short");
    if (little_endian(bytes + 4, 4) != 2)
        return model_error(gltf->reader, "this is glTF %u, but only glTF 2 is read",
                           little_endian(bytes + 4, 4));
    text->size = 0;
    for (size_t at = GLB_HEADER_SIZE; end - at >= CHUNK_HEADER_SIZE && !gltf->binary_chunk.bytes;) {
        gltf_bytes chunk = {bytes + at + CHUNK_HEADER_SIZE, little_endian(bytes + at, 4)};
        if (chunk.size > end - at - CHUNK_HEADER_SIZE)
            return model_error(gltf->reader, "the file is cut short");
        if (at == GLB_HEADER_SIZE) {
            text->text = (const char *)chunk.bytes;
            text->size = strnlen(text->text, chunk.size); // Some pad with zeros, not spaces.
        } else if (memcmp(bytes + at + 4, "BIN", 4) == 0) {
            gltf->binary_chunk = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return TEMPERA_OK;
}

static tempera_status check_requirements(const gltf_document *gltf)
{
    const char *version = gltf_string(json_object_get(gltf->root, "asset"), "version");
    if (*version != '2')
        return *version
                   ? model_error(gltf->reader, "this is glTF %.20s, but only glTF 2 is read",
                                 version)
                   : model_error(gltf->reader, "this JSON is not glTF: it has no asset.version");
    for (uint32_t i = 0; i < gltf_count(gltf, "extensionsRequired"); i++) {
        const char *name = json_string_value(gltf_entry(gltf, "extensionsRequired", i));
        bool is_known = !name;
        for (size_t at = 0; at < COUNT_OF(KNOWN_EXTENSIONS) && !is_known; at++)
            is_known = strcmp(name, KNOWN_EXTENSIONS[at]) == 0;
        if (is_known)
            continue;
        model_error(gltf->reader, "the model requires the extension %.*s, which Tempera lacks",
                    quoted_size(name, strlen(name)), name);
        return report_hint(gltf->reader->file->report,
                           "export it again without that: uncompressed, with PNG or JPEG textures");
    }
    return TEMPERA_OK;
}

tempera_status gltf_open(gltf_document *gltf)
{
    model_reader *reader = gltf->reader;
    source_text text = reader->file->source;
    if (text.size >= 4 && memcmp(text.text, "glTF", 4) == 0)
        TRY(split_glb(gltf, &text));
    TRY(source_decode(&text, NULL, &reader->scratch, reader->file->report));
    if (json_count_values(&text) > GLTF_MAX_JSON_VALUES)
        return model_error(reader, "the JSON is past the limit of %d values", GLTF_MAX_JSON_VALUES);
    TRY(json_parse(&text, &gltf->root, reader->file->report));
    TRY(check_requirements(gltf));
    gltf->buffers = ARENA_NEW(&reader->scratch, gltf_bytes, gltf_count(gltf, "buffers"));
    gltf->accessors = ARENA_NEW(&reader->scratch, gltf_accessor, gltf_count(gltf, "accessors"));
    gltf->images = arena_take(&reader->scratch, gltf_count(gltf, "images"), sizeof *gltf->images);
    return status_of_memory(gltf->buffers && gltf->accessors && gltf->images);
}

static tempera_status refuse_url(const gltf_document *gltf, const char *uri)
{
    model_error(gltf->reader, "the model needs '%.*s', but Tempera fetches nothing",
                quoted_size(uri, strlen(uri)), uri);
    return report_hint(gltf->reader->file->report,
                       "save that file beside the model, and make its `uri` the file's name");
}

static tempera_status append_uri(gltf_document *gltf, const char *uri, buffer *out)
{
    model_reader *reader = gltf->reader;
    if (uri_holds_data(uri))
        return uri_append_data(out, uri) ? buffer_status(out)
                                         : model_error(reader, "a data: URI in the file is broken");
    if (uri_is_absolute(uri))
        return refuse_url(gltf, uri);
    const char *path;
    bool is_found;
    TRY(model_find_file(reader, reader->file->source.name, uri, strlen(uri), &path, &is_found));
    if (!is_found)
        return model_error(reader, "cannot find '%s', which holds the model's geometry", path);
    return file_read(path, MODEL_LARGEST_FILE, (source_place){.source = &reader->file->source}, out,
                     reader->file->report);
}

static tempera_status read_uri(gltf_document *gltf, const char *uri, gltf_bytes *out)
{
    buffer read = {0};
    tempera_status status = append_uri(gltf, uri, &read);
    gltf->buffer_bytes += read.size;
    if (status == TEMPERA_OK && gltf->buffer_bytes > MODEL_LARGEST_FILE)
        status = model_error(gltf->reader, "the buffers are past the limit of %d MiB",
                             MODEL_LARGEST_FILE >> 20);
    if (status == TEMPERA_OK) {
        *out = (gltf_bytes){arena_copy(&gltf->reader->scratch, read.bytes, read.size), read.size};
        status = status_of_memory(out->bytes);
    }
    buffer_free(&read);
    return status;
}

tempera_status gltf_read_view(gltf_document *gltf, const json_t *owner, gltf_bytes *out,
                              size_t *stride)
{
    uint32_t index, buffer_index;
    TRY(gltf_index(gltf, json_object_get(owner, "bufferView"), "bufferViews", &index));
    const json_t *view = gltf_entry(gltf, "bufferViews", index);
    TRY(gltf_index(gltf, json_object_get(view, "buffer"), "buffers", &buffer_index));
    gltf_bytes *whole = &gltf->buffers[buffer_index];
    const char *uri = gltf_string(gltf_entry(gltf, "buffers", buffer_index), "uri");
    if (!whole->bytes && *uri)
        TRY(read_uri(gltf, uri, whole));
    else if (!whole->bytes && buffer_index == 0)
        *whole = gltf->binary_chunk;
    uint64_t offset = gltf_size(view, "byteOffset"), size = gltf_size(view, "byteLength");
    if (!whole->bytes || offset + size > whole->size) {
        model_error(gltf->reader, "bufferViews[%u] runs past the end of its buffer, of %zu bytes",
                    index, whole->size);
        return TEMPERA_BAD_INPUT;
    }
    *out = (gltf_bytes){whole->bytes + offset, size};
    *stride = gltf_size(view, "byteStride");
    return TEMPERA_OK;
}

static tempera_status decode_image(gltf_document *gltf, uint32_t index, texture_options options,
                                   const mipmap **out)
{
    model_reader *reader = gltf->reader;
    const json_t *entry = gltf_entry(gltf, "images", index);
    const char *uri = gltf_string(entry, "uri");
    if (*uri && !uri_is_absolute(uri))
        return model_read_texture(reader, reader->file->source.name, uri, options, out);
    gltf_bytes file = {0};
    size_t unused;
    TRY(model_hint_at_texture(reader, *uri ? read_uri(gltf, uri, &file)
                                           : gltf_read_view(gltf, entry, &file, &unused)));
    char name[sizeof "images[4294967295]"];
    snprintf(name, sizeof name, "images[%u]", index);
    image_source source = {file.bytes, file.size, name, {.source = &reader->file->source}};
    return model_decode_texture(reader, &source, options, out);
}

tempera_status gltf_read_image(gltf_document *gltf, uint32_t index, bool keeps_alpha,
                               const mipmap **out)
{
    const mipmap **known = &gltf->images[index][keeps_alpha];
    if (!*known && !gltf->reader->file->skips_textures)
        TRY(decode_image(gltf, index, (texture_options){IMAGE_AS_STORED, keeps_alpha}, known));
    *out = *known;
    return TEMPERA_OK;
}

tempera_status gltf_note_inputs(gltf_document *gltf)
{
    static const char *const lists[] = {"buffers", "images"};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < gltf_count(gltf, lists[list]); i++) {
            const char *uri = gltf_string(gltf_entry(gltf, lists[list], i), "uri"), *path;
            bool is_found;
            if (*uri && !uri_is_absolute(uri))
                TRY(model_find_file(gltf->reader, gltf->reader->file->source.name, uri, strlen(uri),
                                    &path, &is_found));
        }
    }
    return TEMPERA_OK;
}
