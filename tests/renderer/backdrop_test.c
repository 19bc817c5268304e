// A world that stands still is painted once, which must never change a frame.
#include <criterion/criterion.h>

#include "scenes/eval/compose.h"
#include "tests/support/scenes.h"

enum {
    WIDTH = 90,
    HEIGHT = 70,
    FRAMES = 8,
};

typedef struct {
    uint8_t bytes[WIDTH * HEIGHT * 4];
} frame_pixels;

static void draw(tempera_workspace *workspace, int32_t frame, frame_pixels *out)
{
    tempera_image image = {.pixels = out->bytes, .width = WIDTH, .height = HEIGHT};
    cr_assert_eq(tempera_workspace_draw(workspace, frame, &image, NULL), TEMPERA_OK);
}

/// Draws the frames in turn, and each alone. Returns how many more then start from a backdrop.
static int count_kept(const char *keys)
{
    const char *text = format_text("size: [%d, %d]\nframes: %d\n%s", WIDTH, HEIGHT, FRAMES, keys);
    const tempera_scene *scene = LOAD_SCENE(text);
    tempera_workspace *film, *alone;
    cr_assert_eq(tempera_workspace_create(scene, &film), TEMPERA_OK);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        static frame_pixels in_turn, by_itself;
        cr_assert_eq(tempera_workspace_create(scene, &alone), TEMPERA_OK);
        draw(film, frame, &in_turn);
        draw(alone, frame, &by_itself);
        tempera_workspace_destroy(alone);
        cr_expect_arr_eq(&in_turn, &by_itself, sizeof in_turn, "frame %d of %s", frame, keys);
    }
    display_list list = {.allows_depth_test = true};
    int kept = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        cr_assert_eq(scene_compose(film, frame, NULL, &list, NULL), TEMPERA_OK);
        kept += list.backdrop != NULL;
    }
    display_list_free(&list);
    tempera_workspace_destroy(film);
    return kept;
}

#define MOVING_CIRCLE "overlay: [circle: {id: c, at: [12 * frame, 35], radius: 6}]\n"
#define MOVING_DOT "dot: {at: [cos(frame), 0, 1.5 * sin(frame)]}"

Test(backdrop, serves_under_an_overlay_and_among_lines_that_move)
{
    cr_expect_eq(count_kept("world: [torus: {}]\n" MOVING_CIRCLE), FRAMES);
    cr_expect_eq(count_kept("background: transparent\nworld: [sphere: {opacity: 0.5}, " MOVING_DOT
                            ", floor: {show: shadows}]"),
                 FRAMES);
    cr_expect_eq(count_kept("world: [torus: {sides: 200}, " MOVING_DOT "]"), FRAMES);
    cr_expect_eq(count_kept("background: {gradient: [red, blue]}\ncamera: {zoom: 4}\n"
                            "world: [arrow: {to: [cos(frame), 1, sin(frame)], stroke: red},"
                            "surface: {y: x * z, steps: 9, stroke: black, behind: dash},"
                            "line: {points: [[-2, 0, 0], [2, 0, frame]]},"
                            "box: {stroke: white}, axes: {}]"),
                 FRAMES);
}

Test(backdrop, serves_only_while_the_camera_and_the_faces_rest)
{
    cr_expect_eq(count_kept("camera: {azimuth: 'min(frame, 4)'}\nworld: [torus: {}]"), 3);
    cr_expect_eq(count_kept("world: [torus: {}, box: {visible: frame == 3}]"), FRAMES - 2);
    count_kept("world: [torus: {}, dot: {visible: frame > 3}]");
    count_kept("world: [torus: {id: ring}]\noverlay: [circle: {id: c, at: [12 * frame, 35], "
               "radius: 6}, collide: {between: [ring, c], fill: red}]");
}

Test(backdrop, does_not_serve_if_anything_else_about_the_faces_changes)
{
    static const char *const scenes[] = {
        "world: [torus: {rotate: {x: frame}}]",
        "world: [group: {fill: 'hsl(frame, 1, 0.5)', items: [torus: {}]}]",
        "defaults: {torus: {gloss: frame / 9}}\nworld: [torus: {}]",
        "vars: {r: 1 + frame}\nworld: [torus: {radius: r}]",
        "light: {from: [frame, 1, 1]}\nworld: [torus: {}]",
        "light: {sources: [{strength: frame / 9}]}\nworld: [torus: {}]",
        "background: 'hsl(frame, 1, 0.5)'\nworld: [torus: {}]",
        "background: {gradient: [red, blue], angle: frame}\nworld: [torus: {}]",
        "sort: {first: 50 * frame}\nworld: [torus: {}]",
        "world: [torus: {fade: 1s}]",
        "world: [torus: {}, cube: {moves: R}]",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        cr_expect_eq(count_kept(scenes[i]), 0, "%s", scenes[i]);
}
