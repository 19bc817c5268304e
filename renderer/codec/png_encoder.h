// Turns rows of pixels into the bytes of a PNG file. Every function appends to its
// buffer, and can only run out of memory.
#pragma once
#include "base/buffer.h"
#include "renderer/codec/deflate/adler.h"
#include "renderer/image/band_source.h"

/// Working memory. It serves one thread at a time.
typedef struct png_encoder png_encoder;

typedef enum {
    PNG_EFFORT_FAST,
    PNG_EFFORT_USUAL, ///< Through libdeflate. Pictures past PNG_MAX_SMALL_PIXELS are done fast.
    PNG_EFFORT_SMALL, ///< Likewise, but trying several times as long.
} png_effort;

enum {
    PNG_MAX_SMALL_PIXELS = 1 << 26,
    PNG_MAX_STRIPS = 64,
};

/// Borrowed straight RGBA bytes at any alignment: a picture, or a rectangle of one.
typedef struct {
    const uint8_t *pixels;
    ptrdiff_t stride; ///< Bytes from a row to the next; may be negative.
    int32_t width, height;
    bool has_alpha; ///< If not, the fourth bytes are ignored and the file is RGB.
    double dpi;     ///< For the file to record; zero for none.
} png_pixels;

/// *out is NULL on failure.
tempera_status png_encoder_create(png_effort effort, png_encoder **out);

/// Accepts NULL.
void png_encoder_destroy(png_encoder *encoder);

/// A whole file, RGB or RGBA.
tempera_status png_encode(png_encoder *encoder, const band_source *source, buffer *out);

/// Likewise. The bytes depend on the pixels alone, however they are given.
tempera_status png_encode_pixels(png_encoder *encoder, const png_pixels *picture, buffer *out);

/// Likewise, with an encoder that is made for just this picture.
tempera_status png_encode_once(png_effort effort, const png_pixels *picture, buffer *out);

// A file in parts, for several threads or to be written as it comes: png_encode_start, then the
// bytes of every strip in order, then png_encode_end. They are the bytes of png_encode.

/// From 1 to PNG_MAX_STRIPS. A strip has about a million pixels, or more in a huge picture.
uint32_t png_strip_count(const band_source *source, png_effort effort);

tempera_status png_encode_start(const band_source *source, buffer *out);

/// Encodes `count` strips from `first`, and extends *checksum by them. Each call begins the
/// source anew, so fewer calls are a little quicker.
tempera_status png_encode_strips(png_encoder *encoder, const band_source *source, uint32_t first,
                                 uint32_t count, png_checksum *checksum, buffer *out);

/// Takes the checksums of all the strips, joined in order by png_checksum_join.
tempera_status png_encode_end(png_checksum of_all_strips, buffer *out);
