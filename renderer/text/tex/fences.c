// Delimiters that grow: \left, \middle and \right, and \big and its kin.
#include "base/status.h"
#include "renderer/text/tex/commands.h"

static tempera_status add_fence(tex_parser *parser, tex_list *list, tex_class class,
                                const tex_token *command)
{
    static const uint32_t delimiters[] = U"()[]{}⟨⟩⌊⌋⌈⌉⟦⟧⟮⟯|‖∣∥/\\↑↓↕⇑⇓⇕";
    tex_token token;
    TRY(tex_next_visible(&parser->stream, &token));
    tex_node *node = tex_add(parser, list, TEX_FENCE, class, command);
    TRY(status_of_memory(node));
    tex_symbol symbol = {.character = token.character};
    if (token.kind == TEX_TOKEN_COMMAND)
        tex_symbol_named(token.spelling, token.size, &symbol);
    uint32_t sought = symbol.character == '<'   ? U'⟨'
                      : symbol.character == '>' ? U'⟩'
                                                : symbol.character;
    for (size_t i = 0; delimiters[i] && !node->character; i++)
        node->character = delimiters[i] == sought ? sought : 0;
    bool is_bare_brace = tex_token_is(&token, '{') || tex_token_is(&token, '}');
    if (tex_token_is(&token, '.') || (node->character && !is_bare_brace))
        return TEMPERA_OK;
    text_error(parser->stream.reporter, command->at, "'%.*s' needs a delimiter after it",
               (int)command->size, command->spelling);
    return report_hint(parser->stream.reporter->report,
                       "such as ( [ \\{ | \\| or \\langle, or a full stop for none");
}

tempera_status tex_parse_left(const tex_call *call)
{
    tex_node *group = tex_call_add(call, TEX_GROUP, TEX_INNER);
    TRY(status_of_memory(group));
    tex_list body = {0}, inside = {0};
    tex_token stop;
    TRY(add_fence(call->parser, &body, TEX_OPENING, call->token));
    TRY(tex_parse_list(call->parser, call->token, 0, &inside, &stop));
    if (!tex_token_spells(&stop, "\\right"))
        return tex_refuse_stop(call->parser, call->token, &stop);
    tex_append(&body, inside);
    group->body = body.first;
    return add_fence(call->parser, &body, TEX_CLOSING, &stop);
}

tempera_status tex_parse_middle(const tex_call *call)
{
    if (!call->parser->scope.in_fences)
        return text_error(call->parser->stream.reporter, call->token->at,
                          "'\\middle' must stand between '\\left' and '\\right'");
    return add_fence(call->parser, call->list, TEX_ORDINARY, call->token);
}

/// \big to \Bigg, of the size `choice` and the class `flags`.
tempera_status tex_parse_big(const tex_call *call)
{
    // In ems: just under the 1.2, 1.8, 2.4 and 3 of TeX's fonts, which Latin Modern's nearly are.
    static const double heights[] = {1.15, 1.75, 2.35, 2.95};
    TRY(add_fence(call->parser, call->list, (tex_class)call->command->flags, call->token));
    call->list->last->length = heights[call->command->choice];
    return TEMPERA_OK;
}
