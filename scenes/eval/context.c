#include "scenes/eval/context.h"

#include <string.h>

#include "scenes/eval/frame.h"

tempera_status item_status(const item_context *context)
{
    return context->frame->status;
}

tempera_status item_fail(item_context *context, tempera_status status)
{
    return frame_fail(context->frame, status);
}

tempera_report *item_report(const item_context *context)
{
    return context->frame->report;
}

arena *item_scratch(const item_context *context)
{
    return &context->frame->scratch;
}

void *item_take(item_context *context, size_t count, size_t size)
{
    void *taken = arena_take(item_scratch(context), count, size);
    item_fail(context, status_of_memory(taken));
    return taken;
}

const item_kind *item_kind_of(const item *subject)
{
    return subject->kind;
}

const void *item_data(const item *subject)
{
    return subject->data;
}

source_place item_place(const item *subject)
{
    return subject->place;
}

const char *item_id(const item *subject)
{
    return subject->id;
}

const item *item_owner(const item *subject)
{
    return subject->owner;
}

bool item_is_in_world(const item *subject)
{
    return subject->is_in_world;
}

item_list item_children(const item *subject)
{
    return subject->children;
}

const char *item_macros(const item_context *context)
{
    return context->item->view->macros;
}

vec2 item_view_size(const item_context *context)
{
    return context->item->view->size;
}

item_context item_context_of(const item_context *any, const item *subject)
{
    return frame_context(any->frame, subject);
}

bool item_exists(const item_context *context)
{
    const span *time = context->item->span;
    double now = context->frame->number;
    for (; time && !context->frame->loader; time = time->outer)
        if (now < time->first_frame || now >= time->end_frame)
            return false;
    return true;
}

const item *item_find(item_context *context, const char *id, source_place place)
{
    const scene_view *view = context->item->view;
    const item *found = view_item_named(view, id, strlen(id));
    if (!found && item_status(context) == TEMPERA_OK)
        item_fail(context, report_unknown_id(view, id, place, item_report(context)));
    return found;
}

const item *item_find_or_picture(item_context *context, const char *id, source_place place)
{
    const item *found = view_target_named(context->item->view, id);
    return found ? found : item_find(context, id, place);
}

const scene_theme *item_theme(const item_context *context)
{
    return context->item->view->theme;
}

const item *item_first_of_kind(const item_context *context, const item_kind *kind)
{
    const item_array *all = &context->frame->scene->items;
    const item *elsewhere = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const item *candidate = all->items[i];
        if (candidate->kind == kind && candidate->view == context->item->view)
            return candidate;
        if (candidate->kind == kind && !elsewhere)
            elsewhere = candidate;
    }
    return elsewhere;
}

tempera_status item_shape(item_context *context, source_place asked_at, tempera_shape *out)
{
    TRY(item_status(context));
    const item_kind *kind = context->item->kind;
    if (!kind->shape) {
        report_error(item_report(context), asked_at, "this '%s' has no shape to test", kind->name);
        return item_fail(
            context,
            report_hint(item_report(context),
                        "name a point, circle, rect, segment, polygon, capsule or ellipse"));
    }
    item_state *state = item_state_of(context);
    if (!demand_begin(context, state, DEMAND_SHAPE, "this shape"))
        return item_status(context);
    *out = (tempera_shape){.struct_size = sizeof *out};
    item_fail(context, kind->shape(context, out));
    state->begun &= ~(uint32_t)DEMAND_SHAPE;
    return item_status(context);
}

static tempera_status take_own_snapshot(frame_state *frame, source_place place)
{
    if (frame->loader)
        return report_error(frame->report, place, "a constant cannot depend on this simulation");
    if (!frame->own_cursor)
        TRY(scene_cursor_create(frame->scene, &frame->own_cursor));
    TRY(scene_cursor_advance(frame->own_cursor, frame->number, (cancel_poll){0},
                             &frame->own_snapshot, frame->report));
    frame->snapshot = frame->own_snapshot;
    return TEMPERA_OK;
}

const void *item_snapshot(item_context *context)
{
    frame_state *frame = context->frame;
    if (!frame->snapshot && frame->status == TEMPERA_OK)
        frame_fail(frame, take_own_snapshot(frame, context->item->place));
    return frame->snapshot ? snapshot_part(frame->snapshot, context->item->step_index) : NULL;
}

display_list *item_display_list(const item_context *context)
{
    return context->frame->list;
}

thread_team item_team(const item_context *context)
{
    return context->frame->list ? context->frame->list->team : (thread_team){0};
}

draw_list *item_draw_list(const item_context *context)
{
    return context->frame->world;
}

const ground_level *item_ground(const item_context *context)
{
    return &context->item->view->ground;
}
