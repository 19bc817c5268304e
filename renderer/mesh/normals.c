// Vertex normals for smooth shading. The corners round a vertex that no crease parts form a group,
// found by union-find. Each facet counts by its area and by its angle at the corner, so that the
// mean depends neither on how faces were split nor on the slivers of a fillet beside a large face.
#include <string.h>

#include "base/status.h"
#include "base/union_find.h"
#include "renderer/mesh/finish_steps.h"

/// The earlier root stays, so that no corner's parent comes after it.
static void unite(uint32_t *groups, uint32_t a, uint32_t b)
{
    a = union_find_root(groups, a);
    b = union_find_root(groups, b);
    groups[a > b ? a : b] = a > b ? b : a;
}

/// Gives each corner the first corner of its group. `next` is room for each one's successor in its
/// facet.
static void find_groups(const poly_mesh *mesh, const uint32_t *opposites, uint32_t *next,
                        uint32_t *groups)
{
    union_find_reset(groups, mesh->facet_corners.count);
    for (size_t index = 0; index < mesh->facets.count; index++) {
        mesh_facet facet = mesh->facets.items[index];
        uint32_t end = facet.first_corner + facet.corner_count;
        for (uint32_t i = facet.first_corner; i < end; i++)
            next[i] = i + 1 < end ? i + 1 : facet.first_corner;
    }
    const uint32_t *vertices = mesh->facet_corners.items;
    for (uint32_t half = 0; half < mesh->facet_corners.count; half++) {
        uint32_t other = opposites ? opposites[half] : NO_HALF_EDGE;
        if (other == NO_HALF_EDGE || other < half)
            continue;
        bool same_way = vertices[half] == vertices[other];
        unite(groups, half, same_way ? other : next[other]);
        unite(groups, next[half], same_way ? next[other] : other);
    }
    for (uint32_t i = 0; i < mesh->facet_corners.count; i++)
        groups[i] = groups[groups[i]];
}

/// Between two vectors, to within 1e-4 (Abramowitz and Stegun, 4.4.45), which is plenty for a
/// weight.
static inline double rough_angle(vec3 a, vec3 b)
{
    double dot = vec3_dot(a, b), squares = vec3_dot(a, a) * vec3_dot(b, b);
    float x = sqrtf((float)maths_min(dot * dot / maths_max(squares, 1e-300), 1));
    float angle =
        sqrtf(1 - x) * (1.5707288f + x * (-0.2121144f + x * (0.0742610f - 0.0187293f * x)));
    // With no branch, since a grid's corners fall on either side of a right angle at random.
    return (dot < 0) * MATHS_PI + copysign(angle, dot + 0.0);
}

/// Faces wound the wrong way round still belong to their group.
static vec3 on_side_of(vec3 direction, vec3 reference)
{
    return vec3_dot(direction, reference) < 0 ? vec3_scale(direction, -1) : direction;
}

/// `scale` brings the mesh to about unit size, so that areas fit floats.
static inline __attribute__((always_inline)) void
add_facet_normal(const poly_mesh *mesh, const mesh_facet *facet, uint32_t count, double scale,
                 const uint32_t *groups, mesh_normal *sums)
{
    vec3 normal = mesh_face_normal(mesh, facet->face), first = mesh_facet_point(mesh, facet, 0);
    vec3 sides[MESH_FACET_CORNERS], from = {0};
    double area = 0;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < count; i++) {
        vec3 next = mesh_facet_point(mesh, facet, i + 1 < count ? i + 1 : 0);
        vec3 to = vec3_scale(vec3_sub(next, first), scale);
        area += vec3_dot(normal, vec3_cross(from, to));
        sides[i] = vec3_sub(to, from);
        from = to;
    }
#pragma GCC unroll 3
    for (uint32_t i = 0; i < count; i++) {
        mesh_normal *sum = &sums[groups[facet->first_corner + i]];
        double weight =
            fabs(area) * (MATHS_PI - rough_angle(sides[i ? i - 1 : count - 1], sides[i]));
        vec3 before = vec3_of_normal(*sum);
        vec3 after = vec3_step(before, on_side_of(normal, before), weight);
        *sum = (mesh_normal){(float)after.x, (float)after.y, (float)after.z};
    }
}

static bool is_none(mesh_normal normal)
{
    return !(fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z) > 0);
}

static void fill_in_normals(poly_mesh *mesh, const uint32_t *groups, mesh_normal *sums)
{
    double scale = 1 / vec3_length(box3_size(mesh->bounds));
    for (size_t index = 0; index < mesh->facets.count; index++) {
        const mesh_facet *facet = &mesh->facets.items[index];
        if (facet->corner_count == 3) // With a constant count, the loops unroll.
            add_facet_normal(mesh, facet, 3, scale, groups, sums);
        else
            add_facet_normal(mesh, facet, facet->corner_count, scale, groups, sums);
    }
    for (uint32_t i = 0; i < mesh->facet_corners.count; i++)
        if (groups[i] == i)
            sums[i] = mesh_normal_along(vec3_of_normal(sums[i]));
    mesh_normal *normals = mesh->by_facet_corner.normals.items;
    for (size_t index = 0; index < mesh->facets.count; index++) {
        mesh_facet facet = mesh->facets.items[index];
        mesh_normal flat = mesh->normals.items[facet.face];
        for (uint32_t i = facet.first_corner; i < facet.first_corner + facet.corner_count; i++) {
            if (!is_none(normals[i]))
                continue;
            mesh_normal mean = sums[groups[i]];
            if (mean.x * flat.x + mean.y * flat.y + mean.z * flat.z < 0)
                mean = (mesh_normal){-mean.x, -mean.y, -mean.z};
            normals[i] = is_none(mean) ? flat : mean;
        }
    }
}

static bool lacks_normals(const poly_mesh *mesh)
{
    for (size_t i = 0; i < mesh->by_facet_corner.normals.count; i++)
        if (is_none(mesh->by_facet_corner.normals.items[i]))
            return true;
    return false;
}

tempera_status mesh_average_normals(poly_mesh *mesh, const uint32_t *opposites)
{
    size_t count = mesh->facet_corners.count;
    if (!mesh->by_facet_corner.normals.count) {
        TRY(status_of_memory(ARRAY_RESIZE(&mesh->by_facet_corner.normals, count)));
        memset(mesh->by_facet_corner.normals.items, 0, count * sizeof(mesh_normal));
    }
    if (!lacks_normals(mesh))
        return TEMPERA_OK;
    uint32_t *groups = calloc(count, 2 * sizeof *groups + sizeof(mesh_normal));
    if (!groups)
        return TEMPERA_NO_MEMORY;
    find_groups(mesh, opposites, groups + count, groups);
    fill_in_normals(mesh, groups, (mesh_normal *)(groups + 2 * count));
    free(groups);
    return TEMPERA_OK;
}
