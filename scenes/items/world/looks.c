#include "scenes/items/world/looks.h"

#include "renderer/mesh/primitives.h"
#include "scenes/items/common/image_keys.h"
#include "scenes/items/common/pen_keys.h"
#include "scenes/load/loading.h"

// The words of these two are in the order of hidden_line_mode and outline_edges.
const key_spec look_behind_key = {
    "behind", KEY_CHOICE, .fallback = "hide", .choices = WORDS("hide", "dash", "show"),
    .help = "What becomes of its lines where opaque faces lie before them."};
const key_spec look_edges_key = {
    "edges", KEY_CHOICE, .choices = WORDS("all", "creases", "silhouette"),
    .help = "What `stroke` outlines: every face; creases and the silhouette, which is the default "
            "for curved solids and meshes; or the silhouette alone."};
const key_spec look_lit_key = {"lit", KEY_BOOL, .fallback = "true",
                               .help = "Whether the light shades it."};
const key_spec look_gloss_key = {"gloss", KEY_NUMBER, KEY_NOT_NEGATIVE, "0",
                                 .help = "The strength of its highlight, where 1 adds full white."};
const key_spec look_shininess_key = {
    "shininess",
    KEY_NUMBER,
    .fallback = "32",
    .min = 1,
    .max = MATERIAL_MAX_SHININESS,
    .help = "How tight its highlight is: the exponent of Blinn's formula."};
const key_spec look_shadow_key = {"casts_shadow", KEY_BOOL, .fallback = "true",
                                  .help =
                                      "Whether its opaque faces cast shadows, if the light does."};
const key_spec look_texture_key = {
    "texture", KEY_FILE, .help = "A PNG or JPEG file that lies on it in place of its colours."};

enum {
    FILTER_SMOOTH,
    FILTER_NEAREST,
};

const key_spec look_filter_key = {
    "filter", KEY_CHOICE, .fallback = "smooth", .choices = WORDS("smooth", "nearest"),
    .help = "How an enlarged texture looks; `nearest` keeps its pixels square."};
const key_spec look_tiles_key = {"tiles",
                                 KEY_VEC2,
                                 KEY_SPREADS,
                                 "1",
                                 .min = MATERIAL_MIN_REPEATS,
                                 .max = MATERIAL_MAX_REPEATS,
                                 .help = "How many times its texture repeats, across and up."};
const key_spec look_crease_key = {
    "crease",
    KEY_NUMBER,
    KEY_CONSTANT,
    .min = 0,
    .max = 180,
    .help = "Faces that turn by more than this many degrees meet at a sharp edge, for shading and "
            "outlines; by default 28, or 60 on a surface."};

// The words of these three are in the order of surface_display, texture_wrap and shading_mode.
const key_spec look_show_key = {
    "show", KEY_CHOICE, .fallback = "color",
    .choices = WORDS("color", "normals", "depth", "shadows"),
    .help =
        "What it shows: its lit colour; its normals as colours; its depth, from white to black; "
        "or only the shadows that fall on it, in its fill."};
const key_spec look_wrap_key = {"wrap", KEY_CHOICE, .fallback = "repeat",
                                .choices = WORDS("repeat", "mirror", "clamp"),
                                .help = "How its texture goes on beyond the picture's edges."};
const key_spec look_shading_key = {
    "shading", KEY_CHOICE, .choices = WORDS("flat", "smooth", "corners"),
    .help = "Where the light is worked out: once for each face, at each pixel, or at the corners "
            "and then blended. By default `smooth`, unless `sides` is given."};

material material_read(item_context *context, outline_edges edges)
{
    item_style style = item_style_of(context);
    int given_edges = key_choice(context, &look_edges_key);
    surface_display display = (surface_display)key_choice(context, &look_show_key);
    material look = {.fill = style_fill(&style, display == SHOW_SHADOWS ? MATERIAL_DEFAULT_SHADOW
                                                                        : style.theme->solid),
                     .own_colors = !style.fill_source && display != SHOW_SHADOWS,
                     .display = display,
                     .opacity = style.opacity,
                     .stroke = style_stroke(&style, 0),
                     .stroke_width = style.stroke_width,
                     .edges = given_edges == KEY_NO_CHOICE ? edges : (outline_edges)given_edges};
    look.unlit = !key_bool(context, &look_lit_key);
    look.hidden = (hidden_line_mode)key_choice(context, &look_behind_key);
    look.gloss = maths_min(key_number(context, &look_gloss_key), MATERIAL_MAX_GLOSS);
    look.shininess = key_number(context, &look_shininess_key);
    look.casts_no_shadow = !key_bool(context, &look_shadow_key);
    return look;
}

shading_mode shading_read(item_context *context, shading_mode fallback)
{
    int given = key_choice(context, &look_shading_key);
    return given == KEY_NO_CHOICE ? fallback : (shading_mode)given;
}

double crease_read(item_context *context, double fallback_degrees)
{
    // Not zero, which would ask for the default, and enough that faces in one plane still join.
    return maths_max(key_number_or(context, &look_crease_key, fallback_degrees), 0.05);
}

const mipmap *load_texture(item_context *context, const key_spec *key)
{
    static const char owner[] = "textures";
    const bitmap *image = load_bitmap(context, key);
    void **shared = image ? load_shared(context, owner, load_path(context, key)) : NULL;
    if (shared && !*shared) {
        mipmap *made;
        tempera_status status = mipmap_create(image, true, &made);
        if (status == TEMPERA_OK)
            status = load_on_release(context, free, made);
        *shared = item_fail(context, status) == TEMPERA_OK ? made : NULL;
    }
    return shared ? *shared : NULL;
}

tempera_status load_texture_alone(item_context *context, const void **data)
{
    *data = load_texture(context, &look_texture_key);
    return item_status(context);
}

tempera_status solid_data_keep(item_context *context, const poly_mesh *mesh, const void **data)
{
    solid_data kept = {mesh, load_texture(context, &look_texture_key)};
    TRY(item_status(context));
    *data = arena_copy(load_arena(context), &kept, sizeof kept);
    return status_of_memory(*data);
}

void texture_read(item_context *context, const mipmap *picture, material *look)
{
    if (!picture)
        return;
    texture_wrap wrap = (texture_wrap)key_choice(context, &look_wrap_key);
    vec2 tiles = key_vec2(context, &look_tiles_key);
    bool nearest = key_choice(context, &look_filter_key) == FILTER_NEAREST;
    material_set_texture(look, (texture_sampler){picture, wrap, wrap, nearest}, tiles);
}

void release_mesh(void *mesh)
{
    mesh_free(mesh);
}

tempera_status item_add_mesh(item_context *context, const poly_mesh *mesh, const transform3 *own,
                             const material *style)
{
    transform3 place = item_world_placement(context);
    TRY(item_status(context));
    place = transform3_compose(&place, own);
    return draw_list_add_mesh(item_draw_list(context), mesh, &place, style);
}

line_style line_style_read(item_context *context, tempera_color color, double width, bool arrow)
{
    line_look look = line_look_read(context, color, width, STROKE_JOIN_ROUND);
    line_look_read_heads(context, arrow, &look);
    double head = look.head_length > 0 ? look.head_length : arrow_head_length(width);
    return (line_style){.color = color,
                        .pen = look.pen,
                        .trim_start = look.from,
                        .trim_end = 1 - look.to,
                        .start_head = look.head_at_start ? head : 0,
                        .end_head = look.head_at_end ? head : 0,
                        .hidden = (hidden_line_mode)key_choice(context, &look_behind_key)};
}

uint32_t sides_for_drawing(item_context *context, const transform3 *place, double radius,
                           double reach)
{
    return primitive_sides_for(
        draw_list_radius_in_pixels(item_draw_list(context), place, radius, reach));
}

uint32_t sides_for_smooth_drawing(item_context *context, const transform3 *place, double radius,
                                  double reach)
{
    return primitive_smooth_sides_for(
        draw_list_radius_in_pixels(item_draw_list(context), place, radius, reach));
}

uint32_t sides_for_bounds(item_context *context, const transform3 *place, double radius,
                          double reach)
{
    (void)context, (void)place, (void)radius, (void)reach;
    return 16; // Within 2% of the circle, which the framing's margin covers.
}
