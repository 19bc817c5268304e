// Writing on, after the manner of Manim's Write: each outline is traced, and then filled.
#include "base/status.h"
#include "renderer/display/effects.h"
#include "renderer/path/path_measure.h"

// As fractions of one outline's time.
static const double TRACING_ENDS = 0.6;
static const double FILLING_STARTS = 0.45;

static const double GLYPH_PEN = 0.022; ///< In ems.
static const double SHAPE_PEN = 0.012; ///< As a fraction of the shape's diagonal.
static const double WIDEST_PEN = 0.05; ///< Of its shorter side, lest a thin shape seem to swell.

typedef struct {
    display_list *out, *drawn;
    path_builder *outline, *trimmed;
    double fraction;
    bool has_strokes, is_past_stroke;
    size_t glyph_count, glyphs_passed; ///< Of those with ink.
    size_t next_colored;     ///< The first colour glyph whose shapes have not all been written.
    size_t counted, letters; ///< Of so many of the list's glyphs, so many have ink.
} writer;

double staggered_fraction(double whole, size_t index, size_t count)
{
    // Each starts a fifth of its own time after the last, but at least a fifth of all are under
    // way.
    double lag = maths_min(0.2, 4 / (double)count);
    return maths_clamp(whole * (1 + lag * (double)(count - 1)) - lag * (double)index, 0, 1);
}

static double filled_fraction(double fraction)
{
    return maths_clamp((fraction - FILLING_STARTS) / (1 - FILLING_STARTS), 0, 1);
}

static tempera_status trace(const writer *work, path_view outline, const stroke_pen *pen,
                            const paint_source *source, double fraction)
{
    path_clear(work->trimmed);
    path_trim(work->trimmed, outline, 0, maths_min(fraction, 1) * path_length(outline));
    TRY(path_status(work->trimmed));
    return paint_stroke_with(work->out, path_of(work->trimmed), &TRANSFORM2_IDENTITY, pen, source);
}

/// Traces the writer's outline in the shape's own paint, with a pen that fades as the fill comes.
static tempera_status trace_edge(const writer *work, const paint_shape *shape, double width,
                                 double fraction)
{
    TRY(path_status(work->outline));
    double filled = filled_fraction(fraction);
    stroke_pen pen = {.width = width, .join = STROKE_JOIN_ROUND, .cap = STROKE_CAP_ROUND};
    paint_source source = paint_shape_faded(work->drawn, shape, 1 - filled * filled);
    return trace(work, path_of(work->outline), &pen, &source, fraction / TRACING_ENDS);
}

static tempera_status write_glyph(const writer *work, const paint_shape *shape,
                                  const placed_glyph *placed, double fraction)
{
    transform2 placement = paint_glyph_placement(work->drawn, shape, placed);
    path_clear(work->outline);
    path_append(work->outline, placed->shape->outline, &placement);
    // A rule's em is as long as the rule and as high as it is thick.
    double em = maths_min(vec2_length(placement.x), vec2_length(placement.y));
    TRY(trace_edge(work, shape, placed->shape->font ? GLYPH_PEN * em : em / 2, fraction));
    paint_source source = paint_shape_faded(work->drawn, shape, filled_fraction(fraction));
    return paint_fill_with(work->out, path_of(work->outline), &TRANSFORM2_IDENTITY, false, &source);
}

static tempera_status write_glyphs(writer *work, const paint_shape *shape)
{
    glyph_run run = paint_shape_glyphs(work->drawn, shape);
    uint32_t finished = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        if (!run.glyphs[i].shape->outline.verb_count)
            continue;
        double own = staggered_fraction(work->fraction, work->glyphs_passed++, work->glyph_count);
        if (own >= 1)
            finished = i + 1;
        else if (own > 0)
            TRY(write_glyph(work, shape, &run.glyphs[i], own));
    }
    // Those that are finished stay glyphs.
    work->drawn->glyph_runs.items[shape->glyph_run].count = finished;
    return finished
               ? paint_copy_shape(work->out, work->drawn, shape, &TRANSFORM2_IDENTITY, shape->color)
               : TEMPERA_OK;
}

/// The colour glyph that a shape belongs to, or NULL. Shapes must be asked about in their order.
static const paint_color_glyph *color_glyph_of(writer *work, const paint_shape *shape)
{
    const display_list *drawn = work->drawn;
    size_t index = (size_t)(shape - drawn->shapes.items);
    for (; work->next_colored < drawn->color_glyphs.count; work->next_colored++) {
        const paint_color_glyph *next = &drawn->color_glyphs.items[work->next_colored];
        if (index < next->end_shape)
            return index >= next->first_shape ? next : NULL;
    }
    return NULL;
}

/// An emoji fades in along with the letter after it, or with the last.
static double color_glyph_opacity(writer *work, const paint_color_glyph *colored)
{
    if (!work->glyph_count)
        return work->fraction;
    for (; work->counted < colored->glyphs_before; work->counted++)
        work->letters += work->drawn->glyphs.items[work->counted].shape->outline.verb_count > 0;
    return staggered_fraction(work->fraction, work->letters - (work->letters == work->glyph_count),
                              work->glyph_count);
}

/// Whether the next shape strokes a fill's own path, as in an SVG file.
static bool is_outlined(const display_list *list, const paint_shape *fill)
{
    const paint_shape *next = fill + 1;
    return next < list->shapes.items + list->shapes.count && next->kind == PAINT_STROKE &&
           fill->kind != PAINT_CIRCLE && next->path.point_count == fill->path.point_count;
}

static tempera_status write_shape(writer *work, const paint_shape *shape)
{
    const display_list *drawn = work->drawn;
    if (shape->kind == PAINT_GLYPHS)
        return write_glyphs(work, shape);
    const paint_color_glyph *colored = color_glyph_of(work, shape);
    if (colored)
        return paint_copy_shape(work->out, drawn, shape, &TRANSFORM2_IDENTITY,
                                color_fade(shape->color, color_glyph_opacity(work, colored)));
    if (shape->kind == PAINT_STROKE) {
        work->is_past_stroke = true;
        paint_source source = paint_shape_faded(drawn, shape, 1);
        return trace(work, paint_shape_path(drawn, shape), &drawn->pens.items[shape->pen], &source,
                     work->fraction);
    }
    // An image has no outline to speak of, and a box or a brace must be there before its text.
    // A fill over strokes, such as the head of an axis, waits for them.
    bool is_early = work->glyph_count && !work->is_past_stroke && !is_outlined(drawn, shape);
    double opacity = shape->kind == PAINT_IMAGE ? work->fraction
                     : is_early                 ? maths_min(1, 4 * work->fraction)
                                                : filled_fraction(work->fraction);
    TRY(paint_copy_shape(work->out, drawn, shape, &TRANSFORM2_IDENTITY,
                         color_fade(shape->color, opacity)));
    if (work->has_strokes || work->glyph_count || shape->kind == PAINT_IMAGE)
        return TEMPERA_OK;
    path_clear(work->outline);
    paint_shape_outline(drawn, shape, work->outline);
    vec2 size = box2_size(shape->bounds);
    double width = maths_min(SHAPE_PEN * vec2_length(size), WIDEST_PEN * maths_min(size.x, size.y));
    return trace_edge(work, shape, width, work->fraction);
}

static tempera_status write_run(writer *work, paint_run run)
{
    if (run.kind == PAINT_RUN_GROUP_BEGIN || run.kind == PAINT_RUN_GROUP_END)
        return paint_copy_run(work->out, work->drawn, run);
    for (uint32_t i = 0; run.kind == PAINT_RUN_SHAPES && i < run.count; i++)
        TRY(write_shape(work, &work->drawn->shapes.items[run.first + i]));
    return TEMPERA_OK;
}

tempera_status display_list_write_on(display_list *out, display_list *drawn, double fraction,
                                     path_builder scratch[2])
{
    writer work = {out, drawn, &scratch[0], &scratch[1], .fraction = fraction};
    for (size_t i = 0; i < drawn->shapes.count; i++)
        work.has_strokes |= drawn->shapes.items[i].kind == PAINT_STROKE;
    for (size_t i = 0; i < drawn->glyphs.count; i++)
        work.glyph_count += drawn->glyphs.items[i].shape->outline.verb_count > 0;
    for (size_t i = 0; i < drawn->runs.count; i++)
        TRY(write_run(&work, drawn->runs.items[i]));
    return TEMPERA_OK;
}
