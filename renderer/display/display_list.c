#include "renderer/display/display_list.h"

#include <string.h>

#include "base/status.h"

/// How far from the centre a radial gradient's focus may lie. On the circle itself, half of the
/// plane would have no offset.
static const double MAX_FOCUS = 0.995;

void display_list_begin(display_list *list, int32_t width, int32_t height, tempera_color background)
{
    list->width = width;
    list->height = height;
    list->background = background;
    list->title = NULL;
    list->backdrop = NULL;
    list->exact_size = (vec2){width, height};
    list->dpi = 0;
    list->is_unbounded = false;
    list->runs.count = list->groups.count = 0;
    list->faces.count = list->corners.count = list->cuts.count = 0;
    list->shapes.count = list->verbs.count = list->points.count = 0;
    list->depth.layers.count = list->depth.clusters.count = list->depth.batches.count = 0;
    cluster_set_clear(&list->depth.projected);
    arena_reset(&list->depth.surfaces);
    list->pens.count = list->sources.count = 0;
    list->glyph_runs.count = list->glyphs.count = list->color_glyphs.count = 0;
    list->open_group = list->group_depth = 0;
    buffer_clear(&list->texts);
}

void display_list_begin_unbounded(display_list *list)
{
    display_list_begin(list, 0, 0, 0);
    list->is_unbounded = true;
}

void display_list_free(display_list *list)
{
    ARRAY_FREE(&list->runs);
    ARRAY_FREE(&list->faces);
    ARRAY_FREE(&list->corners);
    ARRAY_FREE(&list->cuts);
    ARRAY_FREE(&list->depth.layers);
    ARRAY_FREE(&list->depth.clusters);
    ARRAY_FREE(&list->depth.batches);
    cluster_set_free(&list->depth.projected);
    arena_free(&list->depth.surfaces);
    ARRAY_FREE(&list->shapes);
    ARRAY_FREE(&list->verbs);
    ARRAY_FREE(&list->points);
    ARRAY_FREE(&list->pens);
    ARRAY_FREE(&list->sources);
    ARRAY_FREE(&list->glyph_runs);
    ARRAY_FREE(&list->glyphs);
    ARRAY_FREE(&list->color_glyphs);
    ARRAY_FREE(&list->groups);
    buffer_free(&list->texts);
}

/// Counts faces or shapes from `first` on into the last run, or starts a run with them.
static bool extend_run(display_list *list, paint_run_kind kind, size_t first, size_t count)
{
    if (!list->runs.count || list->runs.items[list->runs.count - 1].kind != kind)
        return ARRAY_PUSH(&list->runs, (paint_run){kind, (uint32_t)first, (uint32_t)count});
    list->runs.items[list->runs.count - 1].count += (uint32_t)count;
    return true;
}

static void widen_open_group(display_list *list, box2 bounds)
{
    if (list->open_group) {
        paint_group *group = &list->groups.items[list->open_group - 1];
        group->bounds = box2_union(group->bounds, bounds);
    }
}

tempera_status paint_add_depth_layer(display_list *list, const depth_layer *layer)
{
    paint_run run = {PAINT_RUN_DEPTH_LAYER, (uint32_t)list->depth.layers.count, 1};
    widen_open_group(list, display_list_box(list));
    return status_of_memory(ARRAY_PUSH(&list->depth.layers, *layer) &&
                            ARRAY_PUSH(&list->runs, run));
}

tempera_status paint_add_blank_faces(display_list *list, size_t face_count, size_t corner_count)
{
    size_t first = list->faces.count, corners = list->corners.count + corner_count;
    widen_open_group(list, display_list_box(list));
    return status_of_memory(ARRAY_RESIZE(&list->corners, corners) &&
                            ARRAY_RESIZE(&list->cuts, corners) &&
                            ARRAY_RESIZE(&list->faces, first + face_count) &&
                            (!face_count || extend_run(list, PAINT_RUN_FACES, first, face_count)));
}

tempera_status paint_add_face(display_list *list, const vec2 *corners, const bool *cuts,
                              uint32_t count, tempera_color color)
{
    size_t first = list->corners.count;
    TRY(paint_add_blank_faces(list, 1, count));
    for (uint32_t i = 0; i < count; i++) {
        list->corners.items[first + i] = corners[i];
        list->cuts.items[first + i] = cuts && cuts[i];
    }
    list->faces.items[list->faces.count - 1] = (paint_face){(uint32_t)first, count, .color = color};
    return TEMPERA_OK;
}

static bool shows(const display_list *list, const paint_shape *shape)
{
    box2 bounds = shape->bounds;
    return color_alpha(shape->color) &&
           (list->is_unbounded || box2_meets(bounds, display_list_box(list))) &&
           isfinite((bounds.high.x - bounds.low.x) + (bounds.high.y - bounds.low.y));
}

static tempera_status add_shape(display_list *list, const paint_shape *shape)
{
    widen_open_group(list, shape->bounds);
    return status_of_memory(ARRAY_PUSH(&list->shapes, *shape) &&
                            extend_run(list, PAINT_RUN_SHAPES, list->shapes.count - 1, 1));
}

tempera_status paint_add_circle(display_list *list, vec2 center, double radius, tempera_color color)
{
    paint_shape shape = {.kind = PAINT_CIRCLE,
                         .color = color,
                         .bounds = box2_widen((box2){center, center}, radius),
                         .circle = {center, radius}};
    return radius > 0 && shows(list, &shape) ? add_shape(list, &shape) : TEMPERA_OK;
}

/// Gives the shape its paint. As in SVG, a gradient with no extent is the colour of its last stop.
static tempera_status set_paint(display_list *list, paint_shape *shape, const paint_source *source,
                                const transform2 *placement)
{
    shape->color = source->color;
    if (source->kind == PAINT_SOLID)
        return TEMPERA_OK;
    paint_source placed = *source;
    placed.placement = transform2_compose(placement, &source->placement);
    transform2 inverse;
    if (!transform2_invert(&placed.placement, &inverse) ||
        (source->kind != PAINT_BITMAP && source->stop_count < 2)) {
        tempera_color last = source->stop_count ? source->stops[source->stop_count - 1].color : 0;
        shape->color = color_fade(last, color_alpha(source->color) / 255.0);
        return TEMPERA_OK;
    }
    if (!(vec2_length(placed.focus) <= MAX_FOCUS))
        placed.focus = isfinite(vec2_length(placed.focus))
                           ? vec2_scale(vec2_unit(placed.focus), MAX_FOCUS)
                           : (vec2){0, 0};
    TRY(status_of_memory(ARRAY_PUSH(&list->sources, placed)));
    shape->source = (uint32_t)list->sources.count;
    return TEMPERA_OK;
}

/// Places a path just past the end of the list's points, for keep_path to keep. The bounds are
/// empty if any point is not finite.
static tempera_status stage_path(display_list *list, path_view outline, const transform2 *placement,
                                 box2 *out)
{
    size_t first_point = list->points.count;
    *out = BOX2_EMPTY;
    if (!ARRAY_RESERVE(&list->points, first_point + outline.point_count) ||
        !ARRAY_RESERVE(&list->verbs, list->verbs.count + outline.verb_count))
        return TEMPERA_NO_MEMORY;
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < outline.point_count; i++) {
        vec2 point = transform2_point(placement, outline.points[i]);
        if (!isfinite(point.x + point.y))
            return TEMPERA_OK;
        list->points.items[first_point + i] = point;
        bounds = box2_include(bounds, point);
    }
    *out = bounds;
    return TEMPERA_OK;
}

static path_range keep_path(display_list *list, path_view outline)
{
    path_range kept = {(uint32_t)list->verbs.count, (uint32_t)outline.verb_count,
                       (uint32_t)list->points.count, (uint32_t)outline.point_count};
    memcpy(list->verbs.items + kept.first_verb, outline.verbs, outline.verb_count);
    list->verbs.count += outline.verb_count;
    list->points.count += outline.point_count;
    return kept;
}

/// Completes a shape whose paint reaches `reach` beyond the path, and adds it.
static tempera_status add_path(display_list *list, paint_shape *shape, path_view outline,
                               const transform2 *placement, double reach)
{
    TRY(stage_path(list, outline, placement, &shape->bounds));
    shape->bounds = box2_widen(shape->bounds, reach);
    if (!outline.verb_count || !shows(list, shape))
        return TEMPERA_OK;
    shape->path = keep_path(list, outline);
    return add_shape(list, shape);
}

tempera_status paint_fill_with(display_list *list, path_view outline, const transform2 *placement,
                               bool even_odd, const paint_source *source)
{
    paint_shape shape = {.kind = even_odd ? PAINT_FILL_EVEN_ODD : PAINT_FILL};
    TRY(set_paint(list, &shape, source, placement));
    return add_path(list, &shape, outline, placement, 0);
}

tempera_status paint_add_fill(display_list *list, path_view outline, const transform2 *placement,
                              bool even_odd, tempera_color color)
{
    return paint_fill_with(list, outline, placement, even_odd, &(paint_source){.color = color});
}

tempera_status paint_stroke_with(display_list *list, path_view outline, const transform2 *placement,
                                 const stroke_pen *pen, const paint_source *source)
{
    double magnification = transform2_magnification(placement);
    stroke_pen placed = *pen;
    placed.width *= magnification;
    placed.dash_offset *= magnification;
    for (uint32_t i = 0; i < placed.dash_count; i++)
        placed.dashes[i] *= magnification;
    if (!(placed.width > 0))
        return TEMPERA_OK;

    paint_shape shape = {.kind = PAINT_STROKE, .pen = (uint32_t)list->pens.count};
    TRY(status_of_memory(ARRAY_PUSH(&list->pens, placed)));
    TRY(set_paint(list, &shape, source, placement));
    return add_path(list, &shape, outline, placement, stroke_pen_reach(&placed));
}

tempera_status paint_add_stroke(display_list *list, path_view outline, const transform2 *placement,
                                const stroke_pen *pen, tempera_color color)
{
    return paint_stroke_with(list, outline, placement, pen, &(paint_source){.color = color});
}

/// Empty if any glyph's place is not finite.
static box2 glyph_run_bounds(const glyph_run *run)
{
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < run->count; i++) {
        const placed_glyph *placed = &run->glyphs[i];
        if (!isfinite(placed->at.x + placed->at.y + placed->size.x + placed->size.y))
            return BOX2_EMPTY;
        if (!placed->shape->outline.verb_count)
            continue;
        transform2 from_ems = placed_glyph_transform(placed);
        bounds = box2_include(bounds, transform2_point(&from_ems, placed->shape->bounds.low));
        bounds = box2_include(bounds, transform2_point(&from_ems, placed->shape->bounds.high));
    }
    return bounds;
}

tempera_status paint_add_glyphs(display_list *list, const glyph_run *run,
                                const transform2 *placement, const paint_source *source)
{
    paint_shape shape = {.kind = PAINT_GLYPHS,
                         .bounds = transform2_box(placement, glyph_run_bounds(run)),
                         .glyph_run = (uint32_t)list->glyph_runs.count};
    TRY(set_paint(list, &shape, source, placement));
    if (!shows(list, &shape))
        return TEMPERA_OK;
    paint_glyph_run added = {(uint32_t)list->glyphs.count, (uint32_t)run->count,
                             (uint32_t)list->texts.size, *placement};
    // The runs of a text in several colours share one copy of it.
    const paint_glyph_run *last =
        shape.glyph_run ? &list->glyph_runs.items[shape.glyph_run - 1] : NULL;
    if (last && strcmp(list->texts.bytes + last->text, run->text) == 0)
        added.text = last->text;
    else
        buffer_append(&list->texts, run->text, strlen(run->text) + 1);
    TRY(buffer_status(&list->texts));
    TRY(status_of_memory(ARRAY_RESIZE(&list->glyphs, added.first + run->count) &&
                         ARRAY_PUSH(&list->glyph_runs, added)));
    memcpy(list->glyphs.items + added.first, run->glyphs, run->count * sizeof *run->glyphs);
    return add_shape(list, &shape);
}

tempera_status paint_add_image(display_list *list, const bitmap *image, const transform2 *placement,
                               double opacity)
{
    paint_source source = {PAINT_BITMAP, color_fade(0xFFFFFFFF, opacity), TRANSFORM2_IDENTITY,
                           .image = image};
    paint_shape shape = {.kind = PAINT_IMAGE};
    vec2 corners[4];
    TRY(set_paint(list, &shape, &source, placement));
    return add_path(list, &shape,
                    path_of_box((box2){{0, 0}, {image->width, image->height}}, corners), placement,
                    0);
}

tempera_status paint_copy_shape(display_list *list, const display_list *from,
                                const paint_shape *shape, const transform2 *placement,
                                tempera_color color)
{
    if (shape->kind == PAINT_CIRCLE)
        return paint_add_circle(list, transform2_point(placement, shape->circle.center),
                                shape->circle.radius * transform2_magnification(placement), color);
    paint_source source = shape->source ? *paint_shape_source(from, shape) : paint_solid(color);
    source.color = color;
    if (shape->kind == PAINT_GLYPHS) {
        const transform2 *own = &from->glyph_runs.items[shape->glyph_run].placement;
        transform2 whole = transform2_compose(placement, own), inverse;
        if (!transform2_invert(own, &inverse))
            return TEMPERA_OK;
        source.placement = transform2_compose(&inverse, &source.placement);
        glyph_run run = paint_shape_glyphs(from, shape);
        return paint_add_glyphs(list, &run, &whole, &source);
    }
    path_view outline = paint_shape_path(from, shape);
    if (shape->kind == PAINT_STROKE)
        return paint_stroke_with(list, outline, placement, &from->pens.items[shape->pen], &source);
    paint_shape copy = {.kind = shape->kind};
    TRY(set_paint(list, &copy, &source, placement));
    return add_path(list, &copy, outline, placement, 0);
}

void paint_shape_outline(const display_list *list, const paint_shape *shape, path_builder *out)
{
    if (shape->kind == PAINT_CIRCLE) {
        path_circle(out, shape->circle.center, shape->circle.radius);
    } else if (shape->kind != PAINT_GLYPHS) {
        path_append(out, paint_shape_path(list, shape), &TRANSFORM2_IDENTITY);
    } else {
        size_t first = out->points.count;
        glyph_run run = paint_shape_glyphs(list, shape);
        for (size_t i = 0; i < run.count; i++) {
            transform2 from_ems = placed_glyph_transform(&run.glyphs[i]);
            path_append(out, run.glyphs[i].shape->outline, &from_ems);
        }
        path_transform_from(out, first, &list->glyph_runs.items[shape->glyph_run].placement);
    }
}

tempera_status paint_begin_group(display_list *list, const paint_clip *clip, double opacity)
{
    if (list->group_depth == PAINT_DEEPEST_GROUP)
        return TEMPERA_BAD_INPUT;
    paint_group group = {.has_clip = clip != NULL,
                         .even_odd = clip && clip->even_odd,
                         .opacity = maths_clamp(opacity, 0, 1),
                         .bounds = BOX2_EMPTY,
                         .first_run = (uint32_t)list->runs.count,
                         .parent = list->open_group};
    if (clip) {
        box2 reach;
        TRY(stage_path(list, clip->outline, &clip->placement, &reach));
        if (isfinite((reach.high.x - reach.low.x) + (reach.high.y - reach.low.y)))
            group.clip = keep_path(list, clip->outline);
    }
    paint_run begin = {PAINT_RUN_GROUP_BEGIN, (uint32_t)list->groups.count, 0};
    TRY(status_of_memory(ARRAY_PUSH(&list->groups, group) && ARRAY_PUSH(&list->runs, begin)));
    list->open_group = (uint32_t)list->groups.count;
    list->group_depth++;
    return TEMPERA_OK;
}

/// Fades the contents of a group that is ending, and removes it, if that needs no layer.
static bool dissolve_group(display_list *list, const paint_group *group)
{
    paint_run *inside = list->runs.items + group->first_run + 1;
    size_t count = list->runs.count - group->first_run - 1;
    if (count && group->has_clip)
        return false;
    if (count == 1 && inside->kind == PAINT_RUN_SHAPES && inside->count == 1) {
        paint_shape *only = &list->shapes.items[inside->first];
        only->color = color_fade(only->color, group->opacity);
    } else if (count > 1 && inside->kind == PAINT_RUN_GROUP_BEGIN &&
               inside[count - 1].kind == PAINT_RUN_GROUP_END &&
               inside[count - 1].first == inside->first) {
        list->groups.items[inside->first].opacity *= group->opacity;
    } else if (count) {
        return false;
    }
    memmove(inside - 1, inside, count * sizeof *inside);
    list->runs.count--;
    if (group == &list->groups.items[list->groups.count - 1])
        list->groups.count--;
    return true;
}

tempera_status paint_end_group(display_list *list)
{
    if (!list->open_group)
        return TEMPERA_BAD_INPUT;
    uint32_t index = list->open_group - 1;
    paint_group *group = &list->groups.items[index];
    list->open_group = group->parent;
    list->group_depth--;
    if (group->has_clip)
        group->bounds =
            box2_intersect(group->bounds, path_bounds(display_list_path(list, group->clip)));
    widen_open_group(list, group->bounds);
    return status_of_memory(dissolve_group(list, group) ||
                            ARRAY_PUSH(&list->runs, (paint_run){PAINT_RUN_GROUP_END, index, 0}));
}

static tempera_status copy_face(display_list *list, const display_list *from, paint_face face)
{
    uint32_t first = face.first_corner;
    face.first_corner = (uint32_t)list->corners.count;
    TRY(paint_add_face(list, from->corners.items + first, from->cuts.items + first,
                       face.corner_count, face.color));
    list->faces.items[list->faces.count - 1] = face;
    return TEMPERA_OK;
}

tempera_status paint_copy_run(display_list *list, const display_list *from, paint_run run)
{
    if (run.kind == PAINT_RUN_GROUP_END)
        return paint_end_group(list);
    if (run.kind == PAINT_RUN_GROUP_BEGIN) {
        const paint_group *group = &from->groups.items[run.first];
        paint_clip clip = {display_list_path(from, group->clip), TRANSFORM2_IDENTITY,
                           group->even_odd};
        return paint_begin_group(list, group->has_clip ? &clip : NULL, group->opacity);
    }
    for (uint32_t i = run.first; i < run.first + run.count; i++)
        TRY(run.kind == PAINT_RUN_FACES
                ? copy_face(list, from, from->faces.items[i])
                : paint_copy_shape(list, from, &from->shapes.items[i], &TRANSFORM2_IDENTITY,
                                   from->shapes.items[i].color));
    return TEMPERA_OK;
}
