// The stages of solving methods, as rules that say which stickers stay coloured.
#include <string.h>

#include "base/status.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "scenes/items/cube/puzzle/facelets.h"
#include "scenes/items/cube/puzzle/notation.h"

/// Each word of a rule picks the pieces that touch all the faces in capitals and none of those in
/// small letters: "u" is everything below the top layer, and "Ulr" the top of the M slice.
typedef struct {
    const char *name;
    const char *whole;    ///< Pieces with all their stickers.
    const char *oriented; ///< Pieces with only the sticker that tells their orientation.
} stage;

#define TOP_CORNERS "UFR UFL UBR UBL Urflb"
#define TOP_EDGES "Ulr Ufb"
#define CROSS "ulr ufb"
#define CENTERS "udlr udfb lrfb"
#define SLICES "lr fb ud"

static const stage stages[] = {
    // These and their names are those of VisualCube, by Conrad Rider.
    {"fl", "D", ""},
    {"f2l", "u", ""},
    {"ll", "U", ""},
    {"cll", TOP_CORNERS, ""},
    {"ell", TOP_EDGES, ""},
    {"oll", "", "U"},
    {"ocll", "", TOP_CORNERS},
    {"oell", "", TOP_EDGES},
    {"coll", TOP_CORNERS, "U"},
    {"ocell", TOP_EDGES, "U"},
    {"wv", "u", "U"},
    {"vh", "u", TOP_EDGES},
    {"els", "ud uf ur", TOP_EDGES},
    {"cls", "u", "U"},
    {"cmll", "uL uR UFR UFL UBR UBL", ""},
    {"cross", CROSS, ""},
    {"f2l_3", CROSS " uFR", ""},
    {"f2l_2", CROSS " uB", ""},
    {"f2l_sm", CROSS " uFR uBL", ""},
    {"f2l_1", "uf ur", ""},
    {"f2b", "uL uR", ""},
    {"line", "ulr", ""},
    {"2x2x2", "ulb", ""},
    {"2x2x3", "ub", ""},
    // These are not in VisualCube.
    {"pll", "U", ""},
    {"zbll", "U", ""},
    {"zbls", "u", TOP_EDGES},
    {"eo", CENTERS, SLICES},
    {"eoline", CENTERS " Dlr", SLICES},
    {"lse", "lr Ufb", ""},
    {"centers", CENTERS, ""},
};

static bool picks(const char *rule, cube_face_set piece)
{
    while (*rule) {
        bool fits = true;
        for (; *rule && *rule != ' '; rule++) {
            bool needed = *rule != ascii_lower(*rule);
            cube_face face = cube_face_of_letter((uint32_t)(needed ? *rule : *rule - 'a' + 'A'));
            fits = fits && (piece >> face & 1) == needed;
        }
        if (fits)
            return true;
        rule += *rule == ' ';
    }
    return false;
}

/// A piece's orientation is told by its U or D sticker, or else by its F or B sticker.
static bool tells_orientation(cube_face_set piece, cube_face color)
{
    bool is_in_e_slice = !(piece >> CUBE_U & 1) && !(piece >> CUBE_D & 1);
    return cube_face_axis(color) == cube_face_axis(is_in_e_slice ? CUBE_F : CUBE_U);
}

static bool stage_shows(const stage *which, int layers, cube_face_set piece, cube_face color)
{
    // On a 2x2, Ortega's method orients the bottom face before the top one.
    if (layers == 2 && color == CUBE_D && strcmp(which->name, "oll") == 0)
        return true;
    // A 1x1's only piece has a U and a D sticker.
    bool is_reference = tells_orientation(piece, color) && (layers > 1 || color == CUBE_U);
    return picks(which->whole, piece) || (is_reference && picks(which->oriented, piece));
}

/// In any letter case, and with - for _, as early releases of VisualCube had it.
static bool take_name(cube_reader *reader, const char *name)
{
    cube_reader ahead = *reader;
    for (; *name; name++, cube_advance(&ahead)) {
        uint32_t next = cube_peek(&ahead);
        if (next >= 0x80 || (next == '-' ? '_' : ascii_lower((char)next)) != *name)
            return false;
    }
    if (!cube_at_entry_end(&ahead) && cube_peek(&ahead) != '-')
        return false;
    *reader = ahead;
    return true;
}

static void refuse_name(cube_reader *reader)
{
    size_t size = 0;
    while (reader->at + size < reader->end && reader->at[size] != '-')
        size++;
    report_error(reader->report, cube_place(reader, reader->at), "there is no stage '%.*s'",
                 quoted_size(reader->at, size), reader->at);
    suggestion search = suggestion_for(reader->at, size);
    buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        suggestion_offer(&search, stages[i].name);
        buffer_format(&names, " %s", stages[i].name);
    }
    if (!suggestion_report(&search, reader->report))
        report_hint(reader->report, "the stages are%s", buffer_text(&names));
    buffer_free(&names);
}

static const stage *read_name(cube_reader *reader)
{
    cube_skip_spaces(reader);
    // From the end, so that f2l-1 is met before f2l.
    for (size_t i = COUNT_OF(stages); i-- > 0;)
        if (take_name(reader, stages[i].name))
            return &stages[i];
    refuse_name(reader);
    return NULL;
}

/// Finds, for each face, the one whose part of the mask comes to lie on it.
static tempera_status read_rotation(cube_reader *reader, cube_origin faces[CUBE_FACES])
{
    cube_arrangement_reset(1, faces);
    cube_skip_spaces(reader);
    if (cube_peek(reader) == CUBE_END)
        return TEMPERA_OK;
    if (!cube_take(reader, "-"))
        return cube_expected(reader, "a dash and a rotation, as in cross-x2");
    for (cube_reader ahead = *reader; cube_peek(&ahead) != CUBE_END; cube_advance(&ahead))
        if (ascii_is_letter(*ahead.at) && *ahead.at < 'x')
            return cube_expected(&ahead, "a rotation of x, y and z, as in cross-x2");

    cube_moves moves = {0};
    tempera_status status = cube_read_moves(reader, 1, &moves);
    cube_arrangement_play(1, faces, moves.items, moves.count);
    ARRAY_FREE(&moves);
    return status;
}

tempera_status cube_apply_stage(cube_reader *reader, int layers, const char *facelets, char *out)
{
    const stage *which = read_name(reader);
    if (!which)
        return TEMPERA_BAD_INPUT;
    cube_origin faces[CUBE_FACES];
    TRY(read_rotation(reader, faces));

    bool shown[CUBE_MAX_STICKERS];
    for (int sticker = 0; sticker < cube_sticker_count(layers); sticker++) {
        cube_face_set piece = cube_facelets_piece(layers, facelets, sticker), turned = 0;
        for (cube_face face = CUBE_U; face < CUBE_FACES; face++)
            turned |= (piece >> face & 1) << faces[face];
        cube_face color = cube_face_of_letter((uint8_t)facelets[sticker]);
        if (color == CUBE_FACES)
            color = cube_sticker_face(layers, sticker);
        shown[sticker] = stage_shows(which, layers, turned, (cube_face)faces[color]);
    }
    for (int sticker = 0; sticker < cube_sticker_count(layers); sticker++)
        if (!shown[sticker])
            out[sticker] = CUBE_MASKED;
    return TEMPERA_OK;
}

bool cube_is_stage(const char *text)
{
    source_text source = {.text = text, .size = strlen(text)};
    cube_reader reader = cube_reader_of(&source, NULL);
    char facelets[CUBE_FACES];
    cube_facelets_reset(1, facelets);
    return cube_apply_stage(&reader, 1, facelets, facelets) != TEMPERA_BAD_INPUT;
}
