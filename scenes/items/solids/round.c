// Curved solids, made as fine as their size on screen needs.
#include "renderer/mesh/primitives.h"
#include "scenes/items/solids/kinds.h"
#include "scenes/items/world/looks.h"

static const key_spec radius_key = {"radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "1",
                                    .help = "Its radius."};
static const key_spec sides_key = {
    "sides", KEY_INTEGER, .min = 3, .max = PRIMITIVE_MAX_SIDES,
    .help = "The flat sides that stand for a circle. By default, enough to look round."};
static const key_spec height_key = {"height", KEY_NUMBER, KEY_NOT_NEGATIVE, "2",
                                    .help = "Its length along y, half to each side."};
static const key_spec top_radius_key = {"top_radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "0",
                                        .help = "The radius at its top, for a cone cut short."};
static const key_spec from_key = {"from", KEY_VEC3, .fallback = "[0, 0, 0]",
                                  .help = "With `to`: the centre of its base."};
static const key_spec to_key = {"to", KEY_VEC3,
                                .help = "Instead of `height`: the centre of its top."};
static const key_spec ring_radius_key = {"radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "1",
                                         .help = "From its centre to the middle of its tube."};
static const key_spec tube_key = {"tube_radius", KEY_NUMBER, KEY_NOT_NEGATIVE,
                                  .help = "The radius of its tube; by default, 0.35 of `radius`."};

#define ROUND_KEYS &sides_key, &look_shading_key, MATERIAL_KEYS, TEXTURE_KEYS

static tempera_status build_mesh(const void *wanted, void *thing, size_t *face_count)
{
    poly_mesh *mesh = thing;
    TRY(primitive_round(mesh, wanted));
    *face_count = mesh->faces.count;
    return TEMPERA_OK;
}

static shading_mode shading_of(item_context *context)
{
    return shading_read(context, key_given(context, &sides_key) ? SHADING_FLAT : SHADING_SMOOTH);
}

static tempera_status add_round(item_context *context, round_recipe *wanted, const transform3 *own)
{
    static const cached_kind kind = {sizeof(poly_mesh), build_mesh, release_mesh};
    material style = material_read(context, OUTLINE_CREASES);
    style.own_colors = false;
    style.shading = shading_of(context);
    texture_read(context, item_data(context->item), &style);
    wanted->textured = style.texture.picture;
    wanted->team = item_team(context);
    double key[] = {wanted->form,   wanted->sides,      wanted->tube_sides,
                    wanted->radius, wanted->top_radius, wanted->textured};
    const poly_mesh *mesh = item_cached(context, (cache_key){&kind, key, COUNT_OF(key)}, wanted);
    return item_add_mesh(context, mesh, own, &style);
}

/// For a circle of that radius, somewhere within `reach` of `center`.
static uint32_t sides_for(item_context *context, sides_chooser *choose, double radius, vec3 center,
                          double reach)
{
    if (key_given(context, &sides_key))
        return (uint32_t)key_integer(context, &sides_key);
    transform3 place = item_world_placement(context);
    place.origin = transform3_point(&place, center);
    return choose(context, &place, radius, reach);
}

static tempera_status add_sphere(item_context *context, sides_chooser *choose)
{
    double radius = key_number(context, &radius_key);
    transform3 own = transform3_scaling((vec3){radius, radius, radius});
    return add_round(context,
                     &(round_recipe){ROUND_SPHERE, .sides = sides_for(context, choose, radius,
                                                                      own.origin, radius)},
                     &own);
}

/// Takes a frustum of radius 1 and height 1 to the item's coordinates.
static transform3 frustum_placement(item_context *context, double radius)
{
    if (!key_given(context, &to_key))
        return transform3_scaling((vec3){radius, key_number(context, &height_key), radius});
    vec3 from = key_vec3(context, &from_key);
    vec3 along = vec3_sub(key_vec3(context, &to_key), from);
    vec3 across = vec3_across(vec3_unit(along));
    return (transform3){vec3_scale(vec3_cross(vec3_unit(along), across), radius), along,
                        vec3_scale(across, radius), vec3_step(from, along, 0.5)};
}

static tempera_status add_frustum(item_context *context, sides_chooser *choose)
{
    double bottom = key_number(context, &radius_key);
    double top =
        item_kind_of(context->item) == &cone_kind ? key_number(context, &top_radius_key) : bottom;
    double radius = maths_max(bottom, top);
    if (key_given(context, &from_key) && !key_given(context, &to_key))
        return key_error(context, &from_key, "'from' needs 'to'");
    if (radius == 0)
        return item_status(context);
    transform3 own = frustum_placement(context, radius);
    uint32_t sides =
        sides_for(context, choose, radius, own.origin, radius + vec3_length(own.y) / 2);
    return add_round(context,
                     &(round_recipe){ROUND_FRUSTUM, sides, .radius = bottom / radius,
                                     .top_radius = top / radius},
                     &own);
}

static tempera_status add_torus(item_context *context, sides_chooser *choose)
{
    double radius = key_number(context, &ring_radius_key);
    double tube = key_number_or(context, &tube_key, PRIMITIVE_TUBE_FRACTION * radius);
    TRY(item_status(context));
    if (radius == 0)
        return TEMPERA_OK;
    if (!(tube <= radius * 1e6))
        return key_error(context, &tube_key, "'tube_radius' is over a million times 'radius'");
    transform3 own = transform3_scaling((vec3){radius, radius, radius});
    round_recipe wanted = {ROUND_TORUS, .radius = tube / radius};
    wanted.sides = sides_for(context, choose, radius + tube, own.origin, radius + tube);
    wanted.tube_sides = key_given(context, &sides_key)
                            ? (uint32_t)maths_max(3, wanted.sides / 2.0)
                            : sides_for(context, choose, tube, own.origin, radius + tube);
    return add_round(context, &wanted, &own);
}

static tempera_status add_by_kind(item_context *context, sides_chooser *choose)
{
    const item_kind *kind = item_kind_of(context->item);
    if (kind == &sphere_kind)
        return add_sphere(context, choose);
    return kind == &torus_kind ? add_torus(context, choose) : add_frustum(context, choose);
}

static tempera_status draw_round(item_context *context)
{
    return add_by_kind(context, shading_of(context) == SHADING_SMOOTH ? sides_for_smooth_drawing
                                                                      : sides_for_drawing);
}

static tempera_status bound_round(item_context *context)
{
    return add_by_kind(context, sides_for_bounds);
}

const item_kind sphere_kind = {.name = "sphere",
                               .help = "A ball, centred on its origin.",
                               .example = "{radius: 1, fill: orange}",
                               .keys = KEYS(&radius_key, ROUND_KEYS),
                               .load = load_texture_alone,
                               .draw = draw_round,
                               .bounds = bound_round};

const item_kind cylinder_kind = {
    .name = "cylinder",
    .help = "A cylinder that stands along y about its origin, or runs between two points.",
    .example = "{radius: 0.5, height: 2, stroke: black}",
    .keys = KEYS(&radius_key, &height_key, &from_key, &to_key, ROUND_KEYS),
    .load = load_texture_alone,
    .draw = draw_round,
    .bounds = bound_round};

const item_kind cone_kind = {
    .name = "cone",
    .help = "A cone that points along y about its origin, or from one point to another.",
    .example = "{radius: 1, height: 2, stroke: black}",
    .keys = KEYS(&radius_key, &top_radius_key, &height_key, &from_key, &to_key, ROUND_KEYS),
    .load = load_texture_alone,
    .draw = draw_round,
    .bounds = bound_round};

const item_kind torus_kind = {.name = "torus",
                              .help = "A ring about the y axis.",
                              .example = "{radius: 1, tube_radius: 0.3}",
                              .keys = KEYS(&ring_radius_key, &tube_key, ROUND_KEYS),
                              .load = load_texture_alone,
                              .draw = draw_round,
                              .bounds = bound_round};
