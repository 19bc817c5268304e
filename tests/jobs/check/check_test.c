#include <tempera/renderer.h>

#include "tests/support/program.h"

TestSuite(check, .init = enter_sample_folder);

#define CHECK "tempera check scene.yaml --against golden"
#define CHECK_HASHES "tempera check scene.yaml --against hashes.txt"

/// Darkens the first pixels of the top row.
static void spoil(const char *path, int pixels, int levels)
{
    tempera_image image;
    cr_assert_eq(tempera_image_read_png(path, &image, NULL), TEMPERA_OK);
    for (int i = 0; i < pixels; i++)
        image.pixels[4 * i + 1] -= levels;
    cr_assert_eq(tempera_image_write_png(&image, path, NULL), TEMPERA_OK);
    tempera_image_free(&image);
}

Test(check, update_writes_what_render_would_and_only_what_differs)
{
    ASSERT_HOLDS(expect_shell(1, CHECK).out, "--update makes them");
    SHELL("test ! -e golden; " CHECK " --update; tempera render scene.yaml -o drawn; "
          "diff -r -x '.*' golden drawn; tempera render scene.yaml --small -o golden; "
          "cp -r golden before; " CHECK "; " CHECK " --update; diff -r golden before");
    SHELL("touch golden/logo.png; " CHECK " --set length=2 --update");
    cr_assert_str_eq(SHELL("ls golden").out, "frame_0000.png\nframe_0001.png\nlogo.png\n");
}

Test(check, each_kind_of_difference_is_named)
{
    SHELL(CHECK " --update; cd golden; rm frame_0001.png; cp frame_0000.png frame_0012.png; "
                "echo text >frame_0002.png; truncate -s 90 frame_0003.png; "
                "tempera render ../scene.yaml --frames 4 --scale 2 -o frame_0004.png");
    spoil("golden/frame_0005.png", 1, 1);
    const char *lines = expect_shell(1, CHECK).out;
    const char *const parts[] = {
        "frame_0001.png has no reference",
        "frame_0002.png has a broken reference",
        "cut short",
        "frame_0004.png is 63 by 41, but its reference is 126 by 82",
        "frame_0005.png differs in 1 pixel, by up to 1 of 255",
        "frame_0012.png is a reference with no frame",
        "6 of 13 frames differ",
    };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        ASSERT_HOLDS(lines, parts[i]);
    cr_assert_str_empty(SHELL(CHECK " --update -q; " CHECK " -q").out);
}

Test(check, tolerances_and_steps_have_exact_edges)
{
    SHELL(CHECK " --update");
    spoil("golden/frame_0005.png", 7, 3);
    expect_shell(1, CHECK " --max-channel 2 --max-pixels 6");
    SHELL(CHECK " --max-channel 3; " CHECK " --max-pixels 7; " CHECK " --every 4");
    expect_shell(1, CHECK " --every 5");
    expect_shell(1, CHECK " --every 4 --set length=11");
    ASSERT_HOLDS(expect_shell(2, CHECK_HASHES " --max-pixels 1").err, "exactly");
}

Test(check, several_scenes_each_have_a_folder_or_share_a_file)
{
    SHELL("sed s/2f6fde/000000/ scene.yaml >'two words.yaml'; for against in golden hashes.txt; do "
          "tempera check *.yaml --against $against --update; "
          "tempera check *.yaml --against $against; done; "
          "test -e 'golden/two words/frame_0011.png'; tempera check scene.yaml --against "
          "golden/scene");
    SHELL(CHECK_HASHES " --set length=3 --update; test $(wc -l <hashes.txt) = 16");
    const char *lines = expect_shell(1, "tempera check *.yaml --against hashes.txt").out;
    ASSERT_HOLDS(lines, "scene: 9 of 12 frames differ");
    ASSERT_HOLDS(lines, "two words: 12 frames match");
    ASSERT_HOLDS(expect_shell(2, "tempera check scene.yaml ./scene.yaml --against golden").err,
                 "both go by");
    ASSERT_HOLDS(expect_shell(2, "tempera check a.PNG --against b.png").err, "name the folders");
}

Test(check, hashes_notice_pixels_sizes_and_lengths)
{
    expect_shell(1, CHECK_HASHES);
    SHELL(CHECK_HASHES " --update; cp hashes.txt before; " CHECK_HASHES " --update --every 5; "
                       "cmp hashes.txt before");
    ASSERT_HOLDS(expect_shell(1, CHECK_HASHES " --set 'ink=#2f6fdf'").out, "other pixels");
    ASSERT_HOLDS(expect_shell(1, CHECK_HASHES " --scale 2").out, "reference is 63 by 41");
    ASSERT_HOLDS(expect_shell(1, CHECK_HASHES " --set length=11").out, "no frame");
    SHELL(CHECK_HASHES " --update --every 5 --set ink=red; "
                       "test $(grep -cvxFf before hashes.txt) = 3");
    SHELL("tempera render scene.yaml --small -o shots/scene; mv before hashes.txt; "
          "tempera check shots/scene/ --against hashes.txt");
}

Test(check, update_never_replaces_a_text_file_of_another_kind)
{
    write_text("hashes.txt", "my notes\n");
    ASSERT_HOLDS(expect_shell(2, CHECK_HASHES " --update").err, "hashes.txt:1:1");
    cr_assert_str_eq(read_bytes("hashes.txt", NULL), "my notes\n");
    ASSERT_HOLDS(expect_shell(2, "tempera check scene.yaml --against scene.yaml --update").err,
                 "not a folder");
    expect_shell(2,
                 "cp scene.yaml $'a\\nb.yaml'; tempera check a*.yaml --against new.txt --update");
}

Test(check, a_folder_of_pictures_can_be_checked)
{
    SHELL("tempera render scene.yaml --frames 0-2 --small -o 'shots/page %%d.PNG'; "
          "tempera check shots --against golden --update; diff -r -x '.*' shots golden");
    spoil("shots/page 1.PNG", 2, 9);
    const char *lines =
        expect_shell(1, "rm shots/*2.PNG; tempera check shots --against golden").out;
    ASSERT_HOLDS(lines, "shots: page 1.PNG differs in 2 pixels, by up to 9");
    ASSERT_HOLDS(lines, "page 2.PNG is a reference with no frame");
    expect_shell(2, "mkdir empty; tempera check empty --against golden --update");
    expect_shell(2, "echo >shots/bad.png; tempera check shots --against golden");
}

Test(check, junit_has_a_case_for_each_frame_with_names_as_text)
{
    SHELL("mv scene.yaml '<a&\">.yaml'; tempera check *.yaml --against golden --update");
    spoil("golden/frame_0005.png", 1, 1);
    expect_shell(1, "tempera check *.yaml --against golden --junit results/check.xml");
    const char *xml = read_bytes("results/check.xml", NULL);
    ASSERT_HOLDS(xml, "<testsuite name=\"&#60;a&#38;&#34;&#62;\" tests=\"12\" failures=\"1\"");
    ASSERT_HOLDS(xml, "name=\"frame_0005.png\"><failure message=\"differs in 1 pixel");
    SHELL("test $(grep -c '<testcase' results/check.xml) = 12");
}

Test(check, the_report_shows_each_failing_frame_and_forgets_old_ones)
{
    SHELL("mv scene.yaml '<b>.yaml'; tempera check *.yaml --against golden --update; "
          "cp golden/frame_0000.png golden/frame_0012.png");
    spoil("golden/frame_0005.png", 3, 40);
    expect_shell(1, "tempera check *.yaml --against golden --report report");
    SHELL("cd report/pictures; cmp expected_5.png ../../golden/frame_0005.png; "
          "test $(ls | wc -l) = 4; test -e expected_12.png");
    tempera_image marked;
    cr_assert_eq(tempera_image_read_png("report/pictures/difference_5.png", &marked, NULL), 0);
    for (int i = 0; i < SAMPLE_WIDTH * SAMPLE_HEIGHT; i++)
        cr_assert_eq(marked.pixels[4 * i] != marked.pixels[4 * i + 1], i < 3);
    tempera_image_free(&marked);

    const char *page = browse(
        "report/index.html",
        "const slider = document.querySelector('input');\n"
        "slider.value = 20;\n"
        "slider.dispatchEvent(new Event('input', {bubbles: true}));\n"
        "document.title = getComputedStyle(document.querySelector('.wipe img + img')).clipPath;");
    ASSERT_HOLDS(page, "<title>inset(0px 0px 0px 20%)");
    ASSERT_HOLDS(page, "x 0 to 2, y 0 to 0");
    ASSERT_LACKS(page, "<b>");

    SHELL("tempera check *.yaml --against golden --update; "
          "tempera check *.yaml --against golden --report report; "
          "grep -q 'Every frame matches' report/index.html; rmdir report/pictures");
}
