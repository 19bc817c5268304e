// A line sweeps down the polygons, and stops wherever an edge starts, ends or crosses another. As
// in Cairo's tessellator, a trapezoid goes on past a stop while the same two edges bound it.
#include "renderer/path/trapezoids.h"

#include "base/compare.h"
#include "base/status.h"

/// Visits to an edge: about a second's work.
static const double MAX_STEPS = 2e8;

typedef struct sweep_edge {
    vec2 top, bottom;
    int32_t winding;
    uint32_t order; ///< Breaks ties in sorting.
    double x;       ///< Just below the sweep line.
    /// The right side of the trapezoid that has this for its left, or NULL; and that one's top.
    const struct sweep_edge *partner;
    double since;
} sweep_edge;

typedef struct {
    ARRAY(sweep_edge) edges;    ///< By their tops.
    ARRAY(sweep_edge *) active; ///< Those that the line meets, from the left.
    trapezoid_list *out;
    bool even_odd;
    double grid, y, steps;
} sweep;

static double x_at(const sweep_edge *edge, double y)
{
    if (y >= edge->bottom.y)
        return edge->bottom.x;
    return maths_mix(edge->top.x, edge->bottom.x,
                     (y - edge->top.y) / (edge->bottom.y - edge->top.y));
}

static int compare_tops(const void *first, const void *second)
{
    const sweep_edge *a = first, *b = second;
    if (a->top.y != b->top.y)
        return a->top.y < b->top.y ? -1 : 1;
    return COMPARE(a->order, b->order);
}

/// Heights are counted in steps of the grid from here on.
static bool gather_edges(sweep *line, const contour_set *polygons)
{
    for (size_t i = 0; i < polygons->contours.count; i++) {
        contour each = polygons->contours.items[i];
        for (uint32_t j = 0; j < each.count; j++) {
            vec2 from = polygons->points.items[each.first + j];
            vec2 to = polygons->points.items[each.first + (j + 1) % each.count];
            from.y = round(from.y / line->grid);
            to.y = round(to.y / line->grid);
            bool falls = from.y < to.y;
            sweep_edge edge = {falls ? from : to, falls ? to : from, falls ? 1 : -1,
                               .order = (uint32_t)line->edges.count};
            if (edge.top.y < edge.bottom.y && !ARRAY_PUSH(&line->edges, edge))
                return false;
        }
    }
    ARRAY_SORT(&line->edges, compare_tops);
    return true;
}

/// Ends the edge's trapezoid at the line, unless it already has this partner.
static bool set_partner(sweep *line, sweep_edge *left, const sweep_edge *partner)
{
    const sweep_edge *right = left->partner;
    if (right == partner)
        return true;
    double top = left->since, bottom = line->y;
    left->partner = partner;
    left->since = line->y;
    if (!right)
        return true;
    // A crossing is rounded to the grid, so near one the two sides may have changed places.
    double top_left = x_at(left, top), bottom_left = x_at(left, bottom);
    double top_right = maths_max(x_at(right, top), top_left);
    double bottom_right = maths_max(x_at(right, bottom), bottom_left);
    top *= line->grid;
    bottom *= line->grid;
    trapezoid made = {
        {{top_left, top}, {top_right, top}, {bottom_right, bottom}, {bottom_left, bottom}}};
    return (top_left == top_right && bottom_left == bottom_right) || ARRAY_PUSH(line->out, made);
}

/// Drops the edges that end at the line, and sorts the rest by insertion, as few change places.
static bool update_active(sweep *line)
{
    sweep_edge **active = line->active.items;
    size_t kept = 0;
    for (size_t i = 0; i < line->active.count; i++) {
        sweep_edge *edge = active[i];
        if (edge->bottom.y <= line->y) {
            if (!set_partner(line, edge, NULL))
                return false;
            continue;
        }
        edge->x = x_at(edge, line->y + 0.5);
        size_t at = kept++;
        for (; at > 0 && active[at - 1]->x > edge->x; at--)
            active[at] = active[at - 1];
        active[at] = edge;
        line->steps += (double)(kept - at);
    }
    line->active.count = kept;
    return true;
}

static bool pair_edges(sweep *line)
{
    sweep_edge *left = NULL;
    int32_t winding = 0;
    for (size_t i = 0; i < line->active.count; i++) {
        sweep_edge *edge = line->active.items[i];
        winding += edge->winding;
        if (!left) {
            left = edge;
            continue;
        }
        bool is_inside = line->even_odd ? winding % 2 : winding;
        if (!set_partner(line, edge, NULL) || (!is_inside && !set_partner(line, left, edge)))
            return false;
        left = is_inside ? left : NULL;
    }
    return true;
}

/// The first height before `limit` at which an edge ends or two neighbours cross.
static double next_stop(const sweep *line, double limit)
{
    for (size_t i = 0; i < line->active.count; i++)
        limit = maths_min(limit, line->active.items[i]->bottom.y);
    for (size_t i = 1; i < line->active.count; i++) {
        const sweep_edge *left = line->active.items[i - 1], *right = line->active.items[i];
        double gap = right->x - left->x, overlap = x_at(left, limit) - x_at(right, limit);
        if (overlap > 0)
            limit = round(maths_mix(line->y + 0.5, limit, gap / (gap + overlap)));
    }
    return maths_max(limit, line->y + 1);
}

static tempera_status run_sweep(sweep *line)
{
    line->y = line->edges.count ? line->edges.items[0].top.y : 0;
    for (size_t next = 0; next < line->edges.count || line->active.count;) {
        for (; next < line->edges.count && line->edges.items[next].top.y <= line->y; next++)
            TRY(status_of_memory(ARRAY_PUSH(&line->active, &line->edges.items[next])));
        TRY(status_of_memory(update_active(line) && pair_edges(line)));
        if (++line->steps > MAX_STEPS)
            return TEMPERA_BAD_INPUT;
        line->y =
            next_stop(line, next < line->edges.count ? line->edges.items[next].top.y : HUGE_VAL);
    }
    return TEMPERA_OK;
}

tempera_status trapezoids_add(trapezoid_list *out, const contour_set *polygons, bool even_odd,
                              double grid)
{
    sweep line = {.out = out, .even_odd = even_odd, .grid = grid};
    tempera_status status = gather_edges(&line, polygons) ? run_sweep(&line) : TEMPERA_NO_MEMORY;
    ARRAY_FREE(&line.edges);
    ARRAY_FREE(&line.active);
    return status;
}
