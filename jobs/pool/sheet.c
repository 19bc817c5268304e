#include "jobs/pool/sheet.h"

#include <string.h>

#include "base/maths.h"
#include "base/status.h"
#include "renderer/display/paint_text.h"
#include "renderer/image/pixels.h"

enum {
    CONTACT_GAP = 12,
    CAPTION_HEIGHT = 22,
    CAPTION_SIZE = 13,
    SMALLEST_SHARED_CAPTION = 6,
    CONTACT_PIXEL_BUDGET = 1 << 25, ///< For the thumbnails together.
};

static const tempera_color paper = 0xFFF7F5F0, ink = 0xFF1F2430;
static const uint8_t paper_bytes[4] = {0xF7, 0xF5, 0xF0, 0xFF},
                     rule_bytes[4] = {0xD5, 0xD2, 0xCA, 0xFF};

static int32_t column_step(const sheet *page)
{
    return page->layout.cell_width + page->gap;
}

static int32_t row_step(const sheet *page)
{
    return page->layout.cell_height + page->caption_height + page->gap;
}

/// Near a square, and with no cell left over if a count close to that allows it.
static int32_t choose_columns(const sheet *page)
{
    int32_t count = page->layout.count;
    double square = ceil(sqrt((double)count * row_step(page) / column_step(page)));
    int32_t fewest = square < count ? (int32_t)square : count;
    for (int32_t columns = fewest; columns <= fewest + (fewest + 1) / 3; columns++)
        if (count % columns == 0)
            return columns;
    return fewest;
}

static tempera_status allocate(sheet *page, tempera_report *report)
{
    sheet_layout *layout = &page->layout;
    if (!layout->columns)
        layout->columns = choose_columns(page);
    if (layout->columns > layout->count)
        layout->columns = layout->count;
    int64_t width = (int64_t)layout->columns * column_step(page) + page->gap;
    int64_t height =
        (int64_t)((layout->count - 1) / layout->columns + 1) * row_step(page) + page->gap;
    if (width > PAINT_LARGEST_SIDE || height > PAINT_LARGEST_SIDE ||
        width * height > SHEET_MAX_PIXELS) {
        report_error(report, NO_PLACE,
                     "a sheet of %d pictures would be %lld by %lld pixels, past the limit of %d a "
                     "side and %d in all",
                     layout->count, (long long)width, (long long)height, PAINT_LARGEST_SIDE,
                     SHEET_MAX_PIXELS);
        return report_hint(report, "take fewer frames with --frames or --every, or smaller ones "
                                   "with --scale");
    }
    page->picture = (bitmap){calloc((size_t)(width * height), 4), (int32_t)width, (int32_t)height};
    return status_of_memory(page->picture.pixels);
}

tempera_status sheet_start_sprites(sheet *out, sheet_layout layout, tempera_report *report)
{
    *out = (sheet){.layout = layout};
    TRY(allocate(out, report));
    out->has_alpha = layout.count % out->layout.columns != 0;
    return TEMPERA_OK;
}

static void fill_box(const bitmap *picture, pixel_box box, const uint8_t color[4])
{
    for (int32_t x = box.left; x < box.right; x++)
        memcpy(bitmap_at(picture, x, box.top), color, 4);
    for (int32_t y = box.top + 1; y < box.bottom; y++)
        memcpy(bitmap_at(picture, box.left, y), bitmap_at(picture, box.left, box.top),
               (size_t)(box.right - box.left) * 4);
}

static int32_t shrunk(int32_t side, double scale)
{
    return (int32_t)maths_max(1, side * maths_min(scale, 1) + 0.5);
}

tempera_status sheet_start_contact(sheet *out, sheet_layout layout, int32_t longest_side,
                                   tempera_report *report)
{
    double width = layout.cell_width, height = layout.cell_height;
    double scale = maths_min(longest_side / maths_max(width, height),
                             sqrt(CONTACT_PIXEL_BUDGET / (width * height * layout.count)));
    layout.cell_width = shrunk(layout.cell_width, scale);
    layout.cell_height = shrunk(layout.cell_height, scale);
    *out = (sheet){
        .layout = layout, .gap = CONTACT_GAP, .caption_height = CAPTION_HEIGHT, .caption_scale = 1};
    TRY(allocate(out, report));
    fill_box(&out->picture, (pixel_box){0, 0, out->picture.width, out->picture.height},
             paper_bytes);
    return TEMPERA_OK;
}

void sheet_free(sheet *page)
{
    free(page->picture.pixels);
    *page = (sheet){0};
}

/// A box of that size in the middle of the cell.
static pixel_box box_in_cell(const sheet *page, int32_t cell, int32_t width, int32_t height)
{
    const sheet_layout *layout = &page->layout;
    int32_t left = page->gap + cell % layout->columns * column_step(page);
    int32_t top = page->gap + cell / layout->columns * row_step(page);
    left += (layout->cell_width - width) / 2;
    top += (layout->cell_height - height) / 2;
    return (pixel_box){left, top, left + width, top + height};
}

void sheet_place_sprite(const sheet *page, int32_t cell, const bitmap *sprite)
{
    pixel_box box = box_in_cell(page, cell, sprite->width, sprite->height);
    for (int32_t y = 0; y < sprite->height; y++)
        memcpy(bitmap_at(&page->picture, box.left, box.top + y), bitmap_at(sprite, 0, y),
               (size_t)sprite->width * 4);
}

/// How much of source pixel `from` lies under thumbnail pixel `to`, where a source pixel is `small`
/// units long and a thumbnail's is `large`.
static int32_t overlap(int32_t from, int32_t to, int32_t small, int32_t large)
{
    int32_t start = from * small > to * large ? from * small : to * large;
    int32_t end = (from + 1) * small < (to + 1) * large ? (from + 1) * small : (to + 1) * large;
    return end - start;
}

/// The exact average of the source under pixel (x, y) of a thumbnail of that size.
static void average(const bitmap *source, int32_t x, int32_t y, int32_t width, int32_t height,
                    uint8_t *out)
{
    int64_t sums[3] = {0}, area = (int64_t)source->width * source->height;
    int32_t first_column = x * source->width / width;
    for (int32_t v = y * source->height / height; v * height < (y + 1) * source->height; v++) {
        int64_t tall = overlap(v, y, height, source->height);
        for (int32_t u = first_column; u * width < (x + 1) * source->width; u++) {
            const uint8_t *color = bitmap_at(source, u, v);
            uint8_t blended[3];
            if (color[3] != UINT8_MAX) {
                pixel_over_white(color, blended);
                color = blended;
            }
            int64_t weight = tall * overlap(u, x, width, source->width);
            for (int i = 0; i < 3; i++)
                sums[i] += weight * color[i];
        }
    }
    for (int i = 0; i < 3; i++)
        out[i] = (uint8_t)((sums[i] + area / 2) / area);
}

void sheet_place_thumbnail(const sheet *page, int32_t cell, const bitmap *source)
{
    const sheet_layout *layout = &page->layout;
    double scale = maths_min((double)layout->cell_width / source->width,
                             (double)layout->cell_height / source->height);
    int32_t width = shrunk(source->width, scale), height = shrunk(source->height, scale);
    pixel_box box = box_in_cell(page, cell, width, height);
    fill_box(&page->picture, (pixel_box){box.left - 1, box.top - 1, box.right + 1, box.bottom + 1},
             rule_bytes);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            average(source, x, y, width, height,
                    bitmap_at(&page->picture, box.left + x, box.top + y));
}

/// *fit is the scale at which it spans a cell.
static tempera_status set_caption(const sheet *page, const char *caption, sheet_captioner *tools,
                                  text_block *out, double *fit)
{
    text_style style = {
        .size = CAPTION_SIZE, .align = TEXT_CENTER, .valign = TEXT_MIDDLE, .plain = true};
    TRY(text_layout(&tools->setter, caption, &style, NO_PLACE, out, NULL));
    *fit = page->layout.cell_width / maths_max(1, out->box.high.x - out->box.low.x);
    return TEMPERA_OK;
}

tempera_status sheet_fit_caption(sheet *page, const char *caption, sheet_captioner *tools)
{
    text_block block;
    double fit;
    TRY(set_caption(page, caption, tools, &block, &fit));
    page->caption_scale = maths_min(page->caption_scale,
                                    maths_max(fit, (double)SMALLEST_SHARED_CAPTION / CAPTION_SIZE));
    return TEMPERA_OK;
}

tempera_status sheet_place_caption(const sheet *page, int32_t cell, const char *caption,
                                   sheet_captioner *tools, rasterizer *painter)
{
    int32_t width = page->layout.cell_width, height = page->caption_height;
    text_block block;
    double fit;
    TRY(set_caption(page, caption, tools, &block, &fit));
    double scale = maths_min(page->caption_scale, fit);
    transform2 placement =
        transform2_place((vec2){scale, scale}, 0, (vec2){width / 2.0, height / 2.0});
    display_list_begin(&tools->list, width, height, paper);
    TRY(paint_text(&tools->list, &block, &placement, ink));

    pixel_box box = box_in_cell(page, cell, width, page->layout.cell_height);
    raster_target target = {.pixels = bitmap_at(&page->picture, box.left, box.bottom + 1),
                            .stride = (ptrdiff_t)page->picture.width * 4,
                            .row_count = height};
    return rasterizer_paint(painter, &tools->list, &target);
}

void sheet_captioner_free(sheet_captioner *tools)
{
    typesetter_free(&tools->setter);
    display_list_free(&tools->list);
}
