// A frame in the picture's own pixels, in painting order. The rasterizer and the vector writers
// read nothing else. A zeroed list is empty; display_list_begin reuses a list's memory.
#pragma once
#include "base/array.h"
#include "base/buffer.h"
#include "base/cancel.h"
#include "base/team.h"
#include "base/units.h"
#include "renderer/display/depth_layer.h"
#include "renderer/image/band_source.h"
#include "renderer/image/paint.h"
#include "renderer/path/path.h"
#include "renderer/shading/surface.h"
#include "renderer/text/font/glyph.h"

enum {
    PAINT_LARGEST_SIDE = 32768,
    PAINT_FACE_MARGIN = 4096, ///< No corner of a face lies further outside the picture.
    PAINT_DEEPEST_GROUP = 128,
    PAINT_PRINT_SCALE = 3, ///< For pictures within SVG and PDF: 288 dots an inch.
};

/// The most that a picture of this size can be enlarged, if it may have so many pixels.
static inline double paint_largest_scale(vec2 size, double max_pixels)
{
    return maths_min(sqrt(max_pixels / (size.x * size.y)),
                     PAINT_LARGEST_SIDE / maths_max(size.x, size.y));
}

/// A convex polygon of either winding. The faces of one run share samples, so neighbours leave no
/// seam, even where a corner of one lies on an edge of another.
typedef struct {
    uint32_t first_corner, corner_count;
    tempera_color color;    ///< With a surface, only an estimate, but opaque only if the face is.
    uint32_t facet : 24;    ///< Of the surface's mesh.
    uint32_t faded : 8;     ///< How much of the surface's opacity is taken away, out of 255.
    const surface *surface; ///< Borrowed. NULL for a face of one colour.
} paint_face;

typedef enum {
    PAINT_CIRCLE, ///< Filled with a colour.
    PAINT_FILL,   ///< A path by the nonzero rule.
    PAINT_FILL_EVEN_ODD,
    PAINT_STROKE,
    PAINT_IMAGE,  ///< A fill whose path is the edge of its PAINT_BITMAP.
    PAINT_GLYPHS, ///< Filled together, by the nonzero rule.
} paint_shape_kind;

/// A path in a list's `verbs` and `points`.
typedef struct {
    uint32_t first_verb, verb_count, first_point, point_count;
} path_range;

/// Shapes are blended one over another. Their coordinates are finite but may be of any size. A
/// shape fills one cache line.
typedef struct {
    paint_shape_kind kind;
    tempera_color color; ///< With a source, only the alpha counts.
    box2 bounds;         ///< Holds all that it paints, and meets the picture.
    union {
        struct {
            vec2 center;
            double radius;
        } circle;
        struct {
            path_range path;
            uint32_t source; ///< See paint_shape_source.
            union {
                uint32_t pen;       ///< For a stroke, an index into `pens`.
                uint32_t glyph_run; ///< For glyphs, an index into `glyph_runs`.
            };
        };
    };
} paint_shape;

typedef struct {
    uint32_t first, count; ///< A range of `glyphs`.
    uint32_t text;         ///< An offset into `texts`.
    transform2 placement;  ///< From the space of the glyphs' positions to the picture's pixels.
} paint_glyph_run;

/// The shapes that paint one glyph in colour, so that effects can treat them as a letter.
typedef struct {
    const glyph *shape;
    uint32_t first_shape, end_shape;
    uint32_t glyphs_before; ///< How many of the list's `glyphs` are read before it.
} paint_color_glyph;

/// Runs that are painted as one picture, then clipped and faded.
typedef struct {
    path_range clip;
    bool has_clip, even_odd;
    double opacity;
    box2 bounds;        ///< Holds all that it paints; it may be empty.
    uint32_t first_run; ///< The one that begins it, while it is open.
    uint32_t parent;    ///< The list's `open_group` before it began.
} paint_group;

typedef enum {
    PAINT_RUN_FACES,
    PAINT_RUN_DEPTH_LAYER,
    PAINT_RUN_SHAPES,
    PAINT_RUN_GROUP_BEGIN,
    PAINT_RUN_GROUP_END,
} paint_run_kind;

/// A range of `faces` (farthest first) or of `shapes`; the depth layer `first`; or the start
/// or end of the group `first`.
typedef struct {
    paint_run_kind kind;
    uint32_t first, count;
} paint_run;

typedef struct {
    int32_t width, height;
    tempera_color background;
    const char *title; ///< For screen readers; borrowed, and may be NULL.
    vec2 exact_size;   ///< On paper, in pixels: the width and the height before they were rounded.
    double dpi;        ///< Its pixels in an inch; zero if nobody has said.
    bool is_unbounded; ///< Shapes outside the picture are kept too.
    /// Set by an owner who will only rasterize the list, and kept by display_list_begin.
    bool allows_depth_test;
    cancel_poll cancel; ///< For whatever fills or paints the list. It too is kept.
    thread_team team;   ///< Likewise, for whatever fills it.
    /// If not NULL, the picture to start from in place of the background. It is borrowed, and only
    /// for a list that `allows_depth_test`.
    const band_store *backdrop;
    ARRAY(paint_run) runs;

    ARRAY(paint_face) faces;
    ARRAY(vec2) corners;
    ARRAY(bool) cuts;   ///< For each corner: whether the edge to the next is a cut, not an outline.
    depth_layers depth; ///< Empty unless it `allows_depth_test`.

    ARRAY(paint_shape) shapes;
    ARRAY(uint8_t) verbs;
    ARRAY(vec2) points;
    ARRAY(stroke_pen) pens;
    ARRAY(paint_source) sources; ///< Gradients and images, placed in the picture's pixels.
    ARRAY(paint_glyph_run) glyph_runs;
    ARRAY(placed_glyph) glyphs;
    ARRAY(paint_color_glyph) color_glyphs;
    buffer texts;

    ARRAY(paint_group) groups;
    uint32_t open_group;  ///< The innermost one that has not ended, counted from 1; or zero.
    uint32_t group_depth; ///< How many have not ended.
} display_list;

void display_list_begin(display_list *list, int32_t width, int32_t height,
                        tempera_color background);

/// For shapes that will be moved into a picture later, as a billboard's are.
void display_list_begin_unbounded(display_list *list);
void display_list_free(display_list *list);

static inline box2 display_list_box(const display_list *list)
{
    return (box2){{0, 0}, {list->width, list->height}};
}

/// Its pixels in an inch, which by default are those of CSS.
static inline double display_list_dpi(const display_list *list)
{
    return list->dpi > 0 ? list->dpi : PIXELS_PER_INCH;
}

/// Joins the last run if that is one of faces. `cuts` may be NULL for none.
tempera_status paint_add_face(display_list *list, const vec2 *corners, const bool *cuts,
                              uint32_t count, tempera_color color);

/// For many faces at once. Appends corners and faces that the caller must then fill in, in any
/// order; corners that no face uses are allowed.
tempera_status paint_add_blank_faces(display_list *list, size_t face_count, size_t corner_count);

/// Its clusters, their batches and their triangles are in `depth` already.
tempera_status paint_add_depth_layer(display_list *list, const depth_layer *layer);

// These drop a shape that is invisible, not finite or wholly outside the picture. `placement`
// takes it to the picture's pixels, and magnifies its pen.
tempera_status paint_fill_with(display_list *list, path_view outline, const transform2 *placement,
                               bool even_odd, const paint_source *source);
tempera_status paint_stroke_with(display_list *list, path_view outline, const transform2 *placement,
                                 const stroke_pen *pen, const paint_source *source);

/// Copies the run, but borrows the glyphs' shapes.
tempera_status paint_add_glyphs(display_list *list, const glyph_run *run,
                                const transform2 *placement, const paint_source *source);

/// `placement` starts from the image's pixels. The image is borrowed.
tempera_status paint_add_image(display_list *list, const bitmap *image, const transform2 *placement,
                               double opacity);

// The same, in one colour.
tempera_status paint_add_circle(display_list *list, vec2 center, double radius,
                                tempera_color color);
tempera_status paint_add_fill(display_list *list, path_view outline, const transform2 *placement,
                              bool even_odd, tempera_color color);
tempera_status paint_add_stroke(display_list *list, path_view outline, const transform2 *placement,
                                const stroke_pen *pen, tempera_color color);

/// Adds a shape of another list, through `placement` and with `color` for its own.
tempera_status paint_copy_shape(display_list *list, const display_list *from,
                                const paint_shape *shape, const transform2 *placement,
                                tempera_color color);

typedef struct {
    path_view outline;
    transform2 placement;
    bool even_odd;
} paint_clip;

/// `clip` may be NULL. Groups nest; one deeper than PAINT_DEEPEST_GROUP is bad input.
tempera_status paint_begin_group(display_list *list, const paint_clip *clip, double opacity);

/// Ends the innermost group. If it has no clip and holds only one shape or one group, that is
/// faded in its place.
tempera_status paint_end_group(display_list *list);

/// Adds a run of another list, which is not a depth layer.
tempera_status paint_copy_run(display_list *list, const display_list *from, paint_run run);

static inline path_view display_list_path(const display_list *list, path_range range)
{
    if (!range.verb_count)
        return (path_view){0};
    return (path_view){list->verbs.items + range.first_verb, list->points.items + range.first_point,
                       range.verb_count, range.point_count};
}

/// Not for a circle or glyphs.
static inline path_view paint_shape_path(const display_list *list, const paint_shape *shape)
{
    return display_list_path(list, shape->path);
}

/// Its gradient or image, or NULL if it has one colour. A gradient has two stops or more.
static inline const paint_source *paint_shape_source(const display_list *list,
                                                     const paint_shape *shape)
{
    bool has_source = shape->kind != PAINT_CIRCLE && shape->source;
    return has_source ? &list->sources.items[shape->source - 1] : NULL;
}

static inline glyph_run paint_shape_glyphs(const display_list *list, const paint_shape *shape)
{
    const paint_glyph_run *run = &list->glyph_runs.items[shape->glyph_run];
    return (glyph_run){list->glyphs.items + run->first, run->count, list->texts.bytes + run->text};
}

/// Appends the outline of any shape, in the picture's pixels. For a stroke, it is the pen's path.
void paint_shape_outline(const display_list *list, const paint_shape *shape, path_builder *out);
