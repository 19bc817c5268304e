// Callers built for older and newer releases, through the public functions.
#include <criterion/criterion.h>
#include <tempera/collision.h>
#include <tempera/jobs.h>

#include "tests/support/scenes.h"

Test(sized, fields_past_an_older_definition_take_their_defaults)
{
    tempera_scene_def def = {offsetof(tempera_scene_def, scale), .text = "size: [8, 4]",
                             .scale = 2};
    tempera_scene *scene;
    cr_assert_eq(tempera_scene_load(&def, &scene, NULL), TEMPERA_OK);
    cr_assert_eq(tempera_scene_width(scene), 8);
    tempera_scene_destroy(scene);
}

Test(sized, a_result_is_cut_short_or_padded_with_zeros)
{
    uint8_t black[] = {0, 0, 0, 255}, red[] = {9, 0, 0, 255};
    tempera_image a = {black, 1, 1}, b = {red, 1, 1};
    tempera_difference older = {offsetof(tempera_difference, pixels), .pixels = 77};
    tempera_image_matches(&a, &b, NULL, &older);
    cr_assert(older.worst_channel == 9 && older.pixels == 77);
    struct {
        tempera_difference known;
        double added;
    } newer = {{sizeof newer}, 77};
    tempera_image_matches(&a, &b, NULL, &newer.known);
    cr_assert(newer.known.struct_size == sizeof newer && newer.known.pixels == 1 && !newer.added);
}

static bool note_pair(void *user, size_t a, size_t b, const tempera_contact *contact)
{
    *(double *)user += (double)(100 * a + 10 * b) + contact->depth;
    return true;
}

Test(sized, an_array_of_newer_shapes_is_walked_by_their_size)
{
    struct {
        tempera_shape known;
        double added[3];
    } shapes[3];
    const double places[] = {50, 0, 3};
    for (size_t i = 0; i < 3; i++)
        shapes[i].known = (tempera_shape){sizeof *shapes, TEMPERA_SHAPE_CIRCLE, {places[i], 0}, 2};
    double found = 0;
    cr_assert_eq(tempera_find_overlaps(&shapes->known, 3, note_pair, &found), TEMPERA_OK);
    cr_assert_eq(found, 121);
}

#define ASSERT_UNSET(call)                                                         \
    do {                                                                           \
        tempera_report_clear(report);                                              \
        cr_assert_eq(call, TEMPERA_BAD_INPUT, #call);                              \
        ASSERT_HOLDS(tempera_report_message(report, 0), "struct_size is not set"); \
    } while (0)

Test(sized, a_forgotten_size_is_named)
{
    tempera_report *report = empty_report();
    tempera_scene *scene;
    tempera_cube *cube;
    tempera_cube_sheet *sheet;
    tempera_checker *checker;
    tempera_canvas *canvas;
    ASSERT_UNSET(tempera_scene_load(&(tempera_scene_def){.text = "fps: 1"}, &scene, report));
    ASSERT_UNSET(tempera_cube_create(&(tempera_cube_def){.layers = 2}, &cube, report));
    ASSERT_UNSET(tempera_cube_figure_load(&(tempera_cube_figure){0}, &scene, report));
    ASSERT_UNSET(tempera_cube_sheet_read(&(tempera_cube_sheet_def){0}, &sheet, report));
    ASSERT_UNSET(tempera_render(LOAD_SCENE("fps: 1"), &(tempera_render_def){0}, NULL, report));
    ASSERT_UNSET(tempera_render_batch(&(tempera_batch_def){0}, NULL, report));
    ASSERT_UNSET(tempera_checker_create(&(tempera_checker_def){0}, &checker, report));
    ASSERT_UNSET(tempera_canvas_create(&(tempera_canvas_def){.width = 9}, &canvas, report));

    cr_assert_eq(tempera_canvas_create(NULL, &canvas, report), TEMPERA_OK);
    tempera_canvas_add_circle(canvas, (tempera_vec2){0}, 1, &(tempera_style){.fill = 0xFF000000});
    ASSERT_UNSET(tempera_canvas_paint(canvas, NULL, report));
    tempera_canvas_destroy(canvas);
}
