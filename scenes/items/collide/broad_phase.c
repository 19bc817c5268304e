// The `broad_phase` item.
#include "collision/algorithms/broad_phases.h"
#include "scenes/items/collide/steps.h"
#include "scenes/items/simulate/members.h"

enum {
    MAX_GRID_LINES = 2048, ///< Along either side.
    MAX_ROWS = 12,         ///< Of intervals under a sweep.
};

#define ROW_PITCH 5 ///< In units.

static const tempera_color level_colors[] = {0xFF8E5CD9, 0xFF2F6FDE, 0xFF12A594, 0xFFF5C542,
                                             0xFFE5484D};

static const key_spec between_key = {"between", KEY_IDS, KEY_REQUIRED,
                                     .help = "The ids of shapes, groups, scatters or simulations."};
static const key_spec method_key = {
    "method",
    KEY_CHOICE,
    0,
    "grid",
    .help = "A uniform grid, a quadtree, sweep and prune along x, or a tree of boxes.",
    .choices = WORDS("grid", "quadtree", "sweep", "tree")};
static const key_spec within_key = {
    "within", KEY_NUMBERS,
    .help = "The left, top, right and bottom of its structure; by default, the picture.",
    .min = -1e9, .max = 1e9};
static const key_spec cell_key = {"cell", KEY_NUMBER, KEY_POSITIVE, "80",
                                  .help = "The side of a grid's cells."};
static const key_spec capacity_key = {"capacity", KEY_INTEGER, KEY_POSITIVE, "3",
                                      .help =
                                          "A quadtree's leaf is split if it holds more shapes."};

typedef struct {
    shape_list shapes;
    broad_def def;
    progress so_far;
    broad_run run;
    bool *overlaps; ///< By candidate.
    size_t overlap_count;
} search;

static tempera_status read_def(item_context *context, search *self)
{
    TRY(shape_list_of_key(context, &between_key, false, &self->shapes));
    box2 *boxes = item_take(context, self->shapes.count + 1, sizeof *boxes);
    self->so_far = steps_read(context, self->shapes.count);
    self->def = (broad_def){.method = (broad_method)key_choice(context, &method_key),
                            .boxes = boxes,
                            .count = self->shapes.count,
                            .taken = self->so_far.done};
    self->def.room = key_given(context, &within_key) ? member_read_box(context, &within_key)
                                                     : figure_picture(context);
    self->def.cell = key_number(context, &cell_key);
    self->def.capacity = (uint32_t)key_integer(context, &capacity_key);
    TRY(item_status(context));
    for (uint32_t i = 0; i < self->shapes.count; i++)
        boxes[i] = body_swept_bounds(&self->shapes.bodies[i], 0);
    vec2 size = box2_size(self->def.room);
    if (self->def.method == BROAD_GRID &&
        maths_max(size.x, size.y) > MAX_GRID_LINES * self->def.cell)
        return key_error(context, &cell_key, "the grid passes the limit of %d cells along a side",
                         MAX_GRID_LINES);
    return TEMPERA_OK;
}

/// The caller frees self->run.
static tempera_status run_search(item_context *context, search *self)
{
    TRY(read_def(context, self));
    effort work = {0};
    broad_record(&self->def, &self->run, &work);
    TRY(figure_explain(context, self->shapes.place, effort_status(&work)));
    self->overlaps = item_take(context, self->run.candidates.count + 1, sizeof *self->overlaps);
    TRY(item_status(context));
    for (size_t i = 0; i < self->run.candidates.count; i++) {
        index_pair pair = self->run.candidates.items[i];
        if (box2_meets(self->def.boxes[pair.a], self->def.boxes[pair.b]))
            TRY(figure_explain(context, self->shapes.place,
                               bodies_overlap(&self->shapes.bodies[pair.a],
                                              &self->shapes.bodies[pair.b], &self->overlaps[i])));
        self->overlap_count += self->overlaps[i];
    }
    return TEMPERA_OK;
}

static box2 clipped(box2 box, box2 room)
{
    return (box2){box.low,
                  {maths_min(box.high.x, room.high.x), maths_min(box.high.y, room.high.y)}};
}

/// Cells or leaves are tinted where they hold a pair.
static void paint_cells(const marker *pen, const search *self)
{
    const broad_region *regions = self->run.regions.items;
    box2 room = self->def.room;
    for (size_t i = 0; i < self->run.regions.count; i++)
        if (regions[i].count > 1)
            path_rect(pen->path, clipped(regions[i].box, room), 0);
    marker_paint(pen, color_fade(pen->contact, 0.2), 0, 0, LINE_SOLID);
    path_rect(pen->path, room, 0);
    for (size_t i = 0; i < self->run.regions.count && self->def.method == BROAD_QUADTREE; i++)
        path_rect(pen->path, regions[i].box, 0);
    for (int i = 1; i < MAX_GRID_LINES && self->def.method == BROAD_GRID; i++) {
        vec2 at = vec2_step(room.low, (vec2){i, i}, self->def.cell);
        if (at.x < room.high.x)
            path_polyline(pen->path, (const vec2[]){{at.x, room.low.y}, {at.x, room.high.y}}, 2,
                          false, 0);
        if (at.y < room.high.y)
            path_polyline(pen->path, (const vec2[]){{room.low.x, at.y}, {room.high.x, at.y}}, 2,
                          false, 0);
    }
    marker_paint(pen, 0, color_fade(pen->clear, 0.6), 1, LINE_SOLID);
}

/// Each level stands a little outside the next, so that shared sides can be told apart.
static void paint_tree(const marker *pen, const search *self)
{
    uint32_t deepest = 0;
    for (size_t i = 0; i < self->run.regions.count; i++)
        deepest =
            self->run.regions.items[i].depth > deepest ? self->run.regions.items[i].depth : deepest;
    for (size_t i = 0; i < self->run.regions.count; i++) {
        const broad_region *region = &self->run.regions.items[i];
        path_rect(pen->path,
                  box2_widen(region->box,
                             region->count == 1 ? 0 : 1.5 * pen->unit * (deepest - region->depth)),
                  0);
        marker_paint(pen, 0,
                     region->count == 1
                         ? pen->clear
                         : color_fade(level_colors[region->depth % COUNT_OF(level_colors)], 0.75),
                     1, LINE_SOLID);
    }
}

/// Each shape's interval goes along the bottom, in the lowest row that is free.
static void paint_sweep(const marker *pen, const search *self)
{
    box2 room = self->def.room;
    double row_ends[MAX_ROWS], line = room.low.x;
    for (int row = 0; row < MAX_ROWS; row++)
        row_ends[row] = -HUGE_VAL;
    for (uint32_t i = 0; i < self->def.taken; i++) {
        uint32_t index = self->run.order.items[i];
        box2 box = self->def.boxes[index];
        int row = 0;
        while (row + 1 < MAX_ROWS && row_ends[row] >= box.low.x)
            row++;
        row_ends[row] = maths_max(row_ends[row], box.high.x);
        double y = room.high.y - (row + 1) * ROW_PITCH * pen->unit;
        path_rect(pen->path, (box2){{box.low.x, (box.low.y + box.high.y) / 2}, {box.high.x, y}}, 0);
        marker_paint(pen, color_fade(pen->clear, 0.1), 0, 0, LINE_SOLID);
        marker_line(pen, (vec2){box.low.x, y}, (vec2){box.high.x, y}, pen->contact, ROW_PITCH - 2,
                    LINE_BUTT);
        line = box.low.x;
    }
    if (self->def.taken == self->def.count)
        return;
    line = maths_mix(line, self->def.boxes[self->run.order.items[self->def.taken]].low.x,
                     self->so_far.fraction);
    marker_line(pen, (vec2){line, room.low.y}, (vec2){line, room.high.y}, pen->hit, 2, LINE_SOLID);
}

/// Candidates are joined by thin lines, and those that truly overlap by thick ones.
static void paint_candidates(const marker *pen, const search *self, bool overlap)
{
    for (size_t i = 0; i < self->run.candidates.count; i++) {
        box2 a = self->def.boxes[self->run.candidates.items[i].a],
             b = self->def.boxes[self->run.candidates.items[i].b];
        if (self->overlaps[i] == overlap)
            path_polyline(pen->path, (const vec2[]){box2_center(a), box2_center(b)}, 2, false, 0);
    }
    marker_paint(pen, 0, overlap ? pen->hit : color_fade(pen->ink, 0.8), overlap ? 3.5 : 1.25,
                 overlap ? LINE_CASED : LINE_SOLID);
}

static tempera_status draw_search(item_context *context)
{
    search self = {0};
    marker pen;
    if (item_fail(context, run_search(context, &self)) == TEMPERA_OK &&
        marker_begin(context, &pen) == TEMPERA_OK) {
        (self.def.method == BROAD_TREE    ? paint_tree
         : self.def.method == BROAD_SWEEP ? paint_sweep
                                          : paint_cells)(&pen, &self);
        paint_candidates(&pen, &self, false);
        paint_candidates(&pen, &self, true);
        if (self.def.taken > 0 && self.def.taken < self.def.count)
            path_rect(pen.path, self.def.boxes[self.run.order.items[self.def.taken - 1]], 0);
        marker_paint(&pen, 0, pen.hit, 2, LINE_SOLID);
    }
    broad_run_free(&self.run);
    return item_status(context);
}

static tempera_status read_search(item_context *context, value *out)
{
    search self = {0};
    item_fail(context, run_search(context, &self));
    size_t count = self.run.candidates.count;
    vec2 *pairs = item_take(context, count + 1, sizeof *pairs);
    for (size_t i = 0; pairs && i < count; i++)
        pairs[i] = (vec2){self.run.candidates.items[i].a, self.run.candidates.items[i].b};
    broad_run_free(&self.run);
    TRY(item_status(context));
    double all = self.def.taken * maths_max(self.def.taken - 1.0, 0) / 2;
    const value_field fields[] = {
        STEPS_FIELDS(self.so_far),
        {"pairs", record_points(context, pairs, count)},
        {"candidates", value_number((double)count)},
        {"all_pairs", value_number(all)},
        {"saved", value_number(all - (double)count)},
        {"overlaps", value_number((double)self.overlap_count)},
        {"caption", record_text(context, "%zu of %.0f pairs to test", count, all)}};
    return record_make(context, fields, COUNT_OF(fields), out);
}

const item_kind broad_phase_kind = {
    .name = "broad_phase",
    .help = "Finds the pairs that are worth an exact test, taking one more shape at each step. Its "
            "id gives `steps`, `step`, `done`, "
            "`pairs` (of indices), the counts `candidates`, `all_pairs`, `saved` and `overlaps`, "
            "and `caption`.",
    .example = "{between: [a, b], method: quadtree, capacity: 1}",
    .keys = KEYS(&between_key, &method_key, &within_key, &cell_key, &capacity_key, &steps_step_key,
                 &marker_colors_key),
    .draw = draw_search,
    .properties = read_search};
