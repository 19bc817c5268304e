// Finds what a facet holds at a pixel, by meeting the pixel's ray with the facet's plane, as in a
// visibility buffer (Burns and Hunt, 2013). That is right in perspective, and needs no clipping.
#pragma once
#include "renderer/raster/kernels/vectors.h"
#include "renderer/shading/surface.h"

enum {
    FACET_CORNERS = 4 ///< A triangle's last corner stands for both the third and the fourth.
};

/// A facet in each lane, in eye space. Only what its surface needs is set.
typedef struct {
    vec3x8 origin, sides[2]; ///< The first corner, and from there to the second and to the last.
    vec2x8 third;            ///< The third corner in terms of `sides`.
    u32x8 is_quad;
    bool has_quads, is_smooth;
    vec3x8 plane_normal; ///< Toward the viewer, like `normals`; of length 1 if there are shadows.
    /// Unless it is smooth, only the first: the face's, of length 1.
    vec3x8 normals[FACET_CORNERS];
    vec2x8 uvs[FACET_CORNERS];
    color8 base, colors[FACET_CORNERS];
} facet_lanes;

/// Where each lane's facet is in its mesh.
typedef struct {
    bool all_same; ///< A constant: then only the first lane is set.
    uint32_t faces[LANES], corners[FACET_CORNERS][LANES];
} facet_indices;

/// The value of an expression of `lane`, for each lane.
#define GATHER(out, indices, value)                                                         \
    do {                                                                                    \
        __typeof__(out) all_lanes = {0};                                                    \
        for (int lane = 0; lane < ((indices)->all_same ? 1 : LANES); lane++)                \
            all_lanes[lane] = (value);                                                      \
        (out) = (indices)->all_same                                                         \
                    ? __builtin_shufflevector(all_lanes, all_lanes, 0, 0, 0, 0, 0, 0, 0, 0) \
                    : all_lanes;                                                            \
    } while (0)

/// Nothing but its plane varies across a facet of more than four corners, so three of them serve.
SIMD_INLINE void find_corners(facet_indices *at, int lane, const mesh_facet *facet)
{
    uint32_t first = facet->first_corner, count = facet->corner_count;
    at->faces[lane] = facet->face;
    at->corners[0][lane] = first;
    at->corners[1][lane] = first + (count > 4 ? count / 3 : 1);
    at->corners[2][lane] = first + (count > 4 ? 2 * count / 3 : 2);
    at->corners[3][lane] = count == 4 ? first + 3 : at->corners[2][lane];
}

/// From the mesh's centre, scaled.
SIMD_INLINE vec3x8 gather_points(const surface *placed, const facet_indices *at, int corner)
{
    const poly_mesh *mesh = placed->mesh;
    const vec3 *points[LANES];
    for (int lane = 0; lane < (at->all_same ? 1 : LANES); lane++)
        points[lane] = mesh->vertices.items + mesh->facet_corners.items[at->corners[corner][lane]];
    vec3x8 out = {0};
    GATHER(out.x, at, (float)((points[lane]->x - placed->center.x) * placed->scale));
    GATHER(out.y, at, (float)((points[lane]->y - placed->center.y) * placed->scale));
    GATHER(out.z, at, (float)((points[lane]->z - placed->center.z) * placed->scale));
    return out;
}

SIMD_INLINE vec3x8 gather_normals(const mesh_normal *normals, const facet_indices *at,
                                  const uint32_t *indices)
{
    vec3x8 out = {0};
    GATHER(out.x, at, normals[indices[lane]].x);
    GATHER(out.y, at, normals[indices[lane]].y);
    GATHER(out.z, at, normals[indices[lane]].z);
    return out;
}

/// `points` gets the corners as gather_points gives them.
SIMD_INLINE void load_shapes(facet_lanes *out, const surface *placed, const facet_indices *at,
                             vec3x8 points[FACET_CORNERS])
{
    u32x8 steps_to_last = {0};
    GATHER(steps_to_last, at, at->corners[3][lane] - at->corners[2][lane]);
    out->is_quad = -steps_to_last;
    out->has_quads = !simd_all_zero(steps_to_last);
    points[0] = gather_points(placed, at, 0);
    points[1] = gather_points(placed, at, 1);
    points[3] = gather_points(placed, at, 3);
    points[2] = out->has_quads ? gather_points(placed, at, 2) : points[3];
    vec3x8 first = vec3x8_sub(points[1], points[0]), last = vec3x8_sub(points[3], points[0]);
    out->origin = map_points(&placed->to_eye, points[0]);
    out->sides[0] = map_directions(&placed->to_eye, first);
    out->sides[1] = map_directions(&placed->to_eye, last);
    vec3x8 normal = vec3x8_cross(out->sides[0], out->sides[1]);
    f32x8 away = placed->lights->per_depth > 0 ? vec3x8_dot(normal, out->origin) : normal.z;
    out->plane_normal = vec3x8_flip(placed->lights->has_shadows ? vec3x8_unit(normal) : normal,
                                    negative_signs(-away));
    out->third = (vec2x8){simd_of_float(1), simd_of_float(1)};
    if (!out->has_quads)
        return;
    vec3x8 third = vec3x8_sub(points[2], points[0]);
    normal = vec3x8_cross(first, last);
    f32x8 per_area = 1 / vec3x8_dot(normal, normal);
    out->third =
        (vec2x8){between(vec3x8_dot(vec3x8_cross(third, last), normal) * per_area, 1e-6f, 1e6f),
                 between(vec3x8_dot(vec3x8_cross(first, third), normal) * per_area, 1e-6f, 1e6f)};
}

/// They are turned to the side that the viewer sees, whichever way the file wound the face.
SIMD_INLINE void load_normals(facet_lanes *out, const surface *placed, const facet_indices *at)
{
    const poly_mesh *mesh = placed->mesh;
    out->is_smooth = placed->shading != SHADING_FLAT;
    if (!out->is_smooth) {
        vec3x8 normal = gather_normals(mesh->normals.items, at, at->faces);
        normal = vec3x8_unit(map_directions(&placed->normals_to_eye, normal));
        out->normals[0] =
            vec3x8_flip(normal, negative_signs(vec3x8_dot(normal, out->plane_normal)));
        return;
    }
#pragma GCC unroll 4
    for (int i = 0; i < FACET_CORNERS; i++)
        out->normals[i] = i == 3 && !out->has_quads
                              ? out->normals[2]
                              : map_directions(&placed->normals_to_eye,
                                               gather_normals(mesh->by_facet_corner.normals.items,
                                                              at, at->corners[i]));
    vec3x8 sum = vec3x8_add(vec3x8_add(out->normals[0], out->normals[1]), out->normals[2]);
    u32x8 signs = negative_signs(vec3x8_dot(sum, out->plane_normal));
#pragma GCC unroll 4
    for (int i = 0; i < FACET_CORNERS; i++)
        out->normals[i] = vec3x8_flip(out->normals[i], signs);
}

/// Box mapping, for a mesh with no texture coordinates: each face takes the picture upright on the
/// side of the mesh's bounds that it most nearly faces.
static void project_uvs(facet_lanes *out, const surface *placed, vec3x8 normal,
                        const vec3x8 points[FACET_CORNERS])
{
    vec3 size = vec3_scale(box3_size(placed->mesh->bounds), placed->scale);
    vec3x8 per_size = vec3x8_of(vec3f_of((vec3){1 / size.x, 1 / size.y, 1 / size.z}));
    // The factor settles ties, as at 45 degrees, the same way for every face.
    f32x8 x = simd_abs(normal.x), y = simd_abs(normal.y), z = simd_abs(normal.z) * 1.001f;
    u32x8 is_level = simd_less(simd_max(x, z) * 1.001f, y), is_side = ~is_level & simd_less(z, x);
    for (int i = 0; i < FACET_CORNERS; i++) {
        vec3x8 p = vec3x8_mul(points[i], per_size);
        f32x8 u = choose_floats(is_side, flip_signs(-p.z, negative_signs(normal.x)),
                                flip_signs(p.x, negative_signs(normal.z) & ~is_level));
        f32x8 v = choose_floats(is_level, flip_signs(-p.z, negative_signs(normal.y)), p.y);
        out->uvs[i] = (vec2x8){u + 0.5f, v + 0.5f};
    }
}

SIMD_INLINE void load_colors(facet_lanes *out, const surface *placed, const facet_indices *at)
{
    const mesh_attributes *all = &placed->mesh->by_facet_corner;
    u32x8 colors = {0};
    GATHER(colors, at, surface_base_color(placed, at->faces[lane]));
    out->base = color8_of(colors);
    for (int i = 0; surface_has_corner_colors(placed) && i < FACET_CORNERS; i++) {
        GATHER(colors, at, all->colors.items[at->corners[i][lane]]);
        out->colors[i] = color8_mul(out->base, color8_of(colors | simd_are_zero(colors)));
    }
}

SIMD_INLINE void load_uvs(facet_lanes *out, const mesh_uv *uvs, const facet_indices *at)
{
    for (int i = 0; i < FACET_CORNERS; i++) {
        vec2x8 uv = {0};
        GATHER(uv.x, at, uvs[at->corners[i][lane]].u);
        GATHER(uv.y, at, uvs[at->corners[i][lane]].v);
        out->uvs[i] = uv;
    }
}

SIMD_INLINE void load_lanes(facet_lanes *out, const surface *placed, u32x8 facets, bool all_same,
                            bool is_textured)
{
    const poly_mesh *mesh = placed->mesh;
    facet_indices at;
    at.all_same = all_same;
    for (int lane = 0; lane < (all_same ? 1 : LANES); lane++)
        find_corners(&at, lane, mesh->facets.items + facets[lane]);
    vec3x8 points[FACET_CORNERS];
    load_shapes(out, placed, &at, points);
    load_normals(out, placed, &at);
    load_colors(out, placed, &at);
    if (mesh->by_facet_corner.uvs.count && (is_textured || mesh->color_map.count))
        load_uvs(out, mesh->by_facet_corner.uvs.items, &at);
    else if (is_textured)
        project_uvs(out, placed, gather_normals(mesh->normals.items, &at, at.faces), points);
}

/// The same facet in every lane.
static inline void load_facet(facet_lanes *out, const surface *placed, uint32_t facet,
                              bool is_textured)
{
    load_lanes(out, placed, simd_of(facet), true, is_textured);
}

/// Where rays meet their facets' planes.
typedef struct {
    vec2x8 slope;         ///< The ray runs along (x, y, 1).
    vec2x8 at;            ///< In terms of the facet's `sides`.
    vec2x8 sides_seen[2]; ///< Those, projected along the ray.
    f32x8 per_area;       ///< Of the parallelogram that they then span.
} facet_hits;

/// From the picture's pixels.
SIMD_INLINE vec2x8 point_on_screen(const surface *placed, f32x8 x, f32x8 y)
{
    const transform3f *map = &placed->to_screen;
    return (vec2x8){x * map->x.x + y * map->y.x + map->origin.x,
                    x * map->x.y + y * map->y.y + map->origin.y};
}

SIMD_INLINE vec3x8 point_at_depth(const surface *placed, f32x8 x, f32x8 y, f32x8 depth)
{
    vec2x8 screen = point_on_screen(placed, x, y);
    f32x8 span = depth * placed->lights->per_depth + placed->lights->at_eye;
    return (vec3x8){screen.x * span, screen.y * span, depth};
}

/// For points of the picture.
SIMD_INLINE facet_hits hit_facets(const surface *placed, const facet_lanes *facets, f32x8 x,
                                  f32x8 y)
{
    const lighting *view = placed->lights;
    vec2x8 screen = point_on_screen(placed, x, y);
    facet_hits hits = {.slope = {screen.x * view->per_depth, screen.y * view->per_depth}};
    // From the first corner to the ray at that corner's depth: short, and so precise in floats.
    f32x8 span = facets->origin.z * view->per_depth + view->at_eye;
    vec2x8 offset = {screen.x * span - facets->origin.x, screen.y * span - facets->origin.y};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        hits.sides_seen[i] = (vec2x8){facets->sides[i].x - facets->sides[i].z * hits.slope.x,
                                      facets->sides[i].y - facets->sides[i].z * hits.slope.y};
    hits.per_area = 1 / vec2x8_cross(hits.sides_seen[0], hits.sides_seen[1]);
    hits.at = (vec2x8){vec2x8_cross(offset, hits.sides_seen[1]) * hits.per_area,
                       vec2x8_cross(hits.sides_seen[0], offset) * hits.per_area};
    return hits;
}

/// `along` is in terms of the facet's sides.
SIMD_INLINE vec3x8 along_sides(const facet_lanes *facets, vec2x8 along)
{
    return vec3x8_step(vec3x8_scale(facets->sides[0], along.x), facets->sides[1], along.y);
}

/// The units that a pixel of the screen spans at a point.
SIMD_INLINE f32x8 pixel_span(const surface *placed, vec3x8 position)
{
    return position.z * placed->lights->per_depth + placed->lights->at_eye;
}

/// How `at` changes with a step on screen, where a pixel spans `span`.
SIMD_INLINE vec2x8 hit_change(const facet_hits *hits, vec3f step, f32x8 span)
{
    vec2x8 move = {span * step.x, span * step.y};
    return (vec2x8){vec2x8_cross(move, hits->sides_seen[1]) * hits->per_area,
                    vec2x8_cross(hits->sides_seen[0], move) * hits->per_area};
}

typedef struct {
    f32x8 of[FACET_CORNERS];
} corner_weights;

/// Barycentric coordinates on a triangle. On a quad they are bilinear, which shows no diagonal: the
/// third corner's weight w is the lesser root of (x - p w)(y - q w) = w, with (1 + p, 1 + q) that
/// corner's place.
SIMD_INLINE corner_weights weights_at(const facet_lanes *facets, vec2x8 at)
{
    f32x8 third = simd_of_float(0);
    if (facets->has_quads) {
        f32x8 p = facets->third.x - 1, q = facets->third.y - 1, product = at.x * at.y;
        f32x8 half = (1 + at.x * q + at.y * p) * 0.5f;
        f32x8 root = simd_sqrt(positive_part(half * half - p * q * product));
        third = (f32x8)((u32x8)(product / (half + root)) & facets->is_quad);
        at = (vec2x8){at.x - third * facets->third.x, at.y - third * facets->third.y};
    }
    return (corner_weights){{1 - at.x - at.y - third, at.x, third, at.y}};
}

/// A pixel's centre may lie off the facet that covers part of it. Normals and colours must not be
/// carried on past the edge, where they would leave specks. The results' sum may be above 1.
SIMD_INLINE corner_weights weights_within(corner_weights weights)
{
#pragma GCC unroll 4
    for (int i = 0; i < FACET_CORNERS; i++)
        weights.of[i] = between(weights.of[i], 1e-12f, 1);
    return weights;
}

SIMD_INLINE corner_weights weights_of_sum_one(corner_weights weights)
{
    f32x8 gain = 1 / ((weights.of[0] + weights.of[1]) + (weights.of[2] + weights.of[3]));
#pragma GCC unroll 4
    for (int i = 0; i < FACET_CORNERS; i++)
        weights.of[i] *= gain;
    return weights;
}

SIMD_INLINE vec3x8 blend_vectors(const vec3x8 values[FACET_CORNERS], const corner_weights *weights)
{
    return vec3x8_add(
        vec3x8_step(vec3x8_scale(values[0], weights->of[0]), values[1], weights->of[1]),
        vec3x8_step(vec3x8_scale(values[2], weights->of[2]), values[3], weights->of[3]));
}

SIMD_INLINE color8 blend_colors(const color8 values[FACET_CORNERS], const corner_weights *weights)
{
    color8 sum = color8_scale(values[0], weights->of[0]);
#pragma GCC unroll 3
    for (int i = 1; i < FACET_CORNERS; i++)
        sum = color8_step(sum, values[i], weights->of[i]);
    return sum;
}

/// From the first corner's, which keeps the precision where a texture repeats many times.
SIMD_INLINE vec2x8 blend_uv_offsets(const vec2x8 uvs[FACET_CORNERS], corner_weights weights)
{
    vec2x8 sum = {0};
#pragma GCC unroll 3
    for (int i = 1; i < FACET_CORNERS; i++)
        sum = (vec2x8){sum.x + (uvs[i].x - uvs[0].x) * weights.of[i],
                       sum.y + (uvs[i].y - uvs[0].y) * weights.of[i]};
    return sum;
}

/// From the first corner.
SIMD_INLINE vec3x8 corner_offset(const facet_lanes *facets, int corner)
{
    if (corner == 2)
        return along_sides(facets, facets->third);
    return corner ? facets->sides[corner / 2] : (vec3x8){0};
}
