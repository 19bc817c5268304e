#include "renderer/raster/depth_tiles.h"

#include "base/simd/dispatch.h"

enum {
    STRIP_BANDS = DEPTH_TILE_HEIGHT / BAND_ROWS
};

static const depth_kernels *const variants[] = {SIMD_VARIANTS(depth_kernels)};

static int32_t clamp(int32_t n, int32_t low, int32_t high)
{
    return n < low ? low : n > high ? high : n;
}

/// A cluster belongs to each strip whose buffers it reaches.
static bool bin_clusters(band_bins *bins, const depth_layers *all, const depth_layer *layer,
                         band_range wanted)
{
    int32_t first = wanted.first / STRIP_BANDS, end = (wanted.end + STRIP_BANDS - 1) / STRIP_BANDS;
    uint32_t count = layer->opaque_count + layer->glass_count;
    bins->items.count = 0;
    for (uint32_t i = layer->first_cluster; i < layer->first_cluster + count; i++) {
        pixel_range pixels = all->clusters.items[i].pixels;
        band_range strips = {
            (uint16_t)clamp((pixels.top - 1) / DEPTH_TILE_HEIGHT, first, end),
            (uint16_t)clamp((pixels.bottom + 1) / DEPTH_TILE_HEIGHT + 1, first, end)};
        if (strips.first < strips.end && !ARRAY_PUSH(&bins->items, (bin_item){i, strips}))
            return false;
    }
    return bins_close(bins, end);
}

static bool make_buffers(depth_painter *painter)
{
    depth_buffers *buffers = aligned_alloc(_Alignof(depth_buffers), sizeof *buffers);
    fragment_set *fragments = malloc(sizeof *fragments); // Mostly pages that are never touched.
    if (!buffers || !fragments) {
        free(buffers);
        free(fragments);
        return false;
    }
    memset(buffers, 0, sizeof *buffers);
    buffers->fragments = fragments;
    fill_left_pack_table(&buffers->left_pack);
    for (int i = 0; i < DEPTH_STRIDE; i++)
        buffers->whole_numbers[i] = (float)i;
    painter->kernels = variants[simd_choose()];
    painter->buffers = buffers;
    return true;
}

bool depth_painter_begin(depth_painter *painter, const display_list *list, band_range wanted)
{
    const depth_layers *all = &list->depth;
    if (!all->layers.count)
        return true;
    if (!painter->buffers && !make_buffers(painter))
        return false;
    depth_buffers *buffers = painter->buffers;
    const depth_cluster *last = &all->clusters.items[all->clusters.count - 1];
    if (!ARRAY_RESERVE(&buffers->boxes, last->packs_before + last->pack_count) ||
        !ARRAY_RESERVE(&buffers->has_boxes, all->clusters.count))
        return false;
    memset(buffers->has_boxes.items, 0, all->clusters.count * sizeof *buffers->has_boxes.items);
    for (size_t i = 0; i < all->layers.count; i++) {
        if (i == painter->strips.count && !ARRAY_PUSH(&painter->strips, (depth_strip){0}))
            return false;
        depth_strip *strip = &painter->strips.items[i];
        const depth_layer *layer = &all->layers.items[i];
        strip->index = -1;
        strip->first_tile = clamp(layer->pixels.left, 0, list->width - 1) / DEPTH_TILE_WIDTH;
        int32_t last_tile = clamp(layer->pixels.right, 0, list->width - 1) / DEPTH_TILE_WIDTH;
        if (!ARRAY_RESIZE(&strip->tiles, (size_t)(last_tile + 1 - strip->first_tile)) ||
            !bin_clusters(&strip->bins, all, layer, wanted))
            return false;
    }
    return true;
}

pixel_range depth_used_part(const depth_buffers *buffers, pixel_range reached)
{
    int32_t left = buffers->left + 1, top = buffers->top + 1;
    if (reached.right < left || reached.left >= left + DEPTH_TILE_WIDTH || reached.bottom < top ||
        reached.top >= top + DEPTH_TILE_HEIGHT)
        return PIXEL_RANGE_EMPTY;
    return (pixel_range){
        clamp(reached.left - left, 0, DEPTH_TILE_WIDTH) & -TILE_WIDTH,
        clamp(reached.top - top, 0, DEPTH_TILE_HEIGHT) & -BAND_ROWS,
        (clamp(reached.right - left, 0, DEPTH_TILE_WIDTH - 1) | (TILE_WIDTH - 1)) + 2,
        (clamp(reached.bottom - top, 0, DEPTH_TILE_HEIGHT - 1) | (BAND_ROWS - 1)) + 2};
}

static bool draw_tile(depth_painter *painter, const uint32_t *clusters, size_t count, int32_t left,
                      int32_t top)
{
    depth_buffers *buffers = painter->buffers;
    if (!ARRAY_RESERVE(&buffers->opaque, count) || !ARRAY_RESERVE(&buffers->glass, count) ||
        !ARRAY_RESERVE(&buffers->recorded, count))
        return false;
    buffers->opaque.count = buffers->glass.count = 0;
    uint32_t first_glass = buffers->layer->first_cluster + buffers->layer->opaque_count;
    pixel_range reached = buffers->reached = PIXEL_RANGE_EMPTY;
    for (size_t i = 0; i < count; i++) {
        const depth_cluster *cluster = &buffers->list->depth.clusters.items[clusters[i]];
        if (cluster->pixels.right < left - 1 || cluster->pixels.left > left + DEPTH_TILE_WIDTH)
            continue;
        reached = pixel_range_union(reached, cluster->pixels);
        if (clusters[i] < first_glass) {
            buffers->opaque.items[buffers->opaque.count++] = cluster;
        } else {
            buffers->glass.items[buffers->glass.count++] = cluster;
            buffers->reached = pixel_range_union(buffers->reached, cluster->pixels);
        }
    }
    buffers->left = left - 1;
    buffers->top = top - 1;
    pixel_range used = buffers->tile->used = depth_used_part(buffers, reached);
    return used.left > used.right || painter->kernels->draw_tile(buffers);
}

bool depth_painter_reach(depth_painter *painter, const display_list *list, int32_t band_index)
{
    int32_t index = band_index / STRIP_BANDS;
    for (size_t i = 0; i < list->depth.layers.count; i++) {
        depth_strip *strip = &painter->strips.items[i];
        if (strip->index == index)
            continue;
        size_t count;
        const uint32_t *clusters = bins_steps(&strip->bins, index, &count);
        painter->buffers->list = list;
        painter->buffers->layer = &list->depth.layers.items[i];
        for (int32_t tile = 0; (size_t)tile < strip->tiles.count; tile++) {
            painter->buffers->tile = &strip->tiles.items[tile];
            if (!draw_tile(painter, clusters, count, (strip->first_tile + tile) * DEPTH_TILE_WIDTH,
                           index * DEPTH_TILE_HEIGHT))
                return false;
        }
        strip->index = index;
    }
    return true;
}

void depth_painter_free(depth_painter *painter)
{
    for (size_t i = 0; i < painter->strips.count; i++) {
        bins_free(&painter->strips.items[i].bins);
        ARRAY_FREE(&painter->strips.items[i].tiles);
    }
    ARRAY_FREE(&painter->strips);
    depth_buffers *buffers = painter->buffers;
    if (!buffers)
        return;
    ARRAY_FREE(&buffers->opaque);
    ARRAY_FREE(&buffers->glass);
    ARRAY_FREE(&buffers->recorded);
    ARRAY_FREE(&buffers->records);
    ARRAY_FREE(&buffers->variations);
    for (int part = 0; part < PLANE_PARTS; part++)
        ARRAY_FREE(&buffers->planes[part]);
    for (int part = 0; part < EDGE_PARTS; part++)
        ARRAY_FREE(&buffers->edges[part]);
    ARRAY_FREE(&buffers->boxes);
    ARRAY_FREE(&buffers->has_boxes);
    free(buffers->fragments);
    free(buffers);
    painter->buffers = NULL;
}
