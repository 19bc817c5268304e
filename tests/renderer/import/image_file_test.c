// The samples are 32 by 16: brick and green above, blue and grey below.
#include "renderer/import/image_file.h"

#include <criterion/criterion.h>

#include "renderer/image/pixels.h"
#include "renderer/import/png_reader.h"
#include "tests/support/colors.h"
#include "tests/support/failing.h"
#include "tests/support/support.h"

static image_source sample(const char *name)
{
    image_source source = {.name = name};
    source.bytes = (const uint8_t *)read_bytes(
        project_path(format_text("fuzz/seeds/image/%s", name)), &source.size);
    return source;
}

/// Asserts the pixel in the middle of a quarter, which is counted in reading order.
static void expect(const char *name, image_reading reading, int quarter, tempera_color expected)
{
    image_source source = sample(name);
    bitmap picture;
    cr_assert_eq(image_file_decode(&source, reading, &picture, NULL), TEMPERA_OK, "%s", name);
    tempera_color seen =
        color_of_bytes(bitmap_at(&picture, picture.width * (1 + 2 * (quarter % 2)) / 4,
                                 picture.height * (1 + 2 * (quarter / 2)) / 4));
    cr_expect_leq(color_distance(seen, expected), 2, "%s has %08X", name, seen);
    free(picture.pixels);
}

Test(image_file, jpeg_of_each_kind)
{
    expect("baseline.jpg", IMAGE_AS_SHOWN, 0, 0xFFC83C1E);
    expect("baseline.jpg", IMAGE_AS_SHOWN, 2, 0xFF0000FA);
    expect("cmyk.jpg", IMAGE_AS_SHOWN, 0, 0xFFC83C1E);
    expect("progressive-turned.jpg", IMAGE_AS_STORED, 0, 0xFFC83C1E);
}

Test(image_file, exif_turns_the_picture)
{
    expect("progressive-turned.jpg", IMAGE_AS_SHOWN, 1, 0xFFC83C1E);
    expect("turned.png", IMAGE_AS_SHOWN, 0, 0xFF0000FA);
    // The rows "abc" and "def", as each orientation shows them.
    const char *shown[] = {"abcdef", "cbafed", "fedcba", "defabc",
                           "adbecf", "daebfc", "fcebda", "cfbead"};
    for (int i = 0; i < 8; i++) {
        stored_image image = {{calloc(6, 4), 3, 2}, .orientation = i + 1};
        for (int at = 0; at < 6; at++)
            image.pixels.pixels[4 * at] = (uint8_t)('a' + at);
        cr_assert_eq(stored_image_set_upright(&image), TEMPERA_OK);
        cr_assert_eq(image.pixels.width, i < 4 ? 3 : 2);
        for (int at = 0; at < 6; at++)
            cr_assert_eq(image.pixels.pixels[4 * at], shown[i][at], "orientation %d", i + 1);
        stored_image_free(&image);
    }
}

Test(image_file, gamma_and_profiles_give_srgb)
{
    // By Adobe RGB's matrix and sRGB's curve, (200, 60, 30) is (231, 57, 21); linear 128 is 188.
    expect("adobe-rgb.png", IMAGE_AS_SHOWN, 0, 0xFFE73915);
    expect("adobe-rgb.jpg", IMAGE_AS_SHOWN, 0, 0xFFE73915);
    expect("linear.png", IMAGE_AS_SHOWN, 3, 0xC8BCBCBC);
    expect("linear-gray.jpg", IMAGE_AS_SHOWN, 3, 0xFFBCBCBC);
    expect("gamma-of-srgb.png", IMAGE_AS_SHOWN, 0, 0xC8C83C1E);
    expect("adobe-rgb.png", IMAGE_AS_STORED, 0, 0xFFC83C1E);
}

Test(image_file, sixteen_bits_are_kept_if_asked_for)
{
    image_source source = sample("deep.png");
    stored_image image;
    cr_assert_eq(png_decode(&source, true, &image, NULL), TEMPERA_OK);
    cr_assert(image.deep[0] == 1000 && image.deep[3] == 65535 && image.pixels.pixels[0] == 4);
    stored_image_free(&image);
}

Test(image_file, a_jpeg_that_has_lost_pixels_is_refused)
{
    const char *names[] = {"baseline.jpg", "progressive-turned.jpg"};
    for (int i = 0; i < 2; i++) {
        image_source source = sample(names[i]);
        bitmap picture;
        for (source.size -= 4; source.size; source.size--)
            cr_assert_eq(image_file_decode(&source, IMAGE_AS_SHOWN, &picture, NULL),
                         TEMPERA_BAD_INPUT, "%s, cut to %zu", names[i], source.size);
    }
}

static tempera_status decode(void *source)
{
    bitmap picture;
    tempera_status status = image_file_decode(source, IMAGE_AS_SHOWN, &picture, NULL);
    free(picture.pixels);
    return status;
}

Test(image_file, any_allocation_may_fail)
{
    const char *names[] = {"adobe-rgb.png", "linear.png", "progressive-turned.jpg"};
    for (int i = 0; i < 3; i++) {
        image_source source = sample(names[i]);
        fail_each_allocation(decode, &source);
    }
}
