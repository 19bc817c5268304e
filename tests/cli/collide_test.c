#include <criterion/criterion.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "tests/support/program.h"

#define DISC "{\"circle\": {\"radius\": 5}}"
#define QUESTION "{\"a\": " DISC ", \"b\": {\"point\": {\"at\": [9, 0]}}}"
#define ANSWER                                                                                  \
    "{\"overlap\":false,\"distance\":4,\"depth\":0,\"normal\":[1,0],\"closest\":[[5,0],[9,0]]," \
    "\"contacts\":[]}\n"

static json_t *next_line(const char **text)
{
    const char *end = strchr(*text, '\n');
    cr_assert_not_null(end);
    json_t *line = json_loadb(*text, (size_t)(end - *text), 0, NULL);
    *text = end + 1;
    return line;
}

static bool agree(const json_t *expected, const json_t *given, double tolerance)
{
    if (json_is_array(expected))
        return hypot(json_number_value(json_array_get(expected, 0)) -
                         json_number_value(json_array_get(given, 0)),
                     json_number_value(json_array_get(expected, 1)) -
                         json_number_value(json_array_get(given, 1))) < tolerance;
    if (json_is_number(expected))
        return json_is_number(given) &&
               fabs(json_number_value(expected) - json_number_value(given)) < tolerance;
    return !expected || json_equal(expected, given);
}

static void check_cases(const char *name)
{
    static const char *const keys[] = {"id", "overlap", "distance", "depth", "time"};
    const char *path = project_path(name), *cases = read_bytes(path, NULL);
    run_result run = RUN_TEMPERA("collide", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    int count = 0;
    for (; *cases; count++) {
        json_t *expected = next_line(&cases), *given = next_line(&run.out);
        json_t *normal = json_object_get(expected, "normal");
        bool agrees =
            !json_is_array(normal) || agree(normal, json_object_get(given, "normal"), 1e-4);
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            agrees &=
                agree(json_object_get(expected, keys[i]), json_object_get(given, keys[i]), 1e-7);
        cr_expect(agrees, "%s", json_string_value(json_object_get(expected, "id")));
        json_decref(expected);
        json_decref(given);
    }
    cr_expect(count == 120 && !*run.out, "%d cases, and then: %s", count, run.out);
}

// The cases were worked in 80-digit arithmetic, and checked against Shapely. A null normal beside a
// time is one that is not unique.
Test(cli_collide, answers_match_high_precision_ones)
{
    check_cases("tests/collision/cases/collide-static.jsonl");
    check_cases("tests/collision/cases/collide-sweep.jsonl");
}

Test(cli_collide, a_sweep_gives_its_point_axis_and_bounces)
{
    run_result run =
        RUN_TEMPERA_WITH("{\"id\": [7], \"interval\": 4, \"elasticity\": 0.5,"
                         " \"a\": {\"circle\": {\"radius\": 1, \"velocity\": [4, 0], \"mass\": 1}},"
                         " \"b\": {\"rect\": {\"at\": [10, 0], \"size\": 2, \"mass\": 2}}}",
                         "collide");
    cr_assert_str_eq(run.out, "{\"id\":[7],\"overlap\":false,\"distance\":8,\"depth\":0,\"time\":2,"
                              "\"normal\":[1,0],\"point\":[9,0],\"axis\":\"x\",\"bounce\":[-2,0],"
                              "\"relative_bounce\":[-2,0],\"velocities\":[[0,0],[2,0]]}\n");
}

Test(cli_collide, any_line_ending_serves_and_blank_lines_are_passed_over)
{
    run_result run =
        RUN_TEMPERA_WITH("\xEF\xBB\xBF" QUESTION "\r\n \n" QUESTION "\r" QUESTION, "collide", "-");
    cr_assert_eq(run.status, 0);
    cr_assert_str_eq(run.out, ANSWER ANSWER ANSWER);
}

Test(cli_collide, each_line_is_answered_before_the_next_is_read)
{
    const char *script =
        "coproc \"$0\" collide; echo \"$1\" >&${COPROC[1]}; head -1 <&${COPROC[0]}";
    const char *line = QUESTION;
    run_result run =
        run_command("", (const char *const[]){"bash", "-c", script, program_path(), line, NULL});
    cr_assert_str_eq(run.out, ANSWER);
}

Test(cli_collide, a_bad_line_is_named_and_the_answers_before_it_stand)
{
    static const char *const rows[][2] = {
        {"{\"a\": ", "not JSON"},
        {"[1]", "one object"},
        {"{\"a\": {\"point\": {}}}", "needs 'b'"},
        {"{\"a\": 3}", "one shape"},
        {"{\"a\": {\"circel\": {}}}", "'circle'"},
        {"{\"a\": {\"circle\": 3}}", "an object"},
        {"{\"a\": {\"circle\": {\"radius\": \"5\"}}}", "without quotes"},
        {"{\"a\": {\"circle\": {\"radius\": -5}}}", "negative"},
        {"{\"a\": {\"point\": {\"at\": [1, 2, 3]}}}", "two numbers"},
        {"{\"a\": {\"point\": {\"mass\": 0}}}", "more than 0"},
        {"{\"a\": {\"point\": {\"zzz\": 0}}}", "use one of"},
        {"{\"a\": {\"polygon\": {\"points\": [1]}}}", "list of points"},
        {"{\"a\": {\"point\": {}}, \"b\": {\"point\": {}}, \"interval\": -1}", "from 0"},
        {"{\"a\": {\"point\": {}}, \"b\": {\"point\": {}}, \"elasticity\": 2}", "from 0 to 1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *input = format_text(QUESTION "\n%s\n" QUESTION "\n", rows[i][0]);
        run_result run = RUN_TEMPERA_WITH(input, "collide");
        cr_assert_eq(run.status, 2);
        cr_assert_str_eq(run.out, ANSWER);
        ASSERT_HOLDS(run.err, "<stdin>:2:");
        ASSERT_HOLDS(run.err, rows[i][1]);
    }
    ASSERT_HOLDS(RUN_TEMPERA("collide", "missing.jsonl").err, "cannot read missing.jsonl");
}
