// Turns an instance into faces on screen: culled, clipped to the window, lit, and anticlockwise.
#include "renderer/draw/surfaces.h"
#include "renderer/mesh/polygon.h"
#include "renderer/visibility/visibility.h"

/// What stays the same for all of an instance's facets.
typedef struct {
    transform3 normals; ///< Takes a facet's normal to the viewer's side, if it is anticlockwise.
    screen_face like;
    const surface *surface;
    unsigned back; ///< The winding in which a facet shows its back.
    bool lit;
    bool only_hides;   ///< It is opaque and will not be painted, so any opaque colour will do.
    bool keeps_angles; ///< Then `normals` keeps their length too.
} instance_look;

/// Back faces are culled only where that cannot change the picture. The centroid sort may bring
/// them forward, and a sort that shows its work counts them.
static bool may_cull(const world_view *view, const instance *placed)
{
    return view->sort == WORLD_SORT_EXACT && !view_counts_faces(view) && instance_is_opaque(placed);
}

static inline vec3 viewer_normal(const poly_mesh *mesh, const instance_look *look, uint32_t face,
                                 unsigned facing)
{
    vec3 normal = transform3_direction(&look->normals, mesh_face_normal(mesh, face));
    double factor = facing & FACING_CLOCKWISE ? -1 : 1;
    if (!look->keeps_angles) {
        double length = vec3_length(normal);
        factor = length > 0 ? factor / length : 0;
    }
    return vec3_scale(normal, factor);
}

static screen_face face_for(const visibility *seen, const instance_look *look, uint32_t face,
                            unsigned facing)
{
    const poly_mesh *mesh = seen->projected.mesh;
    const material *style = seen->projected.material;
    screen_face made = look->like;
    made.source += face;
    if (look->only_hides) {
        made.color = 0xFF000000;
        return made;
    }
    if (look->surface)
        made.color = surface_mean_color(look->surface, face);
    else if (style->own_colors && mesh->faces.items[face].color)
        made.color = color_fade(mesh->faces.items[face].color, style->opacity);
    if (look->lit)
        made.color = light_shade(seen->light, made.color, viewer_normal(mesh, look, face, facing));
    return made;
}

static void reverse_polygon(convex *shape)
{
    convex forward = *shape;
    for (uint32_t i = 0, count = shape->count; i < count; i++) {
        shape->corners[i] = forward.corners[count - 1 - i];
        shape->tags[i] = forward.tags[(2 * count - 2 - i) % count];
    }
}

static bool add_clipped_facet(visibility *seen, const mesh_facet *facet, unsigned facing,
                              screen_face face)
{
    convex shape;
    projected_mesh_clip(&seen->projected, &seen->faces, facet, &shape);
    if (facing & FACING_CLOCKWISE)
        reverse_polygon(&shape);
    face.on_silhouette = true;
    return face_set_add_polygon(&seen->faces, &shape, &face);
}

/// The set has room for it.
static void add_whole_facet(visibility *seen, const mesh_facet *facet, unsigned facing,
                            screen_face face)
{
    face_set *set = &seen->faces;
    const projected_mesh *projected = &seen->projected;
    const poly_mesh *mesh = projected->mesh;
    uint32_t count = facet->corner_count, first = facet->first_corner;
    uint32_t *corners = set->corners.items + set->corners.count;
    box3 box = BOX3_EMPTY;
    bool on_silhouette = false;
    for (uint32_t i = 0; i < count; i++) {
        // Backward, the edge that leaves a corner is the one that led to it.
        uint32_t corner = first + (facing & FACING_CLOCKWISE ? count - 1 - i : i);
        uint32_t edge =
            facing & FACING_CLOCKWISE ? (corner > first ? corner : first + count) - 1 : corner;
        uint32_t vertex = projected->first_vertex + mesh->facet_corners.items[corner];
        uint32_t neighbor = mesh->neighbors.items[corner];
        corners[i] = vertex | (uint32_t)mesh_edge_tag(mesh, edge) << CORNER_TAG_SHIFT;
        box = box3_include(box, set->vertices.items[vertex]);
        on_silhouette |= neighbor == MESH_NO_FACET || projected->facings.items[neighbor] != facing;
    }
    face.first_corner = (uint32_t)set->corners.count;
    face.corner_count = (uint8_t)count;
    face.on_silhouette = on_silhouette;
    face_set_push(set, face, box);
}

/// For the centroid sort: gives the last facet the depth of its whole face's centre.
static void sort_by_center(visibility *seen, uint32_t face)
{
    const poly_mesh *mesh = seen->projected.mesh;
    face_set *set = &seen->faces;
    extent *box = &set->extents.items[set->extents.count - 1];
    const screen_face *added = &set->faces.items[set->faces.count - 1];
    if (set->faces.count > 1 && added[-1].source == added->source) {
        box->near = box->far = box[-1].far;
        return;
    }
    mesh_face whole = mesh->faces.items[face];
    const vec3 *screen = set->vertices.items + seen->projected.first_vertex;
    double sum = 0;
    for (uint32_t i = 0; i < whole.corner_count; i++)
        sum += screen[mesh->corners.items[whole.first_corner + i]].z;
    double depth = maths_clamp(sum / whole.corner_count, -PROJECTION_LARGEST, PROJECTION_LARGEST);
    box->near = box->far = projection_rounded_depth(&set->proj, depth);
}

/// For the facets from `first` on, if none of them is clipped.
static bool make_room(visibility *seen, size_t first)
{
    const poly_mesh *mesh = seen->projected.mesh;
    return face_set_reserve(&seen->faces, mesh->facets.count - first,
                            mesh->facet_corners.count - mesh->facets.items[first].first_corner);
}

static bool add_facets(visibility *seen, const instance_look *look)
{
    const projected_mesh *projected = &seen->projected;
    const poly_mesh *mesh = projected->mesh;
    bool by_centers = seen->view->sort == WORLD_SORT_CENTROID;
    if (!make_room(seen, 0))
        return false;
    for (size_t index = 0; index < mesh->facets.count; index++) {
        unsigned facing = projected->facings.items[index];
        if (projected_mesh_culls(projected, facing))
            continue;
        const mesh_facet *facet = &mesh->facets.items[index];
        uint32_t own = mesh_face_material(mesh, facet->face);
        if (own && mesh->materials.items[own - 1].one_sided && facing & look->back)
            continue;
        screen_face face = face_for(seen, look, facet->face, facing);
        face.facet = (uint32_t)index;
        if (seen->facet_faces.count)
            seen->facet_faces.items[index] = (uint32_t)seen->faces.faces.count;
        if (!(facing & FACING_CLIPPED))
            add_whole_facet(seen, facet, facing, face);
        else if (!add_clipped_facet(seen, facet, facing, face) || !make_room(seen, index))
            return false;
        if (by_centers)
            sort_by_center(seen, facet->face);
    }
    return true;
}

static instance_look look_of(const visibility *seen, const instance *placed)
{
    // Eye space is left-handed, so the cofactors' sign is reversed.
    const transform3 *to_eye = &seen->projected.to_eye;
    const material *style = seen->projected.material;
    instance_look look = {.normals = transform3_cofactors(to_eye, -1),
                          .keeps_angles = transform3_keeps_angles(to_eye),
                          .like = {.color = style->fill,
                                   .source = seen->source_count,
                                   .item = (uint32_t)seen->items.count,
                                   .plane = NO_FACE},
                          .lit = !style->unlit && seen->light->kind != WORLD_LIGHT_NONE};
    look.surface = placed->surfaces;
    look.only_hides = seen->use == FACES_ONLY_HIDE && instance_is_opaque(placed);
    look.back = instance_back_winding(placed);
    if (look.keeps_angles)
        look.normals = (transform3){.x = vec3_unit(look.normals.x),
                                    .y = vec3_unit(look.normals.y),
                                    .z = vec3_unit(look.normals.z)};
    return look;
}

/// Adds the faces and the outline, but not the decals.
static tempera_status add_mesh(visibility *seen, const instance *placed, instance_look *look)
{
    const material *style = &placed->material;
    bool stroked = material_is_stroked(style);
    if (seen->faces.faces.count > DRAW_MAX_FACES)
        return visibility_refuse(seen, DRAW_TOO_MANY_FACES);
    if (!projected_mesh_make(&seen->projected, placed, may_cull(seen->view, placed), &seen->faces))
        return TEMPERA_NO_MEMORY;
    *look = look_of(seen, placed);
    if (!ARRAY_RESIZE(&seen->facet_faces, stroked ? placed->mesh->facets.count : 0) ||
        !ARRAY_PUSH(&seen->items, (screen_item){placed->surfaces, (uint32_t)seen->decals.count}))
        return TEMPERA_NO_MEMORY;
    for (size_t i = 0; i < seen->facet_faces.count; i++)
        seen->facet_faces.items[i] = NO_FACE;
    seen->source_count += (uint32_t)placed->mesh->faces.count;
    if (material_is_filled(style))
        TRY(status_of_memory(add_facets(seen, look)));
    return stroked ? visibility_add_outline(seen) : TEMPERA_OK;
}

/// It has at most CONVEX_MAX_CORNERS / 2 corners, which leaves room for those that clipping adds.
static tempera_status add_screen_decal(visibility *seen, const decal *patch, const surface *shaded)
{
    const projection *proj = &seen->faces.proj;
    const transform3 *to_eye = &seen->projected.to_eye;
    convex shape;
    unsigned any = 0;
    for (shape.count = 0; shape.count < patch->corner_count; shape.count++)
        any |= projection_project(proj, transform3_point(to_eye, patch->corners[shape.count]),
                                  &shape.corners[shape.count]);
    if (any & OUTCODE_LOST)
        return TEMPERA_OK;
    if (any) {
        for (uint32_t i = 0; i < patch->corner_count; i++) {
            shape.corners[i] = transform3_point(to_eye, patch->corners[i]);
            shape.tags[i] = EDGE_OWN;
        }
        projection_clip_polygon(proj, &shape, EDGE_INNER);
    }
    size_t first = seen->decal_corners.count;
    if (!ARRAY_RESIZE(&seen->decal_corners, first + shape.count) ||
        !ARRAY_PUSH(&seen->decals,
                    (screen_decal){(uint32_t)first, shape.count, patch->color, shaded}))
        return TEMPERA_NO_MEMORY;
    for (uint32_t i = 0; i < shape.count; i++)
        seen->decal_corners.items[first + i] = screen_xy(shape.corners[i]);
    return TEMPERA_OK;
}

/// Keeps it aside, to be painted straight after its face.
static tempera_status attach_decal(visibility *seen, const decal *patch, const surface *shaded)
{
    if (patch->corner_count <= CONVEX_MAX_CORNERS / 2)
        return add_screen_decal(seen, patch, shaded);
    for (size_t i = 2; i < patch->corner_count; i++) {
        vec3 triangle[] = {patch->corners[0], patch->corners[i - 1], patch->corners[i]};
        TRY(add_screen_decal(seen, &(decal){triangle, COUNT_OF(triangle), .color = patch->color},
                             shaded));
    }
    return TEMPERA_OK;
}

static tempera_status add_decal_as_face(visibility *seen, const instance *under, const decal *patch,
                                        const surface *shaded)
{
    instance face = {&seen->decal_face, under->place,
                     .material = {.fill = patch->color, .unlit = under->material.unlit},
                     .surfaces = under->mesh->facets.count == 1 ? shaded : NULL};
    instance_look unused;
    TRY(mesh_make_polygon(&seen->decal_face, patch->corners, patch->corner_count));
    size_t first = seen->faces.faces.count;
    if (seen->decal_face.facets.count)
        TRY(add_mesh(seen, &face, &unused));
    // It is shaded as a part of the one facet under it.
    for (size_t i = first; i < seen->faces.faces.count; i++)
        seen->faces.faces.items[i].facet = 0;
    return TEMPERA_OK;
}

static tempera_status add_decals(visibility *seen, const instance *placed,
                                 const instance_look *look)
{
    const poly_mesh *mesh = placed->mesh;
    unsigned facing = seen->projected.facings.items[0];
    if (mesh->facets.count == 1 && projected_mesh_culls(&seen->projected, facing))
        return TEMPERA_OK;
    // An opaque decal on glass hides lines that the glass does not, so it must be a face.
    unsigned least_alpha = seen->view->sort == WORLD_SORT_EXACT ? 255 : 1;
    bool attaches = mesh->facets.count == 1 && color_alpha(placed->material.fill) >= least_alpha;
    vec3 normal = viewer_normal(mesh, look, 0, facing);
    for (uint32_t i = 0; i < placed->decal_count; i++) {
        decal patch = placed->decals[i];
        if (patch.corner_count < 3 || !color_alpha(patch.color))
            continue;
        if (attaches && look->lit)
            patch.color = light_shade(seen->light, patch.color, normal);
        const surface *shaded = placed->surfaces ? &placed->surfaces[1 + i] : NULL;
        TRY(attaches ? attach_decal(seen, &patch, shaded)
                     : add_decal_as_face(seen, placed, &patch, shaded));
    }
    return TEMPERA_OK;
}

tempera_status visibility_add_instance(visibility *seen, const instance *placed)
{
    instance_look look = {0};
    TRY(add_mesh(seen, placed, &look));
    return placed->decal_count ? add_decals(seen, placed, &look) : TEMPERA_OK;
}
