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

// Meshes and pictures are made once and never change, so any number of canvases and threads may
// draw them. A canvas holds on to those that it has drawn, so you may destroy them at any time.

/// A picture to draw, or to use as a texture.
typedef struct tempera_picture tempera_picture;

typedef struct {
    size_t struct_size;
    const char *path;           ///< Either a PNG, JPEG or SVG file,
    const tempera_image *image; ///< or pixels, which are copied.
    tempera_color ink;          ///< For what an SVG file leaves uncoloured; default black.
} tempera_picture_def;

/// The caller owns *out, which is NULL on failure. def is not kept.
TEMPERA_API tempera_status tempera_picture_create(const tempera_picture_def *def,
                                                  tempera_picture **out, tempera_report *report);

/// Accepts NULL.
TEMPERA_API void tempera_picture_destroy(tempera_picture *picture);

/// In its own pixels.
TEMPERA_API tempera_vec2 tempera_picture_size(const tempera_picture *picture);

/// A model: faces, and perhaps lines and dots.
typedef struct tempera_mesh tempera_mesh;

typedef struct {
    size_t struct_size;
    const char *path; ///< Either a glTF, GLB, 3MF, OBJ, STL or PLY file, or the arrays below.

    const tempera_vec3 *vertices;
    size_t vertex_count;
    /// The vertices of each face in turn, from 0, anticlockwise as seen from outside. With none,
    /// each vertex is a dot.
    const uint32_t *indices;
    size_t index_count;
    /// How many indices each face takes, which must use them all; 2 make a line. Default: 3 each.
    const uint32_t *face_sizes;
    size_t face_count; ///< Needed only with face_sizes.

    // Optional, one for each vertex.
    const tempera_vec3 *normals; ///< Default: the mean of the faces around, up to any crease.
    const tempera_vec2 *uvs;     ///< From (0, 0) at a texture's bottom left to (1, 1).
    const tempera_color *colors;
    const tempera_color *face_colors; ///< Or one for each face.

    double crease; ///< Faces that turn by more than this meet at a sharp edge; default 28 degrees.
    double fit;    ///< If not zero, it is centred on the origin and its longest side made so long.
    bool skips_textures; ///< Those that the file names are not read.
} tempera_mesh_def;

/// The caller owns *out, which is NULL on failure. def and its arrays are not kept.
TEMPERA_API tempera_status tempera_mesh_create(const tempera_mesh_def *def, tempera_mesh **out,
                                               tempera_report *report);

/// Accepts NULL.
TEMPERA_API void tempera_mesh_destroy(tempera_mesh *mesh);

/// The corners of the box that holds it, after `fit`.
TEMPERA_API void tempera_mesh_bounds(const tempera_mesh *mesh, tempera_vec3 *low,
                                     tempera_vec3 *high);

/// The name of one of a glTF file's animations, which may be empty; NULL past the last. It lasts as
/// long as the mesh. `seconds`, which may be NULL, gets its length.
TEMPERA_API const char *tempera_mesh_animation(const tempera_mesh *mesh, size_t index,
                                               double *seconds);

/// Another mesh: this one at a moment of that animation, which stands still before its start and
/// after its end. The caller owns *out, which is NULL on failure.
TEMPERA_API tempera_status tempera_mesh_pose(tempera_mesh *mesh, size_t animation, double seconds,
                                             tempera_mesh **out, tempera_report *report);

/// A list of things to draw, which can be painted into an image or written as PNG, SVG or PDF. It
/// serves one thread at a time. Nothing that you pass needs to outlive the call.
///
/// Flat things are in pixels, from the top left corner with y down, and lie over all that was added
/// before them. Things in space are right-handed with y up; those added one after another form one
/// world, in which they hide and shadow each other. Angles are degrees.
///
/// The first failure sticks until the canvas is cleared, so a program may add freely and check only
/// the status of painting or writing, which also hands on every message.
typedef struct tempera_canvas tempera_canvas;

typedef struct {
    size_t struct_size;
    int32_t width, height;    ///< Pixels; default 1280 by 720.
    tempera_color background; ///< Default transparent.
    bool paints_over;         ///< Paint over an image's contents, in place of the background.
    double dpi;               ///< Pixels in an inch, which files record; by default a PDF has 96.
} tempera_canvas_def;

/// The caller owns *out, which is NULL on failure. def is not kept.
TEMPERA_API tempera_status tempera_canvas_create(const tempera_canvas_def *def,
                                                 tempera_canvas **out, tempera_report *report);

/// Accepts NULL.
TEMPERA_API void tempera_canvas_destroy(tempera_canvas *canvas);

/// Forgets what was added, the transform and any failure, but keeps the view and the memory for the
/// next frame.
TEMPERA_API void tempera_canvas_clear(tempera_canvas *canvas);

// Transforms, clips and fades apply to what is added after them, until a restore. As in Cairo, the
// latest transform acts on a thing first. Flat things heed only x and y, and their strokes and text
// grow with them; in space, widths and letters keep their size in pixels.

TEMPERA_API tempera_status tempera_canvas_save(tempera_canvas *canvas);

/// Undoes the transforms, and ends the clips and fades, since the matching save.
TEMPERA_API tempera_status tempera_canvas_restore(tempera_canvas *canvas);

TEMPERA_API tempera_status tempera_canvas_translate(tempera_canvas *canvas, tempera_vec3 by);

/// Anticlockwise as seen from the end of the axis. About +z, it turns +x toward +y.
TEMPERA_API tempera_status tempera_canvas_rotate(tempera_canvas *canvas, tempera_vec3 axis,
                                                 double angle);

TEMPERA_API tempera_status tempera_canvas_scale(tempera_canvas *canvas, tempera_vec3 by);

/// An affine map, as the columns of its matrix: where the three axes and the origin go.
typedef struct {
    tempera_vec3 x, y, z, origin;
} tempera_transform;

TEMPERA_API tempera_status tempera_canvas_transform(tempera_canvas *canvas,
                                                    const tempera_transform *map);

/// A flat outline.
typedef struct {
    size_t struct_size;
    /// SVG's path data, as in "M 0 0 h 40 a 20 20 0 0 1 0 40 z". With `points`, it is only the
    /// letters M, L, Q, C and Z, which take 1, 1, 2, 3 and none of them, as in "MLCZ".
    const char *data;
    const tempera_vec2 *points;
    size_t point_count;
    bool even_odd; ///< The rule for its inside; default nonzero.
} tempera_path;

// Clips and fades nest up to 128 deep. Each ends a world, and painting or writing ends them all.

/// Shows only what is inside the path.
TEMPERA_API tempera_status tempera_canvas_clip(tempera_canvas *canvas, const tempera_path *path);

/// Fades what follows as one picture. The opacity is clamped between 0 and 1, as easings overshoot.
TEMPERA_API tempera_status tempera_canvas_fade(tempera_canvas *canvas, double opacity);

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

typedef struct {
    size_t struct_size;
    tempera_vec3 from; ///< The direction toward it; or, if it `is_point`, its place.
    bool is_point;
    tempera_color color; ///< Default white. Its alpha dims it.
    double strength;     ///< Default 1, at which a face that looks at it has its own colour.
    double reach;        ///< Where a point light has half its strength; default: it does not fade.
    bool shadows;        ///< Whether opaque faces cast any.
    double softness;     ///< Its width in degrees, up to 60, which blurs them.
} tempera_light_source;

/// How a world is seen. Transforms do not move it.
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
    double ambient;          ///< For it or `lights`: the share that reaches every face.
    tempera_sort sort;
    const tempera_light_source *lights; ///< Up to 8, in place of `light`.
    size_t light_count;
    /// The top left corner and the size, in pixels, of a panel to draw in; default: the canvas.
    tempera_vec2 panel_corner, panel_size;
} tempera_view;

/// Begins a new world, which lies over earlier ones.
TEMPERA_API tempera_status tempera_canvas_set_view(tempera_canvas *canvas,
                                                   const tempera_view *view);

typedef struct {
    double offset; ///< From 0 to 1.
    tempera_color color;
} tempera_stop;

/// What a gradient or a texture shows beyond its ends.
typedef enum {
    TEMPERA_EXTEND_DEFAULT, ///< A gradient is clamped, and a texture repeats.
    TEMPERA_EXTEND_REPEAT,
    TEMPERA_EXTEND_MIRROR,
    TEMPERA_EXTEND_CLAMP,
} tempera_extend;

/// In the same coordinates as the thing that it paints. Offset 0 is at `from`.
typedef struct {
    size_t struct_size;
    const tempera_stop *stops; ///< One or more, whose offsets never fall.
    size_t stop_count;
    tempera_vec2 from;
    tempera_vec2 to; ///< Offset 1 is here; or, with a radius, on the circle about here.
    double radius;   ///< Zero for a linear gradient.
    tempera_extend extend;
} tempera_gradient;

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

typedef enum {
    TEMPERA_HEAD_NONE,
    TEMPERA_HEAD_START,
    TEMPERA_HEAD_END,
    TEMPERA_HEAD_BOTH,
} tempera_head;

/// What becomes of lines and dots where opaque faces lie before them.
typedef enum {
    TEMPERA_BEHIND_HIDE,
    TEMPERA_BEHIND_DASH, ///< A dot is shown.
    TEMPERA_BEHIND_SHOW,
} tempera_behind;

/// Faces take only fill, stroke, stroke_width and behind.
typedef struct {
    size_t struct_size;
    tempera_color fill, stroke; ///< Default none.
    double stroke_width;        ///< Pixels; default 1.
    tempera_join join;
    tempera_cap cap;
    const double *dashes; ///< Up to 8 lengths of dash and gap, as in SVG.
    size_t dash_count;
    double dash_offset;
    double corner_radius; ///< For flat rects, polygons and lines.
    const tempera_gradient *fill_gradient,
        *stroke_gradient;  ///< For flat things, in place of those.
    tempera_head head;     ///< Arrowheads, for lines and paths.
    double head_size;      ///< Their length in pixels; by default it suits the stroke.
    tempera_behind behind; ///< For things in space.
} tempera_style;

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

TEMPERA_API tempera_status tempera_canvas_add_path(tempera_canvas *canvas, const tempera_path *path,
                                                   const tempera_style *style);

/// A side of zero keeps the picture's proportions, and two its size. An SVG stays vectors.
TEMPERA_API tempera_status tempera_canvas_add_picture(tempera_canvas *canvas,
                                                      tempera_picture *picture, tempera_vec2 center,
                                                      tempera_vec2 size);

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

typedef enum {
    /// x^{2} and v_{0} are scripts, $...$ is a formula, and \textbf{...} and its kin are spans.
    TEMPERA_SYNTAX_MARKUP,
    TEMPERA_SYNTAX_PLAIN, ///< Every character stands for itself.
    TEMPERA_SYNTAX_TEX,   ///< The whole text is a formula, set in display style.
} tempera_syntax;

typedef struct {
    size_t struct_size;
    tempera_color color; ///< Default black.
    double size;         ///< Pixels; default 20.
    bool bold, italic;
    tempera_align align;
    tempera_valign valign;
    double angle;
    double wrap; ///< Lines are broken to fit this width; by default only at newlines.
    tempera_syntax syntax;
    /// "sans", which is the default, "serif", "mono" or "Latin Modern", which are built in; an
    /// installed family; or a TrueType or OpenType file. A canvas reads each only once.
    const char *font;
    uint32_t font_face;   ///< Which font of a collection (.ttc), from 0.
    uint32_t weight;      ///< In place of `bold`: up to 1000, with 400 regular and 700 bold.
    const char *language; ///< Such as "sr", for fonts whose letters depend on it.
    double line_height;   ///< In multiples of the size; default 1.25.
    const tempera_gradient *gradient; ///< In place of the colour.
    tempera_color halo;               ///< A border that keeps the letters legible; default none.
    tempera_vec2 offset;              ///< Pixels from its place.
    bool hides;                       ///< A label vanishes while a face lies before its point.
} tempera_text_style;

/// The text is UTF-8. `style` may be NULL.
TEMPERA_API tempera_status tempera_canvas_add_text(tempera_canvas *canvas, const char *text,
                                                   tempera_vec2 at,
                                                   const tempera_text_style *style);

/// The corners of the box that the text would take about (0, 0), before its angle and offset. They
/// are zero on failure, which sticks like any other.
TEMPERA_API tempera_status tempera_canvas_measure_text(tempera_canvas *canvas, const char *text,
                                                       const tempera_text_style *style,
                                                       tempera_vec2 *low, tempera_vec2 *high);

typedef enum {
    TEMPERA_SHADING_DEFAULT, ///< Smooth, except on a solid whose `sides` are given.
    TEMPERA_SHADING_FLAT,
    TEMPERA_SHADING_SMOOTH,  ///< Lit at each pixel (Phong).
    TEMPERA_SHADING_CORNERS, ///< Lit at the corners, and blended (Gouraud).
} tempera_shading;

/// The edges that a material's stroke outlines.
typedef enum {
    TEMPERA_EDGES_DEFAULT, ///< All on a flat-sided solid, and otherwise creases.
    TEMPERA_EDGES_ALL,
    TEMPERA_EDGES_CREASES, ///< With the silhouette.
    TEMPERA_EDGES_SILHOUETTE,
} tempera_edges;

typedef enum {
    TEMPERA_SHOW_COLOR,
    TEMPERA_SHOW_NORMALS,
    TEMPERA_SHOW_DEPTH,
    TEMPERA_SHOW_SHADOWS, ///< Only the shadows that fall on it, in its fill.
    TEMPERA_SHOW_EDGES,   ///< Only its stroke; the faces hide nothing.
} tempera_show;

/// How a mesh or a solid looks. NULL asks for all the defaults.
typedef struct {
    size_t struct_size;
    tempera_color fill;   ///< Default: a mesh's own colours and textures, or else blue.
    tempera_color stroke; ///< Of its outline; default none.
    double stroke_width;  ///< Pixels; default 1, or 2 for a mesh's own lines.
    double transparency;  ///< Clamped between 0, which is opaque, and 1.
    double gloss;         ///< The strength of its highlight, where 1 adds full white.
    double shininess;     ///< How tight that is: Blinn's exponent, from 1 to 10,000; default 32.
    tempera_picture *texture; ///< In place of its colours. Not an SVG.
    tempera_vec2 tiles;       ///< How many times that repeats, across and up; default 1.
    tempera_extend extend;
    bool pixelated; ///< The texture's pixels stay square when it is enlarged.
    bool unlit;
    bool casts_no_shadow;
    tempera_shading shading;
    tempera_edges edges;
    tempera_behind behind;
    tempera_show show;
    double dot_radius; ///< Of a mesh's dots, in pixels; by default it suits their number.
} tempera_material;

TEMPERA_API tempera_status tempera_canvas_add_mesh(tempera_canvas *canvas, tempera_mesh *mesh,
                                                   const tempera_material *material);

/// Beside each are the fields of tempera_solid that give its size.
typedef enum {
    TEMPERA_SOLID_BOX,         ///< size
    TEMPERA_SOLID_SPHERE,      ///< radius
    TEMPERA_SOLID_CYLINDER,    ///< radius, height
    TEMPERA_SOLID_CONE,        ///< radius, height, top_radius
    TEMPERA_SOLID_TORUS,       ///< radius, tube_radius
    TEMPERA_SOLID_PRISM,       ///< points, which are in x and y, and height, which is along z
    TEMPERA_SOLID_TETRAHEDRON, ///< For this and the rest: radius, from the centre to the corners.
    TEMPERA_SOLID_HEXAHEDRON,
    TEMPERA_SOLID_OCTAHEDRON,
    TEMPERA_SOLID_DODECAHEDRON,
    TEMPERA_SOLID_ICOSAHEDRON,
} tempera_solid_kind;

/// Its size, radius and height have no defaults: at zero it is flat, or not there.
typedef struct {
    size_t struct_size;
    tempera_solid_kind kind;
    tempera_vec3 center;
    tempera_vec3 size;
    double radius, height;
    double top_radius;
    double tube_radius;         ///< Default 0.35 of the radius.
    const tempera_vec2 *points; ///< Three or more corners, convex or not.
    size_t point_count;
    tempera_vec3 axis; ///< Where its +y is turned to. The round ones stand along that.
    uint32_t sides;    ///< From 3 to 1024 for a circle; default: enough to look round.
} tempera_solid;

TEMPERA_API tempera_status tempera_canvas_add_solid(tempera_canvas *canvas,
                                                    const tempera_solid *solid,
                                                    const tempera_material *material);

/// Three or more corners, convex or not; seen from both sides. Many faces are much quicker to draw
/// as a mesh.
TEMPERA_API tempera_status tempera_canvas_add_face(tempera_canvas *canvas,
                                                   const tempera_vec3 *corners, size_t count,
                                                   const tempera_style *style);

/// A line through two or more points in space, in the style's stroke.
TEMPERA_API tempera_status tempera_canvas_add_line3(tempera_canvas *canvas,
                                                    const tempera_vec3 *points, size_t count,
                                                    const tempera_style *style);

/// A disc on a point in space, whose radius is in pixels.
TEMPERA_API tempera_status tempera_canvas_add_dot(tempera_canvas *canvas, tempera_vec3 at,
                                                  double radius, const tempera_style *style);

/// Upright text on a point in space. Its gradient is in pixels from there.
TEMPERA_API tempera_status tempera_canvas_add_label(tempera_canvas *canvas, const char *text,
                                                    tempera_vec3 at,
                                                    const tempera_text_style *style);

/// The image must be of the canvas's size. Bytes between its rows are left alone.
TEMPERA_API tempera_status tempera_canvas_paint(tempera_canvas *canvas, const tempera_image *image,
                                                tempera_report *report);

typedef enum {
    TEMPERA_FORMAT_PNG,
    TEMPERA_FORMAT_SVG,
    TEMPERA_FORMAT_PDF,
} tempera_format;

/// A whole file in memory, followed by a zero byte that *size leaves out. Release *bytes, which is
/// NULL on failure, with tempera_free.
TEMPERA_API tempera_status tempera_canvas_encode(tempera_canvas *canvas, tempera_format format,
                                                 uint8_t **bytes, size_t *size,
                                                 tempera_report *report);

/// The name ends in .png, .svg or .pdf. The file appears whole or not at all. For other formats and
/// for animations, see tempera_render_canvas in <tempera/jobs.h>.
TEMPERA_API tempera_status tempera_canvas_write(tempera_canvas *canvas, const char *path,
                                                tempera_report *report);

/// Likewise as SVG, whatever the name.
TEMPERA_API tempera_status tempera_canvas_write_svg(tempera_canvas *canvas, const char *path,
                                                    tempera_report *report);

#ifdef __cplusplus
}
#endif
