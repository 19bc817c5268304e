#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "scenes/expression/expression.h"
#include "tests/support/support.h"

static arena pool;
static tempera_report *report;
static source_text source = {.name = "test"};
static double slots[] = {2.5};
static expression_context context;
static expression_compiler compiler;

static tempera_status echo_first(const expression_context *unused, const expression_call *call,
                                 value *out)
{
    (void)unused;
    *out = call->arguments[0];
    return TEMPERA_OK;
}

static tempera_status resolve(void *host, const expression_name *name, expression_binding *out)
{
    (void)host;
    static const value_field fields[] = {{"Speed", {.number = 7}}, {"top speed", {.number = 9}}};
    if (name->size == 1 && name->text[0] == 't')
        *out = (expression_binding){.kind = BINDING_SLOT};
    if (name->size == 3 && memcmp(name->text, "car", 3) == 0)
        *out = (expression_binding){.kind = BINDING_CONSTANT, .constant = value_record(fields, 2)};
    if (name->size == 4 && memcmp(name->text, "echo", 4) == 0)
        *out = (expression_binding){BINDING_CALLBACK, .callback = echo_first, .min_arguments = 1,
                                    .max_arguments = 1, .id_arguments = 1};
    return TEMPERA_OK;
}

static void set_up(void)
{
    report = empty_report();
    context = (expression_context){.slots = slots, .scratch = &pool, .report = report};
    compiler = (expression_compiler){.pool = &pool, .report = report, .resolve = resolve};
}

TestSuite(expression, .init = set_up);

static source_place place_of(const char *text)
{
    source.text = text;
    source.size = strlen(text);
    tempera_report_clear(report);
    return (source_place){&source, 1, 1};
}

static const expression *compile(const char *text)
{
    const expression *compiled;
    cr_assert_eq(expression_compile(&compiler, text, strlen(text), place_of(text), &compiled),
                 TEMPERA_OK, "%s", tempera_report_message(report, 0));
    return compiled;
}

/// The string with its fields filled in, or else the error.
static const char *filled(const char *text, bool has_scripts)
{
    const expression *compiled;
    value result;
    if (expression_compile_string(&compiler, text, strlen(text), place_of(text), has_scripts,
                                  &compiled) != TEMPERA_OK ||
        expression_evaluate(compiled, &context, &result) != TEMPERA_OK)
        return tempera_report_message(report, 0);
    return result.text;
}

// The answers are NumPy's.
Test(expression, lists_are_compared_and_chosen_part_by_part)
{
    static const char *const cases[][2] = {
        {"{[1, 2, 3] == 2}", "[0, 1, 0]"},
        {"{2 != [1, 2, 3]}", "[1, 0, 1]"},
        {"{[1, 2, 3] == [1, 0, 3]}", "[1, 0, 1]"},
        {"{[1, 2, 3] < t} {[[1, 5]] >= [[2, 5]]}", "[1, 1, 0] [[0, 1]]"},
        {"{[1, 2, 3] > 1 and [1, 2, 3] < 3} {not [0, 4]}", "[0, 1, 0] [1, 0]"},
        {"{if([1, -2, 3] > 0, [1, -2, 3], t)}", "[1, 2.5, 3]"},
        {"{sum(['a', 'b', 'a'] == 'a')} {all([1, t] > 2)} {any([1, t] > 2)}", "2 0 1"},
        {"{if([1, t] == [1, 2], 7, 8)} {if([1, t] != [1, 2], 7, 8)}", "8 7"},
        {"{not ([1, 2] == [1, 3])} {1 and [1, 2] == [1, 3]} {[1] == [1, 2]}", "1 0 0"},
        {"{[[1, 2], [3, 4], [5, 6]].x} {[[1, 2], [3, t]].y} {[].x}", "[1, 3, 5] [2, 2.5] []"},
        {"{[car, car].speed}", "[7, 7]"},
        {"{slice('n\u00E9ant', 1, t + 1)}|{slice('abc', -4, 9)}|{slice('abc', 2, 1)}",
         "\u00E9a|abc|"},
        {"{colormap('viridis', [-1, 0.5, 1])}", "[#440154, #21918c, #fde725]"},
        {"{colormap([black, red, white], 0.25)}", "#800000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(filled(cases[i][0], false), cases[i][1], "%s", cases[i][0]);
    ASSERT_HOLDS(filled("{colormap('virids', 0)}", false), "did you mean 'viridis'");
}

Test(expression, matrices)
{
    static const char *const cases[][2] = {
        {"{[[1, 2], [3, 4]] @ [[5, 6], [7, 8]]}", "[[19, 22], [43, 50]]"},
        {"{[[1, 2], [3, 4]] @ [1, t]} {[1, t] @ [[1, 2], [3, 4]]}", "[6, 13] [8.5, 12]"},
        {"{[1, 2] @ [3, 4] + 1} {rotation(90) @ [2, 0]}", "12 [0, 2]"},
        {"{transpose([[1, 2, 3], [4, 5, 6]])}", "[[1, 4], [2, 5], [3, 6]]"},
        {"{det([[0, 2, 1], [3, 1, 4], [5, 9, 2]])} {det([[1, 2, 3], [4, 5, 6], [7, 8, 9]])}",
         "50 0"},
        {"{inverse([[1, 2], [3, 4]])}", "[[-2, 1], [1.5, -0.5]]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(filled(cases[i][0], false), cases[i][1], "%s", cases[i][0]);
    ASSERT_HOLDS(filled("{[[1, 2]] @ [1, 2, 3]}", false), "cannot multiply 1x2 by 3x1");
    ASSERT_HOLDS(filled("{[[1, 2], [3]] @ [1, 2]}", false), "expected a matrix");
    ASSERT_HOLDS(filled("{inverse([[1, 2], [2, 4]])}", false), "no inverse");
}

// Where NumPy would give NaN.
Test(expression, gaps_pass_through_functions_where_they_are_allowed)
{
    static const char *const gaps[] = {
        "hypot(sqrt(-t), 1)",
        "hypot([sqrt(-t), 1])",
        "unit([sqrt(-t), 1]).y",
        "max(sqrt(-t), 1)",
        "clamp(sqrt(-t), 0, 1)",
        "ease('smooth', sqrt(-t))",
        "mix(sqrt(-t), 1, 0.5)",
        "mix([1, 2], [sqrt(-t), 4], 0.5).x",
        "[1, 2][sqrt(-t)]",
        "if([sqrt(-t)], 1, 2).x",
        "polar(1, sqrt(-t)).x",
        "cross([sqrt(-t), 0, 0], [0, 1, 0]).z",
        "colormap('viridis', sqrt(-t)).r",
        "(rotation(30) @ [sqrt(-t), 1]).x",
        "transpose([[sqrt(-t), 1]])[0].x",
        "det([[sqrt(-t), 1], [1, 2]])",
        "inverse([[t, t], [t, t]])[0].x",
    };
    context.allows_gaps = true;
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        value result;
        cr_assert_eq(expression_evaluate(compile(gaps[i]), &context, &result), TEMPERA_OK, "%s",
                     tempera_report_message(report, 0));
        cr_expect(result.is_gap && strlen(result.text) == result.count, "%s", gaps[i]);
    }
    cr_expect_str_eq(
        filled("{mix([1, 2], [sqrt(-t), 4], 0)} {mix([1, 2], [sqrt(-t), 4], 0.5).y}", false),
        "[1, 2] 3");
    double point[2];
    cr_assert_eq(expression_vector(compile("polar(sqrt(-t), 0)"), &context, 2, point), TEMPERA_OK);
    cr_assert(isnan(point[0]) && isnan(point[1]));
}

Test(expression, hyperbolic_functions_keep_their_digits_near_zero)
{
    for (slots[0] = 1e-20; slots[0] < 1; slots[0] *= 3) {
        double both[2];
        expression_vector(compile("[sinh(t), tanh(-t)]"), &context, 2, both);
        cr_assert_float_eq(both[0] / sinh(slots[0]), 1, 1e-12);
        cr_assert_float_eq(both[1] / tanh(-slots[0]), 1, 1e-12);
    }
}

Test(expression, work_on_long_lists_is_remembered_by_what_it_depends_on)
{
    expression_memo memo = {0};
    context.memo = &memo;
    const char *text = "max(range(1000) * t) + sum(range(40) + t)";
    size_t taken[4];
    for (size_t round = 0; round < COUNT_OF(taken); round++) {
        const expression *compiled = compile(text);
        size_t before = memo.weight;
        double number;
        slots[0] = round < 3 ? 2 : 3;
        cr_assert_eq(expression_number(compiled, &context, &number), TEMPERA_OK);
        cr_expect_eq(number, 1039 * slots[0] + 780);
        taken[round] = memo.weight - before;
    }
    cr_expect(taken[0] == 0 && taken[1] > 1000 && taken[2] == 0,
              "kept the second time, then found");
    memo_free(&memo);
}

Test(expression, numbers)
{
    const struct {
        const char *text;
        double expected;
    } cases[] = {
        {"1 + 2 * 3 - 4 / 8", 6.5},
        {"-2^2", -4},
        {"2^3^2", 512},
        {"2^-1", 0.5},
        {"-7 % 3", 2},
        {"mod(7, -3)", -2},
        {"10 - t - t * t", 1.25},
        {"\u22123 + +1", -2},
        {"1.5s + 500ms", 2},
        {"t > 2 and t <= 2.5", 1},
        {"not t == 2.5 or t < 0", 0},
        {"t != 1 or 1 / 0", 1},
        {"if(t >= 3, 1 / 0, 4)", 4},
        {"sin(t) + cos(t) * tan(t)", 2 * sin(2.5)},
        {"deg(atan2(1, -1))", 135},
        {"asin(1) + acos(0) + atan(1)", 1.25 * M_PI},
        {"sinh(t) + cosh(t) + tanh(t)", exp(2.5) + tanh(2.5)},
        {"floor(log10(1000)) + log2(8) + log(exp(2))", 8},
        {"round(t) + ceil(t) + trunc(-t) + fract(t) + sign(-t) + abs(-t)", 6},
        {"clamp(t, 0, 1) + smoothstep(0, 10, t)", 1.15625},
        {"min(3, t, 4) + max([1, 9]) + sum(range(4))", 17.5},
        {"hypot(3, 4) + dot([1, 2], [3, 4]) + pow(t, 2)", 22.25},
        {"hypot(t + 0.5, 4) + hypot(-t) + hypot(2, 2 * t + 1, t + 0.5)", 5 + 2.5 + 7},
        {"hypot([t + 0.5, 4]) + hypot(0, hypot(t + 0.5, 4), 12)", 5 + 13},
        {"([1, t] * 2 + [1, 1]).y + [[1, 2], [3, 4]][1][0]", 9},
        {"len('n\u00E9e') + len([])", 3},
        {"car.speed + car['top speed']", 16},
        {"[1, [2]] == [1, [2]] and 'a' != 'b' and red == '#F00'", 1},
        {"orange.g + alpha(red, 0.2).a", 165.2},
        {"ease('in_quad', 0.5) + rad(180) / pi", 1.25},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double result;
        cr_assert_eq(expression_number(compile(cases[i].text), &context, &result), TEMPERA_OK, "%s",
                     cases[i].text);
        cr_assert_float_eq(result, cases[i].expected, 1e-12, "%s gave %g", cases[i].text, result);
    }
}

Test(expression, fields_print_as_in_python)
{
    static const char *const cases[][2] = {
        {"t = {t:.2f} s", "t = 2.50 s"},
        {"{{{t}}}", "{2.5}"},
        {"{-7:04d}|{7:+}|{1234567:,}", "-007|+7|1,234,567"},
        {"{0.256:.1%} {1234.5:.2e} {1 / 3}", "25.6% 1.23e+03 0.333333"},
        {"{'ab':*^6}|{'ab':4}|{t:5}", "**ab**|ab  |  2.5"},
        {"{-0.001:.2f}", "0.00"},
        {"{[1, t]:.1f}", "[1.0, 2.5]"},
        {"{'a' + 'b'}{'n\u00E9e'[1]}{echo(cue)}", "ab\u00E9cue"},
        {"{hsl(210, 50%, 0.4)} {rgb(255, 0, 0, 0.5)}", "#336699 #ff000080"},
        {"{mix(none, #0f0, 0.5)} {mix(black, 'White', 0.2)}", "#00ff0080 #333333"},
        {"{zip(slice([1, 2, 3], 1, 9), [4, 5], 0)}", "[[2, 4, 0], [3, 5, 0]]"},
        {"{zip(0, t, [4, 5])}", "[[0, 2.5, 4], [0, 2.5, 5]]"},
        {"{cross([1, 0, 0], [0, 1, 0])}{polar(2, 90)}", "[0, 0, 1][0, 2]"},
        {"{unit([3, 4])}{sqrt([4, 9])}{mix([0, 2], [4, 4], 0.5)}", "[0.6, 0.8][2, 3][2, 3]"},
        {"ball_{t}", "ball_2.5"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_str_eq(filled(cases[i][0], false), cases[i][1]);
    cr_assert_str_eq(filled("x_{t} y^{{t}}", true), "x_{t} y^{2.5}");
    ASSERT_HOLDS(filled("x_{t", true), "closing");
}

Test(expression, errors_name_the_place_and_the_hint)
{
    static const char *const cases[][3] = {
        {"{1 + rde}", "test:1:6: unknown name 'rde'", "'red'"},
        {"{sqr(2)}", "unknown function", "'sqrt'"},
        {"{max(1", "ends where ')'", "quote"},
        {"{2 ** 3}", "test:1:4:", "a ^ b"},
        {"{1 / (t - 2.5)}", "test:1:4:", "division by zero"},
        {"{sqrt(-t)}", "test:1:2:", "not a number"},
        {"{1e999}", "test:1:2:", "finite"},
        {"{[1, 2][2]}", "index 2", "2 items"},
        {"{[1, 2] + [1]}", "differ in length", "2 and 1"},
        {"{clamp(1)}", "takes 3 arguments", "clamp(x, low, high)"},
        {"{0 < t < 1}", "do not chain", "and"},
        {"{car.sped}", "no field 'sped'", "'Speed'"},
        {"{[1, 2].z}", "no field 'z'", "x, y"},
        {"{red * 2}", "expected a number", "colour"},
        {"{t:.2q}", "format", ".2f"},
        {"a}", "test:1:2:", "}}"},
        {"{hsl(1, 50, 50)}", "0 to 1", "50%"},
        {"{#12}", "hex digits", "#12"},
        {"{ease('smoth', 1)}", "easing", "'smooth'"},
        {"{range(1e12)}", "limit", "MiB"},
        {"{mix(1, red, 0)}", "cannot blend", "colour"},
        {"{\u201Ca\u201D}", "test:1:2:", "curly"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = filled(cases[i][0], false);
        ASSERT_HOLDS(message, cases[i][1]);
        ASSERT_HOLDS(message, cases[i][2]);
    }
}

Test(expression, depth_is_limited)
{
    static const char *const pieces[] = {"(", "-", "t+", "[", "not "};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        buffer text = {0};
        buffer_append_text(&text, "{");
        for (int j = 0; j < 10000; j++)
            buffer_append_text(&text, pieces[i]);
        ASSERT_HOLDS(filled(text.bytes, false), "limit of 200");
        buffer_free(&text);
    }
}

Test(expression, constants_fold)
{
    cr_assert_eq(expression_constant(compile("if(2 > 1, sqrt(16), t)"))->number, 4);
    cr_assert_eq(expression_constant(compile("[1, 2] * 2"))->items[1].number, 4);
    cr_assert_null(expression_constant(compile("0 * t")));
}

Test(expression, typed_results_are_checked)
{
    double pair[2];
    tempera_color color;
    cr_assert_eq(expression_vector(compile("[t, 1] * 2"), &context, 2, pair), TEMPERA_OK);
    cr_assert(pair[0] == 5 && pair[1] == 2);
    cr_assert_eq(expression_vector(compile("[t, 1, 2]"), &context, 2, pair), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 0), "a list of 2 numbers, not a list of 3");
    cr_assert_eq(expression_color(compile("'bleu'"), &context, &color), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 0), "'blue'");
}

Test(expression, keys_hold_their_ends_and_ease_between)
{
    const expression_key keys[] = {{1, compile("10"), EASING_LINEAR},
                                   {3, compile("20"), EASING_SMOOTH},
                                   {4, compile("0"), EASING_HOLD}};
    const double expected[][2] = {{0, 10}, {1.5, 11.5625}, {3, 20}, {3.99, 20}, {4, 0}, {9, 0}};
    const expression *keyed;
    cr_assert_eq(expression_of_keys(&pool, keys, 3, 0, NO_PLACE, &keyed), TEMPERA_OK);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        double result;
        slots[0] = expected[i][0];
        cr_assert_eq(expression_number(keyed, &context, &result), TEMPERA_OK);
        cr_assert_eq(result, expected[i][1]);
    }
}

Test(expression, easings_are_continuous_and_match_the_published_curves)
{
    for (easing curve = 0; easing_names[curve]; curve++)
        for (int i = 0; i < 1000 && curve != EASING_HOLD; i++)
            cr_assert_lt(
                fabs(easing_apply(curve, (i + 1) / 1000.0) - easing_apply(curve, i / 1000.0)), 0.05,
                "%s", easing_names[curve]);
    cr_assert_str_eq(filled("{ease('out_bounce', 0.5)} {ease('in_back', 0.5)} "
                            "{ease('in_out_cubic', 0.25)} {ease('out_elastic', 0.5)}",
                            false),
                     "0.765625 -0.0876975 0.0625 1.01562");
}

Test(expression, random_is_even)
{
    int tenths[10] = {0};
    const expression *compiled = compile("floor(10 * random(t))");
    for (int i = 0; i < 10000; i++) {
        double tenth;
        slots[0] = i;
        expression_number(compiled, &context, &tenth);
        tenths[(int)tenth]++;
    }
    for (int i = 0; i < 10; i++)
        cr_assert(tenths[i] > 900 && tenths[i] < 1100);
}
