#include "tests/support/preview.h"

Test(theme, gives_colours_and_widths_that_the_scene_can_override)
{
    preview_draw("theme: dark",
                 "rect: {at: [20, 20], size: 9}, rect: {at: [40, 20], size: 9, fill: theme.red}, "
                 "segment: {from: [0, 70], to: [99, 70]}",
                 0);
    cr_expect_eq(preview_pixel(0, 0), 0xFF10131A);
    cr_expect_eq(preview_pixel(20, 20), 0xFF58B9F0);
    cr_expect_eq(preview_pixel(40, 20), 0xFFFF6B6B);
    cr_expect(preview_pixel(50, 70) == 0xFFF2F4F8 && preview_pixel(50, 71) != 0xFF10131A);
    preview_draw("theme: dark, background: white", "view: {size: [9, 9], theme: chalk}", 0);
    cr_expect(preview_pixel(0, 0) == WHITE && preview_pixel(50, 50) == 0xFF22372E);
    preview_expect_true("theme: dark", "text: {id: a, text: x}", 0, "a.size == 32");
    preview_expect_true("theme: dark, defaults: {text: {size: 9}}", "text: {id: a, text: x}", 0,
                        "a.size == 9");
}
