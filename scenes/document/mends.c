#include "scenes/document/mends.h"

#include <string.h>

#include "base/utf8.h"

static const char digits[] = "0123456789";

bool lacks_space_after_colon(const node *given)
{
    if (given->type != NODE_SCALAR || given->style != NODE_PLAIN)
        return false;
    const char *at = given->text;
    while (ascii_is_letter(*at) || ascii_is_digit(*at) || *at == '_' || *at == '.')
        at++;
    return at > given->text && at[0] == ':' && at[1];
}

tempera_status report_missing_space(source_place place, tempera_report *report)
{
    report_fault(report, place, "with nothing between the colon and the value, this is one word");
    return report_mend(report, "put an ordinary space after the colon; a no-break space is none");
}

/// Past the sign and digits of a whole number, or NULL if there are none.
static const char *after_whole_number(const char *text)
{
    text += *text == '-' || *text == '+';
    return ascii_is_digit(*text) ? text + strspn(text, digits) : NULL;
}

static bool is_fraction(const char *text)
{
    const char *rest = text + strspn(text, digits);
    return rest > text && (!*rest || strcmp(rest, "s") == 0);
}

bool has_decimal_comma(const node *scalar)
{
    const char *rest = after_whole_number(scalar->text);
    return rest && *rest == ',' && is_fraction(rest + 1);
}

bool is_decimal_comma_between(const node *first, const node *second)
{
    if (first->type != NODE_SCALAR || second->type != NODE_SCALAR)
        return false;
    const char *rest = after_whole_number(first->text);
    return rest && !*rest && is_fraction(second->text) && second->place.line == first->place.line &&
           second->place.column == first->place.column + first->count + 1;
}

tempera_status report_decimal_comma(source_place place, tempera_report *report)
{
    report_fault(report, place, "a decimal comma makes two values of this number");
    return report_mend(report, "write a decimal point, as in 2.5");
}

tempera_status check_text_is_whole(const node *scalar, tempera_report *report)
{
    if (!scalar->before_comment)
        return TEMPERA_OK;
    report_fault(report, scalar->place,
                 "the # after this text starts a comment, and cuts it short");
    return report_mend(report,
                       "put the text in quotes; if a comment is meant, put a space after #");
}

tempera_status report_wrong_node(const node *given, const char *name, const char *wanted,
                                 tempera_report *report)
{
    if (lacks_space_after_colon(given))
        return report_missing_space(given->place, report);
    report_fault(report, given->place, "'%s' needs %s, but has %s", name, wanted,
                 node_description(given));
    if (given->before_comment && !given->count)
        report_mend(report, "# starts a comment: put a value that starts with it in quotes");
    return TEMPERA_BAD_INPUT;
}
