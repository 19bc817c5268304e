#include <signal.h>
#include <tempera/jobs.h>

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
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_HOLDS(lines, parts[i]);
    cr_assert_str_eq(SHELL(CHECK " --update -q; " CHECK " -q").out,
                     "scene: removed frame_0012.png\nscene: updated 5 of 12 frames in golden; "
                     "removed 1 reference with no frame\n");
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

Test(check, an_update_removes_a_folders_other_pictures_only_when_pruning)
{
    SHELL("tempera render scene.yaml --frames 0 -o shots/page.png -o images/trip/photo.png");
    const char *update = "tempera check shots --against images --update";
    ASSERT_HOLDS(SHELL("%s; test -e images/trip/photo.png", update).out, "left trip/photo.png");
    const char *said = SHELL("%s --prune; test ! -e images/trip/photo.png", update).out;
    ASSERT_HOLDS(said, "removed trip/photo.png");
    ASSERT_HOLDS(said, "removed 1 reference");
    expect_shell(2, "tempera check shots --against images --prune");
    ASSERT_HOLDS(SHELL(CHECK_HASHES " --update; " CHECK_HASHES " --update --set length=11").out,
                 "removed frame_0011.png");
}

Test(check, subfolders_count_but_not_the_references_or_the_report_among_them)
{
    SHELL("tempera render scene.yaml --frames 0-1 -o shots -o shots/a/b; ln -s .. shots/a/loop");
    const char *const references[] = {"shots/golden", "hashes.txt"};
    for (size_t i = 0; i < 2; i++) {
        const char *line = "tempera check shots --against %s --report shots/report %s";
        SHELL(line, references[i], "--update");
        ASSERT_HOLDS(SHELL(line, references[i], "").out, "4 frames match");
        spoil("shots/a/b/frame_0001.png", 1, 1);
        ASSERT_HOLDS(expect_shell(1, line, references[i], "").out, "shots: a/b/frame_0001.png");
        SHELL("rm -rf shots/golden");
    }
    ASSERT_HOLDS(expect_shell(2, "ln -s shots alias; tempera check shots --against ./alias/").err,
                 "the same folder");
    ASSERT_HOLDS(expect_shell(1, "touch shots/a.jpg; tempera check shots --against none").err,
                 "1 other picture");
}

Test(check, updates_of_one_hash_file_at_once_all_survive)
{
    SHELL("for i in $(seq 8); do cp scene.yaml $i.yaml; done; for i in $(seq 8); do "
          "tempera check $i.yaml --set length=200 --against hashes.txt --update & done; wait; "
          "test $(wc -l <hashes.txt) = 1601");
}

Test(check, a_report_replaces_only_a_report)
{
    SHELL("mkdir site; echo mine >site/index.html; cp scene.yaml other.yaml; cp -r site before");
    ASSERT_HOLDS(expect_shell(2, CHECK " --junit other.yaml").err, "is not a JUnit report");
    expect_shell(2, CHECK " --junit ./scene.yaml");
    expect_shell(2, CHECK " --report site");
    SHELL("cmp scene.yaml other.yaml; grep -q paper scene.yaml; diff -r site before");
}

#define REPORTS " --report report --junit check.xml"

Test(check, the_reports_describe_a_run_that_stops)
{
    const char *const lines[][2] = {
        {"echo 'szie: 1' >bad.yaml; tempera check scene.yaml bad.yaml --against a.txt", "szie"},
        {"tempera check scene.yaml --against scene.yaml", "not a folder"},
        {CHECK " --max-channel 999", "max-channel"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        SHELL(CHECK " --update; " CHECK REPORTS);
        expect_shell(2, "%s" REPORTS, lines[i][0]);
        const char *page = read_bytes("report/index.html", NULL);
        ASSERT_LACKS(page, "Every frame matches");
        ASSERT_HOLDS(page, lines[i][1]);
        ASSERT_HOLDS(strstr(read_bytes("check.xml", NULL), "<error "), lines[i][1]);
    }
    SHELL(CHECK REPORTS "; mkfifo never.yaml");
    pid_t run = start_shell("exec tempera check never.yaml --against golden" REPORTS);
    await_shell("grep -q 'not finished' check.xml report/index.html && grep -q '<error' check.xml");
    end_shell(run, SIGKILL);
    ASSERT_LACKS(read_bytes("report/index.html", NULL), "Every frame matches");
}

Test(check, junit_has_times_a_body_and_attachments_with_names_as_text)
{
    SHELL("mv scene.yaml '<a&\">.yaml'; tempera check *.yaml --against golden --update");
    spoil("golden/frame_0005.png", 1, 1);
    expect_shell(1, "tempera check *.yaml --against golden" REPORTS);
    write_text("read.py",
               "import os, re, xml.etree.ElementTree as XML\n"
               "suite = XML.parse('check.xml').find('testsuite')\n"
               "case, = suite.findall('testcase[failure]')\n"
               "first = re.search(r'\\[\\[ATTACHMENT\\|(.+?)]]', case.find('system-out').text)[1]\n"
               "print(suite.get('name'), len(suite), suite.get('failures'), case.get('name'))\n"
               "print(all(float(each.get('time')) >= 0 for each in [suite, *suite]))\n"
               "print(os.path.isfile(first), first[:26], case.find('failure').text)\n");
    ASSERT_HOLDS(SHELL("python3 read.py").out,
                 "<a&\"> 12 1 frame_0005.png\nTrue\nTrue report/pictures/difference frame_0005.png "
                 "differs in 1 pixel, by up to 1 of 255\nreferences: golden\nchanged: x 0 to 0");
}

Test(check, the_report_leads_with_an_overview_and_its_slider_and_zoom_work)
{
    SHELL("mv scene.yaml '<b>.yaml'; tempera check *.yaml --against golden --update; "
          "tempera render *.yaml --frames 9 --scale 2 -o golden/frame_0009.png; "
          "cp golden/frame_0000.png golden/frame_0012.png");
    spoil("golden/frame_0004.png", 1, 1);
    spoil("golden/frame_0005.png", 3, 40);
    expect_shell(1, "tempera check *.yaml --against golden --report report");
    const char *page = browse(
        "report/index.html",
        "const all = (query) => [...document.querySelectorAll(query)], seen = [];\n"
        "const box = (query) => all(query)[0].getBoundingClientRect();\n"
        "seen.push(all('td p').map((p) => p.textContent.trim()).join('; '));\n"
        "seen.push(all('section').map((section) => section.id).join());\n"
        "seen.push(Math.round(box('#f9 [alt=expected]').width / box('#f9 [alt=actual]').width));\n"
        "for (const section of all('section')) section.style.contentVisibility = 'visible';\n"
        "const slider = all('#f5 .wipe input')[0];\n"
        "slider.value = 20;\n"
        "slider.dispatchEvent(new Event('input', {bubbles: true}));\n"
        "slider.scrollIntoView();\n"
        "const view = box('#f5 .wipe .view');\n"
        "for (const across of [0.15, 0.25]) {\n"
        "  const hit = document.elementsFromPoint(view.x + across * view.width, view.bottom - 9)\n"
        "      .find((each) => each.alt);\n"
        "  seen.push(hit.alt + '=' + hit.closest('.half').querySelector('b').textContent);\n"
        "}\n"
        "seen.push(box('#f5 .expected b').right < box('#f5 .actual b').left);\n"
        "const before = box('#f5 i').width;\n"
        "all('#f5 label')[0].click();\n"
        "const changes = box('#f5 i'), frame = box('#f5 .view:has(i)');\n"
        "seen.push(changes.width > 1.5 * before, Math.abs(changes.x - frame.x) < 1);\n"
        "document.body.dataset.seen = seen.join('|');");
    ASSERT_HOLDS(page, "data-seen=\"pixels 4–5; size 9; no frame 12|f9,f5,f4,f12|2|"
                       "expected=expected|actual=actual|true|true|true\"");
    ASSERT_HOLDS(page, "x 0 to 2, y 0 to 0");
    ASSERT_HOLDS(page, "&lt;b&gt;: frame_0005.png");
}

Test(check, a_second_report_in_one_folder_shows_its_own_pictures)
{
    SHELL(CHECK " --update --set length=1; mkdir -p report/pictures; touch report/pictures/a.png");
    const char *line = CHECK " --set length=1 --set ink=%s --report report";
    expect_shell(1, line, "red");
    SHELL("ls report/pictures/actual-* >name");
    expect_shell(1, line, "lime");
    SHELL("test ! -e $(cat name); test $(ls report/pictures | wc -l) = 4; "
          "cp report/pictures/difference-* marked.png");
    tempera_image marked;
    cr_assert_eq(tempera_image_read_png("marked.png", &marked, NULL), 0);
    cr_assert_arr_eq(marked.pixels + 4 * (14 * SAMPLE_WIDTH + 10), "\xE5\x48\x4D", 3);
    cr_assert_eq(marked.pixels[0], marked.pixels[1]);
    tempera_image_free(&marked);
    ASSERT_HOLDS(
        browse("report/index.html",
               "onload = async () => {\n"
               "  for (const image of document.images) image.loading = 'eager';\n"
               "  while ([...document.images].some((image) => !image.complete))\n"
               "    await new Promise((go) => setTimeout(go, 10));\n"
               "  document.title = [...document.images].map((image) => image.naturalWidth);\n"
               "};"),
        "<title>63,63,63,63,63<");
    SHELL(CHECK " --set length=1 --report report; grep -q 'Every frame matches' report/index.html");
    cr_assert_str_eq(SHELL("ls report/pictures").out, "a.png\n");
}

Test(check, a_checker_refuses_what_it_cannot_check)
{
    tempera_checker *checker;
    bool matches;
    const char *summary;
    cr_assert_eq(tempera_checker_create(NULL, &checker, NULL), TEMPERA_OK);
    tempera_check_def def = {.struct_size = sizeof def, .against = "golden"};
    cr_assert_eq(tempera_checker_run(checker, &def, &matches, &summary, NULL), TEMPERA_BAD_INPUT);
    cr_assert_not(matches);
    def = (tempera_check_def){.struct_size = sizeof def, .folder = "."};
    cr_assert_eq(tempera_checker_run(checker, &def, &matches, &summary, NULL), TEMPERA_BAD_INPUT);
    tempera_checker_destroy(checker);
}
