#include "tests/support/program.h"

TestSuite(usage, .init = enter_sample_folder);

#define EVERY_COMMAND "$(tempera --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]\\+\\) .*/\\1/p')"

Test(usage, help_and_version_are_results)
{
    ASSERT_HOLDS(SHELL("tempera --help").out, "Examples:");
    ASSERT_HOLDS(SHELL("tempera help render").out, "--shard I/N");
    SHELL("tempera --version | grep -qxE 'tempera [0-9]+\\.[0-9]+\\.[0-9]+'");
    ASSERT_HOLDS(expect_shell(2, "tempera").err, "needs a command");
}

Test(usage, every_command_has_examples_within_80_columns)
{
    const char *helps =
        SHELL("for name in " EVERY_COMMAND "; do tempera $name --help >help.txt; "
              "grep -q Examples: help.txt; "
              "test -z $(grep -oP '^  (-., |    )\\K--[a-z-]+' help.txt | sort | uniq -d); "
              "if grep -v '^  tempera' help.txt | grep '.\\{81\\}'; then exit 1; fi; "
              "head -1 help.txt; done")
            .out;
    ASSERT_HOLDS(helps, "Usage: tempera check SCENE...");
}

Test(usage, mistakes_are_named_and_write_nothing)
{
    const char *const cases[][2] = {
        {"rendre scene.yaml", "did you mean 'render'"},
        {"$'a\\e[1m.yaml'", "tempera render a [1m.yaml"},
        {"scene.yaml", "tempera render scene.yaml"},
        {"render", "needs SCENE"},
        {"render scene.yaml other.yaml", "one argument too many"},
        {"render absent.yaml", "absent.yaml"},
        {"render scene.yaml --frame 3", "did you mean '--frames'"},
        {"render scene.yaml -output x", "did you mean '--output'"},
        {"render scene.yaml --frames", "needs a value"},
        {"render scene.yaml --frames 5-2", "rising range"},
        {"render scene.yaml --frames 3-12", "no frame 12"},
        {"render scene.yaml --frames 99999999999", "--frames takes"},
        {"render scene.yaml --shard 0/2", "count from 1"},
        {"render scene.yaml --shard 3", "such as 2/8"},
        {"render scene.yaml --shard 1/2 -o a.gif", "sequences only"},
        {"render scene.yaml --resume -o -", "sequences only"},
        {"render scene.yaml --jobs 1.5", "whole number"},
        {"render scene.yaml -j1 -j2", "given twice"},
        {"render scene.yaml --small=yes", "takes no value"},
        {"render scene.yaml --scale nan", "--scale takes"},
        {"render scene.yaml --pause soon", "such as 2s"},
        {"render scene.yaml --pause -1s -o a.gif", "pause"},
        {"render scene.yaml --set colour=red", "colour"},
        {"render scene.yaml -o a.png", "--frames 0"},
        {"render scene.yaml -o ''", "empty"},
        {"render scene.yaml -o a.gif -o a.gif", "twice"},
        {"render scene.yaml -o new/a.gif -o ./new/.//a.gif", "twice"},
        {"render scene.yaml --frames 0 -o a.png --contact-sheet \"$PWD/a.png\"", "twice"},
        {"render scene.yaml -o %d.gif", "not of still pictures"},
        {"render scene.yaml -o %d-%d.png", "two places"},
        {"render scene.yaml -o %099d.png", "digits"},
        {"render scene.yaml -o good -o a.png", "one frame"},
        {"render scene.yaml --contact-sheet a.svg", "a sheet cannot"},
        {"check scene.yaml", "--against"},
        {"trace scene.yaml --frames 10-12", "no frame 12"},
        {"watch -", "standard input"},
        {"help circel", "did you mean 'circle'"},
        {"new showcas", "did you mean 'showcase"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_result result = expect_shell(2, "tempera %s", cases[i][0]);
        ASSERT_HOLDS(result.err, cases[i][1]);
        cr_assert_str_empty(result.out, "%s", cases[i][0]);
    }
    cr_assert_str_eq(SHELL("ls -A").out, "scene.yaml\n");
}

Test(usage, a_result_that_cannot_be_written_is_a_system_failure)
{
    ASSERT_HOLDS(expect_shell(3, "tempera schema >/dev/full").err, "standard output");
    expect_shell(3, "tempera render scene.yaml -o - >/dev/full");
    expect_shell(3, "tempera trace scene.yaml >/dev/full");
}

Test(usage, a_closed_stream_fails_and_no_file_takes_its_place)
{
    ASSERT_HOLDS(expect_shell(3, "tempera render scene.yaml -o - -o a.gif >&-").err,
                 "standard output");
    ASSERT_HOLDS(expect_shell(2, "tempera render - <&-").err, "cannot read");
    SHELL("test ! -e a.gif; tempera render scene.yaml -o a.gif <&- >&- 2>&-; "
          "tempera render scene.yaml -o b.gif; cmp a.gif b.gif");
}

Test(usage, the_manual_page_has_every_command_and_option)
{
    SHELL("tempera help --manual | sed 's/\\\\-/-/g' >page; for name in " EVERY_COMMAND "; do "
          "grep -q \"^.SS tempera $name \" page; "
          "for option in $(tempera $name --help | grep -oP '^  (-., |    )\\K--[a-z-]+'); do "
          "grep -qF -- \"$option\" page; done; done");
}

Test(usage, bash_completes_commands_options_and_starters)
{
    const char *const cases[][2] = {
        {"ren", "render\n"},
        {"render --sha", "--shard\n"},
        {"check --max", "--max-channel --max-pixels\n"},
        {"new rotating-r", "rotating-rects\n"},
        {"help circ", "circle\n"},
        {"render sce", "\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_str_eq(SHELL("set +e; source <(tempera help --completion); "
                               "COMP_WORDS=(tempera %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                               "_tempera; echo ${COMPREPLY[@]}",
                               cases[i][0])
                             .out,
                         cases[i][1]);
}

Test(usage, a_terminal_gets_a_bar_and_a_pipe_gets_one_line)
{
    run_result piped = SHELL("tempera render scene.yaml");
    ASSERT_HOLDS(piped.err, "wrote 12 frames to out/scene/");
    cr_assert_str_eq(strchr(piped.err, '\n'), "\n");
    cr_assert_str_empty(piped.out);
    cr_assert_str_empty(SHELL("tempera render scene.yaml -q").err);
    ASSERT_HOLDS(SHELL("tempera render scene.yaml --stats").err, "ms a frame");

    // The slow reader holds the job up for longer than the bar waits before it shows.
    const char *shown = SHELL("TERM=xterm script -qec 'tempera render scene.yaml --scale 4 -o - | "
                              "(head -c 1 && sleep 0.3 && cat) >/dev/null' /dev/null")
                            .out;
    ASSERT_HOLDS(shown, "\r[#");
    ASSERT_HOLDS(shown, "frames/s");
    ASSERT_HOLDS(shown, " left");
    ASSERT_HOLDS(expect_shell(2, "script -qec 'tempera render scene.yaml -o -' /dev/null").out,
                 "fill the terminal");
}

Test(usage, an_option_that_no_output_heeds_is_named)
{
    const char *said =
        SHELL("tempera render scene.yaml -o frames --loop 2 --pause 1s --quality 50").err;
    ASSERT_HOLDS(said, "--loop changes only");
    ASSERT_HOLDS(said, "--pause changes only");
    ASSERT_HOLDS(said, "--quality changes only");
    ASSERT_LACKS(SHELL("tempera render scene.yaml -o a.apng --contact-sheet a.JPG --loop 2 --pause "
                       "1s --quality 50")
                     .err,
                 "changes only");
}
