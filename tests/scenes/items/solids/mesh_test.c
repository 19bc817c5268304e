#include <criterion/criterion.h>
#include <math.h>

#include "tests/support/front_view.h"

TestSuite(mesh_item, .init = enter_scratch_folder);

/// A unit is 10 pixels, and the origin is in the middle.
#define FRONT                                                        \
    "size: [60, 60]\nbackground: transparent\nlight: none\nfps: 2\n" \
    "camera: {at: [0, 0, 30], projection: orthographic, height: 6}\n"

Test(mesh_item, may_be_written_as_lists)
{
    LOAD_SCENE(FRONT
               "frames: 2\nworld: [mesh: {vertices: [[0, 0, 0], [2, 0, 0], [0, 1 + frame, 0], "
               "[-2, 0, 0]], faces: [[0, 1, 2], [0, 2, 3]], face_colors: [red, blue]}]");
    cr_expect(scene_pixel(0, 33, 28) == 0xFFFF0000 && scene_pixel(0, 26, 28) == 0xFF0000FF);
    cr_expect_float_eq(scene_coverage(0), 200, 3);
    cr_expect_float_eq(scene_coverage(1), 400, 3);
    ASSERT_HOLDS(ERRORS_OF("world: [mesh: {vertices: [[0, 0, 0]], faces: [[0, 1, 0]]}]"),
                 "numbered from 0 to 0");
    ASSERT_HOLDS(ERRORS_OF("world: [mesh: {vertices: [[0, 0, 0]], colors: [red, red]}]"),
                 "needs one for each of the 1 vertices");
    ASSERT_HOLDS(ERRORS_OF("world: [mesh: {fit: 1}]"), "needs a 'file', or 'vertices'");
}

Test(mesh_item, draws_lines_and_dots)
{
    write_text("a.obj", "v -2 0 0 1 0 0\nv 2 0 0 1 0 0\nv 0 2 0 0 0 1\nl 1 2\np 3\n");
    LOAD_SCENE(FRONT "world: [mesh: {file: a.obj, dot_radius: 5}]");
    cr_expect(scene_pixel(0, 30, 30) == 0xFFFF0000 && scene_pixel(0, 30, 10) == 0xFF0000FF);
    cr_expect_float_eq(scene_coverage(0), 40 * 2 + M_PI * (1 + 25), 3);
    LOAD_SCENE(FRONT "world: [mesh: {file: a.obj, fill: lime}]");
    cr_expect(scene_pixel(0, 30, 30) == 0xFF00FF00 && scene_pixel(0, 30, 10) == 0xFF00FF00);
}

static void note_input(void *names, const char *path)
{
    *(const char **)names = format_text("%s%s ", *(const char **)names, path);
}

Test(mesh_item, may_have_a_file_for_each_frame)
{
    write_text("s00.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text("s01.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 -1 0\nv 0 1 0\nf 3 2 4\n");
    write_text("a.mtl", "newmtl a\nKd 1 0 0\n");
    const char *inputs = "";
    LOAD_SCENE(FRONT "frames: 2\nworld: [mesh: {file: 's{frame:02d}.obj', fit: 2}]",
               .on_input = note_input, .user = &inputs);
    cr_expect_str_eq(inputs, "s00.obj s01.obj a.mtl ");
    // Both are fitted as the first is.
    cr_expect_float_eq(scene_coverage(0), 200, 3);
    cr_expect_float_eq(scene_coverage(1), 400, 3);
    ASSERT_HOLDS(ERRORS_OF("frames: 3\nworld: [mesh: {file: 's{frame:02d}.obj'}]"), "s02.obj");
}

Test(mesh_item, plays_an_animation)
{
    copy_from_project("fuzz/seeds/gltf/rigged.glb", "a.glb");
    const tempera_scene *scene =
        LOAD_SCENE(FRONT "vars: {model: a.glb}\nworld: [mesh: {file: '{model}', animation: hop}]");
    cr_expect_eq(tempera_scene_frame_count(scene), 5,
                 "the scene lasts through the last key, at 2 s");
    cr_expect(scene_coverage(3) > 45 && scene_coverage(4) == 0, "it hops out of the picture");
    LOAD_SCENE(FRONT "world: [mesh: {file: a.glb, animation: 2, time: 3, loop: true}]");
    cr_expect_gt(scene_coverage(0), 45);
    ASSERT_HOLDS(ERRORS_OF("world: [mesh: {file: a.glb, animation: walk}]"),
                 "'bend', 'swell', 'hop'");
}

/// A red box from (10, 0, 0) to (11, 2, 4), without the sides that look along x.
static void write_model(void)
{
    write_text("model.mtl", "newmtl paint\nKd 1 0 0\n");
    write_text("model.OBJ", "mtllib model.mtl\nusemtl paint\n"
                            "v 10 0 0\nv 11 0 0\nv 11 2 0\nv 10 2 0\n"
                            "v 10 0 4\nv 11 0 4\nv 11 2 4\nv 10 2 4\n"
                            "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 4 3 7 8\n");
}

Test(mesh_item, is_centred_fitted_and_stood_up)
{
    write_model();
    ASSERT_AREA("mesh: {file: model.OBJ}", 0);
    ASSERT_AREA("mesh: {file: model.OBJ, center: true}", 200);
    ASSERT_AREA("mesh: {file: model.OBJ, fit: 8}", 800);
    ASSERT_AREA("mesh: {file: model.OBJ, fit: 8, up: z}", 1600);
    LOAD_SCENE(FRONT_VIEW("mesh: {file: model.OBJ, up: z, at: [-10, 0, 0]}"));
    ASSERT_COLOR(0.5, 3.5, 0xFFFF0000);
    LOAD_SCENE(FRONT_VIEW("mesh: {file: model.OBJ, up: -z, at: [-10, 0, 0], fill: blue}"));
    ASSERT_COLOR(0.5, -3.5, 0xFF0000FF);
    LOAD_SCENE(FRONT_VIEW("mesh: {file: model.OBJ, up: x, at: [0, -10, 0]}"));
    ASSERT_COLOR(-1.5, 0.5, 0xFFFF0000);
}

Test(mesh_item, names_a_file_that_it_cannot_read)
{
    write_model();
    write_text("cut.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n");
    ASSERT_ERROR("mesh: {file: cut.obj}", "cut.obj:3:");
    ASSERT_ERROR("mesh: {file: absent.stl}", "absent.stl");
    ASSERT_ERROR("mesh: {file: model.mtl}", "model.mtl");
}
