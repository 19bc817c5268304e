// A mesh that is written in the scene, as lists of vertices and faces.
#include "renderer/import/models/arrays.h"
#include "scenes/items/solids/mesh_sources.h"
#include "scenes/items/world/color_list.h"
#include "scenes/items/world/looks.h"

const key_spec mesh_vertices_key = {
    "vertices", KEY_POINTS3, .min = 1,
    .help = "Its points, instead of a file. With no `faces`, each is a dot."};
const key_spec mesh_faces_key = {
    "faces", KEY_VALUE,
    .help = "For each face, a list of its vertices' numbers from 0, anticlockwise as seen from "
            "outside. A list of two is a line."};
const key_spec mesh_colors_key = {
    "colors", KEY_VALUE, .help = "A colour for each of `vertices`, blended across the faces."};
const key_spec mesh_face_colors_key = {
    "face_colors", KEY_VALUE, .help = "A colour for each of `faces`, instead of `colors`."};
const key_spec mesh_uv_key = {"uv", KEY_POINTS2,
                              .help = "For each of `vertices`, its place in the `texture`, from "
                                      "[0, 0] at the bottom left to [1, 1]."};

static tempera_status read_corners(item_context *context, uint32_t index, value face,
                                   uint32_t vertex_count, uint32_t *out)
{
    for (uint32_t i = 0; i < face.count; i++) {
        double number = face.items[i].type == VALUE_NUMBER ? face.items[i].number : -1;
        if (!(number >= 0 && number < vertex_count && number == floor(number)))
            return key_error(
                context, &mesh_faces_key,
                "face %u names a vertex that is not there: they are numbered from 0 to %u", index,
                vertex_count - 1);
        out[i] = (uint32_t)number;
    }
    return TEMPERA_OK;
}

static tempera_status read_faces(item_context *context, value faces, model_arrays *out)
{
    uint32_t *sizes = item_take(context, faces.count, sizeof *sizes);
    size_t total = 0;
    TRY(item_status(context));
    for (uint32_t i = 0; i < faces.count; total += sizes[i++]) {
        sizes[i] = faces.items[i].type == VALUE_LIST ? faces.items[i].count : 0;
        if (sizes[i] < 2 || sizes[i] > MODEL_MAX_CORNERS)
            return key_error(
                context, &mesh_faces_key,
                "face %u needs a list of from 2 to %d vertices' numbers, as in [0, 1, 2]", i,
                MODEL_MAX_CORNERS);
    }
    uint32_t *corners = item_take(context, total + 1, sizeof *corners);
    TRY(item_status(context));
    out->indices = corners;
    out->face_sizes = sizes;
    out->face_count = faces.count;
    for (uint32_t i = 0; i < faces.count; corners += sizes[i++])
        TRY(read_corners(context, i, faces.items[i], out->vertex_count, corners));
    return TEMPERA_OK;
}

static tempera_status check_count(item_context *context, const key_spec *key, uint32_t given,
                                  uint32_t needed, const char *things)
{
    if (!key_given(context, key) || given == needed)
        return TEMPERA_OK;
    return key_error(context, key, "'%s' has %u, but needs one for each of the %u %s", key->name,
                     given, needed, things);
}

static tempera_status read_arrays(item_context *context, model_arrays *out)
{
    color_list colors = color_list_read(context, &mesh_colors_key);
    color_list face_colors = color_list_read(context, &mesh_face_colors_key);
    uint32_t uv_count;
    out->vertices = key_points3(context, &mesh_vertices_key, &out->vertex_count);
    const vec2 *uvs = key_points2(context, &mesh_uv_key, &uv_count);
    value faces = key_value(context, &mesh_faces_key);
    TRY(item_status(context));
    if (faces.type != VALUE_LIST)
        return key_error(context, &mesh_faces_key,
                         "'faces' needs a list of lists, as in [[0, 1, 2]]");
    TRY(check_count(context, &mesh_colors_key, colors.count, out->vertex_count, "vertices"));
    TRY(check_count(context, &mesh_uv_key, uv_count, out->vertex_count, "vertices"));
    TRY(check_count(context, &mesh_face_colors_key, face_colors.count, faces.count, "faces"));
    out->uvs = uv_count ? uvs : NULL;
    out->colors = colors.count ? colors.items : NULL;
    out->face_colors = face_colors.count ? face_colors.items : NULL;
    return key_given(context, &mesh_faces_key) ? read_faces(context, faces, out) : TEMPERA_OK;
}

tempera_status mesh_read_lists(item_context *context, model *out)
{
    model_arrays arrays = {.crease_degrees = crease_read(context, MESH_CREASE_DEGREES)};
    TRY(read_arrays(context, &arrays));
    const char *cause = NULL;
    tempera_status status = model_from_arrays(&arrays, out, &cause);
    return status == TEMPERA_BAD_INPUT ? key_error(context, &mesh_faces_key, "%s", cause) : status;
}
