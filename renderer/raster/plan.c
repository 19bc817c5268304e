#include "renderer/raster/plan.h"

#include "base/color.h"
#include "base/status.h"
#include "renderer/image/band.h"
#include "renderer/path/cubic.h"

/// The circle kernel takes an edge to be nearly straight within a pixel, and works in floats.
/// Other circles become polygons.
static const double MIN_KERNEL_RADIUS = 1.5, MAX_KERNEL_RADIUS = 4096;

/// Those of the wanted bands that meet the heights from `top` to `bottom`.
static band_range bands_between(const paint_plan *plan, double top, double bottom)
{
    double first = plan->wanted.first, end = plan->wanted.end;
    return (band_range){(uint16_t)maths_clamp(top / BAND_ROWS, first, end),
                        (uint16_t)maths_clamp(bottom / BAND_ROWS + 1, first, end)};
}

static inline bool add_step(paint_plan *plan, step_kind kind, size_t index, band_range bands)
{
    uint32_t step = (uint32_t)kind << STEP_INDEX_BITS | (uint32_t)index;
    return bands.first >= bands.end || (index >> STEP_INDEX_BITS == 0 &&
                                        ARRAY_PUSH(&plan->bins.items, (bin_item){step, bands}));
}

static bool add_faces(paint_plan *plan, const paint_run *run)
{
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        const paint_face *face = &plan->list->faces.items[i];
        if (face->corner_count < 3 || !color_alpha(face->color))
            continue;
        const vec2 *corners = plan->list->corners.items + face->first_corner;
        double top = maths_min(maths_min(corners[0].y, corners[1].y), corners[2].y);
        double bottom = maths_max(maths_max(corners[0].y, corners[1].y), corners[2].y);
        for (uint32_t j = 3; j < face->corner_count; j++) {
            top = maths_min(top, corners[j].y);
            bottom = maths_max(bottom, corners[j].y);
        }
        plan->has_translucent_faces |= color_alpha(face->color) < 255;
        if (!add_step(plan, STEP_FACE, i, bands_between(plan, top, bottom)))
            return false;
    }
    return true;
}

static bool add_depth_layer(paint_plan *plan, uint32_t index)
{
    pixel_range pixels = plan->list->depth.layers.items[index].pixels;
    return add_step(plan, STEP_DEPTH_LAYER, index, bands_between(plan, pixels.top, pixels.bottom));
}

static inline int32_t snap(double x, double limit)
{
    return (int32_t)(maths_clamp(x, 0, limit) * EDGE_ONE + 0.5);
}

/// Clamps each point to the picture. Keeps what crosses the bands `within`.
static bool add_chains(paint_plan *plan, const vec2 *points, size_t count, band_range within)
{
    const int32_t band_height = BAND_ROWS * EDGE_ONE;
    vec2 size = display_list_box(plan->list).high;
    if (!ARRAY_RESERVE(&plan->chains, plan->chains.count + count / CHAIN_EDGES + 1))
        return false;
    for (size_t start = 0; start < count; start += CHAIN_EDGES) {
        edge_chain *chain = &plan->chains.items[plan->chains.count];
        int32_t top = INT32_MAX, bottom = 0;
#pragma GCC unroll 9
        for (size_t i = 0; i <= CHAIN_EDGES; i++) {
            vec2 point = points[start + i < count ? start + i : 0];
            int32_t y = chain->y[i] = snap(point.y, size.y);
            chain->x[i] = snap(point.x, size.x);
            top = y < top ? y : top;
            bottom = y > bottom ? y : bottom;
        }
        int32_t first = top / band_height, end = (bottom + band_height - 1) / band_height;
        band_range bands = {(uint16_t)(first > within.first ? first : within.first),
                            (uint16_t)(end < within.end ? end : within.end)};
        if (bands.first < bands.end && !add_step(plan, STEP_CHAIN, plan->chains.count++, bands))
            return false;
    }
    return true;
}

/// The second coordinate where the first is `at`. The nearer end gives it more precisely.
static double crossing(double a_first, double a_second, double b_first, double b_second, double at)
{
    if (fabs(at - a_first) <= fabs(at - b_first))
        return maths_mix(a_second, b_second, (at - a_first) / (b_first - a_first));
    return maths_mix(b_second, a_second, (at - b_first) / (a_first - b_first));
}

static vec2 slide_into_rows(vec2 point, vec2 other, double height)
{
    double y = maths_clamp(point.y, 0, height);
    return y == point.y ? point : (vec2){crossing(point.y, point.x, other.y, other.x, y), y};
}

static vec2 slide_into_columns(vec2 point, vec2 other, double width)
{
    double x = maths_clamp(point.x, 0, width);
    if (x == point.x || x == maths_clamp(other.x, 0, width))
        return point;
    return (vec2){x, crossing(point.x, point.y, other.x, other.y, x)};
}

static inline bool box_holds(box2 box, vec2 point)
{
    return box2_meets(box, (box2){point, point});
}

/// Gives each edge points where it crosses the picture's sides. What lies beside the picture can
/// then be clamped to its side, where it still counts for the winding.
static bool cut_polygon(paint_plan *plan, const vec2 *points, size_t count)
{
    box2 picture = display_list_box(plan->list);
    if (!ARRAY_RESERVE(&plan->cut_points, 4 * count))
        return false;
    vec2 *next = plan->cut_points.items, from = points[count - 1];
    for (size_t i = 0; i < count; from = points[i++]) {
        vec2 to = points[i];
        if (box_holds(picture, from) && box_holds(picture, to)) {
            // Only an edge that was left out, or the first, leaves a gap before this one.
            if (next == plan->cut_points.items || !vec2_equal(next[-1], from))
                *next++ = from;
            *next++ = to;
        } else if (snap(from.y, picture.high.y) != snap(to.y, picture.high.y)) {
            vec2 start = slide_into_rows(from, to, picture.high.y);
            vec2 finish = slide_into_rows(to, from, picture.high.y);
            *next++ = start;
            *next++ = slide_into_columns(start, finish, picture.high.x);
            *next++ = slide_into_columns(finish, start, picture.high.x);
            *next++ = finish;
        }
    }
    plan->cut_points.count = (size_t)(next - plan->cut_points.items);
    return true;
}

static bool add_polygon(paint_plan *plan, const vec2 *points, size_t count, band_range within)
{
    box2 bounds = BOX2_EMPTY, picture = display_list_box(plan->list);
    for (size_t i = 0; i < count; i++)
        bounds = box2_include(bounds, points[i]);
    if (count < 3 || !box2_meets(bounds, picture))
        return true;
    if (box_holds(picture, bounds.low) && box_holds(picture, bounds.high))
        return add_chains(plan, points, count, within);
    return cut_polygon(plan, points, count) &&
           add_chains(plan, plan->cut_points.items, plan->cut_points.count, within);
}

/// Enough for an arc of a large circle to stray a quarter of RASTER_FLATNESS, and for any small
/// circle.
static size_t sides_for_arc(double length, double radius)
{
    const double min_sides = 2 * CHAIN_EDGES, max_sides = 1 << 16;
    return (size_t)maths_clamp(length / sqrt(2 * RASTER_FLATNESS * radius), min_sides, max_sides);
}

/// Adds a regular polygon of the circle's area.
static bool add_round_polygon(paint_plan *plan, vec2 center, double radius, band_range within)
{
    size_t sides = sides_for_arc(radius < MIN_KERNEL_RADIUS ? 0 : 2 * MATHS_PI * radius, radius);
    if (!ARRAY_RESERVE(&plan->contours.points, sides))
        return false;
    vec2 *points = plan->contours.points.items;
    double angle = 2 * MATHS_PI / (double)sides;
    sin_cos turn = maths_sin_cos(angle);
    vec2 spoke = {radius * sqrt(angle / turn.sin), 0};
    for (size_t i = 0; i < sides; i++, spoke = vec2_turn(spoke, turn))
        points[i] = vec2_add(center, spoke);
    return add_polygon(plan, points, sides, within);
}

/// Of a huge circle, adds only the arc that faces the picture, closed by corners deep inside.
static bool add_circle_polygon(paint_plan *plan, vec2 center, double radius, band_range within)
{
    vec2 middle = vec2_scale(display_list_box(plan->list).high, 0.5);
    double reach = vec2_length(middle) + 1;
    if (radius <= 2 * reach || radius <= MAX_KERNEL_RADIUS)
        return add_round_polygon(plan, center, radius, within);
    size_t count = sides_for_arc(2 * reach, radius);
    if (!ARRAY_RESERVE(&plan->contours.points, count + 2))
        return false;
    vec2 *points = plan->contours.points.items;
    vec2 offset = vec2_scale(vec2_sub(middle, center), 1 / radius);
    double distance = vec2_length(offset);
    vec2 outward = distance > 0 ? vec2_unit(offset) : (vec2){1, 0};
    double edge = maths_clamp(radius - distance * radius, -reach, 2 * reach);
    for (size_t i = 0; i < count; i++) {
        double along = reach * (2 * (double)i / (double)(count - 1) - 1), sine = along / radius;
        double sag = along * sine / (1 + sqrt(1 - sine * sine));
        points[i] =
            vec2_step(vec2_step(middle, outward, edge - sag), vec2_perpendicular(outward), along);
    }
    points[count] = vec2_step(points[count - 1], outward, -4 * reach);
    points[count + 1] = vec2_step(points[0], outward, -4 * reach);
    return add_polygon(plan, points, count + 2, within);
}

static bool add_circle(paint_plan *plan, uint32_t index, band_range bands)
{
    const paint_shape *shape = &plan->list->shapes.items[index];
    double radius = shape->circle.radius;
    if (radius >= MIN_KERNEL_RADIUS && radius <= MAX_KERNEL_RADIUS)
        return add_step(plan, STEP_CIRCLE, index, bands);
    return add_circle_polygon(plan, shape->circle.center, radius, bands) &&
           add_step(plan, STEP_FILL, index, bands);
}

/// Adds the edges of a fill, or of a stroke if there is a pen.
static bool add_outline(paint_plan *plan, path_view outline, const stroke_pen *pen,
                        band_range bands)
{
    contour_set *set = &plan->contours;
    box2 picture = display_list_box(plan->list);
    tempera_status status =
        pen ? stroke_path(&plan->pen_work, outline, pen, RASTER_FLATNESS, picture, set)
            : flatten_path(outline, RASTER_FLATNESS, picture, set);
    if (status != TEMPERA_OK)
        return false;
    for (size_t i = 0; i < set->contours.count; i++) {
        contour piece = set->contours.items[i];
        if (!add_polygon(plan, set->points.items + piece.first, piece.count, bands))
            return false;
    }
    return true;
}

/// Adds the step that paints inside the edges just added.
static bool add_paint(paint_plan *plan, uint32_t index, band_range bands)
{
    const paint_shape *shape = &plan->list->shapes.items[index];
    const paint_source *source = paint_shape_source(plan->list, shape);
    if (!source || source->kind != PAINT_BITMAP)
        return add_step(plan, source ? STEP_GRADIENT : STEP_FILL, index, bands);
    box2 seen = {{0, bands.first * BAND_ROWS}, {plan->list->width, bands.end * BAND_ROWS}};
    return textures_add(&plan->textures, shape, source, seen) &&
           add_step(plan, STEP_IMAGE, plan->textures.textures.count - 1, bands);
}

static bool add_glyph_masks(paint_plan *plan, uint32_t index)
{
    glyph_masks *masks = &plan->masks;
    box2 seen = {{0, plan->wanted.first * BAND_ROWS},
                 {plan->list->width, plan->wanted.end * BAND_ROWS}};
    size_t first = masks->batches.count;
    if (!glyph_masks_add(masks, plan->list, &plan->list->shapes.items[index], seen))
        return false;
    double top = HUGE_VAL, bottom = -HUGE_VAL;
    for (size_t i = first; i < masks->batches.count; i++) {
        mask_batch batch = masks->batches.items[i];
        if (!add_step(plan, STEP_MASKS, i, bands_between(plan, batch.top, batch.bottom - 1)))
            return false;
        top = maths_min(top, batch.top);
        bottom = maths_max(bottom, batch.bottom - 1);
    }
    return add_step(plan, STEP_GLYPHS, index, bands_between(plan, top, bottom));
}

static bool add_glyph_outlines(paint_plan *plan, uint32_t index, band_range bands)
{
    path_builder *outline = &plan->glyph_outline;
    path_clear(outline);
    paint_shape_outline(plan->list, &plan->list->shapes.items[index], outline);
    return !outline->failed && add_outline(plan, path_of(outline), NULL, bands) &&
           add_paint(plan, index, bands);
}

static bool add_shape(paint_plan *plan, uint32_t index)
{
    const paint_shape *shape = &plan->list->shapes.items[index];
    // Rounded to its phase, a mask may reach a band that the bounds do not.
    if (shape->kind == PAINT_GLYPHS && glyph_masks_suit(plan->list, shape))
        return add_glyph_masks(plan, index);
    band_range bands = bands_between(plan, shape->bounds.low.y, shape->bounds.high.y);
    if (bands.first >= bands.end)
        return true;
    if (shape->kind == PAINT_CIRCLE)
        return add_circle(plan, index, bands);
    if (shape->kind == PAINT_GLYPHS)
        return add_glyph_outlines(plan, index, bands);
    const stroke_pen *pen =
        shape->kind == PAINT_STROKE ? &plan->list->pens.items[shape->pen] : NULL;
    return add_outline(plan, paint_shape_path(plan->list, shape), pen, bands) &&
           add_paint(plan, index, bands);
}

static bool add_shapes(paint_plan *plan, const paint_run *run)
{
    for (uint32_t i = run->first; i < run->first + run->count; i++)
        if (!add_shape(plan, i))
            return false;
    return true;
}

/// Narrows the wanted bands to the group's bounds.
static bool begin_group(paint_plan *plan, uint32_t index)
{
    box2 bounds = plan->list->groups.items[index].bounds;
    plan->wanted = bands_between(plan, bounds.low.y, bounds.high.y);
    if (plan->wanted.end < plan->wanted.first)
        plan->wanted.end = plan->wanted.first;
    return add_step(plan, STEP_GROUP_BEGIN, index, plan->wanted);
}

static bool end_group(paint_plan *plan, uint32_t index)
{
    const paint_group *group = &plan->list->groups.items[index];
    return add_outline(plan, display_list_path(plan->list, group->clip), NULL, plan->wanted) &&
           add_step(plan, STEP_GROUP_END, index, plan->wanted);
}

static tempera_status add_runs(paint_plan *plan)
{
    band_range outside[PAINT_DEEPEST_GROUP];
    int32_t depth = 0;
    for (size_t i = 0; i < plan->list->runs.count; i++) {
        const paint_run *run = &plan->list->runs.items[i];
        switch (run->kind) {
        case PAINT_RUN_FACES:
            TRY(status_of_memory(add_faces(plan, run)));
            break;
        case PAINT_RUN_DEPTH_LAYER:
            TRY(status_of_memory(add_depth_layer(plan, run->first)));
            break;
        case PAINT_RUN_SHAPES:
            TRY(status_of_memory(add_shapes(plan, run)));
            break;
        case PAINT_RUN_GROUP_BEGIN:
            if (depth == PAINT_DEEPEST_GROUP)
                return TEMPERA_BAD_INPUT;
            outside[depth++] = plan->wanted;
            if (depth > plan->deepest_group)
                plan->deepest_group = depth;
            TRY(status_of_memory(begin_group(plan, run->first)));
            break;
        case PAINT_RUN_GROUP_END:
            if (depth == 0)
                return TEMPERA_BAD_INPUT;
            TRY(status_of_memory(end_group(plan, run->first)));
            plan->wanted = outside[--depth];
            break;
        }
    }
    return TEMPERA_OK;
}

static bool note_seam(void *context, const seam *found)
{
    paint_plan *plan = context;
    if (!plan->abuts.count) {
        if (!ARRAY_RESIZE(&plan->abuts, plan->list->shapes.count))
            return false;
        memset(plan->abuts.items, 0, plan->abuts.count * sizeof(bool));
    }
    plan->abuts.items[found->earlier->shape] = plan->abuts.items[found->later->shape] = true;
    return true;
}

tempera_status plan_make(paint_plan *plan, const display_list *list, band_range wanted)
{
    plan->list = list;
    plan->wanted = wanted;
    plan->bins.items.count = plan->chains.count = 0;
    plan->deepest_group = 0;
    plan->has_translucent_faces = false;
    textures_clear(&plan->textures);
    glyph_masks_clear(&plan->masks);
    plan->abuts.count = 0;
    TRY(status_of_memory(seams_find(&plan->seams, list, note_seam, plan)));
    TRY(add_runs(plan));
    return status_of_memory(bins_close(&plan->bins, wanted.end));
}

void plan_free(paint_plan *plan)
{
    bins_free(&plan->bins);
    ARRAY_FREE(&plan->chains);
    ARRAY_FREE(&plan->cut_points);
    textures_free(&plan->textures);
    glyph_masks_free(&plan->masks);
    path_free(&plan->glyph_outline);
    ARRAY_FREE(&plan->abuts);
    seam_finder_free(&plan->seams);
    contour_set_free(&plan->contours);
    stroker_free(&plan->pen_work);
}
