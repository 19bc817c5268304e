#include "scenes/items/plot/scale.h"

#include "scenes/items/common/ticks.h"

/// While labels touch, this fraction as many ticks are tried.
static const double FEWER = 0.75;

// A log scale of fewer decades than these has linear ticks; labels at 2 and 5; and minor ticks.
static const double LINEAR_DECADES = 0.8, SUBDIVIDED_DECADES = 1.8, MINOR_DECADES = 9;

/// Absorbs rounding in a fraction of a scale.
static const double SLACK = 1e-9;

double scale_fraction(const plot_scale *scale, double number)
{
    vec2 range = scale->range;
    if (scale->kind != SCALE_LOG)
        return (number - range.x) / (range.y - range.x);
    double start = maths_log(range.x);
    return number > 0 ? (maths_log(number) - start) / (maths_log(range.y) - start) : (double)NAN;
}

double scale_value(const plot_scale *scale, double fraction)
{
    vec2 range = scale->range;
    if (fraction == 0 || fraction == 1)
        return fraction == 0 ? range.x : range.y;
    return scale->kind == SCALE_LOG
               ? maths_exp(maths_mix(maths_log(range.x), maths_log(range.y), fraction))
               : maths_mix(range.x, range.y, fraction);
}

static tick_list new_list(item_context *context, uint32_t capacity)
{
    return (tick_list){item_take(context, capacity, sizeof(plot_tick)), .note = ""};
}

static tick_list linear_ticks(const plot_scale *scale, const tick_room *room, double wanted)
{
    item_context *context = room->pen->context;
    vec2 range = scale->range;
    tick_marks marks;
    ticks_between(range.x, range.y,
                  isnan(scale->step) ? ticks_round_step(range.y - range.x, wanted) : scale->step,
                  &marks);
    tick_format format = ticks_format(&marks, room->is_uniform);
    tick_list list = new_list(context, marks.count);
    buffer text = {0};
    for (; list.items && list.count < marks.count; list.count++) {
        double number = tick_value(&marks, list.count);
        tick_label(&text, &format, number);
        list.items[list.count] = (plot_tick){number, label_keep(context, &text), false};
    }
    tick_note(&text, &format);
    list.note = label_keep(context, &text);
    return list;
}

static bool shows(const plot_scale *scale, double number)
{
    return fabs(scale_fraction(scale, number) - 0.5) <= 0.5 + SLACK;
}

static tick_list log_ticks(const plot_scale *scale, const tick_room *room, double wanted)
{
    item_context *context = room->pen->context;
    double low = maths_log(maths_min(scale->range.x, scale->range.y)) / maths_log(10);
    double high = maths_log(maths_max(scale->range.x, scale->range.y)) / maths_log(10);
    double decades = high - low;
    if (decades < LINEAR_DECADES)
        return linear_ticks(scale, room, wanted);
    // Powers of ten are short, so half as many again fit.
    double stride = maths_max(ticks_round_step(decades, 1.5 * wanted), 1);
    int first = (int)floor(low), last = (int)ceil(high), digits = decades < MINOR_DECADES ? 9 : 1;
    tick_list list = new_list(context, (uint32_t)((last - first + 1) * digits));
    for (int power = first; list.items && power <= last; power++) {
        for (int digit = 1; digit <= digits; digit++) {
            double number = digit * maths_pow(10, power);
            bool is_major = digit == 1 && fmod(power, stride) == 0;
            buffer text = {0};
            if (!shows(scale, number))
                continue;
            if (decades < SUBDIVIDED_DECADES && (digit <= 2 || digit == 5))
                tick_label(&text, &(tick_format){0}, number);
            else if (is_major)
                tick_power(&text, power);
            const char *label = label_keep(context, &text);
            list.items[list.count++] = (plot_tick){number, label, !*label};
        }
    }
    return list;
}

static tick_list name_ticks(const plot_scale *scale, const tick_room *room)
{
    tick_list list = new_list(room->pen->context, scale->name_count);
    for (uint32_t i = 0; list.items && i < scale->name_count; i++)
        if (shows(scale, i))
            list.items[list.count++] = (plot_tick){i, scale->names[i], false};
    return list;
}

static tick_list ticks_about(const plot_scale *scale, const tick_room *room, double wanted)
{
    switch (scale->kind) {
    case SCALE_LOG:
        return log_ticks(scale, room, wanted);
    case SCALE_DATES:
        return date_ticks(room->pen->context, scale->range, wanted);
    case SCALE_NAMES:
        return name_ticks(scale, room);
    default:
        return linear_ticks(scale, room, wanted);
    }
}

/// The labelled ticks are counted from the one at zero if there is one, so that it is kept.
static bool keeps_label(const tick_list *ticks, uint32_t index, uint32_t stride)
{
    if (stride <= 1)
        return !ticks->items[index].is_minor;
    uint32_t rank = 0, rank_of_zero = 0;
    for (uint32_t i = 0; i < ticks->count; i++) {
        rank += i < index && !ticks->items[i].is_minor;
        rank_of_zero += ticks->items[i].value < 0 && ticks->items[ticks->count - 1].value >= 0;
    }
    return !ticks->items[index].is_minor && rank % stride == rank_of_zero % stride;
}

static bool labels_fit(const plot_scale *scale, const tick_list *ticks, const tick_room *room,
                       uint32_t stride)
{
    box2 last = BOX2_EMPTY;
    for (uint32_t i = 0; i < ticks->count; i++) {
        if (!keeps_label(ticks, i, stride))
            continue;
        const plot_tick *tick = &ticks->items[i];
        box2 box = box2_moved(label_box_toward(room->pen, tick->label, (vec2){0, 0}, 0),
                              vec2_scale(room->run, scale_fraction(scale, tick->value)));
        if (labels_touch(last, box, room->pen->style.size))
            return false;
        last = box;
    }
    return true;
}

tick_list scale_ticks(const plot_scale *scale, const tick_room *room)
{
    if (scale->step == 0)
        return (tick_list){.note = ""};
    double wanted = maths_clamp(vec2_length(room->run) / room->spacing / room->pen->style.size, 2,
                                MAX_TICKS / 4.0);
    tick_list ticks = ticks_about(scale, room, wanted);
    while (isnan(scale->step) && scale->kind != SCALE_NAMES && wanted * FEWER >= 2 &&
           !labels_fit(scale, &ticks, room, 1)) {
        wanted *= FEWER;
        ticks = ticks_about(scale, room, wanted);
    }
    uint32_t stride = 1;
    while (stride < ticks.count && !labels_fit(scale, &ticks, room, stride))
        stride = (uint32_t)ticks_round_step(2.0 * stride, 1);
    ticks.is_crowded = stride > 1;
    for (uint32_t i = 0; i < ticks.count; i++)
        if (!keeps_label(&ticks, i, stride))
            ticks.items[i].label = "";
    return ticks;
}

vec2 ticks_label_size(const tick_list *ticks, const label_pen *pen)
{
    vec2 most = {0, 0};
    for (uint32_t i = 0; i < ticks->count; i++) {
        vec2 size = label_size(pen, ticks->items[i].label);
        most = (vec2){maths_max(most.x, size.x), maths_max(most.y, size.y)};
    }
    return most;
}
