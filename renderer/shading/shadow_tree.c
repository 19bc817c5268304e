// The hierarchy is a linear BVH (Lauterbach and others, 2009): faces are sorted along a Morton
// curve, and each node splits its range where the keys' highest bits change.
#include "renderer/shading/shadow_tree.h"

enum {
    AXIS_BITS = 10,
    KEY_BITS = 3 * AXIS_BITS + 1, ///< The highest sets large faces apart.
};

/// Faces wider than this fraction of all the faces' centres would swell every box around them.
static const float LARGE_FACE = 0.5f;

/// How a facet lies to the light.
typedef enum {
    FACING_FRONT,
    FACING_BACK,
    FACING_GRAZING, ///< Parts of the light may see either side.
    FACING_ABSENT,  ///< It stops no light.
} light_facing;

void shadow_tree_begin(shadow_tree *tree, vec3 place, bool is_point, double radius)
{
    tree->is_point = is_point;
    tree->radius = radius;
    tree->is_touched = false;
    tree->occluders.count = tree->neighbors.count = tree->nodes.count = 0;
    tree->from_eye = TRANSFORM3_IDENTITY;
    if (is_point) {
        tree->from_eye.origin = vec3_scale(place, -1);
    } else {
        // Rows of the picture then run along x, which keeps the boxes of their rays thin.
        vec3 up = fabs(place.x) < 0.999 ? vec3_unit(vec3_cross(place, (vec3){1, 0, 0}))
                                        : vec3_across(place);
        vec3 right = vec3_cross(up, place);
        tree->from_eye = (transform3){.x = {right.x, up.x, place.x},
                                      .y = {right.y, up.y, place.y},
                                      .z = {right.z, up.z, place.z}};
    }
    tree->from_eye_floats = transform3f_of(&tree->from_eye);
}

static vec3 facet_point(const shadow_tree *tree, const poly_mesh *mesh, const mesh_facet *facet,
                        uint32_t corner)
{
    return tree->points.items[mesh->facet_corners.items[facet->first_corner + corner]];
}

/// Of any length.
static vec3 facet_normal(const shadow_tree *tree, const poly_mesh *mesh, const mesh_facet *facet)
{
    vec3 first = facet_point(tree, mesh, facet, 0), sum = {0};
    for (uint32_t i = 2; i < facet->corner_count; i++)
        sum = vec3_add(sum, vec3_cross(vec3_sub(facet_point(tree, mesh, facet, i - 1), first),
                                       vec3_sub(facet_point(tree, mesh, facet, i), first)));
    return sum;
}

static light_facing facing_of(const shadow_tree *tree, const poly_mesh *mesh,
                              const mesh_facet *facet)
{
    vec3 normal = facet_normal(tree, mesh, facet);
    vec3 toward =
        tree->is_point ? vec3_scale(facet_point(tree, mesh, facet, 0), -1) : (vec3){0, 0, 1};
    double size = vec3_dot(normal, normal);
    if (!(size > 0 && size < 1e200))
        return FACING_ABSENT;
    double along = vec3_dot(normal, toward);
    if (along * along <= tree->radius * tree->radius * size)
        return FACING_GRAZING;
    return along > 0 ? FACING_FRONT : FACING_BACK;
}

/// Edge i of the occluder whose second corner is the facet's corner `from`. Returns whether it lies
/// within the facet; if not, *neighbor is the facet across it.
static bool find_neighbor(const poly_mesh *mesh, const mesh_facet *facet, uint32_t from, uint32_t i,
                          uint32_t *neighbor)
{
    uint32_t corner = i ? from + i - 1 : 0;
    *neighbor = mesh->neighbors.items[facet->first_corner + corner];
    return i ? i == 3 && corner + 1 < facet->corner_count : from > 1;
}

static uint32_t silhouettes_of(const shadow_tree *tree, const poly_mesh *mesh, size_t index,
                               uint32_t from, uint32_t count)
{
    uint8_t facing = tree->facings.items[index];
    uint32_t edges = 0, other;
    for (uint32_t i = 0; i < count; i++)
        if (!find_neighbor(mesh, &mesh->facets.items[index], from, i, &other) &&
            (facing == FACING_GRAZING || other == MESH_NO_FACET ||
             tree->facings.items[other] != facing))
            edges |= 1u << i;
    return edges;
}

/// As a fan of quads.
static bool add_facet(shadow_tree *tree, const shadow_caster *caster, size_t index)
{
    const poly_mesh *mesh = caster->mesh;
    const mesh_facet *facet = &mesh->facets.items[index];
    occluder made = {.corners = {vec3f_of(facet_point(tree, mesh, facet, 0))},
                     .normal = vec3f_of(vec3_unit(facet_normal(tree, mesh, facet))),
                     .owner = caster->owner & 0x1FFFFFF};
    for (uint32_t from = 1; from + 1 < facet->corner_count; from += 2) {
        bool is_quad = from + 2 < facet->corner_count;
        made.corner_count = is_quad ? 4 : 3;
        made.silhouettes = silhouettes_of(tree, mesh, index, from, made.corner_count) & 0xF;
        made.corners[1] = vec3f_of(facet_point(tree, mesh, facet, from));
        made.corners[2] = vec3f_of(facet_point(tree, mesh, facet, from + 1));
        made.corners[3] =
            is_quad ? vec3f_of(facet_point(tree, mesh, facet, from + 2)) : made.corners[0];
        if (!ARRAY_PUSH(&tree->occluders, made))
            return false;
    }
    return true;
}

/// For the occluders that add_facet has just made of a mesh.
static bool link_occluders(shadow_tree *tree, const poly_mesh *mesh)
{
    if (!ARRAY_RESIZE(&tree->neighbors, tree->occluders.count))
        return false;
    const uint32_t *firsts = tree->first_occluders.items;
    for (size_t index = 0; index < mesh->facets.count; index++) {
        mesh_facet facet = mesh->facets.items[index];
        if (firsts[index] == OCCLUDER_BORDER)
            continue;
        for (uint32_t from = 1, at = firsts[index]; from + 1 < facet.corner_count;
             from += 2, at++) {
            for (uint32_t i = 0, other; i < tree->occluders.items[at].corner_count; i++) {
                bool is_inner = find_neighbor(mesh, &facet, from, i, &other);
                tree->neighbors.items[at].across[i] = is_inner                 ? at
                                                      : other == MESH_NO_FACET ? OCCLUDER_BORDER
                                                                               : firsts[other];
            }
        }
    }
    return true;
}

/// The side of a closed mesh that light from outside never meets first, if it is sure to have one.
static light_facing sheltered_side(const shadow_tree *tree, const shadow_caster *caster,
                                   const transform3 *map)
{
    const poly_mesh *mesh = caster->mesh;
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; tree->is_point && i < tree->points.count; i++)
        bounds = box3_include(bounds, tree->points.items[i]);
    vec3 reach = {tree->radius, tree->radius, tree->radius};
    if (mesh->shows == MESH_SHOWS_BOTH || caster->is_opaque ||
        box3_holds((box3){vec3_sub(bounds.low, reach), vec3_add(bounds.high, reach)}, (vec3){0}))
        return FACING_ABSENT;
    bool mirrored = transform3_determinant(map) < 0;
    return (mesh->shows == MESH_SHOWS_FRONT) != mirrored ? FACING_BACK : FACING_FRONT;
}

bool shadow_tree_add(shadow_tree *tree, const shadow_caster *caster)
{
    const poly_mesh *mesh = caster->mesh;
    transform3 map = transform3_compose(&tree->from_eye, &caster->to_eye);
    if (!ARRAY_RESIZE(&tree->points, mesh->vertices.count) ||
        !ARRAY_RESIZE(&tree->facings, mesh->facets.count) ||
        !ARRAY_RESIZE(&tree->first_occluders, mesh->facets.count))
        return false;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        tree->points.items[i] = transform3_point(&map, mesh->vertices.items[i]);
    for (size_t i = 0; i < mesh->facets.count; i++) {
        const mesh_facet *facet = &mesh->facets.items[i];
        bool casts = !caster->is_opaque || caster->is_opaque(caster->context, facet->face);
        tree->facings.items[i] = (uint8_t)(casts ? facing_of(tree, mesh, facet) : FACING_ABSENT);
    }
    light_facing sheltered = sheltered_side(tree, caster, &map);
    for (size_t i = 0; i < mesh->facets.count; i++) {
        bool is_needed =
            tree->facings.items[i] != sheltered && tree->facings.items[i] != FACING_ABSENT;
        tree->first_occluders.items[i] =
            is_needed ? (uint32_t)tree->occluders.count : OCCLUDER_BORDER;
        if (is_needed && !add_facet(tree, caster, i))
            return false;
    }
    return tree->radius == 0 || link_occluders(tree, mesh);
}

/// What a node keeps of a child.
typedef struct {
    float sides[BOX_SIDES];
    uint32_t index, owner;
    bool on_silhouette;
} subtree;

static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static void include_sides(float sides[BOX_SIDES], const float more[BOX_SIDES])
{
    for (int side = 0; side < BOX_SIDES; side++)
        sides[side] = lesser(sides[side], more[side]);
}

static subtree leaf_of(const shadow_tree *tree, uint32_t index)
{
    const occluder *face = &tree->occluders.items[index];
    vec3f at = face->corners[0];
    subtree leaf = {{at.x, at.y, at.z, -at.x, -at.y, -at.z}, index, face->owner, face->silhouettes};
    for (int i = 1; i < 4; i++) {
        at = face->corners[i];
        include_sides(leaf.sides, (float[]){at.x, at.y, at.z, -at.x, -at.y, -at.z});
    }
    return leaf;
}

static bool touches_light(const shadow_tree *tree, const subtree *leaf)
{
    const occluder *face = &tree->occluders.items[leaf->index];
    vec3f at = face->corners[0], normal = face->normal;
    bool is_near = fabsf(at.x * normal.x + at.y * normal.y + at.z * normal.z) < tree->radius;
    for (int side = 0; side < BOX_SIDES; side++)
        is_near &= leaf->sides[side] < tree->radius;
    return is_near;
}

/// One axis's bits of a Morton code.
static uint32_t spread_bits(double cell)
{
    return morton_spread((uint32_t)maths_clamp(cell, 0, (1 << AXIS_BITS) - 1));
}

/// The middle of a diagonal. Parallel rays pass through every height, so that does not count.
static vec3 center_of(const shadow_tree *tree, const occluder *face)
{
    vec3f a = face->corners[0], b = face->corners[2];
    return (vec3){(a.x + b.x) / 2, (a.y + b.y) / 2, tree->is_point ? (a.z + b.z) / 2 : 0};
}

static float width_of(const occluder *face)
{
    vec3f a = face->corners[0], b = face->corners[1], c = face->corners[2];
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(b.x - c.x) + fabsf(b.y - c.y);
}

static bool sort_occluders(shadow_tree *tree)
{
    size_t count = tree->occluders.count;
    if (!ARRAY_RESIZE(&tree->sorted.entries, count))
        return false;
    box3 centers = BOX3_EMPTY;
    for (size_t i = 0; i < count; i++)
        centers = box3_include(centers, center_of(tree, &tree->occluders.items[i]));
    vec3 size = box3_size(centers);
    double longest = maths_max(size.x, maths_max(size.y, size.z));
    double scale = longest > 0 ? (1 << AXIS_BITS) / longest : 0;
    for (uint32_t i = 0; i < count; i++) {
        const occluder *face = &tree->occluders.items[i];
        vec3 cell = vec3_scale(vec3_sub(center_of(tree, face), centers.low), scale);
        uint32_t is_large = width_of(face) > LARGE_FACE * longest;
        uint32_t key = spread_bits(cell.x) | spread_bits(cell.y) << 1 | spread_bits(cell.z) << 2;
        tree->sorted.entries.items[i] = (keyed_index){key | is_large << (KEY_BITS - 1), i};
    }
    return key_sort(&tree->sorted, KEY_BITS);
}

/// For two entries or more: where the highest bit that varies turns to one, or else the middle.
static uint32_t find_split(const keyed_index *entries, uint32_t first, uint32_t end)
{
    uint32_t varying = entries[first].key ^ entries[end - 1].key;
    if (!varying)
        return first + (end - first) / 2;
    uint32_t bit = 1u << (31 - __builtin_clz(varying));
    while (end - first > 1) {
        uint32_t middle = first + (end - first) / 2;
        *(entries[middle].key & bit ? &end : &first) = middle;
    }
    return end;
}

/// Cuts a range into a node's children, splitting the largest each time. Child i is from cuts[i] to
/// cuts[i + 1]. Returns how many there are.
static uint32_t divide(const keyed_index *entries, uint32_t first, uint32_t end,
                       uint32_t cuts[SHADOW_CHILDREN + 1])
{
    if (end - first <= SHADOW_CHILDREN) {
        for (uint32_t i = first; i <= end; i++)
            cuts[i - first] = i;
        return end - first;
    }
    uint32_t count = 1;
    for (cuts[0] = first, cuts[1] = end; count < SHADOW_CHILDREN; count++) {
        uint32_t largest = 0;
        for (uint32_t i = 1; i < count; i++)
            if (cuts[i + 1] - cuts[i] > cuts[largest + 1] - cuts[largest])
                largest = i;
        if (cuts[largest + 1] - cuts[largest] <= SHADOW_CHILDREN)
            break;
        for (uint32_t i = count; i > largest; i--)
            cuts[i + 1] = cuts[i];
        cuts[largest + 1] = find_split(entries, cuts[largest], cuts[largest + 2]);
    }
    return count;
}

static void adopt(shadow_node *node, uint32_t slot, const subtree *child, subtree *whole)
{
    for (int side = 0; side < BOX_SIDES; side++)
        node->sides[side][slot] = child->sides[side];
    node->children[slot] = child->index;
    node->owners[slot] = child->owner;
    node->used |= (uint8_t)(1u << slot);
    node->silhouettes |= (uint8_t)(child->on_silhouette << slot);
    if (!slot)
        *whole = *child;
    include_sides(whole->sides, child->sides);
    whole->owner = whole->owner == child->owner ? child->owner : SHADOW_NO_OWNER;
    whole->on_silhouette |= child->on_silhouette;
}

static bool build_node(shadow_tree *tree, uint32_t first, uint32_t end, subtree *out)
{
    const keyed_index *entries = tree->sorted.entries.items;
    uint32_t cuts[SHADOW_CHILDREN + 1], index = (uint32_t)tree->nodes.count;
    uint32_t count = divide(entries, first, end, cuts);
    shadow_node node = {0};
    if (!ARRAY_RESIZE(&tree->nodes, index + 1u))
        return false;
    for (uint32_t slot = 0; slot < count; slot++) {
        subtree child = {0};
        if (cuts[slot + 1] - cuts[slot] == 1) {
            child = leaf_of(tree, entries[cuts[slot]].index);
            tree->is_touched |= tree->is_point && touches_light(tree, &child);
            node.leaves |= (uint8_t)(1u << slot);
        } else if (!build_node(tree, cuts[slot], cuts[slot + 1], &child)) {
            return false;
        }
        adopt(&node, slot, &child, out);
    }
    tree->nodes.items[index] = node;
    out->index = index;
    return true;
}

bool shadow_tree_finish(shadow_tree *tree)
{
    subtree root = {0};
    return !tree->occluders.count ||
           (sort_occluders(tree) && build_node(tree, 0, (uint32_t)tree->occluders.count, &root));
}

void shadow_tree_free(shadow_tree *tree)
{
    ARRAY_FREE(&tree->occluders);
    ARRAY_FREE(&tree->nodes);
    ARRAY_FREE(&tree->neighbors);
    ARRAY_FREE(&tree->first_occluders);
    ARRAY_FREE(&tree->points);
    ARRAY_FREE(&tree->facings);
    key_sorter_free(&tree->sorted);
}
