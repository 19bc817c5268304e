// ffmpeg and giflib read back what was written.
#include <gif_lib.h>
#include <stdint.h>
#include <stdlib.h>

#include "tests/support/program.h"

TestSuite(formats, .init = enter_sample_folder);

typedef struct {
    const uint8_t *bytes;
    size_t size;
} frames;

static frames frames_of(run_result result)
{
    return (frames){(const uint8_t *)result.out, result.out_size};
}

/// Also writes the outputs among `options`.
static frames render(const char *options)
{
    return frames_of(SHELL("tempera render scene.yaml -o - %s", options));
}

static frames decode(const char *input, const char *filter)
{
    return frames_of(SHELL("ffmpeg -v error -xerror %s -vsync passthrough -vf format=rgba%s "
                           "-f rawvideo -",
                           input, filter));
}

static double mean_error(frames a, frames b)
{
    cr_assert_eq(a.size, b.size, "%zu bytes, and %zu", a.size, b.size);
    double sum = 0;
    for (size_t i = 0; i < a.size; i++)
        sum += a.bytes[i | 3] || b.bytes[i | 3] ? abs(a.bytes[i] - b.bytes[i]) : 0;
    return sum / (double)a.size;
}

static uint32_t big_endian(const uint8_t *bytes, int size)
{
    return size ? big_endian(bytes, size - 1) << 8 | bytes[size - 1] : 0;
}

Test(formats, stills_hold_the_frame)
{
    frames drawn = render("--frames 5 -o a.png -o a.bmp -o a.TGA -o a.jpg");
    cr_assert_eq(drawn.size, SAMPLE_FRAME_SIZE);
    cr_assert_eq(mean_error(drawn, decode("-i a.png", "")), 0);
    cr_assert_eq(mean_error(drawn, decode("-i a.bmp", "")), 0);
    cr_assert_eq(mean_error(drawn, decode("-i a.TGA", "")), 0);
    cr_assert_lt(mean_error(drawn, decode("-i a.jpg", "")), 2);
    SHELL("grep -qa sRGB a.png; ! grep -qaE 'tIME|tEXt' a.png");
}

Test(formats, stills_keep_transparency_or_show_it_as_white)
{
    frames drawn = render("--frames 5 --set paper=none -o a.bmp -o a.tga -o a.jpg");
    cr_assert_eq(mean_error(drawn, decode("-i a.bmp", "")), 0);
    cr_assert_eq(mean_error(drawn, decode("-i a.tga", "")), 0);
    cr_assert_lt(mean_error(render("--frames 5 --set paper=white"), decode("-i a.jpg", "")), 2);
}

Test(formats, small_files_are_smaller_and_the_same_picture)
{
    frames drawn = render("--frames 5 --scale 8 -o fast.png");
    render("--frames 5 --scale 8 --small -o small.png");
    cr_assert_eq(mean_error(drawn, decode("-i small.png", "")), 0);
    SHELL("test $(wc -c <small.png) -lt $(wc -c <fast.png)");
}

Test(formats, apng_is_exact_over_any_background)
{
    const char *const papers[] = {"white", "none", "'#00ff0080'"};
    for (size_t i = 0; i < COUNT_OF(papers); i++) {
        frames drawn =
            frames_of(SHELL("tempera render scene.yaml --set paper=%s -o a.apng -o -", papers[i]));
        cr_assert_eq(mean_error(drawn, decode("-i a.apng", "")), 0, "%s", papers[i]);
    }
}

Test(formats, apng_stores_changes_in_order_and_lasts_as_long_as_the_scene)
{
    render("-o a.apng --loop 3 --pause 250ms");
    size_t size;
    const uint8_t *file = (const uint8_t *)read_bytes("a.apng", &size);
    uint32_t sequence = 0, count = 0;
    double seconds = 0;
    for (const uint8_t *chunk = file + 8; chunk < file + size; chunk += 12 + big_endian(chunk, 4)) {
        const uint8_t *name = chunk + 4, *data = chunk + 8;
        if (memcmp(name, "acTL", 4) == 0)
            cr_assert(!count && big_endian(data, 4) == SAMPLE_FRAMES &&
                      big_endian(data + 4, 4) == 3);
        if (memcmp(name, "fcTL", 4) == 0 || memcmp(name, "fdAT", 4) == 0)
            cr_assert_eq(big_endian(data, 4), sequence++);
        if (memcmp(name, "fcTL", 4) != 0)
            continue;
        // The disc is 18 pixels wide, and moves by 3.
        cr_assert_leq(big_endian(data + 4, 4), count++ ? 23 : SAMPLE_WIDTH);
        seconds += (double)big_endian(data + 20, 2) / big_endian(data + 22, 2);
    }
    cr_assert_eq(count, SAMPLE_FRAMES);
    cr_assert_float_eq(seconds, 12.0 / 36 + 0.25, 1e-9);
}

typedef struct {
    int count, hundredths;
    int repeats; ///< -1 if it has no loop block.
} gif_timing;

static gif_timing read_gif_timing(const char *path)
{
    int error;
    GifFileType *file = DGifOpenFileName(path, &error);
    cr_assert(file && DGifSlurp(file) == GIF_OK);
    gif_timing timing = {file->ImageCount, 0, -1};
    const ExtensionBlock *first = file->SavedImages[0].ExtensionBlocks;
    if (first->Function == APPLICATION_EXT_FUNC_CODE)
        timing.repeats = first[1].Bytes[1] | first[1].Bytes[2] << 8;
    for (int i = 0; i < file->ImageCount; i++) {
        GraphicsControlBlock control;
        cr_assert_eq(DGifSavedExtensionToGCB(file, i, &control), GIF_OK);
        cr_assert_geq(control.DelayTime, 2);
        timing.hundredths += control.DelayTime;
    }
    DGifCloseFile(file, &error);
    return timing;
}

Test(formats, gif_delays_add_up_and_loops_count)
{
    const struct {
        const char *options;
        gif_timing expected;
    } cases[] = {
        {"--set length=36", {36, 100, 0}},
        {"--set length=36 --every 5 --loop 1", {8, 100, -1}},
        {"--set length=18 --pause 2s --loop 300", {18, 250, 299}},
        {"--frames 3", {1, 3, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SHELL("tempera render scene.yaml -o a.gif %s", cases[i].options);
        gif_timing found = read_gif_timing("a.gif");
        cr_assert_arr_eq(&found, &cases[i].expected, sizeof found, "%s", cases[i].options);
    }
    ASSERT_HOLDS(
        expect_shell(2, "sed s/36/0.01/ scene.yaml | tempera render - -o a.gif --every 7").err,
        "limit");
}

Test(formats, a_fast_animation_leaves_frames_out_and_plays_in_true_time)
{
    SHELL("sed -i s/36/120/ scene.yaml");
    frames drawn = render("-j3 -o a.gif -o a.apng"), shown = decode("-i a.apng", "");
    gif_timing found = read_gif_timing("a.gif");
    cr_assert(found.count == 5 && found.hundredths == 10);
    // A frame every 1/90 s, the nearest of those at 120 fps; and the last.
    const size_t kept[] = {0, 1, 3, 4, 5, 7, 8, 9, 11};
    cr_assert_eq(shown.size, COUNT_OF(kept) * SAMPLE_FRAME_SIZE);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        cr_assert_arr_eq(shown.bytes + i * SAMPLE_FRAME_SIZE,
                         drawn.bytes + kept[i] * SAMPLE_FRAME_SIZE, SAMPLE_FRAME_SIZE);
    SHELL("tempera render scene.yaml --frames 0-1 -o a.gif");
    found = read_gif_timing("a.gif");
    cr_assert(found.count == 1 && found.hundredths == 2);
}

/// Whether the 3 by 3 pixels around this one are alike.
static bool is_flat(const uint8_t *pixel, size_t stride)
{
    for (int i = 0; i < 9; i++)
        if (memcmp(pixel, pixel + (i / 3 - 1) * (ptrdiff_t)stride + (i % 3 - 1) * 4, 4) != 0)
            return false;
    return true;
}

Test(formats, gif_keeps_flat_colours_and_does_not_shimmer)
{
    // Thousands of edge colours, and 100 flat ones that differ by a single level.
    write_text("scene.yaml", "size: [200, 120]\nframes: 6\noverlay:\n"
                             "  - repeat: {count: 100, items: [circle: {radius: 9, at: [10 + 20 * "
                             "(i % 10), 6 + 12 * floor(i / 10)], fill: 'rgb(90 + i, 40, 200)'}]}\n"
                             "  - rect: {at: [20 + 30 * frame, 60], size: [50, 70], angle: 20, "
                             "fill: '#ffff0060'}\n");
    const size_t stride = 200 * 4, frame_size = 120 * stride;
    frames drawn = render("-o a.gif"), shown = decode("-i a.gif", "");
    cr_assert_lt(mean_error(drawn, shown), 1);
    for (size_t i = stride + 4; i < drawn.size - stride - 4; i += 4) {
        const uint8_t *truth = drawn.bytes + i, *pixel = shown.bytes + i;
        if (is_flat(truth, stride))
            cr_assert(memcmp(truth, pixel, 4) == 0, "flat pixel %zu", i / 4);
        else if (i >= frame_size && memcmp(truth, truth - frame_size, 4) == 0)
            cr_assert(memcmp(pixel, pixel - frame_size, 4) == 0 || memcmp(pixel, truth, 4) == 0,
                      "still pixel %zu", i / 4);
    }
}

Test(formats, a_transparent_gif_leaves_no_trail)
{
    frames drawn = render("--set paper=none -o a.gif"), shown = decode("-i a.gif", "");
    cr_assert_eq(drawn.size, shown.size);
    for (size_t i = 3; i < drawn.size; i += 4)
        cr_assert_eq(shown.bytes[i], drawn.bytes[i] >= 128 ? 255 : 0, "pixel %zu", i / 4);
}

Test(formats, animations_are_the_same_on_any_number_of_threads)
{
    SHELL("for j in 1 5; do tempera render scene.yaml -j$j -o $j/a.gif -o $j/a.apng -o $j/a.html "
          "-o $j/a.mp4 --contact-sheet $j/contact.png --sprite-sheet $j/sprites.png; done; "
          "diff -r 1 5");
}

Test(formats, video_is_padded_tagged_and_true_in_colour)
{
    frames drawn = render("-o './-it'\\''s $x:.mp4' -o a.webm");
    SHELL("mv ./-it* a.mp4");
    const char *const inputs[] = {"-i a.mp4", "-i a.webm"};
    for (size_t i = 0; i < 2; i++) {
        frames shown = decode(inputs[i], ",crop=63:41:0:0");
        cr_assert_lt(mean_error(drawn, shown), 3);
        size_t in_red = (30 * SAMPLE_WIDTH + 50) * 4;
        for (size_t channel = in_red; channel < in_red + 3; channel++)
            cr_assert_leq(abs(drawn.bytes[channel] - shown.bytes[channel]), 4);
        cr_assert_str_eq(SHELL("ffprobe -v error %s -of csv=p=0 -show_entries "
                               "stream=width,height,pix_fmt,color_space,color_transfer,"
                               "color_primaries,color_range,r_frame_rate",
                               inputs[i])
                             .out,
                         "64,42,yuv420p,tv,bt709,iec61966-2-1,bt709,36/1\n");
    }
}

Test(formats, a_missing_or_dying_ffmpeg_is_status_3_and_leaves_no_file)
{
    const char *const fakes[][2] = {
        {"echo no such codec >&2; exit 1", "no such codec"},
        {"kill -9 $$", "signal 9"},
        {"/bin/cat >/dev/null", "made nothing"},
        {"/bin/cat >/dev/null; echo Error closing file >&2", "Error closing file"},
    };
    SHELL("mkdir bin video");
    const char *line = "PATH=$PWD/bin '%s' render scene.yaml -o video/a.mp4";
    ASSERT_HOLDS(expect_shell(3, line, program_path()).err, "needs ffmpeg");
    for (size_t i = 0; i < COUNT_OF(fakes); i++) {
        SHELL("printf '#!/bin/sh\\n%s\\n' >bin/ffmpeg; chmod +x bin/ffmpeg", fakes[i][0]);
        ASSERT_HOLDS(expect_shell(3, line, program_path()).err, fakes[i][1]);
    }
    expect_shell(3, ON_A_FULL_DISK "tempera render scene.yaml --scale 4 -o video/a.mp4");
    expect_shell(3, ON_A_FULL_DISK "tempera render scene.yaml --scale 4 -o video/a.webm");
    cr_assert_str_empty(SHELL("ls -A video").out);
}

Test(formats, mp4_falls_back_on_another_encoder_and_loses_no_frame)
{
    // An ffmpeg that lacks the encoders in $LACKS, and whose others are all libx264 underneath.
    write_text("ffmpeg",
               "#!/bin/bash\n"
               "for name in $LACKS; do if [[ \" $* \" = *\" $name \"* ]]; then\n"
               "  head -c 1000000 >/dev/null; echo \"Unknown encoder '$name'\" >&2; exit 1\n"
               "fi; done\n"
               "echo \"$*\" >used; exec $REAL \"${@/libopenh264/libx264}\"\n");
    const char *line = "chmod +x ffmpeg; REAL=$(command -v ffmpeg) PATH=$PWD:$PATH LACKS='%s' "
                       "tempera render scene.yaml --scale %d -o a.mp4";
    // The small film has been sent whole when ffmpeg fails, and the large one has not.
    for (int scale = 2; scale <= 10; scale += 8) {
        SHELL(line, "libx264", scale);
        ASSERT_HOLDS(read_bytes("used", NULL), "-c:v libopenh264 -b:v");
        cr_assert_lt(
            mean_error(render(scale == 2 ? "--scale 2" : "--scale 10"), decode("-i a.mp4", "")), 3);
    }
    ASSERT_HOLDS(expect_shell(3, line, "libx264 libopenh264 h264", 1).err, "install an ffmpeg");
}

Test(formats, a_notice_from_ffmpeg_is_no_failure)
{
    SHELL("mkdir bin; printf '#!/bin/sh\\necho no version information >&2; exec %%s \"$@\"' "
          "$(command -v ffmpeg) >bin/ffmpeg; chmod +x bin/ffmpeg; "
          "PATH=$PWD/bin:$PATH tempera render scene.yaml -o a.mp4; test -s a.mp4");
}

Test(formats, a_sprite_sheet_holds_the_chosen_frames_edge_to_edge)
{
    frames drawn = render("--every 2 --sprite-sheet a.png --columns 3");
    cr_assert_eq(mean_error(drawn, decode("-i a.png", ",untile=3x2")), 0);
}

Test(formats, a_contact_sheet_shows_each_frame_shrunk)
{
    render("--frames 0-3 --scale 8 --set ink=lime --contact-sheet a.png");
    frames sheet = decode("-i a.png", "");
    size_t lime = 0;
    for (size_t i = 0; i < sheet.size; i += 4)
        lime += memcmp(sheet.bytes + i, "\0\xFF\0", 3) == 0;
    double radius = 9 * 320.0 / SAMPLE_WIDTH;
    cr_assert_float_eq(lime / (4 * 3.1416 * radius * radius), 1, 0.05);
}

Test(formats, the_page_plays_steps_and_scrubs_by_keyboard)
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
Test(formats, the_page_follows_its_fragment_and_back_restores_the_slider)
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

Test(formats, on_a_phone_the_scrubber_has_a_row_of_its_own)
{
    SHELL("tempera render scene.yaml -o a.html; "
          "echo '<iframe src=a.html width=360 height=640></iframe>' >phone.html");
    SHELL("echo '<script>const box = (id) => document.getElementById(id).getBoundingClientRect();"
          "onload = () => parent.postMessage(`${box(\"scrub\").width} "
          "${box(\"scrub\").bottom <= box(\"play\").top}`, \"*\")</script>' >>a.html");
    ASSERT_HOLDS(browse("phone.html", TITLE_FROM_MESSAGES), "<title>328 true<");
}

Test(formats, an_option_that_no_output_heeds_is_named)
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
