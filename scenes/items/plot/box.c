// A plot in the world: a box that scales its contents to fill it. Its panes and their grid are on
// the sides that are far from the camera, and its ticks on the edges at its outline, so that
// neither ever lies before the data.
#include "scenes/items/common/drawing.h"
#include "scenes/items/common/text_keys.h"
#include "scenes/items/common/ticks.h"
#include "scenes/items/plot/guides.h"
#include "scenes/items/plot/kinds.h"
#include "scenes/items/plot/series.h"
#include "scenes/model/scene.h"
#include "scenes/model/scene_keys.h"

// How much of the ink is mixed into the background.
static const double WALL_TINT = 0.035, FLOOR_TINT = 0.06, GRID_TINT = 0.17, BORDER_TINT = 0.3;

// In ems.
static const double NUMBER_GAP = 0.85, GUIDE_GAP = 1.5;
static const double NAME_GAP = 0.8, CORNER_SHIFT = 0.35, TICK_SPACING = 3.5;
static const double SHORTEST_AXIS = 2; ///< One that is seen shorter than this has no ticks.

/// Panes stand this fraction outside the ranges, so that data at a range's end lie before them.
static const double PANE_GAP = 0.002;

/// In radians: far more than rounding, and far less than can be seen.
static const double TIE_BREAK = 1e-6;

/// Of the colour bar, in radii of the box as seen from above.
static const double BAR_HEIGHT = 1.25;

/// Of the picture's height.
static const double TALLEST_BAR = 0.6;

/// Names this wide or more, in ems, run along their axis.
static const double TURNED_NAME = 2.5;

enum {
    TICKS_WANTED = 5
};

static const key_spec series_key = {"series", KEY_ITEMS, KEY_SHORTHAND,
                                    .kinds = KINDS(&surface_series.kind, &scatter_3d_series.kind,
                                                   &graph_3d_series.kind, &bars_3d_series.kind,
                                                   &vectors_3d_series.kind),
                                    .help = "What it shows, in the data's own units."};
static const key_spec size_key = {
    "size", KEY_VEC3, KEY_POSITIVE | KEY_SPREADS,
    .help = "Its lengths in the world along its x, y and z; by default 2, and 1.5 upward."};
static const key_spec up_key = {"up", KEY_CHOICE, .fallback = "z", .choices = WORDS("x", "y", "z"),
                                .help = "Which of its axes stands along the camera's `up`."};
static const key_spec ticks_key = {
    "ticks", KEY_VEC3, KEY_NOT_NEGATIVE | KEY_SPREADS,
    .help = "The step between ticks along x, y and z; 0 for none. By default, round steps."};
static const key_spec grid_key = {"grid", KEY_BOOL, .fallback = "true",
                                  .help = "Whether the panes are ruled at the ticks."};

/// The edge of the box that carries an axis' ticks.
typedef struct {
    vec3 start;   ///< In fractions of the axes.
    vec2 run;     ///< On screen.
    vec2 outward; ///< On screen, at right angles to it and away from the box.
    tick_list ticks;
} tick_edge;

typedef struct {
    plot plot;
    int up;
    vec3 far; ///< For each axis, the fraction (0 or 1) of the side that is further from the eye.
    tick_edge edges[3];
    label_space taken;
    bool is_framing; ///< The camera's distance is not yet known, so no label is left out.
} box_job;

static vec3 unit_along(int axis)
{
    return (vec3){axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z};
}

static vec3 with_part(vec3 point, int axis, double part)
{
    *vec3_part(&point, axis) = part;
    return point;
}

/// The axes keep their right-handed order, whichever is up.
static transform3 cube_of(item_context *context)
{
    item_context stage = item_context_of(context, context->item->view->stage);
    item_context camera_keys = key_map(&stage, &scene_camera_key);
    transform3 upright = camera_upright(key_vec3(&camera_keys, &camera_up_key));
    int up = key_choice(context, &up_key);
    vec3 size = key_given(context, &size_key) ? key_vec3(context, &size_key)
                                              : with_part((vec3){2, 2, 2}, up, 1.5);
    vec3 axes[3];
    axes[up] = upright.y;
    axes[(up + 1) % 3] = up == AXIS_Y ? upright.z : upright.x;
    axes[(up + 2) % 3] = up == AXIS_Y ? upright.x : vec3_scale(upright.z, -1);
    transform3 own = {vec3_scale(axes[0], size.x), vec3_scale(axes[1], size.y),
                      .z = vec3_scale(axes[2], size.z)};
    own.origin = transform3_direction(&own, (vec3){-0.5, -0.5, -0.5});
    transform3 place = item_world_placement(context);
    return transform3_compose(&place, &own);
}

tempera_status box_lay_out(item_context *context, plot *out)
{
    *out = plot_begin(context, 3, plot_text_size(context, item_view_size(context)));
    plot_reserve(out, key_items(context, &series_key).count);
    plot_add_items(out, key_items(context, &series_key));
    TRY(plot_settle(out, &ticks_key));
    out->cube = cube_of(context);
    return item_status(context);
}

static vec3 in_world(const box_job *job, vec3 fractions)
{
    return transform3_point(&job->plot.cube, fractions);
}

static vec2 on_screen(const box_job *job, vec3 point)
{
    vec2 place;
    draw_list_project(item_draw_list(job->plot.context), point, &place);
    return place;
}

static vec2 screen_of(const box_job *job, vec3 fractions)
{
    return on_screen(job, in_world(job, fractions));
}

static const vec3 MIDDLE = {0.5, 0.5, 0.5};

static void find_far_sides(box_job *job)
{
    const camera *eye = &item_draw_list(job->plot.context)->view.camera;
    vec3 back = vec3_sub(eye->at, eye->orthographic ? eye->look_at : in_world(job, MIDDLE));
    // Seen exactly square on, the ticks go as they do from a little above and in front.
    vec3 favored = transform3_direction(&job->plot.cube, with_part((vec3){1, -1, 1}, job->up, 1));
    back = vec3_step(vec3_unit(back), vec3_unit(favored), TIE_BREAK);
    for (int axis = 0; axis < 3; axis++)
        *vec3_part(&job->far, axis) =
            vec3_dot(back, transform3_direction(&job->plot.cube, unit_along(axis))) < 0;
}

/// A level axis has the near edge of the floor. The upright one has the free edge of a wall: the
/// left one, since the colour bar is on the right.
static vec3 edge_start(const box_job *job, int axis)
{
    vec3 start = with_part(job->far, axis, 0), edges[2];
    for (int i = 0; i < 2; i++) {
        int other = (axis + 1 + i) % 3;
        edges[i] = with_part(start, other, 1 - vec3_get(start, other));
    }
    if (axis != job->up)
        return edges[(axis + 1) % 3 == job->up];
    return edges[screen_of(job, edges[1]).x < screen_of(job, edges[0]).x];
}

static void lay_out_edge(box_job *job, int axis)
{
    tick_edge *edge = &job->edges[axis];
    edge->start = edge_start(job, axis);
    vec2 start = screen_of(job, edge->start);
    edge->run = vec2_sub(screen_of(job, with_part(edge->start, axis, 1)), start);
    edge->outward = vec2_unit(vec2_perpendicular(edge->run));
    if (vec2_dot(edge->outward, vec2_sub(start, screen_of(job, MIDDLE))) < 0)
        edge->outward = vec2_scale(edge->outward, -1);
    // The step does not depend on the view, so the grid stays as it is while the camera orbits.
    plot_scale scale = job->plot.axes[axis].scale;
    if (isnan(scale.step) && scale.kind == SCALE_LINEAR)
        scale.step = ticks_round_step(scale.range.y - scale.range.x, TICKS_WANTED);
    vec2 run = job->is_framing
                   ? vec2_scale(vec2_unit(edge->run), item_view_size(job->plot.context).y)
                   : edge->run;
    edge->ticks = scale_ticks(&scale, &(tick_room){&job->plot.pen, run, TICK_SPACING, true});
}

static tempera_color tinted(const box_job *job, double tint)
{
    tempera_color ink = job->plot.pen.color | 0xFF000000;
    return color_fade(color_mix(item_background(job->plot.context), ink, tint), job->plot.opacity);
}

/// Moves a point of the box's surface out to its panes.
static vec3 on_pane(vec3 fractions, int axis)
{
    return with_part(fractions, axis, 0.5 + (vec3_get(fractions, axis) - 0.5) * (1 + 2 * PANE_GAP));
}

static vec3 on_corner(vec3 fractions)
{
    return on_pane(on_pane(on_pane(fractions, AXIS_X), AXIS_Y), AXIS_Z);
}

static tempera_status add_line(const box_job *job, const vec3 *points, size_t count, double tint)
{
    line_style style = {
        tinted(job, tint),
        {.width = FRAME_WIDTH * job->plot.unit, .cap = STROKE_CAP_ROUND, .join = STROKE_JOIN_ROUND},
        .closed = count == 4};
    return draw_list_add_line(item_draw_list(job->plot.context), points, count, &job->plot.cube,
                              &style);
}

/// The line of a tick runs across both panes that its axis lies in.
static tempera_status add_grid(const box_job *job, int axis)
{
    const tick_list *ticks = &job->edges[axis].ticks;
    for (uint32_t i = 0; i < ticks->count; i++) {
        vec3 corner = with_part(on_corner(job->far), axis,
                                scale_fraction(&job->plot.axes[axis].scale, ticks->items[i].value));
        int first = (axis + 1) % 3, second = (axis + 2) % 3;
        vec3 points[] = {with_part(corner, first, 1 - vec3_get(corner, first)), corner,
                         with_part(corner, second, 1 - vec3_get(corner, second))};
        if (!ticks->items[i].is_minor)
            TRY(add_line(job, points, COUNT_OF(points), GRID_TINT));
    }
    return TEMPERA_OK;
}

static tempera_status add_pane(const box_job *job, int axis)
{
    vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = on_corner(with_part(with_part(job->far, (axis + 1) % 3, i == 1 || i == 2),
                                         (axis + 2) % 3, i >= 2));
    item_style style = item_style_of(job->plot.context);
    material look = {style.fill_source >= STYLE_GIVEN
                         ? style_fill(&style, 0)
                         : tinted(job, axis == job->up ? FLOOR_TINT : WALL_TINT),
                     .unlit = true, .casts_no_shadow = true};
    TRY(draw_list_add_polygon(item_draw_list(job->plot.context), corners, 4, &job->plot.cube,
                              &look));
    return add_line(job, corners, 4, BORDER_TINT);
}

static tempera_status add_tick(box_job *job, int axis, const plot_tick *tick)
{
    const tick_edge *edge = &job->edges[axis];
    label_pen pen = job->plot.pen;
    double em = pen.style.size;
    vec3 at = with_part(on_corner(edge->start), axis,
                        scale_fraction(&job->plot.axes[axis].scale, tick->value));
    TRY(label_pen_attach(&pen, in_world(job, at), false));
    TRY(label_rule(&pen, (vec2){0, 0},
                   vec2_scale(edge->outward, (tick->is_minor ? MINOR_TICK : 1) * TICK_LENGTH * em),
                   &(stroke_pen){.width = FRAME_WIDTH * job->plot.unit}));
    box2 box = label_box_toward(&pen, tick->label, edge->outward, NUMBER_GAP * em);
    // Where two axes meet, a label that is in the way first tries a little further along its own.
    vec2 inward =
        vec2_scale(vec2_unit(edge->run), vec3_get(at, axis) < 0.5 ? CORNER_SHIFT : -CORNER_SHIFT);
    for (int tries = 0; *tick->label && tries < 3;
         tries++, box = box2_moved(box, vec2_scale(inward, em)))
        if (job->is_framing ||
            label_space_take(&pen, &job->taken, box2_moved(box, screen_of(job, at))))
            return label_paint_in(&pen, tick->label, box);
    return item_status(pen.context);
}

/// Beyond the numbers, with any note after it.
static tempera_status add_name(const box_job *job, int axis)
{
    const tick_edge *edge = &job->edges[axis];
    label_pen pen = label_pen_sized(job->plot.pen, AXIS_NAME_SIZE);
    const char *name = job->plot.axes[axis].name, *note = edge->ticks.note;
    buffer text = {0};
    buffer_format(&text, *name && *note ? "%s (%s)" : "%s%s", name, note);
    const char *words = label_keep(pen.context, &text);
    double em = job->plot.pen.style.size;
    vec2 numbers = ticks_label_size(&edge->ticks, &job->plot.pen), size = label_size(&pen, words);
    vec2 across = {fabs(edge->outward.x), fabs(edge->outward.y)};
    bool is_turned = size.x >= TURNED_NAME * em;
    double distance = (TICK_LABEL_GAP + NAME_GAP) * em + vec2_dot(across, numbers) +
                      (is_turned ? size.y : vec2_dot(across, size)) / 2;
    // It reads from left to right, or upward.
    vec2 along = vec2_unit(edge->run);
    along = vec2_scale(along, (fabs(along.x) > 0.25 ? along.x < 0 : along.y > 0) ? -1 : 1);
    TRY(label_pen_attach(&pen, in_world(job, with_part(edge->start, axis, 0.5)), false));
    return label_paint(&pen, words, vec2_scale(edge->outward, distance), TEXT_CENTER, TEXT_MIDDLE,
                       is_turned ? maths_degrees(maths_atan2(along.y, along.x)) : 0);
}

static tempera_status add_axis(box_job *job, int axis)
{
    const tick_edge *edge = &job->edges[axis];
    vec3 ends[] = {on_corner(edge->start), on_corner(with_part(edge->start, axis, 1))};
    TRY(add_line(job, ends, COUNT_OF(ends), 1));
    if (vec2_length(edge->run) < (job->is_framing ? 1 : SHORTEST_AXIS * job->plot.pen.style.size))
        return TEMPERA_OK;
    for (uint32_t i = 0; i < edge->ticks.count; i++)
        TRY(add_tick(job, axis, &edge->ticks.items[i]));
    return add_name(job, axis);
}

/// The title and the guides stand against the cylinder that the box sweeps as the camera orbits it,
/// so that they keep still.
static tempera_status add_guides(const box_job *job)
{
    const plot *layout = &job->plot;
    transform3 eye = camera_space(&item_draw_list(layout->context)->view.camera);
    vec3 right = {eye.x.x, eye.y.x, eye.z.x}, up = {eye.x.y, eye.y.y, eye.z.y},
         center = in_world(job, MIDDLE);
    vec3 pole = transform3_direction(&layout->cube, vec3_scale(unit_along(job->up), 0.5));
    double radius = vec3_length(transform3_direction(&layout->cube, with_part(MIDDLE, job->up, 0)));
    double em = layout->pen.style.size, numbers = 0;
    for (int axis = 0; axis < 3; axis++)
        numbers = maths_max(
            numbers,
            axis == job->up ? 0 : ticks_label_size(&job->edges[axis].ticks, &layout->pen).x);

    label_pen pen = layout->pen;
    vec3 side = vec3_step(center, right, radius);
    double height = BAR_HEIGHT * vec2_distance(on_screen(job, side), on_screen(job, center));
    height = round(maths_min(height, TALLEST_BAR * item_view_size(layout->context).y));
    TRY(label_pen_attach(&pen, side, false));
    TRY(side_guides_paint(layout, &pen, (vec2){numbers + GUIDE_GAP * em, -height / 2}, height,
                          true));

    double rise = fabs(vec3_dot(pole, up)) + radius * vec3_length(vec3_cross(vec3_unit(pole), up));
    pen = label_pen_sized(pen, TITLE_SIZE);
    const char *title = key_string(layout->context, &plot_title_key);
    if (*title)
        TRY(label_pen_attach(&pen, vec3_step(center, up, rise), false));
    return label_paint(&pen, title, (vec2){0, -em / 4}, TEXT_CENTER, TEXT_BOTTOM, 0);
}

static tempera_status add_box(item_context *context, bool is_framing)
{
    box_job job = {.up = key_choice(context, &up_key), .is_framing = is_framing};
    TRY(box_lay_out(context, &job.plot));
    item_style style = item_style_of(context);
    job.plot.opacity = style.opacity;
    job.plot.pen.color = style_stroke(&style, drawing_ink(context));
    for (int axis = 0; !key_given(context, &plot_labels_key) && axis < 3; axis++)
        job.plot.axes[axis].name = plot_range_keys[axis].name;
    find_far_sides(&job);
    for (int axis = 0; axis < 3; axis++)
        lay_out_edge(&job, axis);
    for (int axis = 0; key_bool(context, &grid_key) && axis < 3; axis++)
        TRY(add_grid(&job, axis));
    for (int axis = 0; axis < 3; axis++)
        TRY(add_pane(&job, axis));
    for (int axis = 0; axis < 3; axis++)
        TRY(add_axis(&job, axis));
    TRY(add_guides(&job));
    // The panes leave out one corner, which the data may reach.
    vec3 nearest = vec3_sub((vec3){1, 1, 1}, job.far);
    return is_framing ? draw_list_add_bounds(item_draw_list(context), &nearest, 1, &job.plot.cube)
                      : plot_draw_series(&job.plot);
}

static tempera_status draw_box(item_context *context)
{
    return add_box(context, false);
}

static tempera_status bound_box(item_context *context)
{
    return add_box(context, true);
}

const item_kind world_plot_kind = {
    .name = "plot",
    .help = "A box that scales data or formulas to fill it, with ticks, a legend and a colour bar. "
            "Its panes keep to the far sides as the camera moves.",
    .example = "{series: {surface: {z: sin(x) * cos(y), x: [-3, 3], y: [-3, 3]}}}",
    .keys = KEYS(&series_key, PLOT_KEYS, &plot_range_keys[AXIS_Z], &plot_scale_keys[AXIS_Z],
                 &plot_title_key, &ticks_key, &grid_key, &size_key, &up_key, &plot_text_size_key),
    .load = text_font_load,
    .draw = draw_box,
    .bounds = bound_box};
