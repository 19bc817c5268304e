#include "scenes/items/collide/figure.h"

#include "collision/shapes/region.h"
#include "collision/shapes/shape.h"
#include "renderer/visibility/silhouette.h"
#include "scenes/eval/bounds.h"
#include "scenes/eval/layout.h"
#include "scenes/items/collide/steps.h"
#include "scenes/items/overlay/shapes.h"
#include "scenes/items/simulate/members.h"

tempera_status figure_explain(item_context *asker, source_place place, tempera_status status)
{
    if (status == TEMPERA_BAD_INPUT && item_status(asker) == TEMPERA_OK) {
        report_error(item_report(asker), place, "these shapes take too much work to test");
        report_hint(item_report(asker), "use fewer shapes or corners, or a shorter interval");
    }
    return item_fail(asker, status);
}

tempera_status figure_keep(item_context *context, body *made, body *out)
{
    *out = *made;
    if (made->many) {
        out->many = arena_copy(item_scratch(context), made->many, made->count * sizeof(edge));
        out->tree = arena_copy(item_scratch(context), made->tree, made->count * sizeof(box2));
    }
    if (made->arcs)
        out->arcs = arena_copy(item_scratch(context), made->arcs, made->arc_count * sizeof(arc));
    bool is_kept = (!made->many || (out->many && out->tree)) && (!made->arcs || out->arcs);
    body_free(made);
    return status_of_memory(is_kept);
}

/// `collide` and the functions of expressions answer in the scene's or view's pixels instead.
static bool works_in_its_group(const item_context *asker)
{
    const item_kind *const kinds[] = {&ray_kind,        &visibility_kind, &separating_axes_kind,
                                      &minkowski_kind,  &gjk_kind,        &epa_kind,
                                      &broad_phase_kind};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (item_kind_of(asker->item) == kinds[i])
            return item_space(asker) != asker->item->view->stage;
    return false;
}

transform2 figure_space(item_context *asker)
{
    return works_in_its_group(asker) ? item_space_placement(asker) : item_view_placement(asker);
}

static box2 from_view(item_context *asker, box2 box)
{
    transform2 view = item_view_placement(asker), space = figure_space(asker), to_space;
    if (!works_in_its_group(asker) || !transform2_invert(&space, &to_space))
        return box;
    to_space = transform2_compose(&to_space, &view);
    return transform2_box(&to_space, box);
}

box2 figure_picture(item_context *asker)
{
    return from_view(asker, (box2){{0, 0}, item_view_size(asker)});
}

box2 figure_visible_box(item_context *asker)
{
    // Ignore the pan while the item is being measured, since the pan may depend on that
    // measurement.
    if (item_is_measured(asker))
        return figure_picture(asker);
    item_context stage = item_context_of(asker, asker->item->view->stage);
    transform2 pan = item_pan(&stage), back;
    if (!transform2_invert(&pan, &back))
        return figure_picture(asker);
    return from_view(asker, transform2_box(&back, (box2){{0, 0}, item_view_size(asker)}));
}

static tempera_status overlay_figure(item_context *context, const transform2 *from_picture,
                                     source_place asked_at, figure *out)
{
    tempera_shape placed;
    TRY(out->part == FIGURE_WHOLE ? item_shape(context, asked_at, &placed)
                                  : member_part_shape(context, out->part, &placed));
    TRY(shape_place(context, &placed, from_picture, &out->shape));
    const char *error = tempera_shape_fault(&out->shape);
    if (error)
        return report_error(item_report(context), item_place(out->source),
                            "this shape cannot be tested for collisions: %s", error);
    body made;
    TRY(figure_explain(context, asked_at, shape_body(&out->shape, &made)));
    return figure_keep(context, &made, &out->form);
}

typedef struct {
    transform2 placement;
    ARRAY(vec2) corners;
    edge_list edges;
    effort work;
} face_collector;

static tempera_status collect_face(void *context, const vec2 *corners, size_t count)
{
    face_collector *faces = context;
    TRY(status_of_memory(ARRAY_RESIZE(&faces->corners, count)));
    for (size_t i = 0; i < count; i++) {
        faces->corners.items[i] = transform2_point(&faces->placement, corners[i]);
        if (!(vec2_length(faces->corners.items[i]) <= SHAPE_LARGEST_NUMBER))
            return TEMPERA_OK;
    }
    region_add_face(&faces->edges, faces->corners.items, count, &faces->work);
    return effort_status(&faces->work);
}

static tempera_status collect_faces(item_context *context, const transform2 *from_picture,
                                    face_collector *faces)
{
    const draw_list *alone = item_record_alone(context);
    if (!alone)
        return item_status(context);
    faces->placement = transform2_compose(from_picture, &alone->view.placement);
    return silhouette_trace(alone, collect_face, faces);
}

static tempera_status world_figure(item_context *context, const transform2 *from_picture,
                                   source_place asked_at, figure *out)
{
    face_collector faces = {0};
    tempera_status status = collect_faces(context, from_picture, &faces);
    if (status == TEMPERA_OK) {
        body made = region_of_faces(&faces.edges, &faces.work);
        status = figure_keep(context, &made, &out->form);
    }
    ARRAY_FREE(&faces.corners);
    ARRAY_FREE(&faces.edges);
    TRY(status);
    return figure_explain(context, asked_at, effort_status(&faces.work));
}

/// Whether it is in the group in which the asker works, at any depth.
static bool is_neighbor(const item_context *asker, const item *source)
{
    const item *group = source->parent;
    while (group && group != item_space(asker))
        group = group->parent;
    return group && source->view == group->view && !source->is_in_world &&
           works_in_its_group(asker);
}

/// It does not go by way of the group's place, which may depend on the answer.
static tempera_status neighbor_figure(item_context *context, const item *group,
                                      source_place asked_at, figure *out)
{
    drawing_pass *pass = &context->frame->pass;
    const item *outer = pass->origin;
    pass->origin = group;
    tempera_status status = overlay_figure(context, &TRANSFORM2_IDENTITY, asked_at, out);
    pass->origin = outer;
    return status;
}

tempera_status figure_of(item_context *asker, const item *source, uint32_t part,
                         source_place asked_at, figure *out)
{
    *out = (figure){.source = source, .part = part, .shape.struct_size = sizeof out->shape};
    item_context context = item_context_of(asker, source);
    if (!item_exists(&context))
        return item_status(asker);
    if (is_neighbor(asker, source))
        return item_fail(asker, neighbor_figure(&context, item_space(asker), asked_at, out));
    transform2 space = figure_space(asker), from_picture;
    TRY(item_status(asker));
    if (!transform2_invert(&space, &from_picture))
        return TEMPERA_OK;
    return item_fail(asker, item_is_in_world(source)
                                ? world_figure(&context, &from_picture, asked_at, out)
                                : overlay_figure(&context, &from_picture, asked_at, out));
}
