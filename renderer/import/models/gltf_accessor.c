#include "renderer/import/models/gltf_accessor.h"

#include <string.h>

#include "base/status.h"
#include "renderer/import/binary.h"

/// A component's type is given as OpenGL numbers it.
enum {
    TYPE_BYTE = 5120,
    TYPE_UNSIGNED_BYTE,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_UNSIGNED_INT = 5125,
    TYPE_FLOAT,
};

/// Elements in a view, checked to lie within it.
typedef struct {
    const uint8_t *first;
    size_t stride, component_size;
    uint64_t type;
    bool is_normalized;
} element_run;

static double component_at(const element_run *run, size_t element, size_t component)
{
    size_t size = run->component_size;
    uint64_t bits = binary_bits(run->first + element * run->stride + component * size, size, false);
    if (run->type == TYPE_FLOAT)
        return binary_float(bits, size);
    bool is_signed = run->type == TYPE_BYTE || run->type == TYPE_SHORT;
    double range = (double)((uint64_t)1 << 8 * size);
    double number = is_signed ? binary_signed(bits, size) : (double)bits;
    return run->is_normalized ? maths_max(number / ((is_signed ? range / 2 : range) - 1), -1)
                              : number;
}

/// `owner` names the view, and `typed` gives the components' type.
static tempera_status open_run(gltf_document *gltf, uint32_t accessor, const json_t *owner,
                               const json_t *typed, uint64_t count, uint32_t width,
                               element_run *out)
{
    uint64_t type = gltf_size(typed, "componentType"), offset = gltf_size(owner, "byteOffset");
    size_t size = type == TYPE_BYTE || type == TYPE_UNSIGNED_BYTE     ? 1
                  : type == TYPE_SHORT || type == TYPE_UNSIGNED_SHORT ? 2
                  : type == TYPE_UNSIGNED_INT || type == TYPE_FLOAT   ? 4
                                                                      : 0;
    gltf_bytes view;
    size_t stride;
    TRY(gltf_read_view(gltf, owner, &view, &stride));
    stride = stride ? stride : size * width;
    if (!size || offset + (count ? (count - 1) * stride + size * width : 0) > view.size) {
        model_error(gltf->reader, "accessors[%u] %s", accessor,
                    size ? "runs past the end of its view" : "has an unknown componentType");
        return TEMPERA_BAD_INPUT;
    }
    *out = (element_run){view.bytes + offset, stride, size, type,
                         json_is_true(json_object_get(typed, "normalized"))};
    return TEMPERA_OK;
}

static tempera_status apply_sparse(gltf_document *gltf, uint32_t index, const gltf_accessor *shape,
                                   float *values)
{
    const json_t *entry = gltf_entry(gltf, "accessors", index);
    const json_t *sparse = json_object_get(entry, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    uint64_t count = gltf_size(sparse, "count");
    if (!count)
        return TEMPERA_OK;
    TRY(gltf_spend(gltf, count * shape->width));
    element_run places, changes;
    TRY(open_run(gltf, index, indices, indices, count, 1, &places));
    TRY(open_run(gltf, index, json_object_get(sparse, "values"), entry, count, shape->width,
                 &changes));
    for (size_t i = 0; i < count; i++) {
        double place = component_at(&places, i, 0);
        if (!(place >= 0 && place < shape->count))
            return model_error(gltf->reader, "accessors[%u] has a sparse index past its end",
                               index);
        for (size_t part = 0; part < shape->width; part++)
            values[(size_t)place * shape->width + part] = (float)component_at(&changes, i, part);
    }
    return TEMPERA_OK;
}

/// Zero for a type that nothing here uses.
static uint32_t width_of(const char *type)
{
    if (strcmp(type, "SCALAR") == 0)
        return 1;
    if (strcmp(type, "MAT4") == 0)
        return 16;
    bool is_vector = strncmp(type, "VEC", 3) == 0 && type[3] >= '2' && type[3] <= '4';
    return is_vector ? (uint32_t)(type[3] - '0') : 0;
}

tempera_status gltf_spend(gltf_document *gltf, uint64_t count)
{
    gltf->number_count += count;
    if (gltf->number_count <= GLTF_MAX_NUMBERS)
        return TEMPERA_OK;
    return model_error(gltf->reader, "the accessors are past the limit of %d numbers",
                       GLTF_MAX_NUMBERS);
}

static tempera_status decode_accessor(gltf_document *gltf, uint32_t index, uint32_t width)
{
    const json_t *entry = gltf_entry(gltf, "accessors", index);
    gltf_accessor read = {.count = (uint32_t)gltf_size(entry, "count"), .width = width};
    size_t total = (size_t)read.count * width;
    TRY(gltf_spend(gltf, total));
    element_run run = {0};
    if (json_object_get(entry, "bufferView"))
        TRY(open_run(gltf, index, entry, entry, read.count, width, &run));
    float *values = ARENA_NEW(&gltf->rig->pool, float, total);
    TRY(status_of_memory(values));
    for (size_t i = 0; run.first && i < read.count; i++)
        for (size_t part = 0; part < width; part++)
            values[i * width + part] = (float)component_at(&run, i, part);
    read.values = values;
    TRY(apply_sparse(gltf, index, &read, values));
    gltf->accessors[index] = read;
    return TEMPERA_OK;
}

tempera_status gltf_read_accessor(gltf_document *gltf, const json_t *given, const char *use,
                                  uint32_t least_width, uint32_t greatest_width, gltf_accessor *out)
{
    *out = (gltf_accessor){0};
    if (!given)
        return TEMPERA_OK;
    uint32_t index;
    TRY(gltf_index(gltf, given, "accessors", &index));
    uint32_t width = width_of(gltf_string(gltf_entry(gltf, "accessors", index), "type"));
    if (width < least_width || width > greatest_width)
        return model_error(gltf->reader, "accessors[%u] has the wrong type for %s", index, use);
    if (!gltf->accessors[index].values)
        TRY(decode_accessor(gltf, index, width));
    *out = gltf->accessors[index];
    return TEMPERA_OK;
}
