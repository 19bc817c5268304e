// Small glyphs as coverage masks, each rasterized once for its size and its place within a pixel.
// A mask depends on nothing but its key, so a picture is the same whatever the cache held.
#pragma once
#include "base/arena.h"
#include "renderer/display/display_list.h"
#include "renderer/image/band.h"
#include "renderer/path/flatten.h"

/// In pixels, for glyphs and all other paths: a chord this far from its curve changes a pixel by
/// five levels at most.
static const double RASTER_FLATNESS = 0.02;

enum {
    MASK_LARGEST_SIDE = 96, ///< Pixels. A run with a larger glyph is filled as an outline.
    MASK_CHUNK = 16,        ///< A mask's rows are padded to a multiple of this.
    /// Columns to each side of the picture, so that no mask that meets it needs cutting.
    MASK_STRIP_MARGIN = MASK_LARGEST_SIDE + 2 * MASK_CHUNK,
    MASKS_IN_BATCH = 32,
};

/// A mask at a whole pixel: in a cache, from the glyph's origin; in a frame, from the picture's.
typedef struct {
    const uint8_t *coverage; ///< From 0 to 255.
    int32_t left, top;
    int32_t width, height; ///< The width is the stride.
} placed_mask;

typedef struct {
    uint64_t glyph;
    float matrix[4]; ///< From ems to pixels.
    uint32_t phase_x, phase_y;
} mask_key;

typedef struct {
    mask_key key;
    placed_mask mask; ///< With no coverage in an empty slot.
} mask_slot;

/// Up to MASKS_IN_BATCH placed masks, which are binned together.
typedef struct {
    uint32_t first, count;
    int32_t top, bottom;
} mask_batch;

/// Zeroed, it is empty.
typedef struct {
    // For one frame.
    ARRAY(placed_mask) placed;
    ARRAY(mask_batch) batches;

    /// A band's rows, in which a run's masks are summed, so that glyphs which touch leave no seam.
    /// Between runs it is all zero.
    ARRAY(uint8_t) strip;
    int32_t strip_stride, strip_left, strip_right; ///< The last two bound what is not zero.

    // The cache: a hash table with linear probing.
    ARRAY(mask_slot) slots;
    size_t mask_count;
    arena memory;

    path_builder outline;
    contour_set contours;
    ARRAY(float) areas;
} glyph_masks;

/// Begins a frame.
void glyph_masks_clear(glyph_masks *masks);

/// Whether a shape of PAINT_GLYPHS can be drawn from masks.
bool glyph_masks_suit(const display_list *list, const paint_shape *shape);

/// Appends batches for the shape's glyphs that meet `seen`. False if memory ran out.
bool glyph_masks_add(glyph_masks *masks, const display_list *list, const paint_shape *shape,
                     box2 seen);

void glyph_masks_free(glyph_masks *masks);
