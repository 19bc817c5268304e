#include <criterion/criterion.h>

#include "base/array.h"
#include "base/convex_hull.h"

Test(convex_hull, inner_repeated_and_collinear_points_are_no_corners)
{
    vec2 points[] = {{2, 2}, {1, 1}, {0, 2}, {1, 0}, {2, 0}, {0, 0}, {2, 2}, {0, 1}};
    const vec2 square[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    vec2 hull[2 * COUNT_OF(points)];
    cr_assert_eq(convex_hull(points, COUNT_OF(points), hull), COUNT_OF(square));
    for (size_t i = 0; i < COUNT_OF(square); i++)
        cr_expect(vec2_equal(hull[i], square[i]));
    cr_expect_eq(convex_hull((vec2[]){{1, 1}, {3, 3}, {2, 2}}, 3, hull), 2);
    cr_expect_eq(convex_hull((vec2[]){{1, 1}, {1, 1}, {1, 1}}, 3, hull), 1);
    cr_expect_eq(convex_hull((vec2[]){{1, 1}}, 1, hull), 1);
}
