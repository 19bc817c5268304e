#include <criterion/criterion.h>
#include <string.h>

#include "renderer/mesh/primitives.h"

static size_t count_linked_halves(const poly_mesh *mesh)
{
    size_t count = 0;
    for (size_t i = 0; i < mesh->neighbors.count; i++)
        count += mesh->neighbors.items[i] != MESH_NO_FACET;
    return count;
}

Test(mesh_finish, each_quad_of_a_torus_meets_the_four_beside_it)
{
    const uint32_t sides = 12, bands = 7;
    poly_mesh mesh = {0};
    cr_assert_eq(primitive_torus(&mesh, sides, bands, 0.25), TEMPERA_OK);
    cr_assert_eq(mesh.facets.count, (size_t)sides * bands);
    for (uint32_t i = 0; i < mesh.facets.count; i++) {
        uint32_t band = i / sides, side = i % sides;
        const uint32_t expected[] = {
            (band + bands - 1) % bands * sides + side, band * sides + (side + 1) % sides,
            (band + 1) % bands * sides + side, band * sides + (side + sides - 1) % sides};
        cr_assert_arr_eq(mesh.neighbors.items + mesh.facets.items[i].first_corner, expected,
                         sizeof expected, "facet %u", i);
    }
    mesh_free(&mesh);
}

Test(mesh_finish, an_edge_joins_its_faces_only_if_they_are_two)
{
    for (uint32_t pages = 1; pages <= 4; pages++) {
        poly_mesh book = {0};
        cr_assert_eq(mesh_add_vertex(&book, (vec3){0, 0, 0}), TEMPERA_OK);
        cr_assert_eq(mesh_add_vertex(&book, (vec3){0, 1, 0}), TEMPERA_OK);
        for (uint32_t i = 0; i < pages; i++) {
            cr_assert_eq(mesh_add_vertex(&book, (vec3){1, 0, i}), TEMPERA_OK);
            const uint32_t corners[] = {i % 2, 1 - i % 2, 2 + i};
            cr_assert_eq(mesh_add_face(&book, corners, 3, 0), TEMPERA_OK);
        }
        cr_assert_eq(mesh_finish(&book), TEMPERA_OK);
        cr_assert_eq(count_linked_halves(&book), pages == 2 ? 2 : 0, "%u pages", pages);
        mesh_free(&book);
    }
}

/// Of a fine unit sphere whose top is pressed smoothly down by `depth`.
static mesh_shows shows_when_pressed(double depth)
{
    poly_mesh mesh = {0};
    cr_assert_eq(primitive_sphere(&mesh, 256), TEMPERA_OK);
    for (vec3 *at = mesh.vertices.items; at < mesh.vertices.items + mesh.vertices.count; at++)
        if (at->y > 0)
            at->y -= depth * exp(-16 * (at->x * at->x + at->z * at->z));
    cr_assert_eq(mesh_finish(&mesh), TEMPERA_OK);
    mesh_shows shows = mesh.shows;
    mesh_free(&mesh);
    return shows;
}

Test(mesh_finish, a_dent_shows_the_inside_only_where_it_comes_through)
{
    cr_assert_eq(shows_when_pressed(1.8), MESH_SHOWS_FRONT);
    cr_assert_eq(shows_when_pressed(2.4), MESH_SHOWS_BOTH);
}

static tempera_status run_backward(void *calls, uint32_t count, team_task *task, void *context)
{
    *(uint32_t *)calls += count;
    while (count--)
        TRY(task(context, count));
    return TEMPERA_OK;
}

#define SAME_ITEMS(a, b)                    \
    ((a).count && (a).count == (b).count && \
     !memcmp((a).items, (b).items, (a).count * sizeof *(a).items))

Test(mesh_finish, a_large_mesh_is_shared_with_a_team_whose_order_changes_nothing)
{
    uint32_t calls = 0;
    round_recipe recipe = {ROUND_TORUS, .sides = 200, .tube_sides = 110, .radius = 0.4,
                           .textured = true};
    poly_mesh alone = {0}, shared = {0};
    cr_assert_eq(primitive_round(&alone, &recipe), TEMPERA_OK);
    recipe.team = (thread_team){run_backward, &calls};
    cr_assert_eq(primitive_round(&shared, &recipe), TEMPERA_OK);
    cr_expect_gt(calls, 6);
    cr_expect(SAME_ITEMS(alone.clustered.packs, shared.clustered.packs));
    cr_expect(SAME_ITEMS(alone.clustered.edges, shared.clustered.edges));
    cr_expect(SAME_ITEMS(alone.clustered.corner_normals, shared.clustered.corner_normals));
    cr_expect(SAME_ITEMS(alone.clustered.corner_uvs, shared.clustered.corner_uvs));
    cr_expect_eq(shared.shows, MESH_SHOWS_FRONT);
    mesh_free(&alone);
    mesh_free(&shared);
}
