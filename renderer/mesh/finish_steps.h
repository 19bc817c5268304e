// The steps of mesh_finish, in their order.
#pragma once
#include "renderer/mesh/mesh.h"

/// A half-edge is one facet's side of an edge, known by the index of the corner that it leaves.
#define NO_HALF_EDGE UINT32_MAX

/// Gives each face its normal and its facets, and their corners their attributes. Edges within
/// faces are marked; the rest are creases.
tempera_status mesh_split_faces(poly_mesh *mesh);

/// Finds each facet's neighbours, and which creases are really smooth. `opposites`, if not NULL,
/// gets the other half of each half-edge that is no crease, and NO_HALF_EDGE for the rest.
tempera_status mesh_link_facets(poly_mesh *mesh, uint32_t *opposites);

/// Gives a normal to each corner of a facet that has none. With NULL, that is its face's.
tempera_status mesh_average_normals(poly_mesh *mesh, const uint32_t *opposites);

/// Sets `shows` and `is_convex`.
tempera_status mesh_find_outside(poly_mesh *mesh);

// These set `clustered`. They take a NULL plan, which is that of a mesh with no clusters.

typedef struct cluster_plan cluster_plan;

/// Decides which triangles go together. It needs only the facets. Destroy *out even on failure.
tempera_status cluster_plan_create(poly_mesh *mesh, cluster_plan **out);

/// Makes room for the packs, once `is_curved` is known.
tempera_status cluster_plan_reserve(const cluster_plan *plan);

/// The parts may be filled at once, by different threads.
uint32_t cluster_plan_parts(const cluster_plan *plan);
void cluster_plan_fill(const cluster_plan *plan, uint32_t part);

void cluster_plan_destroy(cluster_plan *plan);

/// Whether some colour or texture of the face's own is translucent.
bool mesh_face_has_glass(const poly_mesh *mesh, uint32_t index);
