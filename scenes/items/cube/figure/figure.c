#include "scenes/items/cube/figure/figure.h"

#include <string.h>

#include "scenes/items/cube/figure/pictures.h"
#include "scenes/items/cube/puzzle/last_layer.h"
#include "scenes/items/cube/puzzle/notation.h"
#include "scenes/load/loading.h"

enum {
    WIDEST_DEFAULT_STRIP = 8,
    /// What a cube at rest counts as, so that the limit bounds memory too.
    CUBE_COST_IN_MOVES = 20,
    MIN_MOVE_COST = 54, ///< In stickers: a small cube's move counts as a 3x3's.
    MAX_TURN_ARROWS = 24,
    MAX_STRIP_STICKERS = 500000,
};

typedef struct {
    int layers;
    cube_moves moves;
    cube_transcriber typed;
    uint32_t beats;
} move_reading;

static tempera_status spend_moves(const cube_loader *loader, size_t count)
{
    int stickers = cube_sticker_count(loader->figure->layers);
    return cube_loader_spend(loader,
                             count * (size_t)(stickers > MIN_MOVE_COST ? stickers : MIN_MOVE_COST));
}

/// Moves the list into the scene, and frees it. `status` is that of making it.
static tempera_status keep_moves(const cube_loader *loader, tempera_status status,
                                 cube_moves *moves, cube_algorithm *out)
{
    if (status == TEMPERA_OK)
        status = spend_moves(loader, moves->count);
    if (status == TEMPERA_OK && moves->count) {
        out->items = arena_copy(load_arena(loader->context), moves->items,
                                moves->count * sizeof *moves->items);
        out->count = moves->count;
        status = status_of_memory(out->items);
    }
    ARRAY_FREE(moves);
    return status;
}

static tempera_status read_moves(cube_reader *reader, void *user)
{
    move_reading *reading = user;
    return cube_read_algorithm(reader, reading->layers, &reading->moves, &reading->typed,
                               &reading->beats);
}

static tempera_status keep_transcript(arena *pool, const cube_transcriber *typed,
                                      cube_transcript *out)
{
    if (!typed->words.count)
        return TEMPERA_OK;
    *out = (cube_transcript){
        arena_copy(pool, typed->text.bytes, typed->text.size),
        arena_copy(pool, typed->words.items, typed->words.count * sizeof(cube_word)),
        arena_copy(pool, typed->lines.items, typed->lines.count * sizeof(cube_line)),
        (uint32_t)typed->words.count, (uint32_t)typed->lines.count};
    return status_of_memory(out->text && out->words && out->lines);
}

static tempera_status load_algorithm(const cube_loader *loader, const key_spec *key,
                                     cube_algorithm *out)
{
    const node *written = key_node(loader->context, key);
    if (written && written->folds_comment) {
        report_error(
            item_report(loader->context),
            node_place_within(written, (size_t)(strstr(written->text, "//") - written->text)),
            "YAML joins these lines, so this comment would swallow the moves after it");
        return report_hint(item_report(loader->context),
                           "write `%s: |` and indent the lines under it", key->name);
    }
    move_reading reading = {.layers = loader->figure->layers};
    tempera_status status = cube_read_key(loader->context, key, read_moves, &reading);
    if (status == TEMPERA_OK)
        status = keep_transcript(load_arena(loader->context), &reading.typed, &out->typed);
    cube_transcriber_free(&reading.typed);
    out->beats = reading.beats;
    return keep_moves(loader, status, &reading.moves, out);
}

static tempera_status load_scramble(const cube_loader *loader)
{
    if (!key_given(loader->context, &cube_scramble_key))
        return TEMPERA_OK;
    cube_moves moves = {0};
    uint64_t seed = (uint64_t)key_integer(loader->context, &cube_scramble_key);
    tempera_status status = cube_moves_scramble(&moves, loader->figure->layers, seed);
    return keep_moves(loader, status, &moves, &loader->figure->scramble);
}

static bool append_moves(cube_moves *out, const cube_move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!ARRAY_PUSH(out, moves[i]))
            return false;
    return true;
}

/// The moves before the first frame: the scramble; the case's algorithm undone, and first the
/// rotation that it leaves out at its end; and the setup.
static tempera_status gather_start(const cube_loader *loader, cube_algorithm setup, cube_moves *out)
{
    const cube_figure *figure = loader->figure;
    cube_algorithm solution = figure->solution;
    TRY(status_of_memory(append_moves(out, figure->scramble.items, figure->scramble.count) &&
                         append_moves(out, solution.items, solution.count)));
    if (solution.count && !key_bool(loader->context, &cube_tilted_key)) {
        TRY(spend_moves(loader, CUBE_POSE_SEARCH_MOVES));
        cube_move rotation = cube_uprighting(figure->layers, solution.items, solution.count);
        TRY(status_of_memory(ARRAY_PUSH(out, rotation)));
    }
    if (solution.count)
        cube_moves_invert(out->items + figure->scramble.count, out->count - figure->scramble.count);
    return status_of_memory(append_moves(out, setup.items, setup.count));
}

static tempera_status build_checkpoints(const cube_loader *loader, const cube_moves *start)
{
    cube_figure *figure = loader->figure;
    int layers = figure->layers;
    cube_algorithm played = figure->is_strip ? cube_figure_subject(figure) : figure->moves;
    size_t stickers = (size_t)cube_sticker_count(layers);
    size_t later = played.count / CUBE_CHECKPOINT_MOVES;
    cube_origin *state =
        ARENA_NEW(load_arena(loader->context), cube_origin, (later + 1) * stickers);
    if (!state)
        return TEMPERA_NO_MEMORY;
    figure->checkpoints = state;
    figure->moves = played;

    cube_arrangement_reset(layers, state);
    cube_arrangement_play(layers, state, start->items, start->count);
    for (size_t i = 0; i < later; i++, state += stickers) {
        memcpy(state + stickers, state, stickers * sizeof *state);
        cube_arrangement_play(layers, state + stickers, played.items + i * CUBE_CHECKPOINT_MOVES,
                              CUBE_CHECKPOINT_MOVES);
    }
    return TEMPERA_OK;
}

static tempera_status load_moves(const cube_loader *loader)
{
    cube_figure *figure = loader->figure;
    cube_algorithm setup = {0};
    TRY(load_scramble(loader));
    TRY(load_algorithm(loader, &cube_case_key, &figure->solution));
    TRY(load_algorithm(loader, &cube_setup_key, &setup));
    TRY(load_algorithm(loader, &cube_moves_key, &figure->moves));
    figure->shows_next_turn = strcmp(key_string(loader->context, &cube_turn_key), "next") == 0;
    if (!figure->shows_next_turn)
        TRY(load_algorithm(loader, &cube_turn_key, &figure->turns));
    if (figure->turns.count > MAX_TURN_ARROWS)
        return key_error(loader->context, &cube_turn_key,
                         "turn arrows are past the limit of %d moves", MAX_TURN_ARROWS);
    cube_moves start = {0};
    tempera_status status = gather_start(loader, setup, &start);
    if (status == TEMPERA_OK)
        status = build_checkpoints(loader, &start);
    if (status == TEMPERA_OK)
        status = cube_load_pictures(loader, &start);
    ARRAY_FREE(&start);
    return status;
}

static void load_timing(const cube_loader *loader)
{
    item_context *context = loader->context;
    cube_figure *figure = loader->figure;
    figure->delay = key_number(context, &cube_delay_key);
    figure->move_time = key_number(context, &cube_move_time_key);
    figure->move_pause = key_number(context, &cube_move_pause_key);
    figure->is_still = !figure->moves.count || key_choice(context, &cube_step_key) != KEY_NO_CHOICE;
    double count = figure->moves.beats;
    if (figure->moves.count && !figure->is_strip && !key_given(context, &cube_step_key))
        load_set_length(context, figure->delay + count * figure->move_time +
                                     (count - 1) * figure->move_pause);
}

static tempera_status load_strip(const cube_loader *loader)
{
    item_context *context = loader->context;
    cube_figure *figure = loader->figure;
    int count = (int)figure->moves.count;
    if (count == 0 || count > CUBE_LONGEST_STRIP)
        return key_error(context, &cube_strip_key, "a strip shows from 1 to %d moves, not %d",
                         CUBE_LONGEST_STRIP, count);
    if (count * cube_sticker_count(figure->layers) > MAX_STRIP_STICKERS)
        return key_error(context, &cube_strip_key, "the strip is past the limit of %d stickers",
                         MAX_STRIP_STICKERS);
    int rows = (count - 1) / WIDEST_DEFAULT_STRIP + 1;
    int columns = key_integer(context, &cube_columns_key);
    figure->columns = columns < 1 ? (count - 1) / rows + 1 : columns < count ? columns : count;
    figure->rows = (count - 1) / figure->columns + 1;
    return TEMPERA_OK;
}

/// Keeps the first failure, so that independent keys can all have their errors reported.
static void keep_first_failure(tempera_status *first, tempera_status next)
{
    if (*first == TEMPERA_OK)
        *first = next;
}

tempera_status cube_figure_load(item_context *context, const void **data)
{
    cube_figure *figure = ARENA_NEW(load_arena(context), cube_figure, 1);
    if (!figure)
        return TEMPERA_NO_MEMORY;
    *data = figure;
    figure->layers = key_integer(context, &cube_layers_key);
    figure->view = (cube_view)key_choice(context, &cube_view_key);
    figure->has_title = key_given(context, &cube_title_key);
    figure->has_caption = key_bool(context, &cube_caption_key);
    figure->is_strip = key_bool(context, &cube_strip_key);
    figure->columns = figure->rows = 1;
    TRY(item_status(context));

    cube_loader loader = {context, figure};
    TRY(spend_moves(&loader, CUBE_COST_IN_MOVES));
    tempera_status status = load_moves(&loader);
    tempera_status marked = cube_load_markings(&loader);
    if (status == TEMPERA_OK && marked != TEMPERA_NO_MEMORY)
        status = cube_load_arrows(&loader);
    keep_first_failure(&status, marked);
    keep_first_failure(&status, cube_load_scheme(&loader));
    TRY(status);
    load_timing(&loader);
    return figure->is_strip ? load_strip(&loader) : item_status(context);
}
