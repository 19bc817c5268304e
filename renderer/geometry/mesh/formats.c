#include "renderer/geometry/mesh/formats.h"

#include "base/color.h"
#include "base/status.h"

tempera_status mesh_add_vertex(const word_reader *reader, solid *body, vec3 vertex)
{
    if (!isfinite(vec3_dot(vertex, vertex)))
        return words_fault(reader, "a coordinate is not a finite number");
    if (body->vertices.count == MESH_MOST_VERTICES)
        return words_fault(reader, "more vertices than the limit of %d", MESH_MOST_VERTICES);
    return solid_add_vertex(body, vertex);
}

tempera_status mesh_add_corner(const word_reader *reader, index_list *corners, uint32_t index)
{
    if (corners->count == MESH_MOST_CORNERS)
        return words_fault(reader, "a face has more corners than the limit of %d",
                           MESH_MOST_CORNERS);
    return status_of_memory(ARRAY_PUSH(corners, index));
}

tempera_status mesh_add_face(const word_reader *reader, solid *body, const index_list *corners,
                             tempera_color color)
{
    if (corners->count < 3)
        return words_fault(reader, "a face needs three corners or more, not %zu", corners->count);
    if (body->faces.count == MESH_MOST_FACES)
        return words_fault(reader, "more faces than the limit of %d", MESH_MOST_FACES);
    return solid_add_face(body, corners->items, (uint32_t)corners->count, color);
}

static tempera_color mean_color(const uint32_t *corners, uint32_t count,
                                const tempera_color *colors)
{
    double red = 0, green = 0, blue = 0, alpha = 0;
    for (uint32_t i = 0; i < count; i++) {
        tempera_color color = colors[corners[i]];
        if (!color)
            return 0;
        red += color_red(color);
        green += color_green(color);
        blue += color_blue(color);
        alpha += color_alpha(color);
    }
    return color_from_levels(red / count, green / count, blue / count, alpha / count);
}

void mesh_color_by_vertices(solid *body, const tempera_color *colors)
{
    for (size_t i = 0; i < body->faces.count; i++) {
        solid_face *face = &body->faces.items[i];
        if (!face->color)
            face->color =
                mean_color(body->corners.items + face->first_corner, face->corner_count, colors);
    }
}
