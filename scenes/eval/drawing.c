#include "scenes/eval/drawing.h"

#include "renderer/backdrop.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/gradient.h"
#include "scenes/eval/transition.h"
#include "scenes/model/scene_keys.h"

tempera_status prepare_items(frame_state *frame)
{
    const item_array *prepared = &frame->scene->prepared;
    for (size_t i = 0; i < prepared->count; i++) {
        item_context context = frame_context(frame, prepared->items[i]);
        if (item_exists(&context))
            TRY(frame_fail(frame, context.item->kind->prepare(&context)));
    }
    return TEMPERA_OK;
}

/// The renderer knows no place in the file, so it only names the limit that it has met.
static tempera_status fail_in_world(item_context *context, tempera_status status,
                                    const char *refusal)
{
    // Only a scene has the key, and for an item this is the item's own place.
    if (status == TEMPERA_BAD_INPUT && item_status(context) == TEMPERA_OK && refusal)
        key_error(context, &scene_world_key, "%s", refusal);
    return item_fail(context, status);
}

static tempera_status record_item(item_context *context)
{
    const item_kind *kind = context->item->kind;
    const frame_state *frame = context->frame;
    const item_measurer *measurer = &frame->measurer;
    size_t instances = frame->world->instances.count;
    tempera_status status = measurer->measure && !frame->silhouette_depth
                                ? measurer->measure(context, measurer->data)
                                : kind->draw(context);
    const item_state *state = item_state_if_any(frame, context->item);
    if (context->item->varies || (state && state->fill_is_overridden))
        frame->world->faces_may_change |= frame->world->instances.count > instances;
    return fail_in_world(context, status, frame->world->refusal);
}

tempera_status item_explain_nesting(item_context *context, tempera_status status)
{
    if (status == TEMPERA_BAD_INPUT)
        report_error(item_report(context), context->item->place,
                     "fading and clipped items are nested past the limit of %d",
                     PAINT_DEEPEST_GROUP);
    return item_fail(context, status);
}

tempera_status item_begin_group(item_context *context, const paint_clip *clip, double opacity)
{
    return item_explain_nesting(context,
                                paint_begin_group(item_display_list(context), clip, opacity));
}

static tempera_status draw_faded(item_context *context, double opacity)
{
    TRY(item_begin_group(context, NULL, opacity));
    TRY(context->item->kind->draw(context));
    return paint_end_group(item_display_list(context));
}

static tempera_status draw_item(item_context *context)
{
    const item *subject = context->item;
    double opacity = subject->may_hide && subject->kind->draw ? item_own_opacity(context) : 1;
    if (!subject->kind->draw || opacity <= 0)
        return context->frame->status;
    if (subject->is_in_world)
        return record_item(context);
    bool fades = opacity < 1 && item_fades_as_one(subject);
    return frame_fail(context->frame,
                      fades ? draw_faded(context, opacity) : subject->kind->draw(context));
}

/// An item is measured outside its span too, as it is in the nearest frame within.
static item_context context_within_span(frame_state *frame, const item *subject)
{
    const span *time = subject->span;
    int32_t now = frame->number;
    double first = ceil(time->first_frame), last = maths_max(first, ceil(time->end_frame) - 1);
    frame->number = (int32_t)maths_clamp(maths_clamp(now, first, last), 0, SCENE_MAX_FRAMES);
    item_context context = frame_context(frame, subject);
    frame->number = now;
    return context;
}

/// An item's settings and expressions follow it in memory, up to the next item. In a long list they
/// are not in the cache, and reaching them pointer by pointer would take longer than drawing.
static void prefetch_item(const item *subject, const item *next)
{
    enum {
        MAX_BYTES = 4096
    };
    uintptr_t size = (uintptr_t)next - (uintptr_t)subject;
    if (size <= MAX_BYTES)
        prefetch_bytes(subject, size);
}

/// Draws those of the items whose time span holds this frame. The caller has checked their
/// parent's.
static tempera_status draw_items(frame_state *frame, item_list list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (i + 3 < list.count)
            prefetch_item(list.items[i + 2], list.items[i + 3]);
        const item *subject = list.items[i];
        bool exists =
            frame->number >= subject->span->first_frame && frame->number < subject->span->end_frame;
        if (!exists && !frame->pass.measurement)
            continue;
        item_context context = (exists ? frame_context : context_within_span)(frame, subject);
        bool is_whole = !subject->may_be_written && frame->pass.unwritten == 0;
        TRY(is_whole ? draw_item(&context) : paint_as_written(&context, i, list.count, draw_item));
    }
    return TEMPERA_OK;
}

tempera_status draw_items_into(item_context *context, item_list items, display_list *list)
{
    frame_state *frame = context->frame;
    display_list *outer = frame->list;
    double unwritten = frame->pass.unwritten;
    frame->list = list;
    frame->pass.unwritten = 0;
    tempera_status status = draw_items(frame, items);
    frame->pass.unwritten = unwritten;
    frame->list = outer;
    return status;
}

tempera_status item_paint_as(item_context *context, const item_kind *kind, display_list *list)
{
    display_list *outer = context->frame->list;
    context->frame->list = list;
    tempera_status status = kind->draw(context);
    context->frame->list = outer;
    return status;
}

tempera_status draw_children(item_context *context)
{
    return draw_items(context->frame, context->item->children);
}

static void release_draw_list(void *tool)
{
    draw_list_free(tool);
}

const draw_list *item_record_alone(item_context *context)
{
    static const workspace_tool tool = {sizeof(draw_list), release_draw_list};
    frame_state *frame = context->frame;
    const world_view *view = item_world_view(context);
    item_state *state = item_state_of(context);
    if (!view || !demand_begin(context, state, DEMAND_SHAPE, "this outline"))
        return NULL;
    draw_list *outer = frame->world;
    frame->silhouette_depth++;
    draw_list *alone = frame->world = item_tool(context, &tool);
    if (alone)
        draw_list_begin(alone, view);
    if (alone && context->item->kind->draw)
        record_item(context);
    frame->silhouette_depth--;
    frame->world = outer;
    state->begun &= ~(uint32_t)DEMAND_SHAPE;
    return item_status(context) == TEMPERA_OK ? alone : NULL;
}

/// NULL if memory ran out.
static draw_list *take_draw_list(frame_state *frame)
{
    if (frame->world_count == frame->worlds.count) {
        draw_list *world = calloc(1, sizeof *world);
        if (!world || !ARRAY_PUSH(&frame->worlds, world)) {
            free(world);
            frame_fail(frame, TEMPERA_NO_MEMORY);
            return NULL;
        }
    }
    return frame->worlds.items[frame->world_count++];
}

draw_list *record_world(item_context *stage, const world_view *view)
{
    draw_list *world = stage->frame->world = take_draw_list(stage->frame);
    if (!world)
        return NULL;
    draw_list_begin(world, view);
    draw_items(stage->frame, stage->item->view->world);
    return world;
}

static void release_backdrop(void *tool)
{
    backdrop_free(tool);
}

static bool faces_are_still(item_context *stage, const draw_list *world)
{
    return !world->faces_may_change && !key_varies(stage, &scene_light_key) &&
           !key_varies(stage, &scene_sort_key) && !key_varies(stage, &scene_background_key);
}

/// Only the scene's own world has nothing but the background under it, and so can be kept. Views
/// have a tool of their own, so as not to disturb it.
static tempera_status draw_world(item_context *stage)
{
    static const workspace_tool tools[2] = {{sizeof(backdrop), release_backdrop},
                                            {sizeof(backdrop), release_backdrop}};
    bool is_in_view = stage->item->view->outer;
    const world_view *view = item_world_view(stage);
    backdrop *kept = item_tool(stage, &tools[is_in_view]);
    TRY(item_status(stage));
    draw_list *world = record_world(stage, view);
    TRY(item_status(stage));
    tempera_status status = backdrop_paint(
        kept, world, !is_in_view && faces_are_still(stage, world), item_display_list(stage));
    return fail_in_world(stage, status, pipeline_refusal(&kept->stages));
}

tempera_status draw_stage(item_context *stage)
{
    const scene_view *view = stage->item->view;
    if (view->world.count)
        TRY(draw_world(stage));
    return draw_items(stage->frame, view->overlay);
}

tempera_status paint_background(display_list *list, box2 box, const transform2 *placement,
                                tempera_color color, const item_gradient *gradient)
{
    paint_source source = gradient_paint(gradient, gradient ? 0xFFFFFFFF : color, box);
    // The margin grows with the box, so it still spans a pixel when a view is shown very small.
    vec2 size = box2_size(box), corners[4];
    box2 beyond = box2_widen(box, 2 + maths_max(size.x, size.y) / 16);
    return paint_fill_with(list, path_of_box(beyond, corners), placement, false, &source);
}

tempera_status draw_view(item_context *context)
{
    const scene_view *view = context->item->inner;
    item_context stage = item_context_of(context, view->stage);
    item_style style = item_style_of(context);
    transform2 placement = item_placement(context);
    const item_gradient *gradient;
    tempera_color background = stage_background(&stage, &gradient);
    TRY(item_status(context));

    vec2 half = vec2_scale(view->panel_size, 0.5), corners[4];
    box2 box = {vec2_scale(half, -1), half};
    item_note_extent(context, box, &placement);
    if (item_is_measured(context))
        return TEMPERA_OK;
    paint_clip panel = {path_of_box(box, corners), .placement = placement};
    display_list *list = item_display_list(context);
    TRY(item_begin_group(context, &panel, style.opacity));
    TRY(paint_background(list, box, &placement, background, gradient));
    TRY(draw_stage(&stage));
    TRY(paint_end_group(list));
    stroke_pen pen = {.width = style.stroke_width};
    paint_source stroke = gradient_paint(style.stroke_gradient, style_stroke(&style, 0), box);
    return paint_stroke_with(list, panel.outline, &placement, &pen, &stroke);
}
