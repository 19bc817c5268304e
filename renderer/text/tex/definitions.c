// The commands that define macros. A definition holds to the end of its formula, and may replace
// any command.
#include "base/status.h"
#include "renderer/text/tex/commands.h"

static tempera_status begin_macro(const tex_call *call, tex_macro **out)
{
    tex_stream *stream = &call->parser->stream;
    tex_tokens name;
    TRY(tex_read_argument(stream, call->token, &name));
    *out = ARENA_NEW(stream->pool, tex_macro, 1);
    TRY(status_of_memory(*out));
    if (name.count != 1 || name.items->kind != TEX_TOKEN_COMMAND)
        return text_error(stream->reporter, call->token->at,
                          "'%s' needs a command to define, such as \\half", call->command->name);
    if (++stream->macro_count > TEX_MAX_MACROS)
        return text_error(stream->reporter, call->token->at,
                          "these macros are past the limit of %d", TEX_MAX_MACROS);
    (*out)->is_local = !call->parser->in_preamble;
    return tex_spell(stream, name, &(*out)->name);
}

static bool is_defined(const tex_stream *stream, const char *name)
{
    const tex_macro *macro = stream->macros;
    while (macro && strcmp(macro->name, name) != 0)
        macro = macro->next;
    return macro;
}

/// With `choice`, as for \providecommand, an earlier macro of the user's stays.
static tempera_status finish_macro(const tex_call *call, tex_macro *macro)
{
    tex_stream *stream = &call->parser->stream;
    TRY(tex_read_argument(stream, call->token, &macro->body));
    if (call->command->choice && is_defined(stream, macro->name))
        return TEMPERA_OK;
    macro->next = stream->macros;
    stream->macros = macro;
    return TEMPERA_OK;
}

tempera_status tex_parse_newcommand(const tex_call *call)
{
    tex_stream *stream = &call->parser->stream;
    tex_macro *macro;
    tex_tokens count;
    bool has_star, has_count;
    TRY(tex_take(stream, '*', &has_star));
    TRY(begin_macro(call, &macro));
    TRY(tex_read_optional(stream, &count, &has_count));
    if (has_count) {
        macro->parameter_count = count.count == 1 ? count.items->character - '0' : UINT32_MAX;
        if (macro->parameter_count > TEX_MAX_PARAMETERS)
            return text_error(stream->reporter, call->token->at,
                              "a macro takes from 0 to %d arguments", TEX_MAX_PARAMETERS);
        TRY(tex_read_optional(stream, &macro->default_argument, &macro->has_default));
    }
    return finish_macro(call, macro);
}

tempera_status tex_parse_def(const tex_call *call)
{
    tex_stream *stream = &call->parser->stream;
    tex_macro *macro;
    TRY(begin_macro(call, &macro));
    for (;;) {
        bool has_parameter;
        tex_token number;
        TRY(tex_take(stream, '#', &has_parameter));
        if (!has_parameter)
            return finish_macro(call, macro);
        TRY(tex_next_raw(stream, &number));
        if (number.character != '0' + ++macro->parameter_count ||
            macro->parameter_count > TEX_MAX_PARAMETERS)
            return text_error(stream->reporter, number.at,
                              "a macro's parameters must be #1, #2 and so on, up to #9");
    }
}

tempera_status tex_parse_operator_declaration(const tex_call *call)
{
    tex_stream *stream = &call->parser->stream;
    const char *at = call->token->at;
    tex_macro *macro;
    tex_tokens name;
    bool has_star;
    TRY(tex_take(stream, '*', &has_star));
    TRY(begin_macro(call, &macro));
    TRY(tex_read_argument(stream, call->token, &name));
    const char *opening = has_star ? "{\\operatorname*{" : "{\\operatorname{";
    TRY(tex_insert(stream, "}}", 2, at));
    for (size_t i = name.count; i-- > 0;)
        TRY(tex_put_back(stream, name.items[i]));
    TRY(tex_insert(stream, opening, strlen(opening), at));
    return finish_macro(call, macro);
}
