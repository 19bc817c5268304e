// Splits faces into flat convex facets: whole if they are that already, by clipping ears if they
// are concave or warped, and into trapezoids by the nonzero rule if they cross themselves.
#include <string.h>

#include "base/color.h"
#include "base/compare.h"
#include "base/status.h"
#include "renderer/mesh/finish_steps.h"

/// A face that strays from its plane by less than this fraction of its size is flat.
static const double FLATNESS = 2e-7;

/// The work that one mesh's concave faces may take, in tests of a corner or an edge: about a
/// second, and an allowance for each of their corners. A trapezoid is charged for the facets that
/// it adds.
static const double MAX_STEPS = 4e8, STEPS_A_CORNER = 200, STEPS_A_TRAPEZOID = 800;

typedef struct {
    vec2 at;                 ///< In the face's plane, from its first corner, in units of its size.
    uint32_t corner;         ///< An index into the mesh's `corners`.
    uint32_t previous, next; ///< Among the corners that are not yet clipped.
    bool inner;              ///< Whether the edge to `next` lies within the face.
} ring_corner;

/// A corner of a facet, a fraction of the way from one corner of its face to another.
typedef struct {
    uint32_t vertex, from, to;
    double fraction;
} facet_corner;

typedef struct {
    double x;
    uint32_t edge;
} slab_crossing;

typedef struct {
    poly_mesh *mesh;
    uint32_t face;
    ARRAY(ring_corner) ring;
    ARRAY(double) levels;
    ARRAY(slab_crossing) crossings;
    double steps_left;
} splitter;

static bool spend(splitter *work, double steps)
{
    work->steps_left -= steps;
    return work->steps_left > 0;
}

static facet_corner whole_corner(const splitter *work, size_t in_ring)
{
    uint32_t corner = work->ring.items[in_ring].corner;
    return (facet_corner){work->mesh->corners.items[corner], corner, corner, 0};
}

static vec3 ring_point(const splitter *work, size_t in_ring)
{
    return work->mesh->vertices.items[whole_corner(work, in_ring).vertex];
}

static mesh_normal blend_normals(const mesh_normal *normals, facet_corner at)
{
    if (at.from == at.to)
        return normals[at.from];
    return mesh_normal_along(
        vec3_mix(vec3_of_normal(normals[at.from]), vec3_of_normal(normals[at.to]), at.fraction));
}

static mesh_uv blend_uvs(const mesh_uv *uvs, facet_corner at)
{
    mesh_uv from = uvs[at.from], to = uvs[at.to];
    if (at.from == at.to)
        return from;
    return (mesh_uv){(float)maths_mix(from.u, to.u, at.fraction),
                     (float)maths_mix(from.v, to.v, at.fraction)};
}

static tempera_color blend_colors(const tempera_color *colors, facet_corner at)
{
    if (colors[at.from] == colors[at.to])
        return colors[at.from];
    return mesh_own_color(color_mix(colors[at.from], colors[at.to], at.fraction));
}

static bool add_attributes(poly_mesh *mesh, facet_corner at)
{
    const mesh_attributes *in = &mesh->by_corner;
    mesh_attributes *out = &mesh->by_facet_corner;
    return (!in->normals.count ||
            ARRAY_PUSH(&out->normals, blend_normals(in->normals.items, at))) &&
           (!in->uvs.count || ARRAY_PUSH(&out->uvs, blend_uvs(in->uvs.items, at))) &&
           (!in->colors.count || ARRAY_PUSH(&out->colors, blend_colors(in->colors.items, at)));
}

/// Keeps only so many facets, which have so many corners.
static void truncate_facets(poly_mesh *mesh, size_t facets, size_t corners)
{
    const mesh_attributes *in = &mesh->by_corner;
    mesh->facets.count = facets;
    mesh->facet_corners.count = mesh->edges.count = corners;
    mesh->by_facet_corner.normals.count = in->normals.count ? corners : 0;
    mesh->by_facet_corner.uvs.count = in->uvs.count ? corners : 0;
    mesh->by_facet_corner.colors.count = in->colors.count ? corners : 0;
}

/// Bit i of `inner` is set if the edge from corner i lies within the face.
static tempera_status add_facet(splitter *work, const facet_corner *corners, uint32_t count,
                                uint32_t inner)
{
    poly_mesh *mesh = work->mesh;
    size_t first = mesh->facet_corners.count;
    if (!ARRAY_RESIZE(&mesh->facet_corners, first + count) ||
        !ARRAY_RESIZE(&mesh->edges, first + count) ||
        !ARRAY_PUSH(&mesh->facets, (mesh_facet){(uint32_t)first, count, work->face}))
        return TEMPERA_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        mesh->facet_corners.items[first + i] = corners[i].vertex;
        TRY(status_of_memory(add_attributes(mesh, corners[i])));
        mesh->edges.items[first + i] = inner >> i & 1 ? MESH_EDGE_INNER : MESH_EDGE_CREASE;
    }
    return TEMPERA_OK;
}

/// Leaves out corners that repeat the one before.
static tempera_status read_ring(splitter *work)
{
    const poly_mesh *mesh = work->mesh;
    mesh_face face = mesh->faces.items[work->face];
    const uint32_t *corners = mesh->corners.items + face.first_corner;
    TRY(status_of_memory(ARRAY_RESERVE(&work->ring, face.corner_count)));
    work->ring.count = 0;
    for (uint32_t i = 0, last = face.corner_count - 1; i < face.corner_count; last = i++)
        if (!vec3_equal(mesh->vertices.items[corners[i]], mesh->vertices.items[corners[last]]))
            work->ring.items[work->ring.count++] = (ring_corner){.corner = face.first_corner + i};
    return TEMPERA_OK;
}

/// By Newell's method; or, where that cancels as for a bow tie, by the largest triangle of the fan.
static vec3 ring_normal(const splitter *work)
{
    vec3 first = ring_point(work, 0), sum = {0}, largest = {0};
    for (size_t i = 2; i < work->ring.count; i++) {
        vec3 part = vec3_cross(vec3_sub(ring_point(work, i - 1), first),
                               vec3_sub(ring_point(work, i), first));
        sum = vec3_add(sum, part);
        if (vec3_dot(part, part) > vec3_dot(largest, largest))
            largest = part;
    }
    return vec3_unit(vec3_dot(sum, sum) > 1e-6 * vec3_dot(largest, largest) ? sum : largest);
}

/// Lays the ring out in its plane, on axes that no ordinary edge lies along. True if it is flat.
static bool flatten_ring(splitter *work, vec3 normal)
{
    vec3 first = ring_point(work, 0);
    vec3 odd = fabs(normal.x) < 0.6 ? (vec3){0.913, 0.337, 0.229} : (vec3){0.131, -0.271, 0.953};
    vec3 across = vec3_unit(vec3_cross(odd, normal)), up = vec3_cross(normal, across);
    double size = 0, warp = 0;
    uint32_t count = (uint32_t)work->ring.count;
    for (uint32_t i = 0; i < count; i++) {
        vec3 offset = vec3_sub(ring_point(work, i), first);
        ring_corner *corner = &work->ring.items[i];
        corner->at = (vec2){vec3_dot(offset, across), vec3_dot(offset, up)};
        corner->previous = (i ? i : count) - 1;
        corner->next = i + 1 < count ? i + 1 : 0;
        size = maths_max(size, fabs(corner->at.x) + fabs(corner->at.y));
        warp = maths_max(warp, fabs(vec3_dot(offset, normal)));
    }
    for (uint32_t i = 0; i < count; i++)
        work->ring.items[i].at = vec2_scale(work->ring.items[i].at, 1 / size);
    return warp <= FLATNESS * size;
}

/// 1 if c lies to the left of the line from a to b, -1 to the right, and 0 on it, to within the
/// rounding of coordinates near 1.
static int side_of(vec2 a, vec2 b, vec2 c)
{
    double area = vec2_cross(vec2_sub(b, a), vec2_sub(c, a));
    return (area > 1e-14) - (area < -1e-14);
}

/// 1 if the ring turns left at every corner and goes only once round, 0 if it also runs straight on
/// somewhere, and -1 if it is not convex.
static int least_turn(const splitter *work)
{
    const ring_corner *ring = work->ring.items;
    int least = 1, reversals = 0;
    for (size_t i = 0; i < work->ring.count; i++) {
        vec2 before = ring[ring[i].previous].at, at = ring[i].at, after = ring[ring[i].next].at;
        int side = side_of(before, at, after);
        least = side < least ? side : least;
        reversals += (at.y > before.y) != (after.y > at.y);
    }
    return reversals <= 2 ? least : -1;
}

/// Whether shading would have anything to interpolate across the face.
static bool attributes_vary(const poly_mesh *mesh, mesh_face face)
{
    const mesh_attributes *all = &mesh->by_corner;
    if (all->uvs.count || all->colors.count || !all->normals.count)
        return all->uvs.count || all->colors.count || mesh->smooth;
    const mesh_normal *normals = all->normals.items + face.first_corner;
    vec3 first = vec3_of_normal(normals[0]);
    bool vary = mesh->smooth && vec3_equal(first, (vec3){0});
    for (uint32_t i = 1; i < face.corner_count; i++)
        vary |= !vec3_equal(vec3_of_normal(normals[i]), first);
    return vary;
}

/// Shading interpolates over triangles, and over quads with no three corners in a line.
static uint32_t facet_size(const splitter *work)
{
    const ring_corner *ring = work->ring.items;
    if (work->ring.count <= 3 || !attributes_vary(work->mesh, work->mesh->faces.items[work->face]))
        return MESH_FACET_CORNERS;
    if (work->ring.count > 4)
        return 3;
    for (size_t i = 0; i < 4; i++) {
        vec2 in = vec2_sub(ring[(i + 1) % 4].at, ring[i].at);
        vec2 out = vec2_sub(ring[(i + 2) % 4].at, ring[(i + 1) % 4].at);
        double turn = vec2_cross(in, out); // Its sine must be over 1%, for the sake of floats.
        if (!(turn * turn > 1e-4 * vec2_dot(in, in) * vec2_dot(out, out)))
            return 3;
    }
    return 4;
}

static tempera_status add_fan(splitter *work)
{
    size_t count = work->ring.count;
    uint32_t size = facet_size(work);
    for (size_t from = 1; from + 1 < count; from += size - 2) {
        facet_corner corners[MESH_FACET_CORNERS];
        uint32_t taken = 0;
        corners[taken++] = whole_corner(work, 0);
        for (size_t i = from; i < count && taken < size; i++)
            corners[taken++] = whole_corner(work, i);
        uint32_t opens = from > 1, closes = from + taken - 1 < count;
        TRY(add_facet(work, corners, taken, opens | closes << (taken - 1)));
    }
    return TEMPERA_OK;
}

static bool add_level(splitter *work, double y)
{
    return ARRAY_PUSH(&work->levels, y);
}

/// Fills `levels` with the heights at which edges cross.
static tempera_status find_self_crossings(splitter *work)
{
    const ring_corner *ring = work->ring.items;
    work->levels.count = 0;
    for (size_t i = 2; i < work->ring.count; i++) {
        vec2 a = ring[i].at, b = ring[ring[i].next].at;
        size_t known = work->levels.count;
        for (size_t j = 0; j + 1 < i; j++) {
            vec2 c = ring[j].at, d = ring[j + 1].at;
            if (side_of(a, b, c) * side_of(a, b, d) >= 0 ||
                side_of(c, d, a) * side_of(c, d, b) >= 0)
                continue;
            vec2 along = vec2_sub(d, c);
            double fraction = vec2_cross(vec2_sub(c, a), along) / vec2_cross(vec2_sub(b, a), along);
            TRY(status_of_memory(add_level(work, maths_mix(a.y, b.y, fraction))));
        }
        if (!spend(work, (double)i + STEPS_A_TRAPEZOID * (double)(work->levels.count - known)))
            return TEMPERA_BAD_INPUT;
    }
    return TEMPERA_OK;
}

static bool is_ear(const splitter *work, uint32_t tip)
{
    const ring_corner *ring = work->ring.items;
    uint32_t before = ring[tip].previous, after = ring[tip].next;
    vec2 a = ring[before].at, b = ring[tip].at, c = ring[after].at;
    if (side_of(a, b, c) <= 0)
        return false;
    for (uint32_t i = ring[after].next; i != before; i = ring[i].next) {
        vec2 point = ring[i].at;
        if (side_of(c, a, point) >= 0 && side_of(a, b, point) >= 0 && side_of(b, c, point) >= 0 &&
            !vec2_equal(point, a) && !vec2_equal(point, b) && !vec2_equal(point, c))
            return false;
    }
    return true;
}

static tempera_status clip_ear(splitter *work, uint32_t tip, bool last)
{
    ring_corner *ear = &work->ring.items[tip];
    ring_corner *before = &work->ring.items[ear->previous], *after = &work->ring.items[ear->next];
    uint32_t inner =
        (before->inner ? 1u : 0) | (ear->inner ? 2u : 0) | (!last || after->inner ? 4u : 0);
    before->next = ear->next;
    before->inner = true;
    after->previous = ear->previous;
    facet_corner corners[] = {whole_corner(work, ear->previous), whole_corner(work, tip),
                              whole_corner(work, ear->next)};
    return add_facet(work, corners, 3, inner);
}

/// *done is false if the ring runs out of ears, as one that touches itself can.
static tempera_status add_ears(splitter *work, bool *done)
{
    const ring_corner *ring = work->ring.items;
    size_t left = work->ring.count;
    for (uint32_t tip = 1, misses = 0; left > 2 && misses < left; tip = ring[tip].next) {
        if (!spend(work, (double)left))
            return TEMPERA_BAD_INPUT;
        bool last = left == 3;
        if (last ? side_of(ring[ring[tip].previous].at, ring[tip].at, ring[ring[tip].next].at) < 0
                 : !is_ear(work, tip)) {
            misses++;
            continue;
        }
        TRY(clip_ear(work, tip, last));
        left--;
        misses = 0;
        tip = ring[tip].next; // Passing over a corner gives fatter triangles than a fan.
    }
    *done = left == 2;
    return TEMPERA_OK;
}

static int compare_crossings(const void *a, const void *b)
{
    const slab_crossing *first = a, *second = b;
    int order = COMPARE(first->x, second->x);
    return order ? order : COMPARE(first->edge, second->edge);
}

static size_t edge_end(const splitter *work, size_t edge)
{
    return (edge + 1) % work->ring.count;
}

static double fraction_at_level(const splitter *work, size_t edge, double y)
{
    double from = work->ring.items[edge].at.y, to = work->ring.items[edge_end(work, edge)].at.y;
    return (y - from) / (to - from);
}

/// As two triangles, since a warped face gives a warped trapezoid.
static tempera_status add_trapezoid(splitter *work, uint32_t left, uint32_t right, double low,
                                    double high)
{
    facet_corner corners[4];
    for (int i = 0; i < 4; i++) {
        size_t edge = i == 0 || i == 3 ? left : right;
        double fraction = fraction_at_level(work, edge, i < 2 ? low : high);
        corners[i] =
            (facet_corner){(uint32_t)work->mesh->vertices.count, work->ring.items[edge].corner,
                           work->ring.items[edge_end(work, edge)].corner, fraction};
        TRY(mesh_add_vertex(
            work->mesh,
            vec3_mix(ring_point(work, edge), ring_point(work, edge_end(work, edge)), fraction)));
    }
    TRY(add_facet(work, corners, 3, 1 | 4));
    return add_facet(work, (facet_corner[]){corners[0], corners[2], corners[3]}, 3, 1 | 2);
}

static tempera_status add_slab(splitter *work, double low, double high)
{
    slab_crossing *crossings = work->crossings.items;
    double middle = (low + high) / 2;
    size_t count = 0;
    for (uint32_t edge = 0; edge < work->ring.count; edge++) {
        vec2 from = work->ring.items[edge].at, to = work->ring.items[edge_end(work, edge)].at;
        if ((from.y > middle) != (to.y > middle))
            crossings[count++] = (slab_crossing){
                maths_mix(from.x, to.x, fraction_at_level(work, edge, middle)), edge};
    }
    if (!spend(work, (double)work->ring.count + STEPS_A_TRAPEZOID * (double)count))
        return TEMPERA_BAD_INPUT;
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    int32_t winding = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        winding += work->ring.items[crossings[i].edge].at.y > middle ? 1 : -1;
        if (winding)
            TRY(add_trapezoid(work, crossings[i].edge, crossings[i + 1].edge, low, high));
    }
    return TEMPERA_OK;
}

static tempera_status add_trapezoids(splitter *work)
{
    TRY(status_of_memory(ARRAY_RESERVE(&work->crossings, work->ring.count)));
    for (size_t i = 0; i < work->ring.count; i++)
        TRY(status_of_memory(add_level(work, work->ring.items[i].at.y)));
    const double *levels = work->levels.items;
    qsort(work->levels.items, work->levels.count, sizeof *levels, compare_doubles);
    for (size_t i = 1; i < work->levels.count; i++)
        if (levels[i] - levels[i - 1] > 1e-13)
            TRY(add_slab(work, levels[i - 1], levels[i]));
    return TEMPERA_OK;
}

static tempera_status split_concave_face(splitter *work)
{
    poly_mesh *mesh = work->mesh;
    size_t facets = mesh->facets.count, corners = mesh->facet_corners.count;
    bool done = false;
    work->steps_left += STEPS_A_CORNER * (double)work->ring.count;
    TRY(find_self_crossings(work));
    if (!work->levels.count)
        TRY(add_ears(work, &done));
    if (done)
        return TEMPERA_OK;
    truncate_facets(mesh, facets, corners);
    return add_trapezoids(work);
}

static tempera_status split_face(splitter *work)
{
    TRY(read_ring(work));
    vec3 normal = work->ring.count < 3 ? (vec3){0} : ring_normal(work);
    bool has_area = vec3_dot(normal, normal) > 0.5;
    work->mesh->normals.items[work->face] =
        has_area ? (mesh_normal){(float)normal.x, (float)normal.y, (float)normal.z}
                 : (mesh_normal){0};
    if (work->ring.count <= 3 || !has_area)
        return add_fan(work);
    bool is_flat = flatten_ring(work, normal);
    int turn = least_turn(work);
    if (is_flat && turn >= 0)
        return add_fan(work);
    // The usual warped face, in which any corner is an ear.
    if (work->ring.count == 4 && turn > 0) {
        TRY(clip_ear(work, 1, false));
        return clip_ear(work, 3, true);
    }
    return split_concave_face(work);
}

tempera_status mesh_split_faces(poly_mesh *mesh)
{
    truncate_facets(mesh, 0, 0);
    if (!ARRAY_RESIZE(&mesh->normals, mesh->faces.count) ||
        !ARRAY_RESERVE(&mesh->facets, mesh->faces.count) ||
        !ARRAY_RESERVE(&mesh->facet_corners, mesh->corners.count))
        return TEMPERA_NO_MEMORY;
    splitter work = {.mesh = mesh, .steps_left = MAX_STEPS};
    tempera_status status = TEMPERA_OK;
    for (; status == TEMPERA_OK && work.face < mesh->faces.count; work.face++)
        status = split_face(&work);
    ARRAY_FREE(&work.ring);
    ARRAY_FREE(&work.levels);
    ARRAY_FREE(&work.crossings);
    return status;
}
