// Loading a cube as an item or as a figure, for the functions of scenes.h to look at.
#pragma once
#include "tests/support/scenes.h"

/// A unit is 20 px, the origin is at (150, 150), and the camera looks down z. Colours are as given.
#define HEAD_ON                                                                  \
    "size: [300, 300]\nlight: none\nbackground: transparent\n"                   \
    "camera: {at: [0, 0, 20], projection: orthographic, height: 15}\n"           \
    "defaults: {cube: {colors: 'white red lime yellow cyan blue', body: black, " \
    "mask_color: gray, arrow_color: magenta}}\n"

static inline const char *scene_of_cube(const char *keys)
{
    return format_text(HEAD_ON "world: [cube: {%s}]\n", keys);
}

/// Asserts that it draws no warning.
static inline void load_cube(const char *keys)
{
    LOAD_SCENE(scene_of_cube(keys));
    scene_pixels(0);
    cr_assert_str_empty(scene_messages(), "%s: %s", keys, scene_messages());
}

/// `options` are names and values in turn, then NULL.
static inline tempera_cube_figure figure_of(const char *const *options)
{
    tempera_cube_figure figure = {sizeof figure, options};
    while (options[2 * figure.option_count])
        figure.option_count++;
    return figure;
}

#define FIGURE(...) figure_of((const char *const[]){__VA_ARGS__, NULL})

/// Returns the first message, or "".
static inline const char *try_figure(tempera_cube_figure figure)
{
    tempera_report *report = empty_report();
    tempera_scene *scene;
    tempera_cube_figure_load(&figure, &scene, report);
    adopt_scene(scene);
    return message_of(report, 0);
}

#define TRY_FIGURE(...) try_figure(FIGURE(__VA_ARGS__))
