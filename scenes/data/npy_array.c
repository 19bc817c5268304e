#include "scenes/data/npy_array.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/maths.h"
#include "base/status.h"
#include "renderer/import/binary.h"
#include "scenes/data/dates.h"

/// The part of an array that is left once its first `depth` indices are chosen.
typedef struct {
    value_array lazy;
    const array_layout *layout;
    uint32_t depth;
    uint64_t offset;
} array_part;

tempera_status npy_read_bytes(const npy_source *source, uint64_t offset, size_t size, char *out,
                              tempera_report *report)
{
    if (offset + size > source->size)
        return npy_refuse(source, "the file is cut short", report);
    if (source->bytes)
        memcpy(out, source->bytes + offset, size);
    ssize_t got = source->bytes
                      ? (ssize_t)size
                      : pread(source->descriptor, out, size, (off_t)(source->offset + offset));
    if (got < 0)
        return report_system(report, errno, "cannot read '%s'", source->name);
    return (size_t)got == size
               ? TEMPERA_OK
               : npy_refuse(source, "the file has shrunk since the scene was loaded", report);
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

/// Text that is not in its encoding is cut short, with U+FFFD to show that.
static tempera_status decode_text(const element_type *type, const char *bytes, arena *pool,
                                  value *out)
{
    const char *wide = type->is_big_endian ? "UTF-32BE" : "UTF-32LE";
    buffer text = {0};
    size_t used;
    // iconv knows these encodings, so it can only lack the memory for them.
    if (!encoding_append(&text, type->kind == 'S' ? "UTF-8" : wide, bytes, type->size, &used))
        return TEMPERA_NO_MEMORY;
    if (used < type->size)
        buffer_append_text(&text, "\uFFFD");
    return make_text(&text, pool, out);
}

static tempera_status decode(const element_type *type, const char *bytes, arena *pool, value *out)
{
    if (type->kind == 'U' || type->kind == 'S')
        return decode_text(type, bytes, pool, out);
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
    uint32_t order[NPY_MAX_DIMENSIONS], at[NPY_MAX_DIMENSIONS] = {0}, rank = 0;
    size_t steps[NPY_MAX_DIMENSIONS];
    uint64_t end = part->offset + layout->type.size;
    for (size_t axis = layout->rank, step = 1; axis-- > part->depth; step *= layout->shape[axis]) {
        uint32_t place = rank++;
        for (; place && layout->strides[order[place - 1]] > layout->strides[axis]; place--)
            order[place] = order[place - 1];
        order[place] = (uint32_t)axis;
        steps[axis] = step;
        end += (layout->shape[axis] - 1) * layout->strides[axis];
    }
    char window[NPY_WINDOW_SIZE];
    uint64_t offset = part->offset, window_start = 0, window_end = 0;
    for (size_t done = 0, index = 0; done < count; done++) {
        if (offset < window_start || offset + layout->type.size > window_end) {
            window_start = offset;
            window_end = end - offset < NPY_WINDOW_SIZE ? end : offset + NPY_WINDOW_SIZE;
            TRY(npy_read_bytes(&layout->source, offset, window_end - offset, window, report));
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

tempera_status npy_make_array(const array_layout *layout, uint64_t offset, arena *pool, value *out,
                              tempera_report *report)
{
    array_part whole = {.layout = layout, .offset = offset};
    return make_part(whole, layout->source.bytes ? HUGE_VAL : NPY_EAGER_VALUES, pool, out, report);
}
