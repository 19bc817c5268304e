// The points that the depth path shades, and how their triangles' records are read.
#pragma once
#include "renderer/raster/depth_tiles.h"
#include "renderer/raster/kernels/vectors.h"

/// Eight points, each on a triangle of its own or on none.
typedef struct {
    triangle_id triangles[LANES];
    uint32_t offsets[LANES]; ///< In bytes, of the triangles' records and variations.
    f32x8 x, y;              ///< In the buffers.
    u32x8 masks;             ///< The samples that each stands for.
    const float *nearness;   ///< In the depth buffer; NULL unless they are pixels' centres.
    pixel *colors;           ///< Where the results go.
} surface_points;

SIMD_INLINE void set_triangles(surface_points *points, u32x8 triangles)
{
    simd_store(points->triangles, triangles);
    simd_store(points->offsets, triangles * (uint32_t)sizeof(triangle_record));
}

/// Four words of each lane's record. `first` points to those of the array's first record.
SIMD_INLINE void gather_record_words(u32x8 words[4], const void *first,
                                     const uint32_t offsets[LANES])
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        words[i] = simd_load_halves((const char *)first + offsets[i],
                                    (const char *)first + offsets[i + 4]);
    simd_transpose_halves(words);
}

/// What the triangles' records give at eight points.
typedef struct {
    vec3x8 normal; ///< In the packs' coordinates, and of any length.
    u32x8 fills, batches, numbers;
} record_lanes;

/// It is inlined, so a caller pays only for the fields that it reads.
SIMD_INLINE record_lanes gather_records(const triangle_record *records,
                                        const surface_points *points)
{
    u32x8 base[4], per_x[4], per_y[4];
    gather_record_words(base, records->normal, points->offsets);
    gather_record_words(per_x, records->normal_per_x, points->offsets);
    gather_record_words(per_y, records->normal_per_y, points->offsets);
    f32x8 normal[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        normal[axis] =
            (f32x8)base[axis] + ((f32x8)per_x[axis] * points->x + (f32x8)per_y[axis] * points->y);
    return (record_lanes){{normal[0], normal[1], normal[2]}, base[3], per_x[3], per_y[3]};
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

/// The points' variation_records. Lanes that are not wanted repeat one that is.
typedef struct {
    f32x8 at_origin[VARIATION_PARTS], per_x[VARIATION_PARTS], per_y[VARIATION_PARTS];
} variation_lanes;

SIMD_INLINE void gather_variations(variation_lanes *out, const depth_buffers *buffers,
                                   const shading_job *job)
{
    const uint32_t *offsets = job->points->offsets;
    uint32_t patched[LANES], wanted = simd_signs(job->wanted);
    if (wanted != 0xFF) {
        // The other lanes' own triangles may have no such record.
        simd_store(patched, simd_blend(job->wanted, simd_load(offsets),
                                       simd_of(offsets[__builtin_ctz(wanted)])));
        offsets = patched;
    }
    u32x8 words[3 * VARIATION_PARTS];
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(words); i += 4)
        gather_record_words(words + i, (const float *)buffers->variations.items + i, offsets);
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
