#include "renderer/visibility/screen_mask.h"

#include <stdlib.h>

/// Pixels around each segment, which cover rounding and the slack of hidden-line removal.
static const double MARGIN = 1;

/// What lies outside the window counts as on its edge.
static int cell_of(double place, double half)
{
    return (int)maths_clamp((place / half + 1) * (SCREEN_MASK_SIDE / 2.0), 0, SCREEN_MASK_SIDE - 1);
}

static uint64_t columns_of(const screen_mask *mask, box2 box)
{
    return UINT64_MAX << cell_of(box.low.x, mask->half_window.x) &
           UINT64_MAX >> (SCREEN_MASK_SIDE - 1 - cell_of(box.high.x, mask->half_window.x));
}

void screen_mask_add_segment(screen_mask *mask, vec2 from, vec2 to, double reach)
{
    vec2 half = mask->half_window;
    int steps = 1 + abs(cell_of(to.y, half.y) - cell_of(from.y, half.y));
    for (int step = 0; step < steps; step++) {
        vec2 start = vec2_mix(from, to, (double)step / steps);
        vec2 end = vec2_mix(from, to, (step + 1.0) / steps);
        box2 box = box2_widen(box2_include((box2){start, start}, end), reach + MARGIN);
        for (int row = cell_of(box.low.y, half.y); row <= cell_of(box.high.y, half.y); row++)
            mask->rows[row] |= columns_of(mask, box);
    }
}

bool screen_mask_meets_ball(const screen_mask *mask, const projection *proj, vec3 center,
                            double radius)
{
    vec3 reach = {radius, radius, radius};
    box3 around = {vec3_sub(center, reach), vec3_add(center, reach)};
    box2 box = BOX2_EMPTY;
    for (size_t i = 0; i < 8; i++) {
        vec3 screen;
        if (projection_project(proj, box3_corner(around, i), &screen) &
            (OUTCODE_BEHIND | OUTCODE_LOST))
            return true;
        box = box2_include(box, screen_xy(screen));
    }
    uint64_t held = 0;
    double half = mask->half_window.y;
    for (int row = cell_of(box.low.y, half); row <= cell_of(box.high.y, half); row++)
        held |= mask->rows[row];
    return held & columns_of(mask, box);
}
