// One instance as the camera sees it: its vertices on screen, and the side that each facet shows.
#pragma once
#include "renderer/draw/draw_list.h"
#include "renderer/visibility/faces/face_set.h"
#include "renderer/visibility/screen_mask.h"

/// How a facet lies in the picture. Two with the same value show the same side.
typedef enum {
    FACING_NOWHERE = 0, ///< Edge on, or outside the window.
    FACING_ANTICLOCKWISE = 1,
    FACING_CLOCKWISE = 2,
    FACING_WINDING = FACING_ANTICLOCKWISE | FACING_CLOCKWISE,
    FACING_CLIPPED = 4, ///< Added to a winding.
} facet_facing;

/// Zeroed at first, and reused for one instance after another.
typedef struct {
    /// For its owner to set. If not NULL, facets that are clear of it may count as facing nowhere.
    const screen_mask *wanted;

    const poly_mesh *mesh;
    const material *material;
    transform3 to_eye;
    uint32_t first_vertex;   ///< Where its screen vertices start in the face set.
    unsigned culled;         ///< The winding of the facets that cannot be seen, or none.
    ARRAY(uint8_t) outcodes; ///< Of each vertex.
    ARRAY(uint8_t) facings;  ///< Of each facet.
} projected_mesh;

/// The winding on screen in which a facet shows its back.
static inline unsigned instance_back_winding(const instance *placed)
{
    return transform3_determinant(&placed->place) < 0 ? FACING_ANTICLOCKWISE : FACING_CLOCKWISE;
}

/// The winding on screen of the facets that cannot be seen, or FACING_NOWHERE.
unsigned instance_culled_winding(const instance *placed, const transform3 *to_eye, bool may_cull,
                                 const projection *proj);

/// Appends the instance's screen vertices to `set`. If `may_cull`, the far side of a closed mesh is
/// culled; the back of a one-sided material always is. False if memory ran out.
bool projected_mesh_make(projected_mesh *out, const instance *placed, bool may_cull, face_set *set);
void projected_mesh_free(projected_mesh *projected);

/// The screen vertices of a facet's part within the window, in the mesh's winding.
void projected_mesh_clip(const projected_mesh *projected, const face_set *set,
                         const mesh_facet *facet, convex *out);

static inline bool projected_mesh_culls(const projected_mesh *projected, unsigned facing)
{
    return !facing || facing & projected->culled;
}

/// For the edge that leaves one of `facet_corners`.
static inline edge_tag mesh_edge_tag(const poly_mesh *mesh, size_t corner)
{
    return mesh->edges.items[corner] == MESH_EDGE_INNER ? EDGE_INNER : EDGE_OWN;
}
