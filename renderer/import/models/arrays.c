#include "renderer/import/models/arrays.h"

#include "base/arena.h"
#include "base/status.h"
#include "renderer/import/models/pose.h"

typedef struct {
    const model_arrays *arrays;
    model_shape *shape;
    // Room for the corners of one face.
    mesh_normal *normals;
    mesh_uv *uvs;
    tempera_color *colors;
} array_reader;

static tempera_color color_at(const tempera_color *colors, uint32_t index)
{
    return colors ? mesh_own_color(colors[index]) : 0;
}

static uint32_t face_size(const model_arrays *arrays, uint32_t face)
{
    return arrays->face_sizes ? arrays->face_sizes[face] : 3;
}

static tempera_status add_point(const array_reader *reader, model_points *points, uint32_t vertex,
                                tempera_color color, bool starts_line)
{
    model_point point = {.vertex = vertex, .starts_line = starts_line};
    point.color = color ? color : color_at(reader->arrays->colors, vertex);
    return status_of_memory(ARRAY_PUSH(points, point));
}

static tempera_status add_face(const array_reader *reader, const uint32_t *corners, uint32_t count,
                               tempera_color color)
{
    const model_arrays *arrays = reader->arrays;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = corners[i];
        if (count == 2)
            TRY(add_point(reader, &reader->shape->lines, vertex, color, i == 0));
        reader->colors[i] = color_at(arrays->colors, vertex);
        if (arrays->normals)
            reader->normals[i] = mesh_normal_along(arrays->normals[vertex]);
        if (arrays->uvs)
            reader->uvs[i] =
                (mesh_uv){narrow_float(arrays->uvs[vertex].x), narrow_float(arrays->uvs[vertex].y)};
    }
    mesh_face_def face = {corners,
                          count,
                          color,
                          .normals = arrays->normals ? reader->normals : NULL,
                          .uvs = arrays->uvs ? reader->uvs : NULL,
                          .colors = arrays->colors && !color ? reader->colors : NULL};
    return mesh_add_face_def(&reader->shape->mesh, &face);
}

static tempera_status fill_shape(const model_arrays *arrays, model_shape *shape, arena *scratch)
{
    uint32_t longest = 1;
    for (uint32_t i = 0; i < arrays->face_count; i++)
        longest = face_size(arrays, i) > longest ? face_size(arrays, i) : longest;
    array_reader reader = {arrays, shape, ARENA_NEW(scratch, mesh_normal, longest),
                           ARENA_NEW(scratch, mesh_uv, longest),
                           ARENA_NEW(scratch, tempera_color, longest)};
    TRY(status_of_memory(reader.normals && reader.uvs && reader.colors));
    for (uint32_t i = 0; i < arrays->vertex_count; i++) {
        TRY(mesh_add_vertex(&shape->mesh, arrays->vertices[i]));
        if (!arrays->indices)
            TRY(add_point(&reader, &shape->dots, i, 0, false));
    }
    const uint32_t *corners = arrays->indices;
    for (uint32_t i = 0; corners && i < arrays->face_count; corners += face_size(arrays, i++))
        TRY(add_face(&reader, corners, face_size(arrays, i), color_at(arrays->face_colors, i)));
    return TEMPERA_OK;
}

tempera_status model_from_arrays(const model_arrays *arrays, model *out, const char **cause)
{
    model_shape *shape = pose_add_shape(&out->rest);
    TRY(status_of_memory(shape));
    arena scratch = {0};
    tempera_status status = fill_shape(arrays, shape, &scratch);
    arena_free(&scratch);
    TRY(status);
    *cause = POSE_TOO_LARGE;
    TRY(pose_add_part(&out->rest, shape, &TRANSFORM3_IDENTITY));
    TRY(pose_finish(&out->rest, arrays->crease_degrees, cause));
    out->bounds = pose_bounds(&out->rest);
    return TEMPERA_OK;
}
