#include <criterion/criterion.h>
#include <math.h>

#include "tests/support/scenes.h"

static const double numbers[] = {1, 2, 3, 4, NAN, 6};

Test(arrays, one_is_nested_lists_in_place_of_data_of_its_name)
{
    tempera_array grid = {sizeof grid, "grid", numbers, (const size_t[]){2, 3}, 2};
    LOAD_SCENE("{data: {grid: absent.csv}, overlay: [text: {id: a, text: '{len(grid)} {grid[1][0]} "
               "{grid[1][1]}'}]}",
               .arrays = &grid, .array_count = 1);
    cr_assert_str_eq(scene_text("a", 0), "2 4 nan");
}

Test(arrays, bad_ones_are_named)
{
    tempera_array given = {sizeof given, "2d", numbers, (const size_t[]){1 << 20, 1 << 20}, 2};
    ASSERT_HOLDS(ERRORS_OF("{}", .arrays = &given, .array_count = 1), "an array's name");
    given.name = "vast";
    ASSERT_HOLDS(ERRORS_OF("{}", .arrays = &given, .array_count = 1), "'vast' passes the limit");
}
