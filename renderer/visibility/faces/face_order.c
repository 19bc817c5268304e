// After Newell, Newell and Sancha, "A solution to the hidden surface problem" (1972). Faces take
// their turns by their farthest depth. A suspect face first looks in the grid for faces behind it
// that are not yet placed, and each of those does the same. Faces that cross or wait for each other
// in a cycle are cut.
#include "renderer/visibility/faces/face_order.h"

#include <string.h>

#include "base/color.h"
#include "base/status.h"
#include "renderer/visibility/faces/relation.h"

enum {
    /// A face with more corners is halved before it is cut, so that any two fit in one `convex`.
    MAX_CUT_CORNERS = 56,
    // Work is counted in comparisons of boxes.
    OVERLAP_WORK = 8,
    RELATE_WORK = 24,
    WORK_PER_FACE = 600,
    /// After so much work, about a second's, the rest is forecast from a sample of the faces.
    FORECAST_WORK = 60000000,
    WORK_BEFORE_REFUSAL = 200000000,
    FORECAST_SAMPLES = 2048,
    WORK_BETWEEN_POLLS = 100000,
    /// For ORDER_IF_EASY: about what a depth test would take.
    EASY_WORK = 500000,
    EASY_WORK_PER_FACE = 40,
};

/// For ORDER_TO_THE_LIMITS, beside WORK_PER_FACE.
static const int64_t MAX_WORK = 400000000;

typedef struct {
    face_order *order;
    face_set *set;
    int64_t work_left;
    bool shows_work;
    cancel_poll cancel;
    int64_t next_poll; ///< When `work_left` falls below it.
} sorting;

static screen_face *face_at(const sorting *sort, uint32_t face)
{
    return &sort->set->faces.items[face];
}

/// Whether one opaque face, as it was before any cuts, hides all of a piece. Where many faces
/// cross, most pieces are deep inside, and would be cut ever finer for nothing.
static bool is_hidden(sorting *sort, uint32_t piece)
{
    face_set *set = sort->set;
    const screen_grid *grid = &set->grid;
    extent box = set->extents.items[piece];
    cell_span span = screen_grid_span(grid, &box);
    const uint32_t *start =
        grid->starts.items + screen_grid_cell(grid, span.first_column, span.first_row);
    for (uint32_t at = start[1]; at > start[0]; sort->work_left--) {
        uint32_t other = grid->members.items[--at];
        const extent *other_box = &set->extents.items[other];
        if (!extent_holds(other_box, &box) || other_box->near > box.near ||
            color_alpha(face_at(sort, other)->color) < 255)
            continue;
        sort->work_left -= OVERLAP_WORK;
        if (face_lies_under(set, piece, other))
            return true;
    }
    return false;
}

static tempera_status add_piece(sorting *sort, const convex *whole, const plane *divider,
                                double slack, screen_face like)
{
    face_set *set = sort->set;
    convex piece;
    convex_clip(whole, divider, slack, EDGE_CUT, &piece);
    for (uint32_t i = 0; i < piece.count; i++)
        piece.corners[i] = projection_to_screen(&set->proj, piece.corners[i]);
    like.state = FACE_WAITING;
    uint32_t index = (uint32_t)set->faces.count;
    TRY(status_of_memory(face_set_add_polygon(set, &piece, &like)));
    if (!sort->shows_work && is_hidden(sort, index))
        face_at(sort, index)->state = FACE_PLACED;
    return TEMPERA_OK;
}

static bool straddles(const convex *shape, const plane *divider, double slack)
{
    height_range heights = convex_heights(shape, divider);
    return heights.low < -slack && heights.high > slack;
}

static bool can_cut(face_set *set, uint32_t face, uint32_t cutter)
{
    convex shape;
    face_polygon(set, face, &shape);
    double slack = faces_slack(set, face, cutter);
    return straddles(&shape, &face_plane_of(set, cutter)->equation, slack);
}

/// For faces that can_cut.
static tempera_status cut(sorting *sort, uint32_t face, uint32_t cutter)
{
    face_set *set = sort->set;
    if (set->faces.count - set->sorted.entries.count >= 2 * (size_t)ORDER_MAX_CUTS)
        return TEMPERA_BAD_INPUT;
    convex shape;
    face_polygon(set, face, &shape);
    double slack = faces_slack(set, face, cutter);
    plane front = face_plane_of(set, cutter)->equation;
    screen_face whole = *face_at(sort, face);
    if (shape.count > MAX_CUT_CORNERS) {
        front = projection_wall(&set->proj, screen_xy(face_vertex(set, &whole, 0)),
                                screen_xy(face_vertex(set, &whole, shape.count / 2)));
        slack = 0;
        if (!straddles(&shape, &front, slack))
            return TEMPERA_BAD_INPUT;
    }
    plane back = plane_reversed(&front);
    face_at(sort, face)->state = FACE_CUT;
    face_at(sort, face)->pieces = (uint32_t)set->faces.count;
    TRY(add_piece(sort, &shape, &back, slack, whole));
    return add_piece(sort, &shape, &front, slack, whole);
}

static float size_on_screen(const sorting *sort, uint32_t face)
{
    const extent *box = &sort->set->extents.items[face];
    return (box->right - box->left) + (box->top - box->bottom);
}

/// The smaller is cut, so that a floor stays whole however many things stand through it.
static tempera_status cut_either(sorting *sort, uint32_t a, uint32_t b)
{
    uint32_t small = size_on_screen(sort, a) < size_on_screen(sort, b) ? a : b,
             large = small == a ? b : a;
    return can_cut(sort->set, small, large) ? cut(sort, small, large) : cut(sort, large, small);
}

static bool push_pieces(sorting *sort, uint32_t face)
{
    uint32_t first = face_at(sort, face)->pieces;
    if (face_at(sort, first)->state == FACE_PLACED &&
        face_at(sort, first + 1)->state == FACE_PLACED) {
        face_at(sort, face)->state = FACE_PLACED;
        return true;
    }
    return ARRAY_PUSH(&sort->order->candidates, first) &&
           ARRAY_PUSH(&sort->order->candidates, first + 1);
}

static tempera_status compare(sorting *sort, uint32_t face, uint32_t other)
{
    sort->work_left -= OVERLAP_WORK;
    if (!faces_overlap(sort->set, face, other))
        return TEMPERA_OK;
    sort->work_left -= RELATE_WORK;
    face_relation relation = faces_relate(sort->set, other, face);
    if (relation == RELATION_BEHIND)
        return status_of_memory(ARRAY_PUSH(&sort->order->wanted, other));
    if (relation != RELATION_CROSSING)
        return TEMPERA_OK;
    // An open face has had all its crossings cut already, so this one comes of rounding.
    if (face_at(sort, other)->state == FACE_OPEN)
        return can_cut(sort->set, face, other) ? cut(sort, face, other) : TEMPERA_OK;
    TRY(cut_either(sort, face, other));
    return status_of_memory(ARRAY_PUSH(&sort->order->candidates, other));
}

static void close_last(sorting *sort)
{
    face_order *order = sort->order;
    order->wanted.count = order->open.items[--order->open.count].first_wanted;
}

/// One look at the plane of a face that has been cut can spare a look at each of its pieces.
static bool may_have_piece_behind(sorting *sort, uint32_t whole, uint32_t face)
{
    if (whole >= sort->set->sorted.entries.count)
        return true;
    sort->work_left -= OVERLAP_WORK;
    return !face_is_behind_plane(sort->set, face, whole);
}

/// Wants each candidate that lies behind the last open face. If that face is cut, it is closed.
static tempera_status compare_candidates(sorting *sort)
{
    face_order *order = sort->order;
    uint32_t face = order->open.items[order->open.count - 1].face;
    extent box = sort->set->extents.items[face];
    while (order->candidates.count && face_at(sort, face)->state == FACE_OPEN) {
        uint32_t other = order->candidates.items[--order->candidates.count];
        const extent *other_box = &sort->set->extents.items[other];
        face_state state = face_at(sort, other)->state;
        if ((sort->work_left -= 2) < 0)
            return TEMPERA_BAD_INPUT;
        if (state == FACE_PLACED || other == face || other_box->far < box.near ||
            !extents_meet(&box, other_box))
            continue;
        if (state != FACE_CUT)
            TRY(compare(sort, face, other));
        else if (may_have_piece_behind(sort, other, face))
            TRY(status_of_memory(push_pieces(sort, other)));
    }
    order->candidates.count = 0;
    if (face_at(sort, face)->state == FACE_CUT)
        close_last(sort);
    return TEMPERA_OK;
}

static bool search_cell(sorting *sort, const extent *box, cell_span span, uint32_t column,
                        uint32_t row)
{
    const face_set *set = sort->set;
    const screen_grid *grid = &set->grid;
    size_t cell = screen_grid_cell(grid, column, row);
    uint32_t *cursor = &sort->order->cursors.items[cell], end = grid->starts.items[cell + 1];
    while (*cursor < end && set->faces.items[grid->members.items[*cursor]].state == FACE_PLACED)
        ++*cursor;
    uint32_t at = *cursor;
    for (; at < end; at++) {
        uint32_t other = grid->members.items[at];
        const extent *other_box = &set->extents.items[other];
        if (other_box->far < box->near)
            break;
        if (extents_meet(box, other_box) && set->faces.items[other].state != FACE_PLACED &&
            is_first_shared_cell(span, grid->spans.items[other], column, row) &&
            !ARRAY_PUSH(&sort->order->candidates, other))
            return false;
    }
    sort->work_left -= 1 + at - *cursor;
    return true;
}

static tempera_status open_face_and_search(sorting *sort, uint32_t face)
{
    face_order *order = sort->order;
    TRY(status_of_memory(
        ARRAY_PUSH(&order->open, (open_face){face, (uint32_t)order->wanted.count})));
    face_at(sort, face)->state = FACE_OPEN;
    extent box = sort->set->extents.items[face];
    cell_span span = screen_grid_span(&sort->set->grid, &box);
    for (uint32_t row = span.first_row; row <= span.last_row; row++)
        for (uint32_t column = span.first_column; column <= span.last_column; column++)
            TRY(status_of_memory(search_cell(sort, &box, span, column, row)));
    return compare_candidates(sort);
}

/// The largest open face from `first` on.
static size_t largest_open(const sorting *sort, size_t first)
{
    const face_order *order = sort->order;
    size_t best = first;
    for (size_t i = first + 1; i < order->open.count; i++)
        if (size_on_screen(sort, order->open.items[i].face) >
            size_on_screen(sort, order->open.items[best].face))
            best = i;
    return best;
}

/// The smallest open face from `first` on that `cutter` can cut; past the last if there is none.
static size_t smallest_to_cut(sorting *sort, size_t first, uint32_t cutter)
{
    const open_face *open = sort->order->open.items;
    size_t count = sort->order->open.count, best = count;
    for (size_t i = first; i < count; i++)
        if ((best == count ||
             size_on_screen(sort, open[i].face) < size_on_screen(sort, open[best].face)) &&
            can_cut(sort->set, open[i].face, cutter))
            best = i;
    sort->work_left -= OVERLAP_WORK * (int64_t)(count - first);
    return best;
}

/// Sends all but so many of the open faces back to wait.
static void keep_open(sorting *sort, size_t count)
{
    face_order *order = sort->order;
    while (order->open.count > count) {
        face_at(sort, order->open.items[order->open.count - 1].face)->state = FACE_WAITING;
        close_last(sort);
    }
}

/// The open face from `first` on that shares the least area with the next in their cycle.
static size_t least_overlapping(sorting *sort, size_t first)
{
    const open_face *open = sort->order->open.items;
    size_t count = sort->order->open.count, weakest = count - 1;
    double least = HUGE_VAL;
    for (size_t i = first; i < count; i++) {
        double area =
            faces_shared_area(sort->set, open[i].face, open[i + 1 < count ? i + 1 : first].face);
        weakest = area < least ? i : weakest;
        least = maths_min(area, least);
    }
    sort->work_left -= RELATE_WORK * (int64_t)(count - first);
    return weakest;
}

/// A cycle passes from the front of any member's plane to its back and returns, so that plane cuts
/// some other member. Where rounding hides this, two of the faces overlap only by a sliver, and
/// either order serves for those two.
static tempera_status break_cycle(sorting *sort, uint32_t face)
{
    face_order *order = sort->order;
    size_t first = order->open.count - 1;
    while (order->open.items[first].face != face)
        first--;
    size_t length = order->open.count - first, start = largest_open(sort, first) - first;
    for (size_t i = 0; i < length && sort->work_left > 0; i++) {
        uint32_t cutter = order->open.items[first + (start + i) % length].face;
        size_t chosen = smallest_to_cut(sort, first, cutter);
        if (chosen == order->open.count)
            continue;
        uint32_t victim = order->open.items[chosen].face;
        keep_open(sort, chosen);
        return cut(sort, victim, cutter);
    }
    keep_open(sort, least_overlapping(sort, first) + 1);
    order->wanted.count--;
    return TEMPERA_OK;
}

static tempera_status place(sorting *sort, uint32_t face)
{
    face_at(sort, face)->state = FACE_PLACED;
    return status_of_memory(ARRAY_PUSH(&sort->order->faces, face));
}

/// A wanted face has been cut. In its own turn both pieces are wanted; otherwise only those that
/// are still behind the face that wanted it.
static tempera_status want_pieces(sorting *sort, uint32_t face)
{
    face_order *order = sort->order;
    order->wanted.count--;
    if (order->open.count) {
        TRY(status_of_memory(push_pieces(sort, face)));
        return compare_candidates(sort);
    }
    uint32_t first = face_at(sort, face)->pieces;
    return status_of_memory(ARRAY_PUSH(&order->wanted, first + 1) &&
                            ARRAY_PUSH(&order->wanted, first));
}

static tempera_status step(sorting *sort)
{
    face_order *order = sort->order;
    if (order->open.count &&
        order->open.items[order->open.count - 1].first_wanted == order->wanted.count)
        return place(sort, order->open.items[--order->open.count].face);
    uint32_t face = order->wanted.items[order->wanted.count - 1];
    switch ((face_state)face_at(sort, face)->state) {
    case FACE_WAITING:
        return open_face_and_search(sort, face);
    case FACE_OPEN:
        return break_cycle(sort, face);
    case FACE_CUT:
        return want_pieces(sort, face);
    case FACE_PLACED:
        order->wanted.count--;
    }
    return TEMPERA_OK;
}

static tempera_status take_turn(sorting *sort, uint32_t face)
{
    const screen_face *own = face_at(sort, face);
    if (own->state == FACE_PLACED)
        return TEMPERA_OK;
    if (own->state == FACE_WAITING && !(own->doubts & FACE_SUSPECT))
        return place(sort, face);
    TRY(status_of_memory(ARRAY_PUSH(&sort->order->wanted, face)));
    while (sort->order->wanted.count) {
        TRY(step(sort));
        if (sort->work_left < sort->next_poll) {
            sort->next_poll = sort->work_left - WORK_BETWEEN_POLLS;
            TRY(cancel_check(sort->cancel));
        }
    }
    face_at(sort, face)->state = FACE_PLACED;
    return TEMPERA_OK;
}

/// How many faces cross one, going by those that share the middle cell of its span.
static double estimate_crossings(sorting *sort, uint32_t face)
{
    enum {
        MAX_TRIED = 512
    };
    face_set *set = sort->set;
    const extent *box = &set->extents.items[face];
    cell_span span = set->grid.spans.items[face];
    const uint32_t *start =
        set->grid.starts.items + screen_grid_cell(&set->grid,
                                                  (span.first_column + span.last_column) / 2u,
                                                  (span.first_row + span.last_row) / 2u);
    uint32_t step = (start[1] - start[0]) / MAX_TRIED + 1, count = 0;
    for (uint32_t at = start[0]; at < start[1]; at += step) {
        uint32_t other = set->grid.members.items[at];
        const extent *other_box = &set->extents.items[other];
        count += other != face && other_box->far >= box->near && box->far >= other_box->near &&
                 extents_meet(box, other_box) && faces_overlap(set, face, other) &&
                 faces_relate(set, face, other) == RELATION_CROSSING;
    }
    return (double)count * step;
}

/// Whether a limit will be passed, if the faces from `rank` on cost as much for each crossing
/// as those before. That spares a long wait for a refusal.
static bool is_hopeless(sorting *sort, size_t rank, int64_t work_limit)
{
    // The forecast is rough, so it must pass a limit by this factor.
    const double margin = 1.25;
    const face_set *set = sort->set;
    size_t count = set->sorted.entries.count;
    double done = 0, all = 0;
    for (size_t i = 0; i < count; i += count / FORECAST_SAMPLES + 1) {
        double crossings = estimate_crossings(sort, set->sorted.entries.items[i].index);
        done += i <= rank ? crossings : 0;
        all += crossings;
    }
    double cuts = (double)(set->faces.count - count) / 2,
           work = (double)(work_limit - sort->work_left);
    return done > 0 &&
           maths_max(cuts / ORDER_MAX_CUTS, work / (double)work_limit) * all > margin * done;
}

static int64_t work_allowed(order_effort effort, int64_t face_count)
{
    if (effort == ORDER_IF_EASY)
        return EASY_WORK + EASY_WORK_PER_FACE * face_count;
    if (effort == ORDER_TO_THE_LIMITS)
        return MAX_WORK + WORK_PER_FACE * face_count;
    return effort == ORDER_IF_QUICK ? FORECAST_WORK : WORK_BEFORE_REFUSAL;
}

tempera_status order_exactly(face_order *order, face_set *set, order_effort effort, bool shows_work,
                             cancel_poll cancel)
{
    size_t count = set->faces.count;
    order->faces.count = order->open.count = order->wanted.count = order->candidates.count = 0;
    TRY(status_of_memory(face_set_sort(set, true)));
    TRY(cancel_check(cancel));
    TRY(status_of_memory(face_set_index(set)));
    TRY(mark_suspects(set, &order->scratch, cancel));
    if (!ARRAY_RESIZE(&order->cursors, set->grid.starts.count) ||
        !ARRAY_RESERVE(&order->faces, count))
        return TEMPERA_NO_MEMORY;
    memcpy(order->cursors.items, set->grid.starts.items, order->cursors.count * sizeof(uint32_t));
    if (effort == ORDER_NOT_AT_ALL)
        return TEMPERA_BAD_INPUT;
    int64_t work = work_allowed(effort, (int64_t)count);
    sorting sort = {order, set, work, shows_work, cancel, work};
    // Neighbours in the file are neighbours in memory too, which makes them much quicker to paint.
    for (uint32_t face = 0; face < count && !shows_work; face++)
        if (!face_at(&sort, face)->doubts)
            TRY(place(&sort, face));
    int64_t next_forecast = work - FORECAST_WORK;
    for (size_t rank = 0; rank < count; rank++) {
        TRY(take_turn(&sort, set->sorted.entries.items[rank].index));
        if (sort.work_left > next_forecast)
            continue;
        if (is_hopeless(&sort, rank, work))
            return TEMPERA_BAD_INPUT;
        next_forecast = sort.work_left - FORECAST_WORK;
    }
    return TEMPERA_OK;
}

tempera_status order_by_depth(face_order *order, face_set *set)
{
    if (!face_set_sort(set, false) || !ARRAY_RESIZE(&order->faces, set->faces.count))
        return TEMPERA_NO_MEMORY;
    for (size_t rank = 0; rank < set->faces.count; rank++)
        order->faces.items[rank] = set->sorted.entries.items[rank].index;
    return TEMPERA_OK;
}

void face_order_free(face_order *order)
{
    ARRAY_FREE(&order->faces);
    ARRAY_FREE(&order->open);
    ARRAY_FREE(&order->wanted);
    ARRAY_FREE(&order->candidates);
    ARRAY_FREE(&order->cursors);
    suspect_scratch_free(&order->scratch);
}
