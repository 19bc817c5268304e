#include "base/number.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum {
    LONGEST_NUMBER = 511,
    EXACT_DIGITS = 15, ///< A double holds every whole number of so many digits.
};

static size_t skip_digits(const char *text, size_t size, size_t at)
{
    while (at < size && ascii_is_digit(text[at]))
        at++;
    return at;
}

static size_t skip_sign(const char *text, size_t size, size_t at)
{
    return at + (at < size && (text[at] == '+' || text[at] == '-'));
}

static size_t skip_exponent(const char *text, size_t size, size_t at)
{
    if (at == size || ascii_lower(text[at]) != 'e')
        return at;
    size_t digits = skip_sign(text, size, at + 1), end = skip_digits(text, size, digits);
    return end > digits ? end : at;
}

/// A quotient of two exact doubles is correctly rounded, and far quicker than strtod.
static double read_short_decimal(const char *text, size_t size, size_t decimals)
{
    uint64_t whole = 0, divisor = 1;
    for (size_t i = 0; i < size; i++)
        if (ascii_is_digit(text[i]))
            whole = whole * 10 + (uint64_t)(text[i] - '0');
    while (decimals--)
        divisor *= 10;
    double magnitude = (double)whole / (double)divisor;
    return text[0] == '-' ? -magnitude : magnitude;
}

static bool read_any_decimal(const char *text, size_t size, double *out)
{
    char copy[LONGEST_NUMBER + 1];
    locale_t plain = size <= LONGEST_NUMBER ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : NULL;
    if (!plain)
        return false;
    memcpy(copy, text, size);
    copy[size] = '\0';
    *out = strtod_l(copy, NULL, plain);
    freelocale(plain);
    return true;
}

size_t number_parse(const char *text, size_t size, double *out)
{
    size_t start = skip_sign(text, size, 0), point = skip_digits(text, size, start);
    bool has_point = point < size && text[point] == '.';
    size_t digits_end = has_point ? skip_digits(text, size, point + 1) : point;
    size_t digits = digits_end - start - has_point;
    if (!digits)
        return 0;
    size_t end = skip_exponent(text, size, digits_end);
    if (end > digits_end || digits > EXACT_DIGITS)
        return read_any_decimal(text, end, out) ? end : 0;
    *out = read_short_decimal(text, end, digits_end - point - has_point);
    return end;
}

void number_append(buffer *out, double number)
{
    size_t start = out->size;
    for (int digits = EXACT_DIGITS; digits <= EXACT_DIGITS + 2; digits++) {
        out->size = start;
        buffer_format(out, "%.*g", digits, number == 0 ? 0 : number);
        double read_back;
        if (out->failed || !number_parse(out->bytes + start, out->size - start, &read_back) ||
            read_back == number)
            return;
    }
}
