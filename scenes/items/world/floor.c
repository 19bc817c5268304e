// A floor: one face that lies under all else, and reaches the horizon unless it is given a size.
#include "scenes/items/world/kinds.h"

#include "scenes/items/world/looks.h"
#include "scenes/model/item_keys.h"

static const tempera_color DEFAULT_FILL = 0xFFF2F0EB;

/// How far a dark background is mixed toward its ink, so that shadows show on a floor of that.
static const double DARK_FLOOR_LIFT = 0.18;

/// It lies lower than the lowest point by this fraction of the world's size, which is too little to
/// see, so that what lies flat on it is on top.
static const double CLEARANCE = 1e-4;

/// An endless floor stops this many times as far off as the camera's target: within a few pixels of
/// the horizon, yet near enough to be shaded precisely.
static const double HORIZON = 150;

static const key_spec size_key = {
    "size", KEY_VEC2, KEY_POSITIVE | KEY_SPREADS,
    .help = "Its width and depth. By default it is endless, and a texture covers one unit."};

static bool is_measured(const ground_level *under)
{
    return under->bounds.low.y <= under->bounds.high.y;
}

/// From the floor's coordinates, in which it is the plane y = 0.
static transform3 floor_placement(item_context *context)
{
    const ground_level *under = item_ground(context);
    transform3 own = item_world_placement(context);
    transform3 place = transform3_compose(&own, &under->upright);
    if (key_given(context, &world_at_key) || !is_measured(under))
        return place;
    vec3 middle = box3_center(under->bounds);
    middle.y = under->bounds.low.y - CLEARANCE * vec3_length(box3_size(under->bounds));
    if (!key_given(context, &size_key))
        middle.x = middle.z = 0;
    place.origin = transform3_direction(&under->upright, middle);
    return place;
}

/// A box of the floor's x and z that holds all of it that the camera sees: that of the places where
/// it cuts the edges of the camera's view, closed off at the horizon.
static box2 part_in_view(const draw_list *world, const transform3 *place)
{
    const projection *proj = &world->proj;
    transform3 to_eye = transform3_compose(&proj->from_world, place);
    double far = HORIZON * maths_max(proj->target_depth, world->view.size.y);
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        vec3 screen = {i & 1 ? proj->half_window.x : -proj->half_window.x,
                       i & 2 ? proj->half_window.y : -proj->half_window.y,
                       i & 4               ? far
                       : proj->perspective ? 0
                                           : -far};
        corners[i] = transform3_preimage(&to_eye, projection_to_eye(proj, screen));
    }
    box2 seen = BOX2_EMPTY;
    for (int i = 0; i < 8; i++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            vec3 from = corners[i], to = corners[i ^ bit];
            if (from.y >= 0 && to.y < 0) {
                vec3 cut = vec3_mix(from, to, from.y / (from.y - to.y));
                seen = box2_include(seen, (vec2){cut.x, cut.z});
            }
        }
    }
    return seen;
}

/// It takes the background's place, so it must suit the text and lines that were chosen for that.
static tempera_color default_fill(item_context *context)
{
    const scene_theme *theme = item_style_of(context).theme;
    tempera_color ground = item_background(context), ink = theme_ink_on(theme, ground);
    return ink == theme->dark_ink ? DEFAULT_FILL : color_mix(ground, ink, DARK_FLOOR_LIFT);
}

static tempera_status draw_floor(item_context *context)
{
    material look = material_read(context, OUTLINE_ALL);
    if (look.own_colors)
        look.fill = color_fade(default_fill(context), look.opacity);
    look.own_colors = false;
    look.one_sided = look.casts_no_shadow = true;
    texture_read(context, item_data(context->item), &look);
    transform3 place = floor_placement(context);
    bool is_endless = !key_given(context, &size_key);
    vec2 size = is_endless ? (vec2){1, 1} : key_vec2(context, &size_key);
    TRY(item_status(context));

    draw_list *world = item_draw_list(context);
    box2 box = is_endless ? part_in_view(world, &place)
                          : (box2){vec2_scale(size, -0.5), vec2_scale(size, 0.5)};
    if (box2_is_empty(box))
        return TEMPERA_OK;
    look.stroke = is_endless ? 0 : look.stroke;
    vec3 corners[4];
    mesh_uv uvs[4];
    for (int i = 0; i < 4; i++) {
        corners[i] =
            (vec3){i == 1 || i == 2 ? box.high.x : box.low.x, 0, i < 2 ? box.high.y : box.low.y};
        uvs[i] = (mesh_uv){(float)maths_clamp(0.5 + corners[i].x / size.x, -1e9, 1e9),
                           (float)maths_clamp(0.5 - corners[i].z / size.y, -1e9, 1e9)};
    }
    const poly_mesh *mesh = NULL;
    mesh_face_def face = {.count = 4, .uvs = look.texture.picture ? uvs : NULL};
    TRY(draw_list_make_face(world, corners, &face, &mesh));
    return draw_list_add_mesh(world, mesh, &place, &look);
}

/// A floor with a size is kept in the picture. Of an endless one, only the shadows on it are.
static tempera_status bound_floor(item_context *context)
{
    if (key_given(context, &size_key))
        return draw_floor(context);
    transform3 place = floor_placement(context);
    vec3 up = vec3_unit(vec3_cross(place.z, place.x));
    if (is_measured(item_ground(context)))
        item_draw_list(context)->floor = (plane){up, vec3_dot(up, place.origin)};
    return item_status(context);
}

const item_kind world_floor_kind = {
    .name = "floor",
    .help =
        "A floor under all that the world holds in any frame, unless `at` places it. With "
        "`show: shadows` only the shadows on it are seen. It makes the default light cast them.",
    .example = "{show: shadows}",
    .keys = KEYS(&size_key, &look_lit_key, &look_gloss_key, &look_shininess_key, &look_show_key,
                 TEXTURE_KEYS),
    .load = load_texture_alone,
    .draw = draw_floor,
    .bounds = bound_floor,
    .needs_ground = true};
