// The outlines of arrowheads, less what opaque faces hide of them.
#include "base/color.h"
#include "renderer/path/arrow.h"
#include "renderer/visibility/lines/line_set.h"

/// Leaves the whole head in `run`, with its tip as the middle point; or nothing, if it is too small
/// to have a direction.
static bool outline_head(line_set *lines, const line_head *head)
{
    vec2 back = vec2_unit(vec2_sub(screen_xy(head->neck), screen_xy(head->tip)));
    // A spine so long that the head does not shrink to fit it.
    vec2 ends[] = {vec2_step(screen_xy(head->tip), back, 2 * head->length), screen_xy(head->tip)};
    arrow_style style = {.width = lines->inks.items[head->ink].pen.width,
                         .head_length = head->length,
                         .head_at_end = true};
    path_clear(&lines->batch);
    path_clear(&lines->run);
    arrow_split(path_of_segment(ends), &style, &lines->batch, &lines->run);
    return !lines->run.failed;
}

/// The glass before the first part of the head's border that shows; opaque if none does. That is
/// much quicker to find than that a dense mesh leaves nothing of the head.
static bool find_tint(occlusion_query *query, occlusion_probe probe, path_view border,
                      tempera_color *tint)
{
    double neck_depth = probe.from.z, tip_depth = probe.to.z;
    size_t tip = border.point_count / 2;
    *tint = 0xFF000000;
    for (size_t i = 0; i < border.point_count && color_alpha(*tint) == 255; i++) {
        size_t next = (i + 1) % border.point_count;
        vec2 from = border.points[i], to = border.points[next];
        probe.from = (vec3){from.x, from.y, i == tip ? tip_depth : neck_depth};
        probe.to = (vec3){to.x, to.y, next == tip ? tip_depth : neck_depth};
        if (!occlusion_trace(query, &probe))
            return false;
        for (size_t j = 0; j < query->spans.count && color_alpha(*tint) == 255; j++)
            *tint = query->spans.items[j].tint;
    }
    return true;
}

static bool keep_piece(line_set *lines, line_head *head, const vec2 *corners, size_t count)
{
    polygon_range piece = polygon_add_wound(&lines->head_corners, corners, (uint32_t)count);
    head->piece_count++;
    return !lines->head_corners.failed && ARRAY_PUSH(&lines->head_pieces, piece);
}

bool line_head_trace(line_set *lines, occlusion_query *query, line_head *head)
{
    const line_ink *ink = &lines->inks.items[head->ink];
    head->first_piece = (uint32_t)lines->head_pieces.count;
    if (!outline_head(lines, head))
        return false;
    path_view whole = path_of(&lines->run);
    vec2 half = query->set->proj.half_window;
    if (!box2_meets(path_bounds(whole), (box2){vec2_scale(half, -1), half}))
        return true;
    if (ink->hidden == HIDDEN_LINES_SHOWN)
        return keep_piece(lines, head, whole.points, whole.point_count);
    occlusion_probe axis = {head->neck, head->tip, {NO_FACE, NO_FACE}, line_ink_depth_bias(ink)};
    if (!head->has_shaft && !find_tint(query, axis, whole, &head->tint))
        return false;
    if (color_alpha(head->tint) == 255)
        return true;
    if (!occlusion_cut(query, &axis, whole.points, (uint32_t)whole.point_count))
        return false;
    for (size_t i = 0; i < query->pieces.count; i++) {
        polygon_range piece = query->pieces.items[i];
        if (!keep_piece(lines, head, query->pool.points.items + piece.first, piece.count))
            return false;
    }
    return true;
}
