#include "renderer/visibility/lines/line_set.h"

#include "base/color.h"
#include "base/random.h"

/// Pixels by which the depths of two lines may differ where they meet. A line that is drawn on a
/// surface follows the true curve, and so strays further from the outlines of its flat faces.
static const float LINE_DEPTH_BIAS = 0.02f, OUTLINE_DEPTH_BIAS = 2;

/// Half an arrowhead's mean width, as a fraction of its length.
static const double HEAD_RADIUS = 0.3;

void line_set_begin(line_set *lines)
{
    lines->inks.count = lines->segments.count = lines->heads.count = lines->parts.count = 0;
    lines->head_corners.points.count = lines->head_pieces.count = 0;
    lines->head_corners.failed = false;
}

void line_set_free(line_set *lines)
{
    ARRAY_FREE(&lines->inks);
    ARRAY_FREE(&lines->segments);
    ARRAY_FREE(&lines->parts);
    ARRAY_FREE(&lines->heads);
    ARRAY_FREE(&lines->head_corners.points);
    ARRAY_FREE(&lines->head_pieces);
    ARRAY_FREE(&lines->hidden_runs);
    ARRAY_FREE(&lines->runs);
    strand_order_free(&lines->order);
    key_sorter_free(&lines->sorter);
    crossing_finder_free(&lines->finder);
    ARRAY_FREE(&lines->piece);
    ARRAY_FREE(&lines->points);
    path_free(&lines->run);
    path_free(&lines->batch);
    path_free(&lines->tips);
    path_free(&lines->arrowheads);
}

/// An outline comes in with the first of its faces.
static double fraction_shown(const occlusion_query *query, const line_segment *segment)
{
    int greatest = -1;
    for (int i = 0; query->shown && i < 2; i++) {
        uint32_t owner = segment->owners[i];
        int shown = owner == NO_FACE ? -1 : query->shown[query->set->faces.items[owner].source];
        greatest = shown > greatest ? shown : greatest;
    }
    return greatest < 0 ? 1 : greatest / 255.0;
}

static void set_edge(float *edge, vec2 direction)
{
    vec2 unit = vec2_unit(direction);
    edge[0] = (float)unit.x;
    edge[1] = (float)unit.y;
}

/// Where a line has got to.
typedef struct {
    double distance;
    bool unbroken; ///< Whether the last part ends there.
} line_progress;

static bool add_parts(line_set *lines, const occlusion_query *query, const line_segment *segment,
                      const occlusion_probe *probe, line_progress *progress)
{
    const line_ink *ink = &lines->inks.items[segment->ink];
    const occlusion_span *spans = query->spans.items;
    tempera_color color = color_fade(ink->color, fraction_shown(query, segment));
    double length = vec2_distance(screen_xy(probe->to), screen_xy(probe->from));
    for (size_t i = 0; i < query->spans.count; i++) {
        bool hidden = color_alpha(spans[i].tint) == 255, joined = progress->unbroken;
        progress->unbroken = color_alpha(color) && (!hidden || ink->hidden == HIDDEN_LINES_DASHED);
        if (!progress->unbroken)
            continue;
        double start = i ? spans[i - 1].end : 0;
        if (!ARRAY_RESERVE(&lines->parts, lines->parts.count + 1))
            return false;
        line_part *part = &lines->parts.items[lines->parts.count++];
        *part = (line_part){
            .from = projection_between(&query->set->proj, probe->from, probe->to, start),
            .to = projection_between(&query->set->proj, probe->from, probe->to, spans[i].end),
            .distance = (float)(progress->distance + start * length),
            .ink = segment->ink,
            .color = hidden || !spans[i].tint ? color : color_tinted(color, spans[i].tint),
            .hidden = hidden,
            .joined = joined};
        if (i)
            set_edge(part->from_edge, spans[i - 1].exit);
        if (i + 1 < query->spans.count)
            set_edge(part->to_edge, spans[i + 1].entry);
    }
    progress->distance += length;
    return true;
}

static bool trace_segment(line_set *lines, occlusion_query *query, const line_segment *segment,
                          line_progress *progress)
{
    const line_ink *ink = &lines->inks.items[segment->ink];
    const vec3 *screen = query->set->vertices.items;
    occlusion_probe probe = {screen[segment->from],
                             screen[segment->to],
                             {segment->owners[0], segment->owners[1]},
                             segment->yields ? line_ink_depth_bias(ink) : 0};
    if (fabs(probe.to.x - probe.from.x) + fabs(probe.to.y - probe.from.y) < 1e-6)
        return true;
    query->spans.count = 0;
    bool traced = ink->hidden == HIDDEN_LINES_SHOWN
                      ? ARRAY_PUSH(&query->spans, (occlusion_span){.end = 1})
                      : occlusion_trace(query, &probe);
    return traced && add_parts(lines, query, segment, &probe, progress);
}

/// The same for both directions, and for places that differ only by rounding: it hashes the middle,
/// to a 32nd of a pixel.
static uint32_t hash_part(const line_part *part)
{
    double x = floor((part->from.x + part->to.x) * 16 + 0.37),
           y = floor((part->from.y + part->to.y) * 16 + 0.37);
    random_stream mixer = {(uint64_t)(int64_t)maths_clamp(x * 0x1p28 + y, -0x1p62, 0x1p62)};
    return (uint32_t)(random_bits(&mixer) >> 32);
}

static bool same_place(vec3 a, vec3 b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) < 0.01;
}

/// Whether `top` paints over all of `under`.
static bool repeats(const line_set *lines, const line_part *under, const line_part *top)
{
    return (under->color == top->color || color_alpha(top->color) == 255) &&
           (under->hidden || !top->hidden) &&
           lines->inks.items[under->ink].pen.width <= lines->inks.items[top->ink].pen.width &&
           ((same_place(under->from, top->from) && same_place(under->to, top->to)) ||
            (same_place(under->from, top->to) && same_place(under->to, top->from)));
}

/// An edge that is painted twice looks heavier, and jagged.
static bool drop_repeats(line_set *lines)
{
    enum {
        LOOK_AHEAD = 8
    };
    line_part *parts = lines->parts.items;
    key_sorter *sorter = &lines->sorter;
    sorter->entries.count = 0;
    for (uint32_t i = 0; i < lines->parts.count; i++)
        if (lines->inks.items[parts[i].ink].outline &&
            !ARRAY_PUSH(&sorter->entries, (keyed_index){hash_part(&parts[i]), i}))
            return false;
    if (!key_sort(sorter, 32))
        return false;
    const keyed_index *entries = sorter->entries.items;
    size_t count = sorter->entries.count;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count && j <= i + LOOK_AHEAD && entries[j].key == entries[i].key;
             j++)
            if (repeats(lines, &parts[entries[i].index], &parts[entries[j].index]))
                parts[entries[i].index].color = 0;
    return true;
}

/// `first` is the first head whose ink is not before this run's.
static void attach_heads(line_set *lines, line_run *run, size_t first)
{
    for (size_t i = first; i < lines->heads.count && lines->heads.items[i].ink == run->first->ink;
         i++) {
        line_head *head = &lines->heads.items[i];
        bool is_at_end = !run->heads[1] && same_place(head->neck, run->last->to);
        if (is_at_end || same_place(head->neck, run->first->from)) {
            run->heads[is_at_end] = head;
            head->has_shaft = true;
        }
    }
}

/// Traces the heads from *next on whose inks are before `ink`. One that shows though its shaft does
/// not becomes a run by itself. There is room for its part.
static bool finish_heads(line_set *lines, occlusion_query *query, size_t *next, uint32_t ink)
{
    for (; *next < lines->heads.count && lines->heads.items[*next].ink < ink; ++*next) {
        line_head *head = &lines->heads.items[*next];
        if (!line_head_trace(lines, query, head))
            return false;
        if (head->has_shaft || !head->piece_count)
            continue;
        line_part *part = &lines->parts.items[lines->parts.count++];
        *part = (line_part){head->neck, head->neck, .ink = head->ink,
                            .color = color_tinted(lines->inks.items[head->ink].color, head->tint)};
        if (!ARRAY_PUSH(&lines->runs, (line_run){part, part, {NULL, head}, true}))
            return false;
    }
    return true;
}

static bool find_runs(line_set *lines, occlusion_query *query)
{
    size_t count = lines->parts.count, next_head = 0;
    if (!ARRAY_RESERVE(&lines->parts, count + lines->heads.count))
        return false;
    const line_part *parts = lines->parts.items;
    lines->hidden_runs.count = lines->runs.count = 0;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && parts[end].joined && parts[end].color == parts[first].color &&
               parts[end].hidden == parts[first].hidden)
            end++;
        line_run run = {&parts[first], .last = &parts[end - 1]};
        if (!finish_heads(lines, query, &next_head, run.first->ink))
            return false;
        if (!run.first->hidden)
            attach_heads(lines, &run, next_head);
        line_runs *runs = run.first->hidden ? &lines->hidden_runs : &lines->runs;
        if (run.first->color && !ARRAY_PUSH(runs, run))
            return false;
    }
    return finish_heads(lines, query, &next_head, UINT32_MAX);
}

bool line_set_find_parts(line_set *lines, occlusion_query *query)
{
    const line_segment *segments = lines->segments.items;
    line_progress progress = {0};
    for (size_t i = 0; i < lines->segments.count; i++) {
        if (i && (segments[i].from != segments[i - 1].to || segments[i].ink != segments[i - 1].ink))
            progress = (line_progress){0};
        if (!trace_segment(lines, query, &segments[i], &progress))
            return false;
    }
    return drop_repeats(lines) && find_runs(lines, query);
}

static bool add_capsules(line_set *lines, uint32_t strand)
{
    const line_run *run = &lines->runs.items[strand];
    const line_ink *ink = &lines->inks.items[run->first->ink];
    capsule shape = {.radius = (float)maths_min(ink->pen.width / 2, PROJECTION_FARTHEST),
                     .depth_bias = ink->outline ? OUTLINE_DEPTH_BIAS : LINE_DEPTH_BIAS,
                     .strand = strand,
                     .color = run->first->color};
    for (const line_part *part = run->first; part <= run->last; part++) {
        shape.from = part->from;
        shape.to = part->to;
        shape.start = part->distance - run->first->distance;
        shape.length = (float)line_part_length(part);
        if (!ARRAY_PUSH(&lines->finder.capsules, shape))
            return false;
    }
    float length = lines->order.lengths.items[strand] = shape.start + shape.length;
    // A head is painted with the very end of its line.
    for (int end = 0; end < 2; end++) {
        const line_head *head = run->heads[end];
        if (!head)
            continue;
        capsule wide = {
            head->neck,
            head->tip,
            (float)maths_clamp(HEAD_RADIUS * head->length, shape.radius, PROJECTION_FARTHEST),
            shape.depth_bias,
            end ? length : 0,
            0,
            strand,
            shape.color};
        if (!ARRAY_PUSH(&lines->finder.capsules, wide))
            return false;
    }
    return true;
}

static bool order_matters(const line_set *lines, const billboard_set *billboards)
{
    const line_run *runs = lines->runs.items;
    for (size_t i = 1; i < lines->runs.count; i++)
        if (runs[i].first->color != runs[0].first->color)
            return true;
    return lines->runs.count && billboards->dots.count;
}

static bool find_crossings(line_set *lines, const billboard_set *billboards, const projection *proj,
                           double magnification)
{
    uint32_t line_count = (uint32_t)lines->runs.count;
    lines->finder.capsules.count = 0;
    if (!ARRAY_RESIZE(&lines->order.lengths, line_count))
        return false;
    for (uint32_t i = 0; i < line_count; i++)
        if (!add_capsules(lines, i))
            return false;
    for (uint32_t i = 0; i < billboards->dots.count; i++) {
        const screen_billboard *dot = &billboards->sorted.items[billboards->dots.items[i]];
        double radius = dot->radius / magnification;
        capsule disc = {dot->at, dot->at,
                        (float)(radius < PROJECTION_FARTHEST ? radius : PROJECTION_FARTHEST),
                        (float)BILLBOARD_DEPTH_BIAS, .strand = line_count + i};
        if (!ARRAY_PUSH(&lines->finder.capsules, disc))
            return false;
    }
    return crossings_find(&lines->finder, line_count, proj);
}

bool line_set_order(line_set *lines, const billboard_set *billboards, const projection *proj,
                    double magnification)
{
    crossing_finder *finder = &lines->finder;
    finder->crossings.count = 0;
    if (order_matters(lines, billboards) && !find_crossings(lines, billboards, proj, magnification))
        return false;
    if (finder->crossings.count)
        return strand_order_find(&lines->order, (uint32_t)billboards->dots.count,
                                 finder->crossings.items, finder->crossings.count);
    if (!ARRAY_RESIZE(&lines->order.pieces, lines->runs.count))
        return false;
    for (uint32_t i = 0; i < lines->runs.count; i++)
        lines->order.pieces.items[i] = (strand_range){i, -HUGE_VALF, HUGE_VALF};
    return true;
}
