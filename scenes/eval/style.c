// The colours and opacity that an item is given, or takes from its groups.
#include "scenes/eval/frame.h"
#include "scenes/eval/gradient.h"
#include "scenes/eval/structure.h"
#include "scenes/eval/transition.h"
#include "scenes/model/item_keys.h"
#include "scenes/model/scene_keys.h"

static const item_style plain_style = {.stroke_width = 1, .opacity = 1};

static double fade_fraction(const item_context *context)
{
    const item *subject = context->item;
    if (subject->fade <= 0 || context->frame->loader)
        return 1;
    double frames = context->slots[SLOT_FRAME];
    if (subject->span->ends)
        frames = maths_min(frames, subject->span->end_frame - context->frame->number);
    return maths_clamp(frames / context->frame->scene->fps / subject->fade, 0, 1);
}

double item_own_opacity(item_context *context)
{
    if (!context->item->may_hide || context->frame->pass.measurement)
        return 1;
    if (key_given(context, &item_visible_key) && !key_bool(context, &item_visible_key))
        return 0;
    double opacity = key_number_or(context, &item_opacity_key, 1);
    return maths_clamp(opacity, 0, 1) * fade_fraction(context) * transition_opacity(context);
}

static style_source passed_down(style_source source)
{
    return source == STYLE_GIVEN ? STYLE_INHERITED : source;
}

static item_style style_passed_down(item_context *group)
{
    item_style style = item_style_of(group);
    style.fill_source = passed_down(style.fill_source);
    style.stroke_source = passed_down(style.stroke_source);
    style.stroke_width_source = passed_down(style.stroke_width_source);
    return style;
}

/// Nothing passes into a view, nor into the items that a group is clipped to.
static item_style inherited_style(const item_context *context)
{
    const item *subject = context->item;
    if (subject->parent == subject->view->stage || subject == subject->view->stage ||
        (subject->parent == subject->owner && subject->owner->kind == &overlay_group_kind))
        return plain_style;
    item_context outer = item_context_of(context, subject->parent);
    if (frame_needs_no_colors(context->frame))
        return style_passed_down(&outer);
    item_state *state = item_state_of(&outer);
    if (demand_begin(&outer, state, DEMAND_STYLE, "this item's colour")) {
        state->style = style_passed_down(&outer);
        demand_end(state, DEMAND_STYLE);
    }
    return state ? state->style : plain_style;
}

/// A gradient leaves an opaque colour, whose alpha can then carry the item's opacity.
static tempera_color read_paint(item_context *context, const key_spec *key,
                                const item_gradient **gradient)
{
    *gradient = key_gradient(context, key);
    if (!*gradient)
        return key_color(context, key);
    if (context->item->is_in_world && !context->item->kind->flat_kind &&
        item_status(context) == TEMPERA_OK) {
        key_error(context, key, "this '%s' in the world cannot have a gradient",
                  context->item->kind->name);
        report_hint(item_report(context), "give a 'face' or a 'surface' its 'colors' instead");
    }
    return gradient_mean(*gradient) | 0xFF000000;
}

static void apply_own_style(item_context *context, item_style *style)
{
    for (uint32_t i = 0; i < context->keys->count; i++) {
        const key_spec *key = context->keys->settings[i].key;
        if (key == &item_fill_key) {
            style->fill = read_paint(context, key, &style->fill_gradient);
            style->fill_source = STYLE_GIVEN;
        } else if (key == &item_stroke_key) {
            style->stroke = read_paint(context, key, &style->stroke_gradient);
            style->stroke_source = STYLE_GIVEN;
        } else if (key == &item_stroke_width_key) {
            style->stroke_width = key_number(context, key);
            style->stroke_width_source = STYLE_GIVEN;
        }
    }
    if (!item_fades_as_one(context->item))
        style->opacity *= item_own_opacity(context);
    // What cannot be written on in the world fades in instead.
    if (context->item->is_in_world && !context->item->writes_itself)
        style->opacity *= item_written(context);
    style->theme = item_theme(context);
}

item_style item_style_of(item_context *context)
{
    item_style style = inherited_style(context);
    const setting_map *keys = context->keys;
    context->keys = &context->item->keys;
    apply_own_style(context, &style);
    context->keys = keys;
    const item_state *state = item_state_if_any(context->frame, context->item);
    if (state && state->fill_is_overridden) {
        style.fill = state->fill_override;
        style.fill_gradient = NULL;
        style.fill_source = STYLE_OVERRIDDEN;
    }
    return style;
}

void item_override_fill(item_context *context, tempera_color fill)
{
    item_state *state = item_state_of(context);
    if (!state)
        return;
    state->fill_override = fill;
    state->fill_is_overridden = true;
    state->known &= ~(uint32_t)DEMAND_STYLE;
}

tempera_color stage_background(item_context *stage, const item_gradient **gradient)
{
    bool is_own = key_given(stage, &scene_background_key);
    *gradient = NULL;
    if (!is_own && (!stage->item->parent || key_given(stage, &scene_theme_key)))
        return item_theme(stage)->background;
    item_context holder = is_own ? *stage : item_context_of(stage, stage->item->parent);
    const key_spec *key = is_own ? &scene_background_key : &item_fill_key;
    *gradient = key_gradient(&holder, key);
    return *gradient ? gradient_mean(*gradient) : key_color(&holder, key);
}

tempera_color item_background(item_context *context)
{
    if (frame_needs_no_colors(context->frame))
        return 0xFFFFFFFF;
    item_context stage = item_context_of(context, context->item->view->stage);
    item_state *state = item_state_of(&stage);
    if (demand_begin(&stage, state, DEMAND_BACKGROUND, "the background")) {
        tempera_color under = 0xFFFFFFFF;
        if (stage.item->parent) {
            item_context panel = item_context_of(context, stage.item->parent);
            under = item_background(&panel);
        }
        const item_gradient *gradient;
        state->background = color_tinted(under | 0xFF000000, stage_background(&stage, &gradient));
        demand_end(state, DEMAND_BACKGROUND);
    }
    return state ? state->background : 0;
}
