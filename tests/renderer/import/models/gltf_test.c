#include "tests/renderer/import/models/fixture.h"

TestSuite(gltf, .init = enter_scratch_folder);

Test(gltf, nodes_place_primitives_of_every_mode)
{
    cr_assert_eq(parse_model_seed("gltf/modes.gltf"), TEMPERA_OK, "%s", model_message(0));
    cr_assert_eq(read_model.rest.parts.count, 1, "a node outside the scene is not drawn");
    const model_shape *shape = model_first_shape();
    cr_expect(shape->dots.count == 4 && shape->lines.count == 4 + 5 + 4);
    cr_expect(shape->lines.items[2].starts_line && !shape->lines.items[6].starts_line);
    cr_assert_eq(shape->mesh.faces.count, 1 + 2 + 2);
    // The unit square is doubled along x, raised by 5, turned a quarter about z and moved by 10.
    expect_corner(&read_model.rest, 0, 2, (vec3){9, 2, 5});
    expect_corner(&read_model.rest, 2, 1, (vec3){9, 0, 5});
    expect_corner(&read_model.rest, 4, 0, (vec3){10, 0, 5});
}

Test(gltf, sparse_and_normalized_accessors_and_materials)
{
    cr_assert_eq(parse_model_seed("gltf/textured.glb"), TEMPERA_OK, "%s", model_message(0));
    expect_corner(&read_model.rest, 0, 2, (vec3){1, 7, 0});
    const poly_mesh *mesh = &model_first_shape()->mesh;
    // Half of linear light is 188 in sRGB.
    const tempera_color colors[] = {0xFFFFBC00, 0xFFBC0000, 0x33000000};
    cr_expect_arr_eq(mesh->by_corner.colors.items, colors, sizeof colors);
    // The extension's own example: this transform shows the lower left quarter, turned.
    mesh_uv uv = mesh->by_corner.uvs.items[1];
    cr_expect(fabsf(uv.u) < 1e-6 && fabs(uv.v - 0.5) < 1e-6, "%g %g", uv.u, uv.v);
    const mesh_material *made = &mesh->materials.items[0];
    cr_expect(made->one_sided && made->alpha_cutoff == 0.5 && made->texture.nearest);
    cr_expect(made->texture.wrap_u == WRAP_CLAMP && !made->texture.picture->is_opaque);
}

static void expect_posed(uint32_t animation, double time, size_t corner, vec3 expected)
{
    model_pose pose = {0};
    cr_assert_eq(model_animate(&read_model, animation, time, &pose), TEMPERA_OK);
    expect_corner(&pose, 0, corner, expected);
    model_pose_free(&pose);
}

Test(gltf, skins_morph_targets_and_each_interpolation)
{
    cr_assert_eq(parse_model_seed("gltf/rigged.glb"), TEMPERA_OK, "%s", model_message(0));
    cr_assert(read_model.animation_count == 3 && read_model.animations[0].duration == 2);
    expect_corner(&read_model.rest, 0, 0, (vec3){0, 0, 1});
    // The joint at (1, 0) turns by 120 degrees the short way, at an even rate.
    expect_posed(0, 1.5, 2, (vec3){0, 1, 0});
    expect_posed(0, 1.5, 1, (vec3){1, 0, 0});
    // Halfway, Hermite's curve is at the mean and an eighth of the first tangent times the span.
    expect_posed(1, 1, 0, (vec3){0, 0, 4 * (0.5 + 2 / 8.0)});
    expect_posed(2, 1.9, 1, (vec3){1, 0, 0});
    expect_posed(2, 9, 1, (vec3){1, 3, 0});
}

#define ASSET "{\"asset\":{\"version\":\"2.0\"},"
#define POINT(count, buffer)                                                                  \
    ASSET "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"mode\":0,\"attributes\":" \
          "{\"POSITION\":0}}]}],\"accessors\":[{\"bufferView\":0,\"componentType\":5121,"     \
          "\"type\":\"VEC3\",\"count\":" count "}],\"bufferViews\":[{\"buffer\":0,"           \
          "\"byteLength\":3}],\"buffers\":[{\"uri\":\"" buffer "\"}]}"

Test(gltf, a_buffer_may_lie_beside_the_file)
{
    write_text("a b.bin", "\1\2\3");
    cr_assert_eq(parse_model("a.gltf", POINT("1", "a%20b.bin")), TEMPERA_OK, "%s",
                 model_message(0));
    cr_expect_eq(read_model.bounds.low.z, 3);
}

Test(gltf, what_cannot_be_drawn_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {ASSET "\"extensionsRequired\":[\"KHR_draco_mesh_compression\"]}",
         "requires the extension KHR_draco_mesh_compression"},
        {"{\"asset\":{\"version\":\"1.0\"}}", "this is glTF 1.0"},
        {"[]", "not glTF"},
        {ASSET "\"nodes\":[{\"children\":[1]},{\"children\":[0]}]}", "its own ancestor"},
        {ASSET "\"nodes\":[{\"children\":[1,1]},{}]}", "nodes[1] has two parents"},
        {ASSET "\"nodes\":[{\"mesh\":3}]}", "there is no meshes[3]"},
        {POINT("1", "https://example.invalid/a.bin"), "fetches nothing"},
        {POINT("1", "gone.bin"), "cannot find 'gone.bin'"},
        {POINT("1", "."), "cannot find"},
        {POINT("1", "data:;base64,AQ=="), "bufferViews[0] runs past"},
        {POINT("2", "data:;base64,AQID"), "accessors[0] runs past"},
        {POINT("1e12", "data:;base64,AQID"), "past the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(parse_model("a.gltf", cases[i][0]), TEMPERA_BAD_INPUT, "%s", cases[i][0]);
        ASSERT_HOLDS(model_message(0), cases[i][1]);
    }
    size_t size;
    const char *whole = read_bytes(project_path("fuzz/seeds/gltf/textured.glb"), &size);
    for (size_t kept = 0; kept < size; kept += 7)
        cr_assert_eq(parse_model_bytes("a.glb", whole, kept), TEMPERA_BAD_INPUT);
}
