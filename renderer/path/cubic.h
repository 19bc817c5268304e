// Cubic Bézier curves, and reading an outline as lines and cubics.
#pragma once
#include "renderer/path/outline.h"

typedef struct {
    vec2 from, first_control, second_control, to;
} cubic;

static inline vec2 cubic_point(const cubic *curve, double t)
{
    double s = 1 - t;
    vec2 point = vec2_step(vec2_scale(curve->from, s * s * s), curve->first_control, 3 * s * s * t);
    return vec2_step(vec2_step(point, curve->second_control, 3 * s * t * t), curve->to, t * t * t);
}

/// The same curve between two values of its parameter.
cubic cubic_part(const cubic *curve, double from, double to);
double cubic_length(const cubic *curve);

/// The parameter at which the curve has covered `distance`.
double cubic_parameter_at(const cubic *curve, double distance);

/// Takes a piece of a curve and how many even steps of its parameter flatten it, which is zero for
/// a piece outside the clip. Returns false if memory ran out.
typedef bool cubic_sink(void *context, const cubic *piece, uint32_t steps);

/// Hands the curve to `sink` in pieces, in order. Returns false as soon as `sink` does.
bool cubic_flatten(const cubic *curve, double tolerance, const box2 *clip, cubic_sink *sink,
                   void *context);

/// Start one as {.outline = ...}.
typedef struct {
    path_view outline;
    size_t next_verb, next_point;
    vec2 start;     ///< Of the contour.
    path_verb verb; ///< Of the step just read; never PATH_QUAD, which reads as a cubic.
    cubic step;     ///< A move, line or close sets only the two ends.
} path_reader;

/// False after the last step.
bool path_read(path_reader *reader);
