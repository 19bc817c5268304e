// Words within a formula, as \text sets them, and the colours and part names that words and
// symbols share.
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/text/tex/commands.h"

tempera_status tex_enter_color(tex_parser *parser, const tex_token *command)
{
    tex_tokens model;
    bool has_model;
    const char *name;
    TRY(tex_read_optional(&parser->stream, &model, &has_model));
    TRY(tex_parse_word(parser, command, has_model ? "000000" : "black", &name));
    char hex[sizeof "#rrggbb"] = "#";
    if (has_model && strlen(name) == sizeof hex - 2) // As in xcolor's \color[HTML]{12A594}.
        name = (const char *)memcpy(hex + 1, name, sizeof hex - 1) - 1;
    parser->scope.ink.has_color = true;
    return text_read_color(parser->stream.reporter, command->at, name, strlen(name),
                           &parser->scope.ink.color);
}

tempera_status tex_enter_part(tex_parser *parser, const tex_token *command)
{
    const char *name;
    TRY(tex_parse_word(parser, command, "part", &name));
    return part_names_enter(parser->parts, parser->stream.reporter, command->at, name, strlen(name),
                            &parser->scope.part);
}

static tex_font changed_font(tex_font font, tex_font_change change)
{
    if (change == TEX_UPRIGHT_FONT)
        return (tex_font){0};
    if (change == TEX_SANS_FONT || change == TEX_MONO_FONT)
        font.family = font_built_in(change == TEX_SANS_FONT ? FONT_SANS : FONT_MONO);
    font.bold |= change == TEX_BOLD_FONT;
    font.italic |= change == TEX_ITALIC_FONT;
    return font;
}

/// Collects words until the scope changes, and then makes a node of them.
typedef struct {
    tex_parser *parser;
    tex_list list;
    buffer words;
} text_reader;

static tempera_status flush(text_reader *reader, const tex_token *cause)
{
    TRY(buffer_status(&reader->words));
    if (!reader->words.size)
        return TEMPERA_OK;
    tex_node *node = tex_add(reader->parser, &reader->list, TEX_WORDS, TEX_ORDINARY, cause);
    TRY(status_of_memory(node));
    node->text = arena_copy(reader->parser->stream.pool, reader->words.bytes, reader->words.size);
    buffer_clear(&reader->words);
    return status_of_memory(node->text);
}

static tempera_status read_words(text_reader *reader, const tex_token *opener);

static tempera_status read_argument(text_reader *reader, const tex_token *command)
{
    tex_stream *stream = &reader->parser->stream;
    tex_token first;
    TRY(tex_next_argument(stream, &first));
    if (first.kind == TEX_TOKEN_END || tex_token_is(&first, '}'))
        return tex_refuse_no_argument(stream, command);
    if (!tex_token_is(&first, '{')) {
        TRY(tex_insert(stream, "}", 1, first.at));
        TRY(tex_put_back(stream, first));
    }
    return read_words(reader, &first);
}

static tempera_status read_formula(text_reader *reader, const tex_token *opener)
{
    TRY(flush(reader, opener));
    tex_node *group = tex_add(reader->parser, &reader->list, TEX_GROUP, TEX_ORDINARY, opener);
    TRY(status_of_memory(group));
    tex_list body = {0};
    tex_token stop;
    TRY(tex_parse_list(reader->parser, opener, 0, &body, &stop));
    group->body = body.first;
    return tex_token_is(&stop, '$') ? TEMPERA_OK
                                    : text_error(reader->parser->stream.reporter, opener->at,
                                                 "this '$' is never closed");
}

static tempera_status read_command(text_reader *reader, const tex_token *token)
{
    tex_parser *parser = reader->parser;
    if (token->size == 2 && strchr("{}#$%&_", token->spelling[1])) {
        buffer_append(&reader->words, token->spelling + 1, 1);
        return TEMPERA_OK;
    }
    TRY(flush(reader, token));
    const tex_command *command = tex_command_of(token);
    const tex_scope outer = parser->scope;
    if (command && command->parse == tex_parse_text) {
        parser->scope.font = changed_font(outer.font, (tex_font_change)command->choice);
    } else if (tex_token_spells(token, "\\textcolor")) {
        TRY(tex_enter_color(parser, token));
    } else if (tex_token_spells(token, "\\part")) {
        TRY(tex_enter_part(parser, token));
    } else { // A space or a symbol, which is set as in a formula, but with no room around it.
        tex_list own = {0};
        TRY(tex_parse_command(parser, &own, token));
        for (tex_node *node = own.first; node; node = node->next)
            node->class = node->class == TEX_NO_CLASS ? TEX_NO_CLASS : TEX_ORDINARY;
        tex_append(&reader->list, own);
        return TEMPERA_OK;
    }
    TRY(read_argument(reader, token));
    parser->scope = outer;
    return TEMPERA_OK;
}

static tempera_status read_token(text_reader *reader, const tex_token *token)
{
    if (token->kind == TEX_TOKEN_COMMAND)
        return read_command(reader, token);
    if (tex_token_is(token, '$'))
        return read_formula(reader, token);
    if (tex_token_is(token, '{'))
        return read_words(reader, token);
    if (tex_token_is(token, '~'))
        buffer_append_text(&reader->words, " ");
    else
        buffer_append(&reader->words, token->spelling, token->size);
    return TEMPERA_OK;
}

/// Up to the closing brace.
static tempera_status read_words(text_reader *reader, const tex_token *opener)
{
    tex_parser *parser = reader->parser;
    const tex_scope outer = parser->scope;
    TRY(tex_descend(parser, opener));
    for (;;) {
        tex_token token;
        TRY(tex_next(&parser->stream, &token));
        if (token.kind == TEX_TOKEN_END)
            return tex_refuse_stop(parser, opener, &token);
        if (tex_token_is(&token, '}'))
            break;
        TRY(read_token(reader, &token));
    }
    TRY(flush(reader, opener));
    parser->scope = outer;
    parser->depth--;
    return TEMPERA_OK;
}

tempera_status tex_parse_text(const tex_call *call)
{
    tex_parser *parser = call->parser;
    tex_node *group = tex_call_add(call, TEX_GROUP, TEX_ORDINARY);
    TRY(status_of_memory(group));
    text_reader reader = {.parser = parser};
    parser->scope.font = changed_font(group->font, (tex_font_change)call->command->choice);
    tempera_status status = read_argument(&reader, call->token);
    parser->scope.font = group->font;
    group->body = reader.list.first;
    buffer_free(&reader.words);
    return status;
}
