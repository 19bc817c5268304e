// Where items are. A parent's placement is worked out once a frame, and a leaf's when asked for.
#include "scenes/eval/keys.h"
#include "scenes/eval/layout.h"
#include "scenes/eval/transition.h"
#include "scenes/model/item_keys.h"
#include "scenes/model/layout_keys.h"

/// A view's scene is centred in its panel, as large as fits.
static transform2 stage_placement(const item_context *context)
{
    const scene_view *view = context->item->view;
    if (!view->outer) {
        const tempera_scene *scene = context->frame->scene;
        return (transform2){
            {scene->scale, 0}, {0, scene->scale}, vec2_sub((vec2){0, 0}, scene->shown.low)};
    }
    double fit = maths_min(view->panel_size.x / view->size.x, view->panel_size.y / view->size.y);
    return (transform2){{fit, 0}, {0, fit}, vec2_scale(view->size, -fit / 2)};
}

static transform2 own_placement(item_context *context)
{
    const item *subject = context->item;
    if (subject == subject->view->stage)
        return stage_placement(context);
    transform2 own = TRANSFORM2_IDENTITY;
    if (subject->inner)
        own.origin = vec2_scale(subject->view->size, 0.5);
    vec2 scale = {1, 1};
    double angle = 0;
    for (uint32_t i = 0; i < subject->keys.count; i++) {
        const key_spec *key = subject->keys.settings[i].key;
        if (key == &overlay_at_key)
            own.origin = key_vec2(context, key);
        else if (key == &overlay_angle_key)
            angle = key_number(context, key);
        else if (key == &overlay_scale_key)
            scale = key_vec2(context, key);
    }
    return angle != 0 || scale.x != 1 || scale.y != 1 ? transform2_place(scale, angle, own.origin)
                                                      : own;
}

/// Composes maps that are most often the identity.
static transform2 then(transform2 outer, transform2 inner)
{
    bool is_identity = inner.x.x == 1 && inner.y.y == 1 && inner.x.y == 0 && inner.y.x == 0 &&
                       inner.origin.x == 0 && inner.origin.y == 0;
    return is_identity ? outer : transform2_compose(&outer, &inner);
}

transform2 item_inner_to_outer(item_context *context)
{
    transform2 outside = then(item_layout_of(context, context->item), item_matrix(context));
    return then(then(outside, own_placement(context)), item_pan(context));
}

/// From the space of a group's or stage's items to the picture's pixels. A measurement or an origin
/// places items otherwise, so then nothing is remembered, and a stage or the origin stands for the
/// picture.
static transform2 remembered_placement(const item_context *any, const item *subject)
{
    const drawing_pass *pass = &any->frame->pass;
    if (pass->measurement || pass->origin) {
        item_context context = item_context_of(any, subject);
        if (subject == subject->view->stage || subject == pass->origin)
            return TRANSFORM2_IDENTITY;
        transform2 outer = item_placement(&context);
        return then(outer, item_pan(&context));
    }
    const item_state *known = item_state_if_any(any->frame, subject);
    if (known && known->known & DEMAND_PLACEMENT)
        return known->placement.overlay;
    item_context context = item_context_of(any, subject);
    item_state *state = item_state_of(&context);
    if (!demand_begin(&context, state, DEMAND_PLACEMENT, "this item's place"))
        return TRANSFORM2_IDENTITY;
    transform2 outer = item_placement(&context);
    state->placement.overlay = then(outer, item_pan(&context));
    demand_end(state, DEMAND_PLACEMENT);
    return state->placement.overlay;
}

transform2 item_view_placement(item_context *context)
{
    return remembered_placement(context, context->item->view->stage);
}

transform2 item_parent_placement(item_context *context)
{
    const item *subject = context->item;
    if (subject->is_in_world)
        return item_view_placement(context);
    const measurement *job = context->frame->pass.measurement;
    bool is_root = job && job->root == subject;
    transform2 outer = is_root           ? job->placement
                       : subject->parent ? remembered_placement(context, subject->parent)
                                         : TRANSFORM2_IDENTITY;
    if (!subject->is_adjusted || context->frame->loader)
        return outer;
    item_context whole = *context;
    whole.keys = &subject->keys;
    if (!is_root) {
        transform2 layout = item_layout_of(context, subject);
        outer = then(then(outer, transition_placement(&whole, &layout)), layout);
    }
    return then(outer, item_matrix(&whole));
}

transform2 item_placement(item_context *context)
{
    transform2 outer = item_parent_placement(context);
    if (context->item->is_in_world)
        return outer;
    const setting_map *keys = context->keys;
    context->keys = &context->item->keys;
    transform2 own = own_placement(context);
    context->keys = keys;
    return transform2_compose(&outer, &own);
}

static transform3 own_world_placement(item_context *context)
{
    transform3 own = key_rotation(context, &world_rotate_key);
    if (key_given(context, &world_scale_key)) {
        transform3 scaling = transform3_scaling(key_vec3(context, &world_scale_key));
        own = transform3_compose(&own, &scaling);
    }
    if (context->item->is_adjusted) {
        double grown = transition_scale(context);
        transform3 growth = transform3_scaling((vec3){grown, grown, grown});
        own = transform3_compose(&own, &growth);
    }
    if (key_given(context, &world_matrix_key)) {
        transform3 matrix = item_world_matrix(context);
        own = transform3_compose(&matrix, &own);
    }
    if (key_given(context, &world_at_key))
        own.origin = vec3_add(own.origin, key_vec3(context, &world_at_key));
    return own;
}

transform3 item_world_placement(item_context *context)
{
    item_context whole = *context;
    whole.keys = &context->item->keys;
    transform3 own = own_world_placement(&whole);
    const item *parent = context->item->parent;
    if (!parent || !parent->is_in_world)
        return own;

    item_context outer = item_context_of(context, parent);
    item_state *state = item_state_of(&outer);
    if (demand_begin(&outer, state, DEMAND_PLACEMENT, "this item's place")) {
        state->placement.world = item_world_placement(&outer);
        demand_end(state, DEMAND_PLACEMENT);
    }
    return state ? transform3_compose(&state->placement.world, &own) : own;
}
