// What lies between the viewer and a segment or a point. Lines and billboards are painted after all
// the faces: left out where an opaque face hides them, and tinted as glass before them would tint
// them.
#pragma once
#include "base/cancel.h"
#include "renderer/path/polygon_clip.h"
#include "renderer/visibility/faces/face_set.h"

typedef struct {
    vec3 from, to;      ///< Screen vertices; the same one twice for a point.
    uint32_t owners[2]; ///< The faces that it belongs to, or NO_FACE.
    double depth_bias;  ///< Pixels that it may sink beneath a face and still count as lying on it.
} occlusion_probe;

/// A span of the probe that is tinted alike. Each starts where the one before ends.
typedef struct {
    double end;         ///< As a fraction of the probe's length on screen.
    tempera_color tint; ///< All that lies before it, blended; opaque if it is hidden.
    /// If it is hidden: the directions of the edges behind which it goes and from which it comes
    /// out again. Zero where it passes through a surface instead.
    vec2 entry, exit;
} occlusion_span;

/// The part of a probe that one face covers.
typedef struct {
    double start, end;
    vec2 entry, exit;
    uint32_t face;
    tempera_color color;
    double depth; ///< For blending in order.
} occlusion_cover;

/// The part of the screen in which one face hides a shape.
typedef struct {
    polygon_range shape;
    box2 bounds;
} occlusion_cutter;

/// Zeroed at first.
typedef struct {
    face_set *set;
    bool by_centers;      ///< Faces hide whatever the centroid sort paints before them.
    const uint8_t *shown; ///< How far each source face is painted, to 255; NULL for all in full.
    ARRAY(occlusion_span) spans; ///< The result of occlusion_trace.
    ARRAY(occlusion_cover) covers, active;
    polygon_pool pool;
    polygon_list pieces; ///< Of `pool`: the result of occlusion_cut.
    polygon_list spare;
    ARRAY(occlusion_cutter) cutters; ///< A stack of lists, for ever smaller parts of a shape.
    ARRAY(uint32_t) stamps;          ///< For each face, the last probe that met it.
    uint32_t stamp;
    int64_t work_left;
    cancel_poll cancel;
} occlusion_query;

/// `set` is sorted. False if memory ran out.
bool occlusion_begin(occlusion_query *query, face_set *set, bool by_centers, const uint8_t *shown);

/// False if memory ran out, or `work_left` did, or it is cancelled.
bool occlusion_trace(occlusion_query *query, const occlusion_probe *probe);

/// Finds what opaque faces leave of a polygon on screen, such as an arrowhead, that lies along a
/// probe of some length and has its depth. It fails likewise.
bool occlusion_cut(occlusion_query *query, const occlusion_probe *axis, const vec2 *corners,
                   uint32_t count);

void occlusion_free(occlusion_query *query);
