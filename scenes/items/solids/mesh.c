// The `mesh` item: fitting a model into the scene, and drawing its faces, lines and dots.
#include "renderer/import/models/pose_drawing.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/solids/kinds.h"
#include "scenes/items/solids/mesh_sources.h"
#include "scenes/items/world/looks.h"
#include "scenes/load/loading.h"

static const key_spec center_key = {
    "center", KEY_BOOL,
    .help = "Whether the middle of its bounds moves to its origin; by default, only with `fit`."};
static const key_spec fit_key = {"fit", KEY_NUMBER, KEY_POSITIVE,
                                 .help = "Scales it so that its longest side has this length."};
static const key_spec up_key = {"up", KEY_CHOICE, .fallback = "y",
                                .choices = WORDS("x", "y", "z", "-x", "-y", "-z"),
                                .help = "The axis that is up in the file; it is turned to +y."};
static const key_spec dot_radius_key = {
    "dot_radius", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help = "The radius of its dots in pixels: by default 3, and less as there are more of them."};

/// For each of up_key's words.
static const transform3 UPRIGHT[] = {
    {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, 0}},  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}}};

typedef struct {
    mesh_source source;
    const mipmap *texture;
} mesh_data;

static tempera_status load_mesh(item_context *context, const void **data)
{
    mesh_data *loaded = ARENA_NEW(load_arena(context), mesh_data, 1);
    TRY(status_of_memory(loaded));
    *data = loaded;
    loaded->texture = load_texture(context, &look_texture_key);
    TRY(item_status(context));
    return mesh_source_load(context, &loaded->source);
}

static transform3 fitting(item_context *context, box3 bounds)
{
    double size = key_number_or(context, &fit_key, 0);
    bool centers = key_given(context, &center_key) ? key_bool(context, &center_key) : size > 0;
    return model_fitting(bounds, size, centers);
}

static pose_look read_look(item_context *context, const mipmap *texture)
{
    item_style given = item_style_of(context);
    pose_look look = {.faces = material_read(context, OUTLINE_CREASES),
                      .dots_keep_colors = !given.fill_source,
                      .lines_keep_colors = !given.fill_source && !given.stroke_source,
                      .line_width = drawing_line_width(&given)};
    look.dot_radius = key_number_or(context, &dot_radius_key, -1);
    look.line_color = drawing_line_color(context, &given);
    look.faces.shading = shading_read(context, SHADING_SMOOTH);
    texture_read(context, texture, &look.faces);
    return look;
}

static tempera_status draw_mesh(item_context *context)
{
    const mesh_data *loaded = item_data(context->item);
    box3 bounds;
    const model_pose *pose = mesh_source_pose(context, &loaded->source, &bounds);
    transform3 fitted = fitting(context, bounds), whole = item_world_placement(context);
    int up = key_choice(context, &up_key);
    pose_look look = read_look(context, loaded->texture);
    if (!pose || item_status(context) != TEMPERA_OK)
        return item_status(context);
    transform3 own = transform3_compose(&UPRIGHT[up], &fitted);
    whole = transform3_compose(&whole, &own);
    return pose_draw(pose, &whole, &look, item_draw_list(context));
}

const item_kind mesh_kind = {
    .name = "mesh",
    .help =
        "A model from a file or from lists, in its own coordinates, colours and textures. A fill "
        "replaces the colours.",
    .example = "{file: model.glb, fit: 2}",
    .keys = KEYS(MESH_SOURCE_KEYS, &center_key, &fit_key, &up_key, &dot_radius_key,
                 &look_shading_key, &look_crease_key, TEXTURE_KEYS, MATERIAL_KEYS),
    .load = load_mesh,
    .draw = draw_mesh};
