#include <jansson.h>
#include <string.h>

#include "tests/renderer/import/models/triangle.h"
#include "tests/support/failing.h"

TestSuite(model_failures, .init = enter_scratch_folder);

Test(model_failures, a_broken_file_gives_its_line_and_the_cause)
{
    static const char *const cases[][3] = {
        {"a.obj", OBJ_VERTICES "f 1 2 9\nf 1 2 3", "a.obj:4:7: there is no vertex 9"},
        {"a.obj", OBJ_VERTICES "f 1 2 -4", "a.obj:4:7: there is no vertex -4"},
        {"a.obj", OBJ_VERTICES "f 1 2 x", "a.obj:4:7: expected the number of a vertex"},
        {"a.obj", OBJ_VERTICES "f 1 2", "a.obj:4:6: a face needs three"},
        {"a.obj", "v 1 2\nv", "a.obj:1:6: the line ends where a number"},
        {"a.obj", OBJ_VERTICES "v 1 2 1e999\nf 1 2 4", "not a finite number"},
        {"a.obj", "# nothing", "a.obj: the file holds no faces"},
        {"a.obj", "\xFF\xFEv", "UTF-16"},
        {"a.stl", "solid\n" STL_FACET "facet", "a.stl:9:6: the file is cut short"},
        {"a.stl", "<html>", "expected 'solid'"},
        {"a.ply", PLY_TEXT "3 0 1 3", "a.ply:13:7: there is no vertex 3"},
        {"a.ply", PLY_TEXT "3 0 1 2 5", "a.ply:13:9: expected the end of the row"},
        {"a.ply", "ply\nelement other 4000000000\nproperty int a\nend_header\n",
         "a.ply:2:15: the header counts more"},
        {"a.ply", "ply\nelement vertex 1\nproperty int x\nend_header\n1", "lack 'x', 'y' or 'z'"},
        {"a.ply", "ply\nelement vertex 1\nproperty real x\n", "a.ply:3:10: expected a type"},
        {"a.obj", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"a.fbx", "", ".obj, .stl or .ply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(parse_model(cases[i][0], cases[i][1]), TEMPERA_BAD_INPUT, "%s", cases[i][1]);
        ASSERT_HOLDS(model_message(0), cases[i][2]);
    }
}

static tempera_status read_and_animate(void *source)
{
    const source_text *file = source;
    model_pose pose = {0};
    tempera_status status = parse_model_bytes(file->name, file->text, file->size);
    if (status == TEMPERA_OK && read_model.animation_count)
        status = model_animate(&read_model, 1, 1, &pose);
    model_pose_free(&pose);
    return status;
}

static void assert_survives(const char *name, const char *bytes, size_t size)
{
    cr_assert_eq(parse_model_bytes(name, bytes, size), TEMPERA_OK, "%s", model_message(0));
    fail_each_allocation(read_and_animate, &(source_text){name, bytes, size});
}

Test(model_failures, any_allocation_may_fail)
{
    static const char *const seeds[] = {"fuzz/seeds/gltf/modes.gltf",
                                        "fuzz/seeds/gltf/textured.glb",
                                        "fuzz/seeds/gltf/rigged.glb", "fuzz/seeds/3mf/parts.3mf"};
    size_t size;
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        const char *bytes = read_bytes(project_path(seeds[i]), &size);
        assert_survives(seeds[i], bytes, size);
    }
    copy_from_project("fuzz/seeds/image/deep.png", "a.png");
    write_text("a.mtl", "newmtl a\nmap_Kd A.PNG\n");
    const char *obj = "mtllib a.mtl\nusemtl a\nv 0 0 0 1 1 1\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\n"
                      "f 1/1/1 2/1/1 3/1/1\nl 1 2\np 3\n";
    assert_survives("a.obj", obj, strlen(obj));
    const char *ply = "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 3\n"
                      "property int x\nproperty int y\nproperty int z\nelement tristrips 1\n"
                      "property list int int vertex_indices\nproperty list int float texcoord\n"
                      "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n";
    assert_survives("a.ply", ply, strlen(ply));
}

static long allocations_left;

static void *allocate_while_any_are_left(size_t size)
{
    return allocations_left-- > 0 ? malloc(size) : NULL;
}

Test(model_failures, memory_may_run_out_within_jansson)
{
    json_set_alloc_funcs(allocate_while_any_are_left, free);
    tempera_status status = TEMPERA_NO_MEMORY;
    long calls = 0;
    for (; status != TEMPERA_OK; calls++) {
        allocations_left = calls;
        status = parse_model_seed("gltf/modes.gltf");
        cr_assert_eq(status, allocations_left < 0 ? TEMPERA_NO_MEMORY : TEMPERA_OK, "call %ld: %s",
                     calls, model_message(0));
    }
    cr_assert_gt(calls, 100);
    allocations_left = 100;
    cr_assert_eq(parse_model("a.gltf", "{\"asset\": \"a\" \"b\"}"), TEMPERA_BAD_INPUT);
    cr_assert_eq(parse_model("a.gltf", "{asset: 1}"), TEMPERA_BAD_INPUT);
}
