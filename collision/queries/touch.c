#include "collision/queries/touch.h"

typedef struct {
    feature parts;
    edge_foot foot;
    vec2 point; ///< On the outline of a.
} touch;

typedef struct {
    pair_search search;
    double reach;
} touch_search;

static double slack_of(const body_pair *pair)
{
    return 2 * PAIR_SLACK * pair->tolerance;
}

static void touch_search_begin(touch_search *touches, const body_pair *pair)
{
    touches->reach = pair->radius + slack_of(pair);
    pair_search_begin(&touches->search, pair, moves_within(touches->reach));
}

static bool touch_search_next(touch_search *touches, touch *out)
{
    while (pair_search_feature(&touches->search, &out->parts)) {
        vec2 corner = out->parts.corner->from;
        out->foot = edge_nearest(out->parts.side, corner);
        if (out->foot.distance > touches->reach)
            continue;
        out->point = vec2_step(out->parts.sense > 0 ? out->foot.point : corner, out->foot.away,
                               out->parts.sense * touches->search.pair->a->radius);
        return true;
    }
    return false;
}

vec2 body_velocity_at(const body *shape, vec2 point)
{
    return vec2_step(shape->velocity, vec2_perpendicular(vec2_sub(point, shape->center)),
                     maths_radians(shape->spin));
}

static vec2 approach_at(const body_pair *pair, vec2 point)
{
    return vec2_sub(body_velocity_at(pair->a, point),
                    body_velocity_at(pair->b, vec2_sub(point, pair->shift)));
}

enum {
    LEFT = 1,
    RIGHT = 2
};

static unsigned hand_of(vec2 point, const edge *path, double tolerance)
{
    double height = edge_height(path, point);
    return height > tolerance ? RIGHT : height < -tolerance ? LEFT : 0;
}

/// Whether, wherever they touch, each body keeps to its own side of the line of motion; or both lie
/// along that line, and meet end on.
static bool find_normal_of_path(const body_pair *pair, vec2 heading, vec2 *normal)
{
    unsigned of_a = 0, of_b = 0;
    double slack = slack_of(pair);
    touch_search touches;
    touch_search_begin(&touches, pair);
    for (touch found; touch_search_next(&touches, &found);) {
        const edge *corner = found.parts.corner, *side = found.parts.side;
        edge path = {.from = corner->from, .along = heading};
        unsigned of_corner =
            hand_of(corner->before, &path, slack) | hand_of(corner->to, &path, slack);
        unsigned of_side = hand_of(side->from, &path, slack) | hand_of(side->to, &path, slack);
        of_a |= found.parts.sense > 0 ? of_side : of_corner;
        of_b |= found.parts.sense > 0 ? of_corner : of_side;
    }
    if ((of_a & of_b) || of_a == (LEFT | RIGHT) || of_b == (LEFT | RIGHT))
        return false;
    bool b_is_left = of_b == LEFT || of_a == RIGHT;
    *normal = of_a || of_b ? vec2_scale(vec2_perpendicular(heading), b_is_left ? 1 : -1) : heading;
    return true;
}

vec2 touch_normal(const body_pair *pair, bool moving)
{
    bool is_round = pair->radius > slack_of(pair);
    vec2 heading = vec2_unit(vec2_sub(pair->a->velocity, pair->b->velocity));
    bool goes_straight =
        moving && pair->a->spin == 0 && pair->b->spin == 0 && !vec2_equal(heading, (vec2){0, 0});
    vec2 best = {1, 0};
    if (!is_round && goes_straight && find_normal_of_path(pair, heading, &best))
        return best;

    double best_merit = -HUGE_VAL;
    touch_search touches;
    touch_search_begin(&touches, pair);
    for (touch found; touch_search_next(&touches, &found);) {
        const feature *parts = &found.parts;
        if (!is_round && !edge_can_rest_on(parts->corner, parts->side, slack_of(pair)))
            continue;
        vec2 normal =
            vec2_scale(is_round ? found.foot.away : edge_outward(parts->side), parts->sense);
        double merit = moving ? vec2_dot(normal, approach_at(pair, found.point)) : 0;
        if (merit > best_merit) {
            best = normal;
            best_merit = merit;
        }
    }
    return best;
}

/// A corner pokes a side; of two corners, the sharper does.
static bool b_pokes(const body_pair *pair, const touch *found)
{
    return found->foot.at_end ? pair->b->radius <= pair->a->radius : found->parts.sense > 0;
}

static bool lies_on(const body_pair *pair, const body *shape, vec2 point)
{
    return fabs(body_nearest(shape, point, pair->work).distance - shape->radius) <= slack_of(pair);
}

static bool lies_on_both(const body_pair *pair, vec2 point)
{
    return lies_on(pair, pair->a, point) && lies_on(pair, pair->b, vec2_sub(point, pair->shift));
}

void touch_list(const body_pair *pair, point_list *out)
{
    touch_search touches;
    touch_search_begin(&touches, pair);
    for (touch found; touch_search_next(&touches, &found);)
        effort_allocated(pair->work, ARRAY_PUSH(out, found.point));
}

touch_places touch_locate(const body_pair *pair, vec2 normal)
{
    touch_places places = {0};
    vec2 ends[2] = {{0, 0}, {0, 0}};
    touch_search touches;
    touch_search_begin(&touches, pair);
    for (touch found; touch_search_next(&touches, &found); places.count = 1)
        for (size_t i = 0; i < 2; i++) {
            double beyond = vec2_cross(normal, vec2_sub(found.point, ends[i])) * (i ? 1 : -1);
            if (places.count > 0 && beyond <= slack_of(pair))
                continue;
            ends[i] = found.point;
            places.points[i] = b_pokes(pair, &found) ? vec2_sub(ends[i], pair->shift) : ends[i];
        }
    if (vec2_distance(ends[0], ends[1]) > 2 * slack_of(pair))
        places.count = 2;
    vec2 middle = vec2_mix(ends[0], ends[1], 0.5);
    places.on_a = places.count == 2 && lies_on_both(pair, middle) ? middle : ends[0];
    places.on_b = vec2_sub(places.on_a, pair->shift);
    return places;
}

static bool holds(const body_pair *pair, const body *shape, vec2 point)
{
    return body_nearest(shape, point, pair->work).distance <= shape->radius + slack_of(pair) ||
           body_encloses(shape, point, pair->work);
}

static bool both_hold(const body_pair *pair, vec2 point)
{
    return holds(pair, pair->a, point) && holds(pair, pair->b, point);
}

/// Of the places where two edges cross or a corner lies on an edge; `point` if there is none.
static vec2 nearest_meeting(const body_pair *pair, vec2 point)
{
    vec2 best = point;
    double least = HUGE_VAL;
    pair_search search;
    pair_search_begin(&search, pair, moves_within(pair->tolerance));
    for (feature found; pair_search_feature(&search, &found);) {
        vec2 place = found.corner->from;
        if (edges_cross(found.corner, found.side, pair->tolerance)) {
            double start = edge_height(found.side, place);
            place = vec2_mix(place, found.corner->to,
                             start / (start - edge_height(found.side, found.corner->to)));
        } else if (edge_nearest(found.side, place).distance > slack_of(pair)) {
            continue;
        }
        if (vec2_distance(place, point) < least) {
            least = vec2_distance(place, point);
            best = place;
        }
    }
    return best;
}

/// Between the cores, where they meet, or else a corner of the one that lies inside the other.
static vec2 any_in_both(const body_pair *pair, vec2 near)
{
    pair_gap gap = pair_nearest(pair, HUGE_VAL);
    const vec2 places[] = {
        vec2_step(gap.on_a, gap.normal, maths_min(gap.distance + pair->b->radius, 0)),
        nearest_meeting(pair, near), body_edges(pair->a)->from};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (both_hold(pair, places[i]))
            return places[i];
    return body_edges(pair->b)->from;
}

/// Where the way from `inside` to `outside` leaves one of the bodies, by bisection.
static vec2 last_in_both(const body_pair *pair, vec2 inside, vec2 outside)
{
    while (vec2_distance(inside, outside) > pair->tolerance && effort_spend(pair->work, 1)) {
        vec2 middle = vec2_mix(inside, outside, 0.5);
        *(both_hold(pair, middle) ? &inside : &outside) = middle;
    }
    return inside;
}

vec2 touch_within_both(const body_pair *parted, vec2 point)
{
    body_pair pair = pair_shifted(parted, (vec2){0, 0});
    if (both_hold(&pair, point))
        return point;
    vec2 partner = vec2_step(point, parted->shift, lies_on(&pair, pair.a, point) ? -1 : 1);
    if (both_hold(&pair, partner))
        return partner;
    if (pair_is_swollen(&pair))
        return last_in_both(&pair, any_in_both(&pair, point), point);
    if (pair.a->count > 1 && pair.b->count > 1)
        return nearest_meeting(&pair, point);
    const body *disc = pair.a->count == 1 ? pair.a : pair.b;
    edge_foot foot = body_nearest(disc == pair.a ? pair.b : pair.a, disc->few->from, pair.work);
    return vec2_step(disc->few->from, foot.away, -maths_min(foot.distance, disc->radius));
}
