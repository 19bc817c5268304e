// Subtracts from a flat shape the parts of opaque faces that lie before it. Each of those cutters
// is tried against every piece so far, so a shape that lies behind many small ones is halved first.
#include "renderer/visibility/lines/occlusion_rules.h"

enum {
    MAX_SMALL_CUTTERS = 16 ///< A shape that meets more is halved.
};

/// The shape that is being cut.
typedef struct {
    const occlusion_probe *axis;
    vec2 along;    ///< The axis's unit direction on screen.
    double length; ///< Of the axis, in pixels.
    extent box;
} flat_shape;

/// The part of a polygon where `height + dot(slope, point - origin)` is below zero.
static polygon_range part_below(polygon_pool *pool, polygon_range whole, vec2 origin, double height,
                                vec2 slope)
{
    double steepness = vec2_length(slope);
    if (steepness == 0)
        return height < 0 ? whole : (polygon_range){0};
    vec2 uphill = vec2_unit(slope);
    return polygon_clip(pool, whole,
                        (half_plane){uphill, vec2_dot(uphill, origin) - height / steepness});
}

static polygon_range add_face(occlusion_query *query, uint32_t index)
{
    const screen_face *face = &query->set->faces.items[index];
    vec2 corners[UINT8_MAX];
    for (uint32_t i = 0; i < face->corner_count; i++)
        corners[i] = screen_xy(face_vertex(query->set, face, i));
    return polygon_add(&query->pool, corners, face->corner_count);
}

/// Where a face hides the shape. Both the shape and its axis must be behind the face's plane there,
/// or a head that lies on a slope would lose the barb that dips into it.
static polygon_range hiding_part(occlusion_query *query, const flat_shape *shape, uint32_t face)
{
    const projection *proj = &query->set->proj;
    const occlusion_probe *axis = shape->axis;
    const face_plane *surface = face_plane_of(query->set, face);
    double pixel = probe_pixel(proj, axis), slack = probe_slack(axis, surface, pixel);
    double from = vertex_height(proj, &surface->equation, axis->from);
    double to = vertex_height(proj, &surface->equation, axis->to);
    double face_depth = query->set->extents.items[face].far + proj->target_depth;
    if (query->by_centers) {
        bool lies_on_it = fabs(from) <= slack && fabs(to) <= slack;
        bool is_later = face_depth < (axis->from.z + axis->to.z) / 2;
        return is_later && !lies_on_it ? add_face(query, face) : (polygon_range){0};
    }
    // The plane of a face that is seen almost edge on passes close to all that lies behind it.
    if (maths_min(axis->from.z, axis->to.z) >
        face_depth + (GRAZING * slack + shape->length) * pixel)
        return add_face(query, face);
    if (from >= -slack && to >= -slack)
        return (polygon_range){0};
    vec2 origin = screen_xy(axis->from), across = vec2_perpendicular(shape->along);
    vec2 axis_slope = vec2_scale(shape->along, (to - from) / shape->length);
    vec2 slope =
        vec2_step(axis_slope, across, vec2_dot(screen_xy(surface->equation.normal), across));
    polygon_range part =
        part_below(&query->pool, add_face(query, face), origin, from + slack, axis_slope);
    return part_below(&query->pool, part, origin, from + slack, slope);
}

static void add_cutter(occlusion_query *query, const flat_shape *shape, uint32_t face)
{
    polygon_pool *pool = &query->pool;
    query->work_left -= FACE_WORK;
    polygon_range part = hiding_part(query, shape, face);
    if (!polygon_is_sliver(pool, part))
        pool->failed |=
            !ARRAY_PUSH(&query->cutters, (occlusion_cutter){part, polygon_bounds(pool, part)});
}

static void search_cell(occlusion_query *query, const flat_shape *shape, cell_span cells,
                        uint32_t column, uint32_t row)
{
    const face_set *set = query->set;
    const uint32_t *start = set->grid.starts.items + screen_grid_cell(&set->grid, column, row);
    query->work_left -= start[1] - start[0];
    for (uint32_t i = start[0]; i < start[1]; i++) {
        uint32_t face = set->grid.members.items[i];
        const extent *box = &set->extents.items[face];
        if (extents_meet(box, &shape->box) && box->near <= shape->box.far &&
            is_first_shared_cell(cells, set->grid.spans.items[face], column, row) &&
            color_alpha(shown_color(query, face)) == 255)
            add_cutter(query, shape, face);
    }
}

/// From the pieces, from number `first` on.
static void subtract_one(occlusion_query *query, const occlusion_cutter *cutter, size_t first)
{
    polygon_pool *pool = &query->pool;
    query->spare.count = 0;
    for (size_t i = first; i < query->pieces.count; i++) {
        polygon_range piece = query->pieces.items[i];
        bool may_overlap = box2_meets(cutter->bounds, polygon_bounds(pool, piece));
        query->work_left -= may_overlap ? FACE_WORK : 1;
        if (may_overlap)
            polygon_take_overlap(pool, piece, cutter->shape, &query->spare);
        else
            pool->failed |= !ARRAY_PUSH(&query->spare, piece);
    }
    query->pieces.count = first;
    for (size_t i = 0; i < query->spare.count; i++)
        pool->failed |= !ARRAY_PUSH(&query->pieces, query->spare.items[i]);
}

static double longer_side(box2 box)
{
    return maths_max(box.high.x - box.low.x, box.high.y - box.low.y);
}

/// Appends copies of the cutters, from number `first` on, that meet a box. Returns how many of
/// them are less than half its size.
static size_t select_cutters(occlusion_query *query, box2 box, size_t first)
{
    size_t small = 0, end = query->cutters.count;
    query->work_left -= (int64_t)(end - first);
    for (size_t i = first; i < end; i++) {
        occlusion_cutter cutter = query->cutters.items[i];
        if (!box2_meets(box, cutter.bounds))
            continue;
        small += longer_side(cutter.bounds) < longer_side(box) / 2;
        query->pool.failed |= !ARRAY_PUSH(&query->cutters, cutter);
    }
    return small;
}

/// Appends to the pieces what the cutters from number `first` on leave of a part of the shape.
static void subtract_cutters(occlusion_query *query, polygon_range part, size_t first)
{
    polygon_pool *pool = &query->pool;
    box2 box = polygon_bounds(pool, part);
    size_t own = query->cutters.count, first_piece = query->pieces.count;
    size_t points_before = pool->points.count;
    if (select_cutters(query, box, first) > MAX_SMALL_CUTTERS && query->work_left >= 0) {
        vec2 size = box2_size(box), axis = size.x > size.y ? (vec2){1, 0} : (vec2){0, 1};
        for (int side = 0; side < 2; side++, axis = vec2_scale(axis, -1)) {
            half_plane kept = {axis, vec2_dot(axis, box2_center(box))};
            subtract_cutters(query, polygon_clip(pool, part, kept), own);
        }
    } else if (part.count) {
        pool->failed |= !ARRAY_PUSH(&query->pieces, part);
        for (size_t i = own; i < query->cutters.count && query->work_left >= 0; i++)
            subtract_one(query, &query->cutters.items[i], first_piece);
    }
    query->cutters.count = own;
    if (query->pieces.count == first_piece)
        pool->points.count = points_before;
}

bool occlusion_cut(occlusion_query *query, const occlusion_probe *axis, const vec2 *corners,
                   uint32_t count)
{
    polygon_pool *pool = &query->pool;
    pool->failed = false;
    pool->points.count = query->pieces.count = query->cutters.count = 0;
    polygon_range whole = polygon_add_wound(pool, corners, count);
    if (pool->failed)
        return false;
    box2 bounds = polygon_bounds(pool, whole);
    vec2 run = vec2_sub(screen_xy(axis->to), screen_xy(axis->from));
    flat_shape shape = {axis, vec2_unit(run), vec2_length(run),
                        extent_around(bounds.low, bounds.high, 0)};
    double far = maths_max(axis->from.z, axis->to.z) - query->set->proj.target_depth;
    shape.box.far = query->by_centers ? HUGE_VALF : (float)far;
    cell_span cells = screen_grid_span(&query->set->grid, &shape.box);
    for (uint32_t row = cells.first_row; row <= cells.last_row; row++)
        for (uint32_t column = cells.first_column; column <= cells.last_column; column++)
            search_cell(query, &shape, cells, column, row);
    subtract_cutters(query, whole, 0);
    return !pool->failed && query->work_left >= 0 && cancel_check(query->cancel) == TEMPERA_OK;
}
