#include "scenes/items/plot/series.h"

#include "base/compare.h"
#include "scenes/items/common/drawing.h"

// In pixels, beside text of PLOT_TEXT_SIZE.
static const double MARKER_RADIUS = 3.6, MIN_RADIUS = 0.7, ERROR_WIDTH = 1.25, ERROR_CAP = 3.5;

/// Beyond so many points, markers shrink so that together they cover no more.
static const double FULL_SIZE_POINTS = 400;

/// The fraction of a formula's samples that may lie beyond each end of a range, beside a pole.
static const double POLE_TAIL = 0.04;

const key_spec series_label_key = {"label", KEY_TEXT, .help = "Its name in the legend."};
const key_spec series_column_keys[3] = {
    {"x", KEY_VALUE, KEY_GAPS,
     .help = "A list of numbers, dates or names. By default it counts from 0."},
    {"y", KEY_VALUE, KEY_GAPS, .help = "A list with a value for each x."},
    {"z", KEY_VALUE, KEY_GAPS, .help = "Likewise."}};
const key_spec series_points_key = {"points", KEY_VALUE, KEY_GAPS,
                                    .help = "Instead of a list for each axis: a list of points."};
const key_spec series_color_by_key = {
    "color_by", KEY_VALUE, KEY_GAPS,
    .help = "A list of numbers for the colour map, or of names for the palette and the legend."};
const key_spec series_marker_key = {
    "marker", KEY_CHOICE,
    .choices = WORDS("none", "circle", "square", "triangle", "diamond", "cross", "plus"),
    .help = "The shape at each point. By default a scatter has circles, and a graph none."};
const key_spec series_radius_key = {
    "radius", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help = "A marker's radius in pixels. By default it is smaller the more there are."};
const key_spec series_error_keys[2] = {
    {"x_error", KEY_VALUE, KEY_GAPS, .help = "As `error`, along x."},
    {"error", KEY_VALUE, KEY_GAPS,
     .help = "How far error bars reach along y: a number, or a list of numbers or of [below, "
             "above]."}};

bool series_uses_color_map(const item_context *context)
{
    const series_kind *kind = (const series_kind *)item_kind_of(context->item);
    return key_given(context, &series_color_by_key) || kind == &heatmap_series ||
           kind == &contour_series || kind == &surface_series || kind == &vectors_series ||
           kind == &vectors_3d_series;
}

/// Part `part` of each list in a list of lists of `size`.
static value part_of_each(item_context *context, const key_spec *key, value list, uint32_t part,
                          uint32_t size)
{
    const char *form = size == 2 ? "[x, y]" : "[x, y, z]";
    if (list.type != VALUE_LIST)
        key_error(context, key, "'%s' needs a list of points, each %s", key->name, form);
    value *parts = item_take(context, list.count, sizeof *parts);
    for (uint32_t i = 0; i < list.count && item_status(context) == TEMPERA_OK; i++) {
        if (list.items[i].type == VALUE_LIST && list.items[i].count == size)
            parts[i] = list.items[i].items[part];
        else if (list.items[i].is_gap)
            parts[i] = list.items[i];
        else
            key_error(context, key, "item %u of '%s' is not a list of %u", i + 1, key->name, size);
    }
    return value_list(parts, item_status(context) == TEMPERA_OK ? list.count : 0);
}

/// One value stands for all, unless it came as a list.
static double *fit_column(plot_series *series, const key_spec *key, double *numbers, uint32_t count,
                          bool is_list)
{
    item_context *context = &series->context;
    if (numbers && is_list && count != series->count)
        key_error(context, key, "'%s' has %u values for %u points", key->name, count,
                  series->count);
    double *all = numbers && !is_list ? item_take(context, series->count, sizeof *all) : NULL;
    for (uint32_t i = 0; all && i < series->count; i++)
        all[i] = numbers[0];
    return item_status(context) != TEMPERA_OK ? NULL : is_list ? numbers : all;
}

static double *column_of(plot *owner, plot_series *series, axis_index axis, const key_spec *key,
                         value given)
{
    uint32_t count;
    double *numbers = plot_values(owner, axis, &series->context, key, given, &count);
    return fit_column(series, key, numbers, count, given.type == VALUE_LIST);
}

double *series_column(plot *owner, plot_series *series, axis_index axis, const key_spec *key)
{
    return key_given(&series->context, key)
               ? column_of(owner, series, axis, key, key_value(&series->context, key))
               : NULL;
}

static double *numbers_of(plot_series *series, const key_spec *key, value given)
{
    plot unscaled = {.axes[AXIS_X].has_numbers = true};
    return column_of(&unscaled, series, AXIS_X, key, given);
}

double *series_numbers(plot_series *series, const key_spec *key)
{
    return key_given(&series->context, key)
               ? numbers_of(series, key, key_value(&series->context, key))
               : NULL;
}

void series_read_points(plot *owner, plot_series *series, const key_spec *const *column_keys)
{
    item_context *context = &series->context;
    bool has_points = key_given(context, &series_points_key);
    uint32_t size = (uint32_t)owner->dimensions;
    value points = key_value(context, &series_points_key), columns[3] = {0};
    if (has_points == key_given(context, column_keys[size - 1]) ||
        (!has_points && size == 3 && !key_given(context, column_keys[AXIS_Y])))
        key_error(context, &series_points_key, "each series needs either %s or 'points'",
                  size == 2 ? "'y'" : "'y' and 'z',");
    series->count = 1;
    for (uint32_t axis = size; axis-- > 0;) {
        columns[axis] = has_points ? part_of_each(context, &series_points_key, points, axis, size)
                                   : key_value(context, column_keys[axis]);
        if (columns[axis].type == VALUE_LIST &&
            (has_points || key_given(context, column_keys[axis])))
            series->count = columns[axis].count;
    }
    series->points = item_take(context, series->count, sizeof *series->points);
    for (int axis = 0; axis < owner->dimensions; axis++) {
        const key_spec *key = has_points ? &series_points_key : column_keys[axis];
        const double *numbers = key_given(context, key)
                                    ? column_of(owner, series, (axis_index)axis, key, columns[axis])
                                    : NULL;
        if (item_status(context) != TEMPERA_OK)
            series->count = 0;
        for (uint32_t i = 0; i < series->count; i++)
            *vec3_part(&series->points[i], axis) = numbers ? numbers[i] : i;
    }
}

void series_include_points(plot *owner, const plot_series *series)
{
    for (uint32_t i = 0; i < series->count; i++)
        plot_include_point(owner, series->points[i], false);
}

void series_read_shades(plot *owner, plot_series *series)
{
    series->shades = series_column(owner, series, AXIS_COLOR, &series_color_by_key);
    for (uint32_t i = 0; series->shades && i < series->count; i++)
        plot_include(owner, AXIS_COLOR, series->shades[i], true);
}

void series_read_marker(const plot *owner, plot_series *series, marker_shape fallback)
{
    int given = key_choice(&series->context, &series_marker_key);
    double crowding = sqrt(maths_max(series->count / FULL_SIZE_POINTS, 1));
    series->marker = given == KEY_NO_CHOICE ? fallback : (marker_shape)given;
    series->radius =
        key_number_or(&series->context, &series_radius_key,
                      owner->unit * maths_max(MARKER_RADIUS / sqrt(crowding), MIN_RADIUS));
}

static void read_errors_along(plot *owner, plot_series *series, axis_index axis)
{
    item_context *context = &series->context;
    const key_spec *key = &series_error_keys[axis];
    value given = key_value(context, key);
    bool has_pairs = given.type == VALUE_LIST && given.count && given.items[0].type == VALUE_LIST;
    for (uint32_t side = 0; side < 2; side++) {
        const double *reach =
            numbers_of(series, key, has_pairs ? part_of_each(context, key, given, side, 2) : given);
        for (uint32_t i = 0; reach && i < series->count; i++) {
            double *end =
                vec3_part(side ? &series->errors[i].high : &series->errors[i].low, (int)axis);
            *end += isnan(reach[i]) ? 0 : side ? fabs(reach[i]) : -fabs(reach[i]);
            plot_include(owner, axis, *end, false);
        }
    }
}

void series_read_errors(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    if (!key_given(context, &series_error_keys[AXIS_X]) &&
        !key_given(context, &series_error_keys[AXIS_Y]))
        return;
    series->errors = item_take(context, series->count, sizeof *series->errors);
    for (uint32_t i = 0; series->errors && i < series->count; i++)
        series->errors[i] = (box3){series->points[i], series->points[i]};
    for (int axis = 0; series->errors && axis < 2; axis++)
        if (key_given(context, &series_error_keys[axis]))
            read_errors_along(owner, series, (axis_index)axis);
}

vec2 series_read_domain(plot *owner, plot_series *series, axis_index axis, const key_spec *key)
{
    item_context *context = &series->context;
    if (!key_given(context, key))
        return (vec2){NAN, NAN};
    uint32_t count;
    const double *ends = plot_values(owner, axis, context, key, key_value(context, key), &count);
    if (count != 2 || !isfinite(ends[1] - ends[0])) {
        key_error(context, key, "for a formula, '%s' needs its first and last values", key->name);
        return (vec2){NAN, NAN};
    }
    plot_include(owner, axis, ends[0], true);
    plot_include(owner, axis, ends[1], true);
    return (vec2){ends[0], ends[1]};
}

plot_scale series_settle_domain(plot *owner, axis_index axis, vec2 domain, vec2 fallback)
{
    plot_scale scale = *plot_settle_axis(owner, axis, fallback);
    // A log scale has no place for an end that is not positive, so its own end serves.
    if (!isnan(scale_fraction(&scale, domain.x)))
        scale.range.x = domain.x;
    if (!isnan(scale_fraction(&scale, domain.y)))
        scale.range.y = domain.y;
    return scale;
}

size_t numbers_sort(double *numbers, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(numbers[i]))
            numbers[kept++] = numbers[i] + 0.0; // Adding zero leaves no negative zero to tie.
    qsort(numbers, kept, sizeof *numbers, compare_doubles);
    return kept;
}

void series_include_samples(plot *owner, axis_index axis, const double *numbers, size_t count,
                            bool has_poles)
{
    size_t tail = 0;
    if (has_poles) {
        double *sorted = arena_copy(item_scratch(owner->context), numbers, count * sizeof *numbers);
        item_fail(owner->context, status_of_memory(sorted));
        count = sorted ? numbers_sort(sorted, count) : 0;
        tail = (size_t)(POLE_TAIL * (double)count);
        numbers = sorted;
    }
    for (size_t i = tail; i < count - tail; i++)
        plot_include(owner, axis, numbers[i], axis == AXIS_COLOR);
}

bool series_shows_point(const plot_series *series, uint32_t index)
{
    double place = (index + 0.5) / series->count;
    return place > series->line.from && place <= series->line.to;
}

tempera_color series_color_at(const plot *owner, const plot_series *series, uint32_t index)
{
    return series->shades ? color_fade(plot_color(owner, series->shades[index]), series->opacity)
                          : series->color;
}

tempera_color series_ink(const plot *owner, const plot_series *series)
{
    return color_fade(drawing_ink(owner->context), series->opacity);
}

tempera_status series_begin_clip(const plot *owner, double margin)
{
    vec2 corners[4];
    paint_clip frame = {path_of_box(box2_widen(owner->frame, margin), corners),
                        .placement = owner->pen.placement};
    return item_begin_group(owner->context, &frame, 1);
}

/// Each covers about as much as a circle of radius 1.
static void trace_marker(path_builder *out, marker_shape shape, vec2 at, double radius)
{
    static const struct {
        size_t count;
        vec2 corners[4];
    } polygons[] = {
        [MARKER_SQUARE] = {4, {{-0.89, -0.89}, {0.89, -0.89}, {0.89, 0.89}, {-0.89, 0.89}}},
        [MARKER_TRIANGLE] = {3, {{0, -1.44}, {1.25, 0.72}, {-1.25, 0.72}}},
        [MARKER_DIAMOND] = {4, {{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}}},
        [MARKER_CROSS] = {4, {{-1, -1}, {1, 1}, {-1, 1}, {1, -1}}},
        [MARKER_PLUS] = {4, {{-1.3, 0}, {1.3, 0}, {0, -1.3}, {0, 1.3}}}};
    if (shape == MARKER_CIRCLE)
        path_circle(out, at, radius);
    for (size_t i = 0; i < polygons[shape].count; i++) {
        bool starts = i == 0 || (i == 2 && shape >= MARKER_CROSS);
        (starts ? path_move : path_line)(out, vec2_step(at, polygons[shape].corners[i], radius));
    }
    if (shape > MARKER_CIRCLE && shape < MARKER_CROSS)
        path_close(out);
}

tempera_status series_paint_marker(const label_pen *pen, const plot_series *series, vec2 at,
                                   double radius, tempera_color color)
{
    const transform2 *placement = &pen->placement;
    bool is_disc = series->marker == MARKER_CIRCLE && transform2_keeps_shape(placement);
    if (is_disc)
        TRY(paint_add_circle(pen->list, transform2_point(placement, at),
                             radius * transform2_magnification(placement), color));
    if (series->marker == MARKER_NONE || (is_disc && !series->edge))
        return TEMPERA_OK;
    path_builder *outline = drawing_outline(pen->context);
    if (!outline)
        return item_status(pen->context);
    trace_marker(outline, series->marker, at, radius);
    TRY(path_status(outline));
    stroke_pen stroke = {.width = maths_min(series->line.pen.width, radius / 2)};
    if (series->marker >= MARKER_CROSS)
        return paint_add_stroke(pen->list, path_of(outline), placement, &stroke, color);
    if (!is_disc)
        TRY(paint_add_fill(pen->list, path_of(outline), placement, false, color));
    return paint_add_stroke(pen->list, path_of(outline), placement, &stroke, series->edge);
}

tempera_status series_draw_markers(const plot *owner, const plot_series *series)
{
    label_pen pen = owner->pen;
    for (uint32_t i = 0; series->marker != MARKER_NONE && i < series->count; i++) {
        vec3 place = plot_fractions(owner, series->points[i]);
        double radius = series->radii ? series->radii[i] : series->radius;
        if (!box3_holds(PLOT_WINDOW, place) || !series_shows_point(series, i) || !(radius > 0) ||
            (series->shades && isnan(series->shades[i])))
            continue;
        if (owner->dimensions == 3)
            TRY(label_pen_attach(&pen, transform3_point(&owner->cube, place), true));
        TRY(series_paint_marker(&pen, series,
                                owner->dimensions == 3 ? (vec2){0, 0} : plot_pixel(owner, place),
                                radius, series_color_at(owner, series, i)));
    }
    return TEMPERA_OK;
}

/// From the point to one end, and a cap across that end if it is in the frame.
static void trace_error(const plot *owner, vec3 point, int axis, double end, path_builder *out)
{
    vec3 from = plot_fractions(owner, point), to = from;
    double fraction = scale_fraction(&owner->axes[axis].scale, end);
    *vec3_part(&to, axis) = maths_clamp(fraction, 0, 1);
    if (end == vec3_get(point, axis) || !box3_holds(PLOT_WINDOW, from))
        return;
    vec2 tip = plot_pixel(owner, to), across = {axis == AXIS_Y, axis == AXIS_X};
    path_move(out, plot_pixel(owner, from));
    path_line(out, tip);
    if (fraction >= 0 && fraction <= 1) {
        path_move(out, vec2_step(tip, across, -ERROR_CAP * owner->unit));
        path_line(out, vec2_step(tip, across, ERROR_CAP * owner->unit));
    }
}

tempera_status series_paint_errors(const plot *owner, const plot_series *series,
                                   tempera_color color)
{
    path_builder *outline = drawing_outline(owner->context);
    if (!outline || !series->errors)
        return item_status(owner->context);
    for (uint32_t i = 0; i < series->count; i++) {
        for (int axis = 0; series_shows_point(series, i) && axis < 2; axis++) {
            trace_error(owner, series->points[i], axis, vec3_get(series->errors[i].low, axis),
                        outline);
            trace_error(owner, series->points[i], axis, vec3_get(series->errors[i].high, axis),
                        outline);
        }
    }
    TRY(path_status(outline));
    return paint_add_stroke(owner->pen.list, path_of(outline), &owner->pen.placement,
                            &(stroke_pen){.width = ERROR_WIDTH * owner->unit}, color);
}
