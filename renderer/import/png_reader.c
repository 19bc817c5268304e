#include "renderer/import/png_reader.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/file.h"
#include "base/status.h"
#include "renderer/image/pixels.h"

enum {
    SIGNATURE_SIZE = 8,
    BEST_COMPRESSION = 1032, ///< Deflate can do no better than this many to one.
    SRGB_GAMMA = 45455,      ///< What the PNG specification has sRGB files put in gAMA.
    SRGB_SLACK = 1000,       ///< Writers round gAMA's and cHRM's values, as far as 0.45.
};

typedef struct {
    const image_source *source;
    tempera_report *report;
    png_structp png;
    png_infop info;
    size_t offset;
    bool is_out_of_memory;
    char error[128];
} png_reader;

static void read_bytes(png_structp png, png_bytep into, size_t size)
{
    png_reader *reader = png_get_io_ptr(png);
    if (size > reader->source->size - reader->offset)
        png_error(png, "the file is cut short");
    memcpy(into, reader->source->bytes + reader->offset, size);
    reader->offset += size;
}

static void stop_reading(png_structp png, png_const_charp message)
{
    png_reader *reader = png_get_error_ptr(png);
    snprintf(reader->error, sizeof reader->error, "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/// Tells a lack of memory from a broken file, which libpng reports alike.
static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    png_reader *reader = png_get_mem_ptr(png);
    void *memory = malloc(size);
    reader->is_out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    free(memory);
}

static void read_gamma(const png_reader *reader, color_space *space)
{
    static const int32_t srgb[] = {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000};
    png_fixed_point gamma, xy[COUNT_OF(srgb)];
    bool has_primaries = png_get_cHRM_fixed(reader->png, reader->info, &xy[0], &xy[1], &xy[2],
                                            &xy[3], &xy[4], &xy[5], &xy[6], &xy[7]);
    bool differs = false;
    for (size_t i = 0; has_primaries && i < COUNT_OF(srgb); i++)
        differs |= abs(xy[i] - srgb[i]) > SRGB_SLACK;
    for (size_t i = 0; differs && i < COUNT_OF(srgb); i++)
        space->primaries[i] = xy[i];
    // Primaries with no gamma are not applied, but they still tell two files apart.
    if (!png_get_gAMA_fixed(reader->png, reader->info, &gamma) || gamma <= 0)
        return;
    if (differs || abs(gamma - SRGB_GAMMA) > SRGB_SLACK)
        space->gamma = gamma;
}

/// In the order of precedence of the PNG specification: iCCP, sRGB, then gAMA with cHRM.
static tempera_status read_color_space(const png_reader *reader, color_space *space)
{
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    if (png_get_iCCP(reader->png, reader->info, &name, &compression, &profile, &size)) {
        space->profile = malloc(size);
        TRY(status_of_memory(space->profile));
        memcpy(space->profile, profile, size);
        space->profile_size = size;
    } else if (!png_get_valid(reader->png, reader->info, PNG_INFO_sRGB)) {
        read_gamma(reader, space);
    }
    return TEMPERA_OK;
}

static tempera_status read_header(png_reader *reader, stored_image *out)
{
    static const png_byte wanted[] = "iCCP\0sRGB\0gAMA\0cHRM\0eXIf";
    png_structp png = reader->png;
    png_set_read_fn(png, reader, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, sizeof wanted / 5);
    png_read_info(png, reader->info);
    png_uint_32 width = png_get_image_width(png, reader->info);
    png_uint_32 height = png_get_image_height(png, reader->info);
    TRY(stored_image_check_size(reader->source, width, height, reader->report));
    if (png_get_rowbytes(png, reader->info) * height / BEST_COMPRESSION > reader->source->size)
        png_error(png, "the file is cut short");
    out->pixels = (bitmap){NULL, (int32_t)width, (int32_t)height};
    out->has_alpha = png_get_color_type(png, reader->info) & PNG_COLOR_MASK_ALPHA ||
                     png_get_valid(png, reader->info, PNG_INFO_tRNS);
    png_bytep exif;
    png_uint_32 exif_size;
    if (png_get_eXIf_1(png, reader->info, &exif_size, &exif))
        out->orientation = exif_orientation(exif, exif_size);
    return read_color_space(reader, &out->space);
}

/// `deep` holds the file's bytes, high one first. Makes them numbers, and rounds them to `pixels`.
static void split_deep_samples(stored_image *image)
{
    const uint8_t *bytes = (const uint8_t *)image->deep;
    for (size_t i = 0; i < bitmap_size(&image->pixels); i++) {
        image->deep[i] = (uint16_t)(bytes[2 * i] << 8 | bytes[2 * i + 1]);
        image->pixels.pixels[i] = (uint8_t)((image->deep[i] + 128) / 257);
    }
}

static tempera_status read_pixels(png_reader *reader, bool keep_16_bits, stored_image *out)
{
    png_structp png = reader->png;
    bool is_deep = keep_16_bits && png_get_bit_depth(png, reader->info) == 16;
    size_t size = bitmap_size(&out->pixels), height = (size_t)out->pixels.height;
    out->pixels.pixels = malloc(size);
    TRY(status_of_memory(out->pixels.pixels));
    out->deep = is_deep ? calloc(size, sizeof *out->deep) : NULL;
    TRY(status_of_memory(out->deep || !is_deep));
    if (!is_deep)
        png_set_scale_16(png);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);
    uint8_t *rows = is_deep ? (uint8_t *)out->deep : out->pixels.pixels;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, rows + y * png_get_rowbytes(png, reader->info), NULL);
    png_read_end(png, NULL);
    if (is_deep)
        split_deep_samples(out);
    return TEMPERA_OK;
}

static tempera_status read_or_jump(png_reader *reader, bool keep_16_bits, stored_image *out)
{
    if (setjmp(png_jmpbuf(reader->png)))
        return reader->is_out_of_memory ? TEMPERA_NO_MEMORY
                                        : report_error(reader->report, reader->source->named_at,
                                                       "cannot read the PNG '%s': %s",
                                                       reader->source->name, reader->error);
    TRY(read_header(reader, out));
    TRY(read_pixels(reader, keep_16_bits, out));
    // libpng passes over an ancillary chunk that it has no memory for, such as a profile.
    return status_of_memory(!reader->is_out_of_memory);
}

bool png_has_signature(const image_source *source)
{
    return source->size >= SIGNATURE_SIZE && png_sig_cmp(source->bytes, 0, SIGNATURE_SIZE) == 0;
}

tempera_status png_decode(const image_source *source, bool keep_16_bits, stored_image *out,
                          tempera_report *report)
{
    *out = (stored_image){0};
    if (!png_has_signature(source)) {
        report_error(report, source->named_at, "'%s' is not a PNG file", source->name);
        return report_hint(report, "save or convert the picture as PNG");
    }
    png_reader reader = {.source = source, .report = report};
    reader.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, stop_reading,
                                          ignore_warning, &reader, allocate, release);
    reader.info = reader.png ? png_create_info_struct(reader.png) : NULL;
    tempera_status status =
        reader.info ? read_or_jump(&reader, keep_16_bits, out) : TEMPERA_NO_MEMORY;
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    if (status != TEMPERA_OK)
        stored_image_free(out);
    return status;
}

static tempera_status bitmap_decode_png(const buffer *file, const char *path, source_place named_at,
                                        bitmap *out, tempera_report *report)
{
    image_source source = {(const uint8_t *)file->bytes, file->size, path, named_at};
    stored_image image;
    tempera_status status = png_decode(&source, false, &image, report);
    *out = stored_image_take_pixels(&image);
    return status;
}

tempera_status bitmap_read_png(const char *path, source_place named_at, bitmap *out,
                               tempera_report *report)
{
    *out = (bitmap){0};
    buffer file = {0};
    tempera_status status = file_read(path, BITMAP_LARGEST_FILE, named_at, &file, report);
    if (status == TEMPERA_OK)
        status = bitmap_decode_png(&file, path, named_at, out, report);
    buffer_free(&file);
    return status;
}
