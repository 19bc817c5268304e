// The file formats. A new one is a file in this folder and a row in the table of format.c.
#pragma once
#include "base/file_draft.h"
#include "jobs/pool/picture.h"

typedef struct animation_format animation_format;
typedef struct file_format file_format;

/// Makes a whole file, in image->tools->file unless it has the bytes already.
typedef tempera_status still_encoder(picture *image, int32_t quality, const buffer **out);

struct file_format {
    const char *extension;
    still_encoder *encode;             ///< For a format of one frame,
    const animation_format *animation; ///< or for one of many. PDF is both.
    /// Optional. Writes the bytes of `encode` without holding them all.
    tempera_status (*stream)(picture *image, file_draft *draft);
    bool needs_pixels;
    bool needs_list; ///< It cannot be made from pixels, as sheets are.
    bool is_lossy;   ///< It heeds the job's quality.
    bool loops;      ///< It heeds the job's number of plays.
};

// What the rows of the table point to.
still_encoder encode_as_png, encode_as_svg, encode_as_pdf, encode_as_jpeg, encode_as_bmp,
    encode_as_tga;
extern const animation_format apng_format, gif_format, mp4_format, webm_format, html_format,
    pdf_format;

/// Whether the extension is of a well-known format that Tempera does not write. Such a name was not
/// meant as a folder's.
bool format_is_unwritten(const char *path);

/// By the extension, in any letter case; NULL if that is unknown.
const file_format *format_of_path(const char *path);

/// Writes one picture as a file of a still format.
tempera_status format_write_still(const file_format *format, picture *image, int32_t quality,
                                  const char *path);
