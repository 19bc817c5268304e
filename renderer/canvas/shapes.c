// Flat shapes, paths and clips.
#include <string.h>

#include "renderer/canvas/canvas.h"
#include "renderer/path/path_data.h"

static tempera_status begin_shape(tempera_canvas *canvas, const tempera_style *given,
                                  tempera_style *out)
{
    path_clear(&canvas->outline);
    TRY(canvas_read_style(canvas, given, out));
    return canvas_end_world(canvas);
}

static tempera_status fill_outline(tempera_canvas *canvas, const tempera_style *style,
                                   bool even_odd)
{
    transform2 place = canvas_flat_place(canvas);
    paint_source source;
    TRY(canvas_note(canvas, path_status(&canvas->outline)));
    TRY(canvas_read_paint(canvas, style->fill_gradient, style->fill, &source));
    return canvas_note(canvas, paint_fill_with(&canvas->list, path_of(&canvas->outline), &place,
                                               even_odd, &source));
}

static tempera_status stroke_outline(tempera_canvas *canvas, const tempera_style *style,
                                     tempera_head head)
{
    transform2 place = canvas_flat_place(canvas);
    paint_source source;
    TRY(canvas_note(canvas, path_status(&canvas->outline)));
    TRY(canvas_read_paint(canvas, style->stroke_gradient, style->stroke, &source));
    if (!color_alpha(source.color))
        return TEMPERA_OK;
    stroke_pen pen = pen_of_style(style);
    arrow_look look = {&pen, style->head_size, head & TEMPERA_HEAD_START, head & TEMPERA_HEAD_END,
                       .may_group = true};
    return canvas_explain_nesting(canvas, paint_add_arrow(&canvas->list, path_of(&canvas->outline),
                                                          &place, &look, &source, &canvas->arrow));
}

static tempera_status paint_closed(tempera_canvas *canvas, const tempera_style *style)
{
    TRY(fill_outline(canvas, style, false));
    return stroke_outline(canvas, style, TEMPERA_HEAD_NONE);
}

tempera_status tempera_canvas_add_circle(tempera_canvas *canvas, tempera_vec2 center, double radius,
                                         const tempera_style *style)
{
    tempera_style ours;
    TRY(begin_shape(canvas, style, &ours));
    TRY(canvas_require(canvas, ARE_FINITE(&center, 1) && is_length(radius),
                       "a circle must be finite, and its radius not negative"));
    // The rasterizer has a quicker way with a true circle of one colour.
    transform2 place = canvas_flat_place(canvas);
    if (!ours.fill_gradient && transform2_keeps_shape(&place)) {
        TRY(canvas_note(canvas,
                        paint_add_circle(&canvas->list, transform2_point(&place, center),
                                         radius * transform2_magnification(&place), ours.fill)));
        ours.fill = 0;
    }
    if (radius == 0 || !(ours.fill || ours.fill_gradient || ours.stroke || ours.stroke_gradient))
        return TEMPERA_OK;
    path_circle(&canvas->outline, center, radius);
    return paint_closed(canvas, &ours);
}

tempera_status tempera_canvas_add_rect(tempera_canvas *canvas, tempera_vec2 center,
                                       tempera_vec2 size, double angle, const tempera_style *style)
{
    tempera_style ours;
    TRY(begin_shape(canvas, style, &ours));
    TRY(canvas_require(
        canvas, isfinite(center.x + center.y + angle) && is_length(size.x) && is_length(size.y),
        "a rect must be finite, and its size not negative"));
    path_builder *outline = &canvas->outline;
    path_rect(outline, (box2){vec2_scale(size, -0.5), vec2_scale(size, 0.5)}, ours.corner_radius);
    transform2 own = transform2_place((vec2){1, 1}, angle, center);
    path_transform_from(outline, 0, &own);
    return paint_closed(canvas, &ours);
}

tempera_status tempera_canvas_add_polygon(tempera_canvas *canvas, const tempera_vec2 *corners,
                                          size_t count, const tempera_style *style)
{
    tempera_style ours;
    TRY(begin_shape(canvas, style, &ours));
    TRY(canvas_require(canvas, count >= 3 && ARE_FINITE(corners, count),
                       "a polygon needs three or more finite corners"));
    path_polyline(&canvas->outline, corners, count, true, ours.corner_radius);
    return paint_closed(canvas, &ours);
}

tempera_status tempera_canvas_add_line(tempera_canvas *canvas, const tempera_vec2 *points,
                                       size_t count, const tempera_style *style)
{
    tempera_style ours;
    TRY(begin_shape(canvas, style, &ours));
    TRY(canvas_require(canvas, count >= 2 && ARE_FINITE(points, count),
                       "a line needs two or more finite points"));
    path_polyline(&canvas->outline, points, count, false, ours.corner_radius);
    return stroke_outline(canvas, &ours, ours.head);
}

/// In the order of path_verb.
static const char VERB_LETTERS[] = "MLQCZ";

/// NULL, or what is wrong with them.
static const char *append_verbs(const tempera_path *path, path_builder *out)
{
    if (!ARE_FINITE(path->points, path->point_count))
        return "a path's points must be given, and finite";
    size_t taken = 0;
    bool is_open = false;
    for (const char *letter = path->data; *letter; letter++) {
        const char *known = strchr(VERB_LETTERS, *letter);
        if (!known)
            return "the data of a path with points is only the letters M, L, Q, C and Z";
        uint8_t verb = (uint8_t)(known - VERB_LETTERS);
        if (verb != PATH_MOVE && !is_open)
            return "each contour of a path with points starts with M";
        const vec2 *at = path->points + taken;
        taken += path_verb_points(verb);
        if (taken > path->point_count)
            break;
        is_open = verb != PATH_CLOSE;
        if (verb == PATH_MOVE)
            path_move(out, at[0]);
        else if (verb == PATH_LINE)
            path_line(out, at[0]);
        else if (verb == PATH_QUAD)
            path_quad(out, at[0], at[1]);
        else if (verb == PATH_CUBIC)
            path_cubic(out, at[0], at[1], at[2]);
        else
            path_close(out);
    }
    return taken == path->point_count ? NULL : "a path's letters must take exactly its points";
}

/// Builds it in the canvas's outline.
static tempera_status read_path(tempera_canvas *canvas, const tempera_path *given, bool *even_odd)
{
    tempera_path path;
    TRY(canvas_read(canvas, &path, sizeof path, given));
    TRY(canvas_require(canvas, path.data, "a path needs its data"));
    *even_odd = path.even_odd;
    path_clear(&canvas->outline);
    if (path.points || path.point_count) {
        const char *cause = append_verbs(&path, &canvas->outline);
        TRY(canvas_require(canvas, !cause, cause));
        return canvas_note(canvas, path_status(&canvas->outline));
    }
    source_text source = {"path data", path.data, strlen(path.data), 0};
    path_data_error error;
    tempera_status status = path_data_parse(source.text, source.size, &canvas->outline, &error);
    if (status == TEMPERA_BAD_INPUT)
        report_error(canvas->messages, source_place_at(&source, error.offset), "%s", error.cause);
    return canvas_note(canvas, status);
}

tempera_status tempera_canvas_add_path(tempera_canvas *canvas, const tempera_path *path,
                                       const tempera_style *style)
{
    tempera_style ours;
    bool even_odd = false;
    TRY(begin_shape(canvas, style, &ours));
    TRY(read_path(canvas, path, &even_odd));
    TRY(fill_outline(canvas, &ours, even_odd));
    return stroke_outline(canvas, &ours, ours.head);
}

tempera_status tempera_canvas_clip(tempera_canvas *canvas, const tempera_path *path)
{
    paint_clip clip = {.placement = canvas_flat_place(canvas)};
    TRY(read_path(canvas, path, &clip.even_odd));
    TRY(canvas_end_world(canvas));
    clip.outline = path_of(&canvas->outline);
    return canvas_explain_nesting(canvas, paint_begin_group(&canvas->list, &clip, 1));
}
