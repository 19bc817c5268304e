// The `morph` item, which holds items as a group does and shows one turning into the next.
#include "renderer/display/effects.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/drawing.h"
#include "scenes/eval/structure.h"
#include "scenes/model/scene_keys.h"

static const key_spec step_key = {
    "step", KEY_NUMBER,
    .help = "Which item it is, from 0: 1.5 is half way from the second to the third. Without this, "
            "it goes through them in turn."};
static const key_spec move_time_key = {"move_time", KEY_TIME, KEY_POSITIVE, "1s",
                                       .help = "How long one item takes to turn into the next."};
static const key_spec move_pause_key = {"move_pause", KEY_TIME, KEY_NOT_NEGATIVE, "1s",
                                        .help = "The rest on each item, before it turns."};

double morph_length(item_context *context)
{
    uint32_t count = item_members(context).count;
    if (count < 2 || key_given(context, &step_key))
        return 0;
    return (count - 1) *
           (key_number(context, &move_time_key) + key_number(context, &move_pause_key));
}

static double read_step(item_context *context)
{
    if (key_given(context, &step_key))
        return key_number(context, &step_key);
    double move = key_number(context, &move_time_key), pause = key_number(context, &move_pause_key);
    double done = floor(item_time(context) / (move + pause));
    return done +
           easing_apply(EASING_SMOOTH, (item_time(context) - done * (move + pause) - pause) / move);
}

/// The bounds of a morph, or of a part of it, are interpolated between those of its two forms.
static tempera_status measure_between(item_context *context, const item *const *forms,
                                      double fraction)
{
    box2 from = item_measure_child(context, forms[0]), to = item_measure_child(context, forms[1]);
    from = box2_is_empty(from) ? to : from;
    to = box2_is_empty(to) ? from : to;
    measurement *under_way = context->frame->pass.measurement;
    if (!box2_is_empty(from))
        under_way->extent =
            box2_union(under_way->extent, (box2){vec2_mix(from.low, to.low, fraction),
                                                 vec2_mix(from.high, to.high, fraction)});
    return item_status(context);
}

static void release_morpher(void *tool)
{
    display_morpher_free(tool);
}

static tempera_status draw_between(item_context *context, const item *const *forms, double fraction)
{
    static const workspace_tool tool = {sizeof(display_morpher), release_morpher};
    display_list *lists[] = {item_side_list(context, 0), item_side_list(context, 1)};
    display_morpher *work = item_tool(context, &tool);
    TRY(item_status(context));
    context->frame->side_depth++;
    for (int i = 0; i < 2; i++)
        item_fail(context, draw_items_into(context, (item_list){&forms[i], 1}, lists[i]));
    context->frame->side_depth--;
    TRY(item_status(context));
    return display_list_morph(work, item_display_list(context), lists[0], lists[1], fraction);
}

static tempera_status draw_morph(item_context *context)
{
    item_list forms = item_members(context);
    double step = maths_clamp(read_step(context), 0, (double)forms.count - 1);
    if (!forms.count || item_status(context) != TEMPERA_OK)
        return item_status(context);
    // A sum of times can fall a rounding error short of a whole step.
    if (fabs(step - round(step)) < 1e-9)
        return draw_items_into(context, (item_list){&forms.items[(uint32_t)round(step)], 1},
                               item_display_list(context));
    return (item_is_measured(context) ? measure_between : draw_between)(
        context, forms.items + (uint32_t)step, step - floor(step));
}

const item_kind morph_kind = {
    .name = "morph",
    .help = "Shapes, paths, texts, formulas or groups that turn into one another. The glyphs and "
            "named parts that two share travel to their new places.",
    .example = "{at: [40, 30], step: 0.5, items: [{rect: {size: 40}}, {circle: {radius: 20}}]}",
    .keys = KEYS(&structure_items_key, &step_key, &move_time_key, &move_pause_key,
                 OVERLAY_PLACEMENT_KEYS, &scene_vars_key, &scene_defaults_key),
    .draw = draw_morph,
};
