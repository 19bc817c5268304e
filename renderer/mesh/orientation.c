// Decides whether only one side of a mesh's faces can be seen from outside it. The mesh must be
// closed, its shells must all enclose volumes of one sign, and no shell may pass through itself so
// as to turn inside out, which a grid of rays along each axis looks for.
#include "base/status.h"
#include "base/transform.h"
#include "renderer/mesh/finish_steps.h"

enum {
    RAYS_ACROSS = 24
};

static bool is_closed(const poly_mesh *mesh)
{
    for (size_t i = 0; i < mesh->neighbors.count; i++)
        if (mesh->neighbors.items[i] == MESH_NO_FACET)
            return false;
    return mesh->facets.count > 1;
}

/// Six times the signed volume of the cone from `apex` to a facet.
static double cone_volume(const poly_mesh *mesh, const mesh_facet *facet, vec3 apex)
{
    vec3 first = vec3_sub(mesh_facet_point(mesh, facet, 0), apex);
    double volume = 0;
    for (uint32_t i = 2; i < facet->corner_count; i++)
        volume += vec3_dot(first, vec3_cross(vec3_sub(mesh_facet_point(mesh, facet, i - 1), apex),
                                             vec3_sub(mesh_facet_point(mesh, facet, i), apex)));
    return volume;
}

/// Visits the shell that holds `seed`. `queue` has room for every facet.
static mesh_shows visible_side_of_shell(const poly_mesh *mesh, uint32_t seed, uint32_t *queue,
                                        bool *seen)
{
    vec3 apex = mesh_facet_point(mesh, &mesh->facets.items[seed], 0);
    box3 bounds = BOX3_EMPTY;
    double volume = 0;
    size_t count = 0;
    queue[count++] = seed;
    seen[seed] = true;
    for (size_t next = 0; next < count; next++) {
        const mesh_facet *facet = &mesh->facets.items[queue[next]];
        volume += cone_volume(mesh, facet, apex);
        for (uint32_t i = 0; i < facet->corner_count; i++) {
            uint32_t neighbor = mesh->neighbors.items[facet->first_corner + i];
            bounds = box3_include(bounds, mesh_facet_point(mesh, facet, i));
            if (!seen[neighbor])
                queue[count++] = neighbor;
            seen[neighbor] = true;
        }
    }
    double size = vec3_length(box3_size(bounds));
    if (!(fabs(volume) > 1e-9 * size * size * size))
        return MESH_SHOWS_BOTH;
    return volume > 0 ? MESH_SHOWS_FRONT : MESH_SHOWS_BACK;
}

static tempera_status find_side_of_shells(poly_mesh *mesh, size_t *shell_count)
{
    size_t count = mesh->facets.count;
    uint32_t *queue = calloc(count, sizeof *queue + sizeof(bool));
    if (!queue)
        return TEMPERA_NO_MEMORY;
    bool *seen = (bool *)(queue + count);
    mesh->shows = visible_side_of_shell(mesh, 0, queue, seen);
    *shell_count = 1;
    for (uint32_t seed = 1; seed < count && mesh->shows != MESH_SHOWS_BOTH; seed++) {
        *shell_count += !seen[seed];
        if (!seen[seed] && visible_side_of_shell(mesh, seed, queue, seen) != mesh->shows)
            mesh->shows = MESH_SHOWS_BOTH;
    }
    free(queue);
    return TEMPERA_OK;
}

/// The lowest and highest hits of a ray along +z, on facets that look down and on those that look
/// up.
typedef struct {
    double lowest[2], highest[2];
} ray_hits;

/// To the unit cube, with the axes turned so that `axis` is z; then x and y count rays. The odd
/// offsets keep the rays off the edges of a mesh with round coordinates.
static transform3 ray_space(box3 bounds, int axis)
{
    vec3 size = box3_size(bounds);
    vec3 images[3] = {{RAYS_ACROSS - 0.13, 0, 0}, {0, RAYS_ACROSS - 0.29, 0}, {0, 0, 1}};
    transform3 map = {.x = vec3_scale(images[(5 - axis) % 3], 1 / size.x),
                      .y = vec3_scale(images[(6 - axis) % 3], 1 / size.y),
                      .z = vec3_scale(images[(7 - axis) % 3], 1 / size.z)};
    map.origin = vec3_sub((vec3){-0.41, -0.37, 0}, transform3_direction(&map, bounds.low));
    return map;
}

/// The first column and row of rays past a point.
typedef struct {
    uint8_t x, y;
} ray_cell;

static ray_cell cell_at(vec3 point)
{
    return (ray_cell){(uint8_t)maths_clamp(point.x + 1, 0, RAYS_ACROSS),
                      (uint8_t)maths_clamp(point.y + 1, 0, RAYS_ACROSS)};
}

static void cast_at_triangle(ray_hits *rays, vec3 a, vec3 b, vec3 c)
{
    box3 box = box3_include(box3_include((box3){a, a}, b), c);
    ray_cell first = cell_at(box.low), end = cell_at(box.high);
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            vec2 p = {a.x - x, a.y - y}, q = {b.x - x, b.y - y}, r = {c.x - x, c.y - y};
            double u = vec2_cross(q, r), v = vec2_cross(r, p), w = vec2_cross(p, q);
            if (!(u * v > 0 && v * w > 0))
                continue;
            double z = (u * a.z + v * b.z + w * c.z) / (u + v + w);
            ray_hits *ray = &rays[y * RAYS_ACROSS + x];
            ray->lowest[u > 0] = maths_min(ray->lowest[u > 0], z);
            ray->highest[u > 0] = maths_max(ray->highest[u > 0], z);
        }
    }
}

/// Whether no ray can hit the facet, which is so for nearly every facet of a fine mesh.
static bool lies_between_rays(const poly_mesh *mesh, const mesh_facet *facet, const ray_cell *cells)
{
    const uint32_t *corners = mesh->facet_corners.items + facet->first_corner;
    bool in_one_column = true, in_one_row = true;
    for (uint32_t i = 1; i < facet->corner_count; i++) {
        in_one_column &= cells[corners[i]].x == cells[corners[0]].x;
        in_one_row &= cells[corners[i]].y == cells[corners[0]].y;
    }
    return in_one_column || in_one_row;
}

static void cast_at_facet(ray_hits *rays, const poly_mesh *mesh, const mesh_facet *facet,
                          const transform3 *map)
{
    vec3 first = transform3_point(map, mesh_facet_point(mesh, facet, 0));
    vec3 last = transform3_point(map, mesh_facet_point(mesh, facet, 1));
    for (uint32_t i = 2; i < facet->corner_count; i++) {
        vec3 next = transform3_point(map, mesh_facet_point(mesh, facet, i));
        cast_at_triangle(rays, first, last, next);
        last = next;
    }
}

/// `cells` has room for every vertex.
static bool wrong_side_shows(const poly_mesh *mesh, int axis, ray_cell *cells)
{
    ray_hits rays[RAYS_ACROSS * RAYS_ACROSS];
    for (size_t i = 0; i < COUNT_OF(rays); i++)
        rays[i] = (ray_hits){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    transform3 map = ray_space(mesh->bounds, axis);
    for (size_t i = 0; i < mesh->vertices.count; i++)
        cells[i] = cell_at(transform3_point(&map, mesh->vertices.items[i]));
    for (size_t i = 0; i < mesh->facets.count; i++)
        if (!lies_between_rays(mesh, &mesh->facets.items[i], cells))
            cast_at_facet(rays, mesh, &mesh->facets.items[i], &map);
    int top = mesh->shows == MESH_SHOWS_FRONT, bottom = !top;
    for (size_t i = 0; i < COUNT_OF(rays); i++)
        if (rays[i].lowest[top] < rays[i].lowest[bottom] - 1e-9 ||
            rays[i].highest[bottom] > rays[i].highest[top] + 1e-9)
            return true;
    return false;
}

/// Whether it bends inward anywhere. One that does not cannot turn inside out.
static bool is_concave(const poly_mesh *mesh)
{
    double outward = mesh->shows == MESH_SHOWS_FRONT ? 1 : -1;
    double slack = 1e-6 * vec3_length(box3_size(mesh->bounds));
    for (size_t index = 0; index < mesh->facets.count; index++) {
        const mesh_facet *facet = &mesh->facets.items[index];
        vec3 normal = vec3_scale(mesh_face_normal(mesh, facet->face), outward);
        double level = vec3_dot(normal, mesh_facet_point(mesh, facet, 0)) + slack;
        for (uint32_t i = 0; i < facet->corner_count; i++) {
            const mesh_facet *other =
                &mesh->facets.items[mesh->neighbors.items[facet->first_corner + i]];
            for (uint32_t j = 0; j < other->corner_count; j++)
                if (vec3_dot(normal, mesh_facet_point(mesh, other, j)) > level)
                    return true;
        }
    }
    return false;
}

tempera_status mesh_find_outside(poly_mesh *mesh)
{
    mesh->shows = MESH_SHOWS_BOTH;
    mesh->is_convex = mesh->facets.count == 1;
    if (!is_closed(mesh))
        return TEMPERA_OK;
    size_t shell_count = 0;
    TRY(find_side_of_shells(mesh, &shell_count));
    if (mesh->shows == MESH_SHOWS_BOTH || !is_concave(mesh)) {
        mesh->is_convex = mesh->shows != MESH_SHOWS_BOTH && shell_count == 1;
        return TEMPERA_OK;
    }
    ray_cell *cells = calloc(mesh->vertices.count, sizeof *cells);
    if (!cells)
        return TEMPERA_NO_MEMORY;
    for (int axis = 0; axis < 3 && mesh->shows != MESH_SHOWS_BOTH; axis++)
        if (wrong_side_shows(mesh, axis, cells))
            mesh->shows = MESH_SHOWS_BOTH;
    free(cells);
    return TEMPERA_OK;
}
