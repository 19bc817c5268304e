// A canvas's life, its failures, and the state that a save keeps.
#include "renderer/canvas/canvas.h"

#include "base/sized.h"
#include "renderer/image.h"

static const double HIGHEST_DPI = 100000;

tempera_status tempera_canvas_create(const tempera_canvas_def *def, tempera_canvas **out,
                                     tempera_report *report)
{
    *out = NULL;
    tempera_canvas_def ours;
    TRY(canvas_read_def(def, &ours, report));
    tempera_canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas || tempera_report_create(&canvas->messages) != TEMPERA_OK ||
        rasterizer_create(&canvas->painter) != TEMPERA_OK) {
        tempera_canvas_destroy(canvas);
        return TEMPERA_NO_MEMORY;
    }
    canvas->def = ours;
    canvas->list.allows_depth_test = true;
    tempera_canvas_clear(canvas);
    *out = canvas;
    return tempera_canvas_set_view(canvas, NULL);
}

tempera_status canvas_read_def(const tempera_canvas_def *given, tempera_canvas_def *out,
                               tempera_report *report)
{
    TRY(definition_read(out, sizeof *out, given, report));
    out->struct_size = sizeof *out;
    out->width = out->width ? out->width : 1280;
    out->height = out->height ? out->height : 720;
    if (out->dpi != 0 && !maths_is_within(out->dpi, 1, HIGHEST_DPI))
        return report_error(report, NO_PLACE, "a canvas's dpi is from 1 to %g", HIGHEST_DPI);
    return image_check_size(out->width, out->height, report);
}

static void release_held(tempera_canvas *canvas)
{
    while (canvas->held.count)
        shared_release(canvas->held.items[--canvas->held.count]);
}

static void free_worlds(tempera_canvas *canvas)
{
    for (size_t i = 0; i < canvas->worlds.count; i++) {
        draw_list_free(canvas->worlds.items[i]);
        free(canvas->worlds.items[i]);
    }
    ARRAY_FREE(&canvas->worlds);
    ARRAY_FREE(&canvas->layer_worlds);
    mesh_free(&canvas->batch);
    // Ageing frees only the solids unused since the last ageing, so it takes two to free them all.
    canvas_age_solids(canvas);
    canvas_age_solids(canvas);
    ARRAY_FREE(&canvas->solids);
    pipeline_free(&canvas->stages);
}

void tempera_canvas_destroy(tempera_canvas *canvas)
{
    if (!canvas)
        return;
    tempera_report_destroy(canvas->messages);
    display_list_free(&canvas->list);
    ARRAY_FREE(&canvas->saved);
    release_held(canvas);
    ARRAY_FREE(&canvas->held);
    arena_free(&canvas->stops);
    free_worlds(canvas);
    typesetter_free(&canvas->setter);
    ARRAY_FREE(&canvas->fonts);
    arena_free(&canvas->font_memory);
    installed_fonts_destroy(canvas->installed);
    path_free(&canvas->outline);
    arrow_parts_free(&canvas->arrow);
    display_list_free(&canvas->vector_list);
    rasterizer_destroy(canvas->painter);
    png_encoder_destroy(canvas->encoder);
    free(canvas);
}

void tempera_canvas_clear(tempera_canvas *canvas)
{
    canvas->status = TEMPERA_OK;
    tempera_report_clear(canvas->messages);
    display_list_begin(&canvas->list, canvas->def.width, canvas->def.height,
                       canvas->def.background);
    canvas->list.dpi = canvas->def.dpi;
    canvas->place = TRANSFORM3_IDENTITY;
    canvas->saved.count = canvas->worlds_kept = canvas->layer_worlds.count = 0;
    canvas->world = NULL;
    mesh_clear(&canvas->batch);
    release_held(canvas);
    arena_reset(&canvas->stops);
    canvas_age_solids(canvas);
}

tempera_status canvas_note(tempera_canvas *canvas, tempera_status status)
{
    if (canvas->status == TEMPERA_OK)
        canvas->status = status;
    return canvas->status;
}

tempera_status canvas_explain(tempera_canvas *canvas, tempera_status status, const char *cause)
{
    if (status == TEMPERA_BAD_INPUT)
        report_error(canvas->messages, NO_PLACE, "%s", cause);
    return canvas_note(canvas, status);
}

tempera_status canvas_explain_nesting(tempera_canvas *canvas, tempera_status status)
{
    if (status == TEMPERA_BAD_INPUT)
        report_error(canvas->messages, NO_PLACE, "clips and fades are nested past the limit of %d",
                     PAINT_DEEPEST_GROUP);
    return canvas_note(canvas, status);
}

tempera_status canvas_read(tempera_canvas *canvas, void *ours, size_t size, const void *given)
{
    return canvas_note(canvas, definition_read(ours, size, given, canvas->messages));
}

tempera_status canvas_hold(tempera_canvas *canvas, shared *thing)
{
    if (canvas->held.count && canvas->held.items[canvas->held.count - 1] == thing)
        return canvas->status;
    if (!ARRAY_PUSH(&canvas->held, thing))
        return canvas_note(canvas, TEMPERA_NO_MEMORY);
    shared_retain(thing);
    return canvas->status;
}

tempera_status tempera_canvas_save(tempera_canvas *canvas)
{
    canvas_state now = {canvas->place, canvas->list.group_depth};
    return canvas_note(canvas, status_of_memory(ARRAY_PUSH(&canvas->saved, now)));
}

tempera_status canvas_end_groups(tempera_canvas *canvas, uint32_t depth)
{
    while (canvas->list.group_depth > depth) {
        TRY(canvas_end_world(canvas));
        TRY(canvas_note(canvas, paint_end_group(&canvas->list)));
    }
    // Painting may end groups that were open at a save.
    for (size_t i = canvas->saved.count; i-- && canvas->saved.items[i].group_depth > depth;)
        canvas->saved.items[i].group_depth = depth;
    return canvas->status;
}

tempera_status tempera_canvas_restore(tempera_canvas *canvas)
{
    TRY(canvas->status);
    TRY(canvas_require(canvas, canvas->saved.count, "a restore has no save to go back to"));
    canvas_state saved = canvas->saved.items[--canvas->saved.count];
    canvas->place = saved.place;
    return canvas_end_groups(canvas, saved.group_depth);
}

static tempera_status apply(tempera_canvas *canvas, transform3 map)
{
    TRY(canvas_require(canvas, ARE_FINITE(&map, 1), "a transform must be finite"));
    canvas->place = transform3_compose(&canvas->place, &map);
    return TEMPERA_OK;
}

tempera_status tempera_canvas_translate(tempera_canvas *canvas, tempera_vec3 by)
{
    transform3 map = TRANSFORM3_IDENTITY;
    map.origin = by;
    return apply(canvas, map);
}

tempera_status tempera_canvas_rotate(tempera_canvas *canvas, tempera_vec3 axis, double angle)
{
    TRY(canvas_require(canvas, vec3_length(axis) > 0 && isfinite(vec3_length(axis) + angle),
                       "a rotation needs a finite angle, and an axis that has a direction"));
    return apply(canvas, transform3_rotation(axis, angle));
}

tempera_status tempera_canvas_scale(tempera_canvas *canvas, tempera_vec3 by)
{
    return apply(canvas, transform3_scaling(by));
}

tempera_status tempera_canvas_transform(tempera_canvas *canvas, const tempera_transform *map)
{
    TRY(canvas_require(canvas, map, "the transform is NULL"));
    return apply(canvas, (transform3){map->x, map->y, map->z, map->origin});
}

tempera_status tempera_canvas_fade(tempera_canvas *canvas, double opacity)
{
    TRY(canvas_require(canvas, !isnan(opacity), "a fade's opacity is not a number"));
    TRY(canvas_end_world(canvas));
    return canvas_explain_nesting(canvas, paint_begin_group(&canvas->list, NULL, opacity));
}
