// Telling the user what is wrong: the place, the cause and a hint.
#pragma once
#include <tempera/base.h>

#include "base/buffer.h"

/// Something that the user wrote: a file, or an argument such as "--set".
typedef struct {
    const char *name;
    const char *text; ///< UTF-8, for quoting; NULL if there is nothing to quote.
    size_t size;
    uint32_t lines_before; ///< Lines that precede `text`, where it is only a part of a stream.
} source_text;

/// Lines and columns count from 1, columns in characters. A zero leaves that part unnamed.
typedef struct {
    const source_text *source;
    uint32_t line, column;
} source_place;

#define NO_PLACE ((source_place){0})

/// The place of a byte. It costs a pass over the text, so call it only for an error.
source_place source_place_at(const source_text *source, size_t offset);

/// Returns TEMPERA_BAD_INPUT. A cause starts in lower case and has no full stop.
tempera_status report_error(tempera_report *report, source_place place, const char *format, ...)
    PRINTF_LIKE(3);
tempera_status report_verror(tempera_report *report, source_place place, const char *format,
                             va_list arguments) VPRINTF_LIKE(3);
void report_warning(tempera_report *report, source_place place, const char *format, ...)
    PRINTF_LIKE(3);

/// Adds a line to the message just reported. Returns TEMPERA_BAD_INPUT.
tempera_status report_hint(tempera_report *report, const char *format, ...) PRINTF_LIKE(2);

/// Reports "WHAT: the system's reason", with no reason if `error_number` is zero. Returns
/// TEMPERA_SYSTEM_ERROR, or TEMPERA_NO_MEMORY for ENOMEM.
tempera_status report_system(tempera_report *report, int error_number, const char *format, ...)
    PRINTF_LIKE(3);

/// Adds a message that is already worded, as one from another report, after a place of its own.
void report_repeat(tempera_report *report, source_place place, const char *text, bool is_warning);

/// Adds the messages of `from` that `into` lacks.
void report_merge(tempera_report *into, const tempera_report *from);

/// Whether further messages would be dropped, so that a search for more errors can stop.
bool report_is_full(const tempera_report *report);

/// A size for "%.*s" that keeps a quoted piece of the user's text short and its characters whole.
int quoted_size(const char *text, size_t size);

/// The ending of a counted noun, as in "%d frame%s".
#define PLURAL(count) ((count) == 1 ? "" : "s")
