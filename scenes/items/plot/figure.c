// A figure in the plane: a frame with ticks, names and a title around it, all fitted into its size.
#include "scenes/eval/bounds.h"
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/plot/guides.h"
#include "scenes/items/plot/kinds.h"
#include "scenes/items/plot/series.h"
#include "scenes/model/layout_keys.h"

// In ems.
static const double BORDER = 0.9;   ///< Left empty around it all.
static const double NAME_GAP = 0.7; ///< Between numbers and the name of their axis.
static const double MIN_FRAME = 2;
static const vec2 TICK_SPACING = {5.6, 4.3};

/// In degrees: the slant of names along x that do not fit side by side.
static const double SLANT = 40;

static const double GRID_OPACITY = 0.13;

const key_spec plane_series_key = {
    "series", KEY_ITEMS, KEY_SHORTHAND,
    .kinds =
        KINDS(&graph_series.kind, &scatter_series.kind, &bars_series.kind, &histogram_series.kind,
              &area_series.kind, &heatmap_series.kind, &contour_series.kind, &vectors_series.kind),
    .help = "What it shows, in the data's own units. Later ones lie on top."};
const key_spec plane_ticks_key = {
    "ticks", KEY_VEC2, KEY_NOT_NEGATIVE | KEY_SPREADS,
    .help = "The step between ticks along x and y; 0 for none. By default, round steps that fit."};
const key_spec plane_grid_key = {"grid", KEY_BOOL, 0, "false",
                                 .help = "Whether faint lines cross at the ticks."};
static const key_spec size_key = {
    "size", KEY_VEC2, KEY_POSITIVE | KEY_SPREADS,
    .help = "The pixels that it fills with all its labels; by default, the whole picture."};
static const key_spec equal_key = {"equal", KEY_BOOL, .fallback = "false",
                                   .help = "Whether a unit is as long on x as on y."};

typedef struct {
    plot plot;
    box2 outer;
    tick_list ticks[2];
    vec2 numbers; ///< The room that the labels of y take across, and those of x down.
    bool is_slanted, has_side_legend;
    const char *title;
} figure;

static vec2 frame_size(const figure *job)
{
    return box2_size(job->plot.frame);
}

static void choose_ticks(figure *job)
{
    const label_pen *pen = &job->plot.pen;
    const plot_scale *x = &job->plot.axes[AXIS_X].scale;
    vec2 size = frame_size(job);
    job->ticks[AXIS_X] = scale_ticks(x, &(tick_room){pen, {size.x, 0}, TICK_SPACING.x, true});
    job->ticks[AXIS_Y] = scale_ticks(&job->plot.axes[AXIS_Y].scale,
                                     &(tick_room){pen, {0, -size.y}, TICK_SPACING.y, true});
    job->is_slanted = job->ticks[AXIS_X].is_crowded && x->kind == SCALE_NAMES;
    sin_cos slant = maths_sin_cos_degrees(SLANT);
    // Slanted names are stacked as upright ones are, only closer.
    if (job->is_slanted)
        job->ticks[AXIS_X] =
            scale_ticks(x, &(tick_room){pen, {0, size.x * slant.sin}, TICK_SPACING.y, true});
    vec2 label = ticks_label_size(&job->ticks[AXIS_X], pen);
    job->numbers = (vec2){ticks_label_size(&job->ticks[AXIS_Y], pen).x,
                          job->is_slanted ? label.x * slant.sin + label.y * slant.cos : label.y};
    job->numbers = vec2_step(job->numbers, (vec2){1, 1}, TICK_LABEL_GAP * pen->style.size);
}

/// The height of some words with the gap beside them, or zero for none.
static double room_for(const figure *job, const char *words, double size)
{
    label_pen pen = label_pen_sized(job->plot.pen, size);
    return *words ? label_size(&pen, words).y + NAME_GAP * job->plot.pen.style.size : 0;
}

/// How far the labels of x reach beyond the frame, to the left and to the right.
static vec2 overhang(const figure *job)
{
    const tick_list *ticks = &job->ticks[AXIS_X];
    double width = frame_size(job).x;
    vec2 most = {0, 0};
    for (uint32_t i = 0; i < ticks->count; i++) {
        double at = width * scale_fraction(&job->plot.axes[AXIS_X].scale, ticks->items[i].value);
        double own = label_size(&job->plot.pen, ticks->items[i].label).x;
        double left = job->is_slanted ? own * maths_sin_cos_degrees(SLANT).cos : own / 2;
        most = (vec2){maths_max(most.x, left - at),
                      maths_max(most.y, at + (job->is_slanted ? 0 : own / 2) - width)};
    }
    return most;
}

static vec2 equal_size(const plot *layout, vec2 size)
{
    double spans[2];
    for (int i = 0; i < 2; i++) {
        vec2 range = layout->axes[i].scale.range;
        spans[i] = fabs(layout->axes[i].scale.kind == SCALE_LOG ? maths_log(range.y / range.x)
                                                                : range.y - range.x);
    }
    return (vec2){maths_min(size.x, size.y * (spans[0] / spans[1])),
                  maths_min(size.y, size.x * (spans[1] / spans[0]))};
}

/// Sets the frame to what the labels of the last one leave.
static void fit_frame(figure *job)
{
    plot *layout = &job->plot;
    double em = layout->pen.style.size;
    vec2 beyond = overhang(job);
    double side = side_guides_width(layout, frame_size(job).y, job->has_side_legend);
    // There is always room for a note on top, so that figures side by side line up.
    vec2 before = {
        maths_max(job->numbers.x + room_for(job, layout->axes[AXIS_Y].name, AXIS_NAME_SIZE),
                  beyond.x),
        maths_max(room_for(job, job->title, TITLE_SIZE), 0.8 * em)};
    vec2 after = {maths_max(side, beyond.y),
                  job->numbers.y +
                      maths_max(room_for(job, layout->axes[AXIS_X].name, AXIS_NAME_SIZE),
                                room_for(job, job->ticks[AXIS_X].note, 1))};
    box2 room = box2_widen(job->outer, -BORDER * em);
    room = (box2){vec2_add(room.low, before), vec2_sub(room.high, after)};
    vec2 size = {maths_max(room.high.x - room.low.x, MIN_FRAME * em),
                 maths_max(room.high.y - room.low.y, MIN_FRAME * em)};
    if (key_bool(layout->context, &equal_key))
        size = equal_size(layout, size);
    // A line of one pixel is sharp if it runs through the middles of pixels.
    vec2 low = vec2_step(box2_center(room), size, -0.5);
    low = (vec2){floor(low.x) + 0.5, floor(low.y) + 0.5};
    layout->frame =
        (box2){low, {low.x + maths_max(round(size.x), 1), low.y + maths_max(round(size.y), 1)}};
}

static tempera_status read_figure(item_context *context, figure *job)
{
    vec2 view = item_view_size(context);
    vec2 size = key_given(context, &size_key) ? key_vec2(context, &size_key) : view;
    vec2 center = key_given(context, &overlay_at_key) ? (vec2){0, 0} : vec2_scale(view, 0.5);
    job->outer = (box2){vec2_step(center, size, -0.5), vec2_step(center, size, 0.5)};
    job->plot = plot_begin(context, 2, plot_text_size(context, size));
    plot_reserve(&job->plot, key_items(context, &plane_series_key).count);
    plot_add_items(&job->plot, key_items(context, &plane_series_key));
    TRY(plot_settle(&job->plot, &plane_ticks_key));
    job->title = key_string(context, &plot_title_key);
    job->has_side_legend = key_choice(context, &plot_legend_key) == LEGEND_OUTSIDE;
    // The ticks depend on the frame's size, and that on their labels. Two rounds settle both.
    job->plot.frame = job->outer;
    choose_ticks(job);
    for (int round = 0; round < 2; round++) {
        fit_frame(job);
        choose_ticks(job);
    }
    return item_status(context);
}

tempera_status figure_lay_out(item_context *context, plot *out)
{
    figure job = {0};
    tempera_status status = read_figure(context, &job);
    *out = job.plot;
    return status;
}

tempera_status grid_paint(const plot *owner, const tick_list ticks[2])
{
    bool is_wanted = key_bool(owner->context, &plane_grid_key);
    path_builder *outline = drawing_outline(owner->context);
    if (!outline || !is_wanted)
        return item_status(owner->context);
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < ticks[axis].count; i++) {
            double at = scale_fraction(&owner->axes[axis].scale, ticks[axis].items[i].value);
            vec2 ends[] = {plot_pixel(owner, axis ? (vec3){0, at, 0} : (vec3){at, 1, 0}),
                           plot_pixel(owner, axis ? (vec3){1, at, 0} : (vec3){at, 0, 0})};
            if (!ticks[axis].items[i].is_minor)
                path_polyline(outline, ends, 2, false, 0);
        }
    }
    TRY(path_status(outline));
    return paint_add_stroke(owner->pen.list, path_of(outline), &owner->pen.placement,
                            &(stroke_pen){.width = 1}, color_fade(owner->pen.color, GRID_OPACITY));
}

static tempera_status paint_slanted_names(const figure *job, const vec2 ends[2])
{
    const label_pen *pen = &job->plot.pen;
    const tick_list *ticks = &job->ticks[AXIS_X];
    double em = pen->style.size;
    for (uint32_t i = 0; i < ticks->count; i++) {
        vec2 at = vec2_mix(ends[0], ends[1],
                           scale_fraction(&job->plot.axes[AXIS_X].scale, ticks->items[i].value));
        TRY(label_rule(pen, at, (vec2){at.x, at.y + TICK_LENGTH * em},
                       &(stroke_pen){.width = FRAME_WIDTH * job->plot.unit}));
        TRY(label_paint(pen, ticks->items[i].label,
                        (vec2){at.x, at.y + (TICK_LABEL_GAP + 0.2) * em}, TEXT_RIGHT, TEXT_MIDDLE,
                        -SLANT));
    }
    return TEMPERA_OK;
}

static tempera_status paint_frame(const figure *job)
{
    const plot *layout = &job->plot;
    const label_pen *pen = &layout->pen;
    vec2 corners[4];
    item_style style = item_style_of(layout->context);
    stroke_pen stroke = {.width = style.stroke_width_source ? style.stroke_width
                                                            : FRAME_WIDTH * layout->unit};
    TRY(paint_add_stroke(pen->list, path_of_box(layout->frame, corners), &pen->placement, &stroke,
                         pen->color));
    vec2 bottom[] = {corners[3], corners[2]}, left[] = {corners[3], corners[0]};
    TRY(ticks_paint(layout, pen, &layout->axes[AXIS_Y].scale, &job->ticks[AXIS_Y], left,
                    (vec2){-1, 0}));
    return job->is_slanted ? paint_slanted_names(job, bottom)
                           : ticks_paint(layout, pen, &layout->axes[AXIS_X].scale,
                                         &job->ticks[AXIS_X], bottom, (vec2){0, 1});
}

/// Centred, so far from a side of the frame in the direction `outward`.
static tempera_status paint_name(const figure *job, const char *words, double size, vec2 outward,
                                 double distance)
{
    label_pen pen = label_pen_sized(job->plot.pen, size);
    distance += room_for(job, words, size) - label_size(&pen, words).y / 2;
    return label_paint(&pen, words,
                       vec2_step(box2_anchor(job->plot.frame, outward), outward, distance),
                       TEXT_CENTER, TEXT_MIDDLE, outward.x != 0 ? -90 : 0);
}

static tempera_status paint_names(const figure *job)
{
    const plot *layout = &job->plot;
    box2 frame = layout->frame;
    double gap = NAME_GAP * layout->pen.style.size;
    TRY(paint_name(job, layout->axes[AXIS_X].name, AXIS_NAME_SIZE, (vec2){0, 1}, job->numbers.y));
    TRY(paint_name(job, layout->axes[AXIS_Y].name, AXIS_NAME_SIZE, (vec2){-1, 0}, job->numbers.x));
    TRY(paint_name(job, job->title, TITLE_SIZE, (vec2){0, -1}, 0));
    TRY(label_paint(&layout->pen, job->ticks[AXIS_X].note,
                    (vec2){frame.high.x, frame.high.y + job->numbers.y + gap}, TEXT_RIGHT, TEXT_TOP,
                    0));
    return label_paint(&layout->pen, job->ticks[AXIS_Y].note,
                       (vec2){frame.low.x, frame.low.y - 0.7 * gap}, TEXT_LEFT, TEXT_BASELINE, 0);
}

static tempera_status draw_figure(item_context *context)
{
    figure job = {0};
    plot *layout = &job.plot;
    TRY(read_figure(context, &job));
    item_style style = item_style_of(context);
    layout->pen.list = item_display_list(context);
    layout->pen.placement = item_placement(context);
    layout->pen.color = style_stroke(&style, drawing_ink(context));
    item_note_extent(context, job.outer, &layout->pen.placement);
    vec2 corners[4];
    TRY(item_status(context));
    if (style.fill_source >= STYLE_GIVEN)
        TRY(paint_add_fill(layout->pen.list, path_of_box(layout->frame, corners),
                           &layout->pen.placement, false, style_fill(&style, 0)));
    TRY(grid_paint(layout, job.ticks));
    TRY(plot_draw_series(layout));
    TRY(paint_frame(&job));
    TRY(paint_names(&job));
    TRY(legend_paint_inside(layout));
    return side_guides_paint(layout, &layout->pen,
                             (vec2){layout->frame.high.x, layout->frame.low.y}, frame_size(&job).y,
                             job.has_side_legend);
}

const item_kind overlay_plot_kind = {
    .name = "plot",
    .help =
        "A figure of data or formulas, with ranges, ticks, a legend and a colour bar that follow "
        "them. It is centred on `at`, or else in the picture.",
    .example = "{labels: [t, height], series: {graph: {y: sin(x)}}}",
    .keys = KEYS(&plane_series_key, PLOT_KEYS, &plot_title_key, &plane_ticks_key, &plane_grid_key,
                 &equal_key, &overlay_at_key, &size_key, &plot_text_size_key),
    .load = text_font_load,
    .draw = draw_figure};
