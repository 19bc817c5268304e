#include "scenes/model/scene_keys.h"

#include "scenes/model/item_keys.h"
#include "scenes/model/layout_keys.h"
#include "scenes/model/scene.h"

const key_spec camera_at_key = {
    "at", KEY_VEC3,
    .help = "Where it stands. Without this, it stands at `azimuth` and `elevation`, as far away as "
            "keeps the whole animation in the picture."};
const key_spec camera_look_at_key = {
    "look_at", KEY_VEC3,
    .help = "The point at the centre of the picture: by default the origin if `at` is given, and "
            "otherwise the middle of what there is to see."};
const key_spec camera_up_key = {"up", KEY_VEC3, KEY_AXIS,
                                .help = "The direction that is up in the picture, which may be an "
                                        "axis such as `z` or `-y`: +y by default."};
const key_spec camera_projection_key = {
    "projection", KEY_CHOICE, .fallback = "perspective",
    .choices = WORDS("perspective", "orthographic"),
    .help =
        "A perspective camera cuts away what lies behind it; an orthographic one cuts nothing."};
const key_spec camera_fov_key = {
    "fov",        KEY_NUMBER, .fallback = "30",
    .min = 0.001, .max = 179, .help = "The vertical angle of a perspective view, in degrees."};
const key_spec camera_height_key = {
    "height", KEY_NUMBER, KEY_POSITIVE,
    .help = "The world units that an orthographic picture's height spans; by default, enough."};
const key_spec camera_azimuth_key = {
    "azimuth", KEY_NUMBER, .fallback = "35",
    .help = "Without `at`: degrees about `up`; from +z toward +x by default."};
const key_spec camera_elevation_key = {"elevation", KEY_NUMBER, .fallback = "25",
                                       .help = "Without `at`: degrees toward `up`."};
const key_spec camera_zoom_key = {
    "zoom",       KEY_NUMBER,  .fallback = "1",
    .min = 0.001, .max = 1000, .help = "Magnifies the picture of the world, after framing."};

const key_spec light_from_key = {"from", KEY_VEC3, .fallback = "[-1, 2, 3]",
                                 .help = "The direction toward the light."};
const key_spec light_at_key = {"at", KEY_VEC3,
                               .help = "Instead of `from`: the place of a point light."};
const key_spec light_color_key = {"color", KEY_COLOR, .fallback = "white",
                                  .help = "The light's colour."};
const key_spec light_strength_key = {
    "strength",
    KEY_NUMBER,
    .fallback = "1",
    .min = 0,
    .max = 1000,
    .help = "Multiplies the light; at 1, a face that looks at it has its own colour."};
const key_spec light_reach_key = {
    "reach", KEY_NUMBER, KEY_POSITIVE,
    .help =
        "The distance at which a point light has half its strength; by default it does not fade."};
const key_spec light_shadows_key = {
    "shadows", KEY_BOOL,
    .help = "Whether opaque faces cast shadows; by default, only with `softness` or `radius`."};
const key_spec light_softness_key = {
    "softness", KEY_NUMBER, .min = 0, .max = 60,
    .help = "The light's width in degrees, which blurs its shadows; by default they are sharp."};
const key_spec light_radius_key = {
    "radius", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help = "Instead of `softness`: the size of a point light, in the world's units."};

#define LIGHT_SOURCE_KEYS                                                                    \
    &light_from_key, &light_at_key, &light_color_key, &light_strength_key, &light_reach_key, \
        &light_shadows_key, &light_softness_key, &light_radius_key

const key_spec light_sources_key = {
    "sources", KEY_MAPS, .keys = KEYS(LIGHT_SOURCE_KEYS),
    .help =
        "Several lights, up to 8. Each takes the keys that it lacks from the map around the list."};
const key_spec light_ambient_key = {
    "ambient", KEY_NUMBER, .fallback = "0.4",
    .min = 0,  .max = 1,   .help = "The fraction of its colour that a face keeps in shade."};

const key_spec sort_method_key = {
    "method", KEY_CHOICE, .fallback = "exact", .choices = WORDS("exact", "centroid"),
    .help = "`exact` shows what a ray would meet; `centroid` paints whole faces by the depth of "
            "their centres, mistakes included."};
const key_spec sort_first_key = {
    "first", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help = "Paints only so many faces of the order; a fraction fades the next one in."};
const key_spec sort_numbers_key = {"numbers", KEY_BOOL, .fallback = "false",
                                   .help = "Writes each face's place in the order on it."};
const key_spec sort_cuts_key = {"cuts", KEY_COLOR, .fallback = "false",
                                .choices = WORDS("false", "true"),
                                .help = "Draws the cuts that exact order made, in this colour."};

static const key_spec schema_key = {
    "$schema", KEY_NODE, .help = "For editors of JSON: where the schema is. It is not read."};
const key_spec scene_version_key = {"version", KEY_INTEGER, KEY_CONSTANT | KEY_POSITIVE, "1",
                                    .help = "The version of the scene format."};
const key_spec scene_title_key = {"title", KEY_STRING, KEY_CONSTANT,
                                  .help = "What the picture shows, for pages and screen readers."};
const key_spec scene_size_key = {
    "size",
    KEY_VEC2,
    KEY_CONSTANT,
    "[1280, 720]",
    .min = 1,
    .max = PAINT_LARGEST_SIDE,
    .help = "The picture's width and height: in pixels, or as in [85mm, 60mm]."};
const key_spec scene_crop_key = {
    "crop",
    KEY_NUMBER,
    KEY_CONSTANT | KEY_NOT_NEGATIVE,
    "false",
    .choices = WORDS("false", "true"),
    .help = "Whether the picture is cut down to what its frames paint; or the margin to leave."};
const key_spec scene_fps_key = {
    "fps", KEY_NUMBER, KEY_CONSTANT, "30", .min = 0.01, .max = 1000, .help = "Frames a second."};
const key_spec scene_frames_key = {
    "frames",
    KEY_INTEGER,
    KEY_CONSTANT,
    .min = 1,
    .max = SCENE_MAX_FRAMES,
    .help = "The length as a count. By default the scene lasts through its last key or move, or to "
            "the end of its last span."};
const key_spec scene_duration_key = {"duration", KEY_TIME, KEY_POSITIVE,
                                     .help = "The length as a time, instead of `frames`."};
const key_spec scene_background_key = {
    "background", KEY_COLOR, .keys = gradient_keys,
    .help = "A colour, or `transparent`. By default a scene is white, and a view transparent."};

static const key_spec variable_key = {"var", KEY_VALUE, .help = "A value of any type."};
const key_spec scene_vars_key = {
    "vars", KEY_TABLE, KEY_DEFERRED, .keys = KEYS(&variable_key),
    .help = "Named values for expressions. `--set` replaces one of the scene's."};

const key_spec data_file_key = {"file", KEY_FILE, KEY_REQUIRED,
                                .help = "A CSV, TSV, JSON, JSON Lines, .npy or .npz file."};
const key_spec data_encoding_key = {
    "encoding", KEY_STRING,
    .help = "Its encoding as iconv names it, such as `windows-1252`, if it is not Unicode."};
const key_spec data_decimal_key = {
    "decimal", KEY_CHOICE, .choices = WORDS("point", "comma"),
    .help =
        "A table's decimal mark, where its numbers leave doubt. The other one parts thousands."};
static const key_spec data_source_key = {
    "data", KEY_MAP, KEY_SHORTHAND, .help = "A file, alone or with what it cannot say for itself.",
    .keys = KEYS(&data_file_key, &data_encoding_key, &data_decimal_key)};
const key_spec scene_data_key = {
    "data", KEY_TABLE, KEY_DEFERRED, .keys = KEYS(&data_source_key),
    .help = "Named data files. Each column becomes a list, as in `sim.x[frame]`."};

const key_spec scene_macros_key = {
    "macros", KEY_TEXT, KEY_DEFERRED,
    .help = "TeX definitions, such as \\newcommand, that hold in every formula."};
const key_spec scene_defaults_key = {"defaults", KEY_NODE,
                                     .help = "Keys by item kind, as in `{text: {size: 24}}`."};
const key_spec scene_include_key = {
    "include", KEY_STRINGS, KEY_DEFERRED,
    .help = "Files whose keys come first: maps merge, lists of items join, and this file wins."};
const key_spec scene_camera_key = {"camera", KEY_MAP, .help = "Where the world is seen from.",
                                   .keys = KEYS(&camera_at_key, &camera_look_at_key, &camera_up_key,
                                                &camera_projection_key, &camera_fov_key,
                                                &camera_height_key, &camera_azimuth_key,
                                                &camera_elevation_key, &camera_zoom_key)};
const key_spec scene_light_key = {
    "light",
    KEY_MAP,
    .fallback = "soft",
    .choices = WORDS("soft", "none"),
    .keys = KEYS(LIGHT_SOURCE_KEYS, &light_ambient_key, &light_sources_key),
    .help = "`soft` moves with the camera, `none` paints colours as given, and a map fixes it."};
const key_spec scene_sort_key = {
    "sort", KEY_MAP, KEY_SHORTHAND,
    .keys = KEYS(&sort_method_key, &sort_first_key, &sort_numbers_key, &sort_cuts_key),
    .help = "How faces are put in order: `exact`, `centroid`, or a map that shows the work."};
const key_spec scene_world_key = {"world", KEY_ITEMS, KEY_DEFERRED,
                                  .help = "Items in 3D, sorted by depth."};
const key_spec scene_overlay_key = {
    "overlay", KEY_ITEMS, KEY_DEFERRED,
    .help = "Items in 2D, in pixels, painted over the world in the order written."};

const key_spec *const scene_keys[] = {
    &scene_version_key,
    &scene_title_key,
    &scene_size_key,
    &scene_crop_key,
    &scene_fps_key,
    &scene_frames_key,
    &scene_duration_key,
    &scene_theme_key,
    &scene_background_key,
    &scene_vars_key,
    &scene_data_key,
    &scene_defaults_key,
    &scene_macros_key,
    &scene_include_key,
    &scene_camera_key,
    &scene_light_key,
    &scene_sort_key,
    &pan_focus_key,
    &pan_zoom_key,
    &scene_world_key,
    &scene_overlay_key,
    &schema_key,
    NULL,
};
