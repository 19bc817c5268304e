#include "tests/support/scenes.h"

/// With z up and no azimuth, x runs right and y away, as on a drawing board.
Test(viewpoint, the_camera_orbits_about_its_up)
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

Test(viewpoint, an_axis_names_a_direction_unless_a_var_has_its_name)
{
    static const char *const ways[] = {
        "camera: {up: -x}",
        "camera: {up: [-1, 0, 0]}",
        "vars: {z: [-1, 0, 0]}, camera: {up: z}",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *text =
            format_text("{size: [60, 60], %s, overlay: [text: {id: said, text: '{screen([-1, 0, "
                        "0]).x:.0f} {screen([-1, 0, 0]).y < 30}'}],"
                        "world: [sphere: {rotate: {axis: +y, angle: 0}}]}",
                        ways[i]);
        LOAD_SCENE(text);
        cr_expect_str_eq(scene_text("said", 0), "30 1", "%s", ways[i]);
    }
}
