// Contours, by following the border of the nodes that are at or above a level (marching squares).
// Beyond the grid and at its gaps nothing is, so every border closes and can be filled.
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/ticks.h"
#include "scenes/items/plot/field.h"
#include "scenes/model/item_keys.h"

#include <string.h>

/// Of a graph's width, since contours are many.
static const double THINNESS = 0.65;

enum {
    CONTOUR_STEPS = 160,
    LEVELS_WANTED = 8,
    MAX_LEVELS = 256,
    BISECTIONS = 12,
};

static const key_spec levels_key = {
    "levels", KEY_NUMBERS,
    .help = "About how many round levels, or a rising list of them, such as [0]."};
static const key_spec filled_key = {"filled", KEY_BOOL, .fallback = "false",
                                    .help = "Whether the bands between levels are coloured."};

/// A node, and the way to a neighbour: quarter turns from +x toward +y.
typedef struct {
    int32_t column, row, way;
} grid_edge;

typedef struct {
    const plot *owner;
    plot_series *series;
    double level;
    bool is_filled;
    uint8_t *followed; ///< For each node, a bit for each way.
    path_builder *out;
} contour_job;

static grid_edge moved(grid_edge edge, int32_t way)
{
    static const int32_t across[] = {1, 0, -1, 0}, up[] = {0, 1, 0, -1};
    return (grid_edge){edge.column + across[way % 4], edge.row + up[way % 4], edge.way};
}

static double height_of(const contour_job *job, grid_edge at)
{
    return field_height(job->series->own, at.column, at.row);
}

/// The next edge of the border, which has what is above the level on its left. At a saddle, the
/// mean of the cell's corners decides.
static grid_edge next_edge(const contour_job *job, grid_edge edge)
{
    grid_edge ahead = moved(edge, edge.way + 1), diagonal = moved(ahead, edge.way);
    double mean = (height_of(job, edge) + height_of(job, ahead) + height_of(job, diagonal) +
                   height_of(job, moved(edge, edge.way))) /
                  4;
    bool goes_ahead = height_of(job, ahead) >= job->level;
    if (height_of(job, diagonal) >= job->level && (goes_ahead || mean >= job->level))
        return (grid_edge){diagonal.column, diagonal.row, (edge.way + 3) % 4};
    return goes_ahead ? ahead : (grid_edge){edge.column, edge.row, (edge.way + 1) % 4};
}

static uint8_t *followed_at(const contour_job *job, grid_edge edge)
{
    const plot_field *field = job->series->own;
    return &job->followed[(size_t)edge.row * (size_t)field->counts[0] + (size_t)edge.column];
}

/// Between a node and a gap in a formula, bisection finds the level or else the gap's edge.
static double bisect_toward_gap(const contour_job *job, vec2 inside, vec2 outside, bool *is_true)
{
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        double height =
            field_point(&job->series->context, job->series->own, vec2_mix(inside, outside, middle))
                .z;
        *(height >= job->level ? &low : &high) = middle;
        *is_true |= height < job->level;
    }
    return low;
}

/// Where the level crosses an edge. At a gap or the grid's end, that is no part of a line.
static vec2 crossing_of(const contour_job *job, grid_edge edge, bool *is_true)
{
    const plot_field *field = job->series->own;
    grid_edge other = moved(edge, edge.way);
    vec2 from = {edge.column, edge.row}, to = {other.column, other.row};
    double own = height_of(job, edge),
           fraction = (own - job->level) / (own - height_of(job, other));
    *is_true = !isnan(height_of(job, other));
    if (!*is_true && field->is_formula)
        fraction = bisect_toward_gap(job, from, to, is_true);
    vec2 place = vec2_mix(from, to, maths_clamp(fraction, 0, 1));
    vec3 fractions =
        plot_fractions(job->owner, field_point(&job->series->context, job->series->own, place));
    return plot_pixel(job->owner, (vec3){maths_clamp(fractions.x, -1e3, 1e3),
                                         maths_clamp(fractions.y, -1e3, 1e3), 0});
}

static void follow_border(const contour_job *job, grid_edge edge)
{
    bool was_drawn = false, is_whole = true;
    for (bool is_last = false; !is_last; edge = next_edge(job, edge)) {
        is_last = *followed_at(job, edge) >> edge.way & 1;
        *followed_at(job, edge) |= (uint8_t)(1 << edge.way);
        bool is_true;
        vec2 crossing = crossing_of(job, edge, &is_true);
        bool is_drawn = is_true || job->is_filled;
        if (is_drawn)
            (was_drawn ? path_line : path_move)(job->out, crossing);
        was_drawn = is_drawn;
        is_whole &= is_drawn;
    }
    if (is_whole)
        path_close(job->out);
}

static tempera_status trace_level(contour_job *job)
{
    const plot_field *field = job->series->own;
    job->out = drawing_outline(job->owner->context);
    if (!job->out)
        return item_status(job->owner->context);
    memset(job->followed, 0, (size_t)field->counts[0] * (size_t)field->counts[1]);
    for (grid_edge edge = {0}; edge.row < field->counts[1]; edge.row++)
        for (edge.column = 0; edge.column < field->counts[0]; edge.column++)
            for (edge.way = 0; edge.way < 4 && height_of(job, edge) >= job->level; edge.way++)
                if (!(height_of(job, moved(edge, edge.way)) >= job->level) &&
                    !(*followed_at(job, edge) >> edge.way & 1))
                    follow_border(job, edge);
    return path_status(job->out);
}

/// Round levels that span the heights: on a log scale, round exponents.
static void choose_levels(const plot *owner, plot_series *series, double wanted)
{
    const plot_field *field = series->own;
    const plot_axis *colors = &owner->axes[AXIS_COLOR];
    plot alone = {owner->context, .axes[AXIS_COLOR] = *colors};
    if (series->has_own_color) {
        alone.axes[AXIS_COLOR].tight = NO_EXTENT;
        series_include_samples(&alone, AXIS_COLOR, field->heights,
                               (size_t)field->counts[0] * (size_t)field->counts[1], false);
    }
    vec2 range = plot_settle_axis(&alone, AXIS_COLOR, (vec2){0, 1})->range;
    bool is_log = colors->scale.kind == SCALE_LOG;
    if (is_log)
        range = vec2_scale((vec2){maths_log(range.x), maths_log(range.y)}, 1 / maths_log(10));
    double step = ticks_round_step(range.y - range.x, maths_min(wanted, MAX_LEVELS / 2.0));
    double first = floor(maths_min(range.x, range.y) / step);
    series->count =
        (uint32_t)maths_clamp(ceil(maths_max(range.x, range.y) / step) - first + 1, 2, MAX_LEVELS);
    series->shades = item_take(owner->context, series->count, sizeof *series->shades);
    for (uint32_t i = 0; series->shades && i < series->count; i++)
        series->shades[i] = is_log ? maths_pow(10, (first + i) * step) : (first + i) * step;
}

/// Copies the levels into the series' `shades`.
static void read_levels(plot_series *series, bool is_filled)
{
    item_context *context = &series->context;
    const double *given = key_numbers(context, &levels_key, &series->count);
    if (series->count < (is_filled ? 2 : 1))
        key_error(context, &levels_key, "'levels' must list at least %s",
                  is_filled ? "two, to be filled between" : "one");
    for (uint32_t i = 1; i < series->count; i++)
        if (given[i] <= given[i - 1] || i >= MAX_LEVELS)
            key_error(context, &levels_key, "'levels' must rise, and be no more than %d",
                      MAX_LEVELS);
    series->shades = arena_copy(item_scratch(context), given, series->count * sizeof *given);
}

/// Samples the field, and keeps the contour levels in the series' `shades`.
static void sample_contours(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    bool is_filled = key_bool(context, &filled_key);
    series->has_own_color &= !is_filled;
    value given = key_given(context, &levels_key) ? key_value(context, &levels_key)
                                                  : value_number(LEVELS_WANTED);
    if (given.type != VALUE_NUMBER)
        read_levels(series, is_filled);
    else if (given.number < 1)
        key_error(context, &levels_key, "'levels' is a count here; for that one level, write [%g]",
                  given.number);
    if (!field_sample(owner, series, CONTOUR_STEPS))
        return;
    if (given.type == VALUE_NUMBER)
        choose_levels(owner, series, given.number);
    if (item_fail(context, status_of_memory(series->shades)) != TEMPERA_OK || !is_filled)
        return;
    owner->axes[AXIS_COLOR].tight = NO_EXTENT;
    series_include_samples(owner, AXIS_COLOR, series->shades, series->count, false);
    owner->bands = series->shades;
    owner->band_count = series->count;
}

/// Each band is painted over the ones below it, and the first and the last hold all beyond them.
static tempera_status fill_bands(contour_job job)
{
    const label_pen *pen = &job.owner->pen;
    job.is_filled = true;
    TRY(item_begin_group(pen->context, NULL, job.series->opacity));
    for (uint32_t i = 0; i + 1 < job.series->count; i++) {
        job.level = i ? job.series->shades[i] : -HUGE_VAL;
        TRY(trace_level(&job));
        TRY(paint_add_fill(pen->list, path_of(job.out), &pen->placement, true,
                           plot_band_color(job.owner, job.series->shades + i)));
    }
    return paint_end_group(pen->list);
}

static tempera_status stroke_levels(contour_job job)
{
    plot_series *series = job.series;
    line_look look = series->line;
    look.pen.width *= key_given(&series->context, &item_stroke_width_key) ? 1 : THINNESS;
    for (uint32_t i = 0; i < series->count; i++) {
        job.level = series->shades[i];
        TRY(trace_level(&job));
        if (!series->has_own_color && !key_given(&series->context, &item_stroke_key))
            look.color = series_color_at(job.owner, series, i);
        TRY(line_paint(&series->context, path_of(job.out), &job.owner->pen.placement, &look));
    }
    return TEMPERA_OK;
}

static tempera_status paint_contours(const plot *owner, plot_series *series)
{
    const plot_field *field = series->own;
    contour_job job = {
        owner, series,
        .followed = item_take(owner->context, (size_t)field->counts[0], (size_t)field->counts[1])};
    bool is_filled = key_bool(&series->context, &filled_key);
    TRY(item_status(owner->context));
    TRY(series_begin_clip(owner, 0));
    if (is_filled)
        TRY(fill_bands(job));
    if (!is_filled || key_given(&series->context, &item_stroke_key))
        TRY(stroke_levels(job));
    return paint_end_group(owner->pen.list);
}

const series_kind contour_series = {
    {.name = "contour",
     .help = "Lines along which a formula of x and y, or a grid of numbers, is level.",
     .example = "{z: x^2 - y^2, filled: true}",
     .keys = KEYS(FIELD_KEYS, &levels_key, &filled_key, &series_label_key, PEN_KEYS)},
    SWATCH_LINE,
    field_read,
    sample_contours,
    paint_contours};
