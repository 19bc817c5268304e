// Every kind of thing at once, with extreme numbers or with too little memory.
#include "base/random.h"
#include "base/vector.h"
#include "tests/renderer/canvas/fixture.h"
#include "tests/support/failing.h"

TestSuite(canvas_failures, .init = create, .fini = destroy);

static const tempera_stop stops[] = {{0, 0xFF000000}, {1, 0xFF0000C8}};
static const tempera_image four_colors = {
    (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255}, 2, 2};
static random_stream stream = {19};

static double any_length(void)
{
    static const double lengths[] = {0, 1e-300, 1e-9, 0.5, 1, 1, 2, 3, 20, 1e9, 1e150, 1e300};
    return lengths[random_below(&stream, COUNT_OF(lengths))];
}

static vec3 any_point(void)
{
    double x = any_length(), y = -any_length();
    return (vec3){x, y, any_length()};
}

Test(canvas_failures, extreme_numbers_are_drawn_or_refused_with_a_message)
{
    tempera_picture *picture = make_picture(TEMPERA_DEF(picture_def, .image = &four_colors));
    int drawn = 0;
    for (int i = 0; i < 300; i++) {
        vec3 at[] = {any_point(), any_point(), any_point()};
        double a = any_length(), b = any_length();
        vec2 flat[] = {{at[0].x, at[0].y}, {at[1].x, at[1].z}, {a, b}};
        const tempera_gradient *ramp = TEMPERA_DEF(gradient, stops, 2, flat[0], flat[1], b, i % 4);
        const tempera_style *style =
            STYLE(0xFF00FF00, 0x80000000, a, .fill_gradient = ramp, .head = i % 4, b);
        tempera_canvas_set_view(
            canvas, VIEW(.lights = TEMPERA_DEF(light_source, at[2], true, .reach = a, true), 1));
        for (int times = 0; times < i % 3; times++)
            tempera_canvas_scale(canvas, any_point());
        tempera_canvas_add_solid(canvas,
                                 SOLID(i % 11, at[0], {a, b, 1}, a, b, b, 0, flat, 3, at[1], 8),
                                 LOOK(.stroke = 0xFF000000, b, .texture = i % 2 ? picture : NULL));
        tempera_canvas_add_face(canvas, at, 3, STYLE(0xFF000000));
        tempera_canvas_add_line3(canvas, at, 3, style);
        tempera_canvas_add_dot(canvas, at[0], b, style);
        tempera_canvas_add_label(canvas, "a", at[1], TEXT(.size = a, .halo = 0xFF000000));
        tempera_canvas_add_path(canvas, PATH("MQ", flat, 3), style);
        tempera_canvas_add_picture(canvas, picture, flat[0], flat[2]);
        tempera_canvas_add_text(canvas, "a", flat[1], TEXT(.size = b, .gradient = ramp));
        uint8_t *bytes;
        tempera_status status =
            tempera_canvas_encode(canvas, i / 3 % 3, &bytes, &(size_t){0}, report);
        cr_assert(status == TEMPERA_OK || (status == TEMPERA_BAD_INPUT && *message_of(report, 0)),
                  "%d", i);
        drawn += status == TEMPERA_OK;
        tempera_free(bytes);
        tempera_report_clear(report);
        tempera_canvas_clear(canvas);
    }
    cr_assert_gt(drawn, 150);
    tempera_picture_destroy(picture);
}

static void add_everything(tempera_canvas *onto, tempera_mesh *mesh, tempera_picture *picture)
{
    const tempera_vec3 at[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}};
    const tempera_vec2 flat[] = {{0, 0}, {1, 0}, {0, 1}};
    tempera_canvas_save(onto);
    tempera_canvas_clip(onto, PATH("M 0 0 H 30 V 30 Z"));
    tempera_canvas_set_view(onto, VIEW(.panel_size = {30, 30}));
    tempera_canvas_add_face(onto, at, 3, STYLE(0xFF00FF00));
    tempera_canvas_add_mesh(onto, mesh, LOOK(.texture = picture));
    tempera_canvas_add_solid(onto, SOLID(TEMPERA_SOLID_SPHERE, .radius = 1, .sides = 44), NULL);
    tempera_canvas_add_solid(onto, SOLID(TEMPERA_SOLID_PRISM, .height = 1, .points = flat, 3),
                             NULL);
    tempera_canvas_add_line3(onto, at, 3, STYLE(.stroke = 0xFF000000));
    tempera_canvas_add_dot(onto, at[1], 3, STYLE(0xFF000000, 0xFFFF0000));
    tempera_canvas_restore(onto);
    tempera_canvas_add_picture(onto, picture, XY(5, 5), XY(0, 0));
    tempera_canvas_add_path(onto, PATH("M 0 0 Q 9 9 0 30"),
                            STYLE(.stroke_gradient = TEMPERA_DEF(gradient, stops, 2, .radius = 9),
                                  .head = TEMPERA_HEAD_END));
    tempera_canvas_add_label(onto, "a", at[0], TEXT(.font = "serif", .halo = 0xFFFFFFFF));
}

static tempera_status encode_everything(tempera_format format, uint8_t **bytes, size_t *size)
{
    const tempera_vec3 at[] = {{0, 0, 1}, {2, 0, 1}, {0, 2, 1}};
    tempera_mesh *mesh = NULL;
    tempera_picture *picture = NULL;
    tempera_canvas *own;
    tempera_status status = tempera_canvas_create(TEMPERA_DEF(canvas_def, SIDE, SIDE), &own, NULL);
    if (status == TEMPERA_OK)
        status = tempera_mesh_create(TEMPERA_DEF(mesh_def, NULL, at, 3, (uint32_t[]){0, 1, 2, 0, 1},
                                                 5, (uint32_t[]){3, 2}, 2),
                                     &mesh, NULL);
    if (status == TEMPERA_OK)
        status =
            tempera_picture_create(TEMPERA_DEF(picture_def, .image = &four_colors), &picture, NULL);
    if (status == TEMPERA_OK) {
        add_everything(own, mesh, picture);
        status = tempera_canvas_encode(own, format, bytes, size, NULL);
    }
    tempera_mesh_destroy(mesh);
    tempera_picture_destroy(picture);
    tempera_canvas_destroy(own);
    return status;
}

Test(canvas_failures, any_allocation_may_fail)
{
    // Each format's own allocations come last, so the later formats skip those that all share.
    long shared_calls = 0;
    for (tempera_format format = 0; format <= TEMPERA_FORMAT_PDF; format++) {
        uint8_t *expected, *bytes;
        size_t expected_size, size;
        ASSERT_OK(encode_everything(format, &expected, &expected_size));
        bool has_failed = true;
        long calls = shared_calls;
        for (; has_failed; calls += format ? 3 : 1) {
            bytes = NULL;
            fail_after(FAIL_ALLOCATION, calls);
            tempera_status status = encode_everything(format, &bytes, &size);
            has_failed = stop_failing();
            cr_assert(status == TEMPERA_OK ? size == expected_size && !memcmp(bytes, expected, size)
                                           : status == TEMPERA_NO_MEMORY && has_failed && !bytes,
                      "format %d, call %ld", format, calls);
            tempera_free(bytes);
        }
        shared_calls = format ? shared_calls : calls * 2 / 3;
        tempera_free(expected);
    }
}
