// The renderer's stages, in order:
//
//     draw list ──► visibility ──► display list ──► raster ──► codec: PNG, GIF, video
//     draw/         this file      display/     └─► vector: SVG, PDF
//     world space                  screen space
//
// A display list also takes the overlay's shapes, and then goes whole to the rasterizer or to
// a vector writer.
#include "renderer/pipeline.h"

#include "renderer/draw/surfaces.h"

/// A depth test gives the same picture as the sort. It takes over where the faces are dense, or
/// cross so often that the sort gives up. SVG and PDF would rather have paths, so they try harder.
static order_effort choose_effort(const draw_list *world, const display_list *out)
{
    if (!depth_path_is_open(world, out))
        return ORDER_OR_REFUSE;
    if (!out->allows_depth_test)
        return world_picture_effort(world);
    return depth_path_is_quicker(world) ? ORDER_NOT_AT_ALL : ORDER_IF_EASY;
}

static tempera_status paint_by_depth(pipeline *stages, draw_list *world, display_list *out)
{
    if (!depth_path_is_open(world, out))
        return visibility_refuse(
            &stages->visibility,
            "too many faces cross or overlap for exact order, whose limits are "
            "1,000,000 cuts and 200,000,000 steps; draw fewer, use 'sort: "
            "centroid', or do not show the sort's work");
    return out->allows_depth_test
               ? depth_path_paint(&stages->depth, world, out)
               : world_picture_paint(&stages->picture, &stages->depth, world, out);
}

tempera_status pipeline_paint_faces(pipeline *stages, draw_list *world, display_list *out)
{
    visibility *seen = &stages->visibility;
    seen->cancel = out->cancel;

    // Index what casts shadows, and set aside what the rasterizer will shade pixel by pixel.
    TRY(draw_list_prepare_shading(world));

    order_effort effort = choose_effort(world, out);
    if (effort == ORDER_NOT_AT_ALL && !draw_list_has_outlines(world)) {
        TRY(paint_by_depth(stages, world, out));
        return draw_list_has_lines(world) ? visibility_project_occluders(seen, world) : TEMPERA_OK;
    }

    // Transform, cull, clip and light each instance; project lines, outlines and billboards.
    TRY(visibility_project(seen, world,
                           effort == ORDER_NOT_AT_ALL ? FACES_ONLY_HIDE : FACES_ARE_PAINTED));

    // The painter's algorithm: sort the faces by depth, cut those that cross, paint far to near.
    bool is_ordered;
    TRY(visibility_order_faces(seen, effort, &is_ordered));
    return is_ordered ? visibility_paint_faces(seen, out) : paint_by_depth(stages, world, out);
}

tempera_status pipeline_paint_lines(pipeline *stages, const draw_list *world, display_list *out)
{
    // Hidden-line removal: paint the parts of lines and billboards that no opaque face covers.
    return draw_list_has_lines(world) ? visibility_paint_lines(&stages->visibility, out)
                                      : TEMPERA_OK;
}

tempera_status pipeline_paint(pipeline *stages, draw_list *world, display_list *out)
{
    TRY(pipeline_paint_faces(stages, world, out));
    return pipeline_paint_lines(stages, world, out);
}

tempera_status pipeline_keep_faces(pipeline *stages, draw_list *world)
{
    visibility *seen = &stages->visibility;
    if (!draw_list_has_lines(world))
        return TEMPERA_OK;
    if (seen->has_all_faces)
        return visibility_project_lines(seen, world);
    TRY(draw_list_prepare_shading(world));
    return visibility_project_occluders(seen, world);
}

const char *pipeline_refusal(const pipeline *stages)
{
    return stages->visibility.refusal;
}

void pipeline_free(pipeline *stages)
{
    visibility_free(&stages->visibility);
    depth_path_free(&stages->depth);
    world_picture_free(&stages->picture);
}
