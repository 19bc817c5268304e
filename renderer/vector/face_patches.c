// Walks the faces from the nearest, keeping the opaque ones that show in a grid. An id in the grid
// is an index into `occluders`.
#include "renderer/vector/face_plan.h"

#include "base/color.h"
#include "base/status.h"

enum {
    MAX_CUTS = 4096 ///< To prove one face hidden; past that it is kept, which is always safe.
};

// In pixels.
static const double PATCH_DEPTH = 1.5; ///< A pixel's diagonal.
static const double SMALL_FACE = 1.5;  ///< Narrower than its patches would be.
static const double ON_EDGE = 0.005;   ///< Half of the precision of the file's coordinates.

typedef struct {
    face_plan *plan;
    ARRAY(uint32_t) occluders; ///< Indices into the plan's faces.
} face_walk;

static const planned_face *found_face(const face_walk *walk, size_t index)
{
    return &walk->plan->faces.items[walk->occluders.items[walk->plan->grid.found.items[index]]];
}

static const planned_face *occluder_at(const face_walk *walk, vec2 point)
{
    if (!walk->occluders.count)
        return NULL;
    box_grid_find(&walk->plan->grid, (box2){point, point});
    for (size_t i = 0; i < walk->plan->grid.found.count; i++) {
        if (polygon_contains(&walk->plan->pool, found_face(walk, i)->shape, point))
            return found_face(walk, i);
    }
    return NULL;
}

/// Takes away whatever covers the middle of each remaining part, until a middle shows or nothing
/// is left.
static bool is_hidden(const face_walk *walk, polygon_range shape)
{
    face_plan *plan = walk->plan;
    size_t points_before = plan->pool.points.count;
    plan->pending.count = 0;
    bool hidden = false;
    for (int cuts = 0; cuts < MAX_CUTS && !hidden; cuts++) {
        const planned_face *over = occluder_at(walk, polygon_middle(&plan->pool, shape));
        if (!over)
            break;
        polygon_subtract(&plan->pool, shape, over->shape, &plan->pending);
        hidden = !plan->pending.count;
        if (!hidden)
            shape = plan->pending.items[--plan->pending.count];
    }
    plan->pool.points.count = points_before;
    return hidden;
}

static bool is_small(box2 bounds)
{
    return bounds.high.x - bounds.low.x < SMALL_FACE && bounds.high.y - bounds.low.y < SMALL_FACE;
}

/// An edge of the face in hand, as the half-planes that bound it.
typedef struct {
    half_plane side, before_end, after_start;
} face_edge;

static bool edge_of(const polygon_pool *pool, polygon_range shape, uint32_t corner, face_edge *out)
{
    bool has_length = polygon_side(pool, shape, corner, &out->side);
    vec2 along = vec2_perpendicular(out->side.normal), back = vec2_scale(along, -1);
    out->before_end = (half_plane){along, vec2_dot(along, polygon_corner(pool, shape, corner + 1))};
    out->after_start = (half_plane){back, vec2_dot(back, polygon_corner(pool, shape, corner))};
    return has_length;
}

/// Whether `other` lies beyond the edge, with an edge of its own along some of it.
static bool abuts(const polygon_pool *pool, polygon_range other, const face_edge *edge)
{
    for (uint32_t i = 0; i < other.count; i++) {
        vec2 from = polygon_corner(pool, other, i), to = polygon_corner(pool, other, i + 1);
        if (fabs(half_plane_excess(edge->side, from)) < ON_EDGE &&
            fabs(half_plane_excess(edge->side, to)) < ON_EDGE &&
            vec2_dot(edge->after_start.normal, vec2_sub(to, from)) > ON_EDGE &&
            half_plane_excess(edge->after_start, from) < -ON_EDGE &&
            half_plane_excess(edge->before_end, to) < -ON_EDGE)
            return true;
    }
    return false;
}

static void add_patch(face_plan *plan, polygon_range patch)
{
    if (!polygon_is_sliver(&plan->pool, patch) && !ARRAY_PUSH(&plan->patches, patch))
        plan->pool.failed = true;
}

static polygon_range part_near(polygon_pool *pool, polygon_range other, const face_edge *edge)
{
    const half_plane limits[] = {edge->side, edge->before_end, edge->after_start};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        other = polygon_clip(pool, other,
                             (half_plane){limits[i].normal, limits[i].offset + PATCH_DEPTH});
    return other;
}

/// Lays a patch where later faces cover all of it, and returns whether they do.
static bool patch_if_hidden(const face_walk *walk, const vec2 corners[4])
{
    face_plan *plan = walk->plan;
    polygon_range patch = polygon_add_wound(&plan->pool, corners, 4);
    bool hidden = is_hidden(walk, patch);
    if (hidden)
        add_patch(plan, patch);
    else
        plan->pool.points.count = patch.first;
    return hidden;
}

/// Among thin faces, such as those at a sphere's pole, a pixel spans more than the next face.
static void patch_past_thin_face(const face_walk *walk, vec2 from, vec2 to, vec2 outward)
{
    for (int divisor = 1; divisor <= 4; divisor *= 2) {
        double depth = PATCH_DEPTH / divisor;
        const vec2 strip[] = {from, to, vec2_step(to, outward, depth),
                              vec2_step(from, outward, depth)};
        if (patch_if_hidden(walk, strip))
            return;
    }
}

/// Returns whether the edge has a seam.
static bool patch_edge(const face_walk *walk, const planned_face *face, uint32_t corner)
{
    face_plan *plan = walk->plan;
    face_edge edge;
    if (!edge_of(&plan->pool, face->shape, corner, &edge))
        return false;
    vec2 from = polygon_corner(&plan->pool, face->shape, corner);
    vec2 to = polygon_corner(&plan->pool, face->shape, corner + 1);
    box2 near = box2_include((box2){from, from}, to);
    box_grid_find(&plan->grid, box2_widen(near, ON_EDGE));
    bool has_seam = false, meets_thin_face = false;
    for (size_t i = 0; i < plan->grid.found.count; i++) {
        const planned_face *other = found_face(walk, i);
        if (other->batch == face->batch || !abuts(&plan->pool, other->shape, &edge))
            continue;
        has_seam = true;
        add_patch(plan, part_near(&plan->pool, other->shape, &edge));
        meets_thin_face |= polygon_is_thinner(&plan->pool, other->shape, PATCH_DEPTH);
    }
    if (meets_thin_face)
        patch_past_thin_face(walk, from, to, edge.side.normal);
    return has_seam;
}

/// Where several faces meet at a corner, the first to be painted lays a square under them all.
static void patch_corner(const face_walk *walk, vec2 at)
{
    const vec2 square[] = {
        {at.x - 1, at.y - 1}, {at.x + 1, at.y - 1}, {at.x + 1, at.y + 1}, {at.x - 1, at.y + 1}};
    patch_if_hidden(walk, square);
}

static void patch_seams(const face_walk *walk, planned_face *face)
{
    face_plan *plan = walk->plan;
    size_t points_before = plan->pool.points.count;
    face->first_patch = (uint32_t)plan->patches.count;
    bool first_seam = false, last_seam = false, any_seam = false;
    for (uint32_t i = 0; i <= face->shape.count; i++) {
        bool seam = i < face->shape.count ? patch_edge(walk, face, i) : first_seam;
        if (!face->is_small && seam && last_seam)
            patch_corner(walk, polygon_corner(&plan->pool, face->shape, i));
        first_seam = i ? first_seam : seam;
        last_seam = seam;
        any_seam |= seam;
    }
    if (face->is_small) {
        face->stroked = any_seam;
        plan->patches.count = face->first_patch;
        plan->pool.points.count = points_before;
    }
    face->patch_count = (uint32_t)plan->patches.count - face->first_patch;
}

static bool keep_face(face_walk *walk, planned_face face)
{
    face_plan *plan = walk->plan;
    uint32_t index = (uint32_t)plan->faces.count;
    // A path is stroked as a whole, so small faces share none with large ones.
    bool joins_nearer = index > 0 && plan->faces.items[index - 1].color == face.color &&
                        plan->faces.items[index - 1].picture == face.picture &&
                        plan->faces.items[index - 1].is_small == face.is_small;
    face.batch = joins_nearer ? plan->faces.items[index - 1].batch : index;
    if (!ARRAY_PUSH(&plan->faces, face))
        return false;
    if (color_alpha(face.color) < 255)
        return true;
    box2 bounds = polygon_bounds(&plan->pool, face.shape);
    if (!ARRAY_PUSH(&walk->occluders, index) || !box_grid_add(&plan->grid, bounds))
        return false;
    patch_seams(walk, &plan->faces.items[index]);
    return true;
}

static bool consider_face(face_walk *walk, const display_list *list, const paint_face *given,
                          uint8_t stratum)
{
    polygon_pool *pool = &walk->plan->pool;
    size_t points_before = pool->points.count;
    planned_face face = {.color = given->color};
    // A picture's faces all go in one path, and only whether they are opaque matters.
    if (stratum_is_picture(stratum) && color_alpha(face.color))
        face = (planned_face){.color = stratum_is_opaque(stratum) ? 0xFF000000 : 0x80000000,
                              .picture = stratum};
    for (uint32_t i = 0; i < given->corner_count; i++)
        face.is_cut |= list->cuts.items[given->first_corner + i];
    face.shape =
        polygon_add_wound(pool, list->corners.items + given->first_corner, given->corner_count);
    // Judged whole, as the tip of a large face has large neighbours, whose seams need patches.
    face.is_small = !face.picture && is_small(polygon_bounds(pool, face.shape));
    face.shape = polygon_clip_to_box(pool, face.shape, display_list_box(list));
    if (color_alpha(face.color) && !polygon_is_sliver(pool, face.shape) &&
        !is_hidden(walk, face.shape))
        return keep_face(walk, face);
    pool->points.count = points_before;
    return true;
}

tempera_status face_plan_patches(face_plan *plan, const face_pictures *faces)
{
    const display_list *list = &faces->sorted;
    paint_run run = {PAINT_RUN_FACES, 0, (uint32_t)list->faces.count};
    plan->pool.points.count = plan->faces.count = plan->patches.count = 0;
    face_walk walk = {.plan = plan};
    bool allocated = face_grid_begin(&plan->grid, list, run);
    for (uint32_t i = run.count; allocated && i-- > 0;)
        allocated = (i % FACES_BETWEEN_POLLS || cancel_check(list->cancel) == TEMPERA_OK) &&
                    consider_face(&walk, list, &list->faces.items[i], faces->strata.items[i]);
    ARRAY_FREE(&walk.occluders);
    TRY(cancel_check(list->cancel));
    return status_of_memory(allocated && !plan->pool.failed);
}

void face_plan_free(face_plan *plan)
{
    ARRAY_FREE(&plan->pool.points);
    box_grid_free(&plan->grid);
    ARRAY_FREE(&plan->pending);
    ARRAY_FREE(&plan->faces);
    ARRAY_FREE(&plan->patches);
    ARRAY_FREE(&plan->layers);
    ARRAY_FREE(&plan->pieces);
}
