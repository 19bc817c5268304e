// Three axes. Their lines are in the world; ticks, numbers and names are laid out on screen, on the
// side that looks away from the middle of the ranges.
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/labels.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/common/ticks.h"
#include "scenes/items/world/color_list.h"
#include "scenes/items/world/kinds.h"
#include "scenes/items/world/looks.h"

enum {
    AXES = 3,
    TICKS_WANTED = 5, ///< Along the longest axis.
};

// In multiples of the size of the text.
static const double TICK_LENGTH = 0.35, NUMBER_GAP = 0.6, NAME_GAP = 0.4, NAME_SIZE = 1.25;
static const double NUMBER_ROOM = 1.25;

/// Of an axis past its last tick, to hold the head, as a fraction of the longest.
static const double OVERSHOOT = 0.1;
static const double AXIS_WIDTH = 1.5;

static const key_spec range_keys[AXES] = {
    {"x", KEY_VEC2, .help = "Where the x axis starts and ends; by default, 0 and `length`."},
    {"y", KEY_VEC2, .help = "Likewise for y. An axis that ends where it starts is left out."},
    {"z", KEY_VEC2, .help = "Likewise for z."}};
static const key_spec length_key = {"length", KEY_NUMBER, KEY_NOT_NEGATIVE, "2",
                                    .help = "The length of an axis that is given no range."};
static const key_spec origin_key = {
    "origin", KEY_VEC3,
    .help = "Where the axes meet; by default at zero, or as near to it as the ranges allow."};
static const key_spec ticks_key = {
    "ticks", KEY_VEC3, KEY_NOT_NEGATIVE | KEY_SPREADS,
    .help = "The step between ticks along x, y and z; 0 for none. By default, a round step."};
static const key_spec numbers_key = {"numbers", KEY_BOOL, .fallback = "true",
                                     .help = "Whether the ticks are numbered."};
static const key_spec labels_key = {"labels", KEY_STRINGS, KEY_MARKUP, .fallback = "[x, y, z]",
                                    .help = "The names at the three tips; [] for none."};
static const key_spec colors_key = {"colors", KEY_VALUE,
                                    .help = "A colour for each axis, as in [red, green, blue]."};
static const key_spec text_height_key = {"text_size", KEY_NUMBER, KEY_POSITIVE, "14",
                                         .help = "The size of the numbers in pixels."};

static const vec3 DIRECTIONS[AXES] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct {
    item_context *context;
    vec2 ranges[AXES];
    vec3 origin, middle;
    double longest; ///< Of the axes, in the world.
    transform3 place;
    double text_size;
    bool numbered;
    label_space *taken;
} axes_job;

typedef struct {
    vec3 direction; ///< Of growing values.
    vec3 zero;      ///< Its point of value 0.
    double start, tip;
    tick_marks ticks;
    tick_format format;
    double stride; ///< Of the ticks that are numbered, where perspective does not ask for more.
    line_style line;
} axis;

/// The length in the world of one unit of an axis.
static double unit_of(const axes_job *job, int index)
{
    return vec3_length(transform3_direction(&job->place, DIRECTIONS[index]));
}

static void read_layout(axes_job *job)
{
    item_context *context = job->context;
    for (int i = 0; i < AXES; i++) {
        vec2 range = key_given(context, &range_keys[i])
                         ? key_vec2(context, &range_keys[i])
                         : (vec2){0, key_number(context, &length_key)};
        double nearest = maths_clamp(0, maths_min(range.x, range.y), maths_max(range.x, range.y));
        job->ranges[i] = range;
        job->origin = vec3_step(job->origin, DIRECTIONS[i], nearest);
        job->middle = vec3_step(job->middle, DIRECTIONS[i], (range.x + range.y) / 2);
        job->longest = maths_max(job->longest, fabs(range.y - range.x) * unit_of(job, i));
    }
    if (key_given(context, &origin_key))
        job->origin = key_vec3(context, &origin_key);
}

static tempera_status lay_out_axis(const axes_job *job, int index, axis *out)
{
    item_context *context = job->context;
    vec2 range = job->ranges[index];
    vec3 direction = DIRECTIONS[index];
    double unit = unit_of(job, index);
    double span = unit > 0 ? job->longest / unit : fabs(range.y - range.x);
    double step = key_given(context, &ticks_key)
                      ? vec3_dot(key_vec3(context, &ticks_key), direction)
                      : ticks_round_step(span, TICKS_WANTED);
    out->direction = direction;
    out->zero = vec3_step(job->origin, direction, -vec3_dot(job->origin, direction));
    out->start = range.x;
    out->tip = range.y + (step > 0 ? copysign(OVERSHOOT * span, range.y - range.x) : 0);
    if (item_status(context) != TEMPERA_OK || !(step > 0) ||
        ticks_between(range.x, range.y, step, &out->ticks))
        return item_status(context);
    key_error(context, &ticks_key, "this axis would have more ticks than the limit of %d",
              MAX_TICKS);
    return report_hint(item_report(context), "give 'ticks' a larger step");
}

static vec3 point_at(const axes_job *job, const axis *line, double number)
{
    return transform3_point(&job->place, vec3_step(line->zero, line->direction, number));
}

static vec2 on_screen(const axes_job *job, vec3 point)
{
    vec2 place;
    draw_list_project(item_draw_list(job->context), point, &place);
    return place;
}

/// The unit direction in which an axis runs on screen near a value; zero if it is seen end on.
static vec2 heading_at(const axes_job *job, const axis *line, double number)
{
    double nudge = (line->tip - line->start) / 64;
    vec2 run = vec2_sub(on_screen(job, point_at(job, line, number)),
                        on_screen(job, point_at(job, line, number - nudge)));
    return vec2_length(run) > 1e-3 ? vec2_unit(run) : (vec2){0, 0};
}

static vec2 outward_at(const axes_job *job, const axis *line, double number)
{
    vec2 aside = vec2_perpendicular(heading_at(job, line, number));
    vec2 away = vec2_sub(on_screen(job, point_at(job, line, number)),
                         on_screen(job, transform3_point(&job->place, job->middle)));
    // Axes through the middle get their numbers below, or to the left.
    return vec2_dot(aside, vec2_add(away, (vec2){-3, 5})) < 0 ? vec2_scale(aside, -1) : aside;
}

static label_pen pen_of(const axes_job *job, const axis *line, double size)
{
    return (label_pen){
        job->context, .place = key_place(job->context, &labels_key),
        .style = {.size = size * job->text_size, .font = item_data(job->context->item)},
        .color = line->line.color};
}

static const char *number_at(const axes_job *job, const axis *line, double number)
{
    buffer label = {0};
    tick_label(&label, &line->format, number);
    return label_keep(job->context, &label);
}

/// About the tick, in pixels.
static box2 number_box(const axes_job *job, const axis *line, double number)
{
    label_pen pen = pen_of(job, line, 1);
    return label_box_toward(&pen, number_at(job, line, number), outward_at(job, line, number),
                            NUMBER_GAP * job->text_size);
}

/// Whether a tick keeps its number. On an axis that is short on screen, only every 2nd, 4th or
/// 8th and so on does, so that the numbers stay apart.
static bool has_room_for_number(const axes_job *job, const axis *line, double number)
{
    double step = line->ticks.step;
    double gap = vec2_distance(on_screen(job, point_at(job, line, number)),
                               on_screen(job, point_at(job, line, number - step)));
    double stride = line->stride;
    while (stride * gap < NUMBER_ROOM * job->text_size && stride < MAX_TICKS)
        stride *= 2;
    return fmod(round(number / step), stride) == 0;
}

/// Whether the numbers that the stride leaves are clear of one another.
static bool numbers_fit(const axes_job *job, const axis *line)
{
    box2 last = BOX2_EMPTY;
    for (uint32_t i = 0; i < line->ticks.count; i++) {
        double number = tick_value(&line->ticks, i);
        if (!has_room_for_number(job, line, number))
            continue;
        box2 box =
            box2_moved(number_box(job, line, number), on_screen(job, point_at(job, line, number)));
        if (labels_touch(last, box, job->text_size))
            return false;
        last = box;
    }
    return true;
}

static tempera_status begin_billboard(const axes_job *job, const axis *line, double number,
                                      label_pen *pen)
{
    return label_pen_attach(pen, point_at(job, line, number),
                            line->line.hidden != HIDDEN_LINES_SHOWN);
}

static tempera_status add_tick(const axes_job *job, const axis *line, double number)
{
    vec2 outward = outward_at(job, line, number);
    label_pen pen = pen_of(job, line, 1);
    TRY(begin_billboard(job, line, number, &pen));
    if (vec2_length(outward) == 0)
        return TEMPERA_OK;
    TRY(label_rule(&pen, (vec2){0, 0}, vec2_scale(outward, TICK_LENGTH * job->text_size),
                   &line->line.pen));
    if (!job->numbered || !has_room_for_number(job, line, number))
        return TEMPERA_OK;
    box2 box = number_box(job, line, number);
    if (!label_space_take(&pen, job->taken,
                          box2_moved(box, on_screen(job, point_at(job, line, number)))))
        return item_status(job->context);
    return label_paint_in(&pen, number_at(job, line, number), box);
}

/// Where the axes meet, three numbers would be in each other's way.
static tempera_status add_ticks(const axes_job *job, const axis *line)
{
    double crossing = vec3_dot(job->origin, line->direction);
    for (uint32_t i = 0; i < line->ticks.count; i++)
        if (fabs(tick_value(&line->ticks, i) - crossing) > line->ticks.step / 4)
            TRY(add_tick(job, line, tick_value(&line->ticks, i)));
    return TEMPERA_OK;
}

/// The name, and under it any offset of the numbers.
static tempera_status add_name(const axes_job *job, const axis *line, const char *name)
{
    label_pen pen = pen_of(job, line, NAME_SIZE);
    pen.style.italic = true;
    TRY(begin_billboard(job, line, line->tip, &pen));
    vec2 heading = heading_at(job, line, line->tip);
    box2 box = label_box_toward(&pen, name, vec2_length(heading) > 0 ? heading : (vec2){-0.7, 0.7},
                                NAME_GAP * job->text_size);
    TRY(label_paint_in(&pen, name, box));
    buffer note = {0};
    if (job->numbered)
        tick_note(&note, &line->format);
    pen.style = pen_of(job, line, 1).style;
    double side = heading.y < 0 ? -1 : 1;
    return label_paint_in(&pen, label_keep(job->context, &note),
                          box2_moved(box, (vec2){0, side * NUMBER_ROOM * job->text_size}));
}

static tempera_status add_axis(const axes_job *job, int index, const line_style *style,
                               const char *name)
{
    axis line = {.line = *style, .stride = 1};
    if (job->ranges[index].x == job->ranges[index].y)
        return TEMPERA_OK;
    TRY(lay_out_axis(job, index, &line));
    line.format = ticks_format(&line.ticks, false);
    while (job->numbered && line.stride < MAX_TICKS && !numbers_fit(job, &line))
        line.stride *= 2;
    vec3 ends[] = {point_at(job, &line, line.start), point_at(job, &line, line.tip)};
    TRY(draw_list_add_line(item_draw_list(job->context), ends, COUNT_OF(ends), &TRANSFORM3_IDENTITY,
                           style));
    TRY(add_ticks(job, &line));
    return add_name(job, &line, name);
}

static tempera_status draw_axes(item_context *context)
{
    label_space taken = {0};
    axes_job job = {context, .place = item_world_placement(context), .taken = &taken};
    read_layout(&job);
    job.text_size = key_number(context, &text_height_key);
    job.numbered = key_bool(context, &numbers_key);
    item_style style = item_style_of(context);
    color_list colors = color_list_read(context, &colors_key);
    value names = key_value(context, &labels_key);
    if (names.count > AXES)
        return key_error(context, &labels_key, "'labels' has %u names for three axes", names.count);
    line_style line = line_style_read(
        context, drawing_line_color(context, &style),
        style.stroke_width_source ? style.stroke_width : AXIS_WIDTH * style.theme->line_scale,
        true);
    TRY(item_status(context));
    for (uint32_t i = 0; i < AXES; i++) {
        if (colors.count)
            line.color = color_fade(colors.items[i % colors.count], style.opacity);
        TRY(add_axis(&job, (int)i, &line, i < names.count ? names.items[i].text : ""));
    }
    return TEMPERA_OK;
}

const item_kind world_axes_kind = {.name = "axes",
                                   .help = "Three axes with arrowheads, ticks, numbers and names.",
                                   .example = "{x: [-2, 2], y: [0, 2], z: [-2, 2], ticks: 1}",
                                   .keys = KEYS(&range_keys[0], &range_keys[1], &range_keys[2],
                                                &length_key, &origin_key, &ticks_key, &numbers_key,
                                                &labels_key, &colors_key, &text_height_key,
                                                &text_font_key, &look_behind_key),
                                   .load = text_font_load,
                                   .draw = draw_axes};
