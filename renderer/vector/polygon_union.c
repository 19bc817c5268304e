#include "renderer/vector/polygon_union.h"

#include "base/compare.h"
#include "base/status.h"

#define TAKEN UINT32_MAX

static uint64_t key_of(fixed_point point)
{
    return (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
}

static union_edge edge_from(const union_corner *corners, uint32_t index)
{
    uint64_t from = key_of(corners[index].at), to = key_of(corners[corners[index].next].at);
    return from < to ? (union_edge){from, to, index, true} : (union_edge){to, from, index, false};
}

bool polygon_union_add(polygon_union *polygons, const vec2 *corners, uint32_t count)
{
    uint32_t first = (uint32_t)polygons->corners.count;
    for (uint32_t i = 0; i < count; i++) {
        union_corner added = {hundredths_of(corners[i]), i + 1 < count ? first + i + 1 : first};
        if (!ARRAY_PUSH(&polygons->corners, added))
            return false;
    }
    return true;
}

static int compare_edges(const void *first, const void *second)
{
    const union_edge *a = first, *b = second;
    if (a->low != b->low)
        return COMPARE(a->low, b->low);
    if (a->high != b->high)
        return COMPARE(a->high, b->high);
    return COMPARE(a->corner, b->corner);
}

/// When the edges AB and BA trade their far ends, each has no length, and their contours are one.
static bool cancel_shared_edges(polygon_union *polygons)
{
    size_t count = polygons->corners.count;
    if (!ARRAY_RESIZE(&polygons->edges, count))
        return false;
    union_corner *corners = polygons->corners.items;
    union_edge *edges = polygons->edges.items;
    for (uint32_t i = 0; i < count; i++)
        edges[i] = edge_from(corners, i);
    ARRAY_SORT(&polygons->edges, compare_edges);
    for (size_t i = 0; i + 1 < count; i++) {
        union_edge a = edges[i], b = edges[i + 1];
        if (a.low != b.low || a.high != b.high || a.is_rising == b.is_rising)
            continue;
        uint32_t far_end = corners[a.corner].next;
        corners[a.corner].next = corners[b.corner].next;
        corners[b.corner].next = far_end;
        i++;
    }
    return true;
}

/// Adds the contour through a corner, unless it has been taken. Edges of no length are left out.
static void take_contour(union_corner *corners, uint32_t first, path_builder *out)
{
    for (uint32_t i = first, next; (next = corners[i].next) != TAKEN; i = next) {
        corners[i].next = TAKEN;
        if (key_of(corners[i].at) != key_of(corners[next].at))
            path_line(out, (vec2){corners[i].at.x / 100.0, corners[i].at.y / 100.0});
    }
    path_close(out);
}

tempera_status polygon_union_take(polygon_union *polygons, path_builder *out)
{
    TRY(status_of_memory(cancel_shared_edges(polygons)));
    for (uint32_t i = 0; i < polygons->corners.count; i++)
        take_contour(polygons->corners.items, i, out);
    polygons->corners.count = 0;
    return path_status(out);
}

void polygon_union_free(polygon_union *polygons)
{
    ARRAY_FREE(&polygons->corners);
    ARRAY_FREE(&polygons->edges);
}
