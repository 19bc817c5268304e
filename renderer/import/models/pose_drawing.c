#include "renderer/import/models/pose_drawing.h"

#include "base/status.h"

/// How dots, or lines, are coloured.
typedef struct {
    tempera_color color; ///< Faded already.
    bool own_colors;
    double opacity;
} point_look;

static tempera_color color_of(const model_point *point, const point_look *look)
{
    return look->own_colors && point->color ? color_fade(point->color, look->opacity) : look->color;
}

static tempera_status draw_dots(const model_points *dots, const transform3 *place,
                                const pose_look *look, draw_list *world)
{
    point_look colors = {look->faces.fill, look->dots_keep_colors, look->faces.opacity};
    // The radius falls as the count grows, so that from 1,600 dots to 25,600 cover the same area.
    double usual_radius = maths_clamp(120 / sqrt((double)dots->count), 0.75, 3);
    double radius = look->dot_radius < 0 ? usual_radius : look->dot_radius;
    for (const model_point *dot = dots->items; dot < dots->items + dots->count; dot++) {
        billboard_sheet sheet;
        TRY(draw_list_add_billboard(world, transform3_point(place, dot->at),
                                    look->faces.hidden == HIDDEN_LINES_OMITTED, &sheet));
        TRY(paint_add_circle(sheet.list, sheet.placement.origin,
                             radius * transform2_magnification(&sheet.placement),
                             color_of(dot, &colors)));
    }
    return TEMPERA_OK;
}

/// A line is drawn in runs of one colour. A segment takes the mean of the colours at its ends.
static tempera_status draw_lines(const model_points *lines, const transform3 *place,
                                 const pose_look *look, draw_list *world)
{
    point_look colors = {look->line_color, look->lines_keep_colors, look->faces.opacity};
    line_style style = {.pen = {look->line_width, STROKE_JOIN_ROUND, .cap = STROKE_CAP_ROUND},
                        .hidden = look->faces.hidden};
    vec3 *points = ARENA_NEW(&world->polygons, vec3, lines->count);
    TRY(status_of_memory(points));
    const model_point *all = lines->items;
    for (size_t i = 0; i < lines->count; i++)
        points[i] = all[i].at;
    for (size_t first = 0, last; first + 1 < lines->count; first = last) {
        last = first + 1;
        if (all[last].starts_line)
            continue;
        tempera_color from = color_of(&all[first], &colors), to = color_of(&all[last], &colors);
        while (from == to && last + 1 < lines->count && !all[last + 1].starts_line &&
               color_of(&all[last + 1], &colors) == to)
            last++;
        style.color = color_mix(from, to, 0.5);
        TRY(draw_list_add_line(world, points + first, last - first + 1, place, &style));
    }
    return TEMPERA_OK;
}

tempera_status pose_draw(const model_pose *pose, const transform3 *place, const pose_look *look,
                         draw_list *world)
{
    for (size_t i = 0; i < pose->parts.count; i++) {
        const model_shape *shape = pose->parts.items[i].shape;
        transform3 whole = transform3_compose(place, &pose->parts.items[i].place);
        TRY(draw_list_add_mesh(world, &shape->mesh, &whole, &look->faces));
        if (shape->dots.count)
            TRY(draw_dots(&shape->dots, &whole, look, world));
        if (shape->lines.count)
            TRY(draw_lines(&shape->lines, &whole, look, world));
    }
    return TEMPERA_OK;
}

transform3 model_fitting(box3 bounds, double size, bool centers)
{
    vec3 sides = box3_size(bounds);
    double longest = maths_max(sides.x, maths_max(sides.y, sides.z));
    double scale = size > 0 && longest > 0 ? size / longest : 1;
    transform3 fitting = transform3_scaling((vec3){scale, scale, scale});
    if (longest >= 0 && centers)
        fitting.origin = vec3_scale(box3_center(bounds), -scale);
    return fitting;
}
