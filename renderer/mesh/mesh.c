#include "renderer/mesh/mesh.h"

#include <string.h>

#include "base/color.h"
#include "base/random.h"
#include "base/status.h"
#include "renderer/mesh/finish_steps.h"

enum {
    LOOK_AHEAD = 16, ///< Vertices between prefetching a slot of the hash table and using it.
    COVER_SIDE = 8,  ///< The cover has a box for each occupied cell of a grid this wide.
    MIN_SHARED_FACETS = 20000, ///< Fewer do not repay starting threads.
    COVERED_FROM = 2048,       ///< Fewer vertices are quicker to visit than the cover's corners.
};

#define NO_VERTEX UINT32_MAX

tempera_status mesh_add_vertex(poly_mesh *mesh, vec3 vertex)
{
    return status_of_memory(ARRAY_PUSH(&mesh->vertices, vertex));
}

/// Lengthens an optional array to `total` with zeros, if it is `wanted` or already in use.
#define EXTEND(array, wanted, total)                                                               \
    (!((wanted) || (array)->count) ||                                                              \
     (ARRAY_RESERVE(array, total) && (memset((array)->items + (array)->count, 0,                   \
                                             ((total) - (array)->count) * sizeof *(array)->items), \
                                      (array)->count = (total), true)))

tempera_status mesh_set_attributes(poly_mesh *mesh, const mesh_face_def *def)
{
    mesh_attributes *all = &mesh->by_corner;
    size_t end = mesh->corners.count, first = end - def->count;
    if (!EXTEND(&all->normals, def->normals, end) || !EXTEND(&all->uvs, def->uvs, end) ||
        !EXTEND(&all->colors, def->colors, end) ||
        !EXTEND(&mesh->face_materials, def->material, mesh->faces.count))
        return TEMPERA_NO_MEMORY;
    for (uint32_t i = 0; def->normals && i < def->count; i++)
        all->normals.items[first + i] = mesh_normal_along(vec3_of_normal(def->normals[i]));
    if (def->uvs)
        memcpy(all->uvs.items + first, def->uvs, def->count * sizeof *def->uvs);
    if (def->colors)
        memcpy(all->colors.items + first, def->colors, def->count * sizeof *def->colors);
    if (def->material)
        mesh->face_materials.items[mesh->faces.count - 1] = def->material;
    return TEMPERA_OK;
}

tempera_status mesh_add_face_def(poly_mesh *mesh, const mesh_face_def *def)
{
    size_t first = mesh->corners.count;
    if (def->count < 3)
        return TEMPERA_OK;
    if (!ARRAY_RESERVE(&mesh->corners, first + def->count) ||
        !ARRAY_PUSH(&mesh->faces, (mesh_face){(uint32_t)first, def->count, def->color}))
        return TEMPERA_NO_MEMORY;
    memcpy(mesh->corners.items + first, def->corners, def->count * sizeof *def->corners);
    mesh->corners.count += def->count;
    return mesh_set_attributes(mesh, def);
}

tempera_status mesh_add_face(poly_mesh *mesh, const uint32_t *corners, uint32_t count,
                             tempera_color color)
{
    return mesh_add_face_def(mesh, &(mesh_face_def){corners, count, .color = color});
}

tempera_status mesh_add_material(poly_mesh *mesh, const mesh_material *added, uint32_t *out)
{
    TRY(status_of_memory(ARRAY_PUSH(&mesh->materials, *added)));
    *out = (uint32_t)mesh->materials.count;
    return TEMPERA_OK;
}

static box3 bounds_of_corners(const poly_mesh *mesh)
{
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < mesh->corners.count; i++)
        bounds = box3_include(bounds, mesh->vertices.items[mesh->corners.items[i]]);
    return bounds;
}

/// Cubic cells over a mesh's bounds.
typedef struct {
    vec3 origin;
    double scale, last;
} lattice;

typedef struct {
    uint32_t x, y, z;
} lattice_cell;

static lattice lattice_over(box3 bounds, double side)
{
    vec3 size = box3_size(bounds);
    double longest = maths_max(size.x, maths_max(size.y, size.z));
    return (lattice){bounds.low, longest > 0 ? (side - 1) / longest : 0, side - 1};
}

static lattice_cell cell_of(const lattice *cells, vec3 point)
{
    // The odd offset keeps round coordinates away from the cells' walls.
    vec3 at = vec3_step((vec3){0.382, 0.382, 0.382}, vec3_sub(point, cells->origin), cells->scale);
    return (lattice_cell){(uint32_t)maths_clamp(at.x, 0, cells->last),
                          (uint32_t)maths_clamp(at.y, 0, cells->last),
                          (uint32_t)maths_clamp(at.z, 0, cells->last)};
}

static uint32_t hash_cell(lattice_cell cell)
{
    // Any large odd factor spreads z over the word; the generator then mixes all the bits.
    random_stream mixer = {((uint64_t)cell.x << 32 | cell.y) ^ cell.z * 0xD6E8FEB86659FD93u};
    return (uint32_t)random_bits(&mixer);
}

static bool same_cell(lattice_cell a, lattice_cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/// Moves the used vertices to the front, each place once. `renamed` starts nonzero for the used
/// ones and ends as their new indices. `table` is `mask` + 1 empty slots. A slot's bits above the
/// mask hold more of the hash, which spares most looks at other vertices.
static void merge_vertices(poly_mesh *mesh, uint32_t *renamed, uint32_t *table, uint32_t mask)
{
    lattice cells = lattice_over(mesh->bounds, 0x1p31);
    vec3 *vertices = mesh->vertices.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        if (i + LOOK_AHEAD < mesh->vertices.count)
            __builtin_prefetch(&table[hash_cell(cell_of(&cells, vertices[i + LOOK_AHEAD])) & mask]);
        if (!renamed[i])
            continue;
        lattice_cell cell = cell_of(&cells, vertices[i]);
        uint32_t hash = hash_cell(cell), slot = hash & mask;
        while (table[slot] != NO_VERTEX &&
               ((table[slot] ^ hash) & ~mask ||
                !same_cell(cell_of(&cells, vertices[table[slot] & mask]), cell)))
            slot = (slot + 1) & mask;
        if (table[slot] == NO_VERTEX) {
            vertices[kept] = vertices[i];
            table[slot] = (hash & ~mask) | kept++;
        }
        renamed[i] = table[slot] & mask;
    }
    mesh->vertices.count = kept;
}

/// Vertices in one cell of a lattice 2^31 wide become one.
static tempera_status weld(poly_mesh *mesh)
{
    size_t slots = 16, count = mesh->vertices.count;
    while (slots < count + count / 3 + 1)
        slots *= 2;
    uint32_t *table = calloc(slots + count, sizeof *table);
    if (!table)
        return TEMPERA_NO_MEMORY;
    uint32_t *renamed = table + slots;
    memset(table, 0xFF, slots * sizeof *table);
    for (size_t i = 0; i < mesh->corners.count; i++)
        renamed[mesh->corners.items[i]] = 1;
    merge_vertices(mesh, renamed, table, (uint32_t)slots - 1);
    for (size_t i = 0; i < mesh->corners.count; i++)
        mesh->corners.items[i] = renamed[mesh->corners.items[i]];
    free(table);
    return TEMPERA_OK;
}

static tempera_status make_cover(poly_mesh *mesh)
{
    mesh->cover.count = 0;
    if (mesh->vertices.count < COVERED_FROM)
        return TEMPERA_OK;
    size_t count = (size_t)COVER_SIDE * COVER_SIDE * COVER_SIDE;
    TRY(status_of_memory(ARRAY_RESERVE(&mesh->cover, count)));
    box3 *boxes = mesh->cover.items;
    for (size_t i = 0; i < count; i++)
        boxes[i] = BOX3_EMPTY;
    lattice cells = lattice_over(mesh->bounds, COVER_SIDE);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        lattice_cell cell = cell_of(&cells, mesh->vertices.items[i]);
        box3 *box = &boxes[(cell.x * COVER_SIDE + cell.y) * COVER_SIDE + cell.z];
        *box = box3_include(*box, mesh->vertices.items[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (boxes[i].low.x <= boxes[i].high.x)
            boxes[mesh->cover.count++] = boxes[i];
    return TEMPERA_OK;
}

static bool is_translucent(tempera_color own_color)
{
    return own_color && color_alpha(own_color) < 255;
}

bool mesh_face_has_glass(const poly_mesh *mesh, uint32_t index)
{
    mesh_face face = mesh->faces.items[index];
    uint32_t number = mesh_face_material(mesh, index);
    const mipmap *picture = number ? mesh->materials.items[number - 1].texture.picture : NULL;
    bool found =
        mesh->has_glass_in_map || is_translucent(face.color) || (picture && !picture->is_opaque);
    for (uint32_t i = 0; mesh->by_corner.colors.count && i < face.corner_count; i++)
        found |= is_translucent(mesh->by_corner.colors.items[face.first_corner + i]);
    return found;
}

static void find_glass(poly_mesh *mesh)
{
    mesh->has_glass = mesh->has_glass_in_map = false;
    for (size_t i = 0; i < mesh->color_map.count; i++)
        mesh->has_glass_in_map |= color_alpha(mesh->color_map.items[i]) < 255;
    for (uint32_t i = 0; i < mesh->faces.count && !mesh->has_glass; i++)
        mesh->has_glass = mesh_face_has_glass(mesh, i);
}

static tempera_status link_and_smooth(poly_mesh *mesh)
{
    if (!mesh->smooth || !mesh->facets.count) {
        TRY(mesh_link_facets(mesh, NULL));
        return mesh->by_facet_corner.normals.count ? mesh_average_normals(mesh, NULL) : TEMPERA_OK;
    }
    uint32_t *opposites = malloc(mesh->facet_corners.count * sizeof *opposites);
    tempera_status status = opposites ? mesh_link_facets(mesh, opposites) : TEMPERA_NO_MEMORY;
    if (status == TEMPERA_OK)
        status = mesh_average_normals(mesh, opposites);
    free(opposites);
    return status;
}

static bool is_curved(const poly_mesh *mesh)
{
    // A tenth of a degree, which allows for normals that a file has rounded to three digits.
    const double least_cosine = 1 - 1.5e-6;
    const mesh_normal *normals = mesh->by_facet_corner.normals.items;
    for (size_t index = 0; mesh->by_facet_corner.normals.count && index < mesh->facets.count;
         index++) {
        mesh_facet facet = mesh->facets.items[index];
        vec3 flat = mesh_face_normal(mesh, facet.face);
        for (uint32_t i = 0; i < facet.corner_count && vec3_dot(flat, flat) > 0; i++)
            if (fabs(vec3_dot(flat, vec3_of_normal(normals[facet.first_corner + i]))) <
                least_cosine)
                return true;
    }
    return false;
}

static box2 bounds_of_uvs(const poly_mesh *mesh)
{
    box2 bounds = mesh->by_corner.uvs.count ? BOX2_EMPTY : (box2){{0, 0}, {1, 1}};
    for (size_t i = 0; i < mesh->by_corner.uvs.count; i++)
        bounds = box2_include(
            bounds, (vec2){mesh->by_corner.uvs.items[i].u, mesh->by_corner.uvs.items[i].v});
    return bounds;
}

tempera_status mesh_finish_soup(poly_mesh *mesh)
{
    mesh->bounds = bounds_of_corners(mesh);
    find_glass(mesh);
    TRY(mesh_split_faces(mesh));
    mesh->shows = MESH_SHOWS_BOTH;
    return link_and_smooth(mesh);
}

typedef struct {
    poly_mesh *mesh;
    cluster_plan *plan;
} finishing;

/// Two tasks, neither of which needs what the other finds.
static tempera_status survey_facets(void *context, uint32_t index)
{
    finishing *work = context;
    poly_mesh *mesh = work->mesh;
    if (index == 0)
        return link_and_smooth(mesh);
    mesh->uv_bounds = bounds_of_uvs(mesh);
    TRY(make_cover(mesh));
    return cluster_plan_create(mesh, &work->plan);
}

static tempera_status complete_part(void *context, uint32_t index)
{
    finishing *work = context;
    if (index == 0)
        return mesh_find_outside(work->mesh);
    cluster_plan_fill(work->plan, index - 1);
    return TEMPERA_OK;
}

tempera_status mesh_finish(poly_mesh *mesh)
{
    thread_team team = mesh->team;
    mesh->team = (thread_team){0};
    mesh->bounds = bounds_of_corners(mesh);
    find_glass(mesh);
    if (!mesh->is_welded && (mesh->faces.count > 1 || mesh->vertices.count > mesh->corners.count))
        TRY(weld(mesh));
    TRY(mesh_split_faces(mesh));
    finishing work = {.mesh = mesh};
    team = mesh->facets.count < MIN_SHARED_FACETS ? (thread_team){0} : team;
    tempera_status status = team_run(team, 2, survey_facets, &work);
    if (status == TEMPERA_OK) {
        mesh->is_curved = is_curved(mesh);
        status = cluster_plan_reserve(work.plan);
    }
    if (status == TEMPERA_OK)
        status = team_run(team, 1 + cluster_plan_parts(work.plan), complete_part, &work);
    cluster_plan_destroy(work.plan);
    return status;
}

void mesh_clear(poly_mesh *mesh)
{
    mesh->vertices.count = mesh->corners.count = mesh->faces.count = 0;
    mesh->facets.count = mesh->cover.count = 0;
    mesh->materials.count = mesh->face_materials.count = mesh->color_map.count = 0;
    mesh->by_corner.normals.count = mesh->by_corner.uvs.count = mesh->by_corner.colors.count = 0;
    mesh->crease_degrees = 0;
    mesh->team = (thread_team){0};
    cluster_set_clear(&mesh->clustered);
    mesh->smooth = mesh->textured = mesh->is_welded = false;
}

static void free_attributes(mesh_attributes *attributes)
{
    ARRAY_FREE(&attributes->normals);
    ARRAY_FREE(&attributes->uvs);
    ARRAY_FREE(&attributes->colors);
}

void mesh_free(poly_mesh *mesh)
{
    ARRAY_FREE(&mesh->vertices);
    ARRAY_FREE(&mesh->corners);
    ARRAY_FREE(&mesh->faces);
    free_attributes(&mesh->by_corner);
    free_attributes(&mesh->by_facet_corner);
    ARRAY_FREE(&mesh->materials);
    ARRAY_FREE(&mesh->color_map);
    ARRAY_FREE(&mesh->face_materials);
    ARRAY_FREE(&mesh->normals);
    ARRAY_FREE(&mesh->facets);
    ARRAY_FREE(&mesh->facet_corners);
    ARRAY_FREE(&mesh->neighbors);
    ARRAY_FREE(&mesh->edges);
    ARRAY_FREE(&mesh->cover);
    cluster_set_free(&mesh->clustered);
}
