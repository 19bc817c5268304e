#include "renderer/raster/rasterizer.h"

#include <string.h>

#include "base/color.h"
#include "base/simd/dispatch.h"
#include "base/status.h"
#include "renderer/image/band_store.h"
#include "renderer/raster/workspace.h"

struct rasterizer {
    const raster_kernels *kernels;
    const display_list *list;
    raster_workspace work;
    size_t tile_capacity; ///< How many tiles the faces and cells have memory for.
};

static const raster_kernels *const variants[] = {SIMD_VARIANTS(raster_kernels)};

tempera_status rasterizer_create(rasterizer **out)
{
    *out = calloc(1, sizeof **out);
    if (*out)
        (*out)->kernels = variants[simd_choose()];
    return status_of_memory(*out);
}

static void free_tiles(rasterizer *painter)
{
    face_tiles *faces = &painter->work.faces;
    free(faces->states);
    free(faces->tiles);
    free(faces->opened);
    free(faces->masked);
    free(faces->sampled);
    free(painter->work.cells.columns);
    free(painter->work.abutting.rows);
    free(painter->work.abutting.layers);
    painter->work.abutting = (abutting_tiles){0};
    *faces = (face_tiles){0};
    painter->work.cells.columns = NULL;
    painter->tile_capacity = 0;
}

void rasterizer_destroy(rasterizer *painter)
{
    if (!painter)
        return;
    free_tiles(painter);
    depth_painter_free(&painter->work.depth);
    plan_free(&painter->work.plan);
    for (size_t i = 0; i < COUNT_OF(painter->work.layers); i++)
        band_free(&painter->work.layers[i]);
    free(painter);
}

/// Aligned for the widest vectors.
static void *allocate_rows(size_t tile_count, size_t row_size)
{
    return aligned_alloc(64, tile_count * BAND_ROWS * row_size);
}

static bool reserve_tiles(rasterizer *painter, size_t count)
{
    if (count <= painter->tile_capacity)
        return true;
    free_tiles(painter);
    face_tiles *faces = &painter->work.faces;
    area_cells *cells = &painter->work.cells;
    faces->states = calloc(count + LANES, sizeof *faces->states);
    faces->tiles = malloc(count * sizeof *faces->tiles);
    faces->opened = malloc(count * sizeof *faces->opened);
    faces->masked = aligned_alloc(_Alignof(masked_tile), count * sizeof *faces->masked);
    // An edge on the picture's right side reaches into one more tile.
    cells->columns = allocate_rows(count + 1, sizeof *cells->columns);
    if (!faces->states || !faces->tiles || !faces->opened || !faces->masked || !cells->columns)
        return false;
    memset(cells->columns, 0, (count + 1) * TILE_WIDTH * sizeof *cells->columns);
    painter->tile_capacity = count;
    return true;
}

static bool reserve_abutting(abutting_tiles *tiles, size_t count)
{
    if (!tiles->rows)
        tiles->rows = allocate_rows(count, sizeof *tiles->rows);
    if (!tiles->layers)
        tiles->layers = malloc(count * sizeof(const band *));
    return tiles->rows && tiles->layers;
}

static bool reserve_memory(rasterizer *painter, int32_t width)
{
    raster_workspace *work = &painter->work;
    for (int32_t depth = 0; depth <= work->plan.deepest_group; depth++)
        if (!band_resize(&work->layers[depth], width))
            return false;
    if (!reserve_tiles(painter, (size_t)work->layers[0].tile_count))
        return false;
    if (work->plan.abuts.count && !reserve_abutting(&work->abutting, painter->tile_capacity))
        return false;
    if (!work->plan.has_translucent_faces || work->faces.sampled)
        return true;
    work->faces.sampled = allocate_rows(painter->tile_capacity, sizeof *work->faces.sampled);
    return work->faces.sampled;
}

static tempera_status begin_bands(void *context, int32_t first_band, int32_t end_band)
{
    rasterizer *painter = context;
    const display_list *list = painter->list;
    paint_plan *plan = &painter->work.plan;
    band_range wanted = {(uint16_t)first_band, (uint16_t)end_band};
    painter->work.summaries.picture++;
    TRY(plan_make(plan, list, wanted));
    TRY(status_of_memory(depth_painter_begin(&painter->work.depth, list, wanted)));
    TRY(status_of_memory(reserve_memory(painter, list->width)));
    painter->kernels->reduce_textures(&plan->textures);
    return TEMPERA_OK;
}

static tempera_status paint_over_band(rasterizer *painter, int32_t index)
{
    enum {
        BANDS_BETWEEN_POLLS = 4 ///< A poll reads the clock, which costs as much as an empty band.
    };
    if (index % BANDS_BETWEEN_POLLS == 0)
        TRY(cancel_check(painter->list->cancel));
    TRY(status_of_memory(depth_painter_reach(&painter->work.depth, painter->list, index)));
    size_t count;
    const uint32_t *steps = bins_steps(&painter->work.plan.bins, index, &count);
    painter->kernels->paint_steps(&painter->work, index * BAND_ROWS, steps, count);
    return TEMPERA_OK;
}

static tempera_status paint_band(rasterizer *painter, int32_t index)
{
    tempera_color background = painter->list->background;
    if (painter->list->backdrop)
        band_store_load(painter->list->backdrop, index, painter->work.layers);
    else
        band_clear(painter->work.layers, color_alpha(background) ? pixel_of_color(background) : 0);
    return paint_over_band(painter, index);
}

static band *read_band(void *context, int32_t index)
{
    rasterizer *painter = context;
    return paint_band(painter, index) == TEMPERA_OK ? painter->work.layers : NULL;
}

band_source rasterizer_bands(rasterizer *painter, const display_list *list)
{
    painter->list = list;
    return (band_source){.width = list->width,
                         .height = list->height,
                         .has_alpha = color_alpha(list->background) < 255,
                         .begin = begin_bands,
                         .read = read_band,
                         .context = painter};
}

tempera_status rasterizer_paint(rasterizer *painter, const display_list *list,
                                const raster_target *target)
{
    int32_t end_row = target->first_row + target->row_count;
    painter->list = list;
    TRY(begin_bands(painter, target->first_row / BAND_ROWS, band_count_for(end_row)));
    for (int32_t y = target->first_row; y < end_row;) {
        int32_t index = y / BAND_ROWS, band_end = (index + 1) * BAND_ROWS;
        band_window window = {.first_row = y % BAND_ROWS,
                              .row_count = (band_end < end_row ? band_end : end_row) - y,
                              .width = list->width,
                              .stride = target->stride};
        uint8_t *pixels = target->pixels + (y - target->first_row) * target->stride;
        y += window.row_count;
        if (!target->keeps_contents) {
            TRY(paint_band(painter, index));
            band_write(painter->work.layers, &window, pixels);
        } else if (painter->work.plan.bins.sizes.items[index]) {
            band_read(painter->work.layers, &window, pixels, 0);
            TRY(paint_over_band(painter, index));
            band_write(painter->work.layers, &window, pixels);
        }
    }
    return TEMPERA_OK;
}
