#include "scenes/data/npy.h"

#include <assert.h>
#include <errno.h>
#include <unistd.h>

#include "base/array.h"
#include "base/encoding.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/import/binary.h"
#include "scenes/data/dates.h"

#define MAGIC "\x93NUMPY"
#define FORMAT_LIMIT 0x1p60 ///< Of bytes in an array, so that no offset overflows.

enum {
    MAX_DIMENSIONS = 64, ///< As in NumPy.
    MAX_FIELDS = 1024,
    LONGEST_HEADER = 1 << 16,
    WINDOW_SIZE = 1 << 14, ///< Bytes that are read at a time; no element is longer.
    PREAMBLE_SIZE = 12, ///< The magic, two bytes of version, and two or four of the header's size.
};

/// A type as its string has it: "<f8", "|b1", "<U12" or "<M8[s]".
typedef struct {
    char kind;
    bool is_big_endian;
    uint32_t size;
    double seconds, months; ///< In a unit of a date or a duration.
} element_type;

/// What all parts of one array share.
typedef struct {
    npy_source source;
    element_type type;
    uint32_t rank;
    uint32_t shape[MAX_DIMENSIONS];
    uint64_t strides[MAX_DIMENSIONS]; ///< In bytes.
} array_layout;

/// The part of an array that is left once its first `depth` indices are chosen.
typedef struct {
    value_array lazy;
    const array_layout *layout;
    uint32_t depth;
    uint64_t offset;
} array_part;

static tempera_status refuse(const npy_source *source, const char *cause, tempera_report *report)
{
    report_error(report, NO_PLACE, "%s: %s", source->name, cause);
    return TEMPERA_BAD_INPUT;
}

static tempera_status read_bytes(const npy_source *source, uint64_t offset, size_t size, char *out,
                                 tempera_report *report)
{
    if (offset + size > source->size)
        return refuse(source, "the file is cut short", report);
    if (source->bytes)
        memcpy(out, source->bytes + offset, size);
    ssize_t got = source->bytes
                      ? (ssize_t)size
                      : pread(source->descriptor, out, size, (off_t)(source->offset + offset));
    if (got < 0)
        return report_system(report, errno, "cannot read '%s'", source->name);
    return (size_t)got == size
               ? TEMPERA_OK
               : refuse(source, "the file has shrunk since the scene was loaded", report);
}

/// Frees the buffer.
static tempera_status make_text(buffer *text, arena *pool, value *out)
{
    tempera_status status =
        text->failed ? TEMPERA_NO_MEMORY
                     : value_make_string(pool, buffer_text(text), strlen(buffer_text(text)), out);
    buffer_free(text);
    return status;
}

/// As ISO 8601 text, like the dates of a table.
static tempera_status decode_date(const element_type *type, double count, arena *pool, value *out)
{
    civil_time by_months = {1970, 1 + (int32_t)maths_clamp(count * type->months, -1e7, 1e7), 1, 0};
    civil_time time =
        civil_of_seconds(type->months > 0 ? seconds_of_civil(by_months)
                                          : round(count * type->seconds * 1000) / 1000);
    int32_t milliseconds = (int32_t)round(time.seconds * 1000), seconds = milliseconds / 1000;
    buffer text = {0};
    buffer_format(&text, "%04d-%02d-%02d", time.year, time.month, time.day);
    if (milliseconds)
        buffer_format(&text, "T%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (milliseconds % 1000)
        buffer_format(&text, ".%03d", milliseconds % 1000);
    return make_text(&text, pool, out);
}

static tempera_status decode(const element_type *type, const char *bytes, arena *pool, value *out)
{
    if (type->kind == 'U' || type->kind == 'S') {
        buffer text = {0};
        size_t used;
        encoding_append(&text,
                        type->kind == 'S'     ? "UTF-8"
                        : type->is_big_endian ? "UTF-32BE"
                                              : "UTF-32LE",
                        bytes, type->size, &used);
        return make_text(&text, pool, out);
    }
    uint64_t bits = binary_bits(bytes, type->size, type->is_big_endian);
    double number = type->kind == 'f'                        ? binary_float(bits, type->size)
                    : type->kind == 'u' || type->kind == 'b' ? (double)bits
                                                             : binary_signed(bits, type->size);
    bool is_time = type->kind == 'M' || type->kind == 'm';
    if (is_time && bits == (uint64_t)1 << 63)
        *out = value_gap("NaT");
    else if (type->kind == 'M')
        return decode_date(type, number, pool, out);
    else
        *out = value_number_or_gap(is_time ? number * type->seconds : number);
    return TEMPERA_OK;
}

/// Reads the elements in the order of the file, which may be Fortran's, and puts them in C's.
static tempera_status load_elements(const array_part *part, value *elements, size_t count,
                                    arena *pool, tempera_report *report)
{
    const array_layout *layout = part->layout;
    uint32_t order[MAX_DIMENSIONS], at[MAX_DIMENSIONS] = {0}, rank = 0;
    size_t steps[MAX_DIMENSIONS];
    uint64_t end = part->offset + layout->type.size;
    for (size_t axis = layout->rank, step = 1; axis-- > part->depth; step *= layout->shape[axis]) {
        uint32_t place = rank++;
        for (; place && layout->strides[order[place - 1]] > layout->strides[axis]; place--)
            order[place] = order[place - 1];
        order[place] = (uint32_t)axis;
        steps[axis] = step;
        end += (layout->shape[axis] - 1) * layout->strides[axis];
    }
    char window[WINDOW_SIZE];
    uint64_t offset = part->offset, window_start = 0, window_end = 0;
    for (size_t done = 0, index = 0; done < count; done++) {
        if (offset < window_start || offset + layout->type.size > window_end) {
            window_start = offset;
            window_end = end - offset < WINDOW_SIZE ? end : offset + WINDOW_SIZE;
            TRY(read_bytes(&layout->source, offset, window_end - offset, window, report));
        }
        TRY(decode(&layout->type, window + (offset - window_start), pool, &elements[index]));
        for (uint32_t i = 0; i < rank; i++) {
            uint32_t axis = order[i];
            offset += layout->strides[axis];
            index += steps[axis];
            if (++at[axis] < layout->shape[axis])
                break;
            offset -= at[axis] * layout->strides[axis];
            index -= at[axis] * steps[axis];
            at[axis] = 0;
        }
    }
    return TEMPERA_OK;
}

/// How many things the part has after `end` indices in all.
static size_t count_to(const array_part *part, uint32_t end)
{
    size_t count = 1;
    for (uint32_t axis = part->depth; axis < end; axis++)
        count *= part->layout->shape[axis];
    return count;
}

static tempera_status load_part(const value_array *lazy, arena *pool, value *out,
                                tempera_report *report)
{
    const array_part *part = (const array_part *)lazy;
    const array_layout *layout = part->layout;
    size_t count = count_to(part, layout->rank);
    value *items = part->depth == layout->rank ? out : ARENA_NEW(pool, value, count);
    TRY(status_of_memory(items));
    TRY(load_elements(part, items, count, pool, report));
    for (uint32_t axis = layout->rank; axis-- > part->depth;) {
        count = count_to(part, axis);
        value *lists = axis == part->depth ? out : ARENA_NEW(pool, value, count);
        TRY(status_of_memory(lists));
        for (size_t i = 0; i < count; i++)
            lists[i] = value_list(items + i * layout->shape[axis], layout->shape[axis]);
        items = lists;
    }
    return TEMPERA_OK;
}

static tempera_status take_item(const value_array *lazy, uint32_t index, arena *pool, value *out,
                                tempera_report *report);

/// Loads the part if it takes no more than `eager_values`.
static tempera_status make_part(array_part part, double eager_values, arena *pool, value *out,
                                tempera_report *report)
{
    const array_layout *layout = part.layout;
    double level = 1, total = 1;
    for (uint32_t axis = part.depth; axis < layout->rank; axis++)
        total += level *= layout->shape[axis];
    // Text takes memory beyond its value.
    total += strchr("USM", layout->type.kind)
                 ? level * (2 + layout->type.size / (double)sizeof(value))
                 : 0;
    part.lazy = (value_array){take_item, load_part, total};
    if (total <= eager_values || part.depth == layout->rank)
        return load_part(&part.lazy, pool, out, report);
    const array_part *kept = arena_copy(pool, &part, sizeof part);
    TRY(status_of_memory(kept));
    *out = (value){VALUE_ARRAY, .count = layout->shape[part.depth], .array = &kept->lazy};
    return TEMPERA_OK;
}

static tempera_status take_item(const value_array *lazy, uint32_t index, arena *pool, value *out,
                                tempera_report *report)
{
    array_part part = *(const array_part *)lazy;
    part.offset += index * part.layout->strides[part.depth++];
    return make_part(part, 0, pool, out, report);
}

/// The header is a Python literal, such as {'descr': '<f8', 'fortran_order': False, 'shape': (3,
/// 4)}. Returns what follows a key, or "".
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
        if (!used || size > INT32_MAX || layout->rank == MAX_DIMENSIONS - 1)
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
    uint32_t size = (uint32_t)maths_min(count * (text[1] == 'U' ? 4 : 1), WINDOW_SIZE + 1);
    *out = (element_type){text[1], text[0] == '>', size, 0, 0};
    if (strchr("USV", out->kind))
        return size && size <= WINDOW_SIZE;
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
        return refuse(&reader->source, "the array has a broken field, or more than 1,024",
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
               : refuse(&reader->source, "the array's fields are nested, or its header is broken",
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
        return refuse(&reader->source, "the array's shape is broken, or has over 63 dimensions",
                      reader->report);
    if ((double)reader->data_offset + size > (double)reader->source.size)
        return refuse(&reader->source, "the file is cut short", reader->report);
    // A complex number is a list of two.
    if (layout->type.kind == 'c') {
        layout->type = (element_type){'f', layout->type.is_big_endian, layout->type.size / 2, 0, 0};
        layout->shape[layout->rank++] = 2;
    }
    pack_axes(layout, outer_rank, layout->type.size, false);
    *out = value_list(NULL, 0);
    if (size == 0 || given->size == 0)
        return TEMPERA_OK;
    array_part whole = {.layout = layout, .offset = reader->data_offset + (uint64_t)given->offset};
    return make_part(whole, reader->source.bytes ? HUGE_VAL : NPY_EAGER_VALUES, reader->pool, out,
                     reader->report);
}

static tempera_status read_header(npy_reader *reader)
{
    char preamble[PREAMBLE_SIZE];
    size_t version_at = strlen(MAGIC);
    if (reader->source.size >= PREAMBLE_SIZE)
        TRY(read_bytes(&reader->source, 0, PREAMBLE_SIZE, preamble, reader->report));
    if (reader->source.size < PREAMBLE_SIZE || memcmp(preamble, MAGIC, version_at) != 0)
        return refuse(&reader->source, "this is not an array that numpy.save wrote",
                      reader->report);
    size_t digits = preamble[version_at] == 1 ? 2 : 4, start = version_at + 2 + digits;
    uint64_t size = binary_bits(preamble + start - digits, digits, false);
    if (size > LONGEST_HEADER)
        return refuse(&reader->source, "the array's header is past the limit of 64 KiB",
                      reader->report);
    reader->data_offset = start + size;
    reader->header = calloc(size + 1, 1);
    TRY(status_of_memory(reader->header));
    return read_bytes(&reader->source, start, size, reader->header, reader->report);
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
