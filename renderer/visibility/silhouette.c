#include "renderer/visibility/silhouette.h"

#include "base/convex_hull.h"
#include "base/status.h"
#include "renderer/visibility/projected_mesh.h"

typedef struct {
    face_set set; ///< Only its projection and vertices serve.
    projected_mesh projected;
    vec2 center;
    uint32_t solid;     ///< The convex solid whose vertices are being gathered, or zero.
    ARRAY(vec2) points; ///< Those vertices.
    ARRAY(vec2) hull;
    silhouette_receiver *receive;
    void *context;
} tracer;

static vec2 in_view(const tracer *work, vec3 vertex)
{
    return (vec2){work->center.x + vertex.x, work->center.y - vertex.y};
}

/// Hands over the convex hull of the points, and forgets them.
static tempera_status hand_over_hull(tracer *work)
{
    size_t count = work->points.count;
    work->points.count = 0;
    if (count < 3)
        return TEMPERA_OK;
    TRY(status_of_memory(ARRAY_RESERVE(&work->hull, 2 * count)));
    size_t size = convex_hull(work->points.items, count, work->hull.items);
    return size < 3 ? TEMPERA_OK : work->receive(work->context, work->hull.items, size);
}

static bool is_within_window(const projected_mesh *projected)
{
    for (size_t i = 0; i < projected->outcodes.count; i++)
        if (projected->outcodes.items[i])
            return false;
    return true;
}

static tempera_status gather_vertices(tracer *work, uint32_t solid)
{
    if (solid != work->solid)
        TRY(hand_over_hull(work));
    work->solid = solid;
    for (size_t i = 0; i < work->set.vertices.count; i++)
        TRY(status_of_memory(
            ARRAY_PUSH(&work->points, in_view(work, work->set.vertices.items[i]))));
    return TEMPERA_OK;
}

static tempera_status hand_over(const tracer *work, const convex *shape)
{
    vec2 corners[CONVEX_MAX_CORNERS];
    for (uint32_t i = 0; i < shape->count; i++)
        corners[i] = in_view(work, shape->corners[i]);
    return shape->count ? work->receive(work->context, corners, shape->count) : TEMPERA_OK;
}

static tempera_status trace_instance(tracer *work, const instance *placed)
{
    projected_mesh *projected = &work->projected;
    work->set.vertices.count = 0;
    TRY(status_of_memory(projected_mesh_make(projected, placed, true, &work->set)));
    if (placed->convex_solid && is_within_window(projected))
        return gather_vertices(work, placed->convex_solid);
    for (size_t index = 0; index < placed->mesh->facets.count; index++) {
        if (projected_mesh_culls(projected, projected->facings.items[index]))
            continue;
        convex shape;
        projected_mesh_clip(projected, &work->set, &placed->mesh->facets.items[index], &shape);
        TRY(hand_over(work, &shape));
    }
    return TEMPERA_OK;
}

tempera_status silhouette_trace(const draw_list *world, silhouette_receiver *receive, void *context)
{
    const world_view *view = &world->view;
    projection wide = projection_of(&view->camera, view->size, PROJECTION_FARTHEST);
    tracer work = {.center = vec2_scale(view->size, 0.5), .receive = receive, .context = context};
    face_set_begin(&work.set, &wide);
    tempera_status status = TEMPERA_OK;
    for (size_t i = 0; status == TEMPERA_OK && i < world->instances.count; i++)
        status = trace_instance(&work, &world->instances.items[i]);
    if (status == TEMPERA_OK)
        status = hand_over_hull(&work);
    ARRAY_FREE(&work.points);
    ARRAY_FREE(&work.hull);
    face_set_free(&work.set);
    projected_mesh_free(&work.projected);
    return status;
}
