// A barrier is convex, so it lies wholly behind the tangent at its nearest point. The ball can
// safely fly until it meets that line, which is a quadratic. Repeating this is exact at once for a
// flat side, converges as Newton's method does for a round one, and can never step past a contact.
#include "collision/balls/approach.h"

enum {
    MAX_STEPS = 48
};

/// Gaps below this fraction of the coordinates are rounding.
static const double GAP_NOISE = 1e-14;

/// The same tangent turns with a spinning barrier, so the gap's acceleration is bounded instead,
/// over one radian of turning. From afar, the circle that it sweeps allows a longer step.
static double safe_delay_spinning(const flight *path, const barrier *block,
                                  const clearance *between)
{
    double spin = fabs(block->spin), window = 1 / spin;
    vec2 center = vec2_step(block->center, block->velocity, path->time);
    double pull = vec2_length(path->acceleration);
    double fastest = vec2_distance(path->velocity, block->velocity) + pull * window;
    double farthest = vec2_distance(path->at, center) + fastest * window;
    double bound = pull + spin * (2 * fastest + spin * farthest);
    double rate = -closing_speed(between, path->velocity);
    double delay = maths_min(approach_delay(between->gap, rate, -bound), window);

    clearance swept =
        ball_clearance(path->at, center, block->velocity, barrier_reach(block) + path->radius);
    if (swept.gap <= 0)
        return delay;
    return maths_max(delay, approach_delay(swept.gap, -closing_speed(&swept, path->velocity),
                                           vec2_dot(path->acceleration, swept.normal)));
}

static double safe_delay(const flight *path, const barrier *block, const clearance *between)
{
    if (block->spin != 0)
        return safe_delay_spinning(path, block, between);
    double rate = -closing_speed(between, path->velocity);
    if (fabs(rate) <= APPROACH_NOISE * (fabs(path->velocity.x) + fabs(path->velocity.y)))
        rate = 0;
    return approach_delay(between->gap, rate, vec2_dot(path->acceleration, between->normal));
}

approach approach_barrier(const flight *path, const barrier *block, double horizon)
{
    double delay = 0;
    for (int i = 0; i < MAX_STEPS; i++) {
        flight then = flight_after(*path, delay);
        clearance between = barrier_clearance(block, then.time, then.at, then.radius);
        double step = safe_delay(&then, block, &between);
        if (step == APPROACH_NEVER)
            return (approach){.time = APPROACH_NEVER};
        double speed = closing_speed(&between, then.velocity);
        double noise = GAP_NOISE * (fabs(then.at.x) + fabs(then.at.y) + then.radius);
        bool arrived = between.gap <= noise && speed * step > 0 && speed * step <= 2 * noise;
        if (arrived || then.time + step == then.time)
            return (approach){then.time, true, speed};
        delay += step;
        if (!(path->time + delay <= horizon))
            return (approach){.time = APPROACH_NEVER};
    }
    return (approach){.time = path->time + delay};
}
