#include <criterion/criterion.h>

#include "renderer/visibility/lines/zigzag.h"

#define KEPT_OF(...) \
    zigzag_straighten((vec2[]){__VA_ARGS__}, sizeof(vec2[]){__VA_ARGS__} / sizeof(vec2), 0.5)

Test(zigzag, back_steps_along_the_line_are_dropped)
{
    vec2 points[] = {{0, 0}, {5, 0}, {4, 0.1}, {3, 0.2}, {4.5, 0.2}, {9, 0}, {8, 0}, {12, 1}};
    cr_assert_eq(zigzag_straighten(points, 8, 0.5), 4);
    const vec2 expected[] = {{0, 0}, {5, 0}, {9, 0}, {12, 1}};
    cr_assert_arr_eq(points, expected, sizeof expected);
}

Test(zigzag, what_would_be_missed_stays)
{
    cr_assert_eq(KEPT_OF({0, 0}, {5, 0}, {3, 1}, {9, 1}), 4, "a wide zigzag");
    cr_assert_eq(KEPT_OF({0, 0}, {5, 0}, {3, 0}, {6, 4}), 4, "one that leaves sideways");
    cr_assert_eq(KEPT_OF({0, 0}, {5, 0}, {3, 0}, {1, 0}), 4, "a cusp");
    cr_assert_eq(KEPT_OF({0, 9}, {0, 0}, {2, 0}, {-6, 0}, {9, 0}), 5, "a step onto new ground");
    cr_assert_eq(KEPT_OF({1, 1}, {1, 1}, {1, 1}), 3);
    cr_assert_eq(KEPT_OF({1, 1}), 1);
}
