// Adaptive sampling by the distance of a midpoint from its chord (de Figueiredo, Graphics Gems V).
// Halving a piece of a smooth curve quarters that distance, whatever the scale. Where it does not
// fall so, the piece holds a corner, a jump or a pole, even one too faint to see yet, and
// bisection finds it.
#include "scenes/items/common/sampling.h"

/// Where a piece is divided. It is no simple fraction, so no wave keeps step with the samples.
static const double SPLIT = 0.4753;

/// A smooth curve's deviation falls to about 0.25 in each half, and a corner's only to 0.5.
static const double SMOOTH_FALL = 0.35;

/// A deviation below this fraction of the coordinates is rounding.
static const double NOISE = 1e-11;

/// Bisection stops at this fraction of the parameter, which leaves some 40 doubles in a piece.
static const double LAST_DIGITS = 1e-14;

// In pixels.
static const double WIDEST_PIECE = 2, NARROWEST_PIECE = 0.125;
static const double TOLERANCE = 0.2, MIN_JUMP = 0.5;

enum {
    MAX_BISECTIONS = 60, ///< Enough to reach a double's last digit.
    MAX_WIDTH = 1 << 16, ///< Pixels. A graph that is wider is mostly outside any picture.
};

typedef struct {
    double parameter;
    vec3 point;
} sample;

/// A part of the curve, with one sample from within it.
typedef struct {
    sample from, middle, to;
    double deviation; ///< Of the middle from the chord; infinite if only some of them are gaps.
} piece;

typedef ARRAY(vec3) point_array;

typedef struct {
    const curve_formula *curve;
    point_array points;
    double pixel; ///< Its size in the units of the points.
    bool failed;
} sampler;

static void emit(sampler *job, vec3 point)
{
    point_array *out = &job->points;
    bool repeats_gap =
        point_is_gap(point) && out->count && point_is_gap(out->items[out->count - 1]);
    if (!repeats_gap)
        job->failed |= !ARRAY_PUSH(out, point);
}

static polyline finish(item_context *context, sampler *job)
{
    polyline line = {NULL, job->points.count};
    if (line.count)
        line.points =
            arena_copy(item_scratch(context), job->points.items, line.count * sizeof(vec3));
    ARRAY_FREE(&job->points);
    item_fail(context, status_of_memory(!job->failed && (line.points || !line.count)));
    return item_status(context) == TEMPERA_OK ? line : (polyline){0};
}

static sample sample_at(const sampler *job, double parameter)
{
    const curve_formula *curve = job->curve;
    return (sample){parameter, curve->point_at(curve->context, curve->data, parameter)};
}

/// The largest coordinate, which unlike the length cannot overflow.
static double size_of(vec3 v)
{
    return maths_max(fabs(v.x), maths_max(fabs(v.y), fabs(v.z)));
}

static piece piece_through(sample from, sample middle, sample to)
{
    piece part = {from, middle, to, 0};
    int gaps = point_is_gap(from.point) + point_is_gap(middle.point) + point_is_gap(to.point);
    if (gaps) {
        part.deviation = gaps < 3 ? HUGE_VAL : 0;
        return part;
    }
    double fraction = (middle.parameter - from.parameter) / (to.parameter - from.parameter);
    double deviation = size_of(vec3_sub(middle.point, vec3_mix(from.point, to.point, fraction)));
    part.deviation = deviation > NOISE * size_of(middle.point) ? deviation : 0;
    return part;
}

static piece piece_between(const sampler *job, sample from, sample to)
{
    return piece_through(from, sample_at(job, maths_mix(from.parameter, to.parameter, SPLIT)), to);
}

/// The roughest of a piece's halves and the part that straddles them. Both halves are rough beside
/// a pole that lies near their border, and it is then the third that holds it for certain.
static piece roughest_part(const piece *first, const piece *second)
{
    piece straddling = piece_through(first->middle, first->to, second->middle);
    const piece *rougher = second->deviation > first->deviation ? second : first;
    return straddling.deviation > rougher->deviation ? straddling : *rougher;
}

static bool is_smooth(const piece *part, double outer_deviation)
{
    return isfinite(part->deviation) && part->deviation <= SMOOTH_FALL * outer_deviation;
}

static bool can_divide(const piece *part)
{
    return fabs(part->to.parameter - part->from.parameter) >
           LAST_DIGITS * fabs(part->middle.parameter);
}

/// Closes in on the roughest place of a piece, and emits what lies on either side of it.
static void bisect(sampler *job, piece part)
{
    for (int i = 0; i < MAX_BISECTIONS && can_divide(&part); i++) {
        piece first = piece_between(job, part.from, part.middle);
        piece second = piece_between(job, part.middle, part.to);
        piece roughest = roughest_part(&first, &second);
        if (isfinite(part.deviation) && is_smooth(&roughest, part.deviation)) {
            emit(job, part.middle.point);
            return;
        }
        part = roughest;
    }
    emit(job, part.from.point);
    if (!(size_of(vec3_sub(part.to.point, part.from.point)) <= MIN_JUMP * job->pixel))
        emit(job, GAP_POINT);
    emit(job, part.to.point);
}

/// Emits the points after the piece's first, through its last.
static void refine(sampler *job, const piece *part, double width)
{
    if (width <= NARROWEST_PIECE) {
        bisect(job, *part);
        emit(job, part->to.point);
        return;
    }
    piece first = piece_between(job, part->from, part->middle);
    piece second = piece_between(job, part->middle, part->to);
    piece roughest = roughest_part(&first, &second);
    if (width <= WIDEST_PIECE && roughest.deviation <= TOLERANCE * job->pixel &&
        is_smooth(&roughest, part->deviation)) {
        emit(job, part->middle.point);
        emit(job, part->to.point);
    } else {
        refine(job, &first, width * SPLIT);
        refine(job, &second, width * (1 - SPLIT));
    }
}

/// Leaves out the points after `first` and before the last, if a straight line does for them.
static void straighten(point_array *points, size_t first, double tolerance)
{
    vec3 from = points->items[first], to = points->items[points->count - 1];
    vec2 along = vec2_unit((vec2){to.x - from.x, to.y - from.y});
    for (size_t i = first; i < points->count; i++) {
        vec3 at = points->items[i];
        double overshoot =
            maths_max(maths_min(from.y, to.y) - at.y, at.y - maths_max(from.y, to.y));
        if (!(fabs(vec2_cross(along, (vec2){at.x - from.x, at.y - from.y})) <= tolerance &&
              overshoot <= tolerance && vec2_length(along) > 0))
            return;
    }
    points->items[first + 1] = to;
    points->count = first + 2;
}

polyline sample_by_pixels(const curve_formula *curve, double width, double pixel)
{
    sampler job = {curve, .pixel = pixel};
    double step_width = maths_clamp(width / pixel, 0, MAX_WIDTH) / curve->steps;
    sample last = sample_at(&job, curve->range.x);
    emit(&job, last.point);
    for (int32_t i = 1; i <= curve->steps && !job.failed; i++) {
        sample next = sample_at(&job, curve_parameter(curve->range, i, curve->steps));
        size_t first = job.points.count - 1;
        piece step = piece_between(&job, last, next);
        refine(&job, &step, step_width);
        if (job.points.count > first + 2)
            straighten(&job.points, first, TOLERANCE * pixel);
        last = next;
    }
    return finish(curve->context, &job);
}

/// Whether the step from `index` may pass through infinity, as tan(u) does. It then runs against
/// the steps on both sides and is longer than they are, which a step that is merely steep is not.
static bool may_hold_pole(const vec3 *points, int32_t index, int32_t steps)
{
    if (index < 1 || index + 2 > steps)
        return false;
    vec3 before = vec3_sub(points[index], points[index - 1]);
    vec3 leap = vec3_sub(points[index + 1], points[index]);
    vec3 after = vec3_sub(points[index + 2], points[index + 1]);
    return vec3_dot(leap, before) < 0 && vec3_dot(leap, after) < 0 &&
           size_of(leap) > maths_max(size_of(before), size_of(after));
}

/// Whether the step from `index` is over twice as long as those beside it, as at a jump of
/// floor(u).
static bool may_hold_jump(const vec3 *points, int32_t index, int32_t steps)
{
    double before = index > 0 ? size_of(vec3_sub(points[index], points[index - 1])) : 0;
    double after = index + 2 <= steps ? size_of(vec3_sub(points[index + 2], points[index + 1])) : 0;
    return size_of(vec3_sub(points[index + 1], points[index])) > 2 * maths_max(before, after);
}

/// Bisects a step, but keeps it straight unless that finds a gap or leads out of the window.
static bool break_step(sampler *job, sample from, sample to, box3 window)
{
    size_t first = job->points.count;
    bisect(job, piece_between(job, from, to));
    if (point_is_gap(from.point) || point_is_gap(to.point))
        return true;
    for (size_t i = first; i < job->points.count; i++)
        if (!box3_holds(window, job->points.items[i]))
            return true;
    job->points.count = first;
    return false;
}

polyline sample_in_steps(const curve_formula *curve, bool breaks_at_jumps)
{
    size_t count = (size_t)curve->steps + 1;
    vec3 *points = item_take(curve->context, count, sizeof *points);
    if (!points)
        return (polyline){0};
    sampler job = {.curve = curve};
    for (int32_t i = 0; i <= curve->steps; i++)
        points[i] = sample_at(&job, curve_parameter(curve->range, i, curve->steps)).point;
    box3 window = box3_grown(points_bounds(points, count), 1);
    bool is_broken = false;
    emit(&job, points[0]);
    for (int32_t i = 0; i < curve->steps; i++) {
        sample from = {curve_parameter(curve->range, i, curve->steps), points[i]};
        sample to = {curve_parameter(curve->range, i + 1, curve->steps), points[i + 1]};
        bool may_jump = breaks_at_jumps && may_hold_jump(points, i, curve->steps);
        // A corner leaves a gap too, but one that is nothing beside the step.
        job.pixel = may_jump ? size_of(vec3_sub(to.point, from.point)) / 4 : 0;
        if (point_is_gap(from.point) != point_is_gap(to.point) || may_jump ||
            may_hold_pole(points, i, curve->steps))
            is_broken |= break_step(&job, from, to, window);
        emit(&job, to.point);
    }
    polyline line = finish(curve->context, &job);
    return is_broken ? polyline_clip(curve->context, line, window) : line;
}

/// Slides `end` along its segment into the slab from `low` to `high` of the axis `unit`. It works
/// from the other end, since this one may be a pole's, whose size would swamp every digit.
static vec3 slide_into(vec3 end, vec3 other, vec3 unit, double low, double high)
{
    double own = vec3_dot(end, unit), wall = maths_clamp(own, low, high);
    if (own == wall)
        return end;
    double start = vec3_dot(other, unit);
    vec3 moved = vec3_mix(other, end, (wall - start) / (own - start));
    moved = vec3_step(moved, unit, -vec3_dot(moved, unit));
    return vec3_step(moved, unit, wall);
}

static bool clip_segment(vec3 *from, vec3 *to, box3 window)
{
    static const vec3 units[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double low = vec3_dot(window.low, units[i]), high = vec3_dot(window.high, units[i]);
        double start = vec3_dot(*from, units[i]), end = vec3_dot(*to, units[i]);
        if (maths_max(start, end) < low || maths_min(start, end) > high)
            return false;
        *from = slide_into(*from, *to, units[i], low, high);
        *to = slide_into(*to, *from, units[i], low, high);
    }
    return true;
}

polyline polyline_clip(item_context *context, polyline line, box3 window)
{
    sampler job = {0};
    for (size_t i = 0; i < line.count; i++) {
        vec3 from = i ? line.points[i - 1] : GAP_POINT, to = line.points[i];
        bool is_inside = box3_holds(window, to);
        if (!point_is_gap(from) && !point_is_gap(to) && clip_segment(&from, &to, window)) {
            if (!box3_holds(window, line.points[i - 1]))
                emit(&job, from);
            if (!is_inside)
                emit(&job, to);
        }
        emit(&job, is_inside ? line.points[i] : GAP_POINT);
    }
    return finish(context, &job);
}

polyline polyline_next_run(polyline line, size_t *start)
{
    while (*start < line.count && point_is_gap(line.points[*start]))
        ++*start;
    size_t first = *start;
    while (*start < line.count && !point_is_gap(line.points[*start]))
        ++*start;
    return first < line.count ? (polyline){line.points + first, *start - first} : (polyline){0};
}

void polyline_trace(polyline line, path_builder *out)
{
    size_t start = 0;
    for (polyline run; (run = polyline_next_run(line, &start)).count;)
        for (size_t i = 0; i < run.count; i++)
            (i ? path_line : path_move)(out, (vec2){run.points[i].x, run.points[i].y});
}

static double length_of(polyline line)
{
    double length = 0;
    for (size_t i = 1; i < line.count; i++)
        if (!point_is_gap(line.points[i - 1]) && !point_is_gap(line.points[i]))
            length += vec3_distance(line.points[i], line.points[i - 1]);
    return length;
}

tempera_status polyline_add_to_world(polyline line, draw_list *world, const transform3 *place,
                                     const line_style *style)
{
    if (polyline_next_run(line, &(size_t){0}).count == line.count)
        return draw_list_add_line(world, line.points, line.count, place, style);
    double total = length_of(line), passed = 0;
    double from = style->trim_start * total, to = (1 - style->trim_end) * total;
    size_t start = 0;
    for (polyline run; (run = polyline_next_run(line, &start)).count;) {
        double length = length_of(run), end = passed + length;
        line_style own = *style;
        own.closed = false;
        own.trim_start = maths_clamp((from - passed) / length, 0, 1);
        own.trim_end = maths_clamp((end - to) / length, 0, 1);
        own.start_head = from >= passed ? own.start_head : 0;
        own.end_head = to <= end * (1 + NOISE) ? own.end_head : 0;
        if (own.trim_start + own.trim_end < 1)
            TRY(draw_list_add_line(world, run.points, run.count, place, &own));
        passed = end;
    }
    return TEMPERA_OK;
}

box3 points_bounds(const vec3 *points, size_t count)
{
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < count; i++)
        if (!point_is_gap(points[i]))
            bounds = box3_include(bounds, points[i]);
    return bounds;
}

box3 box3_grown(box3 box, double fraction)
{
    if (box.low.x > box.high.x)
        return box;
    // A box that is flat still holds what differs from it only by rounding.
    double rounding = NOISE * maths_max(size_of(box.low), size_of(box.high));
    vec3 margin = vec3_step(vec3_scale(box3_size(box), fraction), (vec3){1, 1, 1}, rounding);
    return (box3){vec3_sub(box.low, margin), vec3_add(box.high, margin)};
}
