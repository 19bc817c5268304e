// Three-way comparisons, for qsort and bsearch. NaN has no place in their order.
#pragma once
#include "base/vector.h"

/// -1, 0 or 1, for numbers of any one type. Each argument is evaluated twice.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/// By x, and then by y.
static inline int vec2_compare(vec2 a, vec2 b)
{
    return a.x != b.x ? COMPARE(a.x, b.x) : COMPARE(a.y, b.y);
}

static inline int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static inline int compare_points(const void *a, const void *b)
{
    return vec2_compare(*(const vec2 *)a, *(const vec2 *)b);
}
