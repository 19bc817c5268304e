// Edges are sorted by a hash of the line that they lie on. The two sides of each line are then
// merged, like two sorted lists of intervals.
#include "renderer/display/seams.h"

#include "base/compare.h"
#include "base/random.h"
#include "renderer/path/cubic.h"

/// In pixels. A wider gap is meant, and shows.
static const double TOUCHING = 1.0 / 32;

/// Slopes that differ by less part by under TOUCHING in the length of an ordinary edge.
static const double SLOPE_STEP = 1.0 / 1024;

/// Every threshold is moved by an irrational amount (the golden ratio's fraction), so that the
/// round numbers of real figures do not fall on one, where rounding errors would part two edges.
static const double OFF_ROUND = 0.6180339887498949;

enum {
    LINE_KEY_BITS = 22, ///< Two passes of the sort. Lines with one key are told apart later.
    FARTHEST_CELL = 1 << 30,
};

static bool is_opaque_fill(const display_list *list, const paint_shape *shape)
{
    if ((shape->kind != PAINT_FILL && shape->kind != PAINT_FILL_EVEN_ODD) ||
        color_alpha(shape->color) < 255)
        return false;
    const paint_source *source = paint_shape_source(list, shape);
    return !source || (source->kind != PAINT_BITMAP && gradient_is_opaque(source));
}

/// Swaps the axes of a steep edge, so that x runs along the edge.
static vec2 along_first(const fill_edge *edge, vec2 point)
{
    return edge->is_steep ? (vec2){point.y, point.x} : point;
}

static double start_of(const fill_edge *edge)
{
    return along_first(edge, edge->low).x;
}

static double end_of(const fill_edge *edge)
{
    return along_first(edge, edge->high).x;
}

static inline uint64_t cell_of(double number, double step)
{
    return (uint64_t)(int64_t)(maths_clamp(number / step, -FARTHEST_CELL, FARTHEST_CELL) +
                               FARTHEST_CELL + OFF_ROUND);
}

static uint32_t line_key(const fill_edge *edge)
{
    vec2 low = along_first(edge, edge->low), high = along_first(edge, edge->high);
    double slope = (high.y - low.y) / (high.x - low.x);
    uint64_t line = cell_of(slope, SLOPE_STEP) << 32 ^
                    cell_of(low.y - slope * low.x, TOUCHING) << 1 ^ edge->is_steep;
    return (uint32_t)(random_bits(&(random_stream){line}) >> (64 - LINE_KEY_BITS));
}

/// There is room for it. Returns its term of the shoelace formula for twice the area.
static inline double add_edge(seam_finder *finder, fill_edge edge, vec2 from, vec2 to)
{
    if (vec2_equal(from, to))
        return 0;
    edge.is_steep = fabs(to.y - from.y) * OFF_ROUND > fabs(to.x - from.x);
    edge.runs_forward = edge.is_steep ? from.y < to.y : from.x < to.x;
    edge.low = edge.runs_forward ? from : to;
    edge.high = edge.runs_forward ? to : from;
    finder->edges.items[finder->edges.count++] = edge;
    return vec2_cross(from, to);
}

static bool add_edges(seam_finder *finder, const display_list *list, uint32_t index)
{
    path_range range = list->shapes.items[index].path;
    size_t first = finder->edges.count;
    if (!ARRAY_RESERVE(&finder->edges, first + range.verb_count + 1))
        return false;
    const vec2 *points = list->points.items;
    fill_edge closing = {.shape = index, .verb = PATH_LINE};
    uint32_t next = range.first_point;
    vec2 start = points[next], at = start;
    double twice_area = 0;
    for (uint32_t i = 0; i < range.verb_count; i++) {
        uint8_t verb = list->verbs.items[range.first_verb + i];
        fill_edge edge = {.shape = index, .first_point = next, .verb = verb};
        next += path_verb_points(verb);
        bool closes = verb == PATH_MOVE || verb == PATH_CLOSE;
        vec2 to = closes ? start : points[next - 1];
        twice_area += add_edge(finder, closes ? closing : edge, at, to);
        at = verb == PATH_MOVE ? start = points[next - 1] : to;
    }
    twice_area += add_edge(finder, closing, at, start);
    for (size_t i = first; twice_area < 0 && i < finder->edges.count; i++)
        finder->edges.items[i].runs_forward ^= true;
    return true;
}

static int compare_starts(const void *first, const void *second)
{
    const fill_edge *a = *(const fill_edge *const *)first, *b = *(const fill_edge *const *)second;
    if (start_of(a) != start_of(b))
        return start_of(a) < start_of(b) ? -1 : 1;
    return COMPARE(a, b);
}

/// Rows of bars and tiles are mostly in order already.
static void sort_side(const fill_edge **edges, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (start_of(edges[i]) < start_of(edges[i - 1])) {
            qsort(edges, count, sizeof(const fill_edge *), compare_starts);
            return;
        }
    }
}

static bool lies_on(const fill_edge *edge, vec2 point)
{
    vec2 along = vec2_sub(edge->high, edge->low);
    return fabs(vec2_cross(along, vec2_sub(point, edge->low))) <=
           TOUCHING * (fabs(along.x) + fabs(along.y));
}

static bool report_if_touching(const fill_edge *a, const fill_edge *b, seam_sink *sink,
                               void *context)
{
    seam found = {a->shape < b->shape ? a : b, a->shape < b->shape ? b : a,
                  start_of(a) > start_of(b) ? a->low : b->low,
                  end_of(a) < end_of(b) ? a->high : b->high};
    // Shapes that meet only at a corner may seem to overlap by a rounding error.
    double overlap = along_first(a, vec2_sub(found.to, found.from)).x;
    bool touches = a->shape != b->shape && a->is_steep == b->is_steep &&
                   overlap > TOUCHING * TOUCHING && lies_on(a, found.from) &&
                   lies_on(b, found.from) && lies_on(a, found.to) && lies_on(b, found.to);
    return !touches || sink(context, &found);
}

static bool search_line(seam_finder *finder, const keyed_index *entries, size_t count,
                        seam_sink *sink, void *context)
{
    size_t forward_count = 0;
    for (size_t i = 0; i < count; i++)
        forward_count += entries[i].index % 2;
    size_t back_count = count - forward_count;
    if (!back_count || !forward_count)
        return true;
    finder->sides[0].count = finder->sides[1].count = 0;
    for (size_t i = 0; i < count; i++) {
        const fill_edge *edge = &finder->edges.items[entries[i].index / 2];
        if (!ARRAY_PUSH(&finder->sides[edge->runs_forward], edge))
            return false;
    }
    const fill_edge **back = finder->sides[0].items, **forward = finder->sides[1].items;
    sort_side(back, back_count);
    sort_side(forward, forward_count);
    for (size_t i = 0, j = 0; i < back_count && j < forward_count;) {
        if (!report_if_touching(back[i], forward[j], sink, context))
            return false;
        if (end_of(back[i]) < end_of(forward[j]))
            i++;
        else
            j++;
    }
    return true;
}

bool seams_find(seam_finder *finder, const display_list *list, seam_sink *sink, void *context)
{
    finder->edges.count = 0;
    for (uint32_t i = 0; i < list->shapes.count; i++)
        if (is_opaque_fill(list, &list->shapes.items[i]) && !add_edges(finder, list, i))
            return false;
    size_t count = finder->edges.count;
    if (!count || finder->edges.items[0].shape == finder->edges.items[count - 1].shape)
        return true;
    if (!ARRAY_RESIZE(&finder->by_line.entries, count))
        return false;
    // An index's lowest bit is the edge's side, so a line with only one is passed over quickly.
    for (uint32_t i = 0; i < count; i++) {
        const fill_edge *edge = &finder->edges.items[i];
        finder->by_line.entries.items[i] =
            (keyed_index){line_key(edge), 2 * i + edge->runs_forward};
    }
    if (!key_sort(&finder->by_line, LINE_KEY_BITS))
        return false;
    const keyed_index *entries = finder->by_line.entries.items;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].key == entries[first].key)
            end++;
        if (end - first > 1 && !search_line(finder, entries + first, end - first, sink, context))
            return false;
    }
    return true;
}

void seam_finder_free(seam_finder *finder)
{
    ARRAY_FREE(&finder->edges);
    key_sorter_free(&finder->by_line);
    ARRAY_FREE(&finder->sides[0]);
    ARRAY_FREE(&finder->sides[1]);
}
