// A Criterion test that holds a drawing to a reference picture. Run it in the folder that holds
// badge.png; with UPDATE=1 in the environment, it writes that file instead.
#include <criterion/criterion.h>
#include <stdlib.h>
#include <tempera/renderer.h>

#define SIDE 96

/// The code under test.
static tempera_status draw_badge(const tempera_image *image)
{
    tempera_canvas_def def = {sizeof def, SIDE, SIDE, .background = 0xFFFFFFFF};
    tempera_style disc = {sizeof disc, .fill = 0xFF12A594};
    tempera_style tick = {sizeof tick, .stroke = 0xFFFFFFFF, .stroke_width = 9,
                          .join = TEMPERA_JOIN_ROUND, .cap = TEMPERA_CAP_ROUND};
    tempera_canvas *canvas;
    tempera_status status = tempera_canvas_create(&def, &canvas, NULL);
    if (status != TEMPERA_OK)
        return status;
    tempera_canvas_add_circle(canvas, (tempera_vec2){48, 48}, 40, &disc);
    tempera_canvas_add_line(canvas, (tempera_vec2[]){{30, 50}, {43, 62}, {66, 36}}, 3, &tick);
    status = tempera_canvas_paint(canvas, image, NULL);
    tempera_canvas_destroy(canvas);
    return status;
}

Test(badge, matches_its_reference)
{
    static uint8_t pixels[SIDE * SIDE * 4];
    tempera_image drawn = {pixels, SIDE, SIDE, .stride = 0}, reference;
    cr_assert_eq(draw_badge(&drawn), TEMPERA_OK);
    if (getenv("UPDATE"))
        cr_assert_eq(tempera_image_write_png(&drawn, "badge.png", NULL), TEMPERA_OK);
    cr_assert_eq(tempera_image_read_png("badge.png", &reference, NULL), TEMPERA_OK,
                 "cannot read badge.png; run with UPDATE=1 to make it");

    // NULL in place of the tolerance would ask for the very same pixels.
    tempera_tolerance tolerance = {sizeof tolerance, .channel = 8};
    tempera_difference difference = {.struct_size = sizeof difference};
    bool matches = tempera_image_matches(&reference, &drawn, &tolerance, &difference);
    tempera_image_free(&reference);
    cr_assert(matches, "%llu pixels differ, by up to %d levels",
              (unsigned long long)difference.pixels, difference.worst_channel);
}
