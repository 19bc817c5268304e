// The points that the depth path shades, and how their triangles' records are read.
#pragma once
#include "renderer/raster/depth_tiles.h"
#include "renderer/raster/kernels/vectors.h"

/// Eight points, each on a triangle of its own or on none.
typedef struct {
    triangle_id triangles[LANES];
    f32x8 x, y;            ///< In the buffers.
    u32x8 masks;           ///< The samples that each stands for.
    const float *nearness; ///< In the depth buffer; NULL unless they are pixels' centres.
    pixel *colors;         ///< Where the results go.

    // From the triangles' records.
    f32x8 normal[3];
    u32x8 fills, batches, numbers;
} surface_points;

/// Four words of each lane's record, from `offset` bytes into it.
SIMD_INLINE void gather_record_words(u32x8 words[4], const void *const records[LANES],
                                     size_t offset)
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        words[i] = simd_load_halves((const char *)records[i] + offset,
                                    (const char *)records[i + 4] + offset);
    simd_transpose_halves(words);
}

/// `all` is an array of triangle_record or of variation_record, which are of one size.
SIMD_INLINE void find_records(const void *records[LANES], const void *all,
                              const triangle_id triangles[LANES])
{
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        records[i] = (const triangle_record *)all + triangles[i];
}

SIMD_INLINE void gather_records(const depth_buffers *buffers, surface_points *points)
{
    const void *records[LANES];
    find_records(records, buffers->records.items, points->triangles);
    u32x8 base[4], per_x[4], per_y[4];
    gather_record_words(base, records, offsetof(triangle_record, normal));
    gather_record_words(per_x, records, offsetof(triangle_record, normal_per_x));
    gather_record_words(per_y, records, offsetof(triangle_record, normal_per_y));
    points->fills = base[3];
    points->batches = per_x[3];
    points->numbers = per_y[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        points->normal[axis] =
            (f32x8)base[axis] + ((f32x8)per_x[axis] * points->x + (f32x8)per_y[axis] * points->y);
}

enum {
    POINTS_AT_ONCE = DEPTH_STRIDE / LANES
};

/// Those of eight points that belong to one batch.
typedef struct {
    u32x8 wanted;
    const surface_points *points;
    const depth_batch *batch;
} shading_job;

/// The lanes that it wants are still zero.
SIMD_INLINE void put_job_colors(const shading_job *job, u32x8 colors)
{
    simd_store(job->points->colors, simd_load(job->points->colors) | (colors & job->wanted));
}

/// The points' variation_records. In lanes that are not wanted, they are a wanted
/// one's.
typedef struct {
    f32x8 at_origin[VARIATION_PARTS], per_x[VARIATION_PARTS], per_y[VARIATION_PARTS];
} variation_lanes;

SIMD_INLINE void gather_variations(variation_lanes *out, const depth_buffers *buffers,
                                   const shading_job *job)
{
    const triangle_id *triangles = job->points->triangles;
    triangle_id patched[LANES];
    uint32_t wanted = simd_signs(job->wanted);
    if (wanted != 0xFF) {
        // The other lanes' own triangles may have no such record.
        simd_store(patched, simd_blend(job->wanted, simd_load(triangles),
                                       simd_of(triangles[__builtin_ctz(wanted)])));
        triangles = patched;
    }
    const void *records[LANES];
    find_records(records, buffers->variations.items, triangles);
    u32x8 words[3 * VARIATION_PARTS];
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(words); i += 4)
        gather_record_words(words + i, records, i * sizeof(float));
#pragma GCC unroll 4
    for (size_t part = 0; part < VARIATION_PARTS; part++) {
        out->at_origin[part] = (f32x8)words[3 * part];
        out->per_x[part] = (f32x8)words[3 * part + 1];
        out->per_y[part] = (f32x8)words[3 * part + 2];
    }
}

SIMD_INLINE f32x8 variation_at(const variation_lanes *lanes, variation_part part, f32x8 x, f32x8 y)
{
    return lanes->at_origin[part] + (lanes->per_x[part] * x + lanes->per_y[part] * y);
}

/// What undoes the weight of the values at a point.
SIMD_INLINE f32x8 variation_gain(const variation_lanes *lanes, f32x8 x, f32x8 y)
{
    return 1 / at_least(variation_at(lanes, VARIATION_WEIGHT, x, y), 1e-30f);
}
