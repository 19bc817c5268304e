// The light, the sorts, their visualization and the framing.
#include <stdio.h>

#include "tests/support/front_view.h"

#define SQUARE "face: {points: [[-2, -2, 0], [2, -2, 0], [2, 2, 0], [-2, 2, 0]], "
#define CROSS SQUARE "rotate: {y: 45}, fill: red}, " SQUARE "rotate: {y: -45}, fill: blue}"
#define STEPS                                                                          \
    SQUARE "at: [2, 0, 2], fill: blue}, " SQUARE "at: [-2, 0, 0], fill: red}, " SQUARE \
           "at: [0, 2, 1], fill: lime}"

Test(light, a_fixed_one_follows_its_formula_on_the_viewers_side)
{
    // The normals are (0.6, 0, 0.8), and the light's direction is x: 0.2 + 0.8 * 0.6 = 0.68.
    LOAD_SCENE(FRONT_CAMERA
               "light: {from: [5, 0, 0], ambient: 0.2}\n"
               "defaults: {face: {fill: \"#c86400\"}}\nworld:\n"
               "- face: {points: [[0, 0, 0], [4, 0, -3], [0, 2, 0]]}\n"
               "- face: {points: [[0, 0, 0], [0, 2, 0], [1, 0, -3]], scale: [4, -1, 1]}\n"
               "- face: {points: [[0, 0, 0], [-4, 0, -3], [0, 2, 0]]}\n"
               "- face: {points: [[0, 0, 0], [-4, 0, -3], [0, -2, 0]], lit: false}\n");
    ASSERT_COLOR(1, 0.5, 0xFF884400);
    ASSERT_COLOR(1, -0.5, 0xFF884400);
    ASSERT_COLOR(-1, 0.5, 0xFF281400);
    ASSERT_COLOR(-1, -0.5, 0xFFC86400);
}

Test(light, the_default_one_tells_apart_the_sides_of_a_box)
{
    LOAD_SCENE(FRONT_CAMERA "world: [box: {size: 5, rotate: {y: 45, x: 35}, fill: gray}]");
    cr_assert_gt(color_at(0, 2), color_at(-2, -1));
    cr_assert_gt(color_at(-2, -1), color_at(2, -1));
}

Test(sort, centroid_paints_whole_faces_and_exact_cuts_them)
{
    LOAD_SCENE(FRONT_VIEW(CROSS));
    ASSERT_COLOR(-1, 0, 0xFFFF0000);
    ASSERT_COLOR(1, 0, 0xFF0000FF);
    LOAD_SCENE(FRONT_VIEW(CROSS) "sort: centroid");
    ASSERT_COLOR(-1, 0, 0xFF0000FF);
    ASSERT_COLOR(1, 0, 0xFF0000FF);
}

Test(sort, a_cut_has_no_outline_unless_it_is_asked_for)
{
    LOAD_SCENE(FRONT_VIEW("group: {stroke: lime, items: [" CROSS "]}"));
    cr_assert_eq((color_at(-0.05, 0) | color_at(0.05, 0)) & 0xFF00FF00, 0xFF000000);
    LOAD_SCENE(FRONT_VIEW(CROSS) "sort: {cuts: lime}");
    cr_assert_gt(color_at(0.05, 0) & 0xFF00, 0x8000);
    ASSERT_COLOR(1, 0, 0xFF0000FF);
}

Test(sort, paints_only_the_first_faces_and_fades_in_the_next)
{
    LOAD_SCENE(FRONT_VIEW(STEPS) "frames: 4\nsort: {first: 1.5 + frame / 2}");
    ASSERT_COLOR(-3, 0, 0xFFFF0000);
    ASSERT_COLOR(0, 3, 0x8000FF00);
    ASSERT_COLOR(3, 0, 0);
    cr_assert_eq(scene_pixel(3, 80, 50), 0xFF0000FF);
    ASSERT_AREA(STEPS, 4000);
}

Test(sort, numbers_the_faces_at_their_centres)
{
    LOAD_SCENE(FRONT_VIEW(SQUARE "at: [2, 0, 0], fill: black}") "sort: {numbers: true}");
    int light = 0;
    for (int i = 0; i < 100 * 100; i++) {
        if ((scene_pixel(0, i % 100, i / 100) & 0xFF) > 128) {
            cr_assert(abs(i % 100 - 70) < 8 && abs(i / 100 - 50) < 8);
            light++;
        }
    }
    cr_assert_gt(light, 20);
}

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

/// With z up and no azimuth, x runs right and y away, as on a drawing board.
Test(camera, orbits_about_its_up)
{
    LOAD_SCENE("size: [100, 100]\nframes: 2\nbackground: transparent\n"
               "camera: {up: [0, 0, 1], azimuth: 90 * frame, elevation: 0, look_at: [0, 0, 0], "
               "projection: orthographic, height: 10}\n"
               "world: [dot: {at: [3, 0, 1], fill: red}, dot: {at: [0, 2, -1], fill: blue}]");
    cr_assert_eq(scene_pixel(0, 80, 40), 0xFFFF0000);
    cr_assert_eq(scene_pixel(0, 50, 60), 0xFF0000FF);
    cr_assert_eq(scene_pixel(1, 50, 40), 0xFFFF0000);
    cr_assert_eq(scene_pixel(1, 70, 60), 0xFF0000FF);
}
