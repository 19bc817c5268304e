#include "scenes/items/plot/field.h"

#include "scenes/items/common/sheet.h"

/// A formula has a pole if, near its extreme sample, it gets this many times as large as all its
/// samples spread.
static const double POLE_RATIO = 100;

enum {
    CLIMBING_STEPS = 24,
    MAX_NODES = 1 << 22,
};

const key_spec field_z_key = {
    "z", KEY_VALUE, KEY_GAPS | KEY_REQUIRED, .locals = WORDS("x", "y"),
    .help = "An expression of x and y; or a list of rows, one for each y, as from a CSV file with "
            "no header."};
const key_spec field_domain_keys[3] = {
    {"x", KEY_VALUE,
     .help = "The first and last x, or for a grid the x of each column. By default a formula "
             "fills the axis, and a grid counts from 0."},
    {"y", KEY_VALUE, .help = "Likewise for y."},
    {"z", KEY_VALUE, .help = "Likewise for z."}};
const key_spec field_steps_key = {"steps", KEY_INTEGER, .min = 1, .max = SHEET_MAX_STEPS,
                                  .help =
                                      "In how many steps a formula is sampled along each axis."};

static void read_places(plot *owner, plot_series *series, axis_index axis)
{
    item_context *context = &series->context;
    plot_field *field = series->own;
    const key_spec *key = &field_domain_keys[axis];
    uint32_t count = 0, wanted = (uint32_t)field->counts[axis];
    const double *given = key_given(context, key) ? plot_values(owner, axis, context, key,
                                                                key_value(context, key), &count)
                                                  : NULL;
    if (given && count != 2 && count != wanted)
        key_error(context, key, "'%s' has %u values, but needs 2 or one for each of %u %s",
                  key->name, count, wanted, axis == AXIS_X ? "columns" : "rows");
    double *places = field->places[axis] = item_take(context, wanted, sizeof *places);
    for (uint32_t i = 0; i < wanted && item_status(context) == TEMPERA_OK; i++) {
        places[i] = !given ? i
                    : count == wanted
                        ? given[i]
                        : curve_parameter((vec2){given[0], given[1]}, i, (int32_t)wanted - 1);
        if (!isfinite(places[i]) ||
            (i && !((places[i] - places[i - 1]) * (places[1] - places[0]) > 0)))
            key_error(context, key, "the values of '%s' must all rise or all fall", key->name);
        plot_include(owner, axis, places[i], true);
    }
}

static void read_grid(plot *owner, plot_series *series, value rows)
{
    item_context *context = &series->context;
    plot_field *field = series->own;
    uint32_t columns = rows.count && rows.items[0].type == VALUE_LIST ? rows.items[0].count : 0;
    if (!columns)
        key_error(context, &field_z_key, "'z' needs a formula, or a list of rows of numbers");
    if ((uint64_t)columns * rows.count > MAX_NODES) {
        key_error(context, &field_z_key, "'z' has more values than the limit of %d", MAX_NODES);
        return;
    }
    double *next = field->heights = item_take(context, (size_t)columns * rows.count, sizeof *next);
    for (uint32_t i = 0; i < rows.count && item_status(context) == TEMPERA_OK; i++) {
        value row = rows.items[i];
        if (row.type != VALUE_LIST || row.count != columns)
            key_error(context, &field_z_key, "row %u of 'z' is not a list of %u, as the first is",
                      i + 1, columns);
        for (uint32_t j = 0; j < columns && item_status(context) == TEMPERA_OK; j++) {
            if (row.items[j].type != VALUE_NUMBER && !row.items[j].is_gap)
                key_error(context, &field_z_key, "item %u in row %u of 'z' is not a number", j + 1,
                          i + 1);
            *next++ = row.items[j].type == VALUE_NUMBER ? row.items[j].number : (double)NAN;
        }
    }
    field->counts[0] = (int32_t)columns;
    field->counts[1] = (int32_t)rows.count;
    read_places(owner, series, AXIS_X);
    read_places(owner, series, AXIS_Y);
}

void field_read(plot *owner, plot_series *series)
{
    item_context *context = &series->context;
    plot_field *field = series->own = item_take(context, 1, sizeof *field);
    value given = key_value(context, &field_z_key);
    if (item_status(context) != TEMPERA_OK)
        return;
    field->is_formula = given.type != VALUE_LIST;
    if (!field->is_formula)
        read_grid(owner, series, given);
    for (int axis = 0; field->is_formula && axis < 2; axis++)
        field->given[axis] =
            series_read_domain(owner, series, (axis_index)axis, &field_domain_keys[axis]);
}

/// Takes no notice of the second at a fraction of 0, so that a gap there does not spread.
static double blend(double from, double to, double fraction)
{
    return fraction > 0 ? maths_mix(from, to, fraction) : from;
}

static double place_along(const plot_field *field, int axis, double place)
{
    int32_t last = field->counts[axis] - 1, below = (int32_t)place;
    if (field->is_formula)
        return scale_value(&field->domain[axis], place / last);
    return blend(field->places[axis][below], field->places[axis][below + (below < last)],
                 place - below);
}

vec3 field_point(item_context *context, const plot_field *field, vec2 place)
{
    place = (vec2){maths_clamp(place.x, 0, field->counts[0] - 1),
                   maths_clamp(place.y, 0, field->counts[1] - 1)};
    vec3 point = {place_along(field, AXIS_X, place.x), place_along(field, AXIS_Y, place.y), 0};
    if (field->is_formula) {
        item_set_local(context, 0, point.x);
        item_set_local(context, 1, point.y);
        point.z = key_number(context, &field_z_key);
        return point;
    }
    int32_t column = (int32_t)place.x, row = (int32_t)place.y;
    double rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = blend(field_height(field, column, row + i),
                        field_height(field, column + 1, row + i), place.x - column);
    point.z = blend(rows[0], rows[1], place.y - row);
    return point;
}

/// Climbs from the sample that is furthest from zero, by a pattern search.
static bool has_pole(item_context *context, const plot_field *field, size_t count)
{
    vec2 range = NO_EXTENT;
    size_t extreme = 0;
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        double height = field->heights[i];
        range = extent_include(range, height);
        extreme = fabs(height) > peak ? i : extreme;
        peak = maths_max(fabs(height), peak);
    }
    size_t row = extreme / (size_t)field->counts[0];
    vec2 best = {(double)(extreme % (size_t)field->counts[0]), (double)row};
    double start = peak;
    for (int i = 0; i < CLIMBING_STEPS; i++) {
        vec2 center = best;
        for (int way = 0; way < 8; way++) {
            vec2 place = vec2_add(
                center, vec2_turn((vec2){ldexp(1, -i), 0}, maths_sin_cos_degrees(45 * way)));
            double size = fabs(field_point(context, field, place).z);
            best = size > peak ? place : best;
            peak = maths_max(size, peak);
        }
    }
    return peak - start > POLE_RATIO * (range.y - range.x);
}

static void sample_formula(plot *owner, plot_series *series, int32_t steps)
{
    item_context *context = &series->context;
    plot_field *field = series->own;
    steps = key_given(context, &field_steps_key) ? key_integer(context, &field_steps_key) : steps;
    for (int axis = 0; axis < 2; axis++) {
        field->domain[axis] =
            series_settle_domain(owner, (axis_index)axis, field->given[axis], FIELD_DOMAIN);
        field->counts[axis] = steps + 1;
    }
    double *next = field->heights =
        item_take(context, (size_t)(steps + 1) * (size_t)(steps + 1), sizeof *next);
    for (int32_t row = 0; row <= steps && item_status(context) == TEMPERA_OK; row++)
        for (int32_t column = 0; column <= steps; column++)
            *next++ = field_point(context, field, (vec2){column, row}).z;
}

const plot_field *field_sample(plot *owner, plot_series *series, int32_t steps)
{
    item_context *context = &series->context;
    const plot_field *field = series->own;
    if (field->is_formula)
        sample_formula(owner, series, steps);
    if (item_status(context) != TEMPERA_OK)
        return NULL;
    size_t count = (size_t)field->counts[0] * (size_t)field->counts[1];
    bool has_poles = field->is_formula && has_pole(context, field, count);
    if (!series->has_own_color || series->kind == &heatmap_series)
        series_include_samples(owner, AXIS_COLOR, field->heights, count, has_poles);
    if (owner->dimensions == 3)
        series_include_samples(owner, AXIS_Z, field->heights, count, has_poles);
    return field;
}
