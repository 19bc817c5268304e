// Flat things: shapes, paths, gradients, pictures and text.
#include "tests/renderer/canvas/fixture.h"

TestSuite(canvas_shapes, .init = create, .fini = destroy);

Test(canvas_shapes, shapes_cover_their_areas_and_padding_is_left_alone)
{
    tempera_vec2 middle = {20, 20}, corners[] = {{5, 5}, {35, 5}, {5, 25}};
    tempera_canvas_add_circle(canvas, middle, 10,
                              STYLE(.fill = 0xFF0000FF, .stroke = 0xFF000000, 4));
    ASSERT_AREA(144 * M_PI, 2);
    tempera_canvas_add_rect(canvas, middle, (tempera_vec2){20, 10}, 30, STYLE(.fill = 0xFF000000));
    ASSERT_AREA(200, 0.5);
    tempera_canvas_add_polygon(canvas, corners, 3, STYLE(.fill = 0xFF000000));
    ASSERT_AREA(300, 0.5);
    tempera_canvas_add_line(
        canvas, corners, 2,
        STYLE(.stroke = 0xFF000000, 2, .dashes = (double[]){4, 2}, .dash_count = 2));
    ASSERT_AREA(40, 0.1);
    // DejaVu's I is a bar of 202 by 1493 units, of 2048 to the em.
    tempera_canvas_add_text(canvas, "I", middle, NULL);
    ASSERT_AREA(202 * 1493 * pow(20.0 / 2048, 2), 0.2);
    for (int y = 0; y < SIDE; y++)
        cr_assert_arr_eq(&rows[y][4 * SIDE], "MMM", 3);
}

Test(canvas_shapes, paths_have_their_areas_by_either_rule)
{
    const char *nested = "M 5 5 h 30 v 30 h -30 z M 10 10 h 10 v 10 h -10 z";
    tempera_canvas_add_path(canvas, PATH(nested), STYLE(.fill = 0xFF000000));
    ASSERT_AREA(900, 0.01);
    tempera_canvas_add_path(canvas, PATH(nested, .even_odd = true), STYLE(.fill = 0xFF000000));
    ASSERT_AREA(800, 0.01);
    // Archimedes: a parabola's segment is two thirds of its control triangle. The cubic is
    // straight.
    tempera_vec2 points[] = {{5, 30}, {20, 0}, {35, 30}, {35, 35}, {25, 35}, {15, 35}, {5, 35}};
    tempera_canvas_add_path(canvas, PATH("MQLCZ", points, 7), STYLE(.fill = 0xFF000000));
    ASSERT_AREA(450 * 2.0 / 3 + 150, 1);
}

Test(canvas_shapes, gradients_lie_in_the_coordinates_of_the_call)
{
    const tempera_stop stops[] = {{0, 0xFF000000}, {1, 0xFF0000C8}};
    tempera_gradient ramp = {sizeof ramp, stops, 2, {0.5, 0}, {10.5, 0}};
    const uint8_t beyond[] = {200, 60, 140, 200};
    for (ramp.extend = 0; ramp.extend <= TEMPERA_EXTEND_CLAMP; ramp.extend++) {
        tempera_canvas_add_rect(canvas, XY(20, 20), XY(40, 40), 90, STYLE(.fill_gradient = &ramp));
        painted_area();
        cr_assert(abs(rows[9][4 * 5 + 2] - 100) <= 1 &&
                  abs(rows[9][4 * 13 + 2] - beyond[ramp.extend]) <= 1);
    }
    tempera_canvas_translate(canvas, XYZ(20.5, 20.5, 0));
    add_square(40, STYLE(.fill_gradient = TEMPERA_DEF(gradient, stops, 2, .radius = 10)));
    painted_area();
    cr_assert(abs(rows[24][4 * 23 + 2] - 100) <= 1);
    // A turned bar of text, whose middle is at x = 20.5.
    tempera_canvas_add_text(
        canvas, "█", XY(20, 20),
        TEXT(.size = 30, .angle = 90, .align = TEMPERA_ALIGN_CENTER,
             .valign = TEMPERA_VALIGN_MIDDLE,
             .gradient = TEMPERA_DEF(gradient, stops, 2, {15.5, 0}, {25.5, 0})));
    painted_area();
    cr_assert(abs(rows[20][4 * 20 + 2] - 100) <= 1);
}

Test(canvas_shapes, pixels_are_copied_with_any_stride_and_serve_as_a_texture)
{
    uint8_t bytes[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255};
    tempera_picture *flipped =
        make_picture(TEMPERA_DEF(picture_def, .image = &(tempera_image){bytes + 8, 2, 2, -8}));
    memset(bytes, 0, sizeof bytes);
    tempera_canvas_add_picture(canvas, flipped, XY(1, 1), XY(0, 0));
    ASSERT_AREA(4, 0.01);
    cr_assert(pixel_at(0, 0) == 0xFF0000FF && pixel_at(1, 1) == 0xFF00FF00);
    tempera_canvas_add_picture(canvas, flipped, XY(20, 20), XY(0, 10));
    ASSERT_AREA(100, 0.01);

    tempera_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    tempera_canvas_set_view(canvas,
                            VIEW(.projection = TEMPERA_ORTHOGRAPHIC, .light = TEMPERA_LIGHT_NONE));
    add_mesh(TEMPERA_DEF(mesh_def, .vertices = corners, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 6,
                         .uvs = (tempera_vec2[]){{0, 0}, {1, 0}, {1, 1}, {0, 1}}),
             LOOK(.texture = flipped, .pixelated = true));
    tempera_picture_destroy(flipped);
    painted_area();
    cr_assert(pixel_at(15, 15) == 0xFF0000FF && pixel_at(25, 25) == 0xFF00FF00);
}

Test(canvas_shapes, text_is_measured)
{
    // Each letter of DejaVu Sans Mono is 1233 units wide, of 2048 to the em.
    tempera_vec2 from, to;
    ASSERT_OK(tempera_canvas_measure_text(
        canvas, "x^{2}", TEXT(.size = 2048, .font = "mono", .syntax = TEMPERA_SYNTAX_PLAIN), &from,
        &to));
    cr_assert_float_eq(to.x - from.x, 5 * 1233, 0.01);
    ASSERT_OK(tempera_canvas_measure_text(
        canvas, "ii", TEXT(.size = 2048, .font = FONT_FOLDER "/DejaVuSansMono.ttf"), &from, &to));
    cr_assert_float_eq(to.x - from.x, 2 * 1233, 0.01);
}

Test(canvas_shapes, bad_flat_things_are_named)
{
    tempera_vec2 at[] = {{0, 0}, {1, 1}, {NAN, 0}};
    assert_refused(tempera_canvas_restore(canvas), "no save");
    assert_refused(tempera_canvas_translate(canvas, XYZ(INFINITY, 0, 0)), "finite");
    assert_refused(tempera_canvas_rotate(canvas, XYZ(0, 0, 0), 1), "axis");
    assert_refused(tempera_canvas_transform(canvas, NULL), "NULL");
    assert_refused(tempera_canvas_fade(canvas, NAN), "opacity");
    for (int i = 0; i < 128; i++)
        ASSERT_OK(tempera_canvas_fade(canvas, 0.5));
    assert_refused(tempera_canvas_clip(canvas, PATH("M 0 0")), "limit of 128");
    assert_refused(tempera_canvas_clip(canvas, NULL), "needs its data");
    assert_refused(tempera_canvas_add_path(canvas, PATH("M 0 0 L 5"), NULL), "path data:1:10");
    assert_refused(tempera_canvas_add_path(canvas, PATH("MC", at, 2), NULL), "exactly its points");
    assert_refused(tempera_canvas_add_path(canvas, PATH("M", at, 2), NULL), "exactly its points");
    assert_refused(tempera_canvas_add_path(canvas, PATH("MZL", at, 2), NULL), "starts with M");
    assert_refused(tempera_canvas_add_path(canvas, PATH("MA", at, 2), NULL), "only the letters");
    assert_refused(tempera_canvas_add_path(canvas, PATH("MLL", at, 3), NULL), "finite");
    assert_refused(tempera_canvas_add_line(canvas, at, 2, STYLE(.head = 4)), "unknown");
    const tempera_stop falling[] = {{0.5, 0}, {0.4, 0}};
    assert_refused(tempera_canvas_add_circle(
                       canvas, *at, 1, STYLE(.fill_gradient = TEMPERA_DEF(gradient, falling, 2))),
                   "never fall");
    assert_refused(
        tempera_canvas_add_text(canvas, "a", *at,
                                TEXT(.gradient = TEMPERA_DEF(gradient, falling, 1, .radius = -1))),
        "radius");
    assert_refused(tempera_canvas_add_text(canvas, "a", *at, TEXT(.font = "serf")), "serif");
    assert_refused(tempera_canvas_add_text(canvas, "a", *at, TEXT(.font = "none.ttf")), "none.ttf");
    assert_refused(tempera_canvas_add_text(canvas, "a", *at, TEXT(.weight = 1001)), "weight");
    assert_refused(
        tempera_canvas_add_text(canvas, "\\frc12", *at, TEXT(.syntax = TEMPERA_SYNTAX_TEX)),
        "\\frc");
    assert_refused(tempera_canvas_add_picture(canvas, NULL, *at, *at), "NULL");
    tempera_picture *picture;
    assert_failed(tempera_picture_create(NULL, &picture, report), "either");
    assert_failed(tempera_picture_create(TEMPERA_DEF(picture_def, "none.svg"), &picture, report),
                  "none.svg");
    assert_failed(tempera_picture_create(
                      TEMPERA_DEF(picture_def, .image = &(tempera_image){rows[0], 2, 2, 4}),
                      &picture, report),
                  "stride");
    cr_assert_null(picture);
    assert_failed(
        tempera_canvas_create(TEMPERA_DEF(canvas_def, .dpi = -1), &(tempera_canvas *){0}, report),
        "dpi");
}
