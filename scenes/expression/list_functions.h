// The built-in functions of lists and vectors.
#pragma once
#include "scenes/expression/expression.h"

expression_callback list_count, list_least, list_greatest, list_sum, list_range, list_slice,
    list_zip;
expression_callback list_length, list_unit, list_dot, list_cross, list_polar;
