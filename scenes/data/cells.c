#include "scenes/data/cells.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "base/utf8.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\u2212"

enum {
    LONGEST_NUMBER = 63,
    GROUP_DIGITS = 3,
};

static char other_mark(char mark)
{
    return mark == '.' ? ',' : '.';
}

static const char *after_sign(const char *cell)
{
    if (strncmp(cell, MINUS_SIGN, strlen(MINUS_SIGN)) == 0)
        return cell + strlen(MINUS_SIGN);
    return cell + (*cell == '-' || *cell == '+');
}

/// Past the digits of a whole number that has `mark` before each thousand; NULL if there is none.
static const char *after_groups(const char *digits, char mark)
{
    size_t lead = strspn(digits, DIGITS);
    if (lead < 1 || lead > GROUP_DIGITS || *digits == '0' || digits[lead] != mark)
        return NULL;
    for (digits += lead; *digits == mark; digits += 1 + GROUP_DIGITS)
        if (strspn(digits + 1, DIGITS) != GROUP_DIGITS)
            return NULL;
    return digits;
}

/// Zero if the cell has no mark.
static char likely_decimal_mark(const char *cell)
{
    const char *first = strpbrk(cell, ".,"), *second = first ? strpbrk(first + 1, ".,") : NULL;
    return (char)(second ? other_mark(*first) : first ? *first : 0);
}

bool cell_number(const char *cell, char decimal_mark, value *out)
{
    char mark = (char)(decimal_mark ? decimal_mark : likely_decimal_mark(cell));
    char plain[LONGEST_NUMBER + 1] = {*cell == '+' ? '+' : '-'};
    const char *digits = after_sign(cell), *at = digits;
    const char *groups_end = after_groups(digits, other_mark(mark));
    size_t size = digits > cell;
    for (; *at && size < LONGEST_NUMBER; at++) {
        if (*at != other_mark(mark))
            plain[size++] = (char)(*at == mark ? '.' : *at);
        else if (!groups_end || at >= groups_end)
            return false;
    }
    *out = value_number(0);
    size_t whole = strspn(digits, DIGITS);
    if (!*at && *digits == '0' && whole > 1)
        out->least_digits = (uint8_t)whole;
    return size && !*at && number_parse(plain, size, &out->number) == size && isfinite(out->number);
}

bool cell_is_number(const char *cell)
{
    value unused;
    return cell_number(cell, 0, &unused);
}

char cell_ambiguous_mark(const char *cell)
{
    char mark = likely_decimal_mark(cell);
    const char *end = mark ? after_groups(after_sign(cell), mark) : NULL;
    return (char)(end && !*end ? mark : 0);
}

char cell_proven_mark(const char *cell)
{
    char mark = likely_decimal_mark(cell);
    // A date or an address, such as 192.168.100.200, may look like groups of thousands.
    bool is_shown = mark && strchr(cell, mark) && !cell_ambiguous_mark(cell);
    return (char)(is_shown && cell_is_number(cell) ? mark : 0);
}

bool cell_is_gap(const char *cell)
{
    static const char *const words[] = {"",     "nan",  "na",  "n/a", "#n/a",    "<na>",
                                        "null", "none", "nat", "inf", "infinity"};
    const char *word = after_sign(cell);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (ascii_equal(word, words[i]))
            return true;
    return false;
}
