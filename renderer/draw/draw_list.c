#include "renderer/draw/draw_list.h"

#include <string.h>

#include "base/status.h"
#include "renderer/mesh/polygon.h"

/// The window reaches so far beyond the view, in its pixels, that clipped lines end out of sight.
static const double WINDOW_MARGIN = 64;

void draw_list_begin(draw_list *list, const world_view *view)
{
    list->view = *view;
    list->proj = projection_of(&view->camera, view->size, WINDOW_MARGIN);
    list->entries.count = list->instances.count = list->billboards.count = 0;
    list->lines.count = list->line_points.count = list->bounding_points.count = 0;
    display_list_begin_unbounded(&list->billboard_shapes);
    list->face_count = list->point_count = list->meshes_taken = 0;
    list->floor = (plane){0};
    list->faces_may_change = false;
    list->refusal = NULL;
    arena_reset(&list->polygons);
}

void draw_list_free(draw_list *list)
{
    ARRAY_FREE(&list->entries);
    ARRAY_FREE(&list->instances);
    ARRAY_FREE(&list->lines);
    ARRAY_FREE(&list->line_points);
    ARRAY_FREE(&list->billboards);
    display_list_free(&list->billboard_shapes);
    ARRAY_FREE(&list->bounding_points);
    for (size_t i = 0; i < list->meshes.count; i++) {
        mesh_free(list->meshes.items[i]);
        free(list->meshes.items[i]);
    }
    ARRAY_FREE(&list->meshes);
    mesh_free(&list->polygon);
    arena_free(&list->polygons);
    lighting_free(&list->lighting);
}

static tempera_status refuse(draw_list *list, const char *reason)
{
    list->refusal = reason;
    return TEMPERA_BAD_INPUT;
}

static tempera_status count_points(draw_list *list, size_t count)
{
    list->point_count += count;
    if (list->point_count <= DRAW_MAX_POINTS)
        return TEMPERA_OK;
    return refuse(list, "the world has more than 32,000,000 points; draw fewer or coarser things");
}

static bool add_entry(draw_list *list, draw_kind kind, size_t index)
{
    return ARRAY_PUSH(&list->entries, (draw_entry){kind, (uint32_t)index});
}

tempera_status draw_list_add_instance(draw_list *list, const instance *placed)
{
    const poly_mesh *mesh = placed->mesh;
    if (!mesh->facets.count)
        return TEMPERA_OK;
    TRY(count_points(list, mesh->vertices.count));
    if (list->face_count + mesh->facets.count > DRAW_MAX_FACES)
        return refuse(list, DRAW_TOO_MANY_FACES);
    list->face_count += mesh->faces.count;
    return status_of_memory(ARRAY_PUSH(&list->instances, *placed) &&
                            add_entry(list, DRAW_INSTANCE, list->instances.count - 1));
}

tempera_status draw_list_add_mesh(draw_list *list, const poly_mesh *mesh, const transform3 *place,
                                  const material *look)
{
    return draw_list_add_instance(list, &(instance){mesh, *place, .material = *look});
}

poly_mesh *draw_list_take_mesh(draw_list *list)
{
    if (list->meshes_taken == list->meshes.count) {
        poly_mesh *mesh = calloc(1, sizeof *mesh);
        if (!mesh || !ARRAY_PUSH(&list->meshes, mesh)) {
            free(mesh);
            return NULL;
        }
    }
    mesh_clear(list->meshes.items[list->meshes_taken]);
    return list->meshes.items[list->meshes_taken++];
}

tempera_status draw_list_make_face(draw_list *list, const vec3 *corners, const mesh_face_def *face,
                                   const poly_mesh **out)
{
    tempera_status status = mesh_make_face(&list->polygon, corners, face);
    if (status == TEMPERA_BAD_INPUT)
        return refuse(list, "a concave face has too many corners, or crosses itself too often; "
                            "split it into several");
    TRY(status);
    *out = mesh_copy(&list->polygon, &list->polygons);
    return status_of_memory(*out);
}

tempera_status draw_list_make_polygon(draw_list *list, const vec3 *corners, size_t count,
                                      const poly_mesh **out)
{
    return draw_list_make_face(list, corners, &(mesh_face_def){.count = (uint32_t)count}, out);
}

tempera_status draw_list_add_polygon(draw_list *list, const vec3 *corners, size_t count,
                                     const transform3 *place, const material *look)
{
    const poly_mesh *mesh = NULL;
    TRY(draw_list_make_polygon(list, corners, count, &mesh));
    return draw_list_add_mesh(list, mesh, place, look);
}

tempera_status draw_list_add_line(draw_list *list, const vec3 *points, size_t count,
                                  const transform3 *place, const line_style *style)
{
    if (!count)
        return TEMPERA_OK;
    TRY(count_points(list, count));
    if (list->lines.count >= DRAW_MAX_LINES)
        return refuse(list, "the world has more than 1,000,000 lines; draw fewer");
    size_t first = list->line_points.count;
    TRY(status_of_memory(ARRAY_RESIZE(&list->line_points, first + count)));
    memcpy(list->line_points.items + first, points, count * sizeof *points);
    world_line line = {(uint32_t)first, (uint32_t)count, *place, *style};
    return status_of_memory(ARRAY_PUSH(&list->lines, line) &&
                            add_entry(list, DRAW_LINE, list->lines.count - 1));
}

tempera_status draw_list_add_billboard(draw_list *list, vec3 point, bool hides,
                                       billboard_sheet *out)
{
    display_list *shapes = &list->billboard_shapes;
    *out = (billboard_sheet){shapes, {list->view.placement.x, list->view.placement.y, {0, 0}}};
    if (list->billboards.count >= DRAW_MAX_LINES || shapes->points.count > DRAW_MAX_FACES)
        return refuse(list, "the world has more than 1,000,000 dots and labels, or 8,000,000 "
                            "points in their letters; draw fewer");
    billboard added = {point, (uint32_t)shapes->shapes.count, hides};
    return status_of_memory(ARRAY_PUSH(&list->billboards, added) &&
                            add_entry(list, DRAW_BILLBOARD, list->billboards.count - 1));
}

bool draw_list_has_outlines(const draw_list *list)
{
    for (size_t i = 0; i < list->instances.count; i++)
        if (material_is_stroked(&list->instances.items[i].material))
            return true;
    return false;
}

bool draw_list_has_lines(const draw_list *list)
{
    const sort_visualization *work = &list->view.visualization;
    return list->lines.count || list->billboards.count || work->cut_color || work->paint_number ||
           draw_list_has_outlines(list);
}

box2 draw_list_billboard_box(const draw_list *list, size_t index)
{
    box2 bounds = BOX2_EMPTY;
    size_t end = draw_list_end_shape(list, index);
    for (size_t i = list->billboards.items[index].first_shape; i < end; i++)
        bounds = box2_union(bounds, list->billboard_shapes.shapes.items[i].bounds);
    return bounds;
}

tempera_status draw_list_add_bounds(draw_list *list, const vec3 *points, size_t count,
                                    const transform3 *place)
{
    TRY(count_points(list, count));
    size_t first = list->bounding_points.count;
    TRY(status_of_memory(ARRAY_RESIZE(&list->bounding_points, first + count)));
    for (size_t i = 0; i < count; i++)
        list->bounding_points.items[first + i] = transform3_point(place, points[i]);
    return TEMPERA_OK;
}

double draw_list_pixels_per_unit(const draw_list *list, vec3 center, double radius)
{
    const projection *proj = &list->proj;
    double scale = vec3_length(proj->from_world.x);
    double depth = transform3_point(&proj->from_world, center).z, reach = radius * scale;
    // The camera may be within the ball, where nothing bounds the size, so the nearest part is
    // taken to be no nearer than an eighth of the ball's distance or radius.
    double nearest = maths_max(maths_max(depth - reach, fabs(depth) / 8), reach / 8);
    double pixel = maths_max(projection_pixel_at(proj, nearest), 1e-9);
    return scale / pixel * transform2_magnification(&list->view.placement);
}

double draw_list_radius_in_pixels(const draw_list *list, const transform3 *place, double radius,
                                  double reach)
{
    double stretch =
        maths_max(vec3_length(place->x), maths_max(vec3_length(place->y), vec3_length(place->z)));
    return stretch * radius * draw_list_pixels_per_unit(list, place->origin, stretch * reach);
}
