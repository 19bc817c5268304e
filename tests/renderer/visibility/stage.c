#include "tests/renderer/visibility/stage.h"

#include <criterion/criterion.h>
#include <string.h>

#include "base/color.h"
#include "renderer/mesh/polygon.h"
#include "tests/support/geometry.h"

world_view stage_view(camera eye)
{
    return (world_view){.camera = eye,
                        .light.kind = WORLD_LIGHT_NONE,
                        .size = {200, 150},
                        .placement = TRANSFORM2_IDENTITY};
}

void stage_begin(stage *test, world_view view)
{
    test->view = view;
    test->polygons.count = test->corners.count = 0;
    draw_list_begin(&test->world, &view);
    display_list_begin(&test->list, (int32_t)view.size.x, (int32_t)view.size.y, 0);
}

void stage_free(stage *test)
{
    draw_list_free(&test->world);
    pipeline_free(&test->stages);
    display_list_free(&test->list);
    ARRAY_FREE(&test->polygons);
    ARRAY_FREE(&test->corners);
}

void stage_remember(stage *test, const vec3 *corners, size_t count, const transform3 *place,
                    tempera_color color)
{
    size_t first = test->corners.count;
    if (count > STAGE_MAX_CORNERS ||
        !ARRAY_PUSH(&test->polygons, (stage_polygon){first, count, color}) ||
        !ARRAY_RESIZE(&test->corners, first + count))
        cr_assert_fail("no room for a polygon of %zu corners", count);
    for (size_t i = 0; i < count; i++)
        test->corners.items[first + i] = transform3_point(place, corners[i]);
}

void stage_add_face(stage *test, const vec3 *corners, size_t count, const transform3 *place,
                    const material *style)
{
    stage_remember(test, corners, count, place, style->fill);
    if (draw_list_add_polygon(&test->world, corners, count, place, style) != TEMPERA_OK)
        cr_assert_fail("the face was refused");
}

void stage_add_mesh(stage *test, const poly_mesh *mesh, const transform3 *place,
                    const material *style)
{
    for (size_t index = 0; index < mesh->facets.count; index++) {
        mesh_facet facet = mesh->facets.items[index];
        vec3 corners[MESH_FACET_CORNERS];
        for (uint32_t i = 0; i < facet.corner_count; i++)
            corners[i] = mesh->vertices.items[mesh->facet_corners.items[facet.first_corner + i]];
        stage_remember(test, corners, facet.corner_count, place,
                       style->own_colors ? mesh->faces.items[facet.face].color : style->fill);
    }
    const poly_mesh *kept = mesh_copy(mesh, &test->world.polygons);
    if (!kept || draw_list_add_mesh(&test->world, kept, place, style) != TEMPERA_OK)
        cr_assert_fail("the mesh was refused");
}

void stage_paint(stage *test)
{
    if (pipeline_paint(&test->stages, &test->world, &test->list) != TEMPERA_OK)
        cr_assert_fail("%s", pipeline_refusal(&test->stages));
}

/// Returns whether more can be seen behind it.
static bool add_layer(layers *found, tempera_color color)
{
    found->colors[found->count++] = color;
    return color_alpha(color) < 255 && found->count < STAGE_MAX_LAYERS;
}

layers stage_painted_at(const stage *test, vec2 place)
{
    layers found = {0};
    for (size_t index = test->list.faces.count; index--;) {
        paint_face face = test->list.faces.items[index];
        const vec2 *corners = test->list.corners.items + face.first_corner;
        if (winding_round(corners, face.corner_count, place) && !add_layer(&found, face.color))
            break;
    }
    return found;
}

typedef struct {
    vec3 right, up, forward;
    double pixel; ///< In the world; for perspective, at a depth of 1.
} eye_axes;

static eye_axes axes_of(const world_view *view)
{
    const camera *eye = &view->camera;
    vec3 forward = vec3_unit(vec3_sub(eye->look_at, eye->at));
    vec3 right = vec3_unit(vec3_cross(forward, (vec3){0, 1, 0}));
    double height = eye->orthographic ? eye->height : 2 * tan(eye->fov * MATHS_PI / 360);
    return (eye_axes){right, vec3_cross(right, forward), forward, height / view->size.y};
}

vec3 stage_project(const stage *test, vec3 point)
{
    eye_axes axes = axes_of(&test->view);
    vec3 offset = vec3_sub(point, test->view.camera.at);
    double depth = vec3_dot(offset, axes.forward);
    double pixel = axes.pixel * (test->view.camera.orthographic ? 1 : depth);
    return (vec3){test->view.size.x / 2 + vec3_dot(offset, axes.right) / pixel,
                  test->view.size.y / 2 - vec3_dot(offset, axes.up) / pixel, depth};
}

typedef struct {
    vec3 start, along; ///< A step of `along` adds 1 to the depth.
    vec3 aside, above; ///< At right angles to it.
} ray;

static ray ray_through(const world_view *view, vec2 place)
{
    eye_axes axes = axes_of(view);
    vec3 offset = vec3_step(vec3_scale(axes.right, (place.x - view->size.x / 2) * axes.pixel),
                            axes.up, (view->size.y / 2 - place.y) * axes.pixel);
    ray line = {.start = view->camera.at, .along = axes.forward};
    if (view->camera.orthographic)
        line.start = vec3_add(line.start, offset);
    else
        line.along = vec3_add(line.along, offset);
    line.aside = vec3_cross(line.along, axes.up);
    line.above = vec3_cross(line.along, line.aside);
    return line;
}

static vec2 seen_along(const ray *line, vec3 point)
{
    vec3 offset = vec3_sub(point, line->start);
    return (vec2){vec3_dot(offset, line->aside), vec3_dot(offset, line->above)};
}

static bool ray_meets(const ray *line, const vec3 *corners, size_t count, double *depth)
{
    vec2 seen[STAGE_MAX_CORNERS];
    for (size_t i = 0; i < count; i++)
        seen[i] = seen_along(line, corners[i]);
    if (!winding_round(seen, count, (vec2){0, 0}))
        return false;
    vec3 normal = {0};
    for (size_t i = 2; i < count; i++)
        normal = vec3_add(normal, vec3_cross(vec3_sub(corners[i - 1], corners[0]),
                                             vec3_sub(corners[i], corners[0])));
    *depth = vec3_dot(normal, vec3_sub(corners[0], line->start)) / vec3_dot(normal, line->along);
    return true;
}

layers stage_cast_at(const stage *test, vec2 place, double limit)
{
    const camera *eye = &test->view.camera;
    ray line = ray_through(&test->view, place);
    double tie = 1e-9 * vec3_distance(eye->at, eye->look_at);
    double depths[STAGE_MAX_LAYERS], depth;
    layers hits = {0}, found = {0};
    for (size_t i = 0; i < test->polygons.count && hits.count < STAGE_MAX_LAYERS; i++) {
        stage_polygon shape = test->polygons.items[i];
        if (!ray_meets(&line, test->corners.items + shape.first_corner, shape.corner_count,
                       &depth) ||
            depth >= limit || (depth <= 0 && !eye->orthographic))
            continue;
        size_t at = hits.count++;
        for (; at && depths[at - 1] > depth - tie; at--) {
            depths[at] = depths[at - 1];
            hits.colors[at] = hits.colors[at - 1];
        }
        depths[at] = depth;
        hits.colors[at] = shape.color;
    }
    while (found.count < hits.count && add_layer(&found, hits.colors[found.count]))
        continue;
    return found;
}

int stage_count_wrong(const stage *test, random_stream *random, int points)
{
    int wrong = 0;
    for (int i = 0; i < points; i++) {
        double x = random_between(random, 0, test->view.size.x);
        vec2 place = {x, random_between(random, 0, test->view.size.y)};
        layers painted = stage_painted_at(test, place), cast = stage_cast_at(test, place, HUGE_VAL);
        wrong += painted.count != cast.count ||
                 memcmp(painted.colors, cast.colors, cast.count * sizeof *cast.colors) != 0;
    }
    return wrong;
}

vec3 random_point(random_stream *random, double reach)
{
    double x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (vec3){x, y, random_between(random, -reach, reach)};
}

transform3 random_turn(random_stream *random)
{
    vec3 axis = random_point(random, 1);
    return transform3_rotation(axis, random_between(random, 0, 360));
}
