#include "base/buffer.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/status.h"

enum {
    USUAL_FORMATTED_SIZE = 128
};

char *buffer_reserve(buffer *out, size_t extra)
{
    if (!out->failed && extra >= out->capacity - out->size)
        out->failed = extra > PTRDIFF_MAX ||
                      !array_grow(&out->bytes, &out->capacity, out->size + extra + 1, 1);
    if (out->failed)
        return NULL;
    out->bytes[out->size] = '\0';
    return out->bytes + out->size;
}

void buffer_commit(buffer *out, size_t written)
{
    out->size += written;
    out->bytes[out->size] = '\0';
}

void buffer_append(buffer *out, const void *bytes, size_t size)
{
    char *room = buffer_reserve(out, size);
    if (!room || !size)
        return;
    memcpy(room, bytes, size);
    buffer_commit(out, size);
}

void buffer_append_text(buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text));
}

/// Returns the size of the whole text, which is appended only if it is no more than `room_size`.
VPRINTF_LIKE(3)
static size_t format_within(buffer *out, size_t room_size, const char *format, va_list arguments)
{
    char *room = buffer_reserve(out, room_size);
    if (!room)
        return 0;
    va_list copy;
    va_copy(copy, arguments);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): va_copy has just set it.
    int size = vsnprintf(room, room_size + 1, format, copy);
    va_end(copy);
    out->failed = size < 0;
    buffer_commit(out, (size_t)size <= room_size ? (size_t)size : 0);
    return (size_t)size;
}

void buffer_vformat(buffer *out, const char *format, va_list arguments)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        out->failed = true;
        return;
    }
    locale_t host = uselocale(plain);
    size_t size = format_within(out, USUAL_FORMATTED_SIZE, format, arguments);
    if (size > USUAL_FORMATTED_SIZE)
        format_within(out, size, format, arguments);
    uselocale(host);
    freelocale(plain);
}

void buffer_format(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(out, format, arguments);
    va_end(arguments);
}

void buffer_append_base64(buffer *out, const void *bytes, size_t size)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const uint8_t *in = bytes;
    char *room = buffer_reserve(out, (size + 2) / 3 * 4);
    if (!room)
        return;
    for (size_t at = 0; at < size; at += 3) {
        size_t taken = size - at < 3 ? size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < taken; i++)
            group |= (uint32_t)in[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *room++ = digits[i <= taken ? (group >> (18 - 6 * i)) & 63 : 64];
    }
    buffer_commit(out, (size + 2) / 3 * 4);
}

const char *buffer_text(const buffer *text)
{
    return text->size ? text->bytes : "";
}

tempera_status buffer_status(const buffer *text)
{
    return status_of_memory(!text->failed);
}

char *buffer_keep(buffer *text, arena *pool)
{
    char *kept = text->failed ? NULL : arena_copy(pool, text->bytes, text->size);
    buffer_free(text);
    return kept;
}

void buffer_clear(buffer *text)
{
    text->size = 0;
    text->failed = false;
}

void buffer_free(buffer *text)
{
    free(text->bytes);
    *text = (buffer){0};
}
