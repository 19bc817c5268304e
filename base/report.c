#include "base/report.h"

#include <errno.h>
#include <string.h>

#include "base/array.h"
#include "base/encoding.h"
#include "base/status.h"
#include "base/utf8.h"

enum {
    MAX_MESSAGES = 1000,
    EXCERPT_REACH = 60, ///< Characters quoted on each side of the caret.
    LONGEST_QUOTE = 60,
};

typedef struct {
    buffer text;
    size_t heading_size; ///< The place and the cause, by which repeats are known.
    bool is_warning;
    buffer file;
    uint32_t line, column;
} message;

struct tempera_report {
    ARRAY(message) messages;
    bool last_was_dropped;
};

static void message_free(message *gone)
{
    buffer_free(&gone->text);
    buffer_free(&gone->file);
}

tempera_status tempera_report_create(tempera_report **out)
{
    *out = calloc(1, sizeof **out);
    return status_of_memory(*out);
}

void tempera_report_clear(tempera_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->messages.count; i++)
        message_free(&report->messages.items[i]);
    ARRAY_FREE(&report->messages);
}

void tempera_report_destroy(tempera_report *report)
{
    tempera_report_clear(report);
    free(report);
}

size_t tempera_report_count(const tempera_report *report)
{
    return report ? report->messages.count : 0;
}

const char *tempera_report_message(const tempera_report *report, size_t index)
{
    return index < tempera_report_count(report) ? buffer_text(&report->messages.items[index].text)
                                                : NULL;
}

const char *tempera_report_file(const tempera_report *report, size_t index)
{
    return index < tempera_report_count(report) ? report->messages.items[index].file.bytes : NULL;
}

uint32_t tempera_report_line(const tempera_report *report, size_t index)
{
    return index < tempera_report_count(report) ? report->messages.items[index].line : 0;
}

uint32_t tempera_report_column(const tempera_report *report, size_t index)
{
    return index < tempera_report_count(report) ? report->messages.items[index].column : 0;
}

bool tempera_report_is_warning(const tempera_report *report, size_t index)
{
    return index < tempera_report_count(report) && report->messages.items[index].is_warning;
}

bool report_is_full(const tempera_report *report)
{
    return !report || report->messages.count >= MAX_MESSAGES;
}

/// Past the character at `at`. Reports are in libtempera-collision.a too, which has no utf8proc.
static const char *after_character(const char *at, const char *end)
{
    const char *next = at + 1;
    while ((uint8_t)*at >= 0x80 && next < end && next - at < UTF8_LONGEST && utf8_continues(*next))
        next++;
    return next;
}

int quoted_size(const char *text, size_t size)
{
    const char *cursor = text;
    for (int i = 0; i < LONGEST_QUOTE && cursor < text + size; i++)
        cursor = after_character(cursor, text + size);
    return (int)(cursor - text);
}

source_place source_place_at(const source_text *source, size_t offset)
{
    source_place place = {source, source->lines_before + 1, 1};
    const char *end = source->text + source->size;
    for (const char *at = source->text; at < end && at < source->text + offset;) {
        place.column++;
        if (ascii_ends_line(at, end))
            place = (source_place){source, place.line + 1, 1};
        at = after_character(at, end);
    }
    return place;
}

/// A control character, of ASCII or Latin-1, would move the caret or command the terminal.
static void append_character(buffer *out, const char *bytes, size_t size)
{
    uint8_t lead = (uint8_t)bytes[0];
    size_t used;
    if (lead < ' ' || lead == 0x7F || (lead == 0xC2 && size > 1 && (uint8_t)bytes[1] < 0xA0))
        buffer_append_text(out, " ");
    else if (!encoding_append(out, "UTF-8", bytes, size, &used) || !used)
        buffer_append_text(out, "\uFFFD");
}

static void append_excerpt(buffer *out, source_place place)
{
    const char *at = place.source->text, *end = at + place.source->size;
    for (uint32_t line = place.source->lines_before + 1; line < place.line && at < end; at++)
        line += ascii_ends_line(at, end);

    uint32_t first = place.column > EXCERPT_REACH ? place.column - EXCERPT_REACH : 1;
    const char *lead = first > 1 ? "    ..." : "    ";
    buffer_format(out, "\n%s", lead);
    for (uint32_t column = 1; at < end && *at != '\n' && *at != '\r'; column++) {
        if (column > first + 2 * EXCERPT_REACH) {
            buffer_append_text(out, "...");
            break;
        }
        const char *next = after_character(at, end);
        if (column >= first)
            append_character(out, at, (size_t)(next - at));
        at = next;
    }
    if (place.column)
        buffer_format(out, "\n%*s^", (int)(strlen(lead) + place.column - first), "");
}

static void set_place(message *added, source_place place)
{
    if (!place.source)
        return;
    buffer_append_text(&added->file, place.source->name);
    added->line = place.line;
    added->column = place.line ? place.column : 0;
    buffer *out = &added->text;
    buffer_format(out, "%s:", place.source->name);
    if (place.line)
        buffer_format(out, "%u:", place.line);
    if (place.line && place.column)
        buffer_format(out, "%u:", place.column);
    buffer_append_text(out, " ");
}

static bool holds(const tempera_report *report, const message *sought)
{
    for (size_t i = 0; i < report->messages.count; i++) {
        const message *held = &report->messages.items[i];
        if (held->heading_size == sought->heading_size &&
            memcmp(buffer_text(&held->text), buffer_text(&sought->text), held->heading_size) == 0)
            return true;
    }
    return false;
}

/// Takes over the message. Returns the kept one, or NULL if it was dropped.
static message *keep(tempera_report *report, message added)
{
    report->last_was_dropped = added.text.failed || added.file.failed || report_is_full(report) ||
                               holds(report, &added) || !ARRAY_PUSH(&report->messages, added);
    if (!report->last_was_dropped)
        return &report->messages.items[report->messages.count - 1];
    message_free(&added);
    return NULL;
}

/// Also blanks the message's control characters, which a user's names and quotes may bring in, and
/// which would command the terminal.
VPRINTF_LIKE(2)
static void append_words(buffer *out, const char *format, va_list arguments)
{
    buffer_vformat(out, format, arguments);
    for (size_t i = 0; i < out->size; i++)
        if ((uint8_t)out->bytes[i] < ' ' && out->bytes[i] != '\n')
            out->bytes[i] = ' ';
}

VPRINTF_LIKE(4)
static message *add_message(tempera_report *report, source_place place, bool is_warning,
                            const char *format, va_list arguments)
{
    if (!report)
        return NULL;
    message added = {.is_warning = is_warning};
    set_place(&added, place);
    buffer_append_text(&added.text, is_warning ? "warning: " : "");
    append_words(&added.text, format, arguments);
    added.heading_size = added.text.size;
    message *kept = keep(report, added);
    if (kept && place.source && place.source->text && place.line)
        append_excerpt(&kept->text, place);
    return kept;
}

tempera_status report_error(tempera_report *report, source_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(report, place, false, format, arguments);
    va_end(arguments);
    return TEMPERA_BAD_INPUT;
}

tempera_status report_verror(tempera_report *report, source_place place, const char *format,
                             va_list arguments)
{
    add_message(report, place, false, format, arguments);
    return TEMPERA_BAD_INPUT;
}

void report_warning(tempera_report *report, source_place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(report, place, true, format, arguments);
    va_end(arguments);
}

tempera_status report_hint(tempera_report *report, const char *format, ...)
{
    if (!tempera_report_count(report) || report->last_was_dropped)
        return TEMPERA_BAD_INPUT;
    buffer *text = &report->messages.items[report->messages.count - 1].text;
    buffer_append_text(text, "\n  ");
    va_list arguments;
    va_start(arguments, format);
    append_words(text, format, arguments);
    va_end(arguments);
    return TEMPERA_BAD_INPUT;
}

tempera_status report_system(tempera_report *report, int error_number, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message *kept = add_message(report, NO_PLACE, false, format, arguments);
    va_end(arguments);
    char reason[128];
    if (kept && error_number)
        buffer_format(&kept->text, ": %s", strerror_r(error_number, reason, sizeof reason));
    return error_number == ENOMEM ? TEMPERA_NO_MEMORY : TEMPERA_SYSTEM_ERROR;
}

void report_repeat(tempera_report *report, source_place place, const char *text, bool is_warning)
{
    if (!report)
        return;
    message added = {.is_warning = is_warning};
    set_place(&added, place);
    buffer_append_text(&added.text, text);
    added.heading_size = added.text.size;
    keep(report, added);
}

void report_merge(tempera_report *into, const tempera_report *from)
{
    for (size_t i = 0; into && i < tempera_report_count(from); i++) {
        const message *original = &from->messages.items[i];
        message copy = *original;
        copy.text = copy.file = (buffer){0};
        if (original->file.bytes)
            buffer_append_text(&copy.file, original->file.bytes);
        buffer_append(&copy.text, original->text.bytes, original->text.size);
        keep(into, copy);
    }
}
