// Shades the usual batch, one that is matte: see depth_batch. Each stage takes all of a run of
// jobs, so that the processor can overlap their long chains of steps.
#pragma once
#include "renderer/raster/kernels/depth_points.h"
#include "renderer/raster/kernels/shade.h"

/// Jobs of one batch.
typedef struct {
    const shading_job *jobs;
    size_t count;
    f32x8 facings[POINTS_AT_ONCE]; ///< The cosine of the angle to the light.
    u32x8 colors[POINTS_AT_ONCE];  ///< Unlit; each lane is a tempera_color.
} matte_run;

SIMD_INLINE void find_facings(matte_run *run, const triangle_record *records,
                              const depth_batch *batch)
{
    vec3x8 to_light = {simd_of_float(batch->to_light[0]), simd_of_float(batch->to_light[1]),
                       simd_of_float(batch->to_light[2])};
    for (size_t i = 0; i < run->count; i++) {
        record_lanes lanes = gather_records(records, run->jobs[i].points);
        vec3x8 normal = lanes.normal;
        // A triangle with next to no area may give NaN.
        run->facings[i] = at_least(vec3x8_dot(normal, to_light) /
                                       simd_sqrt(at_least(vec3x8_dot(normal, normal), 1e-36f)),
                                   -1);
        run->colors[i] = lanes.fills;
    }
}

/// The place in the colour map. It is quicker if the depth buffer has the weights.
SIMD_INLINE f32x8 find_u(const depth_buffers *buffers, const shading_job *job, bool has_weights)
{
    const surface_points *points = job->points;
    variation_lanes lanes;
    gather_variations(&lanes, buffers, job);
    f32x8 weighted = variation_at(&lanes, VARIATION_U, points->x, points->y);
    return has_weights ? weighted / simd_load_floats(points->nearness)
                       : weighted * variation_gain(&lanes, points->x, points->y);
}

SIMD_INLINE void look_up_colors(matte_run *run, const depth_buffers *buffers,
                                const depth_batch *batch)
{
    const poly_mesh *mesh = batch->surface->mesh;
    uint32_t entries[POINTS_AT_ONCE][LANES];
    float last = (float)(mesh->color_map.count - 1);
    bool has_weights = batch->is_perspective && run->jobs->points->nearness;
    for (size_t i = 0; i < run->count; i++) {
        f32x8 u = has_weights ? find_u(buffers, run->jobs + i, true)
                              : find_u(buffers, run->jobs + i, false);
        simd_store(entries[i], simd_round(between(u, 0, 1) * last));
    }
    const tempera_color *map = mesh->color_map.items;
    for (size_t i = 0; i < run->count; i++)
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++)
            run->colors[i][lane] = map[entries[i][lane]];
}

/// `soft` is NULL for a fixed light. No channel can fall below zero.
SIMD_INLINE void light_run(const matte_run *run, const lighting *view, const soft_light *soft)
{
    f32x8 ambient = simd_of_float(view->ambient), half = simd_of_float(0.5f),
          full = simd_of_float(255);
    vec3x8 direct = vec3x8_scale(vec3x8_of(view->lights[0].color), 1 - ambient);
    for (size_t i = 0; i < run->count; i++) {
        f32x8 facing = run->facings[i];
        illumination light =
            soft ? soft_illumination(soft, facing)
                 : (illumination){.factor = vec3x8_step((vec3x8){ambient, ambient, ambient}, direct,
                                                        positive_part(facing))};
        vec3x8 color = vec3x8_mul(rgb_of(run->colors[i]), light.factor);
        f32x8 added = soft ? light.highlight.x + half : half;
        put_job_colors(run->jobs + i, simd_truncate(simd_min(color.x + added, full)) |
                                          simd_truncate(simd_min(color.y + added, full)) << 8 |
                                          simd_truncate(simd_min(color.z + added, full)) << 16 |
                                          PIXEL_ALPHA);
    }
}

/// Up to POINTS_AT_ONCE jobs, all of one batch.
static void shade_matte_jobs(const depth_buffers *buffers, const shading_job *jobs, size_t count)
{
    const depth_batch *batch = jobs->batch;
    const surface *placed = batch->surface;
    matte_run run;
    run.jobs = jobs;
    run.count = count;
    find_facings(&run, buffers->records.items, batch);
    if (batch->variation != DEPTH_VARIES_NOT)
        look_up_colors(&run, buffers, batch);
    if (placed->lights->kind != WORLD_LIGHT_SOFT)
        light_run(&run, placed->lights, NULL);
    else if (placed->shading == SHADING_FLAT)
        light_run(&run, placed->lights, &SOFT_ON_FLAT);
    else
        light_run(&run, placed->lights, &SOFT_ON_CURVED);
}
