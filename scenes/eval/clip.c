// The clip's items are drawn into a list of their own, whose outlines are joined into one path.
#include "scenes/eval/structure.h"

#include "renderer/path/stroke.h"
#include "scenes/eval/drawing.h"

static const double TOLERANCE = 0.01; ///< In pixels, for flattening curves.

typedef struct {
    display_list shapes;
    path_builder outline, joined;
    contour_set polygons;
    stroker strokes;
} clip_work;

static tempera_status add_area(clip_work *work, const paint_shape *shape, box2 seen)
{
    path_clear(&work->outline);
    paint_shape_outline(&work->shapes, shape, &work->outline);
    TRY(path_status(&work->outline));
    path_view outline = path_of(&work->outline);
    if (shape->kind != PAINT_STROKE && work->shapes.shapes.count == 1) {
        path_append(&work->joined, outline, &TRANSFORM2_IDENTITY);
        return path_status(&work->joined);
    }
    TRY(shape->kind == PAINT_STROKE
            ? stroke_path(&work->strokes, outline, &work->shapes.pens.items[shape->pen], TOLERANCE,
                          seen, &work->polygons)
            : flatten_path(outline, TOLERANCE, seen, &work->polygons));
    TRY(contour_set_to_path(&work->polygons, &work->outline));
    path_append_clockwise(&work->joined, path_of(&work->outline), &TRANSFORM2_IDENTITY);
    return path_status(&work->joined);
}

static tempera_status begin_with(clip_work *work, item_context *context, const key_spec *key)
{
    const display_list *picture = item_display_list(context);
    display_list_begin_unbounded(&work->shapes);
    TRY(draw_items_into(context, key_items(context, key), &work->shapes));
    const box2 largest = {{-PAINT_LARGEST_SIDE, -PAINT_LARGEST_SIDE},
                          {PAINT_LARGEST_SIDE, PAINT_LARGEST_SIDE}};
    bool even_odd = false;
    for (size_t i = 0; i < work->shapes.shapes.count; i++) {
        const paint_shape *shape = &work->shapes.shapes.items[i];
        even_odd |= shape->kind == PAINT_FILL_EVEN_ODD;
        TRY(add_area(work, shape, picture->is_unbounded ? largest : display_list_box(picture)));
    }
    bool has_clip = work->shapes.faces.count;
    for (size_t i = 0; i < work->shapes.groups.count; i++)
        has_clip |= work->shapes.groups.items[i].has_clip;
    if (has_clip)
        return key_error(context, key, "a clip cannot hold a view, a graph or another clip");
    if (even_odd && work->shapes.shapes.count > 1)
        return key_error(context, key,
                         "a path with 'fill_rule: evenodd' must be a clip's only shape");
    return item_begin_group(
        context, &(paint_clip){path_of(&work->joined), TRANSFORM2_IDENTITY, even_odd}, 1);
}

tempera_status clip_begin(item_context *context, const key_spec *key)
{
    clip_work work = {0};
    tempera_status status = begin_with(&work, context, key);
    display_list_free(&work.shapes);
    path_free(&work.outline);
    path_free(&work.joined);
    contour_set_free(&work.polygons);
    stroker_free(&work.strokes);
    return status;
}
