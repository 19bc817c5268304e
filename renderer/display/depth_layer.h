// A world whose faces are not in order. The rasterizer finds the nearest at each sample, with a
// depth test. Depth is measured as nearness, which is linear on screen: it is proportional to 1/z
// in perspective, and to -z otherwise.
#pragma once
#include <tempera/base.h>

#include "base/arena.h"
#include "renderer/shading/surface.h"

/// How a batch's pixels get their colours, quickest first.
typedef enum {
    DEPTH_SHADE_NOT,    ///< The fill is not lit.
    DEPTH_SHADE_FLAT,   ///< The fill is lit, with the pack's face normals.
    DEPTH_SHADE_SMOOTH, ///< Or with its corner normals.
    DEPTH_SHADE_FACETS, ///< The surface is shaded in full, from its mesh.
    DEPTH_SHADINGS,
} depth_shading;

/// What multiplies the fill, unless it is shaded in full.
typedef enum {
    DEPTH_VARIES_NOT,
    DEPTH_VARIES_BY_COLORS, ///< Those of the corners.
    DEPTH_VARIES_BY_UVS,    ///< A colour map or a texture.
} depth_variation;

/// The triangles of one instance that share a projection and a kind of shading.
typedef struct {
    /// Each row takes (x, y, z, 1) of a pack's corner. They give x, y and nearness; or, in
    /// perspective, x / nearness, y / nearness and 1 / nearness. Pixels' centres are whole numbers.
    float rows[3][4];
    bool is_perspective;
    /// Borrowed; NULL for the list's own, which are projected already.
    const cluster_set *triangles;
    depth_shading shading;
    depth_variation variation;
    const surface *surface; ///< Borrowed, if it is shaded.
    tempera_color fill;     ///< For triangles with none of their own.
    bool has_own_fills;
    float own_opacity;          ///< Fades those.
    float normals_to_eye[3][3]; ///< By rows.
    /// Whether it is opaque, has no gloss and is lit by one distant light; its colour is its fill
    /// or else its colour map's alone; and its normals keep their angles.
    bool is_matte;
    float to_light[3]; ///< If so: the direction of the light, in the packs' coordinates.
    float to_depth; ///< Depth in eye space is this over nearness in perspective, or else times it.
    uint32_t order; ///< Its place in the file. In one plane, the later instance or facet is on top.
    float front;    ///< The sign of a triangle's area on screen if its front is seen.
    float culled;   ///< The sign of those that are not drawn, or zero.
    float max_transmittance; ///< Of any part of it: zero if it is opaque.
} depth_batch;

/// Pixels from (left, top) to (right, bottom), inclusive.
typedef struct {
    int32_t left, top, right, bottom;
} pixel_range;

/// A cluster of a batch that may be seen.
typedef struct {
    uint32_t batch, first_pack;
    uint32_t packs_before; ///< In all the list's clusters before it.
    uint8_t pack_count;
    /// Whether any of its edges may be a silhouette, an open border or sharp.
    bool has_notable_edges;
    pixel_range pixels; ///< Holds it. It reaches at most one pixel outside the picture.
    float nearness;     ///< Of its nearest point, or more.
    /// By how much its own surface, within a pixel of its silhouette, may be nearer than that.
    float silhouette_depth;
    /// The unit vector toward the eye, in the packs' coordinates, and the most by which its product
    /// with a normal may differ across the cluster.
    float to_eye[3], to_eye_error;
} depth_cluster;

typedef struct {
    uint32_t first_cluster;
    uint32_t opaque_count, glass_count; ///< They follow each other, each roughly nearest first.
    pixel_range pixels;                 ///< Holds them all.
    float min_slope; ///< A pixel's width as nearness, where that is the same everywhere; or zero.
    /// From 1: how much coarser its floats are than those of a usual picture, as in a close-up.
    float error_scale;
} depth_layer;

/// What a display list holds for its depth layers.
typedef struct {
    ARRAY(depth_layer) layers;
    ARRAY(depth_cluster) clusters;
    ARRAY(depth_batch) batches;
    cluster_set projected; ///< Only packs, edges and fills.
    arena surfaces;        ///< Those that the draw list did not have.
} depth_layers;

static inline pixel_range pixel_range_union(pixel_range a, pixel_range b)
{
    return (pixel_range){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                         a.right > b.right ? a.right : b.right,
                         a.bottom > b.bottom ? a.bottom : b.bottom};
}

#define PIXEL_RANGE_EMPTY ((pixel_range){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

static inline pixel_range pixel_range_intersection(pixel_range a, pixel_range b)
{
    return (pixel_range){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                         a.right < b.right ? a.right : b.right,
                         a.bottom < b.bottom ? a.bottom : b.bottom};
}
