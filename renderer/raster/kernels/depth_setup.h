// Triangle set-up for the depth test, eight triangles at a time, and what both its passes share.
#pragma once
#include "renderer/raster/depth_tiles.h"
#include "renderer/raster/kernels/vectors.h"

// Nearness lies strictly between these.
#define BEHIND_ALL (-0x1p100f)
#define BEFORE_ALL 0x1p100f
#define MAX_SLOPE 0x1p60f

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

/// What takes the differences from a triangle's first corner to the others, in anything that is
/// linear on screen, to its slopes.
typedef struct {
    f32x8 to_x[2], to_y[2];
} slope_weights;

SIMD_INLINE slope_weights find_slope_weights(const screen_pack *pack)
{
    const f32x8 *x = pack->x, *y = pack->y;
    f32x8 per_area = 1 / pack->area;
    return (slope_weights){{(y[2] - y[0]) * per_area, (y[0] - y[1]) * per_area},
                           {(x[0] - x[2]) * per_area, (x[1] - x[0]) * per_area}};
}

SIMD_INLINE f32x8 slope_of(const f32x8 values[3], const f32x8 weights[2])
{
    return (values[1] - values[0]) * weights[0] + (values[2] - values[0]) * weights[1];
}

typedef struct {
    f32x8 x, y;
} pack_slopes;

/// In floats, the products for a long thin triangle cancel so badly that it could leave the plane
/// that it shares with another face.
static void find_slopes_in_doubles(pack_slopes *out, const screen_pack *pack)
{
    f64x8 x[2], y[2], rise[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        x[i] = TO_DOUBLES(pack->x[i + 1]) - TO_DOUBLES(pack->x[0]);
        y[i] = TO_DOUBLES(pack->y[i + 1]) - TO_DOUBLES(pack->y[0]);
        rise[i] = TO_DOUBLES(pack->nearness[i + 1]) - TO_DOUBLES(pack->nearness[0]);
    }
    f32x8 per_area = 1 / __builtin_convertvector(x[0] * y[1] - x[1] * y[0], f32x8);
    out->x = __builtin_convertvector(rise[0] * y[1] - rise[1] * y[0], f32x8) * per_area;
    out->y = __builtin_convertvector(rise[1] * x[0] - rise[0] * x[1], f32x8) * per_area;
}

/// The longer side of each triangle's box.
SIMD_INLINE f32x8 extent_of(const screen_pack *pack)
{
    return simd_max(max_of_three(pack->x) - min_of_three(pack->x),
                    max_of_three(pack->y) - min_of_three(pack->y));
}

/// The planes of the triangles from some one on: see plane_part.
typedef struct {
    float *at_origin, *slope_x, *slope_y, *tolerance, *reach, *nearest, *farthest;
} triangle_planes;

static inline triangle_planes planes_from(const depth_buffers *buffers, size_t first)
{
    const float_array *parts = buffers->planes;
    return (triangle_planes){
        parts[PLANE_AT_ORIGIN].items + first, parts[PLANE_SLOPE_X].items + first,
        parts[PLANE_SLOPE_Y].items + first,   parts[PLANE_TOLERANCE].items + first,
        parts[PLANE_REACH].items + first,     parts[PLANE_NEAREST].items + first,
        parts[PLANE_FARTHEST].items + first};
}

/// For the triangles after the last that has a record.
SIMD_INLINE void store_planes(const depth_buffers *buffers, const screen_pack *pack,
                              const slope_weights *weights)
{
    const depth_layer *layer = buffers->layer;
    const float max_short_extent = 24;
    pack_slopes slopes = {slope_of(pack->nearness, weights->to_x),
                          slope_of(pack->nearness, weights->to_y)};
    if (simd_signs((u32x8)(max_short_extent - extent_of(pack))))
        find_slopes_in_doubles(&slopes, pack);
    // A triangle with no area has NaN or infinity for slopes, which must not reach a result.
    f32x8 slope_x = between(slopes.x, -MAX_SLOPE, MAX_SLOPE),
          slope_y = between(slopes.y, -MAX_SLOPE, MAX_SLOPE);
    f32x8 steepness = simd_abs(slope_x) + simd_abs(slope_y), nearest = max_of_three(pack->nearness);
    // Floats place a corner to within 2^-12 pixel, and hold nearness to 2^-22 of itself. Surfaces
    // within four times what that explains count as one plane.
    f32x8 tolerance = ((steepness + layer->min_slope) * 0x1p-10f + simd_abs(nearest) * 0x1p-20f) *
                      layer->error_scale;
    triangle_planes out = planes_from(buffers, buffers->records.count);
    simd_store(out.at_origin,
               (u32x8)(pack->nearness[0] - (slope_x * pack->x[0] + slope_y * pack->y[0])));
    simd_store(out.slope_x, (u32x8)slope_x);
    simd_store(out.slope_y, (u32x8)slope_y);
    simd_store(out.tolerance, (u32x8)tolerance);
    simd_store(out.reach, (u32x8)(steepness * 0.5f + tolerance));
    simd_store(out.nearest, (u32x8)(nearest + tolerance));
    simd_store(out.farthest, (u32x8)(min_of_three(pack->nearness) - tolerance));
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

SIMD_INLINE u32x8 fills_of_pack(const depth_batch *batch, const cluster_set *set, uint32_t index)
{
    if (!batch->has_own_fills)
        return simd_of(batch->fill);
    u32x8 own = simd_load(set->fills.items[index].colors);
    u32x8 alphas = simd_round(simd_to_float(own >> 24) * batch->own_opacity);
    return simd_blend(simd_are_zero(own), simd_of(batch->fill), alphas << 24 | (own & 0xFFFFFF));
}

/// Writes four words of each of eight records.
SIMD_INLINE void store_record_words(void *first, const f32x8 floats[3], u32x8 last)
{
    u32x8 words[] = {(u32x8)floats[0], (u32x8)floats[1], (u32x8)floats[2], last};
    simd_transpose_halves(words);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        simd_store_halves((char *)first + i * sizeof(triangle_record),
                          (char *)first + (i + 4) * sizeof(triangle_record), words[i]);
}

SIMD_INLINE f32x8 normal_component(const pack_normals *normals, int axis)
{
    return simd_to_float(simd_widen(normals->axes[axis])) - PACK_NORMAL_BIAS;
}

/// The top bit, for each triangle whose back is seen.
SIMD_INLINE u32x8 seen_from_behind(const depth_batch *batch, const screen_pack *pack)
{
    return (u32x8)(pack->area * batch->front) & 0x80000000;
}

/// Room for a cluster's records and planes. False if memory ran out.
static inline bool reserve_triangles(depth_buffers *buffers)
{
    size_t total = buffers->records.count + CLUSTER_TRIANGLES;
    if (total <= buffers->planes[PLANE_PARTS - 1].capacity && total <= buffers->records.capacity &&
        total <= buffers->variations.capacity)
        return true;
    bool has_room = total <= UINT32_MAX / sizeof(triangle_record) && // Their offsets have 32 bits.
                    ARRAY_RESERVE(&buffers->records, total) &&
                    ARRAY_RESERVE(&buffers->variations, total);
    for (int part = 0; part < PLANE_PARTS; part++)
        has_room = has_room && ARRAY_RESERVE(&buffers->planes[part], total);
    return has_room;
}

_Static_assert(sizeof(variation_record) == sizeof(triangle_record),
               "they are stored and gathered alike");

static void store_variations(const depth_buffers *buffers, const depth_batch *batch,
                             const screen_pack *pack, const slope_weights *weights)
{
    f32x8 values[VARIATION_PARTS][3];
    for (uint32_t i = 0; i < 3; i++) {
        vec3x8 own = {0};
        if (batch->variation == DEPTH_VARIES_BY_COLORS) {
            own = color8_of(
                      simd_load(batch->triangles->corner_colors.items[3 * pack->index + i].colors))
                      .rgb;
        } else {
            const pack_uvs *uvs = &batch->triangles->corner_uvs.items[3 * pack->index + i];
            own.x = simd_load_floats(uvs->u);
            own.y = simd_load_floats(uvs->v);
        }
        f32x8 weight = batch->is_perspective ? pack->nearness[i] : simd_of_float(1);
        values[VARIATION_WEIGHT][i] = weight;
        values[VARIATION_U][i] = own.x * weight;
        values[VARIATION_V][i] = own.y * weight;
        values[VARIATION_THIRD][i] = own.z * weight;
    }
    f32x8 words[3 * VARIATION_PARTS];
    for (size_t part = 0; part < VARIATION_PARTS; part++) {
        f32x8 per_x = words[3 * part + 1] = slope_of(values[part], weights->to_x);
        f32x8 per_y = words[3 * part + 2] = slope_of(values[part], weights->to_y);
        words[3 * part] = values[part][0] - (per_x * pack->x[0] + per_y * pack->y[0]);
    }
    char *records = (char *)(buffers->variations.items + buffers->records.count);
    for (size_t i = 0; i < COUNT_OF(words); i += 4)
        store_record_words(records + i * sizeof(float), words + i, (u32x8)words[i + 3]);
}

/// Gives the pack's triangles the next ids, with their planes and their records.
SIMD_INLINE void record_pack(depth_buffers *buffers, const depth_cluster *cluster,
                             const screen_pack *pack)
{
    slope_weights weights = find_slope_weights(pack);
    store_planes(buffers, pack, &weights);
    uint32_t index = pack->index;
    const depth_batch *batch = batch_of(buffers, cluster);
    const cluster_set *set = triangles_of(buffers, batch);
    f32x8 normal[3] = {0}, per_x[3] = {0}, per_y[3] = {0};
    u32x8 signs = seen_from_behind(batch, pack);
    if (batch->shading == DEPTH_SHADE_FLAT) {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            normal[axis] =
                flip_signs(normal_component(&set->face_normals.items[index], axis), signs);
    } else if (batch->shading == DEPTH_SHADE_SMOOTH) {
        // In perspective, a normal times its nearness is linear on screen. Only its direction
        // counts.
        f32x8 scales[3], values[3];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            scales[i] =
                flip_signs(batch->is_perspective ? pack->nearness[i] : simd_of_float(1), signs);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
#pragma GCC unroll 3
            for (uint32_t i = 0; i < 3; i++)
                values[i] =
                    normal_component(&set->corner_normals.items[3 * index + i], axis) * scales[i];
            per_x[axis] = slope_of(values, weights.to_x);
            per_y[axis] = slope_of(values, weights.to_y);
            normal[axis] = values[0] - (per_x[axis] * pack->x[0] + per_y[axis] * pack->y[0]);
        }
    }
    if (batch->variation != DEPTH_VARIES_NOT) {
        slope_weights copy = weights; // Leaves them free to stay in registers.
        store_variations(buffers, batch, pack, &copy);
    }
    triangle_record *records = buffers->records.items + buffers->records.count;
    store_record_words(records->normal, normal, fills_of_pack(batch, set, index));
    store_record_words(records->normal_per_x, per_x, simd_of(cluster->batch));
    store_record_words(records->normal_per_y, per_y, simd_load(set->packs.items[index].numbers));
    bool is_first = buffers->records.count == PACK_TRIANGLES;
    buffers->sole_batch = is_first || buffers->sole_batch == batch ? batch : NULL;
    buffers->records.count += PACK_TRIANGLES;
}

static inline uint64_t place_in_file(const depth_buffers *buffers, triangle_id triangle)
{
    const triangle_record *record = &buffers->records.items[triangle];
    return (uint64_t)buffers->list->depth.batches.items[record->batch].order << 32 | record->number;
}

/// Whether the painter would put `a` over `b`, were they in one plane.
static inline bool is_later(const depth_buffers *buffers, triangle_id a, triangle_id b)
{
    return place_in_file(buffers, a) > place_in_file(buffers, b);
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
