// What the files of the depth path share while they fill a depth layer.
#pragma once
#include "renderer/visibility/depth/depth_path.h"

/// In pixels: triangles are clipped this far outside the picture.
static const double CLIP_MARGIN = 8;

/// In pixels, the terms that floats add up to place a corner: about so large in a usual picture,
/// and at most so large before doubles are used.
static const double USUAL_MAGNITUDE = 4096, MAX_MAGNITUDE = 65536;

/// Nearness is kept within this, for a point next to the eye or absurdly far off.
static const double MAX_NEARNESS = 1e15;

#define NO_BATCH UINT32_MAX

/// Clip space holds the three rows of a depth_batch.
typedef struct {
    depth_path *path;
    const draw_list *world;
    depth_layers *out;
    depth_layer layer;
    transform3 eye_to_clip;
    plane sides[4];    ///< Of the picture, in clip space.
    vec2 size;         ///< Of the picture.
    double handedness; ///< The sign of an area in the picture that is anticlockwise on screen.
    double to_depth;   ///< As in a batch.
    uint32_t order;
} layer_builder;

/// The faces of an instance that have one material, and are all opaque or may be glass.
typedef struct {
    const instance *placed;
    const surface *surface; ///< NULL if each face has one colour.
    transform3 to_clip;     ///< From the mesh.
    /// Takes a face's normal to eye space and to the viewer's side, if its area is positive.
    transform3 normals;
    uint32_t material;
    depth_batch like; ///< What its batches share.
    uint32_t batches[DEPTH_SHADINGS], projected_batch;
} mesh_part;

static inline double sign_of(double x)
{
    return x < 0 ? -1 : 1;
}

static inline vec3 row_of(const transform3 *map, int row)
{
    return row == 0   ? (vec3){map->x.x, map->y.x, map->z.x}
           : row == 1 ? (vec3){map->x.y, map->y.y, map->z.y}
                      : (vec3){map->x.z, map->y.z, map->z.z};
}

static inline void store_vector(float to[3], vec3 v)
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static inline vec3 load_vector(const float from[3])
{
    return (vec3){from[0], from[1], from[2]};
}

/// The pixels that a box touches, up to one outside the picture.
static inline pixel_range pixels_touched(const layer_builder *builder, box2 box)
{
    // A little over half a pixel, for the rounding of floats. The 1 makes conversion round down.
    const double reach = 0.55 + 1;
    vec2 last = {builder->size.x + 1, builder->size.y + 1};
    return (pixel_range){(int32_t)maths_clamp(box.low.x + 3 - reach, 0, last.x) - 1,
                         (int32_t)maths_clamp(box.low.y + 3 - reach, 0, last.y) - 1,
                         (int32_t)maths_clamp(box.high.x + reach, 0, last.x) - 1,
                         (int32_t)maths_clamp(box.high.y + reach, 0, last.y) - 1};
}

static inline bool add_batch(layer_builder *builder, const depth_batch *batch, uint32_t *out)
{
    *out = (uint32_t)builder->out->batches.count;
    return ARRAY_PUSH(&builder->out->batches, *batch);
}

static inline double sum_of_magnitudes(vec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

/// What an instance's clusters are measured with, in the packs' coordinates.
typedef struct {
    transform3 to_clip;
    vec3 rows[3];
    double row_lengths[3];
    plane sides[4]; ///< With normals of length 1.
    vec3 eye;       ///< Or, with no perspective, the unit vector toward it.
    bool is_usable; ///< Otherwise it is flattened, or too large or small for floats.
    /// Of the terms that are added for x and y, and for the third row.
    double magnitude, depth_magnitude;
} pack_view;

// These return false if memory ran out.

/// Adds the triangles of a facet's fan from the one whose second corner is `first`, up to `end`.
bool depth_add_facet(layer_builder *builder, mesh_part *part, uint32_t index, uint32_t first,
                     uint32_t end);
bool depth_add_decals(layer_builder *builder, const mesh_part *part);

/// `shaded` is the instance's surface, even if its faces are flat.
bool depth_add_cluster(layer_builder *builder, mesh_part *part, const pack_view *view,
                       const surface *shaded, const mesh_cluster *source);

pack_view depth_view_packs(const layer_builder *builder, const mesh_part *part);
