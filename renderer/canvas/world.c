// Gathering a world and painting it, and the simplest things in one: faces, lines and dots.
#include "renderer/canvas/canvas.h"
#include "renderer/draw/surfaces.h"
#include "renderer/mesh/polygon.h"

enum {
    BATCH_FACES = 4096, ///< Few enough to be finished in cache.
    BATCH_CORNERS = 4,  ///< A face with more might be refused, which must be said at once.
};

static tempera_status open_world(tempera_canvas *canvas)
{
    TRY(canvas->status);
    if (canvas->world)
        return TEMPERA_OK;
    if (canvas->worlds_kept == canvas->worlds.count) {
        draw_list *added = calloc(1, sizeof *added);
        if (!added || !ARRAY_PUSH(&canvas->worlds, added)) {
            free(added);
            return canvas->status = TEMPERA_NO_MEMORY;
        }
    }
    canvas->world = canvas->worlds.items[canvas->worlds_kept];
    draw_list_begin(canvas->world, &canvas->view);
    return TEMPERA_OK;
}

tempera_status canvas_note_world(tempera_canvas *canvas, tempera_status status)
{
    return canvas_explain(canvas, status, canvas->world->refusal);
}

static tempera_status end_batch(tempera_canvas *canvas)
{
    static const material own_colors = {.fill = 0xFF000000, .own_colors = true, .opacity = 1};
    if (!canvas->batch.faces.count)
        return TEMPERA_OK;
    TRY(mesh_finish_soup(&canvas->batch));
    const poly_mesh *mesh = mesh_copy(&canvas->batch, &canvas->world->polygons);
    mesh_clear(&canvas->batch);
    TRY(status_of_memory(mesh));
    return draw_list_add_mesh(canvas->world, mesh, &TRANSFORM3_IDENTITY, &own_colors);
}

tempera_status canvas_continue_world(tempera_canvas *canvas)
{
    TRY(open_world(canvas));
    // The order of adding breaks ties in depth, so the batch goes first.
    return canvas_note_world(canvas, end_batch(canvas));
}

/// A world is kept only if the display list borrows from it, so that many small ones cost little.
static tempera_status paint_world(tempera_canvas *canvas, draw_list *world)
{
    tempera_status status = pipeline_paint(&canvas->stages, world, &canvas->list);
    const char *refusal = pipeline_refusal(&canvas->stages);
    TRY(refusal ? canvas_explain(canvas, status, refusal) : canvas_explain_nesting(canvas, status));
    bool has_layer = canvas->list.depth.layers.count > canvas->layer_worlds.count;
    canvas->worlds_kept += has_layer || draw_list_has_surfaces(world);
    layer_world shown = {world, world->polygons};
    return canvas_note(canvas,
                       status_of_memory(!has_layer || ARRAY_PUSH(&canvas->layer_worlds, shown)));
}

tempera_status canvas_end_world(tempera_canvas *canvas)
{
    draw_list *world = canvas->world;
    if (!world)
        return canvas->status;
    TRY(canvas_continue_world(canvas));
    canvas->world = NULL;
    if (!canvas->has_panel)
        return paint_world(canvas, world);
    vec2 corners[4];
    paint_clip panel = {path_of_box((box2){{0, 0}, world->view.size}, corners),
                        .placement = world->view.placement};
    TRY(canvas_explain_nesting(canvas, paint_begin_group(&canvas->list, &panel, 1)));
    TRY(paint_world(canvas, world));
    return canvas_note(canvas, paint_end_group(&canvas->list));
}

static tempera_status add_face(tempera_canvas *canvas, const vec3 *corners, size_t count,
                               const material *look)
{
    poly_mesh *batch = &canvas->batch;
    bool is_plain = count <= BATCH_CORNERS && color_alpha(look->fill) && !material_is_stroked(look);
    vec3 placed[BATCH_CORNERS];
    for (size_t i = 0; is_plain && i < count; i++) {
        placed[i] = transform3_point(&canvas->place, corners[i]);
        is_plain = ARE_FINITE(&placed[i], 1);
    }
    if (!is_plain || batch->faces.count == BATCH_FACES)
        TRY(end_batch(canvas));
    if (!is_plain)
        return draw_list_add_polygon(canvas->world, corners, count, &canvas->place, look);
    uint32_t indices[BATCH_CORNERS];
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)batch->vertices.count;
        TRY(mesh_add_vertex(batch, placed[i]));
    }
    return mesh_add_face(batch, indices, (uint32_t)count, look->fill);
}

tempera_status tempera_canvas_add_face(tempera_canvas *canvas, const tempera_vec3 *corners,
                                       size_t count, const tempera_style *style)
{
    tempera_style ours;
    TRY(canvas_read_style(canvas, style, &ours));
    TRY(canvas_require(canvas, count >= 3 && ARE_FINITE(corners, count),
                       "a face needs three or more finite corners"));
    TRY(open_world(canvas));
    material look = {.fill = ours.fill,
                     .stroke = ours.stroke,
                     .stroke_width = ours.stroke_width,
                     .hidden = (hidden_line_mode)ours.behind};
    return canvas_note_world(canvas, add_face(canvas, corners, count, &look));
}

tempera_status tempera_canvas_add_line3(tempera_canvas *canvas, const tempera_vec3 *points,
                                        size_t count, const tempera_style *style)
{
    tempera_style ours;
    TRY(canvas_read_style(canvas, style, &ours));
    TRY(canvas_require(canvas, count >= 2 && ARE_FINITE(points, count),
                       "a line needs two or more finite points"));
    TRY(canvas_continue_world(canvas));
    double head = ours.head_size > 0 ? ours.head_size : arrow_head_length(ours.stroke_width);
    line_style line = {.color = ours.stroke,
                       .pen = pen_of_style(&ours),
                       .start_head = ours.head & TEMPERA_HEAD_START ? head : 0,
                       .end_head = ours.head & TEMPERA_HEAD_END ? head : 0,
                       .hidden = (hidden_line_mode)ours.behind};
    return canvas_note_world(
        canvas, draw_list_add_line(canvas->world, points, count, &canvas->place, &line));
}

tempera_status canvas_begin_billboard(tempera_canvas *canvas, vec3 at, bool hides,
                                      billboard_sheet *out)
{
    TRY(canvas_require(canvas, ARE_FINITE(&at, 1), "the point of a dot or a label must be finite"));
    TRY(canvas_continue_world(canvas));
    return canvas_note_world(
        canvas,
        draw_list_add_billboard(canvas->world, transform3_point(&canvas->place, at), hides, out));
}

tempera_status tempera_canvas_add_dot(tempera_canvas *canvas, tempera_vec3 at, double radius,
                                      const tempera_style *style)
{
    tempera_style ours;
    billboard_sheet sheet;
    TRY(canvas_read_style(canvas, style, &ours));
    TRY(canvas_require(canvas, is_length(radius),
                       "a dot's radius must be finite and not negative"));
    TRY(canvas_begin_billboard(canvas, at, ours.behind == TEMPERA_BEHIND_HIDE, &sheet));
    TRY(canvas_note(canvas,
                    paint_add_circle(sheet.list, sheet.placement.origin, radius, ours.fill)));
    if (!ours.stroke || radius == 0)
        return TEMPERA_OK;
    stroke_pen pen = pen_of_style(&ours);
    path_clear(&canvas->outline);
    path_circle(&canvas->outline, (vec2){0, 0}, radius);
    TRY(canvas_note(canvas, path_status(&canvas->outline)));
    return canvas_note(canvas, paint_add_stroke(sheet.list, path_of(&canvas->outline),
                                                &sheet.placement, &pen, ours.stroke));
}
