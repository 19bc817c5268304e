#include <jansson.h>
#include <string.h>

#include "tests/renderer/import/models/fixture.h"
#include "tests/support/failing.h"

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

Test(model_failures, any_allocation_may_fail, .init = enter_scratch_folder)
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

Test(model_failures, memory_may_run_out_within_jansson, .init = enter_scratch_folder)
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
