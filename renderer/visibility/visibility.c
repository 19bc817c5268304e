#include "renderer/visibility/visibility.h"

enum {
    ENTRIES_BETWEEN_POLLS = 32
};

void visibility_free(visibility *seen)
{
    face_set_free(&seen->faces);
    face_order_free(&seen->order);
    ARRAY_FREE(&seen->shown);
    ARRAY_FREE(&seen->decals);
    ARRAY_FREE(&seen->decal_corners);
    ARRAY_FREE(&seen->items);
    line_set_free(&seen->lines);
    line_set_free(&seen->earlier);
    billboard_set_free(&seen->billboards);
    occlusion_free(&seen->occlusion);
    projected_mesh_free(&seen->projected);
    ARRAY_FREE(&seen->facet_faces);
    mesh_free(&seen->decal_face);
    mesh_outline_free(&seen->outline);
    ARRAY_FREE(&seen->points);
}

static void begin(visibility *seen, const draw_list *world, face_use use)
{
    seen->use = use;
    const world_view *view = seen->view = &world->view;
    seen->light = &world->light;
    seen->to_picture = view_to_picture(view);
    seen->refusal = NULL;
    seen->source_count = 0;
    seen->kept_vertices = 0;
    seen->has_all_faces = true;
    seen->decals.count = seen->decal_corners.count = seen->items.count = 0;
    face_set_begin(&seen->faces, &world->proj);
    line_set_begin(&seen->lines);
    billboard_set_begin(&seen->billboards);
}

static tempera_status add_billboard(visibility *seen, const draw_list *world, uint32_t index)
{
    const billboard *given = &world->billboards.items[index];
    screen_billboard added = {.owner = NO_FACE,
                              .hides = given->hides,
                              .shapes = &world->billboard_shapes,
                              .first_shape = given->first_shape,
                              .end_shape = draw_list_end_shape(world, index)};
    vec3 point = transform3_point(&world->proj.from_world, given->point);
    if (projection_project(&world->proj, point, &added.at) & (OUTCODE_BEHIND | OUTCODE_LOST) ||
        fabs(added.at.x) + fabs(added.at.y) > PROJECTION_FARTHEST)
        return TEMPERA_OK;
    added.offset = transform2_point(&seen->to_picture, screen_xy(added.at));
    return billboard_set_add(&seen->billboards, &added);
}

static tempera_status add_entry(visibility *seen, const draw_list *world, draw_entry entry)
{
    if (entry.kind == DRAW_INSTANCE)
        return visibility_add_instance(seen, &world->instances.items[entry.index]);
    if (entry.kind == DRAW_BILLBOARD)
        return add_billboard(seen, world, entry.index);
    const world_line *line = &world->lines.items[entry.index];
    return visibility_add_line(seen, line, world->line_points.items + line->first_point);
}

tempera_status visibility_project(visibility *seen, const draw_list *world, face_use use)
{
    begin(seen, world, use);
    for (size_t i = 0; i < world->entries.count; i++) {
        if (i % ENTRIES_BETWEEN_POLLS == 0)
            TRY(cancel_check(seen->cancel));
        TRY(add_entry(seen, world, world->entries.items[i]));
    }
    return TEMPERA_OK;
}

static screen_mask mask_of_lines(const visibility *seen)
{
    screen_mask mask = {.half_window = seen->faces.proj.half_window};
    const vec3 *vertices = seen->faces.vertices.items;
    for (size_t i = 0; i < seen->lines.segments.count; i++) {
        const line_segment *segment = &seen->lines.segments.items[i];
        screen_mask_add_segment(&mask, screen_xy(vertices[segment->from]),
                                screen_xy(vertices[segment->to]), 0);
    }
    for (size_t i = 0; i < seen->lines.heads.count; i++) {
        const line_head *head = &seen->lines.heads.items[i];
        screen_mask_add_segment(&mask, screen_xy(head->neck), screen_xy(head->tip),
                                head->length / 2 + seen->lines.inks.items[head->ink].pen.width);
    }
    for (size_t i = 0; i < seen->billboards.all.count; i++) {
        const screen_billboard *own = &seen->billboards.all.items[i];
        if (own->hides)
            screen_mask_add_segment(&mask, screen_xy(own->at), screen_xy(own->at), 0);
    }
    return mask;
}

tempera_status visibility_project_occluders(visibility *seen, const draw_list *world)
{
    begin(seen, world, FACES_ONLY_HIDE);
    seen->has_all_faces = false;
    for (size_t i = 0; i < world->entries.count; i++)
        if (world->entries.items[i].kind != DRAW_INSTANCE)
            TRY(add_entry(seen, world, world->entries.items[i]));
    screen_mask mask = mask_of_lines(seen);
    seen->projected.wanted = &mask;
    tempera_status status = TEMPERA_OK;
    for (size_t i = 0; status == TEMPERA_OK && i < world->instances.count; i++)
        status = visibility_add_instance(seen, &world->instances.items[i]);
    seen->projected.wanted = NULL;
    TRY(status);
    return status_of_memory(face_set_sort(&seen->faces, true));
}

/// How far the outlines of the picture before have been copied.
typedef struct {
    uint32_t ink;
    size_t segment;
} outline_cursor;

static bool copy_next_outline(visibility *seen, outline_cursor *next)
{
    const line_set *earlier = &seen->earlier;
    while (!earlier->inks.items[next->ink].outline)
        next->ink++;
    for (; next->segment < earlier->segments.count; next->segment++) {
        line_segment segment = earlier->segments.items[next->segment];
        if (segment.ink > next->ink)
            break;
        bool is_its_own = segment.ink == next->ink;
        segment.ink = (uint32_t)seen->lines.inks.count;
        if (is_its_own && !ARRAY_PUSH(&seen->lines.segments, segment))
            return false;
    }
    line_ink ink = earlier->inks.items[next->ink++];
    return ARRAY_PUSH(&seen->lines.inks, ink);
}

tempera_status visibility_project_lines(visibility *seen, const draw_list *world)
{
    seen->view = &world->view;
    if (!seen->kept_vertices)
        seen->kept_vertices = seen->faces.vertices.count;
    seen->faces.vertices.count = seen->kept_vertices;
    line_set spare = seen->earlier;
    seen->earlier = seen->lines;
    seen->lines = spare;
    line_set_begin(&seen->lines);
    billboard_set_begin(&seen->billboards);
    outline_cursor next = {0};
    for (size_t i = 0; i < world->entries.count; i++) {
        draw_entry entry = world->entries.items[i];
        if (entry.kind != DRAW_INSTANCE)
            TRY(add_entry(seen, world, entry));
        else if (material_is_stroked(&world->instances.items[entry.index].material))
            TRY(status_of_memory(copy_next_outline(seen, &next)));
    }
    return TEMPERA_OK;
}

tempera_status visibility_order_faces(visibility *seen, order_effort effort, bool *is_ordered)
{
    *is_ordered = true;
    if (seen->view->sort == WORLD_SORT_CENTROID)
        return order_by_depth(&seen->order, &seen->faces);
    tempera_status status = order_exactly(&seen->order, &seen->faces, effort,
                                          view_counts_faces(seen->view), seen->cancel);
    *is_ordered = status != TEMPERA_BAD_INPUT;
    return *is_ordered ? status : TEMPERA_OK;
}

static tempera_status paint_lines_and_billboards(visibility *seen, display_list *list)
{
    if (!occlusion_begin(&seen->occlusion, &seen->faces, seen->view->sort == WORLD_SORT_CENTROID,
                         seen->view->visualization.partial ? seen->shown.items : NULL) ||
        !line_set_find_parts(&seen->lines, &seen->occlusion) ||
        !billboard_set_order(&seen->billboards, &seen->occlusion) ||
        !line_set_order(&seen->lines, &seen->billboards, &seen->faces.proj,
                        transform2_magnification(&seen->to_picture)))
        return TEMPERA_NO_MEMORY;
    TRY(line_set_paint(&seen->lines, &seen->billboards, &seen->to_picture, list));
    return billboard_set_paint(&seen->billboards, list);
}

tempera_status visibility_paint_lines(visibility *seen, display_list *list)
{
    if (!seen->lines.segments.count && !seen->billboards.all.count)
        return TEMPERA_OK;
    seen->occlusion.cancel = list->cancel;
    tempera_status status = paint_lines_and_billboards(seen, list);
    TRY(cancel_check(list->cancel));
    if (status == TEMPERA_OK || seen->occlusion.work_left >= 0)
        return status;
    return visibility_refuse(seen, "too many lines pass behind too many faces, past the limit of "
                                   "1,000,000,000 steps; draw fewer of either");
}
