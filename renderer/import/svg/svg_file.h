// Reading an SVG file as a list of things to paint, which stay vectors at any size. What it cannot
// draw is an error; nothing is fetched, and no script is run.
#pragma once
#include "base/arena.h"
#include "base/report.h"
#include "renderer/display/display_list.h"
#include "renderer/text/text.h"

enum {
    SVG_LARGEST_FILE = 128 << 20
};

typedef enum {
    SVG_FILL,
    SVG_STROKE,
    SVG_IMAGE,
    SVG_BEGIN_GROUP, ///< Its outline, if it `clips`, is the clip.
    SVG_END_GROUP,
} svg_step_kind;

typedef struct {
    svg_step_kind kind;
    bool even_odd, clips;
    bool takes_ink; ///< The file leaves its colour to the caller, as with `currentColor`.
    path_view outline;
    transform2 place;   ///< From the outline's space to the picture's.
    paint_source paint; ///< Of a group, only the alpha counts.
    const stroke_pen *pen;
    const text_block *glyphs; ///< If the outline of a fill is theirs, they are painted instead.
} svg_step;

/// It never changes once it is read, so threads may share it. Zeroed, it is empty.
typedef struct {
    vec2 size; ///< In pixels, of which an inch has 96.
    ARRAY(svg_step) steps;
    ARRAY(bitmap *) images;
    typesetter setter;                    ///< It owns the glyphs' shapes.
    font_list fonts[FONT_BUILT_IN_COUNT]; ///< The typesetter tells lists apart by their addresses.
    arena pool;
} svg_picture;

typedef struct {
    source_text source; ///< Its name is its path.
    tempera_report *report;
    /// Told of each further file, such as a linked picture, before it is read. May be NULL.
    tempera_status (*note_input)(void *context, const char *path);
    void *context;
} svg_file;

/// Fills an empty picture. The caller frees it, on failure too.
tempera_status svg_file_read(const svg_file *file, svg_picture *out);
void svg_picture_free(svg_picture *picture);

/// `placement` starts from the picture's pixels. The list borrows from the picture. Bad input, with
/// no message, means that the list's groups nest too deep.
tempera_status svg_picture_paint(const svg_picture *picture, display_list *list,
                                 const transform2 *placement, tempera_color ink, double opacity);
