// The depth path: a shortcut to the painter's picture, for raster output. In place of sorting and
// cutting faces, it culls whole clusters of triangles and leaves the rest to the rasterizer's depth
// test, so nearly all the work is done by the threads that paint. A zeroed path is ready.
#pragma once
#include "base/key_sort.h"
#include "renderer/draw/draw_list.h"

typedef struct {
    ARRAY(depth_cluster) clusters; ///< In the order of the file.
    key_sorter sorter;
    uint32_t triangles_in_last; ///< If that cluster is one of projected triangles.
} depth_path;

/// Whether the list has room for a depth layer, and the view does not ask to see the sort at work.
bool depth_path_is_open(const draw_list *world, const display_list *list);

/// An estimate from the faces and the pixels that they cover. Flat-sided things alone are sorted.
bool depth_path_is_quicker(const draw_list *world);

/// Appends the world's faces to `list`, which then borrows its meshes. Can only run out of memory.
tempera_status depth_path_paint(depth_path *path, const draw_list *world, display_list *list);

void depth_path_free(depth_path *path);
