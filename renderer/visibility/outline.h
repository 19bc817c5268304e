// Chooses the edges of a projected mesh that its outline strokes.
#pragma once
#include "renderer/visibility/projected_mesh.h"

/// The reasons to stroke an edge.
typedef enum {
    EDGE_ALWAYS = 1, ///< It is an open border, or every edge is wanted.
    EDGE_CREASE = 2,
    EDGE_SILHOUETTE = 4, ///< The faces on either side show opposite sides to the camera.
} edge_reason;

typedef struct {
    uint32_t ends[2];   ///< Vertices of the mesh.
    uint32_t facets[2]; ///< On either side; the second may be MESH_NO_FACET.
    uint8_t reasons;
    bool smooth, taken;
} outline_edge;

/// The edges that meet at a vertex: how many, and the last four.
typedef struct {
    uint32_t count, edges[4];
} outline_joint;

/// The measures of edges that are connected.
typedef struct {
    uint32_t edge_count, loose_ends;
    box3 box;
    double length; ///< On screen for a silhouette, and in the mesh for creases.
    double area;   ///< That the edges enclose on screen.
    bool is_kept;
} edge_cluster;

/// Zeroed at first, and reused for one mesh after another.
typedef struct {
    ARRAY(outline_edge) edges;
    ARRAY(outline_joint) joints; ///< Of each vertex.

    ARRAY(uint32_t) parents;      ///< Of each edge, in a union-find.
    ARRAY(edge_cluster) clusters; ///< Of each edge; only a root's counts.
} mesh_outline;

/// Sets `edges` and `joints`. False if memory ran out.
bool mesh_outline_find(mesh_outline *outline, const projected_mesh *projected, const face_set *set);

void mesh_outline_free(mesh_outline *outline);
