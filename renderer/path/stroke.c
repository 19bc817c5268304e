#include "renderer/path/stroke.h"

#include "base/status.h"
#include "renderer/path/cubic.h"

enum {
    MAX_DASH_POINTS = 1 << 22 ///< In one stroke; past it the line is solid.
};

static const double SHORTEST_EDGE = 1e-7; ///< Rounding decides the direction of anything shorter.
static const double FINEST_TOLERANCE = 1e-6; ///< As a fraction of the pen's width.

typedef struct {
    stroker *work;
    const stroke_pen *pen;
    prepared_pen prepared;
    double finest_period; ///< Finer dashes make a solid line.
    box2 reach;           ///< A pen outside it paints nothing in the clip.
    contour_set *out;
} stroke_job;

/// Sets the heading and length of the edge that leads to the corner. An edge whose squared length
/// would overflow is first scaled down by a power of two, which is exact.
static void measure_edge(stroke_corner *corner, vec2 edge)
{
    double shrink = fabs(edge.x) + fabs(edge.y) > 0x1p500 ? 0x1p-600 : 1;
    edge = vec2_scale(edge, shrink);
    corner->heading = vec2_unit(edge);
    corner->length = corner->chord = vec2_length(edge) / shrink;
}

static bool extend_centerline(stroke_centerline *centerline, vec2 to, bool smooth)
{
    if (!ARRAY_RESERVE(centerline, centerline->count + 1))
        return false;
    stroke_corner *corner = &centerline->items[centerline->count];
    *corner = (stroke_corner){.at = to, .heading = {1, 0}, .smooth = smooth};
    if (centerline->count)
        measure_edge(corner, vec2_sub(to, corner[-1].at));
    centerline->count += !centerline->count || corner->chord >= SHORTEST_EDGE;
    return true;
}

static bool extend_by_piece(void *context, const cubic *piece, uint32_t steps)
{
    stroke_centerline *centerline = context;
    for (uint32_t i = 1; i < steps; i++) {
        if (!extend_centerline(centerline, cubic_point(piece, (double)i / steps), true))
            return false;
    }
    size_t before = centerline->count;
    if (!extend_centerline(centerline, piece->to, true))
        return false;
    if (!steps && centerline->count > before)
        centerline->items[before].length = cubic_length(piece);
    return true;
}

static bool close_centerline(stroke_centerline *centerline)
{
    if (centerline->count < 2)
        return true;
    if (!extend_centerline(centerline, centerline->items[0].at, false))
        return false;
    centerline->items[0] = centerline->items[--centerline->count];
    return true;
}

/// The fractions of an edge between which it lies in the box (Liang and Barsky, 1984).
typedef struct {
    double enter, leave;
} edge_span;

static void narrow(edge_span *span, double from, double to, double low, double high)
{
    if (from == to) {
        span->leave = from < low || from > high ? -1 : span->leave;
        return;
    }
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    span->enter = maths_max(span->enter, maths_min(a, b));
    span->leave = maths_min(span->leave, maths_max(a, b));
}

static edge_span span_within(const box2 *box, vec2 from, vec2 to)
{
    edge_span span = {0, 1};
    narrow(&span, from.x, to.x, box->low.x, box->high.x);
    narrow(&span, from.y, to.y, box->low.y, box->high.y);
    return span.enter < span.leave ? span : (edge_span){1, 1};
}

/// A place in the dash pattern. The dash being drawn gathers in the stroker.
typedef struct {
    const stroke_job *job;
    double period;
    uint32_t index;   ///< Even in a dash and odd in a gap.
    double remaining; ///< Of that dash or gap.
    bool keeps_first; ///< The dash being drawn starts a loop, so the last one may run into it.
    bool out_of_memory;
} dasher;

static bool in_dash(const dasher *state)
{
    return state->index % 2 == 0;
}

static void next_in_pattern(dasher *state)
{
    const stroke_pen *pen = state->job->pen;
    state->index = (state->index + 1) % (2 * pen->dash_count);
    state->remaining = pen->dashes[state->index % pen->dash_count];
}

static void add_to_dash(dasher *state, stroke_corner corner)
{
    stroke_centerline *dash = &state->job->work->dash;
    if (dash->count) {
        corner.chord = vec2_distance(corner.at, dash->items[dash->count - 1].at);
        if (corner.chord < SHORTEST_EDGE)
            return;
    }
    state->out_of_memory |= !ARRAY_PUSH(dash, corner);
}

static void end_dash(dasher *state)
{
    stroker *work = state->job->work;
    if (state->keeps_first) {
        stroke_centerline unused = work->first_dash;
        work->first_dash = work->dash;
        work->dash = unused;
        state->keeps_first = false;
    } else {
        state->out_of_memory |=
            !stroke_trace(&state->job->prepared, &work->dash, false, state->job->out);
    }
    work->dash.count = 0;
}

/// Moves through the pattern with the pen lifted.
static void skip(dasher *state, double distance)
{
    if (!(distance > 0))
        return;
    end_dash(state);
    distance = maths_clamp(fmod(distance, state->period), 0, state->period);
    while (distance > state->remaining) {
        distance -= state->remaining;
        next_in_pattern(state);
    }
    state->remaining -= distance;
}

/// Dashes an edge that is wholly in reach.
static void dash_along(dasher *state, vec2 from, stroke_corner end, double length)
{
    stroke_corner here = {.at = from, .heading = end.heading};
    double done = 0;
    if (in_dash(state))
        add_to_dash(state, here);
    while (length - done > state->remaining) {
        done += state->remaining;
        here.at = vec2_step(from, end.heading, done);
        if (in_dash(state)) {
            add_to_dash(state, here);
            end_dash(state);
        }
        next_in_pattern(state);
        if (in_dash(state))
            add_to_dash(state, here);
    }
    state->remaining -= length - done;
    if (in_dash(state))
        add_to_dash(state, end);
}

static void dash_edge(dasher *state, vec2 from, stroke_corner end)
{
    edge_span span = span_within(&state->job->reach, from, end.at);
    skip(state, end.length * span.enter);
    if (span.enter < span.leave) {
        vec2 entry = vec2_mix(from, end.at, span.enter);
        end.at = span.leave < 1 ? vec2_mix(from, end.at, span.leave) : end.at;
        dash_along(state, entry, end, end.chord * (span.leave - span.enter));
    }
    skip(state, end.length * (1 - span.leave));
}

static bool dash_centerline(const stroke_job *job, double period, bool closed)
{
    stroker *work = job->work;
    const stroke_centerline *centerline = &work->centerline;
    dasher state = {.job = job, .period = period, .remaining = job->pen->dashes[0]};
    work->dash.count = work->first_dash.count = 0;
    double phase = maths_mod(job->pen->dash_offset, period);
    skip(&state, phase);
    if (phase > 0 && state.remaining == 0 &&
        job->pen->dashes[state.index % job->pen->dash_count] > 0)
        next_in_pattern(&state);
    state.keeps_first = closed && in_dash(&state);
    for (size_t i = 1; i < centerline->count + closed; i++)
        dash_edge(&state, centerline->items[i - 1].at, centerline->items[i % centerline->count]);
    if (state.keeps_first) // The first dash went all the way round.
        return !state.out_of_memory && stroke_trace(&job->prepared, centerline, true, job->out);
    for (size_t i = 0; i < work->first_dash.count; i++)
        add_to_dash(&state, work->first_dash.items[i]);
    end_dash(&state);
    return !state.out_of_memory;
}

static bool dashes_show(const stroke_job *job, double period, bool closed)
{
    const stroke_centerline *centerline = &job->work->centerline;
    if (!(period >= job->finest_period && isfinite(period)) || centerline->count < 2)
        return false;
    double seen = 0;
    for (size_t i = 1; i < centerline->count + closed; i++) {
        const stroke_corner *end = &centerline->items[i % centerline->count];
        edge_span span = span_within(&job->reach, centerline->items[i - 1].at, end->at);
        seen += end->chord * (span.leave - span.enter);
    }
    double points_each =
        job->prepared.cap == STROKE_CAP_ROUND ? 2 * job->prepared.half_steps + 2 : 4;
    return (double)job->out->points.count + seen / period * job->pen->dash_count * points_each <
           MAX_DASH_POINTS;
}

/// Strokes the contour gathered so far, and forgets it.
static bool stroke_gathered(const stroke_job *job, bool closed)
{
    stroke_centerline *centerline = &job->work->centerline;
    if (closed && !close_centerline(centerline))
        return false;
    double period = stroke_pen_period(job->pen);
    bool allocated = dashes_show(job, period, closed)
                         ? dash_centerline(job, period, closed)
                         : stroke_trace(&job->prepared, centerline, closed, job->out);
    centerline->count = 0;
    return allocated;
}

static bool follow_step(const stroke_job *job, const path_reader *reader, double tolerance)
{
    stroke_centerline *centerline = &job->work->centerline;
    if (reader->verb == PATH_MOVE)
        return stroke_gathered(job, false);
    if (!centerline->count && !extend_centerline(centerline, reader->step.from, false))
        return false;
    if (reader->verb == PATH_CLOSE)
        return stroke_gathered(job, true);
    if (reader->verb == PATH_LINE)
        return extend_centerline(centerline, reader->step.to, false);
    bool allocated =
        cubic_flatten(&reader->step, tolerance, &job->reach, extend_by_piece, centerline);
    centerline->items[centerline->count - 1].smooth = false;
    return allocated;
}

tempera_status stroke_path(stroker *work, path_view outline, const stroke_pen *pen,
                           double tolerance, box2 clip, contour_set *out)
{
    // A vast pen reaches the clip from anywhere, so nothing else would bound the work.
    tolerance = maths_max(tolerance, pen->width * FINEST_TOLERANCE);
    // Where a unit of the path is many pixels, the tolerance shows that finer dashes can be seen.
    double finest_period = maths_min(STROKE_FINEST_PERIOD, 10 * tolerance);
    stroke_job job = {work,
                      pen,
                      prepare_pen(pen, tolerance),
                      finest_period,
                      box2_widen(clip, stroke_pen_reach(pen) + 1),
                      out};
    out->points.count = out->contours.count = work->centerline.count = 0;
    for (path_reader reader = {.outline = outline}; path_read(&reader);)
        TRY(status_of_memory(follow_step(&job, &reader, tolerance)));
    return status_of_memory(stroke_gathered(&job, false));
}

void stroker_free(stroker *work)
{
    ARRAY_FREE(&work->centerline);
    ARRAY_FREE(&work->dash);
    ARRAY_FREE(&work->first_dash);
}
