#include "collision/broadphase/grid.h"

#include "base/compare.h"
#include "base/status.h"

/// No cell is smaller than this fraction of its distance from the origin, so its number stays
/// small.
#define FINEST_FRACTION 0x1p-40
#define FINEST_CELL 0x1p-400 ///< For a point at the origin.

/// A box, under the cell that holds its low corner. Sorted, entries serve as all the grids at once.
typedef struct {
    int32_t level; ///< The cell's side is two to this power.
    uint32_t index;
    int64_t row, column;
} entry;

typedef struct {
    const box2 *boxes;
    const entry *entries;
    size_t count;
    index_pair_list *pairs;
} grid;

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->level != b->level)
        return COMPARE(a->level, b->level);
    if (a->row != b->row)
        return COMPARE(a->row, b->row);
    return a->column != b->column ? COMPARE(a->column, b->column) : COMPARE(a->index, b->index);
}

int index_pair_order(const void *left, const void *right)
{
    const index_pair *first = left, *second = right;
    return first->a != second->a ? COMPARE(first->a, second->a) : COMPARE(first->b, second->b);
}

static entry entry_at(vec2 point, int32_t level, uint32_t index)
{
    return (entry){level, index, (int64_t)floor(ldexp(point.y, -level)),
                   (int64_t)floor(ldexp(point.x, -level))};
}

static int32_t level_of(box2 box)
{
    vec2 size = box2_size(box);
    double finest = FINEST_FRACTION * (fabs(box.low.x) + fabs(box.low.y)) + FINEST_CELL;
    int level;
    frexp(maths_max(size.x, size.y) + finest, &level);
    return level;
}

/// The first entry, from `first` on, that does not come before `key`.
static size_t find_entry(const grid *cells, size_t first, entry key)
{
    for (size_t end = cells->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_entries(&cells->entries[middle], &key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static tempera_status note_if_meeting(const grid *cells, uint32_t one, uint32_t other)
{
    if (!box2_meets(cells->boxes[one], cells->boxes[other]))
        return TEMPERA_OK;
    if (cells->pairs->count == GRID_MAX_PAIRS)
        return TEMPERA_BAD_INPUT;
    return status_of_memory(ARRAY_PUSH(cells->pairs, index_pair_of(one, other)));
}

/// Pairs a box with those on the level of entry `first`, from that entry on.
static tempera_status pair_on_level(const grid *cells, uint32_t index, size_t first)
{
    int32_t level = cells->entries[first].level;
    entry low = entry_at(cells->boxes[index].low, level, 0);
    entry high = entry_at(cells->boxes[index].high, level, 0);
    for (int64_t row = low.row - 1; row <= high.row; row++) {
        size_t end = find_entry(cells, first, (entry){level, 0, row, high.column + 1});
        for (size_t i = find_entry(cells, first, (entry){level, 0, row, low.column - 1}); i < end;
             i++)
            TRY(note_if_meeting(cells, index, cells->entries[i].index));
    }
    return TEMPERA_OK;
}

/// Each box looks only at later entries, which are on its own level or a coarser one.
static tempera_status pair_all(const grid *cells)
{
    for (size_t i = 0; i < cells->count; i++)
        for (size_t first = i + 1; first < cells->count;) {
            TRY(pair_on_level(cells, cells->entries[i].index, first));
            entry coarser = {.level = cells->entries[first].level + 1, .row = INT64_MIN};
            first = find_entry(cells, first, coarser);
        }
    return TEMPERA_OK;
}

tempera_status grid_find_pairs(const box2 *boxes, size_t count, index_pair_list *out)
{
    out->count = 0;
    if (count > GRID_MAX_BOXES)
        return TEMPERA_BAD_INPUT;
    if (count < 2)
        return TEMPERA_OK;
    entry *entries = malloc(count * sizeof *entries);
    if (!entries)
        return TEMPERA_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        entries[i] = entry_at(boxes[i].low, level_of(boxes[i]), i);
    qsort(entries, count, sizeof *entries, compare_entries);
    tempera_status status = pair_all(&(grid){boxes, entries, count, out});
    free(entries);
    if (status == TEMPERA_OK)
        ARRAY_SORT(out, index_pair_order);
    return status;
}
