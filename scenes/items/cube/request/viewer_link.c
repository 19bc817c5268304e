#include "scenes/items/cube/request/request.h"

#include <string.h>

#include "base/utf8.h"
#include "scenes/items/cube/figure/keys.h"
#include "scenes/items/cube/puzzle/facelets.h"
#include "scenes/items/cube/puzzle/reader.h"
#include "scenes/items/cube/puzzle/stickers.h"
#include "scenes/items/cube/request/query.h"

typedef enum {
    // Only Twizzle has these,
    SETUP_ALG,
    SETUP_ANCHOR,
    STICKERING,
    PUZZLE_DESCRIPTION,
    // VisualCube lacks these too,
    PUZZLE,
    SETUP,
    SCRAMBLE,
    TYPE,
    // and these do not tell whose link it is.
    ALG,
    TITLE,
    STAGE,
    ANCHOR,
    SCHEME,
} parameter;

/// The last few arrange the viewer's page, and mean nothing to a figure.
static const char *const parameter_names[] = {"setup-alg",   "setup-anchor",
                                              "stickering",  "puzzle-description",
                                              "puzzle",      "setup",
                                              "scramble",    "type",
                                              "alg",         "title",
                                              "stage",       "anchor",
                                              "scheme",      "view",
                                              "speed",       "video-url",
                                              "competition", NULL};

typedef struct {
    query given;
    tempera_report *report;
    cube_request *request;
    bool is_twizzle;
} link_reader;

static bool has_host(const char *url, const char *host)
{
    const char *found = strstr(url, host);
    return found && found < query_start(url);
}

/// Whether it has one of the parameters before `end`.
static bool has_parameter(const char *url, parameter end)
{
    query_parameter found;
    for (const char *cursor = query_start(url); query_next(&cursor, &found);)
        for (parameter which = 0; which < end; which++)
            if (ascii_spells(found.start, found.name_size, parameter_names[which]))
                return true;
    return false;
}

static bool is_twizzle(const char *url)
{
    return has_host(url, "twizzle") || has_parameter(url, PUZZLE);
}

bool viewer_link_is(const char *url)
{
    return !has_host(url, "visualcube") &&
           (is_twizzle(url) || has_host(url, "cubing.net") || has_parameter(url, ALG));
}

static const char *value_of(const link_reader *reader, parameter which)
{
    return reader->given.values[which].text;
}

static bool holds(const link_reader *reader, parameter which, const char *word)
{
    const char *given = value_of(reader, which);
    return given && ascii_equal(given, word);
}

static source_place place_of(const link_reader *reader, parameter which)
{
    return query_place(&reader->given, reader->given.values[which].typed);
}

/// The layers of "4x4x4" or "4x4"; zero for any other puzzle.
static int layers_of(const char *name)
{
    cube_reader rest = {.at = name, .end = name + strlen(name)};
    int layers = 0, side;
    cube_take_number(&rest, &layers);
    for (int axis = 1; axis < 3 && cube_take(&rest, "x"); axis++)
        if (!cube_take_number(&rest, &side) || side != layers)
            return 0;
    return cube_peek(&rest) == CUBE_END && layers <= CUBE_MAX_LAYERS ? layers : 0;
}

static tempera_status read_puzzle(const link_reader *reader, buffer *text)
{
    parameter which = value_of(reader, PUZZLE_DESCRIPTION) ? PUZZLE_DESCRIPTION : PUZZLE;
    const char *name = value_of(reader, which);
    if (!name)
        return TEMPERA_OK;
    if (!layers_of(name)) {
        report_error(reader->report, place_of(reader, which),
                     "Tempera does not draw the puzzle '%.*s'", quoted_size(name, strlen(name)),
                     name);
        return report_hint(reader->report, "it draws cubes from 1x1x1 to %dx%dx%d", CUBE_MAX_LAYERS,
                           CUBE_MAX_LAYERS, CUBE_MAX_LAYERS);
    }
    buffer_format(text, "%d", layers_of(name));
    return cube_request_take(reader->request, &cube_layers_key, text);
}

/// alg.cubing.net writes _ for a space and - for a prime, and an entity for each of those signs.
static void append_unescaped(buffer *out, const char *text)
{
    static const char *const escapes[][2] = {
        {"&#45;", "-"}, {"&#95;", "_"}, {"&#2b;", "+"}, {"_", " "}, {"-", "'"}};
    for (const char *at = text; *at;) {
        size_t i = 0;
        while (i < COUNT_OF(escapes) && strncmp(at, escapes[i][0], strlen(escapes[i][0])) != 0)
            i++;
        // Its older links leave the dash of a range such as 2-3Rw as it is.
        bool is_range = *at == '-' && at > text && ascii_is_digit(at[-1]) && ascii_is_digit(at[1]);
        bool is_escape = i < COUNT_OF(escapes) && !is_range;
        buffer_append(out, is_escape ? escapes[i][1] : at, 1);
        at += is_escape ? strlen(escapes[i][0]) : 1;
    }
}

static void append_algorithm(buffer *out, const link_reader *reader, parameter which)
{
    const char *given = value_of(reader, which);
    if (given)
        (reader->is_twizzle ? buffer_append_text : append_unescaped)(out, given);
}

/// With the anchor at the end, the setup gives the state that the moves lead to.
static tempera_status read_algorithms(const link_reader *reader, buffer *text)
{
    cube_request *request = reader->request;
    request->rests_at_start = holds(reader, SETUP_ANCHOR, "end") || holds(reader, ANCHOR, "end") ||
                              holds(reader, TYPE, "alg") ||
                              holds(reader, TYPE, "reconstruction-end-with-setup");
    append_algorithm(text, reader,
                     value_of(reader, SETUP_ALG) ? SETUP_ALG
                     : value_of(reader, SETUP)   ? SETUP
                                                 : SCRAMBLE);
    if (request->rests_at_start) {
        // The line breaks end any comments.
        buffer_append_text(text, text->size ? "\n(" : "(");
        append_algorithm(text, reader, ALG);
        buffer_append_text(text, "\n)'");
    }
    if (text->size || text->failed)
        TRY(cube_request_take(request, &cube_setup_key, text));
    append_algorithm(text, reader, ALG);
    return value_of(reader, ALG) ? cube_request_take(request, &cube_moves_key, text) : TEMPERA_OK;
}

static tempera_status read_stage(const link_reader *reader)
{
    static const char *const synonyms[][2] = {{"l6e", "lse"},   {"centers-only", "centers"},
                                              {"wvls", "wv"},   {"vls", "wv"},
                                              {"eoll", "oell"}, {"ls", "f2l"}};
    parameter which = value_of(reader, STICKERING) ? STICKERING : STAGE;
    const char *stage = value_of(reader, which);
    if (!stage || holds(reader, which, "full"))
        return TEMPERA_OK;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (holds(reader, which, synonyms[i][0]))
            stage = synonyms[i][1];
    if (cube_is_stage(stage))
        return cube_request_set(reader->request, &cube_stage_key, stage);
    report_warning(reader->report, place_of(reader, which),
                   "Tempera has no stage '%.*s', so every sticker is coloured",
                   quoted_size(stage, strlen(stage)), stage);
    return TEMPERA_OK;
}

static tempera_status read_scheme(const link_reader *reader)
{
    const char *given = value_of(reader, SCHEME);
    if (!given || holds(reader, SCHEME, "boy"))
        return TEMPERA_OK;
    if (holds(reader, SCHEME, "japanese"))
        return cube_request_set(reader->request, &cube_colors_key, "japanese");
    if (holds(reader, SCHEME, "white-face-down"))
        return cube_request_set(reader->request, &cube_colors_key, "yellow-top");
    report_warning(reader->report, place_of(reader, SCHEME),
                   "the scheme '%.*s' is left out; choose one with `colors`",
                   quoted_size(given, strlen(given)), given);
    return TEMPERA_OK;
}

static tempera_status translate(const link_reader *reader, buffer *text)
{
    TRY(read_puzzle(reader, text));
    TRY(read_algorithms(reader, text));
    TRY(read_stage(reader));
    TRY(read_scheme(reader));
    const char *title = value_of(reader, TITLE);
    return title ? cube_request_set(reader->request, &cube_title_key, title) : TEMPERA_OK;
}

tempera_status viewer_link_read(const char *url, cube_request *request, tempera_report *report)
{
    link_reader reader = {.report = report, .request = request, .is_twizzle = is_twizzle(url)};
    TRY(query_read(&reader.given, url, parameter_names, &request->pool, report));
    buffer text = {0};
    tempera_status status = translate(&reader, &text);
    buffer_free(&text);
    return status;
}
