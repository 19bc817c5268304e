#include "scenes/items/common/ticks.h"

#include "base/maths.h"

/// Absorbs rounding, so that 0.3 counts as a multiple of 0.1, and 1000 as a power of ten.
static const double SLACK = 1e-9;

/// Half of the last of the 13 digits that are written.
static const double ROUNDING = 5e-13;

/// Ticks get an offset when they are this many steps from zero, and so would need seven digits.
static const double OFFSET_STEPS = 1e6;

/// Sizes outside these are written with a power of ten: one by one, or shared by an axis.
static const double MIN_PLAIN = 1e-4, GREATEST_PLAIN = 1e7;
static const double MIN_UNSCALED = 2e-3, GREATEST_UNSCALED = 1e6;

static const char MINUS[] = "\u2212";

enum {
    STEP_DIGITS = 4, ///< A step such as 1/3 is written with no more than these.
    PI_PARTS = 12,   ///< Steps that are multiples of pi over this are written with it.
};

/// The exponent of the greatest power of ten that is not above a positive number.
static double decimal_exponent(double number)
{
    return floor(maths_log(number) / maths_log(10) + SLACK);
}

double ticks_round_step(double span, double wanted)
{
    double rough = fabs(span) / maths_max(wanted, 1);
    if (!(rough > 1e-300 && rough < 1e300))
        return 1;
    double power = maths_pow(10, decimal_exponent(rough)), leading = rough / power;
    // The nearest of the "nice numbers" (Heckbert, Graphics Gems, 1990).
    return power * (leading < 1.5 ? 1 : leading < 3.5 ? 2 : leading < 7.5 ? 5 : 10);
}

bool ticks_between(double from, double to, double step, tick_marks *out)
{
    double first = ceil(maths_min(from, to) / step - SLACK);
    double count = floor(maths_max(from, to) / step + SLACK) - first + 1;
    bool fits = step > 0 && count >= 0 && count <= MAX_TICKS;
    *out = (tick_marks){step, first, fits ? (uint32_t)count : 0};
    return fits;
}

static bool is_whole(double number)
{
    return fabs(number - round(number)) <= SLACK * fabs(number);
}

/// The least power of ten whose digit a step needs.
static double last_digit_of(double step)
{
    double first = decimal_exponent(step), last = first;
    while (last > first - (STEP_DIGITS - 1) && !is_whole(step / maths_pow(10, last)))
        last--;
    return last;
}

tick_format ticks_format(const tick_marks *ticks, bool uniform)
{
    if (!ticks->count)
        return (tick_format){0};
    double low = tick_value(ticks, 0), high = tick_value(ticks, ticks->count - 1);
    double last_digit = last_digit_of(ticks->step);
    tick_format format = {.quantum = maths_pow(10, last_digit)};
    if (ticks->step < GREATEST_UNSCALED && !is_whole(ticks->step / format.quantum) &&
        is_whole(ticks->step * PI_PARTS / MATHS_PI))
        return (tick_format){.per_pi = PI_PARTS};
    if (fabs(ticks->first) >= OFFSET_STEPS) {
        double unit = maths_pow(10, decimal_exponent(ticks->step * ticks->count) + 1);
        // The roundest number among the ticks, or else the one before them.
        format.offset = unit * trunc((low > 0 ? high : low) / unit + copysign(SLACK, low));
    }
    double size = maths_max(fabs(low - format.offset), fabs(high - format.offset));
    if (uniform && size > 0 && (size < MIN_UNSCALED || size >= GREATEST_UNSCALED))
        format.exponent = (int)decimal_exponent(size);
    format.decimals = uniform ? (int)maths_max(format.exponent - last_digit, 0) : 0;
    return format;
}

void tick_power(buffer *out, double exponent)
{
    buffer_format(out, "10^{%s%.0f}", exponent < 0 ? MINUS : "", fabs(exponent));
}

static void append_size(buffer *out, double size)
{
    if (size == 0 || (size >= MIN_PLAIN && size < GREATEST_PLAIN)) {
        buffer_format(out, "%.13g", size);
        return;
    }
    double exponent = decimal_exponent(size), leading = size / maths_pow(10, exponent);
    if (fabs(leading - 1) > ROUNDING)
        buffer_format(out, "%.13g\u00D7", leading);
    tick_power(out, exponent);
}

static void append_multiple_of_pi(buffer *out, double size, int parts)
{
    double numerator = round(size * parts / MATHS_PI);
    int common = parts;
    while (parts % common != 0 || fmod(numerator, common) != 0)
        common--;
    if (numerator != common)
        buffer_format(out, "%.0f", numerator / common);
    buffer_append_text(out, numerator > 0 ? "\u03C0" : "");
    if (common < parts)
        buffer_format(out, "/%d", parts / common);
}

void tick_label(buffer *out, const tick_format *format, double value)
{
    value -= format->offset;
    if (format->quantum > 0)
        value = round(value / format->quantum) * format->quantum;
    buffer_append_text(out, value < 0 ? MINUS : "");
    if (format->per_pi)
        append_multiple_of_pi(out, fabs(value), format->per_pi);
    else if (format->decimals || format->exponent)
        buffer_format(out, "%.*f", format->decimals, fabs(value) / maths_pow(10, format->exponent));
    else
        append_size(out, fabs(value));
}

void tick_note(buffer *out, const tick_format *format)
{
    if (format->exponent) {
        buffer_append_text(out, "\u00D7");
        tick_power(out, format->exponent);
    }
    if (format->offset != 0) {
        buffer_format(out, "%s%s", format->exponent ? " " : "", format->offset < 0 ? MINUS : "+");
        append_size(out, fabs(format->offset));
    }
}
