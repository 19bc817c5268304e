// A pair of arrows that cross, as on a blackboard, with series drawn against them.
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/plot/graphs.h"
#include "scenes/items/plot/guides.h"
#include "scenes/items/plot/kinds.h"

// In ems.
static const double LABEL_GAP = 0.75;
static const double OVERSHOOT = 1.5;         ///< Of an axis past its range, to hold the head.
static const vec2 TICK_SPACING = {5.5, 3.6}; ///< About so far apart, along x and along y.
static const double NAME_SIZE = 1.15;
static const double NOTE_DROP = 2.2; ///< From the x axis to the note under its numbers.

static const double AXIS_WIDTH = 1.5;
static const vec2 DEFAULT_RANGE = {0, 10};

static const key_spec size_key = {"size", KEY_VEC2, KEY_POSITIVE | KEY_SPREADS, "[400, 300]",
                                  .help = "The pixels that the two ranges span."};
static const key_spec label_size_key = {"text_size", KEY_NUMBER, KEY_POSITIVE, "14",
                                        .help = "The size of the numbers in pixels."};

static const key_spec graph_stroke_key = {"stroke", KEY_COLOR,
                                          .help = "Its colour. By default each graph has its own."};
static const key_spec graph_width_key = {"stroke_width", KEY_NUMBER, KEY_NOT_NEGATIVE, "2.5",
                                         .help = "Its width in pixels."};
static const key_spec graphs_key = {
    "plot", KEY_MAPS, .keys = KEYS(GRAPH_KEYS, &graph_stroke_key, &graph_width_key),
    .help = "A graph, or a list of graphs: short for `series` of that kind. Unless it has `series` "
            "or a log scale, a range that is not given is [0, 10]."};

/// One axis: `along` leads to its head, and `outward` to its numbers.
typedef struct {
    vec2 along, outward, start, end;
} axis_line;

typedef struct {
    plot plot;
    axis_line lines[2];
    tick_list ticks[2];
    vec2 crossing; ///< At zero, or as near to it as the ranges allow.
} axes_job;

static void add_graphs(plot *owner)
{
    for (uint32_t i = 0; i < key_count(owner->context, &graphs_key); i++) {
        plot_series *graph =
            plot_add(owner, &graph_series, key_map_at(owner->context, &graphs_key, i));
        if (!graph)
            return;
        item_context *keys = &graph->context;
        const scene_theme *theme = item_theme(keys);
        graph->has_own_color = true;
        graph->color = key_color_or(keys, &graph_stroke_key,
                                    theme->palette[owner->colors_taken++ % THEME_COLORS]);
        double width = key_number(keys, &graph_width_key) *
                       (key_given(keys, &graph_width_key) ? 1 : theme->line_scale);
        graph->line = line_look_read(keys, graph->color, width, STROKE_JOIN_ROUND);
    }
}

/// With no need of `series`, they are read only if a range depends on them. So they may use the
/// axes' own `origin` and `unit`.
static tempera_status read_axes(item_context *context, bool needs_series, plot *out)
{
    *out = plot_begin(context, 2, key_number(context, &label_size_key));
    item_list series = key_items(context, &plane_series_key);
    for (int i = 0; i < 2; i++) {
        plot_axis *axis = &out->axes[i];
        if (!key_given(context, &plot_range_keys[i]) && !series.count &&
            axis->scale.kind == SCALE_LINEAR)
            axis->given = DEFAULT_RANGE;
        needs_series |= isnan(axis->given.x + axis->given.y);
    }
    vec2 half = vec2_scale(key_vec2(context, &size_key), 0.5);
    out->frame = (box2){vec2_scale(half, -1), half};
    if (needs_series) {
        plot_reserve(out, key_count(context, &graphs_key) + series.count);
        add_graphs(out);
        plot_add_items(out, series);
    }
    return plot_settle(out, &plane_ticks_key);
}

tempera_status axes_lay_out(item_context *context, plot *out)
{
    return read_axes(context, false, out);
}

static void lay_out_lines(axes_job *job)
{
    const plot *layout = &job->plot;
    box2 frame = layout->frame;
    vec3 zero = {0, 0, 0};
    for (int i = 0; i < 2; i++) {
        const plot_scale *scale = &layout->axes[i].scale;
        *vec3_part(&zero, i) =
            scale->kind == SCALE_LINEAR ? maths_clamp(scale_fraction(scale, 0), 0, 1) : 0;
        vec2 run =
            i ? (vec2){0, frame.low.y - frame.high.y} : (vec2){frame.high.x - frame.low.x, 0};
        job->ticks[i] = scale_ticks(
            scale, &(tick_room){&layout->pen, run, i ? TICK_SPACING.y : TICK_SPACING.x, false});
    }
    vec2 crossing = job->crossing = plot_pixel(layout, zero);
    double overshoot = OVERSHOOT * layout->pen.style.size;
    job->lines[AXIS_X] = (axis_line){
        {1, 0}, {0, 1}, {frame.low.x, crossing.y}, {frame.high.x + overshoot, crossing.y}};
    job->lines[AXIS_Y] = (axis_line){
        {0, -1}, {-1, 0}, {crossing.x, frame.high.y}, {crossing.x, frame.low.y - overshoot}};
}

static vec2 tick_place(const axes_job *job, int axis, const plot_tick *tick)
{
    double fraction = scale_fraction(&job->plot.axes[axis].scale, tick->value);
    vec2 place = plot_pixel(&job->plot, (vec3){fraction, fraction, 0});
    return axis == AXIS_Y ? (vec2){job->crossing.x, place.y} : (vec2){place.x, job->crossing.y};
}

static tempera_status paint_ticks(const axes_job *job, double width)
{
    const label_pen *pen = &job->plot.pen;
    path_builder *outline = drawing_outline(pen->context);
    if (!outline)
        return item_status(pen->context);
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < job->ticks[axis].count; i++) {
            const plot_tick *tick = &job->ticks[axis].items[i];
            double length = (tick->is_minor ? MINOR_TICK : 1) * TICK_LENGTH * pen->style.size;
            vec2 at = tick_place(job, axis, tick);
            path_polyline(outline, (vec2[]){at, vec2_step(at, job->lines[axis].outward, length)}, 2,
                          false, 0);
        }
    }
    TRY(path_status(outline));
    return paint_add_stroke(pen->list, path_of(outline), &pen->placement,
                            &(stroke_pen){.width = width}, pen->color);
}

static tempera_status paint_arrow(const label_pen *pen, const axis_line *line, double width)
{
    line_look look = line_look_plain(pen->color, width);
    look.head_at_end = true;
    path_view outline = path_of_segment((const vec2[]){line->start, line->end});
    return line_paint(pen->context, outline, &pen->placement, &look);
}

/// Whether the other axis runs through the place where a tick's number would go.
static bool is_crossed(const axes_job *job, int axis, vec2 tick)
{
    double em = job->plot.pen.style.size;
    return vec2_distance(tick, job->crossing) < em / 2 &&
           vec2_dot(vec2_sub(job->lines[!axis].start, tick), job->lines[axis].outward) >
               TICK_LENGTH * em;
}

/// Where the axes cross, a number of y gives way to one of x.
static tempera_status paint_numbers(const axes_job *job, int axis, label_space *taken)
{
    const label_pen *pen = &job->plot.pen;
    double gap = LABEL_GAP * pen->style.size;
    vec2 outward = job->lines[axis].outward;
    for (uint32_t i = 0; i < job->ticks[axis].count; i++) {
        const plot_tick *tick = &job->ticks[axis].items[i];
        vec2 at = tick_place(job, axis, tick);
        if (*tick->label && !is_crossed(job, axis, at) &&
            label_space_take(pen, taken,
                             box2_moved(label_box_toward(pen, tick->label, outward, gap), at)))
            TRY(label_paint(pen, tick->label, vec2_step(at, outward, gap),
                            axis ? TEXT_RIGHT : TEXT_CENTER, axis ? TEXT_MIDDLE : TEXT_TOP, 0));
    }
    return item_status(pen->context);
}

static tempera_status paint_names(const axes_job *job)
{
    const label_pen *pen = &job->plot.pen;
    label_pen large = label_pen_sized(*pen, NAME_SIZE);
    double em = pen->style.size;
    for (int i = 0; i < 2; i++)
        TRY(label_paint(&large, job->plot.axes[i].name,
                        vec2_step(job->lines[i].end, job->lines[i].along, em / 2),
                        i ? TEXT_CENTER : TEXT_LEFT, i ? TEXT_BOTTOM : TEXT_MIDDLE, 0));
    TRY(label_paint(pen, job->ticks[AXIS_X].note,
                    vec2_step(job->lines[AXIS_X].end, (vec2){0, NOTE_DROP}, em), TEXT_RIGHT,
                    TEXT_TOP, 0));
    return label_paint(pen, job->ticks[AXIS_Y].note,
                       vec2_step(job->lines[AXIS_Y].end, (vec2){LABEL_GAP, 0}, em), TEXT_LEFT,
                       TEXT_TOP, 0);
}

static tempera_status paint_guides(const axes_job *job)
{
    const plot *layout = &job->plot;
    label_pen large = label_pen_sized(layout->pen, NAME_SIZE);
    double past_name = job->lines[AXIS_X].end.x + label_size(&large, layout->axes[AXIS_X].name).x;
    TRY(legend_paint_inside(layout));
    return side_guides_paint(layout, &layout->pen, (vec2){past_name, layout->frame.low.y},
                             layout->frame.high.y - layout->frame.low.y,
                             key_choice(layout->context, &plot_legend_key) == LEGEND_OUTSIDE);
}

/// Graphs lie over the arrows, but what fills an area would hide them.
static bool covers_arrows(const plot *layout)
{
    bool covers = false;
    for (uint32_t i = 0; i < layout->series_count; i++)
        covers |= layout->series[i].kind->swatch == SWATCH_BOX || layout->bands;
    return covers;
}

static tempera_status draw_axes(item_context *context)
{
    axes_job job = {0};
    label_pen *pen = &job.plot.pen;
    TRY(read_axes(context, true, &job.plot));
    item_style style = item_style_of(context);
    double width =
        style.stroke_width_source ? style.stroke_width : AXIS_WIDTH * style.theme->line_scale;
    pen->list = item_display_list(context);
    pen->placement = item_placement(context);
    pen->color = drawing_line_color(context, &style);
    lay_out_lines(&job);
    TRY(grid_paint(&job.plot, job.ticks));
    if (covers_arrows(&job.plot))
        TRY(plot_draw_series(&job.plot));
    TRY(paint_ticks(&job, width));
    for (int i = 0; i < 2; i++)
        TRY(paint_arrow(pen, &job.lines[i], width));
    if (!covers_arrows(&job.plot))
        TRY(plot_draw_series(&job.plot));
    label_space taken = {0};
    for (int i = 0; i < 2; i++)
        TRY(paint_numbers(&job, i, &taken));
    TRY(paint_names(&job));
    return paint_guides(&job);
}

static tempera_status axes_properties(item_context *context, value *out)
{
    const plot *layout = plot_layout_of(context, item_place(context->item));
    vec2 at = key_vec2(context, &overlay_at_key);
    const char *names[] = {"at", "origin", "unit"};
    value_field *fields = item_take(context, COUNT_OF(names), sizeof *fields);
    if (!layout || !fields)
        return item_status(context);
    vec2 x = layout->axes[AXIS_X].scale.range, y = layout->axes[AXIS_Y].scale.range,
         half = layout->frame.high;
    vec2 unit = {2 * half.x / (x.y - x.x), -2 * half.y / (y.y - y.x)};
    vec2 vectors[] = {at, vec2_add(at, (vec2){-half.x - x.x * unit.x, half.y - y.x * unit.y}),
                      unit};
    bool has_log = layout->axes[AXIS_X].scale.kind == SCALE_LOG ||
                   layout->axes[AXIS_Y].scale.kind == SCALE_LOG;
    static const char refusal[] = "log scales have no origin or unit: use plotted(id, [x, y])";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fields[i] =
            (value_field){names[i], {VALUE_ERROR, .count = sizeof refusal - 1, .text = refusal}};
        if (i == 0 || !has_log)
            TRY(value_make_vector(item_scratch(context), (double[]){vectors[i].x, vectors[i].y}, 2,
                                  &fields[i].content));
    }
    *out = value_record(fields, COUNT_OF(names));
    return TEMPERA_OK;
}

const item_kind overlay_axes_kind = {
    .name = "axes",
    .help = "Arrows with ticks and numbers, centred on `at`, with y up. With an id, the place of a "
            "value is `plotted(id, [x, y])`, or `id.origin + [x, y] * id.unit`.",
    .example = "{at: [320, 180], size: [500, 240], x: [0, 10], y: [-1, 1], plot: {y: sin(x)}}",
    .keys = KEYS(&overlay_at_key, &size_key, &graphs_key, &plane_series_key, PLOT_KEYS,
                 &plane_ticks_key, &plane_grid_key, &label_size_key),
    .load = text_font_load,
    .draw = draw_axes,
    .properties = axes_properties};
