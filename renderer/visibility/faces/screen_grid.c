#include "renderer/visibility/faces/screen_grid.h"

#include <string.h>

enum {
    BOXES_PER_CELL = 8,
    MAX_BINS = 4096,
    MAX_SAMPLES = 4096,
    /// Cells grow until their members number no more than this for each box, and a few besides.
    MEMBERS_PER_BOX = 6,
    SPARE_MEMBERS = 1 << 16,
};

static extent bounds_of(const extent *extents, size_t count)
{
    extent all = count ? extents[0] : (extent){0};
    for (size_t i = 1; i < count; i++) {
        all.left = extents[i].left < all.left ? extents[i].left : all.left;
        all.bottom = extents[i].bottom < all.bottom ? extents[i].bottom : all.bottom;
        all.right = extents[i].right > all.right ? extents[i].right : all.right;
        all.top = extents[i].top > all.top ? extents[i].top : all.top;
    }
    return all;
}

/// Divides the bins among at most `wanted` cells. Each bin holds its count of `samples` on entry.
/// A third of the weight is spread evenly, so that empty stretches get cells of their own.
static void place_walls(grid_axis *axis, uint32_t samples, uint32_t wanted)
{
    uint16_t *bins = axis->cell_of_bin.items;
    size_t count = axis->cell_of_bin.count;
    double even = 0.5 * samples / (double)count, per_cell = 1.5 * samples / wanted, weight = 0;
    axis->count = 1;
    axis->walls.items[0] = axis->low;
    for (size_t bin = 0; bin < count; bin++) {
        if (weight >= per_cell && axis->count < wanted) {
            axis->walls.items[axis->count++] = axis->low + (double)bin / axis->scale;
            weight = 0;
        }
        weight += bins[bin] + even;
        bins[bin] = (uint16_t)(axis->count - 1);
    }
    axis->walls.items[axis->count] = axis->low + (double)count / axis->scale;
}

static bool divide_axis(grid_axis *axis, bool vertical, const extent *extents, size_t count,
                        const extent *all, uint32_t wanted)
{
    size_t bins = wanted == 1 ? 1 : count < MAX_BINS ? count : MAX_BINS;
    if (!ARRAY_RESIZE(&axis->cell_of_bin, bins) || !ARRAY_RESIZE(&axis->walls, wanted + 1))
        return false;
    axis->low = vertical ? all->bottom : all->left;
    axis->scale =
        (float)((double)bins / maths_max((vertical ? all->top : all->right) - axis->low, 1e-9));
    axis->last_bin = (float)(bins - 1);
    memset(axis->cell_of_bin.items, 0, bins * sizeof *axis->cell_of_bin.items);
    uint32_t samples = 0;
    for (size_t i = 0; i < count; i += count / MAX_SAMPLES + 1, samples++) {
        const extent *box = &extents[i];
        float middle = (vertical ? box->bottom + box->top : box->left + box->right) / 2;
        axis->cell_of_bin.items[grid_bin(axis, middle)]++;
    }
    place_walls(axis, samples, wanted);
    return true;
}

/// Returns how many members the cells would have.
static uint64_t find_spans(screen_grid *grid, const extent *extents, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        cell_span span = grid->spans.items[i] = screen_grid_span(grid, &extents[i]);
        total += (uint64_t)(span.last_column - span.first_column + 1) *
                 (uint64_t)(span.last_row - span.first_row + 1);
    }
    return total;
}

/// Leaves each cell's start at its end.
static void count_members(screen_grid *grid)
{
    uint32_t *starts = grid->starts.items;
    memset(starts, 0, grid->starts.count * sizeof *starts);
    for (size_t i = 0; i < grid->spans.count; i++) {
        cell_span span = grid->spans.items[i];
        for (uint32_t row = span.first_row; row <= span.last_row; row++)
            for (uint32_t column = span.first_column; column <= span.last_column; column++)
                starts[screen_grid_cell(grid, column, row)]++;
    }
    for (size_t cell = 1; cell < grid->starts.count; cell++)
        starts[cell] += starts[cell - 1];
}

static void fill_cells(screen_grid *grid, const keyed_index *order)
{
    uint32_t *members = grid->members.items;
    for (size_t rank = grid->spans.count; rank--;) {
        uint32_t index = order[rank].index;
        cell_span span = grid->spans.items[index];
        for (uint32_t row = span.first_row; row <= span.last_row; row++) {
            uint32_t *starts = grid->starts.items + screen_grid_cell(grid, 0, row);
            for (uint32_t column = span.first_column; column <= span.last_column; column++)
                members[--starts[column]] = index;
        }
    }
}

bool screen_grid_build(screen_grid *grid, const extent *extents, const keyed_index *order,
                       size_t count)
{
    if (!ARRAY_RESIZE(&grid->spans, count))
        return false;
    extent all = bounds_of(extents, count);
    uint32_t side = (uint32_t)maths_max(sqrt((double)count / BOXES_PER_CELL), 1);
    uint64_t total;
    for (;; side = (side + 1) / 2) {
        if (!divide_axis(&grid->columns, false, extents, count, &all, side) ||
            !divide_axis(&grid->rows, true, extents, count, &all, side))
            return false;
        total = find_spans(grid, extents, count);
        if (total <= (uint64_t)count * MEMBERS_PER_BOX + SPARE_MEMBERS)
            break;
    }
    if (!ARRAY_RESIZE(&grid->starts, (size_t)grid->columns.count * grid->rows.count + 1) ||
        !ARRAY_RESIZE(&grid->members, (size_t)total))
        return false;
    count_members(grid);
    fill_cells(grid, order);
    return true;
}

void screen_grid_free(screen_grid *grid)
{
    ARRAY_FREE(&grid->columns.cell_of_bin);
    ARRAY_FREE(&grid->columns.walls);
    ARRAY_FREE(&grid->rows.cell_of_bin);
    ARRAY_FREE(&grid->rows.walls);
    ARRAY_FREE(&grid->spans);
    ARRAY_FREE(&grid->starts);
    ARRAY_FREE(&grid->members);
}
