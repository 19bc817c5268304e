#include "collision/algorithms/minkowski.h"

#include "base/compare.h"
#include "base/convex_hull.h"
#include "collision/shapes/convex.h"
#include "collision/shapes/region.h"
#include "collision/shapes/round.h"

void reduce_to_hull(point_list *points, effort *work)
{
    point_list hull = {0};
    if (points->count < 2 || !effort_allocated(work, ARRAY_RESERVE(&hull, 2 * points->count)))
        return;
    hull.count = convex_hull(points->items, points->count, hull.items);
    ARRAY_FREE(points);
    *points = hull;
}

/// Convex parts, each as its hull.
typedef struct {
    ARRAY(point_list) parts;
    double sign;
    effort *work;
} part_list;

static void add_part(void *user, const vec2 *corners, size_t count)
{
    part_list *self = user;
    point_list part = {0};
    for (size_t i = 0; i < count; i++)
        effort_allocated(self->work, ARRAY_PUSH(&part, vec2_scale(corners[i], self->sign)));
    reduce_to_hull(&part, self->work);
    if (part.count == 0 || !effort_allocated(self->work, ARRAY_PUSH(&self->parts, part)))
        ARRAY_FREE(&part);
}

static bool find_parts(const body *shape, double flatness, part_list *out)
{
    body flat = round_flattened(shape, flatness, out->work);
    point_list corners = {0};
    bool is_convex = body_is_convex(&flat);
    if (is_convex) {
        round_corners(&flat, 0, &corners, out->work);
        add_part(out, corners.items, corners.count);
    }
    bool is_found = is_convex || convex_decompose(&flat, add_part, out, out->work);
    ARRAY_FREE(&corners);
    body_free(&flat);
    return is_found;
}

static vec2 side_after(const point_list *part, size_t index)
{
    return vec2_sub(part->items[(index + 1) % part->count], part->items[index % part->count]);
}

/// The sides of a sum of two hulls are those of both, merged in order of direction.
static void add_sum(const point_list *a, const point_list *b, point_list *sum, effort *work)
{
    sum->count = 0;
    for (size_t i = 0, j = 0; a->count && b->count && (i < a->count || j < b->count);) {
        effort_allocated(work,
                         ARRAY_PUSH(sum, vec2_add(a->items[i % a->count], b->items[j % b->count])));
        vec2 first = side_after(a, i), second = side_after(b, j);
        bool first_returns = vec2_compare(first, (vec2){0, 0}) < 0,
             second_returns = vec2_compare(second, (vec2){0, 0}) < 0;
        bool first_leads =
            first_returns != second_returns ? second_returns : vec2_cross(first, second) >= 0;
        if (j == b->count || (i < a->count && first_leads))
            i++;
        else
            j++;
    }
}

static void free_parts(part_list *self)
{
    for (size_t i = 0; i < self->parts.count; i++)
        ARRAY_FREE(&self->parts.items[i]);
    ARRAY_FREE(&self->parts);
}

body minkowski_difference(const body *a, const body *b, double flatness, effort *work)
{
    enum {
        STEPS_A_CORNER = 1000 ///< More than its time, so that the limit on work bounds memory too.
    };
    part_list of_a = {.sign = 1, .work = work}, of_b = {.sign = -1, .work = work};
    edge_list faces = {0};
    point_list sum = {0};
    bool is_found = find_parts(a, flatness, &of_a) && find_parts(b, flatness, &of_b);
    for (size_t i = 0; is_found && i < of_a.parts.count; i++)
        for (size_t j = 0;
             j < of_b.parts.count && effort_spend(work, STEPS_A_CORNER * (int64_t)sum.count); j++) {
            add_sum(&of_a.parts.items[i], &of_b.parts.items[j], &sum, work);
            region_add_face(&faces, sum.items, sum.count, work);
        }
    body difference = region_of_faces(&faces, work);
    ARRAY_FREE(&faces);
    ARRAY_FREE(&sum);
    free_parts(&of_a);
    free_parts(&of_b);
    return difference;
}
