#include "tests/support/scenes.h"

/// The fewest pixels between anything painted and a side of the picture, in all frames.
static int least_margin(int frames)
{
    int least = 100;
    for (int i = 0; i < frames * 120 * 80; i++) {
        int x = i % 120, y = i / 120 % 80;
        int across = x < 60 ? x : 119 - x, down = y < 40 ? y : 79 - y;
        int margin = across < down ? across : down;
        if (margin < least && scene_pixel(i / (120 * 80), x, y))
            least = margin;
    }
    return least;
}

Test(framing, keeps_every_frame_within_the_picture_and_fills_it)
{
    static const char *const worlds[] = {
        "box: {size: [3, 1, 2], rotate: {z: 47 * frame}, at: [frame, 100, 0]}",
        "sphere: {radius: 1e-6}",
        "torus: {radius: 1e6, rotate: {x: 30 * frame}}",
        "surface: {y: x * z * frame, steps: 6}",
        "surface: {y: x * z, steps: 50}",
        "box: {}, label: {text: word, size: 12, at: [3, 0, 0], align: left}",
        "curve: {point: [cos(u), u * frame / 9, sin(u)], u: [0, 7]}",
        "axes: {text_size: 8}"};
    static const char *const cameras[] = {"{}", "{projection: orthographic}",
                                          "{azimuth: 60 * frame, fov: 70}"};
    for (size_t i = 0; i < 3 * COUNT_OF(worlds); i++) {
        const char *text = format_text(
            "size: [120, 80]\nframes: 6\nbackground: transparent\ncamera: %s\nworld: [%s]",
            cameras[i % 3], worlds[i / 3]);
        LOAD_SCENE(text);
        int margin = least_margin(6);
        cr_expect(margin >= 1 && margin <= 12, "a margin of %d in %s", margin, text);
    }
}

#define SMALL_STAGE "size: [120, 80]\nbackground: transparent\n"

Test(framing, keeps_a_label_that_is_over_half_as_wide_as_the_picture)
{
    static const char *const cameras[] = {"{}", "{projection: orthographic}", "{fov: 80}",
                                          "{azimuth: 60 * frame}"};
    static const char *const labels[] = {"at: [0.5, 0.5, -0.5], align: left",
                                         "at: [-0.5, 0, 2], align: right",
                                         "at: [0, 1, -3], offset: [0, -40]"};
    for (size_t i = 0; i < 12; i++) {
        const char *text =
            format_text(SMALL_STAGE "frames: 6\ncamera: %s\n"
                                    "world: [box: {}, label: {text: a longer word, size: 10, %s}]",
                        cameras[i % 4], labels[i / 4]);
        LOAD_SCENE(text);
        int margin = least_margin(6);
        cr_expect(margin >= 1 && margin <= 12, "a margin of %d in %s", margin, text);
    }
}

Test(framing, keeps_the_names_of_axes_that_are_far_from_the_origin)
{
    LOAD_SCENE(SMALL_STAGE "world: [axes: {x: [300, 350], y: [300, 350], z: [300, 350], ticks: 0, "
                           "text_size: 6, labels: [distance, height, depth]}]");
    cr_assert_geq(least_margin(1), 1);
}

Test(framing, of_a_long_film_keeps_what_strays_for_one_frame)
{
    LOAD_SCENE(SMALL_STAGE "frames: 20000\nlight: none\n"
                           "world: [box: {at: [9 * (frame == 12345), 0, 0], fill: red}]");
    cr_assert_gt(scene_count(12345, RED), 20);
}

Test(framing, of_a_long_film_keeps_a_costly_item_that_is_brief)
{
    LOAD_SCENE(SMALL_STAGE
               "fps: 1\nframes: 100000\nlight: none\nworld: [box: {}, "
               "torus: {at: [9, 0, 0], sides: 40, fill: red, start: 777, duration: 2}]");
    cr_assert_gt(scene_count(777, RED), 20);
}

Test(framing, is_done_once_for_the_whole_animation)
{
    LOAD_SCENE("size: [60, 40]\nframes: 11\nbackground: transparent\n"
               "camera: {projection: orthographic, azimuth: 0, elevation: 0}\n"
               "world: [box: {at: [frame, 0, 0]}]");
    double first = scene_coverage(0);
    cr_assert_gt(first, 12); // The 11 units of its path span most of the width.
    for (int32_t frame = 1; frame < 11; frame++)
        cr_assert_float_eq(scene_coverage(frame), first, 0.5);
}
