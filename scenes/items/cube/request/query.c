#include "scenes/items/cube/request/query.h"

#include <string.h>

#include "base/array.h"
#include "base/status.h"
#include "base/suggest.h"
#include "base/utf8.h"

const char *query_start(const char *url)
{
    const char *question = strchr(url, '?');
    if (question)
        return question + 1;
    return strchr(url, '=') || !strchr(url, '/') ? url + strspn(url, " \t\r\n") : url + strlen(url);
}

/// The length of an entity that stands for an apostrophe, or zero.
static size_t apostrophe_at(const char *text)
{
    static const char *const entities[] = {"&#39;", "&#039;", "&#x27;", "&apos;"};
    for (size_t i = 0; i < COUNT_OF(entities); i++)
        if (strncmp(text, entities[i], strlen(entities[i])) == 0)
            return strlen(entities[i]);
    return 0;
}

/// A # starts the URL's fragment, unless it stands where a colour may start.
static const char *end_of_value(const char *at)
{
    while (*at && (*at != '&' || apostrophe_at(at)) && (*at != '#' || strchr("=,-&", at[-1])))
        at++;
    return at;
}

bool query_next(const char **cursor, query_parameter *out)
{
    const char *at = *cursor;
    while (*at == '&')
        at += strncmp(at, "&amp;", 5) == 0 ? 5 : 1;
    if (!*at || *at == '#')
        return false;
    out->start = at;
    out->name_size = strcspn(at, "=&#");
    out->value = at + out->name_size + (at[out->name_size] == '=');
    *cursor = out->end = end_of_value(out->value);
    while (out->end > out->value && ascii_is_space(out->end[-1]))
        out->end--;
    return true;
}

/// The byte that two hex digits give; zero if there are none.
static uint8_t hex_byte(const char *digits)
{
    if (ascii_hex_digit(digits[0]) < 0 || ascii_hex_digit(digits[1]) < 0)
        return 0;
    return (uint8_t)(16 * ascii_hex_digit(digits[0]) + ascii_hex_digit(digits[1]));
}

static void decode(buffer *out, const query_parameter *parameter)
{
    for (const char *at = parameter->value; at < parameter->end; at++) {
        uint8_t byte = *at == '+' ? ' ' : (uint8_t)*at;
        if (apostrophe_at(at)) {
            byte = '\'';
            at += apostrophe_at(at) - 1;
        }
        // VisualCube decodes algorithms twice, so pages hold %2527 for an apostrophe too.
        for (int pass = 0; pass < 2 && byte == '%' && hex_byte(at + 1); pass++, at += 2)
            byte = hex_byte(at + 1);
        buffer_append(out, &byte, 1);
    }
}

source_place query_place(const query *parsed, const char *byte)
{
    return source_place_at(&parsed->url, (size_t)(byte - parsed->url.text));
}

static void warn_of_unknown(const query *parsed, const query_parameter *found,
                            tempera_report *report)
{
    if (report_is_full(report))
        return;
    report_warning(report, query_place(parsed, found->start),
                   "the parameter '%.*s' is unknown, and is left out",
                   quoted_size(found->start, found->name_size), found->start);
    suggestion search = suggestion_for(found->start, found->name_size);
    for (const char *const *name = parsed->names; *name; name++)
        suggestion_offer(&search, *name);
    suggestion_report(&search, report);
}

static tempera_status keep_value(const query_parameter *found, arena *pool, const char **out)
{
    buffer text = {0};
    decode(&text, found);
    const char *kept = buffer_keep(&text, pool);
    *out = kept && *kept ? kept : NULL;
    return status_of_memory(kept);
}

tempera_status query_read(query *out, const char *url, const char *const *names, arena *pool,
                          tempera_report *report)
{
    *out = (query){.url = {.name = "url", .text = url, .size = strlen(url)}, .names = names};
    query_parameter found;
    for (const char *cursor = query_start(url); query_next(&cursor, &found);) {
        size_t which = 0;
        while (names[which] && !ascii_spells(found.start, found.name_size, names[which]))
            which++;
        if (!names[which]) {
            warn_of_unknown(out, &found, report);
            continue;
        }
        out->values[which].typed = found.value;
        TRY(keep_value(&found, pool, &out->values[which].text));
    }
    return TEMPERA_OK;
}
