#include "renderer/vector/vector.h"

#include "base/compare.h"
#include "base/status.h"
#include "renderer/display/seams.h"
#include "renderer/path/stroke.h"
#include "renderer/vector/face_plan.h"
#include "renderer/vector/polygon_union.h"

// In pixels.
static const double NEAR = 100000;    ///< A shape that reaches further is cut down to the picture.
static const double TOLERANCE = 0.01; ///< For flattening such a shape.
static const double CUT_MARGIN = 2;   ///< Keeps the cut's own edges out of view.
static const double SEAM_COVER = 1;   ///< The width of a stroke that hides most of a seam.

typedef struct {
    const display_list *list;
    const vector_device *device;
    void *writer;
    face_pictures pictures;
    face_plan plan;
    polygon_union polygons;
    seam_finder finder;
    ARRAY(seam) seams; ///< In order of their earlier shapes.
    size_t next_seam;
    stroker strokes;
    contour_set flattened;
    path_builder whole, built; ///< A shape's outline, and what is handed to the device instead.
} vector_job;

static tempera_status add_polygon(vector_job *job, polygon_range shape)
{
    const polygon_pool *pool = &job->plan.pool;
    TRY(status_of_memory(!pool->failed));
    return status_of_memory(
        !shape.count ||
        polygon_union_add(&job->polygons, pool->points.items + shape.first, shape.count));
}

/// `built` holds the outline of the stratum's faces.
static tempera_status write_picture(vector_job *job, unsigned stratum)
{
    paint_source picture;
    vector_path path = {.color = 0xFFFFFFFF, .source = &picture};
    TRY(face_pictures_paint(&job->pictures, stratum, &picture, &path.bounds));
    if (!stratum_is_opaque(stratum)) {
        // Its alpha makes its edges.
        path_clear(&job->built);
        path_rect(&job->built, path.bounds, 0);
        TRY(path_status(&job->built));
    }
    path.outline = path_of(&job->built);
    return job->device->path(job->writer, &path);
}

static tempera_status write_faces(vector_job *job, paint_run run)
{
    face_plan *plan = &job->plan;
    TRY(face_pictures_sort(&job->pictures, job->list, run));
    TRY(face_plan_patches(plan, &job->pictures));
    TRY(face_plan_layers(plan, job->list->cancel));
    for (size_t i = 0; i < plan->pieces.count;) {
        TRY(cancel_check(job->list->cancel));
        uint32_t index = plan->pieces.items[i].layer;
        const face_layer *layer = &plan->layers.items[index];
        for (; i < plan->pieces.count && plan->pieces.items[i].layer == index; i++)
            TRY(add_polygon(job, plan->pieces.items[i].shape));
        path_clear(&job->built);
        TRY(polygon_union_take(&job->polygons, &job->built));
        vector_path path = {path_of(&job->built), .has_hairline = layer->stroked,
                            .color = layer->color};
        if (path.outline.verb_count)
            TRY(layer->picture ? write_picture(job, layer->picture)
                               : job->device->path(job->writer, &path));
    }
    return TEMPERA_OK;
}

static bool is_near(box2 bounds)
{
    return bounds.low.x > -NEAR && bounds.low.y > -NEAR && bounds.high.x < NEAR &&
           bounds.high.y < NEAR;
}

/// Replaces `outline` with polygons to fill: what it paints in the picture, with `pen` if not NULL.
static tempera_status cut_to_picture(vector_job *job, path_view *outline, const stroke_pen *pen)
{
    box2 picture = box2_widen(display_list_box(job->list), CUT_MARGIN);
    contour_set *flat = &job->flattened;
    polygon_pool *pool = &job->plan.pool;
    TRY(pen ? stroke_path(&job->strokes, *outline, pen, TOLERANCE, picture, flat)
            : flatten_path(*outline, TOLERANCE, picture, flat));
    path_clear(&job->built);
    for (size_t i = 0; i < flat->contours.count; i++) {
        contour each = flat->contours.items[i];
        pool->points.count = 0;
        polygon_range whole = polygon_add(pool, flat->points.items + each.first, each.count);
        TRY(add_polygon(job, polygon_clip_to_box(pool, whole, picture)));
        TRY(polygon_union_take(&job->polygons, &job->built));
    }
    *outline = path_of(&job->built);
    return TEMPERA_OK;
}

static tempera_status write_shape(vector_job *job, const paint_shape *shape)
{
    const display_list *list = job->list;
    if (shape->kind == PAINT_CIRCLE && is_near(shape->bounds))
        return job->device->circle(job->writer, shape->circle.center, shape->circle.radius,
                                   shape->color);
    path_clear(&job->whole);
    paint_shape_outline(list, shape, &job->whole);
    TRY(path_status(&job->whole));
    vector_path path = {.outline = path_of(&job->whole),
                        .pen = shape->kind == PAINT_STROKE ? &list->pens.items[shape->pen] : NULL,
                        .even_odd = shape->kind == PAINT_FILL_EVEN_ODD,
                        .color = shape->color,
                        .source = paint_shape_source(list, shape),
                        .bounds = box2_intersect(shape->bounds, display_list_box(list)),
                        .shape = shape};
    if (!is_near(shape->bounds) || (path.pen && path.source && path.source->kind == PAINT_BITMAP)) {
        TRY(cut_to_picture(job, &path.outline, path.pen));
        path.pen = NULL;
        path.shape = NULL;
    }
    return path.outline.verb_count ? job->device->path(job->writer, &path) : TEMPERA_OK;
}

static bool keep_seam(void *context, const seam *found)
{
    // Curves with one chord may still differ, but those of abutting shapes are made alike.
    const fill_edge *a = found->earlier, *b = found->later;
    bool is_same_step =
        a->verb == b->verb &&
        (a->verb == PATH_LINE ||
         (vec2_distance(a->low, b->low) + vec2_distance(a->high, b->high) < TOLERANCE));
    return !is_same_step || ARRAY_PUSH(&((vector_job *)context)->seams, *found);
}

/// A finder's edges are in order of their shapes.
static int compare_seams(const void *first, const void *second)
{
    const seam *a = first, *b = second;
    if (a->earlier != b->earlier)
        return COMPARE(a->earlier, b->earlier);
    return COMPARE(a->later, b->later);
}

static tempera_status find_seams(vector_job *job)
{
    TRY(status_of_memory(seams_find(&job->finder, job->list, keep_seam, job)));
    ARRAY_SORT(&job->seams, compare_seams);
    return TEMPERA_OK;
}

static void add_seam(path_builder *out, const display_list *list, const seam *found)
{
    if (found->earlier->verb == PATH_LINE) {
        path_polyline(out, (vec2[]){found->from, found->to}, 2, false, 0);
        return;
    }
    uint8_t verbs[] = {PATH_MOVE, found->earlier->verb};
    path_view curve = {verbs, list->points.items + found->earlier->first_point - 1, 2,
                       1 + path_verb_points(verbs[1])};
    path_append(out, curve, &TRANSFORM2_IDENTITY);
}

/// Strokes the edges that a shape shares with later ones, which then cover the half that spills.
static tempera_status cover_seams(vector_job *job, uint32_t index)
{
    const paint_shape *shape = &job->list->shapes.items[index];
    path_clear(&job->built);
    for (; job->next_seam < job->seams.count &&
           job->seams.items[job->next_seam].earlier->shape == index;
         job->next_seam++)
        add_seam(&job->built, job->list, &job->seams.items[job->next_seam]);
    TRY(path_status(&job->built));
    if (!job->built.verbs.count || !is_near(shape->bounds))
        return TEMPERA_OK;
    vector_path cover = {path_of(&job->built), &(stroke_pen){.width = SEAM_COVER},
                         .color = shape->color, .source = paint_shape_source(job->list, shape),
                         .bounds = box2_intersect(shape->bounds, display_list_box(job->list))};
    return job->device->path(job->writer, &cover);
}

static tempera_status write_shapes(vector_job *job, paint_run run)
{
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        TRY(write_shape(job, &job->list->shapes.items[i]));
        TRY(cover_seams(job, i));
    }
    return TEMPERA_OK;
}

static tempera_status begin_group(vector_job *job, const paint_group *group)
{
    path_view clip = display_list_path(job->list, group->clip);
    if (!is_near(path_bounds(clip)))
        TRY(cut_to_picture(job, &clip, NULL));
    return job->device->begin_group(job->writer, group, clip);
}

static tempera_status write_run(vector_job *job, paint_run run)
{
    switch (run.kind) {
    case PAINT_RUN_FACES:
        return write_faces(job, run);
    case PAINT_RUN_SHAPES:
        return write_shapes(job, run);
    case PAINT_RUN_GROUP_BEGIN:
        return begin_group(job, &job->list->groups.items[run.first]);
    default:
        return job->device->end_group(job->writer, &job->list->groups.items[run.first]);
    }
}

tempera_status vector_write(const display_list *list, const vector_device *device, void *writer)
{
    vector_job job = {list, device, .writer = writer};
    tempera_status status = find_seams(&job);
    for (size_t i = 0; status == TEMPERA_OK && i < list->runs.count; i++)
        status = write_run(&job, list->runs.items[i]);
    face_pictures_free(&job.pictures);
    face_plan_free(&job.plan);
    polygon_union_free(&job.polygons);
    seam_finder_free(&job.finder);
    ARRAY_FREE(&job.seams);
    stroker_free(&job.strokes);
    contour_set_free(&job.flattened);
    path_free(&job.whole);
    path_free(&job.built);
    return status;
}
