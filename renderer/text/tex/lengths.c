// Lengths with their units, and the commands that leave a space of one.
#include "base/number.h"
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/text/tex/commands.h"

static const double LONGEST_LENGTH = 1000; ///< In ems.

enum {
    LONGEST_BARE_LENGTH = 24 ///< Bytes.
};

tempera_status tex_read_length(const tex_parser *parser, const tex_token *command, const char *text,
                               tex_node *out)
{
    // In ems, for type of 10 points, as LaTeX's is by default.
    static const struct {
        const char *name;
        double ems;
    } units[] = {{"em", 1},     {"mu", 1},      {"ex", 0.431}, {"pt", 0.1},  {"bp", 0.100375},
                 {"px", 0.075}, {"mm", 0.2845}, {"cm", 2.845}, {"in", 7.227}};
    const char *digits = text + (*text == '-' || *text == '+');
    double number = 0;
    size_t size = number_parse(digits, strspn(digits, "0123456789."), &number);
    for (size_t i = 0; size && i < COUNT_OF(units); i++) {
        if (strcmp(digits + size, units[i].name) != 0)
            continue;
        out->length = (*text == '-' ? -number : number) * units[i].ems;
        out->flags |= strcmp(units[i].name, "mu") == 0 ? TEX_IN_MU : 0;
        if (fabs(out->length) <= LONGEST_LENGTH)
            return TEMPERA_OK;
        return text_error(parser->stream.reporter, command->at,
                          "this length is past the limit of %g em", LONGEST_LENGTH);
    }
    return text_error(parser->stream.reporter, command->at,
                      "'%.*s' needs a length with a unit, such as 0.5em or 4pt", (int)command->size,
                      command->spelling);
}

/// A length with no braces ends with the two letters of its unit.
static tempera_status read_bare_length(tex_parser *parser, char text[LONGEST_BARE_LENGTH])
{
    for (size_t size = 0, letters = 0; letters < 2 && size + 1 < LONGEST_BARE_LENGTH; size++) {
        tex_token token;
        TRY(tex_next_raw_visible(&parser->stream, &token));
        if (token.kind != TEX_TOKEN_CHARACTER)
            break;
        text[size] = *token.spelling;
        letters += ascii_is_letter(text[size]);
    }
    return TEMPERA_OK;
}

tempera_status tex_parse_space(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_SPACE, TEX_NO_CLASS);
    TRY(status_of_memory(node));
    bool has_star;
    tex_token first;
    TRY(tex_take(&call->parser->stream, '*', &has_star));
    TRY(tex_next_raw_visible(&call->parser->stream, &first));
    TRY(tex_put_back(&call->parser->stream, first));
    char bare[LONGEST_BARE_LENGTH] = "";
    const char *text = bare;
    TRY(tex_token_is(&first, '{') ? tex_parse_word(call->parser, call->token, "0em", &text)
                                  : read_bare_length(call->parser, bare));
    return tex_read_length(call->parser, call->token, text, node);
}
