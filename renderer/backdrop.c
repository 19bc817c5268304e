#include "renderer/backdrop.h"

#include "renderer/draw/surfaces.h"

enum {
    MAX_PIXELS = 1 << 24, ///< Each thread then keeps up to 64 MiB.
    /// Fewer faces, if they are flat, are painted as quickly as their pixels are copied.
    MIN_FACES = 200,
};

static bool sees_the_same(const backdrop *kept, const draw_list *world)
{
    const camera *a = &kept->eye, *b = &world->view.camera;
    const transform2 *placement = &world->view.placement;
    return vec3_equal(a->at, b->at) && vec3_equal(a->look_at, b->look_at) &&
           vec3_equal(a->up, b->up) && a->orthographic == b->orthographic && a->fov == b->fov &&
           a->height == b->height && vec2_equal(kept->placement.x, placement->x) &&
           vec2_equal(kept->placement.y, placement->y) &&
           vec2_equal(kept->placement.origin, placement->origin) &&
           kept->has_lines == draw_list_has_lines(world);
}

static bool may_keep(const draw_list *world, const display_list *out)
{
    return out->allows_depth_test && (int64_t)out->width * out->height <= MAX_PIXELS &&
           !view_counts_faces(&world->view) && !world->view.visualization.cut_color;
}

static bool is_worth_keeping(const draw_list *world)
{
    return world->face_count >= MIN_FACES || draw_list_has_surfaces(world);
}

static void start_from_pixels(const backdrop *kept, display_list *out)
{
    out->runs.count = 0;
    out->backdrop = &kept->pixels;
}

static tempera_status keep_pixels(backdrop *kept, display_list *out)
{
    if (!kept->painter)
        TRY(rasterizer_create(&kept->painter));
    band_source bands = rasterizer_bands(kept->painter, out);
    TRY(band_store_fill(&kept->pixels, &bands));
    start_from_pixels(kept, out);
    return TEMPERA_OK;
}

tempera_status backdrop_paint(backdrop *kept, draw_list *world, bool is_still, display_list *out)
{
    is_still = is_still && may_keep(world, out);
    backdrop_state before = is_still && sees_the_same(kept, world) ? kept->state : BACKDROP_NONE;
    backdrop_state after = is_still ? BACKDROP_SEEN : BACKDROP_NONE;
    kept->state = BACKDROP_NONE; // Unless all goes well.
    if (before == BACKDROP_KEPT) {
        start_from_pixels(kept, out);
        TRY(pipeline_keep_faces(&kept->stages, world));
        after = BACKDROP_KEPT;
    } else {
        TRY(pipeline_paint_faces(&kept->stages, world, out));
    }
    // Keeping waits for the second picture, so that it costs a still or a moving camera nothing.
    if (before == BACKDROP_SEEN && is_worth_keeping(world)) {
        TRY(keep_pixels(kept, out));
        after = BACKDROP_KEPT;
    }
    TRY(pipeline_paint_lines(&kept->stages, world, out));
    kept->state = after;
    kept->eye = world->view.camera;
    kept->placement = world->view.placement;
    kept->has_lines = draw_list_has_lines(world);
    return TEMPERA_OK;
}

void backdrop_free(backdrop *kept)
{
    pipeline_free(&kept->stages);
    rasterizer_destroy(kept->painter);
    band_store_free(&kept->pixels);
}
