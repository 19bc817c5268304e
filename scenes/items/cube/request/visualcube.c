// Which options each parameter of a VisualCube URL sets, with VisualCube's defaults.
#include "scenes/items/cube/request/request.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"
#include "scenes/items/cube/figure/keys.h"
#include "scenes/items/cube/puzzle/facelets.h"
#include "scenes/items/cube/puzzle/notation.h"
#include "scenes/items/cube/request/query.h"
#include "scenes/items/cube/request/visualcube_values.h"

typedef enum {
    FMT,
    PZL,
    SIZE,
    VIEW,
    STAGE,
    R,
    CASE,
    ALG,
    FD,
    FC,
    SCH,
    BG,
    CC,
    CO,
    FO,
    DIST,
    ARW,
    AC,
    PARAMETER_COUNT,
} parameter;

static const char *const parameter_names[PARAMETER_COUNT + 1] = {
    "fmt", "pzl", "size", "view", "stage", "r",  "case", "alg", "fd",
    "fc",  "sch", "bg",   "cc",   "co",    "fo", "dist", "arw", "ac"};

typedef struct {
    query given;
    tempera_report *report;
    cube_request *request;
    buffer text; ///< The value of the option being made.
    int layers;
    bool is_plan, is_clear;
} translation;

static const char *value_of(const translation *state, parameter which)
{
    return state->given.values[which].text;
}

static source_place place_of(const translation *state, parameter which)
{
    return query_place(&state->given, state->given.values[which].typed);
}

/// VisualCube draws a figure whatever its parameters hold, so pages have URLs with slips in them.
static void warn(const translation *state, parameter which, const char *wanted, const char *outcome)
{
    const char *given = value_of(state, which);
    if (!report_is_full(state->report))
        report_warning(state->report, place_of(state, which), "%s takes %s, not '%.*s'; %s",
                       parameter_names[which], wanted, quoted_size(given, strlen(given)), given,
                       outcome);
}

/// Warns of a value, and goes on as if it were not there.
static void ignore(translation *state, parameter which, const char *wanted)
{
    warn(state, which, wanted, "it is left out, as in VisualCube");
    state->given.values[which].text = NULL;
    buffer_clear(&state->text);
}

/// Sets an option to the text that has been made, and empties that.
static tempera_status emit(translation *state, const key_spec *key)
{
    return cube_request_take(state->request, key, &state->text);
}

/// The format that the URL names, which lasts to the next & or ?; empty if there is none.
static const char *named_format(const char *url, size_t *size)
{
    const char *cursor = query_start(url), *format;
    const char *path_end = cursor > url && cursor[-1] == '?' ? cursor - 1 : cursor;
    for (format = path_end; format > url && ascii_is_letter(format[-1]);)
        format--;
    *size = format > url && format[-1] == '.' ? (size_t)(path_end - format) : 0;
    for (query_parameter found; query_next(&cursor, &found);) {
        if (ascii_spells(found.start, found.name_size, parameter_names[FMT])) {
            format = found.value;
            *size = (size_t)(found.end - found.value);
        }
    }
    return format;
}

static const char *known_format(const char *name, size_t size)
{
    static const char *const formats[] = {"png", "gif", "jpg", "svg", "tiff", "ico"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (ascii_spells(name, size, formats[i]))
            return formats[i];
    return ascii_spells(name, size, "jpeg") ? "jpg" : NULL;
}

const char *visualcube_format(const char *url)
{
    size_t size;
    const char *name = named_format(url, &size), *format = known_format(name, size);
    return format ? format : "png";
}

/// The format matters only to a caller who names no output; see visualcube_format.
static void check_format(translation *state)
{
    const char *name = value_of(state, FMT);
    if (name && !known_format(name, strlen(name)))
        ignore(state, FMT, "png, gif, jpg or svg");
}

static bool parse_number(const char *text, double *out)
{
    return number_parse(text, strlen(text), out) == strlen(text);
}

/// `pzl` may name another puzzle, and a cube would be a wrong picture of that.
static tempera_status read_layers(translation *state)
{
    const char *given = value_of(state, PZL);
    double layers = 3;
    if (given && (!parse_number(given, &layers) || layers != floor(layers) || layers < 1 ||
                  layers > CUBE_MAX_LAYERS)) {
        report_error(state->report, place_of(state, PZL), "Tempera does not draw the puzzle '%.*s'",
                     quoted_size(given, strlen(given)), given);
        return report_hint(state->report, "pzl takes a whole number of layers from 1 to %d",
                           CUBE_MAX_LAYERS);
    }
    state->layers = (int)layers;
    return given ? cube_request_set(state->request, &cube_layers_key, given) : TEMPERA_OK;
}

/// A number past its range is taken as the nearer end if `clamps`, and otherwise as missing.
static double read_number(translation *state, parameter which, double fallback, double least,
                          double most, bool clamps)
{
    const char *given = value_of(state, which);
    double number = fallback;
    bool is_number = !given || parse_number(given, &number);
    if (is_number && number >= least && number <= most)
        return number;
    char wanted[48];
    snprintf(wanted, sizeof wanted, "a number from %d to %d", (int)least, (int)most);
    if (is_number && clamps) {
        warn(state, which, wanted, "the nearest is taken");
        return maths_clamp(number, least, most);
    }
    ignore(state, which, wanted);
    return fallback;
}

static tempera_status emit_number(translation *state, const key_spec *key, double number)
{
    number_append(&state->text, number);
    return emit(state, key);
}

static tempera_status read_view(translation *state)
{
    const char *view = value_of(state, VIEW);
    if (!view)
        return TEMPERA_OK;
    state->is_plan = ascii_equal(view, "plan");
    state->is_clear = ascii_equal(view, "trans");
    if (state->is_plan || state->is_clear)
        return cube_request_set(state->request, &cube_view_key,
                                state->is_plan ? "plan" : "see-through");
    ignore(state, VIEW, "plan or trans");
    return TEMPERA_OK;
}

/// The defaults and ranges are VisualCube's.
static tempera_status read_numbers(translation *state)
{
    double size = read_number(state, SIZE, 128, 1, INT32_MAX, false);
    double body = read_number(state, CO, state->is_clear ? 50 : 100, 0, 100, false);
    double stickers = read_number(state, FO, 100, 0, 100, false);
    state->request->distance = read_number(state, DIST, 5, 1, 100, true);
    TRY(emit_number(state, &cube_picture_option, round(size)));
    if (state->is_clear || value_of(state, CO))
        TRY(emit_number(state, &cube_body_opacity_key, body / 100));
    if (state->is_clear || value_of(state, FO))
        TRY(emit_number(state, &cube_sticker_opacity_key, stickers / 100));
    return TEMPERA_OK;
}

static tempera_status read_rotation(translation *state)
{
    if (value_of(state, R) && !visualcube_append_turns(&state->text, value_of(state, R)))
        warn(state, R, "turns such as y45x-34", "the rest is left out, as in VisualCube");
    if (!state->text.size)
        visualcube_append_turns(&state->text, "y45x-34");
    buffer_append_text(&state->text, "]");
    state->request->rotation = buffer_keep(&state->text, &state->request->pool);
    return status_of_memory(state->request->rotation);
}

/// TEMPERA_BAD_INPUT unless the text is in our notation, on the largest cube: a layer that this
/// cube lacks is no stray character.
static tempera_status check_notation(const char *text)
{
    source_text source = {.text = text, .size = strlen(text)};
    cube_reader reader = cube_reader_of(&source, NULL);
    cube_moves moves = {0};
    tempera_status status = cube_read_moves(&reader, CUBE_MAX_LAYERS, &moves);
    ARRAY_FREE(&moves);
    return status;
}

static tempera_status read_algorithm(translation *state, parameter which, const key_spec *key)
{
    const char *given = value_of(state, which);
    if (!given)
        return TEMPERA_OK;
    tempera_status status = check_notation(given);
    if (status != TEMPERA_BAD_INPUT)
        return status == TEMPERA_OK ? cube_request_set(state->request, key, given) : status;
    visualcube_append_moves(&state->text, given);
    const char *found = buffer_text(&state->text);
    warn(state, which, "moves", "stray characters are left out, as in VisualCube");
    report_hint(state->report, "it is read as '%.*s'", quoted_size(found, strlen(found)), found);
    return emit(state, key);
}

static tempera_status read_color(translation *state, parameter which, const char *fallback,
                                 const key_spec *key)
{
    const char *word = value_of(state, which);
    if (word && !visualcube_append_color(&state->text, word, strlen(word)))
        ignore(state, which, "a colour's letter, name or hex digits");
    if (!value_of(state, which) && fallback)
        visualcube_append_color(&state->text, fallback, strlen(fallback));
    return value_of(state, which) || fallback ? emit(state, key) : TEMPERA_OK;
}

static tempera_status read_scheme(translation *state)
{
    if (value_of(state, SCH) && !visualcube_append_scheme(&state->text, value_of(state, SCH)))
        ignore(state, SCH, "six letters, or six colours with commas");
    return value_of(state, SCH) ? emit(state, &cube_colors_key)
                                : cube_request_set(state->request, &cube_colors_key, "visualcube");
}

/// VisualCube lays its masks by place, whatever colours are there.
static tempera_status mask_by_place(const translation *state, char *facelets)
{
    const char *stage = value_of(state, STAGE);
    if (!stage)
        return TEMPERA_OK;
    char solved[CUBE_MAX_STICKERS];
    cube_facelets_reset(state->layers, solved);
    source_text source = {.name = "stage", .text = stage, .size = strlen(stage)};
    cube_reader reader = cube_reader_of(&source, state->report);
    return cube_apply_stage(&reader, state->layers, solved, facelets);
}

/// One stray letter makes VisualCube pass over the whole of `fd` or `fc`.
static void check_letters(translation *state, parameter which, const char *allowed)
{
    const char *at = value_of(state, which);
    while (at && *at && (*at == ' ' || strchr(allowed, ascii_lower(*at))))
        at++;
    if (at && *at) {
        ignore(state, which, "a letter for each sticker");
        report_hint(state->report, "its letters are %s", allowed);
    }
}

/// The letters of `fd` or `fc`, then zeros.
static tempera_status read_letters(const translation *state, parameter which,
                                   char letters[CUBE_MAX_STICKERS])
{
    size_t count = 0, most = (size_t)cube_sticker_count(state->layers);
    memset(letters, 0, most);
    for (const char *at = value_of(state, which); *at; at++) {
        if (*at == ' ')
            continue;
        if (count < most)
            letters[count] = ascii_lower(*at);
        count++;
    }
    if (count > most)
        report_warning(state->report, place_of(state, which),
                       "%s has %zu letters, and those past %zu are left out",
                       parameter_names[which], count, most);
    return mask_by_place(state, letters);
}

static tempera_status read_definition(translation *state)
{
    char letters[CUBE_MAX_STICKERS];
    TRY(read_letters(state, FD, letters));
    for (int sticker = 0; sticker < cube_sticker_count(state->layers); sticker++) {
        bool is_blank = !letters[sticker] || letters[sticker] == CUBE_MASKED;
        buffer_append(&state->text, !is_blank ? &letters[sticker] : state->is_clear ? "t" : "n", 1);
    }
    TRY(emit(state, &cube_facelets_key));
    return cube_request_set(state->request, &cube_mask_color_key, "#404040");
}

/// Paints each run of one colour on a face.
static tempera_status read_colors(translation *state)
{
    char letters[CUBE_MAX_STICKERS];
    int area = state->layers * state->layers;
    TRY(read_letters(state, FC, letters));
    for (int first = 0, last; first < CUBE_FACES * area; first = last + 1) {
        for (last = first; (last + 1) % area && letters[last + 1] == letters[first];)
            last++;
        if (!letters[first] || letters[first] == CUBE_MASKED)
            continue;
        buffer_format(&state->text, "%s%c%d", state->text.size ? " " : "",
                      CUBE_FACE_LETTERS[first / area], first % area);
        if (last > first)
            buffer_format(&state->text, "-%d", last % area);
        buffer_append_text(&state->text, "=");
        visualcube_append_color(&state->text, &letters[first], 1);
    }
    return emit(state, &cube_paint_key);
}

static tempera_status read_stickers(translation *state)
{
    check_letters(state, FD, "urfdlbnot");
    check_letters(state, FC, "ndlswyrobgmpt");
    if (value_of(state, STAGE) && !cube_is_stage(value_of(state, STAGE)))
        ignore(state, STAGE, "a stage such as oll or cross-x2");
    if (value_of(state, FD) && !value_of(state, FC))
        return read_definition(state);
    if (value_of(state, FC))
        TRY(read_colors(state));
    if (!value_of(state, STAGE))
        return TEMPERA_OK;
    const char *grey = value_of(state, FC) ? "#808080" : "#404040";
    TRY(cube_request_set(state->request, &cube_mask_color_key, state->is_clear ? "none" : grey));
    return cube_request_set(state->request, &cube_stage_key, value_of(state, STAGE));
}

static tempera_status read_arrows(translation *state)
{
    const char *given = value_of(state, ARW);
    if (!given)
        return TEMPERA_OK;
    if (!visualcube_append_arrows(&state->text, given, state->layers))
        warn(state, ARW, "arrows such as U0U2,R6R2R0-s8-i5-yellow", "the rest is left out");
    TRY(emit(state, &cube_arrows_key));
    return read_color(state, AC, "l", &cube_arrow_color_key);
}

static tempera_status translate(translation *state)
{
    check_format(state);
    TRY(read_view(state));
    TRY(read_layers(state));
    TRY(read_numbers(state));
    TRY(read_rotation(state));
    TRY(read_algorithm(state, CASE, &cube_case_key));
    if (value_of(state, CASE))
        TRY(cube_request_set(state->request, &cube_tilted_key, "true"));
    // The figure shows the state after `alg`, even as a GIF.
    TRY(read_algorithm(state, ALG, &cube_setup_key));
    TRY(read_stickers(state));
    TRY(read_scheme(state));
    TRY(read_color(state, BG, NULL, &cube_background_option));
    TRY(read_color(state, CC, state->is_clear ? "s" : "n", &cube_body_key));
    TRY(read_arrows(state));
    return cube_request_set(state->request, &cube_unlit_option, "true");
}

tempera_status visualcube_read(const char *url, cube_request *request, tempera_report *report)
{
    translation state = {.report = report, .request = request};
    TRY(query_read(&state.given, url, parameter_names, &request->pool, report));
    tempera_status status = translate(&state);
    buffer_free(&state.text);
    return status;
}
