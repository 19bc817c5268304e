#include "renderer/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_draft.h"
#include "base/sized.h"
#include "base/status.h"
#include "renderer/codec/png_encoder.h"
#include "renderer/import/png_reader.h"

tempera_status image_check_size(int32_t width, int32_t height, tempera_report *report)
{
    if (width > 0 && height > 0 && width <= BITMAP_LARGEST_SIDE && height <= BITMAP_LARGEST_SIDE)
        return TEMPERA_OK;
    return report_error(report, NO_PLACE,
                        "a picture cannot be %d by %d pixels: a side is from 1 to %d", width,
                        height, BITMAP_LARGEST_SIDE);
}

/// Bad input unless it has pixels, a size within the limit and rows that do not overlap.
static tempera_status image_check(const tempera_image *image, tempera_report *report)
{
    if (!image || !image->pixels)
        return report_error(report, NO_PLACE, "the image has no pixels");
    TRY(image_check_size(image->width, image->height, report));
    ptrdiff_t stride = image_stride(image), row_size = (ptrdiff_t)image->width * 4;
    if (stride >= row_size || stride <= -row_size)
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "the image's stride of %td is less than a row's %td bytes",
                 stride, row_size);
    return report_hint(report, "give the stride in bytes, or zero for rows with no padding");
}

tempera_status image_check_target(const tempera_image *image, int32_t width, int32_t height,
                                  tempera_report *report)
{
    TRY(image_check(image, report));
    if (image->width == width && image->height == height)
        return TEMPERA_OK;
    return report_error(report, NO_PLACE, "the image is %d by %d pixels, but must be %d by %d",
                        image->width, image->height, width, height);
}

tempera_status tempera_image_read_png(const char *path, tempera_image *out, tempera_report *report)
{
    bitmap picture;
    tempera_status status = bitmap_read_png(path, NO_PLACE, &picture, report);
    *out = image_of_bitmap(&picture);
    return status;
}

void tempera_image_free(tempera_image *image)
{
    if (!image)
        return;
    free(image->pixels);
    *image = (tempera_image){0};
}

static const uint8_t *row_of(const tempera_image *image, int32_t y)
{
    return image->pixels + y * image_stride(image);
}

static bool is_opaque(const tempera_image *image)
{
    uint8_t alpha = 255;
    for (int32_t y = 0; y < image->height && alpha == 255; y++) {
        const uint8_t *row = row_of(image, y);
        for (int32_t x = 0; x < image->width; x++)
            alpha &= row[4 * x + 3];
    }
    return alpha == 255;
}

tempera_status tempera_image_write_png(const tempera_image *image, const char *path,
                                       tempera_report *report)
{
    TRY(image_check(image, report));
    png_pixels picture = {image->pixels, image_stride(image), image->width, image->height,
                          .has_alpha = !is_opaque(image)};
    buffer file = {0};
    tempera_status status = png_encode_once(PNG_EFFORT_FAST, &picture, &file);
    if (status == TEMPERA_OK)
        status = file_write(path, file.bytes, file.size, report);
    buffer_free(&file);
    return status;
}

/// The largest gap in any channel of two RGBA pixels; zero if both are wholly transparent.
static uint8_t image_pixel_difference(const uint8_t *a, const uint8_t *b)
{
    int worst = 0;
    for (int channel = 0; (a[3] || b[3]) && channel < 4; channel++) {
        int gap = abs(a[channel] - b[channel]);
        worst = gap > worst ? gap : worst;
    }
    return (uint8_t)worst;
}

static void compare_rows(const uint8_t *a, const uint8_t *b, size_t size, uint8_t allowed,
                         tempera_difference *sum)
{
    if (memcmp(a, b, size) == 0)
        return;
    for (size_t i = 0; i < size; i += 4) {
        uint8_t gap = image_pixel_difference(a + i, b + i);
        sum->pixels += gap > allowed;
        sum->worst_channel = gap > sum->worst_channel ? gap : sum->worst_channel;
    }
}

bool tempera_image_matches(const tempera_image *expected, const tempera_image *actual,
                           const tempera_tolerance *tolerance, tempera_difference *difference)
{
    tempera_tolerance allowed;
    definition_copy(&allowed, sizeof allowed, tolerance);
    tempera_difference found = {.same_size = image_check(expected, NULL) == TEMPERA_OK &&
                                             image_check(actual, NULL) == TEMPERA_OK &&
                                             expected->width == actual->width &&
                                             expected->height == actual->height};
    for (int32_t y = 0; found.same_size && y < expected->height; y++)
        compare_rows(row_of(expected, y), row_of(actual, y), (size_t)expected->width * 4,
                     allowed.channel, &found);
    result_deliver(difference, &found, sizeof found);
    return found.same_size && found.pixels <= allowed.pixels;
}
