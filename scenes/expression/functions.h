// The built-in functions.
#pragma once
#include "scenes/expression/expression.h"

/// With neither `map` nor `call`, it is `if`, which must not evaluate all its arguments.
typedef struct {
    const char *name;
    expression_function_help help;
    uint32_t least, most;
    double (*map)(double);
    expression_callback *call;            ///< Its data is this row.
    double (*on_numbers)(const double *); ///< For a `call` that needs one.
    bool takes_percentages;
} builtin;

/// NULL past the last.
const builtin *builtin_at(size_t index);
