#include "scenes/expression/functions.h"

#include <string.h>

#include "base/array.h"
#include "base/color_maps.h"
#include "base/random.h"
#include "base/status.h"
#include "scenes/expression/operators.h"

enum {
    MAX_NUMBERS = 4
};

static double sine(double x)
{
    return maths_sin_cos(x).sin;
}

static double cosine(double x)
{
    return maths_sin_cos(x).cos;
}

static double tangent(double x)
{
    sin_cos angle = maths_sin_cos(x);
    return angle.sin / angle.cos;
}

static double arc_tangent(double x)
{
    return maths_atan2(x, 1);
}

/// Nearer to 0, exponentials cancel each other's digits, and two terms of a series are more exact.
static const double SERIES_REACH = 1e-3;

static double hyperbolic_sine(double x)
{
    return fabs(x) < SERIES_REACH ? x + x * x * x / 6 : (maths_exp(x) - maths_exp(-x)) / 2;
}

static double hyperbolic_cosine(double x)
{
    return (maths_exp(x) + maths_exp(-x)) / 2;
}

static double hyperbolic_tangent(double x)
{
    return fabs(x) < SERIES_REACH ? x - x * x * x / 3 : 1 - 2 / (maths_exp(2 * x) + 1);
}

/// Exact at whole powers, so that floor(log10(1000)) is 3.
static double logarithm_to(double base, double x)
{
    double rough = maths_log(x) / maths_log(base);
    return maths_pow(base, round(rough)) == x ? round(rough) : rough;
}

static double logarithm_2(double x)
{
    return logarithm_to(2, x);
}

static double logarithm_10(double x)
{
    return logarithm_to(10, x);
}

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

static double fractional_part(double x)
{
    return maths_mod(x, 1);
}

static double hashed(double seed)
{
    random_stream stream;
    seed += 0; // Negative zero becomes zero.
    memcpy(&stream.state, &seed, sizeof seed);
    stream.state = random_bits(&stream);
    return random_between(&stream, 0, 1);
}

static double angle_of(const double *yx)
{
    return maths_atan2(yx[0], yx[1]);
}

static double clamped(const double *numbers)
{
    return maths_clamp(numbers[0], numbers[1], numbers[2]);
}

static double smooth_step(const double *numbers)
{
    return easing_apply(EASING_SMOOTH, (numbers[2] - numbers[0]) / (numbers[1] - numbers[0]));
}

/// Those not given are 1, which suits an alpha.
static tempera_status read_numbers(operation_site site, const expression_call *call,
                                   double numbers[MAX_NUMBERS])
{
    for (uint32_t i = 0; i < MAX_NUMBERS; i++)
        TRY(operation_need_number(
            site, i < call->argument_count ? call->arguments[i] : value_number(1), &numbers[i]));
    return TEMPERA_OK;
}

static tempera_status call_on_numbers(const expression_context *context,
                                      const expression_call *call, value *out)
{
    const builtin *function = call->data;
    double numbers[MAX_NUMBERS];
    TRY(read_numbers(operation_site_of(context, call), call, numbers));
    return operation_result(operation_site_of(context, call), function->on_numbers(numbers), out);
}

static tempera_status call_mod(const expression_context *context, const expression_call *call,
                               value *out)
{
    return operator_apply(operation_site_of(context, call), OPERATOR_REMAINDER, call->arguments[0],
                          call->arguments[1], out);
}

static tempera_status call_pow(const expression_context *context, const expression_call *call,
                               value *out)
{
    return operator_apply(operation_site_of(context, call), OPERATOR_POWER, call->arguments[0],
                          call->arguments[1], out);
}

static tempera_status call_mix(const expression_context *context, const expression_call *call,
                               value *out)
{
    double fraction;
    TRY(operation_need_number(operation_site_of(context, call), call->arguments[2], &fraction));
    return operator_mix(operation_site_of(context, call), call->arguments[0], call->arguments[1],
                        fraction, out);
}

/// The index of a string among `names`, which ends with NULL.
static tempera_status find_name(operation_site site, value name, const char *const *names,
                                const char *wanted, uint32_t *out)
{
    suggestion search =
        name.type == VALUE_STRING ? suggestion_for(name.text, name.count) : suggestion_for("", 0);
    for (*out = 0; names[*out]; ++*out) {
        if (strcmp(search.typed, names[*out]) == 0)
            return TEMPERA_OK;
        suggestion_offer(&search, names[*out]);
    }
    operation_wrong_type(site, wanted, name);
    suggestion_report(&search, site.context->report);
    return TEMPERA_BAD_INPUT;
}

static tempera_status call_ease(const expression_context *context, const expression_call *call,
                                value *out)
{
    operation_site site = operation_site_of(context, call);
    double fraction;
    easing curve;
    TRY(operation_need_number(site, call->arguments[1], &fraction));
    TRY(find_name(site, call->arguments[0], easing_names, "the name of an easing", &curve));
    return operation_result(site, easing_apply(curve, fraction), out);
}

/// The colour a fraction of the way along a list of them.
static tempera_status color_in_list(operation_site site, value list, double fraction, value *out)
{
    double place = maths_clamp(fraction, 0, 1) * (list.count - 1);
    uint32_t below = (uint32_t)place, above = below + (below + 1 < list.count);
    return operator_mix(site, list.items[below], list.items[above], place - below, out);
}

static tempera_status map_to_color(operation_site site, value map, value given, value *out)
{
    if (given.type == VALUE_LIST) {
        value *items;
        TRY(operation_new_list(site, given.count, &items, out));
        site.nesting++;
        for (uint32_t i = 0; i < given.count; i++)
            TRY(map_to_color(site, map, given.items[i], &items[i]));
        return TEMPERA_OK;
    }
    double fraction;
    uint32_t named;
    TRY(operation_need_number(site, given, &fraction));
    if (map.type == VALUE_LIST && map.count)
        return color_in_list(site, map, fraction, out);
    TRY(find_name(site, map, color_map_names, "the name of a colour map", &named));
    *out = value_color(color_along(color_map_stops[named], COLOR_MAP_STOPS, fraction));
    return TEMPERA_OK;
}

static tempera_status call_colormap(const expression_context *context, const expression_call *call,
                                    value *out)
{
    return map_to_color(operation_site_of(context, call), call->arguments[0], call->arguments[1],
                        out);
}

static tempera_status call_rgb(const expression_context *context, const expression_call *call,
                               value *out)
{
    double levels[MAX_NUMBERS];
    TRY(read_numbers(operation_site_of(context, call), call, levels));
    *out = value_color(color_from_levels(levels[0], levels[1], levels[2], 255 * levels[3]));
    return TEMPERA_OK;
}

static tempera_status call_hsl(const expression_context *context, const expression_call *call,
                               value *out)
{
    double hsl[MAX_NUMBERS];
    TRY(read_numbers(operation_site_of(context, call), call, hsl));
    // An easing may overshoot a little; more than that is a percentage without its sign.
    if (hsl[1] > 2 || hsl[2] > 2) {
        report_error(context->report, call->place, "saturation and lightness run from 0 to 1");
        return report_hint(context->report, "write 0.5 or 50%%, not 50");
    }
    *out = value_color(color_from_hsl(hsl[0], hsl[1], hsl[2], hsl[3]));
    return TEMPERA_OK;
}

static tempera_status call_alpha(const expression_context *context, const expression_call *call,
                                 value *out)
{
    tempera_color color;
    double opacity;
    if (!value_to_color(call->arguments[0], &color))
        return operation_wrong_type(operation_site_of(context, call), "a colour",
                                    call->arguments[0]);
    TRY(operation_need_number(operation_site_of(context, call), call->arguments[1], &opacity));
    *out = value_color(color_fade(color, opacity));
    return TEMPERA_OK;
}

#define OF_ONE(name, function, meaning)                      \
    {                                                        \
        name, {name "(x)", meaning}, 1, 1, .map = (function) \
    }
#define MANY EXPRESSION_MAX_ARGUMENTS

static const builtin BUILTINS[] = {
    {"if",
     {"if(condition, a, b)", "a if the condition is not 0, else b; item by item for a list"},
     3,
     3,
     .call = NULL},
    OF_ONE("sin", sine, "the sine of radians"),
    OF_ONE("cos", cosine, "the cosine of radians"),
    OF_ONE("tan", tangent, "the tangent of radians"),
    OF_ONE("asin", maths_asin, "the radians with this sine"),
    OF_ONE("acos", maths_acos, "the radians with this cosine"),
    OF_ONE("atan", arc_tangent, "the radians with this tangent"),
    {"atan2",
     {"atan2(y, x)", "the direction of a point, in radians"},
     2,
     2,
     .call = call_on_numbers,
     .on_numbers = angle_of},
    OF_ONE("sinh", hyperbolic_sine, "the hyperbolic sine"),
    OF_ONE("cosh", hyperbolic_cosine, "the hyperbolic cosine"),
    OF_ONE("tanh", hyperbolic_tangent, "the hyperbolic tangent"),
    OF_ONE("rad", maths_radians, "degrees as radians"),
    OF_ONE("deg", maths_degrees, "radians as degrees"),
    OF_ONE("sqrt", sqrt, "the square root"),
    OF_ONE("exp", maths_exp, "e to the power x"),
    OF_ONE("log", maths_log, "the natural logarithm"),
    OF_ONE("log2", logarithm_2, "the logarithm to base 2"),
    OF_ONE("log10", logarithm_10, "the logarithm to base 10"),
    {"pow", {"pow(a, b)", "a ^ b"}, 2, 2, .call = call_pow},
    {"mod", {"mod(a, b)", "a % b: the remainder, with the sign of b"}, 2, 2, .call = call_mod},
    OF_ONE("abs", fabs, "x without its sign"),
    OF_ONE("sign", sign, "-1, 0 or 1"),
    OF_ONE("floor", floor, "rounded down"),
    OF_ONE("ceil", ceil, "rounded up"),
    OF_ONE("round", round, "rounded to the nearest whole number, halves away from 0"),
    OF_ONE("trunc", trunc, "rounded toward 0"),
    OF_ONE("fract", fractional_part, "x - floor(x)"),
    OF_ONE("random", hashed, "a number in [0, 1) that depends on x alone"),
    {"min",
     {"min(a, b, ...)", "the least of some numbers, or of a list"},
     1,
     MANY,
     .call = list_least},
    {"max",
     {"max(a, b, ...)", "the greatest of some numbers, or of a list"},
     1,
     MANY,
     .call = list_greatest},
    {"sum", {"sum(a, b, ...)", "the sum of some numbers, or of a list"}, 1, MANY, .call = list_sum},
    {"all", {"all(list)", "whether no item is 0"}, 1, MANY, .call = list_all},
    {"any", {"any(list)", "whether some item is not 0"}, 1, MANY, .call = list_any},
    {"hypot",
     {"hypot(x, y, ...)", "the length of a vector, given whole or in parts"},
     1,
     MANY,
     .call = list_length},
    {"clamp",
     {"clamp(x, low, high)", "x, kept within the bounds"},
     3,
     3,
     .call = call_on_numbers,
     .on_numbers = clamped},
    {"smoothstep",
     {"smoothstep(from, to, x)", "rises smoothly from 0 to 1 as x goes between the two"},
     3,
     3,
     .call = call_on_numbers,
     .on_numbers = smooth_step},
    {"ease",
     {"ease('name', fraction)", "a named easing of a fraction from 0 to 1"},
     2,
     2,
     .call = call_ease},
    {"mix",
     {"mix(a, b, fraction)", "a blend of numbers, vectors or colours: a at 0, b at 1"},
     3,
     3,
     .call = call_mix},
    {"rgb",
     {"rgb(red, green, blue[, alpha])", "a colour from levels of 0 to 255, and an alpha of 0 to 1"},
     3,
     4,
     .call = call_rgb},
    {"rgba", {"rgba(red, green, blue, alpha)", "the same as rgb"}, 4, 4, .call = call_rgb},
    {"hsl",
     {"hsl(hue, saturation, lightness[, alpha])",
      "a colour from degrees, and fractions as 0.5 or 50%"},
     3,
     4,
     .call = call_hsl,
     .takes_percentages = true},
    {"alpha",
     {"alpha(color, opacity)", "the colour with its alpha multiplied"},
     2,
     2,
     .call = call_alpha},
    {"colormap",
     {"colormap('name', x)",
      "the colour at x, from 0 to 1, in viridis, plasma, magma, coolwarm or a list of colours"},
     2,
     2,
     .call = call_colormap},
    {"len",
     {"len(list)", "the count of a list's items or of a string's characters"},
     1,
     1,
     .call = list_count},
    {"range",
     {"range(n)", "the list 0, 1, ... up to but not including n"},
     1,
     1,
     .call = list_range},
    {"slice",
     {"slice(list, from, to)",
      "the items or characters from one index up to but not including another, as far as they "
      "exist"},
     3,
     3,
     .call = list_slice},
    {"zip",
     {"zip(xs, ys, ...)",
      "a list of points from lists of coordinates; a number serves for every point"},
     2,
     MANY,
     .call = list_zip},
    {"unit", {"unit(v)", "the vector scaled to length 1"}, 1, 1, .call = list_unit},
    {"dot", {"dot(a, b)", "the dot product"}, 2, 2, .call = list_dot},
    {"cross", {"cross(a, b)", "the cross product of two 3D vectors"}, 2, 2, .call = list_cross},
    {"polar",
     {"polar(radius, degrees)", "the 2D vector of that length and direction"},
     2,
     2,
     .call = list_polar},
    {"rotation",
     {"rotation(degrees)", "the 2x2 matrix that turns +x toward +y"},
     1,
     1,
     .call = matrix_rotation},
    {"transpose",
     {"transpose(m)", "the matrix with its rows as columns"},
     1,
     1,
     .call = matrix_transpose},
    {"det", {"det(m)", "the determinant"}, 1, 1, .call = matrix_determinant},
    {"inverse", {"inverse(m)", "the inverse matrix"}, 1, 1, .call = matrix_inverse},
};

const builtin *builtin_at(size_t index)
{
    return index < COUNT_OF(BUILTINS) ? &BUILTINS[index] : NULL;
}

const expression_function_help *expression_function_at(size_t index)
{
    return builtin_at(index) ? &BUILTINS[index].help : NULL;
}
