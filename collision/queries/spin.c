// Conservative advancement (Mirtich, 1996): time advances by steps in which no corner can reach a
// side. Seen from the side, a corner has a known velocity and a bounded acceleration, so their gap
// stays above a parabola; the step ends where that parabola does. Steps shrink quadratically toward
// a hit, and cannot jump a graze.
#include "collision/queries/spin.h"

#include <float.h>

#include "collision/queries/overlap.h"
#include "collision/queries/touch.h"

enum {
    STEPS_A_MOMENT = 100 ///< What turning both bodies costs, in steps of effort.
};

static vec2 drift_of(const body_pair *pair)
{
    return vec2_sub(pair->b->velocity, pair->a->velocity);
}

static double outline_speed(const body *shape)
{
    return shape->spin == 0 ? 0 : maths_radians(fabs(shape->spin)) * body_spin_disc(shape).radius;
}

void moment_at(moment *out, const body_pair *start, double time)
{
    out->a = body_turned(start->a, time, start->work);
    out->b = body_turned(start->b, time, start->work);
    out->pair = pair_shifted(start, vec2_scale(drift_of(start), time));
    out->pair.a = &out->a;
    out->pair.b = &out->b;
    // The time itself is rounded, and fast outlines cover some distance in that error.
    out->pair.tolerance +=
        2 * DBL_EPSILON * time * (outline_speed(start->a) + outline_speed(start->b));
}

void moment_free(moment *then, const body_pair *start)
{
    body_free_turned(&then->a, start->a);
    body_free_turned(&then->b, start->b);
}

/// How a corner moves with respect to a side.
typedef struct {
    double gap, rate;
    double max_acceleration; ///< Bounds the corner's acceleration, for as long as `horizon`.
    double horizon;
    vec2 away;
} approach;

static approach approach_of(const body_pair *pair, feature parts)
{
    const body *mover = parts.sense > 0 ? pair->b : pair->a;
    const body *frame = parts.sense > 0 ? pair->a : pair->b;
    vec2 corner = parts.corner->from, unshifted = vec2_sub(corner, pair->shift);
    vec2 in_mover = parts.sense > 0 ? unshifted : corner;
    vec2 in_frame = parts.sense > 0 ? corner : unshifted;
    vec2 velocity = vec2_sub(body_velocity_at(mover, in_mover), body_velocity_at(frame, in_frame));
    edge_foot foot = edge_nearest(parts.side, corner);

    vec2 arm = mover->spin == 0 ? (vec2){0, 0} : vec2_sub(in_mover, mover->center);
    double orbit = vec2_distance(vec2_sub(in_frame, arm), frame->center);
    double turn = maths_radians(fabs(frame->spin));
    double twist = maths_radians(mover->spin - frame->spin);
    // Centrifugal, with the orbit growing for a radian; Coriolis; and the corner's own circling.
    double max_acceleration = turn * turn * orbit + 3 * turn * vec2_length(drift_of(pair)) +
                              twist * twist * vec2_length(arm);
    return (approach){foot.distance - pair->radius, vec2_dot(foot.away, velocity), max_acceleration,
                      turn > 0 ? 1 / turn : HUGE_VAL, foot.away};
}

/// The time that it must take for the gap to shrink by `loss`.
static double time_to_lose(approach motion, double loss)
{
    double root = sqrt(motion.rate * motion.rate + 2 * motion.max_acceleration * loss);
    if (motion.rate < 0)
        return maths_min(2 * loss / (root - motion.rate), motion.horizon);
    return motion.max_acceleration > 0
               ? maths_min((root + motion.rate) / motion.max_acceleration, motion.horizon)
               : motion.horizon;
}

typedef struct {
    approach nearest;
    double safe_time;
} outlook;

/// The safe time is that in which no gap loses more than `fraction` of itself.
static outlook look_ahead(const body_pair *pair, double fraction)
{
    outlook view = {.nearest.gap = HUGE_VAL, .safe_time = HUGE_VAL};
    pair_search search;
    pair_search_begin(&search, pair, moves_within(HUGE_VAL));
    for (feature parts; pair_search_feature(&search, &parts);) {
        approach motion = approach_of(pair, parts);
        if (motion.gap < view.nearest.gap)
            view.nearest = motion;
        double loss = fraction * maths_max(motion.gap, 0);
        view.safe_time = maths_min(view.safe_time, time_to_lose(motion, loss));
        effort_spend(pair->work, 2);
    }
    return view;
}

/// The time from a gap within the tolerance to the contact itself. For a graze that is the bottom
/// of the gap's curve, which is still a long way off.
static double time_left(const body_pair *start, double time, approach last, double tolerance)
{
    if (last.rate >= 0)
        return 0;
    double straight = maths_max(last.gap, 0) / -last.rate;
    if (last.rate * last.rate > 4 * last.max_acceleration * tolerance)
        return straight;

    double probe = sqrt(tolerance / last.max_acceleration);
    moment later;
    moment_at(&later, start, time + probe);
    approach next = look_ahead(&later.pair, 1).nearest;
    moment_free(&later, start);
    double rate = vec2_dot(next.away, last.away) < 0 ? -next.rate : next.rate;
    double curve = (rate - last.rate) / probe;
    bool grazes = last.rate * last.rate <= 2 * curve * (last.gap + tolerance);
    return grazes && curve > 0 ? -last.rate / curve : maths_min(straight, probe);
}

/// The time until the circles that the bodies spin in touch, however many turns that is.
static double time_out_of_reach(const body_pair *start, double time, double interval)
{
    body a = body_spin_disc(start->a), b = body_spin_disc(start->b);
    body_pair discs = pair_of(&a, &b, start->work);
    vec2 drift = drift_of(start);
    discs.shift = vec2_scale(drift, time);
    if (pair_touches(&discs) || pair_overlaps(&discs))
        return 0;
    double speed = vec2_length(drift);
    if (speed == 0)
        return HUGE_VAL;
    double most = speed * (interval - time) + discs.tolerance;
    return pair_travel(&discs, vec2_unit(drift), 0, most) / speed;
}

/// The time after which both bodies look the same again.
static double common_period(const body_pair *pair)
{
    double larger = fabs(pair->a->spin), smaller = fabs(pair->b->spin);
    while (smaller > 0) {
        double rest = fmod(larger, smaller);
        larger = smaller;
        smaller = rest;
    }
    return 180 / larger; // Every shape that can spin looks the same after half a turn.
}

/// Rects that interlock like gears may never meet. Whatever gap they keep through one period, only
/// their drift can close; this is the time that it needs.
static double time_interlocked(const body_pair *start, double time, double period)
{
    body a = *start->a, b = *start->b;
    a.velocity = b.velocity = (vec2){0, 0};
    body_pair anchored = pair_of(&a, &b, start->work);
    double least = HUGE_VAL;
    for (double phase = 0; phase < period && effort_spend(start->work, STEPS_A_MOMENT);) {
        moment now;
        moment_at(&now, &anchored, phase);
        now.pair.shift = vec2_scale(drift_of(start), time);
        outlook view = look_ahead(&now.pair, 0.5);
        bool meet = view.nearest.gap <= PAIR_SLACK * now.pair.tolerance || pair_overlaps(&now.pair);
        moment_free(&now, &anchored);
        if (meet)
            return 0;
        least = maths_min(least, view.nearest.gap / 2);
        phase += view.safe_time;
    }
    double speed = vec2_length(drift_of(start));
    return speed > 0 ? least / speed : HUGE_VAL;
}

double spin_first_contact(const body_pair *pair, double interval)
{
    double period = common_period(pair), time = 0, stepped = 0;
    while (effort_spend(pair->work, STEPS_A_MOMENT)) {
        moment now;
        moment_at(&now, pair, time);
        outlook view = look_ahead(&now.pair, 1);
        moment_free(&now, pair);
        if (view.nearest.gap <= now.pair.tolerance)
            return maths_min(time + time_left(pair, time, view.nearest, now.pair.tolerance),
                             interval);
        double leap = time_out_of_reach(pair, time, interval);
        stepped += view.safe_time;
        if (leap == 0 && stepped > period) {
            leap = time_interlocked(pair, time, period);
            stepped = 0;
        }
        if (time == interval || leap == HUGE_VAL)
            break;
        time = maths_min(time + maths_max(view.safe_time, leap), interval);
    }
    return HUGE_VAL;
}
