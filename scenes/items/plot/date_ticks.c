#include "scenes/items/plot/scale.h"

#include "scenes/data/dates.h"
#include "scenes/items/common/ticks.h"

// In seconds. A month and a year are the Gregorian means.
enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = SECONDS_IN_A_DAY,
    WEEK = 7 * DAY,
    YEAR = SECONDS_IN_A_YEAR,
    MONTH = YEAR / 12,
    FIRST_MONDAY = 4 * DAY, ///< 5 January 1970.
};

static const char *const MONTH_NAMES[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                          "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

static double round_step(double span, double wanted)
{
    static const int32_t steps[] = {
        1,          2,          5,           10,          15,          30,   MINUTE,
        2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR,
        3 * HOUR,   6 * HOUR,   12 * HOUR,   DAY,         2 * DAY,     WEEK, 2 * WEEK,
        MONTH,      2 * MONTH,  3 * MONTH,   6 * MONTH,   YEAR};
    double rough = span / wanted;
    if (rough < 1)
        return maths_max(ticks_round_step(span, wanted), 0.001);
    // The nearest by ratio.
    for (size_t i = 0; i + 1 < COUNT_OF(steps); i++)
        if (rough * rough < (double)steps[i] * steps[i + 1])
            return steps[i];
    return YEAR * maths_max(ticks_round_step(span / YEAR, wanted), 1);
}

/// The multiple of the step with that number. Months and years keep to the calendar.
static double time_of_tick(double number, double step)
{
    if (step < MONTH)
        return number * step + (step >= WEEK ? FIRST_MONDAY : 0);
    double months = number * round(step / MONTH), year = floor(months / 12);
    return seconds_of_civil((civil_time){(int32_t)year, (int32_t)(months - 12 * year) + 1, 1, 0});
}

static void append_label(buffer *out, civil_time time, double step)
{
    int seconds = (int)time.seconds;
    if (time.seconds > 0 && step < DAY) {
        buffer_format(out, "%02d:%02d", seconds / HOUR, seconds % HOUR / MINUTE);
        if (step < MINUTE)
            buffer_format(out, step < 1 ? ":%06.3f" : ":%02.0f", fmod(time.seconds, MINUTE));
    } else if (step < MONTH) {
        buffer_format(out, "%d %s", time.day, MONTH_NAMES[time.month - 1]);
    } else if (time.month > 1) {
        buffer_append_text(out, MONTH_NAMES[time.month - 1]);
    } else {
        buffer_format(out, "%d", time.year);
    }
}

static const char *note_for(item_context *context, const tick_list *ticks, double step)
{
    if (!ticks->count)
        return "";
    civil_time first = civil_of_seconds(ticks->items[0].value);
    civil_time last = civil_of_seconds(ticks->items[ticks->count - 1].value);
    buffer note = {0};
    if (step < DAY && first.day == last.day && first.seconds > 0)
        buffer_format(&note, "%d %s ", first.day, MONTH_NAMES[first.month - 1]);
    if (step < MONTH || (first.year == last.year && first.month > 1))
        buffer_format(&note, "%d", first.year);
    if (step < MONTH && last.year != first.year)
        buffer_format(&note, "\u2013%d", last.year);
    return label_keep(context, &note);
}

tick_list date_ticks(item_context *context, vec2 range, double wanted)
{
    const double reach = 1e5 * YEAR; // Keeps years within an integer.
    double low = maths_clamp(maths_min(range.x, range.y), -reach, reach);
    double high = maths_clamp(maths_max(range.x, range.y), -reach, reach);
    double step = round_step(high - low, wanted);
    double first = floor((low + (step < MONTH ? 0 : 1970.0 * YEAR)) / step) - 1;
    uint32_t tries = (uint32_t)maths_clamp((high - low) / step + 4, 0, MAX_TICKS);
    tick_list list = {.items = item_take(context, tries, sizeof *list.items)};
    for (uint32_t i = 0; list.items && i < tries; i++) {
        double time = time_of_tick(first + i, step);
        if (time < low || time > high)
            continue;
        buffer label = {0};
        append_label(&label, civil_of_seconds(time), step);
        list.items[list.count++] = (plot_tick){time, label_keep(context, &label), false};
    }
    list.note = note_for(context, &list, step);
    return list;
}
