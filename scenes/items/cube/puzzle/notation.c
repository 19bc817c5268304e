#include "scenes/items/cube/puzzle/notation.h"

#include <stdio.h>
#include <string.h>

#include "base/status.h"
#include "base/utf8.h"

typedef struct {
    cube_reader *text;
    int layers;
    cube_moves *moves;
    size_t moves_before; ///< Those that the list held already.
    size_t discarded;    ///< Those of groups repeated no times, which cost time all the same.
    int depth;
    cube_transcriber *typed; ///< NULL if no transcript is wanted.
} parser;

/// What stands before a move's letter, as in "3R" and "2-3Rw".
typedef struct {
    const char *start;
    bool is_given, is_range;
    int from, to;
} layer_prefix;

static tempera_status read_sequence(parser *state);

static source_place place_of(const parser *state, const char *byte)
{
    return cube_place(state->text, byte);
}

bool cube_is_prime(uint32_t character)
{
    static const uint32_t primes[] = {
        '\'',   '`',    0xB4,                                           // ASCII and Latin-1
        0x2B9,  0x2BB,  0x2BC,  0x2BD,  0x2BE,  0x2BF,  0x2C8,  0x2CA,  // modifier letters
        0x2CB,  0x2F4,  0x300,  0x301,  0x313,  0x315,  0x340,  0x341,  // and combining marks
        0x343,  0x374,  0x384,  0x1FBD, 0x1FBF, 0x1FEF, 0x1FFD, 0x1FFE, // Greek
        0x55A,  0x55B,  0x55D,  0x5F3,  0x7F4,  0x7F5,  0xA78B, 0xA78C, // other scripts
        0x2018, 0x2019, 0x201B, 0x2032, 0x2035, 0x275B, 0x275C,         // quotes and primes
        0xFF07, 0xFF40,                                                 // full width
    };
    for (size_t i = 0; i < COUNT_OF(primes); i++)
        if (character == primes[i])
            return true;
    return false;
}

static const char *hint_for(uint32_t character)
{
    if (cube_is_prime(character))
        return "one ' goes straight after a move or a bracket, as in R' or (R U)2'";
    switch (character) {
    case 'X':
    case 'Y':
    case 'Z':
        return "rotations are in lower case: x, y, z";
    case 'w':
    case 'W':
        return "a wide move is a face's capital and a small w, as in Rw";
    case 'i':
        return "write ' for a move the other way, as in R'";
    case U'²':
    case '"':
    case U'”':
    case U'″':
        return "write 2 for a half turn, as in R2";
    case '*':
    case '^':
    case U'×':
        return "a repeat follows a bracket, as in (R U)3 or (R U) * 3";
    case '/':
    case '#':
        return "a comment starts with //, or stands between /* and */";
    case ',':
    case ':':
        return "put only spaces between moves; a commutator is [A, B], a conjugate [A: B]";
    case ')':
    case ']':
        return "no bracket of this kind is open here";
    default:
        return "the moves are U R F D L B, wide ones such as Rw or r, M E S, m e s and x y z";
    }
}

static tempera_status refuse_character(parser *state)
{
    cube_expected(state->text, "a move");
    return report_hint(state->text->report, "%s", hint_for(cube_peek(state->text)));
}

static bool ends_line(uint32_t character)
{
    // The last three are Unicode's next line, line separator and paragraph separator.
    return character == CUBE_END || character == '\n' || character == '\r' || character == 0x85 ||
           character == 0x2028 || character == 0x2029;
}

/// Adds the text from `start` to `end` to the transcript, with plain spaces and primes. A comment
/// keeps its invisible characters, which Persian words and emoji need.
static void transcribe(const parser *state, cube_token token, const char *start, const char *end)
{
    if (!state->typed)
        return;
    buffer *out = &state->typed->text;
    size_t first = out->size;
    bool is_prose = token == CUBE_TOKEN_COMMENT || token == CUBE_TOKEN_REMARK, has_gap = false;
    for (const char *at = start; at < end;) {
        uint32_t next = utf8_next(&at, end);
        if (!is_prose && cube_is_invisible(next))
            continue;
        bool is_space = next < ' ' || cube_is_space(next);
        char bytes[UTF8_LONGEST];
        if (!is_space) {
            buffer_append_text(out, has_gap && (!is_prose || out->size > first) ? " " : "");
            buffer_append(out, bytes,
                          utf8_write(!is_prose && cube_is_prime(next) ? '\'' : next, bytes));
        }
        has_gap = is_space;
    }
    cube_transcriber_add(state->typed, token, first);
}

static void read_line_comment(parser *state)
{
    const char *start = state->text->at;
    while (!ends_line(cube_peek(state->text)))
        cube_advance(state->text);
    transcribe(state, CUBE_TOKEN_COMMENT, start, state->text->at);
}

static tempera_status read_block_comment(parser *state, const char *opening)
{
    const char *start = state->text->at, *end = start;
    for (; !cube_take(state->text, "*/"); end = state->text->at) {
        if (cube_peek(state->text) == CUBE_END) {
            report_error(state->text->report, place_of(state, opening),
                         "this comment is never closed");
            return report_hint(state->text->report, "add */");
        }
        cube_advance(state->text);
    }
    transcribe(state, CUBE_TOKEN_REMARK, start, end);
    return TEMPERA_OK;
}

/// Passes spaces and comments.
static tempera_status skip_blanks(parser *state)
{
    for (cube_reader *text = state->text;;) {
        uint32_t next = cube_peek(text);
        const char *start = text->at;
        if (state->typed && ends_line(next))
            state->typed->is_line_open = false;
        if (cube_is_space(next))
            cube_advance(text);
        else if (cube_take(text, "//"))
            read_line_comment(state);
        else if (cube_take(text, "/*"))
            TRY(read_block_comment(state, start));
        else
            return TEMPERA_OK;
    }
}

static tempera_status make_room(parser *state, size_t extra, const char *culprit)
{
    size_t total = state->moves->count + extra;
    if (total - state->moves_before + state->discarded <= CUBE_MAX_MOVES)
        return status_of_memory(ARRAY_RESERVE(state->moves, total));
    report_error(state->text->report, place_of(state, culprit),
                 "this makes the algorithm longer than the limit of %d moves", CUBE_MAX_MOVES);
    return report_hint(state->text->report, "repeat it fewer times");
}

static bool take_prime(cube_reader *text)
{
    bool found = cube_is_prime(cube_peek(text));
    if (found)
        cube_advance(text);
    return found;
}

/// Reads a count and a prime, in either order, as a signed number.
static tempera_status read_amount(parser *state, int *out)
{
    cube_reader *text = state->text;
    bool inverted = take_prime(text);
    const char *start = text->at;
    int count = 1;
    cube_take_number(text, &count);
    if (count > CUBE_MAX_MOVES)
        return report_error(text->report, place_of(state, start),
                            "this count is past the limit of %d", CUBE_MAX_MOVES);
    *out = inverted || take_prime(text) ? -count : count;
    if (cube_peek(text) - '0' > 9)
        return TEMPERA_OK;
    report_error(text->report, place_of(state, text->at), "this move has a count already");
    return report_hint(text->report, "put a space before the next move's layer number");
}

static tempera_status read_prefix(parser *state, layer_prefix *prefix)
{
    cube_reader *text = state->text;
    *prefix = (layer_prefix){.start = text->at};
    prefix->is_given = cube_take_number(text, &prefix->to);
    prefix->from = prefix->to;
    prefix->is_range = prefix->is_given && cube_take(text, "-");
    if (prefix->is_range && !cube_take_number(text, &prefix->to))
        return cube_expected(text, "the range's last layer, as in 2-3Rw");
    if (!prefix->is_given || (cube_peek(text) != CUBE_END && !cube_is_space(cube_peek(text))))
        return TEMPERA_OK;
    report_error(text->report, place_of(state, prefix->start), "this number belongs to no move");
    return report_hint(text->report, "take out the space: a count follows its move, as in R2, "
                                     "and a layer comes before it, as in 2R");
}

static tempera_status check_layers(parser *state, const layer_prefix *prefix, int from, int to)
{
    tempera_report *report = state->text->report;
    int layers = state->layers;
    if (from >= 1 && from <= to && to <= layers)
        return TEMPERA_OK;
    source_place place = place_of(state, prefix->start);
    int size = quoted_size(prefix->start, (size_t)(state->text->at - prefix->start));
    if (from > to && to >= 1 && from <= layers) {
        report_error(report, place, "the layers of %.*s run backwards", size, prefix->start);
        return report_hint(report, "write %d-%d", to, from);
    }
    report_error(report, place, "%.*s turns a layer that a %dx%d cube lacks", size, prefix->start,
                 layers, layers);
    return report_hint(report, "layers count from 1 to %d; for a larger cube, set `layers`",
                       layers);
}

static tempera_status read_face_move(parser *state, const layer_prefix *prefix, char letter,
                                     cube_move *move)
{
    bool is_small = letter == ascii_lower(letter);
    bool has_w = !is_small && cube_take(state->text, "w"), is_wide = is_small || has_w;
    if (prefix->is_range && !is_wide) {
        report_error(state->text->report, place_of(state, prefix->start),
                     "a range of layers needs a wide move");
        return report_hint(state->text->report, "write %d-%d%cw", prefix->from, prefix->to, letter);
    }
    int to = prefix->is_given ? prefix->to : is_wide ? 2 : 1;
    int from = prefix->is_range ? prefix->from : is_wide ? 1 : to;
    TRY(check_layers(state, prefix, from, to));
    move->first = from - 1;
    move->last = to - 1;

    char numbers[6] = "";
    if (prefix->is_range)
        snprintf(numbers, sizeof numbers, "%u-%u", (unsigned)from % 100, (unsigned)to % 100);
    else if (prefix->is_given)
        snprintf(numbers, sizeof numbers, "%u", (unsigned)to % 100);
    snprintf(move->family, sizeof move->family, "%s%c%s", numbers, letter, has_w ? "w" : "");
    return TEMPERA_OK;
}

static tempera_status refuse_slice(parser *state, const char *start, char letter, cube_face face)
{
    tempera_report *report = state->text->report;
    int layers = state->layers;
    report_error(report, place_of(state, start), "a %dx%d cube has no %s layer for %c", layers,
                 layers, letter == ascii_lower(letter) ? "inner" : "middle", letter);
    if (layers < 3)
        return report_hint(report, "turn a face, or set `layers` for a larger cube");
    return report_hint(report, "write %c for all the inner layers, or 2%c or 2%c for one",
                       ascii_lower(letter), CUBE_FACE_LETTERS[cube_face_opposite(face)],
                       CUBE_FACE_LETTERS[face]);
}

/// Slices and rotations, whose layers go with their letter.
static tempera_status read_whole_move(parser *state, const layer_prefix *prefix, char letter,
                                      cube_move *move)
{
    if (prefix->is_given) {
        report_error(state->text->report, place_of(state, prefix->start),
                     "%c takes no layer number", letter);
        return report_hint(state->text->report, "a count follows its move, as in %c2", letter);
    }
    bool is_middle = letter != ascii_lower(letter);
    move->first = is_middle ? state->layers / 2 : letter >= 'x' ? 0 : 1;
    move->last = state->layers - 1 - move->first;
    move->family[0] = letter;
    return move->first <= move->last ? TEMPERA_OK
                                     : refuse_slice(state, prefix->start, letter, move->face);
}

/// Appends a move or a pause that was typed from `start` up to the reader's place.
static tempera_status append_move(parser *state, cube_move move, const char *start)
{
    TRY(make_room(state, 1, start));
    transcribe(state, CUBE_TOKEN_MOVE, start, state->text->at);
    move.word = state->typed ? (uint32_t)state->typed->words.count - 1 : 0;
    state->moves->items[state->moves->count++] = move;
    return TEMPERA_OK;
}

/// Until the brackets are written out, a pause is a move with no name.
static tempera_status read_pause(parser *state)
{
    const char *start = state->text->at;
    cube_advance(state->text);
    return append_move(state, (cube_move){0}, start);
}

static tempera_status read_move(parser *state)
{
    static const char letters[] = "URFDLBurfdlbMESmesxyz", followed[] = "URFDLBURFDLBLDFLDFRUF";
    layer_prefix prefix;
    TRY(read_prefix(state, &prefix));
    uint32_t next = cube_peek(state->text);
    const char *letter = next && next < 0x80 ? strchr(letters, (int)next) : NULL;
    if (!letter)
        return refuse_character(state);
    cube_advance(state->text);

    cube_move move = {.face = cube_face_of_letter((uint32_t)followed[letter - letters])};
    TRY(letter - letters < 2 * CUBE_FACES ? read_face_move(state, &prefix, *letter, &move)
                                          : read_whole_move(state, &prefix, *letter, &move));
    TRY(read_amount(state, &move.quarters));
    return append_move(state, move, prefix.start);
}

static tempera_status append_copy(parser *state, size_t first, size_t count, const char *culprit)
{
    TRY(make_room(state, count, culprit));
    for (size_t i = 0; i < count; i++)
        state->moves->items[state->moves->count++] = state->moves->items[first + i];
    return TEMPERA_OK;
}

static void invert_from(parser *state, size_t first)
{
    if (first < state->moves->count)
        cube_moves_invert(state->moves->items + first, state->moves->count - first);
}

static tempera_status append_inverse(parser *state, size_t first, size_t count, const char *culprit)
{
    TRY(append_copy(state, first, count, culprit));
    invert_from(state, state->moves->count - count);
    return TEMPERA_OK;
}

static tempera_status close_bracket(parser *state, const char *opening, const char *closing)
{
    const char *start = state->text->at;
    if (cube_take(state->text, closing)) {
        transcribe(state, CUBE_TOKEN_CLOSING, start, state->text->at);
        return TEMPERA_OK;
    }
    if (cube_peek(state->text) != CUBE_END)
        return refuse_character(state);
    report_error(state->text->report, place_of(state, opening), "this %c is never closed",
                 *opening);
    return report_hint(state->text->report, "add %s", closing);
}

/// [A, B] is A B A' B', and [A: B] is A B A'.
static tempera_status read_commutator(parser *state, const char *opening)
{
    size_t first = state->moves->count;
    TRY(read_sequence(state));
    size_t second = state->moves->count;
    const char *separator = state->text->at;
    bool is_commutator = cube_take(state->text, ",");
    if (!is_commutator && !cube_take(state->text, ":")) {
        cube_expected(state->text, "a comma or a colon");
        return report_hint(state->text->report,
                           "write [A, B] or [A: B]; a plain group takes round brackets");
    }
    transcribe(state, CUBE_TOKEN_CLOSING, separator, state->text->at);
    TRY(read_sequence(state));
    size_t end = state->moves->count;
    TRY(close_bracket(state, opening, "]"));
    TRY(append_inverse(state, first, second - first, opening));
    return append_inverse(state, second, is_commutator ? end - second : 0, opening);
}

/// Many pages write "(R U)x3" for a repeat, which the notation reads as a rotation.
static void warn_of_times_sign(parser *state)
{
    cube_reader ahead = *state->text;
    int count;
    if (!cube_take(&ahead, "x") || !cube_take_number(&ahead, &count) ||
        report_is_full(ahead.report))
        return;
    report_warning(ahead.report, place_of(state, state->text->at),
                   "x%d is read as a rotation of the cube", count);
    report_hint(ahead.report, "to repeat the group, leave out the x; for a rotation, put a space "
                              "before it");
}

/// Multiplies *amount by the count of a "* 3" or "× 3", if one is next.
static tempera_status read_multiplier(parser *state, int *amount)
{
    cube_reader ahead = *state->text;
    cube_skip_spaces(&ahead);
    if (cube_peek(&ahead) != '*' && cube_peek(&ahead) != U'×')
        return TEMPERA_OK;
    cube_advance(&ahead);
    cube_skip_spaces(&ahead);
    *state->text = ahead;
    if (cube_peek(&ahead) - '0' > 9)
        return cube_expected(&ahead, "the number of repeats");
    int times = 1;
    TRY(read_amount(state, &times));
    *amount *= times;
    return TEMPERA_OK;
}

static tempera_status repeat_group(parser *state, size_t first)
{
    const char *culprit = state->text->at;
    size_t count = state->moves->count - first;
    int amount = 1;
    warn_of_times_sign(state);
    TRY(read_amount(state, &amount));
    TRY(read_multiplier(state, &amount));
    transcribe(state, CUBE_TOKEN_CLOSING, culprit, state->text->at);
    if (amount < 0)
        invert_from(state, first);
    if (amount == 0) {
        state->discarded += count;
        state->moves->count = first;
    }
    for (int copies = abs(amount); copies > 1 && count > 0; copies--)
        TRY(append_copy(state, first, count, culprit));
    return TEMPERA_OK;
}

static tempera_status read_group(parser *state)
{
    const char *opening = state->text->at;
    size_t first = state->moves->count;
    if (++state->depth > CUBE_DEEPEST_BRACKET)
        return report_error(state->text->report, place_of(state, opening),
                            "brackets nest deeper than the limit of %d", CUBE_DEEPEST_BRACKET);
    cube_advance(state->text);
    transcribe(state, CUBE_TOKEN_OPENING, opening, state->text->at);
    if (*opening == '[') {
        TRY(read_commutator(state, opening));
    } else {
        TRY(read_sequence(state));
        TRY(close_bracket(state, opening, ")"));
    }
    state->depth--;
    return repeat_group(state, first);
}

/// Stops at the text's end or at punctuation that belongs to a bracket.
static tempera_status read_sequence(parser *state)
{
    for (;;) {
        TRY(skip_blanks(state));
        uint32_t next = cube_peek(state->text);
        if (next == CUBE_END || next == ')' || next == ']' || next == ',' || next == ':')
            return TEMPERA_OK;
        TRY(next == '(' || next == '[' ? read_group(state)
            : next == '.'              ? read_pause(state)
                                       : read_move(state));
    }
}

/// Takes the pauses out, leaving each move its beat. Returns the number of beats.
static uint32_t remove_pauses(cube_moves *moves, size_t first)
{
    size_t end = moves->count;
    moves->count = first;
    for (size_t i = first; i < end; i++) {
        moves->items[i].beat = (uint32_t)(i - first);
        if (moves->items[i].family[0])
            moves->items[moves->count++] = moves->items[i];
    }
    return (uint32_t)(end - first);
}

tempera_status cube_read_algorithm(cube_reader *reader, int layers, cube_moves *moves,
                                   cube_transcriber *typed, uint32_t *beats)
{
    parser state = {reader, layers, moves, .moves_before = moves->count, .typed = typed};
    tempera_status status = read_sequence(&state);
    *beats = remove_pauses(moves, state.moves_before);
    TRY(status);
    if (cube_peek(reader) != CUBE_END)
        return refuse_character(&state);
    return typed ? buffer_status(&typed->text) : TEMPERA_OK;
}

tempera_status cube_read_moves(cube_reader *reader, int layers, cube_moves *moves)
{
    uint32_t beats;
    return cube_read_algorithm(reader, layers, moves, NULL, &beats);
}
