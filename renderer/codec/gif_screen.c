#include "renderer/codec/gif_screen.h"

#include <string.h>

#include "base/maths.h"
#include "base/status.h"

enum {
    CLEAR = 0,
    /// In `shown`, this bit of the alpha is off where the viewer has only a near colour.
    EXACT_BIT = 1 << 24,
    /// What the first frame paints may stay in view for long, so it gets finer colours.
    FIRST_TOLERANCE = 12,
    /// In later frames the tolerance grows with the painted area, so the error per pixel stays the
    /// same.
    MIN_LATER_TOLERANCE = 400,
    MAX_LATER_TOLERANCE = 6000,
    PIXELS_PER_TOLERANCE = 80,
    MAX_BRIDGED_RUN = 64,
};

typedef enum {
    NEED_NOTHING,
    NEED_PAINT,
    NEED_EXACT, ///< A near colour that has become part of a flat area.
} run_need;

/// A GIF's pixel is either opaque or not there at all.
static uint32_t color_at(const bitmap *picture, int32_t x, int32_t y)
{
    uint32_t pixel = pixel_load(bitmap_at(picture, x, y));
    return pixel >> 31 ? pixel | 0xFF000000 : CLEAR;
}

static uint32_t *shown_at(const gif_screen *screen, int32_t x, int32_t y)
{
    return screen->shown + (size_t)y * (size_t)screen->held.width + (size_t)x;
}

tempera_status gif_screen_start(gif_screen *screen, const bitmap *first)
{
    screen->held = (bitmap){malloc(bitmap_size(first)), first->width, first->height};
    screen->shown = calloc(1, bitmap_size(first));
    if (!screen->held.pixels || !screen->shown)
        return TEMPERA_NO_MEMORY;
    screen->unsettled = (pixel_box){0, 0, first->width, first->height};
    bitmap_copy_box(&screen->held, first, screen->unsettled);
    return TEMPERA_OK;
}

void gif_screen_free(gif_screen *screen)
{
    free(screen->held.pixels);
    free(screen->shown);
    gif_histogram_free(&screen->histogram);
    ARRAY_FREE(&screen->runs);
}

/// The pixels within `changes` that are there in `before` and gone in `after`.
static pixel_box vanishing_box(const bitmap *before, const bitmap *after, pixel_box changes)
{
    pixel_box box = {0};
    for (int32_t y = changes.top; y < changes.bottom; y++) {
        const uint8_t *old = bitmap_at(before, 0, y), *new = bitmap_at(after, 0, y);
        pixel_box row = {.top = y, .bottom = y + 1};
        for (int32_t x = changes.left; x < changes.right; x++) {
            if (new[4 * x + 3] >= 128 || old[4 * x + 3] < 128)
                continue;
            row.left = row.right ? row.left : x;
            row.right = x + 1;
        }
        box = pixel_box_union(box, row);
    }
    return box;
}

/// Whether the pixel ends a square of four that are alike, as the pixels of an edge seldom do.
static bool is_flat(const bitmap *picture, int32_t x, int32_t y)
{
    uint32_t color = color_at(picture, x, y);
    return x > 0 && y > 0 && color_at(picture, x - 1, y) == color &&
           color_at(picture, x, y - 1) == color && color_at(picture, x - 1, y - 1) == color;
}

static int32_t run_length(const gif_screen *screen, int32_t x, int32_t y, int32_t limit)
{
    const uint8_t *pixels = bitmap_at(&screen->held, x, y);
    const uint32_t *shown = shown_at(screen, x, y);
    int32_t length = 1;
    while (length < limit && shown[length] == shown[0] &&
           pixel_load(pixels + 4 * length) == pixel_load(pixels))
        length++;
    return length;
}

static tempera_status add_run(gif_screen *screen, int32_t x, int32_t y, int32_t length)
{
    uint32_t color = color_at(&screen->held, x, y), shown = *shown_at(screen, x, y);
    gif_run run = {.length = (uint16_t)length, .need = NEED_NOTHING};
    TRY(gif_histogram_find(&screen->histogram, color, &run.color));
    gif_color *counted = &screen->histogram.colors.items[run.color];
    bool flat = is_flat(&screen->held, x + length / 2, y);
    counted->flat_area += flat ? run.length : 0;
    if (color != shown && color != (shown | EXACT_BIT)) {
        run.need = NEED_PAINT;
        counted->painted += run.length;
    } else if (color != shown && flat) {
        run.need = NEED_EXACT;
    }
    return status_of_memory(ARRAY_PUSH(&screen->runs, run));
}

static tempera_status find_runs(gif_screen *screen, pixel_box box)
{
    gif_histogram_clear(&screen->histogram);
    screen->runs.count = 0;
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = box.left, length; x < box.right; x += length) {
            length = run_length(screen, x, y, box.right - x);
            TRY(add_run(screen, x, y, length));
        }
    return TEMPERA_OK;
}

static bool needs_transparency(const gif_screen *screen, const gif_patch *patch)
{
    for (size_t i = 0; i < screen->runs.count; i++)
        if (screen->runs.items[i].need != NEED_PAINT)
            return true;
    return patch->is_cleared_after;
}

/// Whether a run gets its colour's entry instead of the transparent one.
static bool is_painted(const gif_run *run, const gif_color *counted, uint32_t shown, int previous)
{
    if (run->need == NEED_PAINT)
        return true;
    if (counted->error)
        return false;
    // Going on in the same colour compresses better than a short gap.
    return run->need == NEED_EXACT || (shown == counted->color && previous == counted->entry &&
                                       run->length <= MAX_BRIDGED_RUN);
}

static void paint_runs(gif_screen *screen, gif_patch *patch)
{
    const gif_run *run = screen->runs.items;
    uint8_t *entries = patch->entries.items;
    int entry = -1;
    for (int32_t y = patch->box.top; y < patch->box.bottom; y++)
        for (int32_t x = patch->box.left; x < patch->box.right; x += run++->length) {
            const gif_color *counted = &screen->histogram.colors.items[run->color];
            uint32_t *shown = shown_at(screen, x, y);
            bool paints = is_painted(run, counted, *shown, entry);
            entry = paints ? counted->entry : (int)patch->palette.count;
            memset(entries, entry, run->length);
            entries += run->length;
            for (int32_t i = 0; paints && i < run->length; i++)
                shown[i] = counted->error ? counted->color ^ EXACT_BIT : counted->color;
        }
}

static uint32_t tolerance_for(const gif_screen *screen, size_t area)
{
    if (!screen->has_painted)
        return FIRST_TOLERANCE;
    return (uint32_t)maths_clamp((double)area / PIXELS_PER_TOLERANCE, MIN_LATER_TOLERANCE,
                                 MAX_LATER_TOLERANCE);
}

static tempera_status make_patch(gif_screen *screen, gif_patch *patch)
{
    pixel_box box = patch->box;
    size_t area = (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
    TRY(status_of_memory(ARRAY_RESIZE(&patch->entries, area)));
    TRY(find_runs(screen, box));
    TRY(gif_palette_choose(&screen->histogram, GIF_MAX_COLORS - needs_transparency(screen, patch),
                           tolerance_for(screen, area), &patch->palette));
    paint_runs(screen, patch);
    screen->has_painted = true;
    return TEMPERA_OK;
}

tempera_status gif_screen_advance(gif_screen *screen, const bitmap *next, gif_patch *out)
{
    pixel_box changes = next ? bitmap_changes(&screen->held, next) : (pixel_box){0};
    pixel_box vanishing = next ? vanishing_box(&screen->held, next, changes) : (pixel_box){0};
    out->is_cleared_after = !pixel_box_is_empty(vanishing);
    out->box = pixel_box_or_corner(pixel_box_union(screen->unsettled, vanishing));
    TRY(make_patch(screen, out));

    screen->unsettled = changes;
    if (next)
        bitmap_copy_box(&screen->held, next, changes);
    if (!out->is_cleared_after)
        return TEMPERA_OK;
    screen->unsettled = pixel_box_union(changes, out->box);
    for (int32_t y = out->box.top; y < out->box.bottom; y++)
        memset(shown_at(screen, out->box.left, y), CLEAR,
               (size_t)(out->box.right - out->box.left) * sizeof *screen->shown);
    return TEMPERA_OK;
}
