// Sizes on paper, resolution and cropping.
#include <criterion/criterion.h>

#include "tests/support/program.h"
#include "tests/support/scenes.h"

static void expect_size(const tempera_scene *scene, int32_t width, int32_t height)
{
    cr_expect(tempera_scene_width(scene) == width && tempera_scene_height(scene) == height,
              "%d by %d, not %d by %d", tempera_scene_width(scene), tempera_scene_height(scene),
              width, height);
}

Test(paper, a_size_has_units_and_is_rounded_only_at_the_end)
{
    expect_size(LOAD_SCENE("size: [2in + 36pt, 2.54cm]"), 240, 96);
    // 85 / 25.4 * 600 is 2007.9, and 321 pixels would give 2006.
    expect_size(LOAD_SCENE("size: [85mm, 1in]", .dpi = 600), 2008, 600);
    expect_size(LOAD_SCENE("size: [1in, 1in]", .dpi = 100, .scale = 2), 200, 200);
}

Test(paper, cropping_keeps_all_that_any_frame_paints)
{
#define MOVING \
    "background: transparent\nframes: 3\noverlay: [rect: {at: [50 + 10 * frame, 40], size: 20}]"
    expect_size(LOAD_SCENE(MOVING, .crop = true), 40, 20);
    cr_assert(scene_coverage(2) == 400 && scene_pixel(0, 0, 0) && !scene_pixel(0, 20, 0));
    expect_size(LOAD_SCENE("crop: 5\n" MOVING, .scale = 2), 100, 60);
    expect_size(LOAD_SCENE("crop: false\n" MOVING), 1280, 720);
    expect_size(LOAD_SCENE("crop: true\nbackground: {gradient: magma}"), 1280, 720);
    // The mitres of a diamond stand out by 5 sqrt(2), to 27.07 from its middle.
    expect_size(
        LOAD_SCENE("crop: true\noverlay: [polygon: {at: [50, 50], stroke: red, stroke_width: 10, "
                   "points: [[20, 0], [0, 20], [-20, 0], [0, -20]]}]"),
        56, 56);
}

Test(paper, a_cropped_world_is_whole)
{
#define WORLD "size: [9000, 90]\nbackground: transparent\nworld: [box: {}]"
    LOAD_SCENE(WORLD);
    double whole = scene_coverage(0);
    cr_assert_lt(tempera_scene_width(LOAD_SCENE(WORLD, .crop = true)), 100);
    cr_assert_float_eq(scene_coverage(0), whole, 1);
}

Test(paper, files_record_their_size_on_paper, .init = enter_scratch_folder)
{
    write_text("a.yaml", "size: [85mm, 1in]");
    SHELL("tempera render a.yaml --dpi 300 -o a.png -o a.jpg -o a.bmp -o a.apng -o a.svg -o a.pdf");
    ASSERT_HOLDS(SHELL("pdfinfo a.pdf").out, "240.945 x 72 pts");
    ASSERT_HOLDS(read_bytes("a.svg", NULL), "width=\"321.2598\" height=\"96\"");
    // 300 to the inch is 0x12C, and 11811 to the metre 0x2E23.
    const struct {
        const char *path, *bytes;
        size_t size;
    } cases[] = {{"a.png", "pHYs\0\0\x2E\x23\0\0\x2E\x23\1", 13},
                 {"a.apng", "pHYs\0\0\x2E\x23\0\0\x2E\x23\1", 13},
                 {"a.jpg", "JFIF\0\1\1\1\1\x2C\1\x2C", 12},
                 {"a.bmp", "\x23\x2E\0\0\x23\x2E\0\0", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect(memmem(read_bytes(cases[i].path, NULL), 100, cases[i].bytes, cases[i].size), "%s",
                  cases[i].path);
}
