#include "base/json.h"

#include <string.h>

#include "base/status.h"
#include "base/utf8.h"

size_t json_count_values(const source_text *source)
{
    size_t count = 0;
    for (const char *at = source->text; at < source->text + source->size; at++)
        count += *at == ',' || *at == '[' || *at == '{';
    return count;
}

/// Jansson 2.14 leaves most of its failed allocations without a message. One for a string it takes
/// for a bad token, which a string that has reached its closing quote cannot be.
static bool is_lack_of_memory(const json_error_t *error, char last_read)
{
    static const char bad_value[] = "invalid token", bad_key[] = "string or '}' expected";
    bool blames_token = strncmp(error->text, bad_value, strlen(bad_value)) == 0 ||
                        strncmp(error->text, bad_key, strlen(bad_key)) == 0;
    return !*error->text || json_error_code(error) == json_error_out_of_memory ||
           (blames_token && last_read == '"');
}

tempera_status json_parse_next(const source_text *source, size_t *offset, json_t **out,
                               tempera_report *report)
{
    const size_t options =
        JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK;
    json_error_t error;
    *out = json_loadb(source->text + *offset, source->size - *offset, options, &error);
    *offset += error.position > 0 ? (size_t)error.position : 0;
    if (*out) {
        while (*offset < source->size && ascii_is_space(source->text[*offset]))
            ++*offset;
        return TEMPERA_OK;
    }
    TRY(status_of_memory(!is_lack_of_memory(&error, *offset ? source->text[*offset - 1] : '\0')));
    return report_error(report, source_place_at(source, *offset - (*offset > 0)),
                        "this is not JSON: %s", error.text);
}

tempera_status json_parse(const source_text *source, json_t **out, tempera_report *report)
{
    size_t offset = 0;
    TRY(json_parse_next(source, &offset, out, report));
    if (offset == source->size)
        return TEMPERA_OK;
    json_decref(*out);
    *out = NULL;
    return report_error(report, source_place_at(source, offset),
                        "this is not JSON: the file goes on after its value");
}

static int append_dumped(const char *text, size_t size, void *out)
{
    buffer_append(out, text, size);
    return 0;
}

void json_append(buffer *out, const json_t *given, size_t flags)
{
    if (json_dump_callback(given, append_dumped, out, flags) != 0)
        out->failed = true;
}
