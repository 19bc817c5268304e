// tempera_render, as a C program calls it.
#include <tempera/jobs.h>

#include "tests/support/program.h"
#include "tests/support/scenes.h"

TestSuite(render, .init = enter_sample_folder);

static tempera_status count_frame(void *next, int32_t frame, const tempera_image *image,
                                  tempera_report *report)
{
    (void)report;
    bool is_expected = frame == (*(int32_t *)next)++ && image->width == SAMPLE_WIDTH;
    return is_expected ? TEMPERA_OK : TEMPERA_SYSTEM_ERROR;
}

Test(render, frames_reach_a_callback_in_order_and_are_drawn_once)
{
    const tempera_scene *scene = LOAD_SCENE(NULL, .path = "scene.yaml");
    int32_t next = 0;
    tempera_render_stats stats = {.struct_size = sizeof stats};
    tempera_render_def def = {.struct_size = sizeof def,
                              .outputs = (const char *const[]){"f", "a.gif", "%d.svg"},
                              .output_count = 3,
                              .on_frame = count_frame,
                              .user = &next,
                              .threads = 6};
    cr_assert_eq(tempera_render(scene, &def, &stats, NULL), TEMPERA_OK);
    cr_assert_eq(next, SAMPLE_FRAMES);
    cr_assert_eq(stats.frames_drawn, SAMPLE_FRAMES);
    cr_assert_eq(tempera_render(scene, &def, NULL, NULL), TEMPERA_SYSTEM_ERROR);
    cr_assert_eq(tempera_render(scene, NULL, NULL, NULL), TEMPERA_BAD_INPUT);
}

static bool stop_at_five(void *user, int32_t done, int32_t total)
{
    (void)user, (void)total;
    return done < 5;
}

Test(render, cancelling_leaves_no_animation)
{
    const tempera_scene *scene = LOAD_SCENE(NULL, .path = "scene.yaml");
    tempera_render_def def = {.struct_size = sizeof def,
                              .outputs = (const char *const[]){"a.apng", "a.mp4"},
                              .output_count = 2,
                              .on_progress = stop_at_five};
    cr_assert_eq(tempera_render(scene, &def, NULL, NULL), TEMPERA_CANCELLED);
    cr_assert_str_eq(SHELL("ls -A").out, "scene.yaml\n");
}

static bool stop_at_second_call(void *calls, int32_t done, int32_t total)
{
    (void)total;
    return done > 0 || ++*(int *)calls < 2;
}

Test(render, a_long_frame_can_be_cancelled)
{
    // It would take seconds, and the callback is called every 20 ms.
    const tempera_scene *scene =
        LOAD_SCENE("world: [repeat: {count: 2000, items: [box: {opacity: 0.5, rotate: {y: i}, "
                   "at: ['3 * random(i)', '3 * random(i + 5000)', '3 * random(i + 9000)']}]}]");
    int calls = 0;
    tempera_render_def def = {.struct_size = sizeof def,
                              .outputs = (const char *const[]){"a.svg"},
                              .output_count = 1,
                              .on_progress = stop_at_second_call,
                              .user = &calls};
    cr_assert_eq(tempera_render(scene, &def, NULL, NULL), TEMPERA_CANCELLED);
    cr_assert_str_eq(SHELL("ls -A").out, "scene.yaml\n");
}
