#include "renderer/raster/texture.h"

enum {
    MAX_SEARCHED = 64, ///< How many earlier textures are searched for the same texels.
    SPARE_COLUMNS = 8, ///< The kernels write a whole vector at a time.
};

/// Rounding errors in a placement are far smaller than this fraction of a pixel.
static const double SLACK = 1e-6;

static int32_t reduced_side(int32_t side, vec2 step)
{
    return (int32_t)maths_clamp(ceil(side * vec2_length(step) - SLACK), 1, side);
}

static transform2 lookup_of(const texture *reduced, const transform2 *placement)
{
    transform2 lookup,
        texel = {.x = vec2_scale(placement->x, (double)reduced->source->width / reduced->width),
                 .y = vec2_scale(placement->y, (double)reduced->source->height / reduced->height)};
    transform2_invert(&texel, &lookup);
    vec2 center = {0.5, 0.5};
    lookup.origin =
        vec2_sub(transform2_direction(&lookup, vec2_sub(center, placement->origin)), center);
    return lookup;
}

static bool is_near(vec2 a, vec2 b, double distance)
{
    return fabs(a.x - b.x) < distance && fabs(a.y - b.y) < distance;
}

static bool is_aligned(const transform2 *lookup)
{
    vec2 whole = {round(lookup->origin.x), round(lookup->origin.y)};
    return is_near(lookup->x, (vec2){1, 0}, SLACK / PAINT_LARGEST_SIDE) &&
           is_near(lookup->y, (vec2){0, 1}, SLACK / PAINT_LARGEST_SIDE) &&
           is_near(lookup->origin, whole, SLACK) && is_near(whole, (vec2){0, 0}, 1 << 30);
}

static texel_box visible_part(const texture *shown, box2 seen)
{
    box2 reach = transform2_box(&shown->lookup, box2_widen(seen, TILE_WIDTH));
    int32_t left = (int32_t)maths_clamp(reach.low.x - 1, 0, shown->width - 1);
    int32_t top = (int32_t)maths_clamp(reach.low.y - 1, 0, shown->height - 1);
    int32_t right = (int32_t)maths_clamp(reach.high.x + 3, left + 1, shown->width);
    int32_t bottom = (int32_t)maths_clamp(reach.high.y + 3, top + 1, shown->height);
    return (texel_box){left, top, right - left, bottom - top};
}

static bool box_holds(texel_box outer, texel_box inner)
{
    return outer.left <= inner.left && outer.left + outer.width >= inner.left + inner.width &&
           outer.top <= inner.top && outer.top + outer.height >= inner.top + inner.height;
}

/// Many copies of one sprite are reduced once.
static bool share_texels(const texture_set *set, texture *wanted)
{
    size_t count = set->textures.count;
    for (size_t i = count > MAX_SEARCHED ? count - MAX_SEARCHED : 0; i < count; i++) {
        const texture *earlier = &set->textures.items[i];
        if (earlier->source == wanted->source && earlier->width == wanted->width &&
            earlier->height == wanted->height && box_holds(earlier->kept, wanted->kept)) {
            wanted->kept = earlier->kept;
            wanted->first_texel = earlier->first_texel;
            return true;
        }
    }
    return false;
}

static bool reserve_texels(texture_set *set, texture *wanted)
{
    wanted->first_texel = set->texels.count;
    size_t total = set->texels.count + (size_t)wanted->kept.width * (size_t)wanted->kept.height;
    return ARRAY_RESIZE(&set->texels, total) &&
           ARRAY_RESERVE(&set->spans, (size_t)wanted->kept.width) &&
           ARRAY_RESERVE(&set->sums, 4 * ((size_t)wanted->source->width + SPARE_COLUMNS));
}

bool textures_add(texture_set *set, const paint_shape *shape, const paint_source *image, box2 seen)
{
    const bitmap *source = image->image;
    texture added = {.source = source,
                     .width = reduced_side(source->width, image->placement.x),
                     .height = reduced_side(source->height, image->placement.y),
                     .kept = {0, 0, source->width, source->height},
                     .shape = shape};
    added.lookup = lookup_of(&added, &image->placement);
    added.is_aligned = is_aligned(&added.lookup);
    added.is_reduced = added.width < source->width || added.height < source->height;
    if (added.is_reduced) {
        added.kept = visible_part(&added, seen);
        if (!share_texels(set, &added) && !reserve_texels(set, &added))
            return false;
    }
    return ARRAY_PUSH(&set->textures, added);
}

void textures_clear(texture_set *set)
{
    set->textures.count = set->texels.count = 0;
}

void textures_free(texture_set *set)
{
    ARRAY_FREE(&set->textures);
    ARRAY_FREE(&set->texels);
    ARRAY_FREE(&set->sums);
    ARRAY_FREE(&set->spans);
}
