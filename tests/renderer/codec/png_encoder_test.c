#include "renderer/codec/png_encoder.h"

#include <criterion/criterion.h>
#include <png.h>
#include <zlib.h>

#include "renderer/image/pixels.h"
#include "renderer/raster/rasterizer.h"
#include "tests/support/paintings.h"

static display_list list;
static bitmap sprite;
static rasterizer *painter;
static band_source source;
static png_encoder *encoder;
static buffer file, other;

static void use_encoder(png_effort effort, const char *kernels)
{
    png_encoder_destroy(encoder);
    rasterizer_destroy(painter);
    setenv("TEMPERA_SIMD", kernels, 1);
    cr_assert_eq(rasterizer_create(&painter), TEMPERA_OK);
    cr_assert_eq(png_encoder_create(effort, &encoder), TEMPERA_OK);
}

static void set_up(void)
{
    sprite = random_bitmap(&(random_stream){0}, 23, 31, true);
    use_encoder(PNG_EFFORT_FAST, "on");
}

static void clean_up(void)
{
    display_list_free(&list);
    free(sprite.pixels);
    png_encoder_destroy(encoder);
    rasterizer_destroy(painter);
    buffer_free(&file);
    buffer_free(&other);
}

TestSuite(png_encoder, .init = set_up, .fini = clean_up);

static png_pixels pixels_of(const bitmap *image, bool has_alpha)
{
    return (png_pixels){image->pixels, 4 * image->width, image->width, image->height, has_alpha};
}

static void assert_file_holds(const bitmap *expected, bool has_alpha)
{
    png_image reader = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_memory(&reader, file.bytes, file.size));
    cr_assert_eq(reader.format, has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB);
    cr_assert(reader.width == (uint32_t)expected->width &&
              reader.height == (uint32_t)expected->height);
    reader.format = PNG_FORMAT_RGBA;
    uint8_t *pixels = malloc(bitmap_size(expected));
    png_image_finish_read(&reader, NULL, pixels, 0, NULL);
    cr_assert(!reader.warning_or_error, "libpng: %s", reader.message);
    cr_assert(!memcmp(pixels, expected->pixels, bitmap_size(expected)));
    free(pixels);
}

static void assert_same_files(void)
{
    cr_assert(file.size == other.size && !memcmp(file.bytes, other.bytes, file.size));
    buffer_clear(&other);
}

static void join_data_chunks(buffer *out)
{
    for (size_t at = 8, size; at < file.size; at += size + 12) {
        const uint8_t *chunk = (const uint8_t *)file.bytes + at;
        size = (size_t)chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3];
        if (memcmp(chunk + 4, "IDAT", 4) == 0)
            buffer_append(out, chunk + 8, size);
    }
}

/// Through libpng, and through zlib, which insists on the checksum.
static void check_pixels(const bitmap *image, bool has_alpha)
{
    png_pixels picture = pixels_of(image, has_alpha);
    buffer_clear(&file);
    cr_assert_eq(png_encode_pixels(encoder, &picture, &file), TEMPERA_OK);
    assert_file_holds(image, has_alpha);

    join_data_chunks(&other);
    uLongf expected = (uLongf)image->height * (1 + image->width * (3 + has_alpha)), size = expected;
    Bytef *rows = malloc(size);
    cr_assert_eq(uncompress(rows, &size, (Bytef *)other.bytes, other.size), Z_OK);
    cr_assert_eq(size, expected);
    free(rows);
    buffer_clear(&other);
}

static void check_list(void)
{
    bitmap image = painting_of(&list);
    check_pixels(&image, list.background < 0xFF000000);
    source = rasterizer_bands(painter, &list);
    cr_assert_eq(png_encode(encoder, &source, &other), TEMPERA_OK);
    assert_same_files();
    free(image.pixels);
}

static void make_list(uint64_t seed, int32_t width, int32_t height)
{
    random_stream random = {seed};
    const tempera_color backgrounds[] = {0, 0xFF000000, 0xFFF0E0D0, 0x80102030};
    display_list_begin(&list, width, height, backgrounds[random_below(&random, 4)]);
    add_random_things(&list, &random, (int)random_below(&random, 30), &sprite);
}

Test(png_encoder, a_list_and_its_pixels_give_one_file_that_holds_those_pixels)
{
    for (int32_t seed = 0; seed < 300; seed++) {
        make_list(seed, 1 + seed * 37 % 331, 1 + seed * 11 % 97);
        check_list();
    }
}

Test(png_encoder, pictures_may_be_as_wide_or_as_tall_as_the_limit)
{
    for (int32_t seed = 0; seed < 4; seed++) {
        make_list(seed, PAINT_LARGEST_SIDE, 9);
        check_list();
        make_list(seed, 1 + seed, PAINT_LARGEST_SIDE);
        check_list();
    }
}

Test(png_encoder, noise_survives_and_hardly_grows)
{
    const int32_t sizes[][2] = {{333, 300}, {PAINT_LARGEST_SIDE, 9}};
    for (int i = 0; i < 4; i++) {
        bitmap image = random_bitmap(&(random_stream){1}, sizes[i / 2][0], sizes[i / 2][1], i % 2);
        check_pixels(&image, i % 2);
        cr_assert_lt(file.size, 1.02 * image.width * image.height * (3 + i % 2));
        free(image.pixels);
    }
}

Test(png_encoder, slanting_gradients_are_not_much_larger_than_libpng_makes_them)
{
    bitmap image = {malloc(4 * 700 * 300), 700, 300};
    for (int channels = 3; channels <= 4; channels++) {
        for (int32_t y = 0; y < image.height; y++)
            for (int32_t x = 0; x < image.width; x++) {
                double along = (x + 0.577 * y) / 900;
                memcpy(bitmap_at(&image, x, y),
                       (uint8_t[]){30 + 190 * along, 50 + 80 * along, 96 - 32 * along,
                                   channels == 4 ? 255 - 100 * along : 255},
                       4);
            }
        check_pixels(&image, channels == 4);
        png_image writer = {.version = PNG_IMAGE_VERSION,
                            .width = image.width,
                            .height = image.height,
                            .format = PNG_FORMAT_RGBA};
        png_alloc_size_t size = 0;
        cr_assert(png_image_write_get_memory_size(writer, size, 0, image.pixels, 0, NULL));
        cr_assert_lt(file.size, 1.5 * size * channels / 4);
    }
    free(image.pixels);
}

Test(png_encoder, smooth_shading_survives_with_specks_and_gaps_in_it)
{
    for (int has_alpha = 0; has_alpha < 2; has_alpha++) {
        random_stream random = {3};
        bitmap image = random_bitmap(&random, 501, 200, has_alpha);
        for (int32_t y = 0; y < image.height; y++)
            for (int32_t x = 0; x < image.width; x++) {
                uint8_t level = x > 150 + y && x < 300 ? 0 : x + y + random_below(&random, 2);
                if (!level || random_below(&random, 50))
                    memcpy(bitmap_at(&image, x, y), (uint8_t[]){level, level / 2, 9, 255}, 4);
            }
        check_pixels(&image, has_alpha);
        cr_assert_lt(file.size, 1.2 * image.width * image.height);
        free(image.pixels);
    }
}

Test(png_encoder, runs_of_every_length_survive)
{
    for (int has_alpha = 0; has_alpha < 2; has_alpha++) {
        bitmap image = random_bitmap(&(random_stream){2}, 700, 700, has_alpha);
        for (int32_t y = 0; y < image.height; y++)
            for (int32_t x = 0; x < image.width; x++)
                if (x % (y + 1))
                    memcpy(bitmap_at(&image, x, y), bitmap_at(&image, x - 1, y), 4);
        check_pixels(&image, has_alpha);
        free(image.pixels);
    }
}

Test(png_encoder, an_opaque_file_ignores_the_fourth_bytes)
{
    png_pixels picture = pixels_of(&sprite, false);
    cr_assert_eq(png_encode_pixels(encoder, &picture, &file), TEMPERA_OK);
    for (size_t i = 3; i < bitmap_size(&sprite); i += 4)
        sprite.pixels[i] = 255;
    assert_file_holds(&sprite, false);
}

Test(png_encoder, every_build_of_the_kernels_gives_the_same_bytes)
{
    for (int32_t seed = 0; seed < 40; seed++) {
        make_list(seed, 5 + seed * 23, 150);
        buffer_clear(&file);
        for (size_t i = 0; i < COUNT_OF(kernel_settings); i++) {
            use_encoder(PNG_EFFORT_FAST, kernel_settings[i]);
            source = rasterizer_bands(painter, &list);
            cr_assert_eq(png_encode(encoder, &source, i ? &other : &file), TEMPERA_OK);
            if (i)
                assert_same_files();
        }
    }
}

Test(png_encoder, strips_made_apart_and_out_of_order_join_into_the_same_file)
{
    make_list(5, 1801, 1300);
    check_list();
    cr_assert_eq(png_strip_count(&source, PNG_EFFORT_FAST), 3);
    buffer strips[3] = {0};
    png_checksum checksums[3] = {0}, whole = {0};
    for (uint32_t i = 3; i-- > 0;)
        cr_assert_eq(png_encode_strips(encoder, &source, i, 1, &checksums[i], &strips[i]),
                     TEMPERA_OK);
    cr_assert_eq(png_encode_start(&source, &other), TEMPERA_OK);
    for (int i = 0; i < 3; i++) {
        buffer_append(&other, strips[i].bytes, strips[i].size);
        png_checksum_join(&whole, checksums[i]);
        buffer_free(&strips[i]);
    }
    cr_assert_eq(png_encode_end(whole, &other), TEMPERA_OK);
    assert_same_files();
}

Test(png_encoder, more_effort_gives_a_smaller_file_of_the_same_pixels)
{
    size_t sizes[PNG_EFFORT_SMALL + 1] = {0};
    for (int effort = PNG_EFFORT_FAST; effort <= PNG_EFFORT_SMALL; effort++) {
        use_encoder(effort, "on");
        for (int32_t seed = 0; seed < 12; seed++) {
            make_list(seed, 1 + 25 * seed, 1 + 13 * seed);
            check_list();
            sizes[effort] += file.size;
        }
    }
    cr_assert_lt(sizes[PNG_EFFORT_USUAL], sizes[PNG_EFFORT_FAST]);
    cr_assert_lt(sizes[PNG_EFFORT_SMALL], sizes[PNG_EFFORT_USUAL]);
}
