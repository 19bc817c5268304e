// Things in space: faces, solids, meshes, views and lights.
#include "renderer/canvas/canvas.h"
#include "tests/renderer/canvas/fixture.h"

TestSuite(canvas_world, .init = create, .fini = destroy);

static void add_crossing_squares(void)
{
    tempera_vec3 rising[] = {{-1, -1, -1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, -1}};
    tempera_vec3 level[] = {{-1, -1, 0.1}, {1, -1, 0.1}, {1, 1, 0.1}, {-1, 1, 0.1}};
    tempera_canvas_add_face(canvas, rising, 4, STYLE(.fill = 0xFFC80000));
    tempera_canvas_add_face(canvas, level, 4, STYLE(.fill = 0xFF0000C8));
}

Test(canvas_world, faces_follow_the_sort_and_the_light_and_lie_under_later_shapes)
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

Test(canvas_world, normals_and_lights_follow_lamberts_law)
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

Test(canvas_world, a_panel_holds_its_world_and_a_solid_follows_its_axis)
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

Test(canvas_world, a_mesh_is_fitted_and_has_no_animation)
{
    tempera_vec3 low, high, ends[] = {{1, 2, 3}, {9, 4, 3}};
    tempera_mesh *mesh = make_mesh(TEMPERA_DEF(mesh_def, .vertices = ends, 2, .fit = 2));
    tempera_mesh_bounds(mesh, &low, &high);
    cr_assert(low.x == -1 && low.y == -0.25 && high.x == 1 && high.z == 0);
    cr_assert_null(tempera_mesh_animation(mesh, 0, NULL));
    tempera_mesh *pose;
    assert_failed(tempera_mesh_pose(mesh, 0, 0, &pose, report), "no animation 0");
    tempera_mesh_destroy(mesh);
}

Test(canvas_world, a_dense_mesh_takes_the_depth_path_and_only_such_worlds_are_kept)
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

#define ASSERT_BAD_MESH(words, ...)                                                            \
    assert_failed(                                                                             \
        tempera_mesh_create(TEMPERA_DEF(mesh_def, __VA_ARGS__), &(tempera_mesh *){0}, report), \
        words)

Test(canvas_world, bad_things_in_space_are_named)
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
