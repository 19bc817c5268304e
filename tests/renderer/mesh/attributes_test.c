#include <criterion/criterion.h>

#include "renderer/mesh/primitives.h"

static vec3 normal_at(const poly_mesh *mesh, size_t corner)
{
    return vec3_of_normal(mesh->by_facet_corner.normals.items[corner]);
}

static vec3 point_at(const poly_mesh *mesh, size_t corner)
{
    return mesh->vertices.items[mesh->facet_corners.items[corner]];
}

Test(mesh_attributes, the_facets_of_any_face_keep_what_its_corners_had)
{
    // A square, a concave dart, a bow tie, and a triangle with a corner on its side.
    static const vec2 outlines[][4] = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                       {{0, 0}, {1, 0}, {0.2, 0.2}, {0, 1}},
                                       {{0, 0}, {1, 1}, {1, 0}, {0, 0.8}},
                                       {{0.5, 0}, {1, 0}, {0, 1}, {0, 0}}};
    for (size_t shape = 0; shape < COUNT_OF(outlines); shape++) {
        poly_mesh mesh = {0};
        mesh_uv uvs[4];
        tempera_color colors[4];
        for (int i = 0; i < 4; i++) {
            vec2 at = outlines[shape][i];
            mesh_add_vertex(&mesh, (vec3){at.x, at.y, 0});
            uvs[i] = (mesh_uv){2 * at.x, 3 * at.y};
            colors[i] = 0xFF000000 | (uint32_t)(200 * at.x);
        }
        mesh_add_face_def(
            &mesh, &(mesh_face_def){(uint32_t[]){0, 1, 2, 3}, 4, .uvs = uvs, .colors = colors});
        cr_assert_eq(mesh_finish(&mesh), TEMPERA_OK);
        cr_assert_eq(mesh.facets.count > 1, shape > 0);
        cr_assert_eq(mesh.by_facet_corner.uvs.count, mesh.facet_corners.count);
        for (size_t i = 0; i < mesh.facet_corners.count; i++) {
            vec3 at = point_at(&mesh, i);
            cr_assert_float_eq(mesh.by_facet_corner.uvs.items[i].u, 2 * at.x, 1e-6);
            cr_assert_float_eq(mesh.by_facet_corner.uvs.items[i].v, 3 * at.y, 1e-6);
            cr_assert_float_eq(mesh.by_facet_corner.colors.items[i] & 0xFF, 200 * at.x, 0.51);
        }
        mesh_free(&mesh);
    }
}

Test(mesh_attributes, normals_are_averaged_up_to_a_crease)
{
    for (int crease = 80; crease <= 100; crease += 20) {
        poly_mesh mesh = {.smooth = true, .crease_degrees = crease};
        cr_assert_eq(primitive_polyhedron(&mesh, POLYHEDRON_HEXA), TEMPERA_OK);
        for (size_t i = 0; i < mesh.facet_corners.count; i++) {
            vec3 expected = crease < 90 ? mesh_face_normal(&mesh, i / 4) : point_at(&mesh, i);
            cr_assert_float_eq(vec3_dot(normal_at(&mesh, i), expected), 1, 1e-6);
        }
        mesh_free(&mesh);
    }
}

Test(mesh_attributes, a_mean_normal_depends_on_neither_triangulation_nor_winding)
{
    // A roof of two squares. One is split in two, and the other is wound backward.
    static const vec3 vertices[] = {{0, 0, 0},    {0, 1, 0},     {1, 0, -0.2},
                                    {1, 1, -0.2}, {-1, 0, -0.2}, {-1, 1, -0.2}};
    static const uint32_t faces[][3] = {{0, 2, 3}, {0, 3, 1}, {0, 4, 1}, {4, 5, 1}};
    poly_mesh mesh = {.smooth = true};
    for (size_t i = 0; i < COUNT_OF(vertices); i++)
        mesh_add_vertex(&mesh, vertices[i]);
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        mesh_add_face(&mesh, faces[i], 3, 0);
    cr_assert_eq(mesh_finish(&mesh), TEMPERA_OK);
    for (size_t i = 0; i < mesh.facet_corners.count; i++)
        if (point_at(&mesh, i).x == 0)
            cr_assert_float_eq(normal_at(&mesh, i).z, i < 6 ? 1 : -1, 1e-6);
    mesh_free(&mesh);
}

Test(mesh_attributes, faces_with_and_without_them_may_be_mixed)
{
    poly_mesh mesh = {.smooth = true};
    for (int i = 0; i < 9; i++)
        mesh_add_vertex(&mesh, (vec3){i % 3 == 1, i % 3 == 2, floor(i / 3.0)});
    uint32_t unlit;
    cr_assert_eq(mesh_add_material(&mesh, &(mesh_material){.unlit = true}, &unlit), TEMPERA_OK);
    const mesh_normal given[] = {{2, 0, 0}, {0, 3, 0}, {NAN, 0, 0}};
    mesh_add_face(&mesh, (uint32_t[]){0, 1, 2}, 3, 0);
    mesh_add_face_def(
        &mesh, &(mesh_face_def){(uint32_t[]){3, 4, 5}, 3, .material = unlit, .normals = given});
    mesh_add_face(&mesh, (uint32_t[]){6, 7, 8}, 3, 0);
    cr_assert_eq(mesh_finish(&mesh), TEMPERA_OK);
    for (uint32_t i = 0; i < 9; i++) {
        vec3 expected = {i == 3, i == 4, i != 3 && i != 4};
        cr_assert_float_eq(vec3_dot(normal_at(&mesh, i), expected), 1, 1e-6);
        cr_assert_eq(mesh_face_material(&mesh, i / 3), i / 3 == 1 ? unlit : 0);
    }
    mesh_free(&mesh);
}
