#include "cli/arguments.h"

#include <string.h>

#include "base/number.h"
#include "base/status.h"
#include "base/suggest.h"
#include "base/utf8.h"

static tempera_status point_to_help(const invocation *call)
{
    return report_hint(call->report, "see 'tempera %s --help'", call->which->name);
}

static const option *long_option(const command *owner, const char *name, size_t size)
{
    const option *each;
    for (size_t i = 0; (each = command_option(owner, i)); i++)
        if (strlen(each->name) == size && memcmp(each->name, name, size) == 0)
            break;
    return each;
}

static const option *short_option(const command *owner, char letter)
{
    const option *each;
    for (size_t i = 0; (each = command_option(owner, i)); i++)
        if (each->letter == letter)
            break;
    return each;
}

static tempera_status refuse_unknown_option(const invocation *call, const char *word)
{
    const char *name = word + strspn(word, "-");
    suggestion search = suggestion_for(name, strcspn(name, "="));
    const option *each;
    for (size_t i = 0; (each = command_option(call->which, i)); i++)
        suggestion_offer(&search, each->name);
    report_error(call->report, NO_PLACE, "%s has no option '%.*s'", call->which->name,
                 quoted_size(word, strcspn(word, "=")), word);
    return search.best ? report_hint(call->report, "did you mean '--%s'?", search.best)
                       : point_to_help(call);
}

/// Finds the option that `word` names, and any value joined to it as in --jobs=2 or -j2.
static argument split_option(const command *owner, const char *word)
{
    if (word[1] == '-') {
        size_t size = strcspn(word + 2, "=");
        return (argument){long_option(owner, word + 2, size),
                          word[2 + size] ? word + 3 + size : NULL};
    }
    // "-output" is a long option that lacks a dash, not -o with the value "utput".
    if (long_option(owner, word + 1, strcspn(word + 1, "=")))
        return (argument){0};
    return (argument){short_option(owner, word[1]), word[2] ? word + 2 : NULL};
}

/// Takes the option at **words, and moves to its value if that is a word of its own.
static tempera_status take_option(invocation *call, char *const **words)
{
    argument taken = split_option(call->which, **words);
    const option *which = taken.which;
    if (!which)
        return refuse_unknown_option(call, **words);
    if (!which->value && taken.value)
        return report_error(call->report, NO_PLACE, "--%s takes no value", which->name);
    if (!which->repeats && argument_text(call, which->name))
        return report_error(call->report, NO_PLACE, "--%s is given twice", which->name);
    if (!taken.value)
        taken.value = which->value ? *++*words : "";
    if (!taken.value) {
        report_error(call->report, NO_PLACE, "--%s needs a value", which->name);
        return report_hint(call->report, "--%s %s: %s", which->name, which->value, which->help);
    }
    return status_of_memory(ARRAY_PUSH(&call->arguments, taken));
}

static tempera_status check_operand_count(const invocation *call)
{
    const command *which = call->which;
    if (call->operands.count < (size_t)which->min_operands) {
        report_error(call->report, NO_PLACE, "%s needs %s", which->name, which->operands);
        return point_to_help(call);
    }
    if (which->max_operands == ANY_NUMBER || call->operands.count <= (size_t)which->max_operands)
        return TEMPERA_OK;
    const char *extra = call->operands.items[which->max_operands];
    report_error(call->report, NO_PLACE, "'%.*s' is one argument too many",
                 quoted_size(extra, strlen(extra)), extra);
    report_hint(call->report, "usage: tempera %s %s (quote an argument that holds spaces)",
                which->name, which->operands);
    return point_to_help(call);
}

tempera_status arguments_parse(invocation *call, char *const *words)
{
    for (bool takes_options = true; *words; words++) {
        const char *word = *words;
        if (!takes_options || word[0] != '-' || !word[1]) {
            TRY(status_of_memory(ARRAY_PUSH(&call->operands, word)));
        } else if (strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            call->wants_help = true;
            return TEMPERA_OK;
        } else {
            TRY(take_option(call, &words));
        }
    }
    return check_operand_count(call);
}

void arguments_free(invocation *call)
{
    ARRAY_FREE(&call->operands);
    ARRAY_FREE(&call->arguments);
}

bool argument_is(const argument *given, const char *name)
{
    return strcmp(given->which->name, name) == 0;
}

const char *argument_next(const invocation *call, const char *name, size_t *cursor)
{
    while (*cursor < call->arguments.count) {
        const argument *each = &call->arguments.items[(*cursor)++];
        if (argument_is(each, name))
            return each->value;
    }
    return NULL;
}

const char *argument_text(const invocation *call, const char *name)
{
    size_t cursor = 0;
    return argument_next(call, name, &cursor);
}

tempera_status argument_collect(const invocation *call, const char *name, argument_list *out)
{
    size_t cursor = 0;
    for (const char *value; (value = argument_next(call, name, &cursor));)
        TRY(status_of_memory(ARRAY_PUSH(out, value)));
    return TEMPERA_OK;
}

tempera_status argument_refuse(const invocation *call, const char *name, const char *form)
{
    const char *text = argument_text(call, name);
    return report_error(call->report, NO_PLACE, "--%s takes %s, not '%.*s'", name, form,
                        quoted_size(text, strlen(text)), text);
}

static bool read_number(const char *text, double min, double max, double *out)
{
    size_t size = strlen(text);
    return size && number_parse(text, size, out) == size && *out >= min && *out <= max;
}

tempera_status argument_integer(const invocation *call, const char *name, int32_t min, int32_t max,
                                int32_t *out)
{
    const char *text = argument_text(call, name);
    double number;
    if (!text)
        return TEMPERA_OK;
    if (!read_number(text, min, max, &number) || number != (int32_t)number)
        return report_error(call->report, NO_PLACE,
                            "--%s takes a whole number from %d to %d, not '%.*s'", name, min, max,
                            quoted_size(text, strlen(text)), text);
    *out = (int32_t)number;
    return TEMPERA_OK;
}

tempera_status argument_number(const invocation *call, const char *name, double min, double max,
                               double *out)
{
    const char *text = argument_text(call, name);
    if (!text || read_number(text, min, max, out))
        return TEMPERA_OK;
    return report_error(call->report, NO_PLACE, "--%s takes a number from %g to %g, not '%.*s'",
                        name, min, max, quoted_size(text, strlen(text)), text);
}

static bool read_digits(const char **cursor, int32_t *out)
{
    const char *start = *cursor;
    int64_t total = 0;
    for (; ascii_is_digit(**cursor); ++*cursor)
        if ((total = total * 10 + (**cursor - '0')) > INT32_MAX)
            return false;
    *out = (int32_t)total;
    return *cursor > start;
}

int argument_split_integers(const char *text, char separator, int32_t out[2])
{
    if (!read_digits(&text, &out[0]))
        return 0;
    if (!*text)
        return 1;
    return *text++ == separator && read_digits(&text, &out[1]) && !*text ? 2 : 0;
}
