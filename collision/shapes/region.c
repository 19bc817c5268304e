#include "collision/shapes/region.h"

#include "base/compare.h"
#include "collision/shapes/loops.h"

/// Points where edges cross are less exact than the corners were.
#define CROSSING_SLACK 64

static void add_cut(station_list *cuts, double station, const edge *side, effort *work)
{
    if (station >= 0 && station <= side->length)
        effort_allocated(work, ARRAY_PUSH(cuts, station));
}

bool region_cut_edge(const edge *side, const body *other, double tolerance, station_list *cuts,
                     effort *work)
{
    cuts->count = 0;
    add_cut(cuts, 0, side, work);
    bool is_near = false;
    edge_search search;
    edge_search_begin(&search, other, box2_widen(edge_box(side), tolerance), work);
    for (const edge *knife; (knife = edge_search_next(&search));) {
        is_near = true;
        double start = edge_height(side, knife->from), end = edge_height(side, knife->to);
        double first = edge_station(side, knife->from), last = edge_station(side, knife->to);
        if (fabs(start) <= tolerance)
            add_cut(cuts, first, side, work);
        if (fabs(end) <= tolerance)
            add_cut(cuts, last, side, work);
        if (fabs(start) > tolerance && fabs(end) > tolerance && (start < 0) != (end < 0))
            add_cut(cuts, maths_mix(first, last, start / (start - end)), side, work);
    }
    add_cut(cuts, side->length, side, work);
    if (cuts->count > 2)
        ARRAY_SORT(cuts, compare_doubles);
    return is_near;
}

flanks region_flanks(const body *shape, const edge *side, double station, double tolerance,
                     effort *work)
{
    vec2 point = vec2_step(side->from, side->along, station);
    bool inner = body_encloses(shape, vec2_step(point, edge_outward(side), -tolerance), work);
    bool outer = body_encloses(shape, vec2_step(point, edge_outward(side), tolerance), work);
    return (flanks){inner, outer};
}

/// A Boolean operation by edge classification: each edge is cut wherever another meets it, and a
/// piece is kept if the result lies on just one side of it. This picks, from the edges of one or
/// two bodies, the pieces that bound what all of them enclose.
typedef struct {
    const body *all;         ///< The edges of the first operand, then of the second.
    const body *operands[2]; ///< The second may be NULL.
    double tolerance;
    effort *work;
    piece_list pieces;
} tracer;

/// Where several edges run together, only the first of them counts.
static bool repeats_earlier_edge(const tracer *trace, const edge *side, double from, double to)
{
    vec2 middle = vec2_step(side->from, side->along, (from + to) / 2);
    edge_search search;
    edge_search_begin(&search, trace->all, box_around(middle, trace->tolerance), trace->work);
    for (const edge *other; (other = edge_search_next(&search)) && other < side;)
        if (other->length > 0 && edge_nearest(other, middle).distance <= trace->tolerance)
            return true;
    return false;
}

static vec2 point_at_station(const edge *side, double station)
{
    return station == side->length ? side->to : vec2_step(side->from, side->along, station);
}

static void trace_piece(tracer *trace, uint32_t index, double from, double to)
{
    const edge *side = &body_edges(trace->all)[index];
    size_t owner = index < trace->operands[0]->count ? 0 : 1;
    flanks common = {true, true};
    bool has_no_width = true;
    for (size_t i = 0; i < 2 && trace->operands[i]; i++) {
        flanks held =
            region_flanks(trace->operands[i], side, (from + to) / 2, trace->tolerance, trace->work);
        common = (flanks){common.inner && held.inner, common.outer && held.outer};
        has_no_width &= i == owner ? !held.inner && !held.outer : held.inner && held.outer;
    }
    if ((common.inner == common.outer && !has_no_width) ||
        repeats_earlier_edge(trace, side, from, to))
        return;
    vec2 start = point_at_station(side, from), end = point_at_station(side, to);
    if (common.inner || has_no_width)
        effort_allocated(trace->work, ARRAY_PUSH(&trace->pieces, (piece){start, end}));
    if (common.outer || has_no_width)
        effort_allocated(trace->work, ARRAY_PUSH(&trace->pieces, (piece){end, start}));
}

static body trace_outline(const body *all, const body *first, const body *second, effort *work)
{
    tracer trace = {all, {first, second}, CROSSING_SLACK * tolerance_within(all->core), work, {0}};
    station_list cuts = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        region_cut_edge(&body_edges(all)[i], all, trace.tolerance, &cuts, work);
        for (size_t k = 1; k < cuts.count; k++)
            if (cuts.items[k] - cuts.items[k - 1] > 2 * trace.tolerance)
                trace_piece(&trace, i, cuts.items[k - 1], cuts.items[k]);
    }
    body outline = loops_join(&trace.pieces, trace.tolerance, work);
    ARRAY_FREE(&cuts);
    ARRAY_FREE(&trace.pieces);
    return outline;
}

/// Frees `tangle`. One too small to have an outline becomes a point.
static body untangle(body *tangle, effort *work)
{
    body outline = trace_outline(tangle, tangle, NULL, work);
    if (outline.count == 0 && tangle->count > 0)
        outline = body_of_corners(&body_edges(tangle)->from, 1);
    body_free(tangle);
    return outline;
}

/// Whether a single loop neither crosses nor touches itself.
static bool is_simple(const body *loop, effort *work)
{
    double tolerance = CROSSING_SLACK * tolerance_within(loop->core);
    const edge *edges = body_edges(loop);
    for (uint32_t i = 0; i < loop->count; i++) {
        const edge *side = &edges[i], *previous = &edges[(i ? i : loop->count) - 1];
        edge_search search;
        edge_search_begin(&search, loop, box2_widen(edge_box(side), tolerance), work);
        for (const edge *other; (other = edge_search_next(&search));)
            if (other != side && other != previous &&
                (edges_cross(side, other, tolerance) ||
                 edge_nearest(other, side->from).distance <= tolerance))
                return false;
    }
    return true;
}

void region_add_face(edge_list *faces, const vec2 *corners, size_t count, effort *work)
{
    size_t first = faces->count;
    edge_list_add_loop(faces, corners, count, work);
    double area = 0;
    for (size_t i = first; i < faces->count; i++)
        area += vec2_cross(vec2_sub(faces->items[i].from, corners[0]),
                           vec2_sub(faces->items[i].to, corners[0]));
    if (area >= 0)
        return;

    edge *loop = faces->items + first;
    size_t size = faces->count - first;
    for (size_t i = 0; i < size; i++)
        loop[i].to = loop[size - 1 - i].from;
    for (size_t i = 0; i < size; i++)
        loop[i] = edge_between(loop[(i + 2 * size - 2) % size].to, loop[(i + size - 1) % size].to,
                               loop[i].to);
}

body region_of_polygon(const vec2 *corners, size_t count, effort *work)
{
    edge_list edges = {0};
    region_add_face(&edges, corners, count, work);
    body loop = body_of_edges(edges.items, edges.count, work);
    ARRAY_FREE(&edges);
    return is_simple(&loop, work) ? loop : untangle(&loop, work);
}

static bool runs_forward(const edge *side)
{
    return vec2_compare(side->from, side->to) < 0;
}

/// Edges with the same two ends are equal, whichever way they run.
static int compare_ends(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    bool a_forward = runs_forward(a), b_forward = runs_forward(b);
    int order = vec2_compare(a_forward ? a->from : a->to, b_forward ? b->from : b->to);
    return order ? order : vec2_compare(a_forward ? a->to : a->from, b_forward ? b->to : b->from);
}

/// Neighbouring faces run along their shared edge in opposite directions. Dropping both changes no
/// winding, and leaves little of a mesh but its silhouette. Returns how many edges are left.
static size_t cancel_shared_edges(edge *edges, size_t count)
{
    qsort(edges, count, sizeof *edges, compare_ends);
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        edge side = edges[first];
        int64_t surplus = 0;
        for (; end < count && compare_ends(&edges[end], &side) == 0; end++)
            surplus += runs_forward(&edges[end]) ? 1 : -1;
        bool reverse = (surplus > 0) != runs_forward(&side);
        vec2 from = reverse ? side.to : side.from, to = reverse ? side.from : side.to;
        for (int64_t i = 0; side.length > 0 && i < llabs(surplus); i++)
            edges[kept++] = edge_between(from, from, to);
    }
    return kept;
}

body region_of_faces(edge_list *faces, effort *work)
{
    if (faces->count == 0)
        return (body){0};
    // Faces seen edge on cancel altogether, and are then all that there is.
    size_t kept = cancel_shared_edges(faces->items, faces->count);
    body tangle = body_of_edges(faces->items, kept ? kept : faces->count, work);
    return untangle(&tangle, work);
}

body region_in_common(const body *a, const body *b, effort *work)
{
    edge_list edges = {0};
    if (effort_allocated(work, ARRAY_RESIZE(&edges, (size_t)a->count + b->count)))
        for (uint32_t i = 0; i < edges.count; i++)
            edges.items[i] = i < a->count ? body_edges(a)[i] : body_edges(b)[i - a->count];
    body all = body_of_edges(edges.items, edges.count, work);
    body common = trace_outline(&all, a, b, work);
    body_free(&all);
    ARRAY_FREE(&edges);
    return common;
}
