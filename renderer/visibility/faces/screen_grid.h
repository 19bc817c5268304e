// Finds which of many boxes on screen may meet. Columns and rows are narrow where boxes are dense,
// and each cell lists its boxes in the order given. A zeroed grid is empty.
#pragma once
#include "base/array.h"
#include "base/key_sort.h"
#include "base/vector.h"

/// A box around screen vertices.
typedef struct {
    float left, bottom, near; ///< Depths are from the camera's target.
    float right, top, far;
} extent;

/// Cells from the first column and row through the last.
typedef struct {
    uint16_t first_column, last_column, first_row, last_row;
} cell_span;

typedef struct {
    float low, scale, last_bin; ///< A place's bin is (place - low) * scale.
    uint32_t count;
    ARRAY(uint16_t) cell_of_bin;
    ARRAY(double) walls; ///< count + 1 of them.
} grid_axis;

typedef struct {
    grid_axis columns, rows;
    ARRAY(cell_span) spans; ///< Of each box.
    ARRAY(uint32_t) starts; ///< Where each cell's members begin, and the last ones end.
    ARRAY(uint32_t) members;
} screen_grid;

/// `order` lists the indices of all `count` extents. False if memory ran out.
bool screen_grid_build(screen_grid *grid, const extent *extents, const keyed_index *order,
                       size_t count);
void screen_grid_free(screen_grid *grid);

static inline uint32_t grid_bin(const grid_axis *axis, float place)
{
    float bin = (place - axis->low) * axis->scale;
    bin = bin > 0 ? bin : 0;
    return (uint32_t)(int32_t)(bin < axis->last_bin ? bin : axis->last_bin);
}

static inline cell_span screen_grid_span(const screen_grid *grid, const extent *box)
{
    const uint16_t *columns = grid->columns.cell_of_bin.items, *rows = grid->rows.cell_of_bin.items;
    return (cell_span){
        columns[grid_bin(&grid->columns, box->left)], columns[grid_bin(&grid->columns, box->right)],
        rows[grid_bin(&grid->rows, box->bottom)], rows[grid_bin(&grid->rows, box->top)]};
}

static inline size_t screen_grid_cell(const screen_grid *grid, uint32_t column, uint32_t row)
{
    return (size_t)row * grid->columns.count + column;
}

/// Two spans may share many cells. This picks one, so that the pair is met once.
static inline bool is_first_shared_cell(cell_span a, cell_span b, uint32_t column, uint32_t row)
{
    return (column == a.first_column || column == b.first_column) &&
           (row == a.first_row || row == b.first_row);
}

/// On screen. Boxes that only touch meet too.
static inline bool extents_meet(const extent *a, const extent *b)
{
    return (a->left <= b->right) & (b->left <= a->right) & (a->bottom <= b->top) &
           (b->bottom <= a->top);
}

static inline bool extent_holds(const extent *outer, const extent *inner)
{
    return (outer->left <= inner->left) & (inner->right <= outer->right) &
           (outer->bottom <= inner->bottom) & (inner->top <= outer->top);
}

/// Around a segment and `margin` beyond, with no depth.
static inline extent extent_around(vec2 from, vec2 to, double margin)
{
    box2 box = box2_widen(box2_include((box2){from, from}, to), margin);
    return (extent){.left = (float)box.low.x,
                    .bottom = (float)box.low.y,
                    .right = (float)box.high.x,
                    .top = (float)box.high.y};
}
