// Paths and text that lie flat in the world. The overlay's own kind paints into a display list, and
// each shape of that is cut into trapezoids, which become faces like any others.
#include "renderer/display/effects.h"
#include "renderer/path/path_measure.h"
#include "renderer/path/stroke.h"
#include "renderer/path/trapezoids.h"
#include "scenes/eval/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/overlay/kinds.h"
#include "scenes/items/overlay/path.h"
#include "scenes/items/world/kinds.h"
#include "scenes/items/world/looks.h"
#include "scenes/model/layout_keys.h"

static const key_spec pixels_key = {
    "pixels", KEY_NUMBER, KEY_POSITIVE, "100",
    .help = "How many of the pixels in its other keys make one unit of the world."};

#define DRAWING_KEYS &pixels_key, &look_lit_key, &look_shadow_key

/// In the picture's pixels: how far a curve's chords may stray, before rounding to a power of two.
static const double FLATNESS = 0.05;

/// The finest and coarsest tolerances, as fractions of the drawing's size.
static const double FINEST = 1e-6, COARSEST = 1e-2;

enum {
    GRID_STEPS = 4,      ///< Heights are rounded to this many parts of the tolerance.
    GRADIENT_CELLS = 32, ///< Along a gradient. Its colours are exact at their corners.
};

/// All that settles one shape's mesh, which is in the display list's pixels.
typedef struct {
    path_view outline;
    const stroke_pen *pen;      ///< NULL for a fill.
    const paint_source *source; ///< NULL for one colour, which the material gives.
    bool even_odd;
    double tolerance;
} shape_recipe;

static vec2 point_within(const trapezoid *piece, double across, double down)
{
    return vec2_mix(vec2_mix(piece->corners[0], piece->corners[1], across),
                    vec2_mix(piece->corners[3], piece->corners[2], across), down);
}

/// Scenes' gradients do not repeat.
static tempera_color color_at(const paint_source *gradient, vec2 point)
{
    double offset = gradient_offset_at(gradient, point);
    uint32_t next = 0;
    while (next < gradient->stop_count && gradient->stops[next].offset <= offset)
        next++;
    gradient_stop from = gradient_padded_stop(gradient, next);
    gradient_stop to = gradient_padded_stop(gradient, next + 1);
    return color_mix(from.color, to.color,
                     maths_clamp((offset - from.offset) / (to.offset - from.offset), 0, 1));
}

/// The part of a trapezoid within `part`, which is in fractions of it.
static tempera_status add_cell(poly_mesh *mesh, const trapezoid *piece, box2 part,
                               const paint_source *gradient, const transform2 *lookup)
{
    vec2 fractions[4];
    path_of_box(part, fractions);
    uint32_t corners[4];
    tempera_color colors[4] = {0};
    for (int i = 0; i < 4; i++) {
        vec2 point = point_within(piece, fractions[i].x, fractions[i].y);
        corners[i] = (uint32_t)mesh->vertices.count;
        TRY(mesh_add_vertex(mesh, (vec3){point.x, point.y, 0}));
        if (gradient)
            colors[i] = mesh_own_color(color_at(gradient, transform2_point(lookup, point)));
    }
    return mesh_add_face_def(mesh,
                             &(mesh_face_def){corners, 4, .colors = gradient ? colors : NULL});
}

/// How many cells it takes to follow a gradient along the longer of two steps.
static uint32_t cells_along(const transform2 *lookup, vec2 a, vec2 b)
{
    double length = maths_max(vec2_length(transform2_direction(lookup, a)),
                              vec2_length(transform2_direction(lookup, b)));
    return (uint32_t)maths_clamp(ceil(length * GRADIENT_CELLS), 1, 2 * GRADIENT_CELLS);
}

static tempera_status add_trapezoid(poly_mesh *mesh, const trapezoid *piece,
                                    const paint_source *gradient)
{
    transform2 lookup = {0};
    if (gradient)
        transform2_invert(&gradient->placement, &lookup);
    if (gradient && gradient->kind == PAINT_LINEAR_GRADIENT)
        lookup.x.y = lookup.y.y = 0;
    const vec2 *at = piece->corners;
    double columns = cells_along(&lookup, vec2_sub(at[1], at[0]), vec2_sub(at[2], at[3]));
    double rows = cells_along(&lookup, vec2_sub(at[3], at[0]), vec2_sub(at[2], at[1]));
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            box2 part = {{column / columns, row / rows},
                         {(column + 1) / columns, (row + 1) / rows}};
            TRY(add_cell(mesh, piece, part, gradient, &lookup));
        }
    }
    return TEMPERA_OK;
}

static tempera_status build_shape(const void *context, void *mesh, size_t *face_count)
{
    const shape_recipe *recipe = context;
    stroker strokes = {0};
    contour_set polygons = {0};
    trapezoid_list pieces = {0};
    tempera_status status =
        recipe->pen
            ? stroke_path(&strokes, recipe->outline, recipe->pen, recipe->tolerance,
                          FLATTEN_EVERYWHERE, &polygons)
            : flatten_path(recipe->outline, recipe->tolerance, FLATTEN_EVERYWHERE, &polygons);
    if (status == TEMPERA_OK)
        status =
            trapezoids_add(&pieces, &polygons, recipe->even_odd, recipe->tolerance / GRID_STEPS);
    for (size_t i = 0; status == TEMPERA_OK && i < pieces.count; i++) {
        status = add_trapezoid(mesh, &pieces.items[i], recipe->source);
        *face_count = ((poly_mesh *)mesh)->faces.count;
        status = *face_count > DRAW_MAX_FACES ? TEMPERA_BAD_INPUT : status;
    }
    stroker_free(&strokes);
    contour_set_free(&polygons);
    ARRAY_FREE(&pieces);
    return status == TEMPERA_OK ? mesh_finish(mesh) : status;
}

typedef struct {
    display_list shapes, whole; ///< What shows, and all of a text that is being written on.
    path_builder outline, scratch[2];
    ARRAY(double) key;
} drawing_memory;

static void release_memory(void *tool)
{
    drawing_memory *memory = tool;
    display_list_free(&memory->shapes);
    display_list_free(&memory->whole);
    path_free(&memory->outline);
    path_free(&memory->scratch[0]);
    path_free(&memory->scratch[1]);
    ARRAY_FREE(&memory->key);
}

/// Lists the recipe's numbers. False if memory ran out.
static bool write_key(drawing_memory *memory, const shape_recipe *recipe)
{
    const stroke_pen pen = recipe->pen ? *recipe->pen : (stroke_pen){0};
    const paint_source source = recipe->source ? *recipe->source : (paint_source){0};
    const transform2 *map = &source.placement;
    path_view outline = recipe->outline;
    const double fixed[] = {
        recipe->tolerance, recipe->even_odd, pen.width,       pen.join,
        pen.cap,           pen.dash_count,   pen.dash_offset, source.kind,
        source.stop_count, map->x.x,         map->x.y,        map->y.x,
        map->y.y,          map->origin.x,    map->origin.y,   (double)outline.verb_count};
    size_t count = COUNT_OF(fixed) + pen.dash_count + outline.verb_count +
                   2 * (source.stop_count + outline.point_count);
    if (!ARRAY_RESIZE(&memory->key, count))
        return false;
    double *next = mempcpy(memory->key.items, fixed, sizeof fixed);
    next = mempcpy(next, pen.dashes, pen.dash_count * sizeof *next);
    for (uint32_t i = 0; i < source.stop_count; i++) {
        *next++ = source.stops[i].offset;
        *next++ = source.stops[i].color;
    }
    for (size_t i = 0; i < outline.verb_count; i++)
        *next++ = outline.verbs[i];
    memcpy(next, outline.points, outline.point_count * sizeof(vec2));
    return true;
}

/// A power of two, so that the cached mesh serves while the camera moves.
static double tolerance_for(const draw_list *world, const transform3 *place, box2 bounds)
{
    vec2 middle = box2_center(bounds);
    double size = vec2_length(box2_size(bounds));
    double stretch = maths_max(vec3_length(place->x), vec3_length(place->y));
    double pixels = draw_list_pixels_per_unit(
        world, transform3_point(place, (vec3){middle.x, middle.y, 0}), stretch * size / 2);
    int exponent;
    frexp(maths_clamp(FLATNESS / (stretch * pixels), size * FINEST, size * COARSEST), &exponent);
    return ldexp(0.5, exponent);
}

static tempera_status add_shape(item_context *context, drawing_memory *memory,
                                const paint_shape *shape, const transform3 *place, material look)
{
    static const cached_kind kind = {sizeof(poly_mesh), build_shape, release_mesh};
    const display_list *list = &memory->shapes;
    draw_list *world = item_draw_list(context);
    if (shape->kind == PAINT_IMAGE)
        return key_error(context, &pixels_key,
                         "a picture, such as an emoji, cannot lie in the world");
    path_clear(&memory->outline);
    paint_shape_outline(list, shape, &memory->outline);
    shape_recipe recipe = {path_of(&memory->outline),
                           shape->kind == PAINT_STROKE ? &list->pens.items[shape->pen] : NULL,
                           paint_shape_source(list, shape), shape->kind == PAINT_FILL_EVEN_ODD,
                           tolerance_for(world, place, shape->bounds)};
    TRY(status_of_memory(!memory->outline.failed && write_key(memory, &recipe)));
    TRY(item_status(context));
    const poly_mesh *mesh =
        item_cached(context, (cache_key){&kind, memory->key.items, memory->key.count}, &recipe);
    if (item_status(context) == TEMPERA_BAD_INPUT)
        report_error(item_report(context), item_place(context->item),
                     "this drawing is too intricate to lie in the world");
    TRY(item_status(context));
    look.own_colors = recipe.source != NULL;
    look.opacity = color_alpha(shape->color) / 255.0;
    look.fill = recipe.source ? shape->color | 0xFFFFFF : shape->color;
    return draw_list_add_mesh(world, mesh, place, &look);
}

/// From the pixels in which the overlay's kind paints to the world. The drawing faces +z, upright.
static transform3 place_drawing(item_context *context)
{
    transform2 view = item_view_placement(context), own;
    double unit = 1 / key_number(context, &pixels_key);
    if (!transform2_invert(&view, &own))
        own = TRANSFORM2_IDENTITY;
    own = transform2_compose(&(transform2){{unit, 0}, {0, -unit}, {0, 0}}, &own);
    transform3 lifted = {{own.x.x, own.x.y, 0},
                         {own.y.x, own.y.y, 0},
                         {0, 0, unit},
                         {own.origin.x, own.origin.y, 0}};
    transform3 place = item_world_placement(context);
    return transform3_compose(&place, &lifted);
}

static tempera_status add_bounds(item_context *context, box2 bounds, const transform3 *place)
{
    vec2 corners[4];
    vec3 points[4];
    path_of_box(bounds, corners);
    for (int i = 0; i < 4; i++)
        points[i] = (vec3){corners[i].x, corners[i].y, 0};
    return draw_list_add_bounds(item_draw_list(context), points, 4, place);
}

/// A path trims itself, but text is written on from a whole copy.
static tempera_status paint_drawing(item_context *context, drawing_memory *memory, double written)
{
    const item_kind *kind = item_kind_of(context->item)->flat_kind;
    display_list_begin_unbounded(&memory->shapes);
    if (kind == &overlay_path_kind || written >= 1)
        return item_paint_as(context, kind, &memory->shapes);
    display_list_begin_unbounded(&memory->whole);
    TRY(item_paint_as(context, kind, &memory->whole));
    return display_list_write_on(&memory->shapes, &memory->whole, written, memory->scratch);
}

static tempera_status record_drawing(item_context *context, bool only_bounds)
{
    static const workspace_tool tool = {sizeof(drawing_memory), release_memory};
    drawing_memory *memory = item_tool(context, &tool);
    transform3 place = place_drawing(context);
    material look = {.unlit = !key_bool(context, &look_lit_key)};
    look.casts_no_shadow = !key_bool(context, &look_shadow_key);
    TRY(item_status(context));
    TRY(paint_drawing(context, memory, only_bounds ? 1 : item_written(context)));
    for (size_t i = 0; i < memory->shapes.shapes.count; i++) {
        const paint_shape *shape = &memory->shapes.shapes.items[i];
        TRY(only_bounds ? add_bounds(context, shape->bounds, &place)
                        : add_shape(context, memory, shape, &place, look));
    }
    return TEMPERA_OK;
}

static tempera_status load_drawing(item_context *context, const void **data)
{
    return item_kind_of(context->item)->flat_kind->load(context, data);
}

static tempera_status draw_drawing(item_context *context)
{
    return record_drawing(context, false);
}

static tempera_status bound_drawing(item_context *context)
{
    return record_drawing(context, true);
}

#define DRAWING_HOOKS(kind) \
    .flat_kind = &(kind), .load = load_drawing, .draw = draw_drawing, .bounds = bound_drawing

const item_kind world_path_kind = {
    .name = "path",
    .help = "The overlay's path, lying flat in the xy plane and facing +z.",
    .example = "{d: \"M0 0 h100 a50 50 0 0 0 0 -100 z\", fill: teal, rotate: {x: -90}}",
    .keys = KEYS(PATH_KEYS, DRAWING_KEYS),
    DRAWING_HOOKS(overlay_path_kind)};

const item_kind world_text_kind = {
    .name = "text",
    .help = "The overlay's text, lying flat in the xy plane and facing +z. For words that stay "
            "upright, see `label`.",
    .example = "{text: Floor, size: 60, align: center, rotate: {x: -90}}",
    .keys = KEYS(&text_words_key, TEXT_LOOK_KEYS, &overlay_trim_key, DRAWING_KEYS),
    DRAWING_HOOKS(overlay_text_kind)};

const item_kind world_math_kind = {
    .name = "math",
    .help = "The overlay's formula, lying flat in the xy plane and facing +z.",
    .example = "{tex: 'a^2 + b^2', size: 60, align: center, rotate: {x: -90}}",
    .keys = KEYS(&text_tex_key, TEXT_BLOCK_KEYS, &overlay_trim_key, DRAWING_KEYS),
    DRAWING_HOOKS(overlay_math_kind)};
