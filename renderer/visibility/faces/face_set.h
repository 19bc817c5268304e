// One picture's faces, as projected: what the sort orders, and what hides lines.
#pragma once
#include "renderer/draw/projection.h"
#include "renderer/visibility/faces/screen_grid.h"

#define NO_FACE UINT32_MAX

/// A corner is the index of a screen vertex, and above that a tag for the edge to the next corner.
enum {
    CORNER_TAG_SHIFT = 30,
    CORNER_VERTEX_MASK = (1 << CORNER_TAG_SHIFT) - 1,
};

typedef enum {
    EDGE_OWN,
    EDGE_INNER, ///< Between the facets of a face, or along the window.
    EDGE_CUT,   ///< Made by the sort.
} edge_tag;

typedef enum {
    FACE_WAITING,
    FACE_OPEN, ///< The faces behind it are being placed.
    FACE_CUT,
    FACE_PLACED,
} face_state;

typedef enum {
    FACE_STACKED = 1, ///< It may overlap another face on screen.
    FACE_SUSPECT = 2, ///< A face that sorts after it may lie behind it.
    FACE_COVERED = 4, ///< Another face may lie before it.
} face_doubt;

/// Flat, convex, within the window, and anticlockwise on screen.
typedef struct {
    uint32_t first_corner;
    tempera_color color;
    uint32_t source; ///< Its face's place in the file, which the pieces of a face share.
    uint32_t item;   ///< Likewise for its instance.
    uint32_t facet;  ///< Of that instance's mesh.
    uint32_t plane;  ///< An index into `planes`, or NO_FACE until that is needed.
    uint32_t pieces; ///< If it is cut, the first of its two pieces.
    uint8_t corner_count;
    uint8_t state;      ///< A face_state.
    bool on_silhouette; ///< Some edge has no face of the same instance beyond it on screen.
    uint8_t doubts;     ///< face_doubts.
} screen_face;

/// In eye space, with the viewer in front.
typedef struct {
    plane equation;
    double size;  ///< Of the face, before any cuts.
    double slack; ///< How far its own corners may be from it.
} face_plane;

/// A zeroed set is empty.
typedef struct {
    projection proj;
    ARRAY(vec3) vertices;
    ARRAY(uint32_t) corners;
    ARRAY(screen_face) faces; ///< Those that were added, and then their pieces.
    ARRAY(extent) extents;    ///< Of each.
    ARRAY(face_plane) planes;

    // Set by face_set_sort.
    key_sorter sorted; ///< The faces that were added, farthest first.
    screen_grid grid;  ///< The same, if face_set_index has run.
    bool indexed;
} face_set;

void face_set_begin(face_set *set, const projection *proj);
void face_set_free(face_set *set);

/// Room for so many more. False if memory ran out.
bool face_set_reserve(face_set *set, size_t faces, size_t corners);

/// Adds a polygon of screen vertices, anticlockwise, as a face that is otherwise `like` another.
bool face_set_add_polygon(face_set *set, const convex *shape, const screen_face *like);

/// By `far`, with ties in the order of the file. If `roughly`, that is quicker, and each `far`
/// grows a little to fit the order.
bool face_set_sort(face_set *set, bool roughly);

/// Builds the grid, once. False if memory ran out.
bool face_set_index(face_set *set);

/// Worked out when first asked for, which is after the sort.
const face_plane *face_plane_of(face_set *set, uint32_t face);

/// In eye space, with its edges' tags.
void face_polygon(const face_set *set, uint32_t face, convex *out);

static inline vec3 face_vertex(const face_set *set, const screen_face *face, uint32_t corner)
{
    return set->vertices
        .items[set->corners.items[face->first_corner + corner] & CORNER_VERTEX_MASK];
}

static inline edge_tag face_edge_tag(const face_set *set, const screen_face *face, uint32_t corner)
{
    return (edge_tag)(set->corners.items[face->first_corner + corner] >> CORNER_TAG_SHIFT);
}

/// Planes closer than this fraction of the smaller face's size are one plane.
#define FACE_SAME_PLANE 2e-6

/// Adds a face whose corners are the last ones written, in room that is reserved. `box` holds its
/// vertices.
static inline void face_set_push(face_set *set, screen_face face, box3 box)
{
    const projection *proj = &set->proj;
    double size =
        (box.high.x - box.low.x + box.high.y - box.low.y) * projection_pixel_at(proj, box.high.z);
    double near = box.low.z - 4 * (FACE_SAME_PLANE * size + proj->noise);
    set->extents.items[set->extents.count++] =
        (extent){(float)box.low.x,  (float)box.low.y,  (float)(near - proj->target_depth),
                 (float)box.high.x, (float)box.high.y, (float)(box.high.z - proj->target_depth)};
    set->faces.items[set->faces.count++] = face;
    set->corners.count += face.corner_count;
}
