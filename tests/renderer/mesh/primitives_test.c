#include <criterion/criterion.h>

#include "renderer/mesh/primitives.h"

/// By the divergence theorem, which holds only if the solid is closed and its faces look outward.
static void expect_volume_and_free(poly_mesh *mesh, double expected, double tolerance)
{
    double volume = 0;
    const vec3 *vertices = mesh->vertices.items, anywhere = {0.3, -0.7, 1.1};
    for (size_t i = 0; i < mesh->faces.count; i++) {
        const uint32_t *corners = mesh->corners.items + mesh->faces.items[i].first_corner;
        vec3 first = vertices[corners[0]];
        for (uint32_t j = 2; j < mesh->faces.items[i].corner_count; j++) {
            vec3 area = vec3_cross(vec3_sub(vertices[corners[j - 1]], first),
                                   vec3_sub(vertices[corners[j]], first));
            volume += vec3_dot(vec3_sub(first, anywhere), area) / 6;
        }
    }
    mesh_free(mesh);
    cr_expect_float_eq(volume, expected, tolerance, "%.12g is not %.12g", volume, expected);
}

Test(solids, round_ones_have_the_textbook_volumes)
{
    poly_mesh mesh = {0};
    cr_assert_eq(primitive_sphere(&mesh, 128), TEMPERA_OK);
    expect_volume_and_free(&mesh, 4 * M_PI / 3, 5e-3);
    cr_assert_eq(primitive_frustum(&mesh, 256, 2, 1), TEMPERA_OK);
    expect_volume_and_free(&mesh, 7 * M_PI / 3, 1e-3);
    cr_assert_eq(primitive_frustum(&mesh, 256, 1, 0), TEMPERA_OK);
    expect_volume_and_free(&mesh, M_PI / 3, 1e-3);
    cr_assert_eq(primitive_torus(&mesh, 128, 64, 0.25), TEMPERA_OK);
    expect_volume_and_free(&mesh, 2 * M_PI * M_PI / 16, 5e-3);
}

Test(solids, polyhedra_have_the_textbook_volumes)
{
    const double volumes[] = {0.5132002393, 1.5396007178, 1.3333333333, 2.7851638631, 2.5361507101};
    const size_t vertices[] = {4, 8, 6, 20, 12};
    for (polyhedron which = POLYHEDRON_TETRA; which <= POLYHEDRON_ICOSA; which++) {
        poly_mesh mesh = {0};
        cr_assert_eq(primitive_polyhedron(&mesh, which), TEMPERA_OK);
        cr_assert_eq(mesh.vertices.count, vertices[which]);
        expect_volume_and_free(&mesh, volumes[which], 1e-9);
    }
}

Test(solids, a_concave_prism_faces_outward_in_either_winding)
{
    const vec2 ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    const vec2 reversed[] = {{0, 3}, {1, 3}, {1, 1}, {2, 1}, {2, 0}, {0, 0}};
    poly_mesh mesh = {0};
    cr_assert_eq(primitive_prism(&mesh, ell, 6), TEMPERA_OK);
    expect_volume_and_free(&mesh, 4, 1e-12);
    cr_assert_eq(primitive_prism(&mesh, reversed, 6), TEMPERA_OK);
    expect_volume_and_free(&mesh, 4, 1e-12);
}

Test(solids, the_sides_keep_a_rim_within_a_fraction_of_a_pixel)
{
    for (int radius = 1; radius < 650; radius += 7)
        cr_assert_leq(radius * (1 - cos(M_PI / primitive_sides_for(radius))),
                      radius < 40 ? 1 / 6.0 : 0.05);
}
