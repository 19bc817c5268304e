// SVG and PDF have no depth test. Where a world has too many faces to put in order, they get a
// picture of those faces at print resolution instead. Its lines and labels stay paths.
#pragma once
#include "renderer/raster/rasterizer.h"
#include "renderer/visibility/depth/depth_path.h"
#include "renderer/visibility/faces/face_order.h"

/// Working memory. Zeroed, it is ready.
typedef struct {
    display_list list;
    rasterizer *painter;
} world_picture;

/// How hard to try for paths before a picture takes their place. Shading must be prepared.
order_effort world_picture_effort(const draw_list *world);

/// Appends an image to `out`, which borrows it from `world`. The depth path must be open.
tempera_status world_picture_paint(world_picture *picture, depth_path *path, draw_list *world,
                                   display_list *out);

void world_picture_free(world_picture *picture);
