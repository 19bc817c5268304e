#include "tests/support/program.h"

TestSuite(html, .init = enter_sample_folder);

Test(html, the_page_plays_steps_and_scrubs_by_keyboard)
{
    SHELL("echo 'title: \"</title><b>&\\\"\"' >>scene.yaml; tempera render scene.yaml -o a.html");
    const char *page = browse(
        "a.html",
        "const seen = [], canvas = document.querySelector('canvas');\n"
        "const scrub = document.getElementById('scrub'), play = document.getElementById('play');\n"
        "const press = (key, shiftKey) => dispatchEvent(new KeyboardEvent('keydown', {key, "
        "shiftKey}));\n"
        "(async () => {\n"
        "  for (const act of [() => press('End'), () => press('ArrowLeft'), () => press('Home'),\n"
        "      () => press('ArrowRight', true), () => document.getElementById('back').click(),\n"
        "      () => { scrub.value = 4; scrub.dispatchEvent(new Event('input')); }]) {\n"
        "    act();\n"
        "    while (canvas.dataset.shown !== scrub.value) await new Promise((go) => setTimeout(go, "
        "1));\n"
        "    seen.push(canvas.dataset.shown);\n"
        "  }\n"
        "  seen.push(canvas.getContext('2d').getImageData(28, 14, 1, 1).data);\n"
        "  for (const key of '  ') press(key), seen.push(play.getAttribute('aria-label'));\n"
        "  document.body.dataset.seen = seen.join(' ');\n"
        "})();");
    ASSERT_HOLDS(page, "data-seen=\"11 10 0 10 9 4 47,111,222,255 Pause Play\"");
    ASSERT_HOLDS(page, "<title>&lt;/title&gt;&lt;b&gt;&amp;\"</title>");
}

/// A frame cannot be looked into from outside, so it reports in a text.
#define TITLE_FROM_MESSAGES "onmessage = ({data}) => { if (data.length) document.title = data; }"

/// In a frame, Back loads the page afresh, and the browser fills its form in again.
Test(html, the_page_follows_its_fragment_and_back_restores_the_slider)
{
    write_text("host.html", "<iframe src=a.html></iframe>");
    write_text("away.html", "<script>onload = () => setTimeout(() => history.back(), 50)</script>");
    write_text("steps.js",
               "const canvas = document.querySelector('canvas'), scrub = "
               "document.querySelector('input');\n"
               "const wait = (time) => new Promise((go) => setTimeout(go, time));\n"
               "const note = async (frame) => {\n"
               "  while (canvas.dataset.shown != frame) await wait(10);\n"
               "  await wait(200);\n"
               "  name += `${canvas.dataset.shown}=${scrub.value} `;\n"
               "};\n"
               "onpageshow = async () => {\n"
               "  if (name) return await note(5), parent.postMessage(name, '*');\n"
               "  await wait(10);\n"
               "  location.hash = 'frame=3', await note(3);\n"
               "  scrub.value = 5, scrub.dispatchEvent(new Event('input')), await note(5);\n"
               "  location.hash = 'frame=9', await note(9);\n"
               "  history.back(), await note(5);\n"
               "  location = 'away.html';\n"
               "};");
    SHELL("tempera render scene.yaml -o a.html; echo '<script src=steps.js></script>' >>a.html");
    ASSERT_HOLDS(browse("host.html", TITLE_FROM_MESSAGES), "<title>3=3 5=5 9=9 5=5 5=5");
}

Test(html, on_a_phone_the_scrubber_has_a_row_of_its_own)
{
    SHELL("tempera render scene.yaml -o a.html; "
          "echo '<iframe src=a.html width=360 height=640></iframe>' >phone.html");
    SHELL("echo '<script>const box = (id) => document.getElementById(id).getBoundingClientRect();"
          "onload = () => parent.postMessage(`${box(\"scrub\").width} "
          "${box(\"scrub\").bottom <= box(\"play\").top}`, \"*\")</script>' >>a.html");
    ASSERT_HOLDS(browse("phone.html", TITLE_FROM_MESSAGES), "<title>328 true<");
}
