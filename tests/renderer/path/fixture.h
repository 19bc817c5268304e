// A path, and the areas that it covers, for the tests of this folder.
#pragma once
#include <criterion/criterion.h>

#include "renderer/path/flatten.h"
#include "renderer/path/path.h"
#include "tests/support/geometry.h"

static path_builder drawn;
static contour_set flat; ///< What was last filled or stroked.

static const box2 SCREEN = {{0, 0}, {200, 200}};

static inline double signed_area(void)
{
    double sum = 0;
    for (size_t i = 0; i < flat.contours.count; i++)
        sum += shoelace_area(flat.points.items + flat.contours.items[i].first,
                             flat.contours.items[i].count);
    return sum;
}

static inline int winding(vec2 point)
{
    int sum = 0;
    for (size_t i = 0; i < flat.contours.count; i++)
        sum += winding_round(flat.points.items + flat.contours.items[i].first,
                             flat.contours.items[i].count, point);
    return sum;
}

static inline double filled_area(const path_builder *shape)
{
    cr_assert_eq(flatten_path(path_of(shape), 1e-5, FLATTEN_EVERYWHERE, &flat), TEMPERA_OK);
    return fabs(signed_area());
}

#define LINE(...)        \
    (path_clear(&drawn), \
     path_polyline(&drawn, (vec2[]){__VA_ARGS__}, COUNT_OF(((vec2[]){__VA_ARGS__})), false, 0))
#define ASSERT_NEAR(actual, expected, limit)                                                       \
    do {                                                                                           \
        double got = (actual);                                                                     \
        cr_assert(fabs(got - (expected)) <= (limit), "%.9g is not %.9g", got, (double)(expected)); \
    } while (0)
