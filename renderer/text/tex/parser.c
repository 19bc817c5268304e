#include "renderer/text/tex/parser.h"

#include "base/status.h"
#include "base/utf8.h"
#include "renderer/text/tex/commands.h"

void tex_append(tex_list *list, tex_list more)
{
    if (!more.first)
        return;
    *(list->last ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

tex_node *tex_add(tex_parser *parser, tex_list *list, tex_kind kind, tex_class class,
                  const tex_token *cause)
{
    tex_node *node = ARENA_NEW(parser->stream.pool, tex_node, 1);
    if (!node)
        return NULL;
    const tex_scope *scope = &parser->scope;
    *node = (tex_node){kind,
                       class,
                       .alphabet = scope->alphabet,
                       .font = scope->font,
                       .order = parser->node_count++,
                       .at = cause->at,
                       .part = scope->part,
                       .ink = scope->ink};
    tex_append(list, (tex_list){node, node});
    return node;
}

tempera_status tex_add_symbol(tex_parser *parser, tex_list *list, tex_symbol symbol,
                              const tex_token *cause)
{
    tex_node *node = tex_add(parser, list, TEX_SYMBOL, symbol.class, cause);
    TRY(status_of_memory(node));
    node->character = symbol.character;
    bool is_integral =
        (symbol.character >= U'∫' && symbol.character <= U'∳') || symbol.character == U'⨌';
    if (symbol.class == TEX_OPERATOR && !is_integral)
        node->limits = TEX_DISPLAY_LIMITS;
    return TEMPERA_OK;
}

tempera_status tex_descend(tex_parser *parser, const tex_token *cause)
{
    if (++parser->depth <= TEX_DEEPEST)
        return TEMPERA_OK;
    return text_error(parser->stream.reporter, cause->at,
                      "this formula is nested past the limit of %d deep", TEX_DEEPEST);
}

static bool ends_list(const tex_token *token)
{
    return token->kind == TEX_TOKEN_END || tex_token_is(token, '}') || tex_token_is(token, '&') ||
           tex_token_is(token, '$') || tex_token_spells(token, "\\\\") ||
           tex_token_spells(token, "\\end") || tex_token_spells(token, "\\right");
}

tempera_status tex_refuse_stop(const tex_parser *parser, const tex_token *opener,
                               const tex_token *stop)
{
    const text_reporter *reporter = parser->stream.reporter;
    bool is_separator = tex_token_is(stop, '&') || tex_token_spells(stop, "\\\\");
    if (opener && tex_token_spells(opener, "\\left")) {
        text_error(reporter, opener->at, "this '\\left' has no '\\right'%s",
                   is_separator ? " in its own cell" : "");
        return report_hint(reporter->report, "for none to show, write \\right.");
    }
    if (is_separator) {
        text_error(reporter, stop->at, "'%.*s' cannot stand within braces", (int)stop->size,
                   stop->spelling);
        return report_hint(reporter->report, "use \\begin{aligned}, a matrix or \\substack; for "
                                             "an ampersand, write \\&");
    }
    if (tex_token_is(stop, '$')) {
        text_error(reporter, stop->at, "this '$' is within a formula already");
        return report_hint(reporter->report, "for a dollar sign, write \\$");
    }
    if (opener && !tex_token_is(stop, '}') && !tex_token_spells(stop, "\\right"))
        return text_error(reporter, opener->at, "this '%.*s' is never closed", (int)opener->size,
                          opener->spelling);
    return text_error(reporter, stop->at, "this '%.*s' has no '%s' before it", (int)stop->size,
                      stop->spelling,
                      tex_token_is(stop, '}')           ? "{"
                      : tex_token_spells(stop, "\\end") ? "\\begin"
                                                        : "\\left");
}

static tempera_status parse_enclosed(tex_parser *parser, const tex_token *opener, char closer,
                                     tex_list *list)
{
    tex_token stop;
    TRY(tex_parse_list(parser, opener, closer, list, &stop));
    return tex_token_is(&stop, closer) ? TEMPERA_OK : tex_refuse_stop(parser, opener, &stop);
}

static tempera_status parse_group(tex_parser *parser, tex_list *list, const tex_token *opener)
{
    tex_node *group = tex_add(parser, list, TEX_GROUP, TEX_ORDINARY, opener);
    TRY(status_of_memory(group));
    tex_list body = {0};
    TRY(parse_enclosed(parser, opener, '}', &body));
    group->body = body.first;
    return TEMPERA_OK;
}

/// The atom that a script belongs to: the last one, or else a new empty one.
static tex_node *script_holder(tex_parser *parser, tex_list *list, const tex_token *sign)
{
    bool has_atom = list->last && list->last->class != TEX_NO_CLASS;
    return has_atom ? list->last : tex_add(parser, list, TEX_GROUP, TEX_ORDINARY, sign);
}

/// Primes are a superscript, which a ^ straight after them goes on with.
static tempera_status parse_primes(tex_parser *parser, tex_token sign, tex_list *script)
{
    while (tex_token_is(&sign, '\'') || sign.character == U'’') {
        TRY(tex_add_symbol(parser, script, (tex_symbol){U'′', TEX_ORDINARY}, &sign));
        TRY(tex_next_visible(&parser->stream, &sign));
    }
    return tex_token_is(&sign, '^') ? tex_parse_argument_into(parser, &sign, script)
                                    : tex_put_back(&parser->stream, sign);
}

static tempera_status parse_script(tex_parser *parser, tex_list *list, const tex_token *sign)
{
    tex_node *holder = script_holder(parser, list, sign);
    TRY(status_of_memory(holder));
    bool is_lower = tex_token_is(sign, '_');
    tex_node **slot = is_lower ? &holder->subscript : &holder->superscript;
    if (*slot) {
        text_error(parser->stream.reporter, sign->at, "this is a second %s on one symbol",
                   is_lower ? "subscript" : "superscript");
        return report_hint(parser->stream.reporter->report, "group them in braces, as in %s",
                           is_lower ? "x_{a_b} or {x_a}_b" : "x^{a^b} or {x^a}^b");
    }
    tex_list script = {0};
    TRY(is_lower ? tex_parse_argument_into(parser, sign, &script)
                 : parse_primes(parser, *sign, &script));
    *slot = script.first;
    return TEMPERA_OK;
}

/// TeX for a number as a format writes it: "1,500", "2.5e-05", " 12%".
static void spell_number(buffer *out, const char *at, const char *end)
{
    for (; at < end && ascii_lower(*at) != 'e'; at++) {
        if (*at == ',' || *at == '%' || *at == ' ')
            buffer_append_text(out, *at == ',' ? "{,}" : *at == '%' ? "\\%" : "\\phantom0");
        else
            buffer_append(out, at, 1);
    }
    if (at == end)
        return;
    buffer_append_text(out, at + 1 < end && at[1] == '-' ? "\\times10^{-" : "\\times10^{");
    at++;
    while (at + 1 < end && strchr("+-0", *at))
        at++;
    buffer_format(out, "%.*s}", (int)(end - at), at);
}

static bool is_number(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bool is_exponent = ascii_lower(text[i]) == 'e' && i && ascii_is_digit(text[i - 1]) &&
                           i + 2 < size && strchr("+-", text[i + 1]);
        if (!is_exponent && !strchr("0123456789.,+-% ", text[i]))
            return false;
    }
    return true;
}

/// Makes a value's tokens the next ones. A string is TeX, with or without its dollar signs.
static tempera_status insert_value(tex_parser *parser, const tex_token *value)
{
    const char *text = parser->values_are_unknown ? "0" : value->spelling;
    size_t size = parser->values_are_unknown ? 1 : value->size;
    if (!is_number(text, size)) {
        size_t dollars = size > 2 && text[0] == '$' && text[size - 1] == '$';
        return tex_insert(&parser->stream, text + dollars, size - 2 * dollars, value->at);
    }
    buffer spelled = {0};
    spell_number(&spelled, text, text + size);
    size = spelled.size;
    text = buffer_keep(&spelled, parser->stream.pool);
    return text ? tex_insert(&parser->stream, text, size, value->at) : TEMPERA_NO_MEMORY;
}

static tempera_status parse_atom(tex_parser *parser, tex_list *list, const tex_token *token)
{
    if (token->kind == TEX_TOKEN_VALUE)
        return insert_value(parser, token);
    if (token->kind == TEX_TOKEN_COMMAND)
        return tex_parse_command(parser, list, token);
    switch (token->character) {
    case '{':
        return parse_group(parser, list, token);
    case '_':
    case '^':
    case '\'':
    case U'’':
        return parse_script(parser, list, token);
    case '~':
    case 0xA0: // A no-break space.
        return tex_insert(&parser->stream, "\\ ", 2, token->at);
    case '#':
    case '\\':
        text_error(parser->stream.reporter, token->at, "this '%c' has no meaning here",
                   *token->spelling);
        return report_hint(parser->stream.reporter->report, "for the sign itself, write %s",
                           token->character == '#' ? "\\#" : "\\backslash");
    default:
        return tex_add_symbol(parser, list, tex_symbol_typed(token->character), token);
    }
}

tempera_status tex_parse_list(tex_parser *parser, const tex_token *opener, char closer,
                              tex_list *list, tex_token *stop)
{
    const tex_scope outer = parser->scope;
    parser->scope.in_fences = tex_token_spells(opener, "\\left");
    TRY(tex_descend(parser, opener));
    for (;;) {
        TRY(tex_next_visible(&parser->stream, stop));
        if (ends_list(stop) || (closer && tex_token_is(stop, closer)))
            break;
        TRY(parse_atom(parser, list, stop));
    }
    parser->scope = outer;
    parser->depth--;
    return TEMPERA_OK;
}

tempera_status tex_parse_argument_into(tex_parser *parser, const tex_token *command, tex_list *list)
{
    tex_token first;
    TRY(tex_next_argument(&parser->stream, &first));
    if (first.kind == TEX_TOKEN_VALUE) {
        TRY(tex_insert(&parser->stream, "}", 1, first.at));
        TRY(insert_value(parser, &first));
        first = (tex_token){TEX_TOKEN_CHARACTER, '{', "{", 1, first.at};
    }
    tex_list own = {0};
    if (tex_token_is(&first, '{')) {
        TRY(parse_enclosed(parser, &first, '}', &own));
    } else if (ends_list(&first) || tex_token_is(&first, '^') || tex_token_is(&first, '_')) {
        return tex_refuse_no_argument(&parser->stream, command);
    } else {
        TRY(tex_descend(parser, &first));
        TRY(parse_atom(parser, &own, &first));
        parser->depth--;
    }
    tex_append(list, own);
    return TEMPERA_OK;
}

tempera_status tex_parse_argument(tex_parser *parser, const tex_token *command, tex_node **out)
{
    tex_list list = {0};
    TRY(tex_parse_argument_into(parser, command, &list));
    *out = list.first;
    return TEMPERA_OK;
}

tempera_status tex_parse_optional(tex_parser *parser, tex_node **out)
{
    tex_token first;
    TRY(tex_next_raw_visible(&parser->stream, &first));
    if (!tex_token_is(&first, '['))
        return tex_put_back(&parser->stream, first);
    tex_list list = {0};
    TRY(parse_enclosed(parser, &first, ']', &list));
    *out = list.first;
    return TEMPERA_OK;
}

tempera_status tex_spell_word(tex_parser *parser, tex_tokens tokens, const char *stand_in,
                              const char **out)
{
    *out = stand_in;
    for (size_t i = 0; parser->values_are_unknown && i < tokens.count; i++)
        if (tokens.items[i].kind == TEX_TOKEN_VALUE)
            return TEMPERA_OK;
    return tex_spell(&parser->stream, tokens, out);
}

tempera_status tex_parse_word(tex_parser *parser, const tex_token *command, const char *stand_in,
                              const char **out)
{
    tex_tokens tokens;
    TRY(tex_read_argument(&parser->stream, command, &tokens));
    return tex_spell_word(parser, tokens, stand_in, out);
}
