// A canvas's state: its failure, transform, clips and fades.
#include "tests/renderer/canvas/fixture.h"

TestSuite(canvas, .init = create, .fini = destroy);

Test(canvas, a_failure_sticks_until_it_is_cleared)
{
    tempera_vec2 at = {1, 1};
    assert_refused(tempera_canvas_add_circle(canvas, at, -1, NULL), "radius");
    assert_refused(tempera_canvas_add_rect(canvas, at, at, NAN, NULL), "finite");
    assert_refused(tempera_canvas_add_line(canvas, &at, 1, NULL), "two or more");
    assert_refused(tempera_canvas_add_face(canvas, NULL, 3, NULL), "corners");
    assert_refused(tempera_canvas_add_circle(canvas, at, 1, STYLE(.dash_count = 9)), "dashes");
    assert_refused(tempera_canvas_add_text(canvas, NULL, at, NULL), "words");
    assert_refused(tempera_canvas_set_view(canvas, VIEW(.at = {1, 2, 3}, .look_at = {1, 2, 3})),
                   "camera");
    assert_refused(tempera_canvas_set_view(canvas, VIEW(.fov = 180)), "fov");
    cr_assert_eq(pixel_at(0, 0), 0x4D4D4D4D);
    cr_assert_eq(painted_area(), 0);
    cr_assert_eq(tempera_canvas_paint(canvas, &(tempera_image){rows[0], 1, 1}, NULL),
                 TEMPERA_BAD_INPUT);
    tempera_canvas *vast;
    cr_assert_eq(tempera_canvas_create(&(tempera_canvas_def){sizeof(tempera_canvas_def), 1 << 20},
                                       &vast, NULL),
                 TEMPERA_BAD_INPUT);
}

Test(canvas, the_latest_transform_acts_first_and_a_restore_undoes_it)
{
    tempera_canvas_translate(canvas, XYZ(20, 10, 0));
    tempera_canvas_save(canvas);
    tempera_canvas_rotate(canvas, XYZ(0, 0, 1), 90);
    tempera_canvas_scale(canvas, XYZ(2, 1, 1));
    tempera_canvas_transform(canvas,
                             &(tempera_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {10, 0, 0}});
    tempera_canvas_add_circle(canvas, XY(0, 0), 3, STYLE(.fill = 0xFFFF0000));
    tempera_canvas_restore(canvas);
    add_square(4, STYLE(.fill = 0xFF0000FF));
    ASSERT_AREA(18 * M_PI + 16, 1);
    cr_assert(pixel_at(20, 34) == 0xFFFF0000 && !pixel_at(24, 30) &&
              pixel_at(21, 11) == 0xFF0000FF);
    add_square(4, STYLE(.fill = 0xFF0000FF));
    ASSERT_AREA(4, 0.01); // Clearing forgets the transform.
}

Test(canvas, clips_and_fades_last_until_a_restore_or_a_painting)
{
    tempera_canvas_save(canvas);
    tempera_canvas_clip(canvas, PATH("M 0 0 H 10 V 40 H 0 Z"));
    tempera_canvas_fade(canvas, 0.2);
    tempera_canvas_fade(canvas, 1.5);
    add_square(20, STYLE(.fill = 0xFFFF0000));
    tempera_canvas_add_solid(canvas, SOLID(.size = {20, 20, 1}),
                             LOOK(0xFF0000FF, .transparency = -1, .unlit = true));
    tempera_canvas_restore(canvas);
    tempera_canvas_add_rect(canvas, XY(30, 30), XY(4, 4), 0, STYLE(.fill = 0xFF00FF00));
    ASSERT_AREA(400 * 0.2 + 16, 0.01);
    cr_assert_eq(pixel_at(5, 5), 0x330000FF, "no red shows through");

    tempera_canvas_fade(canvas, 0);
    tempera_canvas_save(canvas);
    ASSERT_OK(tempera_canvas_paint(canvas, &image, report));
    tempera_canvas_fade(canvas, 0);
    tempera_canvas_restore(canvas);
    add_square(20, STYLE(.fill = 0xFFFF0000));
    ASSERT_AREA(100, 0.01);
}

Test(canvas, structs_of_the_first_release_end_where_they_did, .disabled = sizeof(void *) != 8)
{
    tempera_canvas_def def = {0, SIDE, SIDE};
    tempera_view view = {0, .projection = TEMPERA_ORTHOGRAPHIC, .light = TEMPERA_LIGHT_NONE};
    tempera_style style = {0, 0xFF0000FF};
    tempera_text_style lettering = {0};
    const struct {
        void *start;
        size_t then, now;
    } all[] = {{&def, 24, sizeof def},
               {&view, 152, sizeof view},
               {&style, 64, sizeof style},
               {&lettering, 56, sizeof lettering}};
    for (int i = 0; i < 4; i++) {
        memcpy(all[i].start, &all[i].then, sizeof(size_t));
        memset((char *)all[i].start + all[i].then, 0xFF, all[i].now - all[i].then);
    }
    tempera_canvas_destroy(canvas);
    ASSERT_OK(tempera_canvas_create(&def, &canvas, report));
    tempera_canvas_set_view(canvas, &view);
    tempera_canvas_add_face(canvas, (tempera_vec3[]){{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, 4,
                            &style);
    tempera_canvas_add_text(canvas, "I", XY(5, 35), &lettering);
    ASSERT_AREA(400 + 202 * 1493 * pow(20.0 / 2048, 2), 1);
}
