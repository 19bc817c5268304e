#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

#include "scenes/items/cube/figure/keys.h"
#include "tests/support/program.h"

#define SUCCEED(...)                                \
    do {                                            \
        run_result run = RUN_TEMPERA(__VA_ARGS__);  \
        cr_assert_eq(run.status, 0, "%s", run.err); \
    } while (0)

TestSuite(cube_command, .init = enter_scratch_folder);

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

Test(cube_command, every_key_of_the_item_is_a_flag)
{
    const char *help = RUN_TEMPERA("cube", "--help").out;
    for (const key_spec *const *key = cube_keys; *key; key++) {
        const char *flag = format_text("--%s ", (*key)->name);
        for (char *at; (at = strchr(flag, '_'));)
            *at = '-';
        ASSERT_HOLDS(help, flag);
    }
}

Test(cube_command, prints_the_state_and_draws_nothing)
{
    cr_expect_str_eq(
        RUN_TEMPERA("cube", "R", "--layers", "2", "--mask", "D*", "--print", "facelets").out,
        "UFUFRRRRF-F--B-BLLLLUBUB\n");
    cr_expect_not(exists("out"));
}

Test(cube_command, the_printed_scene_draws_the_same_figure)
{
    write_text("house.yaml", "vars: {paper: red}\nbackground: paper\ncamera: {elevation: 50}\n");
#define FIGURE                                                                                \
    "cube", "R U’ // \"a\" {b}", "--title", "Case #3: {x} \\ 'y'", "--include", "house.yaml", \
        "--set", "paper=#abc", "--size", "100"
    SUCCEED(FIGURE, "-o", "direct.png");
    const char *scene = RUN_TEMPERA(FIGURE, "--print", "scene").out;
    cr_expect_null(strstr(scene, "elevation"));
    write_text("scene.yaml", scene);
    SUCCEED("render", "scene.yaml", "-o", "edited.png");
    cr_expect(files_are_equal("direct.png", "edited.png"));
}

Test(cube_command, a_title_keeps_its_scripts_and_opens_no_field)
{
    const char *scene = RUN_TEMPERA("cube", "--title", "U_{a} x^{1+1} {b}", "--print", "scene").out;
    ASSERT_HOLDS(scene, "      title: \"U_{a} x^{1+1} {{b}}\"\n");
}

Test(cube_command, a_house_style_gives_way_to_flags)
{
    write_text("house.yaml",
               "size: [50, 40]\nduration: 2s\ndefaults: {cube: {view: net, layers: 4}}\n");
    SUCCEED("cube", "--include", "house.yaml", "--layers", "2", "--scale", "2", "-o", "styled.png");
    SUCCEED("cube", "--view", "net", "--layers", "2", "--size", "100x80", "-o", "flags.png");
    cr_expect(files_are_equal("styled.png", "flags.png"));
}

Test(cube_command, a_still_shows_the_end_and_an_animation_plays)
{
    SUCCEED("cube", "R U", "--size", "64", "-o", "frames", "-o", "still.png");
    cr_expect(exists("frames/frame_0024.png") && !exists("frames/frame_0025.png"));
    SUCCEED("cube", "--setup", "R U", "--size", "64");
    cr_expect(files_are_equal("still.png", "out/cube.png"));
    SUCCEED("cube", "R U", "--size", "64", "--frames", "6", "-o", "middle.png");
    cr_expect(files_are_equal("middle.png", "frames/frame_0006.png"));
    SUCCEED("cube", "fmt=svg&alg=R");
    cr_expect(exists("out/cube.svg"));
}

Test(cube_command, an_option_is_idle_only_if_neither_the_still_nor_the_animation_heeds_it)
{
    run_result run = RUN_TEMPERA("cube", "R", "--size=16", "-q", "-o", "a.gif", "-o", "a.jpg",
                                 "--loop=2", "--pause=1s", "--quality=5");
    cr_expect_str_empty(run.err);
    SUCCEED("cube", "R", "--size=16", "-o", "b.jpg", "--quality=5");
    cr_expect(files_are_equal("a.jpg", "b.jpg"));
    run = RUN_TEMPERA("cube", "R", "--size=16", "-o", "a.gif", "-o", "a.png", "--quality=5");
    ASSERT_HOLDS(run.err, "--quality changes only");
}

Test(cube_command, the_svg_is_small_and_its_text_stays_text)
{
    size_t size;
    SUCCEED("cube", "R U R' U'", "-o", "plain.svg");
    read_bytes("plain.svg", &size);
    cr_expect_lt(size, 20000);
    SUCCEED("cube", "--title", "<b>&", "--labels", "UF=<i>", "-o", "text.svg");
    const char *svg = read_bytes("text.svg", NULL);
    ASSERT_HOLDS(svg, "&#60;b&#62;&#38;");
    cr_expect(!strstr(svg, "<b>") && !strstr(svg, "<i>"));
}

Test(cube_command, misuse_is_refused)
{
    static const char *const cases[][4] = {
        {"R", "--moves", "U", "as an argument too"},
        {"R", "--print", "state", "facelets or scene"},
        {"R", "--format", "svg", "for --batch"},
        {"R", "--size", "3x", "not a size"},
        {"R", "--size", "99999", "past the limit"},
        {"R Q", "-o", "a.png", "not 'Q'"},
        {"--batch=a.csv", "-o", "a.png", "one folder"},
        {"--batch=a.csv", "-o", "-", "one folder"},
        {"--batch=a.csv", "--format", "doc", "not a format"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_result run = RUN_TEMPERA("cube", cases[i][0], cases[i][1], cases[i][2]);
        cr_expect_eq(run.status, 2);
        ASSERT_HOLDS(run.err, cases[i][3]);
    }
    cr_expect(!exists("out") && !exists("a.png"));
}

Test(cube_command, a_sheet_gives_the_figures_that_its_flags_would)
{
    write_text("sheet.csv",
               "\uFEFFMy cases;;;;\r\n\r\nMOVES;File Name;Notes;Explode;Stickerless;url\r\n"
               "[R, U];one;hard;0,5;x\r\n;;;;\r\n\"R\r\nU\";two.gif;;;no\r\n;three;;;;fmt=svg\r\n");
    run_result run = RUN_TEMPERA("cube", "--batch", "sheet.csv", "--size", "64", "-o", "figures");
    cr_assert_eq(run.status, 0, "%s", run.err);
    ASSERT_HOLDS(run.err, "the column 'Notes' is no option");
    SUCCEED("cube", "[R, U]", "--explode", "0.5", "--stickerless", "--size", "64", "-o", "one.png");
    SUCCEED("cube", "R U", "--size", "64", "-o", "two.gif");
    cr_expect(files_are_equal("one.png", "figures/one.png") &&
              files_are_equal("two.gif", "figures/two.gif"));
    cr_expect(exists("figures/three.svg") && exists("figures/contact-sheet.png"));
}

Test(cube_command, the_contact_sheet_lies_beside_the_figures)
{
    write_text("sheet.csv", "name,moves\none,R\n");
    ASSERT_HOLDS(RUN_TEMPERA("cube", "--batch", "sheet.csv", "-o", "figures/").err,
                 "figures/contact-sheet.png");
    SUCCEED("cube", "--batch", "sheet.csv", "-o", "");
    cr_expect(exists("one.png") && exists("contact-sheet.png"));
}

Test(cube_command, every_bad_row_is_reported_before_anything_is_drawn)
{
    write_text("sheet.csv", "name,moves\ngood,R\n../up,R\n\nGOOD.png,U\nbad,R Q\n,R\n.hidden,R\n"
                            "contact-sheet,R\nlong,[R, U]\nn%d,R\na\\b,R\n\x1b[1m,R\n");
    run_result run = RUN_TEMPERA("cube", "--batch", "sheet.csv", "-o", "figures");
    cr_expect_eq(run.status, 2);
    static const char *const errors[] = {"row 3: the name '../up' holds a slash",
                                         "row 5: the name 'GOOD.png' is taken by row 2",
                                         "row 6: expected a move",
                                         "row 7: the figure has no name",
                                         "row 8: the name '.hidden' starts",
                                         "row 9: the name 'contact-sheet.png'",
                                         "row 10: the row has 3 cells",
                                         "row 11: the name 'n%d' holds a pattern",
                                         "row 12: the name 'a\\b' holds a slash",
                                         "row 13: the name ' [1m' holds"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        ASSERT_HOLDS(run.err, errors[i]);
    cr_expect(!exists("figures") && !exists("up.png"));
}

Test(cube_command, a_sheet_needs_a_header_that_it_can_use)
{
    static const char *const cases[][2] = {
        {"moves\nR\n", "no column names the figures' files"},
        {"name,alg\na,R\n", "call it `moves`"},
        {"name,case,CASE\na,R,U\n", "1:11: there are two columns"},
        {"name,case\n", "not 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("sheet.csv", cases[i][0]);
        run_result run = RUN_TEMPERA("cube", "--batch", "sheet.csv");
        cr_expect_eq(run.status, 2);
        ASSERT_HOLDS(run.err, cases[i][1]);
    }
}

Test(cube_command, a_caption_is_the_algorithm_as_typed)
{
    cr_assert_eq(
        RUN_TEMPERA("cube", "[R, U’] // pair\n(F D) * 3", "--caption", "-o", "a.svg").status, 0);
    const char *rest = read_bytes("a.svg", NULL);
    const char *const parts[] = {"pair", "[", "R", ",", "]", "(", "F", "D", ") * 3"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *label = strstr(rest, format_text("\"%s\"", parts[i]));
        rest = label ? label : strstr(rest, format_text(">%s<", parts[i]));
        cr_assert(rest, "%s is missing", parts[i]);
    }
}

Test(cube_command, the_output_wins_over_the_format_of_a_url)
{
    cr_expect_eq(RUN_TEMPERA("cube", "fmt=tiff&alg=R", "-o", "a.png").status, 0);
    ASSERT_HOLDS(RUN_TEMPERA("cube", "fmt=tiff&alg=R").err, "format 'tiff'");
    ASSERT_HOLDS(RUN_TEMPERA("cube", "a/visualcube.ico?pzl=2").err, "format 'ico'");
    cr_expect_eq(RUN_TEMPERA("cube", "R /* a=b? */ U // c=d", "--print", "facelets").status, 0);
}

Test(cube_command, the_titles_of_a_sheet_have_one_size)
{
    write_text("a.csv", "name,title\nshort,Ab\nlong,A title that must shrink to fit\n");
    write_text("b.csv", "name,title\nshort,Ab\n");
    SHELL("tempera cube --batch a.csv --size 90 -o a && tempera cube --batch b.csv --size 90 -o b"
          " && tempera cube --title Ab --size 90 -o alone.png"
          " && cmp alone.png b/short.png && ! cmp -s alone.png a/short.png");
}

Test(cube_command, the_names_on_a_contact_sheet_have_one_size)
{
    // The first name of each sheet, cut out. It shrinks with the second.
    SHELL("for second in B C 'A name that is much too long for its cell'; do "
          "printf 'name,moves\\nFirst,R\\n%%s,U\\n' \"$second\" >s.csv; "
          "tempera cube --batch s.csv --size 16 -o s; "
          "ffmpeg -v error -i s/contact-sheet.png -vf crop=160:22:12:173 -f md5 -; done >sums; "
          "[ \"$(uniq -c sums | awk '{print $1}' | xargs)\" = '2 1' ]");
}
