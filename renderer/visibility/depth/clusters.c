// Culls and places the clusters that the rasterizer will project, in floats.
#include "renderer/visibility/depth/layer_builder.h"

/// A cluster that reaches further outside the picture is clipped.
static const double GUARD_BAND = 4096;

pack_view depth_view_packs(const layer_builder *builder, const mesh_part *part)
{
    const cluster_set *set = &part->placed->mesh->clustered;
    transform3 from_packs = transform3_scaling((vec3){set->scale, set->scale, set->scale});
    from_packs.origin = set->origin;
    pack_view view = {.to_clip = transform3_compose(&part->to_clip, &from_packs)};
    vec3 origin = view.to_clip.origin;
    for (int i = 0; i < 3; i++) {
        view.rows[i] = row_of(&view.to_clip, i);
        view.row_lengths[i] = vec3_length(view.rows[i]);
    }
    for (size_t i = 0; i < COUNT_OF(view.sides); i++) {
        vec3 side = builder->sides[i].normal;
        vec3 normal = vec3_step(vec3_step(vec3_scale(view.rows[0], side.x), view.rows[1], side.y),
                                view.rows[2], side.z);
        double per_length = 1 / vec3_length(normal);
        view.sides[i] = (plane){vec3_scale(normal, per_length),
                                -plane_height(&builder->sides[i], origin) * per_length};
    }
    // The eye is where all three rows give zero.
    double determinant = transform3_determinant(&view.to_clip);
    view.eye =
        builder->world->proj.perspective
            ? transform3_preimage(&view.to_clip, (vec3){0})
            : vec3_scale(vec3_unit(vec3_cross(view.rows[0], view.rows[1])), sign_of(determinant));
    view.magnitude = maths_max(sum_of_magnitudes(view.rows[0]) + fabs(origin.x),
                               sum_of_magnitudes(view.rows[1]) + fabs(origin.y));
    view.depth_magnitude = sum_of_magnitudes(view.rows[2]) + fabs(origin.z);
    view.is_usable = fabs(determinant) >
                         1e-9 * view.row_lengths[0] * view.row_lengths[1] * view.row_lengths[2] &&
                     view.magnitude + view.depth_magnitude < MAX_NEARNESS;
    return view;
}

/// Sets what is known of the sides that the cluster shows. False if they are all culled.
static bool find_facing(const layer_builder *builder, const mesh_part *part, const pack_view *view,
                        const mesh_cluster *source, depth_cluster *out)
{
    vec3 to_eye = view->eye;
    double error = 0;
    if (builder->world->proj.perspective) {
        to_eye = vec3_sub(view->eye, load_vector(source->center));
        double per_distance = 1 / maths_max(vec3_length(to_eye), source->radius);
        to_eye = vec3_scale(to_eye, per_distance);
        error = source->radius * per_distance;
    }
    double facing = vec3_dot(load_vector(source->axis), to_eye);
    bool shows_one_side = fabs(facing) > source->spread_sine + error;
    store_vector(out->to_eye, to_eye);
    out->to_eye_error = (float)error;
    out->has_notable_edges = !shows_one_side || source->has_open_edges || source->has_sharp_edges;
    return !shows_one_side || !(facing * part->like.front * part->like.culled > 0);
}

/// Sets where the cluster lies. False if it needs clipping, or more precision than floats have.
static bool find_bounds(layer_builder *builder, const pack_view *view, const mesh_cluster *source,
                        depth_cluster *out)
{
    bool is_perspective = builder->world->proj.perspective;
    vec3 center = transform3_point(&view->to_clip, load_vector(source->center));
    double depth_reach = source->radius * view->row_lengths[2], gain = 1;
    vec2 at = screen_xy(center), per_unit = {view->row_lengths[0], view->row_lengths[1]};
    if (is_perspective) {
        if (!(center.z - depth_reach > 1 / MAX_NEARNESS))
            return false;
        gain = 1 / (center.z - depth_reach);
        at = vec2_scale(at, 1 / center.z);
        per_unit = (vec2){gain * vec3_length(vec3_step(view->rows[0], view->rows[2], -at.x)),
                          gain * vec3_length(vec3_step(view->rows[1], view->rows[2], -at.y))};
    }
    box2 box = {vec2_step(at, per_unit, -source->radius), vec2_step(at, per_unit, source->radius)};
    double magnitude = gain * maths_max(view->magnitude,
                                        is_perspective ? view->depth_magnitude * USUAL_MAGNITUDE / 2
                                                       : view->depth_magnitude);
    if (!(magnitude < MAX_MAGNITUDE && maths_min(box.low.x, box.low.y) > -GUARD_BAND &&
          maths_max(box.high.x - builder->size.x, box.high.y - builder->size.y) < GUARD_BAND))
        return false;
    builder->layer.error_scale =
        (float)maths_max(builder->layer.error_scale, magnitude / USUAL_MAGNITUDE);
    // A ball of r pixels is sqrt(2 r) pixels nearer one pixel within its silhouette.
    double nearness_per_unit = view->row_lengths[2] * gain * gain;
    out->silhouette_depth = (float)(2 * nearness_per_unit / sqrt(maths_max(per_unit.x, 1)));
    out->nearness =
        (float)((is_perspective ? gain : center.z + depth_reach) + out->silhouette_depth / 16);
    out->pixels = pixels_touched(builder, box);
    return true;
}

static depth_variation variation_of(const surface *shaded, const mesh_material *look)
{
    if (look->texture.picture || surface_has_color_map(shaded))
        return DEPTH_VARIES_BY_UVS;
    return surface_has_corner_colors(shaded) ? DEPTH_VARIES_BY_COLORS : DEPTH_VARIES_NOT;
}

/// Whether all that makes its colour can be read from the packs, and is linear on each triangle.
static bool packs_suffice(const surface *shaded, const mesh_material *look,
                          const mesh_cluster *source)
{
    if (look->alpha_cutoff > 0 || shaded->display != SHOW_COLOR ||
        surface_takes_shadows(shaded, look))
        return false;
    if (variation_of(shaded, look) == DEPTH_VARIES_BY_UVS)
        return shaded->mesh->clustered.corner_uvs.count && !source->has_twisted_uvs &&
               !surface_has_corner_colors(shaded);
    return !surface_has_corner_colors(shaded) || !source->has_irregular_colors;
}

static depth_shading quickest_shading(const mesh_part *part, const surface *shaded,
                                      const mesh_cluster *source)
{
    mesh_material look = surface_material(shaded, part->material);
    if (!packs_suffice(shaded, &look, source))
        return DEPTH_SHADE_FACETS;
    if (look.unlit)
        return DEPTH_SHADE_NOT;
    if (shaded->shading == SHADING_FLAT)
        return DEPTH_SHADE_FLAT;
    return shaded->shading == SHADING_SMOOTH && !source->has_twisted_normals ? DEPTH_SHADE_SMOOTH
                                                                             : DEPTH_SHADE_FACETS;
}

static bool is_matte(const depth_batch *batch, const mesh_part *part)
{
    const surface *shaded = batch->surface;
    bool is_mapped = batch->variation == DEPTH_VARIES_BY_UVS && !shaded->material.texture.picture &&
                     !batch->has_own_fills;
    return (batch->shading == DEPTH_SHADE_FLAT || batch->shading == DEPTH_SHADE_SMOOTH) &&
           (batch->variation == DEPTH_VARIES_NOT || is_mapped) && shaded->is_opaque &&
           !(shaded->material.gloss > 0) && shaded->lights->light_count == 1 &&
           !shaded->lights->has_point_light && transform3_keeps_angles(&part->normals);
}

/// The transpose of a map that keeps angles undoes it, but for a factor.
static vec3 light_in_packs(const depth_batch *batch, const mesh_part *part)
{
    vec3f place = batch->surface->lights->lights[0].place;
    const transform3 *map = &part->normals;
    vec3 toward = vec3_scale((vec3){place.x, place.y, place.z}, batch->front / vec3_length(map->x));
    return (vec3){vec3_dot(map->x, toward), vec3_dot(map->y, toward), vec3_dot(map->z, toward)};
}

static bool add_pack_batch(layer_builder *builder, mesh_part *part, const pack_view *view,
                           const surface *shaded, depth_shading shading)
{
    depth_batch batch = part->like;
    const double origin[] = {view->to_clip.origin.x, view->to_clip.origin.y,
                             view->to_clip.origin.z};
    for (int i = 0; i < 3; i++) {
        store_vector(batch.rows[i], view->rows[i]);
        batch.rows[i][3] = (float)origin[i];
        store_vector(batch.normals_to_eye[i], vec3_scale(row_of(&part->normals, i), batch.front));
    }
    batch.shading = shading;
    batch.surface = part->surface;
    mesh_material look = surface_material(shaded, part->material);
    batch.variation =
        shading == DEPTH_SHADE_FACETS ? DEPTH_VARIES_NOT : variation_of(shaded, &look);
    if (batch.variation != DEPTH_VARIES_NOT && shaded->own_colors)
        batch.fill = color_fade(0xFFFFFFFF, shaded->opacity);
    // A copy holds what is not there yet: a surface for flat faces, or the part's own material.
    if (!part->surface || part->material || shaded->is_opaque != (batch.max_transmittance == 0)) {
        surface *copy = arena_copy(&builder->out->surfaces, shaded, sizeof *shaded);
        if (!copy)
            return false;
        if (shading != DEPTH_SHADE_FACETS)
            copy->material = look;
        copy->is_opaque = batch.max_transmittance == 0;
        batch.surface = copy;
    }
    batch.is_matte = is_matte(&batch, part);
    if (batch.is_matte)
        store_vector(batch.to_light, light_in_packs(&batch, part));
    return add_batch(builder, &batch, &part->batches[shading]);
}

static bool add_cluster_in_doubles(layer_builder *builder, mesh_part *part,
                                   const mesh_cluster *source)
{
    const triangle_pack *packs = part->placed->mesh->clustered.packs.items + source->first_pack;
    for (size_t i = 0; i < (size_t)source->pack_count * PACK_TRIANGLES; i++) {
        uint32_t number = packs[i / PACK_TRIANGLES].numbers[i % PACK_TRIANGLES],
                 second = number % (1 << FAN_BITS);
        if (second && !depth_add_facet(builder, part, number >> FAN_BITS, second, second + 1))
            return false;
    }
    return true;
}

bool depth_add_cluster(layer_builder *builder, mesh_part *part, const pack_view *view,
                       const surface *shaded, const mesh_cluster *source)
{
    depth_cluster added = {.first_pack = source->first_pack, .pack_count = source->pack_count};
    if (!view->is_usable)
        return add_cluster_in_doubles(builder, part, source);
    if (!find_facing(builder, part, view, source, &added))
        return true;
    for (size_t i = 0; i < COUNT_OF(view->sides); i++)
        if (plane_height(&view->sides[i], load_vector(source->center)) < -source->radius)
            return true;
    if (!find_bounds(builder, view, source, &added))
        return add_cluster_in_doubles(builder, part, source);
    depth_shading shading = quickest_shading(part, shaded, source);
    if (part->batches[shading] == NO_BATCH && !add_pack_batch(builder, part, view, shaded, shading))
        return false;
    added.batch = part->batches[shading];
    return ARRAY_PUSH(&builder->path->clusters, added);
}
