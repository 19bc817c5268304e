#include "renderer/raster/glyph_masks.h"

#include <string.h>

enum {
    /// Places within a pixel, each way. A run's origin and its glyphs' offsets from that are
    /// rounded apart, so that moving text keeps its spacing and all its glyphs step together.
    PHASE_BITS = 4,
    PHASES = 1 << PHASE_BITS,
    FIRST_SLOTS = 256,
    LARGEST_CACHE = 8 << 20, ///< Bytes. Past this, the next frame starts with none.
};

static const double FURTHEST = 1e7; ///< Pixels. Sixteenths of twice this fit an int32_t.

static void forget_masks(glyph_masks *masks)
{
    ARRAY_FREE(&masks->slots);
    arena_free(&masks->memory);
    masks->mask_count = 0;
}

void glyph_masks_clear(glyph_masks *masks)
{
    masks->placed.count = masks->batches.count = 0;
    if (masks->memory.total + masks->slots.count * sizeof(mask_slot) > LARGEST_CACHE)
        forget_masks(masks);
}

bool glyph_masks_suit(const display_list *list, const paint_shape *shape)
{
    const transform2 *map = &list->glyph_runs.items[shape->glyph_run].placement;
    // No length grows by more than this, along either axis of the picture.
    double gain = maths_max(fabs(map->x.x) + fabs(map->y.x), fabs(map->x.y) + fabs(map->y.y));
    if (paint_shape_source(list, shape) || !(fabs(map->origin.x) + fabs(map->origin.y) < FURTHEST))
        return false;
    glyph_run run = paint_shape_glyphs(list, shape);
    for (const placed_glyph *own = run.glyphs; own < run.glyphs + run.count; own++) {
        const box2 *bounds = &own->shape->bounds;
        double side = maths_max((bounds->high.x - bounds->low.x) * fabs(own->size.x),
                                (bounds->high.y - bounds->low.y) * fabs(own->size.y));
        double reach = fabs(own->at.x) + fabs(own->at.y) + fabs(bounds->low.x * own->size.x) +
                       fabs(bounds->low.y * own->size.y);
        if (own->shape->outline.verb_count &&
            !(own->shape->key && side * gain <= MASK_LARGEST_SIDE && reach * gain < FURTHEST))
            return false;
    }
    return true;
}

/// Adds, for each pixel, how much more of it than of the last lies to the right of a piece of an
/// edge within one row. `height` is negative for an edge that goes up.
static void add_row_piece(float *row, double left, double right, double height)
{
    double covered = 0, width = right - left;
    for (int x = (int)left; x <= (int)right; x++) {
        double from = maths_max(left, x), to = maths_min(right, x + 1);
        double passed = width > 0 ? (from - left) / width : 0;
        double within = width > 0 ? (to - from) / width : 1;
        double area = height * (passed + within * (x + 1 - (from + to) / 2));
        row[x] += (float)(area - covered);
        covered = area;
    }
    row[(int)right + 1] += (float)(height - covered);
}

static void add_edge(float *areas, const placed_mask *mask, vec2 from, vec2 to)
{
    double sign = from.y < to.y ? 1 : -1;
    vec2 top = sign > 0 ? from : to, bottom = sign > 0 ? to : from;
    for (int y = (int)top.y; y < bottom.y && top.y < bottom.y; y++) {
        double upper = maths_max(top.y, y), lower = maths_min(bottom.y, y + 1);
        double a = maths_mix(top.x, bottom.x, (upper - top.y) / (bottom.y - top.y));
        double b = maths_mix(top.x, bottom.x, (lower - top.y) / (bottom.y - top.y));
        add_row_piece(areas + (ptrdiff_t)y * (mask->width + 2), maths_max(maths_min(a, b), 0),
                      maths_max(maths_max(a, b), 0), sign * (lower - upper));
    }
}

/// The exact area that the contours cover of each pixel, as the kernels work it out for paths.
static bool fill_mask(glyph_masks *masks, placed_mask *mask)
{
    size_t stride = (size_t)mask->width + 2, rows = (size_t)mask->height;
    uint8_t *coverage = arena_take(&masks->memory, rows, (size_t)mask->width);
    if (!coverage || !ARRAY_RESERVE(&masks->areas, stride * rows))
        return false;
    float *areas = memset(masks->areas.items, 0, stride * rows * sizeof(float));
    const contour_set *set = &masks->contours;
    vec2 corner = {mask->left, mask->top};
    for (size_t i = 0; i < set->contours.count; i++) {
        const vec2 *points = set->points.items + set->contours.items[i].first;
        for (uint32_t j = 0, count = set->contours.items[i].count; j < count; j++)
            add_edge(areas, mask, vec2_sub(points[j], corner),
                     vec2_sub(points[j + 1 < count ? j + 1 : 0], corner));
    }
    mask->coverage = coverage;
    for (size_t y = 0; y < rows; y++, areas += stride) {
        float winding = 0;
        for (int32_t x = 0; x < mask->width; x++) {
            winding += areas[x];
            *coverage++ = (uint8_t)(fabsf(winding) < 1 ? fabsf(winding) * 255 + 0.5f : 255);
        }
    }
    return true;
}

static bool make_mask(glyph_masks *masks, const glyph *shape, const mask_key *key, placed_mask *out)
{
    const float *matrix = key->matrix;
    transform2 map = {{matrix[0], matrix[1]},
                      {matrix[2], matrix[3]},
                      {(double)key->phase_x / PHASES, (double)key->phase_y / PHASES}};
    path_clear(&masks->outline);
    path_append(&masks->outline, shape->outline, &map);
    if (masks->outline.failed || flatten_path(path_of(&masks->outline), RASTER_FLATNESS,
                                              FLATTEN_EVERYWHERE, &masks->contours) != TEMPERA_OK)
        return false;
    box2 bounds = {map.origin, map.origin};
    for (size_t i = 0; i < masks->contours.points.count; i++)
        bounds = box2_include(i ? bounds : BOX2_EMPTY, masks->contours.points.items[i]);
    int32_t left = (int32_t)floor(bounds.low.x), top = (int32_t)floor(bounds.low.y);
    int32_t width = (int32_t)floor(bounds.high.x) + 1 - left;
    *out = (placed_mask){NULL, left, top, (width + MASK_CHUNK - 1) / MASK_CHUNK * MASK_CHUNK,
                         (int32_t)floor(bounds.high.y) + 1 - top};
    return fill_mask(masks, out);
}

/// The key's slot, or the empty one where it belongs.
static inline mask_slot *slot_for(const glyph_masks *masks, const mask_key *key)
{
    uint64_t words[sizeof *key / sizeof(uint64_t)], hash = 0;
    memcpy(words, key, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) // Fibonacci hashing.
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    for (size_t i = (size_t)(hash >> 40);; i++) {
        mask_slot *slot = &masks->slots.items[i & (masks->slots.count - 1)];
        uint64_t held[COUNT_OF(words)];
        memcpy(held, &slot->key, sizeof held);
        if (!slot->mask.coverage || memcmp(held, words, sizeof words) == 0)
            return slot;
    }
}

/// Keeps the table at most half full.
static bool make_room(glyph_masks *masks)
{
    if (2 * masks->mask_count < masks->slots.count)
        return true;
    glyph_masks grown = {0};
    size_t count = masks->slots.count ? 2 * masks->slots.count : FIRST_SLOTS;
    if (!ARRAY_RESIZE(&grown.slots, count))
        return false;
    for (size_t i = 0; i < count; i++)
        grown.slots.items[i] = (mask_slot){0};
    for (size_t i = 0; i < masks->slots.count; i++)
        if (masks->slots.items[i].mask.coverage)
            *slot_for(&grown, &masks->slots.items[i].key) = masks->slots.items[i];
    ARRAY_FREE(&masks->slots);
    masks->slots = grown.slots;
    return true;
}

/// NULL if memory ran out.
static const placed_mask *find_mask(glyph_masks *masks, const glyph *shape, const mask_key *key)
{
    if (!make_room(masks))
        return NULL;
    mask_slot *slot = slot_for(masks, key);
    if (slot->mask.coverage)
        return &slot->mask;
    slot->key = *key;
    if (!make_mask(masks, shape, key, &slot->mask))
        return NULL;
    masks->mask_count++;
    return &slot->mask;
}

static bool place(glyph_masks *masks, placed_mask mask, size_t first_batch)
{
    mask_batch fresh = {(uint32_t)masks->placed.count, 0, mask.top, mask.top};
    bool is_full = masks->batches.count == first_batch ||
                   masks->batches.items[masks->batches.count - 1].count == MASKS_IN_BATCH;
    if ((is_full && !ARRAY_PUSH(&masks->batches, fresh)) || !ARRAY_PUSH(&masks->placed, mask))
        return false;
    mask_batch *batch = &masks->batches.items[masks->batches.count - 1];
    batch->count++;
    batch->top = mask.top < batch->top ? mask.top : batch->top;
    batch->bottom = mask.top + mask.height > batch->bottom ? mask.top + mask.height : batch->bottom;
    return true;
}

static bool reserve_strip(glyph_masks *masks, int32_t picture_width)
{
    int32_t stride = picture_width + 2 * MASK_STRIP_MARGIN;
    if (stride <= masks->strip_stride)
        return true;
    if (!ARRAY_RESIZE(&masks->strip, (size_t)stride * BAND_ROWS))
        return false;
    memset(masks->strip.items, 0, masks->strip.count);
    masks->strip_stride = masks->strip_left = stride;
    return true;
}

static inline int32_t in_phases(double pixels)
{
    return (int32_t)floor(pixels * PHASES + 0.5);
}

bool glyph_masks_add(glyph_masks *masks, const display_list *list, const paint_shape *shape,
                     box2 seen)
{
    const transform2 *map = &list->glyph_runs.items[shape->glyph_run].placement;
    int32_t origin_x = in_phases(map->origin.x), origin_y = in_phases(map->origin.y);
    size_t first_batch = masks->batches.count;
    glyph_run run = paint_shape_glyphs(list, shape);
    for (const placed_glyph *own = run.glyphs; own < run.glyphs + run.count; own++) {
        if (!own->shape->outline.verb_count)
            continue;
        vec2 offset = transform2_direction(map, own->at), size = own->size;
        int32_t x = origin_x + in_phases(offset.x), y = origin_y + in_phases(offset.y);
        mask_key key = {own->shape->key,
                        {(float)(map->x.x * size.x), (float)(map->x.y * size.x),
                         (float)(map->y.x * size.y), (float)(map->y.y * size.y)},
                        (uint32_t)x % PHASES,
                        (uint32_t)y % PHASES};
        const placed_mask *found = find_mask(masks, own->shape, &key);
        if (!found)
            return false;
        placed_mask mask = *found;
        mask.left += x >> PHASE_BITS;
        mask.top += y >> PHASE_BITS;
        bool shows = mask.left < seen.high.x && mask.left + mask.width > seen.low.x &&
                     mask.top < seen.high.y && mask.top + mask.height > seen.low.y;
        if (shows && !place(masks, mask, first_batch))
            return false;
    }
    return reserve_strip(masks, list->width);
}

void glyph_masks_free(glyph_masks *masks)
{
    forget_masks(masks);
    ARRAY_FREE(&masks->placed);
    ARRAY_FREE(&masks->batches);
    ARRAY_FREE(&masks->strip);
    masks->strip_stride = 0;
    path_free(&masks->outline);
    contour_set_free(&masks->contours);
    ARRAY_FREE(&masks->areas);
}
