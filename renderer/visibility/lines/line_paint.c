// Strokes the runs of lines, whole or in pieces. Those that look alike share a shape.
#include "base/color.h"
#include "base/status.h"
#include "renderer/path/path_measure.h"
#include "renderer/visibility/lines/line_set.h"
#include "renderer/visibility/lines/zigzag.h"

enum {
    /// Keeps a shape's bounds small enough to be of use to the rasterizer.
    MAX_BATCH_POINTS = 256
};

/// A line at least this wide is cut off along the edge that it goes behind.
static const double SHAPED_WIDTH = 1.75;

/// The sine of the shallowest angle that such a cut follows.
static const double SHALLOWEST = 0.2;

/// An outline's zigzags are straightened if they are this narrow, or a quarter of its own width.
static const double MIN_ZIGZAG = 0.5;

/// A hidden line is fainter, and thinner unless that would take it below a pixel.
static const double HIDDEN_OPACITY = 0.6, HIDDEN_WIDTH = 0.7;

/// Pixels by which a fill that carries a stroke on overlaps it, so that no hairline shows.
static const double TIP_OVERLAP = 0.75;

typedef struct {
    line_set *lines;
    const transform2 *placement;
    display_list *list;
    stroke_pen pen; ///< Of the batch.
    tempera_color color;
} line_painter;

static tempera_status flush_fill(line_painter *painter, path_builder *fill)
{
    TRY(path_status(fill));
    if (fill->verbs.count)
        TRY(paint_add_fill(painter->list, path_of(fill), painter->placement, false,
                           painter->color));
    path_clear(fill);
    return TEMPERA_OK;
}

static tempera_status flush(line_painter *painter)
{
    path_builder *batch = &painter->lines->batch;
    TRY(path_status(batch));
    if (batch->verbs.count)
        TRY(paint_add_stroke(painter->list, path_of(batch), painter->placement, &painter->pen,
                             painter->color));
    path_clear(batch);
    TRY(flush_fill(painter, &painter->lines->tips));
    return flush_fill(painter, &painter->lines->arrowheads);
}

static bool same_pen(const stroke_pen *a, const stroke_pen *b)
{
    bool same = a->width == b->width && a->cap == b->cap && a->join == b->join &&
                a->dash_count == b->dash_count && a->dash_offset == b->dash_offset;
    for (uint32_t i = 0; same && i < a->dash_count; i++)
        same = a->dashes[i] == b->dashes[i];
    return same;
}

static tempera_status take_pen(line_painter *painter, const stroke_pen *pen, tempera_color color)
{
    if (color != painter->color || !same_pen(pen, &painter->pen) ||
        painter->lines->batch.points.count > MAX_BATCH_POINTS)
        TRY(flush(painter));
    painter->pen = *pen;
    painter->color = color;
    return TEMPERA_OK;
}

/// For a stroke that starts `onward` into a part.
static stroke_pen pen_for(const line_set *lines, const line_part *part, double onward)
{
    stroke_pen pen = lines->inks.items[part->ink].pen;
    if (part->hidden) {
        double width = maths_max(HIDDEN_WIDTH * pen.width, maths_min(pen.width, 1));
        return (stroke_pen){.width = width,
                            .join = STROKE_JOIN_ROUND,
                            .dash_count = 2,
                            .dashes = {2.5 + 2.5 * width, 2 + 2 * width}};
    }
    if (pen.dash_count)
        pen.dash_offset += part->distance + onward;
    return pen;
}

/// One end of a run.
typedef struct {
    vec2 at, outward, edge;
    double setback; ///< How far short of it the stroke stops, so that its cap stays off the face.
} run_end;

static run_end end_of_run(vec3 at, vec3 before, const float *edge, const stroke_pen *pen,
                          bool shaped)
{
    run_end end = {screen_xy(at),
                   vec2_unit(vec2_sub(screen_xy(at), screen_xy(before))),
                   {edge[0], edge[1]},
                   0};
    if (edge[0] == 0 && edge[1] == 0)
        return end;
    double half = pen->width / 2, cap = pen->cap == STROKE_CAP_BUTT ? 0 : half;
    double sine = maths_max(fabs(vec2_cross(end.outward, end.edge)), SHALLOWEST);
    // An unshaped end may keep the sliver of its cap that lies beyond 0.7 of its radius.
    end.setback = shaped ? half / sine + (pen->cap == STROKE_CAP_SQUARE ? half : 0) : 0.7 * cap;
    return end;
}

/// Fills from just within the end of the stroke up to the edge.
static void add_tip(path_builder *tips, const run_end *end, double half)
{
    if (end->setback == 0)
        return;
    vec2 side = vec2_scale(vec2_perpendicular(end->outward), half);
    vec2 base = vec2_step(end->at, end->outward, -end->setback - TIP_OVERLAP);
    double slant = vec2_dot(end->outward, end->edge) / vec2_cross(end->outward, end->edge);
    vec2 reach =
        vec2_step(side, end->outward, half * maths_clamp(slant, -1 / SHALLOWEST, 1 / SHALLOWEST));
    vec2 corners[] = {vec2_sub(base, side), vec2_sub(end->at, reach), vec2_add(end->at, reach),
                      vec2_add(base, side)};
    path_polyline(tips, corners, COUNT_OF(corners), true, 0);
}

static double span_of(const line_part *part)
{
    return fabs(part->to.x - part->from.x) + fabs(part->to.y - part->from.y);
}

static size_t longest_part(const line_part *parts, size_t count)
{
    size_t longest = 0;
    for (size_t i = 1; i < count; i++)
        longest = span_of(&parts[i]) > span_of(&parts[longest]) ? i : longest;
    return longest;
}

static bool is_loop(const line_part *first, const line_part *last)
{
    return last > first + 1 && last->to.x == first->from.x && last->to.y == first->from.y;
}

/// Sets `points` to the course of so many steps, from parts[start] on and round again.
static bool gather_points(line_set *lines, const line_part *parts, size_t count, size_t start,
                          size_t steps)
{
    const line_ink *ink = &lines->inks.items[parts->ink];
    if (!ARRAY_RESIZE(&lines->points, steps + 1))
        return false;
    vec2 *points = lines->points.items;
    points[0] = screen_xy(parts[start].from);
    for (size_t i = 0; i < steps; i++)
        points[i + 1] = screen_xy(parts[(start + i) % count].to);
    if (ink->outline)
        lines->points.count =
            zigzag_straighten(points, steps + 1, maths_max(MIN_ZIGZAG, ink->pen.width / 4));
    return true;
}

static tempera_status trace_run(line_set *lines, const line_part *first, const line_part *last,
                                path_builder *out)
{
    size_t count = (size_t)(last - first) + 1;
    if (!gather_points(lines, first, count, 0, count))
        return TEMPERA_NO_MEMORY;
    bool closes = is_loop(first, last);
    path_polyline(out, lines->points.items, lines->points.count - closes, closes, 0);
    return TEMPERA_OK;
}

/// For a loop that may start anywhere. No zigzag is left across its ends, since it is straightened
/// from its longest step, which is no back step, round to that step again.
static tempera_status trace_ring(line_set *lines, const line_part *first, const line_part *last)
{
    size_t count = (size_t)(last - first) + 1;
    if (!gather_points(lines, first, count, longest_part(first, count), count + 1))
        return TEMPERA_NO_MEMORY;
    path_polyline(&lines->batch, lines->points.items + 1, lines->points.count - 2, true, 0);
    return TEMPERA_OK;
}

static void add_head(line_set *lines, const line_head *head)
{
    for (uint32_t i = 0; i < head->piece_count; i++) {
        polygon_range piece = lines->head_pieces.items[head->first_piece + i];
        path_polyline(&lines->arrowheads, lines->head_corners.points.items + piece.first,
                      piece.count, true, 0);
    }
}

/// A run, or a piece of one. A piece is stroked with butt caps, so that it stops where it is cut.
typedef struct {
    line_run run;
    bool is_piece;
    bool capped[2]; ///< Whether a piece's start and end are those of its line, and need their caps.
} line_stroke;

/// Fills in the cap that the pen would have given an end.
static void add_cap(path_builder *tips, const run_end *end, const stroke_pen *pen)
{
    enum {
        STEPS = 16 ///< In half a circle.
    };
    double half = pen->width / 2;
    vec2 at = vec2_step(end->at, end->outward, -end->setback);
    vec2 side = vec2_scale(vec2_perpendicular(end->outward), half);
    vec2 base = vec2_step(at, end->outward, -TIP_OVERLAP);
    path_move(tips, vec2_sub(base, side));
    for (int i = 0; i <= STEPS; i++) {
        sin_cos turn = maths_sin_cos_degrees(180.0 * i / STEPS);
        double ahead = pen->cap == STROKE_CAP_SQUARE ? half : half * turn.sin;
        path_line(tips, vec2_step(vec2_step(at, side, -turn.cos), end->outward, ahead));
    }
    path_line(tips, vec2_add(base, side));
    path_close(tips);
}

/// Adds the course of a run to the batch, less the setbacks at its ends.
static tempera_status trace_between(line_set *lines, const line_run *run, const run_end ends[2],
                                    double tip_half_width)
{
    const line_part *first = run->first, *last = run->last;
    const line_ink *ink = &lines->inks.items[first->ink];
    if (ends[0].setback == 0 && ends[1].setback == 0)
        return ink->outline && !ink->pen.dash_count && !first->hidden && is_loop(first, last)
                   ? trace_ring(lines, first, last)
                   : trace_run(lines, first, last, &lines->batch);
    path_clear(&lines->run);
    TRY(trace_run(lines, first, last, &lines->run));
    TRY(path_status(&lines->run));
    double length = path_length(path_of(&lines->run));
    // A short run keeps a twentieth of its length.
    double fraction = maths_min(0.95 * length / (ends[0].setback + ends[1].setback), 1);
    path_trim(&lines->batch, path_of(&lines->run), fraction * ends[0].setback,
              length - fraction * ends[1].setback);
    for (int i = 0; i < 2 && tip_half_width > 0 && fraction == 1; i++)
        add_tip(&lines->tips, &ends[i], tip_half_width);
    return TEMPERA_OK;
}

/// Paints it in `color` in place of its own.
static tempera_status paint_stroke_in(line_painter *painter, const line_stroke *stroke,
                                      tempera_color color)
{
    line_set *lines = painter->lines;
    const line_part *first = stroke->run.first, *last = stroke->run.last;
    stroke_pen pen = pen_for(lines, first, 0);
    bool shaped = pen.width >= SHAPED_WIDTH && !pen.dash_count && color_alpha(color) == 255;
    run_end ends[] = {end_of_run(first->from, first->to, first->from_edge, &pen, shaped),
                      end_of_run(last->to, last->from, last->to_edge, &pen, shaped)};
    stroke_pen used = pen_for(lines, first, ends[0].setback);
    used.cap = stroke->is_piece ? STROKE_CAP_BUTT : pen.cap;
    TRY(take_pen(painter, &used, color));
    if (!stroke->run.is_only_head)
        TRY(trace_between(lines, &stroke->run, ends, shaped ? pen.width / 2 : 0));
    for (int i = 0; i < 2; i++) {
        if (stroke->run.heads[i])
            add_head(lines, stroke->run.heads[i]);
        else if (stroke->capped[i])
            add_cap(&lines->tips, &ends[i], &pen);
    }
    return TEMPERA_OK;
}

/// A stroke overlaps its heads and caps, so if they are translucent they fade as one picture.
static tempera_status paint_stroke(line_painter *painter, const line_stroke *stroke)
{
    const line_run *run = &stroke->run;
    tempera_color color = run->first->color;
    if (run->first->hidden)
        color = color_fade(color, HIDDEN_OPACITY);
    bool has_fills = run->heads[0] || run->heads[1] || stroke->capped[0] || stroke->capped[1];
    if (color_alpha(color) == 255 || !has_fills)
        return paint_stroke_in(painter, stroke, color);
    TRY(flush(painter));
    TRY(paint_begin_group(painter->list, NULL, color_alpha(color) / 255.0));
    TRY(paint_stroke_in(painter, stroke, color | 0xFF000000));
    TRY(flush(painter));
    return paint_end_group(painter->list);
}

/// The last part that starts no further along the run.
static const line_part *part_at(const line_run *run, double along)
{
    const line_part *low = run->first, *high = run->last;
    while (low < high) {
        const line_part *middle = high - (high - low) / 2;
        if (middle->distance - run->first->distance <= along)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/// Appends to `piece` the run's parts from `start` to `end` pixels along it.
static bool gather_piece(line_set *lines, const line_run *run, double start, double end)
{
    const line_part *last = part_at(run, end);
    for (const line_part *whole = part_at(run, start); whole <= last; whole++) {
        line_part part = *whole;
        double offset = whole->distance - run->first->distance, length = line_part_length(whole);
        double from = maths_max(start - offset, 0), to = maths_min(end - offset, length);
        if (!(to > from))
            continue;
        if (from > 0) {
            part.from = vec3_mix(whole->from, whole->to, from / length);
            part.from_edge[0] = part.from_edge[1] = 0;
            part.distance += (float)from;
        }
        if (to < length) {
            part.to = vec3_mix(whole->from, whole->to, to / length);
            part.to_edge[0] = part.to_edge[1] = 0;
        }
        if (!ARRAY_PUSH(&lines->piece, part))
            return false;
    }
    return true;
}

/// Two antialiased shapes of alpha a that abut leave a seam which lacks a^2 / 6 of a pixel's ink on
/// average. Overlapping them by this many pixels adds as much.
static double joint_overlap(tempera_color color)
{
    double alpha = color_alpha(color) / 255.0;
    return alpha / maths_max(6 * (1 - alpha), alpha);
}

/// Whether a wide translucent line goes on from the part before this one, as where other glass
/// starts to tint it. Caps there would overlap, and show as beads.
static bool is_inner_joint(const line_set *lines, const line_part *part)
{
    if (part == lines->parts.items + lines->parts.count || !part->joined)
        return false;
    const line_ink *ink = &lines->inks.items[part->ink];
    return !part->hidden && !part[-1].hidden && !ink->outline && color_alpha(ink->color) < 255 &&
           ink->pen.width >= SHAPED_WIDTH;
}

static tempera_status paint_piece(line_painter *painter, strand_range range)
{
    line_set *lines = painter->lines;
    const line_run *run = &lines->runs.items[range.strand];
    const bool is_end[2] = {isinf(range.start), isinf(range.end)};
    const bool goes_on[2] = {is_inner_joint(lines, run->first),
                             is_inner_joint(lines, run->last + 1)};
    if (is_end[0] && is_end[1] && !goes_on[0] && !goes_on[1])
        return paint_stroke(painter, &(line_stroke){.run = *run});
    double overlap = joint_overlap(run->first->color);
    // A closed curve may miss its own start by rounding.
    bool loops =
        !run->heads[0] && !run->heads[1] && vec3_distance(run->last->to, run->first->from) < 0.01;
    lines->piece.count = 0;
    // The last piece of a loop goes round the corner at which the first one starts.
    if (!gather_piece(lines, run, range.start - overlap / 2, range.end + overlap / 2) ||
        (loops && is_end[1] && !gather_piece(lines, run, 0, overlap)))
        return TEMPERA_NO_MEMORY;
    if (!lines->piece.count)
        return TEMPERA_OK;
    const stroke_pen *pen = &lines->inks.items[run->first->ink].pen;
    // Each dash has caps of its own.
    line_stroke stroke = {{lines->piece.items, .last = &lines->piece.items[lines->piece.count - 1]},
                          .is_piece = !pen->dash_count && pen->cap != STROKE_CAP_BUTT};
    for (int i = 0; i < 2; i++) {
        stroke.run.heads[i] = is_end[i] ? run->heads[i] : NULL;
        stroke.capped[i] = is_end[i] && stroke.is_piece && !loops && !goes_on[i];
    }
    return paint_stroke(painter, &stroke);
}

tempera_status line_set_paint(line_set *lines, billboard_set *billboards,
                              const transform2 *placement, display_list *list)
{
    line_painter painter = {.lines = lines, .placement = placement, .list = list};
    path_clear(&lines->batch);
    path_clear(&lines->tips);
    path_clear(&lines->arrowheads);
    for (size_t i = 0; i < lines->hidden_runs.count; i++)
        TRY(paint_stroke(&painter, &(line_stroke){.run = lines->hidden_runs.items[i]}));
    for (size_t i = 0; i < lines->order.pieces.count; i++) {
        strand_range piece = lines->order.pieces.items[i];
        if (piece.strand < lines->runs.count) {
            TRY(paint_piece(&painter, piece));
            continue;
        }
        TRY(flush(&painter));
        uint32_t dot = billboards->dots.items[piece.strand - lines->runs.count];
        TRY(billboard_set_paint_one(billboards, dot, list));
    }
    return flush(&painter);
}
