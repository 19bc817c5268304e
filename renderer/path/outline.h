// The plain data that describes a 2D outline and the pen that strokes it.
#pragma once
#include "base/vector.h"

typedef enum {
    PATH_MOVE,  ///< Takes one point, and starts a contour.
    PATH_LINE,  ///< One point.
    PATH_QUAD,  ///< A control point, then the end.
    PATH_CUBIC, ///< Two control points, then the end.
    PATH_CLOSE, ///< None.
} path_verb;

static inline uint32_t path_verb_points(uint8_t verb)
{
    return verb == PATH_CLOSE ? 0 : verb == PATH_CUBIC ? 3 : verb == PATH_QUAD ? 2 : 1;
}

/// A borrowed path. A fill closes each contour.
typedef struct {
    const uint8_t *verbs; ///< Each a path_verb.
    const vec2 *points;
    size_t verb_count, point_count;
} path_view;

/// A straight line as a path, which borrows `ends`.
static inline path_view path_of_segment(const vec2 ends[2])
{
    static const uint8_t verbs[] = {PATH_MOVE, PATH_LINE};
    return (path_view){verbs, ends, sizeof verbs, 2};
}

/// A box as a path, from its low corner toward +x. The path borrows `corners`.
static inline path_view path_of_box(box2 box, vec2 corners[4])
{
    static const uint8_t verbs[] = {PATH_MOVE, PATH_LINE, PATH_LINE, PATH_LINE, PATH_CLOSE};
    corners[0] = box.low;
    corners[1] = (vec2){box.high.x, box.low.y};
    corners[2] = box.high;
    corners[3] = (vec2){box.low.x, box.high.y};
    return (path_view){verbs, corners, sizeof verbs, 4};
}

typedef enum {
    STROKE_JOIN_MITER,
    STROKE_JOIN_ROUND,
    STROKE_JOIN_BEVEL
} stroke_join;

typedef enum {
    STROKE_CAP_BUTT,
    STROKE_CAP_ROUND,
    STROKE_CAP_SQUARE
} stroke_cap;

enum {
    STROKE_MAX_DASHES = 8,
    STROKE_MITER_LIMIT = 4, ///< SVG's default, so that both pictures agree.
};

/// With SVG's meanings. Lengths are in the units of the path.
typedef struct {
    double width;
    stroke_join join;
    stroke_cap cap;
    uint32_t dash_count; ///< Zero for a solid line.
    double dashes[STROKE_MAX_DASHES];
    double dash_offset;
    double miter_limit; ///< The longest mitre, in widths; below 1 for STROKE_MITER_LIMIT.
} stroke_pen;

static inline double stroke_pen_miter_limit(const stroke_pen *pen)
{
    return pen->miter_limit >= 1 ? pen->miter_limit : STROKE_MITER_LIMIT;
}

/// In pixels. Dashes with a shorter period cannot be seen, and make a solid line.
#define STROKE_FINEST_PERIOD 0.1

/// The length after which the dashes repeat; zero for a solid line.
static inline double stroke_pen_period(const stroke_pen *pen)
{
    double sum = 0;
    for (uint32_t i = 0; i < pen->dash_count; i++)
        sum += pen->dashes[i];
    return pen->dash_count % 2 ? 2 * sum : sum;
}

/// How far from its path a pen can paint: to the tip of a mitre, or the corner of a square cap.
static inline double stroke_pen_reach(const stroke_pen *pen)
{
    double miter = pen->join == STROKE_JOIN_MITER ? stroke_pen_miter_limit(pen) : 1;
    return pen->width / 2 * maths_max(miter, sqrt(2));
}
