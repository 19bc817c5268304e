// Projects a cluster's triangles for the depth test, eight at a time, and finds where in the tile
// they lie.
#pragma once
#include "renderer/raster/depth_tiles.h"
#include "renderer/raster/kernels/vectors.h"

// Nearness lies strictly between these.
#define BEHIND_ALL (-0x1p100f)
#define BEFORE_ALL 0x1p100f

/// A pack on screen, in the buffers' pixels.
typedef struct {
    f32x8 x[3], y[3], nearness[3];
    f32x8 area;     ///< Twice the signed area.
    uint32_t index; ///< Among its batch's packs.
    uint32_t drawn; ///< A bit for each triangle that has an area and is not culled.
} screen_pack;

SIMD_INLINE f32x8 apply_row(const float row[4], const float corner[3][PACK_TRIANGLES])
{
    return (simd_load_floats(corner[0]) * row[0] + simd_load_floats(corner[1]) * row[1]) +
           (simd_load_floats(corner[2]) * row[2] + row[3]);
}

/// A vertex lands on the same floats in every triangle that has it, so neighbours leave no crack.
SIMD_INLINE void project_pack(screen_pack *out, const depth_buffers *buffers,
                              const depth_batch *batch, const triangle_pack *pack)
{
    const float min_area = 0x1p-30f;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        f32x8 x = apply_row(batch->rows[0], pack->corners[i]),
              y = apply_row(batch->rows[1], pack->corners[i]);
        f32x8 nearness = apply_row(batch->rows[2], pack->corners[i]);
        if (batch->is_perspective) {
            nearness = 1 / nearness;
            x *= nearness;
            y *= nearness;
        }
        out->x[i] = x - (float)buffers->left;
        out->y[i] = y - (float)buffers->top;
        out->nearness[i] = nearness;
    }
    out->area = (out->x[1] - out->x[0]) * (out->y[2] - out->y[0]) -
                (out->x[2] - out->x[0]) * (out->y[1] - out->y[0]);
    out->drawn = simd_signs((u32x8)(min_area + out->area * batch->culled - simd_abs(out->area)));
}

/// Has the top bit set in the lanes of the eight bits from `first` that are set.
SIMD_INLINE u32x8 lanes_of_mask(uint32_t mask, uint32_t first)
{
    return simd_of(mask) << ((u32x8){31, 30, 29, 28, 27, 26, 25, 24} - first);
}

SIMD_INLINE f32x8 min_of_three(const f32x8 values[3])
{
    return simd_min(simd_min(values[0], values[1]), values[2]);
}

SIMD_INLINE f32x8 max_of_three(const f32x8 values[3])
{
    return simd_max(simd_max(values[0], values[1]), values[2]);
}

/// The longer side of each triangle's box.
SIMD_INLINE f32x8 extent_of(const screen_pack *pack)
{
    return simd_max(max_of_three(pack->x) - min_of_three(pack->x),
                    max_of_three(pack->y) - min_of_three(pack->y));
}

static inline const cluster_set *triangles_of(const depth_buffers *buffers,
                                              const depth_batch *batch)
{
    return batch->triangles ? batch->triangles : &buffers->list->depth.projected;
}

static inline const depth_batch *batch_of(const depth_buffers *buffers,
                                          const depth_cluster *cluster)
{
    return &buffers->list->depth.batches.items[cluster->batch];
}

/// A box for the pixels that the pack's drawn triangles touch, whichever tile it was projected for.
SIMD_INLINE pack_box box_of_pack(const depth_buffers *buffers, const screen_pack *pack)
{
    // Half a pixel, and a little for rounding.
    const float reach = 0.55f, x = (float)(buffers->left + PACK_BOX_BIAS),
                y = (float)(buffers->top + PACK_BOX_BIAS), last = UINT16_MAX;
    u32x8 ends = simd_truncate(between(max_of_three(pack->x) + (x + reach), 0, last)) |
                 simd_truncate(between(max_of_three(pack->y) + (y + reach), 0, last)) << 16;
    u32x8 starts = simd_truncate(between(min_of_three(pack->x) + (x + 1 - reach), 0, last)) |
                   simd_truncate(between(min_of_three(pack->y) + (y + 1 - reach), 0, last)) << 16;
    u32x8 is_drawn = lanes_of_mask(pack->drawn, 0);
    uint32_t end = simd_reduce_max_pairs(simd_blend(is_drawn, ends, simd_of(0))),
             start = ~simd_reduce_max_pairs(simd_blend(is_drawn, ~starts, simd_of(0)));
    return (pack_box){(uint16_t)start, (uint16_t)(start >> 16), (uint16_t)end,
                      (uint16_t)(end >> 16)};
}

/// A range of the picture's pixels, in the used part of the buffers. It may be empty.
static inline pixel_range pixels_in_tile(const depth_buffers *buffers, pixel_range all)
{
    return pixel_range_intersection(
        buffers->tile->used, (pixel_range){all.left - buffers->left, all.top - buffers->top,
                                           all.right - buffers->left, all.bottom - buffers->top});
}

/// In the picture.
static inline pixel_range range_of_box(pack_box box)
{
    return (pixel_range){box.left - PACK_BOX_BIAS, box.top - PACK_BOX_BIAS,
                         box.right - PACK_BOX_BIAS, box.bottom - PACK_BOX_BIAS};
}

static inline pack_box *boxes_of(const depth_buffers *buffers, const depth_cluster *cluster)
{
    return buffers->boxes.items + cluster->packs_before;
}

static inline bool *has_boxes(const depth_buffers *buffers, const depth_cluster *cluster)
{
    return buffers->has_boxes.items + (cluster - buffers->list->depth.clusters.items);
}

/// A bit for each of the cluster's packs that may reach the tile.
SIMD_INLINE uint32_t packs_in_tile(const depth_buffers *buffers, const depth_cluster *cluster)
{
    if (!*has_boxes(buffers, cluster))
        return (1u << cluster->pack_count) - 1;
    pixel_range used = buffers->tile->used;
    int32_t x = buffers->left + PACK_BOX_BIAS, y = buffers->top + PACK_BOX_BIAS;
    used = (pixel_range){used.left + x, used.top + y, used.right + x, used.bottom + y};
    const pack_box *boxes = boxes_of(buffers, cluster);
    uint32_t reaching = 0;
    for (uint32_t i = 0; i < cluster->pack_count; i++)
        reaching |= (uint32_t)(((boxes[i].right - used.left) | (used.right - boxes[i].left) |
                                (boxes[i].bottom - used.top) | (used.bottom - boxes[i].top)) >= 0)
                    << i;
    return reaching;
}

/// Projects the `wanted` packs, and lists in `chosen` those of them that reach the tile. Returns
/// their count. The first time, they must be all the packs, and it notes their boxes.
SIMD_INLINE uint32_t project_cluster(screen_pack packs[CLUSTER_PACKS],
                                     const screen_pack *chosen[CLUSTER_PACKS],
                                     const depth_buffers *buffers, const depth_cluster *cluster,
                                     uint32_t wanted)
{
    const depth_batch *batch = batch_of(buffers, cluster);
    const triangle_pack *triangles = triangles_of(buffers, batch)->packs.items;
    for (uint32_t left = wanted; left; left &= left - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(left);
        packs[i].index = cluster->first_pack + i;
        project_pack(packs + i, buffers, batch, triangles + cluster->first_pack + i);
    }
    if (!*has_boxes(buffers, cluster)) {
        for (uint32_t i = 0; i < cluster->pack_count; i++)
            boxes_of(buffers, cluster)[i] = box_of_pack(buffers, packs + i);
        *has_boxes(buffers, cluster) = true;
        wanted = packs_in_tile(buffers, cluster);
    }
    uint32_t count = 0;
    for (; wanted; wanted &= wanted - 1)
        chosen[count++] = packs + __builtin_ctz(wanted);
    return count;
}

/// A large mesh is far bigger than the cache, and its clusters are visited in order of depth.
SIMD_INLINE void prefetch_pack(const depth_buffers *buffers, const depth_cluster *cluster,
                               uint32_t pack)
{
    const depth_batch *batch = batch_of(buffers, cluster);
    const cluster_set *set = triangles_of(buffers, batch);
    size_t index = cluster->first_pack + pack;
    prefetch_bytes(set->packs.items + index, sizeof(triangle_pack));
    if (cluster->has_notable_edges)
        prefetch_bytes(set->edges.items + index, sizeof(pack_edges));
    if (batch->shading == DEPTH_SHADE_SMOOTH)
        prefetch_bytes(set->corner_normals.items + 3 * index, 3 * sizeof(pack_normals));
    if (batch->shading == DEPTH_SHADE_FLAT)
        prefetch_bytes(set->face_normals.items + index, sizeof(pack_normals));
}

/// The top bit, for each triangle whose back is seen.
SIMD_INLINE u32x8 seen_from_behind(const depth_batch *batch, const screen_pack *pack)
{
    return (u32x8)(pack->area * batch->front) & 0x80000000;
}

/// Whether the buffer is below `nearness` anywhere in the range, or up to seven pixels to its
/// right.
SIMD_INLINE bool any_below(const float *pixels, pixel_range range, float nearness)
{
    const float *last = pixels + range.bottom * DEPTH_STRIDE;
    for (int32_t y = range.top; y <= range.bottom; y += 4) {
        // Four rows at a time, of which some may repeat the last.
        const float *rows[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            rows[i] = y + i < range.bottom ? pixels + (y + i) * DEPTH_STRIDE : last;
        f32x8 least = simd_of_float(BEFORE_ALL);
        for (int32_t x = range.left & -LANES; x <= range.right; x += LANES)
            least = simd_min(
                least,
                simd_min(simd_min(simd_load_floats(rows[0] + x), simd_load_floats(rows[1] + x)),
                         simd_min(simd_load_floats(rows[2] + x), simd_load_floats(rows[3] + x))));
        if (simd_signs((u32x8)(least - nearness)))
            return true;
    }
    return false;
}

/// Fills the used part of a buffer of four-byte pixels, in whole vectors.
SIMD_INLINE void fill_buffer(void *pixels, pixel_range used, u32x8 value)
{
    for (int32_t y = used.top; y <= used.bottom; y++)
        for (int32_t x = used.left; x <= used.right; x += LANES)
            simd_store((uint32_t *)pixels + y * DEPTH_STRIDE + x, value);
}
