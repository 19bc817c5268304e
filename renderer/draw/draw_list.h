// One frame in world space: instances of meshes, lines and billboards. Items record into it once;
// framing, collision silhouettes and the pipeline only read it. A zeroed list is empty, and
// draw_list_begin reuses a list's memory.
#pragma once
#include "base/arena.h"
#include "renderer/draw/material.h"
#include "renderer/draw/view.h"
#include "renderer/mesh/mesh.h"

enum {
    DRAW_MAX_FACES = 8000000,   ///< Faces in one picture, and likewise segments of lines.
    DRAW_MAX_POINTS = 32000000, ///< Vertices and points of lines, seen or not.
    DRAW_MAX_LINES = 1000000,   ///< Whole lines, and likewise billboards.
};

#define DRAW_TOO_MANY_FACES "the world has more than 8,000,000 faces; draw fewer or coarser things"

typedef struct instance instance;

/// A convex patch, such as a sticker, that lies within a face. It is lit, culled and ordered with
/// that face under either sort, at almost no cost.
typedef struct {
    const vec3 *corners; ///< In the mesh's coordinates.
    uint32_t corner_count;
    tempera_color color; ///< With the item's opacity.
    /// If not NULL, a textured face in the same plane, whose colours the patch shows. It is not
    /// itself drawn, and `color` then only stands for it in the stages that need no more.
    const instance *print;
} decal;

/// A mesh, placed. What it points to is borrowed until the list is begun again.
struct instance {
    const poly_mesh *mesh; ///< Finished.
    transform3 place;      ///< From the mesh's coordinates to the world's.
    material material;
    const decal *decals; ///< Only on a mesh of one flat convex face.
    uint32_t decal_count;
    /// If not zero, the instances that share it enclose a convex solid, whose silhouette is quickly
    /// found as their hull.
    uint32_t convex_solid;
    /// Set by draw_list_prepare_shading: its own and then its decals'; NULL if its faces are flat.
    const surface *surfaces;
};

typedef struct {
    uint32_t first_point, point_count; ///< Of `line_points`.
    transform3 place;
    line_style style;
} world_line;

/// A flat drawing, such as a dot or a label, that is tied to a point and keeps its size in pixels.
typedef struct {
    vec3 point;
    uint32_t first_shape; ///< Of `billboard_shapes`; they run up to the next billboard's first.
    /// It vanishes when its point is hidden, and glass before it tints it. Others lie over the
    /// whole world.
    bool hides;
} billboard;

typedef enum {
    DRAW_INSTANCE,
    DRAW_LINE,
    DRAW_BILLBOARD,
} draw_kind;

typedef struct {
    draw_kind kind;
    uint32_t index; ///< Among those of its kind.
} draw_entry;

typedef struct {
    world_view view;
    projection proj; ///< Of the view.

    ARRAY(draw_entry) entries; ///< Everything in the order of the file, which breaks ties in depth.
    ARRAY(instance) instances;
    ARRAY(world_line) lines;
    ARRAY(vec3) line_points;
    ARRAY(billboard) billboards;
    display_list billboard_shapes; ///< In the picture's pixels, from each billboard's point.
    ARRAY(vec3) bounding_points;   ///< Never painted: see draw_list_add_bounds.
    /// For the framing, which keeps the shadows on it in the picture. Its normal points up, and has
    /// a length of 1; or of 0, if there is no endless floor.
    plane floor;

    // Set by draw_list_prepare_shading.
    world_light light; ///< In eye space.
    lighting lighting;

    size_t face_count, point_count;
    bool faces_may_change; ///< For whoever records it to note: another frame may have others.
    const char *refusal;   ///< The limit that was passed and what to do about it, or NULL.

    // Meshes that last only as long as the frame.
    ARRAY(poly_mesh *) meshes;
    size_t meshes_taken;
    poly_mesh polygon; ///< The one being made, which is then copied into `polygons`.
    arena polygons;
} draw_list;

void draw_list_begin(draw_list *list, const world_view *view);
void draw_list_free(draw_list *list);

// Adding gives TEMPERA_BAD_INPUT only past a limit, which `refusal` then names. Things that are not
// finite are never drawn.

tempera_status draw_list_add_instance(draw_list *list, const instance *placed);

/// An instance with no decals.
tempera_status draw_list_add_mesh(draw_list *list, const poly_mesh *mesh, const transform3 *place,
                                  const material *look);

/// An instance of draw_list_make_polygon's mesh.
tempera_status draw_list_add_polygon(draw_list *list, const vec3 *corners, size_t count,
                                     const transform3 *place, const material *look);

/// The points are copied.
tempera_status draw_list_add_line(draw_list *list, const vec3 *points, size_t count,
                                  const transform3 *place, const line_style *style);

/// Where to paint a billboard: add shapes (not faces or groups) to `list` through `placement`,
/// whose origin is the billboard's point and whose units are the view's pixels, upright. It serves
/// until the next billboard is added.
typedef struct {
    display_list *list;
    transform2 placement;
} billboard_sheet;

tempera_status draw_list_add_billboard(draw_list *list, vec3 point, bool hides,
                                       billboard_sheet *out);

/// Points for the framing to keep in the picture, in place of a thing that costs much more to make.
tempera_status draw_list_add_bounds(draw_list *list, const vec3 *points, size_t count,
                                    const transform3 *place);

/// An empty mesh to build in, which lasts until the list is begun again; NULL if memory ran out.
poly_mesh *draw_list_take_mesh(draw_list *list);

/// A finished mesh of one face, convex or not, flat or warped, which lasts as long.
tempera_status draw_list_make_polygon(draw_list *list, const vec3 *corners, size_t count,
                                      const poly_mesh **out);

/// Likewise with attributes, as for mesh_make_face.
tempera_status draw_list_make_face(draw_list *list, const vec3 *corners, const mesh_face_def *face,
                                   const poly_mesh **out);

/// The end of a billboard's shapes.
static inline uint32_t draw_list_end_shape(const draw_list *list, size_t index)
{
    return index + 1 < list->billboards.count ? list->billboards.items[index + 1].first_shape
                                              : (uint32_t)list->billboard_shapes.shapes.count;
}

/// Lines, outlines or billboards, the sort's own among them, which faces may hide.
bool draw_list_has_lines(const draw_list *list);
bool draw_list_has_outlines(const draw_list *list);

/// The box of a billboard's shapes, which is empty if it has none.
box2 draw_list_billboard_box(const draw_list *list, size_t index);

/// To the view's own pixels. False, with *out far outside the picture, behind the camera.
static inline bool draw_list_project(const draw_list *list, vec3 point, vec2 *out)
{
    return projection_to_view(&list->proj, point, out);
}

/// The picture's pixels that a unit spans at the nearest part of a ball, for choosing a level of
/// detail.
double draw_list_pixels_per_unit(const draw_list *list, vec3 center, double radius);

/// The most pixels that a length of `radius` spans, within `reach` of the origin of `place`.
double draw_list_radius_in_pixels(const draw_list *list, const transform3 *place, double radius,
                                  double reach);
