#include "renderer/canvas/canvas.h"

#include "base/random.h"
#include "tests/renderer/canvas/fixture.h"
#include "tests/support/failing.h"

TestSuite(canvas, .init = create, .fini = destroy);

Test(canvas, shapes_cover_their_areas_and_padding_is_left_alone)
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

static void add_crossing_squares(void)
{
    tempera_vec3 rising[] = {{-1, -1, -1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, -1}};
    tempera_vec3 level[] = {{-1, -1, 0.1}, {1, -1, 0.1}, {1, 1, 0.1}, {-1, 1, 0.1}};
    tempera_canvas_add_face(canvas, rising, 4, STYLE(.fill = 0xFFC80000));
    tempera_canvas_add_face(canvas, level, 4, STYLE(.fill = 0xFF0000C8));
}

Test(canvas, faces_follow_the_sort_and_the_light_and_lie_under_later_shapes)
{
    tempera_canvas_set_view(canvas,
                            VIEW(.projection = TEMPERA_ORTHOGRAPHIC, .light = TEMPERA_LIGHT_NONE));
    add_crossing_squares();
    tempera_canvas_add_circle(canvas, (tempera_vec2){30, 30}, 5, STYLE(.fill = 0xFF00FF00));
    painted_area();
    cr_assert(pixel_at(5, 5) == 0xFF0000C8 && pixel_at(35, 5) == 0xFFC80000 &&
              pixel_at(30, 30) == 0xFF00FF00);

    tempera_canvas_set_view(canvas, VIEW(.projection = TEMPERA_ORTHOGRAPHIC,
                                         .light = TEMPERA_LIGHT_FIXED, .light_from = {0, 4, 3},
                                         .ambient = 0.5, .sort = TEMPERA_SORT_CENTROID));
    add_crossing_squares();
    painted_area();
    cr_assert_eq(pixel_at(35, 5), 0xFF0000A0); // 200 * (0.5 + 0.5 * 0.6)
}

Test(canvas, can_paint_over_what_the_image_holds)
{
    tempera_canvas_destroy(canvas);
    tempera_canvas_def def = {sizeof def, SIDE, SIDE, .paints_over = true};
    tempera_canvas_create(&def, &canvas, NULL);
    memset(rows, 255, sizeof rows);
    tempera_canvas_add_circle(canvas, (tempera_vec2){20, 20}, 5, STYLE(.fill = 0x33000000));
    painted_area();
    cr_assert(pixel_at(1, 1) == 0xFFFFFFFF && pixel_at(20, 20) == 0xFFCCCCCC);
}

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

Test(canvas, writes_svg_and_hands_on_messages)
{
    enter_scratch_folder();
    tempera_canvas_add_text(canvas, "é $\\alpha$", (tempera_vec2){5, 30}, NULL);
    cr_assert_eq(tempera_canvas_write_svg(canvas, "out.svg", report), TEMPERA_OK);
    ASSERT_HOLDS(read_bytes("out.svg", NULL), ">α</tspan>");
    tempera_canvas_add_text(canvas, "\U0010FFF0", (tempera_vec2){5, 30}, NULL);
    cr_assert_eq(tempera_canvas_write_svg(canvas, "out.svg", report), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 0), "no font has the character");
}

static void add_square(double side, const tempera_style *style)
{
    tempera_canvas_add_rect(canvas, XY(0, 0), XY(side, side), 0, style);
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

Test(canvas, paths_have_their_areas_by_either_rule)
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

Test(canvas, gradients_lie_in_the_coordinates_of_the_call)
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

static uint8_t four_colors[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255};

Test(canvas, pixels_are_copied_with_any_stride_and_serve_as_a_texture)
{
    uint8_t bytes[sizeof four_colors];
    memcpy(bytes, four_colors, sizeof bytes);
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

Test(canvas, normals_and_lights_follow_lamberts_law)
{
    tempera_vec3 corners[] = {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}};
    tempera_vec3 normals[] = {{0, 3, 4}, {0, 3, 4}, {0, 3, 4}};
    // As a later release would lay them out.
    struct {
        tempera_light_source known;
        double added;
    } lights[] = {{{sizeof *lights, {0, 0, 1}, .color = 0xFFFF0000}},
                  {{sizeof *lights, {0, 1, 0}, .color = 0xFF00FF00, .strength = 0.5}}};
    tempera_canvas_set_view(canvas, VIEW(.lights = &lights->known, 2));
    add_mesh(
        TEMPERA_DEF(mesh_def, .vertices = corners, 3, (uint32_t[]){0, 1, 2}, 3, .normals = normals),
        LOOK(0xFFC8C8C8));
    painted_area();
    cr_assert_eq(pixel_at(20, 20), 0xFFA03C00); // 200 * 0.8, and 200 * 0.5 * 0.6.
}

Test(canvas, a_panel_holds_its_world_and_a_solid_follows_its_axis)
{
    tempera_canvas_set_view(canvas, VIEW(.projection = TEMPERA_ORTHOGRAPHIC,
                                         .panel_corner = {20, 0}, .panel_size = {20, 10}));
    tempera_canvas_add_solid(
        canvas, SOLID(TEMPERA_SOLID_CYLINDER, .radius = 0.4, .height = 50, .axis = {1, 0, 0}),
        NULL);
    ASSERT_AREA(20 * 4, 2);
    cr_assert(pixel_at(20, 5) >> 24 == 255 && !pixel_at(19, 5));
    tempera_canvas_add_solid(canvas, SOLID(TEMPERA_SOLID_SPHERE), NULL);
    cr_assert_eq(painted_area(), 0);
}

Test(canvas, a_mesh_is_fitted_and_text_is_measured)
{
    tempera_vec3 low, high, ends[] = {{1, 2, 3}, {9, 4, 3}};
    tempera_mesh *mesh = make_mesh(TEMPERA_DEF(mesh_def, .vertices = ends, 2, .fit = 2));
    tempera_mesh_bounds(mesh, &low, &high);
    cr_assert(low.x == -1 && low.y == -0.25 && high.x == 1 && high.z == 0);
    cr_assert_null(tempera_mesh_animation(mesh, 0, NULL));
    tempera_mesh *pose;
    assert_failed(tempera_mesh_pose(mesh, 0, 0, &pose, report), "no animation 0");
    tempera_mesh_destroy(mesh);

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

static void add_dense_ball(void)
{
    tempera_canvas_add_solid(canvas, SOLID(TEMPERA_SOLID_SPHERE, .radius = 1, .sides = 64),
                             LOOK(0xFF0000FF, .unlit = true));
}

Test(canvas, a_dense_mesh_takes_the_depth_path_and_only_such_worlds_are_kept)
{
    tempera_canvas_destroy(canvas);
    tempera_canvas_create(TEMPERA_DEF(canvas_def, SIDE, SIDE, .paints_over = true), &canvas, NULL);
    memset(rows, 255, sizeof rows);
    for (int i = 0; i < 50; i++) {
        tempera_canvas_add_solid(canvas, SOLID(.size = {0.1, 0.1, 0.1}), NULL);
        add_square(1, NULL);
    }
    add_dense_ball();
    ASSERT_OK(tempera_canvas_paint(canvas, &image, report));
    cr_assert(canvas->list.depth.layers.count == 1 && canvas->worlds.count == 1);
    cr_assert(pixel_at(20, 20) == 0xFF0000FF && pixel_at(1, 20) == 0xFFFFFFFF);
    tempera_canvas_clear(canvas);
    tempera_canvas_clear(canvas);
    cr_assert_eq(canvas->solids.count, 0);
}

Test(canvas, files_hold_what_memory_does_and_vectors_leave_the_pixels_alone)
{
    enter_scratch_folder();
    add_dense_ball();
    const char *names[] = {"a.PNG", "a.svg", "a.pdf", "b.png"},
               *starts[] = {"\x89PNG", "<", "%PDF-"};
    for (int i = 0; i < 4; i++) {
        uint8_t *bytes;
        size_t size, file_size;
        ASSERT_OK(tempera_canvas_encode(canvas, i % 3, &bytes, &size, report));
        ASSERT_OK(tempera_canvas_write(canvas, names[i], report));
        const char *file = read_bytes(names[i % 3], &file_size);
        cr_assert(size == file_size && !memcmp(file, bytes, size + 1));
        cr_assert_arr_eq(bytes, starts[i % 3], strlen(starts[i % 3]));
        tempera_free(bytes);
    }
    assert_failed(tempera_canvas_write(canvas, "a.gif", report), "cannot be written as 'a.gif'");
    assert_failed(tempera_canvas_write(canvas, NULL, report), "NULL");
    assert_failed(tempera_canvas_encode(canvas, 3, &(uint8_t *){0}, &(size_t){0}, report),
                  "unknown");
    painted_area();
    tempera_image read;
    ASSERT_OK(tempera_image_read_png("b.png", &read, report));
    cr_assert(tempera_image_matches(&image, &read, NULL, NULL));
    tempera_image_free(&read);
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

Test(canvas, bad_flat_things_are_named)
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

#define ASSERT_BAD_MESH(words, ...)                                                            \
    assert_failed(                                                                             \
        tempera_mesh_create(TEMPERA_DEF(mesh_def, __VA_ARGS__), &(tempera_mesh *){0}, report), \
        words)

Test(canvas, bad_things_in_space_are_named)
{
    tempera_vec3 at[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {NAN, 0, 0}};
    uint32_t indices[] = {0, 1, 2, 3};
    ASSERT_BAD_MESH("either", "a.obj", at, 3);
    ASSERT_BAD_MESH("no mesh format", "a.fbx");
    ASSERT_BAD_MESH("none.obj", "none.obj");
    ASSERT_BAD_MESH("vertex_count", NULL, at);
    ASSERT_BAD_MESH("limit", NULL, at, SIZE_MAX);
    ASSERT_BAD_MESH("index 2 is 3", NULL, at, 3, indices + 1, 3);
    ASSERT_BAD_MESH("has 4 indices", NULL, at, 4, indices, 4);
    ASSERT_BAD_MESH("both", NULL, at, 3, NULL, 3);
    ASSERT_BAD_MESH("both", NULL, at, 3, indices);
    ASSERT_BAD_MESH("face 1 takes 1", NULL, at, 4, indices, 4, (uint32_t[]){3, 1}, 2);
    ASSERT_BAD_MESH("not a finite", NULL, at, 4, indices + 1, 3);
    ASSERT_BAD_MESH("crease", NULL, at, 3, .crease = 181);
    assert_refused(tempera_canvas_add_mesh(canvas, NULL, NULL), "NULL");
    assert_refused(tempera_canvas_add_solid(canvas, NULL, NULL), "NULL");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(99), NULL), "kind");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(.radius = -1), NULL), "negative");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(.sides = 2), NULL), "sides");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(TEMPERA_SOLID_PRISM), NULL), "points");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(0), LOOK(.transparency = NAN)),
                   "transparency");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(0), LOOK(.gloss = NAN)), "gloss");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(0), LOOK(.tiles = {-1, 1})), "tiles");
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(0), LOOK(.show = 9)), "unknown");
    tempera_picture *drawing =
        make_picture(TEMPERA_DEF(picture_def, project_path("fuzz/seeds/svg/shapes.svg")));
    assert_refused(tempera_canvas_add_solid(canvas, SOLID(0), LOOK(.texture = drawing)), "SVG");
    tempera_picture_destroy(drawing);
    assert_refused(tempera_canvas_add_line3(canvas, at, 4, NULL), "finite");
    assert_refused(tempera_canvas_add_dot(canvas, at[0], -1, NULL), "radius");
    assert_refused(tempera_canvas_add_label(canvas, "a", at[3], NULL), "finite");
    assert_refused(tempera_canvas_set_view(canvas, VIEW(.light_count = 1)), "8 lights");
    assert_refused(tempera_canvas_set_view(canvas, VIEW(.lights = &(tempera_light_source){0}, 1)),
                   "struct_size");
    assert_refused(tempera_canvas_set_view(
                       canvas, VIEW(.lights = TEMPERA_DEF(light_source, .shadows = true), 1)),
                   "direction");
    assert_refused(tempera_canvas_set_view(canvas, VIEW(.panel_corner = {5, 5})), "panel");
}

static random_stream chance = {19};

static double any_length(void)
{
    static const double lengths[] = {0, 1e-300, 1e-9, 0.5, 1, 1, 2, 3, 20, 1e9, 1e150, 1e300};
    return lengths[random_below(&chance, COUNT_OF(lengths))];
}

static vec3 any_point(void)
{
    double x = any_length(), y = -any_length();
    return (vec3){x, y, any_length()};
}

Test(canvas, extreme_numbers_are_drawn_or_refused_with_a_message)
{
    tempera_picture *picture =
        make_picture(TEMPERA_DEF(picture_def, .image = &(tempera_image){four_colors, 2, 2}));
    const tempera_stop stops[] = {{0, 0xFF000000}, {1, 0xFF0000C8}};
    int drawn = 0;
    for (int i = 0; i < 300; i++) {
        vec3 at[] = {any_point(), any_point(), any_point()};
        double a = any_length(), b = any_length();
        vec2 flat[] = {{at[0].x, at[0].y}, {at[1].x, at[1].z}, {a, b}};
        const tempera_gradient *ramp = TEMPERA_DEF(gradient, stops, 2, flat[0], flat[1], b, i % 4);
        const tempera_style *style =
            STYLE(0xFF00FF00, 0x80000000, a, .fill_gradient = ramp, .head = i % 4, b);
        tempera_canvas_set_view(
            canvas, VIEW(.lights = TEMPERA_DEF(light_source, at[2], true, .reach = a, true), 1));
        for (int times = 0; times < i % 3; times++)
            tempera_canvas_scale(canvas, any_point());
        tempera_canvas_add_solid(canvas,
                                 SOLID(i % 11, at[0], {a, b, 1}, a, b, b, 0, flat, 3, at[1], 8),
                                 LOOK(.stroke = 0xFF000000, b, .texture = i % 2 ? picture : NULL));
        tempera_canvas_add_face(canvas, at, 3, STYLE(0xFF000000));
        tempera_canvas_add_line3(canvas, at, 3, style);
        tempera_canvas_add_dot(canvas, at[0], b, style);
        tempera_canvas_add_label(canvas, "a", at[1], TEXT(.size = a, .halo = 0xFF000000));
        tempera_canvas_add_path(canvas, PATH("MQ", flat, 3), style);
        tempera_canvas_add_picture(canvas, picture, flat[0], flat[2]);
        tempera_canvas_add_text(canvas, "a", flat[1], TEXT(.size = b, .gradient = ramp));
        uint8_t *bytes;
        tempera_status status =
            tempera_canvas_encode(canvas, i / 3 % 3, &bytes, &(size_t){0}, report);
        cr_assert(status == TEMPERA_OK || (status == TEMPERA_BAD_INPUT && *message_of(report, 0)),
                  "%d", i);
        drawn += status == TEMPERA_OK;
        tempera_free(bytes);
        tempera_report_clear(report);
        tempera_canvas_clear(canvas);
    }
    cr_assert_gt(drawn, 150);
    tempera_picture_destroy(picture);
}

static void add_everything(tempera_canvas *onto, tempera_mesh *mesh, tempera_picture *picture)
{
    const tempera_stop stops[] = {{0, 0xFF000000}, {1, 0xFF0000C8}};
    const tempera_vec3 at[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}};
    const tempera_vec2 flat[] = {{0, 0}, {1, 0}, {0, 1}};
    tempera_canvas_save(onto);
    tempera_canvas_clip(onto, PATH("M 0 0 H 30 V 30 Z"));
    tempera_canvas_set_view(onto, VIEW(.panel_size = {30, 30}));
    tempera_canvas_add_face(onto, at, 3, STYLE(0xFF00FF00));
    tempera_canvas_add_mesh(onto, mesh, LOOK(.texture = picture));
    tempera_canvas_add_solid(onto, SOLID(TEMPERA_SOLID_SPHERE, .radius = 1, .sides = 44), NULL);
    tempera_canvas_add_solid(onto, SOLID(TEMPERA_SOLID_PRISM, .height = 1, .points = flat, 3),
                             NULL);
    tempera_canvas_add_line3(onto, at, 3, STYLE(.stroke = 0xFF000000));
    tempera_canvas_add_dot(onto, at[1], 3, STYLE(0xFF000000, 0xFFFF0000));
    tempera_canvas_restore(onto);
    tempera_canvas_add_picture(onto, picture, XY(5, 5), XY(0, 0));
    tempera_canvas_add_path(onto, PATH("M 0 0 Q 9 9 0 30"),
                            STYLE(.stroke_gradient = TEMPERA_DEF(gradient, stops, 2, .radius = 9),
                                  .head = TEMPERA_HEAD_END));
    tempera_canvas_add_label(onto, "a", at[0], TEXT(.font = "serif", .halo = 0xFFFFFFFF));
}

static tempera_status encode_everything(tempera_format format, uint8_t **bytes, size_t *size)
{
    const tempera_vec3 at[] = {{0, 0, 1}, {2, 0, 1}, {0, 2, 1}};
    tempera_mesh *mesh = NULL;
    tempera_picture *picture = NULL;
    tempera_canvas *own;
    tempera_status status = tempera_canvas_create(TEMPERA_DEF(canvas_def, SIDE, SIDE), &own, NULL);
    if (status == TEMPERA_OK)
        status = tempera_mesh_create(TEMPERA_DEF(mesh_def, NULL, at, 3, (uint32_t[]){0, 1, 2, 0, 1},
                                                 5, (uint32_t[]){3, 2}, 2),
                                     &mesh, NULL);
    if (status == TEMPERA_OK)
        status = tempera_picture_create(
            TEMPERA_DEF(picture_def, .image = &(tempera_image){four_colors, 2, 2}), &picture, NULL);
    if (status == TEMPERA_OK) {
        add_everything(own, mesh, picture);
        status = tempera_canvas_encode(own, format, bytes, size, NULL);
    }
    tempera_mesh_destroy(mesh);
    tempera_picture_destroy(picture);
    tempera_canvas_destroy(own);
    return status;
}

Test(canvas, any_allocation_may_fail)
{
    // Each format's own allocations come last, so the later formats skip those that all share.
    long shared_calls = 0;
    for (tempera_format format = 0; format <= TEMPERA_FORMAT_PDF; format++) {
        uint8_t *expected, *bytes;
        size_t expected_size, size;
        ASSERT_OK(encode_everything(format, &expected, &expected_size));
        bool has_failed = true;
        long calls = shared_calls;
        for (; has_failed; calls += format ? 3 : 1) {
            bytes = NULL;
            fail_after(FAIL_ALLOCATION, calls);
            tempera_status status = encode_everything(format, &bytes, &size);
            has_failed = stop_failing();
            cr_assert(status == TEMPERA_OK ? size == expected_size && !memcmp(bytes, expected, size)
                                           : status == TEMPERA_NO_MEMORY && has_failed && !bytes,
                      "format %d, call %ld", format, calls);
            tempera_free(bytes);
        }
        shared_calls = format ? shared_calls : calls * 2 / 3;
        tempera_free(expected);
    }
}
