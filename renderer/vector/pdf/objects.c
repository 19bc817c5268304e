#include "renderer/vector/pdf/objects.h"

#include <libdeflate.h>

#include "base/color.h"
#include "base/utf8.h"

enum {
    COMPRESSION_LEVEL = 6 ///< zlib's default.
};

/// Readers need not take integers of more than 32 bits.
static const double LARGEST_NUMBER = 2e9;

void pdf_objects_clear(pdf_objects *objects)
{
    objects->all.count = 0;
    objects->failed = false;
    buffer_clear(&objects->bytes);
    buffer_clear(&objects->entries);
    buffer_clear(&objects->stream);
}

void pdf_objects_free(pdf_objects *objects)
{
    ARRAY_FREE(&objects->all);
    buffer_free(&objects->bytes);
    buffer_free(&objects->entries);
    buffer_free(&objects->stream);
    libdeflate_free_compressor(objects->compressor);
}

pdf_ref pdf_reserve(pdf_objects *objects, pdf_resource resource)
{
    objects->failed |= !ARRAY_PUSH(&objects->all, (pdf_object){.resource = resource});
    return objects->failed ? 0 : (pdf_ref)objects->all.count;
}

/// Returns the compressed size, or zero if memory ran out.
static size_t append_compressed(pdf_objects *objects, const buffer *data)
{
    if (!objects->compressor)
        objects->compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    size_t room = libdeflate_zlib_compress_bound(NULL, data->size);
    char *to = objects->compressor ? buffer_reserve(&objects->bytes, room) : NULL;
    if (!to)
        return 0;
    size_t size = libdeflate_zlib_compress(objects->compressor, data->bytes, data->size, to, room);
    buffer_commit(&objects->bytes, size);
    return size;
}

pdf_ref pdf_define(pdf_objects *objects, pdf_ref ref)
{
    objects->failed |= objects->entries.failed || objects->stream.failed;
    if (!objects->failed) {
        pdf_object *object = &objects->all.items[ref - 1];
        object->stream = objects->bytes.size;
        if (objects->stream.size) {
            object->stream_size = append_compressed(objects, &objects->stream);
            objects->failed |= !object->stream_size;
        }
        object->entries = objects->bytes.size;
        buffer_append(&objects->bytes, buffer_text(&objects->entries), objects->entries.size + 1);
        objects->failed |= objects->bytes.failed;
    }
    buffer_clear(&objects->entries);
    buffer_clear(&objects->stream);
    return ref;
}

void pdf_append_number(buffer *out, double number)
{
    const int64_t one = 1000000;
    int64_t units =
        (int64_t)round(maths_clamp(number, -LARGEST_NUMBER, LARGEST_NUMBER) * (double)one);
    char text[24], *end = text + sizeof text, *first = end;
    *--first = ' ';
    int64_t whole = llabs(units) / one, fraction = llabs(units) % one;
    for (int64_t place = 1; fraction && place < one; place *= 10)
        if (fraction % (10 * place))
            *--first = (char)('0' + fraction / place % 10);
    if (fraction)
        *--first = '.';
    for (; whole || *first == ' '; whole /= 10)
        *--first = (char)('0' + whole % 10);
    if (units < 0)
        *--first = '-';
    buffer_append(out, first, (size_t)(end - first));
}

void pdf_append_numbers(buffer *out, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pdf_append_number(out, numbers[i]);
}

void pdf_append_matrix(buffer *out, const transform2 *map)
{
    PDF_APPEND_NUMBERS(out, map->x.x, map->x.y, map->y.x, map->y.y, map->origin.x, map->origin.y);
}

void pdf_append_color(buffer *out, tempera_color color)
{
    // Four decimals, rounded up, give back the level whether a reader rounds or truncates.
    for (int shift = 16; shift >= 0; shift -= 8)
        pdf_append_number(out, ceil((color >> shift & 0xFF) * 1e4 / 255) / 1e4);
}

void pdf_append_text(buffer *out, const char *text, size_t size, bool has_mark)
{
    buffer_append_text(out, has_mark ? "<FEFF" : "<");
    for (const char *end = text + size; text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (character > 0xFFFF) // A surrogate pair.
            buffer_format(out, "%04X%04X", 0xD7C0 + (character >> 10),
                          0xDC00 + (character & 0x3FF));
        else
            buffer_format(out, "%04X", character);
    }
    buffer_append_text(out, "> ");
}
