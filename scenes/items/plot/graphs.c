// Series of points and lines: graphs, scatters and filled areas.
#include "scenes/items/plot/graphs.h"

#include "scenes/items/common/drawing.h"
#include "scenes/items/world/looks.h"

/// The x of a formula, if nothing else gives it.
static const vec2 DEFAULT_DOMAIN = {0, 10};

/// Of an area that has no fill of its own, so that what it covers still shows.
static const double AREA_OPACITY = 0.3;

/// The radius of the largest of markers that are sized by a column, as a multiple of a plain one's.
static const double LARGEST_MARKER = 2.5;

/// Lines are cut off this many frames' widths outside the frame, where no pen reaches back in.
static const double CLIP_MARGIN = 1;

/// An area's edge is brought this near, in pixels or frames, where a pole would take it further.
static const double FAR_AWAY = 1e7;

enum {
    RANGING_WIDTH = 512, ///< The pixels at which a formula is sampled to find its range.
    /// A formula has a pole if it gets this many times as large as its even samples spread.
    POLE_RATIO = 1000000,
};

const key_spec graph_x_key = {
    "x", KEY_VALUE, KEY_GAPS,
    .help = "For a formula, the first and last x; by default, the whole axis. For a list, a list "
            "of numbers, dates or names; by default it counts from 0."};
const key_spec graph_y_key = {"y", KEY_VALUE, KEY_GAPS, .locals = WORDS("x"),
                              .help = "The height, as an expression of x or as a list."};
const key_spec graph_steps_key = {
    "steps",
    KEY_INTEGER,
    0,
    "256",
    .min = 1,
    .max = 100000,
    .help = "If given, a formula is drawn as just so many straight pieces, and not by pixels."};
static const key_spec base_key = {
    "base", KEY_VALUE, KEY_GAPS, "0", .locals = WORDS("x"), .help = "Its other edge, likewise."};
static const key_spec size_by_key = {
    "size_by", KEY_VALUE, KEY_GAPS,
    .help = "A list of numbers to which the markers' areas are in proportion. The largest has the "
            "`radius`."};
static const key_spec curve_point_key = {"point", KEY_VEC3, KEY_GAPS, .locals = WORDS("u"),
                                         .help =
                                             "Instead of lists: [x, y, z] as expressions of u."};

/// The `own` of a series whose y is a formula.
typedef struct {
    vec2 given;
    plot_scale domain;
} formula_domain;

static double height_at(item_context *context, const key_spec *key, double x)
{
    item_set_local(context, 0, x);
    return key_number(context, key);
}

static bool is_formula(item_context *context, const key_spec *key)
{
    item_set_local(context, 0, 1);
    return key_given(context, key) && key_value(context, key).type != VALUE_LIST;
}

static void read_graph(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    if (is_formula(context, &graph_y_key) && !key_given(context, &series_points_key)) {
        formula_domain *formula = series->own = item_take(context, 1, sizeof *formula);
        if (formula)
            formula->given = series_read_domain(owner, series, AXIS_X, &graph_x_key);
        return;
    }
    series_read_points(owner, series, KEYS(&graph_x_key, &graph_y_key));
    series_include_points(owner, series);
    series_read_marker(owner, series, MARKER_NONE);
    series_read_errors(owner, series);
}

/// A formula on its way to the pixels of a frame.
typedef struct {
    const plot_scale *x, *y;
    box2 frame;
} graph_mapping;

/// The parameter is a fraction of the x axis, so that steps are even on a log scale too.
static vec3 graph_point(item_context *context, const void *data, double fraction)
{
    const graph_mapping *map = data;
    double y =
        scale_fraction(map->y, height_at(context, &graph_y_key, scale_value(map->x, fraction)));
    return (vec3){maths_mix(map->frame.low.x, map->frame.high.x, fraction),
                  maths_mix(map->frame.high.y, map->frame.low.y, y), 0};
}

/// Includes the formula in the range of y. Even samples find its bulk, and adaptive ones its narrow
/// peaks and whether it has poles.
static void range_formula(plot *owner, plot_series *series, double *heights)
{
    const plot_scale *domain = &((const formula_domain *)series->own)->domain;
    plot_scale even = {.range = NO_EXTENT};
    for (uint32_t i = 0; i < series->count; i++) {
        heights[i] = height_at(&series->context, &graph_y_key, series->points[i].x);
        even.range = extent_include(even.range, heights[i]);
    }
    const plot_axis *axis = &owner->axes[AXIS_Y];
    polyline fine = {0};
    if (even.range.x < even.range.y && (isnan(axis->given.x) || isnan(axis->given.y)) &&
        !key_given(&series->context, &graph_steps_key)) {
        graph_mapping map = {domain, &even, {{0, RANGING_WIDTH}, {RANGING_WIDTH, 0}}};
        fine = sample_by_pixels(
            &(curve_formula){&series->context, graph_point, &map, {0, 1}, RANGING_WIDTH},
            RANGING_WIDTH, 1);
    }
    box3 reach = points_bounds(fine.points, fine.count);
    vec2 fractions = {reach.low.y / RANGING_WIDTH, reach.high.y / RANGING_WIDTH};
    bool has_poles = fractions.y - fractions.x > POLE_RATIO;
    series_include_samples(owner, AXIS_Y, heights, series->count, has_poles);
    // What overshoots by more, as a logarithm does toward 0, would flatten the rest.
    if (fine.count && fractions.x > -1 && !has_poles)
        plot_include(owner, AXIS_Y, scale_value(&even, fractions.x), false);
    if (fine.count && fractions.y < 2 && !has_poles)
        plot_include(owner, AXIS_Y, scale_value(&even, fractions.y), false);
}

/// A formula's `points` serve to place the legend, and for its markers.
static void sample_graph(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    formula_domain *formula = series->own;
    if (!formula)
        return;
    formula->domain = series_settle_domain(owner, AXIS_X, formula->given, DEFAULT_DOMAIN);
    uint32_t steps = (uint32_t)key_integer(context, &graph_steps_key);
    series->points = item_take(context, steps + 1, sizeof *series->points);
    double *heights = item_take(context, steps + 1, sizeof *heights);
    if (item_status(context) != TEMPERA_OK)
        return;
    series->count = steps + 1;
    for (uint32_t i = 0; i <= steps; i++)
        series->points[i].x = scale_value(&formula->domain, (double)i / steps);
    range_formula(owner, series, heights);
    for (uint32_t i = 0; i <= steps; i++)
        series->points[i].y = heights[i];
    series_read_marker(owner, series, MARKER_NONE);
    series_read_errors(owner, series);
}

static polyline trace_formula(const plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    const plot_scale *x = &owner->axes[AXIS_X].scale;
    const plot_scale *domain = &((const formula_domain *)series->own)->domain;
    graph_mapping map = {domain, &owner->axes[AXIS_Y].scale, owner->frame};
    vec2 ends = {scale_fraction(x, domain->range.x), scale_fraction(x, domain->range.y)};
    curve_formula curve = {
        context, graph_point, &map, {0, 1}, key_integer(context, &graph_steps_key)};
    map.frame.low.x = plot_pixel(owner, (vec3){ends.x, 0, 0}).x;
    map.frame.high.x = plot_pixel(owner, (vec3){ends.y, 0, 0}).x;
    if (item_status(context) != TEMPERA_OK || ends.x == ends.y)
        return (polyline){0};
    if (key_given(context, &graph_steps_key))
        return sample_in_steps(&curve, false);
    // Only the part in the frame is sampled, however wide the domain.
    curve.range = (vec2){maths_clamp(-ends.x / (ends.y - ends.x), 0, 1),
                         maths_clamp((1 - ends.x) / (ends.y - ends.x), 0, 1)};
    curve.range =
        (vec2){maths_min(curve.range.x, curve.range.y), maths_max(curve.range.x, curve.range.y)};
    // The picture's pixels, or the pen's if those are smaller.
    double zoom = maths_max(transform2_magnification(&owner->pen.placement), 1);
    double width = fabs(map.frame.high.x - map.frame.low.x) * (curve.range.y - curve.range.x);
    return width > 0 ? sample_by_pixels(&curve, width, 1 / zoom) : (polyline){0};
}

/// As fractions of the axes in the world, and as pixels in the plane.
static polyline trace_points(const plot *owner, const plot_series *series)
{
    uint32_t count = series->count;
    vec3 *places = item_take(owner->context, count, sizeof *places);
    for (uint32_t i = 0; places && i < count; i++) {
        places[i] = plot_fractions(owner, series->points[i]);
        vec2 pixel = plot_pixel(owner, places[i]);
        if (owner->dimensions == 2)
            places[i] = (vec3){pixel.x, pixel.y, 0};
    }
    return (polyline){places, places ? count : 0};
}

static polyline trace_graph(const plot *owner, plot_series *series)
{
    return series->own ? trace_formula(owner, series) : trace_points(owner, series);
}

static box3 window_about(const plot *owner)
{
    box2 frame = owner->frame;
    return box3_grown((box3){{frame.low.x, frame.low.y, 0}, {frame.high.x, frame.high.y, 0}},
                      CLIP_MARGIN);
}

/// A value between two gaps is joined to nothing, so it is shown as a dot.
static tempera_status paint_lone_points(const plot *owner, const plot_series *series, polyline line)
{
    plot_series dots = {.marker = MARKER_CIRCLE};
    size_t start = 0;
    for (polyline run; (run = polyline_next_run(line, &start)).count;)
        if (run.count == 1 && line.count > 1 && series_shows_point(series, (uint32_t)start - 1))
            TRY(series_paint_marker(&owner->pen, &dots, (vec2){run.points->x, run.points->y},
                                    series->line.pen.width, series->line.color));
    return TEMPERA_OK;
}

static tempera_status stroke_polyline(const plot *owner, plot_series *series, polyline line)
{
    line = polyline_clip(owner->context, line, window_about(owner));
    path_builder *outline = drawing_outline(owner->context);
    if (!outline)
        return item_status(owner->context);
    polyline_trace(line, outline);
    TRY(path_status(outline));
    return line_paint(&series->context, path_of(outline), &owner->pen.placement, &series->line);
}

static tempera_status paint_graph(const plot *owner, plot_series *series)
{
    polyline line = trace_graph(owner, series);
    TRY(series_begin_clip(owner, series->line.pen.width / 2));
    TRY(stroke_polyline(owner, series, line));
    if (!series->own)
        TRY(paint_lone_points(owner, series, line));
    TRY(paint_end_group(owner->pen.list));
    TRY(series_paint_errors(owner, series, series->line.color));
    return series_draw_markers(owner, series);
}

static void read_sizes(plot_series *series)
{
    series->radii = series_numbers(series, &size_by_key);
    double most = 0;
    for (uint32_t i = 0; series->radii && i < series->count; i++) {
        if (series->radii[i] < 0)
            key_error(&series->context, &size_by_key, "item %u of 'size_by' is negative", i + 1);
        most = maths_max(series->radii[i], most);
    }
    double largest =
        series->radius * (key_given(&series->context, &series_radius_key) ? 1 : LARGEST_MARKER);
    for (uint32_t i = 0; series->radii && i < series->count; i++)
        series->radii[i] = largest * sqrt(series->radii[i] / most);
}

static void read_columns(plot *owner, plot_series *series)
{
    series_read_points(owner, series, ALL_COLUMN_KEYS);
    series_include_points(owner, series);
}

static void read_scatter(plot *owner, plot_series *series)
{
    read_columns(owner, series);
    series_read_shades(owner, series);
    series_read_marker(owner, series, MARKER_CIRCLE);
    series_read_errors(owner, series);
    read_sizes(series);
}

static tempera_status draw_scatter(const plot *owner, plot_series *series)
{
    TRY(series_paint_errors(owner, series,
                            series->shades ? series_ink(owner, series) : series->line.color));
    return series_draw_markers(owner, series);
}

static void read_area(plot *owner, plot_series *series)
{
    read_graph(owner, series);
    if (!series->has_own_color)
        series->color = color_fade(series->color, AREA_OPACITY);
}

/// Puts the base of each point in its z.
static void sample_area(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    sample_graph(owner, series);
    bool has_list = key_given(context, &base_key) && !is_formula(context, &base_key);
    const double *bases = has_list ? series_column(owner, series, AXIS_Y, &base_key) : NULL;
    if (has_list && series->own)
        key_error(context, &base_key, "'base' can be a list only if 'y' is");
    for (uint32_t i = 0; i < series->count && item_status(context) == TEMPERA_OK; i++) {
        vec3 *point = &series->points[i];
        point->z = bases ? bases[i] : height_at(context, &base_key, point->x);
        plot_include(owner, AXIS_Y, point->z, !key_given(context, &base_key));
    }
}

/// The pixel row of the base under a point of the top. On a log scale, 0 lies below the frame.
static double base_under(const plot *owner, plot_series *series, polyline top, const vec3 *point)
{
    box2 frame = owner->frame;
    double along = (point->x - frame.low.x) / (frame.high.x - frame.low.x);
    double base = series->own ? height_at(&series->context, &base_key,
                                          scale_value(&owner->axes[AXIS_X].scale, along))
                              : series->points[point - top.points].z;
    double fraction = scale_fraction(&owner->axes[AXIS_Y].scale, base);
    return isnan(base)
               ? base
               : plot_pixel(owner, (vec3){0, maths_clamp(fraction, -FAR_AWAY, FAR_AWAY), 0}).y;
}

/// Out along the top and back along the base, for each run in which both have values.
static void trace_area(const plot *owner, plot_series *series, polyline top, path_builder *out)
{
    vec3 *bases = top.points ? item_take(owner->context, top.count, sizeof *bases) : NULL;
    for (size_t i = 0; bases && i < top.count; i++)
        bases[i] = point_is_gap(top.points[i])
                       ? GAP_POINT
                       : (vec3){top.points[i].x, base_under(owner, series, top, &top.points[i]), 0};
    size_t end = 0;
    for (polyline run;
         bases && (run = polyline_next_run((polyline){bases, top.count}, &end)).count;) {
        for (size_t i = end - run.count; i < end; i++)
            path_line(out,
                      (vec2){top.points[i].x, maths_clamp(top.points[i].y, -FAR_AWAY, FAR_AWAY)});
        for (size_t i = run.count; i-- > 0;)
            path_line(out, (vec2){run.points[i].x, run.points[i].y});
        path_close(out);
    }
}

static tempera_status paint_area(const plot *owner, plot_series *series)
{
    polyline top = trace_graph(owner, series);
    // Its trim uncovers it from the left.
    plot shown = *owner;
    shown.frame.low.x = plot_pixel(owner, (vec3){series->line.from, 0, 0}).x;
    shown.frame.high.x =
        plot_pixel(owner, (vec3){maths_max(series->line.to, series->line.from), 0, 0}).x;
    path_builder *outline = drawing_outline(owner->context);
    if (!outline)
        return item_status(owner->context);
    trace_area(owner, series, top, outline);
    TRY(path_status(outline));
    TRY(series_begin_clip(&shown, 0));
    TRY(paint_add_fill(owner->pen.list, path_of(outline), &owner->pen.placement, false,
                       series->color));
    plot_series edge = *series;
    edge.line.from = 0;
    edge.line.to = 1;
    if (series->edge)
        TRY(stroke_polyline(owner, &edge, top));
    return paint_end_group(owner->pen.list);
}

static void read_graph_3d(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    if (key_given(context, &curve_point_key)) {
        polyline curve = curve_read(context, &curve_point_key);
        series->points = item_take(context, curve.count, sizeof *series->points);
        for (; series->points && series->count < curve.count; series->count++)
            series->points[series->count] = curve.points[series->count];
        series_include_points(owner, series);
    } else {
        read_columns(owner, series);
    }
    series_read_marker(owner, series, MARKER_NONE);
}

static tempera_status draw_graph_3d(const plot *owner, plot_series *series)
{
    polyline line = polyline_clip(owner->context, trace_points(owner, series), PLOT_WINDOW);
    line_style style =
        line_style_read(&series->context, series->line.color, series->line.pen.width, false);
    TRY(item_status(owner->context));
    TRY(polyline_add_to_world(line, item_draw_list(owner->context), &owner->cube, &style));
    return series_draw_markers(owner, series);
}

#define SCATTER_KEYS \
    &series_color_by_key, &size_by_key, MARKER_KEYS, &series_label_key, &pen_trim_key

const series_kind graph_series = {
    {.name = "graph",
     .help =
         "A line through data, or the graph of a formula of x. It breaks at gaps, jumps and poles.",
     .example = "{y: sin(x) / x, label: sinc}",
     .keys = KEYS(GRAPH_KEYS)},
    SWATCH_LINE,
    read_graph,
    sample_graph,
    paint_graph};

const series_kind scatter_series = {
    {.name = "scatter",
     .help = "A marker at each point, which lists can colour and size.",
     .example = "{x: [1, 2, 4], y: [3, 1, 2], color_by: [10, 20, 40]}",
     .keys = KEYS(COLUMN_KEYS, SCATTER_KEYS, ERROR_KEYS)},
    SWATCH_MARKER,
    read_scatter,
    NULL,
    draw_scatter};

const series_kind area_series = {
    {.name = "area",
     .help = "Fills between a graph and zero, or between two graphs.",
     .example = "{y: sin(x) + 0.2, base: sin(x) - 0.2}",
     .keys = KEYS(&graph_y_key, &base_key, &graph_x_key, &graph_steps_key, &series_points_key,
                  &series_label_key, &pen_trim_key)},
    SWATCH_BOX,
    read_area,
    sample_area,
    paint_area};

const series_kind graph_3d_series = {
    {.name = "graph",
     .help = "A line through data, or along a formula of u. It breaks at gaps.",
     .example = "{point: [cos(u), sin(u), u], u: [0, 20]}",
     .keys = KEYS(COLUMN_KEYS, &series_column_keys[AXIS_Z], &curve_point_key, &curve_range_key,
                  &curve_steps_key, &series_label_key, MARKER_KEYS, &look_behind_key, PEN_KEYS)},
    SWATCH_LINE,
    read_graph_3d,
    NULL,
    draw_graph_3d};

const series_kind scatter_3d_series = {
    {.name = "scatter",
     .help = "A marker at each point, which lists can colour and size.",
     .example = "{x: [1, 2, 4], y: [3, 1, 2], z: [0, 5, 1]}",
     .keys = KEYS(COLUMN_KEYS, &series_column_keys[AXIS_Z], SCATTER_KEYS)},
    SWATCH_MARKER,
    read_scatter,
    NULL,
    draw_scatter};
