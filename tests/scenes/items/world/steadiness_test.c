// No flicker. Nothing here moves by more than a sixth of a pixel a frame, so a pixel that changes
// by over half its range has jumped.
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/scenes.h"

enum {
    SIDE = 64,
    FRAMES = 480,
    HALF_RANGE = 128,
};

#define SQUARE "face: {points: [[-2, -2, 0], [2, -2, 0], [2, 2, 0], [-2, 2, 0]], "
#define ONE_PLANE SQUARE "fill: red}, " SQUARE "at: [1, 1, 0], fill: blue}"

/// The most pixels that jump at once, as the items tumble.
static int most_jumps(const char *sort, const char *items)
{
    const char *text =
        format_text("size: [%d, %d]\nframes: %d\nbackground: white\nsort: %s\n"
                    "camera: {at: [0, 0, 20], fov: 26}\n"
                    "world: [group: {rotate: {y: frame / 4 - 9, x: frame / 8 + 5}, items: [%s]}]",
                    SIDE, SIDE, FRAMES, sort, items);
    LOAD_SCENE(text);
    uint8_t before[SIDE * SIDE * 4];
    int most = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const uint8_t *now = scene_pixels(frame);
        int jumps = 0;
        for (size_t at = 0; frame && at < sizeof before; at += 4)
            jumps += abs(now[at] - before[at]) > HALF_RANGE ||
                     abs(now[at + 2] - before[at + 2]) > HALF_RANGE;
        most = jumps > most ? jumps : most;
        memcpy(before, now, sizeof before);
    }
    return most;
}

Test(steadiness, the_centroid_sort_does_flicker)
{
    cr_assert_gt(most_jumps("centroid", ONE_PLANE), 100);
}

Test(steadiness, faces_in_exact_order_never_jump)
{
    static const char *const worlds[] = {
        ONE_PLANE,
        SQUARE "rotate: {y: 45}, fill: red}, " SQUARE "at: [0, 0.4, 0.2], fill: blue}",
        SQUARE "fill: \"#ff0000e0\"}, box: {size: 3, fill: \"#0000ffe0\"}",
        SQUARE "fill: red}, line: {points: [[-2, 0, 0], [2, 1, 0]], stroke: blue}",
        "box: {size: 3, fill: red}, box: {size: [1, 3, 5], fill: blue}",
        "cube: {size: 4, moves: R U, move_time: 8s}",
        "sphere: {radius: 0.5 + 4 * progress, fill: red}"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        cr_expect_eq(most_jumps("exact", worlds[i]), 0, "%s", worlds[i]);
}

/// An edge of the first box runs across the top of the second, which hides both its faces. Where
/// outlines meet at a corner, a pixel or two may darken at once.
Test(steadiness, an_outline_in_another_faces_plane_stays_hidden_as_its_own_faces_turn)
{
    cr_assert_leq(most_jumps("exact", "group: {stroke: black, stroke_width: 1, fill: white, items: "
                                      "[box: {size: [3, 3, 3]}, box: {size: [2, 3, 5]}]}"),
                  2);
}

Test(steadiness, a_line_along_an_earlier_one_stays_on_top_as_they_turn)
{
    LOAD_SCENE(
        "{size: [60, 60], frames: 90, light: none, camera: {at: [6, -8, 5.5], up: z, fov: 26},"
        "world: [group: {rotate: {z: 4 * frame + 1}, items: ["
        "line: {points: [[0, 0.2, 0], [0, 1.2, 0]], stroke: blue, stroke_width: 2},"
        "line: {points: [[0, 0, 0], [0, 2, 0]], stroke: red, stroke_width: 6}]}]}");
    for (int32_t frame = 0; frame < 90; frame++)
        for (int32_t i = 0; i < 60 * 60; i++)
            if ((scene_pixel(frame, i % 60, i / 60) >> 16 & 0xFF) < 250)
                cr_assert_fail("blue shows in frame %d", frame);
}
