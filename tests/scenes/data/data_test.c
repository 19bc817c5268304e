#include <criterion/criterion.h>
#include <string.h>

#include "base/number.h"
#include "scenes/data/data.h"
#include "tests/support/scenes.h"

static void append_value(buffer *out, value shown)
{
    if (shown.type == VALUE_NUMBER)
        number_append(out, shown.number);
    if (shown.type == VALUE_STRING || shown.type == VALUE_ERROR)
        buffer_format(out, shown.is_gap ? "<%s>" : "'%s'", shown.text);
    if (shown.type != VALUE_LIST && shown.type != VALUE_RECORD)
        return;
    buffer_append_text(out, shown.type == VALUE_LIST ? "[" : "{");
    for (uint32_t i = 0; i < shown.count; i++) {
        buffer_append_text(out, i ? " " : "");
        if (shown.type == VALUE_RECORD)
            buffer_format(out, "%s=", shown.fields[i].name);
        append_value(out, shown.type == VALUE_LIST ? shown.items[i] : shown.fields[i].content);
    }
    buffer_append_text(out, shown.type == VALUE_LIST ? "]" : "}");
}

static data_options options;

/// The value, if there is one, and then the messages.
static const char *outcome_of(const char *path, const char *bytes, size_t size)
{

    arena pool = {0};
    buffer text = {0};
    tempera_report *report = empty_report();
    value parsed;
    tempera_status status =
        data_parse((source_text){path, bytes, size, 0}, options, &pool, &parsed, report);
    if (status == TEMPERA_OK)
        append_value(&text, parsed);
    else
        cr_assert_eq(status, TEMPERA_BAD_INPUT);
    const char *outcome = format_text("%s%s", buffer_text(&text), messages_of(report));
    buffer_free(&text);
    arena_free(&pool);
    return outcome;
}

static const char *outcome(const char *path, const char *text)
{
    return outcome_of(path, text, strlen(text));
}

Test(data, tables_read_alike_however_they_are_saved)
{
    static const char *const savings[] = {
        "t,x,note\n0,1.5,\"a, b\"\n0.5,-3,é\n",
        "\uFEFFt,x,note\r\n0,1.5,\"a, b\"\r\n0.5,-3,é",
        "t,x,note\r0,1.5,\"a, b\"\r\r0.5,-3,é\r",
        "t;x;note\n0;1,5;a, b\n0,5;\u22123;é\n",
        "t\tx\tnote\n0\t1,5\ta, b\n0,5\t-3\té\n",
        "t,x,note\n0,\"1,5\",\"a, b\"\n\"0,5\",-3,é\n",
        "\"t\",\"x\",\"note\"\n\"0\",\"1.5\",\"a, b\"\n\"5E-01\",\"-3.0\",\" é\u00A0\"\n",
        "t , x, note,\n0, 1.5, \"a, b\",\n   \n,,,\n0.5, -3, é,\n\n",
        "The \"third\" run,,\n,,\nt,x,note\n0,1.5,\"a, b\"\n0.5,-3,é\n",
        "Run 3, in May\nt,x,note\n0,1.5,\"a, b\"\n0.5,-3,é\n",
        "Run 3, in May\nt;x;note\n0;1,5;a, b\n0,5;-3;é\n",
        "```csv\nt,x,note\n0,1.5,\"a, b\"\n0.5,-3,é\n```\n",
        "sep=;\nt;x;note\n0;1.5;a, b\n0.5;-3;é\n",
        ",t,x,note\n0,0,1.5,\"a, b\"\n1,0.5,-3,é\n",
    };
    for (size_t i = 0; i < COUNT_OF(savings); i++)
        cr_expect_str_eq(outcome("run.CSV", savings[i]), "{t=[0 0.5] x=[1.5 -3] note=['a, b' 'é']}",
                         "%zu: %s", i, outcome("run.csv", savings[i]));
    static const char wide[] = "\xFF\xFEx\0\t\0y\0\n\0\x31\0\t\0\xE9\0";
    cr_expect_str_eq(outcome_of("a.tsv", wide, sizeof wide - 1), "{x=[1] y=['é']}");
}

Test(data, columns_are_numbers_or_text)
{
    cr_expect_str_eq(outcome("a.csv", "x\n1\n2\n"), "{x=[1 2]}");
    cr_expect_str_eq(outcome("a.csv", "a,b\nx,\"1\r\n\"\"2\"\"\"\ny\n"),
                     "{a=['x' 'y'] b=['1\n\"2\"' <>]}");
    cr_expect_str_eq(outcome("a.csv", "a,b\nx,1\n007,2\ny,3\n"), "{a=['x' '007' 'y'] b=[1 2 3]}");
    cr_expect_str_eq(outcome("a.csv", "name,2024\nx,1\n"), "{name=['x'] 2024=[1]}");
    cr_expect_str_eq(outcome("a.csv", "a;b\n1,250;2\n"), "{a=[1.25] b=[2]}");
}

Test(data, json_becomes_columns_records_and_lists)
{
    cr_expect_str_eq(
        outcome("a.json", "\uFEFF{\"x\": [1, 2.5], \"s\": {\"on\": true, \"p\": [[]]}}"),
        "{x=[1 2.5] s={on=1 p=[[]]}}");
    cr_expect_str_eq(outcome("a.json", "[{\"x\": 1, \"p\": [1, 2]}, {\"n\": \"b\", \"x\": null}]"),
                     "{x=[1 <>] p=[[1 2] <>] n=[<> 'b']}");
    cr_expect_str_eq(outcome("a.json", "[[\"1.5\", 2], [\"1\", \"a\"]]"), "[[1.5 2] ['1' 'a']]");
    cr_expect_str_eq(outcome("a.json", "[false, {\"x\": 1}]"), "[0 {x=1}]");
}

Test(data, messages_name_the_place_and_the_cause)
{
    static const char *const cases[][3] = {
        {"a.xls", "x", "a.xls: this is no kind of data file"},
        {"a.csv", " \n,,\n", "a.csv: the file is empty"},
        {"a.csv", "PK\3\4", "a.csv: this is a workbook"},
        {"a.csv", "\xFF\xFEx", "UTF-16 is broken"},
        {"a.csv", "x,y\n1,caf\xE9\n", "a.csv:2:3: the file's encoding is not UTF-8"},
        {"a.csv", "x,y\n", "a.csv:1: the table has no rows"},
        {"a.csv", "x;y\na;980\nb;1.200\n", "a.csv:3:3: the mark in '1.200' could be"},
        {"a.csv", "day;y\n13.02;980\n14.02;1.234\n", "a.csv:3:7: the mark in '1.234' could be"},
        {"a.tsv", "x\ty\na\t980\nb\t1.200\n", "a.tsv:3:3: the mark in '1.200' could be"},
        {"a.csv", "x,y,note\n1,2,a\n0,5,3,b\n", "a.csv:3: the row has 4 cells"},
        {"a.csv", "x,y,x\n1,2,3\n", "a.csv:1:5: two columns are named 'x'"},
        {"a.csv", "x,y\n1,2\n0,5,3\n", "a.csv:3: the row has 3 cells, but the header has 2"},
        {"a.csv", "x,y\n1,\"a\n2,b\n", "a.csv:2: a quote in this row is not closed"},
        {"a.csv", "x,y\n1,\"a\n2,\"b\"\n", "a.csv:2: a quote in this row is not closed"},
        {"a.csv", "x,y\n1,\"1,200\"\n", "a.csv:2:3: the mark in '1,200' could be"},
        {"a.csv", "x;y\n0,5;1.200\n", "a.csv:2:5: the mark in '1.200' could be"},
        {"a.csv", "x,y\n\"a\nb\",1\nc,few\n",
         "a.csv:4:3: warning: the column 'y' holds numbers, but 'few'"},
        {"a.csv", "t,x\ns,m\n1,2\n", "units or a second header"},
        {"a.json", "{\"x\": 1,\n \"y\": ]}", "a.json:2:7: this is not JSON"},
        {"a.jsonl", "{\"x\": 1}\n{\"x\" 2}", "a.jsonl:2:6: this is not JSON"},
        {"a.json", "{\"x\": 1, \"x\": 2}", "duplicate"},
        {"a.json", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]",
         "limit of 32 levels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_HOLDS(outcome(cases[i][0], cases[i][1]), cases[i][2]);
    ASSERT_HOLDS(outcome_of("a.csv", "x\n\0", 3), "a.csv:2:1: the file holds a zero byte");
}

Test(data, too_many_columns_are_refused)
{
    buffer text = {0};
    for (int i = 0; i < 5000; i++)
        buffer_format(&text, "c%d,", i);
    ASSERT_HOLDS(outcome("a.csv", text.bytes), "limit of 4096 columns");
    buffer_free(&text);
}

Test(data, numpy_and_pandas_write_tables_too)
{
    static const char *const cases[][3] = {
        {"a.txt", "# x y\n1.0e+00 2.0e+00\n3.0e+00  nan\n# the end\n", "{x=[1 3] y=[2 <nan>]}"},
        {"a.csv", "# made on Monday\n# x,y\n1,2\n", "{# x=[1] y=[2] x=[1]}"},
        {"a.txt", "# heights in metres\n 1 2\n 3 4\n", "[[1 2] [3 4]]"},
        {"a.csv", "1,NaN,2\n3,4,\n", "[[1 <NaN> 2] [3 4 <>]]"},
        {"a.csv", "1\n2\n", "[1 2]"},
        {"a.csv", "name\nJo Ann\nAl Bo\n", "{name=['Jo Ann' 'Al Bo']}"},
        {"a.json", "{\"x\":{\"4\":1,\"7\":null}}", "{x=[1 <>] index=[4 7]}"},
        {"a.json", "{\"a\":{\"x\":1},\"b\":{\"x\":2}}", "{a=[1] b=[2] index=['x']}"},
        {"a.json", "{\"a\":{\"0.5\":1,\"1.0\":2}}", "{a=[1 2] index=[0.5 1]}"},
        {"a.json", "{\"a\":{\"x\":1},\"b\":{\"y\":2}}", "{a={x=1} b={y=2}}"},
        {"a.json", "{\"0\":5,\"1\":7}", "[5 7]"},
        {"a.txt", "# y,x\n1 2\n3 4\n", "{y=[1 3] x=[2 4]}"},
        {"a.txt", "# t (s), y\r\n1 2\r\n3 4\r\n", "{t (s)=[1 3] y=[2 4]}"},
        {"a.txt", "# t, y\n1 2\n3 4\n", "{t=[1 3] y=[2 4]}"},
        {"a.csv", "# y x\n1.5,2.5\n3.5,4.5\n", "{y=[1.5 3.5] x=[2.5 4.5]}"},
        {"a.tsv", "# y,x\n1\t2\n3\t4\n", "{y=[1 3] x=[2 4]}"},
        {"a.jsonl", "{\"x\":1}\n", "{x=[1]}"},
        {"a.jsonl", "{\"x\":1,\"s\":\"\\ud83d\\uDE00\\ud83d \\u0000\\\\u0000\"}",
         "{x=[1] s=['\U0001F600\uFFFD \uFFFD\\u0000']}"},
        {"a.json", "{\"x\":1}\r\n\r\n{\"x\":2}", "{x=[1 2]}"},
        {"a.json", "[1e999,-9.0E+999,1e2,1e-999,\"1e999\",true]", "[<> <> 100 0 '1e999' 1]"},
        {"a.json", "[{\"x\":1,\"unused\":1e999}]", "{x=[1] unused=[<>]}"},
        {"a.json", "[NaN,-Infinity,\"\\\"NaN\"]", "[<> <> '\"NaN']"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(outcome(cases[i][0], cases[i][1]), cases[i][2], "%s",
                         outcome(cases[i][0], cases[i][1]));
}

Test(data, thousands_are_read_where_there_is_no_doubt)
{
    cr_expect_str_eq(outcome("a.csv", "x;y\n1.200,50;1.200.000\n"), "{x=[1200.5] y=[1200000]}");
    cr_expect_str_eq(outcome("a.csv", "x,y\n2,1.125\n1.125,2\n"), "{x=[2 1.125] y=[1.125 2]}");
    cr_expect_str_eq(outcome("a.csv", "x;y\n1;2\n2;1.125\n3;0.5\n"), "{x=[1 2 3] y=[2 1.125 0.5]}");
    options.decimal_mark = ',';
    cr_expect_str_eq(outcome("a.csv", "x;y\n980;1.200\n"), "{x=[980] y=[1200]}");
    options.decimal_mark = '.';
    cr_expect_str_eq(outcome("a.csv", "x;y\n1,200;1.200\n"), "{x=[1200] y=[1.2]}");
}

static const char *shown(const char *file, const char *text, const char *keys, const char *fields)
{

    write_text(file, text);
    const char *scene = format_text(
        "data: {d: {file: %s%s}}\noverlay: [text: {id: a, text: \"%s\"}]", file, keys, fields);
    LOAD_SCENE(scene);
    return scene_text("a", 0);
}

Test(data, a_column_is_judged_only_if_it_is_used, .init = enter_scratch_folder)
{
    static const char *const tables[] = {
        "x,note\n1,\"1,200\"\n3,\"3,400\"\n", "x,note,note\n1,a,b\n3,c,d\n",
        "x,note\n1,caf\xE9\n3,tea\n", "x,note\n1,well, well\n3,fine\n"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        cr_expect_str_eq(shown("a.csv", tables[i], "", "{d.x[1]}"), "3");
        ASSERT_HOLDS(ERRORS_OF("data: {d: a.csv}\nframes: len(d.note)"), "a.csv:");
    }
}

Test(data, values_are_shown_as_they_were_meant, .init = enter_scratch_folder)
{
    cr_expect_str_eq(shown("a.csv", "n\n007\n042\n", "", "{d.n[0]} {d.n[0] + 1} {d.n[1]:.1f}"),
                     "007 8 42.0");
    cr_expect_str_eq(
        shown("a.csv", "n\n1234567.25\n0.0000125\n1e18\n999999.7\n1e-12\n", "", "{d.n}"),
        "[1234567, 0.0000125, 1000000000000000000, 1000000, 1e-12]");
    cr_expect_str_eq(shown("a.csv", "n\ncaf\xE9 \x80\n", ", encoding: windows-1252", "{d.n[0]}"),
                     "café €");
    cr_expect_str_eq(shown("a.csv", "m;n\n1;1.200\n", ", decimal: comma", "{d.n[0]}"), "1200");
    cr_expect_str_eq(shown("a.json", "{\"n\":{\"2020\":5}}", "", "{d.n[0]} {d.n['2020']}"), "5 5");
    cr_expect_str_eq(shown("a.json", "{\"n\":{\"y\":5,\"x\":6}}", "",
                           "{d.n[0]} {d.n.x} {d.n['x']} {[d.n].x} {d.index[0]}"),
                     "5 6 6 [6] y");
    ASSERT_HOLDS(ERRORS_OF("data: {d: {file: a.csv, encoding: klingon}}"), "unknown encoding");
}

Test(data, arithmetic_passes_gaps_on, .init = enter_scratch_folder)
{
    cr_expect_str_eq(shown("a.csv", "x,y\n1,4\n2,NaN\n3,9\n", "",
                           "{sqrt(d.y) * d.x} {d.y > 5} {min(d.y)} {sum(d.y)}"),
                     "[2, NaN, 9] [0, 0, 1] 4 13");
    ASSERT_HOLDS(ERRORS_OF("data: {d: a.csv}\nframes: d.y[1] + 1"), "gap");
}
