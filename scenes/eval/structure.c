#include "scenes/eval/structure.h"

#include "scenes/eval/bindings.h"
#include "scenes/eval/drawing.h"
#include "scenes/eval/viewpoint.h"
#include "scenes/model/layout_keys.h"
#include "scenes/model/scene_keys.h"

const key_spec structure_items_key = {"items", KEY_ITEMS, KEY_DEFERRED, .help = "The items in it."};
const key_spec repeat_count_key = {"count", KEY_INTEGER,
                                   KEY_REQUIRED | KEY_CONSTANT | KEY_NOT_NEGATIVE,
                                   .help = "How many times the items are repeated."};
const key_spec repeat_name_key = {"as", KEY_STRING, KEY_CONSTANT, "i",
                                  .help = "The name that counts from 0 in their expressions."};
const key_spec view_size_key = {
    "size", KEY_VEC2, KEY_CONSTANT | KEY_POSITIVE,
    .help = "The panel's width and height in pixels; by default, those of the picture around it."};
const key_spec view_file_key = {
    "file", KEY_FILE,
    .help = "A scene to show, fitted into the panel. The view's own keys win over the file's."};

static const key_spec group_clip_key = {
    "clip", KEY_ITEMS, KEY_SHORTHAND,
    .help = "A shape, path or text, or a list of them, in the group's coordinates. The group "
            "shows only where they would paint."};

const item *item_holder(const item *subject)
{
    const item *holder = subject->parent;
    while (holder->kind == &repeat_kind)
        holder = holder->parent;
    return holder;
}

/// Lists them from index `count` on, unless `out` is NULL. Returns the new count.
static uint32_t list_members(item_list items, const item **out, uint32_t count)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const item *member = items.items[i];
        if (member->kind == &repeat_kind)
            count = list_members(member->children, out, count);
        else if (out)
            out[count++] = member;
        else
            count++;
    }
    return count;
}

item_list item_members(item_context *context)
{
    item_list children = context->item->children;
    const item **members = item_take(context, list_members(children, NULL, 0), sizeof *members);
    return (item_list){members, members ? list_members(children, members, 0) : 0};
}

static tempera_status draw_group(item_context *context)
{
    if (!key_items(context, &group_clip_key).count)
        return draw_children(context);
    TRY(clip_begin(context, &group_clip_key));
    TRY(draw_children(context));
    return paint_end_group(item_display_list(context));
}

const item_kind overlay_group_kind = {
    .name = "group",
    .help = "Items that are placed, coloured and timed together.",
    .example = "{at: [200, 100], angle: 30, fill: teal, items: [{circle: {radius: 20}}]}",
    .keys = KEYS(&structure_items_key, &group_clip_key, OVERLAY_PLACEMENT_KEYS, &scene_vars_key,
                 &layout_key, &pan_focus_key, &pan_zoom_key, &stagger_key, &scene_defaults_key),
    .draw = draw_group,
};

const item_kind world_group_kind = {
    .name = "group",
    .help = "Items that are placed, coloured and timed together.",
    .example = "{rotate: {y: 30}, fill: teal, items: [{box: {size: [1, 2, 1]}}]}",
    .keys = KEYS(&structure_items_key, &stagger_key, &scene_vars_key, &scene_defaults_key),
    .draw = draw_children,
};

const item_kind repeat_kind = {
    .name = "repeat",
    .help = "Its items several times over, with a name that counts.",
    .example = "{count: 3, as: i, items: []}",
    .keys = KEYS(&repeat_count_key, &repeat_name_key, &stagger_key, &scene_vars_key,
                 &structure_items_key),
    .draw = draw_children,
};

const item_kind view_kind = {
    .name = "view",
    .help = "A clipped panel that holds a scene of its own, and fades as one picture. It is "
            "centred on `at`, which by default is the middle of the picture.",
    .example = "{at: [160, 120], size: [300, 220], background: ivory, world: [{cube: {}}]}",
    .keys = KEYS(OVERLAY_PLACEMENT_KEYS, &view_size_key, &view_file_key, &scene_theme_key,
                 &pan_focus_key, &pan_zoom_key, &scene_background_key, &scene_vars_key,
                 &scene_data_key, &scene_defaults_key, &scene_include_key, &scene_camera_key,
                 &scene_light_key, &scene_sort_key, &scene_world_key, &scene_overlay_key),
    .draw = draw_view,
};

const item_family structure_family = {
    .overlay_kinds = KINDS(&overlay_group_kind, &repeat_kind, &view_kind, &morph_kind),
    .world_kinds = KINDS(&world_group_kind, &repeat_kind),
    .functions = FUNCTIONS(&screen_function, &item_function),
};
