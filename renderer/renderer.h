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
    size_t struct_size;
    bool same_size;        ///< If not, the fields below are zero.
    uint8_t worst_channel; ///< The largest difference in any channel.
    uint64_t pixels;       ///< How many differ by more than the tolerance for a channel.
} tempera_difference;

/// Whether the images match. Two wholly transparent pixels are equal, whatever their colours.
/// `difference` may be NULL.
TEMPERA_API bool tempera_image_matches(const tempera_image *expected, const tempera_image *actual,
                                       const tempera_tolerance *tolerance,
                                       tempera_difference *difference);

/// A list of things to draw, which can be painted into an image or written as SVG. It serves one
/// thread at a time. Everything is copied as it is added.
///
/// Flat shapes are in pixels, from the top left corner with y down, and lie over all that was added
/// before them. Faces are in a right-handed space with y up; those added one after another are
/// sorted by depth. Angles are degrees.
///
/// The first failure sticks until the canvas is cleared, so a program may add freely and check only
/// the status of painting or writing, which also hands on every message.
typedef struct tempera_canvas tempera_canvas;

typedef struct {
    size_t struct_size;
    int32_t width, height;    ///< Pixels; default 1280 by 720.
    tempera_color background; ///< Default transparent.
    bool paints_over;         ///< Paint over an image's contents, in place of the background.
} tempera_canvas_def;

/// The caller owns *out, which is NULL on failure. def is not kept.
TEMPERA_API tempera_status tempera_canvas_create(const tempera_canvas_def *def,
                                                 tempera_canvas **out, tempera_report *report);

/// Accepts NULL.
TEMPERA_API void tempera_canvas_destroy(tempera_canvas *canvas);

/// Forgets what was added, and any failure, but keeps the view and the memory for the next frame.
TEMPERA_API void tempera_canvas_clear(tempera_canvas *canvas);

typedef enum {
    TEMPERA_PERSPECTIVE,
    TEMPERA_ORTHOGRAPHIC,
} tempera_projection;

typedef enum {
    TEMPERA_LIGHT_SOFT, ///< Moves with the camera.
    TEMPERA_LIGHT_NONE,
    TEMPERA_LIGHT_FIXED,
} tempera_light;

typedef enum {
    TEMPERA_SORT_EXACT,    ///< What a ray would meet.
    TEMPERA_SORT_CENTROID, ///< Whole faces, by the depth of their centres.
} tempera_sort;

/// How faces are seen.
typedef struct {
    size_t struct_size;
    tempera_vec3 at;      ///< The camera. If it and look_at are both zero, (0, 0, 10).
    tempera_vec3 look_at; ///< Lands on the picture's centre.
    tempera_vec3 up;      ///< Default +y.
    tempera_projection projection;
    double fov;    ///< For perspective: the vertical angle; default 30.
    double height; ///< For orthographic: the units that the picture's height spans; default 2.
    tempera_light light;
    tempera_vec3 light_from; ///< For a fixed light: the direction toward it.
    double ambient;          ///< For a fixed light: the share that reaches every face.
    tempera_sort sort;
} tempera_view;

/// For the faces added from now on, which lie over earlier ones.
TEMPERA_API tempera_status tempera_canvas_set_view(tempera_canvas *canvas,
                                                   const tempera_view *view);

typedef enum {
    TEMPERA_JOIN_MITER,
    TEMPERA_JOIN_ROUND,
    TEMPERA_JOIN_BEVEL,
} tempera_join;

typedef enum {
    TEMPERA_CAP_BUTT,
    TEMPERA_CAP_ROUND,
    TEMPERA_CAP_SQUARE,
} tempera_cap;

/// Faces take only fill, stroke and stroke_width.
typedef struct {
    size_t struct_size;
    tempera_color fill, stroke; ///< Default none.
    double stroke_width;        ///< Pixels; default 1.
    tempera_join join;
    tempera_cap cap;
    const double *dashes; ///< Up to 8 lengths of dash and gap, as in SVG.
    size_t dash_count;
    double dash_offset;
    double corner_radius; ///< For rects, polygons and lines.
} tempera_style;

/// Three or more corners, convex or not; seen from both sides.
TEMPERA_API tempera_status tempera_canvas_add_face(tempera_canvas *canvas,
                                                   const tempera_vec3 *corners, size_t count,
                                                   const tempera_style *style);

TEMPERA_API tempera_status tempera_canvas_add_circle(tempera_canvas *canvas, tempera_vec2 center,
                                                     double radius, const tempera_style *style);

/// A positive angle turns +x toward +y.
TEMPERA_API tempera_status tempera_canvas_add_rect(tempera_canvas *canvas, tempera_vec2 center,
                                                   tempera_vec2 size, double angle,
                                                   const tempera_style *style);

/// Filled by the nonzero rule.
TEMPERA_API tempera_status tempera_canvas_add_polygon(tempera_canvas *canvas,
                                                      const tempera_vec2 *corners, size_t count,
                                                      const tempera_style *style);

/// An open line through the points, which is stroked and not filled.
TEMPERA_API tempera_status tempera_canvas_add_line(tempera_canvas *canvas,
                                                   const tempera_vec2 *points, size_t count,
                                                   const tempera_style *style);

typedef enum {
    TEMPERA_ALIGN_LEFT,
    TEMPERA_ALIGN_CENTER,
    TEMPERA_ALIGN_RIGHT,
} tempera_align;

typedef enum {
    TEMPERA_VALIGN_BASELINE, ///< Of the first line.
    TEMPERA_VALIGN_TOP,
    TEMPERA_VALIGN_MIDDLE,
    TEMPERA_VALIGN_BOTTOM,
} tempera_valign;

typedef struct {
    size_t struct_size;
    tempera_color color; ///< Default black.
    double size;         ///< Pixels; default 20.
    bool bold, italic;
    tempera_align align;
    tempera_valign valign;
    double angle;
    double wrap; ///< Lines are broken to fit this width; by default only at newlines.
} tempera_text_style;

/// UTF-8 text in DejaVu Sans, where x^{2} and v_{0} are super- and subscripts. `style` may be NULL.
TEMPERA_API tempera_status tempera_canvas_add_text(tempera_canvas *canvas, const char *text,
                                                   tempera_vec2 at,
                                                   const tempera_text_style *style);

/// The image must be of the canvas's size. Bytes between its rows are left alone.
TEMPERA_API tempera_status tempera_canvas_paint(tempera_canvas *canvas, const tempera_image *image,
                                                tempera_report *report);

/// The file appears whole or not at all.
TEMPERA_API tempera_status tempera_canvas_write_svg(tempera_canvas *canvas, const char *path,
                                                    tempera_report *report);

#ifdef __cplusplus
}
#endif
