#include "scenes/eval/layout.h"

#include "scenes/eval/bounds.h"
#include "scenes/eval/structure.h"
#include "scenes/model/layout_keys.h"

static const double USUAL_GAP = 16; ///< In pixels.
static const vec2 ZERO = {0, 0};

/// Magnifies about a point, and takes that point to another.
static transform2 magnify_onto(vec2 from, double factor, vec2 to)
{
    return (transform2){{factor, 0}, {0, factor}, vec2_step(to, from, -factor)};
}

vec2 item_written_origin(item_context *context)
{
    if (key_given(context, &overlay_at_key))
        return key_vec2(context, &overlay_at_key);
    return context->item->inner ? vec2_scale(item_view_size(context), 0.5) : ZERO;
}

transform2 item_pan(item_context *context)
{
    const item *subject = context->item;
    if (!key_given(context, &pan_focus_key) && !key_given(context, &pan_zoom_key))
        return TRANSFORM2_IDENTITY;
    item_state *state = item_state_of(context);
    if (demand_begin(context, state, DEMAND_PAN, "this 'focus' or 'zoom'")) {
        bool is_placed =
            key_given(context, &overlay_at_key) || subject->follows_target || subject->is_arranged;
        vec2 middle = is_placed ? ZERO : vec2_scale(item_view_size(context), 0.5), focus = middle;
        item_context inside = *context;
        inside.is_inside = true;
        if (key_given(context, &pan_focus_key))
            focus = box2_center(key_target(&inside, &pan_focus_key).box);
        state->pan = magnify_onto(focus, key_number_or(&inside, &pan_zoom_key, 1), middle);
        demand_end(state, DEMAND_PAN);
    }
    return item_status(context) == TEMPERA_OK ? state->pan : TRANSFORM2_IDENTITY;
}

/// Fills the corner of the identity with so many rows, each with or without a shift in the last
/// column. False if the value is not such a matrix.
static bool read_matrix(value given, uint32_t size, double out[3][4])
{
    if (given.type != VALUE_LIST || given.count != size)
        return false;
    bool has_shift = holds_numbers(given.items[0], size + 1);
    for (uint32_t row = 0; row < size; row++) {
        if (!holds_numbers(given.items[row], size + has_shift))
            return false;
        for (uint32_t column = 0; column < size + has_shift; column++)
            out[row][column < size ? column : 3] = given.items[row].items[column].number;
    }
    return true;
}

transform2 item_matrix(item_context *context)
{
    if (!key_given(context, &overlay_matrix_key))
        return TRANSFORM2_IDENTITY;
    double m[3][4] = {{1}, {0, 1}};
    if (!read_matrix(key_value(context, &overlay_matrix_key), 2, m))
        key_error(context, &overlay_matrix_key,
                  "'matrix' needs two rows, as in [[1, 0.5], [0, 1]]");
    transform2 map = {{m[0][0], m[1][0]}, {m[0][1], m[1][1]}, {m[0][3], m[1][3]}};
    vec2 pivot = item_written_origin(context);
    map.origin = vec2_add(map.origin, vec2_sub(pivot, transform2_direction(&map, pivot)));
    return map;
}

transform3 item_world_matrix(item_context *context)
{
    double m[3][4] = {{1}, {0, 1}, {0, 0, 1}};
    value given = key_value(context, &world_matrix_key);
    if (!read_matrix(given, given.count == 2 ? 2 : 3, m))
        key_error(context, &world_matrix_key,
                  "'matrix' needs two or three rows, as in [[1, 0.5], [0, 1]]");
    return (transform3){{m[0][0], m[1][0], m[2][0]},
                        {m[0][1], m[1][1], m[2][1]},
                        {m[0][2], m[1][2], m[2][2]},
                        {m[0][3], m[1][3], m[2][3]}};
}

// Beside a target.

/// Once layout has decided an item's place, its `at` is an offset from there.
static vec2 offset_of(item_context *context)
{
    return key_given(context, &overlay_at_key) ? key_vec2(context, &overlay_at_key) : ZERO;
}

static transform2 place_around(item_context *context, box2 own, double gap)
{
    box2 target = box2_widen(key_target(context, &place_around_key).box, gap);
    vec2 size = box2_size(own), wanted = box2_size(target);
    double factor =
        maths_max(size.x > 0 ? wanted.x / size.x : 0, size.y > 0 ? wanted.y / size.y : 0);
    return magnify_onto(box2_center(own), factor,
                        vec2_add(box2_center(target), offset_of(context)));
}

/// The first relation lines it up on both axes; any further one then settles only its own.
static transform2 place_by_targets(item_context *context)
{
    static const struct {
        const key_spec *key;
        vec2 side;
    } relations[] = {{&place_inside_key, {0, 0}},
                     {&place_above_key, {0, -1}},
                     {&place_below_key, {0, 1}},
                     {&place_left_of_key, {-1, 0}},
                     {&place_right_of_key, {1, 0}}};
    box2 own = item_natural_bounds(context);
    double gap = key_number_or(context, &place_gap_key, USUAL_GAP);
    if (key_given(context, &place_around_key))
        return place_around(context, own, gap);
    vec2 edge = anchor_direction(key_choice(context, &place_edge_key)), shift = ZERO;
    bool is_first = true;
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (!key_given(context, relations[i].key))
            continue;
        vec2 side = relations[i].side;
        bool is_inside = relations[i].key == &place_inside_key;
        box2 target = key_target(context, relations[i].key).box;
        vec2 lined_up = vec2_step(vec2_sub(box2_anchor(target, edge), box2_anchor(own, edge)), edge,
                                  is_inside ? -gap : 0);
        vec2 beside = vec2_step(
            vec2_sub(box2_anchor(target, side), box2_anchor(own, vec2_scale(side, -1))), side, gap);
        shift.x = side.x != 0 ? beside.x : is_first ? lined_up.x : shift.x;
        shift.y = side.y != 0 ? beside.y : is_first ? lined_up.y : shift.y;
        is_first = false;
    }
    return transform2_translation(vec2_add(shift, offset_of(context)));
}

// Rows, columns and grids.

typedef struct {
    item_context context;
    box2 box;
} cell;

/// The members that a layout moves. NULL on failure.
static cell *list_cells(item_context *group, uint32_t *count)
{
    item_list members = item_members(group);
    cell *cells = item_take(group, members.count, sizeof *cells);
    *count = 0;
    for (uint32_t i = 0; cells && i < members.count; i++)
        if (members.items[i]->is_arranged)
            cells[(*count)++].context = item_context_of(group, members.items[i]);
    return *count ? cells : NULL;
}

static uint32_t count_columns(item_context *keys, uint32_t count)
{
    int direction = key_choice(keys, &layout_direction_key);
    uint32_t given = (uint32_t)key_integer(keys, &layout_columns_key);
    if (direction == LAYOUT_COLUMN)
        return 1;
    if (given)
        return given < count ? given : count;
    return direction == LAYOUT_GRID ? (uint32_t)ceil(sqrt(count)) : count;
}

/// A row or a column: how far its items reach before and after the line that they are aligned on,
/// and then where that line is.
typedef struct {
    double before, after, line;
} track;

/// Centres the tracks on zero.
static void place_tracks(track *tracks, uint32_t count, double gap)
{
    double end = -gap;
    for (uint32_t i = 0; i < count; i++) {
        tracks[i].line = end + gap + tracks[i].before;
        end = tracks[i].line + tracks[i].after;
    }
    for (uint32_t i = 0; i < count; i++)
        tracks[i].line -= end / 2;
}

static void widen_track(track *each, double low, double line, double high)
{
    each->before = maths_max(each->before, line - low);
    each->after = maths_max(each->after, high - line);
}

/// The point of an item that goes where its row's and its column's lines cross.
static vec2 aligned_point(cell *each, int align)
{
    if (align == ALIGN_BASELINE)
        return (vec2){box2_center(each->box).x, item_written_origin(&each->context).y};
    return box2_anchor(each->box, anchor_direction(align));
}

static void arrange(item_context *group)
{
    item_context keys = key_map(group, &layout_key);
    uint32_t count;
    cell *cells = list_cells(group, &count);
    if (!cells)
        return;
    uint32_t columns = count_columns(&keys, count);
    uint32_t rows = (count - 1) / columns + 1;
    int align = key_choice(&keys, &layout_align_key);
    vec2 gap = key_vec2(&keys, &layout_gap_key);
    track *across = item_take(group, columns + rows, sizeof *across);
    if (!across)
        return;
    track *down = across + columns;
    for (uint32_t i = 0; i < count; i++) {
        box2 box = cells[i].box = item_natural_bounds(&cells[i].context);
        vec2 point = aligned_point(&cells[i], align);
        widen_track(&across[i % columns], box.low.x, point.x, box.high.x);
        widen_track(&down[i / columns], box.low.y, point.y, box.high.y);
    }
    place_tracks(across, columns, gap.x);
    place_tracks(down, rows, gap.y);
    for (uint32_t i = 0; i < count; i++) {
        item_state *state = item_state_of(&cells[i].context);
        vec2 place = {across[i % columns].line, down[i / columns].line};
        place = vec2_add(place, offset_of(&cells[i].context));
        if (state)
            state->layout =
                transform2_translation(vec2_sub(place, aligned_point(&cells[i], align)));
    }
}

static void arrange_group_of(item_context *member)
{
    item_context group = item_context_of(member, item_holder(member->item));
    item_state *state = item_state_of(&group);
    if (demand_begin(&group, state, DEMAND_ARRANGEMENT, "this layout")) {
        arrange(&group);
        demand_end(state, DEMAND_ARRANGEMENT);
    }
}

transform2 item_layout_of(item_context *any, const item *subject)
{
    if (!subject->is_arranged && !subject->follows_target)
        return TRANSFORM2_IDENTITY;
    item_context context = item_context_of(any, subject);
    item_state *state = item_state_of(&context);
    if (subject->is_arranged) {
        arrange_group_of(&context);
    } else if (demand_begin(&context, state, DEMAND_LAYOUT, "this item's place") &&
               frame_deepen(any->frame, subject->place)) {
        state->layout = place_by_targets(&context);
        frame_surface(any->frame);
        demand_end(state, DEMAND_LAYOUT);
    }
    return item_status(any) == TEMPERA_OK ? state->layout : TRANSFORM2_IDENTITY;
}
