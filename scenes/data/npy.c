#include "scenes/data/npy.h"

#include <assert.h>

#include "base/array.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/status.h"
#include "renderer/import/binary.h"
#include "scenes/data/npy_array.h"

#define MAGIC "\x93NUMPY"
#define FORMAT_LIMIT 0x1p60 ///< Of bytes in an array, so that no offset overflows.

enum {
    MAX_FIELDS = 1024,
    LONGEST_HEADER = 1 << 16,
    PREAMBLE_SIZE = 12, ///< The magic, two bytes of version, and two or four of the header's size.
};

/// Returns what follows a key in the header, or "". The header is a Python literal, such as
/// {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4)}.
static const char *after_key(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), " ") : "";
}

/// Adds the sizes of a tuple to the shape. Returns what follows it, or NULL if it is none.
static const char *read_shape(const char *at, array_layout *layout)
{
    if (*at++ != '(')
        return NULL;
    while (*(at += strspn(at, " ,L")) != ')') {
        double size;
        size_t used = number_parse(at, strspn(at, "0123456789"), &size);
        if (!used || size > INT32_MAX || layout->rank == NPY_MAX_DIMENSIONS - 1)
            return NULL;
        layout->shape[layout->rank++] = (uint32_t)size;
        at += used;
    }
    return at + 1;
}

static bool read_time_unit(const char *unit, element_type *type)
{
    static const struct {
        const char *name;
        double seconds, months;
    } units[] = {{"[Y]", 31556952, 12}, {"[M]", 2629746, 1}, {"[W]", 604800, 0}, {"[D]", 86400, 0},
                 {"[h]", 3600, 0},      {"[m]", 60, 0},      {"[s]", 1, 0},      {"[ms]", 1e-3, 0},
                 {"[us]", 1e-6, 0},     {"[ns]", 1e-9, 0}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strncmp(unit, units[i].name, strlen(units[i].name)) == 0) {
            type->seconds = units[i].seconds;
            type->months = units[i].months;
        }
    }
    return type->seconds > 0;
}

/// `text` is within its quotes. Padding between fields has the kind 'V'.
static bool read_type(const char *text, element_type *out)
{
    if (!text[0] || !text[1])
        return false;
    double count = 0;
    size_t used = number_parse(text + 2, strspn(text + 2, "0123456789"), &count);
    uint32_t size = (uint32_t)maths_min(count * (text[1] == 'U' ? 4 : 1), NPY_WINDOW_SIZE + 1);
    *out = (element_type){text[1], text[0] == '>', size, 0, 0};
    if (strchr("USV", out->kind))
        return size && size <= NPY_WINDOW_SIZE;
    if (strchr("Mm", out->kind))
        return size == 8 && read_time_unit(text + 2 + used, out);
    if (out->kind == 'c')
        return size == 8 || size == 16;
    return strchr("biuf", out->kind) &&
           (size == 2 || size == 4 || size == 8 || (size == 1 && out->kind != 'f'));
}

/// One field of an array's elements; an array with no fields has one with no name.
typedef struct {
    const char *name, *type, *shape; ///< Each within the header; `shape` may be NULL.
    element_type element;
    double offset, size;
} field;

typedef struct {
    npy_source source;
    arena *pool;
    tempera_report *report;
    char *header;
    uint64_t data_offset;
    ARRAY(field) fields;
    double element_size;
} npy_reader;

static tempera_status add_field(npy_reader *reader, field added)
{
    if (!read_type(added.type, &added.element)) {
        report_error(reader->report, NO_PLACE, "%s: the array holds %s '%.*s'", reader->source.name,
                     strncmp(added.type, "|O", 2) == 0 ? "pickled objects, of the type"
                                                       : "the unknown type",
                     quoted_size(added.type, strcspn(added.type, "'")), added.type);
        return report_hint(reader->report,
                           "save it as numbers or text, as with array.astype(float)");
    }
    array_layout own = {0};
    if ((added.shape && !read_shape(added.shape, &own)) || reader->fields.count == MAX_FIELDS)
        return npy_refuse(&reader->source, "the array has a broken field, or more than 1,024",
                          reader->report);
    added.offset = reader->element_size;
    added.size = added.element.size;
    for (uint32_t i = 0; i < own.rank; i++)
        added.size = maths_min(added.size * own.shape[i], FORMAT_LIMIT);
    reader->element_size += added.size;
    return status_of_memory(ARRAY_PUSH(&reader->fields, added));
}

/// Reads '<f8', or a list such as [('x', '<f8'), ('p', '<f4', (3,))].
static tempera_status read_fields(npy_reader *reader, const char *at)
{
    if (*at == '\'')
        return add_field(reader, (field){.type = at + 1});
    for (at += *at == '['; strncmp(at += strspn(at, ", )"), "('", 2) == 0;) {
        field added = {.name = at + 2, .type = strstr(at, "', '")};
        if (!added.type || added.type != at + 2 + strcspn(at + 2, "'"))
            break;
        added.type += strlen("', '");
        at = added.type + strcspn(added.type, "')");
        at += strspn(at, "', ");
        added.shape = *at == '(' ? at : NULL;
        at += strcspn(at, ")");
        TRY(add_field(reader, added));
    }
    return *at == ']' && reader->fields.count
               ? TEMPERA_OK
               : npy_refuse(&reader->source,
                            "the array's fields are nested, or its header is broken",
                            reader->report);
}

/// Sets the strides of the axes from `first` on, and returns the bytes that they span.
static double pack_axes(array_layout *layout, uint32_t first, double size, bool is_fortran)
{
    for (uint32_t i = first; i < layout->rank; i++) {
        uint32_t axis = is_fortran ? i : layout->rank - 1 - (i - first);
        layout->strides[axis] = (uint64_t)size;
        size = maths_min(size * layout->shape[axis], FORMAT_LIMIT);
    }
    return size;
}

static tempera_status read_field(const npy_reader *reader, const field *given, value *out)
{
    array_layout *layout = ARENA_NEW(reader->pool, array_layout, 1);
    TRY(status_of_memory(layout));
    *layout = (array_layout){.source = reader->source, .type = given->element};
    bool is_whole = read_shape(after_key(reader->header, "'shape':"), layout);
    double size = pack_axes(layout, 0, maths_min(reader->element_size, FORMAT_LIMIT),
                            *after_key(reader->header, "'fortran_order':") == 'T');
    uint32_t outer_rank = layout->rank;
    if (!is_whole || (given->shape && !read_shape(given->shape, layout)))
        return npy_refuse(&reader->source, "the array's shape is broken, or has over 63 dimensions",
                          reader->report);
    if ((double)reader->data_offset + size > (double)reader->source.size)
        return npy_refuse(&reader->source, "the file is cut short", reader->report);
    // A complex number is a list of two.
    if (layout->type.kind == 'c') {
        layout->type = (element_type){'f', layout->type.is_big_endian, layout->type.size / 2, 0, 0};
        layout->shape[layout->rank++] = 2;
    }
    pack_axes(layout, outer_rank, layout->type.size, false);
    *out = value_list(NULL, 0);
    if (size == 0 || given->size == 0)
        return TEMPERA_OK;
    return npy_make_array(layout, reader->data_offset + (uint64_t)given->offset, reader->pool, out,
                          reader->report);
}

static tempera_status read_header(npy_reader *reader)
{
    char preamble[PREAMBLE_SIZE];
    size_t version_at = strlen(MAGIC);
    if (reader->source.size >= PREAMBLE_SIZE)
        TRY(npy_read_bytes(&reader->source, 0, PREAMBLE_SIZE, preamble, reader->report));
    if (reader->source.size < PREAMBLE_SIZE || memcmp(preamble, MAGIC, version_at) != 0)
        return npy_refuse(&reader->source, "this is not an array that numpy.save wrote",
                          reader->report);
    size_t digits = preamble[version_at] == 1 ? 2 : 4, start = version_at + 2 + digits;
    uint64_t size = binary_bits(preamble + start - digits, digits, false);
    if (size > LONGEST_HEADER)
        return npy_refuse(&reader->source, "the array's header is past the limit of 64 KiB",
                          reader->report);
    reader->data_offset = start + size;
    reader->header = calloc(size + 1, 1);
    TRY(status_of_memory(reader->header));
    return npy_read_bytes(&reader->source, start, size, reader->header, reader->report);
}

static tempera_status read_array(npy_reader *reader, value *out)
{
    TRY(read_header(reader));
    TRY(read_fields(reader, after_key(reader->header, "'descr':")));
    const field *given = reader->fields.items;
    assert(given); // A header with no fields has been refused.
    if (!given->name && given->element.kind != 'V')
        return read_field(reader, given, out);
    value_field *fields = ARENA_NEW(reader->pool, value_field, reader->fields.count);
    TRY(status_of_memory(fields));
    for (*out = value_record(fields, 0); given < reader->fields.items + reader->fields.count;
         given++) {
        if (given->element.kind == 'V')
            continue;
        fields->name = arena_copy(reader->pool, given->name, strcspn(given->name, "'"));
        TRY(status_of_memory(fields->name));
        TRY(read_field(reader, given, &fields++->content));
        out->count++;
    }
    return TEMPERA_OK;
}

tempera_status npy_read(npy_source source, arena *pool, value *out, tempera_report *report)
{
    npy_reader reader = {source, pool, report, .header = NULL};
    tempera_status status = read_array(&reader, out);
    free(reader.header);
    ARRAY_FREE(&reader.fields);
    return status;
}
