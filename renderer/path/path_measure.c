#include "renderer/path/path_measure.h"

#include "renderer/path/cubic.h"

static double step_length(const path_reader *reader)
{
    return reader->verb == PATH_CUBIC ? cubic_length(&reader->step)
                                      : vec2_distance(reader->step.to, reader->step.from);
}

/// The part of a step, `length` long, between two distances from its start.
static cubic step_part(const path_reader *reader, double length, double from, double to)
{
    const cubic *step = &reader->step;
    if (from <= 0 && to >= length)
        return *step;
    if (reader->verb == PATH_CUBIC)
        return cubic_part(step, cubic_parameter_at(step, from),
                          to < length ? cubic_parameter_at(step, to) : 1);
    return (cubic){.from = from > 0 ? vec2_mix(step->from, step->to, from / length) : step->from,
                   .to = to < length ? vec2_mix(step->from, step->to, to / length) : step->to};
}

/// Includes the points at which one coordinate of the curve turns back. `a` to `d` are that
/// coordinate of its control points.
static box2 include_extremes(box2 bounds, const cubic *curve, double a, double b, double c,
                             double d)
{
    // The roots of the derivative, square t^2 + 2 half t + constant, in the form that stays
    // accurate when `square` is near zero. A root that does not exist is NaN or infinite.
    double square = d - a + 3 * (b - c), half = a - 2 * b + c, constant = b - a;
    double q = -(half + (half < 0 ? -1 : 1) * sqrt(half * half - square * constant));
    const double roots[] = {q / square, constant / q};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (roots[i] > 0 && roots[i] < 1)
            bounds = box2_include(bounds, cubic_point(curve, roots[i]));
    return bounds;
}

box2 path_tight_bounds(path_view outline)
{
    box2 bounds = BOX2_EMPTY;
    for (path_reader reader = {.outline = outline}; path_read(&reader);) {
        const cubic *c = &reader.step;
        bounds = box2_include(bounds, c->to);
        if (reader.verb != PATH_CUBIC)
            continue;
        bounds = include_extremes(bounds, c, c->from.x, c->first_control.x, c->second_control.x,
                                  c->to.x);
        bounds = include_extremes(bounds, c, c->from.y, c->first_control.y, c->second_control.y,
                                  c->to.y);
    }
    return bounds;
}

double path_length(path_view outline)
{
    double length = 0;
    for (path_reader reader = {.outline = outline}; path_read(&reader);)
        length += step_length(&reader);
    return length;
}

vec2 path_point_at(path_view outline, double distance)
{
    path_reader reader = {.outline = outline};
    while (path_read(&reader)) {
        double length = step_length(&reader);
        if (distance <= length)
            return distance > 0 ? step_part(&reader, length, 0, distance).to : reader.step.from;
        distance -= length;
    }
    return reader.step.to;
}

void path_trim(path_builder *out, path_view source, double from, double to)
{
    double end = 0, contour_start = 0;
    bool started = false;
    for (path_reader reader = {.outline = source}; from < to && path_read(&reader);) {
        double length = step_length(&reader), start = end;
        end += length;
        if (reader.verb == PATH_MOVE) {
            contour_start = start;
            started = false;
        } else if (reader.verb == PATH_CLOSE && started && from <= contour_start && end <= to) {
            path_close(out);
        } else if (end > from && start < to) {
            cubic part = step_part(&reader, length, from - start, end <= to ? length : to - start);
            if (!started)
                path_move(out, part.from);
            started = true;
            if (reader.verb == PATH_CUBIC)
                path_cubic(out, part.first_control, part.second_control, part.to);
            else
                path_line(out, part.to);
        }
    }
}
