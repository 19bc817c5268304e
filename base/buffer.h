// A growing run of bytes or text. A zeroed buffer is empty. Running out of memory sticks, so a
// writer appends freely and asks for the status once at the end.
#pragma once
#include <stdarg.h>
#include <tempera/base.h>

#include "base/arena.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))

typedef struct {
    char *bytes; ///< Followed by a zero byte, once anything has been appended.
    size_t size, capacity;
    bool failed;
} buffer;

/// Room for `extra` more bytes, or NULL. Write there, then call buffer_commit.
char *buffer_reserve(buffer *out, size_t extra);
void buffer_commit(buffer *out, size_t written);

void buffer_append(buffer *out, const void *bytes, size_t size);
void buffer_append_text(buffer *out, const char *text);

/// Like printf in the C locale, whatever locale the host program has set.
void buffer_format(buffer *out, const char *format, ...) PRINTF_LIKE(2);
void buffer_vformat(buffer *out, const char *format, va_list arguments) VPRINTF_LIKE(2);

/// Users' text as text in XML or HTML, in content or in a quoted attribute. Characters that XML
/// forbids and bytes that are not UTF-8 become U+FFFD. It needs utf8proc, so it is in utf8.c.
void buffer_append_escaped(buffer *out, const char *text);
void buffer_append_base64(buffer *out, const void *bytes, size_t size);

/// The contents as a string, never NULL.
const char *buffer_text(const buffer *text);
tempera_status buffer_status(const buffer *text);

/// Moves the contents into `pool`, as a string, and frees the buffer. NULL if either of them ran
/// out of memory.
char *buffer_keep(buffer *text, arena *pool);

/// Empties the buffer and forgets a failure, but keeps its memory.
void buffer_clear(buffer *text);
void buffer_free(buffer *text);
