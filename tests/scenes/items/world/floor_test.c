#include "base/color.h"
#include "tests/support/front_view.h"

/// From 30 degrees above, in parallel rays. A point is then 10 (y cos 30 - z sin 30) pixels up.
#define RAISED_VIEW                                                                      \
    "size: [100, 100]\nbackground: transparent\nlight: none\n"                           \
    "camera: {azimuth: 0, elevation: 30, look_at: [0, 0, 0], projection: orthographic, " \
    "height: 10}\n"

/// The height of a red floor that is 2 deep, by the middle of its picture in the leftmost columns.
static double floor_height(int32_t frame)
{
    double sum = 0, moment = 0;
    for (int y = 0; y < 100; y++) {
        double alpha = color_alpha(scene_pixel(frame, 8, y));
        sum += alpha;
        moment += alpha * (49.5 - y);
    }
    cr_assert_float_eq(sum / 255, 10, 0.1);
    return moment / sum / 10 / 0.8660254;
}

#define STRIP "floor: {size: [9, 2], fill: red}"

Test(floor, lies_at_the_lowest_point_of_any_frame)
{
    LOAD_SCENE(RAISED_VIEW "frames: 3\nworld: [" STRIP ", box: {at: [0, -2 * (frame == 1), 0]}]");
    cr_assert_float_eq(floor_height(0), -2.5, 0.01);
    cr_assert_float_eq(floor_height(2), -2.5, 0.01);
}

Test(floor, touches_curved_things_and_large_meshes_that_are_turned)
{
    LOAD_SCENE(RAISED_VIEW "world: [sphere: {radius: 2, rotate: {z: 11}}, " STRIP "]");
    cr_assert_float_eq(floor_height(0), -2, 0.02);
    LOAD_SCENE(RAISED_VIEW "world: [sphere: {radius: 2, sides: 128, rotate: {z: 40}}, " STRIP "]");
    cr_assert_float_eq(floor_height(0), -2, 0.01);
}

Test(floor, is_where_at_puts_it)
{
    LOAD_SCENE(RAISED_VIEW "world: [box: {}, floor: {size: [9, 2], fill: red, at: [0, -3, 0]}]");
    cr_assert_float_eq(floor_height(0), -3, 0.01);
}

Test(floor, without_a_size_fills_the_picture_up_to_the_horizon)
{
    LOAD_SCENE("size: [100, 100]\nbackground: transparent\nlight: none\n"
               "camera: {at: [0, 1, 10], look_at: [0, 1, 0]}\n"
               "world: [floor: {fill: red, at: [0, 0, 0]}]");
    cr_assert_float_eq(scene_coverage(0), 5000, 30);
    LOAD_SCENE(RAISED_VIEW "world: [floor: {fill: red}]");
    cr_assert_float_eq(scene_coverage(0), 10000, 0.01);
}

Test(floor, is_under_a_face_that_lies_on_it_and_follows_the_cameras_up)
{
    LOAD_SCENE("size: [100, 100]\nlight: none\ncamera: {up: [0, 0, 1]}\n"
               "world: [face: {points: [[-1, -1, 5], [1, -1, 5], [1, 1, 5], [-1, 1, 5]], "
               "fill: blue}, floor: {fill: red}]");
    ASSERT_COLOR(0, 0, 0xFF0000FF);
    ASSERT_COLOR(-4.9, 4.9, RED);
    ASSERT_COLOR(4.9, -4.9, RED);
}

Test(floor, can_show_only_its_shadows_on_a_transparent_background)
{
    LOAD_SCENE(
        "size: [100, 100]\nbackground: transparent\nlight: {from: [-1, 1, 0], shadows: true}\n"
        "camera: {azimuth: 0, elevation: 90, look_at: [0, 0, 0], projection: orthographic, "
        "height: 10}\n"
        "world: [box: {size: 2}, floor: {show: shadows, fill: '#00000080'}]");
    // The box covers 400 pixels, and its shadow as many, at half strength.
    cr_assert_float_eq(scene_coverage(0), 600, 6);
    ASSERT_COLOR(2, 0, 0x80000000);
    ASSERT_COLOR(-2, 0, 0);
}

Test(floor, makes_the_default_light_cast_shadows)
{
    LOAD_SCENE("size: [100, 100]\nbackground: transparent\ncamera: {at: [0, 3, 6]}\n"
               "world: [sphere: {}]");
    double alone = scene_coverage(0);
    LOAD_SCENE("size: [100, 100]\nbackground: transparent\ncamera: {at: [0, 3, 6]}\n"
               "world: [sphere: {}, floor: {show: shadows}]");
    cr_assert_gt(scene_coverage(0), alone + 30);
}

#define SHADOWED_POST(light)                                       \
    "size: [100, 100]\nbackground: transparent\nframes: 4\n" light \
    "camera: {azimuth: 90 * frame}\nworld: [box: {size: [1, 2, 1]}, floor: {show: shadows}]"

Test(floor, keeps_its_shadows_in_an_automatic_camera)
{
    const char *scenes[] = {SHADOWED_POST(""),
                            SHADOWED_POST("light: {from: [-1.5, 1, 0], shadows: true}\n"),
                            SHADOWED_POST("light: {at: [-2, 3, 1], shadows: true}\n")};
    for (int32_t i = 0; i < 3 * 4; i++) {
        LOAD_SCENE(scenes[i / 4]);
        for (int at = 0; at < 100; at++)
            cr_assert_eq(scene_pixel(i % 4, at, 0) | scene_pixel(i % 4, at, 99) |
                             scene_pixel(i % 4, 0, at) | scene_pixel(i % 4, 99, at),
                         0, "picture %d", i);
    }
}

Test(floor, stays_dark_under_the_light_text_of_a_dark_scene)
{
    LOAD_SCENE("{size: [20, 20], theme: dark, light: none, world: [floor: {}]}");
    int green = color_green(scene_pixel(0, 10, 18));
    cr_assert(green > 0x28 && green < 0x60, "%d", green);
    LOAD_SCENE("{size: [20, 20], light: none, world: [floor: {}]}");
    cr_assert_gt(color_green(scene_pixel(0, 10, 18)), 0xE0);
}
