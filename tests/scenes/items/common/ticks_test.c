#include <criterion/criterion.h>

#include "base/array.h"
#include "base/maths.h"
#include "scenes/items/common/ticks.h"

static void assert_labels(double from, double to, double step, bool uniform, const char *expected)
{
    tick_marks ticks;
    cr_assert(ticks_between(from, to, step, &ticks));
    tick_format format = ticks_format(&ticks, uniform);
    buffer text = {0};
    for (uint32_t i = 0; i < ticks.count; i++) {
        tick_label(&text, &format, tick_value(&ticks, i));
        buffer_append_text(&text, " ");
    }
    tick_note(&text, &format);
    cr_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

Test(ticks, labels_have_the_decimals_of_their_step)
{
    assert_labels(-0.5, 0.5, 0.25, true, "−0.50 −0.25 0.00 0.25 0.50 ");
    assert_labels(0.1, 0.3, 0.1, false, "0.1 0.2 0.3 ");
    assert_labels(0, 1, 1.0 / 3, false, "0 0.3333 0.6667 1 ");
    assert_labels(-MATHS_PI, 1.5 * MATHS_PI, MATHS_PI / 2, false, "−π −π/2 0 π/2 π 3π/2 ");
}

Test(ticks, large_and_small_ranges_share_a_power_of_ten)
{
    assert_labels(0, 4e9, 2e9, true, "0 2 4 ×10^{9}");
    assert_labels(1e-5, 2e-5, 5e-6, true, "1.0 1.5 2.0 ×10^{−5}");
    assert_labels(0, 2e9, 1e9, false, "0 10^{9} 2×10^{9} ");
}

Test(ticks, narrow_ranges_far_from_zero_share_an_offset)
{
    assert_labels(1700000000, 1700002000, 1000, true, "0 1000 2000 +1.7×10^{9}");
    assert_labels(-1000.0002, -1000, 0.0001, false, "−0.0002 −0.0001 0 −1000");
    assert_labels(1, 1.0000002, 1e-7, true, "0 1 2 ×10^{−7} +1");
    assert_labels(1e8 - 1, 1e8 + 1, 1, true, "−1 0 1 +10^{8}");
    assert_labels(2020, 2022, 1, true, "2020 2021 2022 ");
}

Test(ticks, are_round_numbers)
{
    cr_assert_float_eq(ticks_round_step(10, 5), 2, 0);
    cr_assert_float_eq(ticks_round_step(-1000, 10), 100, 0);
    cr_assert_float_eq(ticks_round_step(0.3, 7), 0.05, 1e-15);
    tick_marks ticks;
    cr_assert(ticks_between(0.3, -0.15, 0.1, &ticks));
    cr_assert(ticks.count == 5 && ticks.first == -1);
    cr_assert_not(ticks_between(0, 1e9, 1, &ticks) || ticks_between(0, 1, 0, &ticks));

    buffer labels = {0};
    const double values[] = {3 * 0.1, -0.0, -2.5, 250000, 1e9, -2.5e-7};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        tick_label(&labels, &(tick_format){0}, values[i]);
        buffer_append_text(&labels, " ");
    }
    cr_assert_str_eq(buffer_text(&labels), "0.3 0 −2.5 250000 10^{9} −2.5×10^{−7} ");
    buffer_free(&labels);
}
