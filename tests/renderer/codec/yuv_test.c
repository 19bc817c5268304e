#include "renderer/codec/yuv.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"

/// The full-strength colour bars of BT.709, in 8 bits.
Test(yuv, the_primaries_have_their_published_codes)
{
    const uint8_t cases[][6] = {
        {255, 255, 255, 235, 128, 128}, {0, 0, 0, 16, 128, 128},     {255, 0, 0, 63, 102, 240},
        {0, 255, 0, 173, 42, 26},       {0, 0, 255, 32, 240, 118},   {255, 255, 0, 219, 16, 138},
        {0, 255, 255, 188, 154, 16},    {255, 0, 255, 78, 214, 230},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t pixel[4] = {cases[i][0], cases[i][1], cases[i][2], 255}, planes[6];
        yuv_convert(&(bitmap){pixel, 1, 1}, YUV_OVER_WHITE, planes);
        cr_assert_arr_eq(planes + 3, cases[i] + 3, 3, "colour %zu", i);
    }
}

static void assert_block(const bitmap *image, yuv_alpha alpha, const uint8_t *planes, int x, int y)
{
    int stride = yuv_padded_side(image->width), area = stride * yuv_padded_side(image->height);
    double blue = 0, red = 0, weights = 1e-12, worst = 0;
    for (int i = 0; i < 4; i++) {
        int across = x + i % 2, down = y + i / 2;
        const uint8_t *pixel =
            bitmap_at(image, across - (across == image->width), down - (down == image->height));
        double rgb[3], weight = alpha == YUV_ALPHA_PLANE ? pixel[3] : 1;
        for (int c = 0; c < 3; c++)
            rgb[c] = alpha == YUV_ALPHA_PLANE ? pixel[c]
                                              : round(255 + (pixel[c] - 255) * pixel[3] / 255.0);
        double luma = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
        worst = fmax(worst, fabs(planes[down * stride + across] - (16 + luma * 219 / 255)));
        if (alpha == YUV_ALPHA_PLANE)
            worst = fmax(worst, abs(planes[area * 3 / 2 + down * stride + across] - pixel[3]));
        blue += weight * (rgb[2] - luma) / 1.8556;
        red += weight * (rgb[0] - luma) / 1.5748;
        weights += weight;
    }
    const uint8_t *cb = planes + area + y * stride / 4 + x / 2, *cr = cb + area / 4;
    worst = fmax(worst, fabs(cb[0] - (128 + blue / weights * 224 / 255)));
    worst = fmax(worst, fabs(cr[0] - (128 + red / weights * 224 / 255)));
    if (worst > 0.51)
        cr_assert_fail("off by %g at %d, %d of %d by %d", worst, x, y, image->width, image->height);
}

Test(yuv, runs_and_edges_of_any_size_follow_the_formula)
{
    random_stream random = {1};
    for (int trial = 0; trial < 400; trial++) {
        bitmap image = {NULL, 1 + (int32_t)random_below(&random, 70), 1 + trial % 5};
        image.pixels = malloc(bitmap_size(&image));
        uint32_t color = 0;
        for (int32_t x = 0; x < image.width; x++)
            for (int32_t y = 0; y < image.height; y++) {
                if (!random_below(&random, trial % 3 ? 60 : 2))
                    color = (uint32_t)random_bits(&random) | (trial % 4 ? 0 : 0xFF000000);
                memcpy(bitmap_at(&image, x, y), &color, 4);
            }
        yuv_alpha alpha = trial / 5 % 2 ? YUV_ALPHA_PLANE : YUV_OVER_WHITE;
        uint8_t *planes = malloc(yuv_size(&image, alpha));
        yuv_convert(&image, alpha, planes);
        for (int y = 0; y < image.height; y += 2)
            for (int x = 0; x < image.width; x += 2)
                assert_block(&image, alpha, planes, x, y);
        free(planes);
        free(image.pixels);
    }
}
