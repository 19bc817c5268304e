#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "tests/support/scenes.h"
#include "tests/support/support.h"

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

Test(arrays, an_error_gives_its_place_as_fields)
{
    tempera_report *report = empty_report();
    tempera_scene *scene;
    tempera_scene_def def = {sizeof def, "bad.yaml", "fps: 30\nsise: 4"};
    cr_assert_eq(tempera_scene_load(&def, &scene, report), TEMPERA_BAD_INPUT);
    cr_expect_str_eq(tempera_report_file(report, 0), "bad.yaml");
    cr_expect(tempera_report_line(report, 0) == 2 && tempera_report_column(report, 0) == 1);
    cr_expect(!tempera_report_file(report, 1) && !tempera_report_line(report, 1));
}
