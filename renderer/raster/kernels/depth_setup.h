// Triangle set-up: gives each projected triangle its plane, for the depth test, and its record, for
// shading.
#pragma once
#include "renderer/raster/kernels/depth_packs.h"

#define MAX_SLOPE 0x1p60f ///< Far from overflow, even when multiplied by a coordinate.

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
