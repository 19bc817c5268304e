// The colour of pixels whose facets are known: the material's colour, then shadows, then light.
// It all works on sRGB values, like the flat shading of renderer/shading/light.c.
#pragma once
#include "renderer/raster/kernels/facets.h"
#include "renderer/raster/kernels/shadows.h"
#include "renderer/raster/kernels/texture_filter.h"

/// A disc of this radius has the area of a pixel.
static const float FOOTPRINT_RADIUS = 0.564f;

/// In pixels: the longest footprint, for a face that is seen nearly edge on.
static const float LONGEST_FOOTPRINT = 6;

/// In pixels. The tangent plane of a face dips this far under its neighbours, within a footprint,
/// where they turn by the default crease angle.
static const float SHADOW_TOLERANCE = 0.3f;

/// What rounding may do to a point in floats, as a fraction of the lengths that it came from.
static const float POSITION_ERROR = 0x1p-20f;

/// Points to be lit, in eye space.
typedef struct {
    vec3x8 position; ///< Needed only for point lights, gloss and pictures of the depth.
    vec3x8 normal;   ///< Of length 1, on the viewer's side.
} lit_points;

/// A lit colour is its own times `factor`, plus `highlight` times its alpha.
typedef struct {
    vec3x8 factor, highlight;
} illumination;

/// The unit vector toward a light. *strength is multiplied by its fall with distance.
SIMD_INLINE vec3x8 toward_light(const pixel_light *light, vec3x8 position, f32x8 *strength)
{
    if (!light->is_point)
        return vec3x8_of(light->place);
    vec3x8 toward = vec3x8_sub(vec3x8_of(light->place), position);
    *strength /= 1 + vec3x8_dot(toward, toward) * light->per_reach_squared;
    return vec3x8_unit(toward);
}

/// Blinn's highlight (1977), from 0 to 255.
static f32x8 highlight_of(const lighting *view, const mesh_material *look, const lit_points *points,
                          const vec3x8 *toward)
{
    vec3x8 from_eye =
        view->per_depth > 0 ? vec3x8_unit(points->position) : vec3x8_of((vec3f){0, 0, 1});
    f32x8 cosine = vec3x8_dot(points->normal, vec3x8_unit(vec3x8_sub(*toward, from_eye)));
    // It fades in over the last degree or so before the terminator, which would be jagged.
    f32x8 reached = between(vec3x8_dot(points->normal, *toward) * 50, 0, 1);
    return power_of_fraction(cosine, look->shininess) * reached * (255 * look->gloss);
}

/// See soft_light.
SIMD_INLINE illumination soft_illumination(const soft_light *soft, f32x8 facing)
{
    f32x8 shade = (float)soft->contrast * positive_part((float)soft->full - facing);
    shade *= 1 - (float)soft->easing * shade;
    f32x8 glow = positive_part(facing), high = positive_part(facing - (float)soft->peak_from);
    f32x8 sheen = (float)soft->glow * glow * glow + (float)soft->peak * high * high,
          white = 255 * sheen;
    vec3x8 factor = {1 - (float)soft->tint.x * shade, 1 - (float)soft->tint.y * shade,
                     1 - (float)soft->tint.z * shade};
    return (illumination){vec3x8_scale(factor, 1 - sheen), {white, white, white}};
}

/// `reaching` has the fraction of each light that no shadow takes, or is NULL for all.
SIMD_INLINE illumination illuminate(const surface *placed, const mesh_material *look,
                                    const lit_points *points, const f32x8 *reaching)
{
    const lighting *view = placed->lights;
    f32x8 ambient = simd_of_float(view->ambient);
    illumination sum = {.factor = {ambient, ambient, ambient}};
    for (uint32_t i = 0; i < view->light_count; i++) {
        f32x8 strength = reaching ? reaching[i] : simd_of_float(1);
        vec3x8 toward = toward_light(&view->lights[i], points->position, &strength);
        vec3x8 color = vec3x8_scale(vec3x8_of(view->lights[i].color), strength);
        f32x8 facing = vec3x8_dot(points->normal, toward);
        if (view->kind != WORLD_LIGHT_SOFT)
            sum.factor =
                vec3x8_step(sum.factor, color, positive_part(facing) * (1 - view->ambient));
        else if (placed->shading != SHADING_FLAT)
            sum = soft_illumination(&SOFT_ON_CURVED, facing);
        else
            sum = soft_illumination(&SOFT_ON_FLAT, facing);
        if (look->gloss > 0) {
            lit_points copy = *points; // So that the usual case can keep them in registers.
            vec3x8 direction = toward;
            sum.highlight =
                vec3x8_step(sum.highlight, color, highlight_of(view, look, &copy, &direction));
        }
    }
    return sum;
}

SIMD_INLINE color8 apply_light(color8 color, illumination light)
{
    return (color8){vec3x8_step(vec3x8_mul(color.rgb, light.factor), light.highlight, color.alpha),
                    color.alpha};
}

/// Straight RGBA bytes.
SIMD_INLINE u32x8 pack_colors(const surface *placed, color8 color)
{
    u32x8 alphas = simd_of(255);
    if (!placed->is_opaque) {
        alphas = simd_round(between(color.alpha, 0, 1) * 255);
        color.rgb = vec3x8_scale(color.rgb, 1 / at_least(color.alpha, 1e-6f));
    }
    return simd_round(between(color.rgb.x, 0, 255)) |
           simd_round(between(color.rgb.y, 0, 255)) << 8 |
           simd_round(between(color.rgb.z, 0, 255)) << 16 | alphas << 24;
}

/// For callers that interpolate for themselves: lit pixels, where the view has no shadows.
SIMD_INLINE u32x8 shade_fragments(const surface *placed, const lit_points *points, color8 color)
{
    return pack_colors(placed,
                       apply_light(color, illuminate(placed, &placed->material, points, NULL)));
}

/// Eight pixels, with what has been found of them.
typedef struct {
    const surface *placed;
    const mesh_material *look;
    const facet_lanes *facets;
    facet_hits hits;
    corner_weights weights; ///< Within the facet, and of sum 1.
    lit_points points;
    f32x8 coverage; ///< The fraction of each pixel that the facet shows in.
} fragments;

/// An alpha test whose edge is antialiased, and which gives way to plain alpha in the distance.
SIMD_INLINE color8 cut_out(const fragments *in, color8 color, f32x8 texels_spanned)
{
    float opacity = (float)in->placed->opacity;
    f32x8 excess = color.alpha / opacity - in->look->alpha_cutoff;
    f32x8 alpha = between(excess / between(texels_spanned, 1e-4f, 1) + 0.5f, 0, 1);
    alpha = choose_floats(simd_less(color.alpha, simd_of_float(0.999f * opacity)),
                          (f32x8)((u32x8)alpha & simd_less(simd_of_float(0), color.alpha)),
                          simd_of_float(1));
    return color8_scale(color, alpha * opacity / at_least(color.alpha, 1e-6f));
}

SIMD_INLINE texture_footprint footprint_in_texture(const fragments *in)
{
    const facet_lanes *facets = in->facets;
    mesh_uv repeats = in->placed->repeats;
    f32x8 span = pixel_span(in->placed, in->points.position);
    vec2x8 at = in->hits.at, offset = blend_uv_offsets(facets->uvs, weights_at(facets, at)),
           changes[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        vec2x8 step =
            hit_change(&in->hits, i ? in->placed->to_screen.y : in->placed->to_screen.x, span);
        vec2x8 next = blend_uv_offsets(facets->uvs,
                                       weights_at(facets, (vec2x8){at.x + step.x, at.y + step.y}));
        changes[i] = (vec2x8){(next.x - offset.x) * repeats.u, (next.y - offset.y) * repeats.v};
    }
    return (texture_footprint){
        {(facets->uvs[0].x + offset.x) * repeats.u, (facets->uvs[0].y + offset.y) * repeats.v},
        changes[0],
        changes[1]};
}

SIMD_INLINE color8 read_color_map(const poly_mesh *mesh, f32x8 u)
{
    u32x8 entries = simd_round(between(u, 0, 1) * (float)(mesh->color_map.count - 1));
    return color8_of(gather_words(mesh->color_map.items, entries));
}

SIMD_INLINE color8 unlit_color(const fragments *in)
{
    const facet_lanes *facets = in->facets;
    color8 color = facets->base;
    if (surface_has_corner_colors(in->placed))
        color = blend_colors(facets->colors, &in->weights);
    if (surface_has_color_map(in->placed))
        color = color8_mul(
            color, read_color_map(in->placed->mesh,
                                  facets->uvs[0].x + blend_uv_offsets(facets->uvs, in->weights).x));
    f32x8 texels_spanned = simd_of_float(0);
    if (in->look->texture.picture) {
        texture_footprint footprint = footprint_in_texture(in);
        color = color8_mul(color, read_texture(&in->look->texture, &footprint, &texels_spanned));
    }
    return in->look->alpha_cutoff > 0 ? cut_out(in, color, texels_spanned) : color;
}

/// How far the curved surface that the normals suggest stands above the facet. Shadows are looked
/// for from there, or the facets would show at the terminator: Hanika, "Hacking the Shadow
/// Terminator" (2021).
SIMD_INLINE f32x8 bulge_of(const fragments *in)
{
    const facet_lanes *facets = in->facets;
    vec3x8 here = along_sides(facets, in->hits.at);
    f32x8 height = simd_of_float(0);
#pragma GCC unroll 4
    for (int i = 0; i < FACET_CORNERS; i++)
        height +=
            in->weights.of[i] * positive_part(vec3x8_dot(vec3x8_sub(corner_offset(facets, i), here),
                                                         facets->normals[i]));
    return height;
}

SIMD_INLINE vec3x8 footprint_radius_along(const fragments *in, vec3f step, f32x8 span)
{
    vec3x8 radius = along_sides(in->facets, hit_change(&in->hits, step, span));
    f32x8 length = simd_sqrt(at_least(vec3x8_dot(radius, radius), 1e-30f));
    f32x8 longest = span * (LONGEST_FOOTPRINT * in->placed->pixel_size);
    return vec3x8_scale(radius, between(longest / length, 0, 1) * in->coverage * FOOTPRINT_RADIUS);
}

SIMD_INLINE f32x8 rough_length(vec3x8 v)
{
    return simd_abs(v.x) + simd_abs(v.y) + simd_abs(v.z);
}

SIMD_INLINE f32x8 tolerance_at(const surface *placed, const facet_lanes *facets, vec3x8 position)
{
    return pixel_span(placed, position) * (SHADOW_TOLERANCE * placed->pixel_size) +
           (rough_length(facets->origin) + rough_length(position)) * POSITION_ERROR;
}

SIMD_INLINE shadow_receivers receivers_of(const fragments *in)
{
    const surface *placed = in->placed;
    f32x8 span = pixel_span(placed, in->points.position);
    shadow_receivers pixels = {in->points.position, in->facets->plane_normal,
                               footprint_radius_along(in, placed->to_screen.x, span),
                               footprint_radius_along(in, placed->to_screen.y, span),
                               tolerance_at(placed, in->facets, in->points.position)};
    if (in->facets->is_smooth)
        pixels.position =
            vec3x8_step(pixels.position, pixels.normal, bulge_of(in) + pixels.tolerance * 0.5f);
    return pixels;
}

static void find_shadows(const fragments *in, f32x8 reaching[MAX_LIGHTS])
{
    const lighting *view = in->placed->lights;
    for (uint32_t i = 0; i < view->light_count; i++) {
        const pixel_light *light = &view->lights[i];
        f32x8 unused = reaching[i] = simd_of_float(1);
        if (!light->shadows)
            continue;
        f32x8 facing =
            vec3x8_dot(in->points.normal, toward_light(light, in->points.position, &unused));
        u32x8 averted =
            ~(simd_less(simd_of_float(0), facing) & simd_less(simd_of_float(0), in->coverage));
        if (simd_signs(averted) == 0xFF)
            continue;
        shadow_receivers pixels = receivers_of(in);
        reaching[i] = choose_floats(
            averted, reaching[i],
            light_reaching(light->shadows, &pixels, in->placed->unshadowed_by, averted));
    }
}

/// Gouraud's shading (1971).
static illumination blend_corner_light(const fragments *in, const f32x8 *reaching)
{
    illumination sum = {0};
    for (int i = 0; i < FACET_CORNERS; i++) {
        lit_points corner = {vec3x8_add(in->facets->origin, corner_offset(in->facets, i)),
                             vec3x8_unit(in->facets->normals[i])};
        illumination light = illuminate(in->placed, in->look, &corner, reaching);
        sum.factor = vec3x8_step(sum.factor, light.factor, in->weights.of[i]);
        sum.highlight = vec3x8_step(sum.highlight, light.highlight, in->weights.of[i]);
    }
    return sum;
}

/// The fraction of the direct light that shadows take.
static f32x8 fraction_in_shadow(const fragments *in, const f32x8 *reaching)
{
    const mesh_material matte = {0};
    vec3x8 all = illuminate(in->placed, &matte, &in->points, NULL).factor;
    vec3x8 left = illuminate(in->placed, &matte, &in->points, reaching).factor;
    return rough_length(vec3x8_sub(all, left)) /
           at_least(rough_length(all) - 3 * in->placed->lights->ambient, 1e-5f);
}

/// For anything but SHOW_COLOR.
static color8 special_display(const fragments *in, color8 color, const f32x8 *reaching)
{
    const lighting *view = in->placed->lights;
    if (in->placed->display == SHOW_SHADOWS)
        return color8_scale(color, fraction_in_shadow(in, reaching));
    // As in a normal map, blue points at the viewer.
    vec3x8 normal = in->points.normal;
    vec3x8 rgb = {127.5f + 127.5f * normal.x, 127.5f + 127.5f * normal.y,
                  127.5f - 127.5f * normal.z};
    if (in->placed->display == SHOW_DEPTH)
        rgb.x = rgb.y = rgb.z =
            255 - 255 * (in->points.position.z - view->nearest) * view->per_depth_range;
    return (color8){vec3x8_scale(rgb, color.alpha), color.alpha};
}

SIMD_INLINE vec3x8 normal_at(const facet_lanes *facets, const corner_weights *weights)
{
    return facets->is_smooth ? vec3x8_unit(blend_vectors(facets->normals, weights))
                             : facets->normals[0];
}

/// Straight RGBA pixels for points of the picture. Each lane's facet shows in the fraction
/// `coverage` of its pixel, round its point. `reaching` is NULL unless the shadows are known.
static u32x8 shade_pixels(const surface *placed, const mesh_material *look,
                          const facet_lanes *facets, f32x8 x, f32x8 y, f32x8 coverage,
                          const f32x8 *reaching)
{
    fragments in;
    in.placed = placed;
    in.look = look;
    in.facets = facets;
    in.coverage = coverage;
    in.hits = hit_facets(placed, facets, x, y);
    in.weights = (corner_weights){0};
    if (facets->is_smooth || surface_has_corner_colors(placed) || surface_has_color_map(placed))
        in.weights = weights_of_sum_one(weights_within(weights_at(facets, in.hits.at)));
    in.points = (lit_points){vec3x8_add(facets->origin, along_sides(facets, in.hits.at)),
                             normal_at(facets, &in.weights)};
    color8 color = unlit_color(&in);
    f32x8 fractions[MAX_LIGHTS];
    if (!reaching && surface_takes_shadows(placed, look)) {
        find_shadows(&in, fractions);
        reaching = fractions;
    }
    if (placed->display != SHOW_COLOR)
        color = special_display(&in, color, reaching);
    else if (!look->unlit && placed->shading == SHADING_CORNERS)
        color = apply_light(color, blend_corner_light(&in, reaching));
    else if (!look->unlit)
        color = apply_light(color, illuminate(placed, look, &in.points, reaching));
    return pack_colors(placed, color);
}

/// Likewise, for any facets of one surface.
static inline u32x8 shade_facets(const surface *placed, u32x8 facets, f32x8 x, f32x8 y,
                                 f32x8 coverage)
{
    const poly_mesh *mesh = placed->mesh;
    u32x8 materials = simd_of(0), pixels = simd_of(0);
    for (int i = 0; mesh->face_materials.count && i < LANES; i++)
        materials[i] = mesh->face_materials.items[mesh->facets.items[facets[i]].face];
    bool all_same = simd_all_zero(facets ^ facets[0]);
    for (uint32_t waiting = 0xFF; waiting;) {
        uint32_t number = materials[__builtin_ctz(waiting)];
        mesh_material look = surface_material(placed, number);
        facet_lanes lanes;
        if (all_same)
            load_facet(&lanes, placed, facets[0], look.texture.picture);
        else
            load_lanes(&lanes, placed, facets, false, look.texture.picture);
        u32x8 matches = simd_are_zero(materials ^ number);
        pixels |= shade_pixels(placed, &look, &lanes, x, y, coverage, NULL) & matches;
        waiting &= ~simd_signs(matches);
    }
    return pixels;
}
