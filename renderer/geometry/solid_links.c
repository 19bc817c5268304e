// Joins facets across their shared edges.
#include "base/status.h"
#include "renderer/geometry/key_sort.h"
#include "renderer/geometry/solid_steps.h"

/// An edge of one facet, known by the index of the corner that it leaves.
typedef struct {
    uint32_t facet;
    uint32_t low, high; ///< The lesser and the greater index of its two vertices.
} half_edge;

static void list_half_edges(const solid *body, half_edge *out)
{
    for (uint32_t index = 0; index < body->facets.count; index++) {
        solid_facet facet = body->facets.items[index];
        const uint32_t *corners = body->facet_corners.items + facet.first_corner;
        for (uint32_t i = 0; i < facet.corner_count; i++) {
            uint32_t from = corners[i], to = corners[i + 1 < facet.corner_count ? i + 1 : 0];
            out[facet.first_corner + i] =
                (half_edge){index, from < to ? from : to, from < to ? to : from};
        }
    }
}

/// Brings together the halves of each edge.
static bool sort_half_edges(const solid *body, const half_edge *halves, key_sorter *sorter)
{
    unsigned bits = 1;
    while (bits < 32 && body->vertices.count >> bits)
        bits++;
    size_t count = body->facet_corners.count;
    if (!ARRAY_RESIZE(&sorter->entries, count))
        return false;
    keyed_index *entries = sorter->entries.items;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (keyed_index){halves[i].high, i};
    if (!key_sort(sorter, bits))
        return false;
    for (size_t i = 0; i < count; i++)
        entries[i].key = halves[entries[i].index].low;
    return key_sort(sorter, bits);
}

/// Halves that run the same way belong to faces of opposite windings. Those are not neighbours,
/// but their edge may still be smooth.
static void join(solid *body, const half_edge *halves, uint32_t a, uint32_t b, double crease_cosine)
{
    bool opposed = body->facet_corners.items[a] != body->facet_corners.items[b];
    if (opposed) {
        body->neighbors.items[a] = halves[b].facet;
        body->neighbors.items[b] = halves[a].facet;
    }
    uint32_t first = body->facets.items[halves[a].facet].face;
    uint32_t second = body->facets.items[halves[b].facet].face;
    double cosine = vec3_dot(solid_face_normal(body, first), solid_face_normal(body, second));
    if (first == second)
        body->edges.items[a] = body->edges.items[b] = SOLID_EDGE_INNER;
    else if ((opposed ? cosine : -cosine) > crease_cosine)
        body->edges.items[a] = body->edges.items[b] = SOLID_EDGE_SMOOTH;
}

static void join_pairs(solid *body, const half_edge *halves, const key_sorter *sorter)
{
    double crease_cosine = maths_sin_cos_degrees(SOLID_CREASE_DEGREES).cos;
    const keyed_index *entries = sorter->entries.items;
    for (size_t first = 0, end = 0; first < sorter->entries.count; first = end) {
        while (end < sorter->entries.count && entries[end].key == entries[first].key &&
               halves[entries[end].index].high == halves[entries[first].index].high)
            end++;
        if (end - first == 2)
            join(body, halves, entries[first].index, entries[first + 1].index, crease_cosine);
    }
}

tempera_status solid_link_facets(solid *body)
{
    size_t count = body->facet_corners.count;
    TRY(status_of_memory(ARRAY_RESIZE(&body->neighbors, count)));
    for (size_t i = 0; i < count; i++)
        body->neighbors.items[i] = SOLID_NO_FACET;
    if (body->facets.count < 2 || !count)
        return TEMPERA_OK;

    half_edge *halves = calloc(count, sizeof *halves);
    if (!halves)
        return TEMPERA_NO_MEMORY;
    list_half_edges(body, halves);
    key_sorter sorter = {0};
    bool sorted = sort_half_edges(body, halves, &sorter);
    if (sorted)
        join_pairs(body, halves, &sorter);
    key_sorter_free(&sorter);
    free(halves);
    return status_of_memory(sorted);
}
