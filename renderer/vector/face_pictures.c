#include "renderer/vector/face_pictures.h"

#include <string.h>

#include "base/status.h"
#include "renderer/image/pixels.h"

enum {
    LARGEST_PICTURE = 1 << 24, ///< Pixels; beyond it the scale falls.
    MARGIN = 2, ///< In the list's pixels, for a viewer's filter and the patches under neighbours.
    SURFACE_SLOTS = 251,
    /// A pixel this far from the mean of its two neighbours is detail. A picture with less detail
    /// than one pixel in DETAIL_RARITY gains nothing from being enlarged: a plain sphere, say.
    DETAIL_LEVELS = 6,
    DETAIL_RARITY = 4000,
    /// Pixels that differ from their neighbours are what fills a file. A picture with many is large
    /// already, and is printed smaller than its own size, so it is enlarged less.
    VARIED_AT_PRINT_SCALE = 150000,
    VARIED_AT_DOUBLE = 1000000,
};

/// A cell's side is the faces' root-mean-square size, so that a face lies in only a few cells.
bool face_grid_begin(box_grid *grid, const display_list *list, paint_run run)
{
    vec2 limit = {list->width, list->height};
    box2 area = BOX2_EMPTY;
    double sum_of_squares = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        const paint_face *face = &list->faces.items[run.first + i];
        box2 bounds = BOX2_EMPTY;
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            vec2 at = list->corners.items[face->first_corner + corner];
            bounds = box2_include(
                bounds, (vec2){maths_clamp(at.x, 0, limit.x), maths_clamp(at.y, 0, limit.y)});
        }
        vec2 size = box2_size(bounds);
        sum_of_squares += vec2_dot(size, size) / 2;
        area = box2_include(box2_include(area, bounds.low), bounds.high);
    }
    return box_grid_begin(grid, area, sqrt(sum_of_squares / run.count), run.count);
}

static unsigned kind_of(const paint_face *face)
{
    if (!face->surface)
        return STRATUM_FLAT;
    return color_alpha(face->color) == 255 ? STRATUM_OPAQUE : STRATUM_TRANSLUCENT;
}

/// The first stratum of a kind that is not below `floor`.
static uint8_t stratum_from(unsigned floor, unsigned kind)
{
    unsigned stratum = floor + (kind + STRATUM_KINDS - floor % STRATUM_KINDS) % STRATUM_KINDS;
    return (uint8_t)(stratum < LAST_STRATUM ? stratum : LAST_STRATUM);
}

static polygon_range visible_shape(polygon_pool *pool, const display_list *list,
                                   const paint_face *face)
{
    polygon_range whole =
        polygon_add_wound(pool, list->corners.items + face->first_corner, face->corner_count);
    return polygon_clip_to_box(pool, whole, display_list_box(list));
}

static bool shapes_overlap(face_pictures *set, polygon_range a, polygon_range b)
{
    size_t points_before = set->pool.points.count;
    set->unused_parts.count = 0;
    bool overlap =
        !polygon_is_sliver(&set->pool, polygon_subtract(&set->pool, a, b, &set->unused_parts));
    set->pool.points.count = points_before;
    return overlap;
}

/// `highest` is the highest stratum so far.
static uint8_t lowest_stratum_for(face_pictures *set, polygon_range shape, unsigned kind,
                                  unsigned highest)
{
    uint8_t stratum = (uint8_t)kind;
    if (highest <= stratum || polygon_is_sliver(&set->pool, shape))
        return stratum;
    if (!box_grid_find(&set->grid, polygon_bounds(&set->pool, shape)))
        return stratum_from(highest, kind);
    for (size_t i = 0; i < set->grid.found.count; i++) {
        uint32_t under = set->grid.found.items[i];
        if (set->unsorted.items[under] > stratum &&
            shapes_overlap(set, shape, set->shapes.items[under]))
            stratum = stratum_from(set->unsorted.items[under], kind);
    }
    return stratum;
}

static bool assign_strata(face_pictures *set, const display_list *list, paint_run run)
{
    const paint_face *faces = list->faces.items + run.first;
    bool is_mixed = false;
    for (uint32_t i = 0; i < run.count; i++) {
        set->unsorted.items[i] = (uint8_t)kind_of(&faces[i]);
        is_mixed |= set->unsorted.items[i] != set->unsorted.items[0];
    }
    set->pool.points.count = 0;
    if (!is_mixed)
        return true;
    if (!ARRAY_RESIZE(&set->shapes, run.count) || !face_grid_begin(&set->grid, list, run))
        return false;
    unsigned highest = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        polygon_range shape = set->shapes.items[i] = visible_shape(&set->pool, list, &faces[i]);
        set->unsorted.items[i] = lowest_stratum_for(set, shape, kind_of(&faces[i]), highest);
        highest = set->unsorted.items[i] > highest ? set->unsorted.items[i] : highest;
        if (!box_grid_add(&set->grid, shape.count ? polygon_bounds(&set->pool, shape) : (box2){0}))
            return false;
    }
    return !set->pool.failed;
}

tempera_status face_pictures_sort(face_pictures *set, const display_list *list, paint_run run)
{
    if (!ARRAY_RESIZE(&set->unsorted, run.count) || !ARRAY_RESIZE(&set->strata, run.count) ||
        !ARRAY_RESIZE(&set->faces, run.count) || !assign_strata(set, list, run))
        return TEMPERA_NO_MEMORY;
    uint32_t starts[LAST_STRATUM + 2] = {0};
    for (uint32_t i = 0; i < run.count; i++)
        starts[set->unsorted.items[i] + 1]++;
    for (int stratum = 0; stratum <= LAST_STRATUM; stratum++)
        starts[stratum + 1] += starts[stratum];
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t place = starts[set->unsorted.items[i]]++;
        set->faces.items[place] = list->faces.items[run.first + i];
        set->strata.items[place] = set->unsorted.items[i];
    }
    set->sorted = *list;
    set->sorted.faces.items = set->faces.items;
    set->sorted.faces.count = run.count;
    return TEMPERA_OK;
}

/// In whole pixels.
static box2 stratum_bounds(face_pictures *set, unsigned stratum)
{
    box2 bounds = BOX2_EMPTY;
    for (size_t i = 0; i < set->faces.count; i++) {
        const paint_face *face = &set->faces.items[i];
        for (uint32_t corner = 0; set->strata.items[i] == stratum && corner < face->corner_count;
             corner++)
            bounds = box2_include(bounds, set->sorted.corners.items[face->first_corner + corner]);
    }
    bounds = box2_intersect(box2_widen(bounds, MARGIN), display_list_box(&set->sorted));
    return (box2){{floor(bounds.low.x), floor(bounds.low.y)},
                  {ceil(bounds.high.x), ceil(bounds.high.y)}};
}

/// Copies of surfaces for an enlarged picture, by the address of each original. Where two collide,
/// one is merely copied again.
typedef struct {
    const surface *originals[SURFACE_SLOTS], *copies[SURFACE_SLOTS];
    transform2 placement; ///< From the enlarged picture's pixels to the list's.
    arena memory;
} surface_copies;

/// NULL if memory ran out.
static const surface *enlarged_surface(surface_copies *made, const surface *original)
{
    size_t slot = (uintptr_t)original % SURFACE_SLOTS;
    if (made->originals[slot] == original)
        return made->copies[slot];
    surface *copy = arena_copy(&made->memory, original, sizeof *original);
    if (!copy)
        return NULL;
    const transform3f *old = &original->to_screen;
    transform2 to_screen = {
        {old->x.x, old->x.y}, {old->y.x, old->y.y}, {old->origin.x, old->origin.y}};
    to_screen = transform2_compose(&to_screen, &made->placement);
    surface_set_screen(copy, &to_screen);
    made->originals[slot] = original;
    return made->copies[slot] = copy;
}

static tempera_status add_enlarged_face(face_pictures *set, surface_copies *made, paint_face face)
{
    set->pool.points.count = 0;
    polygon_range shape = visible_shape(&set->pool, &set->sorted, &face);
    TRY(status_of_memory(!set->pool.failed));
    if (shape.count < 3)
        return TEMPERA_OK;
    vec2 *corners = set->pool.points.items + shape.first;
    for (uint32_t i = 0; i < shape.count; i++)
        corners[i] =
            vec2_scale(vec2_sub(corners[i], made->placement.origin), 1 / made->placement.x.x);
    TRY(paint_add_face(&set->enlarged, corners, NULL, shape.count, face.color));
    if (!face.surface)
        return TEMPERA_OK;
    paint_face *added = &set->enlarged.faces.items[set->enlarged.faces.count - 1];
    added->facet = face.facet;
    added->faded = face.faded;
    added->surface = enlarged_surface(made, face.surface);
    return status_of_memory(added->surface);
}

static tempera_status paint_at_scale(face_pictures *set, unsigned stratum, box2 bounds,
                                     double scale, bitmap *out)
{
    vec2 size = vec2_scale(box2_size(bounds), scale);
    *out = (bitmap){NULL, (int32_t)maths_clamp(ceil(size.x), 1, PAINT_LARGEST_SIDE),
                    (int32_t)maths_clamp(ceil(size.y), 1, PAINT_LARGEST_SIDE)};
    TRY(status_of_memory(ARRAY_RESIZE(&set->pixels, bitmap_size(out))));
    out->pixels = set->pixels.items;
    display_list_begin(&set->enlarged, out->width, out->height, 0);
    set->enlarged.cancel = set->sorted.cancel;
    surface_copies made = {.placement = {{1 / scale, 0}, {0, 1 / scale}, bounds.low}};
    tempera_status status = TEMPERA_OK;
    for (size_t i = 0; status == TEMPERA_OK && i < set->faces.count; i++)
        if (set->strata.items[i] == stratum)
            status = add_enlarged_face(set, &made, set->faces.items[i]);
    raster_target target = {out->pixels, 4 * (ptrdiff_t)out->width, .row_count = out->height};
    if (status == TEMPERA_OK)
        status = rasterizer_paint(set->painter, &set->enlarged, &target);
    arena_free(&made.memory);
    return status;
}

/// A clip gives an opaque picture its edges, so only pixels that are wholly covered count there.
static bool is_detail(const uint8_t *middle, ptrdiff_t step, bool is_opaque)
{
    if (is_opaque && (middle[3 - step] & middle[3] & middle[3 + step]) != 255)
        return false;
    for (int i = 0; i < 4; i++)
        if (abs(middle[i - step] + middle[i + step] - 2 * middle[i]) > 2 * DETAIL_LEVELS)
            return true;
    return false;
}

/// For a picture that has been painted at its own size.
static double scale_wanted(const bitmap *image, bool is_opaque)
{
    ptrdiff_t row = 4 * (ptrdiff_t)image->width;
    size_t details = 0, covered = 0, varied = 0;
    for (int32_t y = 1; y + 1 < image->height; y++) {
        for (int32_t x = 1; x + 1 < image->width; x++) {
            const uint8_t *middle = bitmap_at(image, x, y);
            covered += middle[3] > 0;
            varied += pixel_load(middle - row - 4) != pixel_load(middle + row + 4);
            details += is_detail(middle, 4, is_opaque) || is_detail(middle, row, is_opaque);
        }
    }
    if (details * DETAIL_RARITY < covered || varied > VARIED_AT_DOUBLE)
        return 1;
    return varied > VARIED_AT_PRINT_SCALE ? 2 : PAINT_PRINT_SCALE;
}

/// Along one row or column, carries each covered pixel's colour up to `reach` pixels on.
static void spread_along(uint8_t *pixel_at, ptrdiff_t step, int32_t count, int reach)
{
    for (int32_t i = 1, left = 0; i < count; i++) {
        uint8_t *here = pixel_at + i * step;
        if (here[3])
            left = -1;
        else if (left < 0 || (i == 1 && here[3 - step]))
            left = reach;
        if (left > 0) {
            memcpy(here, here - step, 4);
            left--;
        }
    }
}

/// Makes the picture reach past its clip, so that the clip alone makes its edge.
static void fill_out_edges(const bitmap *image, int reach)
{
    ptrdiff_t row = 4 * (ptrdiff_t)image->width;
    for (size_t i = 3; i < bitmap_size(image); i += 4)
        image->pixels[i] = image->pixels[i] ? 255 : 0;
    for (int32_t y = 0; y < image->height; y++) {
        spread_along(bitmap_at(image, 0, y), 4, image->width, reach);
        spread_along(bitmap_at(image, image->width - 1, y), -4, image->width, reach);
    }
    for (int32_t x = 0; x < image->width; x++) {
        spread_along(bitmap_at(image, x, 0), row, image->height, reach);
        spread_along(bitmap_at(image, x, image->height - 1), -row, image->height, reach);
    }
}

tempera_status face_pictures_paint(face_pictures *set, unsigned stratum, paint_source *out,
                                   box2 *bounds)
{
    if (!set->painter)
        TRY(rasterizer_create(&set->painter));
    bitmap *image = ARENA_NEW(&set->kept, bitmap, 1);
    TRY(status_of_memory(image));
    *bounds = stratum_bounds(set, stratum);
    double finest = paint_largest_scale(box2_size(*bounds), LARGEST_PICTURE);
    double scale = maths_min(finest, 1);
    TRY(paint_at_scale(set, stratum, *bounds, scale, image));
    double wanted = maths_min(floor(finest), scale_wanted(image, stratum_is_opaque(stratum)));
    if (wanted > 1) {
        scale = wanted;
        TRY(paint_at_scale(set, stratum, *bounds, scale, image));
    }
    if (stratum_is_opaque(stratum))
        fill_out_edges(image, MARGIN * (int)ceil(scale));
    *out = (paint_source){
        PAINT_BITMAP, 0xFFFFFFFF, {{1 / scale, 0}, {0, 1 / scale}, bounds->low}, .image = image};
    return TEMPERA_OK;
}

void face_pictures_free(face_pictures *set)
{
    ARRAY_FREE(&set->strata);
    ARRAY_FREE(&set->faces);
    ARRAY_FREE(&set->unsorted);
    ARRAY_FREE(&set->shapes);
    ARRAY_FREE(&set->pool.points);
    ARRAY_FREE(&set->unused_parts);
    box_grid_free(&set->grid);
    display_list_free(&set->enlarged);
    rasterizer_destroy(set->painter);
    arena_free(&set->kept);
    ARRAY_FREE(&set->pixels);
}
