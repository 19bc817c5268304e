// Where a pixel's samples lie, for the painter and the depth test alike. They are a rank-1 lattice,
// whose step of nine spreads them evenly as seen from any direction.
#pragma once
#include "renderer/raster/kernels/tabulate.h"
#include "renderer/raster/workspace.h"

// Samples lie a hair off the simple fractions that users' edges run through. On such an edge,
// rounding would decide, and might decide differently for the pieces of a cut face.
#define SAMPLE_NUDGE_X 0.00137f
#define SAMPLE_NUDGE_Y 0.000419

// From the pixel's centre.
#define SAMPLE_X(line) (((float)(9 * (line) % SAMPLES) + 0.5f) / SAMPLES - 0.5f + SAMPLE_NUDGE_X)
#define SAMPLE_Y(line) ((float)(((line) + 0.5) / SAMPLES - 0.5 + SAMPLE_NUDGE_Y))

#define EACH_LINE(place) EACH_OF_32(place, 0)

static const float sample_xs[SAMPLES] = {EACH_LINE(SAMPLE_X)},
                   sample_ys[SAMPLES] = {EACH_LINE(SAMPLE_Y)};
