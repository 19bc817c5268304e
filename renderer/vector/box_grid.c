#include "renderer/vector/box_grid.h"

#include <string.h>

enum {
    MAX_VISITS = 2048 ///< For one search, so that the work grows no faster than the faces.
};

typedef struct {
    int32_t column, row;
} grid_cell;

static grid_cell cell_at(const box_grid *grid, vec2 point)
{
    vec2 place = vec2_scale(vec2_sub(point, grid->area.low), 1 / grid->cell);
    return (grid_cell){(int32_t)maths_clamp(place.x, 0, grid->columns - 1),
                       (int32_t)maths_clamp(place.y, 0, grid->rows - 1)};
}

bool box_grid_begin(box_grid *grid, box2 area, double typical_size, size_t count)
{
    vec2 size = box2_size(area);
    grid->area = area;
    grid->cell = maths_max(typical_size, (size.x + size.y + 1) / (2 * sqrt((double)count + 1)));
    grid->columns = (int32_t)(size.x / grid->cell) + 1;
    grid->rows = (int32_t)(size.y / grid->cell) + 1;
    size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    if (!ARRAY_RESIZE(&grid->newest, cells) || !ARRAY_RESERVE(&grid->found, MAX_VISITS))
        return false;
    box_grid_clear(grid);
    return true;
}

void box_grid_clear(box_grid *grid)
{
    grid->links.count = grid->boxes.count = 0;
    memset(grid->newest.items, 0, grid->newest.count * sizeof *grid->newest.items);
}

bool box_grid_add(box_grid *grid, box2 box)
{
    uint32_t id = (uint32_t)grid->boxes.count;
    if (!ARRAY_PUSH(&grid->boxes, box))
        return false;
    grid_cell low = cell_at(grid, box.low), high = cell_at(grid, box.high);
    for (int32_t row = low.row; row <= high.row; row++) {
        for (int32_t column = low.column; column <= high.column; column++) {
            uint32_t *newest = &grid->newest.items[row * grid->columns + column];
            if (!ARRAY_PUSH(&grid->links, (grid_link){id, *newest}))
                return false;
            *newest = (uint32_t)grid->links.count;
        }
    }
    return true;
}

/// Of the cells that two boxes share, only the first reports that they meet.
static bool meets_first_in(const box_grid *grid, box2 a, box2 b, grid_cell here)
{
    if (!box2_meets(a, b))
        return false;
    grid_cell first =
        cell_at(grid, (vec2){maths_max(a.low.x, b.low.x), maths_max(a.low.y, b.low.y)});
    return first.column == here.column && first.row == here.row;
}

bool box_grid_find(box_grid *grid, box2 box)
{
    grid_cell low = cell_at(grid, box.low), high = cell_at(grid, box.high), here;
    uint32_t visits = 0;
    grid->found.count = 0;
    for (here.row = low.row; here.row <= high.row; here.row++) {
        for (here.column = low.column; here.column <= high.column; here.column++) {
            uint32_t next = grid->newest.items[here.row * grid->columns + here.column];
            for (; next; next = grid->links.items[next - 1].older) {
                uint32_t id = grid->links.items[next - 1].id;
                if (visits++ == MAX_VISITS)
                    return false;
                if (meets_first_in(grid, box, grid->boxes.items[id], here))
                    grid->found.items[grid->found.count++] = id;
            }
        }
    }
    return true;
}

void box_grid_free(box_grid *grid)
{
    ARRAY_FREE(&grid->newest);
    ARRAY_FREE(&grid->links);
    ARRAY_FREE(&grid->boxes);
    ARRAY_FREE(&grid->found);
}
