#include "scenes/items/plot/plot.h"

#include <string.h>

#include "scenes/data/dates.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/ticks.h"
#include "scenes/items/plot/series.h"
#include "scenes/items/solids/color_maps.h"

/// An automatic range passes its data by this fraction of their span.
static const double MARGIN = 0.05;

/// Values that differ by less than this fraction of their size count as one.
static const double LEVEL = 1e-13;

/// Text has PLOT_TEXT_SIZE in a plot whose shorter side is this long, and grows as the side's root.
static const double PLAIN_SIDE = 440, MIN_TEXT_SIZE = 11;

static const double LINE_WIDTH = 2;

const key_spec plot_range_keys[AXIS_COUNT] = {
    {"x", KEY_VALUE,
     .help = "The first and last values of x: numbers, dates, or `auto` to follow the data."},
    {"y", KEY_VALUE, .help = "Likewise for y."},
    {"z", KEY_VALUE, .help = "Likewise for z."},
    {"color_range", KEY_VALUE,
     .help = "The values at the ends of the colour map; `auto` follows the data."}};

// The words are in the order of scale_kind.
#define SCALE_KEY(name, help_text)                                                 \
    {                                                                              \
        name, KEY_CHOICE, .fallback = "linear", .choices = WORDS("linear", "log"), \
                          .help = (help_text)                                      \
    }
const key_spec plot_scale_keys[AXIS_COUNT] = {
    SCALE_KEY("x_scale", "How values spread along x. On a log scale, those not above 0 are gaps."),
    SCALE_KEY("y_scale", "Likewise for y."), SCALE_KEY("z_scale", "Likewise for z."),
    SCALE_KEY("color_scale", "How values spread along the colour map.")};

const key_spec plot_labels_key = {"labels", KEY_STRINGS, KEY_MARKUP,
                                  .help = "The names of the axes, as in [t, height]."};
const key_spec plot_title_key = {"title", KEY_TEXT, .help = "Words above it."};
const key_spec plot_text_size_key = {
    "text_size", KEY_NUMBER, KEY_POSITIVE,
    .help = "The size of the numbers in pixels; by default it suits the plot's. Lines and "
            "markers follow it."};
const key_spec plot_color_label_key = {"color_label", KEY_TEXT,
                                       .help = "The name beside the colour bar."};
const key_spec plot_color_bar_key = {
    "color_bar", KEY_BOOL, .fallback = "true",
    .help = "Whether a colour bar is shown, if any series uses the colour map."};

static bool is_auto(value given)
{
    return given.type == VALUE_STRING && strcmp(given.text, "auto") == 0;
}

static double read_end(item_context *context, const key_spec *key, value given, plot_axis *axis)
{
    double seconds;
    if (given.type == VALUE_NUMBER && (axis->scale.kind != SCALE_LOG || given.number > 0))
        return given.number;
    if (given.type == VALUE_STRING && axis->scale.kind != SCALE_LOG &&
        date_parse(given.text, &seconds)) {
        axis->scale.kind = SCALE_DATES;
        return seconds;
    }
    if (!is_auto(given))
        key_error(context, key, "each end of '%s' must be %s, or auto", key->name,
                  axis->scale.kind == SCALE_LOG ? "above 0 on a log scale" : "a number, a date");
    return NAN;
}

static plot_axis read_axis(item_context *context, axis_index index)
{
    const key_spec *key = &plot_range_keys[index];
    plot_axis axis = {.scale = {.range = {0, 1}, .step = NAN},
                      .given = {NAN, NAN},
                      .loose = NO_EXTENT,
                      .tight = NO_EXTENT,
                      .name = ""};
    if (key_choice(context, &plot_scale_keys[index]) == SCALE_LOG)
        axis.scale.kind = SCALE_LOG;
    value given = key_value(context, key);
    if (!key_given(context, key) || is_auto(given))
        return axis;
    if (given.type != VALUE_LIST || given.count != 2) {
        key_error(context, key, "'%s' needs a list of 2: its first and last values", key->name);
        return axis;
    }
    axis.given.x = read_end(context, key, given.items[0], &axis);
    axis.given.y = read_end(context, key, given.items[1], &axis);
    if (axis.given.x == axis.given.y && item_status(context) == TEMPERA_OK) {
        key_error(context, key, "the range of '%s' starts and ends at the same value", key->name);
        report_hint(item_report(context), "write two different values, such as [0, 10]");
    }
    return axis;
}

double plot_text_size(item_context *context, vec2 size)
{
    double suited = round(PLOT_TEXT_SIZE * sqrt(maths_min(size.x, size.y) / PLAIN_SIDE));
    return key_number_or(context, &plot_text_size_key, maths_max(suited, MIN_TEXT_SIZE));
}

plot plot_begin(item_context *context, int dimensions, double text_size)
{
    plot made = {context, dimensions, .unit = text_size / PLOT_TEXT_SIZE, .opacity = 1};
    for (int i = 0; i < AXIS_COUNT; i++)
        made.axes[i] = read_axis(context, (axis_index)i);
    made.pen = (label_pen){context, .place = key_place(context, &plot_labels_key),
                           .style = {.size = text_size, .font = item_data(context->item)}};
    return made;
}

void plot_reserve(plot *owner, uint32_t count)
{
    owner->series = item_take(owner->context, count, sizeof *owner->series);
}

plot_series *plot_add(plot *owner, const series_kind *kind, item_context context)
{
    if (item_status(owner->context) != TEMPERA_OK)
        return NULL;
    plot_series *series = &owner->series[owner->series_count++];
    *series = (plot_series){context, kind, key_string(&context, &series_label_key), .opacity = 1};
    return series;
}

static void read_style(plot_series *series, const item_style *style, tempera_color automatic,
                       double unit)
{
    bool has_fill = style->fill_source >= STYLE_GIVEN;
    bool has_stroke = style->stroke_source >= STYLE_GIVEN;
    series->has_own_color = has_fill || has_stroke;
    series->opacity = style->opacity;
    series->color = color_fade(has_fill     ? style->fill
                               : has_stroke ? style->stroke
                                            : automatic,
                               style->opacity);
    series->edge = has_fill && has_stroke ? style_stroke(style, 0) : 0;
    double width = style->stroke_width_source >= STYLE_GIVEN
                       ? style->stroke_width
                       : LINE_WIDTH * unit * style->theme->line_scale;
    series->line = line_look_read(&series->context, series->edge ? series->edge : series->color,
                                  width, STROKE_JOIN_ROUND);
}

void plot_add_items(plot *owner, item_list items)
{
    for (uint32_t i = 0; i < items.count; i++) {
        item_context context = item_context_of(owner->context, items.items[i]);
        item_style style = item_style_of(&context);
        const series_kind *kind = (const series_kind *)item_kind_of(context.item);
        // One that has not yet come keeps its colour, so that the others' do not change.
        tempera_color automatic = item_theme(&context)->palette[owner->colors_taken % THEME_COLORS];
        owner->colors_taken += style.fill_source < STYLE_GIVEN &&
                               style.stroke_source < STYLE_GIVEN &&
                               !series_uses_color_map(&context);
        plot_series *series = item_exists(&context) ? plot_add(owner, kind, context) : NULL;
        if (series)
            read_style(series, &style, automatic, owner->unit);
    }
}

/// Names take their places in the order in which they first appear.
static double place_of_name(item_context *context, const key_spec *key, plot_scale *scale,
                            const char *name)
{
    if (!scale->names)
        scale->names = item_take(context, SCALE_MAX_NAMES, sizeof *scale->names);
    for (uint32_t i = 0; i < scale->name_count; i++)
        if (strcmp(scale->names[i], name) == 0)
            return i;
    if (scale->name_count == SCALE_MAX_NAMES)
        key_error(context, key, "'%s' has more different names than the limit of %d", key->name,
                  SCALE_MAX_NAMES);
    if (item_status(context) != TEMPERA_OK)
        return NAN;
    scale->names[scale->name_count] = name;
    return scale->name_count++;
}

static bool is_word(value given)
{
    return given.type == VALUE_STRING && !given.is_gap;
}

/// What the list holds, judged by its first item that is no gap.
static scale_kind kind_of_list(value list)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (!list.items[i].is_gap)
            return !is_word(list.items[i])  ? SCALE_LINEAR
                   : values_are_dates(list) ? SCALE_DATES
                                            : SCALE_NAMES;
    return SCALE_LINEAR;
}

static void refuse_value(item_context *context, const key_spec *key, value given, uint32_t index)
{
    if (given.type == VALUE_STRING)
        key_error(context, key, "'%s' needs numbers, but item %u is '%.*s'", key->name, index + 1,
                  quoted_size(given.text, given.count), given.text);
    else
        key_error(context, key, "item %u of '%s' is %s, which has no place on its axis", index + 1,
                  key->name, value_type_name(given.type));
    if (given.type == VALUE_COLOR || given.type == VALUE_NUMBER)
        report_hint(item_report(context),
                    "if it is meant as a name, quote it twice, as in \"'red'\"");
}

double *plot_values(plot *owner, axis_index index, item_context *context, const key_spec *key,
                    value given, uint32_t *count)
{
    plot_axis *axis = &owner->axes[index];
    value list = given.type == VALUE_LIST ? given : value_list(&given, 1);
    double *numbers = item_take(context, list.count, sizeof *numbers);
    *count = 0;
    if (!numbers)
        return NULL;
    scale_kind kind = kind_of_list(list);
    // A lone word is more likely a mistyped name than a category.
    bool may_be_words = kind == SCALE_DATES || given.type == VALUE_LIST;
    if (axis->scale.kind == SCALE_LINEAR && !axis->has_numbers && may_be_words)
        axis->scale.kind = kind;
    axis->has_numbers |= kind == SCALE_LINEAR && list.count;
    bool are_dates = kind == SCALE_DATES && axis->scale.kind == SCALE_DATES;
    if (are_dates)
        item_fail(context,
                  dates_read(list, numbers, key_place(context, key), item_report(context)));
    for (uint32_t i = 0; !are_dates && i < list.count && item_status(context) == TEMPERA_OK; i++) {
        value cell = list.items[i];
        if (cell.is_gap || (cell.type == VALUE_NUMBER && kind != SCALE_NAMES))
            numbers[i] = cell.is_gap ? (double)NAN : cell.number;
        else if (is_word(cell) && axis->scale.kind == SCALE_NAMES)
            numbers[i] = place_of_name(context, key, &axis->scale, cell.text);
        else
            refuse_value(context, key, cell, i);
    }
    *count = item_status(context) == TEMPERA_OK ? list.count : 0;
    return item_status(context) == TEMPERA_OK ? numbers : NULL;
}

void plot_include(plot *owner, axis_index index, double number, bool tight)
{
    plot_axis *axis = &owner->axes[index];
    vec2 *extent = tight ? &axis->tight : &axis->loose;
    if (isfinite(number) && (number > 0 || axis->scale.kind != SCALE_LOG))
        *extent = extent_include(*extent, number);
}

void plot_include_point(plot *owner, vec3 point, bool tight)
{
    for (int i = 0; i < owner->dimensions; i++)
        plot_include(owner, (axis_index)i, vec3_get(point, i), tight);
}

static bool has_span(vec2 range)
{
    return range.y - range.x > LEVEL * fabs(range.x);
}

/// A range for data that all have one value.
static vec2 range_about(const plot_scale *scale, double number)
{
    if (scale->kind == SCALE_LOG)
        return (vec2){number / 10, number * 10};
    double half =
        scale->kind == SCALE_DATES ? SECONDS_IN_A_DAY : maths_max(fabs(number) / 10, 1e-300);
    half = number == 0 || scale->kind == SCALE_NAMES ? 1 : half;
    return (vec2){number - half, number + half};
}

static vec2 automatic_range(const plot_axis *axis, vec2 fallback)
{
    plot_scale data = axis->scale;
    data.range =
        (vec2){maths_min(axis->loose.x, axis->tight.x), maths_max(axis->loose.y, axis->tight.y)};
    if (data.range.x > data.range.y)
        data.range = data.kind == SCALE_LOG ? (vec2){1, 100} : fallback;
    // The end that is written stands, so the other must lie beyond it.
    if (!isnan(axis->given.x) && !has_span(data.range = (vec2){axis->given.x, data.range.y}))
        return range_about(&data, axis->given.x);
    if (!isnan(axis->given.y) && !has_span(data.range = (vec2){data.range.x, axis->given.y}))
        return range_about(&data, axis->given.y);
    if (!has_span(data.range))
        return range_about(&data, data.range.x);
    double margin =
        data.kind == SCALE_NAMES ? maths_max(MARGIN, 0.2 / (data.range.y - data.range.x)) : MARGIN;
    return (vec2){scale_value(&data, axis->loose.x < axis->tight.x ? -margin : 0),
                  scale_value(&data, axis->loose.y > axis->tight.y ? 1 + margin : 1)};
}

const plot_scale *plot_settle_axis(plot *owner, axis_index index, vec2 fallback)
{
    plot_axis *axis = &owner->axes[index];
    if (axis->is_settled)
        return &axis->scale;
    axis->is_settled = true;
    vec2 range = automatic_range(axis, fallback);
    range = (vec2){isnan(axis->given.x) ? range.x : axis->given.x,
                   isnan(axis->given.y) ? range.y : axis->given.y};
    if (isfinite(range.y - range.x) && (axis->scale.kind != SCALE_LOG || range.x > 0))
        axis->scale.range = range;
    else
        key_error(owner->context, &plot_range_keys[index],
                  "the range of '%s' is too wide to work with", plot_range_keys[index].name);
    return &axis->scale;
}

static void read_steps(plot *owner, const key_spec *key)
{
    item_context *context = owner->context;
    vec2 flat = key->type == KEY_VEC2 ? key_vec2(context, key) : (vec2){0, 0};
    vec3 steps = key->type == KEY_VEC3 ? key_vec3(context, key) : (vec3){flat.x, flat.y, 0};
    for (int i = 0; i < owner->dimensions && item_status(context) == TEMPERA_OK; i++) {
        plot_scale *scale = &owner->axes[i].scale;
        tick_marks marks;
        scale->step = vec3_get(steps, i);
        if (scale->step > 0 && scale->kind == SCALE_LINEAR &&
            !ticks_between(scale->range.x, scale->range.y, scale->step, &marks)) {
            key_error(context, key, "this axis would have more ticks than the limit of %d",
                      MAX_TICKS);
            report_hint(item_report(context), "give 'ticks' a larger step");
        }
    }
}

static void read_names(plot *owner)
{
    value names = key_value(owner->context, &plot_labels_key);
    if (names.count > (uint32_t)owner->dimensions)
        key_error(owner->context, &plot_labels_key, "'labels' has %u names for %s axes",
                  names.count, owner->dimensions == 2 ? "two" : "three");
    for (uint32_t i = 0; i < names.count && i < AXIS_COLOR; i++)
        owner->axes[i].name = names.items[i].text;
    owner->axes[AXIS_COLOR].name = key_string(owner->context, &plot_color_label_key);
}

tempera_status plot_settle(plot *owner, const key_spec *ticks_key)
{
    item_context *context = owner->context;
    owner->colors = color_map_read(context);
    for (uint32_t i = 0; i < owner->series_count && item_status(context) == TEMPERA_OK; i++)
        owner->series[i].kind->read(owner, &owner->series[i]);
    for (uint32_t i = 0; i < owner->series_count && item_status(context) == TEMPERA_OK; i++)
        if (owner->series[i].kind->sample)
            owner->series[i].kind->sample(owner, &owner->series[i]);
    for (int i = 0; i < AXIS_COUNT; i++)
        plot_settle_axis(owner, (axis_index)i, (vec2){0, 1});
    if (key_given(context, ticks_key))
        read_steps(owner, ticks_key);
    read_names(owner);
    return item_status(context);
}

tempera_status plot_draw_series(const plot *owner)
{
    for (uint32_t i = 0; i < owner->series_count; i++) {
        plot_series *series = &owner->series[i];
        TRY(item_status(owner->context));
        if (series->opacity > 0)
            TRY(series->kind->draw(owner, series));
    }
    return item_status(owner->context);
}

vec3 plot_fractions(const plot *owner, vec3 point)
{
    return (vec3){scale_fraction(&owner->axes[AXIS_X].scale, point.x),
                  scale_fraction(&owner->axes[AXIS_Y].scale, point.y),
                  owner->dimensions > 2 ? scale_fraction(&owner->axes[AXIS_Z].scale, point.z) : 0};
}

tempera_color plot_color(const plot *owner, double shade)
{
    const plot_scale *scale = &owner->axes[AXIS_COLOR].scale;
    double fraction = scale_fraction(scale, shade);
    // Names take the colours that the series leave, or spread over the map if those are too few.
    if (scale->kind == SCALE_NAMES && isfinite(shade) &&
        owner->colors_taken + scale->name_count <= THEME_COLORS)
        return item_theme(owner->context)
            ->palette[(uint32_t)maths_clamp(owner->colors_taken + shade, 0, THEME_COLORS - 1)];
    return isfinite(fraction) ? color_map_at(owner->colors, fraction) : 0;
}

tempera_color plot_band_color(const plot *owner, const double levels[2])
{
    const plot_scale *scale = &owner->axes[AXIS_COLOR].scale;
    return color_map_at(owner->colors,
                        (scale_fraction(scale, levels[0]) + scale_fraction(scale, levels[1])) / 2);
}
