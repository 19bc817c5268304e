/// Drawing with no scene file, and reading, writing and comparing pictures.
#pragma once
#include <tempera/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Rows of red, green, blue and straight alpha bytes, in memory that is the caller's.
typedef struct {
    uint8_t *pixels; ///< The top row's first byte.
    int32_t width, height;
    ptrdiff_t stride; ///< Bytes from a row to the one below, of either sign; zero for 4 * width.
} tempera_image;

/// Reads a PNG of any colour type, with its values as stored; 16 bits are rounded to 8. Release
/// *out, which is zeroed on failure, with tempera_image_free.
TEMPERA_API tempera_status tempera_image_read_png(const char *path, tempera_image *out,
                                                  tempera_report *report);

/// Only for an image that the library allocated. Zeroes it; accepts NULL.
TEMPERA_API void tempera_image_free(tempera_image *image);

/// The file appears whole or not at all.
TEMPERA_API tempera_status tempera_image_write_png(const tempera_image *image, const char *path,
                                                   tempera_report *report);

/// How far two images may differ and still match. NULL or zeroes ask for exact equality.
typedef struct {
    size_t struct_size;
    uint8_t channel; ///< A pixel differs if any of its channels is off by more than this.
    uint64_t pixels; ///< So many pixels may differ.
} tempera_tolerance;

typedef struct {
    size_t struct_size;    ///< Set by the caller.
    bool same_size;        ///< If not, the fields below are zero.
    uint8_t worst_channel; ///< The largest difference in any channel.
    uint64_t pixels;       ///< How many differ by more than the tolerance for a channel.
} tempera_difference;

/// Whether the images match. Two wholly transparent pixels are equal, whatever their colours.
/// `difference` may be NULL.
TEMPERA_API bool tempera_image_matches(const tempera_image *expected, const tempera_image *actual,
                                       const tempera_tolerance *tolerance,
                                       tempera_difference *difference);

#ifdef __cplusplus
}
#endif
