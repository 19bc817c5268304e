// Joins facets across their shared edges, by listing each half-edge under its lesser vertex.
#include "base/status.h"
#include "renderer/mesh/finish_steps.h"

typedef struct {
    uint32_t facet;
    uint32_t high; ///< The greater index of its two vertices.
    uint32_t next; ///< Another half of the same lesser vertex, or NO_HALF_EDGE.
} half_edge;

typedef struct {
    uint32_t first; ///< Of the halves whose lesser vertex this is.
    /// How many halves join it to the lesser vertex that is being visited, and the last of them.
    uint32_t arrivals, last_arrival;
} vertex_edges;

typedef struct {
    poly_mesh *mesh;
    const half_edge *halves;
    uint32_t *opposites;
    double crease_cosine;
} linker;

static void list_half_edges(const poly_mesh *mesh, half_edge *halves, vertex_edges *by_vertex)
{
    for (size_t i = 0; i < mesh->vertices.count; i++)
        by_vertex[i].first = NO_HALF_EDGE;
    for (uint32_t index = 0; index < mesh->facets.count; index++) {
        mesh_facet facet = mesh->facets.items[index];
        const uint32_t *corners = mesh->facet_corners.items + facet.first_corner;
        for (uint32_t i = 0; i < facet.corner_count; i++) {
            uint32_t from = corners[i], to = corners[i + 1 < facet.corner_count ? i + 1 : 0];
            vertex_edges *low = &by_vertex[from < to ? from : to];
            halves[facet.first_corner + i] = (half_edge){index, from < to ? to : from, low->first};
            low->first = facet.first_corner + i;
        }
    }
}

/// Halves that run the same way belong to faces of opposite windings. Those are not neighbours,
/// but their edge may still be smooth.
static void join(const linker *work, uint32_t a, uint32_t b)
{
    poly_mesh *mesh = work->mesh;
    const half_edge *halves = work->halves;
    bool opposed = mesh->facet_corners.items[a] != mesh->facet_corners.items[b];
    if (opposed) {
        mesh->neighbors.items[a] = halves[b].facet;
        mesh->neighbors.items[b] = halves[a].facet;
    }
    uint32_t first = mesh->facets.items[halves[a].facet].face;
    uint32_t second = mesh->facets.items[halves[b].facet].face;
    double cosine = vec3_dot(mesh_face_normal(mesh, first), mesh_face_normal(mesh, second));
    if (first != second && !((opposed ? cosine : -cosine) > work->crease_cosine))
        return;
    mesh->edges.items[a] = mesh->edges.items[b] =
        first == second ? MESH_EDGE_INNER : MESH_EDGE_SMOOTH;
    if (work->opposites) {
        work->opposites[a] = b;
        work->opposites[b] = a;
    }
}

/// Joins the edges that have exactly two halves.
static void join_pairs(const linker *work, vertex_edges *by_vertex)
{
    const half_edge *halves = work->halves;
    for (size_t low = 0; low < work->mesh->vertices.count; low++) {
        for (uint32_t half = by_vertex[low].first; half != NO_HALF_EDGE; half = halves[half].next) {
            vertex_edges *high = &by_vertex[halves[half].high];
            high->arrivals++;
            high->last_arrival = half;
        }
        for (uint32_t half = by_vertex[low].first; half != NO_HALF_EDGE; half = halves[half].next) {
            vertex_edges *high = &by_vertex[halves[half].high];
            if (high->arrivals == 2)
                join(work, half, high->last_arrival);
            high->arrivals = 0;
        }
    }
}

tempera_status mesh_link_facets(poly_mesh *mesh, uint32_t *opposites)
{
    size_t count = mesh->facet_corners.count;
    TRY(status_of_memory(ARRAY_RESIZE(&mesh->neighbors, count)));
    for (size_t i = 0; i < count; i++)
        mesh->neighbors.items[i] = MESH_NO_FACET;
    for (size_t i = 0; opposites && i < count; i++)
        opposites[i] = NO_HALF_EDGE;
    if (mesh->facets.count < 2 || !count)
        return TEMPERA_OK;

    half_edge *halves = calloc(count, sizeof *halves);
    vertex_edges *by_vertex = calloc(mesh->vertices.count, sizeof *by_vertex);
    bool has_memory = halves && by_vertex;
    if (has_memory) {
        list_half_edges(mesh, halves, by_vertex);
        double crease = mesh->crease_degrees > 0 ? mesh->crease_degrees : MESH_CREASE_DEGREES;
        join_pairs(&(linker){mesh, halves, opposites, maths_sin_cos_degrees(crease).cos},
                   by_vertex);
    }
    free(by_vertex);
    free(halves);
    return status_of_memory(has_memory);
}
