#include "renderer/import/models/shape_builder.h"

#include <string.h>

#include "base/color.h"
#include "base/status.h"

/// Levels run to 1, 255 or 65,535. A file is taken to use the next range only if a level passes
/// this one's top by more than this factor.
#define GREATEST_OVERSHOOT 1.5

tempera_status builder_open(shape_builder *out, model_reader *reader)
{
    const model_file *file = reader->file;
    *out = (shape_builder){reader, words_open(&file->source, file->report),
                           .shape = pose_add_shape(&reader->out->rest)};
    TRY(status_of_memory(out->shape));
    return words_refuse_utf16(&file->source, file->report);
}

void builder_free(shape_builder *builder)
{
    ARRAY_FREE(&builder->corners);
    ARRAY_FREE(&builder->vertex_colors);
}

tempera_status levels_put(levels_list *list, size_t index, color_levels color)
{
    while (list->count <= index)
        TRY(status_of_memory(ARRAY_PUSH(list, (color_levels){0})));
    list->items[index] = color;
    return TEMPERA_OK;
}

/// What takes levels to the range from 0 to 255, given that they run to 1, 255 or 65,535.
static double scale_for(double greatest)
{
    if (greatest > 255 * GREATEST_OVERSHOOT && greatest <= UINT16_MAX)
        return 255.0 / UINT16_MAX;
    return greatest > GREATEST_OVERSHOOT ? 1 : 255;
}

double levels_scale(const levels_list *list)
{
    double greatest = 0;
    for (size_t i = 0; i < list->count; i++) {
        color_levels color = list->items[i];
        double level = maths_max(maths_max(color.red, color.green), color.blue);
        greatest = level > greatest ? level : greatest;
    }
    return scale_for(greatest);
}

tempera_color levels_color(color_levels levels, double scale)
{
    double alpha = levels.alpha > 0 ? levels.alpha * scale_for(levels.alpha) : 255;
    return levels.is_given
               ? mesh_own_color(color_from_levels(levels.red * scale, levels.green * scale,
                                                  levels.blue * scale, alpha))
               : 0;
}

tempera_status builder_add_vertex(shape_builder *builder, vec3 vertex, const color_levels *color)
{
    poly_mesh *mesh = &builder->shape->mesh;
    if (mesh->vertices.count == MODEL_MAX_VERTICES)
        return words_error(&builder->words, "more vertices than the limit of %d",
                           MODEL_MAX_VERTICES);
    if (color && color->is_given)
        TRY(levels_put(&builder->vertex_colors, mesh->vertices.count, *color));
    return mesh_add_vertex(mesh, vertex);
}

tempera_status builder_add_corner(shape_builder *builder, uint32_t vertex)
{
    if (builder->corners.count == MODEL_MAX_VERTICES)
        return words_error(&builder->words, POSE_TOO_LARGE);
    return status_of_memory(ARRAY_PUSH(&builder->corners, vertex));
}

static tempera_status check_room(const shape_builder *builder, size_t more)
{
    if (shape_size(builder->shape) + more <= MODEL_MAX_FACES)
        return TEMPERA_OK;
    return words_error(&builder->words, "more faces and points than the limit of %d",
                       MODEL_MAX_FACES);
}

tempera_status builder_add_face(shape_builder *builder, tempera_color color)
{
    const index_list *corners = &builder->corners;
    if (corners->count < 3)
        return words_error(&builder->words, "a face needs three corners or more, not %zu",
                           corners->count);
    if (corners->count > MODEL_MAX_CORNERS)
        return words_error(&builder->words, "a face has more corners than the limit of %d",
                           MODEL_MAX_CORNERS);
    TRY(check_room(builder, 1));
    return mesh_add_face(&builder->shape->mesh, corners->items, (uint32_t)corners->count, color);
}

static tempera_status add_points(shape_builder *builder, model_points *points)
{
    TRY(check_room(builder, builder->corners.count));
    for (size_t i = 0; i < builder->corners.count; i++)
        TRY(status_of_memory(ARRAY_PUSH(
            points, (model_point){.vertex = builder->corners.items[i], .starts_line = i == 0})));
    return TEMPERA_OK;
}

tempera_status builder_add_line(shape_builder *builder)
{
    return add_points(builder, &builder->shape->lines);
}

tempera_status builder_add_dots(shape_builder *builder)
{
    return add_points(builder, &builder->shape->dots);
}

static tempera_color vertex_color(const shape_builder *builder, uint32_t vertex, double scale)
{
    const levels_list *colors = &builder->vertex_colors;
    return vertex < colors->count ? levels_color(colors->items[vertex], scale) : 0;
}

static void color_points(const shape_builder *builder, model_points *points, double scale)
{
    for (size_t i = 0; i < points->count; i++) {
        tempera_color color = vertex_color(builder, points->items[i].vertex, scale);
        points->items[i].color = color ? color : points->items[i].color;
    }
}

static tempera_status color_faces(const shape_builder *builder, double scale, bool replaces_colors)
{
    poly_mesh *mesh = &builder->shape->mesh;
    TRY(status_of_memory(ARRAY_RESIZE(&mesh->by_corner.colors, mesh->corners.count)));
    for (uint32_t i = 0; i < mesh->faces.count; i++) {
        mesh_face *face = &mesh->faces.items[i];
        tempera_color *colors = mesh->by_corner.colors.items + face->first_corner;
        uint32_t own = mesh_face_material(mesh, i);
        bool takes_colors = (replaces_colors || !face->color) &&
                            !(own && mesh->materials.items[own - 1].texture.picture);
        for (uint32_t corner = 0; takes_colors && corner < face->corner_count; corner++) {
            colors[corner] =
                vertex_color(builder, mesh->corners.items[face->first_corner + corner], scale);
            takes_colors = colors[corner];
        }
        if (!takes_colors)
            memset(colors, 0, face->corner_count * sizeof *colors);
        else if (face->color)
            face->color |= 0xFFFFFF;
    }
    return TEMPERA_OK;
}

tempera_status builder_finish(shape_builder *builder, bool replaces_colors)
{
    model_shape *shape = builder->shape;
    if (!shape_size(shape)) {
        builder->corners.count = 0;
        for (uint32_t i = 0; i < shape->mesh.vertices.count; i++)
            TRY(builder_add_corner(builder, i));
        TRY(builder_add_dots(builder));
    }
    if (builder->vertex_colors.count) {
        double scale = levels_scale(&builder->vertex_colors);
        color_points(builder, &shape->dots, scale);
        color_points(builder, &shape->lines, scale);
        TRY(color_faces(builder, scale, replaces_colors));
    }
    return model_add_part(builder->reader, shape, &TRANSFORM3_IDENTITY);
}
