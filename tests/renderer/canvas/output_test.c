#include "tests/renderer/canvas/fixture.h"

TestSuite(canvas_output, .init = create, .fini = destroy);

Test(canvas_output, can_paint_over_what_the_image_holds)
{
    tempera_canvas_destroy(canvas);
    tempera_canvas_def def = {sizeof def, SIDE, SIDE, .paints_over = true};
    tempera_canvas_create(&def, &canvas, NULL);
    memset(rows, 255, sizeof rows);
    tempera_canvas_add_circle(canvas, (tempera_vec2){20, 20}, 5, STYLE(.fill = 0x33000000));
    painted_area();
    cr_assert(pixel_at(1, 1) == 0xFFFFFFFF && pixel_at(20, 20) == 0xFFCCCCCC);
}

Test(canvas_output, writes_svg_and_hands_on_messages)
{
    enter_scratch_folder();
    tempera_canvas_add_text(canvas, "é $\\alpha$", (tempera_vec2){5, 30}, NULL);
    cr_assert_eq(tempera_canvas_write_svg(canvas, "out.svg", report), TEMPERA_OK);
    ASSERT_HOLDS(read_bytes("out.svg", NULL), ">α</tspan>");
    tempera_canvas_add_text(canvas, "\U0010FFF0", (tempera_vec2){5, 30}, NULL);
    cr_assert_eq(tempera_canvas_write_svg(canvas, "out.svg", report), TEMPERA_BAD_INPUT);
    ASSERT_HOLDS(tempera_report_message(report, 0), "no font has the character");
}

Test(canvas_output, files_hold_what_memory_does_and_vectors_leave_the_pixels_alone)
{
    enter_scratch_folder();
    add_dense_ball();
    const char *names[] = {"a.PNG", "a.svg", "a.pdf", "b.png"},
               *starts[] = {"\x89PNG", "<", "%PDF-"};
    for (int i = 0; i < 4; i++) {
        uint8_t *bytes;
        size_t size, file_size;
        ASSERT_OK(tempera_canvas_encode(canvas, i % 3, &bytes, &size, report));
        ASSERT_OK(tempera_canvas_write(canvas, names[i], report));
        const char *file = read_bytes(names[i % 3], &file_size);
        cr_assert(size == file_size && !memcmp(file, bytes, size + 1));
        cr_assert_arr_eq(bytes, starts[i % 3], strlen(starts[i % 3]));
        tempera_free(bytes);
    }
    assert_failed(tempera_canvas_write(canvas, "a.gif", report), "cannot be written as 'a.gif'");
    assert_failed(tempera_canvas_write(canvas, NULL, report), "NULL");
    assert_failed(tempera_canvas_encode(canvas, 3, &(uint8_t *){0}, &(size_t){0}, report),
                  "unknown");
    painted_area();
    tempera_image read;
    ASSERT_OK(tempera_image_read_png("b.png", &read, report));
    cr_assert(tempera_image_matches(&image, &read, NULL, NULL));
    tempera_image_free(&read);
}
