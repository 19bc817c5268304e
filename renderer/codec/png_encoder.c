#include "renderer/codec/png_encoder.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

#include "base/status.h"
#include "renderer/codec/deflate/strip.h"
#include "renderer/codec/png_chunks.h"

enum {
    STRIP_PIXELS = 1 << 20,
    USUAL_LEVEL = 6, ///< Of libdeflate.
    SMALL_LEVEL = 9,
    STREAM_END_SIZE = 6, ///< See make_stream_end.
};

struct png_encoder {
    const png_pixels *pixels; ///< During png_encode_pixels.
    band copied;              ///< Rows of those.
    strip_writer strip;
    buffer stream; ///< The strip in hand.

    // Not for PNG_EFFORT_FAST.
    png_effort effort;
    struct libdeflate_compressor *compressor;
    buffer filtered;
};

/// How a picture is split into strips, which are compressed apart.
typedef struct {
    const band_source *source;
    bool small;
    uint32_t strip_count;
} picture_layout;

tempera_status png_encoder_create(png_effort effort, png_encoder **out)
{
    *out = NULL;
    png_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder)
        return TEMPERA_NO_MEMORY;
    encoder->effort = effort;
    if (effort != PNG_EFFORT_FAST)
        encoder->compressor =
            libdeflate_alloc_compressor(effort == PNG_EFFORT_SMALL ? SMALL_LEVEL : USUAL_LEVEL);
    if (effort != PNG_EFFORT_FAST && !encoder->compressor) {
        png_encoder_destroy(encoder);
        return TEMPERA_NO_MEMORY;
    }
    *out = encoder;
    return TEMPERA_OK;
}

void png_encoder_destroy(png_encoder *encoder)
{
    if (!encoder)
        return;
    band_free(&encoder->copied);
    strip_free(&encoder->strip);
    buffer_free(&encoder->stream);
    libdeflate_free_compressor(encoder->compressor);
    buffer_free(&encoder->filtered);
    free(encoder);
}

static picture_layout layout_of(const band_source *source, png_effort effort)
{
    int64_t area = (int64_t)source->width * source->height;
    int64_t strips = (area + STRIP_PIXELS - 1) / STRIP_PIXELS;
    if (effort != PNG_EFFORT_FAST && area <= PNG_MAX_SMALL_PIXELS)
        return (picture_layout){source, true, 1};
    return (picture_layout){source, false,
                            (uint32_t)(strips < PNG_MAX_STRIPS ? strips : PNG_MAX_STRIPS)};
}

static int32_t first_band(const picture_layout *layout, uint32_t strip)
{
    return band_count_for(layout->source->height) * (int32_t)strip / (int32_t)layout->strip_count;
}

static int32_t rows_in_band(int32_t height, int32_t index)
{
    int32_t left = height - index * BAND_ROWS;
    return left < BAND_ROWS ? left : BAND_ROWS;
}

/// An empty final block with fixed codes (RFC 1951), and the Adler-32 checksum.
static void make_stream_end(png_checksum checksum, uint8_t end[STREAM_END_SIZE])
{
    end[0] = 3;
    end[1] = 0;
    png_save_uint_32(end + 2, png_checksum_value(checksum));
}

/// Ends the whole stream that is in hand, and puts libdeflate's in its place if that is smaller.
static tempera_status shrink_stream(png_encoder *encoder, png_checksum checksum)
{
    buffer *stream = &encoder->stream, *filtered = &encoder->filtered;
    uint8_t end[STREAM_END_SIZE];
    make_stream_end(checksum, end);
    buffer_append(stream, end, sizeof end);
    char *room = buffer_reserve(stream, stream->size);
    TRY(status_of_memory(room && !filtered->failed));
    size_t size = libdeflate_zlib_compress(encoder->compressor, filtered->bytes, filtered->size,
                                           room, stream->size);
    if (size) {
        buffer_clear(stream);
        memcpy(stream->bytes, room, size);
        buffer_commit(stream, size);
    }
    return TEMPERA_OK;
}

/// Replaces the encoder's `stream` with one strip's part of the zlib stream.
static tempera_status compress_strip(png_encoder *encoder, const picture_layout *layout,
                                     uint32_t strip, png_checksum *checksum)
{
    static const uint8_t zlib_header[] = {0x78, 0x01}; // Deflate, a 32 KiB window (RFC 1950).
    const band_source *source = layout->source;
    buffer_clear(&encoder->stream);
    buffer_clear(&encoder->filtered);
    buffer_append(&encoder->stream, zlib_header, strip == 0 ? sizeof zlib_header : 0);
    TRY(status_of_memory(strip_begin(&encoder->strip, source->width, source->has_alpha,
                                     &encoder->stream, layout->small ? &encoder->filtered : NULL)));
    for (int32_t i = first_band(layout, strip), end = first_band(layout, strip + 1); i < end; i++) {
        const band *rows = source->read(source->context, i);
        TRY(status_of_memory(rows));
        strip_add_band(&encoder->strip, rows, rows_in_band(source->height, i));
    }
    if (layout->small)
        return shrink_stream(encoder, strip_end(&encoder->strip));
    png_checksum_join(checksum, strip_end(&encoder->strip));
    return buffer_status(&encoder->stream);
}

uint32_t png_strip_count(const band_source *source, png_effort effort)
{
    return layout_of(source, effort).strip_count;
}

tempera_status png_encode_start(const band_source *source, buffer *out)
{
    TRY(png_append_header(out, source->width, source->height, source->has_alpha));
    return png_append_resolution(out, source->dpi);
}

tempera_status png_encode_strips(png_encoder *encoder, const band_source *source, uint32_t first,
                                 uint32_t count, png_checksum *checksum, buffer *out)
{
    picture_layout layout = layout_of(source, encoder->effort);
    TRY(source->begin(source->context, first_band(&layout, first),
                      first_band(&layout, first + count)));
    for (uint32_t strip = first; strip < first + count; strip++) {
        TRY(compress_strip(encoder, &layout, strip, checksum));
        TRY(png_append_chunk(out, "IDAT", encoder->stream.bytes, encoder->stream.size));
    }
    return TEMPERA_OK;
}

tempera_status png_encode_end(png_checksum of_all_strips, buffer *out)
{
    uint8_t end[STREAM_END_SIZE];
    make_stream_end(of_all_strips, end);
    // A stream that shrink_stream has ended leaves no checksum.
    if (of_all_strips.size)
        TRY(png_append_chunk(out, "IDAT", end, sizeof end));
    return png_append_chunk(out, "IEND", NULL, 0);
}

tempera_status png_encode(png_encoder *encoder, const band_source *source, buffer *out)
{
    png_checksum checksum = {0};
    TRY(png_encode_start(source, out));
    TRY(png_encode_strips(encoder, source, 0, png_strip_count(source, encoder->effort), &checksum,
                          out));
    return png_encode_end(checksum, out);
}

static tempera_status begin_copying(void *context, int32_t first, int32_t end)
{
    (void)first, (void)end;
    png_encoder *encoder = context;
    return status_of_memory(band_resize(&encoder->copied, encoder->pixels->width));
}

static band *copy_band(void *context, int32_t index)
{
    png_encoder *encoder = context;
    const png_pixels *picture = encoder->pixels;
    band_window window = {.row_count = rows_in_band(picture->height, index),
                          .width = picture->width,
                          .stride = picture->stride};
    band_read(&encoder->copied, &window, picture->pixels + picture->stride * index * BAND_ROWS,
              picture->has_alpha ? 0 : PIXEL_ALPHA);
    return &encoder->copied;
}

tempera_status png_encode_pixels(png_encoder *encoder, const png_pixels *picture, buffer *out)
{
    encoder->pixels = picture;
    band_source source = {picture->width, picture->height, picture->has_alpha, begin_copying,
                          copy_band,      encoder,         picture->dpi};
    return png_encode(encoder, &source, out);
}

tempera_status png_encode_once(png_effort effort, const png_pixels *picture, buffer *out)
{
    png_encoder *encoder;
    TRY(png_encoder_create(effort, &encoder));
    tempera_status status = png_encode_pixels(encoder, picture, out);
    png_encoder_destroy(encoder);
    return status;
}
