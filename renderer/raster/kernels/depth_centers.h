// The first pass: a depth test of the opaque triangles at each pixel's centre. It also lists the
// edges at which one sample may miss something.
#pragma once
#include "renderer/raster/kernels/depth_spans.h"

/// For a group where the triangle lies in the plane of what some pixel shows.
static void settle_ties(depth_buffers *buffers, const pixel_group *group, triangle_id triangle)
{
    triangle_planes planes = planes_from(buffers, 0);
    f32x8 nearness = nearness_at(buffers, &planes, triangle, group->at);
    for (uint32_t lanes = group->lanes; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes), at = group->at + lane;
        float lead = nearness[lane] - buffers->nearness[at], tolerance = planes.tolerance[triangle];
        if (lead > tolerance ||
            (lead >= -tolerance && is_later(buffers, triangle, buffers->triangles[at]))) {
            buffers->nearness[at] = nearness[lane];
            buffers->triangles[at] = triangle;
        }
    }
}

/// The groups' triangles count from `first`.
SIMD_INLINE void test_groups(depth_buffers *buffers, uint32_t count, triangle_id first)
{
    const triangle_planes planes = planes_from(buffers, first);
    for (const pixel_group *group = buffers->groups; group < buffers->groups + count; group++) {
        size_t at = group->at, triangle = group->triangle;
        u32x8 lanes = lanes_of_group(group);
        f32x8 nearness = nearness_at(buffers, &planes, triangle, at),
              before = simd_load_floats(buffers->nearness + at);
        f32x8 lag = before - nearness;
        if (__builtin_expect(
                simd_signs(lanes & (u32x8)(simd_abs(lag) - planes.tolerance[triangle])) != 0, 0)) {
            settle_ties(buffers, group, first + group->triangle);
            continue;
        }
        u32x8 wins = lanes & (u32x8)lag;
        simd_store(buffers->nearness + at, (u32x8)simd_blend_floats(wins, nearness, before));
        simd_store(buffers->triangles + at, simd_blend(wins, simd_of(first + (uint32_t)triangle),
                                                       simd_load(buffers->triangles + at)));
    }
}

SIMD_INLINE f32x8 edge_normal_component(u32x8 across, int axis)
{
    return __builtin_convertvector((i32x8)(across << (24 - 8 * axis)) >> 24, f32x8);
}

/// Lists silhouettes and open borders, which may hide a thin gap or belong to a thin thing; and the
/// sharp edges of triangles under a pixel thick, or so long that even faint steps would catch the
/// eye. Other edges are found as contrast between pixels.
SIMD_INLINE void list_notable_edges(depth_buffers *buffers, const depth_cluster *cluster,
                                    const screen_pack *pack, const pack_edges *edges)
{
    u32x8 from_behind = seen_from_behind(batch_of(buffers, cluster), pack);
    const float max_short_extent = 20;
    f32x8 extent = extent_of(pack);
    u32x8 shows_creases =
        (u32x8)(simd_abs(pack->area) - extent) | (u32x8)(max_short_extent - extent);
    size_t count = buffers->edge_count;
#pragma GCC unroll 3
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        u32x8 across = simd_load(edges->across[from]);
        f32x8 facing = edge_normal_component(across, 0) * cluster->to_eye[0] +
                       edge_normal_component(across, 1) * cluster->to_eye[1] +
                       edge_normal_component(across, 2) * cluster->to_eye[2];
        // A packed normal is less than one unit from the true one.
        f32x8 turns_away =
            flip_signs(facing, from_behind) - (cluster->to_eye_error * EDGE_NORMAL_SCALE + 1);
        uint32_t notable = pack->drawn & simd_signs((u32x8)turns_away | (across & shows_creases));
        const f32x8 parts[EDGE_PARTS] = {[EDGE_FROM_X] = pack->x[from],
                                         [EDGE_FROM_Y] = pack->y[from],
                                         [EDGE_TO_X] = pack->x[to],
                                         [EDGE_TO_Y] = pack->y[to],
                                         [EDGE_NEARNESS] =
                                             simd_max(pack->nearness[from], pack->nearness[to]) +
                                             cluster->silhouette_depth};
#pragma GCC unroll 5
        for (int part = 0; part < EDGE_PARTS; part++)
            simd_store(buffers->edges[part].items + count,
                       simd_permute((u32x8)parts[part], buffers->left_pack.lanes[notable]));
        count += (size_t)__builtin_popcount(notable);
    }
    buffers->edge_count = count;
}

/// Each stage takes all the packs, so that the processor can overlap their long chains of steps.
static void sample_cluster(depth_buffers *buffers, const depth_cluster *cluster, uint32_t wanted,
                           const depth_cluster *next)
{
    screen_pack storage[CLUSTER_PACKS];
    const screen_pack *packs[CLUSTER_PACKS];
    pack_outline outlines[CLUSTER_PACKS];
    uint32_t count = project_cluster(storage, packs, buffers, cluster, wanted), span_count = 0;
    const pack_edges *edges = triangles_of(buffers, batch_of(buffers, cluster))->edges.items;
    for (uint32_t i = 0; cluster->has_notable_edges && i < count; i++)
        list_notable_edges(buffers, cluster, packs[i], edges + packs[i]->index);
    pixel_range reached = buffers->reached;
    for (uint32_t i = 0; i < count; i++) {
        find_outline(outlines + i, packs[i]->x, packs[i]->y, packs[i]->drawn, buffers->tile->used,
                     0);
        reached = pixel_range_union(reached,
                                    range_of_box(boxes_of(buffers, cluster)[packs[i] - storage]));
    }
    buffers->reached = reached;
    triangle_id first = (triangle_id)buffers->records.count;
    uint32_t prefetched = next && !*has_boxes(buffers, next) ? next->pack_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (prefetched)
            prefetch_pack(buffers, next, --prefetched);
        record_pack(buffers, cluster, packs[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (prefetched)
            prefetch_pack(buffers, next, --prefetched);
        span_count = queue_covered(buffers, span_count, outlines + i, i * PACK_TRIANGLES);
    }
    for (uint32_t left; span_count; span_count = left) {
        left = take_groups(buffers, span_count);
        test_groups(buffers, span_count, first);
    }
}

/// False if memory ran out.
static bool sample_centers(depth_buffers *buffers)
{
    fill_buffer(buffers->nearness, buffers->tile->used, (u32x8)simd_of_float(BEHIND_ALL));
    fill_buffer(buffers->triangles, buffers->tile->used, simd_of(0));
    buffers->records.count = buffers->edge_count = 0;
    if (!reserve_triangles(buffers))
        return false;
    memset(buffers->records.items, 0, PACK_TRIANGLES * sizeof *buffers->records.items);
    buffers->records.count = PACK_TRIANGLES;
    for (size_t i = 0, count = buffers->opaque.count; i < count; i++) {
        const depth_cluster *cluster = buffers->opaque.items[i];
        uint32_t wanted = packs_in_tile(buffers, cluster);
        buffers->recorded.items[i] = (recorded_packs){0};
        if (!wanted || !any_below(buffers->nearness, pixels_in_tile(buffers, cluster->pixels),
                                  cluster->nearness + cluster->silhouette_depth))
            continue;
        bool has_room = reserve_triangles(buffers);
        for (int part = 0; part < EDGE_PARTS; part++)
            has_room &= ARRAY_RESERVE(&buffers->edges[part],
                                      buffers->edge_count + 3 * CLUSTER_TRIANGLES + LANES);
        if (!has_room)
            return false;
        triangle_id first = (triangle_id)buffers->records.count;
        sample_cluster(buffers, cluster, wanted,
                       i + 1 < count ? buffers->opaque.items[i + 1] : NULL);
        buffers->recorded.items[i] = (recorded_packs){first, packs_in_tile(buffers, cluster)};
    }
    return true;
}
