#include "renderer/visibility/lines/billboard_set.h"

#include "base/color.h"
#include "base/status.h"

void billboard_set_begin(billboard_set *set)
{
    set->all.count = 0;
    display_list_begin_unbounded(&set->own_shapes);
}

void billboard_set_free(billboard_set *set)
{
    ARRAY_FREE(&set->all);
    ARRAY_FREE(&set->sorted);
    display_list_free(&set->own_shapes);
    ARRAY_FREE(&set->dots);
    key_sorter_free(&set->sorter);
}

/// Of a disc with its border.
static double radius_of(const screen_billboard *disc)
{
    const display_list *shapes = disc->shapes;
    const paint_shape *last = &shapes->shapes.items[disc->end_shape - 1];
    double border = last->kind == PAINT_STROKE ? shapes->pens.items[last->pen].width / 2 : 0;
    return shapes->shapes.items[disc->first_shape].circle.radius + border;
}

tempera_status billboard_set_add(billboard_set *set, const screen_billboard *added)
{
    if (added->first_shape == added->end_shape)
        return TEMPERA_OK;
    TRY(status_of_memory(ARRAY_PUSH(&set->all, *added)));
    screen_billboard *own = &set->all.items[set->all.count - 1];
    own->is_disc = own->shapes->shapes.items[own->first_shape].kind == PAINT_CIRCLE;
    own->radius = own->is_disc ? radius_of(own) : 0;
    return TEMPERA_OK;
}

tempera_status billboard_set_add_own(billboard_set *set, vec3 at, uint32_t owner, bool hides,
                                     size_t first_shape)
{
    screen_billboard added = {at,
                              owner,
                              hides,
                              &set->own_shapes,
                              (uint32_t)first_shape,
                              .end_shape = (uint32_t)set->own_shapes.shapes.count};
    return billboard_set_add(set, &added);
}

static bool find_tint(screen_billboard *own, occlusion_query *query)
{
    occlusion_probe probe = {
        own->at, own->at, {own->owner, NO_FACE}, own->owner == NO_FACE ? BILLBOARD_DEPTH_BIAS : 0};
    if (!occlusion_trace(query, &probe))
        return false;
    own->tint = query->spans.items[0].tint;
    return true;
}

/// So that the steps which follow read them in the order of memory.
static bool rearrange(billboard_set *set)
{
    if (!key_sort(&set->sorter, 32) || !ARRAY_RESIZE(&set->sorted, set->all.count))
        return false;
    for (size_t i = 0; i < set->all.count; i++)
        set->sorted.items[i] = set->all.items[set->sorter.entries.items[i].index];
    return true;
}

bool billboard_set_order(billboard_set *set, occlusion_query *query)
{
    if (!ARRAY_RESIZE(&set->sorter.entries, set->all.count))
        return false;
    for (uint32_t i = 0; i < set->all.count; i++) {
        screen_billboard *own = &set->all.items[i];
        if (own->hides && !find_tint(own, query))
            return false;
        uint32_t key = own->hides
                           ? falling_key(projection_rounded_depth(&query->set->proj, own->at.z))
                           : UINT32_MAX;
        set->sorter.entries.items[i] = (keyed_index){key, i};
    }
    if (!rearrange(set))
        return false;
    set->dots.count = 0;
    // Words are not dots: they stay over all lines, so that they can be read.
    for (uint32_t i = 0; i < set->sorted.count; i++) {
        const screen_billboard *own = &set->sorted.items[i];
        if (own->hides && own->is_disc && color_alpha(own->tint) < 255 &&
            !ARRAY_PUSH(&set->dots, i))
            return false;
    }
    return true;
}

tempera_status billboard_set_paint_one(billboard_set *set, uint32_t index, display_list *list)
{
    enum {
        LOOK_AHEAD = 8
    };
    screen_billboard *own = &set->sorted.items[index];
    if (index + LOOK_AHEAD < set->sorted.count)
        prefetch_bytes(own[LOOK_AHEAD].shapes->shapes.items + own[LOOK_AHEAD].first_shape,
                       2 * sizeof(paint_shape));
    transform2 move = {{1, 0}, {0, 1}, own->offset};
    for (size_t i = own->first_shape; i < own->end_shape && color_alpha(own->tint) < 255; i++) {
        const paint_shape *shape = &own->shapes->shapes.items[i];
        TRY(paint_copy_shape(list, own->shapes, shape, &move,
                             color_tinted(shape->color, own->tint)));
    }
    own->tint = 0xFF000000;
    return TEMPERA_OK;
}

tempera_status billboard_set_paint(billboard_set *set, display_list *list)
{
    for (uint32_t i = 0; i < set->sorted.count; i++)
        TRY(billboard_set_paint_one(set, i, list));
    return TEMPERA_OK;
}
