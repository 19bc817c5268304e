#include "renderer/import/stored_image.h"

#include <stdlib.h>
#include <string.h>

#include "base/status.h"
#include "renderer/image/pixels.h"
#include "renderer/import/binary.h"
#include "renderer/import/color_profile.h"

enum {
    TIFF_HEADER_SIZE = 8,
    TIFF_ENTRY_SIZE = 12, ///< A tag of 2 bytes, a type of 2, a count of 4, then the value.
    ORIENTATION_TAG = 0x112,
};

tempera_status stored_image_check_size(const image_source *source, uint64_t width, uint64_t height,
                                       tempera_report *report)
{
    if (width <= BITMAP_LARGEST_SIDE && height <= BITMAP_LARGEST_SIDE &&
        width * height <= BITMAP_MAX_PIXELS)
        return TEMPERA_OK;
    return report_error(report, source->named_at,
                        "the picture '%s' is past the limit of %d pixels a side or %d in all",
                        source->name, BITMAP_LARGEST_SIDE, BITMAP_MAX_PIXELS);
}

bool color_space_equal(const color_space *a, const color_space *b)
{
    return a->gamma == b->gamma && memcmp(a->primaries, b->primaries, sizeof a->primaries) == 0 &&
           a->profile_size == b->profile_size &&
           (!a->profile_size || memcmp(a->profile, b->profile, a->profile_size) == 0);
}

static uint32_t tiff_number(const uint8_t *block, size_t at, size_t size)
{
    return (uint32_t)binary_bits(block + at, size, block[0] == 'M');
}

int exif_orientation(const uint8_t *block, size_t size)
{
    if (size < TIFF_HEADER_SIZE)
        return 0;
    size_t at = tiff_number(block, 4, 4);
    uint32_t entries = at + 2 <= size ? tiff_number(block, at, 2) : 0;
    for (at += 2; entries && at + TIFF_ENTRY_SIZE <= size; entries--, at += TIFF_ENTRY_SIZE)
        if (tiff_number(block, at, 2) == ORIENTATION_TAG)
            return (int)tiff_number(block, at + 8, 2);
    return 0;
}

static void finish_inks(const bitmap *image, bool is_converted)
{
    for (uint8_t *at = image->pixels; at < image->pixels + bitmap_size(image); at += 4) {
        for (int i = 0; i < 3 && !is_converted; i++)
            at[i] = (uint8_t)((at[i] * at[3] + 127) / 255);
        at[3] = 255;
    }
}

tempera_status stored_image_to_srgb(stored_image *image, const image_source *source,
                                    tempera_report *report)
{
    bool is_converted = false;
    if (!color_space_is_srgb(&image->space)) {
        tempera_status status = color_profile_apply(image);
        TRY(status_of_memory(status != TEMPERA_NO_MEMORY));
        is_converted = status == TEMPERA_OK;
        if (!is_converted)
            report_warning(report, source->named_at,
                           "the colour profile of '%s' cannot be used, so it is ignored",
                           source->name);
    }
    if (image->is_cmyk)
        finish_inks(&image->pixels, is_converted);
    image->is_cmyk = false;
    return TEMPERA_OK;
}

tempera_status stored_image_set_upright(stored_image *image)
{
    int orientation = image->orientation;
    if (orientation < 2 || orientation > 8)
        return TEMPERA_OK;
    // EXIF 2.3, table of Orientation: from 5 on, the stored rows are the picture's columns.
    bool swaps = orientation >= 5;
    bool reverses_x = orientation == 2 || orientation == 3 || orientation >= 7;
    bool reverses_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bitmap from = image->pixels;
    bitmap to = {malloc(bitmap_size(&from)), swaps ? from.height : from.width,
                 swaps ? from.width : from.height};
    TRY(status_of_memory(to.pixels));
    for (int32_t y = 0; y < from.height; y++) {
        for (int32_t x = 0; x < from.width; x++) {
            int32_t across = reverses_x ? from.width - 1 - x : x;
            int32_t down = reverses_y ? from.height - 1 - y : y;
            memcpy(swaps ? bitmap_at(&to, down, across) : bitmap_at(&to, across, down),
                   bitmap_at(&from, x, y), 4);
        }
    }
    free(from.pixels);
    image->pixels = to;
    image->orientation = 0;
    return TEMPERA_OK;
}

bitmap stored_image_take_pixels(stored_image *image)
{
    bitmap pixels = image->pixels;
    free(image->deep);
    free(image->space.profile);
    *image = (stored_image){0};
    return pixels;
}

void stored_image_free(stored_image *image)
{
    free(stored_image_take_pixels(image).pixels);
}
