// Depth layers are drawn a tile at a time, with all its buffers in the cache. A strip of finished
// tiles is kept for the bands that cross it.
#pragma once
#include "renderer/display/display_list.h"
#include "renderer/image/band.h"
#include "renderer/raster/bins.h"

enum {
    DEPTH_TILE_WIDTH = 120,
    DEPTH_TILE_HEIGHT = 64,
    // A tile's buffers start one pixel above it and to its left, and end at least one beyond it, so
    // that each pixel can be compared with its neighbours.
    DEPTH_STRIDE = 128,
    DEPTH_ROWS = DEPTH_TILE_HEIGHT + 2,
    DEPTH_PIXELS = DEPTH_STRIDE * DEPTH_ROWS,
    MAX_CLUSTER_SPANS = CLUSTER_TRIANGLES * DEPTH_ROWS,
    /// Pixels that need more are drawn in two halves, so that memory stays bounded.
    MAX_FRAGMENTS = 1 << 18,
    /// Room to finish a step. It also keeps the arrays from sharing the cache's sets.
    SPARE_FRAGMENTS = 1024 + 80,
};

typedef struct {
    /// The part that was drawn, in the buffer's pixels: whole tiles of a band, and one pixel more
    /// all round. It may be empty.
    pixel_range used;
    pixel colors[DEPTH_PIXELS + LANES];
} depth_tile;

/// An index into the tile's `records`; the first eight are never used, so zero means none.
typedef uint32_t triangle_id;

/// What shading needs of a triangle. Each group of four words is gathered as one.
typedef struct {
    /// A vector along its normal, as a linear function of the place in the buffers.
    float normal[3];
    tempera_color fill;
    float normal_per_x[3];
    uint32_t batch;
    float normal_per_y[3];
    uint32_t number; ///< As in its pack.
} triangle_record;

/// Texture coordinates, or red, green and blue. Each is times the weight, which makes it linear on
/// screen: that is the nearness in perspective, and otherwise 1.
typedef enum {
    VARIATION_U,
    VARIATION_WEIGHT,
    VARIATION_V,
    VARIATION_THIRD,
    VARIATION_PARTS,
} variation_part;

/// What varies across a triangle. It is gathered four words at a time, so a colour map, which needs
/// little of it, gathers little.
typedef struct {
    struct {
        float at_origin, per_x, per_y;
    } parts[VARIATION_PARTS];
} variation_record;

enum {
    PACK_BOX_BIAS = 2
};

/// A pixel_range of the picture, with PACK_BOX_BIAS added so that it is not negative.
typedef struct {
    uint16_t left, top, right, bottom;
} pack_box;

typedef ARRAY(float) float_array;

/// What is known of a triangle's nearness.
typedef enum {
    PLANE_AT_ORIGIN, ///< At the first pixel of the buffers.
    PLANE_SLOPE_X,
    PLANE_SLOPE_Y,
    PLANE_TOLERANCE, ///< Surfaces that are no further apart lie in one plane.
    // These are wider by the tolerance.
    PLANE_REACH, ///< The most that it changes from a pixel's centre to its corners.
    PLANE_NEAREST,
    PLANE_FARTHEST,
    PLANE_PARTS,
} plane_part;

/// Of a silhouette, an open border or a thin triangle's crease.
typedef enum {
    EDGE_FROM_X,
    EDGE_FROM_Y,
    EDGE_TO_X,
    EDGE_TO_Y,
    EDGE_NEARNESS, ///< It is hidden at a pixel whose centre is nearer.
    EDGE_PARTS,
} notable_edge_part;

/// Those pixels of an aligned group of eight that belong to a triangle.
typedef struct {
    uint16_t at;      ///< The index of the first in the buffers.
    uint8_t triangle; ///< Counted from the first of its cluster.
    uint8_t lanes;    ///< A bit for each pixel.
} pixel_group;

typedef struct {
    float nearest, farthest;
} nearness_range;

enum {
    FRAGMENT_CAPACITY = MAX_FRAGMENTS + SPARE_FRAGMENTS
};

/// A fragment is the part of a triangle in one pixel. The first is never used, so zero means none.
typedef struct {
    uint32_t count;
    uint32_t masks[FRAGMENT_CAPACITY]; ///< A bit for each sample.
    triangle_id triangles[FRAGMENT_CAPACITY];
    uint32_t pixels[FRAGMENT_CAPACITY];       ///< Indices in the buffers.
    uint32_t earlier[FRAGMENT_CAPACITY];      ///< The pixel's fragment of that kind before it.
    nearness_range ranges[FRAGMENT_CAPACITY]; ///< Only for glass.
    pixel colors[FRAGMENT_CAPACITY];
    uint32_t sorted[FRAGMENT_CAPACITY]; ///< One pixel's glass.
} fragment_set;

/// A pixel that is made from fragments.
typedef struct {
    uint32_t opaque, glass; ///< The last fragment of each kind, or zero.
    uint32_t covered;       ///< The samples that opaque fragments have.
    // Glass is counted off in layers that cover every sample, to learn when it hides the rest.
    uint32_t layer_mask;
    float layer_transmittance, transmittance;
    float farthest;       ///< Of the fragments counted.
    uint64_t opaque_sums; ///< Over the samples, in 16 bits each: red, blue, green and 1.
} fragment_list;

/// The packs of a cluster that have records in the tile, which lie in their order.
typedef struct {
    triangle_id first; ///< Zero if none has.
    uint32_t packs;    ///< A bit for each.
} recorded_packs;

/// One thread's buffers for the tile in hand.
typedef struct {
    _Alignas(32) float nearness[DEPTH_PIXELS + LANES]; ///< The depth buffer, at pixels' centres.
    triangle_id triangles[DEPTH_PIXELS + LANES]; ///< What is seen there: the visibility buffer.
    float cutoff[DEPTH_PIXELS + LANES];          ///< A pixel takes no fragment that is less near.
    fragment_list lists[DEPTH_PIXELS];
    uint16_t listed[DEPTH_PIXELS + LANES]; ///< The indices of the pixels that have a list.
    uint32_t listed_count;
    uint8_t marks[DEPTH_PIXELS / LANES], has_list[DEPTH_PIXELS / LANES]; ///< A bit for each pixel.
    /// A summed-area table (Crow, 1984): the marks above each row and left of each group.
    uint32_t marks_before[DEPTH_ROWS + 1][DEPTH_STRIDE / LANES + 1];
    uint32_t spans[MAX_CLUSTER_SPANS + LANES]; ///< See depth_spans.h.
    pixel_group groups[MAX_CLUSTER_SPANS + LANES];
    float whole_numbers[DEPTH_STRIDE]; ///< Quicker to load than to convert.
    left_pack_table left_pack;

    const display_list *list;
    const depth_layer *layer;
    depth_tile *tile;
    int32_t left, top;                          ///< Of the buffers, in the picture.
    ARRAY(const depth_cluster *) opaque, glass; ///< Those that reach the tile.
    ARRAY(recorded_packs) recorded;             ///< For each opaque one.
    /// By the glass, and by the packs that the first pass drew; in the picture.
    pixel_range reached;
    ARRAY(triangle_record) records;
    const depth_batch *sole_batch;      ///< The batch of all the records, or NULL if they differ.
    ARRAY(variation_record) variations; ///< Of each record, if its batch has any.
    float_array planes[PLANE_PARTS];    ///< Of each record.
    float_array edges[EDGE_PARTS];
    size_t edge_count;
    // The first tile to project a cluster notes where its packs are, so that others can skip most.
    ARRAY(pack_box) boxes;
    ARRAY(bool) has_boxes; ///< For each of the list's clusters.
    fragment_set *fragments;
} depth_buffers;

/// The part of the buffers that is needed for some pixels of the picture: see depth_tile.
pixel_range depth_used_part(const depth_buffers *buffers, pixel_range reached);

typedef struct {
    /// Fills in the colours of the buffers' tile. False if memory ran out.
    bool (*draw_tile)(depth_buffers *buffers);
} depth_kernels;

extern const depth_kernels depth_kernels_portable, depth_kernels_avx2, depth_kernels_avx512,
    depth_kernels_neon;

/// The tiles of one layer, for the strip of rows that was last needed.
typedef struct {
    band_bins bins; ///< Of clusters, by strips in place of bands.
    int32_t index;  ///< Negative for none.
    int32_t first_tile;
    ARRAY(depth_tile) tiles;
} depth_strip;

/// Zeroed, it is empty.
typedef struct {
    const depth_kernels *kernels;
    depth_buffers *buffers;
    ARRAY(depth_strip) strips; ///< One for each layer, and perhaps some from earlier lists.
} depth_painter;

/// Prepares to draw the `wanted` bands of the list's layers. False if memory ran out.
bool depth_painter_begin(depth_painter *painter, const display_list *list, band_range wanted);

/// Draws the strips that the band crosses, unless they are there. False if memory ran out.
bool depth_painter_reach(depth_painter *painter, const display_list *list, int32_t band_index);

void depth_painter_free(depth_painter *painter);
