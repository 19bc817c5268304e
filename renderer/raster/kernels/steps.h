// Carries out a band's steps. This and all that it includes are compiled for each instruction set.
#pragma once
#include "renderer/raster/kernels/circle.h"
#include "renderer/raster/kernels/depth_blend.h"
#include "renderer/raster/kernels/faces.h"
#include "renderer/raster/kernels/glyphs.h"
#include "renderer/raster/kernels/gradient.h"
#include "renderer/raster/kernels/image.h"
#include "renderer/raster/kernels/reduce.h"

enum {
    LOOK_AHEAD = 3 ///< Steps between prefetching a circle and painting it.
};

/// A band's circles are scattered through the list.
SIMD_INLINE void prefetch_circle(const display_list *list, uint32_t step)
{
    if (step_kind_of(step) != STEP_CIRCLE)
        return;
    const paint_shape *shape = &list->shapes.items[step_index(step)];
    __builtin_prefetch(&shape->color);
    __builtin_prefetch(&shape->circle.radius);
}

static void paint_steps(raster_workspace *work, int32_t top, const uint32_t *steps, size_t count)
{
    const display_list *list = work->plan.list;
    band *rows = work->layers;
    if (work->plan.abuts.count)
        forget_abutting_tiles(&work->abutting, 0, rows->tile_count);
    for (size_t i = 0; i < count;) {
        size_t first = i++;
        uint32_t index = step_index(steps[first]);
        switch (step_kind_of(steps[first])) {
        case STEP_FACE:
            while (i < count && step_kind_of(steps[i]) == STEP_FACE)
                i++;
            paint_faces(work, rows, top, steps + first, i - first);
            break;
        case STEP_DEPTH_LAYER:
            blend_depth_strip(rows, top, &work->depth.strips.items[index]);
            break;
        case STEP_CIRCLE:
            if (first + LOOK_AHEAD < count)
                prefetch_circle(list, steps[first + LOOK_AHEAD]);
            paint_circle(rows, top, &list->shapes.items[index]);
            break;
        case STEP_CHAIN:
            while (i < count && step_kind_of(steps[i]) == STEP_CHAIN)
                i++;
            add_chain_areas(&work->cells, work->plan.chains.items, steps + first, i - first, top);
            break;
        case STEP_FILL:
            fill_with_color(work, rows, index);
            break;
        case STEP_MASKS:
            add_mask_batch(&work->plan.masks, index, top);
            break;
        case STEP_GLYPHS:
            fill_from_masks(work, rows, index);
            break;
        case STEP_GRADIENT:
            fill_with_gradient(work, rows, top, index);
            break;
        case STEP_IMAGE:
            fill_with_image(work, rows, top, index);
            break;
        case STEP_GROUP_BEGIN:
            band_clear(++rows, 0);
            break;
        case STEP_GROUP_END:
            rows--;
            fill_with_layer(&work->cells, rows, rows + 1, &list->groups.items[index]);
            break;
        }
    }
}
