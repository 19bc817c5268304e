// A polygon mesh: faces over shared vertices. A zeroed mesh is empty. Build one with the functions
// below, finish it, and from then on any number of threads may draw it.
//
// Normals, texture coordinates and colours belong to corners, not vertices, so welding vertices
// never joins a texture's seam or rounds a sharp edge. Clipping and cutting leave them alone: each
// piece names its facet, and shading interpolates over the whole facet at each pixel. So the pieces
// agree exactly, and the sort carries no attributes.
#pragma once
#include "base/array.h"
#include "base/team.h"
#include "base/vector.h"
#include "renderer/image/mipmap.h"
#include "renderer/mesh/clusters.h"

/// Three or more corners, convex or not, flat or warped; anticlockwise as seen from outside.
typedef struct {
    uint32_t first_corner, corner_count;
    tempera_color color; ///< Zero if the face has no colour of its own.
} mesh_face;

/// A colour as a face keeps it: clear black becomes clear white, since zero means no colour.
static inline tempera_color mesh_own_color(tempera_color color)
{
    return color ? color : 0x00FFFFFF;
}

enum {
    MESH_FACET_CORNERS = 32,  ///< The most that a facet has.
    MESH_CREASE_DEGREES = 28, ///< By default, faces that turn by more meet at a crease.
};

#define MESH_NO_FACET UINT32_MAX

/// A flat convex part of a face: usually all of it.
typedef struct {
    uint32_t first_corner, corner_count; ///< Of `facet_corners`, `neighbors` and `edges`.
    uint32_t face;
} mesh_facet;

typedef enum {
    MESH_EDGE_INNER, ///< Within a face.
    MESH_EDGE_SMOOTH,
    MESH_EDGE_CREASE, ///< Or an open border.
} mesh_edge;

typedef struct {
    float x, y, z;
} mesh_normal;

/// Texture coordinates: (0, 0) is the picture's bottom left, and (1, 1) its top right.
typedef struct {
    float u, v;
} mesh_uv;

/// What varies across faces. Each array is empty, or has an entry for every corner.
typedef struct {
    ARRAY(mesh_normal) normals; ///< Of length 1; zero for none.
    ARRAY(mesh_uv) uvs;
    ARRAY(tempera_color) colors; ///< They multiply the face's own colour. Zero for none.
} mesh_attributes;

/// What a model's file says of some of its faces, beyond their colour. Zeroed, it says nothing.
typedef struct {
    /// Multiplies the face's colour, which is white if it has none. The picture is borrowed.
    texture_sampler texture;
    float alpha_cutoff; ///< If above 0, an alpha (0 to 1) below it is clear and any other opaque.
    float gloss, shininess; ///< The highlight's strength and exponent, if `gloss` is above 0.
    bool one_sided;         ///< Seen only from where the corners run anticlockwise.
    bool unlit;
} mesh_material;

/// The side of its faces that can be seen from outside a mesh.
typedef enum {
    MESH_SHOWS_BOTH,
    MESH_SHOWS_FRONT,
    MESH_SHOWS_BACK, ///< It is closed, and inside out.
} mesh_shows;

typedef struct {
    ARRAY(vec3) vertices;
    ARRAY(uint32_t) corners; ///< Indices into `vertices`.
    ARRAY(mesh_face) faces;
    mesh_attributes by_corner; ///< Parallel to `corners`.
    ARRAY(mesh_material) materials;
    ARRAY(uint32_t) face_materials; ///< Empty; or for each face, 1 + an index, or 0 for none.
    /// If not empty, the colours for a u from 0 to 1, which multiply each face's own.
    ARRAY(tempera_color) color_map;

    // Set these first.
    thread_team team;      ///< To share in mesh_finish, which forgets it. It changes no result.
    bool textured;         ///< The round primitives then give it texture coordinates.
    double crease_degrees; ///< Zero for MESH_CREASE_DEGREES.
    bool is_welded;        ///< Every vertex is used, and no two coincide.
    bool smooth; ///< Corners with no normal get the mean of the faces around, up to any crease.

    // Set by mesh_finish.
    box3 bounds;
    ARRAY(mesh_normal) normals; ///< Of each face; zero if it has no area.
    ARRAY(mesh_facet) facets;
    ARRAY(uint32_t) facet_corners;
    ARRAY(uint32_t) neighbors; ///< The facet across the edge to the next corner, or MESH_NO_FACET.
    ARRAY(uint8_t) edges;      ///< That edge's mesh_edge.
    /// Parallel to `facet_corners`. A facet across which they vary has three or four corners.
    mesh_attributes by_facet_corner;
    ARRAY(box3) cover;     ///< For a mesh of many vertices, a few boxes that hold them all.
    box2 uv_bounds;        ///< Of its texture coordinates; the unit square if it has none.
    cluster_set clustered; ///< Empty for a mesh of a few faces.
    mesh_shows shows;
    bool is_curved; ///< Whether some corner's normal is not its face's.
    bool is_convex; ///< Whether it is one convex solid or one facet, and so cannot shadow itself.
    bool has_glass_in_map; ///< Whether some entry of `color_map` is translucent.
    bool has_glass;        ///< Whether some colour or texture of its own is translucent.
} poly_mesh;

/// Its index is the count of vertices before the call.
tempera_status mesh_add_vertex(poly_mesh *mesh, vec3 vertex);
tempera_status mesh_add_face(poly_mesh *mesh, const uint32_t *corners, uint32_t count,
                             tempera_color color);

/// A face with all that it can carry. Each array is NULL or has `count` entries.
typedef struct {
    const uint32_t *corners;
    uint32_t count;
    tempera_color color;
    uint32_t material;          ///< From mesh_add_material, or 0 for none.
    const mesh_normal *normals; ///< Of any length; one that is zero or not finite counts as none.
    const mesh_uv *uvs;
    const tempera_color *colors; ///< Each through mesh_own_color.
} mesh_face_def;

/// Faces with and without attributes may be mixed.
tempera_status mesh_add_face_def(poly_mesh *mesh, const mesh_face_def *def);

/// Gives the last face, which has none yet, the material and the corners' attributes of `def`.
tempera_status mesh_set_attributes(poly_mesh *mesh, const mesh_face_def *def);

/// *out is its number for mesh_face_def, which counts from 1.
tempera_status mesh_add_material(poly_mesh *mesh, const mesh_material *added, uint32_t *out);

/// Works out, once, what drawing needs to know of the mesh. Vertices that coincide become one,
/// and unused ones go, so indices change. Vertices must be finite. TEMPERA_BAD_INPUT means that its
/// concave faces have too many corners to split, tens of thousands, or cross themselves too often.
tempera_status mesh_finish(poly_mesh *mesh);

/// Likewise for a polygon soup: faces that share no vertices, and are to stay apart however near
/// they lie. It does much less, and leaves out the clusters.
tempera_status mesh_finish_soup(poly_mesh *mesh);

/// Empties the mesh but keeps its memory.
void mesh_clear(poly_mesh *mesh);
void mesh_free(poly_mesh *mesh);

static inline vec3 vec3_of_normal(mesh_normal normal)
{
    return (vec3){normal.x, normal.y, normal.z};
}

/// Zero if the direction has no length or is not finite.
static inline mesh_normal mesh_normal_along(vec3 direction)
{
    double length = vec3_length(direction);
    if (!(length > 1e-300 && length < 1e300))
        return (mesh_normal){0};
    vec3 unit = vec3_scale(direction, 1 / length);
    return (mesh_normal){(float)unit.x, (float)unit.y, (float)unit.z};
}

static inline vec3 mesh_face_normal(const poly_mesh *mesh, uint32_t face)
{
    return vec3_of_normal(mesh->normals.items[face]);
}

/// Its number from mesh_add_material, or 0 for none.
static inline uint32_t mesh_face_material(const poly_mesh *mesh, uint32_t face)
{
    return mesh->face_materials.count ? mesh->face_materials.items[face] : 0;
}

static inline vec3 mesh_facet_point(const poly_mesh *mesh, const mesh_facet *facet, uint32_t corner)
{
    return mesh->vertices.items[mesh->facet_corners.items[facet->first_corner + corner]];
}
