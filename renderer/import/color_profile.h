// Converts a picture's colours from its own profile to sRGB, through Little CMS.
#pragma once
#include "renderer/import/stored_image.h"

/// TEMPERA_BAD_INPUT, with the pixels unchanged, if the profile is broken or is for other pixels.
/// The fourth byte of each pixel is left as it is.
tempera_status color_profile_apply(stored_image *image);
