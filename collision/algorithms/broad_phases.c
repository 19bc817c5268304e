#include "collision/algorithms/broad_phases.h"

#include "base/compare.h"
#include "collision/shapes/edge.h"

enum {
    DEEPEST_QUADTREE = 8,
    STEPS_A_RECORD = 64, ///< More than its time, so that the limit on work bounds memory too.
};

typedef struct {
    const broad_def *def;
    broad_run *out;
    effort *work;
} recorder;

/// A box, filed under a place along an axis or a cell's number.
typedef struct {
    double key;
    uint32_t index;
} filed_box;

typedef ARRAY(filed_box) filed_list;

static int compare_filed(const void *left, const void *right)
{
    const filed_box *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->index, b->index);
}

static void sort_filed(filed_box *boxes, size_t count)
{
    if (count > 1)
        qsort(boxes, count, sizeof *boxes, compare_filed);
}

/// False once the effort has run out.
static bool add_candidate(const recorder *self, uint32_t a, uint32_t b)
{
    return effort_spend(self->work, STEPS_A_RECORD) &&
           effort_allocated(self->work, ARRAY_PUSH(&self->out->candidates, index_pair_of(a, b)));
}

static bool add_region(const recorder *self, box2 box, uint32_t depth, size_t count)
{
    return effort_spend(self->work, STEPS_A_RECORD) &&
           effort_allocated(self->work, ARRAY_PUSH(&self->out->regions,
                                                   (broad_region){box, depth, (uint32_t)count}));
}

static void pair_all(const recorder *self, const filed_box *boxes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (!add_candidate(self, boxes[j].index, boxes[i].index))
                return;
}

static vec2 clamped(vec2 point, box2 room)
{
    return (vec2){maths_clamp(point.x, room.low.x, room.high.x),
                  maths_clamp(point.y, room.low.y, room.high.y)};
}

static vec2 cell_of(const broad_def *def, vec2 point, vec2 cells)
{
    vec2 place = vec2_scale(vec2_sub(point, def->room.low), 1 / def->cell);
    return clamped((vec2){floor(place.x), floor(place.y)},
                   (box2){{0, 0}, {cells.x - 1, cells.y - 1}});
}

static void run_grid(const recorder *self)
{
    const broad_def *def = self->def;
    vec2 size = box2_size(def->room), cells = {ceil(size.x / def->cell), ceil(size.y / def->cell)};
    filed_list entries = {0};
    for (uint32_t i = 0; i < def->taken; i++) {
        vec2 low = cell_of(def, def->boxes[i].low, cells),
             high = cell_of(def, def->boxes[i].high, cells);
        int64_t columns = (int64_t)(high.x - low.x) + 1,
                covered = columns * ((int64_t)(high.y - low.y) + 1);
        for (int64_t k = 0; k < covered && effort_spend(self->work, STEPS_A_RECORD); k++) {
            int64_t row = k / columns;
            double number = (low.y + (double)row) * cells.x + low.x + (double)(k % columns);
            effort_allocated(self->work, ARRAY_PUSH(&entries, (filed_box){number, i}));
        }
    }
    sort_filed(entries.items, entries.count);
    for (size_t first = 0, end = 0; first < entries.count; first = end) {
        double number = entries.items[first].key;
        while (end < entries.count && entries.items[end].key == number)
            end++;
        vec2 corner = vec2_step(def->room.low,
                                (vec2){fmod(number, cells.x), floor(number / cells.x)}, def->cell);
        add_region(self, (box2){corner, {corner.x + def->cell, corner.y + def->cell}}, 0,
                   end - first);
        pair_all(self, entries.items + first, end - first);
    }
    ARRAY_FREE(&entries);
}

static box2 quarter_of(box2 box, int which)
{
    vec2 middle = box2_center(box);
    return (box2){{which & 1 ? middle.x : box.low.x, which & 2 ? middle.y : box.low.y},
                  {which & 1 ? box.high.x : middle.x, which & 2 ? box.high.y : middle.y}};
}

/// A square no larger than the smallest box in it is not split, since that would part nothing.
static void run_quadtree(const recorder *self, box2 square, uint32_t depth,
                         const filed_list *around)
{
    const broad_def *def = self->def;
    filed_list inside = {0};
    double smallest = HUGE_VAL;
    for (size_t i = 0; i < around->count && effort_spend(self->work, 1); i++) {
        box2 box = def->boxes[around->items[i].index];
        if (!box2_meets(square, (box2){clamped(box.low, def->room), clamped(box.high, def->room)}))
            continue;
        effort_allocated(self->work, ARRAY_PUSH(&inside, around->items[i]));
        smallest = maths_min(smallest, vec2_distance(box.low, box.high));
    }
    if (inside.count > def->capacity && depth < DEEPEST_QUADTREE &&
        vec2_distance(square.low, square.high) > smallest)
        for (int i = 0; i < 4; i++)
            run_quadtree(self, quarter_of(square, i), depth + 1, &inside);
    else if (add_region(self, square, depth, inside.count))
        pair_all(self, inside.items, inside.count);
    ARRAY_FREE(&inside);
}

static void run_sweep(const recorder *self, const filed_box *sorted)
{
    const box2 *boxes = self->def->boxes;
    for (uint32_t i = 0; i < self->def->taken; i++)
        for (uint32_t j = i + 1;
             j < self->def->taken && sorted[j].key <= boxes[sorted[i].index].high.x; j++)
            if (!add_candidate(self, sorted[i].index, sorted[j].index))
                return;
}

/// The nodes are kept in the order visited, so a node's children are the next region and the one
/// after all of that one's descendants.
static void build_tree(const recorder *self, filed_box *boxes, size_t count, uint32_t depth)
{
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < count; i++)
        bounds = box2_union(bounds, self->def->boxes[boxes[i].index]);
    if (!add_region(self, bounds, depth, count) || count == 1)
        return;
    bool is_wide = bounds.high.x - bounds.low.x >= bounds.high.y - bounds.low.y;
    for (size_t i = 0; i < count; i++) {
        box2 box = self->def->boxes[boxes[i].index];
        boxes[i].key = is_wide ? box.low.x + box.high.x : box.low.y + box.high.y;
    }
    sort_filed(boxes, count);
    build_tree(self, boxes, count / 2, depth + 1);
    build_tree(self, boxes + count / 2, count - count / 2, depth + 1);
}

/// Pairs leaf `asker` with the later leaves under `node`, whose first leaf is `first`.
static void query_tree(const recorder *self, const filed_box *leaves, size_t asker, size_t node,
                       size_t first)
{
    const broad_region *region = &self->out->regions.items[node];
    if (first + region->count <= asker + 1 || !effort_spend(self->work, 1) ||
        !box2_meets(region->box, self->def->boxes[leaves[asker].index]))
        return;
    size_t half = region->count / 2;
    if (half == 0) {
        add_candidate(self, leaves[asker].index, leaves[first].index);
        return;
    }
    query_tree(self, leaves, asker, node + 1, first);
    query_tree(self, leaves, asker, node + 2 * half, first + half);
}

static void run_tree(const recorder *self, filed_box *leaves)
{
    if (self->def->taken > 0)
        build_tree(self, leaves, self->def->taken, 0);
    for (size_t i = 0; i < self->def->taken && effort_spend(self->work, 1); i++)
        query_tree(self, leaves, i, 0, 0);
}

static void drop_repeats(index_pair_list *pairs)
{
    if (pairs->count < 2)
        return;
    ARRAY_SORT(pairs, index_pair_order);
    size_t kept = 1;
    for (size_t i = 1; i < pairs->count; i++)
        if (index_pair_order(&pairs->items[i], &pairs->items[kept - 1]) != 0)
            pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
}

void broad_record(const broad_def *def, broad_run *out, effort *work)
{
    const recorder self = {def, out, work};
    filed_list all = {0};
    if (!effort_allocated(work, ARRAY_RESERVE(&all, (size_t)def->count + 1) &&
                                    ARRAY_RESIZE(&out->order, def->count))) {
        ARRAY_FREE(&all);
        return;
    }
    for (uint32_t i = 0; i < def->count; i++)
        all.items[i] = (filed_box){def->method == BROAD_SWEEP ? def->boxes[i].low.x : 0, i};
    sort_filed(all.items, def->count);
    for (uint32_t i = 0; i < def->count; i++)
        out->order.items[i] = all.items[i].index;
    all.count = def->taken;
    if (def->method == BROAD_GRID)
        run_grid(&self);
    else if (def->method == BROAD_QUADTREE)
        run_quadtree(&self, def->room, 0, &all);
    else if (def->method == BROAD_SWEEP)
        run_sweep(&self, all.items);
    else
        run_tree(&self, all.items);
    drop_repeats(&out->candidates);
    ARRAY_FREE(&all);
}

void broad_run_free(broad_run *run)
{
    ARRAY_FREE(&run->order);
    ARRAY_FREE(&run->regions);
    ARRAY_FREE(&run->candidates);
}
