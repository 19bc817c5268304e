// JSON through Jansson: parsing, with errors at their place in the file, and writing.
#pragma once
#include <jansson.h>

#include "base/report.h"

/// At least as many values as the text holds, found before Jansson spends memory on them.
size_t json_count_values(const source_text *source);

/// Parses the value at *offset, with every number as a real, and moves *offset past it and the
/// white space that follows. The caller releases *out, which is NULL on failure.
tempera_status json_parse_next(const source_text *source, size_t *offset, json_t **out,
                               tempera_report *report);

/// The same for a text that is one value.
tempera_status json_parse(const source_text *source, json_t **out, tempera_report *report);

/// `flags` are those of json_dumps. A NULL value counts as a lack of memory.
void json_append(buffer *out, const json_t *given, size_t flags);
