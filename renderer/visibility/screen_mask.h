// A coarse map of the parts of the window that hold something.
#pragma once
#include "renderer/draw/projection.h"

enum {
    SCREEN_MASK_SIDE = 64
};

typedef struct {
    vec2 half_window;
    uint64_t rows[SCREEN_MASK_SIDE]; ///< A bit for each cell.
} screen_mask;

/// All within `reach` of a segment between screen vertices, which may be one and the same.
void screen_mask_add_segment(screen_mask *mask, vec2 from, vec2 to, double reach);

/// Whether a ball of eye space may lie over any of it.
bool screen_mask_meets_ball(const screen_mask *mask, const projection *proj, vec3 center,
                            double radius);
