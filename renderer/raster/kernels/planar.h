// Two shortcuts for the usual smooth facet, which is small and of one colour.
//
// Before the division by W that perspective needs, whatever is linear across a facet is linear
// across the picture too (Heckbert and Moreton, 1991). A normal is made unit anyway, so it needs no
// division. And across most facets even the lit colour is linear to within a level, which a few
// probes can tell.
#pragma once
#include "renderer/raster/kernels/shadow_patches.h"
#include "renderer/raster/workspace.h"

/// In levels: how far a probe may be from the plane that stands for its facet's colour.
static const float LINEAR_COLOR_ERROR = 0.7f;

/// A tighter highlight might fall between the probes.
static const float MAX_LINEAR_SHININESS = 100;

/// A quad's third corner may differ this much from what the other three predict: for a normal, and
/// as a fraction of a colour map. A quarter of it then shows at each corner, which is under a
/// level.
static const float PLANAR_NORMAL_ERROR = 0.02f, PLANAR_MAP_ERROR = 0.004f;

typedef struct {
    float x, y; ///< The point.
    pixel_plane normal[3], w, depth, u;
    bool needs_position, has_color_map;
} facet_planes;

/// What shade_planar can do.
static inline bool surface_may_be_planar(const surface *placed, const mesh_material *look)
{
    return placed->shading == SHADING_SMOOTH && placed->display == SHOW_COLOR &&
           !look->texture.picture && !(look->alpha_cutoff > 0) &&
           !surface_has_corner_colors(placed);
}

/// The first three lanes are at the point, one pixel to its right, and one below it.
SIMD_INLINE pixel_plane plane_through(f32x8 values)
{
    return (pixel_plane){values[0], values[1] - values[0], values[2] - values[0]};
}

/// The nearest linear function to the values at a facet's corners, times `w`. *error gets how far
/// the third corner is from what the others predict.
SIMD_INLINE f32x8 fit_corners(const facet_lanes *facet, vec2x8 at, f32x8 w,
                              const f32x8 values[FACET_CORNERS], f32x8 *error)
{
    f32x8 first = values[1] - values[0], last = values[3] - values[0], twist = simd_of_float(0);
    if (facet->has_quads)
        twist = values[2] - values[0] - facet->third.x * first - facet->third.y * last;
    *error = simd_abs(twist);
    return (values[0] - twist * 0.25f + at.x * (first + twist * 0.5f) +
            at.y * (last + twist * 0.5f)) *
           w;
}

/// For a facet in every lane, and a point of the picture near it. False if the facet is too
/// twisted, or so thin that the planes would be carried far past its edges.
SIMD_INLINE bool find_planes(facet_planes *out, const surface *placed, const mesh_material *look,
                             const facet_lanes *facet, float x, float y)
{
    facet_hits hits = hit_facets(placed, facet, x + (f32x8){0, 1, 0}, y + (f32x8){0, 0, 1});
    // Scaled so that it is about 1, and positive where the facet shows.
    f32x8 w = hits.per_area[0] / hits.per_area;
    f32x8 steps = simd_abs(hits.at.x - hits.at.x[0]) + simd_abs(hits.at.y - hits.at.y[0]);
    const vec3x8 *n = facet->normals;
    f32x8 errors[4] = {0};
    out->x = x;
    out->y = y;
    out->normal[0] = plane_through(
        fit_corners(facet, hits.at, w, (f32x8[]){n[0].x, n[1].x, n[2].x, n[3].x}, &errors[0]));
    out->normal[1] = plane_through(
        fit_corners(facet, hits.at, w, (f32x8[]){n[0].y, n[1].y, n[2].y, n[3].y}, &errors[1]));
    out->normal[2] = plane_through(
        fit_corners(facet, hits.at, w, (f32x8[]){n[0].z, n[1].z, n[2].z, n[3].z}, &errors[2]));
    f32x8 depth = facet->origin.z + along_sides(facet, hits.at).z;
    out->w = plane_through(w);
    out->depth = plane_through(depth * w);
    out->needs_position = look->gloss > 0 || placed->lights->has_point_light;
    out->has_color_map = surface_has_color_map(placed);
    out->u = (pixel_plane){0};
    const vec2x8 *uvs = facet->uvs;
    if (out->has_color_map)
        out->u = plane_through(fit_corners(
            facet, hits.at, w, (f32x8[]){uvs[0].x, uvs[1].x, uvs[2].x, uvs[3].x}, &errors[3]));
    bool is_in_front = depth[0] * placed->lights->per_depth + placed->lights->at_eye > 0;
    return is_in_front && steps[1] + steps[2] < 2 && errors[3][0] < PLANAR_MAP_ERROR &&
           (errors[0] + errors[1] + errors[2])[0] <
               (look->gloss > 0 ? PLANAR_NORMAL_ERROR / 4 : PLANAR_NORMAL_ERROR);
}

SIMD_INLINE f32x8 plane_at(const pixel_plane *plane_of, f32x8 x, f32x8 y)
{
    return plane_of->at + plane_of->per_x * x + plane_of->per_y * y;
}

/// Like shade_pixels. `reaching` is as for illuminate.
SIMD_INLINE u32x8 shade_planar(const surface *placed, const mesh_material *look,
                               const facet_planes *planes, color8 color, f32x8 x, f32x8 y,
                               const f32x8 *reaching)
{
    f32x8 across = x - planes->x, down = y - planes->y;
    lit_points points = {.normal =
                             vec3x8_unit((vec3x8){plane_at(&planes->normal[0], across, down),
                                                  plane_at(&planes->normal[1], across, down),
                                                  plane_at(&planes->normal[2], across, down)})};
    if (planes->needs_position || planes->has_color_map) {
        f32x8 per_w = 1 / plane_at(&planes->w, across, down);
        if (planes->has_color_map)
            color = color8_mul(
                color, read_color_map(placed->mesh, plane_at(&planes->u, across, down) * per_w));
        if (planes->needs_position)
            points.position =
                point_at_depth(placed, x, y, plane_at(&planes->depth, across, down) * per_w);
    }
    return pack_colors(
        placed,
        look->unlit ? color : apply_light(color, illuminate(placed, look, &points, reaching)));
}

SIMD_INLINE lit_points probes_of(const facet_lanes *facet)
{
    const corner_weights weights = CORNERS_AND_SIDES;
    vec2x8 third = facet->has_quads ? facet->third : (vec2x8){simd_of_float(0), simd_of_float(1)};
    vec2x8 at = {weights.of[1] + weights.of[2] * third.x, weights.of[3] + weights.of[2] * third.y};
    return (lit_points){vec3x8_add(facet->origin, along_sides(facet, at)),
                        normal_at(facet, &weights)};
}

/// A value at the middle of the probes, and its changes between the middles of opposite sides.
typedef struct {
    f32x8 middle, across, along;
} probe_changes;

SIMD_INLINE probe_changes changes_of(f32x8 x)
{
    f32x8 first = simd_of_float(x[4]), opposite = simd_of_float(x[6]);
    return (probe_changes){(first + opposite) * 0.5f, simd_of_float(x[5] - x[7]), opposite - first};
}

/// Sets the summary's planes, and whether they give the colour at every probe.
SIMD_INLINE void fit_colors(facet_summary *out, const surface *placed, vec3x8 positions, vec3x8 rgb)
{
    const transform3f *map = &placed->to_screen;
    f32x8 span = pixel_span(placed, positions), per_span = 1 / span;
    f32x8 right = positions.x * per_span - map->origin.x,
          up = positions.y * per_span - map->origin.y;
    float per_area = 1 / (map->x.x * map->y.y - map->x.y * map->y.x);
    f32x8 x = (right * map->y.y - up * map->y.x) * per_area,
          y = (up * map->x.x - right * map->x.y) * per_area;
    probe_changes xs = changes_of(x), ys = changes_of(y);
    f32x8 per_span_area = 1 / (xs.across * ys.along - xs.along * ys.across);
    u32x8 fits = simd_less(simd_of_float(0), span) &
                 simd_less(simd_abs(x) + simd_abs(y), simd_of_float(4 * PAINT_LARGEST_SIDE));
    const f32x8 channels[] = {rgb.x, rgb.y, rgb.z};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        f32x8 levels = between(channels[i], 0, 255);
        probe_changes own = changes_of(levels);
        f32x8 per_x = (own.across * ys.along - own.along * ys.across) * per_span_area;
        f32x8 per_y = (own.along * xs.across - own.across * xs.along) * per_span_area;
        f32x8 fitted = own.middle + per_x * (x - xs.middle) + per_y * (y - ys.middle);
        // A pixel's centre may be half a pixel off the facet, and must still round to 0 to 255.
        f32x8 overshoot = (simd_abs(per_x) + simd_abs(per_y)) * 0.5f;
        fits &= simd_less(simd_abs(fitted - levels), simd_of_float(LINEAR_COLOR_ERROR)) &
                simd_less(simd_abs(fitted - 127.5f) + overshoot, simd_of_float(127.9f)) &
                simd_less(overshoot, simd_of_float(8));
        out->rgb[i] = (pixel_plane){own.middle[0] + 0.5f, per_x[0], per_y[0]};
    }
    out->x = xs.middle[0];
    out->y = ys.middle[0];
    out->is_linear = simd_signs(fits) == 0xFF;
}

/// For a facet that is in every lane, and has up to four corners. Sets all but the summary's key.
SIMD_INLINE void summarize_facet(facet_summary *out, const surface *placed,
                                 const mesh_material *look, const facet_lanes *facet)
{
    bool may_be_linear = surface_may_be_planar(placed, look) && !surface_has_color_map(placed) &&
                         !look->unlit &&
                         !(look->gloss > 0 && look->shininess > MAX_LINEAR_SHININESS);
    bool takes_shadows = surface_takes_shadows(placed, look);
    out->has_even_shadows = true;
    out->lights_reaching = 0xFF;
    out->is_linear = false;
    if (!may_be_linear && !takes_shadows)
        return;
    lit_points probes = probes_of(facet);
    f32x8 reaching[MAX_LIGHTS];
    if (takes_shadows) {
        f32x8 margin =
            pixel_span(placed, probes.position) * placed->pixel_size + greatest_bulge(facet);
        out->has_even_shadows = shadows_are_even(placed, facet, &probes, margin, true, reaching);
        for (uint32_t i = 0; out->has_even_shadows && i < placed->lights->light_count; i++)
            out->lights_reaching ^= (uint8_t)((reaching[i][0] == 0) << i);
    }
    if (!may_be_linear || !out->has_even_shadows)
        return;
    color8 lit = apply_light(facet->base,
                             illuminate(placed, look, &probes, takes_shadows ? reaching : NULL));
    out->alpha = (uint8_t)simd_round(lit.alpha * 255)[0];
    fit_colors(out, placed, probes.position,
               placed->is_opaque ? lit.rgb : vec3x8_scale(lit.rgb, 1 / lit.alpha));
}

/// Like shade_pixels, for a facet whose summary is linear.
SIMD_INLINE u32x8 shade_linear(const facet_summary *facet, f32x8 x, f32x8 y)
{
    u32x8 pixels = simd_of((uint32_t)facet->alpha << 24);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        pixels |=
            simd_truncate(between(plane_at(&facet->rgb[i], x - facet->x, y - facet->y), 0, 255))
            << 8 * i;
    return pixels;
}
