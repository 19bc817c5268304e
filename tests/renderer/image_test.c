#include <criterion/criterion.h>
#include <png.h>
#include <tempera/renderer.h>

#include "tests/support/support.h"

/// Two pixels by one, with a gamma that must be ignored. A grey or index of 1 is transparent.
static void write_sample(int type, int depth, int interlace, const uint8_t *row)
{
    FILE *file = fopen("sample.png", "wb");
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(writer);
    png_init_io(writer, file);
    png_set_IHDR(writer, info, 2, 1, depth, type, interlace, 0, 0);
    png_set_gAMA_fixed(writer, info, PNG_GAMMA_LINEAR);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(writer, info, (png_color[]){{1, 2, 3}, {4, 5, 6}}, 2);
    if (type == PNG_COLOR_TYPE_PALETTE || type == PNG_COLOR_TYPE_GRAY)
        png_set_tRNS(writer, info, (png_byte[]){255, 0}, 2, &(png_color_16){.gray = 1});
    png_write_info(writer, info);
    png_write_image(writer, (png_bytep[]){(png_bytep)row});
    png_write_end(writer, info);
    png_destroy_write_struct(&writer, &info);
    fclose(file);
}

Test(image, every_colour_type_reads_as_stored)
{
    static const struct {
        int type, depth;
        uint8_t row[16], pixels[8];
    } samples[] = {
        {PNG_COLOR_TYPE_GRAY, 2, {0x90}, {170, 170, 170, 255, 85, 85, 85, 0}},
        {PNG_COLOR_TYPE_GRAY, 8, {77, 1}, {77, 77, 77, 255, 1, 1, 1, 0}},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {10, 20, 30, 40}, {10, 10, 10, 20, 30, 30, 30, 40}},
        {PNG_COLOR_TYPE_PALETTE, 1, {0x40}, {1, 2, 3, 255, 4, 5, 6, 0}},
        {PNG_COLOR_TYPE_RGB, 8, {9, 8, 7, 6, 5, 4}, {9, 8, 7, 255, 6, 5, 4, 255}},
        {PNG_COLOR_TYPE_RGBA, 8, {200, 100, 50, 1, 6, 5, 4, 0}, {200, 100, 50, 1, 6, 5, 4, 0}},
        {PNG_COLOR_TYPE_RGB, 16, {9, 9, 0, 200, 255, 255}, {9, 1, 255, 255, 0, 0, 0, 255}},
    };
    enter_scratch_folder();
    for (size_t i = 0; i < 2 * COUNT_OF(samples); i++) {
        write_sample(samples[i / 2].type, samples[i / 2].depth, i % 2, samples[i / 2].row);
        tempera_image image;
        cr_assert_eq(tempera_image_read_png("sample.png", &image, NULL), TEMPERA_OK);
        cr_assert(image.width == 2 && image.height == 1);
        cr_assert_arr_eq(image.pixels, samples[i / 2].pixels, 8, "sample %zu", i);
        tempera_image_free(&image);
    }
}

Test(image, a_file_cut_anywhere_is_bad_input)
{
    enter_scratch_folder();
    write_sample(PNG_COLOR_TYPE_RGB, 8, 0, (uint8_t[]){9, 8, 7, 6, 5, 4});
    size_t size;
    const char *whole = read_bytes("sample.png", &size);
    tempera_report *report = empty_report();
    for (size_t kept = 0; kept < size; kept++) {
        write_bytes("cut.png", whole, kept);
        tempera_image image;
        tempera_report_clear(report);
        cr_assert_eq(tempera_image_read_png("cut.png", &image, report), TEMPERA_BAD_INPUT);
        cr_assert_null(image.pixels);
        ASSERT_HOLDS(tempera_report_message(report, 0), kept < 8 ? "not a PNG" : "cut short");
    }
}

Test(image, comparing_is_exact_unless_limits_are_given)
{
    uint8_t first[] = {10, 10, 10, 255, 20, 20, 20, 255, 1, 2, 3, 0};
    uint8_t second[] = {10, 12, 10, 255, 20, 20, 20, 250, 9, 9, 9, 0};
    tempera_image a = {first, 3, 1}, b = {second, 3, 1}, narrow = {first, 2, 1};
    tempera_difference found = {sizeof found};
    cr_assert(tempera_image_matches(&a, &a, NULL, NULL));
    cr_assert_not(tempera_image_matches(&a, &b, NULL, &found));
    cr_assert(found.same_size && found.pixels == 2 && found.worst_channel == 5);
    cr_assert(
        tempera_image_matches(&a, &b, &(tempera_tolerance){sizeof(tempera_tolerance), 5, 0}, NULL));
    cr_assert(
        tempera_image_matches(&a, &b, &(tempera_tolerance){sizeof(tempera_tolerance), 2, 1}, NULL));
    cr_assert_not(
        tempera_image_matches(&a, &b, &(tempera_tolerance){sizeof(tempera_tolerance), 1, 1}, NULL));
    cr_assert_not(tempera_image_matches(&a, &narrow, NULL, &found) || found.same_size);
}

Test(image, what_is_written_reads_back_whatever_the_stride)
{
    enter_scratch_folder();
    uint8_t rows[] = {1, 2, 3, 4, 99, 5, 6, 7, 255};
    tempera_image upside_down = {rows + 5, 1, 2, -5}, back;
    cr_assert_eq(tempera_image_write_png(&upside_down, "out.png", NULL), TEMPERA_OK);
    cr_assert_eq(tempera_image_read_png("out.png", &back, NULL), TEMPERA_OK);
    cr_assert_arr_eq(back.pixels, ((uint8_t[]){5, 6, 7, 255, 1, 2, 3, 4}), 8);
    cr_assert(tempera_image_matches(&upside_down, &back, NULL, NULL));
    tempera_image_free(&back);
    cr_assert_eq(tempera_image_write_png(&(tempera_image){rows, 2, 1, 2}, "out.png", NULL),
                 TEMPERA_BAD_INPUT);
}
