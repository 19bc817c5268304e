#include "renderer/visibility/lines/crossings.h"

enum {
    MAX_PAIRS = 40000000,
    MAX_CROSSINGS = 1000000,
};

/// Pixels beyond its edge that antialiasing carries a shape.
static const double FRINGE = 0.5;

/// Pixels by which a crossing is longer than the overlap, so that the joint where a line is cut
/// lies clear of it.
static const double JOINT_ROOM = 1.5;

/// Things in one plane that pass near each other on screen differ in depth by their distance times
/// the plane's slope. This allows for a plane seen from 18 degrees above it.
static const double STEEPEST_PLANE = 3;

/// Segments at a smaller angle count as parallel. They part by a pixel in a million.
static const double PARALLEL_SINE = 1e-6;

/// The fraction of the way along a capsule that is nearest to a point.
static double nearest_along(const capsule *shape, vec3 point)
{
    vec2 run = vec2_sub(screen_xy(shape->to), screen_xy(shape->from));
    double reach = vec2_dot(run, vec2_sub(screen_xy(point), screen_xy(shape->from)));
    return reach > 0 ? maths_min(reach / vec2_dot(run, run), 1) : 0;
}

static vec2 point_along(const capsule *shape, double fraction)
{
    return vec2_mix(screen_xy(shape->from), screen_xy(shape->to), fraction);
}

/// Where two capsules' axes come closest on screen, as fractions of the way along each.
typedef struct {
    double a, b, distance;
} approach;

static approach closest_approach(const capsule *a, const capsule *b)
{
    vec2 first = vec2_sub(screen_xy(a->to), screen_xy(a->from));
    vec2 second = vec2_sub(screen_xy(b->to), screen_xy(b->from));
    vec2 between = vec2_sub(screen_xy(b->from), screen_xy(a->from));
    double turn = vec2_cross(first, second);
    // For segments along one line, both terms of each quotient are only rounding error.
    if (turn * turn >
        PARALLEL_SINE * PARALLEL_SINE * vec2_dot(first, first) * vec2_dot(second, second)) {
        approach met = {vec2_cross(between, second) / turn, vec2_cross(between, first) / turn, 0};
        if (met.a >= 0 && met.a <= 1 && met.b >= 0 && met.b <= 1)
            return met;
    }
    // Segments that do not cross are closest at an end of one of them.
    approach ends[] = {{0, nearest_along(b, a->from), 0},
                       {1, nearest_along(b, a->to), 0},
                       {nearest_along(a, b->from), 0, 0},
                       {nearest_along(a, b->to), 1, 0}};
    size_t best = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ends[i].distance = vec2_distance(point_along(a, ends[i].a), point_along(b, ends[i].b));
        best = ends[i].distance < ends[best].distance ? i : best;
    }
    return ends[best];
}

/// Narrows a range of fractions to where a quantity that runs from `from` to `to` is within limits.
static vec2 keep_between(vec2 range, double from, double to, double low, double high)
{
    if (fabs(to - from) < 1e-9)
        return range;
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    return (vec2){maths_max(range.x, maths_min(a, b)), maths_min(range.y, maths_max(a, b))};
}

/// The part of `shape` within the box that reaches so far around the axis of `other`.
static strand_range range_near(const capsule *shape, const capsule *other, double reach)
{
    vec2 origin = screen_xy(other->from), run = vec2_sub(screen_xy(other->to), origin);
    vec2 from = vec2_sub(screen_xy(shape->from), origin);
    vec2 to = vec2_sub(screen_xy(shape->to), origin);
    double length = vec2_length(run);
    vec2 along = vec2_unit(length > 0 ? run : vec2_sub(to, from)), range = {0, 1};
    range = keep_between(range, vec2_cross(along, from), vec2_cross(along, to), -reach, reach);
    range = keep_between(range, vec2_dot(along, from), vec2_dot(along, to), -reach, length + reach);
    return (strand_range){shape->strand, (float)(shape->start + range.x * shape->length),
                          (float)(shape->start + range.y * shape->length)};
}

/// A quick test, for the many shapes in the box of a long slanting line: whether all of `shape` is
/// well beyond `reach` of that line.
static bool lies_to_one_side(const capsule *shape, const capsule *line, double reach)
{
    vec2 origin = screen_xy(line->from), run = vec2_sub(screen_xy(line->to), origin);
    double from = vec2_cross(run, vec2_sub(screen_xy(shape->from), origin));
    double to = vec2_cross(run, vec2_sub(screen_xy(shape->to), origin));
    double limit = reach * (fabs(run.x) + fabs(run.y));
    return maths_min(from, to) > limit || maths_max(from, to) < -limit;
}

static bool try_pair(crossing_finder *finder, const capsule *a, const capsule *b,
                     const projection *proj)
{
    double reach = (double)a->radius + b->radius + FRINGE;
    if (lies_to_one_side(b, a, reach))
        return true;
    approach near = closest_approach(a, b);
    if (!(near.distance < reach))
        return true;
    double a_depth = projection_between(proj, a->from, a->to, near.a).z;
    double b_depth = projection_between(proj, b->from, b->to, near.b).z;
    double tie = maths_max(a->depth_bias, b->depth_bias) + STEEPEST_PLANE * near.distance;
    crossing found = {range_near(a, b, reach + JOINT_ROOM), range_near(b, a, reach + JOINT_ROOM),
                      (float)near.distance,
                      (float)(maths_max(a_depth, b_depth) - proj->target_depth),
                      b_depth - a_depth > tie * projection_pixel_at(proj, a_depth)};
    return ARRAY_PUSH(&finder->crossings, found);
}

typedef struct {
    uint32_t first_dot;
    const projection *proj;
    size_t pairs; ///< Considered so far.
} search;

static bool search_cell(crossing_finder *finder, search *job, uint32_t column, uint32_t row)
{
    const screen_grid *grid = &finder->grid;
    const uint32_t *start = grid->starts.items + screen_grid_cell(grid, column, row);
    const capsule *all = finder->capsules.items;
    for (uint32_t i = start[0]; i < start[1]; i++) {
        uint32_t a = grid->members.items[i];
        if (all[a].strand >= job->first_dot || job->pairs > MAX_PAIRS ||
            finder->crossings.count > MAX_CROSSINGS)
            break;
        job->pairs += start[1] - i;
        for (uint32_t j = i + 1; j < start[1]; j++) {
            uint32_t b = grid->members.items[j];
            if (is_first_shared_cell(grid->spans.items[a], grid->spans.items[b], column, row) &&
                extents_meet(&finder->extents.items[a], &finder->extents.items[b]) &&
                all[b].color != all[a].color && !try_pair(finder, &all[a], &all[b], job->proj))
                return false;
        }
    }
    return true;
}

static bool index_capsules(crossing_finder *finder)
{
    size_t count = finder->capsules.count;
    if (!ARRAY_RESIZE(&finder->extents, count) || !ARRAY_RESIZE(&finder->indices, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const capsule *shape = &finder->capsules.items[i];
        finder->extents.items[i] =
            extent_around(screen_xy(shape->from), screen_xy(shape->to), shape->radius + FRINGE / 2);
        finder->indices.items[i] = (keyed_index){.index = i};
    }
    return screen_grid_build(&finder->grid, finder->extents.items, finder->indices.items, count);
}

static int compare_crossings(const void *first, const void *second)
{
    const crossing *a = first, *b = second;
    const double keys[][2] = {{a->earlier.strand, b->earlier.strand},
                              {a->later.strand, b->later.strand},
                              {a->earlier.start, b->earlier.start},
                              {a->later.start, b->later.start},
                              {a->earlier.end, b->earlier.end},
                              {a->later.end, b->later.end},
                              {a->distance, b->distance},
                              {a->depth, b->depth},
                              {a->earlier_is_nearer, b->earlier_is_nearer}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static bool ranges_touch(strand_range a, strand_range b)
{
    return a.strand == b.strand && a.start <= b.end + JOINT_ROOM && b.start <= a.end + JOINT_ROOM;
}

static strand_range range_union(strand_range a, strand_range b)
{
    return (strand_range){a.strand, a.start < b.start ? a.start : b.start,
                          a.end > b.end ? a.end : b.end};
}

/// Adds `next` to `last` if they are one place. Where two curves cross, many of their segments
/// overlap, and the pair that comes closest decides for all.
static bool join_crossings(crossing *last, const crossing *next)
{
    bool twists = last->distance == 0 && next->distance == 0 &&
                  last->earlier_is_nearer != next->earlier_is_nearer;
    if (twists || !ranges_touch(last->earlier, next->earlier) ||
        !ranges_touch(last->later, next->later))
        return false;
    crossing joined = next->distance < last->distance ? *next : *last;
    joined.earlier = range_union(last->earlier, next->earlier);
    joined.later = range_union(last->later, next->later);
    *last = joined;
    return true;
}

static void join_neighbors(crossing_finder *finder)
{
    enum {
        LOOK_BACK = 4 ///< A strand may pass one place of another several times.
    };
    crossing *all = finder->crossings.items;
    size_t kept = 0;
    qsort(all, finder->crossings.count, sizeof *all, compare_crossings);
    for (size_t i = 0; i < finder->crossings.count; i++) {
        bool is_joined = false;
        for (size_t back = 1; !is_joined && back <= LOOK_BACK && back <= kept; back++)
            is_joined = join_crossings(&all[kept - back], &all[i]);
        if (!is_joined)
            all[kept++] = all[i];
    }
    finder->crossings.count = kept;
}

bool crossings_find(crossing_finder *finder, uint32_t first_dot, const projection *proj)
{
    search job = {first_dot, proj, 0};
    finder->crossings.count = 0;
    if (!index_capsules(finder))
        return false;
    for (uint32_t row = 0; row < finder->grid.rows.count; row++)
        for (uint32_t column = 0; column < finder->grid.columns.count; column++)
            if (!search_cell(finder, &job, column, row))
                return false;
    bool needs_order = false;
    for (size_t i = 0; i < finder->crossings.count; i++)
        needs_order |= finder->crossings.items[i].earlier_is_nearer;
    if (needs_order)
        join_neighbors(finder);
    else
        finder->crossings.count = 0;
    return true;
}

void crossing_finder_free(crossing_finder *finder)
{
    ARRAY_FREE(&finder->capsules);
    ARRAY_FREE(&finder->crossings);
    ARRAY_FREE(&finder->extents);
    ARRAY_FREE(&finder->indices);
    screen_grid_free(&finder->grid);
}
