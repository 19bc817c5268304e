#include "renderer/visibility/faces/face_set.h"

enum {
    ROUGH_BITS = 22 ///< Two passes of the radix sort, in place of three.
};

void face_set_begin(face_set *set, const projection *proj)
{
    set->proj = *proj;
    set->vertices.count = set->corners.count = set->faces.count = 0;
    set->extents.count = set->planes.count = set->sorted.entries.count = 0;
    set->indexed = false;
}

void face_set_free(face_set *set)
{
    ARRAY_FREE(&set->vertices);
    ARRAY_FREE(&set->corners);
    ARRAY_FREE(&set->faces);
    ARRAY_FREE(&set->extents);
    ARRAY_FREE(&set->planes);
    key_sorter_free(&set->sorted);
    screen_grid_free(&set->grid);
}

bool face_set_reserve(face_set *set, size_t faces, size_t corners)
{
    return ARRAY_RESERVE(&set->faces, set->faces.count + faces) &&
           ARRAY_RESERVE(&set->extents, set->extents.count + faces) &&
           ARRAY_RESERVE(&set->corners, set->corners.count + corners);
}

bool face_set_add_polygon(face_set *set, const convex *shape, const screen_face *like)
{
    screen_face face = *like;
    face.first_corner = (uint32_t)set->corners.count;
    face.corner_count = (uint8_t)shape->count;
    if (!face_set_reserve(set, 1, shape->count) ||
        !ARRAY_RESERVE(&set->vertices, set->vertices.count + shape->count))
        return false;
    box3 box = BOX3_EMPTY;
    for (uint32_t i = 0; i < shape->count; i++) {
        set->corners.items[face.first_corner + i] =
            (uint32_t)set->vertices.count | (uint32_t)shape->tags[i] << CORNER_TAG_SHIFT;
        set->vertices.items[set->vertices.count++] = shape->corners[i];
        box = box3_include(box, shape->corners[i]);
    }
    face_set_push(set, face, box);
    return true;
}

bool face_set_sort(face_set *set, bool roughly)
{
    size_t count = set->faces.count;
    if (!ARRAY_RESIZE(&set->sorted.entries, count) || !ARRAY_RESERVE(&set->planes, count))
        return false;
    unsigned shift = roughly ? 32 - ROUGH_BITS : 0;
    for (uint32_t i = 0; i < count; i++) {
        float *far = &set->extents.items[i].far;
        uint32_t key = falling_key(*far) >> shift;
        *far = number_of_falling_key(key << shift);
        set->sorted.entries.items[i] = (keyed_index){key, i};
    }
    return key_sort(&set->sorted, 32 - shift);
}

bool face_set_index(face_set *set)
{
    if (!set->indexed)
        set->indexed = screen_grid_build(&set->grid, set->extents.items, set->sorted.entries.items,
                                         set->sorted.entries.count);
    return set->indexed;
}

void face_polygon(const face_set *set, uint32_t face, convex *out)
{
    const screen_face *whole = &set->faces.items[face];
    out->count = whole->corner_count;
    for (uint32_t i = 0; i < out->count; i++) {
        out->corners[i] = projection_to_eye(&set->proj, face_vertex(set, whole, i));
        out->tags[i] = (uint8_t)face_edge_tag(set, whole, i);
    }
}

/// The normal is the sum over a fan of triangles, which is Newell's method.
static face_plane fit_plane(const face_set *set, uint32_t face)
{
    convex shape;
    face_polygon(set, face, &shape);
    vec3 first = shape.corners[0], sum = {0};
    box3 box = box3_include((box3){first, first}, shape.corners[1]);
    for (uint32_t i = 2; i < shape.count; i++) {
        sum = vec3_add(sum, vec3_cross(vec3_sub(shape.corners[i], first),
                                       vec3_sub(shape.corners[i - 1], first)));
        box = box3_include(box, shape.corners[i]);
    }
    vec3 normal = vec3_unit(sum);
    face_plane fit = {{normal, vec3_dot(normal, first)}, vec3_length(box3_size(box)), 0};
    height_range warp = convex_heights(&shape, &fit.equation);
    // 1e-13 of a coordinate is a few hundred roundings of a double.
    fit.slack = 2 * (warp.high - warp.low) + set->proj.noise + 1e-13 * (fit.size + fabs(first.z));
    return fit;
}

const face_plane *face_plane_of(face_set *set, uint32_t face)
{
    uint32_t *index = &set->faces.items[face].plane;
    if (*index == NO_FACE) {
        *index = (uint32_t)set->planes.count++;
        set->planes.items[*index] = fit_plane(set, face);
    }
    return &set->planes.items[*index];
}
