// Decides what the camera sees of a draw list, and in what order to paint it. renderer/pipeline.c
// runs the steps. A zeroed `visibility` is ready, and keeps its memory from picture to picture.
#pragma once
#include "base/status.h"
#include "renderer/visibility/faces/face_order.h"
#include "renderer/visibility/lines/billboard_set.h"
#include "renderer/visibility/lines/line_set.h"
#include "renderer/visibility/outline.h"

/// A decal as projected and lit.
typedef struct {
    uint32_t first_corner, corner_count;
    tempera_color color;
    const surface *surface; ///< NULL if it has one colour.
} screen_decal;

/// What the faces of an instance share.
typedef struct {
    const surface *surface; ///< NULL if each has one colour.
    uint32_t first_decal;
} screen_item;

typedef enum {
    FACES_ARE_PAINTED,
    FACES_ONLY_HIDE, ///< They hide lines, and are painted some other way.
} face_use;

typedef struct {
    const world_view *view;
    const world_light *light; ///< In eye space.
    transform2 to_picture;    ///< From screen vertices.
    cancel_poll cancel;       ///< Set by its owner.
    const char *refusal;      ///< The limit that was passed, or NULL.

    face_set faces;
    face_use use;
    bool has_all_faces;    ///< Otherwise only those near the lines.
    uint32_t source_count; ///< The meshes' faces so far, culled or not.
    face_order order;
    ARRAY(uint8_t) shown; ///< While faces are revealed one by one: see occlusion_query.

    ARRAY(screen_decal) decals;
    ARRAY(vec2) decal_corners;
    ARRAY(screen_item) items; ///< For each screen_face's `item`.

    size_t kept_vertices; ///< Those that visibility_project_lines must leave; zero until it runs.

    line_set lines;
    billboard_set billboards;
    occlusion_query occlusion;

    // Working memory.
    projected_mesh projected;
    ARRAY(uint32_t) facet_faces; ///< If it is outlined: each facet's face in the set, or NO_FACE.
    poly_mesh decal_face;
    mesh_outline outline;
    line_set earlier; ///< Of the picture before, for its outlines.
    ARRAY(vec3) points;
} visibility;

// The steps, in order. `world` must last until the final one. TEMPERA_BAD_INPUT sets `refusal`.

tempera_status visibility_project(visibility *seen, const draw_list *world, face_use use);

/// Instead of that and the steps for faces, if those are painted some other way and none is
/// outlined. Of a large mesh it takes only the parts that may hide a line or a billboard.
tempera_status visibility_project_occluders(visibility *seen, const draw_list *world);

/// Likewise instead, if the view and the instances are as they were before.
tempera_status visibility_project_lines(visibility *seen, const draw_list *world);

/// *is_ordered comes back false if the sort gives up.
tempera_status visibility_order_faces(visibility *seen, order_effort effort, bool *is_ordered);

/// With their decals, and whatever the sort shows of its work.
tempera_status visibility_paint_faces(visibility *seen, display_list *list);

/// Lines, outlines and billboards.
tempera_status visibility_paint_lines(visibility *seen, display_list *list);

void visibility_free(visibility *seen);

// What the steps share.

static inline tempera_status visibility_refuse(visibility *seen, const char *reason)
{
    seen->refusal = reason;
    return TEMPERA_BAD_INPUT;
}

tempera_status visibility_add_instance(visibility *seen, const instance *placed);

/// Outlines the mesh in `projected`.
tempera_status visibility_add_outline(visibility *seen);

tempera_status visibility_add_line(visibility *seen, const world_line *line, const vec3 *points);

/// Adds the part of a segment that lies within the window, in the last ink.
tempera_status visibility_add_segment(visibility *seen, line_segment segment, uint8_t from_outcode,
                                      uint8_t to_outcode);
