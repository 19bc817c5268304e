#include "renderer/raster/plan.h"

#include "base/color.h"
#include "base/status.h"
#include "renderer/raster/band.h"

/// In pixels: a chord this far from its curve changes a pixel by five levels at most.
static const double flatness = 0.02;

/// The circle kernel takes an edge to be nearly straight within a pixel, and works in floats.
/// Other circles become polygons.
static const double least_kernel_radius = 1.5, most_kernel_radius = 4096;

static box2 picture_box(const paint_plan *plan)
{
    return (box2){{0, 0}, {plan->list->width, plan->list->height}};
}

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

/// The nearest point of the picture.
static inline edge_point snap(box2 picture, vec2 point)
{
    return (edge_point){(int32_t)(maths_clamp(point.x, 0, picture.high.x) * EDGE_ONE + 0.5),
                        (int32_t)(maths_clamp(point.y, 0, picture.high.y) * EDGE_ONE + 0.5)};
}

/// Adds an edge if it crosses some of the bands `within`.
static inline bool add_edge(paint_plan *plan, edge_point from, edge_point to, band_range within)
{
    const int32_t band_height = BAND_ROWS * EDGE_ONE;
    int32_t top = from.y < to.y ? from.y : to.y, bottom = from.y < to.y ? to.y : from.y;
    int32_t first = top / band_height, end = (bottom + band_height - 1) / band_height;
    band_range bands = {(uint16_t)(first > within.first ? first : within.first),
                        (uint16_t)(end < within.end ? end : within.end)};
    if (top == bottom || bands.first >= bands.end)
        return true;
    return add_step(plan, STEP_EDGE, plan->edges.count, bands) &&
           ARRAY_PUSH(&plan->edges, (plan_edge){from, to});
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

/// What lies beside the picture is pressed onto its side, where it still counts for the winding.
static bool add_cut_edge(paint_plan *plan, vec2 from, vec2 to, band_range within)
{
    box2 picture = picture_box(plan);
    if (snap(picture, from).y == snap(picture, to).y)
        return true;
    vec2 start = slide_into_rows(from, to, picture.high.y);
    vec2 finish = slide_into_rows(to, from, picture.high.y);
    edge_point entry = snap(picture, slide_into_columns(start, finish, picture.high.x));
    edge_point leaving = snap(picture, slide_into_columns(finish, start, picture.high.x));
    return add_edge(plan, snap(picture, start), entry, within) &&
           add_edge(plan, entry, leaving, within) &&
           add_edge(plan, leaving, snap(picture, finish), within);
}

static inline bool box_holds(box2 box, vec2 point)
{
    return box2_meets(box, (box2){point, point});
}

static bool add_polygon(paint_plan *plan, const vec2 *points, size_t count, band_range within)
{
    if (count < 3)
        return true;
    box2 picture = picture_box(plan);
    vec2 from = points[count - 1];
    edge_point snapped_from = snap(picture, from);
    bool from_inside = box_holds(picture, from);
    for (size_t i = 0; i < count; i++) {
        edge_point snapped = snap(picture, points[i]);
        bool inside = box_holds(picture, points[i]);
        if (!(inside && from_inside ? add_edge(plan, snapped_from, snapped, within)
                                    : add_cut_edge(plan, from, points[i], within)))
            return false;
        from = points[i];
        snapped_from = snapped;
        from_inside = inside;
    }
    return true;
}

/// Adds a regular polygon of the circle's area. Of a huge circle it has only the part that faces
/// the picture, closed by a corner deep inside.
static bool add_circle_polygon(paint_plan *plan, vec2 center, double radius, band_range within)
{
    enum {
        SMALL_SIDES = 24,
        HUGE_SIDES = 4096
    };
    vec2 middle = vec2_scale(picture_box(plan).high, 0.5);
    double reach = vec2_length(middle) + 1;
    bool partial = radius > 2 * reach && radius > most_kernel_radius;
    size_t sides = radius < least_kernel_radius ? SMALL_SIDES : HUGE_SIDES;
    if (!ARRAY_RESIZE(&plan->contours.points, sides + 2))
        return false;
    vec2 *points = plan->contours.points.items;
    if (!partial) {
        double angle = 2 * MATHS_PI / (double)sides;
        sin_cos turn = maths_sin_cos(angle);
        vec2 spoke = {radius * sqrt(angle / turn.sin), 0};
        for (size_t i = 0; i < sides; i++, spoke = vec2_turn(spoke, turn))
            points[i] = vec2_add(center, spoke);
        return add_polygon(plan, points, sides, within);
    }

    vec2 offset = vec2_scale(vec2_sub(middle, center), 1 / radius);
    double distance = vec2_length(offset);
    vec2 outward = distance > 0 ? vec2_unit(offset) : (vec2){1, 0};
    double rim = maths_clamp(radius - distance * radius, -reach, 2 * reach);
    for (size_t i = 0; i < sides; i++) {
        double along = reach * (2 * (double)i / (double)(sides - 1) - 1), sine = along / radius;
        double sag = along * sine / (1 + sqrt(1 - sine * sine));
        points[i] =
            vec2_step(vec2_step(middle, outward, rim - sag), vec2_perpendicular(outward), along);
    }
    points[sides] = vec2_step(points[sides - 1], outward, -4 * reach);
    points[sides + 1] = vec2_step(points[0], outward, -4 * reach);
    return add_polygon(plan, points, sides + 2, within);
}

static bool add_circle(paint_plan *plan, uint32_t index, band_range bands)
{
    const paint_shape *shape = &plan->list->shapes.items[index];
    double radius = shape->circle.radius;
    if (radius >= least_kernel_radius && radius <= most_kernel_radius)
        return add_step(plan, STEP_CIRCLE, index, bands);
    return add_circle_polygon(plan, shape->circle.center, radius, bands) &&
           add_step(plan, STEP_FILL, index, bands);
}

static bool add_path(paint_plan *plan, uint32_t index, band_range bands)
{
    const paint_list *list = plan->list;
    const paint_shape *shape = &list->shapes.items[index];
    path_view outline = paint_shape_path(list, shape);
    contour_set *set = &plan->contours;
    tempera_status status =
        shape->kind == PAINT_STROKE
            ? stroke_path(&plan->pen_work, outline, &list->pens.items[shape->path.pen], flatness,
                          picture_box(plan), set)
            : flatten_path(outline, flatness, picture_box(plan), set);
    if (status != TEMPERA_OK)
        return false;
    for (size_t i = 0; i < set->contours.count; i++) {
        contour piece = set->contours.items[i];
        if (!add_polygon(plan, set->points.items + piece.first, piece.count, bands))
            return false;
    }
    return add_step(plan, STEP_FILL, index, bands);
}

static bool add_image(paint_plan *plan, const paint_shape *shape, band_range bands)
{
    const paint_image *image = &plan->list->images.items[shape->image];
    double width = image->source->width, height = image->source->height;
    vec2 corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = transform2_point(&image->placement, corners[i]);
    box2 seen = {{0, bands.first * BAND_ROWS}, {plan->list->width, bands.end * BAND_ROWS}};
    return textures_add(&plan->textures, image, color_alpha(shape->color), seen) &&
           add_polygon(plan, corners, COUNT_OF(corners), bands) &&
           add_step(plan, STEP_IMAGE, plan->textures.textures.count - 1, bands);
}

static bool add_shape(paint_plan *plan, uint32_t index)
{
    const paint_shape *shape = &plan->list->shapes.items[index];
    band_range bands = bands_between(plan, shape->bounds.low.y, shape->bounds.high.y);
    if (bands.first >= bands.end)
        return true;
    if (shape->kind == PAINT_CIRCLE)
        return add_circle(plan, index, bands);
    if (shape->kind == PAINT_IMAGE)
        return add_image(plan, shape, bands);
    return add_path(plan, index, bands);
}

static bool add_shapes(paint_plan *plan, const paint_run *run)
{
    for (uint32_t i = run->first; i < run->first + run->count; i++)
        if (!add_shape(plan, i))
            return false;
    return true;
}

/// Narrows the wanted bands to the group's clip.
static bool begin_group(paint_plan *plan, uint32_t index)
{
    const paint_group *group = &plan->list->groups.items[index];
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < COUNT_OF(group->clip); i++)
        bounds = box2_include(bounds, group->clip[i]);
    plan->wanted = bands_between(plan, bounds.low.y, bounds.high.y);
    if (plan->wanted.end < plan->wanted.first)
        plan->wanted.end = plan->wanted.first;
    return add_step(plan, STEP_GROUP_BEGIN, index, plan->wanted);
}

static bool end_group(paint_plan *plan, uint32_t index)
{
    const paint_group *group = &plan->list->groups.items[index];
    return add_polygon(plan, group->clip, COUNT_OF(group->clip), plan->wanted) &&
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

tempera_status plan_make(paint_plan *plan, const paint_list *list, band_range wanted)
{
    plan->list = list;
    plan->wanted = wanted;
    plan->bins.items.count = plan->edges.count = 0;
    plan->deepest_group = 0;
    plan->has_translucent_faces = false;
    textures_clear(&plan->textures);
    TRY(add_runs(plan));
    return status_of_memory(bins_close(&plan->bins, wanted.end));
}

void plan_free(paint_plan *plan)
{
    bins_free(&plan->bins);
    ARRAY_FREE(&plan->edges);
    textures_free(&plan->textures);
    contour_set_free(&plan->contours);
    stroker_free(&plan->pen_work);
}
