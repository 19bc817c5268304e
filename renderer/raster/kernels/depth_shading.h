// Deferred shading: colours the points at which the depth test has found triangles.
#pragma once
#include "renderer/raster/kernels/depth_fragments.h"
#include "renderer/raster/kernels/depth_matte.h"

SIMD_INLINE f32x8 turn_normal(const float row[3], vec3x8 normal)
{
    return vec3x8_dot(normal, vec3x8_of((vec3f){row[0], row[1], row[2]}));
}

/// In the picture.
SIMD_INLINE vec2x8 places_of(const depth_buffers *buffers, const surface_points *points)
{
    return (vec2x8){points->x + ((float)buffers->left + 0.5f),
                    points->y + ((float)buffers->top + 0.5f)};
}

static u32x8 shade_from_facets(const depth_buffers *buffers, const depth_batch *batch,
                               const surface_points *points, u32x8 numbers, u32x8 wanted)
{
    // Other lanes repeat a wanted one, so that no ray goes far from the rest.
    int first = __builtin_ctz(simd_signs(wanted));
    vec2x8 at = places_of(buffers, points);
    u32x8 facets = simd_blend(wanted, numbers, simd_of(numbers[first])) >> FAN_BITS;
    return shade_facets(batch->surface, facets,
                        simd_blend_floats(wanted, at.x, simd_of_float(at.x[first])),
                        simd_blend_floats(wanted, at.y, simd_of_float(at.y[first])),
                        simd_to_float(count_bits(points->masks)) / SAMPLES);
}

/// In eye space.
static void find_positions(vec3x8 *out, const depth_buffers *buffers, const depth_batch *batch,
                           const surface_points *points, u32x8 wanted)
{
    triangle_planes planes = planes_from(buffers, 0);
    f32x8 nearness = simd_of_float(1);
    for (int i = 0; i < LANES; i++) {
        triangle_id own = points->triangles[i];
        if (wanted[i])
            nearness[i] = planes.at_origin[own] + planes.slope_x[own] * points->x[i] +
                          planes.slope_y[own] * points->y[i];
    }
    f32x8 depth = batch->is_perspective ? batch->to_depth / nearness : batch->to_depth * nearness;
    vec2x8 at = places_of(buffers, points);
    *out = point_at_depth(batch->surface, at.x, at.y, depth);
}

static inline bool needs_positions(const surface *placed)
{
    return placed->material.gloss > 0 || placed->lights->has_point_light;
}

/// Multiplies the colours by the corners', a colour map's or a texture's.
static void vary_colors(color8 *colors, const depth_buffers *buffers, const shading_job *job)
{
    // Other lanes repeat a wanted one, so that they do not widen the texture's filter.
    const surface_points *points = job->points;
    int first = __builtin_ctz(simd_signs(job->wanted));
    f32x8 x = simd_blend_floats(job->wanted, points->x, simd_of_float(points->x[first]));
    f32x8 y = simd_blend_floats(job->wanted, points->y, simd_of_float(points->y[first]));
    variation_lanes lanes;
    gather_variations(&lanes, buffers, job);
    f32x8 gain = variation_gain(&lanes, x, y), u = variation_at(&lanes, VARIATION_U, x, y) * gain,
          v = variation_at(&lanes, VARIATION_V, x, y) * gain;
    const surface *placed = job->batch->surface;
    if (job->batch->variation == DEPTH_VARIES_BY_COLORS)
        *colors =
            color8_mul(*colors, (color8){{u, v, variation_at(&lanes, VARIATION_THIRD, x, y) * gain},
                                         simd_of_float(1)});
    if (surface_has_color_map(placed))
        *colors = color8_mul(*colors, read_color_map(placed->mesh, u));
    if (!placed->material.texture.picture)
        return;
    // The derivatives follow from the quotient rule.
    f32x8 u_gain = gain * placed->repeats.u, v_gain = gain * placed->repeats.v, texels_spanned;
    const f32x8 *per_x = lanes.per_x, *per_y = lanes.per_y;
    texture_footprint footprint = {{u * placed->repeats.u, v * placed->repeats.v},
                                   {(per_x[VARIATION_U] - u * per_x[VARIATION_WEIGHT]) * u_gain,
                                    (per_x[VARIATION_V] - v * per_x[VARIATION_WEIGHT]) * v_gain},
                                   {(per_y[VARIATION_U] - u * per_y[VARIATION_WEIGHT]) * u_gain,
                                    (per_y[VARIATION_V] - v * per_y[VARIATION_WEIGHT]) * v_gain}};
    *colors =
        color8_mul(*colors, read_texture(&placed->material.texture, &footprint, &texels_spanned));
}

/// The normals of `lanes` are in eye space here, and of length 1.
static u32x8 shade_job(const depth_buffers *buffers, const shading_job *job,
                       const record_lanes *lanes)
{
    const depth_batch *batch = job->batch;
    u32x8 fills = lanes->fills;
    if (batch->shading == DEPTH_SHADE_NOT && batch->variation == DEPTH_VARIES_NOT)
        return (fills & 0xFF00FF00) | (fills >> 16 & 0xFF) | (fills & 0xFF) << 16;
    if (batch->shading == DEPTH_SHADE_FACETS)
        return shade_from_facets(buffers, batch, job->points, lanes->numbers, job->wanted);
    color8 colors = color8_of(fills);
    if (batch->variation != DEPTH_VARIES_NOT)
        vary_colors(&colors, buffers, job);
    if (batch->shading == DEPTH_SHADE_NOT)
        return pack_colors(batch->surface, colors);
    lit_points lit = {lanes->normal, lanes->normal};
    if (needs_positions(batch->surface))
        find_positions(&lit.position, buffers, batch, job->points, job->wanted);
    return shade_fragments(batch->surface, &lit, colors);
}

/// Up to POINTS_AT_ONCE jobs, all of one batch.
static void shade_jobs(const depth_buffers *buffers, const shading_job *jobs, size_t count)
{
    const float(*rows)[3] = jobs->batch->normals_to_eye;
    record_lanes all[POINTS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        all[i] = gather_records(buffers->records.items, jobs[i].points);
        vec3x8 normal = all[i].normal;
        all[i].normal =
            vec3x8_unit((vec3x8){turn_normal(rows[0], normal), turn_normal(rows[1], normal),
                                 turn_normal(rows[2], normal)});
    }
    for (size_t i = 0; i < count; i++)
        put_job_colors(jobs + i, shade_job(buffers, jobs + i, all + i));
}

/// Appends a job for each batch among the points, and returns the new end.
SIMD_INLINE shading_job *list_jobs(shading_job *end, const depth_buffers *buffers,
                                   const surface_points *points, const depth_batch *sole_batch)
{
    u32x8 waiting = ~simd_are_zero(simd_load(points->triangles));
    if (sole_batch) {
        *end = (shading_job){waiting, points, sole_batch};
        return end + !simd_all_zero(waiting);
    }
    u32x8 batches = gather_records(buffers->records.items, points).batches;
    for (uint32_t left; (left = simd_signs(waiting)); waiting &= ~end++->wanted) {
        uint32_t batch = batches[__builtin_ctz(left)];
        *end = (shading_job){waiting & simd_are_zero(batches ^ batch), points,
                             buffers->list->depth.batches.items + batch};
    }
    return end;
}

/// Up to POINTS_AT_ONCE of them. Lanes with no triangle give zero.
static void shade_points(const depth_buffers *buffers, const surface_points *all, size_t count)
{
    const depth_batch *sole_batch = buffers->sole_batch;
    shading_job jobs[POINTS_AT_ONCE * LANES], *end = jobs;
    for (const surface_points *points = all; points < all + count; points++) {
        simd_store(points->colors, simd_of(0));
        end = list_jobs(end, buffers, points, sole_batch);
    }
    for (const shading_job *first = jobs, *job = jobs; first < end; first = job) {
        for (job = sole_batch ? end : job; job < end && job->batch == first->batch;)
            job++;
        if (first->batch->is_matte)
            shade_matte_jobs(buffers, first, (size_t)(job - first));
        else
            shade_jobs(buffers, first, (size_t)(job - first));
    }
}

static inline bool has_one_color(const depth_buffers *buffers, triangle_id triangle)
{
    if (!triangle)
        return true;
    const depth_batch *batch =
        &buffers->list->depth.batches.items[buffers->records.items[triangle].batch];
    if (batch->variation != DEPTH_VARIES_NOT)
        return false;
    return batch->shading == DEPTH_SHADE_NOT ||
           (batch->shading == DEPTH_SHADE_FLAT && !needs_positions(batch->surface));
}

static void shade_centers(depth_buffers *buffers)
{
    pixel_range used = buffers->tile->used;
    surface_points run[POINTS_AT_ONCE];
    for (int32_t y = used.top; y <= used.bottom; y++) {
        const triangle_id *triangles = buffers->triangles + y * DEPTH_STRIDE;
        pixel *colors = buffers->tile->colors + y * DEPTH_STRIDE;
        size_t count = 0;
        for (int32_t x = used.left; x <= used.right; x += LANES) {
            // Where the row above shows the same flat triangles, or none, it has the colours.
            u32x8 seen = simd_load(triangles + x);
            if (y > used.top &&
                simd_all_zero((seen ^ triangles[x]) |
                              (seen ^ simd_load(triangles + x - DEPTH_STRIDE))) &&
                has_one_color(buffers, triangles[x])) {
                simd_store(colors + x, simd_load(colors + x - DEPTH_STRIDE));
                continue;
            }
            surface_points *points = run + count++;
            set_triangles(points, seen);
            points->x = simd_load_floats(buffers->whole_numbers + x);
            points->y = simd_of_float(buffers->whole_numbers[y]);
            points->masks = simd_of(ALL_SAMPLES);
            points->nearness = buffers->nearness + y * DEPTH_STRIDE + x;
            points->colors = colors + x;
        }
        shade_points(buffers, run, count);
    }
}

/// The index of each lane's only bit: the exponent of its float.
SIMD_INLINE u32x8 index_of_bit(u32x8 bits)
{
    return ((u32x8) __builtin_convertvector((i32x8)bits, f32x8) >> 23 & 0xFF) - 127;
}

/// A fragment is shaded midway between its highest and lowest samples, which lies in its triangle.
SIMD_INLINE void place_fragments(surface_points *points, u32x8 masks, u32x8 pixels)
{
    // Dropping the bit after the top one keeps the conversion from rounding up.
    u32x8 first = index_of_bit(masks & -masks),
          last = index_of_bit((masks & ~(masks >> 1)) >> 1) + 1;
    last = simd_blend(last, simd_of(0), last);
    u32x8 columns = 9 * first % SAMPLES + 9 * last % SAMPLES,
          is_partial = ~simd_are_zero(~masks) & ~simd_are_zero(masks);
    f32x8 x = simd_to_float((columns + 1) & is_partial) * (0.5f / SAMPLES) - 0.5f,
          y = simd_to_float((first + last + 1) & is_partial) * (0.5f / SAMPLES) - 0.5f;
    points->x =
        simd_to_float(pixels % DEPTH_STRIDE) + (f32x8)((u32x8)(x + SAMPLE_NUDGE_X) & is_partial);
    points->y = simd_to_float(pixels / DEPTH_STRIDE) +
                (f32x8)((u32x8)(y + (float)SAMPLE_NUDGE_Y) & is_partial);
    points->masks = masks;
    points->nearness = NULL;
}

static void shade_listed_fragments(depth_buffers *buffers)
{
    fragment_set *all = buffers->fragments;
    simd_store(all->masks + all->count, simd_of(0));
    simd_store(all->pixels + all->count, simd_of(0));
    simd_store(all->triangles + all->count, simd_of(0));
    surface_points run[POINTS_AT_ONCE];
    for (uint32_t first = 1; first < all->count;) {
        size_t count = 0;
        for (; first < all->count && count < POINTS_AT_ONCE; first += LANES, count++) {
            u32x8 masks = simd_load(all->masks + first);
            place_fragments(run + count, masks, simd_load(all->pixels + first));
            set_triangles(run + count, simd_load(all->triangles + first) & ~simd_are_zero(masks));
            run[count].colors = all->colors + first;
        }
        shade_points(buffers, run, count);
    }
}
