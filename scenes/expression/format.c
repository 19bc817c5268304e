#include "scenes/expression/format.h"

#include <string.h>

#include "base/color.h"
#include "base/status.h"
#include "base/utf8.h"

enum {
    WIDEST_FIELD = 999,
    USUAL_PRECISION = 6
};

// Numbers between these are shown with no exponent, as in JavaScript.
#define MIN_ORDINARY 1e-7
#define GREATEST_ORDINARY 1e21

static const field_format PLAIN = {.precision = -1};

typedef struct {
    const char *at, *end;
} cursor;

/// The next character if it is one of `choices`, or zero.
static char take_one_of(cursor *text, const char *choices)
{
    return (char)(text->at < text->end && *text->at && strchr(choices, *text->at) ? *text->at++
                                                                                  : 0);
}

static int32_t take_count(cursor *text)
{
    int32_t count = 0;
    while (count <= WIDEST_FIELD / 10 && text->at < text->end && ascii_is_digit(*text->at))
        count = count * 10 + (*text->at++ - '0');
    return count;
}

bool format_parse(const char *text, size_t size, field_format *out)
{
    cursor rest = {text, text + size};
    *out = PLAIN;
    if (size >= 2 && text[1] && strchr("<>^", text[1]))
        out->fill = *rest.at++;
    out->align = take_one_of(&rest, "<>^");
    out->sign = take_one_of(&rest, "+ ");
    if (take_one_of(&rest, "0") && !out->fill) {
        out->fill = '0';
        out->align = (char)(out->align ? out->align : '=');
    }
    out->width = take_count(&rest);
    out->groups_thousands = take_one_of(&rest, ",");
    if (take_one_of(&rest, "."))
        out->precision = take_count(&rest);
    out->style = take_one_of(&rest, "defg%s");
    return rest.at == rest.end;
}

/// Like %g, but never with an exponent: every digit before the point is written.
static void append_positional(buffer *out, double magnitude, int digits)
{
    int decimals = digits - 1;
    for (double power = 10; power <= magnitude && decimals > 0; power *= 10)
        decimals--;
    for (double scaled = magnitude; scaled > 0 && scaled < 1; scaled *= 10)
        decimals++;
    buffer_format(out, "%#.*f", decimals, magnitude);
    while (!out->failed && out->bytes[out->size - 1] == '0')
        out->size--;
    if (!out->failed) {
        out->size -= out->bytes[out->size - 1] == '.';
        buffer_commit(out, 0);
    }
}

static void append_digits(buffer *out, const field_format *format, double magnitude)
{
    int precision = format->precision < 0 ? USUAL_PRECISION : format->precision;
    bool is_ordinary = magnitude >= MIN_ORDINARY && magnitude < GREATEST_ORDINARY;
    if (format->style == 'f')
        buffer_format(out, "%.*f", precision, magnitude);
    else if (format->style == 'e')
        buffer_format(out, "%.*e", precision, magnitude);
    else if (format->style == '%')
        buffer_format(out, "%.*f%%", precision, magnitude * 100);
    else if (format->style == 'd')
        buffer_format(out, "%.0f", round(magnitude));
    else if (format->style != 'g' && is_ordinary)
        append_positional(out, magnitude, precision > 0 ? precision : 1);
    else
        buffer_format(out, "%.*g", precision, magnitude);
}

static void append_number(buffer *out, const field_format *format, value given)
{
    double number = given.number;
    buffer formatted = {0};
    append_digits(&formatted, format, fabs(number));
    const char *digits = buffer_text(&formatted);
    // A caption that flickers between 0.00 and -0.00 tells the reader nothing.
    if (number < 0 && strpbrk(digits, "123456789"))
        buffer_append_text(out, "-");
    else if (format->sign)
        buffer_append(out, &format->sign, 1);
    if (!format->style)
        for (size_t typed = strspn(digits, "0123456789"); typed < given.least_digits; typed++)
            buffer_append_text(out, "0");
    size_t whole = format->groups_thousands ? strspn(digits, "0123456789") : 0;
    for (size_t i = 0; i < whole; i++)
        buffer_format(out, "%s%c", i && (whole - i) % 3 == 0 ? "," : "", digits[i]);
    buffer_append_text(out, digits + whole);
    out->failed |= formatted.failed;
    buffer_free(&formatted);
}

static tempera_status append_value(operation_site site, buffer *out, const field_format *format,
                                   value given)
{
    bool wants_number = format->style && format->style != 's';
    if (out->size > EXPRESSION_LONGEST_STRING || site.nesting++ > EXPRESSION_DEEPEST_LIST)
        return report_error(site.context->report, site.place,
                            "the text is past the limit of %d bytes, or of %d nested lists",
                            EXPRESSION_LONGEST_STRING, EXPRESSION_DEEPEST_LIST);
    if (given.type == VALUE_NUMBER) {
        append_number(out, format, given);
    } else if (given.type == VALUE_LIST) {
        buffer_append_text(out, "[");
        for (uint32_t i = 0; i < given.count; i++) {
            buffer_append_text(out, i ? ", " : "");
            TRY(append_value(site, out, format, given.items[i]));
        }
        buffer_append_text(out, "]");
    } else if (wants_number || given.type == VALUE_RECORD) {
        return operation_wrong_type(site, wants_number ? "a number" : "something to print", given);
    } else if (given.type == VALUE_STRING) {
        buffer_append(out, given.text, given.count);
    } else {
        buffer_format(out, "#%06x", given.color & 0xFFFFFF);
        if (color_alpha(given.color) != 255)
            buffer_format(out, "%02x", color_alpha(given.color));
    }
    return buffer_status(out);
}

/// Frees the buffer.
static tempera_status finish_string(operation_site site, buffer *text, tempera_status status,
                                    value *out)
{
    if (status == TEMPERA_OK)
        status = buffer_status(text);
    const arena *scratch = site.context->scratch;
    if (status == TEMPERA_OK && scratch->total - scratch->settled > EXPRESSION_MAX_MEMORY)
        status =
            report_error(site.context->report, site.place,
                         "strings need more than the limit of %d MiB", EXPRESSION_MAX_MEMORY >> 20);
    if (status == TEMPERA_OK)
        status = value_make_string(site.context->scratch, buffer_text(text), text->size, out);
    buffer_free(text);
    return status;
}

static void pad(buffer *text, const field_format *format, bool is_number)
{
    size_t length = utf8_length(buffer_text(text), text->size), width = (size_t)format->width;
    if (length >= width || !buffer_reserve(text, width - length))
        return;
    int align = format->align ? format->align : is_number ? '>' : '<';
    size_t missing = width - length;
    size_t before = align == '<' ? 0 : align == '^' ? missing / 2 : missing;
    size_t sign = align == '=' && is_number && !ascii_is_digit(text->bytes[0]);
    int fill = format->fill ? format->fill : ' ';
    memmove(text->bytes + sign + before, text->bytes + sign, text->size - sign);
    memset(text->bytes + sign, fill, before);
    memset(text->bytes + text->size + before, fill, missing - before);
    buffer_commit(text, missing);
}

tempera_status format_field(operation_site site, const field_format *format, value given,
                            value *out)
{
    buffer text = {0};
    tempera_status status = append_value(site, &text, format, given);
    pad(&text, format, given.type == VALUE_NUMBER);
    return finish_string(site, &text, status, out);
}

tempera_status format_join(operation_site site, const value *parts, uint32_t count, value *out)
{
    buffer text = {0};
    tempera_status status = TEMPERA_OK;
    for (uint32_t i = 0; i < count && status == TEMPERA_OK; i++)
        status = append_value(site, &text, &PLAIN, parts[i]);
    return finish_string(site, &text, status, out);
}

tempera_status expression_join(const expression_context *context, source_place place,
                               const value *parts, uint32_t count, value *out)
{
    return format_join((operation_site){.context = context, .place = place}, parts, count, out);
}
