#include <signal.h>

#include "tests/support/program.h"

TestSuite(sequence, .init = enter_sample_folder);

#define SAME_FRAMES "diff -r -x '.*'"

Test(sequence, names_follow_the_folder_or_the_pattern)
{
    SHELL("tempera render scene.yaml --frames 9-10 -o a/b -o 'c/%%d.png' -o 'c/x%%03d%%%%.svg'");
    cr_assert_str_eq(SHELL("LC_ALL=C; echo a/b/* c/*").out,
                     "a/b/frame_0009.png a/b/frame_0010.png c/10.png c/9.png c/x009%.svg "
                     "c/x010%.svg\n");
    SHELL("tempera render scene.yaml --set length=10001 --frames 7 -o long; "
          "test -e long/frame_00007.png");
}

Test(sequence, the_name_of_a_format_that_is_not_written_is_no_folder)
{
    const char *const names[] = {"a.eps", "a.TIFF", "a.webp", "a.avi", "a.mov", "a.docx"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ASSERT_HOLDS(expect_shell(2, "tempera render scene.yaml -o f -o %s", names[i]).err,
                     "writes no");
    expect_shell(2, "printf 'name,case\\na,R\\n' >a.csv; tempera cube --batch a.csv -o a.eps");
    expect_shell(2, "tempera check scene.yaml --against a.eps --update");
    cr_assert_str_eq(SHELL("ls").out, "a.csv\nscene.yaml\n");
    SHELL("tempera render scene.yaml -o a.avi/ -o v1.2; test -d a.avi -a -d v1.2");
}

Test(sequence, frames_that_others_made_or_changed_are_left_and_named)
{
    SHELL("tempera render scene.yaml -o f; cd f; cp frame_0000.png frame_0007.png; "
          "cp frame_0000.png frame_20240101.png; cp frame_0000.png frame_00001.png");
    const char *said = SHELL("tempera render scene.yaml --set length=3 -o f").err;
    ASSERT_HOLDS(said, "removed 8 stale frames");
    ASSERT_HOLDS(said, ": frame_00001.png, frame_0007.png, frame_20240101.png\n");
    SHELL("tempera cube R -o f; test -e f/frame_20240101.png -a -e f/frame_00001.png");

    said = SHELL("tempera render scene.yaml -o g; rm g/.*journal; "
                 "tempera render scene.yaml --set length=2 -o g; test $(ls g | wc -l) = 12")
               .err;
    ASSERT_HOLDS(said, "left 10 files");
    ASSERT_HOLDS(said, "frame_0008.png, frame_0009.png and 2 more");
}

Test(sequence, our_frames_with_more_digits_are_stale_too)
{
    SHELL("tempera render scene.yaml --set length=10001 --frames 0-3 -o f; "
          "tempera render scene.yaml --set length=2 --set ink=red -o f");
    cr_assert_str_eq(SHELL("ls f").out, "frame_0000.png\nframe_0001.png\n");
}

Test(sequence, no_output_replaces_an_input_by_any_spelling)
{
    SHELL("tempera render scene.yaml -o f; cp -r f before; ln -s f link; "
          "ln -s f/frame_0005.png alias.png");
    write_text("framed.yaml",
               "size: [9, 9]\nframes: 6\noverlay: [image: {file: f/frame_0005.png}]\n");
    const char *const options[] = {
        "--frames 0 -o ./f/frame_0005.png",
        "--frames 0 -o \"$PWD/link/frame_0005.png\"",
        "--frames 0 -o alias.png",
        "--frames 0 -o new/../alias.png",
        "-o link",
        "-o newer/../f",
        "-o f/frame_%04d.png",
        "--contact-sheet alias.png",
        "--sprite-sheet alias.png",
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        ASSERT_HOLDS(expect_shell(2, "tempera render framed.yaml %s", options[i]).err, "an input");
    ASSERT_HOLDS(expect_shell(2, "tempera check framed.yaml --against f --update").err, "an input");
    SHELL("diff -r f before");
    // Nor is it removed as a stale frame.
    SHELL("sed -i s/6/2/ framed.yaml; tempera render framed.yaml -o f");
    cr_assert_str_eq(SHELL("ls f").out, "frame_0000.png\nframe_0001.png\nframe_0005.png\n");
}

Test(sequence, an_empty_scene_leaves_a_finished_sequence_alone)
{
    SHELL("tempera render scene.yaml -o f; cp -r f before; : >empty.yaml");
    expect_shell(2, "tempera render empty.yaml -o f");
    expect_shell(2, "echo '# nothing yet' | tempera render - -o f");
    SHELL("diff -r f before");
}

Test(sequence, threads_ranges_steps_and_shards_change_no_byte)
{
    SHELL("tempera render scene.yaml -j1 -o one; tempera render scene.yaml -j7 -o many -o a.gif; "
          "for i in $(seq 13); do tempera render scene.yaml --shard $i/13 -o shards & done; wait; "
          "for i in 0 1 2; do tempera render scene.yaml --frames $i-11 --every 3 -o steps; done; "
          "for other in many shards steps; do " SAME_FRAMES " one $other; done");
    ASSERT_HOLDS(SHELL("tempera render scene.yaml --resume -o shards").err, "kept 12");
}

Test(sequence, a_large_still_is_the_same_on_any_number_of_threads)
{
    SHELL("for j in 1 3; do for kind in png bmp; do "
          "tempera render scene.yaml --frames 4 --scale 32 -j$j -o $j.$kind; done; done; "
          "tempera render scene.yaml --frames 4 --scale 32 -j3 -o '%%d.png'; "
          "cmp 1.png 3.png; cmp 1.png 4.png; cmp 1.bmp 3.bmp");
    // Sixteen strips, which two threads take in parts of three, two and one.
    SHELL("for j in 1 2; do tempera render scene.yaml --frames 4 --scale 80 -j$j -o $j.png; done; "
          "cmp 1.png 2.png");
}

Test(sequence, only_a_whole_run_removes_stale_frames_and_only_its_own)
{
    SHELL("tempera render scene.yaml -o f -o 'f/p%%d.png'; "
          "touch f/{notes.txt,frame_0003.png.bak,frame_x.png,p12.png,p007.png}; "
          "tempera render scene.yaml --set length=2 --frames 1 -o f; "
          "tempera render scene.yaml --set length=1 --shard 1/2 -o f; test -e f/frame_0011.png");
    ASSERT_HOLDS(SHELL("tempera render scene.yaml --set length=1 -o f -o 'f/p%%d.png'").err,
                 "removed 22 stale frames");
    cr_assert_str_eq(SHELL("LC_ALL=C; cd f; echo *").out,
                     "frame_0000.png frame_0003.png.bak frame_x.png notes.txt p0.png p007.png "
                     "p12.png\n");
}

Test(sequence, resume_keeps_only_what_the_same_inputs_made)
{
    write_text("style.yaml", "title: one\n");
    const char *render = "tempera render scene.yaml --include style.yaml --resume -o f";
    SHELL("%s; rm f/frame_0002.png; truncate -s 50 f/frame_0005.png; "
          "cp f/frame_0000.png f/frame_0007.png",
          render);
    ASSERT_HOLDS(SHELL("%s", render).err, "kept 9");
    SHELL("tempera render scene.yaml -o fresh; " SAME_FRAMES " f fresh");

    const char *const changes[] = {"--set ink=red", "--scale 2", "--small"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        ASSERT_LACKS(SHELL("%s %s --frames 0-3", render, changes[i]).err, "kept");
        ASSERT_HOLDS(SHELL("%s", render).err, "kept 8");
    }
    ASSERT_LACKS(SHELL("echo 'title: two' >style.yaml; %s", render).err, "kept");
    ASSERT_LACKS(SHELL("sed -i s/36/35/ scene.yaml; %s", render).err, "kept");
    ASSERT_HOLDS(SHELL("touch scene.yaml; %s -j3", render).err, "kept 12");
}

Test(sequence, a_signal_leaves_only_whole_frames)
{
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        SHELL("rm -rf f");
        pid_t job = start_shell("exec tempera render scene.yaml --set length=900000 --scale 8 "
                                "-o f -o f/all.apng 2>/dev/null");
        await_shell("test -e f/frame_000003.png");
        cr_assert_eq(end_shell(job, signals[i]), signals[i]);
        SHELL("test ! -e f/all.apng; for file in $(ls f | tail -8); do "
              "tail -c 8 f/$file | grep -qa IEND; done");
        if (signals[i] == SIGKILL)
            SHELL("tempera render scene.yaml -o f -o f/all.apng");
        ASSERT_LACKS(SHELL("ls -A f").out, ".tempera-");
    }
}

Test(sequence, a_full_disk_keeps_the_old_files_and_is_status_3)
{
    SHELL("tempera render scene.yaml -o f -o f/a.gif -o f/a.apng -o f/a.html; cp -r f before");
    const char *const outputs[] = {"f", "f/a.gif", "f/a.apng", "f/a.html"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        run_result result =
            expect_shell(3, ON_A_FULL_DISK "tempera render scene.yaml --scale 9 -o %s", outputs[i]);
        ASSERT_HOLDS(result.err, "cannot write 'f/");
    }
    SHELL("diff -r f before");
    ASSERT_HOLDS(expect_shell(3, "tempera render scene.yaml -o scene.yaml/f").err, "folder");
}

Test(sequence, the_lowest_failing_frame_is_reported)
{
    write_text("bad.yaml",
               "size: [9, 9]\nframes: 40\noverlay:\n  - circle: {radius: 5.5 - frame}\n");
    run_result result = expect_shell(2, "tempera render bad.yaml -j8 -o f -o a.gif");
    ASSERT_HOLDS(result.err, "frame 6");
    ASSERT_LACKS(result.err, "frame 7");
    SHELL("test $(ls f | wc -l) = 6; test ! -e a.gif");
}
