#include "collision/queries/exact.h"

#include "collision/queries/depth.h"
#include "collision/queries/overlap.h"
#include "collision/queries/spin.h"
#include "collision/queries/touch.h"

/// A normal whose other component is no larger than this lies along an axis.
#define AXIS_TOLERANCE 1e-12

/// For a pair that touches, once b has been shifted by its parting move.
static tempera_contact contact_along(const body_pair *parted, vec2 normal)
{
    touch_places places = touch_locate(parted, normal);
    double depth = vec2_length(parted->shift);
    return (tempera_contact){.overlap = depth > 0,
                             .depth = depth,
                             .normal = normal,
                             .on_a = places.on_a,
                             .on_b = places.on_b,
                             .point_count = places.count,
                             .points = {places.points[0], places.points[1]}};
}

static bool overlapping_contact(const body_pair *pair, tempera_contact *out)
{
    body_pair parted = *pair;
    if (!pair_parting_move(pair, &parted.shift))
        return false;
    bool is_parted = vec2_length(parted.shift) > 0;
    tempera_contact contact =
        contact_along(&parted, is_parted ? vec2_unit(parted.shift) : touch_normal(&parted, false));
    for (size_t i = 0; i < COUNT_OF(contact.points); i++)
        contact.points[i] = touch_within_both(&parted, contact.points[i]);
    if (vec2_distance(contact.points[0], contact.points[1]) <= PAIR_SLACK * pair->tolerance)
        contact.point_count = 1;
    *out = contact;
    return true;
}

static tempera_contact separate_contact(const body_pair *pair)
{
    pair_gap gap = pair_nearest(pair, HUGE_VAL);
    if (gap.distance <= pair->tolerance)
        return contact_along(pair, touch_normal(pair, false));
    return (tempera_contact){
        .distance = gap.distance, .normal = gap.normal, .on_a = gap.on_a, .on_b = gap.on_b};
}

bool exact_contact(const body_pair *pair, tempera_contact *out)
{
    if (pair_overlaps(pair))
        return overlapping_contact(pair, out);
    *out = separate_contact(pair);
    return true;
}

tempera_collision collision_at(double time, vec2 point, vec2 normal)
{
    tempera_axis axis = fabs(normal.y) <= AXIS_TOLERANCE   ? TEMPERA_AXIS_X
                        : fabs(normal.x) <= AXIS_TOLERANCE ? TEMPERA_AXIS_Y
                                                           : TEMPERA_AXIS_OBLIQUE;
    return (tempera_collision){
        .hit = true, .time = time, .point = point, .normal = normal, .axis = axis};
}

static double straight_first_contact(const body_pair *pair, double interval)
{
    vec2 drift = vec2_sub(pair->b->velocity, pair->a->velocity);
    double speed = vec2_length(drift);
    if (speed == 0)
        return HUGE_VAL;
    double travel = pair_travel(pair, vec2_unit(drift), 0, speed * interval);
    if (travel < HUGE_VAL)
        return maths_min(travel / speed, interval);
    body_pair at_end = pair_shifted(pair, vec2_scale(drift, interval));
    return pair_touches(&at_end) ? interval : HUGE_VAL;
}

static tempera_collision first_collision(const body_pair *pair, double interval)
{
    bool spins = pair->a->spin != 0 || pair->b->spin != 0;
    double time = pair_touches(pair) ? 0
                  : spins            ? spin_first_contact(pair, interval)
                                     : straight_first_contact(pair, interval);
    if (time == HUGE_VAL)
        return (tempera_collision){0};
    moment then;
    moment_at(&then, pair, time);
    vec2 normal = touch_normal(&then.pair, true);
    vec2 point = touch_locate(&then.pair, normal).on_a;
    moment_free(&then, pair);
    return collision_at(time, vec2_step(point, pair->a->velocity, time), normal);
}

bool exact_collision(const body_pair *pair, double interval, tempera_collision *out)
{
    tempera_contact contact;
    if (!pair_overlaps(pair))
        *out = first_collision(pair, interval);
    else if (overlapping_contact(pair, &contact))
        *out = collision_at(0, contact.points[0], contact.normal);
    else
        return false;
    return true;
}
