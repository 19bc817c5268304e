#include "renderer/path/cubic.h"

enum {
    MAX_STEPS = 32,    ///< A longer piece is halved, so that its unseen parts can be culled.
    MAX_HALVINGS = 44, ///< By then a double cannot tell the curve from its chord.
    LENGTH_PANELS = 4, ///< Parts of a curve whose lengths are integrated apart.
    BISECTIONS = 36,   ///< Finds a parameter to about 1e-11.
};

/// The curve's blossom, or polar form (Ramshaw, 1987), whose values are the control points of its
/// parts.
static vec2 blossom(const cubic *curve, double a, double b, double c)
{
    vec2 first = vec2_mix(curve->from, curve->first_control, a);
    vec2 second = vec2_mix(curve->first_control, curve->second_control, a);
    vec2 third = vec2_mix(curve->second_control, curve->to, a);
    return vec2_mix(vec2_mix(first, second, b), vec2_mix(second, third, b), c);
}

cubic cubic_part(const cubic *curve, double from, double to)
{
    return (cubic){cubic_point(curve, from), blossom(curve, from, from, to),
                   blossom(curve, from, to, to), cubic_point(curve, to)};
}

static double speed(const cubic *curve, double t)
{
    return 3 * vec2_distance(blossom(curve, t, t, 1), blossom(curve, t, t, 0));
}

/// Three-point Gauss-Legendre quadrature on each of a few panels.
static double length_until(const cubic *curve, double t)
{
    double half = t / (2 * LENGTH_PANELS), offset = half * sqrt(0.6), sum = 0;
    for (int panel = 0; panel < LENGTH_PANELS; panel++) {
        double middle = half * (2 * panel + 1);
        sum += 8 * speed(curve, middle) +
               5 * (speed(curve, middle - offset) + speed(curve, middle + offset));
    }
    return sum * half / 9;
}

double cubic_length(const cubic *curve)
{
    return length_until(curve, 1);
}

double cubic_parameter_at(const cubic *curve, double distance)
{
    if (distance <= 0)
        return 0;
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (length_until(curve, middle) < distance)
            low = middle;
        else
            high = middle;
    }
    return high;
}

/// Wang's bound, from the largest second difference of the control points; or just over
/// MAX_STEPS.
static uint32_t steps_needed(const cubic *curve, double tolerance)
{
    vec2 first = vec2_step(vec2_add(curve->from, curve->second_control), curve->first_control, -2);
    vec2 second = vec2_step(vec2_add(curve->first_control, curve->to), curve->second_control, -2);
    // Scaled before they are squared, which could overflow even where the tolerance is vast too.
    double scale = 0.75 / tolerance;
    first = vec2_scale(first, scale);
    second = vec2_scale(second, scale);
    double fourth_power = maths_max(vec2_dot(first, first), vec2_dot(second, second));
    // Most pieces need few steps, and counting up to them is quicker than two square roots.
    uint32_t steps = 1;
    while (steps <= MAX_STEPS && steps * steps * steps * steps < fourth_power)
        steps++;
    return steps;
}

static bool flatten_piece(const cubic *curve, double tolerance, const box2 *clip, cubic_sink *sink,
                          void *context, int halvings)
{
    box2 hull = box2_include((box2){curve->from, curve->from}, curve->to);
    hull = box2_include(box2_include(hull, curve->first_control), curve->second_control);
    if (!box2_meets(hull, *clip))
        return sink(context, curve, 0);
    uint32_t steps = steps_needed(curve, tolerance);
    if (steps <= MAX_STEPS || halvings == MAX_HALVINGS)
        return sink(context, curve, steps);
    cubic first = cubic_part(curve, 0, 0.5), second = cubic_part(curve, 0.5, 1);
    return flatten_piece(&first, tolerance, clip, sink, context, halvings + 1) &&
           flatten_piece(&second, tolerance, clip, sink, context, halvings + 1);
}

bool cubic_flatten(const cubic *curve, double tolerance, const box2 *clip, cubic_sink *sink,
                   void *context)
{
    return flatten_piece(curve, tolerance, clip, sink, context, 0);
}

bool path_read(path_reader *reader)
{
    if (reader->next_verb == reader->outline.verb_count)
        return false;
    const vec2 *points = reader->outline.points + reader->next_point;
    cubic *step = &reader->step;
    step->from = step->to;
    reader->verb = reader->outline.verbs[reader->next_verb++];
    switch (reader->verb) {
    case PATH_MOVE:
        reader->start = step->from = step->to = points[0];
        reader->next_point++;
        break;
    case PATH_LINE:
        step->to = points[0];
        reader->next_point++;
        break;
    case PATH_QUAD:
        *step = (cubic){step->from, vec2_mix(step->from, points[0], 2.0 / 3),
                        vec2_mix(points[1], points[0], 2.0 / 3), points[1]};
        reader->verb = PATH_CUBIC;
        reader->next_point += 2;
        break;
    case PATH_CUBIC:
        *step = (cubic){step->from, points[0], points[1], points[2]};
        reader->next_point += 3;
        break;
    case PATH_CLOSE:
        step->to = reader->start;
        break;
    }
    return true;
}
