#include "renderer/visibility/outline.h"

#include "base/union_find.h"

/// Creases that span less than this fraction of their mesh are a scan's noise, if they have a loose
/// end or too few edges to go round a hole.
static const double SMALLEST_CREASE = 0.04;
static const uint32_t MIN_IN_A_RING = 8;

/// So are creases of any span that have a loose end for every so many edges, if those edges are on
/// average shorter than this fraction of the mesh.
static const uint32_t EDGES_A_LOOSE_END = 24;
static const double SCAN_EDGE = 0.015;

/// So is a loop of silhouette that is both shorter and thinner than these, in pixels: it runs round
/// a bump on a slope that is seen almost edge on.
static const double SPECK_LENGTH = 24, SPECK_THICKNESS = 1;

static unsigned winding_of(const projected_mesh *projected, uint32_t facet)
{
    return projected->facings.items[facet] & FACING_WINDING;
}

static uint32_t vertex_after(const poly_mesh *mesh, const mesh_facet *facet, uint32_t corner)
{
    bool is_last = corner + 1 == facet->first_corner + facet->corner_count;
    return mesh->facet_corners.items[is_last ? facet->first_corner : corner + 1];
}

static unsigned reasons_for(const projected_mesh *projected, uint32_t facet, uint32_t corner)
{
    mesh_edge kind = (mesh_edge)projected->mesh->edges.items[corner];
    uint32_t neighbor = projected->mesh->neighbors.items[corner];
    outline_edges wanted = projected->material->edges;
    if (neighbor == MESH_NO_FACET)
        return kind == MESH_EDGE_CREASE || (kind == MESH_EDGE_SMOOTH && wanted == OUTLINE_ALL)
                   ? EDGE_ALWAYS
                   : 0;
    unsigned own = winding_of(projected, facet), other = winding_of(projected, neighbor);
    // A warped face can fold away from the camera between its own facets.
    if (kind == MESH_EDGE_INNER)
        return (own ^ other) == FACING_WINDING ? EDGE_SILHOUETTE : 0;
    if (wanted == OUTLINE_ALL)
        return EDGE_ALWAYS;
    return (own != other ? EDGE_SILHOUETTE : 0u) |
           (kind == MESH_EDGE_CREASE && wanted == OUTLINE_CREASES ? EDGE_CREASE : 0u);
}

/// An edge between neighbours is taken from the first of them.
static bool collect_edges(mesh_outline *outline, const projected_mesh *projected)
{
    const poly_mesh *mesh = projected->mesh;
    outline->edges.count = 0;
    for (uint32_t index = 0; index < mesh->facets.count; index++) {
        const mesh_facet *facet = &mesh->facets.items[index];
        for (uint32_t i = 0; i < facet->corner_count; i++) {
            uint32_t corner = facet->first_corner + i, neighbor = mesh->neighbors.items[corner];
            if (neighbor < index)
                continue;
            unsigned reasons = reasons_for(projected, index, corner);
            bool smooth = mesh->edges.items[corner] != MESH_EDGE_CREASE;
            if (!reasons &&
                !(neighbor == MESH_NO_FACET && mesh->edges.items[corner] == MESH_EDGE_SMOOTH))
                continue;
            outline_edge edge = {
                {mesh->facet_corners.items[corner], vertex_after(mesh, facet, corner)},
                {index, neighbor},
                (uint8_t)reasons,
                .smooth = smooth};
            if (!ARRAY_PUSH(&outline->edges, edge))
                return false;
        }
    }
    return true;
}

static int compare_ends(const void *first, const void *second)
{
    const outline_edge *a = first, *b = second;
    const uint32_t keys[][2] = {
        {a->ends[0], b->ends[0]}, {a->ends[1], b->ends[1]}, {a->facets[0], b->facets[0]}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/// Faces that are wound opposite ways are not neighbours, and each brings its smooth edges with no
/// reason. Two such faces are on the silhouette where they seem to show the same side.
static void pair_miswound(mesh_outline *outline, const projected_mesh *projected)
{
    outline_edge *edges = outline->edges.items;
    size_t first = 0, count = outline->edges.count;
    for (size_t i = 0; i < count; i++) {
        if (edges[i].reasons) {
            outline_edge settled = edges[i];
            edges[i] = edges[first];
            edges[first++] = settled;
        }
    }
    if (first == count)
        return;
    qsort(edges + first, count - first, sizeof *edges, compare_ends);
    for (size_t i = first; i + 1 < count; i++) {
        if (edges[i].ends[0] != edges[i + 1].ends[0] || edges[i].ends[1] != edges[i + 1].ends[1])
            continue;
        edges[i].facets[1] = edges[i + 1].facets[0];
        unsigned own = winding_of(projected, edges[i].facets[0]);
        unsigned other = winding_of(projected, edges[i].facets[1]);
        if ((own | other) && (own ^ other) != FACING_WINDING)
            edges[i].reasons = EDGE_ALWAYS;
    }
}

/// Counts into `joints` the edges that have any of these reasons.
static void join_edges(mesh_outline *outline, unsigned reasons)
{
    const outline_edge *edges = outline->edges.items;
    for (size_t i = 0; i < outline->edges.count; i++)
        for (int end = 0; end < 2; end++)
            outline->joints.items[edges[i].ends[end]].count = 0;
    for (uint32_t i = 0; i < outline->edges.count; i++) {
        for (int end = 0; end < 2 && edges[i].reasons & reasons; end++) {
            outline_joint *joint = &outline->joints.items[edges[i].ends[end]];
            joint->edges[joint->count++ % COUNT_OF(joint->edges)] = i;
        }
    }
}

static edge_cluster *cluster_of(mesh_outline *outline, uint32_t edge)
{
    return &outline->clusters.items[union_find_root(outline->parents.items, edge)];
}

static void cluster_edges(mesh_outline *outline, unsigned reasons)
{
    join_edges(outline, reasons);
    union_find_reset(outline->parents.items, outline->edges.count);
    for (uint32_t i = 0; i < outline->edges.count; i++)
        outline->clusters.items[i] = (edge_cluster){.box = BOX3_EMPTY};
    for (uint32_t i = 0; i < outline->edges.count; i++) {
        const outline_edge *edge = &outline->edges.items[i];
        for (int end = 0; end < 2 && edge->reasons & reasons; end++) {
            uint32_t other = outline->joints.items[edge->ends[end]].edges[0];
            union_find_join(outline->parents.items, i, other);
        }
    }
}

static double diagonal(box3 box)
{
    return vec3_length(box3_size(box));
}

/// A designed part's creases close up, however small they are, or else run a long way. A scan's
/// are short steps that keep branching and breaking off.
static bool is_stray(const edge_cluster *creases, double mesh_size)
{
    if (!creases->loose_ends && creases->edge_count >= MIN_IN_A_RING)
        return false;
    bool is_ragged = creases->loose_ends * EDGES_A_LOOSE_END > creases->edge_count &&
                     creases->length < SCAN_EDGE * mesh_size * creases->edge_count;
    return is_ragged || diagonal(creases->box) < SMALLEST_CREASE * mesh_size;
}

/// The choice does not depend on the view, so it is steady in motion.
static void drop_stray_creases(mesh_outline *outline, const poly_mesh *mesh)
{
    outline_edge *edges = outline->edges.items;
    const vec3 *vertices = mesh->vertices.items;
    cluster_edges(outline, EDGE_CREASE | EDGE_ALWAYS);
    for (uint32_t i = 0; i < outline->edges.count; i++) {
        const uint32_t *ends = edges[i].ends;
        if (!(edges[i].reasons & EDGE_CREASE))
            continue;
        edge_cluster *cluster = cluster_of(outline, i);
        cluster->edge_count++;
        cluster->length += vec3_distance(vertices[ends[1]], vertices[ends[0]]);
        for (int end = 0; end < 2; end++) {
            cluster->box = box3_include(cluster->box, vertices[ends[end]]);
            cluster->loose_ends += outline->joints.items[ends[end]].count == 1;
        }
    }
    double mesh_size = diagonal(mesh->bounds);
    for (uint32_t i = 0; i < outline->edges.count; i++)
        if (edges[i].reasons & EDGE_CREASE && is_stray(cluster_of(outline, i), mesh_size))
            edges[i].reasons &= (uint8_t)~EDGE_CREASE;
}

static void measure_silhouette(edge_cluster *cluster, const outline_edge *edge,
                               const projected_mesh *projected, const vec3 *screen)
{
    const uint8_t *outcodes = projected->outcodes.items;
    if (edge->reasons & EDGE_ALWAYS || outcodes[edge->ends[0]] || outcodes[edge->ends[1]]) {
        cluster->is_kept = true;
        return;
    }
    vec2 from = screen_xy(screen[edge->ends[0]]), to = screen_xy(screen[edge->ends[1]]);
    int side = (winding_of(projected, edge->facets[0]) == FACING_ANTICLOCKWISE) -
               (winding_of(projected, edge->facets[1]) == FACING_ANTICLOCKWISE);
    cluster->area += side * vec2_cross(from, to) / 2;
    cluster->length += vec2_distance(to, from);
}

/// The longest loop stays even if it is a speck, for it is then the whole of a distant mesh.
static void drop_specks(mesh_outline *outline, const projected_mesh *projected, const face_set *set)
{
    outline_edge *edges = outline->edges.items;
    cluster_edges(outline, EDGE_SILHOUETTE | EDGE_ALWAYS);
    double longest = 0;
    for (uint32_t i = 0; i < outline->edges.count; i++) {
        edge_cluster *cluster = cluster_of(outline, i);
        if (edges[i].reasons & (EDGE_SILHOUETTE | EDGE_ALWAYS))
            measure_silhouette(cluster, &edges[i], projected,
                               set->vertices.items + projected->first_vertex);
        longest = maths_max(longest, cluster->length);
    }
    for (uint32_t i = 0; i < outline->edges.count; i++) {
        const edge_cluster *loop = cluster_of(outline, i);
        // A thin loop goes there and back.
        double reach = loop->length / 2;
        if (!loop->is_kept && loop->length < longest && reach < SPECK_LENGTH &&
            fabs(loop->area) < SPECK_THICKNESS * reach)
            edges[i].reasons &= (uint8_t)~EDGE_SILHOUETTE;
    }
}

static bool is_culled(const projected_mesh *projected, const outline_edge *edge)
{
    const material *style = projected->material;
    uint32_t other = edge->facets[edge->facets[1] != MESH_NO_FACET];
    return winding_of(projected, edge->facets[0]) & winding_of(projected, other) &
               projected->culled &&
           (style->one_sided || style->hidden == HIDDEN_LINES_OMITTED);
}

bool mesh_outline_find(mesh_outline *outline, const projected_mesh *projected, const face_set *set)
{
    outline_edges wanted = projected->material->edges;
    if (!collect_edges(outline, projected) ||
        !ARRAY_RESIZE(&outline->joints, projected->mesh->vertices.count) ||
        !ARRAY_RESIZE(&outline->clusters, wanted == OUTLINE_ALL ? 0 : outline->edges.count) ||
        !ARRAY_RESIZE(&outline->parents, outline->clusters.count))
        return false;
    if (wanted != OUTLINE_ALL) {
        pair_miswound(outline, projected);
        drop_specks(outline, projected, set);
    }
    if (wanted == OUTLINE_CREASES)
        drop_stray_creases(outline, projected->mesh);
    size_t kept = 0;
    for (size_t i = 0; i < outline->edges.count; i++)
        if (outline->edges.items[i].reasons && !is_culled(projected, &outline->edges.items[i]))
            outline->edges.items[kept++] = outline->edges.items[i];
    outline->edges.count = kept;
    join_edges(outline, EDGE_ALWAYS | EDGE_CREASE | EDGE_SILHOUETTE);
    return true;
}

void mesh_outline_free(mesh_outline *outline)
{
    ARRAY_FREE(&outline->edges);
    ARRAY_FREE(&outline->joints);
    ARRAY_FREE(&outline->parents);
    ARRAY_FREE(&outline->clusters);
}
