#include "scenes/items/cube/figure/moment.h"

#include <string.h>

#include "scenes/items/common/records.h"
#include "scenes/items/cube/figure/keys.h"
#include "scenes/items/cube/puzzle/facelets.h"

/// In moves. Three moves of 0.4s end at frame 36, though their sum is not quite 36 / 30.
#define ROUNDING 1e-9

static cube_moment moment_at_step(double step, size_t count)
{
    step = maths_clamp(step, 0, (double)count);
    size_t done = (size_t)(step + ROUNDING);
    double fraction = step - (double)done > ROUNDING ? step - (double)done : 0;
    return (cube_moment){done, fraction, done + (fraction > 0), done == count};
}

/// How many of the moves are played before a beat.
static size_t moves_before(cube_algorithm algorithm, double beat)
{
    size_t low = 0, high = algorithm.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (algorithm.items[middle].beat < beat)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static cube_moment moment_at_time(const cube_figure *figure, double seconds, easing curve)
{
    cube_algorithm moves = figure->moves;
    double period = figure->move_time + figure->move_pause, elapsed = seconds - figure->delay;
    double beat = maths_clamp(floor(elapsed / period + ROUNDING), 0, moves.beats);
    size_t done = moves_before(moves, beat);
    if (done == moves.count || moves.items[done].beat > beat)
        return moment_at_step((double)done, moves.count);
    double fraction = maths_clamp((elapsed - beat * period) / figure->move_time, 0, 1);
    cube_moment moment = moment_at_step((double)done + fraction, moves.count);
    moment.fraction = easing_apply(curve, moment.fraction);
    if (!moment.is_over && elapsed / period > -ROUNDING)
        moment.number = done + 1;
    return moment;
}

cube_moment cube_moment_of(item_context *context)
{
    const cube_figure *figure = item_data(context->item);
    if (key_given(context, &cube_step_key)) {
        bool is_end = key_choice(context, &cube_step_key) != KEY_NO_CHOICE;
        return moment_at_step(is_end ? HUGE_VAL : key_number(context, &cube_step_key),
                              figure->moves.count);
    }
    int curve = key_choice(context, &cube_ease_key);
    return moment_at_time(figure, item_time(context), curve < 0 ? EASING_LINEAR : (easing)curve);
}

void cube_figure_arrange(const cube_figure *figure, size_t done, cube_origin *arrangement)
{
    size_t stickers = (size_t)cube_sticker_count(figure->layers);
    size_t rest = done % CUBE_CHECKPOINT_MOVES;
    memcpy(arrangement, figure->checkpoints + done / CUBE_CHECKPOINT_MOVES * stickers,
           stickers * sizeof *arrangement);
    if (rest)
        cube_arrangement_play(figure->layers, arrangement, figure->moves.items + (done - rest),
                              rest);
}

void cube_figure_append_facelets(buffer *out, const cube_figure *figure, size_t done)
{
    cube_origin arrangement[CUBE_MAX_STICKERS];
    char facelets[CUBE_MAX_STICKERS + 1];
    cube_figure_arrange(figure, done, arrangement);
    cube_facelets_arrange(figure->layers, figure->facelets, arrangement, facelets);
    buffer_append_text(out, facelets);
}

/// Takes over the buffer. A failure sticks.
static value string_of(item_context *context, buffer *text)
{
    item_fail(context, buffer_status(text));
    value string = record_text(context, "%s", buffer_text(text));
    buffer_free(text);
    return string;
}

static value moves_value(item_context *context, const cube_move *moves, size_t count)
{
    buffer text = {0};
    cube_moves_append(&text, moves, count);
    return string_of(context, &text);
}

static value comment_value(item_context *context, cube_algorithm moves, size_t number)
{
    if (number == 0)
        return record_text(context, "%s", "");
    cube_extent comment = cube_transcript_step(&moves.typed, moves.items[number - 1].word);
    return record_text(context, "%.*s", (int)(comment.end - comment.start),
                       moves.typed.text + comment.start);
}

tempera_status cube_properties(item_context *context, value *out)
{
    const cube_figure *figure = item_data(context->item);
    cube_moment moment = cube_moment_of(context);
    vec3 at = item_world_placement(context).origin;
    double size = key_number(context, &cube_size_key);
    buffer state = {0};
    cube_figure_append_facelets(&state, figure, moment.done);
    value facelets = string_of(context, &state), place = value_number(0);
    value move = moment.number ? moves_value(context, &figure->moves.items[moment.number - 1], 1)
                               : moves_value(context, NULL, 0);
    value comment = comment_value(context, figure->moves, moment.number);
    value scramble = moves_value(context, figure->scramble.items, figure->scramble.count);
    item_fail(context,
              value_make_vector(item_scratch(context), (double[]){at.x, at.y, at.z}, 3, &place));
    const value_field fields[] = {
        {"move", move},
        {"number", value_number((double)moment.number)},
        {"count", value_number((double)figure->moves.count)},
        {"step", value_number((double)moment.done + moment.fraction)},
        {"comment", comment},
        {"facelets", facelets},
        {"scramble", scramble},
        {"layers", value_number(figure->layers)},
        {"size", value_number(size)},
        {"at", place},
    };
    return record_make(context, fields, COUNT_OF(fields), out);
}
