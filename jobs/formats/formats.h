// What the rows of the format table point to.
#pragma once
#include "jobs/outputs/format.h"

still_encoder encode_as_png, encode_as_svg, encode_as_jpeg, encode_as_bmp, encode_as_tga;
extern const animation_format apng_format, gif_format, mp4_format, webm_format, html_format;
