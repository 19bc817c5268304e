#include "renderer/world_picture.h"

#include "base/status.h"
#include "renderer/draw/surfaces.h"
#include "renderer/image/pixels.h"

enum {
    /// No viewer opens a file of more paths, and projecting them would take over 500 MiB.
    MAX_FLAT_FACETS = 2000000,
    /// Shaded faces end as a picture in any case. Their order buys only its exact outline, and
    /// paths for the few flat faces among them.
    MAX_SHADED_FACETS = 400000,
    USUAL_PIXELS = 6000000, ///< The picture is enlarged only as far as this.
};

order_effort world_picture_effort(const draw_list *world)
{
    size_t flat = 0, shaded = 0;
    for (size_t i = 0; i < world->instances.count; i++) {
        const instance *placed = &world->instances.items[i];
        *(placed->surfaces ? &shaded : &flat) += placed->mesh->facets.count;
    }
    if (flat >= shaded)
        return flat + shaded > MAX_FLAT_FACETS ? ORDER_NOT_AT_ALL : ORDER_TO_THE_LIMITS;
    return shaded > MAX_SHADED_FACETS ? ORDER_NOT_AT_ALL : ORDER_IF_QUICK;
}

/// Makes `list` the world's faces, as they are in an image that `placement` puts in the picture.
static tempera_status add_faces(display_list *list, depth_path *path, draw_list *world,
                                const bitmap *image, const transform2 *placement)
{
    transform2 own = world->view.placement, to_image = TRANSFORM2_IDENTITY;
    transform2_invert(placement, &to_image);
    world->view.placement = transform2_compose(&to_image, &own);
    display_list_begin(list, image->width, image->height, 0);
    tempera_status status = draw_list_prepare_shading(world);
    if (status == TEMPERA_OK)
        status = depth_path_paint(path, world, list);
    world->view.placement = own;
    return status;
}

/// The size and place of an image that holds these pixels of the picture.
static bitmap image_over(pixel_range pixels, transform2 *placement)
{
    vec2 size = {pixels.right - pixels.left + 1, pixels.bottom - pixels.top + 1};
    double scale =
        maths_clamp(floor(paint_largest_scale(size, USUAL_PIXELS)), 1, PAINT_PRINT_SCALE);
    *placement = (transform2){{1 / scale, 0}, {0, 1 / scale}, {pixels.left, pixels.top}};
    return (bitmap){NULL, (int32_t)(size.x * scale), (int32_t)(size.y * scale)};
}

tempera_status world_picture_paint(world_picture *picture, depth_path *path, draw_list *world,
                                   display_list *out)
{
    // A first pass, which paints nothing, finds the pixels that the faces reach.
    display_list *list = &picture->list;
    list->allows_depth_test = true;
    list->cancel = out->cancel;
    display_list_begin(list, out->width, out->height, 0);
    TRY(depth_path_paint(path, world, list));
    if (!list->depth.layers.count)
        return TEMPERA_OK;

    transform2 placement;
    bitmap *image = ARENA_NEW(&world->polygons, bitmap, 1);
    TRY(status_of_memory(image));
    *image = image_over(list->depth.layers.items[0].pixels, &placement);
    image->pixels = ARENA_NEW(&world->polygons, uint8_t, bitmap_size(image));
    TRY(status_of_memory(image->pixels));
    if (!picture->painter)
        TRY(rasterizer_create(&picture->painter));
    TRY(add_faces(list, path, world, image, &placement));
    raster_target target = {image->pixels, 4 * (ptrdiff_t)image->width, .row_count = image->height};
    TRY(rasterizer_paint(picture->painter, list, &target));
    TRY(draw_list_prepare_shading(world)); // For the view's own placement again.
    return paint_add_image(out, image, &placement, 1);
}

void world_picture_free(world_picture *picture)
{
    display_list_free(&picture->list);
    rasterizer_destroy(picture->painter);
}
