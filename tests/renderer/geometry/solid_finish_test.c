#include <criterion/criterion.h>

#include "renderer/geometry/solids/solids.h"

static size_t count_linked_halves(const solid *body)
{
    size_t count = 0;
    for (size_t i = 0; i < body->neighbors.count; i++)
        count += body->neighbors.items[i] != SOLID_NO_FACET;
    return count;
}

Test(solid_finish, each_quad_of_a_torus_meets_the_four_beside_it)
{
    const uint32_t sides = 12, bands = 7;
    solid body = {0};
    cr_assert_eq(solids_torus(&body, sides, bands, 0.25), TEMPERA_OK);
    cr_assert_eq(body.facets.count, (size_t)sides * bands);
    for (uint32_t i = 0; i < body.facets.count; i++) {
        uint32_t band = i / sides, side = i % sides;
        const uint32_t expected[] = {
            (band + bands - 1) % bands * sides + side, band * sides + (side + 1) % sides,
            (band + 1) % bands * sides + side, band * sides + (side + sides - 1) % sides};
        cr_assert_arr_eq(body.neighbors.items + body.facets.items[i].first_corner, expected,
                         sizeof expected, "facet %u", i);
    }
    solid_free(&body);
}

Test(solid_finish, an_edge_joins_its_faces_only_if_they_are_two)
{
    for (uint32_t pages = 1; pages <= 4; pages++) {
        solid book = {0};
        cr_assert_eq(solid_add_vertex(&book, (vec3){0, 0, 0}), TEMPERA_OK);
        cr_assert_eq(solid_add_vertex(&book, (vec3){0, 1, 0}), TEMPERA_OK);
        for (uint32_t i = 0; i < pages; i++) {
            cr_assert_eq(solid_add_vertex(&book, (vec3){1, 0, i}), TEMPERA_OK);
            const uint32_t corners[] = {i % 2, 1 - i % 2, 2 + i};
            cr_assert_eq(solid_add_face(&book, corners, 3, 0), TEMPERA_OK);
        }
        cr_assert_eq(solid_finish(&book), TEMPERA_OK);
        cr_assert_eq(count_linked_halves(&book), pages == 2 ? 2 : 0, "%u pages", pages);
        solid_free(&book);
    }
}

/// Of a fine unit sphere whose top is pressed smoothly down by `depth`.
static solid_shows shows_when_pressed(double depth)
{
    solid body = {0};
    cr_assert_eq(solids_sphere(&body, 256), TEMPERA_OK);
    for (vec3 *at = body.vertices.items; at < body.vertices.items + body.vertices.count; at++)
        if (at->y > 0)
            at->y -= depth * exp(-16 * (at->x * at->x + at->z * at->z));
    cr_assert_eq(solid_finish(&body), TEMPERA_OK);
    solid_shows shows = body.shows;
    solid_free(&body);
    return shows;
}

Test(solid_finish, a_dent_shows_the_inside_only_where_it_comes_through)
{
    cr_assert_eq(shows_when_pressed(1.8), SOLID_SHOWS_FRONT);
    cr_assert_eq(shows_when_pressed(2.4), SOLID_SHOWS_BOTH);
}
