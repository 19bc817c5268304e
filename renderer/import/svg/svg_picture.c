// Painting a picture that has been read.
#include "base/status.h"
#include "renderer/display/paint_text.h"
#include "renderer/import/svg/svg_file.h"
#include "renderer/path/stroke.h"

/// How far, in pixels, the outline of a stretched stroke may stray.
#define STROKE_TOLERANCE 0.02

typedef struct {
    display_list *list;
    stroker tracer;
    contour_set traced;
    path_builder outline;
} svg_painter;

/// A pen stays round only if the transform stretches all directions alike, here to within 1%.
static bool keeps_pen_round(const transform2 *place)
{
    double across = vec2_dot(place->x, place->x), down = vec2_dot(place->y, place->y);
    return fabs(across - down) + 2 * fabs(vec2_dot(place->x, place->y)) <= 0.02 * across;
}

/// Traces the stroke in its own space, and fills that.
static tempera_status paint_stretched_stroke(svg_painter *painter, const svg_step *step,
                                             const transform2 *place, const paint_source *paint)
{
    transform2 inverse;
    if (!transform2_invert(place, &inverse))
        return TEMPERA_OK;
    double stretch = maths_max(vec2_length(place->x), vec2_length(place->y));
    box2 seen = box2_widen(display_list_box(painter->list), PAINT_FACE_MARGIN);
    TRY(stroke_path(&painter->tracer, step->outline, step->pen, STROKE_TOLERANCE / stretch,
                    transform2_box(&inverse, seen), &painter->traced));
    TRY(contour_set_to_path(&painter->traced, &painter->outline));
    return paint_fill_with(painter->list, path_of(&painter->outline), place, false, paint);
}

static tempera_status paint_step(svg_painter *painter, const svg_step *step,
                                 const transform2 *placement, tempera_color ink)
{
    transform2 place = transform2_compose(placement, &step->place);
    paint_source paint = step->paint;
    double alpha = color_alpha(paint.color) / 255.0;
    if (step->takes_ink)
        paint.color = color_fade(ink, alpha);
    switch (step->kind) {
    case SVG_FILL:
        return step->glyphs
                   ? paint_text_with(painter->list, step->glyphs, &place, &paint)
                   : paint_fill_with(painter->list, step->outline, &place, step->even_odd, &paint);
    case SVG_STROKE:
        return keeps_pen_round(&place)
                   ? paint_stroke_with(painter->list, step->outline, &place, step->pen, &paint)
                   : paint_stretched_stroke(painter, step, &place, &paint);
    case SVG_IMAGE:
        return paint_add_image(painter->list, paint.image, &place, alpha);
    case SVG_BEGIN_GROUP:
        return paint_begin_group(
            painter->list, step->clips ? &(paint_clip){step->outline, place, step->even_odd} : NULL,
            alpha);
    case SVG_END_GROUP:
        break;
    }
    return paint_end_group(painter->list);
}

tempera_status svg_picture_paint(const svg_picture *picture, display_list *list,
                                 const transform2 *placement, tempera_color ink, double opacity)
{
    if (opacity < 1)
        TRY(paint_begin_group(list, NULL, opacity));
    svg_painter painter = {.list = list};
    tempera_status status = TEMPERA_OK;
    for (size_t i = 0; i < picture->steps.count && status == TEMPERA_OK; i++)
        status = paint_step(&painter, &picture->steps.items[i], placement, ink);
    stroker_free(&painter.tracer);
    contour_set_free(&painter.traced);
    path_free(&painter.outline);
    return status == TEMPERA_OK && opacity < 1 ? paint_end_group(list) : status;
}

void svg_picture_free(svg_picture *picture)
{
    for (size_t i = 0; i < picture->images.count; i++)
        free(picture->images.items[i]->pixels);
    ARRAY_FREE(&picture->images);
    ARRAY_FREE(&picture->steps);
    typesetter_free(&picture->setter);
    arena_free(&picture->pool);
}
