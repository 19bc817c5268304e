// Series of boxes: bars in the plane and in the world, and histograms.
#include "renderer/mesh/primitives.h"
#include "scenes/items/common/ticks.h"
#include "scenes/items/plot/series.h"
#include "scenes/items/solids/keeping.h"
#include "scenes/model/item_keys.h"

/// Of a histogram among several, so that each shows through the others.
static const double OVERLAID_OPACITY = 0.6;

/// In pixels: bins this wide or more are parted by a line of the background's colour.
static const double PARTED_BIN = 5;

static const double EDGE_WIDTH = 1;

/// How much darker than its faces the edges of a bar in the world are.
static const double EDGE_SHADE = 0.45;

enum {
    MAX_BINS = 10000,
    MAX_AUTOMATIC_BINS = 60,
};

static const key_spec width_key = {
    "width", KEY_NUMBER, KEY_POSITIVE, "0.8",
    .help = "The fraction of the least distance between bars that they fill."};
static const key_spec base_key = {
    "base", KEY_VALUE, KEY_GAPS,
    .help = "Where each bar starts, if not at 0; a list stacks it on another series."};
static const key_spec horizontal_key = {
    "horizontal", KEY_BOOL, .fallback = "false",
    .help = "Whether the bars run along x, from places that `y` gives."};
static const key_spec values_key = {"values", KEY_VALUE, KEY_GAPS | KEY_REQUIRED,
                                    .help = "The list of numbers or dates to count."};
static const key_spec bins_key = {
    "bins", KEY_NUMBERS,
    .help = "How many bins, or a list of their edges. By default they have a round width."};
static const key_spec density_key = {"density", KEY_BOOL, .fallback = "false",
                                     .help = "Whether the bins' areas add up to 1, not counts."};

/// On a log scale, places are spaced by their logarithms.
static double spread(const plot *owner, int axis, double number)
{
    return owner->axes[axis].scale.kind == SCALE_LOG ? maths_log(number) : number;
}

static double unspread(const plot *owner, int axis, double place)
{
    return owner->axes[axis].scale.kind == SCALE_LOG ? maths_exp(place) : place;
}

static double least_spacing(const plot *owner, plot_series *series, int axis)
{
    double *places = item_take(&series->context, series->count, sizeof *places), least = HUGE_VAL;
    for (uint32_t i = 0; places && i < series->count; i++)
        places[i] = spread(owner, axis, vec3_get(series->points[i], axis));
    size_t count = places ? numbers_sort(places, series->count) : 0;
    for (size_t i = 1; i < count; i++)
        if (places[i] > places[i - 1])
            least = maths_min(least, places[i] - places[i - 1]);
    return isfinite(least) && owner->axes[axis].scale.kind != SCALE_NAMES ? least : 1;
}

/// Series of bars stand side by side, but one with a `base` stands on the one before it. Gives this
/// one's part of the width, in fractions of it from its middle.
static vec2 slot_of(const plot *owner, const plot_series *series)
{
    double count = 0, own = 0;
    for (const plot_series *other = owner->series; other < owner->series + owner->series_count;
         other++) {
        count +=
            other->kind == series->kind && (count == 0 || !key_given(&other->context, &base_key));
        own = other == series ? count : own;
    }
    return (vec2){(own - 1) / count - 0.5, own / count - 0.5};
}

static void set_widths(plot *owner, plot_series *series, int axis, vec2 slot)
{
    double width = key_number(&series->context, &width_key) * least_spacing(owner, series, axis);
    for (uint32_t i = 0; i < series->count; i++) {
        double *place = vec3_part(&series->points[i], axis), middle = spread(owner, axis, *place);
        *vec3_part(&series->bars[i].low, axis) = unspread(owner, axis, middle + slot.x * width);
        *vec3_part(&series->bars[i].high, axis) = unspread(owner, axis, middle + slot.y * width);
        *place = unspread(owner, axis, middle + (slot.x + slot.y) / 2 * width);
    }
}

static void include_bars(plot *owner, const plot_series *series)
{
    for (uint32_t i = 0; i < series->count; i++) {
        for (int axis = 0; axis < owner->dimensions; axis++) {
            plot_include(owner, (axis_index)axis, vec3_get(series->bars[i].low, axis),
                         axis == (int)series->along);
            plot_include(owner, (axis_index)axis, vec3_get(series->bars[i].high, axis), false);
        }
    }
}

static void read_bars(plot *owner, plot_series *series)
{
    axis_index along = owner->dimensions == 3                        ? AXIS_Z
                       : key_bool(&series->context, &horizontal_key) ? AXIS_X
                                                                     : AXIS_Y;
    series_read_points(owner, series, ALL_COLUMN_KEYS);
    series_read_shades(owner, series);
    const double *bases = series_column(owner, series, along, &base_key);
    series->along = along;
    series->bars = item_take(&series->context, series->count, sizeof *series->bars);
    if (item_status(&series->context) != TEMPERA_OK)
        return;
    for (uint32_t i = 0; i < series->count; i++) {
        double *end = vec3_part(&series->points[i], (int)along), base = bases ? bases[i] : 0;
        *vec3_part(&series->bars[i].low, (int)along) = base;
        *vec3_part(&series->bars[i].high, (int)along) = *end += base;
    }
    for (int axis = 0; axis < owner->dimensions; axis++)
        if (axis != (int)along)
            set_widths(owner, series, axis,
                       axis == AXIS_Y && along == AXIS_Z ? (vec2){-0.5, 0.5}
                                                         : slot_of(owner, series));
    include_bars(owner, series);
    series_read_errors(owner, series);
}

/// The part of a bar that is within the ranges, as fractions of them. False if there is none. A bar
/// grows from its base as the trim rises.
static bool visible_part(const plot *owner, const plot_series *series, uint32_t index, box3 *out)
{
    box3 extent = series->bars[index];
    if (point_is_gap(extent.low) || point_is_gap(extent.high))
        return false;
    vec3 from = plot_fractions(owner, extent.low), to = plot_fractions(owner, extent.high);
    *out = (box3){0};
    for (int axis = 0; axis < owner->dimensions; axis++) {
        // On a log scale, a base of 0 has no fraction and lies beyond the low end.
        vec2 range = owner->axes[axis].scale.range;
        double start = vec3_get(from, axis), end = vec3_get(to, axis);
        start = isnan(start) ? range.x > range.y : maths_clamp(start, 0, 1);
        end = isnan(end) ? range.x > range.y : maths_clamp(end, 0, 1);
        if (axis == (int)series->along && series->line.to < 1)
            end = maths_mix(start, end, series->line.to);
        *vec3_part(&out->low, axis) = maths_min(start, end);
        *vec3_part(&out->high, axis) = maths_max(start, end);
        if (start == end)
            return false;
    }
    return true;
}

static tempera_status paint_bars(const plot *owner, plot_series *series)
{
    const label_pen *pen = &owner->pen;
    bool has_width = key_given(&series->context, &item_stroke_width_key);
    stroke_pen edge = {.width = has_width ? series->line.pen.width : EDGE_WIDTH};
    tempera_color parting = color_fade(item_background(owner->context), series->opacity);
    for (uint32_t i = 0; i < series->count; i++) {
        box3 part;
        if (!visible_part(owner, series, i, &part))
            continue;
        vec2 corners[4];
        box2 box = {plot_pixel(owner, part.low), plot_pixel(owner, part.high)};
        path_view outline = path_of_box(box, corners);
        TRY(paint_add_fill(pen->list, outline, &pen->placement, false,
                           series_color_at(owner, series, i)));
        if (series->edge)
            TRY(paint_add_stroke(pen->list, outline, &pen->placement, &edge, series->edge));
        else if (series->kind == &histogram_series && box.high.x - box.low.x >= PARTED_BIN)
            TRY(paint_add_stroke(pen->list, outline, &pen->placement,
                                 &(stroke_pen){.width = EDGE_WIDTH / 2}, parting));
    }
    return series_paint_errors(owner, series, series_ink(owner, series));
}

static tempera_status draw_bars_3d(const plot *owner, plot_series *series)
{
    poly_mesh *unit = mesh_for_frame(owner->context);
    TRY(item_status(owner->context));
    TRY(primitive_box(unit));
    for (uint32_t i = 0; i < series->count; i++) {
        box3 part;
        if (!visible_part(owner, series, i, &part))
            continue;
        transform3 own = transform3_scaling(box3_size(part));
        own.origin = box3_center(part);
        transform3 place = transform3_compose(&owner->cube, &own);
        tempera_color fill = series_color_at(owner, series, i);
        material look = {fill,
                         .stroke = series->edge ? series->edge
                                                : color_mix(fill, fill & 0xFF000000, EDGE_SHADE),
                         .stroke_width = EDGE_WIDTH};
        TRY(draw_list_add_mesh(item_draw_list(owner->context), unit, &place, &look));
    }
    return TEMPERA_OK;
}

/// Edges that are evenly spaced on the axis. With no count they are round, and about as far apart
/// as the rule of Freedman and Diaconis gives, but at least as many as that of Sturges.
static double *even_edges(const plot *owner, plot_series *series, const double *sorted, size_t size,
                          uint32_t *count)
{
    double low = spread(owner, AXIS_X, sorted[0]), high = spread(owner, AXIS_X, sorted[size - 1]);
    double quartiles =
        spread(owner, AXIS_X, sorted[size * 3 / 4]) - spread(owner, AXIS_X, sorted[size / 4]);
    double width = (high - low) / maths_max(*count, 1);
    if (low == high) {
        width = maths_max(fabs(low) / 10, 1);
        low -= width / 2;
        *count = 1;
    } else if (!*count) {
        double by_spread = (high - low) * maths_pow((double)size, 1.0 / 3) / (2 * quartiles);
        double by_size = 1 + maths_log((double)size) / maths_log(2);
        width = ticks_round_step(
            high - low, maths_clamp(quartiles > 0 ? by_spread : 0, by_size, MAX_AUTOMATIC_BINS));
        low = floor(low / width) * width;
        *count = (uint32_t)maths_clamp(floor((high - low) / width) + 1, 1, MAX_BINS);
    }
    double *edges = item_take(&series->context, *count + 1, sizeof *edges);
    if (!edges)
        return NULL;
    for (uint32_t i = 0; i <= *count; i++)
        edges[i] = unspread(owner, AXIS_X, low + i * width);
    // Rounding must not leave the least or the greatest value out.
    edges[0] = maths_min(edges[0], sorted[0]);
    edges[*count] = maths_max(edges[*count], sorted[size - 1]);
    return edges;
}

/// Sets the series' count to that of the bins. NULL on failure.
static const double *read_edges(const plot *owner, plot_series *series, const double *sorted,
                                size_t size)
{
    item_context *context = &series->context;
    uint32_t count;
    const double *given = key_numbers(context, &bins_key, &count);
    if (count == 1 && !(given[0] >= 1 && given[0] <= MAX_BINS && given[0] == floor(given[0])))
        key_error(context, &bins_key,
                  "'bins' must be a whole number from 1 to %d, or a list of edges", MAX_BINS);
    for (uint32_t i = 1; i < count; i++)
        if (!(given[i] > given[i - 1]))
            key_error(context, &bins_key, "the edges in 'bins' must rise");
    if (item_status(context) != TEMPERA_OK)
        return NULL;
    series->count = count > 1 ? count - 1 : count ? (uint32_t)given[0] : 0;
    return count > 1 ? given : even_edges(owner, series, sorted, size, &series->count);
}

/// A bin holds its low edge, and the last one its high edge too, as in NumPy.
static void count_values(plot_series *series, const double *edges, const double *sorted,
                         size_t size)
{
    size_t next = 0;
    while (next < size && sorted[next] < edges[0])
        next++;
    size_t first = next;
    for (uint32_t i = 0; i < series->count; i++) {
        // A value such as 0.3 belongs to the bin that starts at 3 * 0.1.
        double end = edges[i + 1] - 1e-9 * (edges[i + 1] - edges[i]);
        series->bars[i] = (box3){{edges[i], 0, 0}, {edges[i + 1], 0, 0}};
        for (; next < size &&
               (i + 1 < series->count ? sorted[next] < end : sorted[next] <= edges[i + 1]);
             next++)
            series->bars[i].high.y++;
    }
    bool is_density = key_bool(&series->context, &density_key);
    for (uint32_t i = 0; i < series->count; i++) {
        if (is_density)
            series->bars[i].high.y /= (double)(next - first) * (edges[i + 1] - edges[i]);
        series->points[i] = (vec3){(edges[i] + edges[i + 1]) / 2, series->bars[i].high.y, 0};
    }
}

static void read_histogram(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    uint32_t count;
    double *values =
        plot_values(owner, AXIS_X, context, &values_key, key_value(context, &values_key), &count);
    if (owner->axes[AXIS_X].scale.kind == SCALE_NAMES)
        key_error(context, &values_key, "a histogram counts numbers or dates, not names");
    for (uint32_t i = 0; i < count; i++)
        values[i] = isfinite(spread(owner, AXIS_X, values[i])) ? values[i] : (double)NAN;
    size_t size = count ? numbers_sort(values, count) : 0;
    const double *edges = size ? read_edges(owner, series, values, size) : NULL;
    series->points = item_take(context, series->count, sizeof *series->points);
    series->bars = item_take(context, series->count, sizeof *series->bars);
    series->along = AXIS_Y;
    if (!edges || item_status(context) != TEMPERA_OK)
        return;
    count_values(series, edges, values, size);
    include_bars(owner, series);
    bool is_overlaid = false;
    for (uint32_t i = 0; i < owner->series_count; i++)
        is_overlaid |= owner->series[i].kind == series->kind && &owner->series[i] != series;
    if (is_overlaid && !series->has_own_color)
        series->color = color_fade(series->color, OVERLAID_OPACITY);
}

#define BAR_KEYS &width_key, &base_key, &series_color_by_key, &series_label_key, &pen_trim_key

const series_kind bars_series = {
    {.name = "bars",
     .help = "A bar for each value. Several series of them stand side by side.",
     .example = "{x: [north, south, east], y: [3, 5, 2]}",
     .keys = KEYS(COLUMN_KEYS, &horizontal_key, BAR_KEYS, ERROR_KEYS)},
    SWATCH_BOX,
    read_bars,
    NULL,
    paint_bars};

const series_kind bars_3d_series = {
    {.name = "bars",
     .help = "A column of height z at each x and y.",
     .example = "{x: [0, 1, 0], y: [0, 0, 1], z: [3, 5, 2]}",
     .keys = KEYS(COLUMN_KEYS, &series_column_keys[AXIS_Z], BAR_KEYS)},
    SWATCH_BOX,
    read_bars,
    NULL,
    draw_bars_3d};

const series_kind histogram_series = {
    {.name = "histogram",
     .help = "Bars that count how many values fall in each bin.",
     .example = "{values: [1, 2, 2, 3, 3, 3, 5], bins: 4}",
     .keys = KEYS(&values_key, &bins_key, &density_key, &series_label_key, &pen_trim_key)},
    SWATCH_BOX,
    read_histogram,
    NULL,
    paint_bars};
