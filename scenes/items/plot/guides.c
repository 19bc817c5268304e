#include "scenes/items/plot/guides.h"

#include "scenes/items/common/drawing.h"
#include "scenes/items/plot/series.h"
#include "scenes/model/layout_keys.h"

// In ems.
static const double SWATCH_WIDTH = 1.7, SWATCH_HEIGHT = 0.7, ROW_GAP = 0.65, PADDING = 0.55,
                    TOP_PADDING = 0.66;
static const double SWATCH_RADIUS = 0.25; ///< The least, for a marker.
static const double INSET = 0.6;          ///< Of the legend from the frame.
static const double BAR_WIDTH = 1.1, BAR_TICK_SPACING = 3.8, SIDE_GAP = 1.2, NAME_GAP = 0.6;

static const double PANEL_OPACITY = 0.85, BORDER_OPACITY = 0.2;

enum {
    MAX_PROBES = 4096, ///< The points of a series that are tried against each place for a legend.
    PROBES_PER_PIECE = 16, ///< Along a line between two points, or across an area.
};

// The words after LEGEND_OUTSIDE are anchor_names in their order.
const key_spec plot_legend_key = {
    "legend", KEY_CHOICE, .fallback = "auto",
    .choices = WORDS("auto", "none", "outside", "center", "left", "right", "top", "bottom",
                     "top_left", "top_right", "bottom_left", "bottom_right"),
    .help = "Where the labels of the series are listed. By default, where they cover the least. In "
            "the world they are always outside."};

/// A row of the legend: a series with a label, or one of the names on the colour scale.
typedef struct {
    const char *label;
    const plot_series *series;
    tempera_color color;
} legend_row;

static uint32_t row_count(const plot *owner)
{
    return owner->series_count + owner->axes[AXIS_COLOR].scale.name_count;
}

/// Its label is empty if it is not shown.
static legend_row row_at(const plot *owner, uint32_t index)
{
    const plot_series *series = owner->series;
    if (index < owner->series_count) {
        series += index;
        bool is_mapped =
            series->shades || (!series->has_own_color && series_uses_color_map(&series->context));
        tempera_color middle = plot_color(owner, scale_value(&owner->axes[AXIS_COLOR].scale, 0.5));
        return (legend_row){series->opacity > 0 ? series->label : "", series,
                            is_mapped ? color_fade(middle, series->opacity) : series->color};
    }
    while (series + 1 < owner->series + owner->series_count && !series->shades)
        series++;
    index -= owner->series_count;
    return (legend_row){owner->axes[AXIS_COLOR].scale.names[index], series,
                        color_fade(plot_color(owner, index), series->opacity)};
}

/// Zero if there is none.
static vec2 legend_size(const plot *owner)
{
    double em = owner->pen.style.size;
    vec2 size = {0, 0};
    for (uint32_t i = 0; i < row_count(owner); i++) {
        vec2 own = label_size(&owner->pen, row_at(owner, i).label);
        size = (vec2){maths_max(size.x, own.x), size.y + (own.y > 0 ? own.y + ROW_GAP * em : 0)};
    }
    if (size.y == 0 || key_choice(owner->context, &plot_legend_key) == LEGEND_NONE)
        return (vec2){0, 0};
    return vec2_add(size,
                    vec2_scale((vec2){SWATCH_WIDTH + 3 * PADDING, 2 * TOP_PADDING - ROW_GAP}, em));
}

static tempera_status paint_swatch(label_pen pen, legend_row row, vec2 center)
{
    const plot_series *series = row.series;
    vec2 half = vec2_scale((vec2){SWATCH_WIDTH, SWATCH_HEIGHT}, pen.style.size / 2), corners[4];
    path_view box = path_of_box((box2){vec2_sub(center, half), vec2_add(center, half)}, corners);
    pen.color = series->edge ? series->edge : row.color;
    if (series->kind->swatch == SWATCH_BOX) {
        TRY(paint_add_fill(pen.list, box, &pen.placement, false, row.color));
        return paint_add_stroke(pen.list, box, &pen.placement, &(stroke_pen){.width = 1},
                                series->edge);
    }
    if (series->kind->swatch == SWATCH_LINE)
        TRY(label_rule(&pen, (vec2){center.x - half.x, center.y},
                       (vec2){center.x + half.x, center.y}, &series->line.pen));
    return series_paint_marker(&pen, series, center,
                               maths_clamp(series->radius, SWATCH_RADIUS * pen.style.size, half.y),
                               row.color);
}

/// `at` is its top left corner.
static tempera_status legend_paint(const plot *owner, const label_pen *pen, vec2 at)
{
    double em = pen->style.size;
    vec2 size = legend_size(owner);
    tempera_color ground =
        color_fade(item_background(owner->context), PANEL_OPACITY * owner->opacity);
    path_builder *outline = drawing_outline(owner->context);
    if (!outline || size.y == 0)
        return item_status(owner->context);
    path_rect(outline, (box2){at, vec2_add(at, size)}, em / 4);
    TRY(path_status(outline));
    TRY(paint_add_fill(pen->list, path_of(outline), &pen->placement, false, ground));
    TRY(paint_add_stroke(pen->list, path_of(outline), &pen->placement,
                         &(stroke_pen){.width = FRAME_WIDTH},
                         color_fade(pen->color, BORDER_OPACITY)));
    double y = at.y + TOP_PADDING * em;
    for (uint32_t i = 0; i < row_count(owner); i++) {
        legend_row row = row_at(owner, i);
        double height = label_size(pen, row.label).y;
        if (height == 0)
            continue;
        TRY(paint_swatch(*pen, row,
                         (vec2){at.x + (PADDING + SWATCH_WIDTH / 2) * em, y + height / 2}));
        TRY(label_paint(pen, row.label,
                        (vec2){at.x + (2 * PADDING + SWATCH_WIDTH) * em, y + height / 2}, TEXT_LEFT,
                        TEXT_MIDDLE, 0));
        y += height + ROW_GAP * em;
    }
    return TEMPERA_OK;
}

/// On a log scale, a base of 0 has no fraction and lies beyond the low end.
static vec2 pixel_in_frame(const plot *owner, vec3 point)
{
    vec3 at = plot_fractions(owner, point);
    return plot_pixel(owner, (vec3){maths_clamp(at.x, 0, 1), maths_clamp(at.y, 0, 1), 0});
}

static double area_of(box2 box)
{
    return box2_is_empty(box) ? 0 : box2_size(box).x * box2_size(box).y;
}

/// The fraction of the bars' area that lies in a box of the pen's pixels.
static double bars_covered(const plot *owner, const plot_series *series, box2 box)
{
    double covered = 0, whole = 0;
    for (const box3 *bar = series->bars; bar < series->bars + series->count; bar++) {
        if (point_is_gap(bar->low) || point_is_gap(bar->high))
            continue;
        vec2 base = pixel_in_frame(owner, bar->low);
        box2 shown = box2_include((box2){base, base}, pixel_in_frame(owner, bar->high));
        whole += area_of(shown);
        covered += area_of(box2_intersect(shown, box));
    }
    return whole > 0 ? covered / whole : 0;
}

/// About the fraction of a series that lies in such a box.
static double fraction_covered(const plot *owner, const plot_series *series, box2 box)
{
    if (series->bars)
        return bars_covered(owner, series, box);
    uint32_t stride = series->count / MAX_PROBES + 1, hits = 0, probes = 1;
    for (uint32_t i = 0; series->points && i < series->count; i += stride) {
        vec3 at = plot_fractions(owner, series->points[i]), other = at;
        if (series->kind == &graph_series && i + stride < series->count)
            other = plot_fractions(owner, series->points[i + stride]);
        else if (series->kind == &area_series) // Its base is in z.
            other.y =
                maths_clamp(scale_fraction(&owner->axes[AXIS_Y].scale, series->points[i].z), 0, 1);
        for (int j = 0; j < PROBES_PER_PIECE; j++, probes++) {
            vec2 pixel = plot_pixel(owner, vec3_mix(at, other, (double)j / PROBES_PER_PIECE));
            hits += box2_meets(box, (box2){pixel, pixel});
        }
    }
    return (double)hits / probes;
}

/// The legend's box on the side or in the corner that a direction names.
static box2 box_toward(const plot *owner, vec2 size, vec2 direction)
{
    box2 room = box2_widen(owner->frame, -INSET * owner->pen.style.size);
    vec2 low = box2_anchor((box2){room.low, vec2_sub(room.high, size)}, direction);
    return (box2){low, vec2_add(low, size)};
}

tempera_status legend_paint_inside(const plot *owner)
{
    static const vec2 tried[] = {{1, -1}, {-1, -1}, {1, 1},  {-1, 1},
                                 {1, 0},  {-1, 0},  {0, -1}, {0, 1}};
    int choice = key_choice(owner->context, &plot_legend_key);
    vec2 size = legend_size(owner);
    if (size.y == 0 || choice == LEGEND_OUTSIDE)
        return item_status(owner->context);
    vec2 best = choice > LEGEND_OUTSIDE ? anchor_direction(choice - LEGEND_OUTSIDE - 1) : tried[0];
    double least = HUGE_VAL;
    for (size_t i = 0; choice == LEGEND_AUTO && least > 0 && i < COUNT_OF(tried); i++) {
        box2 box = box2_widen(box_toward(owner, size, tried[i]), INSET * owner->pen.style.size / 2);
        double covered = 0;
        for (uint32_t j = 0; j < owner->series_count; j++)
            covered += fraction_covered(owner, &owner->series[j], box);
        best = covered < least ? tried[i] : best;
        least = maths_min(covered, least);
    }
    return legend_paint(owner, &owner->pen, box_toward(owner, size, best).low);
}

tempera_status ticks_paint(const plot *owner, const label_pen *pen, const plot_scale *scale,
                           const tick_list *ticks, const vec2 ends[2], vec2 outward)
{
    double em = pen->style.size;
    for (const plot_tick *tick = ticks->items; tick && tick < ticks->items + ticks->count; tick++) {
        vec2 at = vec2_mix(ends[0], ends[1], scale_fraction(scale, tick->value));
        double size = tick->is_minor ? MINOR_TICK : 1;
        TRY(label_rule(pen, at, vec2_step(at, outward, size * TICK_LENGTH * em),
                       &(stroke_pen){.width = sqrt(size) * FRAME_WIDTH * owner->unit}));
        TRY(label_paint_in(
            pen, tick->label,
            box2_moved(label_box_toward(pen, tick->label, outward, TICK_LABEL_GAP * em), at)));
    }
    return TEMPERA_OK;
}

static bool has_color_bar(const plot *owner)
{
    const plot_axis *axis = &owner->axes[AXIS_COLOR];
    return axis->tight.x <= axis->tight.y && axis->scale.kind != SCALE_NAMES &&
           key_bool(owner->context, &plot_color_bar_key);
}

static tick_list color_ticks(const plot *owner, double height)
{
    return scale_ticks(&owner->axes[AXIS_COLOR].scale,
                       &(tick_room){&owner->pen, {0, -height}, BAR_TICK_SPACING, true});
}

/// With its numbers and its name; zero if there is none.
static double color_bar_width(const plot *owner, double height)
{
    if (!has_color_bar(owner))
        return 0;
    double em = owner->pen.style.size;
    tick_list ticks = color_ticks(owner, height);
    label_pen name_pen = label_pen_sized(owner->pen, AXIS_NAME_SIZE);
    double name = label_size(&name_pen, owner->axes[AXIS_COLOR].name).y;
    double width = (BAR_WIDTH + TICK_LABEL_GAP) * em + ticks_label_size(&ticks, &owner->pen).x;
    return maths_max(width + (name > 0 ? name + NAME_GAP * em : 0),
                     label_size(&owner->pen, ticks.note).x);
}

/// The stops of the map, or two for each of its bands. NULL on failure.
static const gradient_stop *bar_stops(const plot *owner, uint32_t *count)
{
    const plot_scale *scale = &owner->axes[AXIS_COLOR].scale;
    uint32_t colors = owner->colors.count;
    *count = owner->bands ? 2 * (owner->band_count - 1) : colors + (colors == 1);
    gradient_stop *stops = item_take(owner->context, *count, sizeof *stops);
    for (uint32_t i = 0; stops && i < *count; i++) {
        uint32_t rank = scale->range.x < scale->range.y ? i : *count - 1 - i;
        stops[i] =
            owner->bands
                ? (gradient_stop){maths_clamp(scale_fraction(scale, owner->bands[(rank + 1) / 2]),
                                              0, 1),
                                  plot_band_color(owner, owner->bands + rank / 2)}
                : (gradient_stop){i / (*count - 1.0), owner->colors.items[i % colors]};
    }
    return stops;
}

static tempera_status color_bar_paint(const plot *owner, const label_pen *pen, vec2 at,
                                      double height)
{
    const plot_axis *axis = &owner->axes[AXIS_COLOR];
    double em = pen->style.size, width = color_bar_width(owner, height);
    uint32_t count;
    const gradient_stop *stops = bar_stops(owner, &count);
    if (width == 0 || !stops)
        return item_status(owner->context);
    vec2 ends[] = {{at.x + round(BAR_WIDTH * em), at.y + height},
                   {at.x + round(BAR_WIDTH * em), at.y}},
         corners[4];
    path_view bar = path_of_box((box2){at, ends[0]}, corners);
    paint_source gradient = paint_linear_gradient(stops, count, ends[0], ends[1]);
    gradient.color = color_fade(gradient.color, owner->opacity);
    TRY(paint_fill_with(pen->list, bar, &pen->placement, false, &gradient));
    TRY(paint_add_stroke(pen->list, bar, &pen->placement,
                         &(stroke_pen){.width = FRAME_WIDTH * owner->unit}, pen->color));
    tick_list ticks = color_ticks(owner, height);
    TRY(ticks_paint(owner, pen, &axis->scale, &ticks, ends, (vec2){1, 0}));
    TRY(label_paint(pen, ticks.note, (vec2){at.x, at.y - NAME_GAP * em}, TEXT_LEFT, TEXT_BASELINE,
                    0));
    label_pen name_pen = label_pen_sized(*pen, AXIS_NAME_SIZE);
    vec2 middle = {at.x + width - label_size(&name_pen, axis->name).y / 2, at.y + height / 2};
    return label_paint(&name_pen, axis->name, middle, TEXT_CENTER, TEXT_MIDDLE, -90);
}

/// With the gap before it, if there is such a thing.
static double room_for(const plot *owner, double width)
{
    return width > 0 ? round(width + SIDE_GAP * owner->pen.style.size) : 0;
}

double side_guides_width(const plot *owner, double height, bool has_legend)
{
    return room_for(owner, color_bar_width(owner, height)) +
           (has_legend ? room_for(owner, legend_size(owner).x) : 0);
}

tempera_status side_guides_paint(const plot *owner, const label_pen *pen, vec2 at, double height,
                                 bool has_legend)
{
    at.x += round(SIDE_GAP * pen->style.size);
    TRY(color_bar_paint(owner, pen, at, height));
    at.x += room_for(owner, color_bar_width(owner, height));
    return has_legend ? legend_paint(owner, pen, at) : TEMPERA_OK;
}
