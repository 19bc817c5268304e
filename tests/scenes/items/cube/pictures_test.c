// Pictures and logos. The oracle is the cube's own motion: the end of a move must look like the
// moment just before it, when the pieces are merely turned.
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/program.h"
#include "tests/support/scenes.h"

enum {
    SIDE = 120,
    BYTES = SIDE * SIDE * 4
};

#define STAGE "size: [120, 120]\nlight: none\n"
#define FROM_ABOVE \
    STAGE "camera: {at: [0, 9, 0], up: [0, 0, -1], projection: orthographic, height: 3}\n"
#define ALL_FACES "{U: q.png, R: q.png, F: q.png, D: q.png, L: q.png, B: q.png}"

/// Red, green, blue and clear quarters, from the top left and row by row.
static void write_quarters(void)
{
    enter_scratch_folder();
    write_text("q.yaml", "size: [48, 48]\nbackground: transparent\noverlay:\n"
                         "- rect: {at: [12, 12], size: 24, fill: red}\n"
                         "- rect: {at: [36, 12], size: 24, fill: lime}\n"
                         "- rect: {at: [12, 36], size: 24, fill: blue}\n");
    SHELL("tempera render q.yaml -o q.png");
}

TestSuite(cube_pictures, .init = write_quarters);

Test(cube_pictures, lie_upright_over_the_stickers_and_turn_with_their_face)
{
    LOAD_SCENE(FROM_ABOVE "frames: 2\nworld: [cube: {pictures: q.png, moves: U, step: frame}]");
    cr_assert_eq(scene_pixel(0, 20, 20), 0xFFFF0000);
    cr_assert_eq(scene_pixel(0, 68, 52), 0xFF00FF00);
    cr_assert_eq(scene_pixel(0, 20, 100), 0xFF0000FF);
    cr_assert_gt(scene_pixel(0, 100, 100), 0xFFF00000, "the white sticker shows through");
    cr_assert_eq(scene_pixel(1, 100, 20), 0xFFFF0000);
    cr_assert_eq(scene_pixel(1, 68, 52), 0xFFFF0000);
}

Test(cube_pictures, a_logo_lies_within_the_centre_and_turns_with_it)
{
    LOAD_SCENE(FROM_ABOVE "world: [cube: {logo: q.png, setup: U2, colors: {U: black}}]");
    cr_assert_eq(scene_pixel(0, 68, 68), 0xFFFF0000);
    cr_assert_eq(scene_pixel(0, 52, 52), 0xFF000000);
    cr_assert_eq(scene_pixel(0, 76, 60), 0xFF000000);
    cr_assert_eq(scene_pixel(0, 100, 100), 0xFF000000);
}

Test(cube_pictures, do_not_jump_when_a_move_ends)
{
    for (int layers = 3; layers <= 4; layers++) {
        const char *text = format_text(
            STAGE "frames: 16\ncamera: {at: [5, 6, 7]}\nworld: [cube: {pictures: " ALL_FACES
                  ", layers: %d, stickerless: true, scramble: 3, case: R x, "
                  "moves: \"U r F' x 2U' R2 z' f\", "
                  "step: floor(frame / 2) + 0.9999 + frame %% 2 / 10000}]",
            layers);
        LOAD_SCENE(text);
        for (int32_t frame = 0; frame < 16; frame += 2) {
            static uint8_t before[BYTES];
            memcpy(before, scene_pixels(frame), BYTES);
            const uint8_t *after = scene_pixels(frame + 1);
            int changed = 0;
            for (size_t i = 0; i < BYTES; i++)
                changed += abs(before[i] - after[i]) > 100;
            cr_expect_lt(changed, 10, "%d layers, move %d: %d", layers, frame / 2, changed);
        }
    }
}

Test(cube_pictures, are_left_off_masked_stickers_and_shown_in_the_plan)
{
    LOAD_SCENE(FROM_ABOVE "world: [cube: {pictures: q.png, mask: U0, mask_color: gray}]");
    cr_assert_eq(scene_pixel(0, 20, 20), 0xFF808080);
    LOAD_SCENE(FROM_ABOVE "world: [cube: {pictures: q.png, view: plan, setup: U}]");
    cr_assert_eq(scene_pixel(0, 100, 20), 0xFFFF0000);
}
