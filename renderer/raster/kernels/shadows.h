// Traces shadows for eight pixels at once. Each pixel sends a beam toward the light: it starts as
// the pixel's footprint on its face, and widens as much as the light is wide. So one test gives
// both antialiased sharp shadows and soft ones.
//
// The beam's cross-section is a disc, sampled at 30 places along each of a few diameters. There are
// three ways to find the samples that are blocked, and light_reaching takes the cheapest:
// - Where no silhouette touches the beam, its middle ray decides for all of them.
// - Each occluder sets bits in a mask for each diameter, so overlaps do not count twice (after
//   Schwarz and Stamminger, "Bitmask Soft Shadows", 2007).
// - A wide beam may hold thousands of occluders. Then the middle ray counts the layers that it
//   meets, and each silhouette edge changes that count for the samples beyond it (after Laine and
//   others, "Soft Shadow Volumes for Ray Tracing", 2005).
#pragma once
#include "renderer/raster/kernels/shadow_beams.h"

enum {
    SHARP_DIAMETERS = 4,
    SOFT_DIAMETERS = 16,
    DIAMETER_BITS = 30,
    DIAMETER_BLOCKED = (1 << DIAMETER_BITS) - 1,
    LAYER_BITS = 5,      ///< Layers are counted modulo 32.
    FEW_SILHOUETTES = 5, ///< With more faces on them than this, counting layers is quicker.
};

/// For angles of 5.625 degrees and then every 11.25 more, none of which is a likely edge's.
static const float diameter_cosines[SOFT_DIAMETERS] = {
    0.99518473f,  0.95694034f,  0.88192126f,  0.77301045f,  0.63439328f,  0.47139674f,
    0.29028468f,  0.09801714f,  -0.09801714f, -0.29028468f, -0.47139674f, -0.63439328f,
    -0.77301045f, -0.88192126f, -0.95694034f, -0.99518473f};

static inline float diameter_sine(int angle)
{
    return fabsf(diameter_cosines[(angle + SOFT_DIAMETERS / 2) % SOFT_DIAMETERS]);
}

/// The lanes whose middle ray is blocked, with `blocked` those that need no test. Faces that share
/// an edge get exactly opposite values for it, so no ray slips between them.
static u32x8 trace_rays(const shadow_tree *tree, const beams *rays, const beam_bounds *bounds,
                        u32x8 blocked)
{
    tree_walk walk;
    begin_walk(&walk, tree, bounds, false);
    for (const occluder *face; simd_signs(blocked) != 0xFF && (face = next_occluder(&walk));) {
        occluder_view view;
        view_occluder(&view, rays, face);
        f32x8 least = simd_of_float(0), sum = least;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            vec3x8 a = view.corners[i], b = view.corners[(i + 1) % 4];
            f32x8 inside = flip_signs(a.x * b.y - a.y * b.x, view.signs);
            least = simd_min(inside, least);
            sum += inside;
        }
        blocked |= simd_less(simd_of_float(0), sum) & ~simd_less(least, simd_of_float(0)) &
                   ~view.behind_light;
    }
    return blocked;
}

/// The samples (s, t) of the unit disc at which middle + s * per[0] + t * per[1] is above zero.
typedef struct {
    f32x8 middle, per[2];
} half_plane;

/// How a corner's place, as a sample sees it, moves with one of the sample's coordinates.
SIMD_INLINE vec2x8 parallax(const beams *rays, vec3x8 corner, int axis)
{
    return (vec2x8){rays->radii_seen[axis].x + corner.z * rays->widening[axis].x,
                    rays->radii_seen[axis].y + corner.z * rays->widening[axis].y};
}

SIMD_INLINE half_plane inside_edge(const beams *rays, vec3x8 from, vec3x8 to, u32x8 signs)
{
    vec2x8 a = {from.x, from.y}, b = {to.x, to.y};
    half_plane inside = {.middle = flip_signs(vec2x8_cross(a, b), signs)};
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++)
        inside.per[axis] = flip_signs(vec2x8_cross(b, parallax(rays, from, axis)) -
                                          vec2x8_cross(a, parallax(rays, to, axis)),
                                      signs);
    return inside;
}

/// The samples that start on the same side of the occluder's plane as the middle one.
SIMD_INLINE half_plane under_plane(const beams *rays, const occluder *face,
                                   const occluder_view *view)
{
    vec3x8 normal = vec3x8_of(face->normal);
    return (half_plane){view->distance,
                        {flip_signs(-vec3x8_dot(normal, rays->radii[0]), view->signs),
                         flip_signs(-vec3x8_dot(normal, rays->radii[1]), view->signs)}};
}

/// An occluder's part of each disc.
typedef struct {
    half_plane limits[5]; ///< Only those that cross some disc.
    int limit_count;
    u32x8 missed; ///< The lanes that it leaves alone.
} disc_region;

SIMD_INLINE void add_limit(disc_region *region, half_plane limit)
{
    u32x8 is_clear = simd_less(limit.per[0] * limit.per[0] + limit.per[1] * limit.per[1],
                               limit.middle * limit.middle);
    region->missed |= is_clear & simd_less(limit.middle, simd_of_float(0));
    region->limits[region->limit_count] = limit;
    region->limit_count += simd_signs(is_clear | region->missed) != 0xFF;
}

/// For a place from -1 to 1 along a diameter: a mask of the bits before it. The bits crowd toward
/// the ends, so that each stands for the same area.
SIMD_INLINE u32x8 bits_before(f32x8 place)
{
    const float half = DIAMETER_BITS / 2.0f;
    return (simd_of(1) << simd_truncate(place * simd_abs(place) * half + (half + 0.5f))) - 1;
}

SIMD_INLINE u32x8 blocked_bits(const disc_region *region, int angle)
{
    float cosine = diameter_cosines[angle], sine = diameter_sine(angle);
    f32x8 from = simd_of_float(-1), to = simd_of_float(1);
    for (const half_plane *limit = region->limits; limit < region->limits + region->limit_count;
         limit++) {
        f32x8 slope = limit->per[0] * cosine + limit->per[1] * sine, place = -limit->middle / slope;
        u32x8 falls = (u32x8)((i32x8)slope >> 31);
        from = choose_floats(falls, from, simd_max(place, from));
        to = choose_floats(falls, simd_min(place, to), to);
    }
    return bits_before(at_least(to, -1)) & ~bits_before(simd_min(from, simd_of_float(1))) &
           ~region->missed;
}

SIMD_INLINE u32x8 count_bits(u32x8 n)
{
    n -= n >> 1 & 0x55555555;
    n = (n & 0x33333333) + (n >> 2 & 0x33333333);
    return ((n + (n >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/// The fraction of each beam that reaches the light; zero in the lanes that are `blocked` already.
static f32x8 trace_beams(const shadow_tree *tree, const beams *rays, const beam_bounds *bounds,
                         u32x8 blocked)
{
    int count = tree->radius > 0 ? SOFT_DIAMETERS : SHARP_DIAMETERS, turn = SOFT_DIAMETERS / count;
    u32x8 masks[SOFT_DIAMETERS];
    for (int i = 0; i < count; i++)
        masks[i] = blocked & DIAMETER_BLOCKED;
    tree_walk walk;
    begin_walk(&walk, tree, bounds, false);
    for (const occluder *face; simd_signs(blocked) != 0xFF && (face = next_occluder(&walk));) {
        occluder_view view;
        view_occluder(&view, rays, face);
        disc_region region;
        region.limit_count = 0;
        region.missed = blocked | view.behind_light;
        for (int i = 0; i < face->corner_count && simd_signs(region.missed) != 0xFF; i++)
            add_limit(&region,
                      inside_edge(rays, view.corners[i], view.corners[(i + 1) % 4], view.signs));
        if (simd_signs(region.missed) == 0xFF)
            continue;
        add_limit(&region, under_plane(rays, face, &view));
        u32x8 common = simd_of(DIAMETER_BLOCKED);
        for (int i = 0; i < count; i++)
            common &= masks[i] |= blocked_bits(&region, i * turn + turn / 2);
        blocked = simd_are_zero(common ^ DIAMETER_BLOCKED);
    }
    u32x8 open = simd_of(0);
    for (int i = 0; i < count; i++)
        open += DIAMETER_BITS - count_bits(masks[i]);
    return simd_to_float(open) / (float)(count * DIAMETER_BITS);
}

/// For each sample of each diameter, how many occluders lie over it: a bit in each of some words.
typedef struct {
    u32x8 bits[SOFT_DIAMETERS][LAYER_BITS];
} layer_counts;

/// Above zero if the middle ray is to the left of the edge. It is never zero, and is exactly
/// opposite for the reversed edge, so a ray is in just one of two neighbours.
SIMD_INLINE f32x8 side_of_edge(vec3x8 from, vec3x8 to)
{
    f32x8 side = from.x * to.y - from.y * to.x;
    f32x8 if_tied = flip_signs(simd_of_float(1e-30f),
                               negative_signs((to.y - from.y) + (to.x - from.x) * 0.618f));
    return choose_floats(simd_less(simd_of_float(0), simd_abs(side)), side, if_tied);
}

/// `ray` bounds the middle rays alone.
SIMD_INLINE void count_middle_layers(layer_counts *counts, const shadow_tree *tree,
                                     const beams *rays, const beam_bounds *ray)
{
    u32x8 layers = simd_of(0);
    tree_walk walk;
    begin_walk(&walk, tree, ray, false);
    for (const occluder *face; (face = next_occluder(&walk));) {
        occluder_view view;
        view_occluder(&view, rays, face);
        u32x8 outside = view.behind_light;
        for (int i = 0; i < face->corner_count; i++)
            outside |= (u32x8)side_of_edge(view.corners[i], view.corners[(i + 1) % 4]) ^ view.signs;
        layers += ~outside >> 31;
    }
    for (int angle = 0; angle < SOFT_DIAMETERS; angle++)
        for (int bit = 0; bit < LAYER_BITS; bit++)
            counts->bits[angle][bit] = -(layers >> bit & 1);
}

/// In the `active` lanes, the samples beyond an edge gain or lose 2^first_bit layers.
static void cross_edge(layer_counts *counts, const beams *rays, const occluder_view *view, int edge,
                       u32x8 active, int first_bit)
{
    vec3x8 from = view->corners[edge], to = view->corners[(edge + 1) % 4];
    f32x8 side = side_of_edge(from, to), offset = side / rays->spread;
    u32x8 leaves = ~(u32x8)((i32x8)((u32x8)side ^ view->signs) >> 31);
    for (int angle = 0; angle < SOFT_DIAMETERS; angle++) {
        float cosine = diameter_cosines[angle], sine = diameter_sine(angle);
        f32x8 start = from.y * cosine - from.x * sine, end = to.y * cosine - to.x * sine;
        u32x8 crosses = active & (u32x8)((i32x8)((u32x8)start ^ (u32x8)end) >> 31);
        if (simd_all_zero(crosses))
            continue;
        f32x8 weighted = from.z * end - to.z * start, height = weighted / (end - start);
        crosses &= simd_less(simd_of_float(0), height) &
                   simd_less(height * rays->per_distance, simd_of_float(1));
        f32x8 place = offset / weighted;
        u32x8 carry = crosses & (bits_before(between(place, -1, 1)) ^ ~(u32x8)((i32x8)place >> 31));
        for (int bit = first_bit; bit < LAYER_BITS; bit++) {
            u32x8 before = counts->bits[angle][bit];
            counts->bits[angle][bit] = before ^ carry;
            carry &= before ^ leaves;
        }
    }
}

/// An edge between two occluders is on the silhouette if they show opposite sides. Then both end
/// there, and one of them counts for the two.
SIMD_INLINE void cross_silhouette(layer_counts *counts, const shadow_tree *tree, const beams *rays,
                                  const occluder *face)
{
    const uint32_t *across = tree->neighbors.items[face - tree->occluders.items].across;
    u32x8 side = simd_less(distance_to_plane(rays, face), simd_of_float(0));
    occluder_view view;
    bool is_viewed = false;
    for (int edge = 0; edge < face->corner_count; edge++) {
        u32x8 active = simd_of(UINT32_MAX);
        if (across[edge] != OCCLUDER_BORDER)
            active = simd_all_zero(side)
                         ? side
                         : side & ~simd_less(
                                      distance_to_plane(rays, tree->occluders.items + across[edge]),
                                      simd_of_float(0));
        if (simd_all_zero(active))
            continue;
        if (!is_viewed)
            view_occluder(&view, rays, face);
        is_viewed = true;
        cross_edge(counts, rays, &view, edge, active, across[edge] != OCCLUDER_BORDER);
    }
}

/// Like trace_beams, but each beam starts as a point.
static f32x8 count_layers(const shadow_tree *tree, const beams *rays, const beam_bounds *beam,
                          const beam_bounds *ray)
{
    layer_counts counts;
    count_middle_layers(&counts, tree, rays, ray);
    tree_walk walk;
    begin_walk(&walk, tree, beam, true);
    for (const occluder *face; (face = next_occluder(&walk));)
        cross_silhouette(&counts, tree, rays, face);
    u32x8 open = simd_of(0);
    for (int angle = 0; angle < SOFT_DIAMETERS; angle++) {
        u32x8 blocked = simd_of(0);
        for (int bit = 0; bit < LAYER_BITS; bit++)
            blocked |= counts.bits[angle][bit];
        open += count_bits(~blocked & DIAMETER_BLOCKED);
    }
    return simd_to_float(open) / (SOFT_DIAMETERS * DIAMETER_BITS);
}

/// Whether any of the light lies across an occluder's plane from where any of the beams start. The
/// box of a floor meets every beam from what stands on it, but fails this.
SIMD_INLINE bool may_block(const beams *rays, const occluder *face)
{
    f32x8 approach = flip_signs(in_beam_axes(rays, vec3x8_of(face->normal)).z,
                                negative_signs(distance_to_plane(rays, face)));
    return simd_signs(simd_less(-rays->spread, approach));
}

/// Whether one of an occluder's silhouette edges may pass between the beams or through one.
SIMD_INLINE bool may_end_within(const beams *rays, const occluder *face, f32x8 margin)
{
    for (uint32_t edges = face->silhouettes; edges; edges &= edges - 1) {
        int edge = __builtin_ctz(edges);
        vec3x8 a = in_beam_axes(rays, vec3x8_sub(vec3x8_of(face->corners[edge]), rays->origin));
        vec3x8 b =
            in_beam_axes(rays, vec3x8_sub(vec3x8_of(face->corners[(edge + 1) % 4]), rays->origin));
        vec3x8 normal = vec3x8_cross(a, b);
        f32x8 reach = (simd_abs(b.x - a.x) + simd_abs(b.y - a.y)) * margin +
                      (simd_abs(normal.x) + simd_abs(normal.y)) * rays->spread;
        if (simd_signs(simd_less(reach, normal.z)) != 0xFF &&
            simd_signs(simd_less(normal.z, -reach)) != 0xFF)
            return may_block(rays, face);
    }
    return false;
}

typedef enum {
    TRACE_RAYS,
    TRACE_BEAMS,
    COUNT_LAYERS,
} shadow_method;

/// Counting layers ignores the footprint, so it serves only where the beams have grown well past
/// `margin`, the footprint's size.
SIMD_INLINE shadow_method choose_method(const shadow_tree *tree, const beams *rays,
                                        const beam_bounds *bounds, f32x8 margin)
{
    shadow_method method = TRACE_RAYS;
    int blurred = 0;
    tree_walk walk;
    begin_walk(&walk, tree, bounds, true);
    for (const occluder *face; (face = next_occluder(&walk));) {
        if (!may_end_within(rays, face, margin))
            continue;
        method = TRACE_BEAMS;
        if (tree->radius == 0 || tree->is_touched)
            break;
        f32x8 height = in_beam_axes(rays, vec3x8_sub(vec3x8_of(face->corners[0]), rays->origin)).z;
        blurred += !simd_signs(simd_less(height * rays->spread, 2 * margin));
        if (blurred > FEW_SILHOUETTES)
            return COUNT_LAYERS;
    }
    return method;
}

/// Moves the beams' starts off their faces. That is mostly along the beams, which shifts no shadow.
SIMD_INLINE void lift_beams(beams *rays, f32x8 tolerance)
{
    vec3x8 raised =
        vec3x8_step(rays->origin, vec3x8_sub(rays->lifted, rays->origin), simd_of_float(0.125f));
    rays->origin = rays->lifted = vec3x8_step(raised, rays->axes[2], tolerance);
}

/// The fraction of a light that reaches each pixel. Lanes that are `unlit`, which are not all of
/// them, give nothing of use.
static f32x8 light_reaching(const shadow_tree *tree, const shadow_receivers *pixels,
                            uint32_t ignored_owner, u32x8 unlit)
{
    f32x8 margin = simd_sqrt(vec3x8_dot(pixels->across, pixels->across) +
                             vec3x8_dot(pixels->down, pixels->down));
    margin = (f32x8)((u32x8)simd_max(margin, pixels->tolerance) & ~unlit);
    shadow_receivers moved = *pixels;
    // Lanes that need no ray may lie far off, and must not widen the bounds.
    int lane = __builtin_ctz(~simd_signs(unlit));
    moved.position = vec3x8_fill(pixels->position, unlit, lane);
    beams rays;
    aim_beams(&rays, tree, &moved);
    beam_bounds beam = bound_beam(tree, rays.origin, margin, (float)tree->radius, ignored_owner);
    shadow_method method = choose_method(tree, &rays, &beam, margin);
    if (method == TRACE_BEAMS) {
        shape_beams(&rays, tree, pixels);
        return trace_beams(tree, &rays, &beam, unlit);
    }
    beam_bounds ray =
        tree->radius > 0 ? bound_beam(tree, rays.origin, margin, 0, ignored_owner) : beam;
    if (method == TRACE_RAYS)
        return (f32x8)(~trace_rays(tree, &rays, &ray, unlit) & (u32x8)simd_of_float(1));
    lift_beams(&rays, pixels->tolerance);
    return count_layers(tree, &rays, &beam, &ray);
}

/// For the flat patch that some points surround: 1 if a light reaches all of it, 0 if none, and
/// below 0 if that varies or is not known. Only a small patch is searched for full shadow, since
/// a solid that passes through a large one could hide all the points and leave a lit hole.
static inline int light_on_patch(const shadow_tree *tree, const shadow_receivers *points,
                                 f32x8 margin, uint32_t ignored_owner, bool is_small)
{
    beams rays;
    aim_beams(&rays, tree, points);
    beam_bounds bounds = bound_beam(tree, rays.origin, margin, (float)tree->radius, ignored_owner);
    tree_walk walk;
    begin_walk(&walk, tree, &bounds, is_small);
    for (const occluder *face; (face = next_occluder(&walk));)
        if (is_small ? may_end_within(&rays, face, margin) : may_block(&rays, face))
            return -1;
    if (!is_small)
        return 1;
    if (tree->radius > 0)
        bounds = bound_beam(tree, rays.origin, margin, 0, ignored_owner);
    uint32_t blocked = simd_signs(trace_rays(tree, &rays, &bounds, simd_of(0)));
    return blocked == 0xFF ? 0 : blocked ? -1 : 1;
}

/// Whether everything that may shadow a patch is so far off that the light has grown about as wide
/// as the patch by then. The light on the patch is then smooth, whatever the occluders' shapes.
static inline bool is_blurred_over_patch(const shadow_tree *tree, const shadow_receivers *points,
                                         uint32_t ignored_owner)
{
    beams rays;
    aim_beams(&rays, tree, points);
    beam_bounds near =
        bound_beam(tree, rays.origin, points->tolerance, (float)tree->radius, ignored_owner);
    vec3x8 first = vec3x8_fill(rays.origin, simd_of(UINT32_MAX), 0);
    vec3x8 across = in_beam_axes(&rays, vec3x8_sub(rays.origin, first));
    float width = sqrtf(greatest_lane(across.x * across.x + across.y * across.y));
    float needed = 0.7f * width; // From the patch's diagonal to its side.
    if (needed < near.duration * (float)tree->radius)
        near.duration = needed / (float)tree->radius;
    tree_walk walk;
    begin_walk(&walk, tree, &near, false);
    for (const occluder *face; (face = next_occluder(&walk));)
        if (may_block(&rays, face))
            return false;
    return true;
}
