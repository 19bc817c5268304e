// What an expression gives. Values never change, and borrow their parts from an arena.
#pragma once
#include <math.h>
#include <string.h>
#include <tempera/base.h>

#include "base/arena.h"

typedef enum __attribute__((packed)) {
    VALUE_NUMBER, ///< Truth values too: 1 and 0.
    VALUE_STRING,
    VALUE_COLOR,
    VALUE_LIST,
    VALUE_RECORD, ///< Read by name, as in `sim.x`.
    VALUE_ERROR,  ///< Only as a field: reading it gives the message in `text`.
    /// A list that is still in its file. It is only ever a constant, a field or an operand that is
    /// indexed or counted: expression_evaluate gives a VALUE_LIST in its place.
    VALUE_ARRAY,
} value_type;

/// `a == b` of two lists is a list of answers, which also has one answer for where that is needed.
typedef enum {
    VERDICT_NONE,
    VERDICT_FALSE,
    VERDICT_TRUE,
} list_verdict;

typedef struct value_field value_field;
typedef struct value_array value_array;

typedef struct value {
    value_type type;
    union {
        uint8_t least_digits; ///< A number was typed with zeros in front, as 007, and is shown so.
        uint8_t verdict;      ///< A list's list_verdict.
    };
    bool is_gap; ///< A string stands for a missing number: an empty cell, or sqrt(-1) in a graph.
    bool has_labels; ///< A list's items can be had by name too, from the record after them.
    uint32_t count;  ///< A string's bytes, a list's items or a record's fields.
    union {
        double number;
        const char *text; ///< Followed by a zero byte.
        tempera_color color;
        const struct value *items;
        const value_field *fields;
        const value_array *array;
    };
} value;

struct value_field {
    const char *name;
    value content;
};

/// The start of what a reader keeps of an array. Any thread may call its functions.
struct value_array {
    /// *out is another VALUE_ARRAY, unless this one has a single dimension.
    tempera_status (*take_item)(const value_array *array, uint32_t index, arena *pool, value *out,
                                tempera_report *report);
    tempera_status (*load)(const value_array *array, arena *pool, value *out,
                           tempera_report *report);
    double weight; ///< The memory that `load` takes, in values.
};

static inline value value_number(double number)
{
    return (value){.type = VALUE_NUMBER, .number = number};
}

/// A missing number, which is shown as `text`. That is borrowed.
static inline value value_gap(const char *text)
{
    return (value){VALUE_STRING, .is_gap = true, .count = (uint32_t)strlen(text), .text = text};
}

static inline value value_number_or_gap(double number)
{
    if (isfinite(number))
        return value_number(number);
    return value_gap(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

static inline value value_color(tempera_color color)
{
    return (value){.type = VALUE_COLOR, .color = color};
}

static inline value value_list(const value *items, uint32_t count)
{
    return (value){.type = VALUE_LIST, .count = count, .items = items};
}

static inline value value_record(const value_field *fields, uint32_t count)
{
    return (value){.type = VALUE_RECORD, .count = count, .fields = fields};
}

/// The one answer of a comparison of lists, or else the value itself.
static inline value value_verdict(value given)
{
    bool has_verdict = given.type == VALUE_LIST && given.verdict != VERDICT_NONE;
    return has_verdict ? value_number(given.verdict == VERDICT_TRUE) : given;
}

// These copy their contents into the arena.
tempera_status value_make_string(arena *pool, const char *text, size_t size, value *out);
tempera_status value_make_vector(arena *pool, const double *numbers, uint32_t count, value *out);

/// Keeps the report's first message, for when the value is used.
tempera_status value_make_error(arena *pool, const tempera_report *report, value *out);

/// "a number", "a string" and so on, for messages.
const char *value_type_name(value_type type);

/// Whether it is a colour, or a string that spells one.
bool value_to_color(value given, tempera_color *out);
