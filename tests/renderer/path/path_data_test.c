// Expected points are worked out by hand from chapter 9 of SVG 2.
#include <criterion/criterion.h>

#include "renderer/path/path_data.h"
#include "renderer/path/path_measure.h"

static path_builder parsed, other;
static path_data_error error;

static void clean_up(void)
{
    path_free(&parsed);
    path_free(&other);
}

TestSuite(path_data, .fini = clean_up);

static tempera_status parse(const char *text, path_builder *out)
{
    path_clear(out);
    return path_data_parse(text, strlen(text), out, &error);
}

static void expect_same(const char *text, const char *plain)
{
    cr_assert_eq(parse(text, &parsed), TEMPERA_OK, "%s: %s", text, error.cause);
    cr_assert_eq(parse(plain, &other), TEMPERA_OK);
    cr_assert(parsed.verbs.count == other.verbs.count && parsed.points.count == other.points.count,
              "%s", text);
    for (size_t i = 0; i < parsed.verbs.count; i++)
        cr_expect_eq(parsed.verbs.items[i], other.verbs.items[i], "%s", text);
    for (size_t i = 0; i < parsed.points.count; i++)
        cr_expect_lt(vec2_distance(parsed.points.items[i], other.points.items[i]), 1e-9,
                     "point %zu of %s", i, text);
}

Test(path_data, absolute_commands_give_their_own_points)
{
    cr_assert_eq(parse("M1 2L3 4Q5 6 7 8C9 10 11 12 13 14Z", &parsed), TEMPERA_OK);
    const uint8_t verbs[] = {PATH_MOVE, PATH_LINE, PATH_QUAD, PATH_CUBIC, PATH_CLOSE};
    cr_assert(parsed.verbs.count == sizeof verbs && parsed.points.count == 7);
    cr_assert_arr_eq(parsed.verbs.items, verbs, sizeof verbs);
    for (int i = 0; i < 7; i++)
        cr_assert(parsed.points.items[i].x == 2 * i + 1 && parsed.points.items[i].y == 2 * i + 2);
}

Test(path_data, short_forms_mean_what_the_long_ones_do)
{
    expect_same("m1 2 3 4 5 6h2v-3H0V1", "M1 2L4 6L9 12L11 12L11 9L0 9L0 1");
    expect_same(" \n M.5.5-1e1-2,+3. ,4E-1\t", "M0.5 0.5L-10 -2L3 0.4");
    expect_same("M0 0C1 1 2 1 3 0s2-1 3 0", "M0 0C1 1 2 1 3 0C4 -1 5 -1 6 0");
    expect_same("M0 0Q1 1 2 0t2 0 2 0", "M0 0Q1 1 2 0Q3 -1 4 0Q5 1 6 0");
    expect_same("M0 0Q1 1 2 0S3 1 4 0T6 0", "M0 0Q1 1 2 0C2 0 3 1 4 0Q4 0 6 0");
    expect_same("M5 5h1v1zl2 0zzm1 1h1", "M5 5L6 5L6 6ZM5 5L7 5ZM6 6L7 6");
    expect_same("M0 0a5 5 0 1010 0", "M0 0A5 5 0 1 0 10 0");
    expect_same("M0 0A0 5 0 0 0 3 4A9 9 0 1 1 3 4", "M0 0L3 4");
    expect_same("M0 0A-1 1 0 0 1 10 0", "M0 0A5 5 0 0 1 10 0");
    expect_same("none", "");
}

Test(path_data, the_flags_choose_among_four_arcs)
{
    const double leg = 10 * sqrt(0.5);
    const struct {
        const char *text;
        vec2 middle;
    } arcs[] = {{"M10 0A10 10 0 0 1 0 10", {leg, leg}},
                {"M10 0A10 10 0 1 0 0 10", {-leg, -leg}},
                {"M10 0A10 10 0 0 0 0 10", {10 - leg, 10 - leg}},
                {"M10 0A10 10 0 1 1 0 10", {10 + leg, 10 + leg}},
                {"M0 -20A20 5 90 0 1 0 20", {5, 0}}};
    for (size_t i = 0; i < COUNT_OF(arcs); i++) {
        cr_assert_eq(parse(arcs[i].text, &parsed), TEMPERA_OK);
        vec2 middle = path_point_at(path_of(&parsed), path_length(path_of(&parsed)) / 2);
        cr_expect_lt(vec2_distance(middle, arcs[i].middle), 1e-3, "%s", arcs[i].text);
    }
}

Test(path_data, an_error_has_a_place_and_keeps_what_came_before)
{
    const struct {
        const char *text, *cause;
        size_t offset, verbs;
    } cases[] = {{"L1 1", "start with M", 0, 0},
                 {"M0 0L1 1 2", "missing", 10, 2},
                 {"M0 0X", "command", 4, 1},
                 {"M0 0h1z 3", "command", 8, 3},
                 {"M0 0A1 1 0 2 0 1 1", "flag", 11, 1},
                 {"M1e999 0", "too large", 1, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(parse(cases[i].text, &parsed), TEMPERA_BAD_INPUT, "%s", cases[i].text);
        cr_expect(strstr(error.cause, cases[i].cause) && error.offset == cases[i].offset &&
                      parsed.verbs.count == cases[i].verbs,
                  "%s: %s at %zu", cases[i].text, error.cause, error.offset);
    }
}

Test(path_data, tight_bounds_leave_out_the_control_points)
{
    // Half way along, a quadratic has come half of the way to its control, and this cubic 3/4.
    cr_assert_eq(parse("M0 0Q5 -8 10 0C14 0 14 6 10 6", &parsed), TEMPERA_OK);
    box2 box = path_tight_bounds(path_of(&parsed));
    cr_assert(box.low.x == 0 && box.high.y == 6);
    cr_assert(fabs(box.low.y + 4) < 1e-9 && fabs(box.high.x - 13) < 1e-9);
}
