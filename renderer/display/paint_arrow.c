#include "renderer/display/paint_arrow.h"

#include "base/status.h"

static const double TOLERANCE = 0.02; ///< In pixels, as fine as the rasterizer's.

/// Whether shaft and heads can be one outline, so that neither shows through the other.
static bool is_one_piece(path_view centerline, const stroke_pen *pen)
{
    return !pen->dash_count && path_contour_count(centerline) == 1;
}

static tempera_status paint_parts(display_list *list, path_view centerline,
                                  const transform2 *placement, const arrow_look *look,
                                  const paint_source *source, arrow_parts *parts)
{
    arrow_style style = {look->pen->width, look->head_length, 0, look->head_at_start,
                         look->head_at_end};
    path_clear(&parts->shaft);
    path_clear(&parts->heads);
    bool is_translucent = color_alpha(source->color) < 255 || !gradient_is_opaque(source);
    if (is_translucent && is_one_piece(centerline, look->pen))
        arrow_outline(&parts->heads, centerline, &style,
                      TOLERANCE / transform2_magnification(placement));
    else
        arrow_split(centerline, &style, &parts->shaft, &parts->heads);
    TRY(path_status(&parts->shaft));
    TRY(path_status(&parts->heads));
    TRY(paint_stroke_with(list, path_of(&parts->shaft), placement, look->pen, source));
    return paint_fill_with(list, path_of(&parts->heads), placement, false, source);
}

tempera_status paint_add_arrow(display_list *list, path_view centerline,
                               const transform2 *placement, const arrow_look *look,
                               const paint_source *source, arrow_parts *parts)
{
    if (!look->head_at_start && !look->head_at_end)
        return paint_stroke_with(list, centerline, placement, look->pen, source);
    if (color_alpha(source->color) == 255 || is_one_piece(centerline, look->pen) ||
        !look->may_group)
        return paint_parts(list, centerline, placement, look, source, parts);
    paint_source opaque = *source;
    opaque.color |= 0xFF000000;
    TRY(paint_begin_group(list, NULL, color_alpha(source->color) / 255.0));
    TRY(paint_parts(list, centerline, placement, look, &opaque, parts));
    return paint_end_group(list);
}

void arrow_parts_free(arrow_parts *parts)
{
    path_free(&parts->shaft);
    path_free(&parts->heads);
}
