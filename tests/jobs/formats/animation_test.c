// APNG and GIF.
#include <gif_lib.h>

#include "tests/jobs/formats/read_back.h"

TestSuite(animation, .init = enter_sample_folder);

Test(animation, apng_is_exact_over_any_background)
{
    const char *const papers[] = {"white", "none", "'#00ff0080'"};
    for (size_t i = 0; i < COUNT_OF(papers); i++) {
        frames drawn =
            frames_of(SHELL("tempera render scene.yaml --set paper=%s -o a.apng -o -", papers[i]));
        cr_assert_eq(mean_error(drawn, decode("-i a.apng", "")), 0, "%s", papers[i]);
    }
}

static uint32_t big_endian(const uint8_t *bytes, int size)
{
    return size ? big_endian(bytes, size - 1) << 8 | bytes[size - 1] : 0;
}

Test(animation, apng_stores_changes_in_order_and_lasts_as_long_as_the_scene)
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

Test(animation, gif_delays_add_up_and_loops_count)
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

Test(animation, a_fast_animation_leaves_frames_out_and_plays_in_true_time)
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

Test(animation, gif_keeps_flat_colours_and_does_not_shimmer)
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

Test(animation, a_transparent_gif_leaves_no_trail)
{
    frames drawn = render("--set paper=none -o a.gif"), shown = decode("-i a.gif", "");
    cr_assert_eq(drawn.size, shown.size);
    for (size_t i = 3; i < drawn.size; i += 4)
        cr_assert_eq(shown.bytes[i], drawn.bytes[i] >= 128 ? 255 : 0, "pixel %zu", i / 4);
}

Test(animation, animations_are_the_same_on_any_number_of_threads)
{
    SHELL("for j in 1 5; do tempera render scene.yaml -j$j -o $j/a.gif -o $j/a.apng -o $j/a.html "
          "-o $j/a.mp4 --contact-sheet $j/contact.png --sprite-sheet $j/sprites.png; done; "
          "diff -r 1 5");
}
