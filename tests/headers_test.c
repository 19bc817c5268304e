#include <tempera/collision.h>
#include <tempera/jobs.h>

#include "tests/support/program.h"

Test(headers, declare_exactly_the_listed_symbols)
{
    SHELL(
        "cd '%s'; for layer in base collision renderer scenes jobs; do cat $layer/$layer.h; done | "
        "grep -v '^#' | tr '\\n' ' ' | grep -oP 'TEMPERA_API[^(]*\\b\\Ktempera_\\w+(?=\\()' | "
        "LC_ALL=C sort | diff tests/exported-symbols.txt -",
        project_path(""));
}

/// For a struct that has grown, whose first new field must lie past its old size.
#define GREW(type, last_field, offset, size, new_field) \
    cr_expect(offsetof(type, last_field) == (offset) && offsetof(type, new_field) >= (size), #type)

#define KEEPS(type, last_field, offset, size) \
    cr_expect(offsetof(type, last_field) == (offset) && sizeof(type) == (size), #type)

Test(headers, keep_the_released_layouts_and_values, .disabled = sizeof(void *) != 8)
{
    KEEPS(tempera_vec2, y, 8, 16);
    KEEPS(tempera_vec3, z, 16, 24);
    GREW(tempera_shape, spin, 128, 136, corner_radius);
    KEEPS(tempera_bounds, high, 16, 32);
    KEEPS(tempera_contact, points, 88, 120);
    KEEPS(tempera_collision, axis, 72, 80);
    KEEPS(tempera_image, stride, 16, 24);
    KEEPS(tempera_tolerance, pixels, 16, 24);
    KEEPS(tempera_difference, pixels, 16, 24);
    GREW(tempera_canvas_def, paints_over, 20, 24, dpi);
    GREW(tempera_view, sort, 144, 152, lights);
    GREW(tempera_style, corner_radius, 56, 64, fill_gradient);
    GREW(tempera_text_style, wrap, 48, 56, syntax);
    GREW(tempera_scene_def, user, 80, 88, dpi);
    KEEPS(tempera_cube_def, stage, 24, 32);
    KEEPS(tempera_cube_figure, style, 32, 40);
    KEEPS(tempera_render_def, threads, 112, 120);
    KEEPS(tempera_render_stats, wait_time, 80, 88);
    GREW(tempera_batch_def, options, 48, 56, notes);
    GREW(tempera_checker_def, options, 40, 48, prune);
    KEEPS(tempera_check_def, against, 32, 40);
    GREW(tempera_cube_sheet_def, shared, 40, 48, has_no_files);
    cr_expect_eq(TEMPERA_CANCELLED, 4);
    cr_expect_eq(TEMPERA_SHAPE_POLYGON, 4);
    cr_expect_eq(TEMPERA_INSIDE, 2);
    cr_expect_eq(TEMPERA_AXIS_Y, 2);
    cr_expect_eq(TEMPERA_ORTHOGRAPHIC, 1);
    cr_expect_eq(TEMPERA_LIGHT_FIXED, 2);
    cr_expect_eq(TEMPERA_SORT_CENTROID, 1);
    cr_expect_eq(TEMPERA_JOIN_BEVEL, 2);
    cr_expect_eq(TEMPERA_CAP_SQUARE, 2);
    cr_expect_eq(TEMPERA_ALIGN_RIGHT, 2);
    cr_expect_eq(TEMPERA_VALIGN_BOTTOM, 3);
}
