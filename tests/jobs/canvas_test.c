#include <criterion/criterion.h>
#include <tempera/jobs.h>
#include <unistd.h>

#include "tests/support/failing.h"
#include "tests/support/scenes.h"

#define FRAMES(...) \
    TEMPERA_DEF(animation_def, TEMPERA_DEF(canvas_def, 48, 32, 0xFFFFFFFF), __VA_ARGS__)
#define JOB(...) TEMPERA_DEF(render_def, __VA_ARGS__)

TestSuite(canvas_job, .init = enter_scratch_folder);

/// Odd frames rely on the default view, whatever the frame before had.
static tempera_status draw_ball(void *user, int32_t frame, tempera_canvas *canvas,
                                tempera_report *report)
{
    (void)user, (void)report;
    if (frame % 2 == 0)
        tempera_canvas_set_view(canvas, TEMPERA_DEF(view, .at = {0, 0, 20}));
    tempera_canvas_translate(canvas, (tempera_vec3){frame / 4.0, 0, 0});
    return tempera_canvas_add_solid(
        canvas, TEMPERA_DEF(solid, TEMPERA_SOLID_SPHERE, .radius = 2, .sides = 48), NULL);
}

Test(canvas_job, writes_the_files_of_the_same_scene)
{
    const char *theirs[] = {"a.gif", "a.apng", "a.mp4", "a.pdf", "a%d.svg", "a%d.jpg", "a"};
    const char *ours[] = {"b.gif", "b.apng", "b.mp4", "b.pdf", "b%d.svg", "b%d.jpg", "b"};
    const tempera_scene *scene = LOAD_SCENE(
        "size: [48, 32]\nframes: 6\nfps: 10\ncamera: {at: [0, 0, '20 - 10 * mod(frame, 2)']}\n"
        "world:\n- sphere: {radius: 2, sides: 48, at: [frame / 4, 0, 0]}");
    cr_assert_eq(tempera_render(scene, JOB(theirs, 7), NULL, NULL), TEMPERA_OK);
    for (int parallel = 0; parallel < 2; parallel++) {
        tempera_render_stats stats = {sizeof stats};
        cr_assert_eq(tempera_render_canvas(FRAMES(6, 10, draw_ball, NULL, parallel),
                                           JOB(ours, 7, .threads = 1 + 2 * parallel), &stats, NULL),
                     TEMPERA_OK);
        cr_assert_eq(stats.frames_drawn, 6);
        const char *endings[] = {".gif",  ".apng", ".mp4",           ".pdf",
                                 "3.svg", "4.jpg", "/frame_0005.png"};
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            cr_expect(
                files_are_equal(format_text("a%s", endings[i]), format_text("b%s", endings[i])),
                "%s", endings[i]);
    }
}

static tempera_status count_up(void *next, int32_t frame, tempera_canvas *canvas,
                               tempera_report *report)
{
    (void)report;
    if (frame != (*(int32_t *)next)++)
        return TEMPERA_CANCELLED;
    tempera_canvas_add_circle(canvas, (tempera_vec2){9, 9}, 30 - frame, NULL);
    return TEMPERA_OK;
}

Test(canvas_job, draws_in_order_and_stops_on_a_canvas_that_failed)
{
    tempera_report *report = empty_report();
    int32_t next = 0;
    const tempera_render_def *job = JOB((const char *[]){"a.gif"}, 1, .threads = 4);
    cr_assert_eq(tempera_render_canvas(FRAMES(40, .draw = count_up, &next), job, NULL, report),
                 TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 0), "radius");
    cr_assert_neq(access("a.gif", F_OK), 0);
    next = 0;
    cr_assert_eq(tempera_render_canvas(FRAMES(30, .draw = count_up, &next), job, NULL, NULL),
                 TEMPERA_OK);
    cr_assert_eq(next, 30);
    cr_assert_eq(tempera_render_canvas(FRAMES(30, .draw = count_up, &next), job, NULL, NULL),
                 TEMPERA_CANCELLED);
}

Test(canvas_job, bad_definitions_are_named)
{
    const char *folder[] = {"frames"};
    const struct {
        const tempera_animation_def *frames;
        const tempera_render_def *job;
        const char *words;
    } cases[] = {{NULL, JOB(folder, 1), "no draw function"},
                 {FRAMES(-1, 0, draw_ball), JOB(folder, 1), "frames"},
                 {FRAMES(1, -1, draw_ball), JOB(folder, 1), "frame rate"},
                 {FRAMES(1, 0, draw_ball), JOB(folder, 1, .resume = true), "resume"},
                 {FRAMES(1, 0, draw_ball), JOB(folder, 1, .first_frame = 1), "no frame 1"},
                 {FRAMES(1, 0, draw_ball), NULL, "no output"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tempera_report *report = empty_report();
        cr_assert_eq(tempera_render_canvas(cases[i].frames, cases[i].job, NULL, report),
                     TEMPERA_BAD_INPUT);
        ASSERT_HOLDS(tempera_report_message(report, 0), cases[i].words);
    }
}

Test(canvas_job, any_allocation_may_fail)
{
    bool has_failed = true;
    for (long calls = 0; has_failed; calls++) {
        int32_t next = 0;
        fail_after(FAIL_ALLOCATION, calls);
        tempera_status status =
            tempera_render_canvas(FRAMES(2, .draw = count_up, &next),
                                  JOB((const char *[]){"a.apng"}, 1, .threads = 1), NULL, NULL);
        has_failed = stop_failing();
        cr_assert(status == TEMPERA_OK || (has_failed && status == TEMPERA_NO_MEMORY), "call %ld",
                  calls);
        cr_assert_eq(unlink("a.apng") == 0, status == TEMPERA_OK);
    }
}
