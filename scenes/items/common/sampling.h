// Turning a formula of one number into a polyline that tells the truth about it: broken where the
// formula has no value or leaps, and as fine as the picture needs.
#pragma once
#include "renderer/path/path.h"
#include "scenes/eval/keys.h"

/// A point that is not finite is a gap, across which nothing is joined.
#define GAP_POINT ((vec3){NAN, NAN, NAN})

static inline bool point_is_gap(vec3 point)
{
    return !(isfinite(point.x) && isfinite(point.y) && isfinite(point.z));
}

/// Points to join in turn, with gaps among them. It lasts for the frame.
typedef struct {
    const vec3 *points;
    size_t count;
} polyline;

/// The number so many steps along a range, which need not be whole. It is exact at both ends, where
/// an expression such as sqrt(1 - u) may just be defined.
static inline double curve_parameter(vec2 range, double step, int32_t steps)
{
    return step < steps ? maths_mix(range.x, range.y, step / steps) : range.y;
}

typedef struct {
    item_context *context;
    vec3 (*point_at)(item_context *context, const void *data, double parameter);
    const void *data;
    vec2 range; ///< Of the parameter.
    int32_t steps;
} curve_formula;

/// `steps` straight pieces. Those at a gap or a pole are followed up to it, or until they are as
/// far outside the rest of the curve as that is wide. Empty on failure.
polyline sample_in_steps(const curve_formula *curve, bool breaks_at_jumps);

/// For a graph that is `width` wide, in units of which a pixel spans `pixel`. Steps are divided
/// wherever they would show, and broken at gaps, poles and jumps.
polyline sample_by_pixels(const curve_formula *curve, double width, double pixel);

/// The parts within a box.
polyline polyline_clip(item_context *context, polyline line, box3 window);

/// The next run of points with no gap, from *start on; empty at the end.
polyline polyline_next_run(polyline line, size_t *start);

/// Appends a contour for each run, leaving z out.
void polyline_trace(polyline line, path_builder *out);

/// Adds a line for each run. They share the style's trim and heads as one line would.
tempera_status polyline_add_to_world(polyline line, draw_list *world, const transform3 *place,
                                     const line_style *style);

/// Of the points that are not gaps.
box3 points_bounds(const vec3 *points, size_t count);

/// Larger on each side by that fraction of its length along that axis.
box3 box3_grown(box3 box, double fraction);
