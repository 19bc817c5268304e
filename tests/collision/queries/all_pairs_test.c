#include <stdlib.h>

#include "tests/collision/brute.h"

enum {
    COUNT = 200
};

static sample samples[COUNT];
static tempera_shape shapes[COUNT];
static bool visited[COUNT][COUNT];

/// With one vast shape, one far away and one very fast, which a grid finds awkward.
static void make_shapes(void)
{
    random_stream random = {7};
    for (int i = 0; i < COUNT; i++) {
        double x = random_between(&random, 0, 120), y = random_between(&random, 0, 120);
        samples[i] = sample_placed(sample_at_random(&random), 0, (vec2){x, y});
        samples[i].plain.spin = 40 * (i % 3);
        shapes[i] = *shape_of(&samples[i]);
    }
    shapes[10] = SHAPE(CIRCLE, .at = {-1e6, 0}, .radius = 1e6 + 10);
    shapes[20] = SHAPE(POINT, .at = {1e15, 1e15});
    shapes[30] = SHAPE(CIRCLE, .at = {-1e4, 60}, .radius = 1, .velocity = {1e5, 0});
}

static bool note_overlap(void *user, size_t a, size_t b, const tempera_contact *contact)
{
    size_t *last = user;
    cr_assert(a < b && a * COUNT + b > *last);
    cr_assert_eq(contact->depth, contact_of(shapes[a], shapes[b]).depth);
    *last = a * COUNT + b;
    visited[a][b] = true;
    return true;
}

Test(all_pairs, the_grid_finds_the_overlaps_that_all_pairs_would, .init = make_shapes)
{
    size_t last = 0, wrong = 0;
    cr_assert_eq(tempera_find_overlaps(shapes, COUNT, note_overlap, &last), TEMPERA_OK);
    for (int a = 0; a < COUNT; a++)
        for (int b = a + 1; b < COUNT; b++)
            wrong += visited[a][b] != contact_of(shapes[a], shapes[b]).overlap;
    cr_assert(last > 0 && wrong == 0);
}

static bool note_collision(void *user, size_t a, size_t b, const tempera_collision *collision)
{
    double *last = user;
    cr_assert(a < b && !visited[a][b] && collision->time >= *last);
    cr_assert(collision->a == &shapes[a] && collision->b == &shapes[b]);
    *last = collision->time;
    visited[a][b] = true;
    return true;
}

Test(all_pairs, collisions_come_in_order_of_time, .init = make_shapes)
{
    double last = 0;
    size_t wrong = 0;
    cr_assert_eq(tempera_find_collisions(shapes, COUNT, 1, note_collision, &last), TEMPERA_OK);
    for (int a = 0; a < COUNT; a++)
        for (int b = a + 1; b < COUNT; b++)
            wrong += visited[a][b] != sweep_of(&shapes[a], &shapes[b], 1).hit;
    cr_assert(last > 0.9 && wrong == 0);
}

static bool count_down(void *user, size_t a, size_t b, const tempera_contact *contact)
{
    (void)a, (void)b, (void)contact;
    return --*(long *)user != 0;
}

Test(all_pairs, a_search_can_be_stopped_or_refused, .init = make_shapes)
{
    long left = 3;
    cr_assert_eq(tempera_find_overlaps(shapes, COUNT, count_down, &left), TEMPERA_CANCELLED);
    cr_assert_eq(tempera_find_overlaps(NULL, 0, count_down, &left), TEMPERA_OK);
    shapes[COUNT - 1].velocity.x = NAN;
    cr_assert_eq(tempera_find_overlaps(shapes, COUNT, count_down, &left), TEMPERA_BAD_INPUT);
    cr_assert_eq(left, 0);
}

Test(all_pairs, a_large_lattice_overlaps_only_its_neighbours)
{
    const long side = 200;
    tempera_shape *discs = calloc(side * side, sizeof *discs);
    for (long row = 0; row < side; row++)
        for (long column = 0; column < side; column++)
            discs[row * side + column] = SHAPE(CIRCLE, .at = {column, row}, .radius = 0.6);
    long left = 2 * side * (side - 1) + 1;
    cr_assert_eq(tempera_find_overlaps(discs, side * side, count_down, &left), TEMPERA_OK);
    cr_assert_eq(left, 1);
    free(discs);
}
