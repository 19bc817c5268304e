#include "renderer/visibility/depth/depth_path.h"

#include "base/status.h"
#include "renderer/draw/surfaces.h"
#include "renderer/visibility/depth/layer_builder.h"
#include "renderer/visibility/projected_mesh.h"

enum {
    /// Each layer takes a strip of the rasterizer's memory.
    MAX_DEPTH_LAYERS = 256,
    /// Boxes, prisms and a cube's pieces have fewer facets, which are large and quick to sort.
    MIN_DENSE_FACETS = 200,
    /// Faces in no clusters, as a canvas gathers them one by one, gain only in such numbers.
    MIN_LOOSE_FACES = 20000,
    /// So many curved glass things nearly always cross, and the sort would only give up on them.
    MIN_DENSE_GLASS = 100,
};

// Nanoseconds that the depth path saves, as measured with the AVX2 kernels.
static const double GAIN_PER_FACET = 250;
static const double GAIN_PER_PIXEL = -1, GAIN_PER_SHADOWED_PIXEL = -20, GAIN_PER_GLASS_PIXEL = -80;

/// A smaller gain is within the error of that estimate.
static const double MIN_GAIN = 200000;

static layer_builder begin_layer(depth_path *path, const draw_list *world, display_list *list)
{
    const projection *proj = &world->proj;
    transform2 map = view_to_picture(&world->view);
    vec2 origin = {map.origin.x - 0.5, map.origin.y - 0.5}, size = {list->width, list->height};
    double magnification = transform2_magnification(&map);
    layer_builder builder = {
        path,
        world,
        &list->depth,
        .size = size,
        .handedness = sign_of(vec2_cross(map.x, map.y)),
        .eye_to_clip = {.x = {map.x.x, map.x.y, 0}, .y = {map.y.x, map.y.y, 0}}};
    builder.layer = (depth_layer){
        .pixels = PIXEL_RANGE_EMPTY,
        .min_slope = !proj->perspective,
        .error_scale = (float)maths_max(1, maths_max(size.x, size.y) / USUAL_MAGNITUDE)};
    builder.to_depth = proj->perspective ? proj->target_depth : -1 / magnification;
    if (proj->perspective) {
        builder.eye_to_clip.z = vec3_scale((vec3){origin.x, origin.y, 1}, proj->per_depth);
    } else {
        builder.eye_to_clip.z = (vec3){0, 0, -magnification};
        builder.eye_to_clip.origin = (vec3){origin.x, origin.y, 0};
    }
    const plane sides[] = {{{1, 0, 0}, -CLIP_MARGIN},
                           {{-1, 0, 0}, -size.x - CLIP_MARGIN},
                           {{0, 1, 0}, -CLIP_MARGIN},
                           {{0, -1, 0}, -size.y - CLIP_MARGIN}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        builder.sides[i] = proj->perspective
                               ? (plane){{sides[i].normal.x, sides[i].normal.y, -sides[i].level}, 0}
                               : sides[i];
    path->clusters.count = 0;
    return builder;
}

/// `has_glass` is whether the mesh's own colours and textures make any of the part translucent.
static void begin_part(mesh_part *part, float culled, uint32_t number, bool has_glass)
{
    const instance *placed = part->placed;
    const material *look = &placed->material;
    const mipmap *picture = look->texture.picture;
    double alpha = color_alpha(look->fill) / 255.0;
    if (look->own_colors)
        alpha = has_glass ? 0 : maths_min(alpha, color_channel(255 * look->opacity) / 255.0);
    if (look->display == SHOW_SHADOWS || (picture && !picture->is_opaque))
        alpha = 0;
    part->material = number;
    part->like.max_transmittance = (float)(1 - alpha);
    part->like.culled =
        number && placed->mesh->materials.items[number - 1].one_sided ? -part->like.front : culled;
    part->projected_batch = NO_BATCH;
    for (size_t i = 0; i < COUNT_OF(part->batches); i++)
        part->batches[i] = NO_BATCH;
}

static bool add_clusters(layer_builder *builder, mesh_part *part, float culled)
{
    const cluster_set *set = &part->placed->mesh->clustered;
    pack_view view = depth_view_packs(builder, part);
    surface shaded =
        part->surface ? *part->surface : draw_list_surface(builder->world, part->placed);
    for (const mesh_cluster *source = set->clusters.items;
         source < set->clusters.items + set->clusters.count; source++) {
        if (source == set->clusters.items || source->material != source[-1].material ||
            source->has_glass != source[-1].has_glass)
            begin_part(part, culled, source->material, source->has_glass);
        if (!depth_add_cluster(builder, part, &view, &shaded, source))
            return false;
    }
    return true;
}

static bool add_facets(layer_builder *builder, mesh_part *part, float culled)
{
    const poly_mesh *mesh = part->placed->mesh;
    for (uint32_t i = 0; i < mesh->facets.count; i++) {
        uint32_t number = mesh_face_material(mesh, mesh->facets.items[i].face);
        if (!i || number != part->material)
            begin_part(part, culled, number, mesh->has_glass);
        if (!depth_add_facet(builder, part, i, 1, mesh->facets.items[i].corner_count - 1))
            return false;
    }
    return true;
}

static bool add_instance(layer_builder *builder, const instance *placed)
{
    const projection *proj = &builder->world->proj;
    const material *look = &placed->material;
    transform3 to_eye = transform3_compose(&proj->from_world, &placed->place);
    mesh_part part = {placed, placed->surfaces,
                      .to_clip = transform3_compose(&builder->eye_to_clip, &to_eye)};
    // Eye space is left-handed, so the cofactors' sign is reversed.
    transform3 plain = transform3_cofactors(&to_eye, 1);
    double size =
        sum_of_magnitudes(plain.x) + sum_of_magnitudes(plain.y) + sum_of_magnitudes(plain.z);
    part.normals = transform3_cofactors(&to_eye, -builder->handedness / maths_max(size, 1e-300));
    double mirroring = sign_of(transform3_determinant(&placed->place));
    part.like =
        (depth_batch){.is_perspective = proj->perspective,
                      .triangles = &placed->mesh->clustered,
                      .fill = look->fill,
                      .has_own_fills = look->own_colors && placed->mesh->clustered.fills.count,
                      .own_opacity = (float)maths_clamp(look->opacity, 0, 1),
                      .to_depth = (float)builder->to_depth,
                      .order = builder->order++,
                      .front = (float)(builder->handedness * mirroring)};
    unsigned winding = instance_culled_winding(placed, &to_eye, instance_is_opaque(placed), proj);
    float culled = (float)(!winding                          ? 0
                           : winding == FACING_ANTICLOCKWISE ? builder->handedness
                                                             : -builder->handedness);
    part.like.culled = culled;
    bool has_clusters = placed->mesh->clustered.clusters.count;
    if (material_is_filled(look) &&
        !(has_clusters ? add_clusters : add_facets)(builder, &part, culled))
        return false;
    return !placed->decal_count || depth_add_decals(builder, &part);
}

/// Appends the clusters to the list: the opaque ones and then the glass, each roughly nearest
/// first, so that what is hidden can be skipped.
static bool sort_clusters(layer_builder *builder)
{
    depth_path *path = builder->path;
    depth_layers *out = builder->out;
    size_t count = path->clusters.count, first = out->clusters.count;
    if (!ARRAY_RESIZE(&path->sorter.entries, count) || !ARRAY_RESIZE(&out->clusters, first + count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const depth_cluster *cluster = &path->clusters.items[i];
        uint32_t is_glass = out->batches.items[cluster->batch].max_transmittance > 0;
        builder->layer.glass_count += is_glass;
        builder->layer.pixels = pixel_range_union(builder->layer.pixels, cluster->pixels);
        path->sorter.entries.items[i] =
            (keyed_index){is_glass << 31 | falling_key(cluster->nearness) >> 1, i};
    }
    if (!key_sort(&path->sorter, 32))
        return false;
    depth_cluster *sorted = out->clusters.items;
    for (size_t i = first; i < first + count; i++) {
        sorted[i] = path->clusters.items[path->sorter.entries.items[i - first].index];
        sorted[i].packs_before = i ? sorted[i - 1].packs_before + sorted[i - 1].pack_count : 0;
    }
    builder->layer.first_cluster = (uint32_t)first;
    builder->layer.opaque_count = (uint32_t)count - builder->layer.glass_count;
    return true;
}

tempera_status depth_path_paint(depth_path *path, const draw_list *world, display_list *list)
{
    layer_builder builder = begin_layer(path, world, list);
    for (size_t i = 0; i < world->instances.count; i++)
        TRY(status_of_memory(add_instance(&builder, &world->instances.items[i])));
    if (!path->clusters.count)
        return TEMPERA_OK;
    TRY(status_of_memory(sort_clusters(&builder)));
    return paint_add_depth_layer(list, &builder.layer);
}

bool depth_path_is_open(const draw_list *world, const display_list *list)
{
    const world_view *view = &world->view;
    transform2 map = view_to_picture(view);
    double magnification = transform2_magnification(&map);
    return list->depth.layers.count < MAX_DEPTH_LAYERS && view->sort == WORLD_SORT_EXACT &&
           !view_counts_faces(view) && !view->visualization.cut_color &&
           magnification > 1 / MAX_NEARNESS &&
           magnification + vec2_length(map.origin) < MAX_NEARNESS;
}

/// Roughly, the pixels of the picture that it covers: a third of the square on its box's diagonal.
static double pixels_covered(const draw_list *world, const instance *placed)
{
    box3 box = placed->mesh->bounds;
    vec3 center = transform3_point(&placed->place, box3_center(box));
    double diagonal = vec3_length(transform3_direction(&placed->place, box3_size(box)));
    double side = diagonal * draw_list_pixels_per_unit(world, center, 0);
    double magnification = transform2_magnification(&world->view.placement);
    return maths_min(side * side / 3,
                     world->view.size.x * world->view.size.y * magnification * magnification);
}

bool depth_path_is_quicker(const draw_list *world)
{
    double gain = 0;
    size_t dense_count = 0, dense_glass_count = 0;
    for (size_t i = 0; i < world->instances.count; i++) {
        const poly_mesh *mesh = world->instances.items[i].mesh;
        dense_count += mesh->facets.count >= MIN_DENSE_FACETS &&
                       (mesh->clustered.clusters.count || world->face_count >= MIN_LOOSE_FACES);
    }
    for (size_t i = 0; dense_count && i < world->instances.count; i++) {
        const instance *placed = &world->instances.items[i];
        uint32_t alpha = color_alpha(placed->material.fill);
        bool is_dense = placed->mesh->facets.count >= MIN_DENSE_FACETS;
        // A large mesh with glass of its own, such as a car, is taken to have little of it.
        bool is_glass = is_dense ? alpha < 255 : !instance_is_opaque(placed);
        double per_pixel = is_glass                      ? GAIN_PER_GLASS_PIXEL
                           : world->lighting.has_shadows ? GAIN_PER_SHADOWED_PIXEL
                                                         : GAIN_PER_PIXEL;
        if (alpha)
            gain += GAIN_PER_FACET * (double)placed->mesh->facets.count +
                    per_pixel * pixels_covered(world, placed);
        dense_glass_count += alpha && is_dense && is_glass;
    }
    return gain > MIN_GAIN || dense_glass_count >= MIN_DENSE_GLASS;
}

void depth_path_free(depth_path *path)
{
    ARRAY_FREE(&path->clusters);
    key_sorter_free(&path->sorter);
}
