// A picture as its file stores it, and the steps from there to what a browser would show.
#pragma once
#include "base/report.h"
#include "renderer/image/bitmap.h"

enum {
    BITMAP_LARGEST_SIDE = 32768,
    BITMAP_MAX_PIXELS = 1 << 28,
    BITMAP_LARGEST_FILE = 1 << 30,
};

/// The bytes of a file, or of a part of one.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *name; ///< For messages.
    source_place named_at;
} image_source;

/// What stored values mean. Zeroed, it is sRGB. With a profile, the other fields are zero.
typedef struct {
    uint8_t *profile; ///< ICC.
    size_t profile_size;
    int32_t gamma;        ///< As in PNG's gAMA: the exponent times 100,000. Zero for sRGB's.
    int32_t primaries[8]; ///< As in cHRM: x, y of white, red, green, blue. Zeros for sRGB's.
} color_space;

typedef struct {
    bitmap pixels;  ///< 16 bits are rounded to 8.
    uint16_t *deep; ///< The same pixels in 16 bits, if the file has them and they were asked for.
    color_space space;
    bool has_alpha;  ///< Whether the file has an alpha channel or a transparent colour.
    bool is_cmyk;    ///< The four bytes of a pixel are inks, with 255 for none.
    int orientation; ///< EXIF's, from 2 to 8; anything else is upright.
} stored_image;

/// Bad input past the limits above.
tempera_status stored_image_check_size(const image_source *source, uint64_t width, uint64_t height,
                                       tempera_report *report);

static inline bool color_space_is_srgb(const color_space *space)
{
    return !space->profile && !space->gamma;
}

bool color_space_equal(const color_space *a, const color_space *b);

/// The orientation in an EXIF block, from its TIFF header on; zero if it gives none.
int exif_orientation(const uint8_t *block, size_t size);

/// Converts `pixels` to sRGB. As in a browser, a profile that is broken or does not suit the
/// pixels is ignored, here with a warning.
tempera_status stored_image_to_srgb(stored_image *image, const image_source *source,
                                    tempera_report *report);

/// Turns and mirrors `pixels` as `orientation` says.
tempera_status stored_image_set_upright(stored_image *image);

/// Frees all but `pixels`, which pass to the caller.
bitmap stored_image_take_pixels(stored_image *image);
void stored_image_free(stored_image *image);
