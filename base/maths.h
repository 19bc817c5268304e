// Functions that give the same bits on every machine, which libm's do not. Of libm, only the
// exactly specified ones may be used: sqrt, fabs, floor, ceil, round, trunc, fmod, ldexp, frexp.
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define MATHS_PI 3.14159265358979323846

typedef struct {
    double sin, cos;
} sin_cos;

sin_cos maths_sin_cos(double radians);

/// Exact at multiples of 90.
sin_cos maths_sin_cos_degrees(double degrees);

/// In [-pi, pi]; zero for the origin.
double maths_atan2(double y, double x);
double maths_asin(double sine);
double maths_acos(double cosine);
double maths_exp(double x);
double maths_log(double x);

/// Exact wherever a small whole exponent has an exact result.
double maths_pow(double base, double exponent);

/// The remainder with the sign of the divisor.
double maths_mod(double dividend, double divisor);

static inline double maths_radians(double degrees)
{
    return degrees / 180 * MATHS_PI;
}

static inline double maths_degrees(double radians)
{
    return radians / MATHS_PI * 180;
}

static inline double maths_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double maths_max(double a, double b)
{
    return a > b ? a : b;
}

/// The ends count; NaN is within nothing.
static inline bool maths_is_within(double x, double low, double high)
{
    return x >= low && x <= high;
}

/// NaN gives `low`, so the result is always safe to turn into an integer.
static inline double maths_clamp(double x, double low, double high)
{
    return maths_min(maths_max(x, low), high);
}

static inline double maths_mix(double from, double to, double fraction)
{
    return from + (to - from) * fraction;
}
