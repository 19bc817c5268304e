// Triangles are sorted along a Morton curve, which is then split at its coarsest bits until the
// pieces are small enough, as in Lauterbach's linear bounding volume hierarchy (2009).
#include <string.h>

#include "base/color.h"
#include "base/key_sort.h"
#include "base/status.h"
#include "renderer/mesh/finish_steps.h"

enum {
    MIN_CLUSTERED_FACES = 4, ///< Fewer are as quick to project one by one.
    CLUSTERS_IN_PART = 64,   ///< About a millisecond of work.
    AXIS_BITS = 10,          ///< Of a Morton code.
    SHARP_LEVELS = 16,       ///< Faces whose colours differ by more have a sharp edge between them.
};

// A quad's third corner may stray this far from what the other three predict. Its two triangles
// then differ from the bilinear blend by a quarter of that: about one level of colour, or a small
// part of a texel.
static const double MAX_NORMAL_TWIST = 0.016, MAX_COLOR_TWIST = 4, MAX_MAP_TWIST = 0.012,
                    MAX_UV_TWIST = 1e-4;

_Static_assert(MESH_FACET_CORNERS <= 1 << FAN_BITS, "a fan's triangles can be numbered");

struct cluster_plan {
    const poly_mesh *mesh;
    cluster_set *set;
    float (*points)[4];     ///< The vertices, in the packs' coordinates, padded for SIMD.
    uint32_t *face_normals; ///< As in pack_edges.
    bool has_fills;
    key_sorter triangles;
    ARRAY(uint32_t) starts; ///< Where each cluster's triangles start, and the last one's end.
};

void cluster_set_clear(cluster_set *set)
{
    set->clusters.count = set->packs.count = set->edges.count = 0;
    set->face_normals.count = set->corner_normals.count = set->fills.count = 0;
    set->corner_uvs.count = set->corner_colors.count = 0;
}

void cluster_set_free(cluster_set *set)
{
    ARRAY_FREE(&set->clusters);
    ARRAY_FREE(&set->packs);
    ARRAY_FREE(&set->edges);
    ARRAY_FREE(&set->face_normals);
    ARRAY_FREE(&set->corner_normals);
    ARRAY_FREE(&set->fills);
    ARRAY_FREE(&set->corner_uvs);
    ARRAY_FREE(&set->corner_colors);
}

static void clear_pack(triangle_pack *pack, const float at[3])
{
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            for (int lane = 0; lane < PACK_TRIANGLES; lane++)
                pack->corners[corner][axis][lane] = at[axis];
    memset(pack->numbers, 0, sizeof pack->numbers);
}

bool cluster_set_add_pack(cluster_set *set, const float at[3], bool has_fills)
{
    triangle_pack pack;
    clear_pack(&pack, at);
    return ARRAY_PUSH(&set->packs, pack) && ARRAY_PUSH(&set->edges, (pack_edges){0}) &&
           (!has_fills || ARRAY_PUSH(&set->fills, (pack_fills){0}));
}

/// Of the middle of the facet's box, which the two halves of a quad share.
static uint32_t morton_code(const cluster_plan *plan, const mesh_facet *facet)
{
    const uint32_t *corners = plan->mesh->facet_corners.items + facet->first_corner;
    float low[4] = {1, 1, 1, 1}, high[4] = {-1, -1, -1, -1};
    for (uint32_t i = 0; i < facet->corner_count; i++) {
        const float *at = plan->points[corners[i]];
        for (int axis = 0; axis < 4; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
        }
    }
    uint32_t spread[4];
    for (int axis = 0; axis < 4; axis++)
        spread[axis] = morton_spread(
            (uint32_t)(int32_t)((low[axis] + high[axis] + 2) * (((1 << AXIS_BITS) - 1) / 4.0f)));
    return spread[0] | spread[1] << 1 | spread[2] << 2;
}

/// Facets of different kinds are drawn differently, so they never share a cluster.
static uint32_t kind_of_triangle(const poly_mesh *mesh, uint32_t triangle)
{
    if (!mesh->has_glass && !mesh->face_materials.count)
        return 0;
    uint32_t face = mesh->facets.items[triangle >> FAN_BITS].face;
    return mesh_face_material(mesh, face) << 1 |
           (mesh->has_glass && mesh_face_has_glass(mesh, face));
}

/// Stably, and leaving the Morton codes as the keys.
static bool sort_by_kind(const cluster_plan *plan, key_sorter *sorter)
{
    const poly_mesh *mesh = plan->mesh;
    keyed_index *entries = sorter->entries.items;
    for (size_t i = 0; i < sorter->entries.count; i++)
        entries[i].key = kind_of_triangle(mesh, entries[i].index);
    if (!key_sort(sorter, 32 - (unsigned)__builtin_clz((uint32_t)mesh->materials.count << 1 | 1)))
        return false;
    for (size_t i = 0; i < sorter->entries.count; i++)
        entries[i].key = morton_code(plan, &mesh->facets.items[entries[i].index >> FAN_BITS]);
    return true;
}

static bool sort_triangles(const cluster_plan *plan, key_sorter *sorter)
{
    const poly_mesh *mesh = plan->mesh;
    if (!ARRAY_RESERVE(&sorter->entries, mesh->facet_corners.count - 2 * mesh->facets.count))
        return false;
    for (uint32_t index = 0; index < mesh->facets.count; index++) {
        const mesh_facet *facet = &mesh->facets.items[index];
        uint32_t code = morton_code(plan, facet);
        for (uint32_t i = 1; i + 1 < facet->corner_count; i++)
            sorter->entries.items[sorter->entries.count++] =
                (keyed_index){code, index << FAN_BITS | i};
    }
    return key_sort(sorter, 3 * AXIS_BITS) &&
           ((!mesh->has_glass && !mesh->face_materials.count) || sort_by_kind(plan, sorter));
}

static bool colors_differ(tempera_color a, tempera_color b)
{
    for (int shift = 0; a != b && shift < 32; shift += 8)
        if (abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)) > SHARP_LEVELS)
            return true;
    return false;
}

/// For the edge that leaves one of `facet_corners`.
static uint32_t across_edge(const cluster_plan *plan, uint32_t face, uint32_t corner)
{
    const poly_mesh *mesh = plan->mesh;
    uint32_t neighbor = mesh->neighbors.items[corner];
    if (neighbor == MESH_NO_FACET)
        return 0;
    uint32_t other = mesh->facets.items[neighbor].face;
    bool is_sharp = mesh->edges.items[corner] == MESH_EDGE_CREASE ||
                    colors_differ(mesh->faces.items[face].color, mesh->faces.items[other].color);
    return plan->face_normals[other] | (is_sharp ? EDGE_IS_SHARP : 0);
}

static void put_normal(pack_normals *out, size_t lane, mesh_normal normal, float sign)
{
    // A little short of the bias, since a unit normal may be a rounding too long.
    float scale = sign * (PACK_NORMAL_BIAS - 8), offset = PACK_NORMAL_BIAS + 0.5f;
    out->axes[0][lane] = (uint16_t)(normal.x * scale + offset);
    out->axes[1][lane] = (uint16_t)(normal.y * scale + offset);
    out->axes[2][lane] = (uint16_t)(normal.z * scale + offset);
}

static void put_normals(const cluster_plan *plan, const mesh_facet *facet,
                        const uint32_t corners[3], size_t pack, size_t lane)
{
    const poly_mesh *mesh = plan->mesh;
    mesh_normal face = mesh->normals.items[facet->face], normals[3];
    put_normal(&plan->set->face_normals.items[pack], lane, face, 1);
    if (!mesh->is_curved)
        return;
    float agreement = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        normals[i] = mesh->by_facet_corner.normals.items[facet->first_corner + corners[i]];
        agreement += normals[i].x * face.x + normals[i].y * face.y + normals[i].z * face.z;
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        put_normal(&plan->set->corner_normals.items[3 * pack + i], lane, normals[i],
                   agreement < 0 ? -1 : 1);
}

static void put_uvs_and_colors(const cluster_plan *plan, const mesh_facet *facet,
                               const uint32_t corners[3], size_t pack, size_t lane)
{
    const mesh_attributes *all = &plan->mesh->by_facet_corner;
    for (size_t i = 0; all->uvs.count && i < 3; i++) {
        mesh_uv uv = all->uvs.items[facet->first_corner + corners[i]];
        plan->set->corner_uvs.items[3 * pack + i].u[lane] = uv.u;
        plan->set->corner_uvs.items[3 * pack + i].v[lane] = uv.v;
    }
    for (size_t i = 0; all->colors.count && i < 3; i++)
        plan->set->corner_colors.items[3 * pack + i].colors[lane] =
            all->colors.items[facet->first_corner + corners[i]];
}

/// `third` is a quad's third corner in terms of the sides at its first.
static bool is_twisted(const vec3 values[4], vec2 third, double limit)
{
    vec3 error = vec3_step(
        vec3_step(vec3_sub(values[2], values[0]), vec3_sub(values[1], values[0]), -third.x),
        vec3_sub(values[3], values[0]), -third.y);
    return !(vec3_dot(error, error) < limit * limit);
}

/// Notes what keeps the facet from being blended linearly over each of its triangles.
static void note_irregularities(const poly_mesh *mesh, const mesh_facet *facet,
                                mesh_cluster *cluster)
{
    const mesh_attributes *all = &mesh->by_facet_corner;
    uint32_t first = facet->first_corner;
    for (uint32_t i = 0; all->colors.count && i < facet->corner_count; i++)
        cluster->has_irregular_colors |= color_alpha(all->colors.items[first + i]) < 255;
    if (facet->corner_count != 4)
        return;
    vec3 sides[4], normals[4] = {0}, uvs[4] = {0}, colors[4] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        sides[i] = vec3_sub(mesh_facet_point(mesh, facet, i), mesh_facet_point(mesh, facet, 0));
        if (mesh->is_curved)
            normals[i] = vec3_of_normal(all->normals.items[first + i]);
        if (all->uvs.count)
            uvs[i] = (vec3){all->uvs.items[first + i].u, all->uvs.items[first + i].v, 0};
        tempera_color color = all->colors.count ? all->colors.items[first + i] : 0;
        colors[i] = (vec3){color_red(color), color_green(color), color_blue(color)};
    }
    // By Cramer's rule.
    vec3 across = vec3_cross(sides[1], sides[3]);
    across = vec3_scale(across, 1 / maths_max(vec3_dot(across, across), 1e-300));
    vec2 third = {vec3_dot(vec3_cross(sides[2], sides[3]), across),
                  vec3_dot(vec3_cross(sides[1], sides[2]), across)};
    cluster->has_twisted_normals |= is_twisted(normals, third, MAX_NORMAL_TWIST);
    cluster->has_twisted_uvs |=
        is_twisted(uvs, third, mesh->color_map.count ? MAX_MAP_TWIST : MAX_UV_TWIST);
    cluster->has_irregular_colors |= is_twisted(colors, third, MAX_COLOR_TWIST);
}

static void put_triangle(const cluster_plan *plan, uint32_t triangle, size_t pack, size_t lane)
{
    const poly_mesh *mesh = plan->mesh;
    const mesh_facet *facet = &mesh->facets.items[triangle >> FAN_BITS];
    uint32_t second = triangle % (1 << FAN_BITS), corners[] = {0, second, second + 1};
    bool is_outer[] = {second == 1, true, second + 2 == facet->corner_count};
    triangle_pack *triangles = &plan->set->packs.items[pack];
    triangles->numbers[lane] = triangle;
    put_normals(plan, facet, corners, pack, lane);
    put_uvs_and_colors(plan, facet, corners, pack, lane);
    if (plan->has_fills)
        plan->set->fills.items[pack].colors[lane] = mesh->faces.items[facet->face].color;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        uint32_t corner = facet->first_corner + corners[i];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            triangles->corners[i][axis][lane] =
                plan->points[mesh->facet_corners.items[corner]][axis];
        plan->set->edges.items[pack].across[i][lane] =
            is_outer[i] ? across_edge(plan, facet->face, corner) : plan->face_normals[facet->face];
    }
}

/// A loop over a pack's lanes compiles to SIMD. Spare lanes repeat a corner, and so do no harm.
static double middle_along(const triangle_pack *packs, size_t count, int axis)
{
    float lows[PACK_TRIANGLES], highs[PACK_TRIANGLES];
    memcpy(lows, packs->corners[0][axis], sizeof lows);
    memcpy(highs, lows, sizeof highs);
    for (size_t i = 0; i < 3 * count; i++) {
        const float *at = packs[i / 3].corners[i % 3][axis];
        for (int lane = 0; lane < PACK_TRIANGLES; lane++) {
            lows[lane] = at[lane] < lows[lane] ? at[lane] : lows[lane];
            highs[lane] = at[lane] > highs[lane] ? at[lane] : highs[lane];
        }
    }
    double low = lows[0], high = highs[0];
    for (int lane = 1; lane < PACK_TRIANGLES; lane++) {
        low = maths_min(low, lows[lane]);
        high = maths_max(high, highs[lane]);
    }
    return (low + high) / 2;
}

static void fit_ball(mesh_cluster *cluster, const triangle_pack *packs)
{
    size_t count = cluster->pack_count;
    vec3 center = {middle_along(packs, count, 0), middle_along(packs, count, 1),
                   middle_along(packs, count, 2)};
    double squares[PACK_TRIANGLES] = {0}, square = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        const float(*axes)[PACK_TRIANGLES] = packs[i / 3].corners[i % 3];
        for (int lane = 0; lane < PACK_TRIANGLES; lane++) {
            vec3 offset = vec3_sub((vec3){axes[0][lane], axes[1][lane], axes[2][lane]}, center);
            squares[lane] = maths_max(squares[lane], vec3_dot(offset, offset));
        }
    }
    for (int lane = 0; lane < PACK_TRIANGLES; lane++)
        square = maths_max(square, squares[lane]);
    // The margin covers the rounding of the centre and the radius to floats.
    cluster->radius = (float)(sqrt(square) + 0x1p-22);
    cluster->center[0] = (float)center.x;
    cluster->center[1] = (float)center.y;
    cluster->center[2] = (float)center.z;
}

static vec3 unpack_normal(uint32_t packed)
{
    return (vec3){(int8_t)packed, (int8_t)(packed >> 8), (int8_t)(packed >> 16)};
}

/// `normals` are packed: the triangles' own, and what lies across their edges.
static void fit_cone(mesh_cluster *cluster, const uint32_t *normals, size_t count)
{
    int32_t x = 0, y = 0, z = 0;
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        x += (int8_t)normals[i];
        y += (int8_t)(normals[i] >> 8);
        z += (int8_t)(normals[i] >> 16);
        any |= normals[i];
    }
    cluster->has_sharp_edges = any & EDGE_IS_SHARP;
    vec3 axis = vec3_unit((vec3){x, y, z});
    double nearest = EDGE_NORMAL_SCALE;
    for (size_t i = 0; i < count; i++) {
        if (normals[i] & ~EDGE_IS_SHARP)
            nearest = maths_min(nearest, vec3_dot(axis, unpack_normal(normals[i])));
        else
            cluster->has_open_edges = true;
    }
    // A packed normal is less than one unit from the true one.
    double cosine = (nearest - 1) / EDGE_NORMAL_SCALE;
    cluster->spread_sine = cosine > 0 ? (float)sqrt(1 - cosine * cosine) : 2;
    cluster->axis[0] = (float)axis.x;
    cluster->axis[1] = (float)axis.y;
    cluster->axis[2] = (float)axis.z;
}

/// For an array that is empty, or has so many items for each pack.
#define CLEAR_ITEMS(array, pack, each)                                                             \
    ((array)->count ? memset((array)->items + (each) * (pack), 0, (each) * sizeof *(array)->items) \
                    : NULL)

static void begin_pack(cluster_set *set, size_t pack, const float at[3])
{
    clear_pack(&set->packs.items[pack], at);
    CLEAR_ITEMS(&set->edges, pack, 1);
    CLEAR_ITEMS(&set->face_normals, pack, 1);
    CLEAR_ITEMS(&set->fills, pack, 1);
    CLEAR_ITEMS(&set->corner_normals, pack, 3);
    CLEAR_ITEMS(&set->corner_uvs, pack, 3);
    CLEAR_ITEMS(&set->corner_colors, pack, 3);
}

static void fill_cluster(const cluster_plan *plan, size_t index)
{
    cluster_set *set = plan->set;
    const keyed_index *triangles = plan->triangles.entries.items + plan->starts.items[index];
    size_t count = plan->starts.items[index + 1] - plan->starts.items[index];
    uint32_t normals[4 * CLUSTER_TRIANGLES];
    mesh_cluster cluster = set->clusters.items[index];
    const mesh_facet *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const mesh_facet *facet = &plan->mesh->facets.items[triangles[i].index >> FAN_BITS];
        size_t pack = cluster.first_pack + i / PACK_TRIANGLES, lane = i % PACK_TRIANGLES;
        if (!lane)
            begin_pack(set, pack,
                       plan->points[plan->mesh->facet_corners.items[facet->first_corner]]);
        put_triangle(plan, triangles[i].index, pack, lane);
        for (size_t edge = 0; edge < 3; edge++)
            normals[4 * i + edge] = set->edges.items[pack].across[edge][lane];
        normals[4 * i + 3] = plan->face_normals[facet->face];
        if (facet != last)
            note_irregularities(plan->mesh, facet, &cluster);
        last = facet;
    }
    fit_ball(&cluster, set->packs.items + cluster.first_pack);
    fit_cone(&cluster, normals, 4 * count);
    set->clusters.items[index] = cluster;
}

/// How many of the sorted triangles go into the first cluster.
static size_t first_cluster_size(const poly_mesh *mesh, const keyed_index *triangles, size_t count)
{
    uint32_t kind = kind_of_triangle(mesh, triangles[0].index);
    for (size_t size = 1; size < count && size <= CLUSTER_TRIANGLES; size++)
        if (kind_of_triangle(mesh, triangles[size].index) != kind)
            return size;
    if (count <= CLUSTER_TRIANGLES)
        return count;
    size_t best = CLUSTER_TRIANGLES;
    for (size_t size = CLUSTER_TRIANGLES; size > 0; size--)
        if (__builtin_clz((triangles[size - 1].key ^ triangles[size].key) << 1 | 1) <
            __builtin_clz((triangles[best - 1].key ^ triangles[best].key) << 1 | 1))
            best = size;
    return best;
}

static uint32_t pack_component(float component)
{
    // The offset makes the conversion round down for either sign.
    return (uint32_t)((int32_t)(component * EDGE_NORMAL_SCALE + 256.5f) & 0xFF);
}

static void convert_mesh(const cluster_plan *plan)
{
    const poly_mesh *mesh = plan->mesh;
    double per_length = 1 / plan->set->scale;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        vec3 point = vec3_scale(vec3_sub(mesh->vertices.items[i], plan->set->origin), per_length);
        plan->points[i][0] = (float)maths_clamp(point.x, -1, 1);
        plan->points[i][1] = (float)maths_clamp(point.y, -1, 1);
        plan->points[i][2] = (float)maths_clamp(point.z, -1, 1);
        plan->points[i][3] = 0;
    }
    for (size_t i = 0; i < mesh->faces.count; i++) {
        mesh_normal normal = mesh->normals.items[i];
        plan->face_normals[i] = pack_component(normal.x) | pack_component(normal.y) << 8 |
                                pack_component(normal.z) << 16;
    }
}

static bool divide_triangles(cluster_plan *plan)
{
    const keyed_index *triangles = plan->triangles.entries.items;
    uint32_t count = (uint32_t)plan->triangles.entries.count, packs = 0;
    for (uint32_t first = 0, size; first < count; first += size) {
        size = (uint32_t)first_cluster_size(plan->mesh, triangles + first, count - first);
        uint32_t kind = kind_of_triangle(plan->mesh, triangles[first].index);
        mesh_cluster cluster = {.first_pack = packs,
                                .material = kind >> 1,
                                .has_glass = kind & 1,
                                .pack_count = (uint8_t)((size - 1) / PACK_TRIANGLES + 1)};
        if (!ARRAY_PUSH(&plan->set->clusters, cluster) || !ARRAY_PUSH(&plan->starts, first))
            return false;
        packs += cluster.pack_count;
    }
    return ARRAY_PUSH(&plan->starts, count) && ARRAY_RESIZE(&plan->set->packs, packs);
}

tempera_status cluster_plan_create(poly_mesh *mesh, cluster_plan **out)
{
    cluster_set *set = &mesh->clustered;
    cluster_set_clear(set);
    vec3 half = vec3_scale(box3_size(mesh->bounds), 0.5);
    set->origin = vec3_add(mesh->bounds.low, half);
    set->scale = maths_max(half.x, maths_max(half.y, half.z));
    *out = NULL;
    if (mesh->faces.count < MIN_CLUSTERED_FACES || mesh->facets.count >> (32 - FAN_BITS) ||
        !mesh->facets.count || !(set->scale > 1e-100 && set->scale < 1e100))
        return TEMPERA_OK;
    cluster_plan *plan = *out = malloc(sizeof *plan);
    if (!plan)
        return TEMPERA_NO_MEMORY;
    *plan = (cluster_plan){mesh, set, malloc(mesh->vertices.count * sizeof *plan->points),
                           .face_normals = malloc(mesh->faces.count * sizeof *plan->face_normals)};
    if (!plan->points || !plan->face_normals)
        return TEMPERA_NO_MEMORY;
    for (size_t i = 0; i < mesh->faces.count; i++)
        plan->has_fills |= mesh->faces.items[i].color != 0;
    convert_mesh(plan);
    TRY(status_of_memory(sort_triangles(plan, &plan->triangles)));
    ARRAY_FREE(&plan->triangles.spare);
    return status_of_memory(divide_triangles(plan));
}

tempera_status cluster_plan_reserve(const cluster_plan *plan)
{
    if (!plan)
        return TEMPERA_OK;
    cluster_set *set = plan->set;
    const mesh_attributes *all = &plan->mesh->by_facet_corner;
    size_t packs = set->packs.count;
    return status_of_memory(
        ARRAY_RESIZE(&set->edges, packs) && ARRAY_RESIZE(&set->face_normals, packs) &&
        ARRAY_RESIZE(&set->fills, plan->has_fills ? packs : 0) &&
        ARRAY_RESIZE(&set->corner_normals, plan->mesh->is_curved ? 3 * packs : 0) &&
        ARRAY_RESIZE(&set->corner_uvs, all->uvs.count ? 3 * packs : 0) &&
        ARRAY_RESIZE(&set->corner_colors, all->colors.count ? 3 * packs : 0));
}

uint32_t cluster_plan_parts(const cluster_plan *plan)
{
    return plan ? (uint32_t)((plan->set->clusters.count - 1) / CLUSTERS_IN_PART + 1) : 0;
}

void cluster_plan_fill(const cluster_plan *plan, uint32_t part)
{
    size_t first = (size_t)part * CLUSTERS_IN_PART;
    for (size_t i = first; i < first + CLUSTERS_IN_PART && i < plan->set->clusters.count; i++)
        fill_cluster(plan, i);
}

void cluster_plan_destroy(cluster_plan *plan)
{
    if (!plan)
        return;
    key_sorter_free(&plan->triangles);
    ARRAY_FREE(&plan->starts);
    free(plan->points);
    free(plan->face_normals);
    free(plan);
}
