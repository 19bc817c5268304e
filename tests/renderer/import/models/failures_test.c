#include <jansson.h>
#include <string.h>

#include "tests/renderer/import/models/fixture.h"
#include "tests/support/failing.h"

static void fail_each_allocation(const char *name, const char *bytes, size_t size)
{
    cr_assert_eq(parse_model_bytes(name, bytes, size), TEMPERA_OK, "%s", model_message(0));
    bool has_failed = true;
    for (long calls = 0; has_failed; calls++) {
        model_pose pose = {0};
        fail_after(FAIL_ALLOCATION, calls);
        tempera_status status = parse_model_bytes(name, bytes, size);
        if (status == TEMPERA_OK && read_model.animation_count)
            status = model_animate(&read_model, 1, 1, &pose);
        has_failed = stop_failing();
        model_pose_free(&pose);
        cr_assert_eq(status, has_failed ? TEMPERA_NO_MEMORY : TEMPERA_OK, "%s, call %ld", name,
                     calls);
    }
}

Test(model_failures, any_allocation_may_fail, .init = enter_scratch_folder)
{
    static const char *const seeds[] = {"fuzz/seeds/gltf/modes.gltf",
                                        "fuzz/seeds/gltf/textured.glb",
                                        "fuzz/seeds/gltf/rigged.glb", "fuzz/seeds/3mf/parts.3mf"};
    size_t size;
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        const char *bytes = read_bytes(project_path(seeds[i]), &size);
        fail_each_allocation(seeds[i], bytes, size);
    }
    const char *picture = read_bytes(project_path("fuzz/seeds/image/deep.png"), &size);
    write_bytes("a.png", picture, size);
    write_text("a.mtl", "newmtl a\nmap_Kd A.PNG\n");
    const char *obj = "mtllib a.mtl\nusemtl a\nv 0 0 0 1 1 1\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\n"
                      "f 1/1/1 2/1/1 3/1/1\nl 1 2\np 3\n";
    fail_each_allocation("a.obj", obj, strlen(obj));
    const char *ply = "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 3\n"
                      "property int x\nproperty int y\nproperty int z\nelement tristrips 1\n"
                      "property list int int vertex_indices\nproperty list int float texcoord\n"
                      "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n";
    fail_each_allocation("a.ply", ply, strlen(ply));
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
