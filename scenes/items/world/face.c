#include "renderer/mesh/polygon.h"
#include "scenes/items/world/color_list.h"
#include "scenes/items/world/kinds.h"
#include "scenes/items/world/looks.h"
#include "scenes/load/loading.h"

static const key_spec points_key = {"points", KEY_POINTS3, KEY_REQUIRED, .min = 3,
                                    .help = "Its corners in turn, as a list of [x, y, z]."};
static const key_spec colors_key = {
    "colors", KEY_VALUE, .help = "A colour for each corner, blended across it, instead of `fill`."};
static const key_spec uv_key = {
    "uv", KEY_POINTS2, .min = 3,
    .help = "Each corner's place in the texture, from [0, 0] at the bottom left to [1, 1]. By "
            "default the first side runs along the bottom, and the picture just covers the face."};

/// A quad takes the picture's corners. Any other face gets the rectangle round it that stands on
/// its first side.
static void fit_uvs(const vec3 *corners, uint32_t count, vec2 *uvs)
{
    if (count == 4) {
        for (uint32_t i = 0; i < count; i++)
            uvs[i] = (vec2){i == 1 || i == 2, i >= 2};
        return;
    }
    vec3 normal = {0};
    for (uint32_t i = 2; i < count; i++)
        normal = vec3_add(normal, vec3_cross(vec3_sub(corners[i - 1], corners[0]),
                                             vec3_sub(corners[i], corners[0])));
    vec3 across = vec3_unit(vec3_sub(corners[1], corners[0])),
         up = vec3_cross(vec3_unit(normal), across);
    box2 box = BOX2_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        uvs[i] = (vec2){vec3_dot(corners[i], across), vec3_dot(corners[i], up)};
        box = box2_include(box, uvs[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        uvs[i] = (vec2){maths_clamp((uvs[i].x - box.low.x) / (box.high.x - box.low.x), 0, 1),
                        maths_clamp((uvs[i].y - box.low.y) / (box.high.y - box.low.y), 0, 1)};
}

static void check_count(item_context *context, const key_spec *key, uint32_t given, uint32_t count)
{
    if (item_status(context) == TEMPERA_OK && given != count)
        key_error(context, key, "'%s' needs one for each of the face's %u corners, not %u",
                  key->name, count, given);
}

/// NULL on failure.
static const mesh_uv *read_uvs(item_context *context, const vec3 *corners, uint32_t count)
{
    const double largest = 1e9; // Far more than floats can place a texel within.
    vec2 *fitted = item_take(context, count, sizeof *fitted);
    mesh_uv *uvs = item_take(context, count, sizeof *uvs);
    uint32_t given = count;
    const vec2 *places =
        key_given(context, &uv_key) ? key_points2(context, &uv_key, &given) : fitted;
    check_count(context, &uv_key, given, count);
    if (item_status(context) != TEMPERA_OK)
        return NULL;
    if (places == fitted)
        fit_uvs(corners, count, fitted);
    for (uint32_t i = 0; i < count; i++)
        uvs[i] = (mesh_uv){(float)maths_clamp(places[i].x, -largest, largest),
                           (float)maths_clamp(places[i].y, -largest, largest)};
    return uvs;
}

/// NULL on failure.
static const tempera_color *read_colors(item_context *context, uint32_t count)
{
    color_list given = color_list_read(context, &colors_key);
    check_count(context, &colors_key, given.count, count);
    tempera_color *colors = item_take(context, count, sizeof *colors);
    if (item_status(context) != TEMPERA_OK)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        colors[i] = mesh_own_color(given.items[i]);
    return colors;
}

/// Returns the corners.
static const vec3 *read_face(item_context *context, mesh_face_def *out)
{
    *out = (mesh_face_def){0};
    const vec3 *corners = key_points3(context, &points_key, &out->count);
    if (item_status(context) == TEMPERA_OK && key_given(context, &colors_key))
        out->colors = read_colors(context, out->count);
    if (item_status(context) == TEMPERA_OK && key_given(context, &look_texture_key))
        out->uvs = read_uvs(context, corners, out->count);
    return corners;
}

/// Leaves a face that cannot be split for draw_face to refuse.
static tempera_status keep_mesh(item_context *context, const poly_mesh **out)
{
    mesh_face_def face;
    const vec3 *corners = read_face(context, &face);
    TRY(item_status(context));
    poly_mesh made = {0};
    tempera_status status = mesh_make_face(&made, corners, &face);
    if (status == TEMPERA_OK) {
        *out = mesh_copy(&made, load_arena(context));
        status = status_of_memory(*out);
    }
    mesh_free(&made);
    return status == TEMPERA_BAD_INPUT ? TEMPERA_OK : status;
}

static tempera_status load_face(item_context *context, const void **data)
{
    // A mesh takes a kilobyte, so a great many would pass the limit of a scene's memory.
    const size_t max_scene_memory = 128 << 20;
    bool varies = key_varies(context, &points_key) || key_varies(context, &colors_key) ||
                  key_varies(context, &uv_key);
    const poly_mesh *mesh = NULL;
    if (!varies && load_arena(context)->total <= max_scene_memory)
        TRY(keep_mesh(context, &mesh));
    return solid_data_keep(context, mesh, data);
}

static tempera_status draw_face(item_context *context)
{
    const solid_data *kept = solid_data_of(context);
    const poly_mesh *mesh = kept->mesh;
    if (!mesh) {
        mesh_face_def face;
        const vec3 *corners = read_face(context, &face);
        TRY(item_status(context));
        TRY(draw_list_make_face(item_draw_list(context), corners, &face, &mesh));
    }
    material style = material_read(context, OUTLINE_ALL);
    style.own_colors = key_given(context, &colors_key);
    if (style.own_colors)
        style.fill = color_fade(0xFFFFFFFF, style.opacity);
    texture_read(context, kept->texture, &style);
    return item_add_mesh(context, mesh, &TRANSFORM3_IDENTITY, &style);
}

const item_kind world_face_kind = {
    .name = "face",
    .help = "A polygon, convex or not, seen from both sides.",
    .example = "{points: [[0, 0, 0], [2, 0, 0], [1, 2, 0]]}",
    .keys = KEYS(&points_key, &colors_key, &uv_key, FACE_MATERIAL_KEYS, TEXTURE_KEYS),
    .load = load_face,
    .draw = draw_face};
