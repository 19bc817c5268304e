#include <signal.h>

#include "base/clock.h"
#include "tests/support/program.h"

TestSuite(editing, .init = enter_sample_folder);

Test(editing, every_starter_loads_from_a_folder_of_its_own)
{
    const char *names = SHELL("for name in $(tempera new | grep -o '^[a-z][^ ]*'); do "
                              "tempera new $name -o $name/; "
                              "tempera trace $name/$name.yaml --frames 0 >/dev/null; "
                              "echo $name.yaml; done | sort")
                            .out;
    cr_assert_str_eq(names, SHELL("cd '%s'; ls *.yaml | sort", project_path("scenes/gallery")).out);
}

Test(editing, new_replaces_a_file_only_when_forced)
{
    SHELL("tempera new rotating-rects; tempera new rotating-rects.yaml; "
          "tempera new rotating-rects -o - | cmp - rotating-rects.yaml; "
          "tempera new sunset.png; tempera new sunset.png -o - | cmp - sunset.png");
    ASSERT_HOLDS(expect_shell(2, "tempera new rotating-rects -o scene.yaml").err, "--force");
    SHELL("grep -q paper scene.yaml; tempera new rotating-rects -o scene.yaml --force; "
          "cmp scene.yaml '%s'",
          project_path("scenes/gallery/rotating-rects.yaml"));
}

Test(editing, validate_reports_every_error_of_every_scene)
{
    write_text("bad.yaml", "sise: [1, 2]\noverlay:\n  - circle: {radios: 3}\n  - sqare: {}\n");
    write_text("late.yaml", "frames: 9\noverlay:\n  - circle: {radius: 1 / (7 - frame)}\n");
    const char *errors = expect_shell(2, "tempera validate bad.yaml scene.yaml late.yaml").err;
    const char *const parts[] = {"bad.yaml:1:1", "bad.yaml:3:14",     "bad.yaml:4:5",
                                 "late.yaml:3:", "scene.yaml: valid", "2 of 3"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_HOLDS(errors, parts[i]);
}

Test(editing, a_scene_can_come_from_standard_input)
{
    SHELL("tempera render - <scene.yaml; tempera render scene.yaml; "
          "diff -r -x '.*' out/stdin out/scene");
    ASSERT_HOLDS(expect_shell(2, "echo 'fps: fast' | tempera validate -").err, "<stdin>:1:6");
    ASSERT_HOLDS(SHELL("tempera trace - --frames 9 <scene.yaml").out, "0.25");
}

Test(editing, watch_follows_saves_and_outlasts_errors)
{
    write_text("style.yaml", "background: red\n");
    write_text("live.yaml", "include: [style.yaml]\nsize: [8, 8]\n");
    SHELL("for color in red blue lime; do echo \"{size: [8, 8], background: $color}\" | "
          "tempera render - -o $color.png; done");
    pid_t watcher = start_shell("exec tempera watch live.yaml -o live.png 2>log");
    await_shell("cmp live.png red.png");

    SHELL("echo 'background: blue' >saved; mv saved style.yaml");
    await_shell("cmp live.png blue.png");

    write_text("live.yaml", "include: [later.yaml]\nsize: [8, 8]\n");
    await_shell("grep -q 'last good output' log");
    SHELL("cmp live.png blue.png; grep -q 'failed: true' out/live-preview/state.js");

    write_text("later.yaml", "background: lime\n");
    await_shell("cmp live.png lime.png && grep -q 'failed: false' out/live-preview/state.js");
    cr_assert_eq(end_shell(watcher, SIGINT), SIGINT);
}

Test(editing, watch_does_not_count_the_wait_for_a_save_as_loading)
{
    pid_t watcher = start_shell("exec tempera watch scene.yaml --stats 2>log");
    await_shell("grep -q loading log");
    SHELL("sleep 0.5");
    double saved_at = clock_seconds();
    SHELL("echo >>scene.yaml");
    await_shell("test $(grep -c loading log) -ge 2");
    end_shell(watcher, SIGTERM);
    // However slow the machine is, the loading fell between the save and now.
    double since_the_save = clock_seconds() - saved_at;
    double loading = atof(SHELL("grep -oP '[0-9.]+(?= ms loading)' log | tail -1").out) / 1000;
    cr_assert_leq(loading, since_the_save);
}

Test(editing, the_preview_shows_errors_as_text_and_loads_the_last_good_player)
{
    pid_t watcher = start_shell("exec tempera watch scene.yaml --preview live 2>log");
    await_shell("test -e live/state.js");
    // In one step, or the watch might stop at the error of an empty file.
    SHELL("echo '<b>é</b></script>: 1' >saved; mv saved scene.yaml");
    await_shell("grep -q 'failed: true' live/state.js");
    end_shell(watcher, SIGTERM);
    const char *page = browse(
        "live/index.html", "addEventListener('message', () => document.title = 'it ' + 'plays')");
    ASSERT_HOLDS(page, "&lt;b&gt;é&lt;/b&gt;&lt;/script&gt;");
    ASSERT_HOLDS(page, "class=\"failed\"");
    ASSERT_HOLDS(page, "it plays");
    ASSERT_HOLDS(page, "<p id=\"stopped\" role=\"status\">");
    SHELL("test ! -e live/pulse.js");
}

Test(editing, the_preview_never_blanks_keeps_its_frame_and_notices_a_killed_watch)
{
    pid_t watcher = start_shell("exec tempera watch scene.yaml --preview live 2>log");
    await_shell("test -e live/state.js -a -e live/pulse.js");
    end_shell(watcher, SIGKILL);
    const char *page = browse(
        "live/index.html",
        "const until = async (test) => { while (!test()) await new Promise((go) => setTimeout(go, "
        "5)); };\n"
        "const visible = () => document.querySelectorAll('iframe:not(.loading)');\n"
        "(async () => {\n"
        "  await until(() => shown && lastBeat);\n"
        "  if (!name) {\n"
        "    location.hash = 'frame=3';\n"
        "    await until(() => loading);\n"
        "    await until(() => !loading);\n"
        "    shown.contentWindow.location.replace(shown.src.replace('frame=3', 'frame=7'));\n"
        "    await until(() => place == '#frame=7');\n"
        "    const old = shown, counts = new Set();\n"
        "    new MutationObserver(() => counts.add(visible().length))\n"
        "        .observe(document.body, {subtree: true, childList: true, attributes: true});\n"
        "    version = 1; // The next poll then looks like a save.\n"
        "    await until(() => shown != old);\n"
        "    name = `${[...counts]} ${place}`;\n"
        "    return location.reload();\n"
        "  }\n"
        "  const was_hidden = byId('stopped').hidden;\n"
        "  await until(() => !byId('stopped').hidden);\n"
        "  document.title = `${name} ${place} ${was_hidden}`;\n"
        "})();");
    ASSERT_HOLDS(page, "<title>1 #frame=7 #frame=7 true<");
}

Test(editing, the_preview_replaces_no_page_of_the_users)
{
    expect_shell(2,
                 "mkdir site; echo mine >site/index.html; tempera watch scene.yaml --preview site");
    cr_assert_str_eq(SHELL("cat site/*").out, "mine\n");
}
