// Turning a formula of two numbers into faces. Where it has no value the sheet has a hole, whose
// edge is found by bisection, so that it is smooth and does not follow the grid.
#pragma once
#include "scenes/items/common/sampling.h"

enum {
    SHEET_MAX_STEPS = 1000,
    /// A formula is nearly always smooth, however coarsely it is sampled.
    SHEET_CREASE_DEGREES = 60,
};

typedef struct {
    item_context *context;
    /// `place` counts columns and rows, and need not be whole.
    vec3 (*point_at)(item_context *context, const void *data, vec2 place);
    const void *data;
    int32_t columns, rows; ///< Of cells.
    /// What lies outside is cut away. If NULL, that is only what runs off toward a pole.
    const box3 *window;
} sheet_formula;

/// The cells that are left, each of three to six corners that run anticlockwise if rows run toward
/// +z and columns toward +x.
typedef struct {
    ARRAY(vec3) points;
    ARRAY(vec2) places; ///< One for each point.
    ARRAY(uint32_t) corners;
    ARRAY(uint8_t) corner_counts;
} sheet;

/// The caller frees `out`, which must be zeroed, even after a failure.
tempera_status sheet_sample(const sheet_formula *formula, sheet *out);
void sheet_release(sheet *sampled);

/// Adds the points and cells to an empty mesh. `uvs` has one for each point, and `colors` one for
/// each cell; either may be NULL.
tempera_status sheet_to_mesh(const sheet *sampled, const mesh_uv *uvs, const tempera_color *colors,
                             poly_mesh *out);
