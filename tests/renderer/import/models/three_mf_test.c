#include "tests/renderer/import/models/fixture.h"

Test(three_mf, components_in_other_parts_with_each_kind_of_colour)
{
    cr_assert_eq(parse_model_seed("3mf/parts.3mf"), TEMPERA_OK, "%s", model_message(0));
    // Doubled and raised by its component; then turned a quarter and moved by its item.
    expect_corner(&read_model.rest, 0, 1, (vec3){10, 2, 1});
    const poly_mesh *mesh = &model_first_shape()->mesh;
    // The object's own, blended corners, a mixture, half white over red, and a texture.
    const tempera_color colors[] = {0xFF0000FF, 0, 0xFFCC0033, 0xFFFF8080, 0xFFFFFFFF};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        cr_expect_eq(mesh->faces.items[i].color, colors[i], "%08x", mesh->faces.items[i].color);
    cr_expect_eq(mesh->by_corner.colors.items[3], 0xFF00FF00);
    // The texture is partly clear, so it lies over the white.
    mesh = &read_model.rest.parts.items[1].shape->mesh;
    cr_expect(mesh_face_material(mesh, 0) == 1 && mesh->by_corner.uvs.items[1].v == 0.5);
}

Test(three_mf, what_cannot_be_drawn_is_refused_by_name)
{
    cr_assert_eq(parse_model_seed("3mf/lattice.3mf"), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(0), "lattice.3mf/3D/a.model:1:1: the model requires the extension");
    ASSERT_HOLDS(model_message(0), "/beamlattice/");
    cr_assert_eq(parse_model_seed("3mf/holds-itself.3mf"), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(0), "holds itself");
    cr_assert_eq(parse_model("a.3mf", "<model/>"), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(model_message(0), "cannot unpack");
}
