// One run of a subcommand: what the user typed, checked against the command's tables.
#pragma once
#include "base/array.h"
#include "base/report.h"
#include "cli/command.h"

typedef struct {
    const option *which;
    const char *value; ///< "" for a switch.
} argument;

typedef ARRAY(const char *) argument_list;

struct invocation {
    const command *which;
    argument_list operands;
    ARRAY(argument) arguments; ///< In the order typed.
    tempera_report *report;
    double start_time; ///< By clock_seconds; --stats counts loading from then.
    bool wants_help;
    bool found_difference; ///< Makes the exit status of a successful run 1.
};

/// Reads `words`, which ends with NULL, into a call that has its command and report.
tempera_status arguments_parse(invocation *call, char *const *words);
void arguments_free(invocation *call);

bool argument_is(const argument *given, const char *name);

/// The value of an option's first use, "" for a switch, or NULL if it was not given.
const char *argument_text(const invocation *call, const char *name);

/// The values of a repeating option one by one, then NULL. Start *cursor at zero.
const char *argument_next(const invocation *call, const char *name, size_t *cursor);

/// Appends them all.
tempera_status argument_collect(const invocation *call, const char *name, argument_list *out);

/// Reports that the option, which was given, takes a value of this form instead.
tempera_status argument_refuse(const invocation *call, const char *name, const char *form);

// These leave *out alone if the option was not given. Both limits are allowed.
tempera_status argument_integer(const invocation *call, const char *name, int32_t min, int32_t max,
                                int32_t *out);
tempera_status argument_number(const invocation *call, const char *name, double min, double max,
                               double *out);

/// Reads "A", or "A" `separator` "B", into whole numbers that are not negative. Returns how many
/// there were, or 0 if the text is anything else.
int argument_split_integers(const char *text, char separator, int32_t out[2]);
