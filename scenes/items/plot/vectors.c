// Vector fields, in the plane and in the world: an arrow at each point of a grid or of a list.
#include "scenes/items/common/drawing.h"
#include "scenes/items/plot/field.h"
#include "scenes/model/item_keys.h"

/// The longest arrows span this fraction of the distance between points.
static const double FILL = 1.1;

/// Arrows over this many times the mean length, as beside a pole, are drawn no longer than that.
static const double LONGEST = 1.8;

/// The colour scale leaves out the greatest lengths if they are this many times the mean.
static const double POLE_RATIO = 6;

// An arrowhead's length: in widths of the line, and at most as a fraction of the arrow.
static const double HEAD_WIDTHS = 4.5, HEAD_FRACTION = 0.5;

/// Of a graph's width, since arrows are many.
static const double THINNESS = 0.9;

/// Of that width, for the shortest arrows.
static const double MIN_WIDTH = 0.65;

enum {
    STEPS_IN_PLANE = 17,
    STEPS_IN_WORLD = 6,
    MAX_ARROWS = 100000,
};

#define VECTOR_KEY(...)                                                                         \
    {                                                                                           \
        "vector", KEY_VALUE, KEY_GAPS | KEY_REQUIRED,                                           \
            .locals = WORDS(__VA_ARGS__),                                                       \
            .help = "The vector, as expressions of the place; or with `points`, a list of one " \
                    "for each."                                                                 \
    }
static const key_spec vector_keys[] = {VECTOR_KEY("x", "y"), VECTOR_KEY("x", "y", "z")};
static const key_spec length_key = {
    "length", KEY_NUMBER, KEY_POSITIVE,
    .help = "Arrows start at their points, and are this many times their vectors. By default they "
            "are centred, and scaled to fit between one another."};

/// The `own` of the series.
typedef struct {
    vec2 given[3]; ///< The domain.
    vec3 *vectors;
} vector_field;

static void read_vectors(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    vector_field *field = series->own = item_take(context, 1, sizeof *field);
    if (key_given(context, &series_points_key)) {
        series_read_points(owner, series, ALL_COLUMN_KEYS);
        series_include_points(owner, series);
        return;
    }
    for (int axis = 0; field && axis < owner->dimensions; axis++)
        field->given[axis] =
            series_read_domain(owner, series, (axis_index)axis, &field_domain_keys[axis]);
}

/// At the middles of the cells of a grid, so that arrows stay within the domain.
static void lay_out_grid(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    const vector_field *field = series->own;
    double steps = key_number_or(context, &field_steps_key,
                                 owner->dimensions == 2 ? STEPS_IN_PLANE : STEPS_IN_WORLD);
    uint32_t side = (uint32_t)steps, stride = 1;
    double count = maths_pow(side, owner->dimensions);
    if (count > MAX_ARROWS) {
        key_error(context, &field_steps_key, "there would be more arrows than the limit of %d",
                  MAX_ARROWS);
        return;
    }
    series->points = item_take(context, (size_t)count, sizeof *series->points);
    series->count = series->points ? (uint32_t)count : 0;
    for (int axis = 0; axis < owner->dimensions; axis++, stride *= side) {
        plot_scale domain =
            series_settle_domain(owner, (axis_index)axis, field->given[axis], FIELD_DOMAIN);
        for (uint32_t i = 0; i < series->count; i++)
            *vec3_part(&series->points[i], axis) =
                scale_value(&domain, (i / stride % side + 0.5) / side);
    }
}

static vec3 vector_at(const plot *owner, plot_series *series, uint32_t index)
{
    item_context *context = &series->context;
    const key_spec *key = &vector_keys[owner->dimensions - 2];
    for (int axis = 0; axis < owner->dimensions; axis++)
        item_set_local(context, (uint32_t)axis, vec3_get(series->points[index], axis));
    value given = key_value(context, key);
    if (given.type == VALUE_LIST && given.count == series->count &&
        given.items[0].type == VALUE_LIST)
        given = given.items[index];
    vec3 vector = {0, 0, 0};
    bool fits = given.type == VALUE_LIST && given.count == (uint32_t)owner->dimensions;
    for (uint32_t i = 0; fits && i < given.count; i++) {
        fits = given.items[i].type == VALUE_NUMBER || given.items[i].is_gap;
        *vec3_part(&vector, (int)i) =
            given.items[i].type == VALUE_NUMBER ? given.items[i].number : (double)NAN;
    }
    if (!fits && !given.is_gap)
        key_error(context, key,
                  "'vector' needs a list of %d numbers, or one such for each of %u points",
                  owner->dimensions, series->count);
    return fits ? vector : GAP_POINT;
}

static void sample_vectors(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    vector_field *field = series->own;
    if (!key_given(context, &series_points_key))
        lay_out_grid(owner, series);
    field->vectors = item_take(context, series->count, sizeof *field->vectors);
    double *lengths = item_take(context, series->count, sizeof *lengths), sum = 0, most = 0;
    double length = key_number(context, &length_key);
    for (uint32_t i = 0; i < series->count && item_status(context) == TEMPERA_OK; i++) {
        field->vectors[i] = vector_at(owner, series, i);
        lengths[i] = vec3_length(field->vectors[i]);
        sum += isfinite(lengths[i]) ? lengths[i] : 0;
        most = maths_max(lengths[i], most);
        plot_include_point(owner, vec3_step(series->points[i], field->vectors[i], length), false);
    }
    if (series->has_own_color || item_status(context) != TEMPERA_OK)
        return;
    series->shades = lengths;
    series_include_samples(owner, AXIS_COLOR, lengths, series->count,
                           most * series->count > POLE_RATIO * sum);
}

/// The change in the fractions of the axes for each unit of a vector, where it stands.
static vec3 rate_of(const plot *owner, vec3 point, vec3 vector)
{
    for (int axis = 0; axis < owner->dimensions; axis++) {
        const plot_scale *scale = &owner->axes[axis].scale;
        vec2 range = scale->range;
        *vec3_part(&vector, axis) /= scale->kind == SCALE_LOG
                                         ? vec3_get(point, axis) * maths_log(range.y / range.x)
                                         : range.y - range.x;
    }
    return vector;
}

/// The length in fractions of the axes that the longest arrows stand for.
static double full_rate(const plot *owner, const plot_series *series)
{
    const vector_field *field = series->own;
    double sum = 0, most = 0, count = 0;
    for (uint32_t i = 0; i < series->count; i++) {
        double rate = vec3_length(rate_of(owner, series->points[i], field->vectors[i]));
        if (isfinite(rate)) {
            sum += rate;
            most = maths_max(rate, most);
            count++;
        }
    }
    return maths_min(most, LONGEST * sum / count);
}

/// Short arrows are thin too, so that they keep their shape.
static tempera_status draw_arrow(const plot *owner, plot_series *series, const vec3 ends[2],
                                 line_look look)
{
    vec2 pixels[2];
    for (int i = 0; i < 2; i++) {
        pixels[i] = plot_pixel(owner, ends[i]);
        if (owner->dimensions == 3)
            draw_list_project(item_draw_list(owner->context),
                              transform3_point(&owner->cube, ends[i]), &pixels[i]);
    }
    look.head_length = maths_min(HEAD_WIDTHS * look.pen.width,
                                 HEAD_FRACTION * vec2_distance(pixels[1], pixels[0]));
    look.pen.width = maths_max(look.head_length / HEAD_WIDTHS, MIN_WIDTH * look.pen.width);
    if (!(look.head_length > 0))
        return TEMPERA_OK;
    if (owner->dimensions == 3)
        return draw_list_add_line(
            item_draw_list(owner->context), ends, 2, &owner->cube,
            &(line_style){look.color, look.pen, .end_head = look.head_length});
    look.head_at_end = true;
    return line_paint(&series->context, path_of_segment(pixels), &owner->pen.placement, &look);
}

static tempera_status draw_arrows(const plot *owner, plot_series *series)
{
    const vector_field *field = series->own;
    double length = key_number(&series->context, &length_key), full = full_rate(owner, series);
    box3 bounds = points_bounds(series->points, series->count);
    vec3 span = vec3_sub(plot_fractions(owner, bounds.high), plot_fractions(owner, bounds.low));
    double side = maths_max(maths_pow(series->count, 1.0 / owner->dimensions) - 1, 4);
    // A lone arrow has the whole plot to itself.
    double extent = series->count == 1 ? 1 : vec3_length(span) / sqrt(owner->dimensions);
    double spacing = maths_clamp(extent, 0.1, 1e3) / side;
    bool has_width = key_given(&series->context, &item_stroke_width_key);
    line_look look = line_look_plain(0, series->line.pen.width * (has_width ? 1 : THINNESS));
    for (uint32_t i = 0; i < series->count; i++) {
        vec3 at = plot_fractions(owner, series->points[i]);
        vec3 rate = rate_of(owner, series->points[i], field->vectors[i]);
        double factor = length > 0 ? length : FILL * spacing / maths_max(full, vec3_length(rate));
        vec3 arrow = vec3_scale(rate, factor * series->line.to);
        vec3 tail = length > 0 ? at : vec3_step(at, arrow, -0.5);
        look.color = series_color_at(owner, series, i);
        if (box3_holds(PLOT_WINDOW, at) && !point_is_gap(arrow))
            TRY(draw_arrow(owner, series, (vec3[]){tail, vec3_add(tail, arrow)}, look));
    }
    return TEMPERA_OK;
}

static tempera_status paint_arrows(const plot *owner, plot_series *series)
{
    TRY(series_begin_clip(owner, 0));
    TRY(draw_arrows(owner, series));
    return paint_end_group(owner->pen.list);
}

#define VECTOR_KEYS                                                                               \
    &field_domain_keys[AXIS_X], &field_domain_keys[AXIS_Y], &field_steps_key, &series_points_key, \
        &length_key, &series_label_key, &pen_trim_key
#define VECTORS_HELP "Arrows of a vector field, coloured by their length unless given a colour."

const series_kind vectors_series = {{.name = "vectors",
                                     .help = VECTORS_HELP,
                                     .example = "{vector: [-y, x]}",
                                     .keys = KEYS(&vector_keys[0], VECTOR_KEYS)},
                                    SWATCH_LINE,
                                    read_vectors,
                                    sample_vectors,
                                    paint_arrows};

const series_kind vectors_3d_series = {
    {.name = "vectors",
     .help = VECTORS_HELP,
     .example = "{vector: [-y, x, 0.3]}",
     .keys = KEYS(&vector_keys[1], &field_domain_keys[AXIS_Z], VECTOR_KEYS)},
    SWATCH_LINE,
    read_vectors,
    sample_vectors,
    draw_arrows};
