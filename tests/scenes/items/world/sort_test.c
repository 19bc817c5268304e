// The sorts and their visualization.
#include "tests/support/front_view.h"

#define SQUARE "face: {points: [[-2, -2, 0], [2, -2, 0], [2, 2, 0], [-2, 2, 0]], "
#define CROSS SQUARE "rotate: {y: 45}, fill: red}, " SQUARE "rotate: {y: -45}, fill: blue}"
#define STEPS                                                                          \
    SQUARE "at: [2, 0, 2], fill: blue}, " SQUARE "at: [-2, 0, 0], fill: red}, " SQUARE \
           "at: [0, 2, 1], fill: lime}"

Test(sort, centroid_paints_whole_faces_and_exact_cuts_them)
{
    LOAD_SCENE(FRONT_VIEW(CROSS));
    ASSERT_COLOR(-1, 0, 0xFFFF0000);
    ASSERT_COLOR(1, 0, 0xFF0000FF);
    LOAD_SCENE(FRONT_VIEW(CROSS) "sort: centroid");
    ASSERT_COLOR(-1, 0, 0xFF0000FF);
    ASSERT_COLOR(1, 0, 0xFF0000FF);
}

Test(sort, a_cut_has_no_outline_unless_it_is_asked_for)
{
    LOAD_SCENE(FRONT_VIEW("group: {stroke: lime, items: [" CROSS "]}"));
    cr_assert_eq((color_at(-0.05, 0) | color_at(0.05, 0)) & 0xFF00FF00, 0xFF000000);
    LOAD_SCENE(FRONT_VIEW(CROSS) "sort: {cuts: lime}");
    cr_assert_gt(color_at(0.05, 0) & 0xFF00, 0x8000);
    ASSERT_COLOR(1, 0, 0xFF0000FF);
}

Test(sort, paints_only_the_first_faces_and_fades_in_the_next)
{
    LOAD_SCENE(FRONT_VIEW(STEPS) "frames: 4\nsort: {first: 1.5 + frame / 2}");
    ASSERT_COLOR(-3, 0, 0xFFFF0000);
    ASSERT_COLOR(0, 3, 0x8000FF00);
    ASSERT_COLOR(3, 0, 0);
    cr_assert_eq(scene_pixel(3, 80, 50), 0xFF0000FF);
    ASSERT_AREA(STEPS, 4000);
}

Test(sort, numbers_the_faces_at_their_centres)
{
    LOAD_SCENE(FRONT_VIEW(SQUARE "at: [2, 0, 0], fill: black}") "sort: {numbers: true}");
    int light = 0;
    for (int i = 0; i < 100 * 100; i++) {
        if ((scene_pixel(0, i % 100, i / 100) & 0xFF) > 128) {
            cr_assert(abs(i % 100 - 70) < 8 && abs(i / 100 - 50) < 8);
            light++;
        }
    }
    cr_assert_gt(light, 20);
}
