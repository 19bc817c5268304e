#include <criterion/criterion.h>

#include "base/maths.h"
#include "base/random.h"

static void assert_near(double ours, double libm, double tolerance)
{
    cr_assert(fabs(ours - libm) <= tolerance * fabs(libm), "%.17g, not %.17g", ours, libm);
}

Test(maths, agrees_with_libm)
{
    random_stream random = {1};
    for (int i = 0; i < 5000; i++) {
        double x = random_between(&random, -500, 500), y = random_between(&random, -1, 1);
        assert_near(maths_sin_cos(x).sin, sin(x), 1e-15);
        assert_near(maths_sin_cos(x).cos, cos(x), 1e-15);
        assert_near(maths_sin_cos_degrees(x).sin, (double)sinl(x * M_PIl / 180), 1e-14);
        assert_near(maths_atan2(y * 500, x), atan2(y * 500, x), 1e-15);
        assert_near(maths_asin(y), asin(y), 1e-15);
        assert_near(maths_acos(y), acos(y), 1e-15);
        assert_near(maths_exp(x), exp(x), 1e-15);
        assert_near(maths_log(fabs(x * y)), log(fabs(x * y)), 1e-15);
        assert_near(maths_pow(fabs(x), 4 * y), pow(fabs(x), 4 * y), 2e-14);
    }
}

Test(maths, quarter_turns_and_whole_powers_are_exact)
{
    const double sines[] = {0, 1, 0, -1};
    for (int quarters = -40; quarters <= 40; quarters++) {
        cr_assert_eq(maths_sin_cos_degrees(90.0 * quarters).sin, sines[(quarters + 40) % 4]);
        cr_assert_eq(maths_sin_cos_degrees(90.0 * quarters).cos, sines[(quarters + 41) % 4]);
    }
    cr_assert_eq(maths_pow(-3, 5), -243);
    cr_assert_eq(maths_pow(2, -3), 0.125);
    cr_assert_eq(maths_pow(0, 1.5), 0);
    cr_assert(isnan(maths_pow(-2, 1.5)));
}

Test(maths, a_remainder_has_the_sign_of_the_divisor)
{
    cr_assert_eq(maths_mod(-1, 5), 4);
    cr_assert_eq(maths_mod(11, -5), -4);
    cr_assert_eq(maths_mod(-1e-30, 5), 0);
    cr_assert(isnan(maths_mod(1, 0)));
}
