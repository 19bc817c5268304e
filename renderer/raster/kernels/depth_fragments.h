// The second pass, for marked pixels and those with glass: an A-buffer (Carpenter, 1984). Each
// triangle leaves a fragment with a mask of the 32 samples that it covers, which are the painter's.
// Where fragments overlap, their planes are compared at each sample.
#pragma once
#include "renderer/raster/kernels/depth_spans.h"
#include "renderer/raster/kernels/sample_places.h"

#define ALL_SAMPLES UINT32_MAX

/// Behind this much glass, nothing changes a pixel by half a level.
static const float MIN_VISIBLE_TRANSMITTANCE = 1.0f / 512;

/// Pineda's edge functions (1988) of a cluster's triangles, in whole numbers: none is negative
/// inside. The two triangles at an edge have exactly opposite ones.
typedef struct {
    uint32_t gradients[3][CLUSTER_TRIANGLES]; ///< x and y, signed, in 16 bits each.
    int32_t offsets[3][CLUSTER_TRIANGLES];
} edge_functions;

enum {
    /// Samples lie at odd multiples of this fraction of a pixel, but for their nudge.
    SAMPLE_GRID = 2 * SAMPLES,
    MAX_GRADIENT = 1 << 14,
};

#define GRID_PLACE(line) \
    ((uint32_t)(2 * (9 * (line) % SAMPLES) + 1) | (uint32_t)(2 * (line) + 1) << 16)

/// From the pixel's top left corner: x, and above it y.
static const uint32_t samples_on_grid[SAMPLES] = {EACH_LINE(GRID_PLACE)};

SIMD_INLINE i32x8 truncate_signed(f32x8 x)
{
    return __builtin_convertvector(x, i32x8);
}

SIMD_INLINE void find_edge_functions(edge_functions *out, const screen_pack *pack, uint32_t first)
{
    // Further inside or outside than any pixel of the tile can undo.
    const float max_value = 1 << 29;
    u32x8 orientation = (u32x8)pack->area & 0x80000000;
#pragma GCC unroll 3
    for (int from = 0; from < 3; from++) {
        f32x8 from_x = pack->x[from], from_y = pack->y[from], to_x = pack->x[(from + 1) % 3],
              to_y = pack->y[(from + 1) % 3];
        f32x8 scale = flip_signs(
            MAX_GRADIENT /
                at_least(simd_max(simd_abs(from_y - to_y), simd_abs(to_x - from_x)), 0x1p-30f),
            orientation);
        i32x8 per_x = truncate_signed((from_y - to_y) * scale),
              per_y = truncate_signed((to_x - from_x) * scale);
        // The rounded gradient turns the edge about a pixel that is near it, or at least in the
        // tile.
        i32x8 column = truncate_signed(between((from_x + to_x) * 0.5f, 0, DEPTH_STRIDE));
        i32x8 row = truncate_signed(between((from_y + to_y) * 0.5f, 0, DEPTH_ROWS));
        f32x8 x = simd_to_float((u32x8)column) + SAMPLE_NUDGE_X,
              y = simd_to_float((u32x8)row) + (float)SAMPLE_NUDGE_Y;
        f32x8 value = ((from_x - x) * (to_y - y) - (to_x - x) * (from_y - y)) * scale * SAMPLE_GRID;
        u32x8 gradients = ((u32x8)per_x & 0xFFFF) | (u32x8)per_y << 16;
        u32x8 center =
            ((u32x8)column | (u32x8)row << 16) * SAMPLE_GRID + (SAMPLE_GRID / 2) * 0x10001;
        simd_store(out->gradients[from] + first, gradients);
        simd_store(out->offsets[from] + first,
                   (u32x8)truncate_signed(between(value, -max_value, max_value)) -
                       simd_dot_halves(gradients, center));
    }
}

SIMD_INLINE uint32_t coverage_mask(const edge_functions *edges, size_t triangle, uint32_t at)
{
    u32x8 corner = simd_of((at % DEPTH_STRIDE | at / DEPTH_STRIDE << 16) * SAMPLE_GRID);
    uint32_t outside = 0;
#pragma GCC unroll 4
    for (int first = 0; first < SAMPLES; first += LANES) {
        u32x8 places = corner + simd_load(samples_on_grid + first), signs = simd_of(0);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            signs |= simd_dot_halves(places, simd_of(edges->gradients[i][triangle])) +
                     (uint32_t)edges->offsets[i][triangle];
        outside |= simd_signs(signs) << first;
    }
    return ~outside;
}

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline float nearness_at_center(const depth_buffers *buffers, const triangle_planes *planes,
                                       size_t triangle, size_t at)
{
    return planes->at_origin[triangle] +
           planes->slope_y[triangle] * buffers->whole_numbers[at / DEPTH_STRIDE] +
           planes->slope_x[triangle] * buffers->whole_numbers[at % DEPTH_STRIDE];
}

/// The samples at which fragment `a` is in front of `b`, whether or not they cover them.
static inline uint32_t samples_in_front(const depth_buffers *buffers, uint32_t a, uint32_t b)
{
    const fragment_set *all = buffers->fragments;
    triangle_planes planes = planes_from(buffers, 0);
    triangle_id own = all->triangles[a], other = all->triangles[b];
    // Triangles in one plane have the same slope, and an edge-on one must not tie with all it
    // meets.
    float tolerance = lesser(planes.tolerance[own], planes.tolerance[other]);
    float lag = nearness_at_center(buffers, &planes, other, all->pixels[a]) -
                nearness_at_center(buffers, &planes, own, all->pixels[a]);
    if (fabsf(lag) > planes.reach[own] + planes.reach[other])
        return lag < 0 ? ALL_SAMPLES : 0;
    lag += is_later(buffers, own, other) ? -tolerance : tolerance;
    float slope_x = planes.slope_x[own] - planes.slope_x[other],
          slope_y = planes.slope_y[own] - planes.slope_y[other];
    uint32_t behind = 0;
#pragma GCC unroll 4
    for (int i = 0; i < SAMPLES; i += LANES)
        behind |= simd_signs(simd_less(simd_load_floats(sample_xs + i) * slope_x +
                                           simd_load_floats(sample_ys + i) * slope_y,
                                       simd_of_float(lag)))
                  << i;
    return ~behind;
}

#define EMPTY_LIST ((fragment_list){.transmittance = 1, .farthest = BEFORE_ALL})

/// Writes a fragment after the last, without counting it in. Returns its index.
SIMD_INLINE uint32_t draft_fragment(fragment_set *all, triangle_id triangle, uint32_t at,
                                    uint32_t mask)
{
    uint32_t index = all->count;
    all->masks[index] = mask;
    all->triangles[index] = triangle;
    all->pixels[index] = at;
    return index;
}

/// Opaque fragments never share a sample: the one behind gives it up.
static void settle_overlaps(depth_buffers *buffers, uint32_t added, uint32_t last)
{
    fragment_set *all = buffers->fragments;
    for (uint32_t other = last; other; other = all->earlier[other])
        if (all->masks[other] & all->masks[added]) {
            all->masks[other] &= ~(all->masks[added] & samples_in_front(buffers, added, other));
            all->masks[added] &= ~all->masks[other];
        }
}

/// `farthest` is that of its whole triangle.
SIMD_INLINE void keep_opaque_fragment(depth_buffers *buffers, triangle_id triangle, uint32_t at,
                                      uint32_t mask, float farthest)
{
    fragment_set *all = buffers->fragments;
    fragment_list *list = &buffers->lists[at];
    uint32_t added = draft_fragment(all, triangle, at, mask), covered = list->covered;
    if (mask & covered) {
        settle_overlaps(buffers, added, list->opaque);
        if (!all->masks[added])
            return;
    }
    all->earlier[added] = list->opaque;
    all->count = added + 1;
    list->opaque = added;
    list->covered = covered |= mask;
    list->farthest = farthest = lesser(list->farthest, farthest);
    // Whether it is full cannot be predicted, so a table takes the place of a branch.
    static const float limits[] = {BEHIND_ALL, BEFORE_ALL};
    buffers->cutoff[at] = lesser(farthest, limits[covered == ALL_SAMPLES]);
}

/// Under glass, a pixel that is not marked has one opaque fragment: what its centre showed.
static void start_list_from_center(depth_buffers *buffers, uint32_t at)
{
    buffers->listed[buffers->listed_count++] = (uint16_t)at;
    buffers->lists[at] = EMPTY_LIST;
    buffers->has_list[at / LANES] |= (uint8_t)(1 << at % LANES);
    if (!buffers->triangles[at])
        return;
    uint32_t center = buffers->lists[at].opaque =
        draft_fragment(buffers->fragments, buffers->triangles[at], at, ALL_SAMPLES);
    buffers->fragments->earlier[center] = 0;
    buffers->fragments->count++;
}

/// Raises the pixel's cutoff once its glass lets too little through to matter.
static inline void count_glass(depth_buffers *buffers, uint32_t added, uint32_t at,
                               float transmittance)
{
    fragment_list *list = &buffers->lists[at];
    list->farthest = lesser(list->glass ? list->farthest : BEFORE_ALL,
                            buffers->fragments->ranges[added].farthest);
    list->layer_mask |= buffers->fragments->masks[added];
    list->layer_transmittance = greater(list->layer_transmittance, transmittance);
    if (list->layer_mask != ALL_SAMPLES)
        return;
    list->transmittance *= list->layer_transmittance;
    list->layer_mask = 0;
    list->layer_transmittance = 0;
    if (list->transmittance < MIN_VISIBLE_TRANSMITTANCE)
        buffers->cutoff[at] = greater(buffers->cutoff[at], list->farthest);
}

/// All the opaque fragments are there already.
SIMD_INLINE void keep_glass_fragment(depth_buffers *buffers, const triangle_planes *planes,
                                     triangle_id triangle, uint32_t at, uint32_t mask,
                                     float transmittance)
{
    fragment_set *all = buffers->fragments;
    if (!(buffers->has_list[at / LANES] >> at % LANES & 1))
        start_list_from_center(buffers, at);
    uint32_t added = draft_fragment(all, triangle, at, mask);
    fragment_list *list = &buffers->lists[at];
    for (uint32_t other = list->opaque; other; other = all->earlier[other])
        if (all->masks[other] & all->masks[added])
            all->masks[added] &= ~all->masks[other] | samples_in_front(buffers, added, other);
    if (!all->masks[added])
        return;
    float center = nearness_at_center(buffers, planes, triangle, at),
          reach = planes->reach[triangle];
    all->ranges[added] = (nearness_range){lesser(center + reach, planes->nearest[triangle]),
                                          greater(center - reach, planes->farthest[triangle])};
    count_glass(buffers, added, at, transmittance);
    all->earlier[added] = list->glass;
    list->glass = all->count++;
}

/// A cluster, ready for the second pass.
typedef struct {
    edge_functions edges;
    triangle_id first;
    float transmittance;
} fragment_source;

enum {
    GROUPS_AT_ONCE = 64
};

_Static_assert(2 * GROUPS_AT_ONCE * LANES <= SPARE_FRAGMENTS,
               "each pixel adds at most two fragments");

SIMD_INLINE void add_group_fragments(depth_buffers *buffers, const fragment_source *source,
                                     const pixel_group *groups, uint32_t count, bool is_glass)
{
    const triangle_planes planes = planes_from(buffers, 0);
    uint32_t candidates[(GROUPS_AT_ONCE + 1) * LANES], masks[GROUPS_AT_ONCE * LANES], found = 0;
    for (const pixel_group *group = groups; group < groups + count; group++) {
        size_t triangle = source->first + group->triangle;
        f32x8 nearest = simd_of_float(planes.nearest[triangle]);
        if (is_glass)
            nearest = simd_min(nearness_at(buffers, &planes, triangle, group->at) +
                                   planes.reach[triangle],
                               nearest);
        uint32_t lanes =
            group->lanes &
            simd_signs((u32x8)(simd_load_floats(buffers->cutoff + group->at) - nearest));
        simd_store(candidates + found,
                   simd_permute(simd_truncate(LANE_NUMBERS), buffers->left_pack.lanes[lanes]) +
                       (group->at | (uint32_t)group->triangle << 16));
        found += (uint32_t)__builtin_popcount(lanes);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found; i++) {
        uint32_t candidate = candidates[i],
                 mask = coverage_mask(&source->edges, candidate >> 16, candidate & 0xFFFF);
        candidates[kept] = candidate;
        masks[kept] = mask;
        kept += mask != 0;
    }
    for (uint32_t i = 0; i < kept; i++) {
        triangle_id triangle = source->first + (candidates[i] >> 16);
        if (is_glass)
            keep_glass_fragment(buffers, &planes, triangle, candidates[i] & 0xFFFF, masks[i],
                                source->transmittance);
        else
            keep_opaque_fragment(buffers, triangle, candidates[i] & 0xFFFF, masks[i],
                                 planes.farthest[triangle]);
    }
}

/// Leaves in `groups` only those with a marked pixel, and returns their count.
SIMD_INLINE uint32_t keep_marked_groups(depth_buffers *buffers, uint32_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const pixel_group *group = &buffers->groups[i];
        bool is_marked = group->lanes & buffers->marks[group->at / LANES];
        memmove(&buffers->groups[kept], group, sizeof *group); // As one word, not field by field.
        kept += is_marked;
    }
    return (uint32_t)kept;
}

/// Whether some pixel is marked in a range that is not empty, or in the groups that it reaches.
SIMD_INLINE bool any_marked(const depth_buffers *buffers, pixel_range range)
{
    const uint32_t *above = buffers->marks_before[range.top],
                   *below = buffers->marks_before[range.bottom + 1];
    int32_t left = range.left / LANES, end = range.right / LANES + 1;
    return below[end] - below[left] > above[end] - above[left];
}

/// Those of the `wanted` packs that have a marked pixel near them.
SIMD_INLINE uint32_t packs_near_marks(const depth_buffers *buffers, const depth_cluster *cluster,
                                      uint32_t wanted)
{
    const pack_box *boxes = boxes_of(buffers, cluster);
    for (uint32_t left = *has_boxes(buffers, cluster) ? wanted : 0; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        wanted ^= (uint32_t)!any_marked(buffers, pixels_in_tile(buffers, range_of_box(boxes[i])))
                  << i;
    }
    return wanted;
}

/// Sets up the `wanted` packs, and returns the count of their spans.
static uint32_t queue_cluster(depth_buffers *buffers, const depth_cluster *cluster, uint32_t wanted,
                              recorded_packs recorded, fragment_source *source)
{
    screen_pack storage[CLUSTER_PACKS];
    const screen_pack *packs[CLUSTER_PACKS];
    pack_outline outlines[CLUSTER_PACKS];
    uint32_t count = project_cluster(storage, packs, buffers, cluster, wanted), span_count = 0;
    for (uint32_t i = 0; i < count; i++)
        find_outline(outlines + i, packs[i]->x, packs[i]->y, packs[i]->drawn, buffers->tile->used,
                     0.5f);
    source->first = recorded.first ? recorded.first : (triangle_id)buffers->records.count;
    source->transmittance = batch_of(buffers, cluster)->max_transmittance;
    uint32_t firsts[CLUSTER_PACKS]; // Each pack's first triangle, from the source's.
    for (uint32_t i = 0; i < count; i++) {
        uint32_t earlier = recorded.packs & ((1u << (packs[i] - storage)) - 1);
        firsts[i] = (recorded.first ? (uint32_t)__builtin_popcount(earlier) : i) * PACK_TRIANGLES;
        if (!recorded.first)
            record_pack(buffers, cluster, packs[i]);
        find_edge_functions(&source->edges, packs[i], firsts[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        span_count = queue_touched(buffers, span_count, outlines + i, firsts[i]);
    return span_count;
}

/// It stops once there are MAX_FRAGMENTS. False if memory ran out.
SIMD_INLINE bool add_cluster_fragments(depth_buffers *buffers, const depth_cluster *cluster,
                                       recorded_packs recorded, bool is_glass)
{
    pixel_range pixels = pixels_in_tile(buffers, cluster->pixels);
    if (pixels.left > pixels.right || pixels.top > pixels.bottom ||
        (!is_glass && !any_marked(buffers, pixels)) ||
        !any_below(buffers->cutoff, pixels, cluster->nearness))
        return true;
    uint32_t wanted = packs_in_tile(buffers, cluster);
    wanted = is_glass ? wanted : packs_near_marks(buffers, cluster, wanted);
    if (!wanted)
        return true;
    if (!reserve_triangles(buffers))
        return false;
    fragment_source source;
    for (uint32_t count = queue_cluster(buffers, cluster, wanted, recorded, &source), left; count;
         count = left) {
        left = take_groups(buffers, count);
        count = is_glass ? count : keep_marked_groups(buffers, count);
        for (uint32_t i = 0; i < count && buffers->fragments->count < MAX_FRAGMENTS;
             i += GROUPS_AT_ONCE)
            add_group_fragments(buffers, &source, buffers->groups + i,
                                count - i < GROUPS_AT_ONCE ? count - i : GROUPS_AT_ONCE, is_glass);
    }
    return true;
}
