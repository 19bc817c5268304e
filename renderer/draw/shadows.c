// The kernels know only faces that stop all of a light. So that a shadow can fade with its solid,
// a light is split into parts that add up to it, and a solid that is 40% there stops only the parts
// that make up 40% of the light.
#include "renderer/draw/shadows.h"

#include "base/status.h"
#include "renderer/draw/surfaces.h"

/// Strengths of shadow, falling from 255 and ending in a zero. A solid that has strength i or more
/// stops part i of a light, whose size is the step down to the next.
typedef struct {
    uint32_t count, strengths[MAX_LIGHTS + 1];
} shadow_levels;

/// Out of 255. An item's opacity weakens its shadow, but a translucent fill is glass.
static uint32_t shadow_strength(const material *look)
{
    uint32_t alpha = color_alpha(look->fill);
    bool is_faded = alpha == color_alpha(color_fade(0xFF000000, look->opacity));
    return !look->casts_no_shadow && (alpha == 255 || is_faded) ? alpha : 0;
}

/// The strengths that are in use; or even steps, if there are more than `most`.
static shadow_levels choose_levels(const draw_list *list, uint32_t most)
{
    bool is_used[256] = {[255] = true};
    for (size_t i = 0; i < list->instances.count; i++)
        is_used[shadow_strength(&list->instances.items[i].material)] = true;
    shadow_levels levels = {0};
    for (uint32_t strength = 255; strength && levels.count <= most; strength--)
        if (is_used[strength])
            levels.strengths[levels.count++] = strength;
    if (levels.count <= most)
        return levels;
    levels = (shadow_levels){.count = most};
    for (uint32_t i = 0; i < most; i++)
        levels.strengths[i] = 255 * (most - i) / most;
    return levels;
}

static bool face_is_opaque(const void *placed, uint32_t face)
{
    return surface_face_casts_shadow(placed, face);
}

static bool add_caster(const draw_list *list, uint32_t index, shadow_tree *tree)
{
    instance *placed = &list->instances.items[index], unfaded = *placed;
    unfaded.material.fill |= 0xFF000000;
    unfaded.material.opacity = 1;
    shadow_caster caster = {
        placed->mesh, transform3_compose(&list->proj.from_world, &placed->place), .owner = index};
    if (instance_is_opaque(&unfaded))
        return shadow_tree_add(tree, &caster);
    if (!placed->material.own_colors)
        return true;
    surface partly_opaque = draw_list_surface(list, placed);
    partly_opaque.fill = unfaded.material.fill;
    partly_opaque.opacity = 1;
    caster.is_opaque = face_is_opaque;
    caster.context = &partly_opaque;
    return shadow_tree_add(tree, &caster);
}

/// As a shadow_tree has it.
static double radius_of(const draw_list *list, const light_source *source)
{
    sin_cos half_width = maths_sin_cos_degrees(source->softness / 2);
    double tangent = half_width.sin / half_width.cos;
    if (!source->is_point)
        return tangent;
    double distance = vec3_distance(source->place, (vec3){0, 0, list->proj.target_depth});
    return maths_clamp(source->radius > 0 ? source->radius : tangent * distance, 0, 1e15);
}

/// For light `index` of the lighting, from the solids whose shadows have at least a strength.
static tempera_status build_tree(draw_list *list, const light_source *source, uint32_t index,
                                 uint32_t strength)
{
    shadow_tree *tree = &list->lighting.trees[index];
    shadow_tree_begin(tree, source->place, source->is_point, radius_of(list, source));
    for (uint32_t i = 0; i < list->instances.count; i++)
        if (shadow_strength(&list->instances.items[i].material) >= strength)
            TRY(status_of_memory(add_caster(list, i, tree)));
    TRY(status_of_memory(shadow_tree_finish(tree)));
    if (tree->nodes.count) {
        list->lighting.lights[index].shadows = tree;
        list->lighting.has_shadows = true;
        list->lighting.has_soft_shadows |= tree->radius > 0;
    }
    return TEMPERA_OK;
}

static tempera_status split_light(draw_list *list, uint32_t index, const shadow_levels *levels)
{
    const light_source *source = &list->light.sources[index];
    lighting *view = &list->lighting;
    pixel_light part = view->lights[index];
    for (uint32_t i = 0; i < levels->count; i++) {
        uint32_t place = i ? view->light_count++ : index;
        double fraction = (levels->strengths[i] - levels->strengths[i + 1]) / 255.0;
        part.color = vec3f_of(vec3_scale(source->color, fraction));
        view->lights[place] = part;
        TRY(build_tree(list, source, place, levels->strengths[i]));
    }
    return TEMPERA_OK;
}

tempera_status draw_list_build_shadows(draw_list *list)
{
    const world_light *light = &list->light;
    uint32_t casting = 0;
    for (uint32_t i = 0; i < light->count; i++)
        casting += light->sources[i].casts_shadows;
    if (!casting)
        return TEMPERA_OK;
    shadow_levels levels = choose_levels(list, 1 + (MAX_LIGHTS - light->count) / casting);
    for (uint32_t i = 0; i < light->count; i++)
        if (light->sources[i].casts_shadows)
            TRY(split_light(list, i, &levels));
    return TEMPERA_OK;
}
