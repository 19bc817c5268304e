// Version 0 of COLR lists outlines with a colour each. Version 1 has a graph of paints, which is
// flattened here into fills, clips and fades.
#include "renderer/text/font/color_glyph.h"

#include <hb-ot.h>

#include "base/status.h"
#include "renderer/text/font/colr_table.h"
#include "renderer/text/font/glyph_loader.h"

enum {
    MAX_DEPTH = 32,     ///< Of paints within paints. It also ends a circle of them.
    MAX_WORK = 1 << 20, ///< Paints, stops and points in one glyph.
};

/// In ems: what a paint with no outline fills, if the font does not say.
static const box2 WHOLE_AREA = {{-2, -3}, {3, 2}};

/// Between the ends of a gradient whose stops all lie at one place.
static const double MIN_SPAN = 1e-4;

typedef struct {
    font_face *face;
    colr_table table;
    ARRAY(glyph_layer) layers;
    size_t work;
} flattener;

/// What the paints above have settled for one below them.
typedef struct {
    transform2 to_ems; ///< From its font units.
    glyph_layer area;  ///< Whose outline a colour or gradient fills.
    bool must_clip;    ///< Whether other outlines have yet to be clipped to the area.
    int depth;
} paint_scope;

static tempera_status spend(flattener *job, size_t work)
{
    job->work += work;
    return job->work <= MAX_WORK ? TEMPERA_OK : TEMPERA_BAD_INPUT;
}

static tempera_status add_layer(flattener *job, glyph_layer layer)
{
    TRY(spend(job, 1 + layer.outline.point_count));
    return status_of_memory(ARRAY_PUSH(&job->layers, layer));
}

static tempera_status end_group(flattener *job)
{
    return add_layer(job, (glyph_layer){.kind = GLYPH_LAYER_END});
}

static box2 layer_bounds(const glyph_layer *layer)
{
    return transform2_box(&layer->placement, path_bounds(layer->outline));
}

static tempera_status area_of_box(flattener *job, box2 box, glyph_layer *out)
{
    vec2 *corners = ARENA_NEW(&job->face->memory, vec2, 4);
    TRY(status_of_memory(corners));
    *out = (glyph_layer){.outline = path_of_box(box, corners), .placement = TRANSFORM2_IDENTITY};
    return TEMPERA_OK;
}

// Colours and gradients.

/// The text's own colour is black here.
static tempera_color color_of(const flattener *job, colr_color given)
{
    hb_color_t color = HB_COLOR(0, 0, 0, 255);
    hb_ot_color_palette_get_colors(hb_font_get_face(job->face->tables), 0, given.entry,
                                   &(unsigned){1}, &color);
    return color_fade(color_from_levels(hb_color_get_red(color), hb_color_get_green(color),
                                        hb_color_get_blue(color), hb_color_get_alpha(color)),
                      maths_clamp(given.alpha, 0, 1));
}

static tempera_status fill_solid(flattener *job, glyph_layer area, colr_color color)
{
    area.paint = paint_solid(color_of(job, color));
    area.takes_text_color = color.entry == COLR_TEXT_COLOR;
    return add_layer(job, area);
}

/// A gradient's stops in order, with their offsets stretched to run from 0 to 1.
typedef struct {
    gradient_stop *stops;
    uint32_t count;
    double first, last; ///< The offsets that the font gave its ends.
    gradient_spread spread;
} color_line;

/// By insertion, which keeps the two sides of a sharp step in their order.
static tempera_status insert_stop(flattener *job, color_line *line, gradient_stop stop)
{
    uint32_t at = line->count++;
    for (; at && line->stops[at - 1].offset > stop.offset; at--)
        line->stops[at] = line->stops[at - 1];
    line->stops[at] = stop;
    return spend(job, line->count - at);
}

static tempera_status read_color_line(flattener *job, const colr_line *given, color_line *out)
{
    uint32_t count = given->count;
    *out = (color_line){ARENA_NEW(&job->face->memory, gradient_stop, count + 1),
                        .spread = given->spread};
    TRY(status_of_memory(out->stops));
    for (uint32_t i = 0; i < count; i++) {
        colr_color color;
        double offset = colr_read_stop(&job->table, given, i, &color);
        TRY(insert_stop(job, out, (gradient_stop){offset, color_of(job, color)}));
    }
    if (!count)
        return TEMPERA_BAD_INPUT;
    out->first = out->stops[0].offset;
    out->last = maths_max(out->stops[count - 1].offset, out->first + MIN_SPAN);
    for (uint32_t i = 0; i < count; i++)
        out->stops[i].offset = (out->stops[i].offset - out->first) / (out->last - out->first);
    return TEMPERA_OK;
}

/// The gradient is placed in the scope's font units.
static tempera_status fill_gradient(flattener *job, const paint_scope *scope, paint_source gradient,
                                    gradient_spread spread)
{
    glyph_layer layer = scope->area;
    transform2 to_outline;
    if (!transform2_invert(&layer.placement, &to_outline))
        return TEMPERA_OK;
    to_outline = transform2_compose(&to_outline, &scope->to_ems);
    layer.paint = gradient;
    layer.paint.placement = transform2_compose(&to_outline, &gradient.placement);
    layer.paint.spread = spread;
    return add_layer(job, layer);
}

static tempera_status fill_linear(flattener *job, const paint_scope *scope, const colr_paint *given)
{
    color_line line;
    TRY(read_color_line(job, &given->line, &line));
    vec2 from = given->points[0], to = given->points[1];
    paint_source gradient = paint_linear_gradient(
        line.stops, line.count, vec2_mix(from, to, line.first), vec2_mix(from, to, line.last));
    gradient.placement.y = vec2_sub(given->points[2], from);
    return fill_gradient(job, scope, gradient, line.spread);
}

static void reverse_stops(color_line *line)
{
    for (uint32_t i = 0, j = line->count - 1; i <= j && j < line->count; i++, j--) {
        gradient_stop low = line->stops[i], high = line->stops[j];
        line->stops[i] = (gradient_stop){1 - high.offset, high.color};
        line->stops[j] = (gradient_stop){1 - low.offset, low.color};
    }
    *line = (color_line){line->stops, line->count, line->last, line->first, line->spread};
}

/// The font's gradient runs between two circles. Ours starts from a point: the apex of their cone.
static tempera_status fill_radial(flattener *job, const paint_scope *scope, const colr_paint *given)
{
    color_line line;
    TRY(read_color_line(job, &given->line, &line));
    double r0 = given->radii[0], r1 = given->radii[1];
    if (r1 < r0)
        reverse_stops(&line);
    double inner = maths_mix(r0, r1, line.first), outer = maths_mix(r0, r1, line.last);
    vec2 center = vec2_mix(given->points[0], given->points[1], line.last);
    paint_source gradient =
        paint_radial_gradient(line.stops, line.count, center, (vec2){outer, outer});
    if (outer > 0 && r0 != r1) {
        vec2 apex = vec2_mix(given->points[0], given->points[1], r0 / (r0 - r1));
        gradient.focus = vec2_scale(vec2_sub(apex, center), 1 / outer);
        for (gradient_stop *stop = line.stops; stop < line.stops + line.count; stop++)
            stop->offset = maths_clamp(maths_mix(inner, outer, stop->offset) / outer, 0, 1);
    }
    return fill_gradient(job, scope, gradient, line.spread);
}

/// We have no gradient that sweeps round a point, so its middle stop stands for it.
static tempera_status fill_sweep(flattener *job, glyph_layer area, const colr_line *given)
{
    color_line line;
    TRY(read_color_line(job, given, &line));
    area.paint = paint_solid(line.stops[line.count / 2].color);
    return add_layer(job, area);
}

// The graph.

static tempera_status flatten(flattener *job, size_t at, paint_scope scope);

static tempera_status flatten_outline(flattener *job, const colr_paint *given, paint_scope scope)
{
    const transform2 to_units = {{1 / job->face->unit, 0}, {0, -1 / job->face->unit}, {0, 0}};
    scope.area = (glyph_layer){.placement = transform2_compose(&scope.to_ems, &to_units)};
    scope.must_clip = true;
    TRY(font_outline(job->face, given->index, &scope.area.outline));
    TRY(spend(job, scope.area.outline.point_count));
    return scope.area.outline.verb_count ? flatten(job, given->inner, scope) : TEMPERA_OK;
}

static tempera_status flatten_layers(flattener *job, const colr_paint *given, paint_scope scope)
{
    for (uint32_t i = 0; i < given->count; i++)
        TRY(flatten(job, colr_layer_paint(&job->table, given->index + i), scope));
    return TEMPERA_OK;
}

static tempera_status flatten_glyph(flattener *job, uint32_t index, bool clips, paint_scope scope)
{
    box2 box;
    if (colr_clip_box(&job->table, index, &box)) {
        TRY(area_of_box(job, box, &scope.area));
        scope.area.placement = scope.to_ems;
        scope.must_clip = clips;
    }
    size_t root = colr_glyph_paint(&job->table, index);
    return root ? flatten(job, root, scope) : TEMPERA_BAD_INPUT;
}

/// Replaces the layers from `first` on by a group that is clipped to their fills, or to the rest of
/// the area. That is exact for a mask that is opaque or of one colour, as fonts' masks are.
static tempera_status begin_mask(flattener *job, size_t first, const paint_scope *scope,
                                 bool is_inverse)
{
    path_builder *shapes = &job->face->scratch;
    glyph_layer mask = {GLYPH_LAYER_BEGIN, .placement = TRANSFORM2_IDENTITY,
                        .even_odd = is_inverse};
    tempera_color densest = is_inverse ? 0xFF000000 : 0;
    path_clear(shapes);
    if (is_inverse)
        path_append(shapes, scope->area.outline, &scope->area.placement);
    for (size_t i = first; i < job->layers.count; i++) {
        const glyph_layer *layer = &job->layers.items[i];
        if (layer->kind != GLYPH_LAYER_FILL)
            continue;
        path_append(shapes, layer->outline, &layer->placement);
        densest = layer->paint.color > densest ? layer->paint.color : densest;
    }
    job->layers.count = first;
    mask.paint = paint_solid(densest);
    TRY(path_keep(shapes, &job->face->memory, &mask.outline));
    return add_layer(job, mask);
}

static tempera_status flatten_masked(flattener *job, size_t shown, size_t mask, bool is_inverse,
                                     paint_scope scope)
{
    size_t first = job->layers.count;
    TRY(flatten(job, mask, scope));
    TRY(begin_mask(job, first, &scope, is_inverse));
    TRY(flatten(job, shown, scope));
    return end_group(job);
}

/// How much of one side of a composite shows, by where the other is.
typedef enum {
    SHOWS_NOWHERE,
    SHOWS_EVERYWHERE,
    SHOWS_INSIDE,
    SHOWS_OUTSIDE,
} showing;

static tempera_status flatten_side(flattener *job, size_t own, size_t other, showing where,
                                   paint_scope scope)
{
    return where == SHOWS_NOWHERE ? TEMPERA_OK
           : where == SHOWS_EVERYWHERE
               ? flatten(job, own, scope)
               : flatten_masked(job, own, other, where == SHOWS_OUTSIDE, scope);
}

/// Porter and Duff's operators. A blend mode, such as the soft light that shades a flag, leaves the
/// backdrop as it is where both are.
static tempera_status flatten_composite(flattener *job, const colr_paint *given, paint_scope scope)
{
    static const struct {
        showing lower, upper;
        bool is_source_lower;
    } operators[] = {
        {SHOWS_NOWHERE, SHOWS_NOWHERE, false},       // CLEAR
        {SHOWS_NOWHERE, SHOWS_EVERYWHERE, false},    // SRC
        {SHOWS_NOWHERE, SHOWS_EVERYWHERE, true},     // DEST
        {SHOWS_EVERYWHERE, SHOWS_EVERYWHERE, false}, // SRC_OVER
        {SHOWS_EVERYWHERE, SHOWS_EVERYWHERE, true},  // DEST_OVER
        {SHOWS_NOWHERE, SHOWS_INSIDE, false},        // SRC_IN
        {SHOWS_NOWHERE, SHOWS_INSIDE, true},         // DEST_IN
        {SHOWS_NOWHERE, SHOWS_OUTSIDE, false},       // SRC_OUT
        {SHOWS_NOWHERE, SHOWS_OUTSIDE, true},        // DEST_OUT
        {SHOWS_EVERYWHERE, SHOWS_INSIDE, false},     // SRC_ATOP
        {SHOWS_EVERYWHERE, SHOWS_INSIDE, true},      // DEST_ATOP
        {SHOWS_OUTSIDE, SHOWS_OUTSIDE, false},       // XOR
    };
    const size_t dest_over = 4,
                 mode = given->index < COUNT_OF(operators) ? given->index : dest_over;
    const size_t sides[] = {given->backdrop, given->inner};
    size_t lower = sides[operators[mode].is_source_lower],
           upper = sides[!operators[mode].is_source_lower];
    TRY(flatten_side(job, lower, upper, operators[mode].lower, scope));
    return flatten_side(job, upper, lower, operators[mode].upper, scope);
}

/// A paint that brings outlines of its own.
static tempera_status flatten_shapes(flattener *job, const colr_paint *paint, paint_scope scope)
{
    if (scope.must_clip) {
        glyph_layer clip = scope.area;
        clip.kind = GLYPH_LAYER_BEGIN;
        clip.paint = paint_solid(0xFF000000);
        scope.must_clip = false;
        TRY(add_layer(job, clip));
        TRY(area_of_box(job, box2_widen(layer_bounds(&clip), 0.1), &scope.area));
        TRY(flatten_shapes(job, paint, scope));
        return end_group(job);
    }
    return paint->kind == COLR_OUTLINE  ? flatten_outline(job, paint, scope)
           : paint->kind == COLR_LAYERS ? flatten_layers(job, paint, scope)
           : paint->kind == COLR_GLYPH  ? flatten_glyph(job, paint->index, true, scope)
                                        : flatten_composite(job, paint, scope);
}

static tempera_status flatten(flattener *job, size_t at, paint_scope scope)
{
    colr_paint paint;
    TRY(++scope.depth > MAX_DEPTH ? TEMPERA_BAD_INPUT : spend(job, 1));
    TRY(colr_read_paint(&job->table, at, &paint));
    switch (paint.kind) {
    case COLR_SOLID:
        return fill_solid(job, scope.area, paint.color);
    case COLR_LINEAR:
        return fill_linear(job, &scope, &paint);
    case COLR_RADIAL:
        return fill_radial(job, &scope, &paint);
    case COLR_SWEEP:
        return fill_sweep(job, scope.area, &paint.line);
    case COLR_TRANSFORM:
        scope.to_ems = transform2_compose(&scope.to_ems, &paint.map);
        return flatten(job, paint.inner, scope);
    default:
        return flatten_shapes(job, &paint, scope);
    }
}

// The two versions.

/// Of the layers from *at to the end of their group, past which *at is left.
static box2 group_bounds(const flattener *job, size_t *at)
{
    box2 whole = BOX2_EMPTY;
    while (*at < job->layers.count) {
        const glyph_layer *layer = &job->layers.items[(*at)++];
        if (layer->kind == GLYPH_LAYER_END)
            break;
        box2 own = layer->outline.verb_count ? layer_bounds(layer) : BOX2_EMPTY;
        if (layer->kind == GLYPH_LAYER_BEGIN)
            own = box2_intersect(own, group_bounds(job, at));
        whole = box2_is_empty(own) ? whole : box2_union(whole, own);
    }
    return whole;
}

/// Most glyphs lie within their box, and are spared the clip to it.
static tempera_status flatten_version_1(flattener *job, uint32_t index)
{
    paint_scope scope = {.to_ems = {{job->face->unit, 0}, {0, -job->face->unit}, {0, 0}}};
    box2 box;
    TRY(area_of_box(job, WHOLE_AREA, &scope.area));
    TRY(flatten_glyph(job, index, false, scope));
    if (!colr_clip_box(&job->table, index, &box))
        return TEMPERA_OK;
    box2 ink = group_bounds(job, &(size_t){0}),
         room = transform2_box(&scope.to_ems, box2_widen(box, 1));
    if (ink.low.x >= room.low.x && ink.low.y >= room.low.y && ink.high.x <= room.high.x &&
        ink.high.y <= room.high.y)
        return TEMPERA_OK;
    job->layers.count = job->work = 0;
    return flatten_glyph(job, index, true, scope);
}

static tempera_status flatten_version_0(flattener *job, uint32_t index)
{
    hb_face_t *tables = hb_font_get_face(job->face->tables);
    unsigned count = hb_ot_color_glyph_get_layers(tables, index, 0, NULL, NULL);
    for (unsigned i = 0; i < count; i++) {
        hb_ot_color_layer_t given = {0};
        glyph_layer area = {.placement = TRANSFORM2_IDENTITY};
        hb_ot_color_glyph_get_layers(tables, index, i, &(unsigned){1}, &given);
        TRY(font_outline(job->face, given.glyph, &area.outline));
        TRY(fill_solid(job, area, (colr_color){given.color_index, 1}));
    }
    return TEMPERA_OK;
}

static tempera_status keep_layers(flattener *job, glyph *out)
{
    if (!job->layers.count)
        return TEMPERA_OK;
    box2 bounds = group_bounds(job, &(size_t){0});
    if (!box2_is_empty(bounds) && isfinite(vec2_length(box2_size(bounds))))
        out->bounds = bounds;
    out->layers =
        arena_copy(&job->face->memory, job->layers.items, job->layers.count * sizeof(glyph_layer));
    out->layer_count = (uint32_t)job->layers.count;
    return status_of_memory(out->layers);
}

tempera_status color_glyph_load(font_face *face, glyph *out)
{
    flattener job = {face, .table = face->colors};
    tempera_status status = colr_glyph_paint(&job.table, out->index)
                                ? flatten_version_1(&job, out->index)
                                : flatten_version_0(&job, out->index);
    if (status == TEMPERA_OK)
        status = job.table.is_broken ? TEMPERA_BAD_INPUT : keep_layers(&job, out);
    ARRAY_FREE(&job.layers);
    return status;
}
