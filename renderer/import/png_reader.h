// Reading PNG files of any colour type and depth, with libpng. Values come back as they are stored.
#pragma once
#include "renderer/import/stored_image.h"

bool png_has_signature(const image_source *source);

/// A broken file is bad input. The caller frees *out, which is empty on failure.
tempera_status png_decode(const image_source *source, bool keep_16_bits, stored_image *out,
                          tempera_report *report);

/// Only the pixels, of a file that the user named at `named_at`. The caller frees out->pixels,
/// which is NULL on failure.
tempera_status bitmap_read_png(const char *path, source_place named_at, bitmap *out,
                               tempera_report *report);
