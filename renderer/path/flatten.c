#include "renderer/path/flatten.h"

#include "base/status.h"
#include "renderer/path/cubic.h"

static bool add_piece(void *context, const cubic *piece, uint32_t steps)
{
    contour_set *out = context;
    if (!ARRAY_RESERVE(&out->points, out->points.count + steps + 1))
        return false;
    for (uint32_t i = 1; i < steps; i++)
        out->points.items[out->points.count++] = cubic_point(piece, (double)i / steps);
    out->points.items[out->points.count++] = piece->to;
    return true;
}

bool contour_set_end(contour_set *set, bool closed)
{
    const contour *made = set->contours.items;
    size_t ended = set->contours.count;
    uint32_t first = ended ? made[ended - 1].first + made[ended - 1].count : 0;
    uint32_t count = (uint32_t)set->points.count - first;
    if (closed && count > 1 &&
        vec2_equal(set->points.items[first], set->points.items[first + count - 1])) {
        count--;
        set->points.count--;
    }
    return !count || ARRAY_PUSH(&set->contours, (contour){first, count, closed});
}

tempera_status flatten_path(path_view outline, double tolerance, box2 clip, contour_set *out)
{
    out->points.count = out->contours.count = 0;
    bool allocated = true;
    for (path_reader reader = {.outline = outline}; allocated && path_read(&reader);) {
        if (reader.verb == PATH_MOVE || reader.verb == PATH_CLOSE)
            allocated = contour_set_end(out, reader.verb == PATH_CLOSE);
        if (reader.verb == PATH_CUBIC)
            allocated = cubic_flatten(&reader.step, tolerance, &clip, add_piece, out);
        else if (reader.verb != PATH_CLOSE)
            allocated = allocated && ARRAY_PUSH(&out->points, reader.step.to);
    }
    return status_of_memory(allocated && contour_set_end(out, false));
}

tempera_status contour_set_to_path(const contour_set *set, path_builder *out)
{
    path_clear(out);
    for (size_t i = 0; i < set->contours.count; i++) {
        contour each = set->contours.items[i];
        path_polyline(out, set->points.items + each.first, each.count, true, 0);
    }
    return path_status(out);
}

void contour_set_free(contour_set *set)
{
    ARRAY_FREE(&set->points);
    ARRAY_FREE(&set->contours);
}
