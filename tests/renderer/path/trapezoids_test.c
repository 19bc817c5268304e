#include <criterion/criterion.h>

#include "base/random.h"
#include "renderer/path/trapezoids.h"
#include "tests/support/geometry.h"

Test(trapezoids, each_point_inside_tangled_polygons_lies_in_exactly_one)
{
    random_stream random = {3};
    for (int trial = 0; trial < 40; trial++) {
        contour_set set = {0};
        for (int i = 1; i <= 18; i++) {
            // Whole coordinates make edges that touch, overlap and lie level.
            vec2 point = {random_between(&random, 0, 9), random_between(&random, 0, 9)};
            cr_assert(ARRAY_PUSH(&set.points,
                                 trial % 4 < 2 ? point : (vec2){round(point.x), round(point.y)}));
            cr_assert(i % 6 || contour_set_end(&set, false));
        }
        trapezoid_list pieces = {0};
        cr_assert_eq(trapezoids_add(&pieces, &set, trial % 2, 0x1p-30), TEMPERA_OK);
        for (int i = 0; i < 200; i++) {
            vec2 point = {random_between(&random, 0, 9), random_between(&random, 0, 9)};
            int winding = 0, holders = 0;
            for (size_t j = 0; j < 3; j++)
                winding += winding_round(set.points.items + 6 * j, 6, point);
            for (size_t j = 0; j < pieces.count; j++)
                holders += winding_round(pieces.items[j].corners, 4, point);
            if (holders != (trial % 2 ? winding % 2 != 0 : winding != 0))
                cr_assert_fail("trial %d: %d hold %g, %g", trial, holders, point.x, point.y);
        }
        contour_set_free(&set);
        ARRAY_FREE(&pieces);
    }
}
