#include "scenes/expression/functions.h"

#include "base/status.h"
#include "base/utf8.h"
#include "base/vector.h"
#include "scenes/expression/operators.h"

static tempera_status need_list(operation_site site, value given)
{
    return given.type == VALUE_LIST ? TEMPERA_OK : operation_wrong_type(site, "a list", given);
}

tempera_status list_count(const expression_context *context, const expression_call *call,
                          value *out)
{
    value given = call->arguments[0];
    if (given.type != VALUE_STRING && given.type != VALUE_ARRAY)
        TRY(need_list(operation_site_of(context, call), given));
    *out = value_number(given.type == VALUE_STRING ? (double)utf8_length(given.text, given.count)
                                                   : given.count);
    return TEMPERA_OK;
}

typedef enum {
    REFUSE_GAPS,
    SKIP_GAPS
} gap_rule;

/// Combines the arguments, or the items of a lone list.
static tempera_status reduce(operation_site site, const expression_call *call, double start,
                             double (*combine)(double, double), gap_rule gaps, value *out)
{
    bool is_lone_list = call->argument_count == 1 && call->arguments[0].type == VALUE_LIST;
    value numbers =
        is_lone_list ? call->arguments[0] : value_list(call->arguments, call->argument_count);
    for (uint32_t i = 0; i < numbers.count; i++) {
        if (numbers.items[i].is_gap && gaps == SKIP_GAPS)
            continue;
        double number;
        TRY(operation_need_number(site, numbers.items[i], &number));
        start = combine(start, number);
    }
    return operation_result(site, start, out);
}

static double add(double a, double b)
{
    return a + b;
}

static double add_square(double a, double b)
{
    return a + b * b;
}

tempera_status list_least(const expression_context *context, const expression_call *call,
                          value *out)
{
    return reduce(operation_site_of(context, call), call, HUGE_VAL, maths_min, SKIP_GAPS, out);
}

tempera_status list_greatest(const expression_context *context, const expression_call *call,
                             value *out)
{
    return reduce(operation_site_of(context, call), call, -HUGE_VAL, maths_max, SKIP_GAPS, out);
}

tempera_status list_sum(const expression_context *context, const expression_call *call, value *out)
{
    return reduce(operation_site_of(context, call), call, 0, add, SKIP_GAPS, out);
}

static double both(double a, double b)
{
    return a != 0 && b != 0;
}

static double either(double a, double b)
{
    return a != 0 || b != 0;
}

tempera_status list_all(const expression_context *context, const expression_call *call, value *out)
{
    return reduce(operation_site_of(context, call), call, 1, both, REFUSE_GAPS, out);
}

tempera_status list_any(const expression_context *context, const expression_call *call, value *out)
{
    return reduce(operation_site_of(context, call), call, 0, either, REFUSE_GAPS, out);
}

tempera_status list_length(const expression_context *context, const expression_call *call,
                           value *out)
{
    TRY(reduce(operation_site_of(context, call), call, 0, add_square, REFUSE_GAPS, out));
    return operator_map(operation_site_of(context, call), sqrt, *out, out);
}

tempera_status list_unit(const expression_context *context, const expression_call *call, value *out)
{
    value length;
    TRY(list_length(context, call, &length));
    return operator_apply(operation_site_of(context, call), OPERATOR_DIVIDE, call->arguments[0],
                          length.is_gap || length.number > 0 ? length : value_number(1), out);
}

tempera_status list_dot(const expression_context *context, const expression_call *call, value *out)
{
    operation_site site = operation_site_of(context, call);
    value products;
    TRY(operator_apply(site, OPERATOR_MULTIPLY, call->arguments[0], call->arguments[1], &products));
    return reduce(site, &(expression_call){.arguments = &products, .argument_count = 1}, 0, add,
                  REFUSE_GAPS, out);
}

static tempera_status need_vec3(operation_site site, value given, vec3 *out)
{
    if (given.type != VALUE_LIST || given.count != 3)
        return operation_wrong_type(site, "a list of 3 numbers", given);
    TRY(operation_need_number(site, given.items[0], &out->x));
    TRY(operation_need_number(site, given.items[1], &out->y));
    return operation_need_number(site, given.items[2], &out->z);
}

tempera_status list_cross(const expression_context *context, const expression_call *call,
                          value *out)
{
    operation_site site = operation_site_of(context, call);
    vec3 a = {0}, b = {0};
    TRY(need_vec3(site, call->arguments[0], &a));
    TRY(need_vec3(site, call->arguments[1], &b));
    vec3 product = vec3_cross(a, b);
    TRY(operation_result(site, product.x + product.y + product.z, out));
    if (out->is_gap)
        return TEMPERA_OK;
    return value_make_vector(context->scratch, (const double[]){product.x, product.y, product.z}, 3,
                             out);
}

tempera_status list_polar(const expression_context *context, const expression_call *call,
                          value *out)
{
    double radius, degrees;
    TRY(operation_need_number(operation_site_of(context, call), call->arguments[0], &radius));
    TRY(operation_need_number(operation_site_of(context, call), call->arguments[1], &degrees));
    sin_cos angle = maths_sin_cos_degrees(degrees);
    return value_make_vector(context->scratch,
                             (const double[]){radius * angle.cos, radius * angle.sin}, 2, out);
}

tempera_status list_range(const expression_context *context, const expression_call *call,
                          value *out)
{
    operation_site site = operation_site_of(context, call);
    double count;
    value *items;
    TRY(operation_need_number(site, call->arguments[0], &count));
    TRY(operation_new_list(site, (size_t)maths_clamp(ceil(count), 0, INT32_MAX), &items, out));
    for (uint32_t i = 0; i < out->count; i++)
        items[i] = value_number(i);
    return TEMPERA_OK;
}

static tempera_status slice_text(arena *pool, value text, double from, double to, value *out)
{
    const char *end = text.text + text.count, *first = text.text, *last = text.text;
    for (uint32_t passed = 0; last < end && passed + 1 <= to; passed++) {
        utf8_next(&last, end);
        first = passed + 1 <= from ? last : first;
    }
    return value_make_string(pool, first, (size_t)(last - first), out);
}

tempera_status list_slice(const expression_context *context, const expression_call *call,
                          value *out)
{
    operation_site site = operation_site_of(context, call);
    value whole = call->arguments[0];
    double from, to;
    TRY(operation_need_number(site, call->arguments[1], &from));
    TRY(operation_need_number(site, call->arguments[2], &to));
    if (whole.type == VALUE_STRING)
        return slice_text(context->scratch, whole, from, to, out);
    TRY(need_list(site, whole));
    uint32_t first = (uint32_t)maths_clamp(from, 0, whole.count);
    *out = value_list(first ? whole.items + first : whole.items,
                      (uint32_t)maths_clamp(to, first, whole.count) - first);
    return TEMPERA_OK;
}

tempera_status list_zip(const expression_context *context, const expression_call *call, value *out)
{
    operation_site site = operation_site_of(context, call);
    const value *columns = call->arguments;
    value first_list = columns[0];
    for (uint32_t i = 1; i < call->argument_count; i++) {
        if (columns[i].type != VALUE_LIST)
            continue;
        if (first_list.type != VALUE_LIST)
            first_list = columns[i];
        TRY(operation_need_equal_lengths(site, first_list, columns[i]));
    }
    TRY(need_list(site, first_list));
    value *rows, *cells;
    TRY(operation_new_list(site, first_list.count, &rows, out));
    for (uint32_t row = 0; row < out->count; row++) {
        TRY(operation_new_list(site, call->argument_count, &cells, &rows[row]));
        for (uint32_t i = 0; i < call->argument_count; i++)
            cells[i] = columns[i].type == VALUE_LIST ? columns[i].items[row] : columns[i];
    }
    return TEMPERA_OK;
}
