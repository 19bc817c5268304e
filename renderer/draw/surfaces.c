#include "renderer/draw/surfaces.h"

#include "base/status.h"
#include "renderer/draw/shadows.h"

/// The soft light is above the viewer's left shoulder.
static const vec3 SOFT_FROM = {-0.36, 0.56, -0.746};

static const float DEFAULT_SHININESS = 32;

static void turn_lights_to_eye_space(draw_list *list)
{
    const transform3 *to_eye = &list->proj.from_world;
    world_light *light = &list->light;
    *light = list->view.light;
    for (light_source *source = light->sources; source < light->sources + light->count; source++) {
        source->place = source->is_point ? transform3_point(to_eye, source->place)
                                         : vec3_unit(transform3_direction(to_eye, source->place));
        source->reach *= vec3_length(to_eye->x);
        source->radius *= vec3_length(to_eye->x);
    }
    if (light->kind == WORLD_LIGHT_SOFT) {
        light->count = 1;
        light->sources[0] = (light_source){SOFT_FROM, .color = {1, 1, 1}};
    }
}

static transform3 instance_to_eye(const draw_list *list, const instance *placed)
{
    return transform3_compose(&list->proj.from_world, &placed->place);
}

/// A picture of the depth runs from white to black over all that is shown that way.
static void find_depth_range(draw_list *list)
{
    double nearest = HUGE_VAL, farthest = -HUGE_VAL;
    for (size_t index = 0; index < list->instances.count; index++) {
        const instance *placed = &list->instances.items[index];
        if (placed->material.display != SHOW_DEPTH)
            continue;
        transform3 to_eye = instance_to_eye(list, placed);
        for (size_t i = 0; i < placed->mesh->vertices.count; i++) {
            double depth = transform3_point(&to_eye, placed->mesh->vertices.items[i]).z;
            nearest = maths_min(depth, nearest);
            farthest = maths_max(depth, farthest);
        }
    }
    nearest = list->proj.perspective ? maths_max(nearest, 0) : nearest;
    vec3f range = vec3f_of((vec3){nearest, 1 / maths_max(farthest - nearest, 1), 0});
    list->lighting.nearest = range.x;
    list->lighting.per_depth_range = range.y;
}

static void begin_lighting(draw_list *list)
{
    lighting *view = &list->lighting;
    view->kind = list->light.kind;
    view->ambient = (float)list->light.ambient;
    view->light_count = list->light.count;
    view->has_shadows = view->has_soft_shadows = view->has_point_light = false;
    view->per_depth = list->proj.perspective ? (float)list->proj.per_depth : 0;
    view->at_eye = list->proj.perspective ? 0 : 1;
    for (uint32_t i = 0; i < view->light_count; i++) {
        const light_source *source = &list->light.sources[i];
        double per_reach = source->reach > 0 ? maths_min(1 / source->reach, 1e9) : 0;
        view->lights[i] = (pixel_light){vec3f_of(source->place), vec3f_of(source->color),
                                        (float)(per_reach * per_reach), source->is_point, NULL};
        view->has_point_light |= source->is_point;
    }
}

static bool is_smooth(const instance *placed)
{
    return placed->material.shading != SHADING_FLAT && placed->mesh->is_curved;
}

/// Whether anything but shadows varies across a face.
static bool varies_without_shadows(const draw_list *list, const instance *placed)
{
    const material *look = &placed->material;
    const poly_mesh *mesh = placed->mesh;
    bool is_lit = !look->unlit && list->light.kind != WORLD_LIGHT_NONE;
    bool varies =
        look->texture.picture || look->display == SHOW_NORMALS || look->display == SHOW_DEPTH ||
        (is_lit && (is_smooth(placed) || look->gloss > 0 || list->lighting.has_point_light));
    if (!look->own_colors)
        return varies;
    for (size_t i = 0; i < mesh->materials.count; i++) {
        const mesh_material *own = &mesh->materials.items[i];
        varies |= own->texture.picture || own->alpha_cutoff > 0 || own->gloss > 0 || own->unlit;
    }
    return varies || mesh->by_facet_corner.colors.count || mesh->color_map.count;
}

static bool takes_shadows(const draw_list *list, const material *look)
{
    return look->display == SHOW_SHADOWS || (list->lighting.has_shadows && !look->unlit);
}

/// A picture that is laid on just once must not bleed into itself at the opposite edge.
static texture_wrap wrap_for(texture_wrap wanted, double low, double high, double repeats)
{
    bool is_once = low >= 0 && repeats > 0 && high * repeats <= 1;
    return is_once ? WRAP_CLAMP : wanted;
}

static mesh_material item_material(const draw_list *list, const instance *placed, mesh_uv repeats)
{
    const material *look = &placed->material;
    mesh_material made = {look->texture, .gloss = (float)look->gloss,
                          .shininess =
                              look->shininess > 0 ? (float)look->shininess : DEFAULT_SHININESS,
                          .unlit = look->unlit || list->light.kind == WORLD_LIGHT_NONE};
    box2 used = placed->mesh->uv_bounds;
    made.texture.wrap_u = wrap_for(made.texture.wrap_u, used.low.x, used.high.x, repeats.u);
    made.texture.wrap_v = wrap_for(made.texture.wrap_v, used.low.y, used.high.y, repeats.v);
    return made;
}

/// The cofactor matrix, scaled to keep the length of a normal wherever the map keeps angles.
static transform3f normal_map(const transform3 *map)
{
    transform3 plain = transform3_cofactors(map, 1);
    double longest =
        maths_max(vec3_length(plain.x), maths_max(vec3_length(plain.y), vec3_length(plain.z)));
    transform3 scaled = transform3_cofactors(map, 1 / longest);
    return transform3f_of(&scaled);
}

static void place_surface(const draw_list *list, const instance *placed, surface *out)
{
    box3 bounds = placed->mesh->bounds;
    double size = vec3_length(box3_size(bounds));
    out->center = box3_center(bounds);
    out->scale = size > 0 ? 1 / size : 0;
    transform3 from_unit = transform3_scaling((vec3){size, size, size}),
               to_eye = instance_to_eye(list, placed);
    from_unit.origin = out->center;
    to_eye = transform3_compose(&to_eye, &from_unit);
    out->to_eye = transform3f_of(&to_eye);
    out->normals_to_eye = normal_map(&to_eye);

    transform2 to_picture = view_to_picture(&list->view), map = TRANSFORM2_IDENTITY;
    transform2_invert(&to_picture, &map);
    surface_set_screen(out, &map);
}

/// Seen from inside, even a convex mesh shadows itself.
static bool may_hold_eye(const draw_list *list, const instance *placed)
{
    box3 own = placed->mesh->bounds, seen = BOX3_EMPTY;
    if (!list->lighting.has_shadows || !list->proj.perspective || placed->mesh->facets.count == 1)
        return false;
    transform3 to_eye = instance_to_eye(list, placed);
    for (size_t i = 0; i < 8; i++)
        seen = box3_include(seen, transform3_point(&to_eye, box3_corner(own, i)));
    return box3_holds(seen, (vec3){0});
}

/// `owner` is the instance of the list that it is a part of.
static surface surface_within(const draw_list *list, const instance *placed, const instance *owner)
{
    const material *look = &placed->material;
    bool is_convex = placed->mesh->is_convex && !may_hold_eye(list, placed);
    bool varies = varies_without_shadows(list, placed), is_shadowed = takes_shadows(list, look);
    surface made = {.mesh = placed->mesh,
                    .lights = &list->lighting,
                    .fill = look->fill,
                    .own_colors = look->own_colors,
                    .opacity = look->own_colors ? look->opacity : color_alpha(look->fill) / 255.0,
                    .repeats = look->repeats.u != 0 ? look->repeats : (mesh_uv){1, 1},
                    .shading = is_smooth(placed) ? look->shading : SHADING_FLAT,
                    .display = look->display,
                    .unshadowed_by =
                        is_convex ? (uint32_t)(owner - list->instances.items) : SHADOW_NOBODY,
                    .is_opaque = instance_is_opaque(placed),
                    .varies = varies || is_shadowed,
                    .varies_by_shadow = !varies && is_shadowed};
    made.material = item_material(list, placed, made.repeats);
    place_surface(list, placed, &made);
    return made;
}

surface draw_list_surface(const draw_list *list, const instance *placed)
{
    return surface_within(list, placed, placed);
}

static bool has_prints(const instance *placed)
{
    for (uint32_t i = 0; i < placed->decal_count; i++)
        if (placed->decals[i].print)
            return true;
    return false;
}

/// A decal is its face's surface in another colour, or else its print's.
static tempera_status add_surfaces(draw_list *list, instance *placed)
{
    surface *made = ARENA_NEW(&list->polygons, surface, 1 + (size_t)placed->decal_count);
    TRY(status_of_memory(made));
    made[0] = draw_list_surface(list, placed);
    for (uint32_t i = 0; i < placed->decal_count; i++) {
        if (placed->decals[i].print) {
            made[1 + i] = surface_within(list, placed->decals[i].print, placed);
            continue;
        }
        made[1 + i] = made[0];
        made[1 + i].fill = placed->decals[i].color;
        made[1 + i].own_colors = false;
        made[1 + i].material.texture.picture = NULL;
        made[1 + i].is_opaque = color_alpha(placed->decals[i].color) == 255;
    }
    placed->surfaces = made;
    return TEMPERA_OK;
}

tempera_status draw_list_prepare_shading(draw_list *list)
{
    turn_lights_to_eye_space(list);
    begin_lighting(list);
    find_depth_range(list);
    TRY(draw_list_build_shadows(list));
    for (size_t i = 0; i < list->instances.count; i++) {
        instance *placed = &list->instances.items[i];
        placed->surfaces = NULL;
        if (varies_without_shadows(list, placed) || takes_shadows(list, &placed->material) ||
            has_prints(placed))
            TRY(add_surfaces(list, placed));
    }
    return TEMPERA_OK;
}

bool draw_list_has_surfaces(const draw_list *list)
{
    for (size_t i = 0; i < list->instances.count; i++)
        if (list->instances.items[i].surfaces)
            return true;
    return false;
}
