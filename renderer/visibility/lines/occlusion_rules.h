// How a probe's depth is compared with a face's, for lines and for the areas along them alike.
#pragma once
#include "base/color.h"
#include "renderer/visibility/lines/occlusion.h"

/// Pixels by which a face counts as wider, so that nothing shows between neighbours; or narrower,
/// so that a line along its edge is not under it.
static const double EDGE_SLACK = 1e-5;

/// A probe that lies on a face is no deeper than this many times its distance from the plane.
static const double GRAZING = 16;

/// Work is counted in comparisons of boxes. Clipping against a face costs about this much.
static const int64_t FACE_WORK = 16;

/// Above the plane, in pixels, which makes it linear along a line on screen.
static inline double vertex_height(const projection *proj, const plane *sheet, vec3 vertex)
{
    return plane_height(sheet, projection_to_eye(proj, vertex)) /
           projection_pixel_at(proj, vertex.z);
}

/// The units of eye space that a pixel spans at the probe's far end.
static inline double probe_pixel(const projection *proj, const occlusion_probe *probe)
{
    return projection_pixel_at(proj, maths_max(probe->from.z, probe->to.z));
}

/// The height, either way, within which the probe lies on a face.
static inline double probe_slack(const occlusion_probe *probe, const face_plane *surface,
                                 double pixel)
{
    return probe->depth_bias + 10 * EDGE_SLACK +
           2 * (FACE_SAME_PLANE * surface->size + surface->slack) / pixel;
}

/// Faded, if the face is not yet painted in full.
static inline tempera_color shown_color(const occlusion_query *query, uint32_t face)
{
    const screen_face *whole = &query->set->faces.items[face];
    return query->shown ? color_fade(whole->color, query->shown[whole->source] / 255.0)
                        : whole->color;
}
