// How faces and lines look. Widths and other lengths on screen are in the view's own pixels.
#pragma once
#include "base/color.h"
#include "renderer/path/outline.h"
#include "renderer/shading/surface.h"

#define MATERIAL_DEFAULT_FILL 0xFF5B8FE8u
#define MATERIAL_DEFAULT_SHADOW 0x50000000u ///< The fill of what shows only shadows.

// What a user may ask for, in a scene or from C.
#define MATERIAL_MAX_GLOSS 1000
#define MATERIAL_MAX_SHININESS 10000
#define MATERIAL_MIN_REPEATS 0.001
#define MATERIAL_MAX_REPEATS 1000000

/// What becomes of the parts of a line that opaque faces hide.
typedef enum {
    HIDDEN_LINES_OMITTED,
    HIDDEN_LINES_DASHED,
    HIDDEN_LINES_SHOWN,
} hidden_line_mode;

/// The edges of a mesh that its outline strokes.
typedef enum {
    OUTLINE_ALL,
    OUTLINE_CREASES,    ///< Creases, open borders and the silhouette.
    OUTLINE_SILHOUETTE, ///< With open borders.
} outline_edges;

/// `fill` and `stroke` carry the item's opacity already.
typedef struct {
    tempera_color fill;      ///< Zero leaves only the outline, and hides nothing.
    bool own_colors;         ///< A mesh's faces keep their own colours, where they have one.
    double opacity;          ///< Multiplies those own colours, and nothing else.
    texture_sampler texture; ///< Multiplies `fill`; not together with `own_colors`.
    mesh_uv repeats;         ///< Multiplies texture coordinates; zero for once.
    shading_mode shading;    ///< A mesh that is not curved is flat in any case.
    surface_display display;
    double gloss, shininess; ///< Zero for no highlight, and for the default exponent.
    bool casts_no_shadow;
    bool unlit;
    bool one_sided; ///< Seen only from where the corners run anticlockwise.
    tempera_color stroke;
    double stroke_width;
    outline_edges edges;
    hidden_line_mode hidden;
} material;

static inline bool material_is_filled(const material *look)
{
    return color_alpha(look->fill) || (look->own_colors && look->opacity > 0);
}

static inline bool material_is_stroked(const material *look)
{
    return color_alpha(look->stroke) && look->stroke_width > 0;
}

/// The texture takes the place of its colours.
static inline void material_set_texture(material *look, texture_sampler texture, vec2 repeats)
{
    look->texture = texture;
    look->repeats = (mesh_uv){(float)repeats.x, (float)repeats.y};
    look->fill = color_fade(0xFFFFFFFF, look->opacity);
    look->own_colors = false;
}

typedef struct {
    tempera_color color;
    stroke_pen pen;
    bool closed;
    double trim_start, trim_end; ///< Fractions of its length in space left off at either end.
    double start_head, end_head; ///< Lengths of arrowheads; zero for none.
    hidden_line_mode hidden;
} line_style;
