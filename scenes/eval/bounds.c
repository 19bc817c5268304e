#include "scenes/eval/bounds.h"

#include <string.h>

#include "renderer/display/effects.h"
#include "scenes/eval/drawing.h"
#include "scenes/eval/layout.h"
#include "scenes/model/layout_keys.h"

bool item_is_measured(const item_context *context)
{
    return context->frame->pass.measurement;
}

static void extend(item_context *context, box2 box)
{
    measurement *under_way = context->frame->pass.measurement;
    if (under_way)
        under_way->extent = box2_union(under_way->extent, box);
}

void item_note_extent(item_context *context, box2 box, const transform2 *placement)
{
    if (item_is_measured(context) && !context->frame->pass.measurement->part)
        extend(context, transform2_box(placement, box));
}

static void release_lists(void *tool)
{
    display_list *lists = tool;
    display_list_free(&lists[0]);
    display_list_free(&lists[1]);
}

display_list *item_side_list(item_context *context, int index)
{
    static const workspace_tool tool = {2 * sizeof(display_list), release_lists};
    display_list *lists = item_tool(context, &tool);
    if (!lists)
        return NULL;
    display_list_begin_unbounded(&lists[index]);
    return &lists[index];
}

/// The asker may be in the middle of drawing, so this takes tools of its own.
static box2 measure(item_context *any, measurement job)
{
    frame_state *frame = any->frame;
    const drawing_pass outer = frame->pass;
    job.extent = BOX2_EMPTY;
    frame->pass = (drawing_pass){.measurement = &job};
    frame->side_depth++;
    display_list *list = item_side_list(any, 0);
    if (list && frame_deepen(frame, job.root->place)) {
        draw_items_into(any, (item_list){&job.root, 1}, list);
        frame_surface(frame);
    }
    frame->side_depth--;
    frame->pass = outer;
    return item_status(any) == TEMPERA_OK ? box2_union(job.extent, display_list_ink(list, job.part))
                                          : BOX2_EMPTY;
}

box2 item_measure_child(item_context *context, const item *child)
{
    transform2 layout = item_layout_of(context, child), outer = item_placement(context);
    return measure(context, (measurement){child, transform2_compose(&outer, &layout),
                                          .part = context->frame->pass.measurement->part});
}

box2 item_natural_bounds(item_context *context)
{
    item_state *state = item_state_of(context);
    if (demand_begin(context, state, DEMAND_BOUNDS, "this item's size or place")) {
        state->bounds =
            measure(context, (measurement){context->item, .placement = TRANSFORM2_IDENTITY});
        if (box2_is_empty(state->bounds))
            state->bounds.low = state->bounds.high = item_written_origin(context);
        demand_end(state, DEMAND_BOUNDS);
    }
    return state ? state->bounds : (box2){{0, 0}, {0, 0}};
}

const item *item_space(const item_context *asker)
{
    const item *subject = asker->item;
    if (subject->is_in_world || subject == subject->view->stage)
        return subject->view->stage;
    return asker->is_inside ? subject : subject->parent;
}

transform2 item_space_placement(item_context *asker)
{
    const item *space = item_space(asker);
    if (space == asker->item->view->stage)
        return item_view_placement(asker);
    item_context holder = item_context_of(asker, space);
    transform2 outer = item_placement(&holder), pan = item_pan(&holder);
    return transform2_compose(&outer, &pan);
}

static uint32_t depth_of(const item *subject)
{
    return subject ? 1 + depth_of(subject->parent) : 0;
}

/// From the space inside one item to the asker's. It goes only as high as the group that holds
/// both, so that items can follow each other while their group's place depends on them.
static transform2 map_to_asker(item_context *asker, const item *from)
{
    const item *ends[] = {from, item_space(asker)};
    uint32_t depths[] = {depth_of(ends[0]), depth_of(ends[1])};
    transform2 upward[] = {TRANSFORM2_IDENTITY, TRANSFORM2_IDENTITY}, downward;
    while (ends[0] != ends[1]) {
        int deeper = depths[1] > depths[0];
        item_context holder = item_context_of(asker, ends[deeper]);
        transform2 step = item_inner_to_outer(&holder);
        upward[deeper] = transform2_compose(&step, &upward[deeper]);
        ends[deeper] = ends[deeper]->parent;
        depths[deeper]--;
    }
    // A group that is squashed flat shows nothing, so any answer serves.
    return transform2_invert(&upward[1], &downward) ? transform2_compose(&downward, &upward[0])
                                                    : TRANSFORM2_IDENTITY;
}

static transform2 placement_for_asker(item_context *asker, const item *source)
{
    transform2 outer = map_to_asker(asker, source->parent), layout = item_layout_of(asker, source);
    return transform2_compose(&outer, &layout);
}

static bool has_bounds(item_context *asker, const item *source, source_place asked_at)
{
    if (!source->is_in_world && source->kind->draw)
        return true;
    if (item_status(asker) != TEMPERA_OK)
        return false;
    report_error(item_report(asker), asked_at, "this '%s' %s has no bounds", source->kind->name,
                 source->is_in_world ? "of the world" : "of a simulation");
    item_fail(asker, report_hint(item_report(asker),
                                 source->is_in_world ? "for its place, write screen('%s')"
                                                     : "for its place, write %s.at",
                                 source->id));
    return false;
}

/// A ball, body or obstacle is drawn by its simulation, so its shape is measured instead.
static box2 member_bounds(item_context *asker, const item *source, source_place asked_at)
{
    item_context own = item_context_of(asker, source);
    transform2 space = item_space_placement(asker), to_asker;
    tempera_shape shape;
    tempera_bounds box;
    if (item_shape(&own, asked_at, &shape) != TEMPERA_OK || !transform2_invert(&space, &to_asker) ||
        tempera_shape_bounds(&shape, &box) != TEMPERA_OK)
        return (box2){{0, 0}, {0, 0}};
    return transform2_box(&to_asker, (box2){box.low, box.high});
}

typedef struct remembered_box {
    struct remembered_box *next;
    const item *space;
    const char *part;
    box2 box;
} remembered_box;

static bool is_same_part(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static box2 measure_for_asker(item_context *asker, item_context *own, measurement job)
{
    item_state *state = item_state_of(own);
    remembered_box *known = state ? state->boxes : NULL;
    while (known && (known->space != item_space(asker) || !is_same_part(known->part, job.part)))
        known = known->next;
    if (known)
        return known->box;
    box2 box = measure(asker, job);
    known = item_take(own, 1, sizeof *known);
    if (state && known) {
        *known = (remembered_box){state->boxes, item_space(asker), job.part, box};
        state->boxes = known;
    }
    return box;
}

box2 item_bounds(item_context *asker, const item *source, const char *part, source_place asked_at)
{
    if (source == source->view->stage) {
        transform2 placement = map_to_asker(asker, source);
        return transform2_box(&placement, (box2){{0, 0}, source->view->size});
    }
    if (!source->kind->draw && source->kind->shape && !part)
        return member_bounds(asker, source, asked_at);
    if (!has_bounds(asker, source, asked_at))
        return (box2){{0, 0}, {0, 0}};
    item_context own = item_context_of(asker, source);
    box2 natural = item_natural_bounds(&own);
    transform2 placement = placement_for_asker(asker, source);
    box2 moved = transform2_box(&placement, natural);
    // Turned, the box of a box is too large.
    if (!part && placement.x.y == 0 && placement.y.x == 0)
        return moved;
    box2 tight = measure_for_asker(asker, &own, (measurement){source, placement, .part = part});
    return part || !box2_is_empty(tight) ? tight : moved;
}

/// In its parent's space, before any layout has moved it. NULL on failure.
static const path_view *trace_outline(item_context *context, path_builder *built)
{
    frame_state *frame = context->frame;
    measurement job = {context->item, .placement = TRANSFORM2_IDENTITY};
    const drawing_pass outer = frame->pass;
    if (!frame_deepen(frame, context->item->place))
        return NULL;
    frame->pass = (drawing_pass){.measurement = &job};
    transform2 placement = context->item->kind->outline(context, built);
    frame->pass = outer;
    frame_surface(frame);
    item_fail(context, path_status(built));
    path_view *kept = item_take(context, 1, sizeof *kept);
    uint8_t *verbs = item_take(context, built->verbs.count + 1, sizeof *verbs);
    vec2 *points = item_take(context, built->points.count + 1, sizeof *points);
    if (!kept || !verbs || !points)
        return NULL;
    for (size_t i = 0; i < built->verbs.count; i++)
        verbs[i] = built->verbs.items[i];
    for (size_t i = 0; i < built->points.count; i++)
        points[i] = transform2_point(&placement, built->points.items[i]);
    *kept = (path_view){verbs, points, built->verbs.count, built->points.count};
    return kept;
}

path_view item_outline(item_context *asker, const item *source, transform2 *placement)
{
    item_context own = item_context_of(asker, source);
    item_state *state = item_state_of(&own);
    if (demand_begin(&own, state, DEMAND_OUTLINE, "this outline")) {
        // Not the thread's own builder, which the asker may be in the middle of using.
        path_builder built = {0};
        state->outline = trace_outline(&own, &built);
        path_free(&built);
        demand_end(state, DEMAND_OUTLINE);
    }
    *placement = placement_for_asker(asker, source);
    return state && state->outline && item_status(asker) == TEMPERA_OK ? *state->outline
                                                                       : (path_view){0};
}

enum {
    FIELD_BOUNDS,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_ANCHORS,
    FIELD_COUNT = FIELD_ANCHORS + ANCHOR_COUNT,
};

static const char *field_name(int field)
{
    static const char *const names[] = {"bounds", "width", "height"};
    return field < FIELD_ANCHORS ? names[field] : anchor_names[field - FIELD_ANCHORS];
}

bool bounds_has_field(const char *name)
{
    for (int field = 0; field < FIELD_COUNT; field++)
        if (strcmp(name, field_name(field)) == 0)
            return true;
    return false;
}

void bounds_offer_fields(suggestion *search)
{
    for (int field = 0; field < FIELD_COUNT; field++)
        suggestion_offer(search, field_name(field));
}

static tempera_status field_value(arena *pool, box2 box, int field, value *out)
{
    if (field == FIELD_BOUNDS)
        return value_make_vector(pool, (double[]){box.low.x, box.low.y, box.high.x, box.high.y}, 4,
                                 out);
    if (field < FIELD_ANCHORS) {
        *out = value_number(field == FIELD_WIDTH ? box.high.x - box.low.x : box.high.y - box.low.y);
        return TEMPERA_OK;
    }
    vec2 point = box2_anchor(box, anchor_direction(field - FIELD_ANCHORS));
    return value_make_vector(pool, (double[]){point.x, point.y}, 2, out);
}

tempera_status bounds_record(item_context *context, box2 box, const char *name, value *out)
{
    value_field *fields = item_take(context, name ? 1 : FIELD_COUNT, sizeof *fields);
    TRY(item_status(context));
    *out = value_record(fields, 0);
    for (int field = 0; field < FIELD_COUNT; field++) {
        if (name && strcmp(name, field_name(field)) != 0)
            continue;
        fields[out->count].name = field_name(field);
        TRY(field_value(item_scratch(context), box, field, &fields[out->count++].content));
    }
    return TEMPERA_OK;
}
