#include "renderer/path/morph.h"

#include "base/compare.h"
#include "base/status.h"

static const double TOLERANCE = 0.03; ///< In pixels, for flattening curves.

enum {
    SAMPLES = 64 ///< Along each contour, for choosing where it starts.
};

static morph_contour measure(const contour_set *set, contour range)
{
    morph_contour found = {.range = range};
    const vec2 *points = set->points.items + range.first;
    vec2 moment = {0, 0};
    for (uint32_t i = 0; i < range.count; i++) {
        vec2 here = points[i], next = points[(i + 1) % range.count];
        double edge = range.closed || i + 1 < range.count ? vec2_distance(next, here) : 0;
        found.length += edge;
        found.area += vec2_cross(vec2_sub(here, points[0]), vec2_sub(next, points[0])) / 2;
        moment = vec2_step(moment, vec2_mix(here, next, 0.5), edge);
    }
    found.center = found.length > 0 ? vec2_scale(moment, 1 / found.length) : points[0];
    return found;
}

static int compare_contours(const void *first, const void *second)
{
    const morph_contour *a = first, *b = second;
    if ((a->area < 0) != (b->area < 0))
        return a->area < 0 ? 1 : -1;
    if (a->length != b->length)
        return a->length < b->length ? 1 : -1;
    return COMPARE(a->range.first, b->range.first);
}

/// Turns the contours so that the largest runs clockwise, and sorts them.
static void orient(morph_side *side, bool has_holes)
{
    double largest = 0;
    for (size_t i = 0; i < side->contours.count; i++)
        if (fabs(side->contours.items[i].area) > fabs(largest))
            largest = side->contours.items[i].area;
    side->outer_count = 0;
    for (size_t i = 0; i < side->contours.count; i++) {
        morph_contour *each = &side->contours.items[i];
        each->is_reversed = (has_holes ? largest : each->area) < 0;
        each->area = each->is_reversed ? -each->area : each->area;
        side->outer_count += !(each->area < 0);
    }
    ARRAY_SORT(&side->contours, compare_contours);
}

static tempera_status prepare(morph_side *side, path_view outline, bool has_holes)
{
    // Curves far outside any picture are flattened coarsely, which bounds the work.
    const box2 seen = {{-1e5, -1e5}, {1e5, 1e5}};
    TRY(flatten_path(outline, TOLERANCE, seen, &side->polygons));
    side->box = path_bounds(outline);
    side->contours.count = 0;
    for (size_t i = 0; i < side->polygons.contours.count; i++) {
        morph_contour each = measure(&side->polygons, side->polygons.contours.items[i]);
        if (isfinite(each.length + each.area))
            TRY(status_of_memory(ARRAY_PUSH(&side->contours, each)));
    }
    orient(side, has_holes);
    return TEMPERA_OK;
}

/// Walks along a contour, round and round if it is closed. Distances are fractions of its length.
typedef struct {
    const vec2 *points;
    morph_contour shape;
    uint32_t corner;            ///< The number passed.
    double passed, next_corner; ///< The distances of the corners behind and ahead.
} walker;

static vec2 corner_at(const walker *walk, uint32_t index)
{
    uint32_t count = walk->shape.range.count;
    index = walk->shape.range.closed ? index % count : index < count ? index : count - 1;
    return walk->points[walk->shape.is_reversed ? count - 1 - index : index];
}

static void find_next_corner(walker *walk)
{
    bool has_ended = !walk->shape.range.closed && walk->corner + 1 >= walk->shape.range.count;
    double edge = vec2_distance(corner_at(walk, walk->corner + 1), corner_at(walk, walk->corner));
    walk->next_corner = has_ended || !(walk->shape.length > 0)
                            ? HUGE_VAL
                            : walk->passed + edge / walk->shape.length;
}

static walker walker_of(const morph_side *side, morph_contour shape)
{
    walker walk = {side->polygons.points.items + shape.range.first, .shape = shape};
    find_next_corner(&walk);
    return walk;
}

/// The distance must not be less than the last one asked for.
static vec2 walk_to(walker *walk, double distance)
{
    while (walk->next_corner <= distance) {
        walk->corner++;
        walk->passed = walk->next_corner;
        find_next_corner(walk);
    }
    return vec2_mix(corner_at(walk, walk->corner), corner_at(walk, walk->corner + 1),
                    (distance - walk->passed) / (walk->next_corner - walk->passed));
}

static void sample(walker walk, vec2 samples[SAMPLES])
{
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = vec2_sub(walk_to(&walk, (i + 0.5) / SAMPLES), walk.shape.center);
}

/// The greater this is, the less the squared distances that the samples move.
static double correlation(const vec2 *from, const vec2 *to, int shift)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += vec2_dot(from[i], to[(i + shift + SAMPLES) % SAMPLES]);
    return sum;
}

/// How far along `to` the start of `from` is best matched, and in *score, how well.
static double best_start(walker from, walker to, double *score)
{
    vec2 from_samples[SAMPLES], to_samples[SAMPLES];
    sample(from, from_samples);
    sample(to, to_samples);
    int best = 0;
    *score = correlation(from_samples, to_samples, 0);
    if (!to.shape.range.closed)
        return 0;
    for (int shift = 1; shift < SAMPLES; shift++) {
        double tried = correlation(from_samples, to_samples, shift);
        best = tried > *score ? shift : best;
        *score = maths_max(*score, tried);
    }
    // The peak of a parabola through its neighbours, so that moving shapes do not jitter.
    double before = correlation(from_samples, to_samples, best - 1);
    double after = correlation(from_samples, to_samples, best + 1);
    double bend = 2 * *score - before - after;
    double between = bend > 0 ? maths_clamp((after - before) / (2 * bend), -0.5, 0.5) : 0;
    return maths_mod((best + between) / SAMPLES, 1);
}

/// Stops at every corner of either, so that both keep theirs. `to` is walked from `start`.
static void blend_walks(walker from, walker to, double start, double fraction, path_builder *out)
{
    bool is_closed = from.shape.range.closed && to.shape.range.closed;
    double distance = 0, shifted = start;
    path_move(out, vec2_mix(walk_to(&from, 0), walk_to(&to, start), fraction));
    while (distance < 1) {
        bool is_to_next = to.next_corner - start < from.next_corner;
        distance = maths_min(1, is_to_next ? to.next_corner - start : from.next_corner);
        shifted =
            is_to_next && distance < 1 ? to.next_corner : maths_max(shifted, start + distance);
        vec2 point = vec2_mix(walk_to(&from, distance), walk_to(&to, shifted), fraction);
        if (distance < 1 || !is_closed)
            path_line(out, point);
    }
    if (is_closed)
        path_close(out);
}

static void blend_pair(const morph_side *from_side, morph_contour from, const morph_side *to_side,
                       morph_contour to, double fraction, path_builder *out)
{
    if (from.range.closed && !to.range.closed) {
        blend_pair(to_side, to, from_side, from, 1 - fraction, out);
        return;
    }
    double score, other_score;
    walker first = walker_of(from_side, from), second = walker_of(to_side, to);
    double start = best_start(first, second, &score);
    // An open line has no inside, so it may run either way.
    if (!from.range.closed) {
        from.is_reversed = !from.is_reversed;
        double other_start = best_start(walker_of(from_side, from), second, &other_score);
        if (other_score > score) {
            first = walker_of(from_side, from);
            start = other_start;
        }
    }
    blend_walks(first, second, start, fraction, out);
}

/// Toward the point that has the same place in the other outline's box.
static void shrink(const morph_side *side, morph_contour shape, box2 other, double fraction,
                   path_builder *out)
{
    vec2 size = box2_size(side->box), within = vec2_sub(shape.center, side->box.low);
    vec2 goal = {maths_mix(other.low.x, other.high.x, size.x > 0 ? within.x / size.x : 0.5),
                 maths_mix(other.low.y, other.high.y, size.y > 0 ? within.y / size.y : 0.5)};
    if (box2_is_empty(other))
        goal = shape.center;
    walker walk = walker_of(side, shape);
    for (uint32_t i = 0; i < shape.range.count; i++)
        (i ? path_line : path_move)(out, vec2_mix(corner_at(&walk, i), goal, fraction));
    if (shape.range.closed)
        path_close(out);
}

static void blend_class(const path_morpher *work, bool holes, double fraction, path_builder *out)
{
    const morph_side *from = &work->from, *to = &work->to;
    size_t a = holes ? from->outer_count : 0,
           a_end = holes ? from->contours.count : from->outer_count;
    size_t b = holes ? to->outer_count : 0, b_end = holes ? to->contours.count : to->outer_count;
    for (; a < a_end && b < b_end; a++, b++)
        blend_pair(from, from->contours.items[a], to, to->contours.items[b], fraction, out);
    for (; a < a_end; a++)
        shrink(from, from->contours.items[a], to->box, fraction, out);
    for (; b < b_end; b++)
        shrink(to, to->contours.items[b], from->box, 1 - fraction, out);
}

tempera_status path_morph(path_morpher *work, path_view from, path_view to, bool has_holes,
                          double fraction, path_builder *out)
{
    TRY(prepare(&work->from, from, has_holes));
    TRY(prepare(&work->to, to, has_holes));
    blend_class(work, false, fraction, out);
    blend_class(work, true, fraction, out);
    return path_status(out);
}

void path_morpher_free(path_morpher *work)
{
    contour_set_free(&work->from.polygons);
    contour_set_free(&work->to.polygons);
    ARRAY_FREE(&work->from.contours);
    ARRAY_FREE(&work->to.contours);
}
