#include "scenes/eval/keys.h"

#include <string.h>

#include "base/file.h"
#include "scenes/eval/frame.h"
#include "scenes/model/item_keys.h"

static const setting *written_setting(const item_context *context, const key_spec *key)
{
    const setting_map *map = context->keys;
    for (uint32_t i = 0; i < map->count; i++)
        if (map->settings[i].key == key)
            return &map->settings[i];
    return NULL;
}

/// A colour key holds a gradient when it has a map in place of an expression.
static bool is_gradient(const setting *found)
{
    return found->count && found->key->type == KEY_COLOR;
}

bool key_holds_gradient(const item_context *context, const key_spec *key)
{
    const setting *found = written_setting(context, key);
    return found && is_gradient(found);
}

/// NULL if there is nothing to evaluate.
static const expression *expression_for(const item_context *context, const key_spec *key)
{
    const setting *found = setting_find(context->keys, key);
    return found && !is_gradient(found) && context->frame->status == TEMPERA_OK ? found->compiled
                                                                                : NULL;
}

static expression_context evaluation_of(item_context *context, const key_spec *key)
{
    return evaluation_allowing_gaps(context, key->flags & KEY_GAPS);
}

/// Makes a failure stick, and says where along a curve or surface it came.
static bool succeeds(item_context *context, const key_spec *key, tempera_status status)
{
    if (status == TEMPERA_OK)
        return true;
    for (size_t i = 0; status == TEMPERA_BAD_INPUT && key->locals && key->locals[i]; i++)
        report_hint(item_report(context), "where %s is %.10g", key->locals[i],
                    context->slots[SLOT_LOCAL + i]);
    frame_fail(context->frame, status);
    return false;
}

bool key_given(const item_context *context, const key_spec *key)
{
    return written_setting(context, key);
}

bool key_varies(const item_context *context, const key_spec *key)
{
    const setting *found = written_setting(context, key);
    return found && found->varies;
}

const node *key_node(const item_context *context, const key_spec *key)
{
    const setting *found = written_setting(context, key);
    return found ? found->written : NULL;
}

source_place key_place(const item_context *context, const key_spec *key)
{
    const node *written = key_node(context, key);
    return written ? node_text_place(written) : context->item->place;
}

tempera_status key_error(item_context *context, const key_spec *key, const char *format, ...)
{
    TRY(item_status(context));
    va_list arguments;
    va_start(arguments, format);
    report_verror(item_report(context), key_place(context, key), format, arguments);
    va_end(arguments);
    return item_fail(context, TEMPERA_BAD_INPUT);
}

static bool has_range(const key_spec *key)
{
    return key->max > key->min && key->type != KEY_POINTS2 && key->type != KEY_POINTS3;
}

static bool is_in_range(const key_spec *key, double number)
{
    if ((key->flags & KEY_POSITIVE && number <= 0) || (key->flags & KEY_NOT_NEGATIVE && number < 0))
        return false;
    return !has_range(key) || (number >= key->min && number <= key->max);
}

static void report_range(item_context *context, const key_spec *key, double number)
{
    if (has_range(key) && (number < key->min || number > key->max))
        key_error(context, key, "'%s' must be from %.10g to %.10g, but is %.10g", key->name,
                  key->min, key->max, number);
    else
        key_error(context, key, "'%s' must %s, but is %.10g", key->name,
                  key->flags & KEY_POSITIVE ? "be more than 0" : "not be negative", number);
}

static bool are_in_range(item_context *context, const key_spec *key, const double *numbers,
                         uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!is_in_range(key, numbers[i])) {
            report_range(context, key, numbers[i]);
            return false;
        }
    }
    return true;
}

double key_number(item_context *context, const key_spec *key)
{
    const expression *compiled = expression_for(context, key);
    if (!compiled)
        return 0;
    expression_context evaluation = evaluation_of(context, key);
    double number;
    if (!succeeds(context, key, expression_number(compiled, &evaluation, &number)))
        return 0;
    return are_in_range(context, key, &number, 1) ? number : 0;
}

int32_t key_integer(item_context *context, const key_spec *key)
{
    double number = key_number(context, key), whole = round(number);
    if (fabs(whole) > INT32_MAX)
        key_error(context, key, "'%s' is %.10g, past the limit of %d", key->name, number,
                  INT32_MAX);
    else if (fabs(number - whole) > 1e-6)
        key_error(context, key, "'%s' must be a whole number, but is %.10g", key->name, number);
    return item_status(context) == TEMPERA_OK ? (int32_t)whole : 0;
}

bool key_bool(item_context *context, const key_spec *key)
{
    return key_number(context, key) != 0;
}

value key_value(item_context *context, const key_spec *key)
{
    const expression *compiled = expression_for(context, key);
    expression_context evaluation = evaluation_of(context, key);
    value result;
    if (compiled && succeeds(context, key, expression_evaluate(compiled, &evaluation, &result)))
        return result;
    return value_list(NULL, 0);
}

bool holds_numbers(value given, uint32_t count)
{
    if (given.type != VALUE_LIST || given.count != count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (given.items[i].type != VALUE_NUMBER)
            return false;
    return true;
}

static bool read_spreading(item_context *context, const key_spec *key, uint32_t count, double *out)
{
    value given = key_value(context, key);
    if (given.type != VALUE_NUMBER && !holds_numbers(given, count)) {
        key_error(context, key, "'%s' needs a number, or a list of %u", key->name, count);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        out[i] = given.type == VALUE_NUMBER ? given.number : given.items[i].number;
    return true;
}

static bool read_vector(item_context *context, const key_spec *key, uint32_t count, double *out)
{
    const expression *compiled = expression_for(context, key);
    if (!compiled)
        return false;
    expression_context evaluation = evaluation_of(context, key);
    bool is_read =
        key->flags & KEY_SPREADS
            ? read_spreading(context, key, count, out)
            : succeeds(context, key, expression_vector(compiled, &evaluation, count, out));
    return is_read && are_in_range(context, key, out, count);
}

vec2 key_vec2(item_context *context, const key_spec *key)
{
    double parts[2];
    return read_vector(context, key, 2, parts) ? (vec2){parts[0], parts[1]} : (vec2){0, 0};
}

vec3 key_vec3(item_context *context, const key_spec *key)
{
    double parts[3];
    if (!read_vector(context, key, 3, parts))
        return (vec3){0, 0, 0};
    return (vec3){parts[0], parts[1], parts[2]};
}

tempera_color key_color(item_context *context, const key_spec *key)
{
    if (frame_needs_no_colors(context->frame) && key_varies(context, key))
        return 0xFF000000;
    const expression *compiled = expression_for(context, key);
    expression_context evaluation = evaluation_of(context, key);
    tempera_color color;
    return compiled && succeeds(context, key, expression_color(compiled, &evaluation, &color))
               ? color
               : 0;
}

const double *key_numbers(item_context *context, const key_spec *key, uint32_t *count)
{
    *count = 0;
    value given = key_value(context, key);
    value list = given.type == VALUE_NUMBER ? value_list(&given, 1) : given;
    if (!holds_numbers(list, list.count)) {
        key_error(context, key, "'%s' needs a list of numbers", key->name);
        return NULL;
    }
    double *numbers = list.count ? item_take(context, list.count, sizeof *numbers) : NULL;
    for (uint32_t i = 0; numbers && i < list.count; i++)
        numbers[i] = list.items[i].number;
    if (numbers && are_in_range(context, key, numbers, list.count))
        *count = list.count;
    return numbers;
}

/// A list of vectors, each of so many numbers; empty on failure.
static value read_points(item_context *context, const key_spec *key, uint32_t parts)
{
    bool is_present = expression_for(context, key);
    value list = key_value(context, key);
    const char *form = parts == 2 ? "[x, y]" : "[x, y, z]";
    if (list.type != VALUE_LIST)
        key_error(context, key, "'%s' needs a list of points, each %s", key->name, form);
    for (uint32_t i = 0; item_status(context) == TEMPERA_OK && i < list.count; i++)
        if (!holds_numbers(list.items[i], parts))
            key_error(context, key, "point %u of '%s' is not %s", i + 1, key->name, form);
    if (is_present && list.count < key->min)
        key_error(context, key, "'%s' needs at least %g points, but has %u", key->name, key->min,
                  list.count);
    return item_status(context) == TEMPERA_OK ? list : value_list(NULL, 0);
}

const vec2 *key_points2(item_context *context, const key_spec *key, uint32_t *count)
{
    value list = read_points(context, key, 2);
    vec2 *points = list.count ? item_take(context, list.count, sizeof *points) : NULL;
    *count = points ? list.count : 0;
    for (uint32_t i = 0; i < *count; i++)
        points[i] = (vec2){list.items[i].items[0].number, list.items[i].items[1].number};
    return points;
}

const vec3 *key_points3(item_context *context, const key_spec *key, uint32_t *count)
{
    value list = read_points(context, key, 3);
    vec3 *points = list.count ? item_take(context, list.count, sizeof *points) : NULL;
    *count = points ? list.count : 0;
    for (uint32_t i = 0; i < *count; i++) {
        const value *parts = list.items[i].items;
        points[i] = (vec3){parts[0].number, parts[1].number, parts[2].number};
    }
    return points;
}

static tempera_status turn_by(item_context *context, const rotation_step *step, transform3 *total)
{
    expression_context evaluation = evaluation_in(context);
    double axis[3], angle;
    TRY(expression_vector(step->axis, &evaluation, 3, axis));
    TRY(expression_number(step->angle, &evaluation, &angle));
    vec3 direction = {axis[0], axis[1], axis[2]};
    double length = vec3_length(direction);
    if (!(length > 0 && isfinite(length)))
        return report_error(item_report(context), expression_place(step->axis),
                            "an axis needs a direction, which this one lacks");
    transform3 turn = transform3_rotation(direction, angle);
    *total = transform3_compose(&turn, total);
    return TEMPERA_OK;
}

transform3 key_rotation(item_context *context, const key_spec *key)
{
    const setting *found = setting_find(context->keys, key);
    transform3 total = TRANSFORM3_IDENTITY;
    for (uint32_t i = 0; found && i < found->count && item_status(context) == TEMPERA_OK; i++)
        item_fail(context, turn_by(context, &found->steps[i], &total));
    return total;
}

const char *key_string(item_context *context, const key_spec *key)
{
    value given = key_value(context, key);
    return given.type == VALUE_STRING ? given.text : "";
}

const char *key_path(item_context *context, const key_spec *key)
{
    // A name that varies comes after the file that it is relative to.
    value given = key_value(context, key);
    if (given.type != VALUE_LIST || given.count != 2)
        return given.type == VALUE_STRING ? given.text : "";
    buffer path = {0};
    file_path_beside(&path, given.items[0].text, given.items[1].text);
    const char *kept = buffer_keep(&path, item_scratch(context));
    item_fail(context, status_of_memory(kept));
    return kept ? kept : "";
}

int key_choice(item_context *context, const key_spec *key)
{
    const setting *found = setting_find(context->keys, key);
    if (!found)
        return KEY_NO_CHOICE;
    if (key->type != KEY_CHOICE || !found->compiled)
        return found->choice;
    const char *word = key_string(context, key);
    int choice = choice_spelled(key, word);
    if (choice == KEY_NO_CHOICE && item_status(context) == TEMPERA_OK)
        item_fail(context,
                  report_unknown_choice(key, word, key_place(context, key), item_report(context)));
    return choice == KEY_NO_CHOICE ? 0 : choice;
}

uint32_t key_count(const item_context *context, const key_spec *key)
{
    const setting *found = setting_find(context->keys, key);
    return found ? found->count : 0;
}

uint32_t key_choices(const item_context *context, const key_spec *key)
{
    return key_count(context, key);
}

item_list key_items(const item_context *context, const key_spec *key)
{
    const setting *found = setting_find(context->keys, key);
    return found ? (item_list){found->items, found->count} : (item_list){NULL, 0};
}

item_context key_map_at(const item_context *context, const key_spec *key, uint32_t index)
{
    item_context nested = *context;
    nested.keys = &setting_find(context->keys, key)->maps[index];
    return nested;
}

item_context key_map(const item_context *context, const key_spec *key)
{
    return key_map_at(context, key, 0);
}

double key_number_or(item_context *context, const key_spec *key, double fallback)
{
    return key_given(context, key) ? key_number(context, key) : fallback;
}

tempera_color key_color_or(item_context *context, const key_spec *key, tempera_color fallback)
{
    return key_given(context, key) ? key_color(context, key) : fallback;
}
