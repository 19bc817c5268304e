// The insides of the public canvas.
//
// Flat things go straight into a display list. Things in space gather in a draw list, which goes
// through the pipeline when its world ends. That list is made for pixels, so it may hold depth
// layers; for SVG and PDF, output.c copies it with sorted faces in their place.
#pragma once
#include <tempera/renderer.h>

#include "base/status.h"
#include "renderer/canvas/shared.h"
#include "renderer/codec/png_encoder.h"
#include "renderer/display/paint_arrow.h"
#include "renderer/mesh/primitives.h"
#include "renderer/pipeline.h"
#include "renderer/raster/rasterizer.h"
#include "renderer/text/text.h"

/// What a restore brings back.
typedef struct {
    transform3 place;
    uint32_t group_depth;
} canvas_state;

typedef struct {
    tempera_solid_kind kind;
    round_recipe recipe; ///< Zero for a flat-sided one.
    poly_mesh *mesh;
    bool is_used; ///< Since the canvas was cleared.
} kept_solid;

typedef struct {
    const char *name;
    uint32_t face;
    const font_list *list;
} named_font;

/// The world that a depth layer shows.
typedef struct {
    draw_list *world;
    arena painted; ///< Its memory at that time. What a vector file adds is not needed for long.
} layer_world;

struct tempera_canvas {
    tempera_canvas_def def;
    tempera_status status;
    tempera_report *messages; ///< Kept until there is a caller's report to hand them to.
    display_list list;
    transform3 place;
    ARRAY(canvas_state) saved;

    // What `list` borrows from, until it is cleared.
    ARRAY(shared *) held;
    arena stops;
    ARRAY(draw_list *) worlds; ///< The first `worlds_kept`; the rest are spare.
    size_t worlds_kept;
    ARRAY(layer_world) layer_worlds; ///< One for each of its depth layers.

    world_view view;
    bool has_panel;
    draw_list *world; ///< The one that is gathering, or NULL.
    poly_mesh batch;  ///< Its latest plain faces, which will be one instance.
    ARRAY(kept_solid) solids;

    // Fonts last as long as the typesetter, which knows them by their addresses.
    typesetter setter;
    ARRAY(named_font) fonts;
    arena font_memory;
    installed_fonts *installed; ///< NULL until a name needs them.

    // Working memory.
    pipeline stages;
    path_builder outline;
    arrow_parts arrow;
    display_list vector_list;
    rasterizer *painter;
    png_encoder *encoder; ///< NULL until it is needed.
};

/// Checks it, and fills in its defaults.
tempera_status canvas_read_def(const tempera_canvas_def *given, tempera_canvas_def *out,
                               tempera_report *report);

// Each function below that gives a status makes a failure stick, and gives the first that did.

tempera_status canvas_note(tempera_canvas *canvas, tempera_status status);

/// Likewise, with the message for bad input.
tempera_status canvas_explain(tempera_canvas *canvas, tempera_status status, const char *cause);

static inline tempera_status canvas_require(tempera_canvas *canvas, bool holds, const char *rule)
{
    if (holds)
        return canvas->status;
    tempera_status first = canvas_explain(canvas, TEMPERA_BAD_INPUT, rule);
    return first == TEMPERA_OK ? TEMPERA_BAD_INPUT : first; // It never is, as analyzers cannot see.
}

/// For the status of painting that may begin a group.
tempera_status canvas_explain_nesting(tempera_canvas *canvas, tempera_status status);

/// Reads one of the caller's structs that start with their size.
tempera_status canvas_read(tempera_canvas *canvas, void *ours, size_t size, const void *given);

/// Keeps the thing until the canvas is cleared.
tempera_status canvas_hold(tempera_canvas *canvas, shared *thing);

/// Ends clips and fades until only so many are open.
tempera_status canvas_end_groups(tempera_canvas *canvas, uint32_t depth);

/// The transform as flat things heed it.
static inline transform2 canvas_flat_place(const tempera_canvas *canvas)
{
    const transform3 *place = &canvas->place;
    return (transform2){
        {place->x.x, place->x.y}, {place->y.x, place->y.y}, {place->origin.x, place->origin.y}};
}

static inline bool is_length(double number)
{
    return number >= 0 && isfinite(number);
}

/// For structs of nothing but doubles, so many of each. False for NULL.
static inline bool doubles_are_finite(const void *structs, size_t count, size_t doubles_each)
{
    const double *numbers = structs;
    for (size_t i = 0; numbers && i < count * doubles_each; i++)
        if (!isfinite(numbers[i]))
            return false;
    return numbers;
}

/// For points or transforms.
#define ARE_FINITE(first, count) doubles_are_finite(first, count, sizeof *(first) / sizeof(double))

// world.c

/// Makes `world` ready for one more thing.
tempera_status canvas_continue_world(tempera_canvas *canvas);

/// For the status of adding to `world`.
tempera_status canvas_note_world(tempera_canvas *canvas, tempera_status status);

/// Paints the world that is gathering, if there is one.
tempera_status canvas_end_world(tempera_canvas *canvas);

/// Adds a billboard on a point that is yet to be transformed.
tempera_status canvas_begin_billboard(tempera_canvas *canvas, vec3 at, bool hides,
                                      billboard_sheet *out);

// style.c

/// Checks it, and fills in its defaults.
tempera_status canvas_read_style(tempera_canvas *canvas, const tempera_style *given,
                                 tempera_style *out);
stroke_pen pen_of_style(const tempera_style *style);

/// The gradient, or else the colour.
tempera_status canvas_read_paint(tempera_canvas *canvas, const tempera_gradient *gradient,
                                 tempera_color color, paint_source *out);

/// `out` comes with the shading and the edges that are the default, and `ours` gets a copy of
/// `given`.
tempera_status canvas_read_material(tempera_canvas *canvas, const tempera_material *given,
                                    tempera_material *ours, material *out);

// picture.c

/// Holds the picture.
tempera_status canvas_use_texture(tempera_canvas *canvas, tempera_picture *picture,
                                  const mipmap **out);

// solids.c

/// Frees the meshes that the last frame did not use.
void canvas_age_solids(tempera_canvas *canvas);

// output.c

/// Ends all that is open, and hands on the messages. The list is valid until the canvas changes.
tempera_status canvas_finish(tempera_canvas *canvas, bool is_for_pixels, const display_list **out,
                             tempera_report *report);
