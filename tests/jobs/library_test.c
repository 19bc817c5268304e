// Jobs as a C program runs them.
#include <stdio.h>
#include <tempera/jobs.h>

#include "tests/support/program.h"
#include "tests/support/scenes.h"

TestSuite(library, .init = enter_sample_folder);

static tempera_status count_frame(void *next, int32_t frame, const tempera_image *image,
                                  tempera_report *report)
{
    (void)report;
    bool is_expected = frame == (*(int32_t *)next)++ && image->width == SAMPLE_WIDTH;
    return is_expected ? TEMPERA_OK : TEMPERA_SYSTEM_ERROR;
}

Test(library, frames_reach_a_callback_in_order_and_are_drawn_once)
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

Test(library, cancelling_leaves_no_animation)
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

Test(library, a_long_frame_can_be_cancelled)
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

static tempera_status load_square(void *user, int32_t index, tempera_scene **out,
                                  tempera_report *report)
{
    (void)user;
    // Any thread may be here, and format_text is for one.
    char text[32];
    snprintf(text, sizeof text, "size: [%d, 2]", index + 1);
    tempera_scene_def def = {.struct_size = sizeof def, .text = text};
    return tempera_scene_load(&def, out, report);
}

Test(library, a_batch_writes_each_scene_and_a_contact_sheet)
{
    tempera_render_def options = {.struct_size = sizeof options, .contact_sheet = "all.png"};
    tempera_batch_def def = {.struct_size = sizeof def,
                             .count = 3,
                             .load = load_square,
                             .outputs = (const char *const[]){"1.png", "2.svg", "more/3.png"},
                             .options = &options};
    cr_assert_eq(tempera_render_batch(&def, NULL, NULL), TEMPERA_OK);
    SHELL("echo 'size: [3, 2]' | tempera render - -o 3.png; cmp 3.png more/3.png; "
          "test -s 1.png -a -s 2.svg -a -s all.png");
}

Test(library, a_checker_refuses_what_it_cannot_check)
{
    tempera_checker *checker;
    bool matches;
    const char *summary;
    cr_assert_eq(tempera_checker_create(NULL, &checker, NULL), TEMPERA_OK);
    tempera_check_def def = {.struct_size = sizeof def, .against = "golden"};
    cr_assert_eq(tempera_checker_run(checker, &def, &matches, &summary, NULL), TEMPERA_BAD_INPUT);
    cr_assert_not(matches);
    def = (tempera_check_def){.struct_size = sizeof def, .folder = "."};
    cr_assert_eq(tempera_checker_run(checker, &def, &matches, &summary, NULL), TEMPERA_BAD_INPUT);
    tempera_checker_destroy(checker);
}
