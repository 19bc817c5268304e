// Joins facets across their shared edges, by listing each half-edge under its lesser vertex.
#include "base/status.h"
#include "renderer/mesh/finish_steps.h"

// A scan's bumps pass the default crease angle here and there, and would be shaded as facets. It is
// told from a designed part by creases that are tiny, and that keep breaking off.
static const double SCAN_CREASE_DEGREES = 70;
static const double SCAN_EDGE = 0.015; ///< Their mean length, as a fraction of the mesh.
enum {
    SCAN_LOOSE_ENDS = 100,
    SCAN_CREASES_A_LOOSE_END = 8,
};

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

/// After join_pairs. It borrows `arrivals` to count the creases at each vertex.
static bool looks_like_a_scan(const poly_mesh *mesh, const half_edge *halves,
                              vertex_edges *by_vertex)
{
    size_t creases = 0, loose_ends = 0;
    double length = 0;
    for (size_t half = 0; half < mesh->facet_corners.count; half++) {
        if (mesh->edges.items[half] != MESH_EDGE_CREASE)
            continue;
        // Of the two halves of a crease, one leaves each end. No end is loose on a border.
        uint32_t from = mesh->facet_corners.items[half];
        bool is_border = mesh->neighbors.items[half] == MESH_NO_FACET;
        by_vertex[from].arrivals += is_border ? 2 : 1;
        if (is_border || from == halves[half].high)
            continue;
        creases++;
        length += vec3_length(
            vec3_sub(mesh->vertices.items[from], mesh->vertices.items[halves[half].high]));
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        loose_ends += by_vertex[i].arrivals == 1;
        by_vertex[i].arrivals = 0;
    }
    double size = vec3_length(vec3_sub(mesh->bounds.high, mesh->bounds.low));
    return loose_ends >= SCAN_LOOSE_ENDS && loose_ends * SCAN_CREASES_A_LOOSE_END > creases &&
           length < SCAN_EDGE * size * (double)creases;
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
        linker work = {mesh, halves, opposites, maths_sin_cos_degrees(crease).cos};
        join_pairs(&work, by_vertex);
        if (mesh->crease_degrees <= 0 && looks_like_a_scan(mesh, halves, by_vertex)) {
            work.crease_cosine = maths_sin_cos_degrees(SCAN_CREASE_DEGREES).cos;
            join_pairs(&work, by_vertex);
        }
    }
    free(by_vertex);
    free(halves);
    return status_of_memory(has_memory);
}
