#include "renderer/visibility/projected_mesh.h"

#include <string.h>

/// A facet thinner than this many pixels is edge on.
static const double THINNEST = 1e-7;

/// An eye nearer to a mesh's bounds than this fraction of their size may be inside the mesh.
static const double EYE_CLEARANCE = 1e-6;

static bool project_vertices(projected_mesh *projected, face_set *set)
{
    size_t count = projected->mesh->vertices.count;
    projected->first_vertex = (uint32_t)set->vertices.count;
    if (!ARRAY_RESIZE(&set->vertices, projected->first_vertex + count) ||
        !ARRAY_RESIZE(&projected->outcodes, count))
        return false;
    // Copies, since the compiler must otherwise read them again after each byte that is stored.
    const projection proj = set->proj;
    const transform3 map = projected->to_eye;
    const vec3 *vertices = projected->mesh->vertices.items;
    vec3 *screen = set->vertices.items + projected->first_vertex;
    uint8_t *outcodes = projected->outcodes.items;
    for (size_t i = 0; i < count; i++)
        outcodes[i] = projection_project(&proj, transform3_point(&map, vertices[i]), &screen[i]);
    return true;
}

/// By the sign of its area (the shoelace formula). `corners` picks the vertices, unless it is NULL.
static inline unsigned polygon_winding(const vec3 *screen, const uint32_t *corners, uint32_t count)
{
    vec2 first = screen_xy(screen[corners ? corners[0] : 0]);
    vec2 last = vec2_sub(screen_xy(screen[corners ? corners[1] : 1]), first);
    double area = 0, size = fabs(last.x) + fabs(last.y);
    for (uint32_t i = 2; i < count; i++) {
        vec2 next = vec2_sub(screen_xy(screen[corners ? corners[i] : i]), first);
        area += vec2_cross(last, next);
        size += fabs(next.x) + fabs(next.y);
        last = next;
    }
    double least = THINNEST * size;
    return (area > least ? FACING_ANTICLOCKWISE : 0u) | (area < -least ? FACING_CLOCKWISE : 0u);
}

void projected_mesh_clip(const projected_mesh *projected, const face_set *set,
                         const mesh_facet *facet, convex *out)
{
    out->count = facet->corner_count;
    for (uint32_t i = 0; i < facet->corner_count; i++) {
        uint32_t vertex = projected->mesh->facet_corners.items[facet->first_corner + i];
        out->corners[i] =
            projection_unproject(&set->proj, set->vertices.items[projected->first_vertex + vertex],
                                 projected->outcodes.items[vertex]);
        out->tags[i] = (uint8_t)mesh_edge_tag(projected->mesh, facet->first_corner + i);
    }
    projection_clip_polygon(&set->proj, out, EDGE_INNER);
}

static unsigned clipped_facing(const projected_mesh *projected, const face_set *set,
                               const mesh_facet *facet)
{
    convex shape;
    projected_mesh_clip(projected, set, facet, &shape);
    unsigned winding = shape.count ? polygon_winding(shape.corners, NULL, shape.count) : 0;
    return winding ? winding | FACING_CLIPPED : FACING_NOWHERE;
}

/// Outcodes accept or reject most facets without clipping, as in Cohen and Sutherland's method.
static inline uint8_t facing_of(const projected_mesh *projected, const face_set *set,
                                const mesh_facet *facet)
{
    const uint8_t *outcodes = projected->outcodes.items;
    const uint32_t *corners = projected->mesh->facet_corners.items + facet->first_corner;
    unsigned any = outcodes[corners[0]] | outcodes[corners[1]] | outcodes[corners[2]];
    unsigned all = outcodes[corners[0]] & outcodes[corners[1]] & outcodes[corners[2]];
    for (uint32_t i = 3; i < facet->corner_count; i++) {
        any |= outcodes[corners[i]];
        all &= outcodes[corners[i]];
    }
    if (!any)
        return (uint8_t)polygon_winding(set->vertices.items + projected->first_vertex, corners,
                                        facet->corner_count);
    return (uint8_t)(all || any & OUTCODE_LOST ? FACING_NOWHERE
                                               : clipped_facing(projected, set, facet));
}

static void find_wanted_facings(projected_mesh *projected, const face_set *set)
{
    const poly_mesh *mesh = projected->mesh;
    const cluster_set *clustered = &mesh->clustered;
    const transform3 *map = &projected->to_eye;
    // The Frobenius norm: no length grows by more.
    double stretch =
        sqrt(vec3_dot(map->x, map->x) + vec3_dot(map->y, map->y) + vec3_dot(map->z, map->z));
    memset(projected->facings.items, FACING_NOWHERE, projected->facings.count);
    for (size_t i = 0; i < clustered->clusters.count; i++) {
        const mesh_cluster *cluster = &clustered->clusters.items[i];
        vec3 center = {cluster->center[0], cluster->center[1], cluster->center[2]};
        center = transform3_point(map, vec3_step(clustered->origin, center, clustered->scale));
        if (!screen_mask_meets_ball(projected->wanted, &set->proj, center,
                                    stretch * clustered->scale * cluster->radius))
            continue;
        const triangle_pack *packs = clustered->packs.items + cluster->first_pack;
        for (uint32_t j = 0; j < cluster->pack_count * (uint32_t)PACK_TRIANGLES; j++) {
            uint32_t facet = packs[j / PACK_TRIANGLES].numbers[j % PACK_TRIANGLES] >> FAN_BITS;
            projected->facings.items[facet] = facing_of(projected, set, &mesh->facets.items[facet]);
        }
    }
}

static bool find_facings(projected_mesh *projected, const face_set *set)
{
    const poly_mesh *mesh = projected->mesh;
    if (!ARRAY_RESIZE(&projected->facings, mesh->facets.count))
        return false;
    if (projected->wanted && mesh->clustered.clusters.count) {
        find_wanted_facings(projected, set);
        return true;
    }
    uint8_t *restrict facings = projected->facings.items;
    for (size_t index = 0, count = mesh->facets.count; index < count; index++)
        facings[index] = facing_of(projected, set, &mesh->facets.items[index]);
    return true;
}

/// Whether the eye is clear of a box that is placed by `to_eye`.
static bool eye_is_outside(box3 box, const transform3 *to_eye)
{
    vec3 eye = transform3_preimage(to_eye, (vec3){0});
    vec3 gap = vec3_sub(eye, (vec3){maths_clamp(eye.x, box.low.x, box.high.x),
                                    maths_clamp(eye.y, box.low.y, box.high.y),
                                    maths_clamp(eye.z, box.low.z, box.high.z)});
    return vec3_length(gap) > EYE_CLEARANCE * vec3_length(box3_size(box));
}

unsigned instance_culled_winding(const instance *placed, const transform3 *to_eye, bool may_cull,
                                 const projection *proj)
{
    const poly_mesh *mesh = placed->mesh;
    unsigned back = instance_back_winding(placed);
    if (placed->material.one_sided)
        return back;
    if (mesh->shows == MESH_SHOWS_BOTH || !may_cull ||
        (proj->perspective && !eye_is_outside(mesh->bounds, to_eye)))
        return FACING_NOWHERE;
    return mesh->shows == MESH_SHOWS_FRONT ? back : back ^ FACING_WINDING;
}

bool projected_mesh_make(projected_mesh *out, const instance *placed, bool may_cull, face_set *set)
{
    out->mesh = placed->mesh;
    out->material = &placed->material;
    out->to_eye = transform3_compose(&set->proj.from_world, &placed->place);
    out->culled = instance_culled_winding(placed, &out->to_eye, may_cull, &set->proj);
    return project_vertices(out, set) && find_facings(out, set);
}

void projected_mesh_free(projected_mesh *projected)
{
    ARRAY_FREE(&projected->outcodes);
    ARRAY_FREE(&projected->facings);
}
